"""The fixture is a level 5 fighter with Dex 16, Con 14, Wis 14, 34 rolled Hit Points and no armor."""

import json

import pytest

from lastgasp.sheets.readers import BadFile, read_text


def mod(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "isGranted": False, **more}


def item(*modifiers, equipped=True, attuned=False, **definition):
    definition = {"canAttune": any(each.get("requiresAttunement") for each in modifiers), **definition}
    return {"equipped": equipped, "isAttuned": attuned, "definition": {"grantedModifiers": modifiers, **definition}}


def armor(kind, rating, *modifiers):
    return item(*modifiers, filterType="Armor", armorTypeId=kind, armorClass=rating)


def levels(name, level, die, *features, first=False):
    listed = [{"id": number, "requiredLevel": at} for number, at in features]
    definition = {"name": name, "hitDice": die, "classFeatures": listed}
    return {"level": level, "isStartingClass": first, "definition": definition}


LEATHER, HALF_PLATE, PLATE, SHIELD = armor(1, 11), armor(2, 15), armor(3, 18), armor(4, 2)
DEFENSE = mod("bonus", "armored-armor-class", 1)
RING = mod("bonus", "armor-class", 1, requiresAttunement=True)
BARBARIAN, MONK = (mod("set", "unarmored-armor-class", statId=ability) for ability in (3, 5))
MONK_LEVELS = [levels("Monk", 5, 8)]


@pytest.fixture
def hero(sample):
    def read(*modifiers, items=(), **changes):
        data = json.loads(sample("beyond.json"))["data"] | changes
        data["modifiers"]["class"] += modifiers
        data["inventory"] += items
        return read_text(json.dumps(data))[0].block()

    return read


def test_a_character_comes_with_weapons_traits_and_potions(sample):
    [draft] = read_text(sample("beyond.json"))
    block = draft.block()
    assert (block.hero, block.classes, block.max_hp, block.hit_dice) == (True, {"fighter": 5}, 44, "5d10")
    assert (block.saves, block.items) == ({"con": 5}, {"potion of greater healing": 2})
    assert [trait.name for trait in block.traits] == ["Relentless Endurance"]
    assert block.actions[0].name == "+1 Glaive"
    assert block.actions[0].text == "Melee Attack Roll: +7, reach 10 ft. Hit: 9 (1d10 + 4) Slashing damage."
    assert {"ac", "max_hp", "scores"} <= draft.derived


@pytest.mark.parametrize(
    ("modifiers", "items", "ac"),
    [
        ([], [], 13),
        ([], [LEATHER], 14),
        ([], [HALF_PLATE], 17),
        ([mod("set", "ac-max-dex-armored-modifier", 3)], [HALF_PLATE], 18),
        ([DEFENSE], [PLATE, SHIELD], 21),
        ([DEFENSE], [SHIELD], 15),
        ([], [LEATHER, armor(3, 16, mod("bonus", "armor-class", 1)), SHIELD, SHIELD], 19),
        ([], [item(RING)], 13),
        ([], [item(RING, attuned=True)], 14),
        ([], [item(RING, attuned=True, equipped=False)], 13),
        ([BARBARIAN], [SHIELD], 17),
        ([BARBARIAN], [LEATHER], 14),
        ([BARBARIAN, mod("set", "unarmored-armor-class", 3)], [], 16),
        ([mod("set", "unarmored-armor-class", 7), mod("ignore", "unarmored-dex-ac-bonus")], [], 17),
        ([mod("set", "unarmored-armor-class", 3)], [LEATHER], 14),
        ([], [item(mod("bonus", "unarmored-armor-class", 2))], 15),
    ],
)
def test_armor_class_follows_from_what_is_worn(hero, modifiers, items, ac):
    assert hero(*modifiers, items=items).ac == ac


def test_a_monk_loses_unarmored_defense_behind_a_shield(hero):
    wise = [{"id": 5, "value": 18}]
    assert hero(MONK, classes=MONK_LEVELS, overrideStats=wise).ac == 17
    assert hero(MONK, classes=MONK_LEVELS, overrideStats=wise, items=[SHIELD]).ac == 15


def test_what_the_player_typed_wins(hero):
    assert hero(characterValues=[{"typeId": 1, "value": 22}]).ac == 22
    assert hero(characterValues=[{"typeId": 1, "value": None}, {"typeId": 3, "value": 2}]).ac == 15
    assert hero(overrideHitPoints=50).max_hp == 50
    assert hero(overrideStats=[{"id": 3, "value": 8}]).max_hp == 29


def test_an_item_that_sets_a_score_only_raises_it(hero):
    amulet = item(mod("set", "constitution-score", 19, restriction="if not already higher"))
    assert hero(items=[amulet]).max_hp == 54
    assert hero(mod("bonus", "constitution-score", 8), items=[amulet]).scores["con"] == 20


def test_a_potion_in_the_pack_sets_nothing(hero):
    assert hero(items=[item(mod("set", "strength-score", 25), isConsumable=True)]).scores["str"] == 16


def test_tough_counts_every_level_and_a_class_bonus_only_its_own(hero):
    classes = [levels("Sorcerer", 5, 6, (7, 1), first=True), levels("Warlock", 2, 8)]
    draconic = mod("bonus", "hit-points-per-level", 1, componentId=7)
    fixed = {"baseHitPoints": 0, "preferences": {"hitPointType": 1}, "bonusStats": [{"id": 3, "value": 4}]}
    block = hero(draconic, classes=classes, **fixed)
    assert (block.max_hp, block.hit_dice, block.slots) == (65, "2d8+5d6", (6, 3, 2))
    tough = {"class": [], "feat": [mod("bonus", "hit-points-per-level", 2)]}
    assert hero(draconic, classes=classes, modifiers=tough, **fixed).max_hp == 79


def test_a_second_class_brings_no_saves_and_a_later_level_nothing_yet(hero):
    classes = [levels("Rogue", 1, 8, (7, 1), (8, 4)), levels("Fighter", 4, 10, first=True)]
    save = mod("proficiency", "dexterity-saving-throws", componentId=7)
    block = hero(save, mod("bonus", "dexterity-score", 2, componentId=8), classes=classes)
    assert (block.saves, block.scores["dex"], list(block.classes)) == ({"con": 5}, 16, ["fighter", "rogue"])


def test_a_paladins_aura_is_left_to_the_kit(hero):
    block = hero(mod("bonus", "saving-throws", statId=6), classes=[levels("Paladin", 6, 10)])
    assert (block.saves, block.death_save_bonus) == ({"con": 5}, 0)


def test_only_cantrips_and_prepared_spells_are_taken(hero):
    book = [("Light", 0, False), ("Bless", 1, True), ("Bane", 1, False)]
    spells = [{"prepared": ready, "definition": {"name": name, "level": level}} for name, level, ready in book]
    assert hero(classSpells=[{"spells": spells}]).spells == ("light", "bless")


def test_the_sites_error_for_a_private_character_is_explained():
    with pytest.raises(BadFile, match="Make the character public"):
        read_text('{"success": false, "message": "Unauthorized", "data": {}}')
