"""Both editions' prose, boiled down to one plain dialect, and the words that patterns for it are made of.

The dialect is in lower case. "@" is the creature whose stat block it is, "the target" is whoever it acts on, and
"13 (2d6 + 6)" is just "2d6+6". Every pattern's repeats are bounded, or run over one sentence of bounded length.
"""

import re
import unicodedata
from collections import Counter
from functools import cache

from lastgasp.rules.conditions import SRD_CONDITIONS
from lastgasp.rules.terms import DAMAGE_TYPES, SIZES
from lastgasp.sheets.statblock import StatBlock

_SAMPLE = 20_000  # characters in which to look for what the creature is called

NUMBERS = {"a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6}
NUMBERS |= {"seven": 7, "eight": 8, "nine": 9, "ten": 10}

N = r"\d{1,3}"
COUNT = rf"(?:{'|'.join(sorted(NUMBERS, key=len, reverse=True))}|\d{{1,2}})\b"
DICE = r"(?:[1-9]\d?d[1-9]\d{0,2}(?:\+[1-9]\d?d[1-9]\d{0,2}){0,2}(?:[+-]\d{1,3})?|\d{1,3})\b"
KIND = rf"(?:{'|'.join(DAMAGE_TYPES)})"
SIZE = rf"(?:{'|'.join(SIZES)})"
ABILITY = r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)\b"
CONDITION = rf"(?:{'|'.join(SRD_CONDITIONS)})"
CONDITIONS = rf"{CONDITION}(?:(?:,|,? and|,? or) {CONDITION}){{0,4}}"
WORDS = r"[a-z'-]+(?: [a-z'-]+){0,3}?"
ME = r"(?:@|it)"

