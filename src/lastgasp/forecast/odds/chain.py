"""A lone creature's peril as a Markov chain, whose links are found by running the rules core."""

from collections.abc import Callable, Hashable
from dataclasses import fields, replace
from typing import Any, Final, Literal, get_args

from lastgasp.forecast.odds.every_roll import EveryRoll
from lastgasp.forecast.odds.refusals import TooMuchWork
from lastgasp.rules.dying.desperation import regroup, why_no_regroup
from lastgasp.rules.mechanics.healing import review
from lastgasp.rules.mechanics.turns import end_turn, next_turn
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.scene import Owed, Scene

# The first way out of peril is the ending. "in_peril" is for the few, such as a feeble troll, who never find one.
Ending = Literal["dead", "recovered", "recovered_unconscious", "stable", "in_peril"]
ENDINGS: Final[tuple[Ending, ...]] = get_args(Ending)

# States are numbered, and the endings come first.
DEAD: Final = 0
RECOVERED: Final = 1
RECOVERED_UNCONSCIOUS: Final = 2
STABLE: Final = 3
IN_PERIL: Final = 4
FIRST_STATE: Final = 5

# State -> relative weight. Whole numbers keep the odds exact, and are far quicker than fractions.
Links = dict[int, int]
Step = Callable[[Creature, Scene], object]

# A condition with more turns than this to run is taken to outlast the peril, so that its clock need not be followed.
LONG_LASTING: Final = 100

NO_LIMIT: Final = 10**15  # on the runs of the rules core
MOST_RUNS: Final = 600_000  # for odds that someone is waiting for: enough for a tarrasque

# `spent` changes too, but it is the one field that is mutable, so it is kept apart.
_LEFT_OUT: Final = (
    "id",
    "name",
    "sheet",
    "rules",
    "side",
    "init",
    "spent",
    "dead_for",
    "summoner",
    "arrives",
    "master",
    "concentration_level",
)
CHANGING: Final = [field.name for field in fields(Creature) if field.name not in _LEFT_OUT]


def values_of(it: Creature) -> tuple[Any, ...]:
    """The `CHANGING` fields, in order. Spelled out because, compiled, looking them up by name is most of a step."""
    return (
        it.hp, it.minion, it.status, it.temp_hp, it.aid, it.drained, it.form, it.out, it.wakes_in, it.gone,
        it.failures, it.marks, it.successes, it.skips_save, it.stanched, it.hit_dice, it.slots, it.exhaustion,
        it.inspired, it.concentration, it.conditions, it.has_action, it.extra_actions, it.made, it.has_bonus_action,
        it.has_reaction, it.extra_reactions_spent, it.cast_with_slot, it.moved, it.legendary_spent,
    )  # fmt: skip


class State:
    """All that the future depends on: the creature, what it owes, and whether it is in the middle of its turn."""

    def __init__(self, values: tuple[Any, ...], spent: dict[str, int], owed: list[Owed], its_turn: bool) -> None:
        self.values = values
        self.spent = spent
        self.owed = owed
        self.its_turn = its_turn
        self.links: Links | None = None


