"""A fate that gives every possible roll in turn, when the same step is run again and again."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from math import lcm
from typing import TypeVar

from lastgasp.dice import Dice
from lastgasp.rules.measures import STABILIZE
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.d20 import Result, Test
from lastgasp.rules.state.fate import Fate
from lastgasp.rules.state.terms import Topic

# Each number that can come up, and in how many ways.
Outcomes = list[tuple[int, int]]

_End = TypeVar("_End")


class EveryRoll(Fate):
    """Counts through the rolls like an odometer. After a run, its chance was `ways` in `out_of`."""

    def __init__(self) -> None:
        self.path: list[int] = []
        self.widths: list[int] = []
        self.depth = 0
        self.ways = 1
        self.out_of = 1

    def try_all(self, run: Callable[[], _End]) -> list[tuple[_End, int]]:
        """What a run that rolls these dice gives for each way that they can fall, with its relative weight."""
        runs: list[tuple[_End, int, int]] = []
        scale = 1
        while True:
            end = run()
            runs.append((end, self.ways, self.out_of))
            if scale % self.out_of:
                scale = lcm(scale, self.out_of)
            if not self._advance():
                return [(end, ways * (scale // out_of)) for end, ways, out_of in runs]

    def _advance(self) -> bool:
        """Get ready for the next run. False when all have been tried, which leaves it ready for another step."""
        self.depth = 0
        self.ways = self.out_of = 1
        while self.path:
            self.path[-1] += 1
            if self.path[-1] < self.widths[-1]:
                return True
            self.path.pop()
            self.widths.pop()
        return False

    def die(self, sides: int) -> int:
        self.out_of *= sides
        return self._fork(sides) + 1

    def roll(self, roller: Creature, dice: Dice, why: str) -> int:
        return self._draw(_totals(dice.sides)) + dice.bonus if len(dice.sides) > 1 else super().roll(roller, dice, why)

    def d20(self, roller: Creature, test: Test) -> Result:
        face = self._draw(_kept_faces(test.edge)) if test.two_dice else self.die(20)
        return test.read(face, 0, self.roll(roller, Dice(test.dice), test.why) if test.dice else 0)

    def weigh(self, chooser: Creature, topic: Topic, why: str, options: list[str]) -> str:
        """Stabilize when a death save allows it. Otherwise the first option takes the HP, and spends the die."""
        return STABILIZE if topic == "death-save" and STABILIZE in options else options[0]

    def _draw(self, outcomes: Outcomes) -> int:
        number, ways = outcomes[self._fork(len(outcomes))]
        self.ways *= ways
        self.out_of *= sum([ways for _, ways in outcomes])
        return number

    def _fork(self, width: int) -> int:
        if self.depth == len(self.path):
            self.path.append(0)
            self.widths.append(width)
        self.depth += 1
        return self.path[self.depth - 1]


@cache
def _totals(dice: tuple[int, ...]) -> Outcomes:
    totals = Counter({0: 1})
    for sides in dice:
        before, totals = totals, Counter()
        for face in range(1, abs(sides) + 1):
            rolled = Dice((sides,)).total([face])
            totals.update({total + rolled: ways for total, ways in before.items()})
    return list(totals.items())


@cache
def _kept_faces(edge: int) -> Outcomes:
    test = Test("", "bare", 0)
    test.edge = edge
    return list(Counter([test.read(first, second).face for first in range(1, 21) for second in range(1, 21)]).items())
