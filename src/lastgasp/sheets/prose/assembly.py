"""Puts a kit together from a stat block's passages, and accounts for those that it leaves out."""

from contextlib import suppress
from dataclasses import replace
from re import Match

from lastgasp.rules.actions import Action, Cost, Limit
from lastgasp.rules.features.at_zero import DeathBurst
from lastgasp.sheets.kit import Kit
from lastgasp.sheets.prose.casting import Caster, Spells, lists_spells
from lastgasp.sheets.prose.harmless import is_harmless
from lastgasp.sheets.prose.multiattack import Multiattack, Repertoire
from lastgasp.sheets.prose.parser import read
from lastgasp.sheets.prose.passages import Passage, passages
from lastgasp.sheets.prose.reading import Reading, Unread
from lastgasp.sheets.prose.rolls import overhear
from lastgasp.sheets.prose.traits import Trait, features
from lastgasp.sheets.prose.weapons import armed
from lastgasp.sheets.prose.wording import COUNT, WORDS, N, pattern
from lastgasp.sheets.statblock import StatBlock

MOST_OPTIONS = 12

_CHARGE = (
    rf"if @ moves at least {N} feet straight toward a (?:target|creature) and hits it with (?:an? |its )"
    rf"(?P<attack>{WORDS})(?: attack)? on the same turn, (?P<rest>.*)"
)
_MAGICAL = r"\bmagical(?:ly)?\b(?! healing| returns)|this magic\b"
_ONE_FOR_EACH = rf"as many (?P<attacks>{WORDS} attacks) as it has (?P<parts>[a-z]+)"
_POUNCE = (
    rf"if the target is prone, @ can make (?:one|another) (?:attack with its )?({WORDS})(?: attack)? against it as a "
    r"bonus action"
)


