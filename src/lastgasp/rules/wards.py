"""Spells that keep an attack from landing on their bearer: Sanctuary and Mirror Image."""

from dataclasses import replace
from typing import Final

from lastgasp.dice import Dice
from lastgasp.rules.creature import Creature
from lastgasp.rules.events import DuplicateHit, WardedOff
from lastgasp.rules.lasting import cure, inflict
from lastgasp.rules.saves import save_against_effect
from lastgasp.rules.scene import Scene

FOOLS_ON: Final = 3  # a duplicate's d6


def gets_past_ward(attacker: Creature, target: Creature, scene: Scene) -> bool:
    """Ruling: an attack or a spell that Sanctuary stops is lost, and not aimed anew."""
    for lasting in target.conditions:
        if lasting.condition.wards:
            name = lasting.condition.name.title()
            passed = save_against_effect(attacker, f"Wis save against {name}", "wis", lasting.dc, scene, magical=True)
            if not passed:
                scene.tell(WardedOff(attacker, target, name))
            return passed
    return True


def hits_a_duplicate(attacker: Creature, target: Creature, scene: Scene) -> bool:
    """If so, that duplicate is destroyed."""
    for lasting in target.conditions:
        row = lasting.condition
        if not row.duplicates or attacker.has("blinded"):
            continue
        if any(scene.fate.roll(target, Dice((6,)), row.name) >= FOOLS_ON for _ in range(row.duplicates)):
            left = row.duplicates - 1
            scene.tell(DuplicateHit(target, left))
            if left:
                inflict(target, replace(lasting, condition=replace(row, duplicates=left)), scene, quietly=True)
            else:
                cure(target, row.name, scene)
            return True
    return False
