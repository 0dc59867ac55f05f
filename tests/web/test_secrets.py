"""Random fights in which every secret is marked, and nothing that a guest receives has a mark."""

import json
import re
from random import Random

import pytest
from tables import Sitting

from lastgasp.forecast.odds import Outlook
from lastgasp.table.reply import reply_json
from lastgasp.table.viewers import DISPLAY, DM, Viewer

# Words have "zq" in them, a foe's HP are in the 7,000s, its AC is 58, and an effect's DC is 29.
MARK = re.compile(r'zq\w*|(?<![\w.])7\d{3}\b|(?:AC |"ac": ?)5[68]|(?:DC |"dc": ?)29', re.IGNORECASE)
KIRA, MIRA = Viewer("player", 1), Viewer("player", 2)
GUESTS = (KIRA, MIRA, DISPLAY)

SETTING = (
    "add Kira fighter 13 hp=60; add Mira cleric 5; add Zqtraitor rogue 5 hidden; add Pip ally hp=20 con=+1",
    "add ogre hp=7777 ac=58; add Zqlurker hp=7777 ac=58 con=+0 hidden; add mage hp=7777 ac=58 spell-dc=29",
    "add Zqspy ally hp=7777 ac=58 con=+0 hidden",
    "add 2 Zqwave hp=7777 ac=58 con=+0 round=90; add Zqcavalry ally hp=7777 con=+0 round=91 init=roll",
    'hazard Zqtrap init=12 text="Zqdarts, DC 29"; hazard Zqflood round=2; reminder Zqritual init=25',
    "effect Zqboon ac=+1",
)
CHOICES = {
    "hero": ["Kira", "Mira"],
    "foe": ["Ogre", "Mage", "Zqlurker"],
    "hidden": ["Zqlurker", "Zqtraitor", "Zqspy"],
    "secret": ["Ogre", "Mage", "Zqlurker", "Zqtraitor", "Zqspy"],
    "anyone": ["Kira", "Mira", "Pip", "Ogre", "Mage", "Zqlurker", "Zqtraitor", "Zqspy"],
    "amount": ["3", "12", "30", "45", "2d6"],
    "ability": ["con", "wis", "dex"],
    "state": ["poisoned", "prone", "bless", "paralyzed", "invisible"],
}
DMS_LINES = """
    next | next | next | next | start | roll all | roll all | roll fail | roll total 30 | waive | undo | force next
    hit {anyone} {amount} | hit {anyone}, {anyone} {amount} fire save={ability} dc=29 | heal {anyone} {amount}
    hit Kira 3 save=con dc=29 | temp {secret} 7001 | aid {secret} 7 | drain {secret} 7 | exhaust {anyone}
    condition {secret} "zqlabel" save={ability} dc=29 | condition {secret} "zqcharm" by={hero} | cure {anyone}
    condition {anyone} {state} until end of {hidden} | condition {hero} {state} save={ability} dc=29 by={hidden}
    condition {hero} grappled escape=29 by={foe} | concentrate {secret} Zqspell | shape {secret} 7002
    note {anyone} zqnote | set {anyone} note=zqnote temp=3 | set {secret} concentration=zqspell ac=58
    set {foe} hp=-7003 | set Zqspy hp=-7003 failures=1 | set {secret} hp=7004 | stabilize {anyone} 2 | finish {secret}
    use Ogre greatclub on {anyone} | use Mage fireball on {hero}, {hidden} | use Mira sacred flame on {secret}
    use Kira greatsword on {foe} | use Mira bless on {hero}, {hidden} | inspire {anyone} | init {anyone} 12
    flee {secret} | rejoin {secret} | surrender foes | aftermath | force aftermath | pause; resume | wait
    add 2 Zqlate hp=7777 ac=58 con=+0 hidden | minion {foe} | move {anyone} after {anyone} | force rules measures
    set Zqcavalry hp=7005 | note Zqtrap zqnote | move Zqritual before {anyone}
    roll all; force next | roll all; force next | heal {hero} 20 magic | revive {anyone} 20 | force rules both
"""
PLAYERS_LINES = """
    roll | roll 3 | roll total 4 | roll fail | roll all | choose reroll | choose heal | choose hold
    cure {me} | choose inspire
    choose inspire z | inspire z | inspire @3 | hit z 5 | hit everyone 1 | hit {me} 4 saved=nobody | cure foes
    escape {me} | regroup {me} | reroll {me} | measure {me} plus5 last | measure {me} reroll last | show z | roll @6
    inspire @9 | inspire @11 | hit @12 1 | first-aid {me} on z
    use {me} greatsword on Ogre; roll 19; roll all | use {me} sacred flame on Mage; roll all | use {me} mace on z
    use {me} guiding bolt on Ogre; roll 2 | use {me} bless on party | use {me} turn undead on foes | use Ogre greatclub
    use {me} healing word on {hero}; roll all | use {me} cure wounds on Mage; roll all | use {me} dodge
    hit foes 2d6 by={me} | hit Mage 9 fire save=dex dc=12 by={me} | hit Ogre 1 by=z | heal party 3 by={me}
    stabilize z 2 by={me} | condition {me} z | condition {me} prone until end of z | init {me} 9 | init z 9
    save {me} dex | check {me} stealth auto | dice 2d6
"""
LAST_LINES = ("force end", "add Zqambush hp=7777 con=+0", "condition Zqambush prone by=Zqambush", "remove Zqambush")


