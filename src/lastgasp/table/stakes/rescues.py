"""What one hero could do for those who have fallen."""

from bisect import bisect_left
from dataclasses import dataclass

from lastgasp.forecast.odds.every_roll import EveryRoll
from lastgasp.forecast.odds.suppose import RESCUES, Suppose
from lastgasp.narration import describe_action
from lastgasp.rules.dying.desperation import is_bleeding
from lastgasp.rules.mechanics import acting
from lastgasp.rules.mechanics.first_aid import FIRST_AID, MEDICINE_DC, MedicineCheck, why_no_first_aid
from lastgasp.rules.mechanics.healing import heal
from lastgasp.rules.state.actions import Action, Stabilize
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.fate import Fate
from lastgasp.rules.state.scene import Scene
from lastgasp.table.offers import ActionOffer, actions_for
from lastgasp.table.stakes import Future
from lastgasp.table.words import quote


@dataclass(frozen=True)
class Rescue:
    action: Action
    does: str
    line: str  # the command, less its targets
    is_possible: bool  # now, and not only on a turn to come
    futures: list[Future]


def rescues(helper: Creature, patients: list[Creature], scene: Scene) -> dict[Creature, list[Rescue]]:
    """All that the helper has the means for, whoever's turn it is. A spell takes the lowest slot that is left."""
    at_leisure = _alone_together(scene, helper)
    offers = actions_for(helper, at_leisure) if patients else []
    offers = [it for it in offers if it.versions and any(isinstance(effect, RESCUES) for effect in it.action.effects)]
    found = {}
    for patient in patients:
        found[patient] = [rescue for offer in offers if (rescue := _by_an_action(helper, patient, offer, scene))]
        if why_no_first_aid(helper, patient, at_leisure) is None:
            found[patient].append(_by_first_aid(helper, patient, scene))
    return found


def _by_first_aid(helper: Creature, patient: Creature, scene: Scene) -> Rescue:
    line, is_possible = f"first-aid @{helper.id}", not why_no_first_aid(helper, patient, scene)
    does = f"DC {MEDICINE_DC} Medicine: {_stabilizes(patient)}"
    return Rescue(FIRST_AID, does, line, is_possible, _after_first_aid(helper, patient, scene))


def _by_an_action(helper: Creature, patient: Creature, offer: ActionOffer, scene: Scene) -> Rescue | None:
    action = offer.versions[0]
    is_for_them = action.aim == "ally" or (action.aim == "self" and helper is patient)
    takes_too_long = scene.round and action.barred == "in a fight"
    if takes_too_long or not is_for_them or acting.why_not_on(patient, action, by=helper):
        return None
    points = _just_enough(patient, helper.left(action.limit), scene) if offer.takes_points and action.limit else 0
    line = f"use @{helper.id} {quote(action.name)}"
    line += f" slot={action.slot}" * bool(action.slot) + f" points={points}" * bool(points)
    does = f"heals {points}" if points else _what_it_does(action, patient)
    futures = [Future(patient, Suppose.helped(action, points))]
    return Rescue(action, does, line, not acting.why_not(helper, action, scene), futures)


def _what_it_does(action: Action, patient: Creature) -> str:
    return _stabilizes(patient) if isinstance(action.effects[0], Stabilize) else describe_action(action)


def _stabilizes(patient: Creature) -> str:
    return "holds the bleeding for a minute" if is_bleeding(patient) else "stabilizes"


def _just_enough(patient: Creature, pool: int, scene: Scene) -> int:
    """The fewest points that lift them above 0 HP, or else the whole pool."""

    def lifts(points: int) -> bool:
        trial = _alone_together(scene, patient)
        heal(trial.creatures[patient.id], points, trial, True)
        return trial.creatures[patient.id].hp > 0

    return bisect_left(range(pool), True, 1, key=lifts)


def _after_first_aid(helper: Creature, patient: Creature, scene: Scene) -> list[Future]:
    dice = EveryRoll()

    def run() -> Creature:
        trial = _alone_together(scene, helper, patient, fate=dice)
        MedicineCheck(patient.id).resolve(trial.creatures[helper.id], trial)
        return trial.creatures[patient.id]

    ends = dice.try_all(run)
    in_all = sum(weight for _, weight in ends)
    return [Future(end, chance=weight / in_all) for end, weight in ends]


def _alone_together(scene: Scene, *creatures: Creature, fate: Fate | None = None) -> Scene:
    """Copies of them, outside any fight."""
    trial = Scene(scene.rules, fate or Fate(), watched=False)
    trial.seat([creature.copy() for creature in creatures])
    trial.last_id = scene.last_id
    return trial
