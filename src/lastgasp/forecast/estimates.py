"""What counts of simulated outcomes say, with 95% intervals."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt

Z = 1.959964
DIGITS = 6


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Spread(Estimate):
    """`low` and `high` bound the mean. Eight fights in ten fall from `p10` to `p90`."""

    p10: int
    median: int
    p90: int
    counts: dict[int, int]  # the fights with each value


def chance(times: int, fights: int) -> Estimate:
    """With Wilson's interval, which stays honest for things that were never or always seen."""
    middle = (times + Z * Z / 2) / (fights + Z * Z)
    margin = Z * sqrt(times * (fights - times) / fights + Z * Z / 4) / (fights + Z * Z)
    return Estimate(*_rounded(times / fights, max(0.0, middle - margin), min(1.0, middle + margin)))


def spread(seen: Mapping[int, int]) -> Spread:
    counts = dict(sorted(seen.items()))
    fights = sum(counts.values())
    total = sum(value * count for value, count in counts.items())
    squares = sum(value * value * count for value, count in counts.items())
    margin = Z * sqrt((squares * fights - total * total) / max(1, fights - 1)) / fights
    mean = total / fights
    values, so_far = list(counts), list(accumulate(counts.values()))
    low, high = float(max(values[0], mean - margin)), float(min(values[-1], mean + margin))
    p10, median, p90 = (values[bisect_left(so_far, tenths * fights / 10)] for tenths in (1, 5, 9))
    return Spread(*_rounded(mean, low, high), p10, median, p90, counts)


def _rounded(mean: float, low: float, high: float) -> tuple[float, float, float]:
    return round(mean, DIGITS), round(low, DIGITS), round(high, DIGITS)
