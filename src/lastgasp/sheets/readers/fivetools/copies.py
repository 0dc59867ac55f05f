"""`_copy`: a 5etools monster that is another one with changes."""

import re

from lastgasp.sheets.readers.draft import SECTIONS, Draft
from lastgasp.sheets.readers.fivetools.lists import DEFENCE_KEYS, SECTION_KEYS, add_defences, add_entries
from lastgasp.sheets.readers.fivetools.tags import untagged
from lastgasp.sheets.readers.node import Node
from lastgasp.sheets.statblock import LONGEST_NAME, LONGEST_TEXT

_ADDING = ("appendArr", "prependArr", "insertArr", "appendIfNotExistsArr")
_REPLACING = ("removeArr", "replaceArr", "replaceOrAppendArr")
_NO_PART_OF_A_SHEET = ("languages", "senses", "addSenses")
_VITALS = {"hp": ("max_hp", "hit_dice"), "ac": ("ac",)}
_MOST_CHANGES = 30


def apply_changes(draft: Draft, copy: Node) -> None:
    changes = [(key, change) for key, each in copy["_mod"].pairs() for change in each.listed()]
    for key, change in changes[:_MOST_CHANGES]:
        if not _apply(draft, key, change):
            draft.skip("A change to the copied monster", f"{key} {_mode(change)}")
            # The original's number is known to be wrong, so it is better asked for.
            draft.forget(*_VITALS.get(key) or _VITALS.get(change["prop"].text.partition(".")[0], ()))
    if len(changes) > _MOST_CHANGES:
        draft.skip(f"Changes to the copied monster after the first {_MOST_CHANGES}")
    for template in (copy["_templates"] or copy["_trait"]).listed():
        draft.skip("The template", template["name"].text)


def _mode(change: Node) -> str:
    return change["mode"].text or change.text


def _apply(draft: Draft, key: str, change: Node) -> bool:
    """False for a change that is not understood."""
    if key == "*":
        return all(_change_entries(draft, section, change) for section in SECTIONS)
    if key in SECTION_KEYS:
        return _change_entries(draft, SECTION_KEYS[key], change)
    if key in DEFENCE_KEYS:
        return _change_defences(draft, key, change)
    return key in _NO_PART_OF_A_SHEET or _mode(change) in _NO_PART_OF_A_SHEET


def _change_entries(draft: Draft, section: str, change: Node) -> bool:
    mode, entries = _mode(change), draft.values.get(section, [])
    if mode == "replaceTxt":
        return _replace_words(entries, change)
    if mode == "remove":
        draft.forget(section)
    elif mode in _REPLACING:
        gone = {untagged(name) for name in (change["names"] or change["replace"]).texts}
        if not gone:
            return False  # chosen by its place or by a regular expression
        draft.values[section] = [entry for entry in entries if not {entry["name"], entry["name"].split(" (")[0]} & gone]
    elif mode not in _ADDING:
        return False
    add_entries(draft, section, change["items"])
    return True


def _replace_words(entries: list[dict[str, str]], change: Node) -> bool:
    """The site takes a regular expression here. Only plain words are safe to take from a file."""
    words = change["replace"].text
    if not re.fullmatch(r"(?:\\b)?[\w ,'-]{1,100}(?:\\b)?", words):
        return False
    pattern = re.compile(words, re.I if "i" in change["flags"].text else 0)
    replacement = untagged(change["with"].text)[:LONGEST_NAME]
    for entry in entries:
        entry["text"] = pattern.sub(lambda _: replacement, entry.get("text", ""), count=20)[:LONGEST_TEXT]
    return True


def _change_defences(draft: Draft, key: str, change: Node) -> bool:
    mode, field = _mode(change), DEFENCE_KEYS[key]
    if mode in _ADDING:
        add_defences(draft, key, change["items"])
    elif mode == "remove":
        draft.forget(field)
    elif mode == "removeArr":
        gone = change["items"].texts
        draft.values[field] = [kind for kind in draft.values.get(field, ()) if kind not in gone]
    else:
        return False
    return True
