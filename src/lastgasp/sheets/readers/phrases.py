"""The lines at the top of a stat block, which every format words in much the same way."""

import re
from collections.abc import Callable
from fractions import Fraction

from lastgasp.rules.terms import ABILITIES, DAMAGE_TYPES, SIZES
from lastgasp.sheets.readers.draft import SECTIONS, Draft

ABILITY_NAMES: dict[str, str] = dict(
    zip(ABILITIES, ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), strict=True)
)
SKILLS = {
    "acrobatics": "dex", "animal handling": "wis", "arcana": "int", "athletics": "str", "deception": "cha",
    "history": "int", "insight": "wis", "intimidation": "cha", "investigation": "int", "medicine": "wis",
    "nature": "int", "perception": "wis", "performance": "cha", "persuasion": "cha", "religion": "int",
    "sleight of hand": "dex", "stealth": "dex", "survival": "wis",
}  # fmt: skip
CONDITIONS = (
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
)  # fmt: skip
CREATURE_TYPES = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid",
    "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip
WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")

_DASHES = str.maketrans("−–—\u2011", "----")
_WHOLE = r"(?<![\d,.])(\d{1,3}(?:[,.]\d{3})+|\d{1,9})(?!\d)"
_FILLER = re.compile(r"\b(?:and|or|damage|none)\b|[\W_]")
_MUNDANE = re.compile(r"non[- ]?magic|(?:aren.t|not) magic")


def plain_signs(text: str) -> str:
    return text.translate(_DASHES)


def ability_called(word: str) -> str | None:
    word = word.strip().lower()
    return word[:3] if word in ABILITIES or word in ABILITY_NAMES.values() else None


def _whole(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text, re.I)
    return int(re.sub(r"\D", "", found[1])) if found else None


def read_kind(draft: Draft, text: str) -> None:
    """From "Large giant, chaotic evil"."""
    words = re.findall(r"[a-z]+", text.lower().replace("monstrosities", "monstrosity"))
    draft.state(
        size=next((word for word in words if word in SIZES), None),
        type=next((word.removesuffix("s") for word in words if word.removesuffix("s") in CREATURE_TYPES), None),
    )


def read_armor_class(draft: Draft, text: str) -> None:
    """The first number: "12 (15 with mage armor)" is 12. "11 + the spell's level" is no number."""
    stated = _whole(rf"^\W*{_WHOLE}(?! ?(?:\+|plus))", text)
    draft.state(ac=stated)
    if stated is None:
        draft.skip("Armor Class", text)


