"""Reads an entry clause by clause, and keeps an account of whatever it could not read."""

from contextlib import suppress
from re import Match

from lastgasp.sheets.prose.clauses import CLAUSES
from lastgasp.sheets.prose.clauses.aiming import overhear
from lastgasp.sheets.prose.clauses.swallowing import note_room
from lastgasp.sheets.prose.grammar import Unread, pattern
from lastgasp.sheets.prose.reading import ONE_ROUND, Affliction, Handler, Reading, Sentence
from lastgasp.sheets.prose.vocabulary import CONDITION

Clause = tuple[Handler, Match[str]]

_OPEN_ENDED = ("charmed", "cursed", "petrified", "poisoned")  # these may well last until someone cures them
_JOINER = r"(?:[,;] ?| ?\b(?:and|but)\b ?| )+"
_SUBJECT = r"(?:the target|it|a target|a creature|which) "
# An opening sentence with none of these, such as "The dragon beats its wings", is only colour.
_MECHANICS = (
    rf"\d+d\d|\bdc \d|damage|hit point|\b{CONDITION}|advantage|\bsaves?\b|attack|action|\bspeed|\bac\b|\bspell|\bcasts?"
    r"|\bdies?\b|\bkill|\bslain|can't|\bmust\b|\brolls?\b|exhaustion|curse|disease|swallow|control|summon|\bturns?\b"
    r"|resistan|immun|vulnerab|penalty|bonus|obscured|darkness|concentrat|\bsplits?\b|\bheals?\b|\bhit:|failure|success"
    r"|recharge|\b(?:only|once|twice|per|rest|rounds?|uses?|unless|until|bloodied|health)\b|^(?:if|when|while)\b"
)


def read(sentences: list[str], reading: Reading) -> Reading:
    for sentence in sentences:
        if not reading.is_over:
            _read_sentence(sentence, reading)
    if reading.attack and not reading.action():
        reading.unread.append("what a hit does")
    note_room(reading, ". ".join(sentences))
    for affliction in reading.afflictions:
        _see_to_its_end(affliction, reading)
    return reading


def _read_sentence(sentence: str, reading: Reading) -> None:
    reading.sentence = Sentence(reading.when, reading.max_size)
    clauses, whole = clauses_of(sentence)
    if not whole and not (reading.rolls or reading.afflictions):
        overhear(reading, sentence)
        if not (clauses or reading.casts or reading.uses or pattern(_MECHANICS).search(sentence)):
            return
    with suppress(Unread):
        for handler, match in clauses:
            handler(reading, match)
        if whole:
            reading.understood = True
            return
    _give_up(sentence, reading)


def _give_up(sentence: str, reading: Reading) -> None:
    reading.unread.append(sentence)
    for affliction in reading.sentence.afflictions:
        if not affliction.dated:
            affliction.amend(**ONE_ROUND._asdict())  # until a later sentence says otherwise
    if not reading.sentence.afflictions and pattern(CONDITION).search(sentence):
        reading.latest = []  # "the effect" is now one that was not read
    reading.lose_thread()


def _see_to_its_end(affliction: Affliction, reading: Reading) -> None:
    """Nothing should last for ever just because its end was worded strangely, or not at all."""
    if affliction.dated or affliction.inflict.save or affliction.name in _OPEN_ENDED:
        return
    hold = reading.last_hold()
    if hold and reading.afflictions.index(hold) < reading.afflictions.index(affliction):
        affliction.follow(hold)  # "is grappled and restrained"
    else:
        affliction.date(ONE_ROUND)
        reading.unread.append("how long it lasts")


def clauses_of(sentence: str) -> tuple[list[Clause], bool]:
    """The clauses that a sentence starts with, and whether they are all of it.

    Those after the last break, such as a comma or "and", count only if they are: "takes 5 damage" is not what
    "takes 5 damage every hour" means.
    """
    clauses: list[Clause] = []
    sure = position = 0
    while True:
        joiner = pattern(_JOINER).match(sentence, position)
        start = joiner.end() if joiner else position
        if start == len(sentence):
            return clauses, True
        if _is_break(sentence, position, start):
            sure = len(clauses)
        clause = _longest(sentence, start)
        if clause is None:
            return clauses[:sure], False
        clauses.append(clause)
        position = clause[1].end()


def _is_break(sentence: str, end: int, start: int) -> bool:
    """Whether the clause that stops at `end` stands by itself, whatever comes at `start`."""
    joined = bool(sentence[end:start].strip())
    return joined or sentence.endswith(":", 0, end) or sentence.startswith(("or until", "plus "), start)


def _longest(sentence: str, position: int) -> Clause | None:
    subject = pattern(_SUBJECT).match(sentence, position)
    starts = (position, subject.end()) if subject else (position,)
    best: Clause | None = None
    furthest = position
    for wording in CLAUSES:
        if wording.cue not in sentence:
            continue
        for start in starts:
            match = pattern(rf"(?:{wording.source})(?!\w)").match(sentence, start)
            if match and match.end() > furthest:
                best, furthest = (wording.meaning, match), match.end()
        if furthest == len(sentence):
            break
    return best
