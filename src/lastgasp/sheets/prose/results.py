"""Clauses that say what happens at once: damage, healing, death, and taking some other action."""

from dataclasses import replace
from re import Match

from lastgasp.dice import dice
from lastgasp.rules.actions import (
    ANY_HP,
    DASH,
    DISENGAGE,
    DODGE,
    Cure,
    Damage,
    Drain,
    Exhaust,
    Harm,
    Heal,
    Slay,
    TempHP,
    When,
)
from lastgasp.sheets.prose.reading import Grammar, Reading, Unread
from lastgasp.sheets.prose.rolls import CIRCUMSTANCE, MOST_HELD, circumstance
from lastgasp.sheets.prose.wording import ABILITY, COUNT, DICE, KIND, ME, WORDS, number, pattern

grammar = Grammar()
clause = grammar.clause

DAMAGE = (
    rf"(?P<dice>{DICE})(?: (?P<kind>{KIND})(?: or {KIND})?)? damage"
    r"(?: \([a-z@' ]{1,30} choice\)| of the type chosen for the [a-z ]{1,30} trait)?"
)
_OTHER_GRIP = (
    r"(?:if|when) (?:used|wielded) (?:with|in) two hands(?: to make a melee attack)?|with shillelagh|while enlarged"
    r"|in \w+ or \w+ form"
)
_COMMON = {"dash": DASH, "disengage": DISENGAGE, "dodge": DODGE}
_MOVE = r"(?:dash|disengage|dodge|hide)"
_CURES = {"poison": "poisoned", "blindness": "blinded", "deafness": "deafened", "curse": "cursed"}


@clause(
    rf"(?P<lead>or |plus |(?:otherwise,? (?:the target )?)?(?:takes?|taking) (?:an (?:extra|additional) )?)?{DAMAGE}"
    rf"(?: if (?P<when>{CIRCUMSTANCE})| (?P<grip>{_OTHER_GRIP})| in melee| (?P<ranged>at range))?"
)
def _damage(reading: Reading, match: Match[str]) -> None:
    if match["grip"]:
        return
    branch, lead = reading.on_target(), match["lead"] or ""
    when: When = (
        circumstance(match["when"]) if match["when"] else "ranged" if match["ranged"] else reading.sentence.when
    )
    damage = Damage(dice(match["dice"]), match["kind"] or "", when)
    slays = any(isinstance(effect, Slay) for effect in branch.effects)
    if reading.sentence.during or reading.sentence.at_most_hp:
        raise Unread
    if "otherwise" in lead and not slays:
        reading.unread.append("those with few hit points take no damage")
    if lead == "or ":
        if not (when and branch.damage):
            raise Unread
        # It replaces the last damage of its own type, and leaves a "plus" of another type alone.
        at = max((at for at, old in enumerate(branch.damage) if old.kind == damage.kind), default=-1)
        branch.damage[at] = replace(branch.damage[at], unless=when)
    if not slays:
        branch.damage.append(damage)
    elif isinstance(last := branch.effects[-1], Harm):
        branch.effects[-1] = Harm((*last.damage, damage))
    else:
        branch.effects.append(Harm((damage,)))


@clause(rf"@ deals {DAMAGE} to any creature it is grappling(?: or any creature grappling it)?")
def _crushes(reading: Reading, match: Match[str]) -> None:
    reading.aimed = True
    reading.shape = replace(reading.shape, needs_target=("grappled",), targets=MOST_HELD)
    reading.branch.damage.append(Damage(dice(match["dice"]), match["kind"] or ""))


@clause(
    r"(?:(?:the target's|its) hit point maximum (?:decreases|is reduced)|have its hit point maximum reduced) "
    rf"by an amount equal to the (?:(?P<kind>{KIND}) )?damage (?:taken|dealt)"
    r"(?P<feeds>, and @ regains hit points equal to that amount)?"
)
def _drains(reading: Reading, match: Match[str]) -> None:
    reading.on_target().effects.append(Drain(match["kind"] or "", feeds=bool(match["feeds"])))


@clause(rf"@ regains hit points equal to the (?:(?P<kind>{KIND}) )?damage (?:dealt|taken|the target takes)")
def _feeds(reading: Reading, match: Match[str]) -> None:
    reading.on_target().effects.append(Drain(match["kind"] or "", lowers_maximum=False, feeds=True))


