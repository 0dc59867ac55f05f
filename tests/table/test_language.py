import random

import pytest
from tables import KIRA, OGRE, WREN, Sitting

from lastgasp.sheets.bestiary import names
from lastgasp.table.command import COMMANDS
from lastgasp.table.completion import completions


@pytest.mark.parametrize(
    "line",
    [
        "hit Goblin Warrior 2 5",
        "HIT goblin warrior 2 5",
        "hit gob2 5",
        "hit gob 2 5",
        "h warrior2 5",
        'hit "Goblin Warrior 2" 5',
        "hit “Goblin Warrior 2” 5 sla",
        "hit gob2 5 # a comment",
        "\ufeff  hit\tgob2  5\r\n",
        "hit gob2 1d1+4",
        "hit gob2 1d1 + 4 fire damage",
        "hit gob2 2 fire + 3 cold",
    ],
)
def test_a_hit_can_be_typed_in_many_ways(line):
    table = Sitting("add 12 goblin warrior", line)
    assert {it["name"]: it["hp"] for it in table.json["creatures"] if it["hp"] != 10} == {"Goblin Warrior 2": 5}


@pytest.mark.parametrize("name", ["Sarovin a'Ryr", "Zoë the Bold", "李雷", "Dr. No-One"])
def test_names_keep_their_spaces_and_marks(name):
    table = Sitting(f"add {name} hero hp=30", f"hit {name.upper()} 4")
    table.has(name, hp=26)


def test_accents_need_not_be_typed():
    Sitting("add Zoë hero hp=30; hit zoe 4").has("Zoë", hp=26)


def test_a_whole_name_beats_a_longer_one():
    table = Sitting("add Kira hero hp=30; add Kirana hero hp=30; hit kira 4")
    assert (table["Kira"]["hp"], table["Kirana"]["hp"]) == (26, 30)


def test_a_number_after_a_plain_name_is_the_amount():
    table = Sitting("add ogre; add ogre; hit ogre 2; hit ogre 2 7")
    assert (table["Ogre"]["hp"], table["Ogre 2"]["hp"]) == (66, 61)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("hit Kyra 5", "Did you mean Kira?"),
        ("hael Kira 5", "Did you mean heal"),
        ("hit Kira 5 fier", "Did you mean fire?"),
        ("add trull", "Troll"),
        ("add Tor hp=5 sped=30", "Did you mean speed?"),
        ("hit gob 5", "could be Goblin Warrior 1 or Goblin Warrior 2"),
        ("hit Kira", "needs an amount"),
        ("hit Kira -5", "not an amount"),
        ("hit Kira 5 5", "need a damage type between"),
        ("heal Kira 5 fire", "'fire' does not belong"),
        ("hit Kira 9999d9999", "at most"),
        ('hit "Kira 5', "Close any quote"),
        ("add Kira hero hp=4", "already a Kira"),
        ("add Tor hp=40/30", "above its own maximum"),
        ("add Tor hp=0", "max_hp"),
        ("add Tor hp=5 dice=5", "5d8"),
        ("add 301 ogre", "1 to 300"),
        ("rules both edition=2020", "2024 or 2014"),
        ("x" * 5000, "at most 4000 characters"),
    ],
)
def test_a_refusal_names_the_cause(line, says):
    assert says in Sitting(KIRA, "add 2 goblin warrior").refuses(line)


def test_a_save_for_half_on_several_targets_is_one_step():
    table = Sitting("add A hp=50; add B hp=50; add C hp=50 resist=fire")
    log = table.do("hit A, B, C 29 fire saved=B, C")
    assert [50 - table[name]["hp"] for name in "ABC"] == [29, 14, 7]
    assert log[2] == "C takes 7 (29 fire, halved by the save to 14, resisted to 7) and is at 43."
    table.do("undo")
    assert [table[name]["hp"] for name in "ABC"] == [50, 50, 50]


def test_targets_can_owe_their_saves_and_answer_in_any_order():
    table = Sitting(KIRA, WREN, "hit party 15 fire save=dex dc=13; roll Wren 18; roll Kira fail")
    assert (table["Kira"]["hp"], table["Wren"]["hp"]) == (15, 13)


