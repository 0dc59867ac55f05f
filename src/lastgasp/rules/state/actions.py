"""What a creature can do, as data. `acting`, `attacks` and `outcomes` carry it out."""

from dataclasses import dataclass, field
from typing import Final, Literal

from lastgasp.dice import Dice
from lastgasp.rules.state.conditions import DASHING, DISENGAGED, DODGING
from lastgasp.rules.state.effects import Damage, Effect, Until, Use
from lastgasp.rules.state.terms import MINUTE, UNTYPED, Ability, Quality, Size, When

BADLY: Final = 5
ANY_HP: Final = 100_000  # as many as any creature can have


@dataclass(frozen=True)
class Outcome:
    """One thing that an action does to a target."""


@dataclass(frozen=True)
class Attack(Outcome):
    """An attack roll. It is melee within `reach` and ranged beyond; a thrown weapon has both."""

    bonus: int
    damage: tuple[Damage, ...]
    riders: tuple[Outcome, ...] = ()
    reach: int = 5
    range: int = 0
    long_range: int = 0
    weapon: bool = True  # false for a spell attack
    ability: Ability | None = None  # for features such as Rage that care
    finesse: bool = False
    quality: Quality = "plain"
    advantage_when: When = ""
    on_miss: tuple[Outcome, ...] = ()
    half_on_miss: bool = False


@dataclass(frozen=True)
class Save(Outcome):
    """A saving throw. The damage is rolled once for all targets."""

    ability: Ability
    dc: int
    damage: tuple[Damage, ...] = ()
    half: bool = False
    failure: tuple[Outcome, ...] = ()
    success: tuple[Outcome, ...] = ()
    when: When = ""
    max_size: Size = "gargantuan"
    edge: int = 0  # the target's
    bad_failure: tuple[Outcome, ...] = ()  # as well, on failing by `BADLY` or more
    immunity: str = ""  # the condition that a success brings, which keeps this source's effect off for a day
    spares: tuple[str, ...] = ()  # kinds of creature that need not even save, such as "undead" or "elf"
    hard_on: tuple[str, ...] = ()  # kinds that save with disadvantage
    willing: bool = False  # so that one on the source's own side fails without a roll
    leaves_one: bool = False  # its damage takes no one below 1 HP
    easy_above: Size = "gargantuan"  # a larger target saves with advantage


@dataclass(frozen=True)
class Harm(Outcome):
    """Damage that needs no roll to land."""

    damage: tuple[Damage, ...]
    above_hp: int = 0  # it spares a target with this many HP or fewer; 0 to spare no one


@dataclass(frozen=True)
class Inflict(Outcome):
    """An effect that lasts, good or bad. See `Lasting` for how the duration is counted."""

    condition: Effect
    until: Until = "removed"
    whose: Literal["source", "target"] = "source"
    turns: int = 1
    save: Ability | None = None
    dc: int = 0
    escape_dc: int = 0
    when: When = ""
    max_size: Size = "gargantuan"
    at_most_hp: int = 0  # Power Word Stun; 0 for any
    unless_immune: str = ""  # another condition, immunity to which keeps this one off too
    spares: tuple[str, ...] = ()  # kinds of creature
    most_held: int = 0  # how many its source can hold in this way at once; 0 for any number
    pool: Dice | None = None  # it takes the weakest targets first, for as many HP as these show


@dataclass(frozen=True)
class Cure(Outcome):
    conditions: tuple[str, ...]
    up_to: int = 9  # what a spell of a higher level has brought stays


@dataclass(frozen=True)
class Heal(Outcome):
    dice: Dice
    from_pool: bool = False  # Lay on Hands: as many HP as points spent from the action's limit
    as_needed: bool = False  # Mass Heal: the amount is shared out evenly, and no target takes more than it is missing
    up_to_half: bool = False  # ...of half its maximum
    spares: tuple[str, ...] = ()  # kinds of creature that it does nothing for


@dataclass(frozen=True)
class TempHP(Outcome):
    dice: Dice


@dataclass(frozen=True)
class Stabilize(Outcome):
    modifier: int


@dataclass(frozen=True)
class Revive(Outcome):
    hp: int = 1
    within: int = MINUTE  # seconds after the death


@dataclass(frozen=True)
class Aid(Outcome):
    amount: int


@dataclass(frozen=True)
class Drain(Outcome):
    """Follows damage: the target's maximum falls by what it took, of one type or of all."""

    kind: str = UNTYPED
    lowers_maximum: bool = True
    feeds: bool = False  # the source regains as much
    half: bool = False  # or only half as much


