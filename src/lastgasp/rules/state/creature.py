"""How a creature stands right now, and the numbers that follow from that."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from mypy_extensions import mypyc_attr

from lastgasp.rules.state.conditions import PETRIFIED, POISONED, UNCONSCIOUS
from lastgasp.rules.state.oddity import Alteration

if TYPE_CHECKING:
    from lastgasp.rules.state.actions import Limit
    from lastgasp.rules.state.effects import Effect, Lasting, Use
    from lastgasp.rules.state.in_force import InForce
    from lastgasp.rules.state.sheet import Sheet
    from lastgasp.rules.state.switches import Rules
    from lastgasp.rules.state.terms import Status, When
    from lastgasp.rules.state.way_of_dying import WayOfDying

# "hazards" are rows in the order, such as a lair or a reminder. They take turns, and nothing can touch them.
Side = Literal["party", "foes", "hazards"]

# Why it is unconscious, which decides what wakes it.
#   collapsed: at 0 HP or below, from dying or from failures
#   subdued:   knocked out in Desperation, whatever its failures
#   asleep:    recovered from Desperation; hours or magic wake it
#   spared:    knocked out at 1 HP; any healing or a short rest wakes it
Out = Literal["", "collapsed", "subdued", "asleep", "spared"]

# One that is "coming" belongs to a wave, and has not been here yet.
Gone = Literal["", "coming", "fled", "surrendered", "escaped", "turned", "vanished"]


@dataclass(frozen=True)
class Form:
    """A 2014 Wild Shape or Polymorph, whose HP run out first."""

    name: str
    hp: int
    max_hp: int
    ac: int


@mypyc_attr(acyclic=True)
@dataclass(eq=False, slots=True)
class Creature:
    """Made by `Scene.add`, and changed only by the rules."""

    id: int
    name: str
    sheet: Sheet
    rules: Rules
    side: Side
    hp: int
    minion: bool = False
    status: Status = "up"
    temp_hp: int = 0
    aid: int = 0
    drained: int = 0
    form: Form | None = None
    out: Out = ""
    wakes_in: int = 0  # seconds
    gone: Gone = ""
    dead_for: int = 0  # seconds
    summoner: int = 0
    arrives: int = 0  # the round, while it is coming
    master: int = 0  # of a lair

    failures: int = 0  # rolled
    marks: int = 0  # bought
    successes: int = 0
    skips_save: bool = False
    stanched: int = 0  # turn starts for which bleeding is stopped

    hit_dice: tuple[int, ...] = ()  # left, largest first
    slots: tuple[int, ...] = ()  # left, by level
    spent: dict[str, int] = field(default_factory=dict)  # uses of each limit
    exhaustion: int = 0
    inspired: bool = False
    concentration: str = ""
    concentration_level: int = 0  # at which that spell was cast
    conditions: tuple[Lasting, ...] = ()

    init: int | None = None
    has_action: bool = False
    extra_actions: tuple[Use, ...] = ()
    made: tuple[str, ...] = ()  # the attacks of the routine that it is in the middle of
    has_bonus_action: bool = False
    has_reaction: bool = True
    extra_reactions_spent: int = 0
    cast_with_slot: bool = False
    moved: int = 0
    legendary_spent: int = 0

    def copy(self) -> Creature:
        """Spelled out because, compiled, `replace` would be a quarter of a short fight."""
        twin = Creature.__new__(Creature)
        twin.id = self.id
        twin.name = self.name
        twin.sheet = self.sheet
        twin.rules = self.rules
        twin.side = self.side
        twin.hp = self.hp
        twin.minion = self.minion
        twin.status = self.status
        twin.temp_hp = self.temp_hp
        twin.aid = self.aid
        twin.drained = self.drained
        twin.form = self.form
        twin.out = self.out
        twin.wakes_in = self.wakes_in
        twin.gone = self.gone
        twin.dead_for = self.dead_for
        twin.summoner = self.summoner
        twin.arrives = self.arrives
        twin.master = self.master
        twin.failures = self.failures
        twin.marks = self.marks
        twin.successes = self.successes
        twin.skips_save = self.skips_save
        twin.stanched = self.stanched
        twin.hit_dice = self.hit_dice
        twin.slots = self.slots
        twin.spent = dict(self.spent) if self.spent else {}
        twin.exhaustion = self.exhaustion
        twin.inspired = self.inspired
        twin.concentration = self.concentration
        twin.concentration_level = self.concentration_level
        twin.conditions = self.conditions
        twin.init = self.init
        twin.has_action = self.has_action
        twin.extra_actions = self.extra_actions
        twin.made = self.made
        twin.has_bonus_action = self.has_bonus_action
        twin.has_reaction = self.has_reaction
        twin.extra_reactions_spent = self.extra_reactions_spent
        twin.cast_with_slot = self.cast_with_slot
        twin.moved = self.moved
        twin.legendary_spent = self.legendary_spent
        return twin

    @property
    def hero(self) -> bool:
        return self.sheet.hero

    @property
    def dying(self) -> WayOfDying:
        """The rules that apply to it at 0 HP."""
        rules = self.rules
        return rules.dying if not self.minion and rules.dying.covers(self) else rules.otherwise

    @property
    def dead(self) -> bool:
        return self.status == "dead"

    @property
    def lost(self) -> bool:
        """Dead, or turned into a monster."""
        return self.status == "dead" or self.gone == "turned"

    @property
    def present(self) -> bool:
        """Alive, and still part of the fight."""
        return self.status != "dead" and not self.gone

    @property
    def is_hazard(self) -> bool:
        return self.side == "hazards"

    @property
    def in_peril(self) -> bool:
        return self.status == "desperate" or self.status == "dying"

    @property
    def bloodied(self) -> bool:
        return self.hp <= self.max_hp // 2

    @property
    def all_failures(self) -> int:
        return self.failures + self.marks

    @property
    def conscious(self) -> bool:
        for lasting in self.conditions:
            if lasting.condition.unconscious:
                return False
        return not self.out

    @property
    def can_act(self) -> bool:
        for lasting in self.conditions:
            if lasting.condition.incapacitated:
                return False
        return not (self.out or self.gone)

    @property
    def can_react(self) -> bool:
        in_force = self.in_force()
        has_one = self.has_reaction or self.extra_reactions_spent < in_force.extra_reactions
        return has_one and not in_force.no_reaction and self.can_act

    @property
    def max_hp(self) -> int:
        maximum = self.sheet.max_hp + self.aid - self.drained
        if maximum < 0:
            return 0
        return maximum // 2 if self.exhaustion and self._exhaustion().half_maximum else maximum

    @property
    def armor(self) -> int:
        """Its AC with no effect in force."""
        return self.form.ac if self.form and not self.sheet.true_form else self.sheet.ac

    @property
    def ac(self) -> int:
        return self.armor + self.in_force().ac

    @property
    def speed(self) -> int:
        return self.slowed(self.sheet.speed)

    @property
    def movement_left(self) -> int:
        """Feet that it can still move this turn, by its fastest means."""
        moves = 1
        for lasting in self.conditions:  # unlike other effects, two Dashes add up
            moves += lasting.condition.dashing
        left = moves * self.slowed(self.sheet.fastest) - self.moved
        return left if left > 0 else 0

    def slowed(self, speed: int) -> int:
        """Ruling: speed is halved or doubled after flat changes."""
        in_force = self.in_force()
        changed = speed + in_force.speed
        if in_force.no_speed or speed <= 0 or changed <= 0:
            return 0
        doublings = in_force.speed_doublings
        return changed << doublings if doublings >= 0 else changed >> -doublings

    def in_force(self) -> InForce:
        """All that modifies it now: its sheet's features, its conditions, exhaustion, and what dying does to it."""
        if self.conditions or self.exhaustion or self.hp <= 0 or self.out or self.sheet.always.on_its_state:
            return self._added_up()
        return self.sheet.always

    def _added_up(self) -> InForce:
        total = self.sheet.always
        for lasting in self.conditions:
            total = total.plus(lasting.condition)
        if self.exhaustion:
            total = total.plus(self._exhaustion())
        if self.hp <= 0 and self.in_peril:
            total = self.dying.hinder(self, total)
        if self.out:
            total = total.plus(UNCONSCIOUS)
        if total.on_its_state:
            for when, effect in total.on_its_state:
                if self.meets(when):
                    total = total.plus(effect)
        return total

    def refit(self) -> None:
        """Give it the sheet that its conditions make of its own."""
        sheet = self.sheet.true_form or self.sheet
        for first in (True, False):
            for lasting in self.conditions:
                oddity = lasting.condition.oddity
                if isinstance(oddity, Alteration) and oddity.comes_first() == first:
                    sheet = sheet.altered(lasting.condition)
        self.sheet = sheet

    def meets(self, when: When) -> bool:
        """One of `OWN_CIRCUMSTANCES`."""
        if when == "bloodied":
            return self.bloodied
        if when == "raging":
            return any(lasting.condition.name == when for lasting in self.conditions)
        return self.hp > 0 if when == "above-zero" else self.can_act

    def has(self, condition: str) -> bool:
        """Whether a condition is in force, or implied by one that is."""
        return condition in self.in_force().names

    def is_immune_to(self, condition: str) -> bool:
        if condition in self.sheet.condition_immune or condition in self.in_force().immune:
            return True
        return condition == POISONED.name and self.has(PETRIFIED.name)

    def has_from(self, condition: str, source: int) -> bool:
        for lasting in self.conditions:  # noqa: SIM110
            if lasting.source == source and lasting.condition.name == condition:
                return True
        return False

    def left(self, limit: Limit) -> int:
        return limit.uses - self.spent.get(limit.name, 0) if self.spent else limit.uses

    def spend(self, limit: Limit, uses: int = 1) -> None:
        self.spent[limit.name] = min(limit.uses, self.spent.get(limit.name, 0) + uses)

    def spend_extra_action(self, use: Use) -> None:
        if use in self.extra_actions:
            at = self.extra_actions.index(use)
            self.extra_actions = self.extra_actions[:at] + self.extra_actions[at + 1 :]

    def slots_left(self, level: int) -> int:
        return self.slots[level - 1] if 1 <= level <= len(self.slots) else 0

    def change_slots(self, level: int, by: int) -> None:
        slots = list(self.slots)
        if 1 <= level <= len(slots):
            slots[level - 1] = max(0, slots[level - 1] + by)
        self.slots = tuple(slots)

    def _exhaustion(self) -> Effect:
        scale = self.rules.exhaustion_scale
        return scale[min(self.exhaustion, len(scale) - 1)]

    def __repr__(self) -> str:
        return f"<{self.name}: {self.hp}/{self.max_hp} HP, {self.status}>"


def stands(creature: Creature) -> bool:
    """Whether it is still fighting: here, conscious, and not turned to stone."""
    if creature.out or creature.gone:
        return False
    if creature.conditions:
        for lasting in creature.conditions:
            if lasting.condition.incapacitated:
                return creature.conscious and not creature.has(PETRIFIED.name)
    return True
