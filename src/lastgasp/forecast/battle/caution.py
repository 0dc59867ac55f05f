"""When a hero gives ground, or spends the action on staying alive."""

from typing import Final

from lastgasp.forecast.battle.boons import best_boon, grant
from lastgasp.forecast.battle.choices import Choice, at_its_best
from lastgasp.forecast.battle.danger import from_afar, incoming, margin
from lastgasp.forecast.battle.daring import buy_escape, tempted
from lastgasp.forecast.battle.field import Figure
from lastgasp.forecast.battle.jeopardy import Jeopardy
from lastgasp.forecast.battle.moving import can_withdraw, slips_away, try_to, withdraw
from lastgasp.forecast.battle.rationing import best_round, will_use
from lastgasp.forecast.battle.targets import effort
from lastgasp.forecast.battle.worth import HP, ROUNDS_AHEAD
from lastgasp.rules.content.oddities.quarry import Opening
from lastgasp.rules.mechanics.escaping import escape_test
from lastgasp.rules.state.actions import DISENGAGE, DODGE
from lastgasp.rules.state.conditions import DODGING, GRAPPLED

AVOIDED: Final = 62  # percent: what relief counts for, when the blows may come again next round

# In percent of its usual round
ROOM_TO_SHOOT: Final = 20
THE_BONUS_ACTION: Final = 65


def slip_free(me: Figure, gain: int) -> bool:
    """Come to provoke no opportunity attacks, and keep the action. `gain` is what getting away would bring."""
    if slips_away(me) or try_to(me, me.support.quick_disengage):
        return True
    return me.field.measures_on_sale and buy_escape(me, gain)


def step_back(me: Figure, target: Figure) -> None:
    """The back rank gets out of a melee, if that takes no action. No mark goes on it if this turn may end the fight."""
    if not (me.crowd() and can_withdraw(me)) or _stays_to_aim(me, target):
        return
    gain = 0
    if tempted(me) and (me.team.enemy.standing > 1 or effort(target, me.book.threat) > best_round(me, target)):
        gain = of_slipping_away(me) + me.book.threat * ROOM_TO_SHOOT // 100
    if slip_free(me, gain):
        withdraw(me)


def _stays_to_aim(me: Figure, target: Figure) -> bool:
    """With no friend beside its opponent, a rogue has Sneak Attack only by Steady Aim."""
    if not (me.book.wants_allies and me.fights(target)) or target.is_flanked_for(me) or _has_an_opening(me, target):
        return False
    aims = any(it.action.standing_still and will_use(me, it.action) for it in me.support.quick_boons)
    return aims and me.book.threat - me.book.general.harm > of_slipping_away(me)


def _has_an_opening(me: Figure, target: Figure) -> bool:
    marks = target.creature.conditions
    return any(isinstance(it.condition.oddity, Opening) and it.source == me.creature.id for it in marks)


def give_ground(me: Figure) -> bool:
    """After its attacks, one of the front rank who is in danger does the same. Returns whether it did."""
    gain = of_slipping_away(me) - me.book.threat * THE_BONUS_ACTION // 100 if me.creature.bloodied else 0
    if gain > 0 and not me.field.fight.decided() and slip_free(me, gain):
        withdraw(me)
    return not me.engaged


def takes_cover(me: Figure, choice: Choice) -> bool:
    """Dodge or Disengage, if that saves the party more than its choice of attack would cost the enemy."""
    closing_in = me.front and not me.creature.bloodied
    coming = incoming(me) if me.engaged or closing_in else from_afar(me)
    if me.team.standing < 2 or not coming or _can_bear(me, coming, choice):
        return False
    if me.support.quick_boons:
        _raise_guard(me)
    jeopardy = Jeopardy(me)
    dodging = jeopardy.relief(0, jeopardy.dodged) * AVOIDED // 100
    leaving = jeopardy.relief_by_leaving(1) * AVOIDED // 100
    if max(dodging, leaving) <= choice.worth:
        return False
    rival = at_its_best(me, choice)
    if leaving > max(dodging, rival) and can_withdraw(me):
        if me.support.quick_disengage and me.creature.has_bonus_action:
            return False  # it can attack first
        if try_to(me, DISENGAGE):
            withdraw(me)
            return True
    return dodging > rival and me.creature.speed > 0 and try_to(me, DODGE)


def _can_bear(me: Figure, coming: int, choice: Choice) -> bool:
    """Blows that will not nearly drop it. A spell to keep up, or a feeble attack, is a reason to mind them even so."""
    if me.creature.concentration or coming >= margin(me) // 2:
        return False
    return coming < 2 * choice.worth or not me.creature.bloodied or me.team.nearly_won()


def _raise_guard(me: Figure) -> None:
    """It will Rage whether it Dodges or not, and may then have no need to."""
    guards = [it for it in me.support.quick_boons if it.guard and it.action.aim == "self" and not it.action.slot]
    grant(me, best_boon(me, [it for it in guards if it.inflicts != DODGING.name]))


def would_rather_escape(me: Figure, choice: Choice) -> bool:
    """From a hold that hurts it or spoils its attacks. A holder who is still at hand will soon have it again."""
    creature = me.creature
    holds = [it for it in creature.conditions if it.escape_dc]
    if all(it.condition.name == GRAPPLED.name and it.condition.damage_each_turn is None for it in holds):
        return False
    fighting = at_its_best(me, choice)
    a_round = max(0, best_round(me, choice.target) - fighting)
    a_round += sum(round(HP * hurt.dice.average) for it in holds if (hurt := it.condition.damage_each_turn))
    rounds = 1 if any(enemy.creature.id == holds[0].source for enemy in me.threats()) else ROUNDS_AHEAD
    test = escape_test(creature)
    return a_round * rounds * sum(test.read(face).passed for face in range(1, 21)) // 20 > fighting


def can_drop_guard(me: Figure) -> bool:
    """Whether Advantage on its attacks is worth giving the enemy the same."""
    jeopardy = Jeopardy(me)
    return me.book.threat + jeopardy.relief(0, -jeopardy.dodged) > 0


def of_slipping_away(me: Figure) -> int:
    """What getting out of the melee is worth, to one who has a way to do that and keep the action."""
    own_way = me.support.quick_disengage is not None or slips_away(me)
    if not ((own_way or tempted(me)) and me.creature.can_act and can_withdraw(me)):
        return 0
    return Jeopardy(me).relief_by_leaving(1 if own_way else 2) * AVOIDED // 100