def any_of(lines, random, **known):
    line = random.choice(re.split(r"\s*[|\n]\s*", lines.strip()))
    return re.sub(r"\{(\w+)\}", lambda slot: known.get(slot[1]) or random.choice(CHOICES[slot[1]]), line)


@pytest.fixture
def received(room, client_for, monkeypatch):
    """All that a viewer can fetch."""

    async def one_moment():
        yield

    monkeypatch.setattr(room, "moments", one_moment)
    monkeypatch.setattr(room.odds, "of", lambda *creature, **how: None)
    room.table.campaign._db.execute("PRAGMA synchronous = OFF")  # for speed alone
    return lambda viewer, paths: "\n".join(client_for(viewer).get(path).raise_for_status().text for path in paths)


@pytest.mark.parametrize("seed", range(6))
def test_a_guest_receives_no_secret(room, received, seed):
    random = Random(seed)
    table = Sitting("rules both", f"auto {['foes', 'off'][seed % 2]}", *SETTING, table=room.table).table
    table._dice.generator.random.seed(seed)
    assert MARK.search(received(DM, ["/"]))
    script = [(DM, line) for _ in range(150) for line in any_of(DMS_LINES, random).split(";")]
    script += [(DM, line) for line in LAST_LINES]
    for at in range(140, 0, -2):
        player = random.choice([KIRA, MIRA])
        script[at:at] = [(player, line) for line in any_of(PLAYERS_LINES, random, me=f"@{player.hero}").split(";")]

    accepted = 0
    for at, (speaker, line) in enumerate(script):
        reply = table.run(line, speaker.hero or None)
        accepted += reply.ok
        for guest in GUESTS:
            if reply.ok or guest == speaker:
                assert not MARK.findall(json.dumps(reply_json(reply, guest))), f"step {at}: {line}"
        if at % 8 == 0 or at == len(script) - 1:
            paths = ["/", "/live", "/api/state", "/api/events"]
            assert not MARK.findall(received(GUESTS[at % 3], paths)), f"by step {at}: {line}"
    assert accepted > 70
    with table.campaign.reading():
        fights = [f"/history/{fight.id}" for fight, _ in table.campaign.fights()]
    assert MARK.search(received(DM, [f"{fight}.md" for fight in fights]))
    assert not MARK.findall(received(DM, [f"{fight}/recap.md" for fight in fights]))


def public_log(table, line):
    reply = table.table.run(line)
    assert reply.ok, reply.error
    return " ".join(told.text for told in DISPLAY.read(reply.log))


def test_a_foes_repeated_save_is_seen_only_if_its_condition_is():
    table = Sitting('add ogre; next; condition ogre "dominated" save=wis dc=14; condition ogre poisoned save=con dc=9')
    table.do("next")
    assert public_log(table, "roll pass") == ""
    assert public_log(table, "roll fail") == "Ogre fails the Con save to end poisoned."


def test_indomitable_keeps_the_dc_secret():
    table = Sitting("add Kira fighter 9; hit Kira 3 save=con dc=29; roll 2; choose reroll")
    assert "dc" not in reply_json(table.table.run("show"), KIRA)["owed"][0]
    assert "Con save against damage: 3" in public_log(table, "roll 3")


def test_a_hidden_hero_is_seen_only_by_their_own_player_until_revealed():
    table = Sitting("add Kira fighter 5")
    assert public_log(table, "add Traitor rogue 5 hidden") == ""
    assert [len(viewer.creatures(table.table.state)) for viewer in GUESTS] == [1, 2, 1]
    assert public_log(table, "reveal Traitor") == "Traitor appears."


def test_an_ally_who_changes_sides_takes_the_new_numbers_along():
    assert public_log(Sitting("add Pip ally hp=20; next"), "set Pip side=foes hp=7777/7777") == ""


