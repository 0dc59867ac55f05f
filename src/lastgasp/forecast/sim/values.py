"""The keys and small values of encounter and day files, as people type them."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from lastgasp.forecast.sim.encounter import BadEncounter
from lastgasp.sheets.readers.documents import quoted
from lastgasp.sheets.statblock import as_name

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def word_of(value: object) -> str:
    return str(value).strip().lower()


def has_key(data: object, key: str) -> bool:
    return isinstance(data, dict) and key in map(word_of, data)


def by_plain_keys(data: Mapping[Any, Any]) -> dict[str, Any]:
    """In lower case, and without those that are left blank."""
    given: dict[str, Any] = {}
    for written, value in data.items():
        if word_of(written) in given:
            raise BadEncounter(f"{quoted(written)} is given twice. Keep one.")
        if value is not None:
            given[word_of(written)] = value
    return given


def known_keys(data: Mapping[Any, Any], keys: tuple[str, ...], owner: str) -> dict[str, Any]:
    for written in data:
        if word_of(written) not in keys:
            near = get_close_matches(word_of(written)[:40], keys, 1)
            hint = f"Did you mean '{near[0]}'?" if near else f"The keys are {', '.join(keys)}."
            raise BadEncounter(f"{owner} can have nothing called {quoted(written)}. {hint}")
    return by_plain_keys(data)


def whole_number(key: str, value: object, least: int, most: int) -> int:
    text = word_of(value)
    if not (re.fullmatch(r"\d{1,9}", text) and least <= int(text) <= most):
        raise BadEncounter(f"{key} must be a whole number from {least} to {most}, not {quoted(value)}.")
    return int(text)


def flag(key: str, value: object) -> bool:
    if word_of(value) not in _FLAGS:
        raise BadEncounter(f"{key} must be true or false, not {quoted(value)}.")
    return _FLAGS[word_of(value)]


def name_in(given: Mapping[str, Any]) -> str:
    name = given.get("name", "")
    if isinstance(name, list | dict):
        raise BadEncounter("The name was read as a list. Put quotes round it.")
    return as_name(str(name))


def edition_in(given: Mapping[str, Any], instead: int | None = None) -> int:
    year = word_of(given.get("edition", 2024) if instead is None else instead)
    if year not in ("2014", "2024"):
        raise BadEncounter(f"There is no edition called {quoted(year)}. Choose 2024 or 2014.")
    return int(year)
