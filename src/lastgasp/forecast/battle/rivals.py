"""What the parts of a turn would be worth against the enemy, for anything else that would take them."""

from typing import Final

from mypy_extensions import mypyc_attr

from lastgasp.forecast.battle.boons import best_boon
from lastgasp.forecast.battle.caution import of_slipping_away
from lastgasp.forecast.battle.choices import at_its_best, best_of
from lastgasp.forecast.battle.field import Figure
from lastgasp.forecast.battle.targets import choose_target
from lastgasp.forecast.battle.worth import HP
from lastgasp.rules.state.actions import Action

SMITE: Final = 6 * HP  # what one is worth, less the price of its slot


@mypyc_attr(acyclic=True, free_list_len=1)
class Rivals:
    """Each is worked out when it is first asked for."""

    def __init__(self, me: Figure, on_the_run: bool = False) -> None:
        self.me: Final = me
        self.on_the_run = on_the_run
        self._action = self._bonus = 0 if on_the_run else -1
        self._target: Figure | None = None
        self._slot = 0  # what the action loses if the turn's one spell slot goes elsewhere

    def displaced_by(self, action: Action) -> int:
        if action.cost == "action":
            return self.action()
        slot = self._slot if action.slot and self.action() else 0
        return slot + self.bonus() if action.cost == "bonus" else slot

    def has_a_better_boon(self, action: Action, worth: int) -> bool:
        me = self.me
        if action.cost != "bonus" or self.on_the_run:
            return False
        return best_boon(me, me.support.quick_boons, worth, not me.creature.moved) is not None

    def action(self) -> int:
        me = self.me
        if self._action < 0:
            target = self._looked_for() if me.creature.has_action else None
            choice = best_of(me, me.book.against(target.book).actions, target) if target else None
            self._action = at_its_best(me, choice) if choice else 0
            if choice and choice.plan.lead.action.slot:
                self._slot = max(0, self._action - me.book.against(choice.target.book).harm)
        return self._action

    def bonus(self) -> int:
        me = self.me
        if self._bonus < 0:
            self._bonus = of_slipping_away(me) if me.engaged and me.support.quick_disengage else 0
            target = self._looked_for() if me.book.general.bonus or me.support.smites else None
            if target is not None:
                choice = best_of(me, me.book.against(target.book).bonus, target)
                self._bonus = max(self._bonus, choice.worth if choice else 0, smite_worth(me, target))
        return self._bonus

    def _looked_for(self) -> Figure | None:
        self._target = self._target or choose_target(self.me)
        return self._target


def smite_worth(me: Figure, target: Figure) -> int:
    """On the helpless it is sure to land, and to be critical."""
    if not (me.support.smites and any(me.creature.slots)):
        return 0
    return 4 * SMITE if target.creature.in_force().exposed else SMITE