class Chain:
    """Plays a copy of the creature, left alone from just before its next turn. Links are found on demand."""

    def __init__(self, creature: Creature, regroups: bool = False, most_runs: int = NO_LIMIT) -> None:
        self.regroups = regroups
        self.runs_left = most_runs
        self.fate = EveryRoll()
        self.scene = _alone(creature)
        self.scene.fate = self.fate
        self.creature = self.scene.creatures[creature.id]
        self.values = values_of(self.creature)  # as it stands now
        self.numbers: dict[Hashable, int] = {}
        # Most faces lead where the one before did, and comparing is quicker than looking up.
        self.last_key: Hashable = None
        self.last_number = 0
        self.states: list[State] = []
        self.beginning = self._snapshot()

    def start(self, opening: Step) -> Links:
        """Where the creature may be once the opening, such as a heal, has happened to it."""
        return self._try_every_roll(self.beginning, opening)

    def links(self, number: int) -> Links:
        state = self.states[number - FIRST_STATE]
        if state.links is None:
            state.links = self._try_every_roll(state, self._step)
        return state.links

    def between_turns(self, number: int) -> bool:
        state = self.states[number - FIRST_STATE]
        return not (state.its_turn or state.owed)

    def _step(self, creature: Creature, scene: Scene) -> None:
        """The smallest step that there is, so that equal outcomes merge before more dice are rolled."""
        if scene.owed:
            scene.resolve(scene.owed[0])
        elif scene.turn is None:
            next_turn(scene)
        elif self.regroups and why_no_regroup(creature, scene) is None:
            regroup(creature, scene)
        else:
            end_turn(scene)

    def _try_every_roll(self, state: State, step: Step) -> Links:
        def run() -> int:
            self.runs_left -= 1
            if self.runs_left < 0:
                raise TooMuchWork(f"{self.creature.name} has too many HP and dice for exact odds here.")
            self._restore(state)
            step(self.creature, self.scene)
            return self._number()

        links: Links = {}
        for number, weight in self.fate.try_all(run):
            links[number] = links.get(number, 0) + weight
        return links

    def _number(self) -> int:
        """The number of the state that the creature is now at."""
        creature, scene = self.creature, self.scene
        self.values = values_of(creature)
        if not creature.in_peril:
            return _ending(creature)
        spent = frozenset(creature.spent.items()) if creature.spent else None
        owed = repr([owed.due for owed in scene.owed]) if scene.owed else None
        key: Hashable = (self.values, spent, owed, scene.turn is None)
        if key != self.last_key:
            fresh = FIRST_STATE + len(self.states)
            self.last_key, self.last_number = key, self.numbers.setdefault(key, fresh)
            if self.last_number == fresh:
                self.states.append(self._snapshot())
        return self.last_number

    def _snapshot(self) -> State:
        return State(self.values, self.creature.spent, self.scene.owed, self.scene.turn is not None)

    def _restore(self, state: State) -> None:
        """Putting back the few values that changed is several times quicker than copying the creature."""
        now, then = self.values, state.values
        for at in range(len(then)):
            if now[at] is not then[at]:
                setattr(self.creature, CHANGING[at], then[at])
        self.creature.spent = state.spent.copy()
        self.scene.owed = state.owed.copy()
        self.scene.turn = self.creature if state.its_turn else None


def _ending(creature: Creature) -> int:
    if creature.status == "up":
        return RECOVERED if creature.conscious else RECOVERED_UNCONSCIOUS
    return DEAD if creature.dead else STABLE


def _alone(creature: Creature) -> Scene:
    """A scene with only a copy of the creature in it, and the turn that was under way finished."""
    scene = Scene(creature.rules, EveryRoll(), watched=False)
    twin = creature.copy()
    scene.seat([twin])
    scene.last_id = twin.id
    twin.conditions = tuple(
        [
            replace(it, whose=twin.id) if it.turns <= LONG_LASTING else replace(it, until="removed", turns=1)
            for it in twin.conditions
            if it.until != "end" or it.turns > 0
        ]
    )
    if twin.in_peril:
        twin.gone = ""
        review(twin, scene)
    return scene


_REFRESHED: Final = (
    "has_action", "extra_actions", "made", "has_bonus_action", "has_reaction", "cast_with_slot", "moved",
    "legendary_spent", "extra_reactions_spent",
)  # fmt: skip


def odds_key(creature: Creature) -> Hashable:
    """Creatures with equal keys have equal odds. Taking a turn's actions does not change the key."""
    values = [getattr(creature, name) for name in CHANGING if name not in _REFRESHED]
    return (creature.sheet, creature.rules, frozenset(creature.spent.items()), *values)
