import json

import pytest

from lastgasp.sheets.bestiary import monster
from lastgasp.sheets.readers import BadFile, read_text


def test_an_obsidian_note_gives_each_of_its_stat_blocks(sample):
    mimic, rat = (draft.block() for draft in read_text(sample("note.md")))
    assert (mimic.name, mimic.ac, mimic.max_hp, mimic.hit_dice, mimic.cr) == ("Cask Mimic", 13, 39, "6d8", 0.5)
    assert (mimic.scores["con"], mimic.saves, mimic.skills) == (14, {"con": 4}, {"stealth": 4})
    assert mimic.actions[0].text.endswith("Hit: 7 (1d8 + 3) piercing damage.")
    assert rat == monster("giant rat").changed(name="Tipsy", max_hp=12)


def test_an_obsidian_block_may_be_in_the_front_matter():
    note = "---\nstatblock: true\nname: Moth\nac: 9\nhp: 2\n---\n```statblock\ncreature: Moth\n```\n"
    assert [(draft.name, draft.values["max_hp"]) for draft in read_text(note)] == [("Moth", 2)]


def test_zero_is_a_value_in_obsidian():
    moth = read_text("```statblock\nname: Moth\nhp: 2\ncr: 0\nmodifier: 0\nstats: [1, 16 (+3), 8, 1, 7, 3]\n```")[
        0
    ].block()
    assert (moth.cr, moth.init_bonus, moth.scores["dex"]) == (0, 0, 16)


@pytest.mark.parametrize(
    ("to_hit", "damage"),
    [
        ("`dice:1d20+4|noform|noparens|text(+4)` to hit", "`dice:1d6+2|noform|avg|text(5)` (`1d6 + 2`)"),
        ("dice: d20+4 (+4 to hit)", "dice: 1d6 + 2|avg (1d6 + 2)"),
    ],
)
def test_obsidians_dice_rollers_become_the_numbers_that_they_show(to_hit, damage):
    note = f"```statblock\nmonster: [[Rat]]\nactions: [[Nip, '{to_hit}. Hit: {damage} damage.']]\n```"
    assert read_text(note)[0].block().actions[-1].text == "+4 to hit. Hit: 5 (1d6 + 2) damage."


def test_an_error_in_a_note_names_the_notes_own_line():
    with pytest.raises(BadFile, match="Line 9 gives 'hp' a second time"):
        read_text("# Moths\n```statblock\nhp: 1\n```\n\n> [!note]\n> ```statblock\n> hp: 1\n> hp: 2\n> ```")


def test_a_base_that_we_lack_is_not_swapped_for_a_similar_name():
    [draft] = read_text("```statblock\nmonster: Abol\n```")
    assert "max_hp" in draft.missing
    assert "Abol" in draft.unread[0]


def test_5etools_tags_become_the_words_that_the_site_shows(sample):
    witch = read_text(sample("homebrew.json"))[0].block()
    assert (witch.ac, witch.max_hp, witch.fly, witch.cr, witch.init_bonus, witch.slots) == (12, 40, 40, 2, 4, (3,))
    assert witch.resist == ("cold", "nonmagical piercing", "nonmagical slashing")
    thorn, fog = witch.actions
    assert (
        thorn.text == "Melee or Ranged Attack Roll: +5, reach 5 ft. or range 30 ft. Hit: 6 (1d6 + 3) Piercing damage."
    )
    assert fog.name == "Fog (Recharge 5-6)"
    assert (
        fog.text
        == "Constitution Saving Throw: DC 13, each creature in a 15-foot Cone near the witch. Failure: Poisoned."
    )
    assert "1/Day Each: sleep" in witch.traits[0].text


def test_a_5etools_copy_starts_from_the_file_or_the_bestiary(sample):
    _, crone, ogre, _ = read_text(sample("homebrew.json"))
    assert (crone.block().max_hp, crone.block().scores["con"], crone.block().scores["cha"]) == (40, 16, 16)
    assert ["near the crone" in action.text for action in crone.block().actions] == [True]
    assert ogre.block() == monster("ogre", 2014).changed(name="Fen Ogre", ac=13)


def copy_of_a_wight(changes):
    return read_text(json.dumps({"name": "Warden", "_copy": {"name": "Wight", "source": "XMM", "_mod": changes}}))[0]


