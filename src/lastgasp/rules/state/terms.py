"""The game's closed vocabularies."""

from typing import Final, Literal, get_args

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: Final[tuple[Ability, ...]] = get_args(Ability)

DAMAGE_TYPES: Final = (
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
)  # fmt: skip
UNTYPED: Final = ""

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES: Final[tuple[Size, ...]] = get_args(Size)
BULK: Final = {size: rank for rank, size in enumerate(SIZES)}

CREATURE_TYPES: Final = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey",
    "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip

# What a weapon is made of, for the 2014 defences against "nonmagical attacks that aren't silvered".
Quality = Literal["plain", "silvered", "adamantine", "magic"]

# How much of a trait, an action, a spell or an item the rules play. One with no effect cannot matter in a fight.
Coverage = Literal["played", "partly", "by-hand", "no-effect"]
LEFT_OUT: Final[tuple[Coverage, ...]] = ("partly", "by-hand")

# What a choice is about, where the first option is not always the best.
Topic = Literal["", "death-save", "shrug-off", "counter", "redirect", "smite", "aura", "reckless"]

Status = Literal["up", "desperate", "dying", "stable", "dead"]

# Flags, so that any number of sources can be combined with | and still cancel as the book says.
ADVANTAGE: Final = 1
DISADVANTAGE: Final = 2

ROUND: Final = 6
MINUTE: Final = 60
HOUR: Final = 3600

# The circumstances that damage, a rider or a whole effect can depend on.
When = Literal[
    "",
    "bloodied", "above-zero", "able", "raging",  # of the one who has the effect, or who attacks
    "advantage", "charge", "melee", "ranged", "ally-near",  # of the attack
    "target-hurt", "target-bloodied", "target-grappled", "target-prone",
]  # fmt: skip
OWN_CIRCUMSTANCES: Final[tuple[When, ...]] = ("bloodied", "above-zero", "able", "raging")
