"""The lower part of a pasted stat block: named paragraphs under headings, however the lines were wrapped."""

import re
from dataclasses import dataclass, field

from lastgasp.sheets.readers import phrases
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.readers.markup import END, Line

_HEADING = re.compile(
    r"(?:(?:special )?(?P<traits>traits|abilities|features)|(?P<actions>actions?|attacks)"
    r"|(?P<bonus_actions>bonus actions?)|(?P<reactions>reactions?)|(?P<legendary_actions>legendary actions?)"
    r"|(?:lair|mythic|villain) actions|regional effects|description|lore|tactics)(?: \(.*\))?:?",
    re.I,
)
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
        elif len(self.paragraphs[-1]) <= 10_000:
            self.paragraphs[-1] = unwrapped(self.paragraphs[-1], text)


def unwrapped(before: str, after: str) -> str:
    """Two lines as one. A hyphen at the break stays only where it belongs, as in "20-foot-radius"."""
    if not re.search(r"\w-$", before[-2:]):
        return f"{before} {after}".strip()
    belongs = re.search(r"(\d|\bfoot|\bnon|\bhalf|\dth|\d[snr][td])-$", before[-8:]) or not after[:1].islower()
    return (before if belongs else before[:-1]) + after


def starts_entries(line: Line) -> bool:
    is_heading = line.heading or (line.text[:1].isupper() and _HEADING.fullmatch(line.text))
    return bool(is_heading or _name_in(line, could_start=True))


def read_entries(draft: Draft, lines: list[Line]) -> None:
    section: str | None = "traits"
    passage = _Passage()
    after_gap = False
    lines = _with_whole_names(lines[: lines.index(END)] if END in lines else lines)
    last = next((line for line in reversed(lines) if line.text), None)
    for line in lines:
        heading = _HEADING.fullmatch(line.text)
        if heading and not (line.heading or after_gap or passage.could_end or line.text[0].isupper()):
            heading = None
        if heading or line.heading:
            _keep(draft, section, passage)
            section, passage = heading.lastgroup if heading else None, _Passage()
            if section is None:
                draft.skip("The section", line.text)
        elif (name := _name_in(line, could_start=after_gap or passage.could_end)) and passage.offers(name):
            passage.paragraphs.append(line.text)
        elif name:
            _keep(draft, section, passage)
            passage = _Passage(name.rstrip(".: "))
            passage.add(line.text[len(name) :].lstrip(".: "), after_gap=False)
        elif line is last and passage.paragraphs and passage.text.endswith(".") and line.text.istitle():
            pass  # the heading of whatever came next on the page
        elif line.text:
            passage.add(line.text, after_gap=after_gap)
        after_gap = not line.text
    _keep(draft, section, passage)
    phrases.read_prose(draft)


def _with_whole_names(lines: list[Line]) -> list[Line]:
    """Rejoin a name that was wrapped inside its bracket."""
    whole: list[Line] = []
    for line in lines:
        if whole and line.text and re.fullmatch(r"[A-Z][^.:()]{1,60}\([^()]{0,70}", whole[-1].text):
            whole[-1] = Line(unwrapped(whole[-1].text, line.text))
        else:
            whole.append(line)
    return whole


def _name_in(line: Line, *, could_start: bool) -> str:
    if _SPELL_LIST.match(line.text) or _PART_OF_AN_ACTION.match(line.text.replace(".", " ", 1)):
        return ""
    found = _NAME.match(line.text)
    if line.lead and line.text.startswith(line.lead):
        return found[1] if found and found[1].startswith(f"{line.lead} (") else line.lead
    if not (found and could_start and found[1][0].isupper()):
        return ""
    words = found[1].partition("(")[0].split()
    titled = len(words) <= 7 and all(word in _SMALL_WORDS or not word[0].islower() for word in words)
    short = len(words) <= 3 and found.end() < len(line.text) and not _SENTENCE.match(line.text)
    return found[0].rstrip(".: ") if titled or short else ""


def _keep(draft: Draft, section: str | None, passage: _Passage) -> None:
    if section == "legendary_actions" and passage.name.lower() in ("", "legendary actions"):
        phrases.read_legendary_uses(draft, passage.text)
    elif section:
        draft.add_entry(section, passage.name, passage.text)
