"""What happens at 0 HP. A house rule for dying is one subclass of `Dying`, registered in `presets`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from lastgasp.rules.events import BeganDying, Healed, Stabilized
from lastgasp.rules.life import HoursAsleep, can_fall_unconscious, fall_unconscious, wake

if TYPE_CHECKING:
    from lastgasp.rules.conditions import Condition
    from lastgasp.rules.creature import Creature
    from lastgasp.rules.hit import Hit
    from lastgasp.rules.scene import Scene
    from lastgasp.rules.terms import Status


@mypyc_attr(allow_interpreted_subclasses=True)
class Dying:
    """The defaults are the book's: HP stop at 0, the creature lies unconscious, and any healing wakes it."""

    def covers(self, creature: Creature) -> bool:
        """Whether these rules apply to a creature that is not a minion. If not, it dies at 0 HP."""
        return creature.hero

    def floor(self, creature: Creature) -> int:
        """The lowest that its HP can go."""
        return 0

    def status_at_zero(self) -> Status:
        return "dying"

    def hindrances(self, creature: Creature) -> list[Condition]:
        """The penalties that it suffers while at 0 HP or below."""
        return []

    def drop(self, creature: Creature, damage: int, overflow: int, scene: Scene) -> None:
        """Damage has taken it from above 0 HP to 0, with `overflow` to spare."""
        raise NotImplementedError

    def hurt(self, creature: Creature, hit: Hit, damage: int, loss: int, scene: Scene, saved: bool) -> None:
        """It takes damage at 0 HP or below, of which `loss` got past temporary HP."""
        raise NotImplementedError

    def turn_starts(self, creature: Creature, scene: Scene) -> None:
        """It starts a turn in peril."""

    def turn_ends(self, creature: Creature, scene: Scene) -> None:
        """It ends a turn in peril."""

    def marked(self, creature: Creature, scene: Scene) -> None:
        """It has bought a Measure while in peril."""

    def review(self, creature: Creature, scene: Scene) -> None:
        """It is at 0 HP or below for some other reason than damage: bring its state into line."""
        creature.hp = 0
        if creature.status == "up" or creature.status == "desperate":
            creature.failures = 0
            self.drop(creature, 0, 0, scene)

    def heal(self, creature: Creature, amount: int, scene: Scene, magical: bool) -> None:
        creature.hp = min(amount, creature.max_hp)
        scene.tell(Healed(creature, amount, 0, creature.hp, magical))
        self.recover(creature, scene, magical)

    def recover(self, creature: Creature, scene: Scene, magical: bool) -> None:
        """Its HP are above 0 again."""
        creature.status = "up"
        creature.failures = creature.successes = 0
        if creature.out:
            wake(creature, scene)

    def stabilize(self, creature: Creature, modifier: int, scene: Scene, magical: bool) -> None:
        creature.status = "stable"
        creature.failures = creature.successes = 0
        scene.tell(Stabilized(creature))
        if not creature.out:
            fall_unconscious(creature, "collapsed", scene, quietly=True)
        scene.owe(creature, HoursAsleep())

    def resists_knock_out(self, creature: Creature, hit: Hit, damage: int, scene: Scene) -> bool:
        """Whether an attempt to subdue is settled some other way before any damage lands."""
        return False

    def knock_out(self, creature: Creature, scene: Scene) -> bool:
        """An attempt to subdue would drop it to 0 HP. Returns whether that knocked it out instead."""
        if not can_fall_unconscious(creature):
            return False
        if scene.rules.edition == 2024:
            creature.hp = 1
            fall_unconscious(creature, "spared", scene)
        else:
            fall_unconscious(creature, "collapsed", scene)
            self.stabilize(creature, 0, scene, False)
        return True

    def lie_dying(self, creature: Creature, scene: Scene) -> None:
        creature.hp = 0
        creature.status = "dying"
        scene.tell(BeganDying(creature, creature.marks))
        fall_unconscious(creature, "collapsed", scene, quietly=True)
