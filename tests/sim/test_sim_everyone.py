"""Everyone fights under every preset. The rules refuse anything illegal, so a tactic's mistake fails these too."""

from functools import cache
from itertools import product

import pytest

from lastgasp.forecast.sim import TEMPERS, Arena, Encounter, Group, Tactics, is_compiled
from lastgasp.rules import ruleset
from lastgasp.rules.presets import PRESETS
from lastgasp.sheets.bestiary import monster, monsters
from lastgasp.sheets.heroes import CLASSES, quick_hero

MANNERS = list(product(TEMPERS, ("fight", "flee", "surrender"), ("careful", "reckless")))
FOE_FOR_LEVEL = {1: "wolf", 5: "troll", 11: "young red dragon", 20: "balor"}


@cache
def hero(name, level):
    return Group(quick_hero({name: level}))


def fight_in_each(party, foes, arenas, seed):
    for number, arena in enumerate(arenas, seed):
        tactics = Tactics("full", *MANNERS[number % len(MANNERS)])
        fight = arena.play(Encounter(party, foes).scene(arena.library.rules), tactics, number)
        assert fight.result in ("win", "wipe", "stalemate") and fight.rounds >= 1
        assert all(creature.hp <= creature.max_hp for creature in fight.scene.creatures.values())
        yield fight


@cache
def arenas_of(edition):
    return [Arena(ruleset(preset, {"edition": str(edition)})) for preset in PRESETS]


@pytest.mark.parametrize("edition", [2024, 2014])
def test_every_monster_fights_under_every_preset(edition):
    """On the compiled build. Plain Python is too slow for that, so there the monsters take the presets in turn."""
    arenas = arenas_of(edition)
    results = []
    for number, block in enumerate(monsters(edition)):
        party = (hero(("fighter", "ranger", "paladin")[number % 3], 1 if block.cr < 3 else 5),)
        some = arenas if is_compiled() else [arenas[number % len(arenas)]]
        results += [fight.result for fight in fight_in_each(party, (Group(block),), some, number)]
    assert results.count("stalemate") < len(results) / 25


@pytest.mark.parametrize("name", CLASSES)
def test_every_class_fights_at_every_tier_under_every_preset(name):
    arenas = arenas_of(2024)
    for level, foe in FOE_FOR_LEVEL.items():
        party, foes = (hero(name, level), hero("fighter", level)), (Group(monster(foe)),)
        fights = list(fight_in_each(party, foes, arenas, level))
        assert any(fight.foes[0].hp < fight.foes[0].max_hp for fight in fights)
