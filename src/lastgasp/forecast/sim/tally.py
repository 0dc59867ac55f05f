"""Counts of how fights went. They are whole numbers, so batches add up the same in any order."""

from collections import Counter
from collections.abc import Iterable
from operator import add
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from lastgasp.forecast.battle.cost import Cost, cost_to
from lastgasp.forecast.battle.fight import Fight
from lastgasp.rules import Creature


class Shape(NamedTuple):
    """Fights of one shape are alike enough for any one to stand for them all."""

    result: str
    deaths: int
    drops: int
    rounds: int


@mypyc_attr(serializable=True)
class HeroTally:
    def __init__(self, name: str) -> None:
        self.name = name
        self.drops = 0
        self.deaths = 0
        self.costs: list[Counter[int]] = [Counter() for _ in Cost._fields]


@mypyc_attr(serializable=True)
class Tally:
    """Its size depends on the range of the outcomes, and not on the number of fights."""

    def __init__(self, heroes: list[str], unmodelled: dict[str, list[str]]) -> None:
        self.heroes = [HeroTally(name) for name in heroes]
        self.unmodelled = unmodelled
        self.shapes: Counter[Shape] = Counter()
        self.lasting_deaths = 0  # the fights after which someone stayed dead
        self.first_of: dict[Shape, int] = {}
        self.costs: list[Counter[int]] = [Counter() for _ in Cost._fields]
        self.worst = (0, False, 0, 0, 0)  # deaths, a loss, drops, HP lost, and minus the fight's number

    @property
    def fights(self) -> int:
        return self.shapes.total()

    def count(self, batch: Iterable[tuple[int, Fight]], heroes_before: list[Creature]) -> None:
        """Take in some numbered fights. Their costs are counted together at the end, which is much quicker."""
        costs: list[list[Cost]] = []
        for number, fight in batch:
            deaths = drops = hp_lost = 0
            bereaved = False
            costs.append([])
            for hero, before in zip(self.heroes, heroes_before, strict=True):
                after = fight.scene.creatures[before.id]
                if before.id in fight.dropped:
                    hero.drops += 1
                    drops += 1
                if after in fight.died:
                    hero.deaths += 1
                    deaths += 1
                    bereaved |= after.lost
                cost = cost_to(before, after)
                costs[-1].append(cost)
                hp_lost += cost.hp
            self.lasting_deaths += bereaved
            shape = Shape(fight.result, deaths, drops, fight.rounds)
            severity = (deaths, fight.result != "win", drops, hp_lost, -number)
            self.worst = max(self.worst, severity) if self.shapes else severity
            self.shapes[shape] += 1
            self.first_of.setdefault(shape, number)
        self._count_costs(costs)

    def _count_costs(self, costs: list[list[Cost]]) -> None:
        totals = [[0] * len(costs) for _ in Cost._fields]
        for hero, own in zip(self.heroes, zip(*costs, strict=True), strict=True):
            for kind, amounts in enumerate(zip(*own, strict=True)):
                hero.costs[kind].update(amounts)
                totals[kind] = list(map(add, totals[kind], amounts))
        for seen, summed in zip(self.costs, totals, strict=True):
            seen.update(summed)

    def take_in(self, other: "Tally") -> "Tally":
        """Add another batch of the same encounter. Returns itself, as the running total."""
        self.worst = max(self.worst, other.worst) if self.shapes else other.worst
        self.shapes.update(other.shapes)
        self.lasting_deaths += other.lasting_deaths
        for shape, number in other.first_of.items():
            self.first_of[shape] = min(number, self.first_of.get(shape, number))
        _add_costs(self.costs, other.costs)
        for mine, theirs in zip(self.heroes, other.heroes, strict=True):
            mine.drops += theirs.drops
            mine.deaths += theirs.deaths
            _add_costs(mine.costs, theirs.costs)
        return self


def _add_costs(mine: list[Counter[int]], theirs: list[Counter[int]]) -> None:
    for seen, more in zip(mine, theirs, strict=True):
        seen.update(more)
