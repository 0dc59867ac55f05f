"""How long a power lasts, and what ends it early."""

from re import Match

from lastgasp.sheets.prose.grammar import Grammar
from lastgasp.sheets.readers.powers.benefit import Benefit, Meaning
from lastgasp.sheets.readers.powers.terms import (
    TIME,
    number,
)

clause = Grammar[Meaning]()


@clause("until its next turn", r"\buntil (?P<edge>)(?P<whose>its) next turn")
@clause(
    "until the end of its next turn",
    r"\b(?:until|before) the (?P<edge>start|beginning|end) of (?:(?P<whose>your|its|their|the \w+'s|that \w+'s) next"
    r"|the current|this|the|that) turn",
)
def _for_a_turn(benefit: Benefit, match: Match[str]) -> None:
    to_its_end = "your next turn" if match["whose"] == "your" else "next turn"
    benefit.say("for", "this turn" if not match["whose"] else to_its_end if match["edge"] == "end" else "1 round")


@clause("for 1 minute", rf"\b(?:for|lasts(?: for)?) (?:the next |up to )?(?P<time>{TIME})")
def _for_a_time(benefit: Benefit, match: Match[str]) -> None:
    count, unit = match["time"].split()
    benefit.say("for", f"{number(count)} {unit}")


@clause(
    "or until it takes any damage",
    r"(?:or )?(?:until|ends(?: early| on (?:a|the) \w+(?: early)?)? if) (?:it|the \w+) takes (?:any )?damage",
)
def _until_hurt(benefit: Benefit, match: Match[str]) -> None:
    benefit.say("ends-on", "damage")


@clause(
    "or until you attack, deal damage, or force someone to make a save",
    r"or until you attack, (?:deal damage|make a damage roll), or force someone to make a save",
)
@clause(
    "you become visible if you attack or cast a spell",
    r"^(?:you become visible|the \w+ ends(?: early)?) if you attack or cast a spell$",
)
def _until_hostile(benefit: Benefit, match: Match[str]) -> None:
    benefit.say("ends-on", "hostility")


@clause(
    "or until you are incapacitated",
    r"(?:or )?(?:until|ends early if) you(?:'re| are| is) incapacitated(?: or die)?",
)
def _until_incapacitated(benefit: Benefit, match: Match[str]) -> None:
    if not benefit.banes:
        benefit.say("ends-on", "incapacitated")
