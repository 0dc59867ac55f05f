"""The fixture is a level 5 fighter with Dex 16, Con 14, Wis 14, 34 rolled Hit Points and no armor."""

import json

import pytest

from lastgasp.sheets.readers import BadFile, read_text
from lastgasp.sheets.readers.dndbeyond.character import Box


def mod(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "isGranted": False, **more}


def item(*modifiers, equipped=True, attuned=False, **definition):
    definition = {"canAttune": any(each.get("requiresAttunement") for each in modifiers), **definition}
    return {"equipped": equipped, "isAttuned": attuned, "definition": {"grantedModifiers": modifiers, **definition}}


def armor(kind, rating, *modifiers, **more):
    return item(*modifiers, filterType="Armor", armorTypeId=kind, armorClass=rating, **more)


def box(kind, value, subject=None):
    return {"typeId": kind, "value": value, "valueId": subject and str(subject)}


def levels(name, level, die, *features, first=False):
    listed = [{"id": number, "requiredLevel": at} for number, at in features]
    definition = {"name": name, "hitDice": die, "classFeatures": listed}
    return {"level": level, "isStartingClass": first, "definition": definition}


LEATHER, HALF_PLATE, PLATE, SHIELD = armor(1, 11), armor(2, 15), armor(3, 18), armor(4, 2)
DEFENSE = mod("bonus", "armored-armor-class", 1)
RING = mod("bonus", "armor-class", 1, requiresAttunement=True)
BARBARIAN, MONK = (mod("set", "unarmored-armor-class", statId=ability) for ability in (3, 5))
SHELL = mod("set", "unarmored-armor-class", 7, componentId=1), mod("ignore", "unarmored-dex-ac-bonus", componentId=1)
SCALES = mod("set", "unarmored-armor-class", 3, componentId=2)
MONK_LEVELS = [levels("Monk", 5, 8)]


@pytest.fixture
def hero(sample):
    def read(*modifiers, items=(), species=(), typed=(), **changes):
        data = json.loads(sample("beyond.json"))["data"] | {"characterValues": typed} | changes
        data["modifiers"]["race"] = species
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
        (SHELL, [], 17),
        ([mod("set", "minimum-base-armor", 16)], [SHIELD], 18),
        ([mod("bonus", "armor-class", bonusTypes=[1])], [], 16),
        ([mod("set", "unarmored-armor-class", 3)], [LEATHER], 14),
        ([], [item(mod("bonus", "unarmored-armor-class", 2))], 15),
    ],
)
def test_armor_class_follows_from_what_is_worn(hero, modifiers, items, ac):
    assert hero(*modifiers, items=items).ac == ac


def test_natural_armor_serves_under_worse_armor_unless_its_trait_forbids_that(hero):
    assert [hero(species=[SCALES], items=[suit]).ac for suit in (LEATHER, PLATE)] == [16, 18]
    assert hero(species=[SCALES, mod("ignore", "unarmored-while-armored", componentId=2)], items=[LEATHER]).ac == 14


def test_a_shell_leaves_dexterity_out_of_its_own_sum_only(hero):
    assert hero(MONK, species=SHELL, classes=MONK_LEVELS, overrideStats=[{"id": 5, "value": 20}]).ac == 18


def test_dual_wielding_needs_a_weapon_in_the_off_hand(hero):
    dual, dagger = mod("bonus", "dual-wield-armor-class", 1), item(attackType=1) | {"id": 7}
    assert [hero(dual, items=[dagger], typed=typed).ac for typed in ([], [box(18, True, 7)])] == [13, 14]


FAST = mod("bonus", "speed", 10, restriction="while you aren't wearing heavy armor")
WINGS = mod("set", "innate-speed-flying", restriction="can't be wearing medium or heavy armor")


@pytest.mark.parametrize(
    ("modifiers", "items", "speeds"),
    [
        ([mod("set", "innate-speed-swimming", 20), FAST], [], (40, 0, 30)),
        ([mod("set", "innate-speed-swimming"), mod("set", "innate-speed-walking", 35)], [], (35, 0, 35)),
        ([], [item(mod("set", "speed-swimming", 60))], (30, 0, 60)),
        ([FAST, WINGS], [LEATHER], (40, 40, 0)),
        ([FAST, WINGS], [PLATE], (30, 0, 0)),
        ([mod("bonus", "speed", 10, restriction="while raging")], [], (30, 0, 0)),
        ([], [armor(3, 18, strengthRequirement=17)], (20, 0, 0)),
        ([mod("ignore", "heavy-armor-speed-reduction")], [armor(3, 18, strengthRequirement=17)], (30, 0, 0)),
    ],
)
def test_speeds_follow_from_traits_items_and_armor(hero, modifiers, items, speeds):
    block = hero(*modifiers, items=items)
    assert (block.speed, block.fly, block.swim) == speeds


