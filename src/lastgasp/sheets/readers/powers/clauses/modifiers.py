"""What a power adds to rolls, or takes from them."""

import re
from re import Match

from lastgasp.sheets.prose.grammar import Grammar, Unread
from lastgasp.sheets.readers.powers.benefit import Benefit, Meaning
from lastgasp.sheets.readers.powers.terms import (
    ABILITY,
    AMOUNT,
    CONDITION,
)

clause = Grammar[Meaning]()

_ROLL = (
    r"(?:all |any )?(?:its |their |your |the )?(?:next )?(?:(?:(?:weapon|spell|melee|ranged) )?attack rolls?"
    rf"|(?:{ABILITY},? (?:and |or )?)*"
    r"(?:ability )?(?:checks?|saves?)|death saves?|initiative(?: rolls?)?|d20 tests?|ac\b|spell save dc"
    r"|(?:spell |weapon )?attack(?= and damage)|damage rolls?)"
)
_ROLLS = (
    rf"(?P<rolls>{_ROLL}(?:,? (?:and |or )?(?:to |on )?{_ROLL})*+)\b(?: (?:that )?(?:it|you|they) makes?| made)?+"
    r"(?! (?:with|of|using|to (?!maintain)))"
)
_TO_CONCENTRATE = r"(?P<focus>(?: to maintain (?:your )?concentration(?: on a spell)?(?: when you take damage)?)?)"


def _keys(rolls: str) -> list[str]:
    """Ability checks hardly come into a fight, so those of one ability are passed over."""
    keys = []
    for roll in re.findall(_ROLL, rolls):
        named = [f"{ability[:3]}-saves" for ability in re.findall(ABILITY, roll)]
        kinds = {
            "spell save dc": ["spell-dc"], "death": ["death-saves"], "save": named or ["saves"],
            "check": [] if named else ["checks"], "initiative": ["initiative"], "d20": ["d20"],
            "weapon attack": ["weapon-attack"], "spell attack": ["spell-attack"], "attack": ["attack"],
            "damage": ["damage"], "ac": ["ac"],
        }  # fmt: skip
        if re.search("melee|ranged", roll):
            raise Unread
        keys += next(found for word, found in kinds.items() if word in roll)
    return keys


def _on_rolls(benefit: Benefit, rolls: str, change: str, focus: str = "") -> None:
    give = benefit.bane if change.startswith(("-", "dis")) else benefit.boon
    for key in ["concentration-saves"] if focus else _keys(rolls):
        give(key, change)
    if "next" in rolls:
        benefit.say("ends-on", "attack" if "attack" in rolls else "save")


