"""Where a chain ends up: exactly, or turn by turn in floating point. Nothing here knows about dying."""

from collections.abc import Iterator
from fractions import Fraction
from math import fsum, gcd
from typing import Final

from lastgasp.forecast.odds.chain import FIRST_STATE, IN_PERIL, Chain, Links

# Floating point stops following a state that is less likely than this, and gives up after so many turns.
NEGLIGIBLE: Final = 1e-10
MOST_TURNS: Final = 2000

_START: Final = -1


def exactly(chain: Chain, start: Links) -> list[Fraction]:
    """The chance of each ending, by taking states out one at a time and joining up their neighbours.

    Without cycles, the order leaves the start as the only neighbour before a state, and this is one pass.
    """
    order = _upstream_first(chain, start)
    links = {state: chain.links(state).copy() for state in order}
    links[_START] = start.copy()
    place = {state: at for at, state in enumerate(order)}
    # For each state, those later in the order that lead back to it.
    returning: dict[int, set[int]] = {}
    for state in order:
        _note_returns(state, links[state], place, returning)

    for state in order:
        onward = links.pop(state)
        # Weights are relative, so going round a loop until it is left is the same as not having the loop.
        onward.pop(state, None)
        onward = onward or {IN_PERIL: 1}
        _bypass(links[_START], state, onward)
        for later in returning.pop(state, ()):
            _bypass(links[later], state, onward)
            _note_returns(later, onward, place, returning)
    ends = links[_START]
    return [Fraction(ends.get(ending, 0), sum(ends.values())) for ending in range(FIRST_STATE)]


def _note_returns(state: int, onward: Links, place: dict[int, int], returning: dict[int, set[int]]) -> None:
    here = place[state]
    for there in onward:
        if there >= FIRST_STATE and place[there] < here:
            returning.setdefault(there, set()).add(state)


def _bypass(links: Links, state: int, onward: Links) -> None:
    """Replace the link to a state with links to wherever that state leads."""
    total = sum(onward.values())
    if links[state] % total:
        common = gcd(*links.values())
        scale = total // gcd(links[state] // common, total)
        for there, weight in links.items():
            links[there] = weight // common * scale
    share = links.pop(state) // total
    for there, weight in onward.items():
        links[there] = links.get(there, 0) + share * weight


def _upstream_first(chain: Chain, start: Links) -> list[int]:
    """Every state that can be reached, each before those that it leads to unless they share a cycle."""
    finished: list[int] = []
    seen = set(range(FIRST_STATE))
    stack = [(_START, list(start))]
    while stack:
        state, unvisited = stack[-1]
        if not unvisited:
            stack.pop()
            finished.append(state)
        elif (there := unvisited.pop()) not in seen:
            seen.add(there)
            stack.append((there, list(chain.links(there))))
    return finished[-2::-1]


def turn_by_turn(chain: Chain, start: Links) -> Iterator[list[float]]:
    """The chance of each ending so far: before the first turn, and then after each until all is settled."""
    ends = [0.0] * FIRST_STATE
    moving: dict[int, float] = {}
    _spread(1.0, start, moving)
    for _ in range(MOST_TURNS):
        waiting = _finish_turn(chain, moving, ends)
        ends[IN_PERIL] = fsum(waiting.values())  # sum rounds differently before Python 3.12
        total = fsum(ends)
        yield [chance / total for chance in ends]
        if not waiting:
            return
        moving = {}
        for state, chance in waiting.items():
            _spread(chance, chain.links(state), moving)


def _finish_turn(chain: Chain, moving: dict[int, float], ends: list[float]) -> dict[int, float]:
    """Follow each chance until it ends, or waits for the next turn."""
    waiting: dict[int, float] = {}
    while moving:
        onward: dict[int, float] = {}
        for state, chance in moving.items():
            if state < FIRST_STATE:
                ends[state] += chance
            elif chain.between_turns(state):
                waiting[state] = waiting.get(state, 0.0) + chance
            elif chance > NEGLIGIBLE:
                _spread(chance, chain.links(state), onward)
        moving = onward
    return waiting


def _spread(chance: float, links: Links, into: dict[int, float]) -> None:
    total = 0
    for weight in links.values():
        total += weight
    for there, weight in links.items():
        into[there] = into.get(there, 0.0) + chance * (weight / total)
