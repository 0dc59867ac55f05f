"""Looking after oneself and one's friends: cures, first aid, waking and Regroup."""

from typing import Final

from lastgasp.forecast.battle.caution import slip_free
from lastgasp.forecast.battle.danger import could_fell, parting_blows
from lastgasp.forecast.battle.daring import tempted
from lastgasp.forecast.battle.field import Figure
from lastgasp.forecast.battle.friends import NEARBY, can_give, give, go_to
from lastgasp.forecast.battle.healing import cost_of_the_errand, feed_own_potion, heal
from lastgasp.forecast.battle.jeopardy import Jeopardy, work_of
from lastgasp.forecast.battle.moving import can_withdraw, feet_short, withdraw
from lastgasp.forecast.battle.rivals import Rivals
from lastgasp.rules.aftermath import first_aid
from lastgasp.rules.dying.desperation import bleeding_rate, is_bleeding, regroup, why_no_regroup
from lastgasp.rules.mechanics.first_aid import why_no_first_aid
from lastgasp.rules.mechanics.turns import initiative_order
from lastgasp.rules.state.actions import Cure
from lastgasp.rules.state.lists import up_to
from lastgasp.rules.triage import is_near_death, way_to_wake

REGROUPING: Final = 50  # percent of its relief, since the hero must find a way back in
TO_SPARE: Final = 2  # rounds, in case a fight runs long or a Medicine check fails
ROUNDS_AWAKE: Final = 2  # that a friend who is woken can be expected to fight


def tend(me: Figure) -> None:
    support = me.support
    if me.team.lulled:
        _wake(me)
    if support.cures:
        _cure(me)
    if support.heals:
        heal(me, quickly=False)
    if me.creature.side == "party" or support.stabilizers:
        _see_to_the_fallen(me)


def catch_breath(me: Figure) -> None:
    """Regroup, if that beats fighting on. Only a hero breaks off to do it."""
    creature = me.creature
    if not (creature.hit_dice and creature.has_action) or me.team.nearly_won():
        return
    threats = me.threats()
    if (creature.side == "party" or not threats) and _should_regroup(me, threats):
        take_breath(me)


def _should_regroup(me: Figure, threats: list[Figure]) -> bool:
    """It takes its way out of the melee too, if that is worth the price."""
    if threats and not (me.team.standing > 1 and can_withdraw(me)):
        return False
    jeopardy = Jeopardy(me)
    spared = jeopardy.shaken_off(2 if tempted(me) else 1)
    gain = jeopardy.relief(me.book.regroup_gain, spared) * REGROUPING // 100 - Rivals(me).action()
    if gain <= 0:
        return False
    loss = -jeopardy.relief(0, -parting_blows(me)) * REGROUPING // 100 if threats else 0
    return not loss or slip_free(me, gain) or (loss < gain and not could_fell(me, threats))


def take_breath(me: Figure) -> None:
    """Get out of reach, whatever that costs, and Regroup if the rules then allow it."""
    scene = me.field.scene
    if me.threats():
        slip_free(me, 0)
        withdraw(me, rashly=True)
    if why_no_regroup(me.creature, scene) is None:
        regroup(me.creature, scene)
        scene.settle()


def _wake(me: Figure) -> None:
    """Shake a friend out of a magical sleep or trance: one action buys all of theirs."""
    if me.creature.side != "party" and (me.engaged or not me.book.wakes_friends):
        return
    for friend in up_to(NEARBY, me.team.figures):
        shaking = way_to_wake(friend.creature) if friend.creature.conditions else None
        if shaking is not None and not me.team.nearly_won() and can_give(me, shaking, friend):
            worth = work_of(friend) * ROUNDS_AWAKE - cost_of_the_errand(me, friend, 5) // 2
            if worth > Rivals(me).action() and give(me, shaking, friend):
                return


def _see_to_the_fallen(me: Figure) -> None:
    friends = up_to(NEARBY, me.team.figures)
    for patient in friends:
        creature = patient.creature
        if creature.hp > 0 or not creature.present:
            continue
        if creature.out and me.creature.hero:
            feed_own_potion(me, patient)
        if me.creature.has_action and _cannot_wait(patient) and not _healer_comes_first(me, patient):
            alone = not any(it.creature.can_act and it is not me for it in friends)
            if not alone:  # the last one standing had better fight
                _give_first_aid(me, patient)


def _cannot_wait(patient: Figure) -> bool:
    """One who is bleeding can, if the fight should be over in time."""
    creature = patient.creature
    if not is_near_death(creature):
        return False
    rounds = patient.team.rounds_to_win + TO_SPARE
    return not is_bleeding(creature) or creature.hp - patient.floor <= rounds * bleeding_rate(creature)


def _give_first_aid(me: Figure, patient: Figure) -> None:
    for help in me.support.stabilizers:
        if can_give(me, help.action, patient):
            give(me, help.action, patient)
            return
    goes = me.creature.side == "party" and patient is not me and len(me.threats()) < 2 and go_to(me, patient, 5)
    if goes and why_no_first_aid(me.creature, patient.creature, me.field.scene) is None:
        first_aid(me.creature, patient.creature, me.field.scene)


def _healer_comes_first(me: Figure, patient: Figure) -> bool:
    """Whether a friend with a healing spell to spare has a turn before the patient's next."""
    order = initiative_order(me.field.scene)
    place = order.index(me.creature)
    for creature in order[place + 1 :] + order[:place]:
        if creature is patient.creature:
            break
        friend = me.field.figure_of(creature)
        if friend.team is me.team and creature.can_act and creature.hp > 0:
            spells = [help.action for help in friend.support.heals if creature.slots_left(help.action.slot)]
            if any(not feet_short(friend, patient, spell.range, False) for spell in spells):
                return True
    return False


def _cure(me: Figure) -> None:
    """Only a friend who cannot act at all is worth it."""
    for friend in up_to(NEARBY, me.team.figures):
        creature = friend.creature
        if not creature.conditions or creature.can_act or not friend.stands:
            continue
        ailments = [row.name for row in creature.in_force().active if row.incapacitated]
        for help in me.support.cures:
            cure = help.action.effects[0]
            if isinstance(cure, Cure) and ailments[0] in cure.conditions and can_give(me, help.action, friend):
                give(me, help.action, friend)
                return
