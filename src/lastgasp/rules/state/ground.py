"""Who is near whom. The table leaves that to the DM; the simulator keeps positions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from lastgasp.rules.state.actions import Attack
    from lastgasp.rules.state.creature import Creature


@dataclass(frozen=True)
class Situation:
    """What an attack needs to know about the battlefield."""

    feet: int = 5
    ally_near: bool = False  # an ally of the attacker who can act is within 5 feet of the target
    crowded: bool = False  # an enemy who can act is within 5 feet of the attacker
    charged: bool = False
    cover: int = 0  # added to the target's AC
    edge: int = 0  # advantage or disadvantage that the DM grants
    subdue: bool = False


TOE_TO_TOE: Final = Situation()
AT_RANGE: Final = Situation(feet=10)


@mypyc_attr(allow_interpreted_subclasses=True)
class Ground:
    """Knows no positions: melee is at arm's length, shots are at short range, and no one else is near."""

    def situation(self, attacker: Creature, target: Creature, attack: Attack) -> Situation:
        return TOE_TO_TOE if attack.reach else AT_RANGE

    def around(self, creature: Creature, feet: int) -> list[Creature]:
        """The others that are known to be within so many feet."""
        return []

    def may_be_within(self, creature: Creature, other: Creature, feet: int) -> bool:
        """Whether it is worth offering a reaction that needs the two to be so close."""
        return True

    def admit(self, newcomer: Creature, beside: Creature) -> None:
        """A creature has come into being in the middle of a fight."""

    def refit(self, creature: Creature) -> None:
        """It has another sheet now."""

    def guardians(self, creatures: dict[int, Creature]) -> list[Creature]:
        """Those who have a feature that `guards`."""
        return [creature for creature in creatures.values() if creature.sheet.hooks.guards]

    def receive(self, creature: Creature) -> None:
        """A creature that was coming has arrived."""

    def push(self, creature: Creature, by: Creature, feet: int) -> None:
        """It may be pushed so far straight away."""

    def knows_positions(self) -> bool:
        """If not, an area that seems empty may yet have someone in it."""
        return False

    def threatened(self, creature: Creature) -> bool:
        """Whether it is known to be within a hostile creature's reach."""
        return False
