"""The computer's dice, and the choices that come up in the middle of a rule."""

from typing import Final

from librt.random import Random

from lastgasp.forecast.battle.caution import can_drop_guard
from lastgasp.forecast.battle.danger import margin
from lastgasp.forecast.battle.daring import second_chance
from lastgasp.forecast.battle.field import Field, Figure
from lastgasp.forecast.battle.moves import price_of
from lastgasp.forecast.battle.rationing import dearest_slot
from lastgasp.forecast.battle.targets import effort, next_in_reach
from lastgasp.forecast.battle.worth import HP
from lastgasp.rules.content.features.classes import HOLD
from lastgasp.rules.content.features.spells import COUNTERSPELL_LEVEL, ORDINALS
from lastgasp.rules.measures import INSPIRE, STABILIZE, redone, spend_inspiration
from lastgasp.rules.mechanics.acting import farthest
from lastgasp.rules.state.actions import Action, Save
from lastgasp.rules.state.conditions import PRONE
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.d20 import Result, Test
from lastgasp.rules.state.fate import Fate
from lastgasp.rules.state.terms import Topic
from lastgasp.rules.state.variant import Benefit

_SEEDS: Final = (1 << 62) - 1
GRAVE: Final = 10  # a failed save must cost a legend one part in so many of the HP that it has left
WORTH_A_SLOT: Final = 50  # what a spell must be worth, for each level of the slot that counters it


class Players(Fate):
    def __init__(self, seed: int) -> None:
        self._random = Random(seed & _SEEDS)  # the standard library's takes as long to seed as a few turns to play
        self.field: Field | None = None  # none in a brawl
        self._failed: Test | None = None  # the last roll that failed

    def reseed(self, seed: int) -> None:
        self._random.seed(seed & _SEEDS)

    def die(self, sides: int) -> int:
        return self._random.randrange(sides) + 1

    def d20(self, roller: Creature, test: Test) -> Result:
        result = Fate.d20(self, roller, test)  # `super` is slow before Python 3.12
        field = self.field
        if result.passed or field is None or test.kind == "check":
            return result
        self._failed = test
        if roller.inspired:
            spend_inspiration(roller, field.scene)
            result = self._redo(test, result, "reroll")
        if result.passed or not field.measures_on_sale:
            return result
        bought = second_chance(field.figure_of(roller), test, result)
        return result if bought is None else self._redo(test, result, bought.benefit)

    def weigh(self, chooser: Creature, topic: Topic, why: str, options: list[str]) -> str:
        field = self.field
        if topic == "death-save":
            return self._use_of_success(chooser, options)
        if topic == "shrug-off" and field is not None:
            return options[0] if self._is_grave(field.figure_of(chooser)) else HOLD
        if topic == "counter":
            return options[0] if field is not None and _worth_countering(field.figure_of(chooser)) else HOLD
        if topic == "reckless" and field is not None and not can_drop_guard(field.figure_of(chooser)):
            return HOLD
        if topic == "smite":
            slots = [ORDINALS.index(option) for option in options if option != HOLD]
            if slots[0]:  # a free one is always taken
                return _smite(field.figure_of(chooser), slots) if field else HOLD
        return options[0]

    def in_place_of(self, fallen: Creature, attacker: Creature, action: Action) -> Creature | None:
        field = self.field
        if field is None:
            return fallen
        target = next_in_reach(field.figure_of(attacker), field.figure_of(fallen), farthest(action))
        return target.creature if target else None

    def _use_of_success(self, chooser: Creature, options: list[str]) -> str:
        if STABILIZE in options:
            return STABILIZE
        reckless = self.field is not None and self.field.tactics.measures == "reckless" and not self.field.fight.result
        return INSPIRE if reckless and INSPIRE in options and chooser.all_failures < 2 else options[0]

    def _is_grave(self, me: Figure) -> bool:
        """Whether the save that it has just failed would cost it many HP, or its turns."""
        creature, action, test = me.creature, me.field.fight.doing, self._failed
        self._failed = None
        if action is not None and not (test and test.ends_turn):  # a helpless creature has made no roll
            if me.field.fight.doer == creature.id:  # against Counterspell
                return price_of(action, creature.sheet) > 0
            for effect in action.effects:
                if isinstance(effect, Save):
                    stake = me.book.at_stake(creature, action, effect)
                    return GRAVE * stake >= min(HP * creature.max_hp, margin(me))
        # A save to shake something off, or one that rides on an attack, as Stunning Strike does.
        threats = test.threats if test else ()
        return any(threat != PRONE.name and threat not in creature.sheet.condition_immune for threat in threats)

    def _redo(self, test: Test, result: Result, benefit: Benefit) -> Result:
        blessing = test.extra_in(result)
        faces, added = redone((result.face, result.other) if result.other else (result.face,), benefit)
        test.bonus += added
        rolled = [face or self.die(20) for face in faces]
        return test.read(rolled[0], rolled[1] if result.other else 0, blessing)


def _worth_countering(me: Figure) -> bool:
    """Never a cantrip. A slot goes only on a spell as high as Counterspell, that would do more than the slot could."""
    fight, creature = me.field.fight, me.creature
    spell = fight.doing
    if spell is None or not spell.level:
        return False
    if not creature.sheet.slots:
        return True
    spare = [level for level in range(COUNTERSPELL_LEVEL, dearest_slot(me) + 1) if creature.slots[level - 1]]
    if not spare or spell.level < COUNTERSPELL_LEVEL:
        return False
    victim = me.field.figure_of(fight.aimed_at[0]) if fight.aimed_at else me
    move = me.field.figures[fight.doer].book.against(victim.book).move_for(spell)
    return move is None or move.worth * min(move.most, len(fight.aimed_at)) >= WORTH_A_SLOT * spare[0]


def _smite(me: Figure, slots: list[int]) -> str:
    """Not where the blow itself should be enough. With a friend down, the best slot goes on a foe who is still hale."""
    left = effort(me.quarry, me.book.threat) if me.quarry else me.book.threat
    if 3 * left <= me.book.threat or slots[0] > dearest_slot(me):
        return HOLD
    return ORDINALS[max(slots) if me.team.in_trouble and left > me.book.threat else slots[0]]
