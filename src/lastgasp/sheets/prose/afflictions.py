"""Clauses about what lasts: conditions, hindrances, ongoing damage, and what ends them."""

from re import Match
from typing import Any

from lastgasp.dice import dice
from lastgasp.rules.actions import Cure
from lastgasp.rules.conditions import GRAPPLED, INVISIBLE, PRONE, SRD_CONDITIONS, Condition
from lastgasp.rules.terms import ADVANTAGE, DISADVANTAGE
from lastgasp.sheets.prose.reading import Affliction, Grammar, Reading, Unread
from lastgasp.sheets.prose.results import DAMAGE
from lastgasp.sheets.prose.rolls import overhear
from lastgasp.sheets.prose.wording import (
    ABILITY,
    CONDITION,
    CONDITIONS,
    COUNT,
    DICE,
    KIND,
    SIZE,
    WORDS,
    N,
    number,
    pattern,
)

grammar = Grammar()
clause = grammar.clause

BURNING = Condition("burning", ongoing=dice("1d4"), ongoing_type="fire")
A_MINUTE: dict[str, Any] = {"until": "start", "turns": 10}
USUAL_ESCAPE_DC = 10

_TURNS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_TIME = (
    r"(?:(?:until|before) the (?P<moment>start|end) of (?P<whose>@'s|its|the target's) (?P<next>next )?turn"
    rf"|for (?:up to )?(?P<many>{COUNT}) (?P<unit>round|minute|hour|day)s?)"
)
_ITS = r"(?:the target's|its)"
_EACH_TURN = r"at the (?:start|end) of each of (?:its|@'s|the target's) turns"
_WAKING = r"(?:a|another) creature(?: within 5 feet of it)?|someone"
_TESTS = {"attack rolls": "attacks", "ability checks": "checks", "saves": "saves"}
_TEST = rf"(?:{'|'.join(_TESTS)})"

_HINDRANCES: dict[str, dict[str, Any]] = {
    r"can't (?:take|use) (?:reactions|a reaction)": {"no_reaction": True},
    r"can't take (?:a bonus action or (?:a )?reaction|bonus actions or reactions)": {
        "no_reaction": True,
        "no_bonus_action": True,
    },
    r"can (?:take|use) either an action or a bonus action on its turn, (?:but )?not both": {"no_bonus_action": True},
    r"has disadvantage on strength checks and strength saves": {"str_saves": DISADVANTAGE},
    r"has disadvantage on saves to maintain concentration": {"concentration_saves": DISADVANTAGE},
    r"can't regain hit points": {"no_healing": True},
    r"can't cast spells(?: with a verbal component)?": {"no_spells": True},
    rf"{_ITS} speed is halved|have its speed halved": {"half_speed": True},
    rf"{_ITS} speed (?:is|becomes|is reduced to) 0|have its speed reduced to 0": {"no_speed": True},
    r"has disadvantage on (?:the|its) next attack roll(?: it makes)?": {"attacks": DISADVANTAGE, "ends_on": "attack"},
}


def _timing(match: Match[str]) -> dict[str, Any]:
    if match["unit"]:
        return {"until": "start", "turns": number(match["many"]) * _TURNS[match["unit"]]}
    whose = "source" if match["whose"] == "@'s" else "target"
    return {"until": match["moment"], "whose": whose, "turns": 1 if match["next"] else 0}


def _current(reading: Reading) -> list[Affliction]:
    """The conditions that "the effect" refers to. Prone ends only by standing up."""
    current = [it for it in reading.latest if it.inflict.until != "standing" and it.follows is None]
    if not current:
        raise Unread
    return current


