"""Playing many fights, on one core or on all of them."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import lru_cache

from lastgasp.forecast.battle import fight
from lastgasp.forecast.sim.encounter import BadEncounter
from lastgasp.forecast.sim.report import Report, report_of
from lastgasp.forecast.sim.stage import MOST_FIGHTS, Stage, Start
from lastgasp.forecast.sim.tally import Tally
from lastgasp.forecast.sim.workers import Workers
from lastgasp.narration import Line, narrate
from lastgasp.rules import Rules, ruleset
from lastgasp.rules.presets import switches_of

MOST_SEED = 2**53 - 1  # the most that JSON carries exactly
BATCH = 1000  # fights times creatures: a fraction of a second, so that progress shows and Ctrl-C is prompt

Batch = tuple[bytes, int, range]


def is_compiled() -> bool:
    return not fight.__file__.endswith(".py")


def simulate(
    start: Start,
    rules: Rules,
    fights: int = 2000,
    seed: int = 0,
    jobs: int | Workers = 1,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Play an encounter, or play on from a moment, many times. The report does not depend on `jobs`.

    `jobs` is a number of cores, or a pool to keep between calls. `progress` hears how many more fights are done.
    """
    done = 0
    for tally in _running_tally(start, rules, fights, seed, jobs):
        if progress:
            progress(tally.fights - done)
        done = tally.fights
    return report_of(tally, rules, start.tactics, seed)


def narrow(start: Start, rules: Rules, fights: int = 2000, seed: int = 0, jobs: int | Workers = 1) -> Iterator[Report]:
    """Ever better reports, of which the last is `simulate`'s. Stop reading them to stop the work."""
    for tally in _running_tally(start, rules, fights, seed, jobs):
        yield report_of(tally, rules, start.tactics, seed)


def replay(start: Start, rules: Rules, seed: int, number: int) -> list[Line]:
    """The full log of one of `simulate`'s fights. They are numbered from 1."""
    _check(number, seed)
    played = Stage(start, rules).play(seed, number, watched=True)
    events = played.scene.events
    endings = {"win": "The party wins", "wipe": "The party falls", "stalemate": "It is called a stalemate"}
    ending = Line(f"{endings[played.result]} in round {played.rounds}.", tone="round")
    return [*narrate(events[: played.ended_at]), ending, *narrate(events[played.ended_at :])]


def _running_tally(start: Start, rules: Rules, fights: int, seed: int, jobs: int | Workers) -> Iterator[Tally]:
    _check(fights, seed)
    job = job_of(start, rules)
    batches = ((job, seed, numbers) for numbers in _batches(fights, max(1, BATCH // start.size)))
    with Workers(jobs) if isinstance(jobs, int) and jobs > 1 else nullcontext(jobs) as workers:
        tallies = workers.map(play_batch, batches) if isinstance(workers, Workers) else map(play_batch, batches)
        total = next(tallies)
        yield total
        for tally in tallies:
            total.add(tally)
            yield total


def _batches(fights: int, most: int) -> Iterator[range]:
    """Small ones first, for a quick first estimate."""
    first, size = 1, max(1, most // 8)
    while first <= fights:
        yield range(first, min(first + size, fights + 1))
        first, size = first + size, min(most, 2 * size)


def job_of(start: Start, rules: Rules) -> bytes:
    """What a worker needs to set the stage, packed once for all the batches."""
    return pickle.dumps((start, rules.preset, switches_of(rules)))


def play_batch(batch: Batch) -> Tally:
    job, seed, numbers = batch
    return _stage(job).tally(seed, numbers)


@lru_cache(maxsize=16)
def _stage(job: bytes) -> Stage:
    start, preset, switches = pickle.loads(job)
    return Stage(start, ruleset(preset, switches))


def _check(fights: int, seed: int) -> None:
    if not 1 <= fights <= MOST_FIGHTS:
        raise BadEncounter(f"Fights are counted from 1 to {MOST_FIGHTS:,}, so {fights:,} is out of range.")
    if not 0 <= seed <= MOST_SEED:
        raise BadEncounter(f"A seed is a whole number from 0 to {MOST_SEED}.")
