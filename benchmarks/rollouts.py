"""What the advice gains over the usual tactics: `python benchmarks/rollouts.py [ENCOUNTERS] [ROLLOUTS] [SEED]`.

Each High encounter is fought once by heroes who take the advice's first option at every turn. They have its options
and its ranking, from far fewer fights than `advise` plays. Comparing that one fight's result with the script's would
be mostly luck. So wherever they leave the script, both ways are played forward again on fresh dice, and the
differences are added up. On average, that sum is the difference between always taking the advice and never taking it.
"""

import sys
from collections.abc import Iterator
from itertools import cycle
from multiprocessing import Pool
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from lastgasp.forecast.advice.menu import Label, menu
from lastgasp.forecast.advice.trials import DEATH, Trials
from lastgasp.forecast.battle.field import Field, Figure
from lastgasp.forecast.battle.fight import Fight
from lastgasp.forecast.battle.playbook import Library
from lastgasp.forecast.battle.players import Players
from lastgasp.forecast.battle.rollouts import Turn
from lastgasp.forecast.battle.skirmish import Skirmish
from lastgasp.forecast.battle.turn import usual_turn
from lastgasp.forecast.estimates import Z
from lastgasp.forecast.sim import Encounter
from lastgasp.forecast.study.design import BOOK, MOST_PARTIES, Casting, Design
from lastgasp.rules import Rules, ruleset

PRESETS = ("standard", "desperation", "measures", "both")
GLIMPSE = 12  # rollouts, in which the script must lose a fight or a hero for any other option to be tried
CHECKS = 2  # times as many fresh rollouts measure a choice as made it


class Gain(NamedTuple):
    """From leaving the script once, in a hundred fights."""

    label: Label
    defeats: float
    deaths: float


class Coach:
    def __init__(self, rollouts: int, seed: int) -> None:
        self.rollouts = rollouts
        self.seed = seed
        self.gains: list[Gain] = []

    def take_turn(self, me: Figure) -> None:
        turn = self.best_turn(me) if me.creature.hero else usual_turn
        turn(me)

    def best_turn(self, me: Figure) -> Turn:
        """A tie goes to the script."""
        if Trials.of(me, [usual_turn], self.fresh(GLIMPSE)).costs[0] < DEATH:
            return usual_turn
        options = menu(me, with_the_usual=False)
        labels, turns = [Label("As usual"), *options], [usual_turn, *(option.play for option in options.values())]
        best = Trials.of(me, turns, self.fresh(self.rollouts)).ranking()[0]
        if best:
            both = Trials.of(me, [usual_turn, turns[best]], self.fresh(CHECKS * self.rollouts))
            wins, lives = both.wins[1] - both.wins[0], both.deaths[0].total() - both.deaths[1].total()
            self.gains.append(Gain(labels[best], 100 * wins / both.fights, 100 * lives / both.fights))
        return turns[best]

    def fresh(self, count: int) -> range:
        self.seed += count
        return range(self.seed - count, self.seed)


def high_encounters(count: int, seed: int) -> Iterator[tuple[Encounter, Rules]]:
    """Drawn as the study draws them, over its levels, tempers and numbers of foes, and under each preset in turn."""
    settings = Random(seed).sample(Design(parties=MOST_PARTIES, seed=seed).settings(), count)
    for setting, preset in zip(settings, cycle(PRESETS)):
        yield Casting(setting).encounter(BOOK["High"]), ruleset(preset)


def coached(encounter: Encounter, rules: Rules, coach: Coach) -> Fight:
    scene = encounter.scene(rules)
    fight = Fight(scene)
    scene.fate = players = Players(coach.fresh(1)[0])
    scene.ground = players.field = field = Field(fight, Library(rules), encounter.tactics)
    fight.play(Skirmish(field, coach.take_turn))
    return fight


def with_margin(gaps: list[float]) -> str:
    return f"{fmean(gaps):+.1f} ± {Z * stdev(gaps) / len(gaps) ** 0.5:.1f}"


def advised(encounter: Encounter, rules: Rules, rollouts: int, seed: int) -> tuple[bool, list[Gain]]:
    """Whether the fight was lost, and what each departure from the script gained."""
    coach = Coach(rollouts, seed)
    return coached(encounter, rules, coach).result != "win", coach.gains


def main(encounters: int = 600, rollouts: int = 64, seed: int = 1) -> None:
    drawn = enumerate(high_encounters(encounters, seed), seed * encounters)
    with Pool() as cores:
        played = cores.starmap(advised, [(*fight, rollouts, number << 18) for number, fight in drawn], chunksize=1)
    defeats, fights = sum(lost for lost, _ in played), [gains for _, gains in played]
    print(f"{encounters} High encounters, {rollouts} rollouts an option: the advised lost {defeats / encounters:.0%}.")
    print("In a hundred fights, with 95% intervals, the script has this many more")
    print(f"{'':12}{'defeats':>14}{'dead heroes':>14}")
    for kind in ["", *sorted({gain.label.option.split()[0] for gains in fights for gain in gains})]:
        some = [[gain for gain in gains if gain.label.option.startswith(kind)] for gains in fights]
        lost = with_margin([sum(gain.defeats for gain in gains) for gains in some])
        dead = with_margin([sum(gain.deaths for gain in gains) for gains in some])
        print(f"{'  ' + kind if kind else 'In all':12}{lost:>14}{dead:>14}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
