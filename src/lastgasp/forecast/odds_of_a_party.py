"""What a set of rules means for particular heroes: each one's exact chance to die, once felled and left alone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from lastgasp.forecast.odds import MOST_RUNS
from lastgasp.forecast.odds.refusals import TooMuchWork
from lastgasp.forecast.odds.suppose import Suppose
from lastgasp.forecast.workers import Jobs, share_out
from lastgasp.rules import Rules, Scene
from lastgasp.rules.presets import named, rules_from, written
from lastgasp.sheets.build import sheet_of
from lastgasp.sheets.statblock import StatBlock

_MOST_KEPT = 5000
_KNOWN: dict[str, float | None] = {}


def chances_to_die(heroes: Sequence[StatBlock], rules: Rules, suppose: Suppose, jobs: Jobs = 1) -> list[float | None]:
    """Each is rested until then. None where that is too much to work out."""
    words = written(named(rules, ""))
    keys = [repr((hero, words, suppose)) for hero in heroes]
    if len(_KNOWN) > _MOST_KEPT:
        _KNOWN.clear()
    new = {key: hero for key, hero in zip(keys, heroes, strict=True) if key not in _KNOWN}
    _KNOWN.update(list(zip(new, share_out(partial(_chance_to_die, words, suppose), new.values(), jobs), strict=True)))
    return [_KNOWN.get(key) for key in keys]


def _chance_to_die(rules: dict[str, Any], suppose: Suppose, hero: StatBlock) -> float | None:
    try:
        return suppose(Scene(rules_from(rules)).add(sheet_of(hero)), MOST_RUNS).dead
    except TooMuchWork:
        return None
