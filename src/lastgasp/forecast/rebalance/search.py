"""The search. Each route pulls one lever as near to the aim as it goes, and trims the foes' HP for the rest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import exp, inf, log
from random import Random
from typing import Any, NamedTuple

from lastgasp.forecast.difficulty import toll
from lastgasp.forecast.figures import share
from lastgasp.forecast.rebalance import levers
from lastgasp.forecast.rebalance.aims import Aim
from lastgasp.forecast.rebalance.homing import Shot, next_shot
from lastgasp.forecast.sim import Encounter, Estimate, Report, narrow, to_yaml
from lastgasp.forecast.workers import Jobs, pool_for
from lastgasp.narration.words import percent
from lastgasp.rules import Rules

ANSWERS = 3
# Long fights are slow to play. Past this many creatures' turns, the search settles for one answer, or for two.
PATIENCE = {0: inf, 1: 400_000, 2: 120_000}
ATTEMPTS = 3  # at confirming one route's answer
GLANCE = 32  # the fewest fights that are judged
TRIMS = (0.04, 0.04, 0.06, 0.1, 0.14, 0.2)  # shares of the aim's fights: few while far off, more when close
_SEEDS = range(10**6, 10**12)  # above those that people type and that `sim` picks, so theirs are always fresh


@dataclass(frozen=True)
class Answer:
    """The report is of fights that played no part in choosing this version."""

    lever: str
    encounter: Encounter
    changes: list[str]
    report: Report
    value: Estimate  # of the aim's figure

    @property
    def figures(self) -> str:
        report = self.report
        return (
            f"{report.rounds.mean:.1f} rounds, the party wins {percent(report.win.mean)}, "
            f"someone dies in {share(report.any_death)}, "
            f"and the toll is {toll(self.encounter, report).mean:.0%} of the heroes' HP"
        )

    def as_json(self) -> dict[str, Any]:
        report = self.report.as_json()
        figures = {name: report[name] for name in ("fights", "seed", "win", "rounds", "any_death")}
        said = {"lever": self.lever, "changes": self.changes}
        return {**said, "value": self.value.mean, **figures, "encounter": to_yaml(self.encounter)}


@dataclass(frozen=True)
class Rebalancing:
    aim: Aim
    before: Answer
    answers: list[Answer]  # the best first, for being near the aim with HP near their own
    closest: Answer  # the best answer, or else the nearest miss
    fights: int  # played in all

    @property
    def apology(self) -> str:
        """For when there are no answers."""
        wanted = "stronger" if self.aim.miss(self.before.value) < 0 else "weaker"
        return (
            "That aim can't be reached by changing these foes' numbers, minions, morale or HP. "
            f"Try {wanted} monsters, or another aim."
        )


class Progress(NamedTuple):
    share: float
    doing: str
    answers: list[Answer]  # so far


class _Trial(NamedTuple):
    encounter: Encounter
    report: Report
    value: Estimate


def rebalance(
    encounter: Encounter,
    rules: Rules,
    aim: Aim,
    seed: int = 0,
    jobs: Jobs = 1,
    progress: Callable[[Progress], object] | None = None,
) -> Rebalancing:
    """The same seed gives the same answers, whatever `jobs` is. To stop the search, raise from `progress`."""
    with pool_for(jobs) as workers:
        return _Search(encounter, rules, aim, seed, workers, progress).run()


class _Search:
    def __init__(
        self,
        original: Encounter,
        rules: Rules,
        aim: Aim,
        seed: int,
        jobs: Jobs,
        progress: Callable[[Progress], object] | None,
    ) -> None:
        self.original, self.rules, self.aim, self.jobs, self.progress = original, rules, aim, jobs, progress
        self.seeds = Random(seed)
        self.brawl = original.tactics.style == "brawl"  # which is quick to play, and can afford to be surer
        self.sample = aim.fights * (2 if self.brawl else 1)
        self.answers: list[Answer] = []
        self.misses: list[Answer] = []
        self.doing = "Playing it as it stands"
        self.played = 0
        self.turns = 0.0

    def run(self) -> Rebalancing:
        start = self.play(self.original, self.sample, least=self.sample // 8)
        if start.report.fights == self.sample and not self.aim.is_met(start.value):
            start = self.play(self.original, self.sample)  # so near that the miss may have been luck
        before = self.answer("As it is", start)
        if self.aim.is_met(start.value):
            return Rebalancing(self.aim, before, [before], before, self.played)
        for lever, base in self.routes(start):
            self.follow(lever, base)
            if self.turns >= PATIENCE.get(len(self.answers), 0):
                break
        answers = [it for it in self.answers if it.report.any_death.mean <= self.aim.most_deaths] or self.answers
        answers.sort(key=lambda answer: self.distance(answer) + levers.distortion(self.original, answer.encounter) / 2)
        closest = answers[0] if answers else min([before, *self.misses], key=self.distance)
        return Rebalancing(self.aim, before, answers, closest, self.played)

    def routes(self, start: _Trial) -> Iterator[tuple[str, _Trial]]:
        """Each lever, pulled as near to the aim as it goes. Those that change a fight the least come first."""
        original, rules, harder = self.original, self.rules, self.aim.miss(start.value) < 0
        ladders = {
            "Minions": levers.by_minions(original, harder, rules),
            "Numbers": levers.by_count(original, harder),
            "Morale": levers.by_morale(original, harder),
            "Hit points": [original],
            "A bit of everything": levers.by_everything(original, harder, rules),
        }
        runners_up = []
        for lever, ladder in ladders.items():
            self.doing = f"Trying {lever.lower()}"
            nearest = [start] if lever == "Hit points" else self.climb(ladder, harder)
            yield from ((lever, trial) for trial in nearest[:1])
            runners_up += [(f"{lever}, another way", trial) for trial in nearest[1:]]
        self.doing = "Looking for another way"
        yield from runners_up

    def climb(self, ladder: levers.Ladder, harder: bool) -> list[_Trial]:
        """The two rungs nearest to the aim. Strides double until one goes too far, and then the gap is halved."""
        tried: dict[int, _Trial] = {}
        short, past = -1, len(ladder)
        while past - short > 1:
            rung = min(2 * short + 2, past - 1) if past == len(ladder) else (short + past) // 2
            tried[rung] = self.play(ladder[rung], self.sample // 6)
            if (self.aim.miss(tried[rung].value) < 0) == harder:
                short = rung
            else:
                past = rung
        # Where the figure is stuck at 0 or 1, every rung looks alike, and the one at the crossing is the best guess.
        rungs = sorted(tried, key=lambda rung: (rung not in (short, past), abs(self.gap(tried[rung]))))
        return [tried[rung] for rung in rungs[:2]]

    def follow(self, lever: str, base: _Trial) -> None:
        """Trim and confirm. A confirmation that fails is one more trial to learn from, and the next is fresh again."""
        trials = [base]
        # The lever alone is the tidiest answer, so it goes first if it may be enough.
        untrimmed = base.encounter is not self.original and self.may_be_met(base.value, slack=0)
        if untrimmed:
            trials.append(self.play(base.encounter, self.sample))
            if self.accept(lever, trials[-1]):
                return
        for part in TRIMS:
            trials.append(self.play(self.trimmed(trials, uneven=True), max(GLANCE, round(part * self.sample))))
            if self.out_of_range(base, trials[-1]):
                self.misses.append(self.answer(lever, self.play(trials[-1].encounter, self.sample // 4, self.sample)))
                return
        for attempt in range(ATTEMPTS):
            trials.append(self.play(self.trimmed(trials, uneven=attempt > 0), self.sample))
            if self.accept(lever, trials[-1]):
                return

    def accept(self, lever: str, trial: _Trial) -> bool:
        answer = self.answer(lever, trial)
        met = self.aim.is_met(trial.value) and trial.report.fights == self.sample
        if not met:
            self.misses.append(answer)
        elif answer.changes not in [other.changes for other in self.answers]:
            self.answers.append(answer)
        return met

    def trimmed(self, trials: list[_Trial], uneven: bool) -> Encounter:
        """The first trial's foes, with the HP at which the trials so far point to the aim."""
        base = trials[0].encounter
        shots = [Shot(_stretch(base, it.encounter), self.gap(it), it.report.fights) for it in trials]
        least, most = levers.HP_RANGE
        factor = min(max(exp(next_shot(shots, self.aim.usual_slope)), least), most)
        even = levers.with_hp(base, factor)
        close_enough = abs(_stretch(base, even) - log(factor)) < 0.02
        return even if close_enough and not uneven else levers.with_hp(base, factor, uneven=True)

    def out_of_range(self, base: _Trial, trial: _Trial) -> bool:
        """The foes' HP can go no further, and it is plainly not enough."""
        limit = levers.with_hp(base.encounter, levers.HP_RANGE[self.aim.miss(trial.value) < 0], uneven=True)
        return trial.encounter == limit and not self.may_be_met(trial.value)

    def play(self, encounter: Encounter, fights: int, least: int = GLANCE) -> _Trial:
        """On a seed of its own. It stops early once the aim is plainly missed."""
        done = 0
        for report in narrow(encounter, self.rules, fights, self.seeds.choice(_SEEDS), self.jobs):
            self.played += report.fights - done
            done = report.fights
            self.tell()
            value = self.aim.read(encounter, report)
            if done >= least and not self.may_be_met(value):
                break
        self.turns += done * report.rounds.mean * encounter.size / (4 if self.brawl else 1)
        return _Trial(encounter, report, value)

    def may_be_met(self, value: Estimate, slack: float = 1) -> bool:
        margin = slack * self.aim.tolerance
        return value.low - margin <= self.aim.target <= value.high + margin

    def gap(self, trial: _Trial) -> float:
        return self.aim.straightened(trial.value.mean) - self.aim.straightened(self.aim.target)

    def distance(self, answer: Answer) -> float:
        return abs(self.aim.miss(answer.value))

    def answer(self, lever: str, trial: _Trial) -> Answer:
        return Answer(lever, trial.encounter, levers.changes(self.original, trial.encounter), trial.report, trial.value)

    def tell(self) -> None:
        if self.progress:
            # How long a search takes is not known beforehand, so the share only ever draws near to 1.
            expected = 2.5 * ANSWERS * self.sample
            done = 1 - exp(-1.5 * self.played / expected - len(self.answers) / ANSWERS)
            self.progress(Progress(done, self.doing, list(self.answers)))


def _stretch(base: Encounter, trimmed: Encounter) -> float:
    return log(levers.total_hp(trimmed) / levers.total_hp(base))
