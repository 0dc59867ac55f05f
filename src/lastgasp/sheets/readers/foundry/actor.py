"""A Foundry actor stores its values before effects and formulas. This works them out as the dnd5e system does."""

import re
from collections import defaultdict
from dataclasses import dataclass

from lastgasp.dice import Dice
from lastgasp.rules.sheet import modifier
from lastgasp.sheets.readers.characters import proficiency_bonus
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.readers.foundry.formula import BadFormula, evaluate
from lastgasp.sheets.readers.node import Node

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")  # by Foundry's number for each
_MOST_NESTED = 10  # formulas that refer to formulas


@dataclass(frozen=True)
class Change:
    mode: str
    value: str
    priority: int


Changes = dict[str, list[Change]]


def changes_of(effects: list[Node]) -> Changes:
    """What the effects that are switched on do to each value, in the order that it applies."""
    changes: Changes = defaultdict(list)
    for effect in effects:
        for change in () if effect["disabled"] else effect["changes"] or effect["system.changes"]:
            mode = _MODES.index(change["type"].text) if change["type"].text in _MODES else change["mode"].amount
            key = re.sub(r"^(system|data)\.", "", change["key"].text)
            changes[key].append(Change(_MODES[mode % 6], change["value"].text, change["priority"].number or mode * 10))
    return {key: sorted(each, key=lambda change: change.priority) for key, each in changes.items()}


def system_of(document: Node) -> Node:
    return document["system"] or document["data"]


def identifier(item: Node) -> str:
    return system_of(item)["identifier"].text or "-".join(item["name"].text.lower().split())


def is_attuned(item: Node) -> bool:
    """True also where there is no need. Older versions store 1 for "required" and 2 for "attuned"."""
    return bool(system_of(item)["attuned"]) or system_of(item)["attunement"].text not in ("required", "1")


class Actor:
    def __init__(self, data: Node, draft: Draft) -> None:
        self.data = data
        self.draft = draft
        self.system = system_of(data)
        self.is_hero = data["type"].text == "character"
        self.items = list(data["items"])
        self.classes = {identifier(item): system_of(item) for item in self.items_of("class")}
        self.level = sum(each["levels"].amount for each in self.classes.values())
        self.changes = changes_of(self._effects())
        self.known: dict[str, str] = {}  # what each @name has come to
        self._nested = 0

    def items_of(self, *types: str) -> list[Node]:
        return [item for item in self.items if item["type"].text in types]

    @property
    def proficiency(self) -> int:
        return self.number("attributes.prof", proficiency_bonus(max(self.level, self.system["details.cr"].amount)))

    def mod(self, ability: str) -> int:
        return int(self.look_up(f"abilities.{ability}.mod").strip("()"))

    def text(self, path: str) -> str:
        overrides = [change.value for change in self.changes.get(path, ()) if change.mode in ("override", "custom")]
        return overrides[-1] if overrides else self.system[path].text

    def words(self, path: str) -> list[str]:
        added = [change.value for change in self.changes.get(path, ())]
        return [word for word in (*self.system[path].texts, *added) if f"-{word}" not in added and word[:1].isalpha()]

    def number(self, path: str, unstated: int = 0) -> int:
        stated = self.system[path].text
        return self.changed(self.flat(stated) if stated else unstated, self.changes.get(path, []))

    def changed(self, value: int, changes: list[Change]) -> int:
        for change in changes:
            by = self.flat(change.value)
            if change.mode == "multiply":
                value = self.flat(f"{value} * ({change.value})")
            else:
                value = {"add": value + by, "upgrade": max(value, by), "downgrade": min(value, by)}.get(change.mode, by)
        return value

    def enchanted(self, item: Node, path: str) -> int:
        """One of an item's numbers, under the enchantments that have been put on it."""
        applied = [
            effect
            for effect in item["effects"]
            if effect["type"].text == "enchantment"
            and (effect["transfer"] or effect["origin"])
            and not effect["origin"].text.endswith(f"Item.{item['_id'].text}")
        ]
        return self.changed(self.flat(system_of(item)[path].text), changes_of(applied).get(path, []))

    def flat(self, formula: str) -> int:
        rolled = self.roll(formula)
        if rolled.sides:
            self.draft.skip("A bonus that is rolled", formula)
        return rolled.bonus

    def roll(self, formula: str) -> Dice:
        """A formula that cannot be worked out counts as nothing, and is listed as unread."""
        try:
            return evaluate(formula, self.look_up) if formula else Dice()
        except BadFormula:
            self.draft.skip("The formula", formula)
            return Dice()

    def look_up(self, name: str) -> str:
        if name not in self.known:
            if self._nested >= _MOST_NESTED:
                raise BadFormula(name)
            self.known[name] = "0"  # for a formula that refers to itself
            self._nested += 1
            try:
                self.known[name] = self._scale(name) if name.startswith("scale.") else f"({self._work_out(name)})"
            except BadFormula:
                del self.known[name]
                raise
            finally:
                self._nested -= 1
        return self.known[name]

    def _work_out(self, name: str) -> int:
        match name.split("."):
            case ["abilities", ability, "mod"]:
                return modifier(self.number(f"abilities.{ability}.value", 10))
            case ["abilities", ability, "dc"]:
                return 8 + self.proficiency + self.mod(ability)
            case ["attributes", "spelldc"] | ["attributes", "spell", "dc"]:
                return 8 + self.proficiency + self.mod(self.text("attributes.spellcasting"))
            case ["attributes", "spellmod"] | ["attributes", "spell", "mod"]:
                return self.mod(self.text("attributes.spellcasting"))
            case ["attributes", "spell", "attack"]:
                return self.proficiency + self.mod(self.text("attributes.spellcasting"))
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["details", "level"] | ["attributes", "hd", "max"]:
                return self.level
            case ["classes", owner, "levels"]:
                return self.classes.get(owner, Node())["levels"].amount
        if not self.system[name].text:
            raise BadFormula(name)
        return self.number(name)

    def _scale(self, name: str) -> str:
        """A value from a class's table, such as @scale.monk.unarmored-movement."""
        _, owner, column, *_ = [*name.split("."), ""]
        for item in (item for item in self.items if identifier(item) == owner):
            system = system_of(item)
            level = self.classes.get(system["classIdentifier"].text or owner, Node())["levels"].number or self.level
            for table in system["advancement"]:
                if column == (table["configuration.identifier"].text or table["title"].text.lower().replace(" ", "-")):
                    rows = {Node(at).amount: row for at, row in table["configuration.scale"].pairs()}
                    row = rows.get(max((at for at in rows if at <= level), default=-1), Node())
                    die = row["faces"].number or row["die"].number
                    return f"{row['number'].number or 1}d{die}" if die else f"({row['value'].amount})"
        raise BadFormula(name)

    def _effects(self) -> list[Node]:
        """The actor's own effects, and those of the items that it has in use."""
        effects = list(self.data["effects"])
        # Older versions copied an item's effects onto the actor.
        copied = {(effect["origin"].text.rpartition(".")[2], effect["name"].text) for effect in effects}
        idle = set()
        for item in self.items:
            if system_of(item)["equipped"].value is False or not is_attuned(item):
                idle.add(item["_id"].text)
                continue
            for effect in item["effects"]:
                is_copied = (item["_id"].text, effect["name"].text) in copied
                if effect["transfer"] and effect["type"].text != "enchantment" and not is_copied:
                    effects.append(effect)
        return [effect for effect in effects if effect["origin"].text.rpartition(".")[2] not in idle - {""}]
