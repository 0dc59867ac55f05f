"""The campaign's sheets as they stand: those that are saved, and the party's, with any corrections made at the table.

Each has an id, by which creatures and encounters know it. A sheet that is not saved yet already has the id that it
will be saved under.
"""

from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING

from lastgasp.rules.state.creature import Creature
from lastgasp.sheets import bestiary
from lastgasp.sheets.statblock import StatBlock, stat_block
from lastgasp.table.campaign import Campaign, Damaged
from lastgasp.table.library import saved_sheet
from lastgasp.table.my_hero import is_the_stand_in
from lastgasp.table.sheet_cache import SheetCache, key_of, text_of
from lastgasp.table.state import State

if TYPE_CHECKING:
    from lastgasp.table.table import Table


def id_for_copies(block: StatBlock) -> str:
    """For a correction of something that has no sheet, such as an SRD monster, whatever HP it was given."""
    return f"copy-{key_of(text_of(block if block.hero else block.model_copy(update={'max_hp': 1})))}"


def original(block: StatBlock) -> StatBlock:
    """The SRD's monster, if this is one that has only been given other HP."""
    if block.edition and block.name in bestiary.names(block.edition):
        monster = bestiary.monster(block.name, block.edition)
        if id_for_copies(monster) == id_for_copies(block):
            return monster
    return block


def known_block(sheets: SheetCache, key: str) -> StatBlock | None:
    """One that the table has seen."""
    with suppress(Damaged):
        return sheets.block(sheets.stored_sheet(key))
    return None


def seats(state: State, campaign: Campaign) -> dict[str, Creature]:
    """The party, by id. A hero stands for the sheet that they came from, unless others came from it too."""
    party = [it for it in state.scene.side("party") if not is_the_stand_in(it, campaign)]
    users = Counter(state.sheet_ids.get(member.id) for member in party)

    def id_of(member: Creature) -> str:
        id = state.sheet_ids.get(member.id)
        if id and member.hero and users[id] == 1:
            kept = campaign.kept("sheet", id)
            if not kept or kept.value.get("hero"):
                return id
        return f"creature-{member.id}"

    return {id_of(member): member for member in party}


class Roster:
    def __init__(self, table: "Table") -> None:
        self.campaign, self.state = table.campaign, table.state
        self.seats = seats(self.state, self.campaign)
        self.party = {id: _renamed(table.sheets.block(it.sheet), it.name) for id, it in self.seats.items()}

    def sheet(self, id: str) -> StatBlock | None:
        return self.party.get(id) or saved_sheet(self.campaign, id)

    def id_called(self, name: str) -> str:
        """Empty if neither a saved sheet nor anyone of the party has that name."""
        seated = (id for id, block in self.party.items() if block.name.casefold() == name.casefold())
        return self.campaign.id_of("sheet", name) or next(seated, "")

    def id_of(self, block: StatBlock) -> str:
        """Empty unless it is that very sheet, and not just a namesake."""
        seated = (id for id, it in self.party.items() if it == block)
        saved = self.campaign.id_of("sheet", block.name)
        return next(seated, saved if saved_sheet(self.campaign, saved) == block else "")

    def all(self) -> dict[str, StatBlock]:
        """By name. Those of the party who only use a saved sheet, as a pack of wolves does, are not listed."""
        values = self.campaign.shelf("sheet")
        found = {id: stat_block(values[name]) for id, name in self.campaign.names("sheet").items() if name in values}
        came_from = {id: self.state.sheet_ids.get(member.id) for id, member in self.seats.items()}
        found |= {id: block for id, block in self.party.items() if id in found or came_from[id] not in found}
        return dict(sorted(found.items(), key=lambda pair: pair[1].name.casefold()))


def _renamed(block: StatBlock, name: str) -> StatBlock:
    return block.model_copy(update={"name": name})