def read_hit_points(draft: Draft, text: str) -> None:
    """From "94 (9d10 + 45)". A stated number wins over the dice; "5 + five times your level" is no number."""
    read_hit_dice(draft, text)
    stated = _whole(rf"^\s*(?:\d+ ?/ ?)?{_WHOLE}(?![,.]\d|\s*(?:d\d|[+×*/]|x |plus|times|per))", text)
    rolled = re.fullmatch(r"\(?(\d{1,3})d(\d{1,3})([+-]\d{1,5})?\)?", plain_signs(text).replace(" ", ""))
    if stated is not None:
        draft.state(max_hp=stated)
    elif rolled:
        draft.derive(max_hp=int(rolled[1]) * (int(rolled[2]) + 1) // 2 + int(rolled[3] or 0))
    else:
        draft.skip("Hit Points", text)


def read_hit_dice(draft: Draft, text: str) -> None:
    # Some programs write 1d1 or 0d0 where they have no dice.
    pool = re.findall(r"(?<!\d)([1-9]\d{0,2}) ?d ?([2-9]|[1-9]\d{1,2})(?!\d)", text.lower())
    draft.state(hit_dice="+".join(f"{count}d{sides}" for count, sides in pool))


def read_speed(draft: Draft, text: str) -> None:
    walk = _whole(r"^\W*(?:walk\w*\W*)?(\d{1,4})", text)
    fly = _whole(r"\bfly\w*\W{0,3}(\d{1,4})", text)
    swim = _whole(r"\bswim\w*\W{0,3}(\d{1,4})", text)
    if walk is None and not re.search(r"\d", text):
        draft.skip("Speed", text)
    elif re.search(r"\d ?m\b", text):
        draft.derive(speed=round((walk or 0) / 1.5) * 5, fly=fly and round(fly / 1.5) * 5)
        draft.derive(swim=swim and round(swim / 1.5) * 5)
    else:
        draft.state(speed=walk or 0, fly=fly, swim=swim)


def read_initiative(draft: Draft, text: str) -> None:
    if found := re.match(r"\s*([+-]?) ?(\d{1,3})", plain_signs(text)):
        draft.state(init_bonus=int(found[1] + found[2]))
    else:
        draft.skip("Initiative", text)


def _bonuses(text: str) -> list[tuple[str, int]]:
    found = re.findall(r"([a-z][a-z ]{1,30}?)[ .:]{0,3}([+-]?) ?(\d{1,3})", plain_signs(text).lower())
    return [(name.strip(), int(sign + digits)) for name, sign, digits in found]


def read_saves(draft: Draft, text: str) -> None:
    saves = {ability: bonus for name, bonus in _bonuses(text) if (ability := ability_called(name))}
    if saves:
        draft.state(saves={**draft.values.get("saves", {}), **saves})
    elif _FILLER.sub("", text.lower()):
        draft.skip("Saving throws", text)


def read_skills(draft: Draft, text: str) -> None:
    if skills := dict(_bonuses(text)):
        draft.state(skills={**draft.values.get("skills", {}), **skills})
    elif _FILLER.sub("", text.lower()):
        draft.skip("Skills", text)


def read_challenge(draft: Draft, text: str) -> None:
    """From "1/2 (100 XP)" or "5 (XP 1,800; PB +3)"."""
    for glyph, fraction in (("½", "1/2"), ("¼", "1/4"), ("⅛", "1/8"), ("\u2044", "/")):
        text = text.replace(glyph, fraction)
    if rating := re.match(r"\s*(\d/[1-9]|\d{0,2}\.\d{1,3}|\d{1,2})(?!\d)", text):
        draft.state(cr=float(Fraction(rating[1])))
    draft.state(xp=_whole(rf"\(\s*(?:XP\s*)?{_WHOLE}", text) if "xp" in text.lower() else None)


def defence_prefix(*, silvered: bool, adamantine: bool) -> str:
    """How a defence against mundane weapons is written, given what else gets through it."""
    return "nonsilvered " if silvered else "nonadamantine " if adamantine else "nonmagical "


def defence_reader(name: str) -> Callable[[Draft, str], None]:
    """A reader of "cold; bludgeoning and piercing from nonmagical attacks", or of 2024's "Poison; Charmed"."""

    def read(draft: Draft, text: str) -> None:
        for clause in text.lower().split(";"):
            words = re.findall(r"[a-z]+", clause)
            kinds = [word for word in words if word in DAMAGE_TYPES]
            if _MUNDANE.search(clause) and "(from" not in clause:
                prefix = defence_prefix(silvered="silver" in clause, adamantine="adamant" in clause)
                weapons = [kind for kind in kinds if kind in WEAPON_DAMAGE] or WEAPON_DAMAGE
                draft.extend(name, [kind for kind in kinds if kind not in weapons] + [prefix + w for w in weapons])
                continue
            # A defence that holds only sometimes, such as "piercing from magic weapons", is left to the DM.
            for part in [clause] if re.search(r"\b(from|while)\b", clause) else re.split(r",(?![^(]{0,99}\))", clause):
                words = re.findall(r"[a-z]+", _FILLER.sub(" ", part))
                if all(word in DAMAGE_TYPES or (name == "immune" and word in CONDITIONS) for word in words):
                    draft.extend(name, [word for word in words if word in DAMAGE_TYPES])
                    draft.extend("condition_immune", [word for word in words if word in CONDITIONS])
                else:
                    draft.skip(_DEFENCES[name], part)

    return read


_DEFENCES = {"resist": "Resistance", "immune": "Immunity", "vulnerable": "Vulnerability"}
read_resistances, read_immunities, read_vulnerabilities = map(defence_reader, _DEFENCES)


def read_legendary_uses(draft: Draft, text: str) -> None:
    draft.state(legendary_uses=_whole(r"(?:take|uses:?) (\d{1,2})\b", text))


def read_prose(draft: Draft) -> None:
    """What only the entries tell: spell slots, as in "3rd level (2 slots)", and the edition, by its wording."""
    prose = " ".join(entry["text"] for section in SECTIONS for entry in draft.values.get(section, ()))
    found = re.findall(r"([1-9])(?:st|nd|rd|th)[- ]level \((\d) (?:\w{3}-level )?slots?\)", prose, re.I)
    if slots := {int(level): int(count) for level, count in found}:
        draft.state(slots=[slots.get(level, 0) for level in range(1, max(slots) + 1)])
    if "edition" not in draft.values:
        draft.derive(edition=2024 if "Attack Roll:" in prose else 2014 if "Attack: " in prose else None)
