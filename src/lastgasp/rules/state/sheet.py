"""What a creature is: the numbers, actions and features that no fight changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from lastgasp.rules.state.actions import Action, Heal, Limit, Routine, Stabilize
from lastgasp.rules.state.effects import Effect
from lastgasp.rules.state.feature import Feature, Hooks
from lastgasp.rules.state.in_force import NOTHING, InForce
from lastgasp.rules.state.oddity import Alteration
from lastgasp.rules.state.terms import ABILITIES, BULK, LEFT_OUT, Ability, Coverage, Quality, Size

# Damage type -> the weapon that gets past the defence, as anything magic then does too. None if nothing does.
Defence = dict[str, Quality | None]

Made = tuple[str, ...]  # some of a routine's attacks, as sorted names


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: float) -> int:
    """The bonus for a level or a challenge rating."""
    return 2 + max(int(level) - 1, 0) // 4


@dataclass(frozen=True)
class Callee:
    """A creature that is summoned, or whose shape is taken. A spirit's numbers come from its spell and its caster."""

    name: str
    edition: int
    count: int = 1
    level: int = 0
    attack: int = 0
    dc: int = 0

    @property
    def word(self) -> str:
        """By which it is chosen."""
        return self.name.lower().removesuffix(" familiar").replace(" ", "-")