@clause("choose whether the attack uses the attacker's roll or yours", r"^.*attack uses the attacker's roll or yours$")
@clause(
    "roll an additional d20",
    r"\b(?:roll an additional d20|re-?roll (?:the|that|it\b)(?: (?:d20|die|save|attack roll|roll))?|force th(?:e"
    r"|at) creature"
    r" to reroll)",
)
def _reroll(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("add", "reroll")


@clause(
    "add a d10 to the roll",
    rf"\b(?:add (?P<amount>{AMOUNT})|gain a \+(?P<flat>\d+) bonus) to (?:the|that|your) (?:attack roll|roll|total|d20"
    r"|save)\b(?!s)",
)
@clause(
    "and add it to the attack roll",
    r"\badd it to (?:the|that) (?:attack roll|roll|total|d20|save)\b(?P<amount>)(?P<flat>)",
)
def _add(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("add", benefit.amount(match["amount"] or match["flat"] or "the number rolled"))


@clause(
    "impose disadvantage on the attack roll",
    r"\bimpos(?:e|ing) (?P<edge>dis)advantage on (?:the|that) (?:attack )?roll",
)
@clause(
    "attack rolls against it have advantage",
    r"\b(?:any |all )?attack rolls? (?:made )?against (?:it|you|them|the \w+|an? affected \w+(?: or object)?) "
    r"(?:has|have|are made with) (?P<edge>dis)?advantage",
)
@clause(
    "creatures have disadvantage on attack rolls against you",
    r"^(?:for the duration, )?(?:any |all |other )?creatures? ha(?:s|ve) (?P<edge>dis)advantage on attack rolls"
    r" against (?:you|it|the target)",
)
@clause(
    "causing any creature to have disadvantage on attack rolls against you",
    r"any creature to have (?P<edge>dis)advantage on attack rolls against you",
)
def _attacked(benefit: Benefit, match: Match[str]) -> None:
    if match["edge"]:
        benefit.boon("attacked", "disadvantage")
    else:
        benefit.bane("attacked", "advantage")


@clause(
    "the next attack roll made against it has advantage",
    r"\bthe next attack roll (?:made )?against (?:it|(?:the|that|this) (?:target|creature))(?=.* has advantage)"
    r"(?: has advantage)?",
)
def _opened_up(benefit: Benefit, match: Match[str]) -> None:
    benefit.bane("attacked", "advantage")
    benefit.say("ends-on", "attacked")


@clause(
    "you gain advantage on attack rolls against the creature",
    r"\byou (?:gain|have) advantage on attack rolls against (?:the|that) (?:creature|target)",
)
def _mark(benefit: Benefit, match: Match[str]) -> None:
    benefit.bane("mark", "advantage")


@clause(
    "you have advantage on an attack roll against a creature if at least one of your allies is within 5 feet of it",
    r"^you have advantage on an attack roll against a creature if at least one of your allies is within 5 feet of"
    r" (?:it|the creature)(?: and the ally [\w' ]{0,30}incapacitated(?: condition)?)?$",
)
def _in_a_pack(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("attack", "advantage")
    benefit.say("when", "ally-near")


@clause(
    "give yourself advantage on one d20 test",
    r"\b(?:give yourself|gain) advantage on (?:one (?:d20 test(?: before you roll the d20)?|attack roll, ability check,"
    r" or save)|(?P<as_said>the roll))",
)
def _on_one_roll(benefit: Benefit, match: Match[str]) -> None:
    if match["as_said"] and "trigger" not in benefit.words:
        raise Unread
    benefit.say("trigger", "roll")
    benefit.boon("d20", "advantage")


@clause(
    "has advantage on saves against being poisoned",
    r"\badvantage on (?:all )?saves?(?: (?:that )?(?:you|it) makes?| made)? (?:against (?:being |effects that cause "
    r"any of the following conditions: )?|to avoid or end "
    rf"(?:the |being )?)(?P<conditions>(?:{CONDITION}|poison)(?:,? (?:or |and )?(?:being )?{CONDITION})*)"
    r"(?: conditions?)?(?: on yourself)?",
)
def _steadfast(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("steadfast", ",".join(re.findall(CONDITION, re.sub(r"poison\b", "poisoned", match["conditions"]))))


@clause(
    "advantage on saves against spells",
    r"\badvantage on (?:all )?saves against (?:spells(?: and other magical effects)?|magic)(?=[,.]|$| and| while)",
)
def _against_magic(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("magic-saves", "advantage")


@clause(
    "has disadvantage on attack rolls and ability checks",
    rf"\b(?P<edge>(?:dis)?advantage) on {_ROLLS}{_TO_CONCENTRATE}",
)
def _edge(benefit: Benefit, match: Match[str]) -> None:
    _on_rolls(benefit, match["rolls"], match["edge"], match["focus"])


@clause("gains a +2 bonus to ac", rf"\ban? (?P<amount>[+-]\d+) (?:bonus|penalty) to {_ROLLS}")
@clause(
    "gain a bonus to your ac equal to your intelligence modifier",
    rf"\ba bonus to {_ROLLS}(?: to maintain (?:your )?concentration(?: on a spell)?)? equals? (?:to )?"
    rf"(?P<amount>{AMOUNT})",
)
@clause("can add 1d8 to its initiative rolls", rf"\badds? (?P<amount>{AMOUNT}) to {_ROLLS}")
def _bonus(benefit: Benefit, match: Match[str]) -> None:
    change = match["amount"] if match["amount"][0] in "+-" else f"+{benefit.amount(match['amount'])}"
    _on_rolls(benefit, match["rolls"], change, "concentration" * ("concentration" in match[0]))


@clause(
    "subtract 1d4 from the next save it makes",
    rf"\bsubtracts? (?P<amount>{AMOUNT}) from {_ROLLS}(?P<focus>, as well as [\w ]{{0,30}}saves to maintain"
    r" concentration)?",
)
def _penalty(benefit: Benefit, match: Match[str]) -> None:
    change = f"-{benefit.amount(match['amount'])}"
    _on_rolls(benefit, match["rolls"], change)
    if match["focus"]:
        benefit.bane("concentration-saves", change)


@clause(
    "score a critical hit on a roll of 19 or 20",
    r"\b(?:attacks? (?:rolls? )?)?(?:can )?scores? a critical hit on a roll of (?P<lowest>1\d)(?: ?(?:or|-|to) ?20)"
    r"(?: on the d20)?",
)
def _critical(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("critical", match["lowest"])
