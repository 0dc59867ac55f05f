"""One hit's damage, and what a creature's defences make of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from lastgasp.rules.terms import Ability, Quality

if TYPE_CHECKING:
    from lastgasp.rules.creature import Creature
    from lastgasp.rules.sheet import Defence


@dataclass
class Hit:
    """Damage by type, before defences. Queued hits are shared, so change one with `replace`."""

    amounts: dict[str, int]
    critical: bool = False
    subdue: bool = False
    quality: Quality = "plain"
    halved: str = ""  # by "the save", or by the name of a feature
    save: Ability | None = None  # the save that halves it, whether made or not
    from_attack: bool = False
    melee: bool = False
    by: int = 0


Response = Literal["immune", "resisted", "vulnerable"]


def halved(amounts: dict[str, int]) -> dict[str, int]:
    """Half of each type, rounded so that the parts still add up to half of the whole."""
    halves: dict[str, int] = {}
    so_far = 0
    for kind, amount in amounts.items():
        halves[kind] = (so_far + amount) // 2 - so_far // 2
        so_far += amount
    return halves


def responses(creature: Creature, kind: str, quality: Quality) -> list[Response]:
    """The defences that meet one type of damage, in the order in which they apply."""
    sheet = creature.sheet
    if _covers(sheet.immune, kind, quality):
        return ["immune"]
    found: list[Response] = []
    if _covers(sheet.resist, kind, quality) or any(kind in row.resists for row in creature.in_force()):
        found.append("resisted")
    if _covers(sheet.vulnerable, kind, quality):
        found.append("vulnerable")
    return found


def respond(amount: int, response: Response) -> int:
    if response == "immune":
        return 0
    return amount // 2 if response == "resisted" else amount * 2


def damage_taken(creature: Creature, hit: Hit) -> dict[str, int]:
    """Immunity gives 0; resistance halves; then vulnerability doubles. What is left is the damage."""
    amounts = halved(hit.amounts) if hit.halved else hit.amounts
    sheet = creature.sheet
    if not (sheet.immune or sheet.resist or sheet.vulnerable or creature.conditions):
        return amounts
    taken: dict[str, int] = {}
    for kind, amount in amounts.items():
        for response in responses(creature, kind, hit.quality):
            amount = respond(amount, response)
        taken[kind] = amount
    return taken


def _covers(defence: Defence, kind: str, quality: Quality) -> bool:
    if kind not in defence:
        return False
    gets_past = defence[kind]
    return gets_past is None or (quality != "magic" and quality != gets_past)
