"""What each condition does, as a table. Spells, exhaustion and Desperation's failures add rows of their own."""

from dataclasses import dataclass
from typing import Final, Literal

from lastgasp.dice import Dice
from lastgasp.rules.terms import ADVANTAGE, DAMAGE_TYPES, DISADVANTAGE, Ability


@dataclass(frozen=True, slots=True)
class Condition:
    """A named bundle of modifiers. With only a name it is a reminder, or a flag that a feature looks for."""

    name: str

    # Advantage and disadvantage
    attacks: int = 0
    attacked: int = 0
    checks: int = 0
    saves: int = 0
    effect_saves: int = 0  # against spells, abilities and conditions, but not against plain damage
    str_saves: int = 0
    dex_saves: int = 0

    # Numbers
    d20: int = 0  # on every d20 test
    die: int = 0  # added to attack rolls and saves: 4 for Bless, -4 for Bane
    ac: int = 0
    spell_dc: int = 0
    speed: int = 0
    half_speed: bool = False
    no_speed: bool = False
    half_maximum: bool = False

    # What it can do
    incapacitated: bool = False
    unconscious: bool = False
    helpless: bool = False  # fails Str and Dex saves
    exposed: bool = False  # a hit from within 5 feet is critical
    prone: bool = False
    no_bonus_action: bool = False
    no_reaction: bool = False
    no_spells: bool = False
    dashing: bool = False
    disengaged: bool = False

    # Damage
    resists: tuple[str, ...] = ()
    no_healing: bool = False
    max_damage: bool = False
    wards_death: bool = False
    ongoing: Dice | None = None  # taken at the start of each of its turns
    ongoing_type: str = ""

    # What ends it early, other than time, a save or lost concentration
    ends_on: Literal["", "attack", "attacked", "damage", "incapacitated", "healing spell", "hostility"] = ""

    # What spells and class features add
    to_hit: int = 0  # on its weapon attacks
    spell_attacks: int = 0  # advantage or disadvantage
    vexed: bool = False  # the condition's source has advantage on its next attack against it
    spare_die: int = 0  # can be added to one failed attack roll or save
    extra: Dice | None = None  # damage added to its own weapon hits
    marked: Dice | None = None  # damage added to hits on it by the condition's source
    extra_type: str = ""
    max_healing: bool = False
    upcast: int = 0  # the levels by which the spell that it keeps up was upcast
    hopeful: bool = False  # advantage on Wis saves and death saves
    rallies: bool = False  # at 0 HP or below, it regains 1 as its turn starts
    attack_or_magic: bool = False  # one of its extra actions is good for nothing else

    # What monsters add
    str_attacks: int = 0  # advantage or disadvantage
    concentration_saves: int = 0
    escapes: int = 0  # on checks to get out of a hold
    fumble_die: int = 0  # taken from its attack rolls and checks
    damage_die: int = 0  # taken from its damage rolls
    worsens_to: "Condition | None" = None  # on failing the repeated save, of which there are then no more
    one_attack: bool = False  # on its turn, whatever Multiattack or Extra Attack it has
    inside: bool = False  # its source, as when swallowed: see `reach`
    away: bool = False  # on another plane
    turns_into: str = ""  # the monster that it becomes instead of dropping to 0 HP
    turned_hp: int = 0
    wards: bool = False  # whoever aims harm at it must first make a Wis save
    duplicates: int = 0  # each may take a hit in its place
    tally: int = 0  # damage that a feature is counting up


