"""Clauses that set up a roll: who it is aimed at, the attack or the save, and which result is being described."""

from dataclasses import replace
from re import Match
from typing import Any, cast

from lastgasp.rules.actions import BADLY, Area, Attack, Save, Stabilize, When
from lastgasp.rules.terms import Ability, Size
from lastgasp.sheets.prose.reading import Grammar, Reading, Unread
from lastgasp.sheets.prose.wording import ABILITY, CONDITION, COUNT, ME, SIZE, WORDS, N, number, pattern

grammar = Grammar()
clause = grammar.clause

MOST_HELD = 4  # stands in for "each creature that it is grappling"

_CIRCUMSTANCES: dict[When, str] = {
    "advantage": rf"the attack roll had advantage|{ME} ha[ds] advantage on the attack roll",
    "charge": rf"{ME} move[ds] (?:at least )?{N}\+? feet straight toward (?:it|the target)(?: before the hit)?",
    "bloodied": r"@ (?:is bloodied|has half (?:of )?its hit points or fewer)",
    "target-hurt": r"the target doesn't have all (?:of )?its hit points",
    "target-bloodied": r"the target is bloodied",
    "target-grappled": r"the target is grappled(?: by @)?",
    "target-prone": r"the target is prone",
}
CIRCUMSTANCE = rf"(?:{'|'.join(_CIRCUMSTANCES.values())})"
_EVERYONE = r"\b(?:each|any|every|all)\b(?! of (?:its|@|which))|starts its turn|one or more creatures"
_HELD = rf"{CONDITION} by (?:@|it)\b|it is grappling"
_BEFORE_DAMAGE = r"(?:(?!,? \S+ (?:\w+ )?damage).)*"
_SOMEONE = r"(?:each|any|every|all|one|up to \w+)\b"
_OF_A_KIND = (
    rf"(?:an? )?(?:(?P<size>{SIZE}) or smaller(?: creature)?|(?:non-\w+ )?creature|humanoid)"
    rf"(?: (?:other than|that isn't) an? \w+(?: or (?:an? )?\w+)?)?"
)


def circumstance(text: str) -> When:
    for when, wording in _CIRCUMSTANCES.items():
        if pattern(wording).fullmatch(text):
            return when
    raise Unread


def aim(reading: Reading, text: str) -> None:
    """Take the area, range and number of targets from a phrase such as "each enemy in a 30-foot cone"."""
    text = pattern(r"\([^)]*\)").sub("", text)
    reading.needs_dying |= "has 0 hit points" in text
    reading.shape = replace(reading.shape, **_spread(reading, text))
    reading.at_a_point |= "point" in text.split()


def _spread(reading: Reading, text: str) -> dict[str, Any]:
    shape = reading.shape
    within = pattern(r"within (\d{1,4}) feet").search(text)
    feet = int(within[1]) if within else 0
    spares = bool(pattern(r"\benem(?:y|ies)\b|choice|hostile|^(?:if|when) a creature").search(text))
    if area := _area(text, spares):
        thrown = area.shape in ("sphere", "cube", "cylinder")
        return {"area": area, "range": (feet or (shape.range if reading.at_a_point else 0)) if thrown else 0}
    if shape.area:
        return {}
    if pattern(_EVERYONE).search(text):
        if pattern(_HELD).search(text):
            return {"targets": MOST_HELD}
        if feet and reading.at_a_point:
            return {"area": Area("sphere", feet, spares)}
        if feet or "space" in text or "those creatures" in text:
            return {"area": Area("emanation", feet or 5, spares or not feet), "range": 0}
    several = pattern(rf"\b(?:up to|targets|creates) ({COUNT}) (?:[a-z]+ )?(?:creatures|targets|bolts)").search(text)
    return {"range": feet or shape.range, "targets": max(1, number(several[1])) if several else shape.targets}


def overhear(reading: Reading, sentence: str) -> None:
    """A sentence that sets the scene, such as "The dragon exhales fire in a 60-foot cone", may say where it lands."""
    aim(reading, sentence)
    require(reading, " ".join(pattern(_HELD).findall(sentence)))


def require(reading: Reading, text: str) -> None:
    """From "one prone creature" or "a creature that it is grappling"."""
    text = pattern(rf"(?:isn't|not|unless @ is) {CONDITION}|\([^)]*\)").sub("", text)
    if conditions := pattern(CONDITION).findall(text.replace("is grappling", "grappled")):
        reading.shape = replace(reading.shape, needs_target=tuple(dict.fromkeys(conditions)))


def _area(text: str, spares: bool) -> Area | None:
    shapes = r"cone|line|sphere|cube|cylinder|emanation"
    sized = pattern(rf"(\d{{1,4}})[- ](?:foot|feet)(?:[- ](?:long|radius))?,? (?:{N}-foot-?\w+ )?({shapes})\b")
    if found := sized.search(text):
        return Area(cast(Any, found[2]), int(found[1]), spares)
    if found := pattern(rf"\bline (?:of \w+ )?that is ({N}) feet long").search(text):
        return Area("line", int(found[1]), spares)
    if found := pattern(rf"({N})[- ](?:foot|feet)[- ]radius").search(text):
        return Area("sphere" if "point" in text else "emanation", int(found[1]), spares)
    return None


