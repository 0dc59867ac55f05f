"""Stabilizing someone with a Medicine check."""

from dataclasses import dataclass
from typing import Final

from lastgasp.rules.mechanics.acting import why_not
from lastgasp.rules.mechanics.economy import pay
from lastgasp.rules.mechanics.healing import stabilize
from lastgasp.rules.mechanics.reach import can_reach
from lastgasp.rules.mechanics.saves import roll, skill_test
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.refusals import NotDying, NotOnItself, OutOfReach, Refusal
from lastgasp.rules.state.scene import Due, Scene

FIRST_AID: Final = Action("First aid", aim="ally")
MEDICINE_DC: Final = 10


def why_no_first_aid(helper: Creature, patient: Creature, scene: Scene) -> Refusal | None:
    if not patient.in_peril:
        return NotDying(patient)
    if helper is patient:
        return NotOnItself(helper, action=FIRST_AID.name)
    return why_not(helper, FIRST_AID, scene) if can_reach(helper, patient) else OutOfReach(helper, target=patient.name)


def give_first_aid(helper: Creature, patient: Creature, scene: Scene) -> None:
    """It takes the action, and the check is left owed."""
    scene.refuse(why_no_first_aid(helper, patient, scene))
    pay(helper, FIRST_AID, 0, scene)
    scene.owe(helper, MedicineCheck(patient.id))


@dataclass
class MedicineCheck(Due):
    patient: int

    def why(self) -> str:
        return "Medicine check"

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        return not (creature.can_act and self.patient in scene.creatures and scene.creatures[self.patient].in_peril)

    def resolve(self, creature: Creature, scene: Scene) -> None:
        patient, sheet = scene.creatures[self.patient], creature.sheet
        test = skill_test(creature, f"{self.why()} for {patient.name}", "medicine", MEDICINE_DC)
        test.patient = patient.id
        if "wis" not in sheet.scores and "medicine" not in sheet.skills:
            test.lacks = "Medicine"
        # Ruling: the modifier for stabilizing is Wisdom.
        if roll(creature, test, scene).passed:
            stabilize(patient, sheet.modifier("wis"), scene)