BLINDED: Final = Condition("blinded", attacks=DISADVANTAGE, attacked=ADVANTAGE)
CHARMED: Final = Condition("charmed")
DEAFENED: Final = Condition("deafened")
FRIGHTENED: Final = Condition("frightened", attacks=DISADVANTAGE, checks=DISADVANTAGE)
GRAPPLED: Final = Condition("grappled", no_speed=True)
INCAPACITATED: Final = Condition("incapacitated", incapacitated=True)
INVISIBLE: Final = Condition("invisible", attacks=ADVANTAGE, attacked=DISADVANTAGE)
PARALYZED: Final = Condition(
    "paralyzed", incapacitated=True, no_speed=True, helpless=True, attacked=ADVANTAGE, exposed=True
)
PETRIFIED: Final = Condition(
    "petrified", incapacitated=True, no_speed=True, helpless=True, attacked=ADVANTAGE, resists=(*DAMAGE_TYPES, "")
)
POISONED: Final = Condition("poisoned", attacks=DISADVANTAGE, checks=DISADVANTAGE)
PRONE: Final = Condition("prone", prone=True)
RESTRAINED: Final = Condition(
    "restrained", no_speed=True, attacks=DISADVANTAGE, attacked=ADVANTAGE, dex_saves=DISADVANTAGE
)
STUNNED: Final = Condition("stunned", incapacitated=True, helpless=True, attacked=ADVANTAGE)
UNCONSCIOUS: Final = Condition(
    "unconscious",
    unconscious=True,
    incapacitated=True,
    no_speed=True,
    prone=True,
    helpless=True,
    attacked=ADVANTAGE,
    exposed=True,
)

SRD_CONDITIONS: Final = {
    condition.name: condition
    for condition in (
        BLINDED, CHARMED, DEAFENED, FRIGHTENED, GRAPPLED, INCAPACITATED, INVISIBLE,
        PARALYZED, PETRIFIED, POISONED, PRONE, RESTRAINED, STUNNED, UNCONSCIOUS,
    )
}  # fmt: skip

# Not conditions in the book's sense, but tracked in the same way.
BANE: Final = Condition("bane", die=-4)
BLESS: Final = Condition("bless", die=4)
DASHING: Final = Condition("dashing", dashing=True)
DEATH_WARD: Final = Condition("death ward", wards_death=True)
DISENGAGED: Final = Condition("disengaged", disengaged=True)
DODGING: Final = Condition("dodging", attacked=DISADVANTAGE, dex_saves=ADVANTAGE, ends_on="incapacitated")
LEGENDARY_TAKEN: Final = Condition("legendary action taken")  # there is one for each turn
RAGING: Final = Condition(
    "raging",
    resists=("bludgeoning", "piercing", "slashing"),
    str_saves=ADVANTAGE,
    no_spells=True,
    ends_on="incapacitated",
)

KNOWN_CONDITIONS: Final = SRD_CONDITIONS | {
    condition.name: condition for condition in (BANE, BLESS, DEATH_WARD, DODGING, RAGING)
}

Until = Literal["removed", "start", "end", "standing"]


@dataclass(init=False, unsafe_hash=True)
class Lasting:
    """A condition on a creature, and what will end it. Copies of the creature share it, so it is never changed.

    It runs out at the `until` ("start" or "end") of a turn of the creature `whose`, once `turns` more of that
    creature's turns have begun. So "until the end of its next turn" is 1, "this turn" is 0 and a minute is 10.
    "standing" ends when the creature next has the chance to get up.
    """

    condition: Condition
    until: Until = "removed"
    whose: int = 0
    turns: int = 1
    source: int = 0
    concentration: bool = False  # ends with the source's concentration
    save: Ability | None = None  # repeated at the end of each of its turns
    dc: int = 0
    magical: bool = False
    escape_dc: int = 0  # a hold: ends when it escapes, or when the source is incapacitated

    def __init__(
        self, condition: Condition, until: Until = "removed", whose: int = 0, turns: int = 1, source: int = 0,
        concentration: bool = False, save: Ability | None = None, dc: int = 0, magical: bool = False,
        escape_dc: int = 0,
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

    def after(self, turns: int) -> "Lasting":
        """The same, once so many more turns have begun."""
        return Lasting(
            self.condition, self.until, self.whose, self.turns - turns, self.source,
            self.concentration, self.save, self.dc, self.magical, self.escape_dc,
        )  # fmt: skip
