"""`_copy`: a 5etools monster that is another one with changes."""

import re

from lastgasp.sheets.readers.draft import SECTIONS, Draft
from lastgasp.sheets.readers.fivetools.tags import prose, untagged
from lastgasp.sheets.readers.node import Node

SECTION_KEYS = dict(zip(("trait", "action", "bonus", "reaction", "legendary"), SECTIONS, strict=True))
_MOST_CHANGES = 100


def add_entries(draft: Draft, section: str, entries: Node) -> None:
    for entry in entries.listed():
        draft.add_entry(section, untagged(entry["name"].text).rstrip("."), entry.text or prose(entry["entries"]))


def apply_changes(draft: Draft, copy: Node) -> None:
    changes = [(key, change) for key, each in copy["_mod"].pairs() for change in each.listed()]
    for key, change in changes[:_MOST_CHANGES]:
        sections = SECTIONS if key == "*" else [SECTION_KEYS[key]] if key in SECTION_KEYS else []
        if not (sections and all(_apply(draft, section, change) for section in sections)):
            draft.skip("A change to the copied monster", f"{key} {change['mode'].text}")
    if len(changes) > _MOST_CHANGES:
        draft.skip(f"Changes to the copied monster after the first {_MOST_CHANGES}")
    for template in (copy["_templates"] or copy["_trait"]).listed():
        draft.skip("The template", template["name"].text)


def _apply(draft: Draft, section: str, change: Node) -> bool:
    """False for a change that is not understood."""
    mode, entries = change["mode"].text or change.text, draft.values.get(section, [])
    if mode == "replaceTxt":
        # The site takes a regular expression here. Only plain words are safe to take from a file.
        words = change["replace"].text.replace(r"\b", "")
        if not re.fullmatch(r"[\w ,'-]+", words):
            return False
        pattern = re.compile(change["replace"].text, re.I if "i" in change["flags"].text else 0)
        replacement = untagged(change["with"].text)[:200]
        for entry in entries:
            draft.add_entry(section, entry["name"], pattern.sub(lambda _: replacement, entry["text"]))
    elif mode == "remove":
        draft.values[section] = []
    elif mode in ("removeArr", "replaceArr", "replaceOrAppendArr"):
        gone = {untagged(name) for name in (change["names"] or change["replace"]).texts}
        draft.values[section] = [entry for entry in entries if not {entry["name"], entry["name"].split(" (")[0]} & gone]
        add_entries(draft, section, change["items"])
    elif mode in ("appendArr", "prependArr", "insertArr", "appendIfNotExistsArr"):
        add_entries(draft, section, change["items"])
    else:
        return False
    return True