def _size_limit(text: str) -> Size:
    found = pattern(rf"({SIZE}) or smaller").search(text)
    return cast(Size, found[1]) if found else "gargantuan"


@clause(
    r"(?:(?P<how>melee or ranged|melee|ranged)(?P<with> weapon| spell)? attack(?: roll)?[:,]? |^(?=[+-]\d+ to hit))"
    r"(?P<bonus>[+-]?\d{1,2})"
    r"(?: to hit)?(?: \((?P<note>[^)]{1,100})\))?(?: to hit)?"
    rf"(?P<rest>(?:,? (?:reach|ranged?|one)\b{_BEFORE_DAMAGE})?)"
)
def _attack(reading: Reading, match: Match[str]) -> None:
    if reading.attack or reading.save:
        raise Unread
    reach = pattern(rf"reach ({N})").search(match["rest"])
    far = pattern(r"ranged? (\d{1,4})(?: feet)?(?: ?/ ?(\d{1,4}))?").search(match["rest"])
    how = match["how"] or ("ranged" if far and not reach else "melee")
    reading.attack = Attack(
        int(match["bonus"]),
        (),
        reach=max(5, int(reach[1]) if reach else 0) if "melee" in how else 0,
        range=int(far[1]) if far else 30 if "ranged" in how else 0,
        long_range=int(far[2] or 0) if far else 0,
        weapon=match["with"] != " spell",
    )
    reading.shape = replace(reading.shape, area=None)
    require(reading, match["rest"])
    reading.aimed = True
    reading.turn_to(reading.outright)
    if match["note"] == "with advantage during the first round of each combat":
        reading.first_strike = True
    elif (note := match["note"]) and "to hit with" not in note:
        try:
            when = circumstance(note.removeprefix("with advantage if "))
            reading.attack = replace(reading.attack, advantage_when=when)
        except Unread:
            reading.unread.append(note)


@clause(
    rf"(?P<ability>{ABILITY}) save: dc (?P<dc>{N})(?P<who>(?:,| \(){_BEFORE_DAMAGE})?",
    rf"(?P<who>{_SOMEONE}[^.]{{0,100}}?) that fails an? dc (?P<dc>{N}) (?P<ability>{ABILITY}) save",
    rf"(?P<who>)dc (?P<dc>{N}) (?P<ability>{ABILITY}) save(?: or\b|:|(?=,))",
    rf"(?P<who>(?:if|when) a creature [^.]{{0,40}}starts its turn [^.]{{1,80}}), @ can force (?:it|the target) to make "
    rf"an? dc (?P<dc>{N}) (?P<ability>{ABILITY}) save(?: if @ isn't incapacitated(?: and can see the target)?)?",
    rf"(?P<who>{_SOMEONE}[^.]{{0,200}}? )?(?:must (?:succeed on|make)|makes) an? dc (?P<dc>{N}) (?P<ability>{ABILITY})"
    rf"(?: or {ABILITY})? save(?: \(target's choice\))?(?: against {WORDS}(?= or |,|$))?(?:,? or\b)?",
)
def _save(reading: Reading, match: Match[str]) -> None:
    if reading.save or (reading.lost and reading.attack):
        raise Unread
    who, sentence = match["who"] or "", reading.sentence
    if not reading.attack:
        aim(reading, who)
        require(reading, who)
    size = _size_limit(who) if who else sentence.max_size
    reading.save = Save(cast(Ability, match["ability"][:3]), int(match["dc"]), when=sentence.when, max_size=size)
    reading.aimed = True
    reading.turn_to(reading.failure)


@clause(rf"(?P<who>{_SOMEONE}(?:(?!\bmust\b|\bif\b)[^.]){{0,150}}?)(?= takes \d| gains \d| regains \d)")
def _without_a_roll(reading: Reading, match: Match[str]) -> None:
    if reading.attack or reading.save:
        raise Unread
    aim(reading, match["who"])
    require(reading, match["who"])
    reading.aimed = True


@clause(
    r"@ (?:touches|targets|can target) (?:itself or )?(?:one|another|a)(?: [a-z]+){0,3}?(?: (?:that )?it can see)?"
    rf"(?: within {N} feet(?: of (?:it|itself))?)?(?: with its \w+| that has 0 hit points and is still alive)?"
    r"(?=$| and casts)",
    r"@ or one creature of its choice(?: that can see or hear it)?",
)
def _chosen(reading: Reading, match: Match[str]) -> None:
    aim(reading, match[0].replace("of its choice", "within 60 feet"))
    reading.aimed = True


@clause(r"(?:on a )?hit:?")
def _hit(reading: Reading, match: Match[str]) -> None:
    if reading.attack is None or reading.save:
        raise Unread


