"""Drafts that start from a bestiary monster or a quick hero."""

import re
from typing import Any

from lastgasp.sheets.readers.characters import class_levels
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

    # Every word counts here, so that a misspelt class is refused by name and not passed over.
    names = [
        word
        for word in re.findall(r"[^\W\d]+", re.sub(r"\(.*?\)", "", text[:200]).lower())
        if word not in ("level", "and")
    ]
    numbers = re.findall(r"-?\d{1,9}", text[:200])
    levels = dict(zip(names, map(int, numbers), strict=True)) if len(names) == len(numbers) else class_levels(text)
    if not levels:
        raise BadFile(f"{quoted(text)} is not a class and level. Write it like 'cleric 5' or 'fighter 3 / wizard 2'.")
    draft.derive(**values_of(quick_hero(levels)))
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
