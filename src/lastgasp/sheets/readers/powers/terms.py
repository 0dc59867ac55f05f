"""The parts that clauses are built from, and the amounts that they stand for."""

import re

from lastgasp.dice import dice
from lastgasp.rules.state.conditions import SRD_CONDITIONS
from lastgasp.rules.state.skills import ABILITY_NAMES
from lastgasp.rules.state.terms import DAMAGE_TYPES
from lastgasp.sheets.prose.grammar import Unread
from lastgasp.sheets.readers.powers.power import Bearer, Power

NUMBERS = {
    "a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
    "eight": 8, "nine": 9, "ten": 10, "twelve": 12,
}  # fmt: skip

COUNT = rf"(?:\d{{1,3}}|{'|'.join(sorted(NUMBERS, key=len, reverse=True))})"
ABILITY = rf"(?:{'|'.join(ABILITY_NAMES.values())})"
KIND = rf"(?:{'|'.join(DAMAGE_TYPES)})"
KINDS = rf"{KIND}(?:,? (?:or |and )?{KIND})*"
CONDITION = rf"(?:{'|'.join(SRD_CONDITIONS)})"
CONDITIONS = rf"{CONDITION}(?:,? (?:or |and )?{CONDITION})*"
CREATURE_TYPE = "(?:humanoid|beast|undead|fiend|construct|plant|giant|dragon|elemental|celestial|fey|aberration)"
DICE = r"[1-9]\d?d(?:4|6|8|10|12|20)\b"
COST = r"(?:bonus action|reaction|(?:magic |utilize )?action)"
TIME = rf"{COUNT} (?:round|minute|hour|day)s?"
NOT_YOU = (  # before a verb
    r"(?:(?<!\byou )(?<!\byou can )(?<!\byou are )(?<!\byou must )|(?<=of you )|(?<=of you must )|(?<=from you must )"
    r"|(?<=from you ))"
)

CLASS_DIE = "d0"  # stands for the die of a class's table, until a benefit is put into words
_OWN_DIE = (
    r"(?:(?:one|a|two) rolls? of )?(?:your|the|that|a) (?:\w+ ){0,2}die(?: roll)?\b|the (?:number|amount|total) "
    r"(?:you )?roll(?:ed)?"
    r"(?: on (?:the|your) (?:\w+ ){0,2}die)?|(?:the|that) (?:die )?roll\b|that total"
)
_TERM = (
    rf"(?:(?:half|twice|{COUNT} times) )?(?:{DICE}|(?:an?|one) d\d\d?\b|\d{{1,3}}\b(?!d)|{_OWN_DIE}"
    rf"|(?:your )?(?:{ABILITY}(?: or {ABILITY})?|spellcasting ability) modifier|your proficiency bonus|your "
    r"(?:\w+ )?level"
    r"(?: in this class)?)"
)
AMOUNT = rf"{_TERM}(?: ?(?:\+|plus) ?{_TERM})*"


def number(text: str) -> int:
    return int(text) if text.isdigit() else NUMBERS[text]


def amount(text: str, power: Power, bearer: Bearer, rolled: str = "") -> str:
    """As a feature has it, such as "1d8+wis", so that it follows its bearer. `rolled` is what was said to roll."""
    terms = []
    for term in re.split(r" ?(?:\+|\bplus\b) ?", text):
        factor = re.match(rf"(half|twice|{COUNT}(?= times| rolls))(?: times)? ", term)
        parts = _term(term[factor.end() :] if factor else term, power, bearer, rolled).split("+")
        terms += [_scaled(part, factor[1]) for part in parts] if factor else parts
    return "+".join(sorted(terms, key=lambda term: not re.fullmatch(r"\d+d\d+", term)))


def _scaled(term: str, factor: str) -> str:
    """Twice a roll is played as twice the dice."""
    counted = re.fullmatch(r"(\d+)(d\d+)?", term)
    if counted and factor != "half":
        return f"{int(counted[1]) * number(factor)}{counted[2] or ''}"
    if counted or re.match(r"half |\d", term):
        raise Unread
    return f"half {term}" if factor == "half" else f"{number(factor)} x {term}"


def _term(text: str, power: Power, bearer: Bearer, rolled: str) -> str:
    if found := re.fullmatch(rf"(?:an? |one )?({DICE}|d\d\d?|\d+)", text):
        return str(dice(found[1]))
    if text.endswith("modifier"):
        named = [ability[:3] for ability in re.findall(ABILITY, text)]
        return max(named, key=lambda it: bearer.modifiers.get(it, 0), default=power.ability or bearer.casts_with)
    if text.endswith("bonus"):
        return "proficiency"
    if found := re.fullmatch(r"your (?:(\w+) )?level( in this class)?", text):
        in_class = power.in_class if found[2] else found[1]
        return f"{in_class} level" if in_class in bearer.levels and in_class.isalpha() else "level"
    if "damage die" in text and bearer.weapon_die:
        return f"1d{bearer.weapon_die}"
    if rolled or class_die(text, power, bearer):
        return rolled or f"1{CLASS_DIE}"
    raise Unread


def class_die(text: str, power: Power, bearer: Bearer) -> str:
    """The one that a text means, with its later sizes: "1d6; 1d8 from bard 5"."""
    named = re.search(r"(\w+) die\b", text)
    return next((die for name, die in bearer.dice.items() if named and named[1] in name), power.die)