@clause(
    r"(?:isn't grappled but |begins to turn to stone and )?"
    rf"(?:(?:is|be|becomes?|falls?|knocked) (?:knocked )?|(?<=stable but )|(?<=\d\) and ))(?P<names>{CONDITIONS})"
    rf"(?: by (?:@|it|webbing))?(?: \(escape dc (?P<escape>{N})\))?"
    r"(?: from (?:one of|both|all) [a-z@' ]{1,30}?(?=,|$))?"
    rf"(?: if it is (?:an? )?(?P<size>{SIZE}) or smaller(?: creature)?)?"
    rf"(?:,? instead of the {CONDITION} condition,?| while (?P<during>{CONDITION}) in this way)?"
)
def _condition(reading: Reading, match: Match[str]) -> None:
    sentence = reading.sentence
    if match["during"]:
        sentence.during = reading.named(match["during"])
    for name in pattern(CONDITION).findall(match["names"]):
        condition, during = SRD_CONDITIONS[name], sentence.during
        if condition is PRONE:
            affliction = reading.afflict(PRONE, until="standing")
        elif condition is GRAPPLED:
            affliction = reading.afflict(GRAPPLED, escape_dc=int(match["escape"] or 0) or USUAL_ESCAPE_DC)
        elif during and reading.branch is reading.bad_failure:
            # It lasts as long, but can end by itself and leave the first in place.
            affliction = _as_long_as(during, condition, reading)
        elif during and not during.inflict.escape_dc and not reading.lost:
            during.absorb(condition)
            continue
        else:
            affliction = reading.afflict(condition)
            affliction.follows, affliction.dated = during, affliction.dated or during is not None
        if match["size"]:
            affliction.amend(max_size=match["size"])


def _as_long_as(first: Affliction, condition: Condition, reading: Reading) -> Affliction:
    timing = first.inflict
    affliction = reading.afflict(condition, until=timing.until, whose=timing.whose, turns=timing.turns)
    affliction.amend(unless_immune=timing.condition.name)
    return affliction


@clause(rf"(?:falls|is) ({CONDITION}) for the same duration")
def _just_as_long(reading: Reading, match: Match[str]) -> None:
    first = _current(reading)[0]
    if first.inflict.save or first.inflict.escape_dc:
        raise Unread
    _as_long_as(first, SRD_CONDITIONS[match[1]], reading)


@clause(r"(?:is|be|becomes?) cursed(?: with \w+ (?:lycanthropy|rot)| if it is a creature)?")
def _curse(reading: Reading, match: Match[str]) -> None:
    reading.afflict(Condition("cursed"))


@clause(
    r"(?:if the target is a creature or a flammable object(?: that isn't being worn or carried)?, it"
    r"|creatures and flammable objects in the emanation) (?:starts? burning|ignites|catches fire)",
    r"starts burning|catches fire",
)
def _burning(reading: Reading, match: Match[str]) -> None:
    reading.afflict(BURNING, **A_MINUTE)


@clause(r"receives an infernal wound(?: if it doesn't have one)?")
def _wound(reading: Reading, match: Match[str]) -> None:
    reading.afflict(Condition("wounded"), **A_MINUTE)


@clause(r"(?:is|be) (swallowed|engulfed)(?: by @)?", r"@ (swallow)s the target", r"@ (attach)es to (?:it|the target)")
def _held(reading: Reading, match: Match[str]) -> None:
    """Held like a grapple, since that is what ends when the holder falls."""
    name = match[1].removesuffix("ed") + "ed"
    reading.afflict(Condition(name), escape_dc=(reading.save.dc if reading.save else 0) or USUAL_ESCAPE_DC)


@clause(rf"@ swallows an? ({SIZE}) or smaller (?:target|creature) it is grappling")
def _swallows(reading: Reading, match: Match[str]) -> None:
    overhear(reading, match[0])
    reading.aimed = True
    _released(reading, match)
    reading.afflict(Condition("swallowed"), escape_dc=USUAL_ESCAPE_DC, max_size=match[1])


@clause(r"(?:is )?no longer grappled|the grappled condition ends|the grapple ends")
def _released(reading: Reading, match: Match[str]) -> None:
    reading.on_target().effects.append(Cure((GRAPPLED.name,)))


