"""The fixture is a level 3 monk with Dex 16, Con 14 and Wis 15, whose dice gave 8, 5 and 2."""

import json

import pytest

from lastgasp.sheets.readers import BadFile, read_text

ADD, UPGRADE, OVERRIDE = 2, 4, 5


def effect(key, mode, value, **more):
    return {"transfer": True, "changes": [{"key": f"system.{key}", "mode": mode, "value": value}], **more}


def gear(kind, *effects, equipped=True, armor=None, **more):
    system = {"type": {"value": kind}, "equipped": equipped, "armor": armor, **more}
    return {"_id": kind, "type": "equipment", "system": system, "effects": effects}


def feat(*effects):
    return {"type": "feat", "name": "Knack", "system": {}, "effects": effects}


RING = effect("attributes.ac.bonus", ADD, "+1")
ENCHANTED = effect("armor.magicalBonus", OVERRIDE, "2", type="enchantment")


@pytest.fixture
def hero(sample):
    def read(*items, **attributes):
        data = json.loads(sample("foundry-hero.json"))
        data["items"] += items
        data["system"]["attributes"] |= attributes
        return read_text(json.dumps(data))[0]

    return read


def test_hit_points_come_from_each_level_and_not_from_what_is_left(hero):
    block = hero().block()
    assert (block.max_hp, block.hit_dice, block.classes, block.saves) == (21, "3d8", {"monk": 3}, {"con": 4})
    assert block.actions[0].text == (
        "Melee or Ranged Attack Roll: +5, reach 5 ft. or range 20/60 ft. Hit: 5 (1d4 + 3) Piercing damage."
    )


def test_bonuses_and_effects_add_to_hit_points(hero):
    tough = feat(effect("attributes.hp.bonuses.level", ADD, "2"))
    assert hero(tough, hp={"bonuses": {"level": "1", "overall": "@classes.monk.levels"}}).block().max_hp == 33
    assert hero(gear("trinket", effect("abilities.con.value", UPGRADE, "19"))).block().max_hp == 27
    assert hero(tough, hp={"max": 40}).block().max_hp == 40


@pytest.mark.parametrize(
    ("items", "ac"),
    [
        ([gear("trinket", armor={"value": 10})], 13),
        ([gear("medium", armor={"value": 14, "dex": 2}), gear("shield", armor={"value": 2, "magicalBonus": 1})], 19),
        ([gear("heavy", ENCHANTED, armor={"value": 16})], 18),
        ([gear("heavy", armor={"value": 18}, equipped=False)], 13),
        ([gear("ring", RING, attunement="required")], 13),
        ([gear("ring", RING, attunement="required", attuned=True)], 14),
        ([feat(RING | {"disabled": True}, RING | {"transfer": False})], 13),
        ([feat(effect("attributes.ac.calc", OVERRIDE, "unarmoredMonk"))], 15),
    ],
)
def test_armor_class_follows_from_items_and_effects(hero, items, ac):
    assert hero(*items).block().ac == ac


def test_formulas_are_worked_out(hero):
    assert hero(ac={"calc": "custom", "formula": "12 + min(@abilities.dex.mod, 2) + floor(@prof / 2)"}).block().ac == 15
    assert hero(feat(effect("attributes.movement.walk", ADD, "@scale.monk.stride"))).block().speed == 40


@pytest.mark.parametrize("formula", ["10 + @flags.luck", "9 ** 9 ** 9", "open('x')", "1 / 0"])
def test_an_armor_class_that_cannot_be_worked_out_is_asked_for(hero, formula):
    draft = hero(ac={"calc": "custom", "formula": formula})
    assert draft.missing == ["ac"]
    assert formula in draft.unread[0]


@pytest.mark.parametrize(
    ("ac", "items", "total"),
    [
        ({"calcs": ["unarmored", "armored", "unarmoredMonk"]}, [], 15),
        ({"calcs": ["unarmored", "armored", "unarmoredMonk"]}, [gear("light", armor={"value": 11})], 14),
        ({"calcs": ["natural"], "flat": 14}, [gear("shield", armor={"value": 2})], 16),
        ({"calcs": ["unarmored"], "formulas": [{"formula": "16"}, {"formula": "19", "armored": True}]}, [], 16),
        ({"calcs": ["unarmored"], "flat": 0, "override": 21}, [], 21),
    ],
)
def test_version_6_takes_the_best_armor_class_that_fits(hero, ac, items, total):
    assert hero(*items, ac=ac).block().ac == total


def test_version_6_keeps_speeds_and_bonuses_elsewhere_and_effects_may_use_either_place(hero):
    old, new = effect("attributes.movement.walk", ADD, "5"), effect("rolls.ability.save.bonus", ADD, "1")
    speeds = {"speeds": {"walk": "25", "swim": "@attributes.movement.walk"}}
    block = hero(feat(old, new), movement=speeds, init={"roll": {"bonus": "2"}}).block()
    assert (block.speed, block.swim, block.init_bonus, block.saves["con"]) == (30, 30, 5, 5)


def test_a_bonus_to_ability_checks_counts_for_initiative(hero):
    assert hero(gear("trinket", effect("bonuses.abilities.check", ADD, "+1"))).block().init_bonus == 4


def test_a_foundry_item_is_not_taken_for_an_actor():
    with pytest.raises(BadFile, match="'weapon' is not a dnd5e character"):
        read_text('{"name": "Club", "type": "weapon", "system": {"quantity": 1}}')
