"""Reads an entry clause by clause, and keeps an account of whatever it could not read."""

import re
from contextlib import suppress

from lastgasp.sheets.prose import afflictions, asides, results, rolls
from lastgasp.sheets.prose.reading import ONE_ROUND, Affliction, Handler, Reading, Sentence, Unread
from lastgasp.sheets.prose.wording import CONDITION, cue, pattern

Clause = tuple[Handler, re.Match[str]]

_CLAUSES = [
    (cue(source), rf"(?:{source})(?!\w)", handler)
    for module in (rolls, results, afflictions, asides)
    for source, handler in module.grammar.clauses
]
_OPEN_ENDED = ("charmed", "cursed", "petrified", "poisoned")
_JOINER = r"(?:[,;] ?| ?\b(?:and|but)\b ?| )*"
_SUBJECT = r"(?:the target|it|a target|a creature|which) "
# An opening sentence with none of these, such as "The dragon beats its wings", is only colour.
_MECHANICS = (
    rf"\d+d\d|\bdc \d|damage|hit point|\b{CONDITION}|advantage|\bsaves?\b|attack|action|\bspeed|\bac\b|\bspell|\bcasts?"
    r"|\bdies?\b|\bkill|\bslain|can't|\bmust\b|\brolls?\b|exhaustion|curse|disease|swallow|control|summon|\bturns?\b"
    r"|resistan|immun|vulnerab|penalty|bonus|obscured|darkness|concentrat|\bsplits?\b|\bheals?\b|\bhit:|failure|success"
)


def read(sentences: list[str], reading: Reading) -> Reading:
    for sentence in sentences:
        _read_sentence(sentence, reading)
    if reading.attack and not reading.action():
        reading.unread.append("what a hit does")
    for affliction in reading.afflictions:
        if _end_was_missed(affliction, reading):
            affliction.date(**ONE_ROUND)
            reading.unread.append("how long it lasts")
    return reading


def _end_was_missed(affliction: Affliction, reading: Reading) -> bool:
    """Nothing should last for ever just because its end was worded strangely."""
    inflict = affliction.inflict
    if affliction.dated or affliction.follows or inflict.save or inflict.escape_dc:
        return False
    name = inflict.condition.name
    return name == reading.shape.name.lower() or (bool(reading.unread) and name not in _OPEN_ENDED)


def _read_sentence(sentence: str, reading: Reading) -> None:
    reading.sentence = Sentence(reading.when)
    clauses, whole = _clauses(sentence)
    if not whole and not (reading.attack or reading.save or reading.afflictions):
        rolls.overhear(reading, sentence)
        if not (clauses or reading.casts or reading.uses or pattern(_MECHANICS).search(sentence)):
            return
    with suppress(Unread):
        for handler, match in clauses:
            handler(reading, match)
        if whole:
            reading.understood = True
            return
    reading.unread.append(sentence)
    for affliction in reading.sentence.afflictions:
        if not affliction.dated:
            affliction.amend(**ONE_ROUND)
    if not reading.sentence.afflictions and pattern(CONDITION).search(sentence):
        reading.latest = []
    reading.lose_thread()


def _clauses(sentence: str) -> tuple[list[Clause], bool]:
    """The clauses that a sentence starts with, and whether they are all of it.

    Those after the last comma or "and" count only if they are: "takes 5 damage" is not what
    "takes 5 damage every hour" means.
    """
    clauses: list[Clause] = []
    sure = position = 0
    while True:
        joiner = pattern(_JOINER).match(sentence, position)
        assert joiner is not None
        position = joiner.end()
        if position == len(sentence):
            return clauses, True
        if joiner[0].strip() or sentence.endswith(":", 0, joiner.start()) or sentence.startswith("or until", position):
            sure = len(clauses)
        clause = _longest(sentence, position)
        if clause is None:
            return clauses[:sure], False
        clauses.append(clause)
        position = clause[1].end()


def _longest(sentence: str, position: int) -> Clause | None:
    subject = pattern(_SUBJECT).match(sentence, position)
    starts = (position, subject.end()) if subject else (position,)
    best: Clause | None = None
    for needed, source, handler in _CLAUSES:
        for start in starts if needed in sentence else ():
            match = pattern(source).match(sentence, start)
            if match and (not best or match.end() > best[1].end()):
                best = (handler, match)
                if match.end() == len(sentence):
                    return best
    return best
