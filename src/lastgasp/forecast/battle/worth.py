"""A player's rough idea of what an action is worth, in tenths of a hit point.

These estimates only rank options, once for each pair of sheets. Chances and defences are asked of the rules.
"""

from functools import cache
from itertools import product
from statistics import fmean
from typing import Final

from lastgasp.rules import Creature, Fate, Hit, Scene
from lastgasp.rules.actions import Action, Aid, Attack, Damage, Effect, Exhaust, Fell, Harm, Inflict, Save, Slay, TempHP
from lastgasp.rules.conditions import Condition
from lastgasp.rules.d20 import Kind, Test
from lastgasp.rules.features.at_zero import Regeneration
from lastgasp.rules.features.classes_defence import PHYSICAL
from lastgasp.rules.features.monsters import LegendaryResistance
from lastgasp.rules.hit import damage_taken
from lastgasp.rules.saves import save_test
from lastgasp.rules.terms import ADVANTAGE, DISADVANTAGE, SIZES, Ability

HP: Final = 10  # the worth of one hit point
ROUNDS_AHEAD = 3  # how long anything that lasts is expected to matter
EXTRA_DICE = 0.3  # of a round: what Hunter's Mark and the like add
_NO_DICE = Fate()


class Appraisal:
    """One action against one target. `theirs` and `own` are what the target and the actor deal in a round."""

    def __init__(self, action: Action, target: Creature, theirs: int, own: int) -> None:
        self.action = action
        self.target = target
        self.theirs = theirs
        self.own = own

    def harm(self) -> int:
        """The damage that it can be expected to do."""
        return round(HP * self.action.times * self._harm(self.action.effects))

    def hindrance(self) -> int:
        """The damage that its conditions can be expected to prevent or to invite."""
        return round(self._hindrance(self.action.effects))

    def searing(self) -> int:
        """The regeneration that it can be expected to stop."""
        for feature, effect in product(self.target.sheet.features, self.action.effects):
            kinds = {part.kind for part in effect.damage} if isinstance(effect, Attack | Save | Harm) else set()
            if isinstance(feature, Regeneration) and kinds.intersection(feature.stopped_by):
                return round(HP * feature.amount * self._lands(effect))
        return 0

    def at_stake(self, save: Save) -> int:
        """How much worse it is to fail this save than to make it."""
        damage = self._damage(save.damage) / (2 if save.half else 1)
        return round(HP * (damage + self._harm(save.failure)) + self._hindrance(save.failure))

    def _harm(self, effects: tuple[Effect, ...]) -> float:
        total = 0.0
        for effect in effects:
            lands = self._lands(effect)
            if isinstance(effect, Attack):
                total += lands * (self._damage(effect.damage, effect) + self._harm(effect.riders))
            elif isinstance(effect, Save):
                share = lands + (1 - lands) / 2 if effect.half else lands
                total += share * self._damage(effect.damage) + lands * self._harm(effect.failure)
            elif isinstance(effect, Harm) and effect.above_hp < self.target.max_hp:
                total += self._damage(effect.damage)
            elif isinstance(effect, Slay | Fell) and effect.at_most >= self.target.max_hp:
                total += self.target.max_hp
            elif isinstance(effect, Inflict) and effect.condition.ongoing:
                total += lands * self._damage((Damage(effect.condition.ongoing, effect.condition.ongoing_type),))
        return total

    def _hindrance(self, effects: tuple[Effect, ...]) -> float:
        total = 0.0
        for effect in effects:
            lands = self._lands(effect)
            if isinstance(effect, Attack):
                total += lands * self._hindrance(effect.riders)
            elif isinstance(effect, Save):
                shrugs = any(isinstance(feature, LegendaryResistance) for feature in self.target.sheet.features)
                total += lands * self._hindrance(effect.failure) / (4 if shrugs else 1)
            elif isinstance(effect, Exhaust):
                total += self.theirs * effect.levels / 3
            elif isinstance(effect, Inflict):
                condition = effect.condition
                escapes = self._saves(effect.save, effect.dc) if effect.save else 0
                a_round = EXTRA_DICE * self.own if _adds_dice(condition) else -_share(condition) * self.theirs
                total += lands * a_round * _rounds(effect, escapes)
        return total

    def _lands(self, effect: Effect) -> float:
        sheet = self.target.sheet
        if isinstance(effect, Attack):
            return _chance("attack", self.target.ac, effect.bonus, 0)
        if not isinstance(effect, Save | Inflict):
            return 1
        if effect.when or SIZES.index(sheet.size) > SIZES.index(effect.max_size):
            return 0
        if isinstance(effect, Save):
            return 1 - self._saves(effect.ability, effect.dc)
        too_hardy = 0 < effect.at_most_hp < self.target.max_hp
        return 0 if too_hardy or {effect.condition.name, effect.unless_immune} & sheet.condition_immune else 1

    def _saves(self, ability: Ability, dc: int) -> float:
        """With Magic Resistance and the like."""
        target = self.target
        test = save_test(target, "", ability, dc)
        test.magical = self.action.spell or self.action.magical
        for feature in target.sheet.features:
            feature.braces(target, test, Scene(target.rules, _NO_DICE, watched=False))
        return _chance("save", dc, test.bonus, test.edge)

    def _damage(self, parts: tuple[Damage, ...], attack: Attack | None = None) -> float:
        quality = attack.quality if attack and attack.weapon else "magic"
        hits = [Hit({part.kind: round(HP * part.dice.average)}, quality=quality) for part in parts if not part.when]
        return max(0, sum(sum(damage_taken(self.target, hit).values()) for hit in hits)) / HP


