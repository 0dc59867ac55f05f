"""Stat blocks as text, in the 2014 or 2024 layout: from a web page, a PDF or Homebrewery."""

import re
from collections.abc import Callable
from itertools import takewhile

from lastgasp.rules.terms import ABILITIES, SIZES
from lastgasp.sheets.readers import markup, phrases
from lastgasp.sheets.readers.documents import check_count
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.readers.entries import read_entries, starts_entries, unwrapped
from lastgasp.sheets.readers.markup import Line

_FIELDS: dict[str, tuple[str, Callable[[Draft, str], None] | None]] = {
    "ac": ("armou?r class|ac", phrases.read_armor_class),
    "hp": ("hit points|hp", phrases.read_hit_points),
    "dice": ("hit dice", phrases.read_hit_dice),
    "initiative": ("initiative", phrases.read_initiative),
    "speed": ("speed", phrases.read_speed),
    "saves": ("saving throws|saves", phrases.read_saves),
    "skills": ("skills", phrases.read_skills),
    "resist": ("(?:damage )?resistances?", phrases.read_resistances),
    "immune": ("(?:damage |condition )?immunit(?:ies|y)", phrases.read_immunities),
    "vulnerable": ("(?:damage )?vulnerabilit(?:ies|y)", phrases.read_vulnerabilities),
    "cr": ("challenge(?: rating)?|cr", phrases.read_challenge),
    "aside": ("senses|languages?|gear|proficiency bonus|habitat|treasure|environment|source", None),
}
_LABEL = re.compile(
    "(?:" + "|".join(f"(?P<{name}>{words})" for name, (words, _) in _FIELDS.items()) + r")(?![^\W\d])[: ]*", re.I
)
_SHARING_A_LINE = re.compile(
    r"(?<=[\d).,;]) (?=(?:Armou?r Class|AC|Hit Points|HP|Initiative|Speed|Challenge|CR):? [-+−–\d])"
)
_KIND = re.compile(rf"(?:{'|'.join(SIZES)})\b[^.:]{{0,120}}$", re.I)
_ABILITY = "|".join(f"{name}|{name[0]} ?{name[1:3]}" for name in phrases.ABILITY_NAMES.values())
_SCORE_LINE = re.compile(rf"(?:{_ABILITY}|modifier|mod|saves?|ability|scores?|[-+\d():,;/ ])++", re.I)
_MOST_LINES = 2000  # in one stat block


def read(text: str) -> list[Draft]:
    """Every stat block in the text. None is no error, since the text may be something else."""
    homebrewery = re.search(r"^(\{\{monster|> ?#{2,3} )", text, re.M)
    lines = _one_field_to_a_line(markup.lines_of(text))
    starts = _starts(lines)
    check_count(len(starts))
    drafts = []
    for (start, first_field), (end, _) in zip(starts, [*starts[1:], (len(lines), 0)], strict=False):
        draft = Draft("Homebrewery" if homebrewery else "Pasted stat block")
        _read_title(draft, [line.text for line in lines[start:first_field] if line.text])
        if end - first_field > _MOST_LINES:
            draft.skip(f"Everything after the first {_MOST_LINES:,} lines")
        read_entries(draft, _read_fields(draft, lines[first_field:end][:_MOST_LINES]))
        drafts.append(draft)
    return drafts


def _field_of(line: Line) -> str | None:
    label = _LABEL.match(line.text)
    # "Speed Burst. The..." is a trait, and "hit points equal to" is the middle of a sentence.
    if not label or re.match(r"[A-Za-z' ]{0,40}(\([^()]*\))?\. \w", line.text[label.end() :]):
        return None
    return label.lastgroup


def _one_field_to_a_line(lines: list[Line]) -> list[Line]:
    result: list[Line] = []
    for line in lines:
        if result and re.match(r"[-+−–\d]", line.text) and _LABEL.fullmatch(result[-1].text):
            result[-1] = Line(f"{result[-1].text} {line.text}")
        elif _field_of(line):
            result += map(Line, _SHARING_A_LINE.split(line.text))
        elif line.text or line.heading or not (result and _LABEL.fullmatch(result[-1].text)):
            result.append(line)
    return result


