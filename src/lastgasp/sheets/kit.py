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
