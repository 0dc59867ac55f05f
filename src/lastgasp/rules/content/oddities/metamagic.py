"""A sorcerer's points: what they make of the next spell, and their exchange for slots."""

from dataclasses import dataclass, replace
from typing import Final, Literal

from lastgasp.rules.content.features.spells import ORDINALS
from lastgasp.rules.mechanics.boons import give
from lastgasp.rules.mechanics.economy import expend_slot
from lastgasp.rules.mechanics.lasting import lift
from lastgasp.rules.state.actions import Action, Attack, Harm, Limit, Outcome, Save
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Damage, Effect, Lasting
from lastgasp.rules.state.events import SlotRegained
from lastgasp.rules.state.oddity import Alteration, Oddity
from lastgasp.rules.state.rolls import disadvantage
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.sheet import Sheet

Option = Literal["careful", "distant", "empowered", "quickened", "subtle", "transmuted", "twinned"]

SLOT_COSTS: Final = (2, 3, 5, 6, 7)
HEIGHTENED: Final = Effect("heightened spell", (disadvantage("magic-saves"),))
_ELEMENTS: Final = ("thunder", "acid", "cold", "fire", "lightning", "poison")


@dataclass(frozen=True)
class Metamagic(Alteration):
    """It changes each of the `spells` until one is cast, and only then are its points spent."""

    option: Option
    points: Limit
    cost: int  # 0 for the spell's level
    spells: tuple[str, ...]
    dice: int = 0  # how many Empowered Spell rolls again
    kind: str = "thunder"  # of damage, that Transmuted Spell makes

    def take_hold(self, bearer: Creature, held: Lasting, scene: Scene) -> bool:
        lift(bearer, lambda it: isinstance(it.condition.oddity, Metamagic), scene)
        if self.option != "transmuted":
            return True
        chosen = replace(self, kind=scene.choose(bearer, "Transmuted Spell", list(_ELEMENTS)))
        give(bearer, replace(held, condition=replace(held.condition, oddity=chosen)), scene)
        return False

    def alter(self, sheet: Sheet) -> Sheet:
        return replace(sheet, actions=tuple([self._at_every_level(action) for action in sheet.actions]))

    def after_casting(self, bearer: Creature, held: Lasting, spell: Action, scene: Scene) -> None:
        lift(bearer, lambda it: it is held, scene, quietly=True)

    def _at_every_level(self, spell: Action) -> Action:
        if spell.name not in self.spells:
            return spell
        return replace(self._changed(spell), upcasts=tuple([self._changed(upcast) for upcast in spell.upcasts]))

    def _changed(self, spell: Action) -> Action:
        spell = replace(spell, limit=self.points, spends=self.cost or max(1, spell.level))
        if self.option == "quickened":
            return replace(spell, cost="bonus")
        if self.option == "twinned":
            return replace(spell, targets=spell.targets + 1)
        if self.option == "subtle":
            return replace(spell, subtle=True)
        if self.option == "careful" and spell.area:
            return replace(spell, area=replace(spell.area, spares_allies=True))
        if self.option == "distant":
            spell = replace(spell, range=_doubled(spell.range))
        return replace(spell, effects=(self._outcome(spell.effects[0]), *spell.effects[1:]))

    def _outcome(self, outcome: Outcome) -> Outcome:
        if isinstance(outcome, Attack) and self.option == "distant":
            return replace(outcome, range=2 * outcome.range, reach=_doubled(outcome.reach))
        if isinstance(outcome, Attack):
            return replace(outcome, damage=self._damage(outcome.damage))
        if isinstance(outcome, Save):
            return replace(outcome, damage=self._damage(outcome.damage))
        return replace(outcome, damage=self._damage(outcome.damage)) if isinstance(outcome, Harm) else outcome

    def _damage(self, damage: tuple[Damage, ...]) -> tuple[Damage, ...]:
        if self.option == "transmuted":
            return tuple([replace(part, kind=self.kind) if part.kind in _ELEMENTS else part for part in damage])
        if self.option == "empowered" and damage:
            return (replace(damage[0], rerolls=self.dice), *damage[1:])
        return damage


def _doubled(feet: int) -> int:
    """A touch reaches 30 feet."""
    return 30 if feet == 5 else 2 * feet


@dataclass(frozen=True)
class SlotFromPoints(Oddity):
    """Its action has paid for a slot of level 1. Ruling: only a slot that has been expended can be made."""

    points: Limit

    def levels_for(self, sorcerer: Creature, points: int) -> list[int]:
        """Highest first."""
        most = min(len(SLOT_COSTS), len(sorcerer.sheet.slots))
        expended = [it for it in range(most, 0, -1) if sorcerer.slots_left(it) < sorcerer.sheet.slots[it - 1]]
        return [level for level in expended if SLOT_COSTS[level - 1] <= points]

    def take_hold(self, bearer: Creature, held: Lasting, scene: Scene) -> bool:
        bearer.spend(self.points, -SLOT_COSTS[0])
        if levels := self.levels_for(bearer, bearer.left(self.points)):
            level = _choose_level(bearer, held, levels, scene)
            bearer.spend(self.points, SLOT_COSTS[level - 1])
            bearer.change_slots(level, 1)
            scene.tell(SlotRegained(bearer, level))
        return False


@dataclass(frozen=True)
class PointsFromSlot(Oddity):
    points: Limit

    def take_hold(self, bearer: Creature, held: Lasting, scene: Scene) -> bool:
        missing = self.points.uses - bearer.left(self.points)
        if missing and (levels := [level for level, left in enumerate(bearer.slots, 1) if left]):
            level, had_cast = _choose_level(bearer, held, levels, scene), bearer.cast_with_slot
            expend_slot(bearer, level, scene)
            bearer.cast_with_slot = had_cast
            bearer.spend(self.points, -min(level, missing))
        return False


def _choose_level(sorcerer: Creature, held: Lasting, levels: list[int], scene: Scene) -> int:
    return ORDINALS.index(scene.choose(sorcerer, held.condition.name.title(), [ORDINALS[it] for it in levels]))
