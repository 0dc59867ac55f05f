"""One vocabulary for what conditions, spells, feats, items, tiers, Measures and a DM's own effects do."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Final, Literal

from mypy_extensions import mypyc_attr

from lastgasp.dice import Dice
from lastgasp.rules.state.oddity import Oddity
from lastgasp.rules.state.rolls import Bonus
from lastgasp.rules.state.terms import DAMAGE_TYPES, UNTYPED, Ability, Size, When

ALL_DAMAGE: Final = (*DAMAGE_TYPES, UNTYPED)

# What an extra action is good for. "one attack" is Haste's, and also serves to Dash or Disengage.
Use = Literal["any", "attack or magic", "one attack", "no magic"]

# What ends an effect early, other than time, a save or lost concentration.
Trigger = Literal["", "attack", "attacked", "damage", "incapacitated", "healing spell", "hostility", "save"]

Until = Literal["removed", "start", "end", "standing"]


@dataclass(init=False, unsafe_hash=True)
class Damage:
    """It is shared, so it is never changed."""

    dice: Dice
    kind: str = UNTYPED
    when: When = ""
    unless: When = ""
    rerolls: int = 0  # how many of its low dice are rolled again
    max_size: Size | None = None  # of a target that takes it

    def __init__(
        self, dice: Dice, kind: str = UNTYPED, when: When = "", unless: When = "", rerolls: int = 0,
        max_size: Size | None = None,
    ) -> None:  # fmt: skip
        self.dice = dice
        self.kind = kind
        self.when = when
        self.unless = unless
        self.rerolls = rerolls
        self.max_size = max_size


@dataclass(eq=False, repr=False)
class Effect:
    """With only a name it is a reminder, or a flag that a feature looks for. It is shared, so it is never changed."""

    name: str

    # Numbers
    rolls: tuple[Bonus, ...] = ()
    ac: int = 0
    spell_dc: int = 0
    critical_on: int = 20  # with weapons
    speed: int = 0
    half_speed: bool = False
    double_speed: bool = False
    no_speed: bool = False
    half_maximum: bool = False

    # What it can do
    incapacitated: bool = False
    unconscious: bool = False
    helpless: bool = False  # fails Str and Dex saves
    exposed: bool = False  # a hit from within 5 feet is critical
    prone: bool = False
    no_action: bool = False
    no_bonus_action: bool = False
    no_reaction: bool = False
    no_opportunity: bool = False  # attacks
    no_spells: bool = False
    one_attack: bool = False  # on its turn, whatever Multiattack or Extra Attack it has
    extra_actions: tuple[Use, ...] = ()  # on each of its turns
    extra_reactions: int = 0
    dashing: bool = False
    disengaged: bool = False

    # The damage that it deals. Untyped damage is of the attack's own type.
    damage: tuple[Damage, ...] = ()  # added to its hits
    weapon_damage: tuple[Damage, ...] = ()  # added to its hits with weapons
    damage_penalty: Dice | None = None  # taken from each of its damage rolls
    max_damage: bool = False

    # The damage that it takes
    damage_taken: int = 0  # added to each hit, before resistance
    resists: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()  # to types of damage, and to conditions
    vulnerable: tuple[str, ...] = ()

    # Hit points
    no_healing: bool = False
    max_healing: bool = False
    heal: Dice | None = None  # as the effect begins
    temp_hp: Dice | None = None
    heal_each_turn: Dice | None = None  # as each of its turns starts
    temp_hp_each_turn: Dice | None = None
    damage_each_turn: Damage | None = None

    when: When = ""  # the only circumstance in which it does anything
    ends_on: Trigger = ""
    worsens_to: Effect | None = None  # on failing the repeated save, of which there are then no more
    followed_by: Effect | None = None  # until the end of its next turn, if it ends in a fight
    oddity: Oddity | None = None

    key: str = field(init=False)  # equal for equal effects, and quick to compare

    def __post_init__(self) -> None:
        self.key = f"Effect({self.name!r}{''.join([f', {name}={value!r}' for name, value in self.parts().items()])})"

    def parts(self) -> dict[str, object]:
        """What it does, by field."""
        return {name: getattr(self, name) for name, nothing in _PARTS if getattr(self, name) != nothing}

    @property
    def is_instant(self) -> bool:
        """Whether all that it does is done as it begins."""
        parts = self.parts()
        return len(parts) > 0 and all(part in ("heal", "temp_hp") for part in parts)

    def joined(self, other: Effect) -> Effect:
        """With what the other does as well. Where only one can stand, such as a change to AC, it is the other's."""
        parts = other.parts()
        for name, more in parts.items():
            if isinstance(more, tuple):
                own = getattr(self, name)
                parts[name] = own + tuple([each for each in more if each not in own])
        return replace(self, **parts)  # type: ignore[arg-type]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Effect) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return self.key


_PARTS: Final = [(part.name, part.default) for part in fields(Effect) if part.name not in ("name", "key")]


@lru_cache(maxsize=256)
def reminder(name: str) -> Effect:
    """An effect that is only a name. It is kept, because making one costs as much as a turn."""
    return Effect(name)


@dataclass(frozen=True)
class Timed:
    """An effect as a spell or a DM's list has it: with how long it usually lasts."""

    effect: Effect
    turns: int = 0  # 0 for until something ends it
    concentration: bool = False
    to_its_end: bool = False  # of that turn, and not its start; so 0 is then this turn

    @property
    def by_its_bearer(self) -> bool:
        """Whether its bearer's turns count. Any other time runs from the turn in which it begins."""
        return self.to_its_end == (self.turns > 0)

    @property
    def until(self) -> Until:
        return "end" if self.to_its_end else "start" if self.turns else "removed"


@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False, unsafe_hash=True)
class Lasting:
    """An effect on a creature, and what will end it. Copies of the creature share it, so it is never changed.

    It runs out at the `until` ("start" or "end") of a turn of the creature `whose`, once `turns` more of that
    creature's turns have begun. So "until the end of its next turn" is 1, "this turn" is 0 and a minute is 10.
    "standing" ends when the creature next has the chance to get up.
    """

    condition: Effect
    until: Until = "removed"
    whose: int = 0
    turns: int = 1
    source: int = 0
    concentration: bool = False  # ends with the source's concentration
    save: Ability | None = None  # repeated at the end of each of its turns
    dc: int = 0
    magical: bool = False
    escape_dc: int = 0  # a hold: ends when it escapes, or when the source is incapacitated
    level: int = 0  # at which its spell was cast; 0 for a cantrip, or where no one has said

    def __init__(
        self, condition: Effect, until: Until = "removed", whose: int = 0, turns: int = 1, source: int = 0,
        concentration: bool = False, save: Ability | None = None, dc: int = 0, magical: bool = False,
        escape_dc: int = 0, level: int = 0,
    ) -> None:  # fmt: skip
        self.condition = condition
        self.until = until
        self.whose = whose
        self.turns = turns
        self.source = source
        self.concentration = concentration
        self.save = save
        self.dc = dc
        self.magical = magical
        self.escape_dc = escape_dc
        self.level = level

    def after(self, turns: int) -> Lasting:
        """The same, once so many more turns have begun."""
        return Lasting(
            self.condition, self.until, self.whose, self.turns - turns, self.source,
            self.concentration, self.save, self.dc, self.magical, self.escape_dc, self.level,
        )  # fmt: skip