@dataclass(frozen=True)
class Exhaust(Outcome):
    levels: int = 1


@dataclass(frozen=True)
class Slay(Outcome):
    """Kills a target that has no more than `at_most` HP. After damage, 0 is Disintegrate."""

    at_most: int = 0
    feeds: Dice | None = None  # HP that the source regains from the death


@dataclass(frozen=True)
class Fell(Outcome):
    """Drops a target that has no more than `at_most` HP to 0, without damage."""

    at_most: int


@dataclass(frozen=True)
class ExtraAction(Outcome):
    """Action Surge."""

    use: Use = "any"


@dataclass(frozen=True)
class ByHand(Outcome):
    """What the rules cannot play. Its dice are rolled, and the table is reminded of the rest."""

    reminder: str = ""
    dice: Dice | None = None


@dataclass(frozen=True)
class Limit:
    """A pool of uses. Actions and features that name the same pool share it.

    "turn" refills as its owner's turn starts and as it ends, which also serves for once a round off-turn.
    """

    name: str
    uses: int = 1
    per: Literal["turn", "recharge", "short rest", "long rest"] = "long rest"
    recharge_on: int = 5  # the lowest d6 that recharges it
    back_on_short_rest: int = 0
    regains: Dice | None = None  # all that a long rest brings back, as for a wand


@dataclass(frozen=True)
class Area:
    shape: Literal["cone", "line", "sphere", "cube", "cylinder", "emanation"]
    feet: int
    spares_allies: bool = False


# "free" takes no time, like Action Surge or an aura; "death" happens as it dies.
Cost = Literal["action", "bonus", "reaction", "legendary", "free", "death"]

# When an action cannot be used: "full" is with someone inside the actor, and its "captive" is one that it grapples.
# "The same target" is the source of the condition that it `needs`. "Twice" is while it has what `on_self` gave it.
Bar = Literal["", "while full", "on its captive", "on itself", "on the same target", "in a fight", "twice in a turn"]


@dataclass(unsafe_hash=True)
class Action:
    """It is shared, so it is never changed."""

    name: str
    effects: tuple[Outcome, ...] = ()
    cost: Cost = "action"
    aim: Literal["enemy", "ally", "self"] = "enemy"
    range: int = 5  # to the target or the area's origin; an attack has its own reach and range
    targets: int = 1  # how many different creatures, unless it has an area
    area: Area | None = None
    times: int = 1  # rays, darts or blows, each aimed separately
    on_self: tuple[Outcome, ...] = ()

    limit: Limit | None = None
    spends: int = 1  # uses of the limit
    legendary_cost: int = 1
    needs: str = ""  # a condition that the actor must have, such as the spell that it is keeping up
    needs_target: tuple[str, ...] = ()  # conditions of which the target must have one

    spell: bool = False
    magical: bool = False  # implied by `spell`
    slot: int = 0  # the level of slot that it expends
    upcasts: tuple["Action", ...] = ()  # the same spell with each higher slot
    concentration: bool = False

    text: str = ""

    standing_still: bool = False  # only if it has not moved this turn
    only_type: str = ""  # the one type of creature that it affects
    sustains: str = ""  # the concentration spell that it carries on, and with which its effects end
    stronger: tuple["Action", ...] = ()  # what it becomes for each level by which the spell in `needs` was upcast
    level: int = 0  # at which a spell is cast, with a slot or without
    barred: Bar = ""
    subtle: bool = False  # no one can tell that the spell is being cast

    # Worked out once, because fights ask for them all the time.
    first: Outcome | None = field(init=False, compare=False, repr=False)
    attack: Attack | None = field(init=False, compare=False, repr=False)
    deals_damage: bool = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        first = self.first = self.effects[0] if self.effects else None
        self.attack = first if isinstance(first, Attack) else None
        self.deals_damage = any(isinstance(effect, (Attack, Save, Harm)) and effect.damage for effect in self.effects)


# One action's worth of attacks: for each, the names of the actions that may fill it.
Routine = tuple[tuple[str, ...], ...]

DASH: Final = Action("Dash", (Inflict(DASHING, "end", turns=0),), aim="self")
DISENGAGE: Final = Action("Disengage", (Inflict(DISENGAGED, "end", turns=0),), aim="self")
DODGE: Final = Action("Dodge", (Inflict(DODGING, "start"),), aim="self")
COMMON_ACTIONS: Final = (DASH, DISENGAGE, DODGE)
