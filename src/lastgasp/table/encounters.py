"""The encounters that a campaign keeps. The names of `Plan`'s fields are part of the campaign format."""

import dataclasses
import re
from contextlib import suppress
from itertools import chain, count
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from lastgasp.forecast.sim import MOST_CREATURES, BadEncounter, Encounter, Group, tactics_from
from lastgasp.forecast.sim.encounter import roll_call
from lastgasp.sheets.statblock import LONGEST_NAME, StatBlock, as_name
from lastgasp.table.campaign import DAMAGED, Campaign
from lastgasp.table.names import ambiguous, closest, unknown


class AlreadySaved(BadEncounter):
    pass


class Row(BaseModel):
    """It holds the whole stat block, so that no later change to a sheet or to the bestiary alters the fight."""

    block: StatBlock
    count: int = 1
    minion: bool = False
    max_hp: int | None = None
    hp: int | None = None
    exhaustion: int = Field(default=0, ge=0, le=5)

    def group(self) -> Group:
        return Group(**dict(self))


Rows = Annotated[list[Row], Field(max_length=MOST_CREATURES)]


class Plan(BaseModel):
    """An encounter as plain JSON. While it is being built, a side may be empty."""

    name: str = ""
    edition: Literal[2014, 2024] = 2024
    tactics: dict[str, str | int] = {}
    party: Rows = []
    foes: Rows = []

    @classmethod
    def of(cls, encounter: Encounter) -> Self:
        sides = {side: [vars(group) for group in getattr(encounter, side)] for side in ("party", "foes")}
        rest = {"name": encounter.name, "edition": encounter.edition, "tactics": dataclasses.asdict(encounter.tactics)}
        return cls.model_validate(rest | sides)

    def encounter(self) -> Encounter:
        party, foes = (tuple(row.group() for row in side) for side in (self.party, self.foes))
        return Encounter(party, foes, tactics_from(self.tactics), as_name(self.name), self.edition)

    def as_json(self) -> dict[str, Any]:
        return {**self.model_dump(mode="json", exclude_defaults=True), "edition": self.edition}


def saved_encounters(campaign: Campaign) -> list[Encounter]:
    return [_read(name, stored) for name, stored in campaign.shelf("encounter").items()]


def saved_encounter(campaign: Campaign, typed: str, exactly: bool = False) -> Encounter:
    """By its name in any case or, unless `exactly`, by a part of it that no other shares."""
    shelf = campaign.shelf("encounter")
    typed = as_name(typed)
    found = [name for name in closest(typed, shelf) if not exactly or name.casefold() == typed.casefold()]
    if len(found) != 1:
        raise ambiguous(typed, found) if found else unknown(typed, shelf, "saved encounter called")
    return _read(found[0], shelf[found[0]])


def discard_encounter(campaign: Campaign, name: str) -> None:
    """Only by its whole name, since there is no undoing it."""
    campaign.discard("encounter", saved_encounter(campaign, name, exactly=True).name)


def keep_encounter(campaign: Campaign, encounter: Encounter, replace: bool, remedy: str) -> str:
    """Returns the name that it is kept under. `remedy` says how to ask for a namesake to be replaced."""
    plan = Plan.of(encounter)
    plan.name = _name_for(encounter)
    with campaign.writing():
        if not replace and campaign.fetch("encounter", plan.name) not in (None, plan.as_json()):
            raise AlreadySaved(f"A different encounter is already saved as {plan.name}. {remedy}")
        campaign.keep("encounter", plan.name, plan.as_json())
    return plan.name


def keep_beside(campaign: Campaign, encounter: Encounter) -> str:
    """If a different one has its name, it is kept as "Name (2)"."""
    name = _name_for(encounter)
    stem = re.sub(r" \([0-9]+\)$", "", name)[: LONGEST_NAME - 10]
    names = chain([name], (f"{stem} ({number})" for number in count(2)))
    while True:
        with suppress(AlreadySaved):
            return keep_encounter(campaign, dataclasses.replace(encounter, name=next(names)), False, "")


def _name_for(encounter: Encounter) -> str:
    return as_name(encounter.name) or as_name(roll_call(encounter.foes))


def _read(name: str, stored: object) -> Encounter:
    try:
        return Plan.model_validate(stored).encounter()
    except ValidationError:
        raise BadEncounter(f"The saved encounter {name} cannot be read. {DAMAGED}") from None
