"""Traits and reactions that become features. Each is known by its wording or, with no numbers to read, by its name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from re import Match

from lastgasp.dice import dice
from lastgasp.rules.actions import Action, Damage, Harm
from lastgasp.rules.feature import Feature
from lastgasp.rules.features import at_zero, monsters
from lastgasp.rules.features.classes_defence import Evasion, UncannyDodge
from lastgasp.rules.features.classes_offence import RecklessAttack, SneakAttack
from lastgasp.rules.terms import ABILITIES
from lastgasp.sheets.prose.multiattack import Repertoire
from lastgasp.sheets.prose.parser import read
from lastgasp.sheets.prose.passages import Passage
from lastgasp.sheets.prose.reading import Reading, Unread
from lastgasp.sheets.prose.results import DAMAGE
from lastgasp.sheets.prose.wording import CONDITION, CONDITIONS, DICE, KIND, ME, WORDS, N, cue, pattern
from lastgasp.sheets.statblock import StatBlock

RELENTLESS_RAGE_LEVEL = 11
USUAL_RESISTANCES = 3


@dataclass
class Trait:
    passage: Passage
    block: StatBlock
    repertoire: Repertoire

    @property
    def name(self) -> str:
        return self.passage.name

    def attack(self, name: str) -> Action:
        for action in self.repertoire.find(name):
            if action.attack:
                return action
        raise Unread


Maker = Callable[[Trait, Match[str]], Feature | None]

_BY_NAME: dict[str, Callable[[Trait], Feature]] = {
    "agile": lambda trait: Feature("Flyby"),
    "brave": lambda trait: monsters.Steadfast("Brave", ("frightened",)),
    "evasion": lambda trait: Evasion(),
    "fey ancestry": lambda trait: monsters.Steadfast("Fey Ancestry", ("charmed",)),
    "flyby": lambda trait: Feature("Flyby"),
    "legendary resistance": lambda trait: monsters.LegendaryResistance(
        trait.passage.limit.uses if trait.passage.limit else USUAL_RESISTANCES
    ),
    "magic resistance": lambda trait: monsters.MagicResistance("Magic Resistance"),
    "magic weapons": lambda trait: monsters.MagicWeapons("Magic Weapons"),
    "misty escape": lambda trait: at_zero.Vanishes("Misty Escape"),
    "pack tactics": lambda trait: monsters.PackTactics("Pack Tactics"),
    "reckless": lambda trait: RecklessAttack(),
    "relentless endurance": lambda trait: at_zero.RelentlessEndurance(),
    "relentless rage": lambda trait: at_zero.RelentlessRage(
        trait.block.classes.get("barbarian", RELENTLESS_RAGE_LEVEL)
    ),
    "summoned": lambda trait: at_zero.Vanishes("Summoned"),
    "swarm": lambda trait: monsters.Swarm("Swarm"),
    "uncanny dodge": lambda trait: UncannyDodge(),
    "undead fortitude": lambda trait: at_zero.UndeadFortitude(),
}
_BY_WORDING: list[tuple[str, Maker]] = []


def features(trait: Trait) -> tuple[list[Feature], list[str]]:
    """The features in a passage, and the sentences that are left over for the action parser."""
    if trait.passage.cost in (None, "reaction") and trait.passage.key in _BY_NAME:
        return [_BY_NAME[trait.passage.key](trait)], []
    found: list[Feature] = []
    left: list[str] = []
    sentences = trait.passage.sentences
    while sentences:
        feature, used = _opening_feature(trait, sentences)
        found += [feature] if feature else []
        left += [] if used else sentences[:1]
        sentences = sentences[used or 1 :]
    return found, left


def _opening_feature(trait: Trait, sentences: list[str]) -> tuple[Feature | None, int]:
    """The feature that these sentences start with, and how many of them it takes."""
    text = ". ".join(sentences[:4])
    for source, make in _BY_WORDING:
        if cue(source) in text and (match := pattern(rf"(?:{source})(?=$|\. )").match(text)):
            try:
                return make(trait, match), match[0].count(". ") + 1
            except Unread:
                break
    return None, 0


def _worded(*sources: str) -> Callable[[Maker], Maker]:
    def add(make: Maker) -> Maker:
        _BY_WORDING.extend((source, make) for source in sources)
        return make

    return add


@_worded(
    rf"(?:at the start of (?:each of )?its turns?, )?{ME} regains (?P<amount>{N}) hit points"
    r"(?: at the start of (?:each of )?its turns?)?(?P<needs> if [^.]*)?"
    r"(?:\. (?P<stops>if [^.]{1,150}(?:doesn't|does not) (?:function|work|regenerate)[^.]*))?"
    r"(?:\. (?P<undying>[^.]{1,40} (?:dies|is destroyed) only if[^.]*))?"
)
def _regeneration(trait: Trait, match: Match[str]) -> Feature:
    if trait.passage.cost or not ("start of" in match[0] or trait.passage.key == "regeneration"):
        raise Unread
    kinds = tuple(pattern(KIND).findall(match["stops"] or ""))
    return at_zero.Regeneration(int(match["amount"]), kinds, undying=bool(match["undying"]))


@_worded(rf"if {ME} takes ({N}) damage or less that would reduce it to 0 hit points, it is reduced to 1 [^.]*")
def _relentless(trait: Trait, match: Match[str]) -> Feature:
    return at_zero.Relentless(int(match[1]))


@_worded(
    r"if damage reduces @ to 0 hit points, it (?:must make|makes) a constitution save[^.]*radiant[^.]*\. on a succ[^.]*"
)
def _fortitude(trait: Trait, match: Match[str]) -> Feature:
    return at_zero.UndeadFortitude()


@_worded(r"[^.]{0,40}(?:disappears|vanishes) (?:when|if) it (?:drops|is reduced) to 0 hit points[^.]*")
def _vanishes(trait: Trait, match: Match[str]) -> Feature:
    return at_zero.Vanishes(trait.name)


@_worded(
    r"@ has advantage on (?:an )?attack rolls? against a creature if at least one of (?:@'s|its) allies is within "
    r"5[^.]*"
)
def _pack_tactics(trait: Trait, match: Match[str]) -> Feature:
    return monsters.PackTactics(trait.name)


@_worded(
    r"while bloodied, @ has advantage on (?:melee )?attack rolls(?: and saves)?",
    r"@ has advantage on (?:melee )?attack rolls(?: and saves)? while it is bloodied",
    r"@ has advantage on (?:melee )?attack rolls against any creature "
    r"(?:that doesn't have all its hit points|grappled by it)",
)
def _fury(trait: Trait, match: Match[str]) -> Feature:
    text, melee = match[0], "melee" in match[0]
    if "bloodied" in text:
        return monsters.Fury(trait.name, "bloodied", melee, on_saves="saves" in text)
    return monsters.Fury(trait.name, "target-grappled" if "grappled" in text else "target-hurt", melee)


@_worded(r"@ has advantage on (?P<which>[a-z, ]{0,50}?) ?saves against (?:magic|spells and (?:other )?magical effects)")
def _magic_resistance(trait: Trait, match: Match[str]) -> Feature:
    named = [word[:3] for word in match["which"].split()]
    return monsters.MagicResistance(trait.name, tuple(it for it in ABILITIES if it in named) or ABILITIES)


@_worded(
    rf"@ has advantage on saves against being (?P<names>{CONDITIONS})",
    r"@ has advantage on strength and dexterity saves made against effects that would knock it (?P<names>prone)",
)
def _steadfast(trait: Trait, match: Match[str]) -> Feature:
    return monsters.Steadfast(trait.name, tuple(pattern(CONDITION).findall(match["names"])))


@_worded(r"@'s weapon attacks are magical(?: and [^.]*\(included in the attacks?\))?")
def _magic_weapons(trait: Trait, match: Match[str]) -> Feature:
    return monsters.MagicWeapons(trait.name)


@_worded(r"[^.]*\(included in the attacks?\)")
def _already_counted(trait: Trait, match: Match[str]) -> None:
    if trait.passage.cost:
        raise Unread


@_worded(r"attack rolls against @ (?:are made with|have) disadvantage(?: unless @ is incapacitated)?")
def _blurred(trait: Trait, match: Match[str]) -> Feature:
    return monsters.Blurred(trait.name)


@_worded(r"@ is invisible")
def _unseen(trait: Trait, match: Match[str]) -> Feature:
    return monsters.Unseen(trait.name)


@_worded(
    rf"(?:once per turn, )?@ (?:can deal|deals) an extra ({DICE}) damage [^.]*"
    r"(?:within 5 feet of an ally|has advantage)[^.]*"
)
def _opportunist(trait: Trait, match: Match[str]) -> Feature:
    extra = dice(match[1])
    return SneakAttack(extra) if "has advantage" in match[0] else monsters.MartialAdvantage(trait.name, extra)


@_worded(rf"whenever @ is subjected to ({KIND}) damage, it [^.]{{0,40}}regains a number of hit points equal to[^.]*")
def _absorption(trait: Trait, match: Match[str]) -> Feature:
    return monsters.Absorption(trait.name, match[1])


@_worded(rf"if @ takes ({KIND}) damage, (?:it partially freezes; )?([^.]*)")
def _aversion(trait: Trait, match: Match[str]) -> Feature:
    reading = read([match[2]], Reading(trait.name, aimed=True))
    # Damage in answer to damage could go round for ever.
    if reading.unread or not reading.afflictions or reading.save or reading.outright.damage:
        raise Unread
    return monsters.Aversion(trait.name, match[1], tuple(it.finished() for it in reading.afflictions))


@_worded(
    r"a creature that (?:touches @ or )?hits (?:@|it) with a melee attack(?: roll)?"
    rf"(?: while within (?P<feet>{N}) feet of it)? takes {DAMAGE}"
)
def _retribution(trait: Trait, match: Match[str]) -> Feature:
    harm = Harm((Damage(dice(match["dice"]), match["kind"] or ""),))
    return monsters.Retribution(Action(trait.name, (harm,), range=int(match["feet"] or 30)))


@_worded(
    r"(?:trigger: @ is hit by an? (?:melee )?attack roll[^.]*\. response: )?@ adds (?P<bonus>\d) to its ac against "
    r"(?:th\w+ attack, possibly causing (?:it|the attack) to miss(?:, and @ teleports[^.]*)?|one "
    r"(?:melee )?attack that would hit it)(?:\. to do so, [^.]*)?"
    rf"(?:\. on a miss, @ makes one (?P<riposte>{WORDS}) attack against the target if within range)?"
)
def _parry(trait: Trait, match: Match[str]) -> Feature:
    riposte = trait.attack(match["riposte"]) if match["riposte"] else None
    return monsters.Parry(trait.name, int(match["bonus"]), "melee" in match[0], riposte)


@_worded(rf"after dealing damage to a creature that (?:is|was) already bloodied, [^.]* makes one ({WORDS}) attack")
def _rampage(trait: Trait, match: Match[str]) -> Feature:
    return monsters.Rampage(replace(trait.attack(match[1]), name=trait.name, cost="bonus", limit=trait.passage.limit))
