"""From many parties' trials to figures with 95% intervals."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, TypeVar

from lastgasp.forecast.estimates import Estimate
from lastgasp.forecast.study.design import BOOK, RUNGS, Design, Setting
from lastgasp.forecast.study.trials import HABITS, OFFERS, STAMINA, VARIANTS, WITH_MEASURES, Trial

RESAMPLES = 1000
DIGITS = 4
# How far a variant can be placed from standard rules without leaving the ladder.
SHIFTS = range(RUNGS[0] - min(BOOK.values()), RUNGS[-1] - max(BOOK.values()) + 1)
SHAPE_NAMES = {"lone": "Lone foe", "group": "Group", "crowd": "Crowd"}
ALL = "All"

Key = TypeVar("Key", bound=Hashable)
Figures = dict[str, dict[str, Estimate]]  # by whose they are, and then by name
Numbers = dict[tuple[str, str], float]


@dataclass(frozen=True)
class Findings:
    design: Design
    fights: dict[str, dict[str, Figures]]  # by the facet, such as "Level", and then by its value
    long_days: Figures
    hard_days: dict[str, Figures]  # by the preset that Measures were added to

    @property
    def overall(self) -> Figures:
        return self.fights[ALL][ALL]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


FACETS: dict[str, Callable[[Setting], str]] = {
    "Level": lambda setting: f"Level {setting.level}",
    "Foes": lambda setting: SHAPE_NAMES[setting.shape],
    "Temper": lambda setting: setting.temper.capitalize(),
}


def findings_of(design: Design, trials: Sequence[Trial]) -> Findings:
    def fights(some: Sequence[Trial], rungs: Sequence[int] = tuple(BOOK.values())) -> Figures:
        return bootstrap([trial.fights for trial in some], partial(_fight_figures, rungs))

    by_facet = {ALL: {ALL: fights(trials)}, "Difficulty": {name: fights(trials, [rung]) for name, rung in BOOK.items()}}
    for facet, name_of in FACETS.items():
        groups = defaultdict(list)
        for trial in trials:
            groups[name_of(trial.setting)].append(trial)
        by_facet[facet] = {name: fights(some) for name, some in groups.items()}
    hard_days = [trial.hard_days for trial in trials]
    return Findings(
        design,
        by_facet,
        bootstrap([trial.long_days for trial in trials], _long_day_figures),
        {preset: bootstrap(hard_days, partial(_hard_day_figures, preset)) for preset in WITH_MEASURES},
    )


def bootstrap(parties: Sequence[Mapping[Key, float]], figures: Callable[[dict[Key, float]], Numbers]) -> Figures:
    """Figures from the means over parties. Whole parties are resampled, so the draw of foes counts as luck too."""
    keys = list(parties[0])
    rows = [[party[key] for key in keys] for party in parties]

    def of(sample: list[list[float]]) -> Numbers:
        return figures(dict(zip(keys, map(fmean, zip(*sample, strict=True)), strict=True)))

    draw = Random(0)
    resampled = [of(draw.choices(rows, k=len(rows))) for _ in range(RESAMPLES if len(rows) > 1 else 1)]
    tail = len(resampled) // 40
    found: Figures = {}
    for (whose, name), mean in of(rows).items():
        ordered = sorted(numbers[whose, name] for numbers in resampled)
        bounds = (mean, ordered[tail], ordered[-1 - tail])
        found.setdefault(whose, {})[name] = Estimate(*(round(bound, DIGITS) for bound in bounds))
    return found


def levels_harder(standard: Callable[[int], float], observed: float) -> float:
    """How many rungs up the ladder standard rules must go to match a figure. The nearest match counts."""
    way = 1 if observed > standard(0) else -1
    shift = 0
    while observed != standard(shift) and shift + way in SHIFTS:
        here, there = standard(shift), standard(shift + way)
        if way * there > way * observed:
            return shift + way * (observed - here) / (there - here)
        shift += way
    return shift


def _fight_figures(rungs: Sequence[int], means: dict[tuple[str, int, str], float]) -> Numbers:
    def mean(variant: str, figure: str, shift: int = 0) -> float:
        return sum([means[variant, rung + shift, figure] for rung in rungs]) / len(rungs)

    numbers = {}
    for variant in ("standard", *VARIANTS):
        for figure in ("death", "defeat", "toll", "rounds"):
            numbers[variant, figure] = mean(variant, figure)
    for variant in VARIANTS:
        numbers[variant, "times as long"] = numbers[variant, "rounds"] / numbers["standard", "rounds"]
        for figure in ("death", "defeat", "toll"):
            own = numbers[variant, figure]
            numbers[variant, f"more {figure}"] = own - numbers["standard", figure]
            numbers[variant, f"levels by {figure}"] = levels_harder(partial(mean, "standard", figure), own)
    return numbers


def _long_day_figures(means: dict[tuple[str, str], float]) -> Numbers:
    return means | {("change", what): means["desperation", what] - means["standard", what] for what in STAMINA}


def _hard_day_figures(preset: str, means: dict[tuple[str, str, str], float]) -> Numbers:
    """One Measure is held against having none on sale, and a habit against not using the house rule at all."""
    numbers = {("plain", figure): means[preset, "plain", figure] for figure in ("finish", "death")}
    for name in (*OFFERS, *HABITS):
        baseline = "nothing" if name in OFFERS else "plain"
        numbers[name, "marks"] = means[preset, name, "marks"]
        for figure in ("finish", "death"):
            numbers[name, f"more {figure}"] = means[preset, name, figure] - means[preset, baseline, figure]
    return numbers
