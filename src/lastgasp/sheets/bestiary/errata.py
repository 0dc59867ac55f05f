"""Where the two packages differ from the SRD."""

import re
from typing import Any

# What the package's text says, and what it should say. A new paragraph with a title starts an entry of its own.
Fix = tuple[str, str]

NUMBERS_2024: dict[str, dict[str, Any]] = {}

ENTRIES_2024: dict[str, tuple[Fix, ...]] = {
    "Goblin Boss": (("Hit: +4, reach 5 ft.", "+4, reach 5 ft. Hit:"),),
    "Night Hag": ((" Nightmare Haunting (", "\fNightmare Haunting ("),),
    "Wererat": ((" Hand Crossbow (", "\fHand Crossbow ("),),
    "Young Blue Dragon": (("Hit: +9, reach 10 ft.", "+9, reach 10 ft. Hit:"),),
}

NUMBERS_2014: dict[str, dict[str, Any]] = {
    "Ankheg": {"xp": 450},
    "Basilisk": {"ac": 15},
    "Brass Dragon Wyrmling": {"xp": 200},
    "Cult Fanatic": {"max_hp": 33, "hit_dice": "6d8"},
    "Deep Gnome (Svirfneblin)": {"xp": 100},
    "Dretch": {"xp": 50},
    "Ice Devil": {"immune": ("cold", "fire", "poison")},
    "Riding Horse": {"xp": 50},
}

ENTRIES_2014: dict[str, tuple[Fix, ...]] = {}


def mend(entries: list[tuple[str, str]], fixes: tuple[Fix, ...]) -> list[dict[str, str]]:
    mended = []
    for name, text in entries:
        for wrong, right in fixes:
            text = text.replace(wrong, right)
        text, *merged = text.split("\f")
        mended.append({"name": name, "text": text})
        mended += [dict(zip(("name", "text"), re.split(r"\. ", it, maxsplit=1), strict=True)) for it in merged]
    return mended
