"""Exact odds for the screens, worked out by errands so that no command waits for them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from time import monotonic

from lastgasp.forecast.errands import Errand, Errands, Tell
from lastgasp.forecast.odds import MOST_RUNS, Outlook, odds_key
from lastgasp.forecast.odds.suppose import LEFT_ALONE, Suppose
from lastgasp.forecast.workers import Jobs, share_out
from lastgasp.rules import Scene
from lastgasp.rules.state.creature import Creature
from lastgasp.table.codec import decode, encode
from lastgasp.table.foresight import note_failure
from lastgasp.table.sheet_cache import SheetCache
from lastgasp.table.state import State

_MOST_CACHED = 5000
_NEWS_EVERY = 0.3  # seconds, while more are on their way: each piece of news redraws every screen


@dataclass(frozen=True)
class _Asked:
    state: str
    blocks: dict[str, str]
    suppose: Suppose


def _solve(asked: _Asked) -> Outlook:
    (creature,) = decode(asked.state, SheetCache(asked.blocks.__getitem__)).scene.creatures.values()
    return asked.suppose(creature, MOST_RUNS)


def _find_odds(asked: _Asked, tell: Tell[Outlook], jobs: Jobs) -> None:
    tell(*share_out(_solve, [asked], jobs))


class Odds:
    """Answers from its cache, or with None while it finds out. `on_news` is called when it has."""

    def __init__(self, errands: Errands, on_news: Callable[[], None]) -> None:
        self._on_news = on_news
        self._known: dict[Hashable, Outlook | None] = {}
        self._given_up: set[Hashable] = set()
        self._awaited: set[Hashable] = set()
        self._last_news = 0.0
        self._errands = errands

    def close(self) -> None:
        self._errands.close()

    def of(self, creature: Creature, sheets: SheetCache, suppose: Suppose = LEFT_ALONE) -> Outlook | None:
        key = (odds_key(creature), suppose)
        if key not in self._known:
            if len(self._known) > _MOST_CACHED:
                self._known.clear()
                self._given_up.clear()
            self._known[key] = None
            scene = Scene(creature.rules)
            scene.seat([creature])
            asked = _Asked(*encode(State(scene), sheets), suppose)

            def end(error: Exception | None) -> None:
                if error:
                    self._given_up.add(key[0])
                    note_failure(error)
                self._awaited.discard(key)
                if not self._awaited or monotonic() > self._last_news + _NEWS_EVERY:
                    self._last_news = monotonic()
                    self._on_news()

            self._awaited.add(key)
            self._errands.start(Errand(partial(_find_odds, asked), partial(self._known.__setitem__, key), end))
        return self._known.get(key)

    def are_beyond_us(self, creature: Creature) -> bool:
        """Whether some of its odds will never come, as when many dice bear on each of its turns."""
        return odds_key(creature) in self._given_up
