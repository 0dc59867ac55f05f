"""One fight held against the book and the yardstick, and put into words."""

from dataclasses import asdict, dataclass
from math import ceil, floor
from typing import Any

from lastgasp.forecast.budgets import Rating, rating
from lastgasp.forecast.difficulty.toll import toll
from lastgasp.forecast.difficulty.yardstick import Yardstick, yardstick
from lastgasp.forecast.sim import Encounter, Estimate, Report, simulate
from lastgasp.forecast.sim.encounter import shared_sheet
from lastgasp.forecast.workers import Jobs, pool_for
from lastgasp.narration.words import capital, count, listed, percent
from lastgasp.rules import Rules

WORTH_A_WARNING = 0.05  # the chance of a wipe or a stalemate
_TENTHS = {5: "an even chance", 8: "an 8 in 10 chance", 10: "a near certainty"}


@dataclass(frozen=True)
class Difficulty:
    report: Report
    toll: Estimate
    book: Rating | None  # None without levels and XP
    measured: str | None  # None without levels
    like_xp: int | None  # of the standard fight that costs as much
    off_the_scale: bool  # it costs more than any that was played, so `like_xp` is only a floor
    unarmed: list[str]  # those who are only numbers, and so make the forecast mean little

    @property
    def sentence(self) -> str:
        """Such as: Plays like a High fight: about 9 rounds, and a 1 in 8 chance that Wren dies."""
        report = self.report
        course = f"about {count(round(report.rounds.mean), 'round')}{_deaths(report)}."
        said = [f"{_plays_like(self.measured)}: {course}" if self.measured else capital(course)]
        if report.wipe.mean >= WORTH_A_WARNING:
            said.append(f"The party falls in {percent(report.wipe.mean)} of fights.")
        if report.stalemate.mean >= WORTH_A_WARNING:
            said.append(f"Neither side can win {percent(report.stalemate.mean)} of fights.")
        if self.unarmed:
            said.append(f"But no attacks are known for {listed(self.unarmed)}.")
        return " ".join(said)

    def labels(self) -> list[tuple[str, str | None, str]]:
        """Whose label it is, the label if there is one, and what it rests on."""
        book = self.book
        if book is None:
            lacking = "Needs a level for every hero, and a CR for every foe"
            return [("By the book", None, lacking), ("One level higher", None, lacking), self._measured_label()]
        steps = ", ".join(f"{label} {xp:,}" for label, xp in book.budgets.items())
        return [
            ("By the book", book.label, f"{book.xp:,} XP; {steps}"),
            ("One level higher", book.one_higher, "The advice of Desperation's author"),
            self._measured_label(),
        ]

    def _measured_label(self) -> tuple[str, str | None, str]:
        if self.like_xp is None:
            return "Measured", None, "Needs a class or Hit Dice for every hero"
        about = "more than" if self.off_the_scale else "as much as"
        return "Measured", self.measured, f"Costs {about} {self.like_xp:,} XP of foes under standard rules"

    def as_json(self) -> dict[str, Any]:
        return {"sentence": self.sentence, **asdict(self)}


def difficulty(encounter: Encounter, rules: Rules, fights: int = 1000, seed: int = 0, jobs: Jobs = 1) -> Difficulty:
    with pool_for(jobs) as workers:
        return judge(encounter, simulate(encounter, rules, fights, seed, workers), yardstick(encounter, workers))


def judge(encounter: Encounter, report: Report, scale: Yardstick | None) -> Difficulty:
    """From fights that have been played already."""
    cost = toll(encounter, report)
    blocks = [group.as_played for group in (*encounter.party, *encounter.foes)]
    unarmed = list(dict.fromkeys(block.name for block in blocks if not shared_sheet(block).actions))
    if scale is None:
        return Difficulty(report, cost, rating(encounter), None, None, False, unarmed)
    exact = scale.xp_for(cost.mean)
    # It is good to two figures at best. 2024's budgets are ceilings and 2014's floors, so round the same way.
    step = 10 ** max(0, len(str(int(exact))) - 2)
    rounded = step * (ceil if encounter.edition == 2024 else floor)(exact / step)
    return Difficulty(
        report, cost, rating(encounter), scale.label(cost.mean), rounded, cost.mean > scale.curve[-1][1], unarmed
    )


def a_chance(chance: float) -> str:
    """As people say it.

    >>> a_chance(0.13), a_chance(0.41), a_chance(0.8), a_chance(0.0021)
    ('a 1 in 8 chance', 'a 4 in 10 chance', 'an 8 in 10 chance', 'a 1 in 500 chance')
    """
    if chance >= 0.37:
        tenths = round(10 * chance)
        return _TENTHS.get(tenths, f"a {tenths} in 10 chance")
    one_in = round(1 / chance)
    if one_in > 20:
        one_in = round(one_in, 1 - len(str(one_in)))  # to one figure
    return f"a 1 in {one_in:,} chance"


def a_fight(label: str) -> str:
    return f"{'an' if label[0] in 'AEIOU' else 'a'} {label} fight"


def _plays_like(label: str) -> str:
    if label.startswith("Beyond "):
        return f"Plays harder than {a_fight(label.removeprefix('Beyond '))}"
    return f"Plays like {a_fight(label)}"


def _deaths(report: Report) -> str:
    if not report.heroes:
        return ""
    if not report.any_death.mean:
        return f", and no one died in {report.fights:,} {'fight' if report.fights == 1 else 'fights'}"
    first, *others = sorted(report.heroes, key=lambda hero: -hero.death.mean)
    if not others:
        return f", and {a_chance(report.any_death.mean)} that {first.name} dies"
    likeliest = f", most likely {first.name}" if first.death.mean > others[0].death.mean else ""
    return f", and {a_chance(report.any_death.mean)} that someone dies{likeliest}"
