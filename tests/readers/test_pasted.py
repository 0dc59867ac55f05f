import textwrap

import pytest

from lastgasp.sheets.readers import read_text
from lastgasp.sheets.statblock import BadSheet

TOP = "Tiny Servant\nTiny construct, unaligned\nArmor Class 15\nHit Points 10 (4d4)\nSpeed 30 ft.\n"
SCORES = {"str": 4, "dex": 16, "con": 11, "int": 2, "wis": 10, "cha": 1}


def texts(entries):
    return {entry.name: entry.text for entry in entries}


def test_a_2014_block_from_a_pdf_is_read_through_its_wraps(sample):
    [draft] = read_text(sample("mire-hag-2014.txt"))
    hag = draft.block()
    assert (hag.name, hag.ac, hag.max_hp, hag.hit_dice, hag.fly, hag.cr) == ("Mire Hag", 14, 52, "8d8", 20, 3)
    assert hag.saves == {"con": 4, "wis": 3, "cha": 4}
    assert hag.skills == {"sleight of hand": 3, "stealth": 3}
    assert hag.resist == ("cold", "nonsilvered bludgeoning", "nonsilvered piercing", "nonsilvered slashing")
    assert (hag.immune, hag.condition_immune) == (("poison", "nonmagical slashing"), ("charmed", "poisoned"))
    assert (hag.slots, hag.legendary_uses, hag.edition) == ((4, 2), 2, 2014)
    assert list(texts(hag.traits)) == ["Spellcasting", "Speed of the Bog"]
    assert "\n1st level (4 slots): bane, cure wounds\n" in hag.traits[0].text
    assert "(1d8 + 3) bludgeoning damage" in hag.actions[0].text
    assert (draft.missing, draft.unread) == ([], [])


def test_the_choices_of_a_breath_weapon_stay_under_its_recharge(sample):
    actions = texts(read_text(sample("mire-hag-2014.txt"))[0].block().actions)
    assert list(actions) == ["Ladle", "Foul Breaths (Recharge 5–6)"]
    assert "Gnat Breath. Each creature in a 15-foot cone" in actions["Foul Breaths (Recharge 5–6)"]


def test_a_2024_block_gives_saves_from_its_table_and_conditions_from_its_immunities(sample):
    hound = read_text(sample("kiln-hound-2024.txt"))[0].block()
    assert (hound.ac, hound.init_bonus, hound.max_hp, hound.cr, hound.xp) == (15, 4, 1045, 0.5, 100)
    assert hound.saves == {"dex": 5, "con": 7}
    assert (hound.immune, hound.condition_immune) == (("fire", "poison"), ("exhaustion", "poisoned"))
    assert hound.actions[1].text.endswith("Cone. Failure: 14 (4d6) Fire damage. Success: Half damage.")
    assert list(texts(hound.bonus_actions)) == ["Shake"]


@pytest.mark.parametrize(
    "table",
    [
        "STR DEX CON INT WIS CHA\n4 (−3) 16 (+3) 11 (+0) 2 (−4) 10 (+0) 1 (−5)",
        "STR\n4 (-3)\nDEX\n16 (+3)\nCON\n11 (0)\nINT\n2 (-4)\nWIS\n10 (0)\nCHA\n1 (-5)",
        "STR\n\n4\n(-3)\nDEX\n\n16\n(+3)\nCON\n\n11\n(+0)\nINT\n\n2\n(-4)\nWIS\n\n10\n(+0)\nCHA\n\n1\n(-5)",
        "Strength: 4, Dexterity: 16, Constitution: 11, Intelligence: 2, Wisdom: 10, Charisma: 1",
        "MOD SAVE MOD SAVE\nS tr 4 −3 −3 D ex 16 +3 +3 Con 11 0 0\nInt 2 −4 −4 WIS 10 +0 +0 Cha 1 −5 −5",
        "STR DEX CON INT WIS CHA\nScore 4 16 11 2 10 1\nMod -3 +3 +0 -4 +0 -5\nSave -3 +3 +0 -4 +0 -5",
        "STR 4 -3 INT 2 -4\nDEX 16 +3 WIS 10 +0\nCON 11 +0 CHA 1 -5",
    ],
)
def test_every_layout_of_ability_scores_gives_the_same_scores(table):
    block = read_text(f"{TOP}{table}\nSenses passive Perception\n10")[0].block()
    assert (block.name, block.scores, block.saves) == ("Tiny Servant", SCORES, {})


