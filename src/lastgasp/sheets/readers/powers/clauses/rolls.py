"""The attack rolls and saves that a power calls for."""

from re import Match

from lastgasp.sheets.prose.grammar import Grammar, Unread
from lastgasp.sheets.readers.powers.benefit import Benefit, Meaning
from lastgasp.sheets.readers.powers.terms import (
    ABILITY,
    COUNT,
    NOT_YOU,
    number,
)

clause = Grammar[Meaning]()


@clause(
    "make a ranged spell attack against the target",
    r"\bmak(?:e|es|ing) an? (?P<reach>melee|ranged) spell attack(?: roll)?(?: (?:against|for) (?:the|a|each|it|one"
    r"|that)\b)?",
)
def _spell_attack(benefit: Benefit, match: Match[str]) -> None:
    benefit.say("attack-roll", match["reach"])


@clause("you hurl three rays", rf"\b(?P<count>{COUNT}) (?:\w+ )?(?:rays|darts|beams|bolts)\b")
def _rays(benefit: Benefit, match: Match[str]) -> None:
    if benefit.is_spell and not benefit.does_anything:
        benefit.say("times", number(match["count"]))


@clause(
    "make one weapon attack",
    r"\bmake (?:one|an?) (?:single |additional )?(?P<reach>melee |ranged )?(?:weapon attack|attack with "
    r"(?:a|that|this|the) weapon|attack with it|attack(?= or an unarmed))(?: or an unarmed strike)?"
    r"(?: against (?:one|a) (?:creature|target))?",
)
def _weapon_attack(benefit: Benefit, match: Match[str]) -> None:
    benefit.say("weapon", benefit.power.weapon or (match["reach"] or "any").strip())


@clause(
    "it repeats the save at the end of each of its turns",
    r"^(?=.*end of each of (?:its|their|the target's) turns).*(?:repeats? the|makes? (?:an?|another)|attempt another)"
    rf" (?P<ability>{ABILITY} )?save(?!.*(?:damage|\bdies)).*",
)
def _saves_again(benefit: Benefit, match: Match[str]) -> None:
    if not (match["ability"] or "save" in benefit.words):
        raise Unread
    benefit.say("save-ends", (match["ability"] or benefit.words["save"])[:3])


@clause(
    "must succeed on a dc 13 wisdom save",
    rf"{NOT_YOU}\b(?:succeed on|makes?|fails) an? (?:dc (?P<dc>\d+) )?(?P<ability>{ABILITY}) save"
    r"(?: \(dc (?P<after>\d+)\))?(?: against (?:your|the) [\w ]{0,20}dc)?",
)
def _save(benefit: Benefit, match: Match[str]) -> None:
    if "lingers" in benefit.notes and benefit.words.get("save") == match["ability"][:3]:
        return
    if "save" in benefit.words or ("damage" in benefit.banes and not {"attack-roll", "trigger"} & benefit.words.keys()):
        raise Unread
    benefit.say("save", match["ability"][:3])
    if dc := match["dc"] or match["after"]:
        benefit.say("dc", dc)


@clause(
    "dc 8 plus your strength modifier and your proficiency bonus",
    r"(?:the |your )?(?:\w+ )?(?:save )?dc(?: for (?:this|the) save)?(?: equals| is| equal to| =)? 8 "
    rf"(?=.{{0,50}}proficiency).{{0,40}}?(?P<ability>{ABILITY}) modifier(?:,? (?:and|\+|plus) (?:your )?proficiency"
    r" bonus)?",
)
def _dc(benefit: Benefit, match: Match[str]) -> None:
    benefit.say("ability", match["ability"][:3])


@clause(
    "or half as much damage on a successful one",
    r"(?:or|and) (?:takes? )?half (?:as much|that|the|this)?(?: ?damage)?(?: only)? on a success(?:ful (?:one|save))?",
)
@clause(
    "on a successful save, it takes half as much damage",
    r"^(?:on a success(?:ful save)?|if (?:it|the \w+) succeeds|a creature that succeeds),? [\w ]{0,20}takes half.*",
)
def _half(benefit: Benefit, match: Match[str]) -> None:
    benefit.say("half", "yes")
