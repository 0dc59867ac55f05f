"""Drafts that start from a bestiary monster or a quick hero."""

from typing import Any

from lastgasp.sheets.readers.characters import checked_levels, class_levels
from lastgasp.sheets.readers.documents import BadFile, quoted
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.statblock import StatBlock


def values_of(block: StatBlock) -> dict[str, Any]:
    return {**block.model_dump(mode="json", exclude_defaults=True), "ac": block.ac}


def start_from_monster(draft: Draft, name: str, edition: int) -> None:
    from lastgasp.sheets.bestiary import monster

    draft.state(**values_of(monster(name, edition)))


def start_from_class(draft: Draft, text: str) -> None:
    from lastgasp.sheets.heroes import quick_hero

    levels = class_levels(text)
    if not levels:
        raise BadFile(f"{quoted(text)} is not a class and level. Write it like 'cleric 5' or 'fighter 3 / wizard 2'.")
    draft.derive(**values_of(quick_hero(checked_levels(levels))))
    draft.derived -= {"name", "hero", "classes", "edition"}


def start_from_namesake(draft: Draft, name: str, edition: int) -> None:
    """For another program's "like this monster, but": only an exact name will do, from either edition."""
    from lastgasp.sheets.bestiary import monsters

    for book in (2014, 2024) if edition == 2014 else (2024, 2014):
        for block in monsters(book):
            if block.name.casefold() == name.casefold():
                draft.derive(**values_of(block))
                draft.derived -= {"name", "edition"}
                return
    draft.state(name=name)
    draft.skip("Based on a creature that is not in the file or the bestiary", name)
