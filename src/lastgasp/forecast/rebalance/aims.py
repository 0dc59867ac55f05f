"""What a DM may want of a fight. Each aim is a target for one figure, which rises as the foes grow stronger."""

from dataclasses import dataclass, replace
from math import log, sqrt
from typing import Literal

from lastgasp.errors import LastGaspError
from lastgasp.forecast.battle.fight import MOST_ROUNDS
from lastgasp.forecast.budgets import DIFFICULTIES, budgets
from lastgasp.forecast.difficulty import OnShare, a_fight, standard_rules, toll, yardstick
from lastgasp.forecast.sim import Encounter, Estimate, Report, narrow
from lastgasp.forecast.workers import Jobs
from lastgasp.narration.words import listed
from lastgasp.sheets.statblock import printable

Figure = Literal["any_death", "rounds", "toll"]

_TELLING = (0.1, 0.9)  # outside this, fights of very different danger have much the same chance of a death
_MORE_DEATHS = 0.05  # the same toll can be paid in slots or in lives, and a DM is not indifferent
_SEED = 0  # no search uses it
_FIGHTS = 1000  # to measure an aim


class BadAim(LastGaspError):
    pass


@dataclass(frozen=True)
class Aim:
    words: str  # to follow "Aim:"
    figure: Figure
    target: float
    tolerance: float
    most_deaths: float = 1.0  # a version with more is offered only if there is no other

    def read(self, encounter: Encounter, report: Report) -> Estimate:
        if self.figure == "toll":
            return toll(encounter, report)
        return report.any_death if self.figure == "any_death" else report.rounds

    def miss(self, value: Estimate) -> float:
        """In tolerances. It is positive if the fight is too hard, or too long."""
        return (value.mean - self.target) / self.tolerance

    def is_met(self, value: Estimate) -> bool:
        return abs(self.miss(value)) <= 1

    def straightened(self, value: float) -> float:
        """On a scale where the figure is close to a straight line in the logarithm of the foes' HP."""
        if self.figure == "any_death":
            return log((value + 0.004) / (1.004 - value))
        return log(value + 0.01)

    @property
    def usual_slope(self) -> float:
        """Of that line: a first guess, which the search corrects."""
        return 3.5 if self.figure == "any_death" else 0.9

    @property
    def fights(self) -> int:
        """Enough to tell whether it is met. A death is a yes or a no, so it takes the most."""
        return 800 if self.figure == "any_death" else 240


def any_death(chance: float) -> Aim:
    if not 0 <= chance <= 1:
        raise BadAim(f"A chance of death is from 0 to 1, not {chance:g}. Write 0.1 or 10% for one in ten.")
    tolerance = max(0.01, 0.07 * sqrt(chance * (1 - chance)))
    return Aim(f"someone dies in {100 * chance:.3g}% of fights", "any_death", chance, tolerance)


def rounds(number: float) -> Aim:
    if not 1 <= number < MOST_ROUNDS:
        raise BadAim(f"Aim for 1 to {MOST_ROUNDS - 1} rounds, not {number:g}.")
    return Aim(f"about {number:g} {'round' if number == 1 else 'rounds'}", "rounds", number, max(0.3, 0.06 * number))


def as_under_standard(encounter: Encounter, jobs: Jobs = 1, progress: OnShare = None) -> Aim:
    """The same chance of a death where that tells fights apart, and otherwise the same toll."""
    for report in narrow(encounter, standard_rules(encounter.edition), _FIGHTS, _SEED, jobs):
        if progress:
            progress(report.fights / _FIGHTS)
    words = "as dangerous as under standard rules"
    if _TELLING[0] <= report.any_death.mean <= _TELLING[1]:
        where = f"where someone dies in {report.any_death.mean:.0%} of fights"
        return replace(any_death(report.any_death.mean), words=f"{words}, {where}")
    cost = toll(encounter, report).mean
    tolerance, deaths = max(0.02, 0.08 * cost), report.any_death.mean + _MORE_DEATHS
    return Aim(f"{words}, at the same cost in HP, slots and lives", "toll", cost, tolerance, deaths)


def difficulty(label: str, encounter: Encounter, jobs: Jobs = 1, progress: OnShare = None) -> Aim:
    """The middle of the tolls that earn this measured label."""
    names = DIFFICULTIES[encounter.edition]
    name = label.strip().title()
    if name not in names:
        choices = listed([it.lower() for it in names], "or")
        raise BadAim(f"The {encounter.edition} rules have no difficulty '{printable(label)[:20]}'. Choose {choices}.")
    scale = yardstick(encounter, jobs, progress)
    if scale is None:
        raise BadAim("A difficulty depends on the party's level. Give every hero a class or Hit Dice.")
    steps = list(budgets(scale.levels, encounter.edition).values())
    # The book leaves the lowest band of 2024 without a floor, and the highest of 2014 without a ceiling.
    edges = [0.6 * steps[0], *steps] if encounter.edition == 2024 else [*steps, 1.4 * steps[-1]]
    low, high = (scale.toll_at(xp) for xp in edges[names.index(name) :][:2])
    if high <= low:
        raise BadAim(f"For this party, {a_fight(name)} costs no more than the level below. Choose another aim.")
    return Aim(f"plays like {a_fight(name)}", "toll", (low + high) / 2, 0.4 * (high - low))


def from_words(kind: str, typed: str, encounter: Encounter, jobs: Jobs = 1, progress: OnShare = None) -> Aim:
    """An aim as people give it. The kinds are standard, difficulty, death and rounds."""
    if kind == "death":
        return any_death(_number(typed, "a chance. Write it like 0.1, 10% or '1 in 10'"))
    if kind == "rounds":
        return rounds(_number(typed, "a number of rounds. Write it like 5"))
    if kind == "difficulty":
        return difficulty(typed, encounter, jobs, progress)
    return as_under_standard(encounter, jobs, progress)


def _number(typed: str, what: str) -> float:
    part, _, whole = typed.lower().replace(" in ", "/").replace("%", "/100").partition("/")
    try:
        return float(part) / float(whole or 1)
    except (ValueError, ZeroDivisionError):
        raise BadAim(f"'{printable(typed)[:20]}' is not {what}.") from None
