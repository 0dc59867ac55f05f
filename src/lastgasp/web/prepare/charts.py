"""The geometry of the charts, in percentages of their width and height."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from lastgasp.forecast.sim import Spread

FEWEST_BARS = 8
MOST_BARS = 20


@dataclass(frozen=True)
class Bar:
    label: str
    share: float
    x: float
    width: float
    height: float = 100


def stacked(shares: Mapping[str, float]) -> list[Bar]:
    starts = accumulate(shares.values(), initial=0.0)
    return [
        Bar(label, share, round(100 * start, 2), round(100 * share, 2))
        for (label, share), start in zip(shares.items(), starts, strict=False)
    ]


def histograms(spreads: Sequence[Spread]) -> list[list[Bar]]:
    """On one scale, so that they can be compared. A long tail is gathered into the last bar."""
    longest = max(max(spread.counts) for spread in spreads)
    shown = max(FEWEST_BARS, min(longest, round(1.5 * max(spread.p90 for spread in spreads))))
    span = -(-shown // MOST_BARS)
    labels = [str(first) if span == 1 else f"{first}–{first + span - 1}" for first in range(1, shown + 1, span)]
    if longest > span * len(labels):
        labels[-1] = f"{span * (len(labels) - 1) + 1}+"
    columns = [[0.0] * len(labels) for _ in spreads]
    for shares, spread in zip(columns, spreads, strict=True):
        for value, fights in spread.counts.items():
            shares[min(max(0, value - 1) // span, len(labels) - 1)] += fights / sum(spread.counts.values())
    tallest, step = max(map(max, columns)), 100 / len(labels)
    return [
        [
            Bar(label, share, round((place + 0.08) * step, 2), round(0.84 * step, 2), round(100 * share / tallest, 1))
            for place, (label, share) in enumerate(zip(labels, shares, strict=True))
        ]
        for shares in columns
    ]
