"""After the last enemy falls, the party's dying and bleeding go on until everyone is safe or dead."""

from collections.abc import Callable
from typing import Final, Literal

from lastgasp.rules.content.oddities.aura_of_life import auras_on
from lastgasp.rules.dying.desperation import (
    is_bleeding,
    is_desperate,
    needs_stanching,
    regroup,
    why_no_regroup,
)
from lastgasp.rules.mechanics.acting import use, why_not
from lastgasp.rules.mechanics.first_aid import give_first_aid, why_no_first_aid
from lastgasp.rules.mechanics.lasting import count_rounds
from lastgasp.rules.mechanics.potions import give_their_own, potion_on
from lastgasp.rules.mechanics.reach import can_reach
from lastgasp.rules.mechanics.turns import end_turn, next_turn
from lastgasp.rules.state.actions import Action, Stabilize
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Lasting
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.triage import does_good, neediest_first, stabilizing_helps

# "all": spells and Hit Dice too; "free": first aid and cantrips only; "none": everyone is left alone.
Help = Literal["all", "free", "none"]

MOST_ROUNDS: Final = 100


def play_out(scene: Scene, help: Help = "all", between_turns: Callable[[], None] | None = None) -> None:
    """Take turns, with the fate's dice, until each of the party is safe, dead, or held where this help can do no more.

    The foes and the hazards take no part, and no wave arrives.
    """
    scene.settle()
    aside = [(it, it.gone) for it in scene.everyone if it.arrives or (it.side != "party" and it.present)]
    for other, _ in aside:
        other.gone = "surrendered"
    first_round = scene.round
    while _goes_on(scene, help) and scene.round < first_round + MOST_ROUNDS:
        creature = next_turn(scene)
        scene.settle()
        if creature and help != "none":
            lend_a_hand(creature, help == "all", scene)
        end_turn(scene)
        scene.settle()
        if between_turns:
            between_turns()
    for other, gone in aside:
        other.gone = gone
    if not first_round:
        # Taking turns after a trap or a fall does not leave the party in a fight.
        scene.round = 0
        scene.waiting = []
        for creature in scene.everyone:
            count_rounds(creature, 0, scene)


def first_aid(helper: Creature, patient: Creature, scene: Scene) -> None:
    """An action and a Medicine check, rolled at once."""
    give_first_aid(helper, patient, scene)
    scene.settle()


def lasting_bar(patient: Creature) -> str:
    """The condition that keeps it from regaining HP, if the aftermath would not see that out."""
    for lasting in patient.conditions:
        if lasting.condition.no_healing and not _wears_off(lasting):
            return lasting.condition.name
    return patient.dying.hinder(patient, patient.sheet.always).no_healing if patient.in_peril else ""


def is_beyond_help(patient: Creature, help: Help, scene: Scene) -> bool:
    """Only HP end Desperation. It can regain none, or it makes no more saves and no one has any to give."""
    if not is_desperate(patient):
        return False
    if lasting_bar(patient):
        return True
    if not is_bleeding(patient) or patient.sheet.undying or auras_on(patient) or _mends_by_itself(patient):
        return False
    return help == "none" or not any(_could_raise(helper, patient, help == "all") for helper in scene.side("party"))


def _mends_by_itself(patient: Creature) -> bool:
    return any(effect.heal_each_turn for effect in patient.in_force().each_turn)


def _goes_on(scene: Scene, help: Help) -> bool:
    for patient in scene.in_peril():
        if help == "none" or not (_is_held(patient) and is_beyond_help(patient, help, scene)):
            return True
    return False


def _is_held(patient: Creature) -> bool:
    """It is losing no HP for now."""
    if needs_stanching(patient):
        return False
    return not any(effect.damage_each_turn for effect in patient.in_force().each_turn)


def _wears_off(lasting: Lasting) -> bool:
    return lasting.save is not None or (lasting.until != "removed" and lasting.turns < MOST_ROUNDS)


def _could_raise(helper: Creature, patient: Creature, spend: bool) -> bool:
    """Whether it has any way to give the patient HP, now or once it can act again."""
    if helper.out or helper.gone or not can_reach(helper, patient):
        return False
    if any(lasting.condition.incapacitated and not _wears_off(lasting) for lasting in helper.conditions):
        return False
    if (spend and len(helper.hit_dice) > 0) if helper is patient else helper.sheet.modifier("wis") > 0:
        return True
    if spend and patient.out and potion_on(patient):
        return True
    for action in _remedies(helper, spend):
        effect = action.effects[0]
        if (action.aim == "self" and helper is not patient) or (isinstance(effect, Stabilize) and effect.modifier <= 0):
            continue
        has_uses = action.limit is None or helper.left(action.limit) >= action.spends
        if has_uses and (not action.slot or helper.slots_left(action.slot)):
            return True
    return False


def lend_a_hand(helper: Creature, spend: bool, scene: Scene) -> None:
    """A turn with no enemy about, given to those in peril."""
    if not helper.can_act:
        return
    in_peril = scene.in_peril()
    for action in _remedies(helper, spend):
        # Those on their feet are in no danger that is worth a spell.
        is_free = action.aim == "self" or not (action.slot or action.limit)
        patients = [it for it in in_peril if (is_free or not it.conscious) and does_good(action, helper, it)]
        if patients and why_not(helper, action, scene) is None:
            use(helper, action, neediest_first(patients)[: action.targets], scene)
            scene.settle()
            in_peril = scene.in_peril()
    for patient in neediest_first(in_peril) if spend else ():
        potion = potion_on(patient) if patient.out else None
        if potion is not None and does_good(potion, helper, patient):
            give_their_own(helper, potion, patient, scene)
            in_peril = scene.in_peril()
    wisdom = helper.sheet.modifier("wis")
    others = [it for it in neediest_first(in_peril) if stabilizing_helps(it, wisdom)]
    others = [it for it in others if why_no_first_aid(helper, it, scene) is None]
    urgent = any(needs_stanching(patient) for patient in others)
    if spend and not urgent and why_no_regroup(helper, scene) is None:
        regroup(helper, scene)
    elif others:
        first_aid(helper, others[0], scene)
    scene.settle()


def _remedies(helper: Creature, spend: bool) -> list[Action]:
    return [action for action in helper.sheet.remedies if spend or not (action.slot or action.limit)]
