"""A typed line, and the reading of its words one after another."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from lastgasp.dice import Dice, dice
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.terms import ABILITIES, ADVANTAGE, DISADVANTAGE, HOUR, MINUTE, ROUND, Ability
from lastgasp.sheets.statblock import printable
from lastgasp.table.names import BadCommand, Choice, ambiguous, closest, group, one_of, unknown

LONGEST_LINE = 4000
LARGEST_NUMBER = 100_000
_LONGEST_NAME = 12  # words

_QUOTED = r'"(?:[^"]|"")*"'
_BARE = r'[^\s,="#]+'
_VALUE = rf"(?:{_QUOTED}|{_BARE})"
_NUMBERS = r"[0-9]+(?:\s*,\s*[0-9]+)*(?![^\s,#])"  # on their own, so that "Kira=17, Wren 12" is two things
_TOKEN = re.compile(
    rf"\s*(?:(?P<comment>#.*)"
    rf"|(?P<key>{_BARE})\s*=\s*(?P<value>{_NUMBERS}|{_VALUE}(?:\s*,\s*(?>{_VALUE})(?!\s*=))*)"
    rf"|(?P<word>{_VALUE}|,))"
)
_AMOUNT = re.compile(r"\+?([0-9]|d[0-9]).*", re.IGNORECASE)
_UNITS = {"rounds": ROUND, "seconds": 1, "minutes": MINUTE, "hours": HOUR, "days": 24 * HOUR}
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass(frozen=True)
class Word:
    text: str
    quoted: bool = False


def quote(text: str) -> str:
    return text if re.fullmatch(_BARE, text) else '"' + text.replace('"', '""') + '"'


def readable(line: str, scene: Scene) -> str:
    """The browser names creatures and prompts by id; people should read names."""
    names = {f"@{id}": quote(creature.name) for id, creature in scene.creatures.items()}
    return re.sub(rf"{_QUOTED}|@[0-9]+", lambda it: names.get(it[0], it[0]), without_prompt(line))


def without_prompt(line: str) -> str:
    return re.sub(rf"{_QUOTED}|(\s+to=[0-9,]+|\s+(?=\s|$))", lambda it: "" if it[1] else it[0], line)


def _unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if text.startswith('"') else text


def is_amount(text: str) -> bool:
    return bool(_AMOUNT.fullmatch(text))


def whole_number(text: str, what: str, low: int = 0, high: int = LARGEST_NUMBER) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not low <= int(text) <= high:
        raise BadCommand(f"{what} must be a whole number from {low} to {high}, not '{text[:20]}'.")
    return int(text)


def on_or_off(text: str, what: str) -> bool:
    if text.casefold() not in _SWITCH:
        raise BadCommand(f"{what} can be on or off, not '{text[:20]}'.")
    return _SWITCH[text.casefold()]


class Words:
    """Plain words are read from the left. KEY=VALUE options may stand anywhere."""

    def __init__(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise BadCommand(f"That line is too long: a command has at most {LONGEST_LINE} characters.")
        if "\ufffd" in line:
            raise BadCommand("That line is not UTF-8 text. Save or send it as UTF-8.")
        line = printable(line).translate(str.maketrans("“”−–\n", '""-- ', "\ufeff")).rstrip()
        self.rest: list[Word] = []
        self.options: dict[str, list[str]] = {}
        self.known: Sequence[Creature] = ()
        self.offstage: Sequence[Creature] = ()  # hazards, and waves still to come
        self.reaches_offstage = False  # whether the command can be about them
        self.with_dead = False  # whether a group takes them in
        self.usage = ""
        at = 0
        while at < len(line):
            token = _TOKEN.match(line, at)
            if token is None:
                raise BadCommand(f"Cannot read '{line[at:].strip()[:20]}'. Close any quote, and give each = a value.")
            if token["comment"]:
                line = line[:at]
            elif token["word"]:
                self.rest.append(Word(_unquote(token["word"]), token["word"].startswith('"')))
            elif token["key"].casefold() in self.options:
                raise BadCommand(f"{token['key']} is given twice. Give it once.")
            else:
                self.options[token["key"].casefold()] = [_unquote(it) for it in re.findall(_VALUE, token["value"])]
            at = token.end()
        self.line = line.strip()

    def __bool__(self) -> bool:
        return bool(self.rest)

    def peek(self, ahead: int = 0) -> str:
        return self.rest[ahead].text if ahead < len(self.rest) else ""

    def take(self, what: str) -> str:
        if not self.rest:
            raise self.lacks(what)
        return self.rest.pop(0).text

    def skip(self, *fillers: str) -> bool:
        found = bool(self.rest) and not self.rest[0].quoted and self.peek().casefold() in fillers
        if found:
            self.rest.pop(0)
        return found

    def flag(self, *spellings: str) -> bool:
        """Take a word wherever it stands."""
        kept = [word for word in self.rest if word.quoted or word.text.casefold() not in spellings]
        found, self.rest = len(kept) < len(self.rest), kept
        return found

    def choice(self, choices: Collection[Choice], what: str) -> Choice:
        return one_of(self.take(f"the {what}"), choices, what)

    def number(self, what: str, low: int = 0, high: int = LARGEST_NUMBER) -> int:
        return whole_number(self.take(what.lower()), what, low, high)

    def amount(self) -> Dice:
        text = self.take("an amount")
        if not is_amount(text):
            raise BadCommand(f"'{text[:20]}' is not an amount. Write one like 7 or 2d6+3.")
        while self.rest and (text[-1] in "+-" or self.peek()[:1] in ("+", "-")):
            text += self.take("an amount")
        return dice(text)

    def hit_die(self) -> int:
        """The size of one named as "d10", or 0 if none is."""
        if not self.rest:
            return 0
        typed = self.take("a die")
        size = re.fullmatch(r"(?:1?d)?([1-9][0-9]{0,2})", typed, re.IGNORECASE)
        if size is None:
            raise BadCommand(f"'{typed[:20]}' is not a Hit Die. Name one like d10.")
        return int(size[1])

    def seconds(self) -> int:
        """A length of time, as "10 minutes", "1 hour" or "2h"."""
        typed = self.take("a length of time")
        length = re.fullmatch(r"([0-9]+)([a-z]*)", typed, re.IGNORECASE)
        if length is None:
            raise BadCommand(f"'{typed[:20]}' is not a length of time. Write one like 3 rounds or 10 minutes.")
        unit = (length[2] or self.take("a unit: rounds, minutes or hours")).casefold()
        unit = one_of("minutes" if unit == "mins" else unit, _UNITS, "unit")
        return whole_number(length[1], "The time", 1, 10_000) * _UNITS[unit]

    def text(self) -> str:
        """All the words that are left."""
        text, self.rest = " ".join(word.text for word in self.rest), []
        return text.replace(" ,", ",")

    def option(self, key: str) -> str | None:
        values = self.options.pop(key, None)
        return None if values is None else ",".join(values)

    def number_option(self, key: str, low: int = 0, high: int = LARGEST_NUMBER) -> int | None:
        text = self.option(key)
        return whole_number(text, key, low, high) if text else None

    def edge(self) -> int:
        return ADVANTAGE * self.flag("adv", "advantage") | DISADVANTAGE * self.flag("dis", "disadvantage")

    def save_option(self) -> Ability | None:
        text = self.option("save")
        return one_of(text[:3], ABILITIES, "ability") if text else None

    def lacks(self, what: str) -> BadCommand:
        return BadCommand(f"That needs {what}. Write: {self.usage}")

    def done(self) -> None:
        """Refuse what no one has read, so that a slip of the fingers is never half obeyed."""
        extra = [word.text for word in self.rest if word.text != ","] + [f"{key}=" for key in self.options]
        if extra:
            raise BadCommand(f"'{extra[0][:40]}' does not belong here. Write: {self.usage}")

    # Names

    def know(self, creatures: Sequence[Creature]) -> None:
        self.offstage = [creature for creature in creatures if creature.is_hazard or creature.arrives]
        self.known = [creature for creature in creatures if not (creature.is_hazard or creature.arrives)]

    def creature(self, then: Callable[[str], bool] | None = None) -> Creature:
        """The longest run of words that names one creature, and leaves a next word that `then` accepts."""
        return self._named(then, groups=False)[0]

    def creatures(self, then: Callable[[str], bool] | None = None, repeats: bool = False) -> list[Creature]:
        """Creatures and groups, parted by commas."""

        def goes_on(word: str) -> bool:
            return word.casefold() in (",", "and") or then is None or then(word)

        found = self._named(goes_on, groups=True)
        while self.skip(",", "and"):
            self.skip("and")
            found += self._named(goes_on, groups=True)
        return found if repeats else list(dict.fromkeys(found))

    def named(self, typed: str, groups: bool = True) -> list[Creature]:
        found = self._lookup(typed, groups)
        if not found and typed.startswith("@"):
            raise BadCommand("That creature is no longer at the table. Pick another.")
        if not found:
            raise unknown(typed, [creature.name for creature in self.known], "creature called")
        return found

    def _named(self, then: Callable[[str], bool] | None, groups: bool) -> list[Creature]:
        if not self.rest:
            raise self.lacks("a name")
        texts = [word.text for word in self.rest[:_LONGEST_NAME]]
        lengths = range(1 if self.rest[0].quoted else [*texts, ","].index(","), 0, -1)
        fitting = [length for length in lengths if then is None or then(self.peek(length))]
        # A name with the wrong word after it is still found, so that the error is about that word.
        for length in (*fitting, *lengths):
            if found := self._lookup(" ".join(texts[:length]), groups):
                del self.rest[:length]
                return found
        return self.named(" ".join(texts[: fitting[-1] if fitting else 1]), groups)

    def _lookup(self, typed: str, groups: bool) -> list[Creature]:
        """Those who are in the fight come first, unless another's very name is typed."""
        exact = [it for it in self.offstage if it.name.casefold() == typed.casefold()]
        if not exact and (found := self._among(self.known, typed, groups)):
            return found
        found = exact or self._among(self.offstage, typed, groups)
        if found and not self.reaches_offstage:
            name = found[0].name
            if found[0].arrives:
                raise BadCommand(f"{name} comes in round {found[0].arrives}. To bring them now: arrive {quote(name)}")
            raise BadCommand(f"{name} is a row in the order, and no creature. Name another.")
        return found

    def _among(self, known: Sequence[Creature], typed: str, groups: bool) -> list[Creature]:
        if typed.startswith("@"):
            return [creature for creature in known if typed == f"@{creature.id}"]
        names = closest(typed, [creature.name for creature in known])
        found = [creature for creature in known if creature.name in names]
        exact = len(found) == 1 and found[0].name.casefold() == typed.casefold()
        may_be_a_group = groups and not exact and (len(found) != 1 or typed.casefold() in ("foes", "party", "heroes"))
        if may_be_a_group and (members := group(typed, [it for it in known if self.with_dead or not it.dead])):
            return members
        if len(found) > 1:
            living = [creature for creature in found if creature.present]
            if len(living) != 1:
                raise ambiguous(typed, [creature.name for creature in living or found])
            return living
        return found
