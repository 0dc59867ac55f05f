"""A save or a check that is asked for outright. What follows from it is the DM's to say, and its DC may be 0: none."""

from dataclasses import dataclass

from lastgasp.rules.mechanics.lasting import trigger
from lastgasp.rules.mechanics.saves import SAVES, added_to_failure, roll, save_test, saving_throw, skill_test, withstand
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.d20 import Result, Test
from lastgasp.rules.state.events import Tested
from lastgasp.rules.state.scene import Due, Scene
from lastgasp.rules.state.skills import CHECKS
from lastgasp.rules.state.terms import Ability


@dataclass
class PlainSave(Due):
    """Ruling: it is against an effect, as a trap's is."""

    ability: Ability
    dc: int = 0
    edge: int = 0
    magical: bool = False

    def why(self) -> str:
        return SAVES[self.ability]

    def resolve(self, creature: Creature, scene: Scene) -> None:
        test = save_test(creature, self.why(), self.ability, self.dc)
        test.edge = self.edge
        if self.dc:
            _tell_if_turned(creature, test, withstand(creature, test, scene, self.magical), scene)
        else:
            test.against_effect, test.magical = True, self.magical
            saving_throw(creature, test, scene)
        trigger(creature, "save", scene)


@dataclass
class PlainCheck(Due):
    of: str  # a skill or an ability
    dc: int = 0
    edge: int = 0

    def why(self) -> str:
        return f"{check_name(self.of)} check"

    def resolve(self, creature: Creature, scene: Scene) -> None:
        test = self.test(creature)
        result = roll(creature, test, scene)
        if self.dc and not result.passed and (result.face or result.total):
            total = result.total + added_to_failure(creature, self.dc - result.total, scene)
            _tell_if_turned(creature, test, Result(result.face, total, total >= self.dc, result.other), scene)

    def test(self, creature: Creature) -> Test:
        sheet, ability = creature.sheet, CHECKS[self.of]
        test = skill_test(creature, self.why(), self.of, self.dc)
        test.edge |= self.edge
        if ability not in sheet.scores and self.of not in sheet.skills:
            test.lacks = check_name(self.of)
        return test


def check_name(of: str) -> str:
    return of.title().replace(" Of ", " of ")


def check_bonus(creature: Creature, of: str) -> int:
    """What it adds to a check as things stand, dice aside."""
    return PlainCheck(of).test(creature).bonus


def _tell_if_turned(creature: Creature, test: Test, result: Result, scene: Scene) -> None:
    """With no consequence to show it, a failure that something has made a success must be told as one."""
    if result.passed and scene.events and not isinstance(scene.events[-1], Tested):
        scene.tell(Tested(creature, test, result))
