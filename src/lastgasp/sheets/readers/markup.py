"""Markdown, Homebrewery's and Obsidian's additions to it, and HTML, reduced to lines of plain text."""

import html
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from lastgasp.dice import BadDice, dice
from lastgasp.sheets.readers.limits import MOST_LINES, check_count
from lastgasp.sheets.statblock import printable

Frame = Literal["", "quote", "brew", "fence"]

_BOLD_LEAD = re.compile(r"[*_]{2,3}([^*_]{1,100})[*_]{2,3}(?=\W|$)|\*{2,3}([^*_]{1,100}[.:])\*{2,3}")
_PAGE_FOOTER = re.compile(
    r"^ *+(?:(?:\d{1,3}\s{1,9})?System +Reference +Document +5[.\d]{2,4}[ \d]*+|Not for resale\..{0,99})\n", re.M
)
_UNSEEN_HTML = re.compile(r"<!--.*?(?:-->|\Z)|<(style|script|title)\b.*?(?:</\1>|\Z)", re.I | re.S)
_DICE_ROLLER = re.compile(
    r"`?\bdice: ?(?P<roll>\d*+d\d++(?: ?[+-] ?\d++)?)(?P<options>(?:\|[^|`\s()]++(?:\([^()]*+\))?)*+)`?"
    r"(?: \((?P<to_hit>`?[+-]\d++`? to hit)\))?"
)
_LINKS = (
    re.compile(r"\[\[(?:[^\[\]|]{0,300}+\|)?([^\[\]]{0,300}+)\]\]"),
    re.compile(r"\[([^\[\]]{0,300}+)\]\([^()]{0,2000}+\)"),
)
_IMAGE = re.compile(r"!\[[^\[\]]{0,300}+\]\([^()]{0,2000}+\)|!\[\[[^\[\]]{0,300}+\]\]")
_CLEANING = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"^(?:```|~~~).*|^\^[\w-]+$", ""),  # a fence, or Obsidian's name for a block
        (r"\{\{[\w,:#%.=\"-]{0,300}|\}\}|\{[^{}:]{0,300}+:[^{}]{0,300}+\}", ""),  # Homebrewery's styles
        (r"^\\(?:page|column)\w*|::|\||\\$", " "),
        (r"[*`]|(?<![^\W_])_|_(?![^\W_])|\\(?=\W)", ""),
        (r"(?<!-)--(?=\d)", "-"),  # Homebrewery's minus sign
        (r"^[\s:=+-]{3,}$|^:+$", ""),  # a rule, or the line under a table's head
    )
]


@dataclass(frozen=True)
class Line:
    text: str
    lead: str = ""  # the bold words that it starts with
    heading: int = 0  # its level, as the number of # before it
    frame: Frame = ""  # what is drawn round it
    cells: tuple[str, ...] = ()  # if it is a row of a table


def plain(text: str) -> str:
    return "\n".join(line.text for line in lines_of(text) if line.text)


def without_links(text: str) -> str:
    for link in _LINKS:
        text = link.sub(r"\1", text)
    return text


def lines_of(text: str) -> list[Line]:
    written = _tidy(_without_html(text)).splitlines()
    check_count(len(written), MOST_LINES, "lines")
    lines: list[Line] = []
    braces: list[str] = []  # the lines that opened each {{ of Homebrewery's
    monsters = 0  # how many of those are a monster's frame
    fenced = quoted = False
    for raw in map(str.strip, written):
        if raw.startswith("{{") and "}}" not in raw:
            braces.append(raw)
            monsters += "monster" in raw
        elif raw == "}}" and braces:
            monsters -= "monster" in braces.pop()
        fenced ^= raw.startswith("```")
        quoted = raw.startswith(">") or (quoted and bool(raw))  # a quote runs on to the next blank line
        frame: Frame = "brew" if monsters else "quote" if quoted else "fence" if fenced else ""
        lines.append(_line(raw, frame))
    return lines


def _without_html(text: str) -> str:
    text = _UNSEEN_HTML.sub("", text)
    text = re.sub(r"</?(?:b|strong)>", "**", text)
    text = re.sub(r"<h([1-6])\b[^<>]{0,500}+>", lambda tag: f"\n{'#' * int(tag[1])} ", text)
    text = re.sub(r"<(?:br|hr|/p|/div|/li|/tr|/h\d)\b[^<>]{0,500}+>(?: *\n)?", "\n", text, flags=re.I)
    text = re.sub(r"</t[dh]>", " ", text, flags=re.I)
    return html.unescape(re.sub(r"</?[a-z!][^<>]{0,2000}+>|&#\d{8,}", "", text, flags=re.I))


def _tidy(text: str) -> str:
    """Without the ligatures, odd spaces and invisible characters that come with text from a PDF or a web page."""
    text = text.replace("\t\n \xa0", " ")  # each space, in text copied from the 2014 SRD's PDF
    text = re.sub(r"\xad\n|[\xad\u200b\u200e\u200f\u2060\ufeff]", "", text)
    text = re.sub(r"[\v\f]", "\n", text)  # a word processor's line and page breaks
    text = re.sub(
        r"[\ufb00-\ufb06\xa0\u2000-\u200a\u2011\u202f]", lambda odd: unicodedata.normalize("NFKC", odd[0]), text
    )
    text = re.sub(r"\b[lI](?=d\d)", "1", text)  # a scanned page has ld6 for 1d6
    return printable(_PAGE_FOOTER.sub("", re.sub(r"-?\u2010", "-", text)))


def _line(raw: str, frame: Frame) -> Line:
    if not raw:
        return Line("")
    raw = re.sub(r"^[> ]*(?:[-*•] +)?", "", raw)
    raw = _DICE_ROLLER.sub(_as_rolled, without_links(_IMAGE.sub("", raw)))
    text = _cleaned(raw.lstrip("#"))
    bold = _BOLD_LEAD.match(raw)
    return Line(
        text,
        lead=" ".join((bold[1] or bold[2]).split()) if bold else "",
        heading=len(raw) - len(raw.lstrip("#")) if text else 0,
        frame=frame,
        cells=tuple(_cleaned(cell) for cell in raw.strip("|").split("|", 20)) if raw.startswith("|") else (),
    )


def _cleaned(text: str) -> str:
    for pattern, replacement in _CLEANING:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _as_rolled(roller: re.Match[str]) -> str:
    """What Obsidian's Dice Roller shows for `dice:1d20+4|text(+4)` or `dice: 2d6 + 3|avg`."""
    if roller["to_hit"]:
        return roller["to_hit"]
    if label := re.search(r"\|text\((.*?)\)", roller["options"]):
        return label[1]
    if "|avg" in roller["options"]:
        with suppress(BadDice):
            return str(int(dice(roller["roll"]).average))
    return roller["roll"]