def _starts(lines: list[Line]) -> list[tuple[int, int]]:
    """For each stat block, the line of its name and the line of its first field."""
    filled = [number for number, line in enumerate(lines) if line.text]
    texts = [lines[number].text for number in filled]
    vitals = [_vital(text) for text in texts]
    starts: list[tuple[int, int]] = []
    free = 0  # the first place that no earlier stat block's top has taken
    for place, vital in enumerate(vitals):
        if place < free or not vital:
            continue
        ahead = takewhile(lambda later: not _KIND.match(texts[later]), range(place, min(place + 6, len(texts))))
        found = {vitals[later]: later for later in reversed([*ahead]) if vitals[later] in ("ac", "hp")}
        above = range(place - 1, max(place - 4, free - 1), -1)
        kind = next((at for at in above if _KIND.match(texts[at]) and (at > free or "," in texts[at])), None)
        # Two signs out of three, since a wrapped sentence can start with "AC 15" too.
        if len(found) + (kind is not None) >= 2:
            starts.append((filled[max((place if kind is None else kind) - 1, free)], filled[place]))
            free = max(found.values()) + 1
    return starts


def _vital(text: str) -> str | None:
    label = _LABEL.match(text)
    if label and label.lastgroup in ("ac", "hp", "initiative") and re.match(r"[-+−–(]?\d", text[label.end() :]):
        return label.lastgroup
    return None


def _read_title(draft: Draft, lines: list[str]) -> None:
    if lines and not (_KIND.match(lines[0]) and "," in lines[0]):
        draft.state(name=re.sub(r"^name: *| (?:Legacy|CR [\d/]+)$", "", lines.pop(0), flags=re.I))
    phrases.read_kind(draft, " ".join(lines))


def _read_fields(draft: Draft, lines: list[Line]) -> list[Line]:
    """Read the top of a stat block, and give back the rest."""
    fields: list[tuple[str, str]] = []
    rest: list[Line] = []
    for number, line in enumerate(lines):
        if not line.text:
            continue
        last, so_far = fields[-1] if fields else ("", "")
        unfinished = not so_far or so_far.endswith((",", ";")) or so_far.count("(") > so_far.count(")")
        if _SCORE_LINE.fullmatch(phrases.plain_signs(line.text)) and _starts_or_continues_scores(
            line.text, last, so_far
        ):
            fields.append(("scores", phrases.plain_signs(line.text)))
        elif (field := _field_of(line)) and (label := _LABEL.match(line.text)):
            fields.append((field, line.text[label.end() :]))
        elif not fields or (starts_entries(line) and not (unfinished and line.text[0].islower())):
            rest = lines[number:]
            break
        elif last in ("cr", "scores") and not unfinished and not line.text.startswith("("):
            draft.skip("The line", line.text)
        else:
            fields[-1] = (last, unwrapped(so_far, line.text))
    _read_scores(draft, " ".join(text for field, text in fields if field == "scores"))
    for field, text in fields:
        if field != "scores" and (reader := _FIELDS[field][1]):
            reader(draft, text)
    return rest


def _starts_or_continues_scores(text: str, last: str, so_far: str) -> bool:
    """A wrapped list of saving throws looks much like a row of scores."""
    if last == "saves" and (so_far.endswith(",") or not re.search(r"(?<![-+−–\d])\d|STR|Str$", text)):
        return False
    return not _LABEL.match(text) and (last == "scores" or text[0].isalpha() or len(text.split()) >= len(ABILITIES))


def _read_scores(draft: Draft, text: str) -> None:
    """Names and numbers are each in order in every layout, whichever way they are interleaved."""
    names = [name.replace(" ", "")[:3].lower() for name in re.findall(_ABILITY, text, re.I)] or list(ABILITIES)
    numbers = re.findall(r"[+-]?\d{1,6}", re.sub(r"\([^()]*\)", " ", re.sub(r"([+-]) (?=\d)", r"\1", text)))
    each, left_over = divmod(len(numbers), len(names))
    unsigned = [number for number in numbers if number.isdigit()]
    by_rows = numbers[: len(names)] == unsigned[: len(names)]
    scores = numbers[: len(names)] if by_rows else numbers[:: max(each, 1)]
    if left_over or each not in (1, 2, 3):
        scores, each = unsigned, 1
    if len(scores) != len(names) or not all(score.isdigit() for score in scores):
        draft.skip("Ability scores", text)
        return
    draft.state(scores=dict(zip(names, map(int, scores), strict=True)))
    if each == 3:
        mods, saves = (numbers[n * len(names) :] if by_rows else numbers[n::3] for n in (1, 2))
        draft.state(saves={name: int(save) for name, mod, save in zip(names, mods, saves, strict=False) if save != mod})