def test_several_damage_types_force_one_save_on_the_whole():
    table = Sitting("add Tor hero hp=50 resist=fire; hit Tor 50; hit Tor 14 slashing 20 fire")
    assert [owed["dc"] for owed in table.owed] == [12]


def test_the_log_shows_the_arithmetic_and_the_rule():
    assert Sitting(KIRA, "hit Kira 57").do("heal Kira 16") == [
        "Healing doubles: -27 + 2×16 = 5, halved to 3. Kira recovers."
    ]


def test_a_monster_with_other_hp_is_still_that_monster():
    table = Sitting("add troll hp=120; hit troll 30; next")
    table.has("Troll", hp=105, max_hp=120, ac=15)


def test_a_creature_with_all_its_numbers_owes_nothing_to_the_bestiary():
    Sitting("add Troll hp=84 ac=15 con=+5; hit troll 30; next").has("Troll", hp=54, hit_dice_left=0)


def test_a_quick_hero_takes_a_name_and_any_number():
    Sitting("add Mira cleric 5 hp=41 ac=19").has("Mira", hero=True, max_hp=41, ac=19, slots=[4, 3, 2])


@pytest.mark.parametrize(
    ("lines", "name", "minion"),
    [
        ("add Hero hero hp=5", "Hero", False),
        ("add Minion minion hp=5", "Minion", True),
        ("add goblin minion", "Goblin Minion", False),
        ("add Goblin minion hp=7", "Goblin", True),
        ("add ogre minion", "Ogre", True),
        ("rules both edition=2014; add goblin minion", "Goblin", True),
    ],
)
def test_a_name_can_hold_the_word_of_a_flag(lines, name, minion):
    Sitting(lines).has(name, minion=minion)


@pytest.mark.parametrize("edition", [2024, 2014])
def test_every_monster_can_be_added_and_hit_by_its_name(edition):
    table = Sitting(f"rules desperation edition={edition}")
    for name in names(edition):
        table.do(f"add {name}", f"hit {name} 1")
        assert table[name]["hp"] == table[name]["max_hp"] - 1
        table.do(f"remove {name}")


def test_a_foe_can_have_class_levels():
    Sitting("add Rival wizard 5 foe").has("Rival", hero=False, side="foes", slots=[4, 3, 2])


def test_reinforcements_are_numbered_on():
    assert Sitting("add 2 ogre; remove ogre1; add ogre").names == ["Ogre 2", "Ogre 3"]


def test_rolled_hp_differ_between_creatures():
    assert len({it["max_hp"] for it in Sitting("add 6 ogre hp=roll").json["creatures"]}) > 1


def test_control_characters_never_reach_the_log():
    assert "\x1b" not in Sitting().do('add "\x1b[31mRed" hp=5')[0]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("reg", "regroup "),
        ("hit ki", "hit Kira "),
        ("hit Kira 5 necr", "hit Kira 5 necrotic "),
        ("add 2 owlb", "add 2 Owlbear "),
    ],
)
def test_completion(typed, first):
    assert completions(typed, Sitting(KIRA).table)[0][0] == first


def test_a_preview_tells_and_changes_nothing():
    table = Sitting(KIRA)
    assert table.table.preview("hit kira 12").log[0].text == "Kira takes 12 and is at 18."
    assert not table.table.preview("hit kira 2d6").log
    table.has("Kira", hp=30)


def test_any_jumble_of_words_is_obeyed_or_refused():
    words = [word for it in COMMANDS.values() for word in f"{it.example} {it.usage}".split()[1:]]
    words += ["Kira", "Wren", "Ogre", "foes", "0", "-1", "20", "d0", '""', ",", "=", "@1", "²", "٣", "hp=", "last"]
    luck = random.Random(1)
    table = Sitting("rules both", KIRA, WREN, OGRE, "add troll; next")
    accepted = 0
    for _ in range(2500):
        line = " ".join([luck.choice(list(COMMANDS)), *luck.choices(words, k=luck.randrange(4))])
        accepted += table.table.run(line).ok
    assert 0 < accepted < 2500


def test_a_quick_hero_is_of_the_edition_in_play():
    table = Sitting("rules standard edition=2014; add Mira cleric 1; add Pal paladin 1; hit Pal 5")
    table.do("use Mira cure wounds on Pal")
    assert (table.owed[0]["roll"], table["Pal"]["slots"]) == ("d8+6", [])
