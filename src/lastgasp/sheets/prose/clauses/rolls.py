"""Clauses that set up an attack or a save, and those that say which of its results is being described."""

from dataclasses import replace
from re import Match

from lastgasp.rules.content.features.monsters import FirstStrike
from lastgasp.rules.state.actions import BADLY, Attack, Save, Stabilize
from lastgasp.sheets.prose.clauses.aiming import ALL_IN_REACH, SOMEONE, aim, circumstance, note_limits, require, several
from lastgasp.sheets.prose.grammar import Grammar, Unread, pattern
from lastgasp.sheets.prose.reading import Handler, Reading, Timing
from lastgasp.sheets.prose.vocabulary import ABILITY, KIND, WORDS, N, ability, size_limit

clause = Grammar[Handler]()

USUAL_RANGE = 30  # of a ranged attack that gives none
FIRST_STAGE = Timing("start", 10, "target")  # in case its repeated save is never rolled

_UP_TO_DAMAGE = r"(?:(?!,? (?:for )?\S+ (?:\w+ )?damage).)*"
_HOW = r"(?P<how>melee or ranged|melee|ranged)"
_ROLL = (
    r"(?P<bonus>[+-]?\d{1,2})(?: to hit)?(?: \((?P<note>[^)]{1,100})\))?(?: to hit)?"
    rf"(?P<aim>(?:,? (?:(?:reach|ranged?|one)\b|{N} feet|{N}/){_UP_TO_DAMAGE})?)"
)
_DC = rf"dc (?P<dc>{N}) (?P<ability>{ABILITY})"
_SUCCESS = r"on a success(?:ful one|ful save)?"


@clause("+4 to hit, 1d6 fire damage", rf"^(?:{_HOW}:? )?(?P<with>)(?=[+-]\d){_ROLL}")
@clause(
    "melee weapon attack: +4 to hit, reach 5 feet, one target",
    rf"(?:{_HOW} )?(?P<with>weapon |spell )?attack(?: roll)?[:,]? {_ROLL}",
)
def _attack(reading: Reading, match: Match[str]) -> None:
    if reading.rolls:
        raise Unread
    attack = Attack(int(match["bonus"]), (), weapon=match["with"] != "spell ")
    reading.attack = _with_distances(attack, match["how"], match["aim"])
    _aim_attack(reading, match["aim"])
    reading.turn_to(reading.outright)
    note = match["note"]
    if note == "with advantage during the first round of each combat":
        reading.extras.append(FirstStrike(reading.shape.name))
    elif note:
        try:
            when = circumstance(note.removeprefix("with advantage if "))
            reading.attack = replace(reading.attack, advantage_when=when)
        except Unread:
            reading.unread.append(note)


def _with_distances(attack: Attack, how: str | None, text: str) -> Attack:
    """People mix "reach" and "range" up, so the kind of attack decides what a lone distance is."""
    distances = pattern(r"(\d{1,4})(?: feet)?(?: ?/ ?(\d{1,4}))?").findall(text)
    if how is None:
        how = "ranged" if ("range" in text or "/" in text) and "reach" not in text else "melee"
    if "melee" in how and distances and not distances[0][1] and not ("ranged" in how and "reach" not in text):
        attack = replace(attack, reach=max(5, int(distances.pop(0)[0])))
    if distances and ("ranged" in how or "range" in text or distances[0][1]):
        near, far = distances[0]
        attack = replace(attack, range=max(5, int(near)), long_range=int(far or 0))
    elif "ranged" in how:
        attack = replace(attack, range=USUAL_RANGE)
    return attack if "melee" in how else replace(attack, reach=0)


def _aim_attack(reading: Reading, text: str) -> None:
    who = text.rpartition("feet, ")[2]
    targets = ALL_IN_REACH if pattern(r"(?:each|all|every)\b").match(who) else several(who) or 1
    reading.reshape(area=None, targets=targets, aim="enemy")
    require(reading, text)
    reading.max_size = reading.sentence.max_size = size_limit(text)
    reading.aimed = True
    note_limits(reading, text)
    if "not grappled by @" in text:
        reading.reshape(barred="on its captive")


