"""One encounter under several rule sets at once, in steps so small that an edit never waits long for stale work."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lastgasp.forecast.sim import Encounter, Report, Tally, Workers
from lastgasp.forecast.sim.report import report_of
from lastgasp.forecast.sim.runner import job_of, play_batch
from lastgasp.forecast.sim.tally import Shape
from lastgasp.rules import Rules

STEP = 80  # fights times creatures
ENDINGS = {
    "clean": "Win, and no one drops",
    "drop": "Win, but someone drops",
    "death": "Win, but someone dies",
    "stalemate": "Stalemate",
    "wipe": "The party falls",
}


@dataclass(frozen=True)
class Column:
    report: Report
    endings: dict[str, float]  # the share of fights, by the keys of `ENDINGS`


def side_by_side(
    encounter: Encounter, rulesets: Sequence[Rules], fights: int, workers: Workers, seed: int = 0
) -> Iterator[list[Column]]:
    """Ever better columns, of which the last hold `simulate`'s reports. Stop reading them to stop the work."""
    jobs = [job_of(encounter, rules) for rules in rulesets]
    size = max(1, STEP // encounter.size)
    steps = [range(first, min(first + size, fights + 1)) for first in range(1, fights + 1, size)]
    played = workers.map(play_batch, ((job, seed, numbers) for numbers in steps for job in jobs))
    totals = [next(played) for _ in jobs]
    for step in range(len(steps)):
        if step:
            for total in totals:
                total.add(next(played))
        yield [
            Column(report_of(total, rules, encounter.tactics, seed), _endings(total))
            for total, rules in zip(totals, rulesets, strict=True)
        ]


def _endings(tally: Tally) -> dict[str, float]:
    counts: Counter[str] = Counter()
    for shape, fights in tally.shapes.items():
        counts[_ending(shape)] += fights
    return {ending: counts[ending] / tally.fights for ending in ENDINGS}


def _ending(shape: Shape) -> str:
    if shape.result != "win":
        return shape.result
    return "death" if shape.deaths else "drop" if shape.drops else "clean"
