"""Where dice and choices come from. The rules ask, and do not know who answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from lastgasp.dice import Dice, Generator

if TYPE_CHECKING:
    from lastgasp.rules.state.actions import Action
    from lastgasp.rules.state.creature import Creature
    from lastgasp.rules.state.d20 import Result, Test
    from lastgasp.rules.state.terms import Topic


@mypyc_attr(allow_interpreted_subclasses=True)
class Fate:
    """Override `die` to supply dice. Choices fall to the first option, which is always a sensible one."""

    def die(self, sides: int) -> int:
        raise NotImplementedError

    def d20(self, roller: Creature, test: Test) -> Result:
        first = self.die(20)
        second = self.die(20) if test.edge and test.two_dice else 0
        return test.read(first, second, self.roll(roller, Dice(test.dice), test.why) if test.dice else 0)

    def roll(self, roller: Creature, dice: Dice, why: str) -> int:
        total = dice.bonus
        for sides in dice.sides:
            total += self.die(sides) if sides > 0 else -self.die(-sides)
        return total

    def faces(self, roller: Creature, dice: Dice, why: str) -> tuple[list[int], int]:
        """The face of each die, and the total. There are no faces if a player called only the total."""
        faces = [self.roll(roller, Dice((abs(sides),)), why) for sides in dice.sides]
        return faces, dice.total(faces)

    def choose(self, chooser: Creature, why: str, options: list[str]) -> str:
        """Asked only when there is more than one option."""
        return options[0]

    def in_place_of(self, fallen: Creature, attacker: Creature, action: Action) -> Creature | None:
        """Whom the next of several rays or blows is for, when the one named for it no longer stands."""
        return fallen

    def weigh(self, chooser: Creature, topic: Topic, why: str, options: list[str]) -> str:
        """For a fate that goes by what a choice is about. `why` is only for people to read."""
        return self.choose(chooser, why, options)

    def pick(self, chooser: Creature, why: str, creatures: list[Creature]) -> Creature:
        return creatures[0]


@mypyc_attr(allow_interpreted_subclasses=True)
class Seeded(Fate):
    """The computer's dice. Without a seed they differ every time."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.generator = Generator(seed)

    def die(self, sides: int) -> int:
        return self.generator.die(sides)
