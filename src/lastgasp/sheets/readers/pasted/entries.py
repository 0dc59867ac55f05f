"""The lower part of a pasted stat block: named paragraphs under headings, however the lines were wrapped."""

import re
from dataclasses import dataclass, field

from lastgasp.sheets.readers import phrases
from lastgasp.sheets.readers.draft import SECTIONS, Draft
from lastgasp.sheets.readers.markup import Line
from lastgasp.sheets.readers.pasted.labels import section_of
from lastgasp.sheets.statblock import LONGEST_TEXT

_AFTERWORD = re.compile(r"(?:Habitat|Treasure|Environment|Source|Monster Tags):")
_NAME = re.compile(r"([^\W\d_][^.:!?()]{0,60}(?:\([^()]{1,80}\))?)(?:[.:]|(?<=[!?])|(?=[!?]))[!?]?(?: |$)")
_SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "with"}
_SENTENCE = re.compile(r"(?:The|An?|It|Its|If|On|In|This|That|They|He|She|Each|While|When|Otherwise|Half|Roll)\b")
_SPELL_LIST = re.compile(
    r"(?:cantrips?\b|at will\b|\d ?/ ?(?:day|rest)|\d\w\w(?:[-–]\d\w\w)?[- ]level \()[^:]{0,30}:", re.I
)
_PART_OF_AN_ACTION = re.compile(
    r"(?:hit|miss|hit or miss|(?:\w+ )?failures?(?: .*)?|success|trigger|response|\w+ saving throw"
    r"|(?:melee|ranged)(?: .*)? attack(?: roll)?|legendary action uses)(?:[:.]|$)",
    re.I,
)


@dataclass
class _Passage:
    section: str
    name: str = ""
    paragraphs: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.paragraphs)

    @property
    def could_end(self) -> bool:
        last = self.paragraphs[-1] if self.paragraphs else "."
        return last.rstrip("\"”’')").endswith((".", "!", "?")) or bool(_SPELL_LIST.match(last) and last[-1] not in ",:")

    def offers(self, name: str) -> bool:
        """Fire Breath is one of the choices in "Breath Weapons (Recharge 5-6)", and shares its recharge."""
        kind = name.rstrip(".: ").rpartition(" ")[2]
        return kind in self.name and "(" not in name and "following" in "".join(self.paragraphs[:1])

    def add(self, text: str, *, after_gap: bool) -> None:
        if not self.paragraphs or (after_gap and self.could_end) or _SPELL_LIST.match(text):
            self.paragraphs += [text] if text else []
        elif len(self.paragraphs[-1]) <= LONGEST_TEXT:
            self.paragraphs[-1] = unwrapped(self.paragraphs[-1], text)


def unwrapped(before: str, after: str) -> str:
    """Two lines as one. A hyphen at the break stays only where it belongs, as in "20-foot-radius"."""
    if not re.search(r"\w-$", before[-2:]):
        return f"{before} {after}".strip()
    belongs = re.search(r"(\d|\bfoot|\bnon|\bhalf|\dth|\d[snr][td])-$", before[-8:]) or not after[:1].islower()
    return (before if belongs else before[:-1]) + after


def starts_entries(line: Line) -> bool:
    is_heading = line.heading or (line.text[:1].isupper() and section_of(line.text))
    return bool(is_heading or _name_in(line))


def read_entries(draft: Draft, lines: list[Line]) -> None:
    for passage in _passages(_without_next_heading(_with_whole_names(lines))):
        if passage.section in SECTIONS:
            phrases.read_entry(draft, passage.section, passage.name, passage.text)
        elif passage.section == "other":
            draft.skip("The section", passage.name)


def _passages(lines: list[Line]) -> list[_Passage]:
    """Under a heading that a sheet has no place for, the first passage is "other" and the rest have no section."""
    passages = [_Passage("traits")]
    depth = 0  # of the section's heading; a deeper one names an entry
    after_gap = False
    for line in lines:
        passage = passages[-1]
        section = passage.section if passage.section in SECTIONS else ""
        at_a_break = after_gap or passage.could_end
        opened = section_of(line.text) if line.heading or at_a_break or line.text[:1].isupper() else ""
        name = _name_in(line) if at_a_break or line.lead else ""
        if opened in SECTIONS:
            passages.append(_Passage(opened))
            depth = line.heading
        elif line.heading and line.text.lower().endswith("spellcasting"):
            passages.append(_Passage(section if line.heading > depth > 0 else "traits", line.text))
        elif opened or (line.heading and not 0 < depth < line.heading) or line.text.startswith("Variant:"):
            passages.append(_Passage("other", line.text))
        elif line.heading:
            passages.append(_Passage(section, line.text.rstrip(".:")))
        elif at_a_break and _AFTERWORD.match(line.text):
            passages.append(_Passage(""))
        elif name and passage.offers(name):
            passage.paragraphs.append(line.text)
        elif name:
            passages.append(_Passage(section, name.rstrip(".: ")))
            passages[-1].add(line.text[len(name) :].lstrip(".: "), after_gap=False)
        elif line.text:
            passage.add(line.text, after_gap=after_gap)
        after_gap = not line.text
    return passages


def _without_next_heading(lines: list[Line]) -> list[Line]:
    """A last line such as "Hounds" is the heading of whatever came next on the page."""
    filled = [number for number, line in enumerate(lines) if line.text]
    if len(filled) < 2:
        return lines
    before, last = lines[filled[-2]], lines[filled[-1]]
    is_heading = before.text.endswith(".") and last.text.istitle() and not last.text.endswith(".")
    return lines[: filled[-1]] if is_heading else lines


def _with_whole_names(lines: list[Line]) -> list[Line]:
    """Rejoin a name that was wrapped inside its bracket."""
    whole: list[Line] = []
    for line in lines:
        if whole and line.text and re.fullmatch(r"[A-Z][^.:()]{1,60}\([^()]{0,70}", whole[-1].text):
            whole[-1] = Line(unwrapped(whole[-1].text, line.text))
        else:
            whole.append(line)
    return whole


def _name_in(line: Line) -> str:
    """The name that a line starts with: its bold words, or else a few words like a title before a full stop."""
    if _SPELL_LIST.match(line.text) or _PART_OF_AN_ACTION.match(line.text.replace(".", " ", 1)):
        return ""
    found = _NAME.match(line.text)
    if line.lead and line.text.startswith(line.lead):
        return found[1] if found and found[1].startswith(f"{line.lead} (") else line.lead
    if not (found and found[1][0].isupper()):
        return ""
    words = found[1].partition("(")[0].split()
    titled = len(words) <= 7 and all(word in _SMALL_WORDS or not word[0].islower() for word in words)
    short = len(words) <= 3 and found.end() < len(line.text) and not _SENTENCE.match(line.text)
    return found[0].rstrip(".: ") if titled or short else ""