def test_scores_that_do_not_add_up_are_asked_for():
    [draft] = read_text(f"{TOP}STR DEX CON INT WIS CHA\n4 16 11 2 10")
    assert draft.missing == ["con"]
    assert draft.unread[0].startswith("Ability scores")


def test_labels_may_stand_above_their_values():
    block = read_text("Elk\nLarge Beast, Unaligned\nArmor Class\n13\nHit Points\n30\nSkills\nStealth +7")[0].block()
    assert (block.ac, block.max_hp, block.skills) == (13, 30, {"stealth": 7})


def test_a_block_typed_with_colons_needs_no_type_line():
    block = read_text("Name: Bog Rat\nAC: 12\nHP: 7 (2d6)\nSpeed: 30 ft.\nBite: +4 to hit, 1d4 piercing.")[0].block()
    assert (block.name, block.ac, block.max_hp, block.hit_dice) == ("Bog Rat", 12, 7, "2d6")


def test_several_blocks_in_one_paste_read_as_they_do_alone(sample):
    parts = [sample("mire-hag-2014.txt"), sample("kiln-hound-2024.txt")]
    assert read_text("Hounds\n".join(parts)) == read_text(parts[0]) + read_text(parts[1])


@pytest.mark.parametrize("width", range(34, 80, 5))
def test_the_width_of_the_column_changes_nothing(sample, width):
    text = sample("kiln-hound-2024.txt")
    wrapped = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
    assert read_text(wrapped) == read_text(text)


def test_a_page_break_in_the_srd_changes_nothing(sample):
    text = sample("kiln-hound-2024.txt")
    assert read_text(text.replace("Cinders", "12\nSystem Reference Document 5.2.1\nCinders")) == read_text(text)


@pytest.mark.parametrize(
    ("written", "speeds"),
    [
        ("0 ft., swim 40 ft.", (0, 0, 40)),
        ("fly 60 ft. (hover), walk 10 ft.", (10, 60, 0)),
        ("9 m, swim 12 m", (30, 0, 40)),
    ],
)
def test_each_speed_is_kept(written, speeds):
    block = read_text(TOP.replace("30 ft.", written))[0].block()
    assert (block.speed, block.fly, block.swim) == speeds


def test_the_dice_of_another_form_are_not_added():
    assert read_text(TOP.replace("(4d4)", "(4d4), or 20 (8d4) when grown"))[0].block().hit_dice == "4d4"


def test_hit_points_that_depend_on_a_spell_are_asked_for():
    [draft] = read_text(TOP.replace("10 (4d4)", "30 + 10 for each spell level above 3"))
    with pytest.raises(BadSheet, match="Tiny Servant needs Hit Points"):
        draft.block()


def test_a_defence_that_holds_only_sometimes_is_listed_and_not_applied():
    [draft] = read_text(f"{TOP}Damage Resistances fire; cold while in dim light")
    assert draft.block().resist == ("fire",)
    assert draft.unread == ["Resistance: 'cold while in dim light'"]


def test_both_kinds_of_homebrewery_block_end_at_their_frames(sample):
    drafts = read_text(sample("brew.md"))
    golem, sprite = (draft.block() for draft in drafts)
    assert {draft.format for draft in drafts} == {"Homebrewery"}
    assert (golem.name, golem.ac, golem.max_hp, golem.init_bonus, golem.saves) == (
        "Millstone Golem",
        17,
        85,
        -1,
        {"con": 5},
    )
    assert golem.actions[0].text == "Melee Attack Roll: +6, reach 5 ft. Hit: 13 (2d8 + 4) Bludgeoning damage."
    assert (sprite.name, sprite.cr, sprite.scores["dex"]) == ("Flour Sprite", 0.125, 16)
    assert texts(sprite.traits) == {"Dusty but proud of it": "The sprite leaves tracks."}
    assert sprite.actions[0].text.endswith("1 piercing damage.")
