"""Damage, healing and what lessens a blow."""

import re
from re import Match

from lastgasp.sheets.prose.grammar import Grammar, Unread
from lastgasp.sheets.readers.powers.benefit import Benefit, Meaning
from lastgasp.sheets.readers.powers.terms import (
    ABILITY,
    AMOUNT,
    DICE,
    KIND,
    KINDS,
    NOT_YOU,
)

clause = Grammar[Meaning]()


def _kind(benefit: Benefit, kinds: str | None, chosen: str | None = None) -> str:
    """Of several to choose from, the first."""
    found = re.search(KIND, kinds or (benefit.power.text.lower() if chosen and "weapon" not in chosen else ""))
    return found[0] if found else ""


@clause(
    "if the target is missing any of its hp, it instead takes 1d12 necrotic damage",
    rf"^if the target is missing any of its hp, it (?:instead )?takes \d(?P<die>d\d+) {KIND} damage(?: instead)?",
)
def _against_the_hurt(benefit: Benefit, match: Match[str]) -> None:
    benefit.say("hurt-die", match["die"])


@clause(
    "roll a number of d4s equal to your level", rf"\broll a number of (?P<die>d\d\d?)s equal to (?P<count>{AMOUNT})"
)
def _roll_so_many(benefit: Benefit, match: Match[str]) -> None:
    benefit.rolled = f"{benefit.amount(match['count'])} x {match['die']}"


@clause("roll a d12", r"\broll(?:s|ing)? (?P<dice>(?:an? |one |1)d\d\d?|[1-9]d\d\d?)\b(?!,? (?:again|instead))")
def _roll(benefit: Benefit, match: Match[str]) -> None:
    benefit.rolled = benefit.amount(match["dice"])
    benefit.notes.add("rolls")


@clause(
    "add your constitution modifier to the number rolled",
    rf"\badd (?P<more>your {ABILITY} modifier|your proficiency bonus)(?: to the (?:number rolled|roll)"
    r"|(?=[,.]| and|$))",
)
def _add_to_the_roll(benefit: Benefit, match: Match[str]) -> None:
    if not benefit.rolled:
        raise Unread
    benefit.rolled += f"+{benefit.amount(match['more'])}"


_CHOSEN = r"(?P<chosen> of (?:the|that|a) (?:[\w']+ ){0,3}type(?: (?:you chose|dealt by the \w+))?)?"


@clause(
    "the second creature takes fire damage equal to your charisma modifier",
    rf"^the second creature takes (?P<kind>{KIND}) damage equal to (?P<amount>{AMOUNT})$",
)
def _splash(benefit: Benefit, match: Match[str]) -> None:
    if "different creature of your choice that you can see within 5 feet" not in benefit.power.text:
        raise Unread
    benefit.bane("splash", f"{benefit.amount(match['amount'])} {match['kind']}")


@clause("the extra damage equals your level", rf"^the extra (?:{KIND} )?damage equals (?P<amount>{AMOUNT})$")
def _as_promised(benefit: Benefit, match: Match[str]) -> None:
    kind = next((note.removeprefix("promises ") for note in benefit.notes if note.startswith("promises ")), None)
    if kind is None:
        raise Unread
    benefit.bane("damage", f"{benefit.amount(match['amount'])} {kind}".strip())
    benefit.notes.add("extra")


@clause("the extra damage is necrotic or radiant", rf"^the extra damage is (?P<kinds>{KINDS})(?:; you choose.*)?$")
def _of_a_kind(benefit: Benefit, match: Match[str]) -> None:
    if re.search(KIND, benefit.banes.get("damage", "fire")):
        raise Unread
    benefit.banes["damage"] += f" {_kind(benefit, match['kinds'])}"


@clause(
    "deal extra necrotic damage to the target",
    rf"\bdeals? extra (?P<kind>{KIND} )?damage to (?:the|that) (?:target|creature)$",
)
def _promise(benefit: Benefit, match: Match[str]) -> None:
    benefit.notes.add(f"promises {match['kind'] or ''}")


