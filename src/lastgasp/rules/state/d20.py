"""A d20 test: what is asked of the roller, and how the faces are read."""

from typing import Literal

from mypy_extensions import mypyc_attr

from lastgasp.rules.state.rolls import Modifier
from lastgasp.rules.state.terms import ADVANTAGE, DISADVANTAGE, Ability

# A "death" save is a save whose natural 1 and 20 matter. A "bare" one takes no modifier at all.
Kind = Literal["attack", "save", "check", "death", "bare"]


@mypyc_attr(acyclic=True, free_list_len=1)
class Result:
    def __init__(self, face: int, total: int, passed: bool, other: int = 0) -> None:
        self.face = face  # 0 when a player called only the total, or only whether it passed
        self.total = total
        self.passed = passed
        self.other = other  # the face that advantage or disadvantage set aside


@mypyc_attr(acyclic=True, free_list_len=1)
class Test:
    def __init__(self, why: str, kind: Kind, dc: int, bonus: int = 0, ability: Ability | None = None) -> None:
        self.why = why
        self.kind = kind
        self.dc = dc
        self.bonus = bonus
        self.ability = ability
        self.edge = 0
        self.dice: tuple[int, ...] = ()  # Bless and Bane
        self.critical_on = 20
        self.floor = 1  # a lower face counts as this
        self.against_effect = False
        self.magical = False
        self.threats: tuple[str, ...] = ()  # the conditions that it would avoid or end
        self.ends_turn = False  # so it is made on the roller's own turn, whatever has begun since
        self.lacks = ""  # the bonus that its sheet was never given, such as "Dex save"
        self.patient = 0  # the creature that `why` names

    def copy(self) -> "Test":
        twin = Test(self.why, self.kind, self.dc, self.bonus, self.ability)
        twin.edge, twin.dice, twin.critical_on, twin.floor = self.edge, self.dice, self.critical_on, self.floor
        twin.against_effect, twin.magical, twin.threats = self.against_effect, self.magical, self.threats
        twin.ends_turn, twin.lacks, twin.patient = self.ends_turn, self.lacks, self.patient
        return twin

    def add(self, modifier: Modifier) -> None:
        self.bonus += modifier.flat
        self.edge |= modifier.edge
        if modifier.dice:
            self.dice += modifier.dice

    @property
    def two_dice(self) -> bool:
        return self.edge == ADVANTAGE or self.edge == DISADVANTAGE

    def read(self, first: int, second: int = 0, extra: int = 0) -> Result:
        """The result when the d20s show these faces, and `extra` comes on top of the bonus."""
        if second and (second > first) == (self.edge == ADVANTAGE):
            first, second = second, first
        total = max(first, self.floor) + self.bonus + extra
        passed = total >= self.dc
        if self.kind == "attack" or self.kind == "death":
            passed = first >= self.critical_on or (passed and first != 1)
        return Result(first, total, passed, second)

    def extra_in(self, result: Result) -> int:
        """What came on top of the face and the bonus, such as Bless."""
        return result.total - max(result.face, self.floor) - self.bonus
