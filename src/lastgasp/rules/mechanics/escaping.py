"""Breaking out of a grapple or a web."""

from dataclasses import dataclass
from typing import Final

from lastgasp.rules.mechanics.acting import why_not
from lastgasp.rules.mechanics.economy import pay
from lastgasp.rules.mechanics.lasting import lift
from lastgasp.rules.mechanics.saves import roll, skill_test
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.d20 import Test
from lastgasp.rules.state.refusals import NotHeld
from lastgasp.rules.state.rolls import TO_ESCAPE
from lastgasp.rules.state.scene import Due, Scene
from lastgasp.rules.state.skills import SKILLS

ESCAPE: Final = Action("Escape", aim="self")
_SKILLS: Final = ("athletics", "acrobatics")
_WHY: Final = "check to escape"


def escape_dc(creature: Creature) -> int:
    """Of the hold that it is in, or 0."""
    dc = 0
    for lasting in creature.conditions:
        dc = max(dc, lasting.escape_dc)
    return dc


def escape_test(creature: Creature) -> Test:
    """With whichever skill serves it better."""
    sheet, dc = creature.sheet, escape_dc(creature)
    tests = [skill_test(creature, _WHY, skill, dc, TO_ESCAPE) for skill in _SKILLS]
    test = max(tests, key=lambda it: (it.read(1).passed, it.bonus))
    if not any(skill in sheet.skills or SKILLS[skill] in sheet.scores for skill in _SKILLS):
        test.lacks = "Athletics or Acrobatics"
    return test


def try_escape(creature: Creature, scene: Scene) -> None:
    """It takes the action, and the check is left owed."""
    if not escape_dc(creature):
        scene.refuse(NotHeld(creature))
    scene.refuse(why_not(creature, ESCAPE, scene))
    pay(creature, ESCAPE, 0, scene)
    scene.owe(creature, Escape())


@dataclass
class Escape(Due):
    def why(self) -> str:
        return _WHY

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        return not escape_dc(creature)

    def resolve(self, creature: Creature, scene: Scene) -> None:
        if roll(creature, escape_test(creature), scene).passed:
            lift(creature, lambda lasting: lasting.escape_dc > 0, scene)
