"""What a player may do from their own seat."""

import pytest
from tables import Sitting, keep_sheets

from lastgasp.sheets.readers import sheet_from_mapping
from lastgasp.table.preferences import switch
from lastgasp.table.reply import reply_json
from lastgasp.table.viewers import Viewer

KIRA, MIRA = 1, 2


@pytest.fixture
def table():
    heroes = "add Kira fighter 5 init=20; add Mira cleric 5 init=15"
    return Sitting("rules both", heroes, "add ogre init=5; add spy hidden init=1; next")


def test_a_player_attacks_with_their_own_dice_and_a_20_is_critical(table):
    table.do("use Kira greatsword on ogre; roll 20", seat=KIRA)
    assert table.owed[0]["roll"] == "4d6+4"
    table.do("roll total 20", seat=KIRA)
    table.has("Ogre", hp=48)


@pytest.mark.parametrize(
    "line",
    [
        "use Mira bless on Kira",
        "use ogre greatclub on Mira",
        "hit ogre 5",
        "hit ogre 5 by=Mira",
        "heal Mira 5",
        "heal ogre 5 by=Kira",
        "stabilize Kira 3",
        "condition Mira prone",
        "condition ogre prone by=Kira",
        "condition Kira bless ac=+9",
        "condition Kira bless keep",
        'condition Kira "mighty"',
        "init Kira 30",
    ],
)
def test_what_is_not_a_players_to_do(table, line):
    table.do("hit Kira 50")
    table.refuses(line, seat=KIRA)


def test_a_hidden_creature_is_no_more_a_target_than_one_that_is_not_there(table):
    hidden = table.refuses("use Kira greatsword on spy", seat=KIRA)
    table.do("remove spy")
    assert table.refuses("use Kira greatsword on spy", seat=KIRA) == hidden


def test_what_is_rolled_by_hand_says_whose_it_was(table):
    assert table.do("hit ogre 9 fire by=Kira", seat=KIRA)[0] == "Kira strikes."
    table.do("hit Kira 60")
    assert table.do("heal Kira 2 magic by=Mira", seat=MIRA)[0] == "Mira lends a hand."
    table.do("stabilize Kira +3 by=Mira", seat=MIRA)
    table.has("Ogre", hp=59)
    table.has("Kira", hp=-6)


def test_one_who_is_out_cold_helps_no_one(table):
    table.do("hit Mira 40; set Mira failures=3")
    assert "no state to act" in table.refuses("heal Kira 5 by=Mira", seat=MIRA)


def test_with_attacks_switched_off_a_player_can_still_help(table):
    table.do("use Kira greatsword on ogre; roll 2", seat=KIRA)
    switch(table.table.campaign, "phone-attacks", False)
    for line in ("use Kira greatsword on ogre", "use Kira greatsword on Mira", "hit ogre 5 by=Kira"):
        assert "switched attacks from phones off" in table.refuses(line, seat=KIRA)
    table.do("use Kira greatsword on ogre; roll 2; hit Kira 9; next")
    assert "switched" in table.refuses("use Mira cure wounds on ogre", seat=MIRA)
    table.do("use Mira healing word on Kira; roll total 9", seat=MIRA)
    table.has("Kira", hp=44)


def test_an_attack_from_before_the_switch_survives_the_mending_of_an_earlier_step(table):
    table.do("hit ogre 1")
    step = table.table.past.head
    table.do("hit ogre 10 by=Kira", seat=KIRA)
    switch(table.table.campaign, "phone-attacks", False)
    table.do(f"amend {step} hit ogre 2")
    table.has("Ogre", hp=56)


def test_a_player_takes_the_books_conditions_and_cannot_find_the_dms_own(table):
    table.do('effect "zeal of the traitor" ac=+2')
    table.do("condition Kira poisoned for 2 rounds; condition Kira hasted", seat=KIRA)
    table.has("Kira", conditions=["poisoned", "haste"])
    assert "traitor" not in table.refuses("condition Kira zeal", seat=KIRA)


def test_a_player_gives_their_own_initiative_before_the_fight():
    table = Sitting("add Kira fighter 5; add Mira cleric 5; add ogre")
    table.do("init Kira 17", seat=KIRA)
    for line in ("init Mira 3", "init party 3", "init Kira roll"):
        table.refuses(line, seat=KIRA)
    table.do("start")
    table.has("Kira", init=17)


def with_wren_who_knows(spell):
    table = Sitting("rules standard edition=2014")
    wren = {"name": "Wren", "class": "druid 5", "edition": 2014, "spells": [spell]}
    keep_sheets(table.table.campaign, [sheet_from_mapping(wren).block()])
    table.do("add Wren init=20; add Mira cleric 5 init=9; add ogre init=5; next")
    return table


def test_a_player_acts_for_what_their_hero_has_summoned_until_it_turns():
    table, wren, bite = with_wren_who_knows("conjure animals"), 1, "use bear1 bite on ogre"
    table.do("use Wren conjure animals; choose brown-bear; next")
    assert "your own hero" in table.refuses(bite, seat=MIRA)
    table.do(bite, seat=wren)
    assert [len(Viewer("player", seat).prompts(table.table.state)) for seat in (wren, MIRA)] == [1, 0]
    for line in ("roll 15", "roll all", "roll bear1 15"):
        table.refuses(line, seat=MIRA)
    table.do("roll 15; roll total 9; hit bear1 1", seat=wren)
    table.has("Ogre", hp=50)
    table.do("set bear1 side=foes")
    assert "your own hero" in table.refuses("hit bear1 1", seat=wren)


def test_a_choice_that_leads_to_a_pick_can_be_answered_in_two_taps():
    table = with_wren_who_knows("ice knife")
    table.do("add spy hidden init=1")
    table.do("use Wren ice knife on ogre; roll 2; roll 3 3; choose another", seat=1)
    (_, _, question), *_ = Viewer("player", 1).prompts(table.table.state)
    assert question.candidates == (1, MIRA)
    table.do("choose Mira; choose hold; roll total 7", seat=1)
    assert "Mira" in [it["who"] for it in table.owed]


def test_a_spell_does_not_tell_a_foes_type_for_nothing(table):
    table.do("rename ogre to Innkeeper; next")
    assert "humanoid" in table.refuses("use Mira hold person on Innkeeper")
    reply = table.table.run("use Mira hold person on Innkeeper", MIRA)
    assert "humanoid" not in str(reply_json(reply, Viewer("player", MIRA)))
    assert "humanoid" in reply.log[-1].text
    table.has("Mira", slots=[4, 2, 2])
    table.has("Innkeeper", conditions=[])
