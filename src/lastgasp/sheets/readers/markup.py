"""Markdown, Homebrewery's additions to it, and HTML, reduced to lines of plain text."""

import html
import re
import unicodedata
from dataclasses import dataclass

from lastgasp.sheets.readers.documents import MOST_LINES, BadFile
from lastgasp.sheets.statblock import printable

_BOLD_LEAD = re.compile(r"[*_]{2,3}([^*_]{1,100})[*_]{2,3}(?=\W|$)|\*{2,3}([^*_]{1,100}[.:])\*{2,3}")
_PAGE_FOOTER = re.compile(
    r"^ *(?:(?:\d{1,3}\s{1,9})?System +Reference +Document +5[.\d]{2,4}[ \d]*|Not for resale\..{0,99})\n", re.M
)
_CLEANING = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"!\[[^\[\]]{0,300}\]\([^()]{0,2000}\)", ""),  # an image
        (r"\[\[(?:[^\[\]|]{0,300}\|)?([^\[\]]{0,300})\]\]", r"\1"),  # a wiki link
        (r"\[([^\[\]]{0,300})\]\([^()]{0,2000}\)", r"\1"),
        (r"\{\{[\w,:#%.=\"-]{0,300}|\}\}|\{[^{}]{0,300}:[^{}]{0,300}\}", ""),  # Homebrewery's styles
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
    heading: bool = False


END = Line("", heading=True)  # where a stat block's frame closes


def tidy(text: str) -> str:
    """Without the ligatures, odd spaces and invisible characters that come with text from a PDF or a web page."""
    text = text.replace("\t\n \xa0", " ")  # each space, in text copied from the 2014 SRD's PDF
    text = re.sub(r"\xad\n|[\xad\u200b\u200e\u200f\u2060\ufeff]", "", text)
    text = re.sub(
        r"[\ufb00-\ufb06\xa0\u2000-\u200a\u2011\u202f]", lambda odd: unicodedata.normalize("NFKC", odd[0]), text
    )
    return printable(_PAGE_FOOTER.sub("", re.sub(r"-?\u2010", "-", text)))


def without_html(text: str) -> str:
    text = re.sub(r"<(?:br|hr|/p|/div|/li|/tr|/h\d)\b[^<>]{0,500}>(?: *\n)?", "\n", text, flags=re.I)
    text = re.sub(r"</t[dh]>", " ", text, flags=re.I)
    return html.unescape(re.sub(r"</?[a-z!][^<>]{0,2000}>|&#\d{8,}", "", text, flags=re.I))


def plain(text: str) -> str:
    return "\n".join(line.text for line in lines_of(text) if line.text)


def lines_of(text: str) -> list[Line]:
    text = re.sub(r"</?(?:b|strong)>", "**", re.sub(r"<h\d\b[^<>]{0,500}>", "\n# ", text))
    lines = []
    frames: list[bool] = []  # each open {{ of Homebrewery's, and whether it is a monster's
    in_quote = False
    written = tidy(without_html(text)).splitlines()
    if len(written) > MOST_LINES:
        raise BadFile(f"This has more than the limit of {MOST_LINES:,} lines. Split it into smaller files.")
    for raw in map(str.strip, written):
        if raw and in_quote and not raw.startswith(">"):
            lines.append(END)
        in_quote = raw.startswith(">") if raw else in_quote
        lines.append(_line(raw))
        if raw.startswith("{{") and "}}" not in raw:
            frames.append("monster" in raw)
        elif raw == "}}" and frames and frames.pop():
            lines.append(END)
    return lines


def _line(raw: str) -> Line:
    raw = re.sub(r"^[> ]*(?:[-*•] +)?", "", raw)
    lead = _BOLD_LEAD.match(raw)
    text = raw.lstrip("#")
    for pattern, replacement in _CLEANING:
        text = pattern.sub(replacement, text)
    text = " ".join(text.split())
    return Line(text, " ".join((lead[1] or lead[2]).split()) if lead else "", bool(text) and raw.startswith("#"))
