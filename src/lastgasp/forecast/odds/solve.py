"""Where a chain ends up: exactly, or turn by turn in floating point. Nothing here knows about dying."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd
from typing import Final

from lastgasp.forecast.odds.chain import FIRST_MOMENT, IN_PERIL, Chain, Links

# Floating point stops following a moment that is less likely than this, and gives up after so many turns.
NEGLIGIBLE: Final = 1e-10
MOST_TURNS: Final = 2000

_START: Final = -1


def exactly(chain: Chain, start: Links) -> list[Fraction]:
    """The chance of each ending, by taking moments out one at a time and joining up their neighbours.

    Without cycles, the order leaves the start as the only neighbour before a moment, and this is one pass.
    """
    order = _upstream_first(chain, start)
    links = {moment: chain.links(moment).copy() for moment in order}
    links[_START] = start.copy()
    place = {moment: at for at, moment in enumerate(order)}
    # For each moment, those later in the order that lead back to it.
    returning: dict[int, set[int]] = {}
    for moment in order:
        _note_returns(moment, links[moment], place, returning)

    for moment in order:
        onward = links.pop(moment)
        # Weights are relative, so going round a loop until it is left is the same as not having the loop.
        onward.pop(moment, None)
        onward = onward or {IN_PERIL: 1}
        _bypass(links[_START], moment, onward)
        for later in returning.pop(moment, ()):
            _bypass(links[later], moment, onward)
            _note_returns(later, onward, place, returning)
    ends = links[_START]
    return [Fraction(ends.get(ending, 0), sum(ends.values())) for ending in range(FIRST_MOMENT)]


def _note_returns(moment: int, onward: Links, place: dict[int, int], returning: dict[int, set[int]]) -> None:
    here = place[moment]
    for there in onward:
        if there >= FIRST_MOMENT and place[there] < here:
            returning.setdefault(there, set()).add(moment)


def _bypass(links: Links, moment: int, onward: Links) -> None:
    """Replace the link to a moment with links to wherever that moment leads."""
    total = sum(onward.values())
    if links[moment] % total:
        common = gcd(*links.values())
        scale = total // gcd(links[moment] // common, total)
        for there, weight in links.items():
            links[there] = weight // common * scale
    share = links.pop(moment) // total
    for there, weight in onward.items():
        links[there] = links.get(there, 0) + share * weight


def _upstream_first(chain: Chain, start: Links) -> list[int]:
    """Every moment that can be reached, each before those that it leads to unless they share a cycle."""
    finished: list[int] = []
    seen = set(range(FIRST_MOMENT))
    stack = [(_START, list(start))]
    while stack:
        moment, unvisited = stack[-1]
        if not unvisited:
            stack.pop()
            finished.append(moment)
        elif (there := unvisited.pop()) not in seen:
            seen.add(there)
            stack.append((there, list(chain.links(there))))
    return finished[-2::-1]


def turn_by_turn(chain: Chain, start: Links) -> Iterator[list[float]]:
    """The chance of each ending so far: before the first turn, and then after each until all is settled."""
    ends = [0.0] * FIRST_MOMENT
    moving: dict[int, float] = {}
    _spread(1.0, start, moving)
    for _ in range(MOST_TURNS):
        waiting = _finish_turn(chain, moving, ends)
        ends[IN_PERIL] = sum(waiting.values())
        total = sum(ends)
        yield [chance / total for chance in ends]
        if not waiting:
            return
        moving = {}
        for moment, chance in waiting.items():
            _spread(chance, chain.links(moment), moving)


def _finish_turn(chain: Chain, moving: dict[int, float], ends: list[float]) -> dict[int, float]:
    """Follow each chance until it ends, or waits for the next turn."""
    waiting: dict[int, float] = {}
    while moving:
        onward: dict[int, float] = {}
        for moment, chance in moving.items():
            if moment < FIRST_MOMENT:
                ends[moment] += chance
            elif chain.between_turns(moment):
                waiting[moment] = waiting.get(moment, 0.0) + chance
            elif chance > NEGLIGIBLE:
                _spread(chance, chain.links(moment), onward)
        moving = onward
    return waiting


def _spread(chance: float, links: Links, into: dict[int, float]) -> None:
    total = 0
    for weight in links.values():
        total += weight
    for there, weight in links.items():
        into[there] = into.get(there, 0.0) + chance * (weight / total)