@clause(
    "wisdom save: dc 12, each enemy in a 15-foot cone",
    rf"(?P<ability>{ABILITY}) save: dc (?P<dc>{N})(?P<who>(?:,| \(){_UP_TO_DAMAGE})?",
)
@clause("each creature that fails a dc 12 wisdom save", rf"(?P<who>{SOMEONE}.{{0,100}}?) that fails an? {_DC} save")
@clause("dc 12 wis save or", rf"(?P<who>){_DC} save(?: or\b|:|(?=,|$))")
@clause(
    "@ forces a creature within 30 feet to make a dc 12 wisdom save",
    rf"@ forces (?P<who>(?:a |{SOMEONE}).{{1,100}}?) to make an? {_DC} save",
)
@clause(
    "if a creature starts its turn within 30 feet of @, @ can force it to make a dc 12 wisdom save",
    r"(?P<who>(?:if|when) a creature .{0,40}starts its turn .{1,80}), @ can force (?:it|the target) to make "
    rf"an? {_DC} save(?: if @ isn't incapacitated(?: and can see the target)?)?",
)
@clause(
    "each creature in that line must succeed on a dc 12 wisdom save against this magic or",
    rf"(?P<who>{SOMEONE}.{{0,200}}? )?(?:must (?:succeed on|make)|makes?) an? {_DC}(?P<other> or {ABILITY})? save"
    rf"(?: \(target's choice\))?(?: against {WORDS}(?= or |,|$))?(?:,? or\b)?",
)
def _save(reading: Reading, match: Match[str]) -> None:
    if reading.save or (reading.lost and reading.attack):
        raise Unread
    who, sentence = (match["who"] or "").removeprefix(", "), reading.sentence
    if not reading.attack:
        aim(reading, who)
    size = size_limit(who) if who else sentence.max_size
    spares = tuple(dict.fromkeys(reading.spares + sentence.spares))
    reading.save = Save(ability(match["ability"]), int(match["dc"]), when=sentence.when, max_size=size, spares=spares)
    if other := match.groupdict().get("other"):
        reading.unread.append(other)
    reading.save_or_else = match[0].endswith(" or")
    reading.turn_to(reading.failure)


@clause("(dc 12 dex save for half)", rf"\({_DC}(?: save)? (?:for half|halves)(?: damage)?\)")
@clause(
    "or half as much with a successful dc 12 dex save",
    rf"or half (?:as much )?(?:damage )?(?:with|on) a successful {_DC} save",
)
@clause("unless it succeeds on a dc 12 con save", rf"unless it (?:succeeds on|makes) an? {_DC} save")
def _save_comes_last(reading: Reading, match: Match[str]) -> None:
    """The damage that this sentence has given turns out to hang on a save."""
    damage, outright = reading.sentence.damage, reading.outright
    is_the_hit = reading.attack and len(damage) == len(outright.damage)
    if reading.save or not damage or is_the_hit or reading.branch is not outright or reading.sentence.afflictions:
        raise Unread
    del outright.damage[-len(damage) :]
    reading.failure.damage += damage
    reading.save = Save(ability(match["ability"]), int(match["dc"]), half="unless" not in match[0])
    reading.save_or_else = True
    reading.turn_to(reading.failure)


@clause(
    "each creature within 5 feet takes 1d6 fire damage",
    rf"(?P<who>{SOMEONE}(?:(?!\bmust\b|\bif\b).){{0,150}}?)(?= (?:takes?|gains?|regains?) \d| ha(?:s|ve) advantage)",
)
def _without_a_roll(reading: Reading, match: Match[str]) -> None:
    if reading.rolls:
        raise Unread
    aim(reading, match["who"])


@clause(
    "@ targets one creature it can see within 30 feet of it",
    r"@ (?:touches|targets|can target) (?:itself or )?(?:one|another|a)(?: [a-z]+){0,3}?(?: (?:that )?it can see)?"
    rf"(?: within {N} feet(?: of (?:it|itself))?)?(?: with its \w+| that has 0 hit points and is still alive)?"
    r"(?=$| and casts)",
)
@clause("@ or one creature of its choice", r"@ or one creature of its choice(?: that can see or hear it)?")
@clause("15-foot cone", rf"(?:in )?(?:an? )?{N}[- ](?:foot|feet) (?:cone|line|cube|radius|sphere)(?=,|$)")
def _chosen(reading: Reading, match: Match[str]) -> None:
    if reading.attack:
        raise Unread
    aim(reading, match[0].replace("of its choice", "within 60 feet"))


