"""Features that give a failed roll a second chance."""

from lastgasp.rules.content.features.classes import draw_on, is_ready, wants
from lastgasp.rules.content.features.triggered import SecondChance
from lastgasp.rules.mechanics.saves import fails_by_itself
from lastgasp.rules.state.actions import Action, Limit
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.d20 import Result, Test
from lastgasp.rules.state.feature import Feature
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.swing import Swing


class Luck(Feature):
    """A halfling rolls a 1 again. With disadvantage, the other die still stands if it is the lower."""

    def after_rolling_one(self, creature: Creature, test: Test, result: Result, scene: Scene) -> Result:
        draw_on(creature, self, scene)
        again = test.copy()
        again.edge, again.why = 0, f"{test.why}, again by {self.name}"
        new = scene.fate.d20(creature, again)
        if 1 < result.other < new.face:
            return again.read(result.other, 0, again.extra_in(new))
        return new


class SureHit(Feature):
    """A miss becomes a hit. With `as_twenty` it is critical, and a failed save can be turned as well."""

    def __init__(self, name: str, limit: Limit, as_twenty: bool = False) -> None:
        super().__init__(name, limit)
        self.as_twenty = as_twenty

    def after_miss(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if is_ready(creature, self) and wants(creature, self, "hit", scene):
            draw_on(creature, self, scene)
            swing.hit, swing.critical, swing.total = True, self.as_twenty, max(swing.total, swing.test.dc)

    def after_failed_save(self, creature: Creature, test: Test, result: Result, scene: Scene) -> Result:
        twenty = test.read(20)
        could = self.as_twenty and twenty.passed and is_ready(creature, self) and not fails_by_itself(creature, test)
        if not (could and wants(creature, self, "succeed", scene)):
            return result
        draw_on(creature, self, scene)
        return twenty


class SeekingSpell(SecondChance):
    """A spell attack that misses is rolled again."""

    def __init__(self, action: Action) -> None:
        super().__init__(action, "", None, True, False)

    def suits(self, swing: Swing) -> bool:
        return swing.action.spell
