"""Who takes part in the study, and what they fight."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import product
from random import Random

from lastgasp.errors import LastGaspError
from lastgasp.forecast.batches import check_seed
from lastgasp.forecast.budgets import DIFFICULTIES, budgets, monsters_by_xp
from lastgasp.forecast.sim import TEMPERS, Encounter, Group, tactics_from
from lastgasp.sheets.heroes import quick_hero
from lastgasp.sheets.statblock import StatBlock

EDITION = 2024
LEVELS = (1, 3, 5, 9, 13, 17)
SHAPES = {"lone": (1, 1), "group": (2, 4), "crowd": (6, 10)}  # the fewest foes and the most
ROLES = (
    ("barbarian", "fighter", "monk", "paladin"),
    ("bard", "cleric", "druid"),
    ("ranger", "rogue", "warlock"),
    ("sorcerer", "wizard"),
)
MOST_PARTIES = 200

# The ladder of difficulty. Rungs 0 to 2 are the book's; it goes on both ways in steps about as long as theirs.
BOOK = {label: rung for rung, label in enumerate(DIFFICULTIES[EDITION])}
RUNGS = range(-2, 6)
STEP = 1.5


class BadStudy(LastGaspError):
    pass


@dataclass(frozen=True)
class Setting:
    """One party's lot."""

    level: int
    shape: str
    temper: str
    seed: str


@dataclass(frozen=True)
class Design:
    parties: int = 8  # for each level, shape and temper
    seed: int = 1
    levels: tuple[int, ...] = LEVELS
    shapes: tuple[str, ...] = tuple(SHAPES)
    tempers: tuple[str, ...] = TEMPERS

    def __post_init__(self) -> None:
        if not 1 <= self.parties <= MOST_PARTIES:
            raise BadStudy(f"There can be 1 to {MOST_PARTIES} parties of each kind, not {self.parties:,}.")
        check_seed(self.seed)
        if not self.levels or not all(1 <= level <= 20 for level in self.levels):
            raise BadStudy("Choose levels from 1 to 20, like 3,5,9.")
        for what, chosen, known in (("foes", self.shapes, SHAPES), ("tempers", self.tempers, TEMPERS)):
            if not chosen or not all(word in known for word in chosen):
                raise BadStudy(f"Choose {what} from {', '.join(known)}.")

    def settings(self) -> list[Setting]:
        """A party's dice depend on its own lot alone, so a smaller study is a part of a larger one."""
        return [
            Setting(level, shape, temper, f"{self.seed} {level} {shape} {temper} {number}")
            for number, temper, shape, level in product(range(self.parties), self.tempers, self.shapes, self.levels)
        ]

    def command(self) -> str:
        words = ["lastgasp study", f"--parties {self.parties}", f"--seed {self.seed}"]
        for option, part in (("levels", "levels"), ("foes", "shapes"), ("tempers", "tempers")):
            if getattr(self, part) != getattr(Design(), part):
                words.append(f"--{option} {','.join(map(str, getattr(self, part)))}")
        return " ".join(words)


class Casting:
    """Draws a party, and then as many encounters for it as are asked for."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.draw = Random(setting.seed)
        self.party = tuple(Group(quick_hero({self.draw.choice(role): setting.level})) for role in ROLES)
        self.tactics = tactics_from(setting.temper)

    def encounter(self, rung: int) -> Encounter:
        count = self.draw.randint(*SHAPES[self.setting.shape])
        monster = self._monster(budget(self.setting.level, rung) / count)
        return Encounter(self.party, (Group(monster, count),), self.tactics)

    def seed(self) -> int:
        return self.draw.getrandbits(32)

    def _monster(self, xp: float) -> StatBlock:
        """From the XP just below or just above, with the odds that make it right on average."""
        by_xp = monsters_by_xp(EDITION)
        worths = sorted(by_xp)
        place = min(max(1, bisect_left(worths, xp)), len(worths) - 1)
        below, above = worths[place - 1], worths[place]
        return self.draw.choice(by_xp[above if self.draw.uniform(below, above) < xp else below])


def budget(level: int, rung: int) -> float:
    book = list(budgets([level] * len(ROLES), EDITION).values())
    nearest = min(max(rung, 0), len(book) - 1)
    return book[nearest] * STEP ** (rung - nearest)