def test_a_5etools_copy_can_change_its_defences():
    changes = {"resist": {"mode": "appendIfNotExistsArr", "items": "cold"}, "immune": "remove"}
    block = copy_of_a_wight(changes | {"conditionImmune": {"mode": "removeArr", "items": ["poisoned"]}}).block()
    assert (block.resist, block.immune, block.condition_immune) == (("necrotic", "cold"), (), ("exhaustion",))


def test_hit_points_that_a_copy_changes_in_an_unknown_way_are_asked_for():
    draft = copy_of_a_wight({"hp": {"mode": "scalarMultProp", "prop": "average", "scalar": 2}})
    assert (draft.missing, draft.unread) == (
        ["max_hp", "hit_dice"],
        ["A change to the copied monster: 'hp scalarMultProp'"],
    )


def test_copies_of_each_other_are_owned_up_to():
    drafts = read_text(json.dumps([{"name": one, "_copy": {"name": other}} for one, other in ("AB", "BA")]))
    assert [(draft.name, "circle" in draft.unread[0]) for draft in drafts] == [("A", True), ("B", True)]


def test_special_numbers_in_5etools_are_asked_for(sample):
    assert read_text(sample("homebrew.json"))[3].missing == ["max_hp", "ac", "hit_dice"]


def test_improved_initiative_adds_its_modifier_to_dex(sample):
    eel = read_text(sample("tracker.json"))[0].block()
    assert (eel.max_hp, eel.hit_dice, eel.init_bonus, eel.cr, eel.hero) == (19, "3d10", 4, 0.25, False)
    assert eel.resist == ("nonmagical bludgeoning", "nonmagical piercing")
    assert (eel.actions[0].name, eel.actions[0].text) == ("Jolt (1/Day)", "The eel sparks.")


def test_an_improved_initiative_hero_is_asked_for_hit_dice(sample):
    oda = read_text(sample("tracker.json"))[1]
    assert (oda.name, oda.missing, oda.block().max_hp, oda.block().classes) == ("Oda", ["hit_dice"], 15, {"bard": 2})


def test_an_improved_initiative_npc_among_the_characters_is_no_hero():
    backup = {"PersistentCharacters.a": {"StatBlock": {"Name": "Guide", "Player": "npc", "HP": {"Value": 4}}}}
    assert not read_text(json.dumps(backup))[0].block().hero


def test_a_foundry_monster_from_before_activities_has_its_attacks(sample):
    lurker = read_text(sample("foundry-version-3.json"))[0].block()
    assert (lurker.ac, lurker.max_hp, lurker.edition) == (14, 26, 2014)
    assert {entry.name: entry.text for entry in lurker.actions + lurker.bonus_actions} == {
        "Root": "Melee Attack Roll: +3, reach 10 ft. Hit: 5 (1d8 + 1) Bludgeoning damage, "
        "and the target is knocked prone.",
        "Thorn": "Ranged Attack Roll: +6, range 20/60 ft. Hit: 2 (1d4) Piercing damage plus 3 (1d6) Poison damage.",
        "Marsh Gas (Recharge 5-6)": "Constitution Saving Throw: DC 13, each creature in a 15-foot Cone. "
        "Failure: 7 (2d6) Poison damage. Success: Half damage.",
    }


def test_a_foundry_monster_has_its_activities_written_out(sample):
    drake = read_text(sample("foundry-monster.json"))[0].block()
    assert (drake.ac, drake.max_hp, drake.hit_dice, drake.legendary_uses) == (16, 68, "8d10", 2)
    assert drake.resist == ("cold", "nonsilvered slashing")
    assert {entry.name: entry.text for entry in drake.actions + drake.legendary_actions} == {
        "Maw": "Melee Attack Roll: +7, reach 10 ft. Hit: 11 (2d6 + 4) Piercing damage plus 2 (1d4) Acid damage, "
        "and it is Prone.",
        "Tail": "Melee Attack Roll: +7, reach 5 ft. Hit: 8 (1d8 + 4) Bludgeoning damage. The target is pushed.",
        "Brine (Recharge 5-6)": "Dexterity Saving Throw: DC 14, each creature in a 30-foot Cone. "
        "Failure: 21 (6d6) Acid damage. Success: Half damage.",
        "Snap (Costs 2 Actions)": "The salt drake makes one Maw attack.",
    }
