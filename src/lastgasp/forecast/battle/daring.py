"""When heroes buy Desperate Measures.

A careful hero holds one mark at most, and buys it only to end a fight or to get out of one alive. A reckless hero
buys whatever helps now. Both pay to turn a failed death save into a success.
"""

from typing import Final

from lastgasp.forecast.battle.field import Field, Figure
from lastgasp.forecast.battle.rationing import within_budget
from lastgasp.forecast.battle.targets import effort
from lastgasp.forecast.battle.worth import HP, left_to_chance
from lastgasp.rules.actions import Action
from lastgasp.rules.creature import Creature
from lastgasp.rules.d20 import Result, Test
from lastgasp.rules.fate import Fate, Seeded
from lastgasp.rules.features.classes import HOLD
from lastgasp.rules.features.spells import ORDINALS
from lastgasp.rules.measures import (
    MOST_MARKS,
    PLUS,
    USE_OF_SUCCESS,
    buy,
    slots_to_regain,
    spend_inspiration,
    why_no_measure,
    why_no_plus5,
)
from lastgasp.rules.switches import Measure
from lastgasp.rules.terms import ADVANTAGE

BIG_DICE: Final = 10 * HP  # what maximum damage must add to be worth a mark
FAIR_CHANCE: Final = 11  # the highest face needed for which a reroll is worth a mark


class Players(Seeded):
    """The computer's dice, and the choices that come up in the middle of a rule."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.field: Field | None = None  # none in a brawl

    def d20(self, roller: Creature, test: Test) -> Result:
        result = Fate.d20(self, roller, test)  # `super` is slow before Python 3.12
        field = self.field
        if result.passed or field is None or test.kind == "check":
            return result
        if roller.inspired:
            spend_inspiration(roller, field.scene)
            result = self._reroll(test, result)
        if result.passed or not field.tempting:
            return result
        return self._bargain(field.figures[roller.id], test, result)

    def choose(self, chooser: Creature, why: str, options: list[str]) -> str:
        if why == USE_OF_SUCCESS and chooser.status == "dying":
            return self._use_of_success(chooser, options)
        if HOLD in options and options[0] in ORDINALS[1:]:  # a smite
            field = self.field
            if field is None or not within_budget(field.figures[chooser.id], ORDINALS.index(options[0])):
                return HOLD
        return options[0]

    def _use_of_success(self, chooser: Creature, options: list[str]) -> str:
        if "stabilize" in options:
            return "stabilize"
        reckless = self.field is not None and self.field.tactics.measures == "reckless" and not self.field.fight.result
        return "inspire" if reckless and "inspire" in options and chooser.all_failures < 2 else options[0]

    def _bargain(self, me: Figure, test: Test, result: Result) -> Result:
        if not (tempted(me) and _matters(me, test, result)):
            return result
        if why_no_plus5(me.creature, test, result) is None and _purchase(me, "plus5", redoing=test):
            extra = _extra(test, result)
            test.bonus += PLUS
            return test.read(result.face, result.other, extra)
        # A reroll of a save against dying trades one failure for one mark, so it pays only on a natural 1.
        worth_it = result.face == 1 if me.creature.hp <= 0 else test.dc - test.bonus <= FAIR_CHANCE
        return self._reroll(test, result) if worth_it and _purchase(me, "reroll", redoing=test) else result

    def _reroll(self, test: Test, result: Result) -> Result:
        """Of two dice, the lower."""
        kept = result.face if test.edge == ADVANTAGE else result.other
        return test.read(self.die(20), kept, _extra(test, result))


def before_blow(me: Figure, action: Action, target: Figure) -> None:
    if not tempted(me) or action.attack is None or me.creature.hp <= 0:
        return
    gain = left_to_chance(action.attack)
    decisive = _last_enemy(target) and effort(target, me.book.threat) <= me.book.threat + gain
    if gain >= BIG_DICE and (decisive or _reckless(me)):
        _purchase(me, "max-damage")


def extra_action(me: Figure) -> bool:
    """An extra action, once the fight has turned against the party. Returns whether it was bought."""
    return tempted(me) and me.team.in_trouble > 0 and _purchase(me, "action")


def regain_slot(me: Figure) -> None:
    """For a caster who has run dry."""
    if me.creature.sheet.slots and tempted(me) and not any(me.creature.slots):
        levels = slots_to_regain(me.creature)
        if levels:
            _purchase(me, "slot", levels[-1])


def dash_to_safety(me: Figure, blows: int) -> bool:
    """A mark is a sure failure, so it is better than opportunity attacks only when they are heavy."""
    heavy = 3 * blows >= HP * (me.creature.max_hp + me.creature.hp)
    return heavy and tempted(me) and me.creature.all_failures < 2 and _purchase(me, "dash")


def tempted(me: Figure) -> bool:
    return me.field.tempting and me.creature.hero and me.creature.bloodied


def _reckless(me: Figure) -> bool:
    return me.field.tactics.measures == "reckless"


def _last_enemy(target: Figure) -> bool:
    return target.team.standing == 1


def _matters(me: Figure, test: Test, result: Result) -> bool:
    if test.kind == "death" or test.kind == "bare":
        return True
    if me.creature.hp <= 0:
        return False
    if test.kind == "save":
        return test.against_effect
    target = me.quarry
    return _reckless(me) or (target is not None and effort(target, me.book.threat) <= me.book.threat)


def _purchase(me: Figure, measure: Measure, level: int = 0, redoing: Test | None = None) -> bool:
    creature, scene = me.creature, me.field.scene
    against_dying = redoing is not None and (redoing.kind == "death" or redoing.kind == "bare")
    most = MOST_MARKS if _reckless(me) or against_dying else 1
    if creature.marks + scene.rules.costs[measure] > most or why_no_measure(creature, measure, scene, level, redoing):
        return False
    buy(creature, measure, scene, level, redoing)
    return True


def _extra(test: Test, result: Result) -> int:
    """What Bless or Bane came to."""
    return result.total - result.face - test.bonus