@clause(
    rf"while (?:it is |@ is )?(?P<name>{CONDITION}|cursed|swallowed|engulfed|attached|wounded)(?: in this way)?(?=,)",
    r"until (?:the|this) (?P<name>grapple|poison|curse) ends(?=, (?!and ))",
    r"until (?:a creature|a target|someone) takes an action to douse the (?P<name>fire)(?=,)",
)
def _during(reading: Reading, match: Match[str]) -> None:
    names = {"grapple": "grappled", "poison": "poisoned", "curse": "cursed", "fire": "burning"}
    reading.sentence.during = reading.named(names.get(match["name"], match["name"]))
    reading.latest = [reading.sentence.during]


@clause(r"until the grapple ends")
def _with_the_grapple(reading: Reading, match: Match[str]) -> None:
    grapple = reading.named(GRAPPLED.name)
    for affliction in reading.sentence.afflictions:
        if not affliction.dated:
            affliction.follows, affliction.dated = grapple, True


@clause(rf"(?P<lasts>(?:this effect|these effects|the effect|the \w+) lasts? )?{_TIME}")
def _duration(reading: Reading, match: Match[str]) -> None:
    afflictions = _current(reading) if match["lasts"] else reading.sentence.afflictions
    undated = [affliction for affliction in afflictions if not affliction.dated]
    if not undated and match.start():
        raise Unread
    for affliction in undated:
        affliction.date(**_timing(match))
    if not undated:
        reading.sentence.timing = _timing(match)


@clause(r"(?:at which point|when) it repeats the save")
def _repeats_then(reading: Reading, match: Match[str]) -> None:
    _repeated_save(reading, match)
    for affliction in _current(reading):
        affliction.date(**A_MINUTE)


@clause(r"after 1 minute, it succeeds automatically")
def _a_minute_at_most(reading: Reading, match: Match[str]) -> None:
    for affliction in _current(reading):
        affliction.date(**A_MINUTE)


@clause(
    r"(?:at the end of each of its turns, the target repeats the save"
    r"|(?:can |must )?repeats? the save (?:at the end of|on) "
    r"(?:each of its turns|its next turn(?: if it is still \w+)?))"
    r"(?:, with disadvantage if @ is within line of sight)?"
    r"(?:, ending the (?:effect|\w+ condition|condition|poison)(?: on itself)? "
    r"(?:on a success|with a successful save))?"
)
def _repeated_save(reading: Reading, match: Match[str]) -> None:
    if reading.save is None:
        raise Unread
    if "disadvantage" in match[0]:
        reading.unread.append(match[0])
    for affliction in _current(reading):
        affliction.amend(save=reading.save.ability, dc=reading.save.dc)


@clause(
    r"(?:(?:this|the) effect ends for (?:a creature|the target) if|which ends early if|wakes up if|(?:or )?until) "
    r"(?:it|the target) takes (?:any )?damage"
    rf"(?:,? or (?:if |until )?(?:{_WAKING}) (?:takes|uses) an action to [a-z ]{{1,20}})?"
)
def _ends_on_damage(reading: Reading, match: Match[str]) -> None:
    for affliction in _current(reading):
        affliction.modify(ends_on="damage")


@clause(
    r"until the (?:web|rope|net) is destroyed(?: \([^)]{1,150}\)|, @ [^.]{1,150})?",
    rf"as an action, the target can make a dc (?P<dc>{N}) {ABILITY} check, (?:bursting|escaping from) the \w+ on a "
    r"success",
    rf"can try to escape by taking an action to make a dc (?P<dc>{N}) {ABILITY}(?: \(\w+\))? check",
)
def _escape(reading: Reading, match: Match[str]) -> None:
    dc = int(match.groupdict().get("dc") or (reading.save.dc if reading.save else 0))
    for affliction in _current(reading):
        affliction.date(escape_dc=dc or USUAL_ESCAPE_DC)


