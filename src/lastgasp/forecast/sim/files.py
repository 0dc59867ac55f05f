"""Encounters to and from YAML."""

import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

import yaml

from lastgasp.errors import LastGaspError
from lastgasp.forecast.battle.tactics import Daring, Morale, Style, Tactics, Temper
from lastgasp.forecast.sim.encounter import MOST_CREATURES, BadEncounter, Encounter, Group
from lastgasp.sheets.readers import Draft, load_yaml, named, read_file, read_path_text, sheet_from_mapping
from lastgasp.sheets.readers.documents import quoted
from lastgasp.sheets.statblock import StatBlock, printable

_KEYS = ("name", "edition", "party", "foes", "tactics")
_WORDS = {"style": Style, "temper": Temper, "morale": Morale, "measures": Daring}
_NUMBERS = {"ration": (1, 12), "distance": (5, 600)}
_COUNT = re.compile(r"(?P<count>[0-9]{1,9}) ?[x×]? +(?P<what>.+)")
_FILE = re.compile(r".*\.[a-z]{2,8}", re.IGNORECASE)


def read_encounter(path: Path | str, edition: int | None = None, sides: Mapping[str, str] | None = None) -> Encounter:
    """The files that it names are looked for beside it. `sides`, as typed in this folder, replace its own."""
    return encounter_from(load_yaml(read_path_text(path)), edition, Path(path).parent, sides)


def encounter_from(
    data: Any, edition: int | None = None, folder: Path | None = None, sides: Mapping[str, str] | None = None
) -> Encounter:
    """From what an encounter file holds. Without a `folder`, as for an upload, it may not name other files."""
    if not isinstance(data, dict):
        raise BadEncounter("An encounter needs two lists, like 'party: [cleric 5]' and 'foes: [2 ogre]'.")
    given = known_keys(data, _KEYS, "An encounter")
    edition = whole_number("edition", given.get("edition", 2024), 0, 9999) if edition is None else edition
    if edition not in (2014, 2024):
        raise BadEncounter(f"There is no {edition} edition. Choose 2024 or 2014.")
    party, foes = (
        side_from(side, sides[side], edition, Path())
        if sides and side in sides
        else side_from(side, given.get(side, []), edition, folder)
        for side in ("party", "foes")
    )
    name = " ".join(printable(str(given.get("name", ""))).split())[:100]
    return Encounter(party, foes, tactics_from(given.get("tactics", {})), name, edition)


def tactics_from(data: Any, base: Tactics | None = None) -> Tactics:
    """From a mapping of settings, or from one word such as `brawl` or `ruthless`."""
    if not isinstance(data, dict):
        word = str(data).strip().lower()
        data = {key: word for key, words in _WORDS.items() if word in get_args(words)}
        if not data:
            raise BadEncounter(f"No tactics are called {quoted(word)}. Write full, brawl, or {{temper: ruthless}}.")
    changes: dict[str, Any] = {}
    for key, value in known_keys(data, (*_WORDS, *_NUMBERS), "Tactics").items():
        changes[key] = whole_number(key, value, *_NUMBERS[key]) if key in _NUMBERS else str(value).strip().lower()
        if key in _WORDS and changes[key] not in get_args(_WORDS[key]):
            raise BadEncounter(f"{key} can be {' or '.join(get_args(_WORDS[key]))}, not {quoted(value)}.")
    return replace(base or Tactics(), **changes)


def to_yaml(encounter: Encounter) -> str:
    """A file that needs no other, and that reads back as the same fight."""
    usual = asdict(Tactics())
    data = {
        "name": encounter.name,
        "edition": encounter.edition,
        "tactics": {key: value for key, value in asdict(encounter.tactics).items() if value != usual[key]},
        "party": [_entry(group, True, encounter.edition) for group in encounter.party],
        "foes": [_entry(group, False, encounter.edition) for group in encounter.foes],
    }
    written = {key: value for key, value in data.items() if value}
    return yaml.safe_dump(written, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)


def side_from(side: str, entries: Any, edition: int, folder: Path | None) -> tuple[Group, ...]:
    if isinstance(entries, str):
        entries = [entry for entry in entries.split(",") if entry.strip()]
    entries = entries if isinstance(entries, list) else [entries]
    groups: list[Group] = []
    for place, entry in enumerate(entries, 1):
        if max(len(entries), len(groups)) > MOST_CREATURES:
            raise BadEncounter(f"There are too many under '{side}': a side can have {MOST_CREATURES} at most.")
        try:
            groups += _groups(entry, side == "party", edition, folder)
        except LastGaspError as error:
            raise BadEncounter(f"In {side}, entry {place}: {error}") from None
    return tuple(groups)