# Quotes and dashes are made plain, "@" and "#" are kept for the dialect's own use, and markup is dropped.
_TYPOGRAPHY = str.maketrans("’‘−–\u2010@#", "''---  ", "*_\xad\u200b")
_LABEL = (
    r"(?:hit or miss|failure or success|(?:first|second|subsequent) failures?|failure by \d or more"
    r"|hit|failure|success|trigger|response):"
)
_REWRITES = (
    (r"response ?(?:—|--?) ?", "response: "),
    (r" ?(?:—|--) ?", ", "),
    (r" (?=[.,;:])", ""),
    (r":(?=[a-z+\d])", ": "),
    (r"(?<=\d) ?(d\d)", r"\1"),
    (r"(?<=\d) ?([+-]) ?(?=\d)", r"\1"),
    (r"(?<=: [+-]) (?=\d)", ""),
    (r"\b\d{1,4} ?\( ?(\d{1,2}d\d[\dd+-]{0,20}) ?\)", r"\1"),
    (r"(?<=\d) ?- ?foot", "-foot"),
    (rf"(?<=\d) magical (?={KIND})", " "),
    (rf"(\dd[\d+-]{{1,8}} {KIND})\b(?! damage| or )", r"\1 damage"),
    (r"\bdc ?(\d)", r"dc \1"),
    (r"saving throw", "save"),
    (r"\bmust make on\b", "must make"),
    (r"\bhp\b", "hit points"),
    (r"\bcannot\b", "can't"),
    (r"\b(?:she|he|him|they|(?<!of )them)\b", "it"),
    (r"\b(?:herself|himself|themselves)\b", "itself"),
    (r"\bher(?=[.,]|$)", "it"),
    (r"\b(?:her|his|their)\b", "its"),
    (r"\b(?:magically|also|then|immediately|instantly|in addition,|additionally,) ", ""),
    (rf"\bdoesn't have the ({CONDITIONS}) conditions?", r"isn't \1"),
    (rf"\b(?:has|have) the ({CONDITIONS}) conditions?", r"is \1"),
    (r"(^|\. )the (cursed|engulfed) (?:creature|target)\b", r"\1while \2, the target"),
    (rf"\b(?:the|that) (?:(?:{CONDITION}|swallowed|cursed|engulfed|triggering) )?(?:creature|target)\b", "the target"),
    (rf"\ban? ({CONDITION}|swallowed|engulfed) (?:creature|target)\b", r"while \1, the target"),
    (r"\b(?:this|that) grapple\b", "the grapple"),
)
_SUBJECT = (
    r"(?:^|[.:] )((?:the )?[a-z'-]{2,20}(?: [a-z'-]{2,20}){0,2}?) (?:makes|casts|regains|exhales|uses|adds|moves|deals"
    r"|has advantage|can (?:use|make|take|breathe|innately))\b|\b(the [a-z-]{2,20}(?: [a-z-]{2,20})?)'s (?:next )?turn"
)
_NOT_ITSELF = (
    r"\b(?:target|creature|it|its|an?|each|any|this|that|if|and|of|when|while|on|rider|wearer|ally|attacker)\b| the\b"
)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, so that a monster costs only the patterns that it needs."""
    return re.compile(source, re.ASCII)


@cache
def cue(source: str) -> str:
    """Text that every match of a pattern contains. Looking for it first saves compiling most patterns at all."""
    outline = pattern(r"\\.|\[[^\]]*\]").sub("#", source)
    while "(" in outline:
        outline = pattern(r"\([^()]*\)").sub("#", outline)
    literals = pattern(r".?(?:[?*]|\{[^}]*\})|[#+.^$]").split(outline)
    return "" if "|" in outline else max(literals, key=len)


def number(word: str) -> int:
    return NUMBERS.get(word) or int(word)


def plain(text: str) -> str:
    """Without typography, markup or capitals."""
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).split())
    text = pattern(r"(?<=\d) ?(?:ft|Ft)\b(?:\.(?! [A-Z]|$))?").sub(" feet", text)
    return text.lower()


def _names_for(title: str, prose: str) -> set[str]:
    words = pattern(r"[^ ,]+").findall(title.partition("(")[0])
    subjects = Counter(subject or owner for subject, owner in pattern(_SUBJECT).findall(prose))
    names = {subject for subject, _ in subjects.most_common(8) if not pattern(_NOT_ITSELF).search(subject)}
    endings = [title[start:] for start in range(len(title) - 3)] + words[-1:]
    names |= {f"the {ending}" for ending in endings if f"the {ending} " in f"{prose} "}
    if not any(name.startswith("the ") for name in names):
        names |= {f"the {word}" for word in words} | {" ".join(words)} | set(words[:1])
    return {name for name in names if name and not pattern(_NOT_ITSELF).search(name)}


class Voice:
    """How one stat block speaks of its creature: an Androsphinx is "the sphinx", and so is one renamed Rex."""

    def __init__(self, block: StatBlock) -> None:
        entries = (*block.traits, *block.actions, *block.bonus_actions, *block.reactions, *block.legendary_actions)
        prose = ". ".join(plain(entry.text) for entry in entries)[:_SAMPLE]
        # A bare word is the creature only where a name could stand: "Grukk bites", but not "two claw attacks".
        spelled = [
            rf"(?:the|this) {re.escape(name.removeprefix('the '))}"
            if name.startswith("the ")
            else rf"(?:^|(?<=[.,:] )|(?<=\b(?:of|by|if) )|(?<=\bfrom )){re.escape(name)}"
            for name in sorted(_names_for(plain(block.name), prose), key=len, reverse=True)
        ]
        self._itself = re.compile(rf"\b(?:{'|'.join(spelled) or '@'})\b")

    def sentences(self, text: str) -> list[str]:
        text = self._itself.sub("@", plain(text))
        for wording, simpler in _REWRITES:
            text = pattern(wording).sub(simpler, text)
        text = pattern(rf"(^| )({_LABEL})").sub(r". \2", text)
        return [sentence for part in pattern(r"\.(?: |$)").split(text) if (sentence := part.strip(" .,"))]
