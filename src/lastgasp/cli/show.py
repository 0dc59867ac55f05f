"""`lastgasp show`: look at a sheet without storing it."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from lastgasp.sheets import readers
from lastgasp.sheets.readers import Draft
from lastgasp.sheets.statblock import BadSheet


def command(
    source: Annotated[
        list[str], typer.Argument(metavar="FILE|MONSTER|CLASS LEVEL", help="What to show; - reads a pipe.")
    ],
    edition: Annotated[int, typer.Option(help="Whose bestiary to use: 2014 or 2024.")] = 2024,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list of sheets as JSON.")] = False,
    as_yaml: Annotated[bool, typer.Option("--yaml", help="Print YAML that you can edit and import.")] = False,
) -> None:
    """Preview a file, a monster or a quick hero. Nothing is stored.

    Examples: lastgasp show party.csv; lastgasp show troll; lastgasp show cleric 5 --yaml
    """
    if edition not in (2014, 2024):
        raise typer.BadParameter("the editions are 2014 and 2024.", param_hint="--edition")
    if as_json and as_yaml:
        raise typer.BadParameter("choose one of --json and --yaml.")
    drafts = _drafts(source, edition)
    faults = [fault for fault in map(_fault, drafts) if fault]
    if as_json:
        print(json.dumps([sheet for sheet in map(_sheet, drafts) if sheet], ensure_ascii=False, indent=2))
    elif as_yaml:
        from lastgasp.sheets.export import to_yaml

        print(to_yaml(draft.block() for draft in drafts), end="")
    else:
        from lastgasp.cli.preview import print_previews

        print_previews(drafts)
    if faults:
        raise BadSheet("\n".join(faults))


def _drafts(words: list[str], edition: int) -> list[Draft]:
    source = " ".join(words)
    if source == "-":
        return readers.read_bytes(sys.stdin.buffer.read(readers.MOST_BYTES + 1), edition)
    if len(words) > 1 and all(map(_is_file, words)):
        return [draft for word in words for draft in readers.read_file(Path(word), edition)]
    return readers.read_file(Path(source), edition) if _is_file(source) else [readers.named(source, edition)]


def _is_file(source: str) -> bool:
    """Also when it only looks like one, so that a mistyped path is not answered with monsters' names."""
    looks_like_one = re.search(r"\.\w{1,5}$|^[./~]|\\", source)
    return bool(looks_like_one) or os.path.isfile(source)  # noqa: PTH113 (Path.is_file raises for a long name)


def _fault(draft: Draft) -> str:
    try:
        draft.block()
    except BadSheet as error:
        return str(error)
    return ""


def _sheet(draft: Draft) -> dict[str, Any] | None:
    """What the source does not say is null. A sheet with an impossible value is left out, and reported."""
    from lastgasp.sheets.summary import summary

    try:
        block = draft.preview()
    except BadSheet:
        return None
    account = {"derived": sorted(draft.derived), "missing": draft.missing, "unread": draft.unread}
    return summary(block) | dict.fromkeys(draft.missing) | {"format": draft.format, **account}
