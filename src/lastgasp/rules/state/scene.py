"""Everything that the rules act on: the creatures, whose turn it is, and what is owed."""

from __future__ import annotations

from typing import TYPE_CHECKING, ParamSpec

from mypy_extensions import mypyc_attr

from lastgasp.rules.state.creature import Creature, Side, stands
from lastgasp.rules.state.events import Event, Lapsed, Overruled
from lastgasp.rules.state.fate import Fate, Seeded
from lastgasp.rules.state.ground import Ground

if TYPE_CHECKING:
    from collections.abc import Callable

    from lastgasp.rules.state.refusals import Refusal
    from lastgasp.rules.state.sheet import Sheet
    from lastgasp.rules.state.switches import Rules
    from lastgasp.rules.state.terms import Topic

_Details = ParamSpec("_Details")


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Due:
    """A step that a creature owes, such as a save. It is taken later, on the state at that time.

    A due holds only plain data and never changes, so that the table can store it and run it again.
    """

    def why(self) -> str:
        raise NotImplementedError

    def comes_last(self) -> bool:
        """Whether it stays behind all else that is owed, even what comes to be owed after it."""
        return False

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        return creature.dead

    def resolve(self, creature: Creature, scene: Scene) -> None:
        raise NotImplementedError


@mypyc_attr(acyclic=True, free_list_len=1)
class Owed:
    def __init__(self, id: int, who: int, due: Due) -> None:
        self.id = id
        self.who = who
        self.due = due


class Scene:
    """A fight, or the time between fights.

    With `watched=False` it keeps no events, and the rules skip building the frequent ones.
    """

    def __init__(self, rules: Rules, fate: Fate | None = None, watched: bool = True) -> None:
        self.rules = rules
        self.fate = Seeded() if fate is None else fate
        self.ground = Ground()
        self.watched = watched
        self.events: list[Event] = []
        self.overruling = False
        self.correcting = False  # the DM is mending a mistake, so whoever it lifts up was never down

        # Both in the order added, and changed only by `seat`. The list is replaced, so a loop over it is safe.
        self.creatures: dict[int, Creature] = {}
        self.everyone: list[Creature] = []
        self.last_order: list[Creature] = []  # of initiative, which seldom needs sorting again
        self.owed: list[Owed] = []
        self.last_id = 0

        self.round = 0
        self.turn: Creature | None = None
        self.waiting: list[Creature] = []  # still to act this round, in order
        self.resting = False  # a short rest has just ended, so Hit Dice can be spent

    def copy(self) -> Scene:
        """An independent scene in the same state, with the same fate and no events."""
        twin = Scene(self.rules, self.fate, self.watched)
        twin.ground = self.ground
        twin.overruling = self.overruling
        twin.seat([creature.copy() for creature in self.everyone])
        twin.owed = list(self.owed)
        twin.last_id = self.last_id
        twin.round = self.round
        twin.turn = twin.creatures[self.turn.id] if self.turn else None
        twin.waiting = [twin.creatures[creature.id] for creature in self.waiting]
        twin.resting = self.resting
        return twin

    def add(
        self, sheet: Sheet, name: str = "", side: Side | None = None, minion: bool = False, id: int = 0
    ) -> Creature:
        """A fresh creature. To bring one into a fight that has begun, follow this with `turns.join`."""
        creature = Creature(
            id or self.new_id(),
            name or sheet.name,
            sheet,
            self.rules,
            side or ("party" if sheet.hero else "foes"),
            sheet.max_hp,
            minion,
        )
        creature.hit_dice = sheet.hit_dice
        creature.slots = sheet.slots
        self.seat([*self.everyone, creature])
        return creature

    def seat(self, creatures: list[Creature]) -> None:
        """These, and no others, are in the scene."""
        self.everyone = creatures
        self.creatures = {creature.id: creature for creature in creatures}
        self.last_order = []

    def find(self, id: int) -> Creature | None:
        """Ids mostly count up from 1 in the order of seating, and then there is nothing to look up."""
        if 0 < id <= len(self.everyone):
            creature = self.everyone[id - 1]
            if creature.id == id:
                return creature
        return self.creatures.get(id)

    def by_id(self, id: int) -> Creature:
        """One that is known to be here."""
        return self.find(id) or self.creatures[id]

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def side(self, side: Side) -> list[Creature]:
        """Without those that it has summoned, which neither win a fight nor count as its losses."""
        return [creature for creature in self.everyone if creature.side == side and not creature.summoner]

    def in_peril(self) -> list[Creature]:
        """Those of the party who are dying or in Desperation."""
        return [creature for creature in self.side("party") if creature.in_peril and not creature.gone]

    def foes_standing(self) -> list[Creature]:
        return [foe for foe in self.side("foes") if stands(foe)]

    def coming(self, side: Side | None = None) -> list[Creature]:
        """The waves that have yet to arrive, the next one first."""
        coming = [it for it in self.everyone if it.arrives and (side is None or it.side == side)]
        return sorted(coming, key=lambda it: it.arrives)

    def tell(self, event: Event) -> None:
        if self.watched:
            self.events.append(event)

    def report(self, event: Callable[_Details, Event], *details: _Details.args, **named: _Details.kwargs) -> None:
        """Tell of an event that is built only if someone is watching."""
        if self.watched:
            self.events.append(event(*details, **named))

    def refuse(self, refusal: Refusal | None) -> None:
        """Raise a refusal, if there is one, unless the DM is overruling the rules."""
        if refusal is None:
            return
        if not self.overruling:
            raise refusal
        self.tell(Overruled(str(refusal)))

    def choose(self, chooser: Creature, why: str, options: list[str], topic: Topic = "") -> str:
        return options[0] if len(options) == 1 else self.fate.weigh(chooser, topic, why, options)

    def owe(self, creature: Creature, due: Due) -> None:
        self.last_id += 1
        at = len(self.owed)
        while at and self.owed[at - 1].due.comes_last() and not due.comes_last():
            at -= 1
        owed = Owed(self.last_id, creature.id, due)
        if at == len(self.owed):
            self.owed.append(owed)
        else:
            self.owed.insert(at, owed)

    def resolve(self, owed: Owed, awaited: bool = True) -> None:
        """Take one owed step, or let it lapse. That is news only if it was `awaited`."""
        self.owed.remove(owed)
        creature = self.by_id(owed.who)
        if not owed.due.is_moot(creature, self):
            owed.due.resolve(creature, self)
        elif awaited and self.watched:
            self.tell(Lapsed(creature, owed.due.why()))

    def settle(self) -> None:
        """Take every owed step, oldest first, with the fate's dice."""
        while self.owed:
            self.resolve(self.owed[0], awaited=False)
