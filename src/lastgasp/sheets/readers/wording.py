"""Attacks that a source holds as data, written out as a 2024 stat block would."""

from dataclasses import dataclass

from lastgasp.dice import Dice, dice
from lastgasp.sheets.statblock import one_line

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
MOST_ATTACKS = len(_COUNTS)


@dataclass(frozen=True)
class Damage:
    dice: Dice
    type: str = ""

    def __str__(self) -> str:
        formula = str(self.dice).replace("+", " + ").replace("-", " - ")
        amount = f"{max(int(self.dice.average), 0)} ({formula})" if self.dice.sides else max(self.dice.bonus, 0)
        return f"{amount} {self.type.title()}".strip()


def dice_in(text: str) -> Dice:
    """Dice as a file has them. An error quotes the text, so it is made safe first."""
    return dice(one_line(text))


def damage_words(parts: list[Damage]) -> str:
    """Up to the last "damage", which is left for the sentence to supply."""
    return " damage plus ".join(map(str, parts))


def attack_roll(bonus: int, reach: int = 0, near: int = 0, far: int = 0) -> str:
    """With a reach it is melee, with a range it is ranged, and with both it can be thrown."""
    distance = f"range {near}/{far} ft" if far > near else f"range {near} ft"
    if not near:
        return f"Melee Attack Roll: {bonus:+}, reach {reach or 5} ft"
    if not reach:
        return f"Ranged Attack Roll: {bonus:+}, {distance}"
    return f"Melee or Ranged Attack Roll: {bonus:+}, reach {reach} ft. or {distance}"


def attack(roll: str, parts: list[Damage]) -> str:
    return f"{roll}. Hit: {damage_words(parts)} damage." if parts else f"{roll}."


def multiattack(counts: dict[str, int]) -> str:
    parts = [f"{_COUNTS[count - 1]} {name} attack{'s' * (count > 1)}" for name, count in counts.items()]
    listed = " and ".join(parts) if len(parts) < 3 else f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return f"It makes {listed}."