def _groups(entry: Any, in_party: bool, edition: int, folder: Path | None) -> list[Group]:
    if isinstance(entry, str):
        return _groups_in_words(" ".join(entry.split()), in_party, edition, folder)
    if not isinstance(entry, dict):
        raise BadEncounter(f"{quoted(entry)} is not a creature. Write it like 'cleric 5', '2 ogre' or 'kira.json'.")
    given = {str(key).strip().lower(): value for key, value in entry.items() if value is not None}
    if "init" in given:
        raise BadEncounter("Initiative is rolled anew for each fight. Give init_bonus instead of init.")
    count = whole_number("count", given.pop("count", 1), 1, MOST_CREATURES)
    minion = _flag("minion", given.pop("minion", False))
    exhaustion = whole_number("exhaustion", given.pop("exhaustion", 0), 0, 5)
    current = re.match(r"\s*(-?[0-9]{1,9}) ?/", str(given.get("hp", "")))
    hero = _flag("hero", given.pop("hero", in_party))
    if "file" in given:
        drafts = _from_file(str(given.pop("file")), edition, folder)
        drafts = [sheet_from_mapping(_overlaid(draft, given), edition) for draft in drafts] if given else drafts
    else:
        drafts = [sheet_from_mapping(given, edition)]
    hp = int(current[1]) if current else None
    return [Group(_block(draft, hero), count, minion, hp=hp, exhaustion=exhaustion) for draft in drafts]


def _groups_in_words(text: str, in_party: bool, edition: int, folder: Path | None) -> list[Group]:
    """As in "cleric 5", "2 ogre", "8 goblin warrior minions" or "kira.json"."""
    if _FILE.fullmatch(text):
        return [Group(_block(draft, in_party)) for draft in _from_file(text, edition, folder)]
    counted = _COUNT.fullmatch(text)
    count, what = (int(counted["count"]), counted["what"]) if counted else (1, text)
    try:
        return [Group(_block(named(what, edition), in_party), count)]
    except LastGaspError:
        # Tried second, because the bestiary has a Goblin Minion.
        plain = re.sub(r" \(?minions?\)?$", "", what, flags=re.IGNORECASE)
        if plain == what:
            raise
        return [Group(_block(named(plain, edition), in_party), count, minion=True)]


def _from_file(name: str, edition: int, folder: Path | None) -> list[Draft]:
    if folder is None:
        raise BadEncounter(f"{quoted(name)} is another file, which cannot be read from here. Write the creature out.")
    drafts = read_file(folder / name, edition)
    for draft in drafts:
        if "ac" in draft.missing:
            raise BadEncounter(f"{quoted(name)} gives no Armor Class for {draft.name}. Add it to that file.")
    return drafts


def _overlaid(draft: Draft, given: Mapping[str, Any]) -> dict[str, Any]:
    replaced = {{"hp": "max_hp", "dice": "hit_dice"}.get(key, key) for key in given}
    return {**{key: value for key, value in draft.values.items() if key not in replaced}, **given}


def _block(draft: Draft, hero: bool) -> StatBlock:
    draft.state(hero=hero)
    return draft.block()


def _entry(group: Group, in_party: bool, edition: int) -> dict[str, Any]:
    """A quick hero or a monster by its name and what differs; anyone else in full."""
    block = group.as_played
    entry = block.model_dump(mode="json", exclude_defaults=True)
    levels = " / ".join(f"{name} {level}" for name, level in block.classes.items())
    origin = {"class": levels} if levels else {"monster": block.name}
    try:
        base = sheet_from_mapping(origin, edition).block()
    except LastGaspError:
        base = None
    if base and base.changed(name=block.name, max_hp=block.max_hp, hero=block.hero) == block:
        entry = {**origin, **{key: entry[key] for key in ("name", "max_hp") if entry[key] != getattr(base, key)}}
    entry.pop("hero", None)
    if entry.pop("max_hp", None) or group.hp:
        entry["hp"] = f"{group.hp}/{block.max_hp}" if group.hp else block.max_hp
    extras = {"hero": (block.hero, in_party), "count": (group.count, 1), "minion": (group.minion, False)}
    extras["exhaustion"] = (group.exhaustion, 0)
    return entry | {key: value for key, (value, usual) in extras.items() if value != usual}


def known_keys(data: Mapping[Any, Any], keys: tuple[str, ...], owner: str) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for written, value in data.items():
        key = str(written).strip().lower()
        if key not in keys:
            near = get_close_matches(key[:40], keys, 1)
            hint = f"Did you mean '{near[0]}'?" if near else f"The keys are {', '.join(keys)}."
            raise BadEncounter(f"{owner} can have nothing called {quoted(written)}. {hint}")
        if key in given:
            raise BadEncounter(f"{quoted(written)} is given twice. Keep one.")
        if value is not None:
            given[key] = value
    return given


def whole_number(key: str, value: object, least: int, most: int) -> int:
    text = str(value).strip()
    if not (re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most):
        raise BadEncounter(f"{key} must be a whole number from {least} to {most}, not {quoted(value)}.")
    return int(text)


def _flag(key: str, value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise BadEncounter(f"{key} must be true or false, not {quoted(value)}.")
    return word in ("true", "yes", "on")
