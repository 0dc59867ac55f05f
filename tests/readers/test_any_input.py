import json
import random

import pytest

from lastgasp.errors import LastGaspError
from lastgasp.sheets.readers import MOST_BYTES, BadFile, load_yaml, read_bytes, read_file, read_text

ODD_VALUES = [None, True, -1, 0, 1e99, 10**30, "", "x", "@prof", "1d0", "{", "²", [], [[]], [None], {}, {"a": {}}]
ODD_TEXT = [*"\n\t :,;|-+*#>{}[]()\"'&!0²−", "9" * 30, "\n\n", "1/0", "AC ", "HP 3", "STR", "- ", ": "]


def outcome(text):
    """Anything but these two fails the test by raising."""
    try:
        return "read" if [draft.preview() for draft in read_text(text)] else "nothing"
    except LastGaspError:
        return "refused"


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


def test_damaged_text_is_read_or_refused(any_file):
    rng, outcomes = random.Random(1), set()
    for _ in range(100):
        text = any_file.read_text("utf-8")
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(ODD_TEXT) + text[at + rng.choice((0, 0, 1, 5, 60)) :]
        outcomes.add(outcome(text))
    assert {"read"} <= outcomes <= {"read", "refused"}


@pytest.mark.parametrize(
    "name", ["beyond.json", "foundry-hero.json", "foundry-monster.json", "homebrew.json", "tracker.json", "party.yaml"]
)
def test_any_value_of_the_wrong_kind_is_read_or_refused(sample, name):
    rng, data, outcomes = random.Random(1), load_yaml(sample(name)), set()
    for holder, key in list(places(data)):
        kept = holder[key]
        for holder[key] in rng.sample(ODD_VALUES, 3):
            outcomes.add(outcome(json.dumps(data)))
        holder[key] = kept
    assert {"read"} <= outcomes <= {"read", "refused"}


def test_a_byte_order_mark_and_windows_line_ends_change_nothing(any_file):
    assert read_bytes(b"\xef\xbb\xbf" + any_file.read_bytes().replace(b"\n", b"\r\n")) == read_file(any_file)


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
        (b"name: !!python/name:print", "YAML tag"),
        (b"name: &a [*a]", "before it is defined"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_bytes(data)


def test_aliases_work_until_they_multiply():
    assert load_yaml("a: &x {hp: 3}\nb: {<<: *x, ac: 2}")["b"] == {"hp": 3, "ac": 2}
    doubling = "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
    with pytest.raises(BadFile, match="past 200,000 values"):
        load_yaml(doubling)
