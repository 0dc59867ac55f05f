"""Tell the format from the content, and hand it to its reader."""

import re
import unicodedata
from pathlib import Path

from lastgasp.sheets.readers import dndbeyond, fivetools, foundry, improved_initiative, obsidian, own, party_csv, pasted
from lastgasp.sheets.readers.documents import (
    MOST_TEXT,
    BadFile,
    check_size,
    load_json,
    load_yaml,
    read_path_text,
    text_of,
)
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.readers.node import Node

# Each has `recognises(data)` and `read(data, edition)`. Ours is the least particular, so it is asked last.
_DATA_READERS = (dndbeyond, foundry, improved_initiative, fivetools, obsidian, own)
_FENCED = re.compile(r"\s*+```(?!statblock)\w*(\n(?:(?!```).*\n)*+)```\s*")  # as copied from a chat or a wiki
_JSON = re.compile(r'\s*+(?://.*\s*+)*+(?:\[\s*)*(?:\{\s*(?:["“}]|$)|\]|$)')
_YAML_KEY = re.compile(r"""(?:^[ -]*|[{,] *)["']?(?:name|class|monster|party|foes|creatures)["']? *:""", re.M)
_YAML_START = re.compile(r"""(?:(?: *#.*|---| *)\n)*+ *(?:[-\[{]|["']?\w[\w ]{0,30}["']? *:)""")
_FORMATS = (
    "Last Gasp reads stat blocks with Armor Class and Hit Points lines, Homebrewery, Obsidian Fantasy Statblocks, "
    "D&D Beyond characters, Foundry actors, 5etools homebrew, Improved Initiative, its own YAML, "
    "and a party as CSV with Name and HP columns."
)


def read_file(path: Path | str, edition: int = 2024) -> list[Draft]:
    return read_text(read_path_text(path), edition)


def read_bytes(data: bytes, edition: int = 2024) -> list[Draft]:
    return read_text(text_of(data), edition)


def read_text(text: str, edition: int = 2024) -> list[Draft]:
    """At least one draft, or a `LastGaspError`. `edition` picks the bestiary for sheets that start from a monster."""
    check_size(len(text))
    text = unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff")))
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if not text.strip():
        raise BadFile("There is nothing to read: the text is empty.")
    if "\0" in text:
        raise BadFile("This is not UTF-8 text. Save it as UTF-8 text or CSV, or copy its text and paste that.")
    drafts = _read_data(Node(load_json(text)), edition) if _JSON.match(text) else _read_writing(text, edition)
    if not drafts:
        raise BadFile(f"No creature was found here. {_FORMATS}")
    return drafts


def _read_data(data: Node, edition: int) -> list[Draft]:
    return next((reader.read(data, edition) for reader in _DATA_READERS if reader.recognises(data)), [])


def _read_writing(text: str, edition: int) -> list[Draft]:
    check_size(len(text), MOST_TEXT)
    if drafts := obsidian.read_note(text, edition):
        return drafts
    looks_like_yaml = _YAML_START.match(text) and _YAML_KEY.search(text.lower())
    has_front_matter = text.startswith("---") and "\n---\n" in text
    if looks_like_yaml and _YAML_KEY.search(text) and not has_front_matter:
        return _read_data(Node(load_yaml(text)), edition)
    if (drafts := party_csv.read(text)) or not looks_like_yaml:
        return drafts or pasted.read(text)
    # "Name: Ash" above "HP: 9" is YAML with capitals if all of it fits, and otherwise a stat block with colons.
    try:
        return _read_data(Node(load_yaml(text)), edition) or pasted.read(text)
    except BadFile:
        if drafts := pasted.read(text):
            return drafts
        raise