@clause(
    r"dies(?: and turns to dust)? if (?:it is )?reduced to 0 hit points by this (?:attack|damage)",
    r"if this damage reduces the target to 0 hit points, (?:it|the target) (?:dies|is disintegrated)",
)
def _slays(reading: Reading, match: Match[str]) -> None:
    reading.on_target().effects.append(Slay(0))


@clause(r"dies?(?=$|, and @)")
def _dies(reading: Reading, match: Match[str]) -> None:
    at_most = 0 if reading.needs_dying else reading.sentence.at_most_hp or ANY_HP
    if reading.branch is not reading.failure:
        raise Unread
    reading.branch.effects.append(Slay(at_most))


@clause(rf"(?:gains?|suffers?) ({COUNT}) (?:exhaustion levels?|levels? of exhaustion)")
def _exhausts(reading: Reading, match: Match[str]) -> None:
    reading.on_target().effects.append(Exhaust(number(match[1])))


@clause(rf"(?P<own>@ )?(?:regains (?P<heal>{DICE})|gains (?P<temp>{DICE}) temporary) hit points")
def _restores(reading: Reading, match: Match[str]) -> None:
    effect = Heal(dice(match["heal"])) if match["heal"] else TempHP(dice(match["temp"]))
    if match["own"] or not reading.aimed:
        reading.on_itself().effects.append(effect)
    elif reading.attack or reading.save:
        raise Unread
    else:
        reading.branch.effects.append(effect)
        reading.shape = replace(reading.shape, aim="ally")


@clause(r"is freed from any (?:(?:curse|disease|poison|blindness|deafness)(?:,? or |, )?){1,5}")
def _cures(reading: Reading, match: Match[str]) -> None:
    reading.on_target().effects.append(Cure(tuple(name for ill, name in _CURES.items() if ill in match[0])))


@clause(
    rf"(?:{ME} )?(?:can )?makes? (?:one|an?) (?P<names>[a-z' -]{{1,60}}?) attack(?:$| or uses its (?P<other>{WORDS})$)",
    rf"(?:{ME} )?(?:can )?makes? one attack with its (?P<names>{WORDS})(?:$| or uses its (?P<other>{WORDS})$)",
    rf"@ makes one (?P<names>{WORDS})(?P<other>)$",
    rf"{ME} uses (?!spellcasting to)(?:its )?(?P<names>{WORDS})(?P<other>)$",
)
def _uses(reading: Reading, match: Match[str]) -> None:
    if reading.attack or reading.save or reading.unread:
        raise Unread
    reading.uses = " or ".join(filter(None, match.group("names", "other")))


@clause(
    rf"(?:{ME} )?(?:(?:can )?(?:innately )?casts?|uses spellcasting to cast) "
    r"(?P<spells>(?!the spell|a spell|a cantrip|it )[a-z][^.]{1,150}?)"
    r"(?: on itself| on the target| in response to the spell's trigger)?(?=$|, (?:requiring|using|and it))"
)
def _casts(reading: Reading, match: Match[str]) -> None:
    reading.casts = match["spells"].removesuffix(" twice")
    if reading.casts != match["spells"]:
        reading.unread.append("the second casting")


@clause(
    r"requiring (?:no|only) [a-z ]{1,30} components",
    r"using the same spellcasting ability as spellcasting",
    rf"using {ABILITY} as (?:the )?spellcasting ability(?: \([^)]{{1,60}}\))?",
    rf"its (?:innate )?spellcasting ability is {ABILITY}(?: \([^)]{{1,60}}\))?",
)
def _how_it_casts(reading: Reading, match: Match[str]) -> None:
    """`casting` takes these numbers from the whole entry."""


@clause(
    rf"(?:{ME} )?(?:can )?takes? the {_MOVE}(?:(?:,|,? or|,? and) {_MOVE}){{0,3}} actions?"
    r"(?P<bonus> as a bonus action(?: on each of its turns)?)?"
)
def _takes_common_action(reading: Reading, match: Match[str]) -> None:
    moves = [_COMMON[name] for name in pattern(_MOVE).findall(match[0]) if name in _COMMON]
    if " and " in match[0] and moves:
        moves = [replace(moves[0], effects=tuple(effect for move in moves for effect in move.effects))]
    reading.moves = moves
    if match["bonus"]:
        reading.shape = replace(reading.shape, cost="bonus")


@clause(
    r"@ (?:can )?moves? up to its speed(?: or \w+ speed)?(?: straight)? toward an? (?:enemy|hostile creature).{0,20}"
)
def _closes_in(reading: Reading, match: Match[str]) -> None:
    reading.moves = [DASH]