def benefit(effects: tuple[Effect, ...], threat: int) -> int:
    """What a friend who deals `threat` a round gains from these effects."""
    total = 0.0
    for effect in effects:
        if isinstance(effect, Inflict):
            share = EXTRA_DICE if _adds_dice(effect.condition) else _share(effect.condition)
            total += share * threat * _rounds(effect, 0)
        elif isinstance(effect, TempHP):
            total += HP * effect.dice.average / 2
        elif isinstance(effect, Aid):
            total += HP * effect.amount / 2
    return round(total)


def left_to_chance(attack: Attack) -> int:
    """How far its usual damage is below its maximum."""
    return round(HP * sum(part.dice.maximum - part.dice.average for part in attack.damage if not part.when))


@cache
def _chance(kind: Kind, dc: int, bonus: int, edge: int) -> float:
    test = Test("", kind, dc, bonus)
    test.edge = edge
    faces = range(1, 21)
    return fmean(test.read(first, second).passed for first, second in product(faces, faces if test.two_dice else [0]))


def _rounds(effect: Inflict, escapes: float) -> float:
    if effect.until == "standing" or effect.condition.ends_on in ("attack", "attacked"):
        return 1
    rounds = ROUNDS_AHEAD if effect.until == "removed" else min(ROUNDS_AHEAD, max(1, effect.turns))
    if effect.escape_dc or effect.condition.ends_on == "damage":
        escapes = max(escapes, 0.5)
    return sum((1 - escapes) ** later for later in range(rounds))


def _adds_dice(condition: Condition) -> bool:
    return bool(condition.marked or condition.extra)


def _share(condition: Condition) -> float:
    """The part of a round's work that a condition gives its bearer, or takes away."""
    if condition.incapacitated:
        return -1.3 if condition.exposed else -1
    edges = {ADVANTAGE: 1, DISADVANTAGE: -1}
    return (
        0.3 * edges.get(condition.attacks | condition.spell_attacks, 0)
        - 0.2 * edges.get(condition.attacked, 0)
        + 0.05 * (condition.die + condition.ac)
        + 0.08 * (condition.d20 + condition.to_hit)
        + 0.01 * condition.spare_die
        - 0.1 * condition.vexed
        + 0.15 * len(set(condition.resists).intersection(PHYSICAL))
        + 0.1 * (condition.rallies + condition.duplicates)
        - 0.3 * (condition.inside + condition.one_attack)
        + 0.2 * (condition.wards_death - condition.prone)
        - 0.05 * (condition.no_speed + condition.half_speed + condition.no_reaction + condition.no_bonus_action)
    )