@clause(
    rf"takes? {DAMAGE}(?: plus (?P<more>{DICE}) (?P<other>{KIND}) damage)? {_EACH_TURN}",
    rf"{_EACH_TURN}, the target takes {DAMAGE}",
    rf"loses? (?P<dice>{DICE})(?P<kind>) hit points {_EACH_TURN}(?: due to an infernal wound)?",
)
def _ongoing(reading: Reading, match: Match[str]) -> None:
    sentence = reading.sentence
    holds = [it for it in reading.afflictions if it.inflict.escape_dc]
    if holds and not (sentence.during or sentence.timing):
        sentence.during = holds[-1]
    first = reading.hinder(ongoing=dice(match["dice"]), ongoing_type=match["kind"] or "")
    if more := match.groupdict().get("more"):
        kind = match["other"]
        reading.afflict(Condition(f"taking {kind} damage", ongoing=dice(more), ongoing_type=kind)).follows = first


@clause(*_HINDRANCES)
def _hindrance(reading: Reading, match: Match[str]) -> None:
    for wording, modifiers in _HINDRANCES.items():
        if pattern(wording).fullmatch(match[0]):
            reading.hinder(**modifiers)


@clause(rf"{_ITS} speed (?:decreases|is reduced) by ({N}) feet")
def _slowed(reading: Reading, match: Match[str]) -> None:
    reading.hinder(speed=-int(match[1]))


@clause(
    r"takes a (-\d) penalty to (?:its )?ac", rf"{_ITS} ac increases by (\d)", r"gains a (\+\d) bonus to (?:its )?ac"
)
def _armor_class(reading: Reading, match: Match[str]) -> None:
    reading.hinder(ac=int(match[1]))


@clause(rf"ha(?:s|ve) (?P<edge>(?:dis)?advantage) on (?:all )?(?P<tests>{_TEST}(?:(?:,|,? and) {_TEST}){{0,2}})")
def _edge(reading: Reading, match: Match[str]) -> None:
    edge = ADVANTAGE if match["edge"] == "advantage" else DISADVANTAGE
    reading.hinder(**{field: edge for words, field in _TESTS.items() if words in match["tests"]})


@clause(
    r"ha(?:s|ve) disadvantage on strength-based (?:d20 tests|attack rolls, strength checks, and strength saves)"
    r"(?: and subtracts 1d(?P<die>[1-9]\d?) from its damage rolls)?"
)
def _weakened(reading: Reading, match: Match[str]) -> None:
    reading.hinder(str_saves=DISADVANTAGE, str_attacks=DISADVANTAGE, damage_die=int(match["die"] or 0))


@clause(
    r"rolls 1d([1-9]\d?) whenever it makes an ability check or attack roll and subtracts the number rolled from the "
    r"d20 test"
)
def _fumbles(reading: Reading, match: Match[str]) -> None:
    reading.hinder(fumble_die=int(match[1]))


@clause(r"ability checks made to escape the grapple have disadvantage")
def _sticky(reading: Reading, match: Match[str]) -> None:
    reading.named(GRAPPLED.name).modify(escapes=DISADVANTAGE)


@clause(
    r"the wound closes after 1 minute, after a spell restores hit points to the target, or after the target or a "
    r"creature within 5 feet of it takes an action to stanch the wound[^.]{0,80}"
)
def _wound_closes(reading: Reading, match: Match[str]) -> None:
    reading.named("wounded").modify(ends_on="healing spell")


@clause(rf"the next attack roll (?:made )?against the target {_TIME} has advantage")
def _opening(reading: Reading, match: Match[str]) -> None:
    reading.hinder(attacked=ADVANTAGE, ends_on="attacked").date(**_timing(match))


@clause(rf"@(?: and its {WORDS})? (?:turns?|is|becomes?) invisible until (?P<end>[^.]{{0,200}})")
def _turns_invisible(reading: Reading, match: Match[str]) -> None:
    affliction = reading.afflict(INVISIBLE, reading.on_itself(), until="start", turns=_TURNS["hour"])
    affliction.modify(ends_on="attack" if "attack" in match["end"] else "incapacitated")