@clause(
    "takes 2d6 fire damage and 1d6 cold damage",
    rf"{NOT_YOU}\b(?:takes?|taking|deals?|dealing|suffers?) (?P<extra>an extra |an additional )?(?P<amount>{AMOUNT}) "
    rf"(?P<more>extra |additional )?(?P<kinds>{KINDS} )?damage{_CHOSEN}(?:,? (?:and|plus) (?P<second>{DICE} {KIND})"
    rf"(?: or {KIND})?"
    r" damage)?",
)
@clause(
    "you can deal an extra 1d6 psychic damage",
    rf"\b(?:you|you can) deal (?P<extra>an extra |an additional )?(?P<amount>{AMOUNT}) (?P<more>extra )?"
    rf"(?P<kinds>{KINDS} )?damage{_CHOSEN}(?P<second>)",
)
@clause(
    "takes radiant damage equal to your cleric level",
    rf"{NOT_YOU}\b(?:takes?|taking|deals?|dealing) (?P<extra>extra |additional )?(?P<kinds>{KINDS} )?damage{_CHOSEN}"
    rf"(?: to (?:the|that) \w+)? equal to (?P<amount>{AMOUNT})(?P<more>)(?P<second>)",
)
@clause(
    "add the superiority die to the attack's damage roll",
    rf"\badd (?P<amount>{AMOUNT}) to (?P<extra>the (?:attack's )?damage(?: roll)?)(?P<more>)(?P<kinds>)(?P<chosen>)"
    r"(?P<second>)",
)
def _damage(benefit: Benefit, match: Match[str]) -> None:
    damage = f"{benefit.amount(match['amount'])} {_kind(benefit, match['kinds'], match['chosen'])}".strip()
    damage += f" plus {match['second']}" if match["second"] else ""
    if "again" in benefit.words and "damage" in benefit.banes and "automatically" in benefit.sentence:
        benefit.say("again-damage", damage)
        return
    if "damage" in benefit.banes:
        raise Unread
    benefit.bane("damage", damage)
    benefit.notes.add("extra" if match["extra"] or match["more"] else "hurts")
    if "save" in benefit.words and benefit.sentence.find("damage") > benefit.sentence.find(" save"):
        if "attack-roll" in benefit.words:
            raise Unread
        benefit.notes.add("hangs on the save")


@clause(
    "takes damage from the spear plus 2d6 cold damage",
    rf"\btakes damage from the \w+ plus (?P<more>{DICE} {KIND}) damage",
)
def _on_top_of_the_weapon(benefit: Benefit, match: Match[str]) -> None:
    if "weapon" not in benefit.words:
        raise Unread
    benefit.bane("damage", match["more"])


@clause(
    "~ when it hits with a weapon attack",
    r"(?<=~ )when (?:it hits|hitting) with a weapon(?: attack| or an unarmed strike)",
)
@clause("your weapon attacks ~", r"\b(?:your|its) weapon attacks(?= ~)")
def _with_weapons(benefit: Benefit, match: Match[str]) -> None:
    benefit.notes.add("with weapons")


@clause(
    "roll one additional damage die",
    r"\broll one (?:additional damage die|of the weapon's damage dice (?:an|one) additional time and add it as extra"
    r" damage(?: of the weapon's damage type)?)",
)
def _weapon_die(benefit: Benefit, match: Match[str]) -> None:
    benefit.bane("damage", benefit.amount("the damage die"))
    benefit.notes.add("extra")


@clause(
    "gains 1d6 temporary hp",
    rf"\b(?:gains?|grants?[\w ]{{0,20}}?|gives?[\w ]{{0,20}}?) (?P<amount>{AMOUNT}) (?P<temporary>temporary )hp",
)
@clause("regains 2d8 hp", rf"\b(?:regains?|restores?) (?P<amount>{AMOUNT}) (?P<temporary>)hp")
@clause(
    "regains a number of hp equal to 1d8 plus your wisdom modifier",
    r"\b(?:regains?|restores?|gains?|grants?[\w ]{0,20}?|gives?[\w ]{0,20}?) (?:a number of )?"
    rf"(?P<temporary>temporary )?hp(?: to (?:it|the \w+))? equal to (?P<amount>{AMOUNT})(?P<each> at the start of each"
    r" of (?:its|your) turns)?",
)
def _heal(benefit: Benefit, match: Match[str]) -> None:
    key = "temp-hp" if match["temporary"] else "heal"
    benefit.boon(f"{key}-each-turn" if match.groupdict().get("each") else key, benefit.amount(match["amount"]))


@clause(
    "reduce the damage by that total",
    rf"\breduce (?:the|that) damage(?: (?:you take|taken|the target takes|dealt to (?:you|the target)))? by"
    rf" (?P<amount>{AMOUNT})",
)
@clause(
    "halve the attack's damage against you", r"\bhalve (?:the|that) (?:attack's )?damage(?: against you)?(?P<amount>)"
)
def _reduce(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("reduce", benefit.amount(match["amount"]) if match["amount"] else "half")


@clause(
    "any bludgeoning, piercing, and slashing damage dealt to you is reduced by 3",
    r"(?:any )?bludgeoning, piercing,? and slashing damage (?:dealt to you(?: by that attack)?|that you take) is"
    rf" reduced by (?:an amount equal to )?(?P<amount>{AMOUNT})",
)
def _hardened(benefit: Benefit, match: Match[str]) -> None:
    benefit.boon("reduce", benefit.amount(match["amount"]))
    benefit.say("resist", "bludgeoning,piercing,slashing")