def test_a_species_or_the_player_can_give_a_swim_speed(hero):
    assert hero(race={"weightSpeeds": {"normal": {"walk": 30, "swim": 25}}}).swim == 25
    assert hero(customSpeeds=[{"movementId": 5, "distance": 15}]).swim == 15


@pytest.mark.parametrize(
    ("modifiers", "bonus"),
    [
        ([mod("bonus", "initiative", 5)], 8),
        ([mod("bonus", "initiative", bonusTypes=[1]), mod("half-proficiency", "initiative")], 6),
        ([mod("half-proficiency", "initiative")], 4),
        ([mod("half-proficiency-round-up", "initiative")], 5),
        ([mod("bonus", "initiative", statId=5)], 5),
    ],
)
def test_initiative_counts_proficiency_once(hero, modifiers, bonus):
    assert hero(*modifiers).init_bonus == bonus


def test_a_bonus_typed_on_an_untrained_skill_comes_on_top_of_jack_of_all_trades(hero):
    insight = hero(mod("half-proficiency", "ability-checks"), typed=[box(Box.SKILL_MISC_BONUS, 4, 12)]).skills[
        "insight"
    ]
    assert insight == 2 + 1 + 4


def test_defences_come_from_traits_and_from_the_player(hero):
    added = [{"type": kind, "adjustmentId": number} for kind, number in ((2, 9), (2, 22), (2, 39), (2, 47), (1, 11))]
    raging = mod("resistance", "slashing", restriction="While raging")
    block = hero(mod("resistance", "acid"), raging, customDefenseAdjustments=added)
    assert (block.resist, block.immune, block.vulnerable) == (("acid", "fire", "force"), ("poison",), ("cold",))
    assert block.condition_immune == ("poisoned",)


def test_a_pact_weapon_uses_charisma_only_where_a_feature_says_so(hero):
    pact = {"typed": [box(28, True, 1)], "overrideStats": [{"id": 6, "value": 20}]}
    assert "+7," in hero(**pact).actions[0].text
    assert "+9," in hero(mod("replace-weapon-ability", "charisma-score"), **pact).actions[0].text


def test_a_magic_staff_is_a_weapon(hero):
    behaves = {"attackType": 1, "categoryId": 2, "damage": {"diceString": "1d6"}, "damageType": "Bludgeoning"}
    staff = item(mod("bonus", "magic", 2), name="Staff of Embers", weaponBehaviors=[behaves])
    assert (
        hero(items=[staff]).actions[1].text == "Melee Attack Roll: +8, reach 5 ft. Hit: 8 (1d6 + 5) Bludgeoning damage."
    )


def test_a_score_passes_20_where_the_increase_says_so(hero):
    assert hero(mod("bonus", "strength-score", 9, restriction="Your maximum is now 24")).scores["str"] == 24


def test_dice_that_heal_are_no_part_of_the_maximum(hero):
    assert hero(mod("bonus", "hit-points", fixedValue=2, dice={"diceString": "2d4 + 2"})).max_hp == 44


def test_placeholder_feats_are_left_out(hero):
    feats = [{"name": "Lucky"}, {"name": "Dark Pact", "categories": [{"tagName": "__DISGUISE_FEAT"}]}]
    traits = hero(feats=[{"definition": feat} for feat in feats]).traits
    assert [trait.name for trait in traits] == ["Relentless Endurance", "Lucky"]


def test_a_monk_loses_unarmored_defense_behind_a_shield(hero):
    wise = [{"id": 5, "value": 18}]
    assert hero(MONK, classes=MONK_LEVELS, overrideStats=wise).ac == 17
    assert hero(MONK, classes=MONK_LEVELS, overrideStats=wise, items=[SHIELD]).ac == 15


def test_what_the_player_typed_wins(hero):
    assert hero(typed=[box(1, 22)]).ac == 22
    assert hero(typed=[box(1, None), box(2, 1), box(3, 2)]).ac == 16
    assert hero(DEFENSE, items=[LEATHER, SHIELD], typed=[box(4, 15)]).ac == 18
    assert hero(typed=[box(38, 9, 1), box(39, 1, 2), box(41, 1, 3), box(41, 4, 5)]).saves == {
        "str": 9,
        "dex": 4,
        "wis": 8,
    }
    skills = hero(typed=[box(23, 9, 2), box(24, 2, 5), box(26, 3, 13), box(26, 4, 17), box(27, 1, 17)]).skills
    assert skills == {"athletics": 9, "stealth": 5, "medicine": 5, "intimidation": 9}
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
    fixed = {"baseHitPoints": 6, "preferences": {"hitPointType": 1}, "bonusStats": [{"id": 3, "value": 4}]}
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