@clause(
    r"(?:first |second )?failure:",
    r"on a (?:failed save|failure)(?=,)",
    r"if the save fails(?=,)",
    r"otherwise, a creature that fails the save",
)
def _failure(reading: Reading, match: Match[str]) -> None:
    first_stage = [it for it in reading.afflictions if it.inflict.save]
    if reading.save and not (reading.failure.damage or reading.failure.effects):
        reading.turn_to(reading.failure)
    elif first_stage and not reading.relapse.effects and not reading.lost:
        first_stage[0].date(until="start", whose="target", turns=10)
        reading.turn_to(reading.relapse)
    else:
        raise Unread


@clause(
    r"if (?:(?:this|the \w+) damage reduces the target to 0 hit points"
    r"|the target is reduced to 0 hit points by this attack)"
    r", the target (?:is|becomes) stable"
)
def _downed(reading: Reading, match: Match[str]) -> None:
    if reading.attack is None:
        raise Unread
    reading.turn_to(reading.downed)
    reading.downed.effects.append(Stabilize(0))


@clause(
    r"success:",
    r"on a (?:successful save|success)(?=,)",
    r"if (?:the|a creature's|a target's|the target's) save (?:is successful|succeeds)(?=,)",
)
def _success(reading: Reading, match: Match[str]) -> None:
    if reading.save is None:
        raise Unread
    reading.turn_to(reading.success)


@clause(rf"failure by {BADLY} or more:", rf"if (?:the save fails|the target fails the save) by {BADLY} or more(?=,)")
def _bad_failure(reading: Reading, match: Match[str]) -> None:
    if reading.save is None or reading.lost:
        raise Unread
    reading.turn_to(reading.bad_failure)


@clause(rf"is immune to (?:@'s|this) (?!curse){WORDS} for (?:the next )?24 hours")
def _immune_for_a_day(reading: Reading, match: Match[str]) -> None:
    if reading.save is None or reading.branch is not reading.success:
        raise Unread
    reading.save = replace(reading.save, immunity=f"immune to {reading.shape.name.lower()}")


@clause(r"failure or success:")
def _either(reading: Reading, match: Match[str]) -> None:
    reading.turn_to(reading.either)


@clause(
    r"(?:takes )?(?:only )?half (?:as much |the |the \w+ )?damage(?: only)?(?: on a success(?:ful one|ful save)?)?",
    r"\(?half on (?:a )?success\)?",
    r"on a (?:failed save|failure),? or half (?:as much )?(?:damage )?on a success(?:ful one|ful save)?",
)
def _half(reading: Reading, match: Match[str]) -> None:
    if reading.save is None or not (reading.branch is reading.success or "success" in match[0]):
        raise Unread
    reading.save = replace(reading.save, half=True)


@clause(
    rf"if (?:the target|target|it) is {_OF_A_KIND}(?: and (?P<when>{CIRCUMSTANCE}))?(?=,)",
    rf"if (?P<when>{CIRCUMSTANCE})(?=,)",
    r"if the target can see @(?P<when>)(?=,)",
    r"if the target is a creature and doesn't already have an infernal wound(?P<when>)(?=,)",
)
def _provided(reading: Reading, match: Match[str]) -> None:
    reading.sentence.max_size = _size_limit(match[0])
    if match["when"]:
        reading.sentence.when = circumstance(match["when"])


@clause(rf"if the target (?:is a creature that )?has ({N}) hit points or fewer(?=,)")
def _if_weak(reading: Reading, match: Match[str]) -> None:
    reading.sentence.at_most_hp = int(match[1])


@clause(r"is subjected to the following effect", r"must make the following save")
def _save_follows(reading: Reading, match: Match[str]) -> None:
    if reading.sentence.when:
        raise Unread


@clause(r"as a bonus action", r"on each of its turns, @ can use a bonus action to")
def _bonus_action(reading: Reading, match: Match[str]) -> None:
    reading.shape = replace(reading.shape, cost="bonus")


@clause(r"when @ dies(?:, it explodes(?: in a (?:burst|cloud) of [a-z ]{1,30}?(?=,|$))?)?", r"@ explodes when it dies")
def _at_death(reading: Reading, match: Match[str]) -> None:
    reading.shape = replace(reading.shape, cost="death")


@clause(r"at the (?:start|end) of each of (?:@'s|its) turns(?=, (?:each|any|@ deals))")
def _aura(reading: Reading, match: Match[str]) -> None:
    if reading.attack or reading.save:
        raise Unread
    reading.shape = replace(reading.shape, cost="free")


@clause(r"@ can't (?:take|use) this action again until the start of its next turn")
def _once_a_round(reading: Reading, match: Match[str]) -> None:
    reading.once_a_round = True


@clause(
    r"if (?:a creature|a target|the target)'s save is successful or the effect ends for it, "
    rf"the target is immune to @'s {WORDS} for (?:the next )?24 hours"
)
def _once_a_fight(reading: Reading, match: Match[str]) -> None:
    """Whatever they rolled, it will not work on them again."""
    reading.once_a_fight = True
