"""`lastgasp show`: look at a sheet without storing it."""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from lastgasp.cli.sheet_files import paths_of, read_files
from lastgasp.forecast.writing import write_files
from lastgasp.sheets import bestiary, readers
from lastgasp.sheets.export import to_yaml
from lastgasp.sheets.readers import BadFile, Draft
from lastgasp.sheets.statblock import BadSheet, StatBlock, printable
from lastgasp.sheets.summary import summary

_LIKE_A_PATH = re.compile(r"\.\w{1,5}$|^[./~]|[\\*]")


def command(
    source: Annotated[
        list[str], typer.Argument(metavar="WHAT", help="Files, a monster, or a class and level; - reads a pipe.")
    ],
    edition: Annotated[int, typer.Option(metavar="YEAR", help="Whose bestiary to use: 2024 or 2014.")] = 2024,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list of sheets as JSON.")] = False,
    as_yaml: Annotated[bool, typer.Option("--yaml", help="Print YAML that you can edit and import.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write that YAML to a new file.")] = None,
) -> None:
    """Preview a file, a monster or a quick hero. Nothing is stored.

    \b
    Examples:
      lastgasp show party.csv
      lastgasp show troll --edition 2014
      lastgasp show cleric 5 --out healer.yaml
    """
    if edition not in bestiary.EDITIONS:
        raise typer.BadParameter("the editions are 2024 and 2014.", param_hint="--edition")
    if as_json and (as_yaml or out):
        raise typer.BadParameter("--json goes with neither --yaml nor --out. Keep one.")
    drafts = _drafts(source, edition)
    if as_json:
        print(json.dumps([_as_json(draft, block) for draft, block in _previews(drafts)], indent=2))
    elif not (as_yaml or out):
        from lastgasp.cli.preview import print_previews  # Rich is slow to load

        print_previews(_previews(drafts))
    blocks = _complete(drafts)
    if out:
        _write(out, to_yaml(blocks))
    elif as_yaml:
        print(to_yaml(blocks), end="")


def _drafts(words: list[str], edition: int) -> list[Draft]:
    """A path with spaces in it needs no quotes, and a mistyped one is not answered with monsters' names."""
    whole = " ".join(words)
    if whole == "-":
        return readers.read_bytes(sys.stdin.buffer.read(readers.MOST_BYTES + 1), edition)
    if paths_of(whole):
        return read_files([whole], edition)
    if all(paths_of(word) or _LIKE_A_PATH.search(word) for word in words):
        return read_files(words, edition)
    return read_files([whole], edition) if _LIKE_A_PATH.search(whole) else [readers.named(whole, edition)]


def _previews(drafts: list[Draft]) -> list[tuple[Draft, StatBlock]]:
    """A sheet with an impossible value has none, and `_complete` says why."""
    previews = []
    for draft in drafts:
        with suppress(BadSheet):
            previews.append((draft, draft.preview()))
    return previews


def _complete(drafts: list[Draft]) -> list[StatBlock]:
    """Every sheet, or an error that names each one that is unfit to play."""
    blocks, faults = [], []
    for draft in drafts:
        try:
            blocks.append(draft.block())
        except BadSheet as error:
            faults.append(str(error))
    if faults:
        raise BadSheet("\n".join(faults))
    return blocks


def _as_json(draft: Draft, block: StatBlock) -> dict[str, Any]:
    """What the source does not say is null."""
    account = {"derived": sorted(draft.derived), "missing": draft.missing, "unread": draft.unread}
    return summary(block) | dict.fromkeys(draft.missing) | {"format": draft.format, **account}


def _write(path: Path, text: str) -> None:
    """Never over another file, which may be the very one that was read."""
    if path.exists():
        raise BadFile(f"Cannot write {printable(str(path))}: It is already there. Choose another --out file.")
    write_files({path: text})
    print(f"Wrote {printable(str(path))}.")
