"""Getting to a friend with a spell, a potion or a hand."""

from typing import Final

from lastgasp.forecast.battle.field import A_STEP, GLANCE, Figure
from lastgasp.forecast.battle.moving import approach, feet_short, safe_stride
from lastgasp.forecast.battle.rationing import can_spare, will_use
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.lists import up_to
from lastgasp.rules.triage import does_good, sharing

NEARBY: Final = 2 * GLANCE  # how many friends anyone keeps an eye on


def in_range(me: Figure, action: Action) -> list[Figure]:
    friends = up_to(NEARBY, me.team.figures)
    return [it for it in friends if it.creature.present and not feet_short(me, it, action.range, False)]


def has_a_healer(patient: Figure) -> bool:
    """Whether a friend who can act has a spell or a potion left for it."""
    for friend in up_to(NEARBY, patient.team.figures):
        if friend is not patient and friend.creature.can_act:
            heals = [help.action for help in friend.support.heals if help.action.aim != "self"]
            if any(can_spare(friend, action, urgent=True) for action in heals):
                return True
    return False


def can_give(me: Figure, action: Action, patient: Figure) -> bool:
    if not (can_reach(me, action, patient) and will_use(me, action, urgent=True)):
        return False
    return does_good(action, me.creature, patient.creature)


def can_reach(me: Figure, action: Action, patient: Figure) -> bool:
    if action.aim == "self":
        return patient is me
    short = walk_to(me, patient, action.range)
    return not short or short <= safe_stride(me)


def walk_to(me: Figure, patient: Figure, feet: int) -> int:
    """How far it must go. Stepping round an opponent, to a friend in the same rank or melee, counts as none."""
    short = feet_short(me, patient, max(5, feet), False)
    if not (short and me.engaged) or me.is_cut_off_from(patient):
        return short
    return 0 if me.shares_an_enemy_with(patient) or (short <= A_STEP <= me.stride) else short


def go_to(me: Figure, patient: Figure, feet: int) -> bool:
    return not walk_to(me, patient, feet) or approach(me, patient, max(5, feet), False)


def give(me: Figure, action: Action, patient: Figure, points: int = 0) -> bool:
    if not (go_to(me, patient, action.range) and will_use(me, action, urgent=True)):
        return False
    if not does_good(action, me.creature, patient.creature):
        return False
    friends = [friend.creature for friend in in_range(me, action)] if action.targets > 1 else []
    me.field.fight.act(me.creature, action, sharing(action, me.creature, patient.creature, friends), points)
    return True
