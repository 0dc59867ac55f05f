"""The character and monster files that a command is given."""

# ruff: noqa: PTH111, PTH113, PTH207 (pathlib raises on a long name or an unknown ~user, and takes no whole pattern)

import glob
import os

from lastgasp.errors import LastGaspError
from lastgasp.sheets.readers import BadFile, Draft, read_file
from lastgasp.sheets.statblock import printable


def paths_of(word: str) -> list[str]:
    """The files that a word names. Windows' shells leave * and ~ for the program to fill in."""
    path = os.path.expanduser(word)
    return [path] if os.path.isfile(path) else sorted(filter(os.path.isfile, glob.glob(path)))


def read_files(words: list[str], edition: int) -> list[Draft]:
    """Where there are several files, an error says which of them it is about."""
    paths = [path for word in words for path in paths_of(word) or [word]]
    if len(paths) == 1:
        return read_file(paths[0], edition)
    drafts = []
    for path in paths:
        try:
            drafts += read_file(path, edition)
        except LastGaspError as error:
            raise BadFile(f"{printable(path)}: {error}") from None
    return drafts
