"""After the last enemy falls, the party's dying and bleeding go on until everyone is safe or dead."""

from typing import Final, Literal

from lastgasp.rules.acting import use, why_not
from lastgasp.rules.actions import Action, Heal, Stabilize
from lastgasp.rules.creature import Creature
from lastgasp.rules.dying.desperation import is_bleeding, regroup, why_no_regroup
from lastgasp.rules.healing import stabilize
from lastgasp.rules.lasting import count_rounds
from lastgasp.rules.reach import can_reach
from lastgasp.rules.saves import ability_check
from lastgasp.rules.scene import Scene
from lastgasp.rules.turns import end_turn, next_turn

# "all": spells and Hit Dice too; "free": first aid and cantrips only; "none": everyone is left alone.
Help = Literal["all", "free", "none"]

MEDICINE_DC: Final = 10

# First aid with no modifier can hold a bleeding friend at the same HP for ever.
MOST_ROUNDS: Final = 100


def play_out(scene: Scene, help: Help = "all") -> None:
    """Take turns, with the fate's dice, until no one in the party is in peril. The foes take no part."""
    scene.settle()
    foes = [foe for foe in scene.side("foes") if foe.present]
    for foe in foes:
        foe.gone = "surrendered"
    first_round = scene.round
    while _patients(scene) and scene.round < first_round + MOST_ROUNDS:
        creature = next_turn(scene)
        scene.settle()
        if creature and help != "none":
            _lend_a_hand(creature, help == "all", scene)
        end_turn(scene)
        scene.settle()
    for foe in foes:
        foe.gone = ""
    if not first_round:
        # Taking turns after a trap or a fall does not leave the party in a fight.
        scene.round = 0
        scene.waiting = []
        for creature in scene.creatures.values():
            count_rounds(creature, 0, scene)


def first_aid(helper: Creature, patient: Creature, scene: Scene) -> None:
    """An action and a Medicine check. Ruling: the modifier for stabilizing is Wisdom."""
    helper.has_action = False
    why = f"Medicine check for {patient.name}"
    if ability_check(helper, why, helper.sheet.skill("medicine", "wis"), MEDICINE_DC, scene):
        stabilize(patient, helper.sheet.modifier("wis"), scene)


def _patients(scene: Scene) -> list[Creature]:
    """The nearest to death first."""
    return sorted(scene.in_peril(), key=lambda it: (it.stanched > 1, -it.all_failures, it.hp / it.max_hp))


def _in_reach(helper: Creature, scene: Scene) -> list[Creature]:
    return [patient for patient in _patients(scene) if can_reach(helper, patient)]


def _lend_a_hand(helper: Creature, spend: bool, scene: Scene) -> None:
    if not helper.can_act:
        return
    for action in _remedies(helper, spend):
        # Those on their feet are in no danger that is worth a spell.
        patients = [it for it in _in_reach(helper, scene) if not it.conscious or not (action.slot or action.limit)]
        if action.aim == "self":
            patients = [helper] if helper.in_peril else []
        if patients and why_not(helper, action, scene) is None:
            use(helper, action, patients[: action.targets], scene)
            scene.settle()
    others = [it for it in _in_reach(helper, scene) if it is not helper and _first_aid_helps(helper, it)]
    urgent = any(is_bleeding(patient) and patient.stanched <= 1 for patient in others)
    if spend and not urgent and why_no_regroup(helper, scene) is None:
        regroup(helper, scene)
    elif others and helper.has_action:
        first_aid(helper, others[0], scene)
    scene.settle()


def _first_aid_helps(helper: Creature, patient: Creature) -> bool:
    """In Desperation, first aid that gives no HP and stops no bleeding only puts off the next save."""
    return patient.status != "desperate" or is_bleeding(patient) or helper.sheet.modifier("wis") > 0


def _remedies(helper: Creature, spend: bool) -> list[Action]:
    """Healing before stabilizing, and the cheapest first."""
    found = [
        action
        for known in helper.sheet.actions
        for action in (known, *known.upcasts)
        if action.effects
        and isinstance(action.effects[0], Heal | Stabilize)
        and (spend or not (action.slot or action.limit))
    ]
    return sorted(found, key=lambda action: (isinstance(action.effects[0], Stabilize), action.slot))
