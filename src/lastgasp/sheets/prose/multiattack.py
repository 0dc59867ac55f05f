"""Multiattack, from its sentences to the routines that the rules play."""

import re
from dataclasses import dataclass, field

from lastgasp.rules.actions import Action, Routine
from lastgasp.sheets.prose.reading import Unread
from lastgasp.sheets.prose.wording import COUNT, number, pattern, plain

# The rules work out every order in which a routine can be played, so it has to stay small.
MOST_ATTACKS = 10
MOST_CHOICES = 7
MOST_ROUTINES = 4

Slots = list[tuple[str, ...]]

_NAMES = r"(?:its |the |an? |one )?#\d+(?:(?:,|,? or|,? and(?= #\d+ in any)) (?:its |with its |a use of )?#\d+)*"
_HOW = r"(?:other )?(?P<how>melee |ranged )?(?:weapon )?attacks?"
_PARTS = (
    rf"(?P<count>{COUNT}) {_HOW},? (?:either )?(?:using|with) (?P<names>{_NAMES})(?: in any combination)?",
    rf"(?P<count>{COUNT}) (?:with|to) (?P<names>{_NAMES})",
    rf"(?P<count>{COUNT}) (?P<names>{_NAMES})(?: attacks?)?",
    rf"(?P<count>{COUNT}) {_HOW}(?:, only one of which can be (?:with )?(?P<rationed>{_NAMES})(?: attack)?)?",
    rf"uses? (?:either )?(?P<names>{_NAMES})(?: (?P<count>once|twice|{COUNT}(?= times))(?: times)?)?",
)
_GRAMMAR = ("attack", "weapon", "form", "spell", "one", "it", "use")
_FILLER = (
    r"(?:[ ,]|(?:@|it|can|makes?|and|either|if available|if it can|if (?:@|it) "
    r"(?:is grappling a creature|has an? #\d+ drawn)|each one with a different weapon|in \w+ form|\(\w+ form\))"
    r"(?![a-z]))*"
)
_TOTAL = rf"(?<![#\w])(?P<count>{COUNT}) {_HOW}[:,] (?={COUNT} (?:with|to|#))"
_OTHERWISE = rf",? or (?=(?:it |@ )?(?:can )?(?:makes?|uses?) |{COUNT} )"
_SUBSTITUTE = rf"(?:(?:a|one) use of )?(?P<new>{_NAMES})(?: attack)?(?: if available)?"
_REPLACED = (
    rf"(?P<count>{COUNT}|any|the|its(?: {COUNT})?)?(?: of (?:those|these|its|the))?(?: other| melee)? ?"
    rf"(?P<old>{_NAMES})?"
)
_REPLACEMENTS = (
    rf"(?:it|@) can replace {_REPLACED}(?: ?attacks?)? with {_SUBSTITUTE}",
    rf"(?:(?:when|while) [^,]{{1,40}}, )?(?:it|@) can (?:use|make) {_SUBSTITUTE} (?:in place|instead) of {_REPLACED}"
    r"(?: ?attacks?)?",
)


@dataclass
class Repertoire:
    """The actions that other entries can call on, under the names that prose uses for them."""

    actions: dict[str, list[Action]] = field(default_factory=dict)  # empty for an entry that gave no action

    def add(self, name: str, actions: list[Action]) -> None:
        self.actions.setdefault(_singular(plain(name)), []).extend(actions)

    def by_every_name(self) -> dict[str, list[Action]]:
        """Prose may also call a Tail Stinger just "its stinger"."""
        last_words = {name.rpartition(" ")[2]: actions for name, actions in self.actions.items()}
        return {word: actions for word, actions in last_words.items() if word not in _GRAMMAR} | self.actions

    def find(self, names: str) -> list[Action]:
        """From "claw or tail"."""
        known = self.by_every_name()
        keys = [
            _singular(name.strip().removesuffix(" attack").removeprefix("one "))
            for name in pattern(r",? or |,").split(names)
        ]
        if keys in (["melee"], ["ranged"], ["weapon"], ["melee weapon"]):
            return self.attacks(keys[0])
        if not all(key in known for key in keys):
            raise Unread
        return [action for key in keys for action in known[key]]

    def attacks(self, how: str) -> list[Action]:
        every = {action.name: action for actions in self.actions.values() for action in actions}.values()
        return [
            action
            for action in every
            if action.attack and not action.spell and action.cost == "action"
            if not ("melee" in how and not action.attack.reach) and not ("ranged" in how and not action.attack.range)
        ]


def _singular(name: str) -> str:
    return name.removesuffix("s")


