"""Spellcasting: lists of spells by the day or by slot, and entries that cast one spell by name."""

from dataclasses import dataclass, field, replace
from typing import cast

from lastgasp.rules.actions import Action, Limit
from lastgasp.rules.feature import Feature
from lastgasp.rules.features.spells import Shield
from lastgasp.rules.sheet import modifier
from lastgasp.rules.terms import Ability
from lastgasp.sheets.prose.harmless import is_harmless_spell
from lastgasp.sheets.prose.passages import Passage
from lastgasp.sheets.prose.wording import ABILITY, pattern
from lastgasp.sheets.statblock import StatBlock

MOST_SPELLS = 60
_GROUP = (
    r"(?:cantrips?(?: \(at will\))?|at will|(?P<daily>[1-9]) ?/ ?day(?P<each> each)?"
    r"|(?P<level>[1-9])(?:st|nd|rd|th)[ -]level(?: \((?P<slots>\d)?[^)]{0,30}\))?):"
)


@dataclass
class Spells:
    casts: list[Action] = field(default_factory=list)
    follow_ups: list[Action] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)


def lists_spells(passage: Passage) -> bool:
    return "cast" in passage.said and bool(pattern(_GROUP).search(passage.said))


class Caster:
    """Numbers that an entry leaves out come from the creature's Spellcasting, and failing that from its scores."""

    def __init__(self, block: StatBlock, passages: list[Passage]) -> None:
        self.block = block
        self.spellcasting = " ".join(passage.said for passage in passages if "spellcasting" in passage.key)[:3000]

    def listed(self, passage: Passage) -> Spells:
        spells, said = Spells(), passage.said
        groups = list(pattern(_GROUP).finditer(said))[:15]
        for group, end in zip(groups, [*(group.start() for group in groups[1:]), len(said)], strict=True):
            text = said[group.end() : end].partition(". ")[0].partition(" @ casts these")[0]
            for name, level in _names(text, r","):
                limit, slotted = passage.limit, bool(group["level"] and self.block.slots)
                if group["daily"]:
                    limit = Limit(_title(name) if group["each"] else _pool(text), int(group["daily"]))
                elif group["slots"] and not slotted:
                    limit = Limit(f"level {group['level']} spells", int(group["slots"]))
                self._add(spells, name, level, limit, slotted, said)
        return spells

    def named(self, text: str, passage: Passage) -> Spells:
        """From "bless, or cure wounds (level 2 version)"."""
        spells = Spells()
        for name, level in _names(text, r",? or |,"):
            self._add(spells, name, level, passage.limit, False, passage.said)
        return spells

    def _add(self, spells: Spells, name: str, level: int, limit: Limit | None, slotted: bool, said: str) -> None:
        # Imported late, because most monsters cast nothing.
        from lastgasp.sheets import spells as spellbook

        dc, bonus, ability, caster_level = self._numbers(f"{said} {self.spellcasting}")
        slots = self.block.slots if slotted else ()
        caster = spellbook.Caster(bonus, dc, ability, caster_level, slots, self.block.edition or 2024)
        if actions := spellbook.spell_actions(name, caster, level):
            spells.casts.append(replace(actions[0], limit=limit or actions[0].limit))
            spells.follow_ups += actions[1:]
        elif name == "shield":
            spells.features.append(Shield(None if slotted else limit or Limit("Shield", per="turn")))
        elif not is_harmless_spell(name):
            spells.missing.append(_title(name))

    def _numbers(self, said: str) -> tuple[int, int, int, int]:
        """Its save DC, attack bonus, modifier and level."""
        cr = self.block.cr or 0
        named = pattern(rf"ability is ({ABILITY})|using ({ABILITY})").search(said)
        ability = modifier(self.block.scores.get(cast(Ability, (named[1] or named[2])[:3]) if named else "cha", 10))
        proficiency = 2 + max(0, int(cr) - 1) // 4
        dc = _first(r"save dc (\d{1,2})", said, 8 + proficiency + ability)
        bonus = _first(r"([+-]\d{1,2}) to hit", said, dc - 8)
        return dc, bonus, ability, _first(r"(\d{1,2})\w\w[ -]level spellcaster", said, int(cr))


def _first(source: str, text: str, otherwise: int) -> int:
    found = pattern(source).search(text)
    return int(found[1]) if found else otherwise


def _names(text: str, separator: str) -> list[tuple[str, int]]:
    """Each spell, with the level that it is cast at or 0."""
    levelled = pattern(r"\((?:level ([1-9]) version|([1-9])\w\w[ -]level[^()]{0,20})\)").sub(r"#\1\2", text)
    parts = pattern(separator).split(pattern(r"\([^()]{0,300}\)").sub("", levelled))[:MOST_SPELLS]
    names = []
    for part in parts:
        name, _, level = part.partition("#")
        if name := name.strip(" -•").removeprefix("the ").removesuffix(" spell")[:50]:
            names.append((name, int(level[:1] or 0)))
    return names


def _pool(text: str) -> str:
    """Spells listed without "each" share their uses."""
    return " or ".join(_title(name) for name, _ in _names(text, r","))[:100]


def _title(name: str) -> str:
    small = ("of", "and", "the", "with", "from", "to")
    return " ".join(word if word in small else word.title().replace("'S", "'s") for word in name.split())
