"""Counts of how fights went. They are whole numbers, so batches add up the same in any order."""

from collections import Counter
from typing import NamedTuple

from lastgasp.forecast.battle.fight import Fight
from lastgasp.rules import Creature


class Cost(NamedTuple):
    """What one fight and its aftermath took from a hero, or from the whole party."""

    hp: int
    hit_dice: int
    slots: int
    slot_levels: int
    marks: int


def cost_to(before: Creature, after: Creature) -> Cost:
    slots = levels = 0
    for level, had in enumerate(before.slots, 1):
        spent = max(0, had - after.slots[level - 1])
        slots += spent
        levels += level * spent
    hp = max(0, before.hp - (0 if after.dead else max(0, after.hp)))
    return Cost(hp, len(before.hit_dice) - len(after.hit_dice), slots, levels, after.marks - before.marks)


class Shape(NamedTuple):
    """Fights of one shape are alike enough for any one to stand for them all."""

    result: str
    deaths: int
    drops: int
    rounds: int


class HeroTally:
    def __init__(self, name: str) -> None:
        self.name = name
        self.drops = 0
        self.deaths = 0
        self.costs: list[Counter[int]] = [Counter() for _ in Cost._fields]


class Tally:
    """Its size depends on the range of the outcomes, and not on the number of fights."""

    def __init__(self, heroes: list[str], unmodelled: dict[str, list[str]]) -> None:
        self.heroes = [HeroTally(name) for name in heroes]
        self.unmodelled = unmodelled
        self.shapes: Counter[Shape] = Counter()
        self.first_of: dict[Shape, int] = {}
        self.costs: list[Counter[int]] = [Counter() for _ in Cost._fields]
        self.worst = (0, False, 0, 0, 0)  # deaths, a loss, drops, HP lost, and minus the fight's number

    @property
    def fights(self) -> int:
        return self.shapes.total()

    def count(self, number: int, fight: Fight, heroes_before: list[Creature]) -> None:
        deaths = drops = 0
        costs = []
        for hero, before in zip(self.heroes, heroes_before, strict=True):
            after = fight.scene.creatures[before.id]
            dropped, died = before.id in fight.dropped, after.dead
            hero.drops += dropped
            hero.deaths += died
            drops += dropped
            deaths += died
            cost = cost_to(before, after)
            costs.append(cost)
            for seen, amount in zip(hero.costs, cost, strict=True):
                seen[amount] += 1
        totals = [sum(amounts) for amounts in zip(*costs, strict=True)] or [0] * len(Cost._fields)
        for seen, amount in zip(self.costs, totals, strict=True):
            seen[amount] += 1
        shape = Shape(fight.result, deaths, drops, fight.rounds)
        severity = (deaths, fight.result != "win", drops, totals[0], -number)
        self.worst = max(self.worst, severity) if self.shapes else severity
        self.shapes[shape] += 1
        self.first_of.setdefault(shape, number)

    def add(self, other: "Tally") -> None:
        """Take in another batch of the same encounter."""
        self.worst = max(self.worst, other.worst) if self.shapes else other.worst
        self.shapes.update(other.shapes)
        for shape, number in other.first_of.items():
            self.first_of[shape] = min(number, self.first_of.get(shape, number))
        _add_costs(self.costs, other.costs)
        for mine, theirs in zip(self.heroes, other.heroes, strict=True):
            mine.drops += theirs.drops
            mine.deaths += theirs.deaths
            _add_costs(mine.costs, theirs.costs)


def _add_costs(mine: list[Counter[int]], theirs: list[Counter[int]]) -> None:
    for seen, more in zip(mine, theirs, strict=True):
        seen.update(more)
