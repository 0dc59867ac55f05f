"""Dispel Magic."""

from dataclasses import dataclass

from lastgasp.rules.mechanics.lasting import lift
from lastgasp.rules.mechanics.saves import ability_check
from lastgasp.rules.state.actions import Attack, Inflict, Outcome, Save
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Lasting
from lastgasp.rules.state.oddity import Oddity
from lastgasp.rules.state.scene import Scene


@dataclass(frozen=True)
class Dispelling(Oddity):
    """It ends the spells up to its own level, and higher ones on a check for each."""

    level: int
    modifier: int

    def take_hold(self, bearer: Creature, held: Lasting, scene: Scene) -> bool:
        caster = scene.creatures.get(held.source, bearer)
        for spell in _spells_on(bearer):
            level = _level_of(spell[0], scene) if spell[0] in bearer.conditions else -1
            why = f"check to dispel {spell[0].condition.name}"
            if 0 <= level <= self.level or (level > 0 and ability_check(caster, why, self.modifier, 10 + level, scene)):
                lift(bearer, spell.__contains__, scene)
        return False


def _spells_on(bearer: Creature) -> list[list[Lasting]]:
    """All that one caster's concentration holds is one spell. Being knocked down is over and done with."""
    spells: dict[int | Lasting, list[Lasting]] = {}
    for held in bearer.conditions:
        if held.magical and held.until != "standing":
            spells.setdefault(held.source if held.concentration else held, []).append(held)
    return list(spells.values())


def _level_of(held: Lasting, scene: Scene) -> int:
    """As it was cast. Failing that, it goes by its source's sheet, and is -1 if no spell there gives it."""
    if held.level:
        return held.level
    source = scene.creatures.get(held.source)
    if source is None:
        return -1
    for action in (source.sheet.true_form or source.sheet).actions:
        is_kept_up = held.concentration and action.name == source.concentration
        if action.spell and (is_kept_up or (not held.concentration and _gives(action.effects, held.condition.name))):
            return action.level
    return -1


def _gives(outcomes: tuple[Outcome, ...], condition: str) -> bool:
    for outcome in outcomes:
        if isinstance(outcome, Inflict) and outcome.condition.name == condition:
            return True
        if isinstance(outcome, Save) and _gives(outcome.failure, condition):
            return True
        if isinstance(outcome, Attack) and _gives(outcome.riders, condition):
            return True
    return False
