"""What every reader of player characters needs: class levels, and what follows from them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from lastgasp.sheets.readers.documents import BadFile, quoted
from lastgasp.sheets.readers.draft import Draft

# Features that are bookkeeping, or that the sheet's numbers already include.
_NOT_A_TRAIT = re.compile(
    r"ability score|proficienc|language|training|spells$|spell list|spellcasting|vision"
    r"|speed|resistance$|unarmored|natural armor|toughness"
    r"|^(age|alignment|size|creature type|feat|skills?|skilled|skillful|versatile|tough|defense|resilient|keen senses"
    r"|draconic resilience|fleet of foot|trance|menacing|stonecunning|powerful build|skill versatility)$",
    re.I,
)


def proficiency_bonus(level: float) -> int:
    return 2 + max(int(level) - 1, 0) // 4


def class_levels(text: str) -> dict[str, int]:
    """The levels in "cleric 5", "level 5 cleric" or "Fighter (Champion) 3 / Wizard 2". Empty if there are none."""
    from lastgasp.sheets.heroes import CLASSES

    names = re.findall(rf"\b({'|'.join(CLASSES)}|artificer)\b", text.lower())
    levels = re.findall(r"(?<![\d.])\d{1,3}(?!\d)", text)
    return dict(zip(names, map(int, levels), strict=True)) if len(names) == len(levels) else {}


def _checked(levels: dict[str, int]) -> dict[str, int]:
    if min(levels.values(), default=1) < 1 or sum(levels.values()) > 20:
        written = " / ".join(f"{name} {level}" for name, level in levels.items())
        raise BadFile(f"A hero has 1 to 20 levels in all, not {quoted(written)}. Correct the levels.")
    return levels


def take_classes(
    draft: Draft, levels: dict[str, int], third_casters: Collection[str] = (), edition: int | None = None
) -> None:
    """Make the draft a hero of these classes. `third_casters` are those whose subclass casts spells."""
    from lastgasp.sheets.heroes import CLASSES, spell_slots

    draft.state(hero=True, classes=_checked(levels), edition=edition)
    casting = Counter({name: level for name, level in levels.items() if name in CLASSES})
    alone = not any(spell_slots({name: level}) for name, level in casting.items() if name != "warlock")
    # Casters outside the SRD count as part of a wizard, as in the multiclass table.
    casting["wizard"] += (levels.get("artificer", 0) + 1) // 2
    casting["wizard"] += sum((levels[name] + 2 * alone) // 3 for name in third_casters if levels[name] >= 3)
    if +casting:
        draft.derive(slots=list(spell_slots(dict(+casting), edition or 2024)) or None)


def hit_dice_of(pool: Iterable[tuple[int, int]]) -> str:
    """From each class's level and die. Blank if any die is unknown."""
    terms = list(pool)
    return "+".join(f"{level}d{die}" for level, die in terms) if all(die > 1 for _, die in terms) else ""


def take_spells(draft: Draft, names: Iterable[str]) -> None:
    draft.extend("spells", [name.lower().replace("’", "'") for name in names if name][:200])


def take_items(draft: Draft, carried: Iterable[tuple[str, int]]) -> None:
    """Of all that a hero carries, the things that can save a life."""
    from lastgasp.sheets.heroes import ITEMS

    items: Counter[str] = Counter()
    for written, count in carried:
        name = re.sub(r"of healing \((\w+)\)", r"of \1 healing", written.lower().replace("’", "'"))
        items[name] += count if name in ITEMS else 0
    draft.state(items=dict(+items) or None)


def name_traits(draft: Draft, names: Iterable[str]) -> None:
    for name in names:
        if name and not _NOT_A_TRAIT.search(name):
            draft.add_entry("traits", name)
