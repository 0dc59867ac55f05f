import json
import math
import random
import re

import pytest

from lastgasp.errors import LastGaspError
from lastgasp.sheets.readers import MOST_BYTES, BadFile, load_yaml, read_bytes, read_file, read_text

ESCAPES = "\x1b[2J\x9b\u202e"
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1e99,
    10**30,
    math.nan,
    "",
    "x",
    "@prof",
    "1d0",
    "{",
    "²",
    ESCAPES,
    [],
    [[]],
    [None],
    {},
    {ESCAPES: {}},
]
ODD_TEXT = [
    *"\n\t :,;|-+*#>{}[]()\"'&!0²−",
    "9" * 30,
    "\n\n",
    "1/0",
    "AC ",
    "HP 3",
    "STR",
    "- ",
    ": ",
    "**",
    "```",
    ESCAPES,
]
LONG_WINDED = {"name": "Bore", "hp": {"average": 1}, "trait": [{"name": n, "entries": ["a" * 9000]} for n in range(20)]}


def outcome(text):
    """Any other error fails the test by raising. Whatever would be shown must be unable to drive a terminal."""
    try:
        result, shown = "read", "".join(draft.preview().name + "".join(draft.unread) for draft in read_text(text))
    except LastGaspError as error:
        result, shown = "refused", str(error)
    assert not re.search("[\x1b\x9b\u202e]", shown)
    return result


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


def test_damaged_text_is_read_or_refused(any_file):
    rng, outcomes = random.Random(1), set()
    for _ in range(60):
        text = any_file.read_text("utf-8")
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(ODD_TEXT) + text[at + rng.choice((0, 0, 1, 5, 60)) :]
        outcomes.add(outcome(text))
    assert "read" in outcomes


def test_any_value_of_the_wrong_kind_is_read_or_refused(any_data):
    rng, data, outcomes = random.Random(1), any_data, set()
    for holder, key in list(places(data)):
        kept = holder[key]
        for holder[key] in rng.sample(ODD_VALUES, 3):
            outcomes.add(outcome(json.dumps(data)))
        holder[key] = kept
    assert "read" in outcomes


def test_whole_numbers_written_with_a_point_change_nothing(any_data):
    pointed = json.loads(json.dumps(any_data), parse_int=float)
    assert read_text(json.dumps(pointed)) == read_text(json.dumps(any_data))


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_a_byte_order_mark_and_other_line_ends_change_nothing(any_file, line_end):
    assert read_bytes(b"\xef\xbb\xbf" + any_file.read_bytes().replace(b"\n", line_end)) == read_file(any_file)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear diary", "No creature was found"),
        (b'{"name": "A",\n"hp": ', "broken at line 2"),
        ("Name,HP\nZoë,9".encode("cp1252"), "Line 2 is not UTF-8"),
        (b" " * (MOST_BYTES + 1), "limit of 10 MB"),
        (b"a\n" * 600_000, "limit of 1 MB"),
        (b"a\n" * 60_000, "limit of 50,000 lines"),
        (b"[" * 100_000 + b"]" * 100_000, "nested more than 40"),
        (b'{"a":' * 50 + b"1" + b"}" * 50, "nested more than 40"),
        (b"name: " + b"[" * 100, "nested more than 40"),
        (b"Name,HP\n" + b"A,1\n" * 1001, "limit of 1,000 creatures"),
        (b"[" + b"{}," * 250_000 + b"{}]", "limit of 500,000 values"),
        (b'{"hp": ' + b"9" * 5000 + b"}", "number that is far too long"),
        (b"AC 1 " * 51_000, "limit of 50,000 lines"),
        (json.dumps([LONG_WINDED, *[{"_copy": {"name": "Bore"}}] * 20]).encode(), "limit of 2,000,000 characters"),
        (json.dumps({"stats": [], "classes": [], "inventory": [{}] * 2001}).encode(), "limit of 2,000 items"),
        (b"name: !!python/name:print", "YAML tag"),
        (b"name: &a [*a]", "before it is defined"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_bytes(data)


def test_the_stat_blocks_of_one_note_share_the_limit_on_aliases():
    doubling = "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(14))
    with pytest.raises(BadFile, match="past 200,000 values"):
        read_text(f"```statblock\n{doubling}```\n" * 3)


def test_aliases_work_until_they_multiply():
    assert load_yaml("a: &x {hp: 3}\nb: {<<: *x, ac: 2}")["b"] == {"hp": 3, "ac": 2}
    doubling = "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
    with pytest.raises(BadFile, match="past 200,000 values"):
        load_yaml(doubling)
