"""Playing many days, on one core or on all of them."""

from collections import deque
from collections.abc import Iterator

from lastgasp.forecast.batches import Job, OnProgress, check_count, check_seed
from lastgasp.forecast.day.march import March
from lastgasp.forecast.day.plan import Day, name_of
from lastgasp.forecast.day.report import DayReport, DayTally
from lastgasp.forecast.workers import Jobs
from lastgasp.narration import Line, narrate
from lastgasp.rules import Rules

MOST_DAYS = 1_000_000


def simulate_day(
    day: Day, rules: Rules, days: int = 500, seed: int = 0, jobs: Jobs = 1, progress: OnProgress = None
) -> DayReport:
    """Play a day many times. The report does not depend on `jobs`."""
    (last,) = deque(_running_tally(day, rules, days, seed, jobs, progress), maxlen=1)
    return last.report()


def narrow_day(day: Day, rules: Rules, days: int = 500, seed: int = 0, jobs: Jobs = 1) -> Iterator[DayReport]:
    """Ever better reports, of which the last is `simulate_day`'s. Stop reading them to stop the work."""
    for tally in _running_tally(day, rules, days, seed, jobs):
        yield tally.report()


def replay_day(day: Day, rules: Rules, seed: int, number: int) -> list[Line]:
    """The full log of one of `simulate_day`'s days. They are numbered from 1."""
    check_count("Days", number, MOST_DAYS)
    check_seed(seed)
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


def _running_tally(
    day: Day, rules: Rules, days: int, seed: int, jobs: Jobs, progress: OnProgress = None
) -> Iterator[DayTally]:
    check_count("Days", days, MOST_DAYS)
    tally = DayTally(March(day, rules), seed)
    for batch in Job(March, day, rules, seed).play_all(days, day.size, jobs, progress):
        for legs in batch:
            tally.count(legs)
        yield tally