def test_foes_who_were_never_met_leave_without_a_word():
    table = Sitting("add 2 ogre; condition ogre2 grappled escape=9 by=ogre1")
    assert public_log(table, "remove ogres") == ""
    table.do("undo")
    assert public_log(table, "end") == ""


def test_a_wave_and_a_hazard_are_seen_only_once_they_appear():
    table = Sitting("auto all; add Kira hero hp=30 init=15; add ogre init=10; add wolf round=2 init=1")
    table.do('hazard Rocks init=12 text="Each creature must succeed on a DC 9 Dexterity save or take 1d4 damage."')
    table.do("next; next")
    seen = reply_json(table.table.run("show"), DISPLAY)
    assert ([it["name"] for it in seen["creatures"]], seen["turn"]) == (["Kira", "Ogre"], "Kira")
    assert not seen.keys() & {"coming", "hazards"}
    assert public_log(table, "use Rocks rocks on Kira").startswith("Rocks appears.")
    table.do("roll pass; next")
    assert public_log(table, "next") == "Round 2. Wolf arrives. Kira's turn."


def test_a_second_phase_is_seen_without_its_numbers():
    table = Sitting("add Cultist hp=5 con=+0 becomes=vrock; next")
    assert public_log(table, "hit Cultist 9") == "Cultist takes damage. Cultist falls, and rises changed."


def test_with_odds_switched_off_no_guest_is_sent_a_chance(room, client_for, monkeypatch):
    monkeypatch.setattr(room.odds, "of", lambda creature, sheets, suppose=None: Outlook(0.37, 0.63, 0, 0))
    Sitting("rules both; add Kira fighter 5; add Mira cleric 5; add ogre; hit Kira 50; next", table=room.table)

    def chances(viewer):
        return re.findall(r"(?:\d|…)%(?!\")", client_for(viewer).get("/").text)

    assert chances(KIRA) and chances(MIRA)
    client_for(DM).post("/settings/player-odds", json={"on": False}).raise_for_status()
    assert [chances(viewer) for viewer in GUESTS] == [[], [], []]
    assert chances(DM)


def test_a_lurker_who_closes_in_changes_nothing_on_a_phone(room, received):
    table = Sitting("add Kira fighter 5 init=9; add spy hidden init=1; next; hit Kira 50", table=room.table)

    def page():
        return re.sub(r"data-seen=\S+[^>]*", "", received(KIRA, ["/"]))

    before = page()
    table.do("engage Kira with spy")
    assert page() == before
    assert "Spy can make an opportunity attack" in table.do("regroup Kira", seat=KIRA.hero)[0]


@pytest.mark.parametrize(
    ("lines", "caught"),
    [
        ("surprise party", ["Kira", "Mira"]),
        ("surprise Kira", ["Kira"]),
        ("surprise Kira, ogre; init ogre roll; init Mira roll", ["Kira", "Ogre"]),
        ("surprise Kira; surprise Mira", ["Kira", "Mira"]),
        ("surprise party; surprise Mira off", ["Kira"]),
        ("surprise everyone; surprise ogre off", ["Kira", "Mira"]),
        ("surprise Kira; pause; resume", ["Kira"]),
    ],
)
def test_the_party_learns_of_its_surprise_only_as_the_fight_starts(room, received, lines, caught):
    table = Sitting("add Kira fighter 5; add Mira cleric 5; add ogre", lines, table=room.table)
    for viewer in GUESTS:
        seen = received(viewer, ["/"]) + json.dumps(reply_json(table.table.run("show"), viewer))
        assert "surprised" not in seen.replace('<option value="surprised">', "")
    assert "Kira: surprised." in public_log(table, "start")
    assert [name for name in table.names if "surprised" in table[name]["conditions"]] == caught


@pytest.mark.parametrize(
    ("someone", "lines", "why"),
    [
        ("Tess paladin 6", "save Kira wis dc=15; roll total 14", "Aura of Protection"),
        ("mage", "use mage invisibility on mage", "Counterspell"),
    ],
)
@pytest.mark.parametrize("hidden", ["hidden", ""])
def test_a_choice_that_would_give_away_someone_hidden_is_the_dms(room, received, someone, lines, why, hidden):
    table = Sitting(f"add Kira wizard 5 init=1; add {someone} {hidden} init=9; next", lines, table=room.table)
    assert [(owed["who"], why in owed["why"]) for owed in table.owed] == [("Kira", True)]
    assert bool(reply_json(table.table.run("show"), KIRA)["owed"]) == (not hidden)
    assert ("choose hold" in received(KIRA, ["/"])) == (not hidden)
    assert table.table.run("choose hold", KIRA.hero).ok == (not hidden)