class Assembly:
    def __init__(self, block: StatBlock) -> None:
        self.block = block
        self.kit = Kit()
        self.actions: dict[str, Action] = {}
        self.repertoire = Repertoire()
        self.unread: dict[str, list[str]] = {}  # by the name that `unmodelled` shows

        every = passages(block)
        self.caster = Caster(block, every)
        for passage in sorted(every, key=_turn_to_be_read):
            self._take(passage)
        self.kit.actions = list(self.actions.values())
        self.kit.unmodelled = list(self.unread)

    def _take(self, passage: Passage) -> None:
        if passage.key.startswith("multiattack"):
            self._multiattack(passage)
        elif lists_spells(passage):
            spells = self.caster.listed(passage)
            self._spells(passage, spells, spells.casts)
        elif not self._charge(passage):
            found, left = features(Trait(passage, self.block, self.repertoire))
            self.kit.features += found
            if left or not (found or passage.sentences):
                self._action(passage, left)

    def _multiattack(self, passage: Passage) -> None:
        sentences = [pattern(_ONE_FOR_EACH).sub(self._counted, sentence) for sentence in passage.sentences]
        multiattack = Multiattack(sentences, self.repertoire)
        if self.kit.routines and len(self.kit.routines) + len(multiattack.routines()) > MOST_OPTIONS // 2:
            self._leave_out(passage, passage.sentences)
            return
        self.kit.routines += multiattack.routines()
        if multiattack.unread or not multiattack.options:
            self._leave_out(passage, multiattack.unread)

    def _counted(self, match: Match[str]) -> str:
        """From "as many bite attacks as it has heads", and a trait that says how many."""
        for trait in self.block.traits:
            for count, part in pattern(rf"\bhas ({COUNT}) ([a-z]+)").findall(trait.text):
                if part == match["parts"]:
                    return f"{count} {match['attacks']}"
        return match[0]

    def _action(self, passage: Passage, sentences: list[str]) -> None:
        if passage.is_heading and len(sentences) == 1:
            return
        reading = Reading(passage.name)
        if passage.heading:
            overhear(reading, passage.heading.said)
        read(sentences, reading)
        cost = _cost(passage, reading)
        if is_harmless(passage.key, passage.said):
            self._offer(passage, [])
            return
        if reading.casts:
            self._casts(passage, reading, cost)
        else:
            self._does(passage, reading, cost)
        # No forecast sees the trigger of a reaction, or of a trait that is not an aura.
        untriggered = cost in (None, "reaction") and bool(reading.action() or reading.uses)
        if reading.unread or untriggered or not reading.understood:
            self._leave_out(passage, reading.unread)

    def _casts(self, passage: Passage, reading: Reading, cost: Cost | None) -> None:
        spells = self.caster.named(reading.casts, passage)
        casts = [_priced(cast, passage, reading, cost or cast.cost) for cast in spells.casts]
        self._spells(passage, spells, _named(casts, passage) if cost == "legendary" else casts)

    def _does(self, passage: Passage, reading: Reading, cost: Cost | None) -> None:
        ways = [_priced(way, passage, reading, cost) for way in self._ways(reading)] if cost else []
        actions = self._offer(passage, _named(ways, passage))
        self.kit.features += reading.features() if actions else []
        self.kit.features += [DeathBurst(action) for action in actions if cost == "death"]

    def _ways(self, reading: Reading) -> list[Action]:
        """An entry may offer a choice: "makes one Claw or Tail attack"."""
        if reading.uses:
            try:
                return self.repertoire.find(reading.uses)[:MOST_OPTIONS]
            except Unread:
                reading.unread.append(reading.uses)
        action = reading.action()
        return [armed(action, self.block)] if action else reading.moves

    def _spells(self, passage: Passage, spells: Spells, casts: list[Action]) -> None:
        for cast in self._offer(passage, casts):
            self.repertoire.add(cast.name, [cast])
        for name in spells.missing:
            self.repertoire.add(name, [])
        self.actions |= {action.name: action for action in spells.follow_ups}
        self.kit.features += spells.features
        if spells.missing == [passage.name]:
            self.unread[passage.name] = spells.missing
        elif spells.missing:
            self.unread[f"{passage.name} ({', '.join(spells.missing)})"] = spells.missing

    def _offer(self, passage: Passage, actions: list[Action]) -> list[Action]:
        """Put actions on the sheet, where no two may share a name."""
        offered = []
        for action in actions:
            if action.name in self.actions:
                whence = passage.name if passage.name != action.name else action.cost
                action = replace(action, name=f"{action.name} ({whence})")
            self.actions[action.name] = action
            offered.append(action)
        if passage.cost != "legendary":
            for entry in filter(None, (passage, passage.heading)):
                self.repertoire.add(entry.name, offered)
        return offered

    def _charge(self, passage: Passage) -> bool:
        """A 2014 Charge or Pounce is a trait. It becomes part of the attack that it names, as it is in 2024."""
        match = pattern(_CHARGE).fullmatch(passage.sentences[0]) if passage.sentences else None
        if match is None:
            return False
        sentences = [match["rest"], *passage.sentences[1:]]
        pounce = pattern(_POUNCE).fullmatch(sentences[-1])
        reading = read(sentences[:-1] if pounce else sentences, Reading(passage.name, aimed=True, when="charge"))
        trait = Trait(passage, self.block, self.repertoire)
        with suppress(Unread):
            self._add_riders(self.actions[trait.attack(match["attack"]).name], reading)
            if pounce:
                follow_up = replace(trait.attack(pounce[1]), cost="bonus", needs_target=("prone",))
                self._offer(passage, [replace(follow_up, name=passage.name, text=passage.text)])
            if not reading.unread:
                return True
        self._leave_out(passage, reading.unread)
        return True

    def _add_riders(self, action: Action, reading: Reading) -> None:
        attack = action.attack
        if attack is None:
            raise Unread
        kind = attack.damage[0].kind if attack.damage else ""
        damage = tuple(replace(part, kind=part.kind or kind) for part in reading.outright.damage)
        riders = reading.outright.riders() + reading.saves()
        attack = replace(attack, damage=attack.damage + damage, riders=attack.riders + riders)
        self.actions[action.name] = replace(action, effects=(attack,))

    def _leave_out(self, passage: Passage, unread: list[str]) -> None:
        self.unread[passage.name] = unread


def _named(ways: list[Action], passage: Passage) -> list[Action]:
    return [replace(way, name=passage.name if len(ways) == 1 else f"{passage.name} ({way.name})") for way in ways]


def _priced(action: Action, passage: Passage, reading: Reading, cost: Cost) -> Action:
    """With the cost, limit and text of the entry that offers it."""
    limit = passage.limit or action.limit
    if limit is None and (reading.once_a_round or cost == "free"):
        limit = Limit(passage.name, per="turn")
    elif limit is None and reading.once_a_fight:
        limit = Limit(passage.name, per="short rest")
    magical = action.magical or bool(pattern(_MAGICAL).search(passage.text.lower()))
    return replace(
        action, cost=cost, limit=limit, legendary_cost=passage.legendary_cost, magical=magical, text=passage.text
    )


def _turn_to_be_read(passage: Passage) -> int:
    """Whatever an entry can call on is read before it."""
    if passage.key.startswith("multiattack"):
        return 4
    if lists_spells(passage):
        return 1
    if passage.cost == "action":
        return 2 if pattern(r"\bmakes? (?:one|an?) [a-z' -]{1,60} attack").search(passage.said) else 0
    return 3


def _cost(passage: Passage, reading: Reading) -> Cost | None:
    """None for a trait that is not something that the creature does."""
    if reading.shape.cost != "action" and passage.cost in (None, "action"):
        return reading.shape.cost
    if passage.cost is None and reading.save and reading.shape.area and "starts its turn" in passage.said:
        reading.outlast_turn_start()
        return "free"
    return passage.cost
