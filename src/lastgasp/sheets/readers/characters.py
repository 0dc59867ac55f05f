"""What every reader of player characters needs: class levels, and what follows from them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from math import ceil, floor

from lastgasp.sheets.heroes import CLASSES, ITEMS, spell_slots
from lastgasp.sheets.readers.documents import quoted
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.readers.limits import BadFile
from lastgasp.sheets.statblock import MOST_SPELLS

# Features that are bookkeeping, or that the sheet's numbers already include.
_NOT_A_TRAIT = re.compile(
    r"ability score|proficienc|language|training|spells$|spell list|spellcasting|vision"
    r"|speed|resistance$|unarmored|natural armor|toughness"
    r"|^(age|alignment|size|creature type|feat|skills?|skilled|skillful|versatile|tough|defense|resilient|keen senses"
    r"|draconic resilience|fleet of foot|trance|menacing|stonecunning|powerful build|skill versatility)$",
    re.I,
)


def class_levels(text: str) -> dict[str, int]:
    """The levels in "cleric 5", "level 5 cleric" or "Fighter (Champion) 3 / Wizard 2". Empty if there are none."""
    names = re.findall(rf"\b({'|'.join(CLASSES)}|artificer)\b", text.lower())
    levels = re.findall(r"(?<![\d.])\d{1,3}(?!\d)", text)
    return dict(zip(names, map(int, levels), strict=True)) if len(names) == len(levels) else {}


def check_levels(levels: Collection[tuple[str, int]]) -> None:
    if any(level < 1 for _, level in levels) or sum(level for _, level in levels) > 20:
        written = " / ".join(f"{name} {level}" for name, level in levels)
        raise BadFile(f"A hero has 1 to 20 levels in all, not {quoted(written)}. Correct the levels.")


def take_classes(
    draft: Draft, levels: dict[str, int], third_casters: Collection[str] = (), edition: int | None = None
) -> None:
    """Make the draft a hero of these classes. `third_casters` are those whose subclass casts spells."""
    check_levels(levels.items())
    draft.state(hero=True, classes=levels, edition=edition)
    casting = {name: level for name, level in levels.items() if name in CLASSES}
    # Casters outside the SRD count as part of a wizard, as in the multiclass table. A lone one rounds up.
    multiclass = any(spell_slots({name: level}) for name, level in casting.items() if name != "warlock")
    thirds = [levels[name] / 3 for name in third_casters if levels[name] >= 3]
    as_wizard = ceil(levels.get("artificer", 0) / 2) + sum(floor(it) if multiclass else ceil(it) for it in thirds)
    if as_wizard:
        casting["wizard"] = casting.get("wizard", 0) + as_wizard
    draft.derive(slots=list(spell_slots(casting, edition or 2024)) or None)


def hit_dice_of(pool: Iterable[tuple[int, int]]) -> str:
    """From each class's level and die. Blank if any die is unknown."""
    terms = list(pool)
    return "+".join(f"{level}d{die}" for level, die in terms) if all(die > 1 for _, die in terms) else ""


def take_spells(draft: Draft, names: Iterable[str]) -> None:
    draft.extend("spells", [name.lower().replace("’", "'") for name in names if name][:MOST_SPELLS])


def take_items(draft: Draft, carried: Iterable[tuple[str, int]]) -> None:
    """Of all that a hero carries, the things that can save a life."""
    items: Counter[str] = Counter()
    for written, count in carried:
        name = re.sub(r"of healing \((\w+)\)", r"of \1 healing", written.lower().replace("’", "'"))
        if name in ITEMS and count > 0:
            items[name] += count
    draft.state(items=dict(items) or None)


def name_traits(draft: Draft, names: Iterable[str]) -> None:
    for name in names:
        if name and not _NOT_A_TRAIT.search(name):
            draft.add_entry("traits", name)
