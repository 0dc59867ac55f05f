"""Playing many days, on one core or on all of them."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import lru_cache

from lastgasp.forecast.day.march import Leg, March
from lastgasp.forecast.day.plan import BadDay, Day, name_of
from lastgasp.forecast.day.report import DayReport, DayTally
from lastgasp.forecast.sim import Workers
from lastgasp.forecast.sim.runner import BATCH, MOST_SEED
from lastgasp.narration import Line, narrate
from lastgasp.rules import Rules, ruleset
from lastgasp.rules.presets import switches_of

MOST_DAYS = 1_000_000

Batch = tuple[bytes, int, range]


def simulate_day(
    day: Day,
    rules: Rules,
    days: int = 500,
    seed: int = 0,
    jobs: int | Workers = 1,
    progress: Callable[[int], object] | None = None,
) -> DayReport:
    """Play a day many times. The report does not depend on `jobs`.

    `jobs` is a number of cores, or a pool to keep between calls. `progress` hears how many more days are done.
    """
    done = 0
    for tally in _running_tally(day, rules, days, seed, jobs):
        if progress:
            progress(tally.days - done)
        done = tally.days
    return tally.report()


def narrow_day(day: Day, rules: Rules, days: int = 500, seed: int = 0, jobs: int | Workers = 1) -> Iterator[DayReport]:
    """Ever better reports, of which the last is `simulate_day`'s. Stop reading them to stop the work."""
    for tally in _running_tally(day, rules, days, seed, jobs):
        yield tally.report()


def replay_day(day: Day, rules: Rules, seed: int, number: int) -> list[Line]:
    """The full log of one of `simulate_day`'s days. They are numbered from 1."""
    _check(number, seed)
    march = March(day, rules)
    scene = march.dawn.copy()
    scene.watched = True
    lines = []
    for place, leg in enumerate(march.walk(scene, seed, number)):
        lines += [Line(f"Step {place + 1}: {name_of(day.steps[place])}", tone="round"), *narrate(scene.events)]
        scene.events = []
        if not leg.through:
            lines.append(Line("The party gets no farther.", tone="death"))
    return lines


def _running_tally(day: Day, rules: Rules, days: int, seed: int, jobs: int | Workers) -> Iterator[DayTally]:
    _check(days, seed)
    job = pickle.dumps((day, rules.preset, switches_of(rules)))
    size = max(1, BATCH // sum(fight.size for fight in day.fights))
    batches = ((job, seed, range(first, min(first + size, days + 1))) for first in range(1, days + 1, size))
    tally = DayTally(March(day, rules), seed)
    with Workers(jobs) if isinstance(jobs, int) and jobs > 1 else nullcontext(jobs) as workers:
        for played in workers.map(_play, batches) if isinstance(workers, Workers) else map(_play, batches):
            for legs in played:
                tally.count(legs)
            yield tally


def _play(batch: Batch) -> list[list[Leg]]:
    job, seed, numbers = batch
    march = _march(job)
    return [march.play(seed, number) for number in numbers]


@lru_cache(maxsize=8)
def _march(job: bytes) -> March:
    day, preset, switches = pickle.loads(job)
    return March(day, ruleset(preset, switches))


def _check(days: int, seed: int) -> None:
    if not 1 <= days <= MOST_DAYS:
        raise BadDay(f"Days are counted from 1 to {MOST_DAYS:,}, so {days:,} is out of range.")
    if not 0 <= seed <= MOST_SEED:
        raise BadDay(f"A seed is a whole number from 0 to {MOST_SEED}.")
