"""Find where each stat block starts, among whatever else is on the page."""

import re
from dataclasses import dataclass
from itertools import takewhile

from lastgasp.sheets import bestiary
from lastgasp.sheets.readers.markup import Line
from lastgasp.sheets.readers.pasted.labels import KIND, field_of, section_of

_PAGE_NUMBER = re.compile(r"(?P<book>\S+ )?p\.? ?\d+")  # 5etools shows the book and the page under the name
_VITALS_WITHIN = 6  # lines, from the first of AC, HP and Initiative to the last
_KIND_WITHIN = 3  # lines above the fields
_HEADING_WITHIN = 15  # lines above the fields, with lore in between


@dataclass(frozen=True)
class Start:
    name: str
    kind: str  # "Large giant, chaotic evil"
    first_line: int
    first_field: int


def find_starts(page: list[Line]) -> list[Start]:
    numbers = [number for number, line in enumerate(page) if line.text]
    lines = [page[number] for number in numbers]
    vitals = [_vital(line.text) for line in lines]
    starts = []
    free = 0  # the first line that no earlier stat block's top has taken
    for place, vital in enumerate(vitals):
        if place < free or not vital:
            continue
        ahead = range(place, min(place + _VITALS_WITHIN, len(lines)))
        own = list(takewhile(lambda at: not KIND.match(lines[at].text), ahead))
        found = {vitals[at]: at for at in reversed(own) if vitals[at] in ("ac", "hp")}
        first = place
        while first > free and _is_field(lines[first - 1].text) and place - first < _VITALS_WITHIN:
            first -= 1
        title = _title(lines[max(free, first - _HEADING_WITHIN) : first])
        kind = next(filter(_is_kind, reversed(title)), None)
        # Two signs out of three, since a wrapped sentence can start with "AC 15" too.
        if len(found) + bool(kind) >= 2:
            name = title[0].text if title and title[0] is not kind else ""
            starts.append(Start(name, kind.text if kind else "", numbers[first - len(title)], numbers[first]))
            free = max(found.values()) + 1
    return starts


def _vital(text: str) -> str:
    field, value = field_of(text)
    return field if field in ("ac", "hp", "initiative") and re.match(r"[-+−–(]?\d", value) else ""


def _is_field(text: str) -> bool:
    """A label and a value. "Treasure Golem" is a name."""
    field, value = field_of(text)
    return bool(field) and (":" in text or value[:1].isdigit())


def _title(above: list[Line]) -> list[Line]:
    """The lines from the name to the fields. Lore may come between them if the name is a heading."""
    upward = above[::-1]
    kind = next((at for at, line in enumerate(upward[:_KIND_WITHIN]) if _is_kind(line)), -1)
    name = _past_the_source(upward, kind + 1)
    if name < len(upward) and not _is_sentence(upward[name]):
        return above[-name - 1 :]
    heading = next((at for at, line in enumerate(upward) if line.heading), None)
    if heading is not None and not section_of(upward[heading].text):
        return above[-heading - 1 :]
    return above[len(above) - kind - 1 :]  # it has no name


def _is_sentence(line: Line) -> bool:
    return line.text.endswith((".", "!", "”", '"')) and not line.text.istitle() and not line.heading


def _is_kind(line: Line) -> bool:
    """Without a comma or a creature type, "Large Pete" is a name."""
    names_a_type = any(kind[:-1] in line.text.lower() for kind in bestiary.TYPES)
    return bool(KIND.match(line.text)) and ("," in line.text or (names_a_type and not line.heading))


def _past_the_source(upward: list[Line], at: int) -> int:
    page = _PAGE_NUMBER.fullmatch(upward[at].text) if at < len(upward) else None
    if not page:
        return at
    return at + 1 if page["book"] else at + 2
