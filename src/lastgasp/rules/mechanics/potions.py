"""Giving one who is down a potion from their own belt."""

from dataclasses import replace

from lastgasp.rules.mechanics.acting import use, why_not
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.scene import Scene


def potion_on(patient: Creature) -> Action | None:
    for remedy in patient.sheet.remedies:
        if remedy.limit and remedy.name.startswith("Potion") and patient.left(remedy.limit):
            return remedy
    return None


def give_their_own(helper: Creature, potion: Action, patient: Creature, scene: Scene) -> None:
    """If the helper has the time. Drawing it is free, as it is from the helper's own belt."""
    drawn = replace(potion, name=f"{patient.name}'s {potion.name}", limit=None)
    if potion.limit and why_not(helper, drawn, scene) is None:
        patient.spend(potion.limit)
        use(helper, drawn, [patient], scene)
        scene.settle()
