"""Closing in and getting away, and the opportunity attacks that they invite."""

from typing import Final

from lastgasp.forecast.battle.danger import could_fell
from lastgasp.forecast.battle.field import ALOFT, APART, BACK_RANK, GLANCE, Figure
from lastgasp.forecast.battle.team import EDGE
from lastgasp.rules.mechanics.acting import why_not
from lastgasp.rules.mechanics.reach import is_inside
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.lists import up_to

CHARGE: Final = 20  # feet in a straight line
OUT_OF_REACH: Final = 10_000


def feet_short(mover: Figure, target: Figure, feet: int, melee: bool) -> int:
    """How far it must move to be within so many feet of the target."""
    if target is mover:
        return 0
    if mover.field.divided:
        if mover.is_cut_off_from(target):
            return OUT_OF_REACH
        if is_inside(mover.creature, target.creature):
            return 0
    if target.height > feet and not mover.creature.sheet.fly:
        return OUT_OF_REACH
    if melee and len(target.engaged) >= target.book.room and not mover.fights(target) and _hemmed_in(target):
        return OUT_OF_REACH
    short = mover.feet_to(target) - feet
    return short if short > 0 else 0


def safe_stride(mover: Figure) -> int:
    """How far it can go without an opportunity attack that could put it down."""
    stride = mover.stride
    if stride and mover.engaged and _is_pinned(mover):
        quick = mover.support.quick_disengage
        return 0 if quick is None or why_not(mover.creature, quick, mover.field.scene) else stride
    return stride


def stride_towards(mover: Figure, target: Figure) -> int:
    """Closing in on one that it is already fighting leaves no one's reach."""
    return mover.stride if mover.fights(target) else safe_stride(mover)


def _is_pinned(mover: Figure) -> bool:
    return could_fell(mover, mover.threats()) and not slips_away(mover)


def approach(mover: Figure, target: Figure, feet: int, melee: bool) -> bool:
    """Come within so many feet, if its speed allows. Returns whether it is there, and still able to act."""
    creature = mover.creature
    short = feet_short(mover, target, feet, melee)
    if short and short > mover.stride:
        return False
    if mover.fights(target):
        if short:
            creature.moved += short
            mover.gap = target.gap = 5
        return True
    if target is mover or not (short or melee or feet < APART):
        return True
    hostile = target.team is not mover.team
    if short and not (_leave(mover) and (not hostile or feet >= APART or _pass_the_front(mover, target))):
        return False
    walk(mover, target.x, short)
    if hostile and (melee or feet < APART):
        mover.height = target.height if creature.sheet.fly else 0
        mover.charged = short >= CHARGE
        mover.engage(target, 5 if mover.engaged else min(feet, APART - 5))
        target.gap = min(target.gap, mover.gap)
        if target.ready:
            target.ready = False
            strike_in_passing(target, mover)
    return creature.can_act


def advance(mover: Figure, target: Figure) -> None:
    """Go as far towards an enemy as it can."""
    if not approach(mover, target, 5, True) and mover.creature.can_act and not mover.threats():
        mover.disengage()
        walk(mover, target.x, min(mover.stride, max(0, abs(target.x - mover.x) - APART)))


def can_withdraw(mover: Figure) -> bool:
    """Whether it has the speed left to get out of every enemy's reach."""
    left = mover.creature.movement_left
    return left > 0 and all(left > enemy.book.reach - mover.feet_to(enemy) for enemy in mover.threats())


def withdraw(mover: Figure, rashly: bool = False) -> None:
    """Go as far back as it can. A flier climbs first."""
    creature = mover.creature
    if not (can_withdraw(mover) and _leave(mover, rashly)):
        return
    if creature.sheet.fly:
        climb(mover)
    walk(mover, mover.team.rear, creature.movement_left)


def fall_in(mover: Figure) -> None:
    """One of the back rank who has come forward goes back to it."""
    team = mover.team
    ahead = (mover.x - team.front) * team.facing + BACK_RANK
    if ahead > 0:
        walk(mover, team.rear, min(ahead, mover.creature.movement_left))


def spread_out(mover: Figure) -> None:
    """One of the back rank goes where an area would catch fewest friends with it, and no farther back than need be."""
    team = mover.team
    friends = [it for it in up_to(GLANCE, team.figures) if it is not mover and it.stands]
    best, fewest = mover.x, len(friends) + 1
    for depth in range(BACK_RANK, EDGE, APART):
        place = team.front - team.facing * depth
        near = sum(1 for it in friends if abs(place - it.x) < APART)
        if near < fewest:
            best, fewest = place, near
    walk(mover, best, mover.creature.movement_left)


def climb(flier: Figure) -> None:
    feet = min(ALOFT - flier.height, flier.creature.movement_left)
    flier.height += feet
    flier.creature.moved += feet


def try_to(figure: Figure, action: Action | None) -> bool:
    """Take an action that needs no target, if the rules allow it."""
    if action is None or why_not(figure.creature, action, figure.field.scene):
        return False
    figure.act_on(action, figure)
    return True


def slips_away(mover: Figure) -> bool:
    """Whether it can move without provoking opportunity attacks."""
    return mover.creature.in_force().disengaged


def strike_in_passing(attacker: Figure, target: Figure) -> None:
    """An opportunity attack, or a readied one."""
    move = attacker.book.against(target.book).opportunity
    if move is None or attacker.fleeing or not target.stands or attacker.feet_to(target) > move.feet:
        return
    if attacker.creature.can_react and why_not(attacker.creature, move.action, attacker.field.scene) is None:
        attacker.act_on(move.action, target)


def _leave(mover: Figure, rashly: bool = False) -> bool:
    """Step out of melee. Returns whether it got away on its feet. It stays if leaving could put it down."""
    if not mover.engaged:
        return True
    if not rashly and _is_pinned(mover) and not try_to(mover, mover.support.quick_disengage):
        return False
    if not slips_away(mover):
        for enemy in mover.threats():
            strike_in_passing(enemy, mover)
    if not (mover.creature.can_act and mover.creature.movement_left):
        return False
    mover.disengage()
    return True


def guard_of(mover: Figure, target: Figure) -> Figure | None:
    """One of the enemy's front rank who stands in the way to its back rank, and is not yet swamped."""
    if target.front and target.creature.hp > 0:
        return None
    if mover.creature.sheet.fly:
        return None
    for guard in up_to(GLANCE, target.team.figures):
        between = (guard.x - mover.x) * (target.x - guard.x) >= 0 and abs(target.x - guard.x) >= APART
        if between and guard.front and guard.creature.can_act and not guard.height and guard.crowd() < 2:
            return guard
    return None


def _pass_the_front(mover: Figure, target: Figure) -> bool:
    guard = guard_of(mover, target)
    if guard is not None:
        mover.engage(guard, 5)
        if not _leave(mover):
            mover.x = guard.x
            return False
    return True


def _hemmed_in(target: Figure) -> bool:
    return len([enemy for enemy in target.engaged if enemy.stands]) >= target.book.room


def walk(mover: Figure, towards: int, feet: int) -> None:
    step = min(feet, abs(towards - mover.x))
    mover.x += step if towards > mover.x else -step
    mover.creature.moved += feet