@clause("hit:", r"(?:on a )?hit:?")
def _hit(reading: Reading, match: Match[str]) -> None:
    if reading.attack is None or reading.save:
        raise Unread


@clause("is subjected to the following effect", r"is subjected to the following effect|must make the following save")
def _save_follows(reading: Reading, match: Match[str]) -> None:
    if reading.sentence.when:
        raise Unread


@clause("second failure:", r"(?:first |second )?failure:")
@clause("on a failed save, it", r"^(?:on a (?:failed save|failure)|if (?:the save|it|the target) fails)(?=,)")
@clause("otherwise, a creature that fails the save", r"otherwise, a creature that fails the save")
def _failure(reading: Reading, match: Match[str]) -> None:
    if reading.save and reading.failure.is_empty:
        reading.save_or_else = False
        reading.turn_to(reading.failure)
    else:
        relapse(reading)


def relapse(reading: Reading) -> None:
    """Turn to what a failure of the repeated save brings."""
    first_stage = [it for it in reading.afflictions if it.inflict.save]
    if not first_stage or reading.relapse.effects or reading.lost:
        raise Unread
    first_stage[0].date(FIRST_STAGE)
    reading.turn_to(reading.relapse)


@clause("takes 1d6 fire damage on a failed save", r"(?<= )on a (?:failed save|failure)")
def _that_was_a_failure(reading: Reading, match: Match[str]) -> None:
    if reading.branch is not reading.failure:
        raise Unread


@clause("failure by 5 or more:", rf"failure by {BADLY} or more:")
@clause(
    "if the save fails by 5 or more, it", rf"if (?:the save fails|the target fails the save) by {BADLY} or more(?=,)"
)
def _bad_failure(reading: Reading, match: Match[str]) -> None:
    if reading.save is None or reading.lost:
        raise Unread
    reading.turn_to(reading.bad_failure)


@clause("success:", r"success:")
@clause("on a successful save, it", rf"^{_SUCCESS}(?=,)")
@clause("a target that succeeds on the save", r"a (?:target|creature) that (?:succeeds on the save|successfully saves)")
@clause(
    "if a creature's save is successful, it",
    r"if (?:the|a creature's|a target's|the target's) save (?:is successful|succeeds)(?=,)",
)
def _success(reading: Reading, match: Match[str]) -> None:
    if reading.save is None:
        raise Unread
    reading.turn_to(reading.success)


@clause("failure or success:", r"failure or success:")
def _either(reading: Reading, match: Match[str]) -> None:
    reading.turn_to(reading.either)


@clause("(save for half)", r"\(?(?:save for half|success halves)(?: damage)?\)?")
@clause(
    "or half as much damage on a successful one",
    rf"\(?(?:or )?(?:takes |taking )?(?:only )?half(?: as much| the| that)?(?: {KIND})?(?: damage)?(?: only)?"
    rf"(?: {_SUCCESS})?\)?",
)
def _half(reading: Reading, match: Match[str]) -> None:
    on_a_success = reading.branch is reading.success or "success" in match[0] or "save" in match[0]
    if reading.save is None or not on_a_success:
        raise Unread
    reading.save = replace(reading.save, half=True)


@clause(
    "is immune to @'s gaze for 24 hours",
    rf"is immune to (?:(?:@'s|this) {WORDS}|the {WORDS} of all .{{1,40}}?) for (?:the next )?24 hours",
)
def _immune_for_a_day(reading: Reading, match: Match[str]) -> None:
    if reading.branch is not reading.success:
        raise Unread
    immunize(reading)


def immunize(reading: Reading) -> None:
    if reading.save is None:
        raise Unread
    reading.save = replace(reading.save, immunity=f"immune to {reading.shape.name.lower()}")


@clause("a creature reduced to 0 hit points by @ is stable", r"a creature reduced to 0 hit points by .{1,30} is stable")
@clause(
    "if the poison damage reduces the target to 0 hit points, the target is stable",
    r"if (?:(?:this|the \w+) damage reduces the target to 0 hit points"
    r"|the target is reduced to 0 hit points by this attack), the target (?:is|becomes) stable",
)
def _downed(reading: Reading, match: Match[str]) -> None:
    if reading.attack is None:
        raise Unread
    reading.turn_to(reading.downed)
    reading.downed.effects.append(Stabilize(0))
