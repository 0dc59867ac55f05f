"""Days from YAML."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from lastgasp.errors import LastGaspError
from lastgasp.forecast.day.plan import MOST_STEPS, BadDay, Day, Rest, Step, check_length
from lastgasp.forecast.sim import Encounter, Group, Tactics, tactics_from
from lastgasp.forecast.sim.files import known_keys, side_from, whole_number
from lastgasp.sheets.readers import load_yaml, read_path_text
from lastgasp.sheets.statblock import printable

_KEYS = ("name", "edition", "party", "tactics", "ration", "steps")
_FIGHT_KEYS = ("name", "foes", "tactics")
_REST = re.compile(r"(?:(short|long)[ _-]?rest|rest[ :]+(short|long))\.?")


def read_day(path: Path | str, edition: int | None = None, party: str | None = None) -> Day:
    """The files that it names are looked for beside it. `party`, as typed in this folder, replaces its own."""
    return day_from(load_yaml(read_path_text(path)), edition, Path(path).parent, party)


def day_from(data: Any, edition: int | None = None, folder: Path | None = None, party: str | None = None) -> Day:
    """From what a day's file holds. Without a `folder`, as for an upload, it may not name other files."""
    if not isinstance(data, dict) or _is_encounter(data):
        raise BadDay("A day needs two lists, like 'party: [cleric 5]' and 'steps: [ogre, short rest, 2 wolf]'.")
    given = known_keys(data, _KEYS, "A day")
    edition = whole_number("edition", given.get("edition", 2024), 0, 9999) if edition is None else edition
    if edition not in (2014, 2024):
        raise BadDay(f"There is no {edition} edition. Choose 2024 or 2014.")
    heroes = side_from("party", party or given.get("party", []), edition, Path() if party else folder)
    if not heroes:
        raise BadDay("There is no one under 'party'. Add someone, such as 'cleric 5'.")
    entries = given.get("steps", [])
    if not isinstance(entries, list):
        raise BadDay("Write the steps as a list, each fight or rest on a line that starts with '- '.")
    check_length(len(entries))
    reader = _Steps(heroes, _tactics(given.get("tactics", {}), Tactics()), edition)
    steps = []
    for place, entry in enumerate(entries, 1):
        try:
            steps.append(reader.step(entry, folder))
        except LastGaspError as error:
            raise BadDay(f"Step {place}: {error}") from None
    ration = whole_number("ration", given["ration"], 1, MOST_STEPS) if "ration" in given else None
    return Day(heroes, tuple(steps), _name(given), edition, ration)


class _Steps:
    def __init__(self, party: tuple[Group, ...], tactics: Tactics, edition: int) -> None:
        self.party = party
        self.tactics = tactics
        self.edition = edition

    def step(self, entry: Any, folder: Path | None) -> Step:
        if rest := _rest(entry):
            return rest
        if isinstance(entry, str) and folder and entry.strip().lower().endswith((".yaml", ".yml")):
            path = folder / entry.strip()
            saved = load_yaml(read_path_text(path))
            if _has(saved, "steps"):
                raise BadDay("That file is a day, and one day cannot hold another. Copy its steps here.")
            if _is_encounter(saved):  # else it is a monster's sheet
                given = known_keys(saved, (*_FIGHT_KEYS, "party", "edition"), "An encounter")
                return self._fight(given, tactics_from(given.get("tactics", {}), self.tactics), path.parent)
        given = known_keys(entry, _FIGHT_KEYS, "A fight") if isinstance(entry, dict) else {"foes": entry or []}
        return self._fight(given, _tactics(given.get("tactics", {}), self.tactics), folder)

    def _fight(self, given: dict[str, Any], tactics: Tactics, folder: Path | None) -> Encounter:
        foes = side_from("foes", given.get("foes", []), self.edition, folder)
        return Encounter(self.party, foes, replace(tactics, ration=self.tactics.ration), _name(given), self.edition)


def _rest(entry: Any) -> Rest | None:
    """As in "short rest", "rest long" or "rest: short"."""
    if isinstance(entry, dict) and len(entry) == 1:
        entry = " ".join(str(part) for part in next(iter(entry.items())) if part is not None)
    words = " ".join(entry.lower().split()) if isinstance(entry, str) else ""
    if found := _REST.fullmatch(words):
        return "short rest" if "short" in found.groups() else "long rest"
    if "rest" in words.split() or words in ("short", "long"):
        raise BadDay("Write a rest as 'short rest' or 'long rest', on a line of its own.")
    return None


def _tactics(data: Any, base: Tactics) -> Tactics:
    if _has(data, "ration"):
        raise BadDay("A day is rationed as a whole. Move 'ration' out of 'tactics', to a line of its own at the top.")
    return tactics_from(data, base)


def _is_encounter(data: Any) -> bool:
    return _has(data, "foes")


def _has(data: Any, key: str) -> bool:
    return isinstance(data, dict) and any(str(written).strip().lower() == key for written in data)


def _name(given: dict[str, Any]) -> str:
    return " ".join(printable(str(given.get("name", ""))).split())[:100]