class Multiattack:
    def __init__(self, sentences: list[str], repertoire: Repertoire) -> None:
        self.repertoire = repertoire
        self.names = repertoire.by_every_name()
        self.keys = sorted(filter(None, self.names), key=len, reverse=True)
        self.options: list[Slots] = []
        self.unread: list[str] = []
        for sentence in sentences:
            try:
                self._read(sentence)
            except Unread:
                self.unread.append(sentence)

    def routines(self) -> list[Routine]:
        playable = [tuple(slot for slot in slots if slot) for slots in self.options]
        return [routine for routine in dict.fromkeys(playable) if len(routine) > 1]

    def _read(self, sentence: str) -> None:
        # The dialect takes "the creature" for a target, but a Multiattack's subject is its owner.
        text = self._numbered(pattern(r"^the target (?=makes|can|uses)").sub("@ ", sentence))
        if replacement := next(filter(None, (pattern(it).fullmatch(text) for it in _REPLACEMENTS)), None):
            options = [changed for slots in self.options for changed in self._replaced(slots, replacement)]
        else:
            text, fresh = pattern(r"^(?:or|alternatively,|in \w+ form,) ").subn("", text)
            new = self._alternatives(text)
            if fresh or not self.options:
                options = self.options + new
            else:
                options = [slots + more for slots in self.options for more in new]
        if len(options) > MOST_ROUTINES or any(_too_big(slots) for slots in options):
            raise Unread
        self.options = options

    def _alternatives(self, text: str) -> list[Slots]:
        """One that cannot be read does not spoil those before it."""
        alternatives = []
        for part in pattern(_OTHERWISE).split(text):
            try:
                alternatives.append(self._slots(part))
            except Unread:
                if not alternatives:
                    raise
                self.unread.append(part)
        return alternatives

    def _numbered(self, sentence: str) -> str:
        """With "#3" for each name of an action, so that names cannot be mistaken for grammar."""
        text = pattern(r"\([ab]\) | \(level \d version\)").sub("", sentence)
        text = pattern(r"casts (?:one|a) spell").sub("uses spellcasting", text)
        text = text.replace("spellcasting to cast ", "")
        text = pattern(r" attacks, each of which it can replace with (?:one|a) use of").sub(" or", text)
        for index, key in enumerate(self.keys):
            if key in text:
                text = re.sub(rf"(?<![\w#]){re.escape(key)}(?:e?s)?(?!\w)", f"#{index}", text)
        return text

    def _choices(self, names: str) -> tuple[str, ...]:
        keys = [self.keys[int(index)] for index in pattern(r"#(\d+)").findall(names) if int(index) < len(self.keys)]
        actions = [action for key in keys for action in self.names[key]]
        return tuple(dict.fromkeys(action.name for action in actions if action.cost == "action"))

    def _slots(self, text: str) -> Slots:
        total = pattern(_TOTAL).search(text)
        text = pattern(_TOTAL).sub("", text)
        slots: Slots = []
        position = _past_filler(text, 0)
        while position < len(text):
            matches = filter(None, (pattern(part).match(text, position) for part in _PARTS))
            match = max(matches, key=lambda match: match.end(), default=None)
            if match is None:
                raise Unread
            slots += self._part(match.groupdict(""))
            position = _past_filler(text, match.end())
        if total and len(slots) < number(total["count"]):
            raise Unread
        return slots

    def _part(self, part: dict[str, str]) -> Slots:
        count = number(part["count"] or "1")
        if part.get("names"):
            return [self._choices(part["names"])] * count
        choices = tuple(action.name for action in self.repertoire.attacks(part["how"]))
        others = tuple(name for name in choices if name not in self._choices(part["rationed"]))
        return [choices] + [others] * (count - 1)

    def _replaced(self, slots: Slots, match: re.Match[str]) -> list[Slots]:
        new, old = self._choices(match["new"]), self._choices(match["old"] or "")
        attacks = old or tuple(action.name for action in self.repertoire.attacks(""))
        places = [at for at, slot in enumerate(slots) if set(slot) & set(attacks)]
        word = (match["count"] or "one").split()[-1]
        count = 1 if word in ("any", "the", "its") else number(word)
        if count > 1:
            return [slots, [slot for at, slot in enumerate(slots) if at not in places[:count]] + [new]]
        changed = places if word == "any" else places[-1:]
        return [[tuple(dict.fromkeys(slot + new)) if at in changed else slot for at, slot in enumerate(slots)]]


def _past_filler(text: str, position: int) -> int:
    filler = pattern(_FILLER).match(text, position)
    return filler.end() if filler else position


def _too_big(slots: Slots) -> bool:
    return len(slots) > MOST_ATTACKS or len({name for slot in slots for name in slot}) > MOST_CHOICES
