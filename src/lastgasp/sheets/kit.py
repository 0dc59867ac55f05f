"""The part of a sheet that prose or class levels supply."""

from dataclasses import dataclass, field

from lastgasp.rules.actions import Action, Routine
from lastgasp.rules.feature import Feature


@dataclass
class Kit:
    actions: list[Action] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    unmodelled: list[str] = field(default_factory=list)
    pact_slots: tuple[int, int] | None = None

    def __add__(self, other: "Kit") -> "Kit":
        """Where both have an action or a feature of one name, the second wins."""
        return Kit(
            list({action.name.lower(): action for action in self.actions + other.actions}.values()),
            list(dict.fromkeys(self.routines + other.routines)),
            list({feature.name.lower(): feature for feature in self.features + other.features}.values()),
            list(dict.fromkeys(self.unmodelled + other.unmodelled)),
            other.pact_slots or self.pact_slots,
        )