@dataclass(eq=False, slots=True)
class Sheet:
    """Heroes and monsters alike. Sheets are shared between creatures and never changed."""

    name: str
    max_hp: int
    ac: int = 10
    hit_dice: tuple[int, ...] = ()  # the size of each
    hero: bool = False
    scores: dict[Ability, int] = field(default_factory=dict)  # 10 where left out
    saves: dict[Ability, int] = field(default_factory=dict)  # the ability's modifier where left out
    skills: dict[str, int] = field(default_factory=dict)
    death_save_bonus: int = 0
    init_bonus: int = 0
    speed: int = 30
    fly: int = 0
    size: Size = "medium"
    type: str = "humanoid"
    resist: Defence = field(default_factory=dict)
    immune: Defence = field(default_factory=dict)
    vulnerable: Defence = field(default_factory=dict)
    condition_immune: frozenset[str] = frozenset()
    slots: tuple[int, ...] = ()  # by level, from 1
    pact_slots: tuple[int, int] | None = None  # the level and number of those that a short rest restores
    actions: tuple[Action, ...] = ()
    routines: tuple[Routine, ...] = ()  # Multiattack and Extra Attack
    legendary_uses: int = 0
    features: tuple[Feature, ...] = ()
    coverage: dict[str, Coverage] = field(default_factory=dict)  # of everything that its source names
    swim: int = 0
    becomes: "Sheet | None" = None  # at 0 HP
    rank: float = -1  # its challenge rating or its level, if that is known
    source: Any = None  # what it was built from, which the rules never read
    calls: Callable[[Callee], "Sheet"] | None = None  # since the rules have no bestiary

    true_form: "Sheet | None" = field(init=False)  # of one that an effect has altered
    _altered: "dict[str, Sheet]" = field(init=False)

    # Worked out once, because fights ask for them all the time.
    con: int = field(init=False)
    _every_save: dict[Ability, int] = field(init=False)
    fastest: int = field(init=False)
    undying: bool = field(init=False)
    meets_damage: bool = field(init=False)  # with a resistance, an immunity or a vulnerability
    limits: tuple[Limit, ...] = field(init=False)
    auras: tuple[Feature, ...] = field(init=False)
    hooks: Hooks = field(init=False)
    always: InForce = field(init=False)
    follows: dict[str, list[tuple[Made, Made]]] = field(init=False)  # an attack -> those made before and with it
    remedies: list[Action] = field(init=False)  # healing before stabilizing, and the cheapest first

    def __post_init__(self) -> None:
        self.hit_dice = tuple(sorted(self.hit_dice, reverse=True))
        self.true_form = None
        self._altered = {}
        self.con = self.modifier("con")
        self._every_save = {ability: self.saves.get(ability, self.modifier(ability)) for ability in ABILITIES}
        # One that can hardly walk, such as a shark, is met in the water.
        self.fastest = max(self.speed, self.fly, self.swim if self.speed <= 10 else 0)
        self.undying = any(feature.undying for feature in self.features)
        self.meets_damage = bool(self.resist or self.immune or self.vulnerable)
        limits = [action.limit for action in self.actions] + [feature.limit for feature in self.features]
        self.limits = tuple({limit.name: limit for limit in limits if limit}.values())
        self.auras = tuple([feature for feature in self.features if feature.aura])
        self.hooks = Hooks(self.features)
        self.always = NOTHING
        for feature in self.features:
            if feature.effect:
                self.always = self.always.plus(feature.effect)
        self.follows = _follows(self.routines)
        self.remedies = _remedies(self.actions)

    @property
    def unmodelled(self) -> tuple[str, ...]:
        """What matters in a fight and is not played in full."""
        return tuple([name for name, coverage in self.coverage.items() if coverage in LEFT_OUT])

    def forms(self) -> list["Sheet"]:
        """This one, and each that it becomes."""
        return [self, *self.becomes.forms()] if self.becomes else [self]

    def accounted(self, coverage: Coverage) -> list[str]:
        return [name for name, its in self.coverage.items() if its == coverage]

    def called(self, callee: Callee) -> "Sheet":
        assert self.calls, "only a sheet that was built from a stat block can call on another"
        return self.calls(callee)

    def altered(self, effect: Effect) -> "Sheet":
        """By an effect's `Alteration`. It is the same sheet each time, and its owner's uses are still counted."""
        made = self._altered.get(effect.key)
        if made is None:
            assert isinstance(effect.oddity, Alteration)
            made = self._altered[effect.key] = effect.oddity.alter(self)
            made.true_form = self.true_form or self
            made.limits = tuple({limit.name: limit for limit in self.limits + made.limits}.values())
        return made

    def is_larger_than(self, size: Size) -> bool:
        return size != "gargantuan" and BULK[self.size] > BULK[size]

    def is_among(self, kinds: tuple[str, ...]) -> bool:
        """A "humanoid (elf)" is both, and a half-elf is no elf."""
        return any(word.strip("(),") in kinds for word in self.type.split())

    def modifier(self, ability: Ability) -> int:
        return modifier(self.scores.get(ability, 10))

    def save(self, ability: Ability) -> int:
        return self._every_save[ability]

    def knows_save(self, ability: Ability) -> bool:
        """Con is +0 unless given, since the rules cannot do without it."""
        return ability == "con" or ability in self.scores or ability in self.saves

    def skill(self, name: str, ability: Ability) -> int:
        return self.skills.get(name, self.modifier(ability))


def _remedies(actions: tuple[Action, ...]) -> list[Action]:
    found = [way for known in actions for way in (known, *known.upcasts) if isinstance(way.first, (Heal, Stabilize))]
    return sorted(found, key=lambda action: (isinstance(action.first, Stabilize), action.slot))


def _follows(routines: tuple[Routine, ...]) -> dict[str, list[tuple[Made, Made]]]:
    """A routine's attacks can be made in any order, so each of a part's could have been the last."""
    found: dict[str, list[tuple[Made, Made]]] = {}
    for part in sorted({part for routine in routines for part in _parts(routine) if len(part) > 1}):
        for name in dict.fromkeys(part):
            at = part.index(name)
            found.setdefault(name, []).append((part[:at] + part[at + 1 :], part))
    return found


def _parts(routine: Routine) -> set[Made]:
    """Every way to have made some of a routine's attacks."""
    parts: set[Made] = {()}
    for choices in routine:
        parts |= {tuple(sorted([*part, name])) for part in parts for name in choices}
    return parts
