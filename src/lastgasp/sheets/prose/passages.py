"""A stat block's entries, made ready to read: each with its cost, its limit and its sentences."""

import re
from dataclasses import dataclass, replace

from lastgasp.rules.actions import Cost, Limit
from lastgasp.sheets.prose.wording import Voice, pattern, plain
from lastgasp.sheets.statblock import Entry, StatBlock

# Prose past these limits is left unread, so that no text takes long.
MOST_PROSE = 30_000  # characters in a stat block
MOST_SENTENCES = 40  # in an entry
LONGEST_SENTENCE = 1000

_OPTION = r"(?:\n|[.:] ) ?((?:[A-Z][a-z]{1,20} ){1,2}[A-Z][a-z]{1,20})\. "
_ANNOUNCES_OPTIONS = r"uses one of the following|as detailed below"


@dataclass(frozen=True)
class Passage:
    name: str  # without its bracket
    text: str
    sentences: list[str]
    cost: Cost | None  # None for a trait
    limit: Limit | None
    legendary_cost: int
    heading: "Passage | None" = None  # "Breath Weapons", of which this is one

    @property
    def key(self) -> str:
        return plain(self.name)

    @property
    def said(self) -> str:
        return ". ".join(self.sentences)

    @property
    def is_heading(self) -> bool:
        return bool(pattern(_ANNOUNCES_OPTIONS).search(self.said)) and "spell" not in self.said


def passages(block: StatBlock) -> list[Passage]:
    voice = Voice(block)
    sections: dict[Cost | None, tuple[Entry, ...]] = {
        None: block.traits,
        "action": block.actions,
        "bonus": block.bonus_actions,
        "reaction": block.reactions,
        "legendary": block.legendary_actions,
    }
    found: list[Passage] = []
    room = MOST_PROSE
    for cost, entries in sections.items():
        heading = None
        for title, text in (part for entry in entries for part in _split(entry)):
            room -= len(text)
            passage = _passage(title, text, cost, _bounded(voice.sentences(text)) if room > 0 else [])
            if heading and not passage.limit and passage.key.split()[-1:] == heading.key.split()[:1]:
                passage = replace(passage, limit=heading.limit, heading=heading)
            else:
                heading = passage if passage.is_heading else None
            found.append(passage)
    return found


def _bounded(sentences: list[str]) -> list[str]:
    fits = len(sentences) <= MOST_SENTENCES and all(len(sentence) <= LONGEST_SENTENCE for sentence in sentences)
    return sentences if fits else []


def _split(entry: Entry) -> list[tuple[str, str]]:
    """Options that are written inside one entry become entries, as they are when a stat block is pasted."""
    if not re.search(_ANNOUNCES_OPTIONS, entry.text):
        return [(entry.name, entry.text)]
    parts = [entry.name, *pattern(_OPTION).split(entry.text, maxsplit=10)]
    return list(zip(parts[::2], parts[1::2], strict=True))


def _passage(title: str, text: str, cost: Cost | None, sentences: list[str]) -> Passage:
    name, _, bracket = title.partition("(")
    name, bracket = name.strip(" .:") or title, plain(bracket)
    costs = pattern(r"(\d) actions").search(bracket)
    return Passage(name, text, sentences, cost, _limit(name, bracket), int(costs[1]) if costs else 1)


def _limit(name: str, bracket: str) -> Limit | None:
    if found := pattern(r"recharges? (?:on (?:a )?)?([1-6])").search(bracket):
        return Limit(name, per="recharge", recharge_on=int(found[1]))
    if found := pattern(r"([1-9]\d?) ?(?:/|per) ?(day|turn|round|short|long|rest)").search(bracket):
        if found[2] in ("turn", "round"):
            return Limit(name, int(found[1]), "turn")
        return Limit(name, int(found[1]), "long rest" if found[2] in ("day", "long") else "short rest")
    if "rest" in bracket:
        return Limit(name, per="short rest" if "short" in bracket else "long rest")
    return None
