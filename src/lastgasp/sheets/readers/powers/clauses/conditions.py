"""Defences, conditions and movement."""

import re
from re import Match

from lastgasp.sheets.prose.grammar import Grammar, Unread
from lastgasp.sheets.readers.powers.benefit import Benefit, Meaning
from lastgasp.sheets.readers.powers.terms import (
    CONDITION,
    CONDITIONS,
    KIND,
    KINDS,
    NOT_YOU,
)

clause = Grammar[Meaning]()


@clause(
    "has resistance to all damage except psychic damage",
    rf"\b(?P<how>resistan(?:ce|t)|immun(?:e|ity)) to (?:all damage(?: (?:except|but) (?P<but>{KIND})(?: damage)?)?"
    rf"|(?P<kinds>{KINDS}) damage)",
)
@clause(
    "has resistance to the triggering damage type",
    r"\b(?P<how>resistance) to (?P<but>)(?P<kinds>the triggering damage type|that (?:instance of )?damage)",
)
def _resist(benefit: Benefit, match: Match[str]) -> None:
    kinds = re.findall(KIND, match["kinds"] or "")
    if not match["kinds"]:
        kinds = [kind for kind in KIND.strip("(?:)").split("|") if kind != match["but"]] if match["but"] else ["all"]
    elif not kinds:
        if "trigger" not in benefit.words:
            raise Unread
        kinds = re.findall(KIND, benefit.power.trigger.lower()) or ["all"]
    elif " or " in match["kinds"]:
        raise Unread
    benefit.boon("resist" if match["how"].startswith("res") else "immune", ",".join(kinds))


@clause(
    "can't be charmed or frightened",
    rf"\b(?:can't be|immune to being|immun(?:e|ity) to the) (?P<conditions>{CONDITIONS})(?: conditions?)?(?! by)",
)
def _immune(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("immune", ",".join(re.findall(CONDITION, match["conditions"])))


@clause("you become invisible", r"\b(?:you |to )(?:can )?(?:become|turn|are|is) invisible")
def _invisible(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("condition", "invisible")


@clause("you knock the target prone", r"\b(?:you knock (?:it|the \w+)|(?<=and )knocked) (?P<conditions>prone)")
@clause(
    "you can give the target the prone condition",
    rf"\bgive (?:it|th\w+ target) the (?P<conditions>{CONDITION}) condition",
)
@clause(
    "is knocked prone",
    rf"{NOT_YOU}(?<!\bthat )(?<!if it )(?<!can't )(?<!\bto )\b(?:is|be|are(?: all)?|becomes?|falls?|knock (?:it"
    r"|the \w+)) "
    rf"(?:knocked )?(?P<conditions>{CONDITIONS})(?: (?:of|by) you)?",
)
def _condition(benefit: Benefit, match: Match[str]) -> None:
    named = re.findall(CONDITION, match["conditions"])
    named = named[-1:] if " or " in match["conditions"] else named
    benefit.banes["condition"] = ",".join(
        dict.fromkeys([*filter(None, benefit.banes.get("condition", "").split(",")), *named])
    )


@clause(
    "its speed is reduced by 10 feet",
    r"\bspeed (?:is |becomes |be )?(?:(?:reduced|decreases) by (?P<less>\d+) feet|(?P<half>halved)|(?:reduced to "
    r"|drops to |of )?0(?: feet)?)",
)
@clause("reduce its speed by 10 feet", r"\breduce [\w' ]{0,16}speed (?:by (?P<less>\d+) feet|to 0)(?P<half>)")
def _slower(benefit: Benefit, match: Match[str]) -> None:
    if re.search(r"fly(?:ing)? speed", benefit.sentence):
        raise Unread
    benefit.bane("speed", f"-{match['less']}" if match["less"] else "half" if match["half"] else "0")


@clause(
    "your walking speed increases by 10 feet", r"(?<!flying )\bspeed (?:increases by (?P<more>\d+) feet|is doubled)"
)
def _faster(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("speed", f"+{match['more']}" if match["more"] else "double")


@clause(
    "it must choose whether it gets a move, an action, or a bonus action; it gets only one of the three",
    r"must choose whether it gets a move, an action, or a bonus action; it gets only one of the three",
)
def _dazed(benefit: Benefit, match: Match[str]) -> None:
    """Ruling: it keeps the action."""
    benefit.bane("speed", "0")
    benefit.bane("bonus-action", "none")


@clause(
    "you have a flying speed of 30 feet",
    r"\b(?:have|gain(?:ing)?|gives? (?:you|yourself)|grants? you) a fly(?:ing)? speed "
    r"(?:of (?P<feet>\d+) feet|equal to your (?:walking )?speed)",
)
def _fly(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("fly", match["feet"] or "speed")


@clause("can't take reactions", r"\bcan't (?:(?P<react>take (?:a )?reactions?|make opportunity attacks)|regain hp)")
def _cannot(benefit: Benefit, match: Match[str]) -> None:
    benefit.bane("reactions" if match["react"] else "healing", "none")


@clause("move up to your speed toward an enemy", r"\bmove up to your speed toward (?P<which>)")
@clause(
    "you can take the dash action",
    r"\b(?:take|use) the (?P<which>dash|disengage)(?: or (?:the )?(?:dash|disengage))? actions?",
)
def _move(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon(match["which"] or "dash", "yes")
    benefit.say("for", "this turn")


@clause("is pushed 10 feet away", r"\b(?:pushed|push (?:it|the \w+))(?: back| away)?(?: up to)? (?P<feet>\d+) feet")
def _push(benefit: Benefit, match: Match[str]) -> None:
    benefit.bane("push", match["feet"])


@clause("you pull it up to 10 feet closer", r"\b(?:pulled|pull (?:it|the \w+))(?: up to)? (?P<feet>\d+) feet")
def _pull(benefit: Benefit, match: Match[str]) -> None:
    benefit.bane("pull", match["feet"])


@clause(
    "you can teleport up to 30 feet",
    r"\b(?:you|you can|to) teleport(?: yourself)?(?: up to (?P<feet>\d+) feet)(?: to an unoccupied space)?",
)
def _teleport(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("teleport", match["feet"])
