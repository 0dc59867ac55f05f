"""One hit's damage, and what a creature's defences make of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from mypy_extensions import mypyc_attr

from lastgasp.rules.state.conditions import PETRIFIED
from lastgasp.rules.state.terms import Ability, Quality

if TYPE_CHECKING:
    from lastgasp.rules.state.creature import Creature


@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False)
class Hit:
    """Damage by type, before defences. Queued hits are shared, so change only a copy."""

    amounts: dict[str, int]
    critical: bool = False
    subdue: bool = False
    quality: Quality = "plain"
    halved: str = ""  # by "the save", or by the name of a feature
    save: Ability | None = None  # the save that halves it, whether made or not
    from_attack: bool = False
    melee: bool = False
    by: int = 0

    def __init__(
        self, amounts: dict[str, int], critical: bool = False, subdue: bool = False, quality: Quality = "plain",
        halved: str = "", save: Ability | None = None, from_attack: bool = False, melee: bool = False, by: int = 0,
    ) -> None:  # fmt: skip
        self.amounts = amounts
        self.critical = critical
        self.subdue = subdue
        self.quality = quality
        self.halved = halved
        self.save = save
        self.from_attack = from_attack
        self.melee = melee
        self.by = by

    def copy(self) -> Hit:
        return Hit(
            self.amounts, self.critical, self.subdue, self.quality, self.halved, self.save,
            self.from_attack, self.melee, self.by,
        )  # fmt: skip


Response = Literal["immune", "resisted", "vulnerable"]


def halved(amounts: dict[str, int]) -> dict[str, int]:
    """Half of each type, rounded so that the parts still add up to half of the whole."""
    halves: dict[str, int] = {}
    so_far = 0
    for kind, amount in amounts.items():
        halves[kind] = (so_far + amount) // 2 - so_far // 2
        so_far += amount
    return halves


def lessened(hit: Hit, spared: int) -> Hit:
    """With so much taken off, from its first type of damage onwards."""
    less = hit.copy()
    less.amounts = {}
    for kind, amount in hit.amounts.items():
        less.amounts[kind] = max(0, amount - max(0, spared))
        spared -= amount - less.amounts[kind]
    return less


def responses(creature: Creature, kind: str, quality: Quality) -> list[Response]:
    """The defences that meet one type of damage, in the order in which they apply."""
    sheet, in_force = creature.sheet, creature.in_force()
    if (kind in sheet.immune and _holds(sheet.immune[kind], quality)) or kind in in_force.immune:
        return ["immune"]
    if kind == "poison" and creature.rules.edition == 2014 and PETRIFIED.name in in_force.names:
        return ["immune"]
    found: list[Response] = []
    if (kind in sheet.resist and _holds(sheet.resist[kind], quality)) or kind in in_force.resists:
        found.append("resisted")
    if (kind in sheet.vulnerable and _holds(sheet.vulnerable[kind], quality)) or kind in in_force.vulnerable:
        found.append("vulnerable")
    return found


def adjusted(amounts: dict[str, int], by: int) -> dict[str, int]:
    """Ruling: what is added to a hit, or taken off it, goes to its first type of damage, and then to the next."""
    changed: dict[str, int] = {}
    for kind, amount in amounts.items():
        changed[kind] = max(0, amount + by) if amount else 0
        by -= changed[kind] - amount
    return changed


def respond(amount: int, response: Response) -> int:
    if response == "immune":
        return 0
    return amount // 2 if response == "resisted" else amount * 2


def damage_taken(creature: Creature, hit: Hit) -> dict[str, int]:
    """Flat changes come first. Then immunity gives 0, resistance halves, and last, vulnerability doubles."""
    amounts = halved(hit.amounts) if hit.halved else hit.amounts
    in_force = creature.in_force()
    if not (creature.sheet.meets_damage or in_force.meets_damage):
        return amounts
    if in_force.damage_taken:
        amounts = adjusted(amounts, in_force.damage_taken)
    taken: dict[str, int] = {}
    for kind, amount in amounts.items():
        for response in responses(creature, kind, hit.quality):
            amount = respond(amount, response)
        taken[kind] = amount
    return taken


def _holds(gets_past: Quality | None, quality: Quality) -> bool:
    """Whether a defence holds against a weapon of this quality."""
    return gets_past is None or (quality != "magic" and quality != gets_past)
