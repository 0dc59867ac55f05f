"""Where the two packages differ from the SRD."""

import re
from typing import Any

# What the package's text says, and what it should say. A form feed starts an entry of its own.
Fix = tuple[str, str]

# The package's last entry for a monster often ends with the heading that follows it in the book.
_STRAY_HEADING = re.compile(r"(?<=\.)(?: [A-Z][a-z]+){1,2}$| (?:Guards|Red Dragons)$")

ENTRIES_2024: dict[str, tuple[Fix, ...]] = {
    "Goblin Boss": (("Hit: +4, reach 5 ft.", "+4, reach 5 ft. Hit:"),),
    "Night Hag": ((" Nightmare Haunting (", "\fNightmare Haunting ("),),
    "Wererat": ((" Hand Crossbow (", "\fHand Crossbow ("),),
    "Young Blue Dragon": (("Hit: +9, reach 10 ft.", "+9, reach 10 ft. Hit:"),),
}

NUMBERS_2024: dict[str, dict[str, Any]] = {"Swarm of Insects": {"fly": 20}}

ALSO_DEAF_2014 = (
    "Black Pudding", "Flying Sword", "Ochre Jelly", "Rug of Smothering", "Shambling Mound", "Shrieker", "Violet Fungus"
)  # fmt: skip

NUMBERS_2014: dict[str, dict[str, Any]] = {
    "Ankheg": {"xp": 450},
    "Basilisk": {"ac": 15},
    "Brass Dragon Wyrmling": {"xp": 200},
    "Crocodile": {"swim": 30},
    "Cult Fanatic": {"max_hp": 33, "hit_dice": "6d8"},
    "Deep Gnome (Svirfneblin)": {"xp": 100},
    "Dretch": {"xp": 50},
    "Giant Wasp": {"swim": 0},
    "Ice Devil": {"immune": ("cold", "fire", "poison")},
    "Riding Horse": {"xp": 50},
}

ENTRIES_2014: dict[str, tuple[Fix, ...]] = {
    "Ancient White Dragon": (("l6d8", "16d8"),),
    "Assassin": (("13 (4d6)", "14 (4d6)"),),
    "Black Dragon Wyrmling": (("Sd8", "5d8"),),
    "Giant Rat (Diseased)": (("3 (1d4 + 2)", "4 (1d4 + 2)"),),
    "Gynosphinx": (("Attack: +9", "Attack: +8"),),
    "Kraken": (("Attack: +7", "Attack: +17"),),
    "Red Dragon Wyrmling": (("DC l3", "DC 13"),),
    "Shield Guardian": (("hit. point", "hit point"),),
    "Solar": (("190 hit points", "100 hit points"),),
    "Werewolf": (("two with its spear (humanoid form) or ", ""),),  # the hybrid form has no spear
}

# Titles that have lost their limit, or have the wrong one
_ONCE_A_DAY = {"Innate Spellcasting": "Innate Spellcasting (1/Day)"}
TITLES_2024 = {"Cloaker": {"Phantasms": "Phantasms (Recharges after a Short or Long Rest)"}}
TITLES_2014 = {
    "Dust Mephit": _ONCE_A_DAY,
    "Ice Devil": {"Wall of Ice": "Wall of Ice (Recharge 6)"},
    "Ice Mephit": _ONCE_A_DAY,
    "Iron Golem": {"Poison Breath (Recharge 5-6)": "Poison Breath (Recharge 6)"},
    "Magma Mephit": _ONCE_A_DAY,
    "Steam Mephit": _ONCE_A_DAY,
}


def mend(entries: list[tuple[str, str]], fixes: tuple[Fix, ...], titles: dict[str, str]) -> list[dict[str, str]]:
    mended: list[dict[str, str]] = []
    for name, text in entries:
        if name[0].isdigit():  # a row of the table that the entry before it rolls on
            mended[-1]["text"] += f" {name}: {text}"
            continue
        text = _STRAY_HEADING.sub("", text.strip().replace("\xad", "").replace("-footwide", "-foot-wide"))
        for wrong, right in fixes:
            text = text.replace(wrong, right)
        text, *merged = text.split("\f")
        mended.append({"name": titles.get(name, name), "text": text})
        for entry in merged:
            title, _, text = entry.partition(". ")
            mended.append({"name": title, "text": text})
    return mended
