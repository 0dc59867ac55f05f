"""One thing that may befall a hero before they are left alone, as a value that can be cached and sent to a worker."""

import pickle
from dataclasses import dataclass
from typing import Self

from lastgasp.forecast.odds.chain import NO_LIMIT
from lastgasp.forecast.odds.questions import Outlook, outlook_if_dropped
from lastgasp.forecast.pickling import packed
from lastgasp.rules.measures import buy
from lastgasp.rules.mechanics.damage import hurt
from lastgasp.rules.mechanics.outcomes import Origin, apply
from lastgasp.rules.state.actions import Action, Aid, Heal, Stabilize
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.hit import Hit
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.terms import UNTYPED

# Percent of a hero's maximum. It comes from the hero alone, so that odds which players see tell nothing of the foes.
USUAL_HIT = 25

RESCUES = (Heal, Stabilize, Aid)


def usual_hit(creature: Creature) -> int:
    return max(1, creature.max_hp * USUAL_HIT // 100)


@dataclass(frozen=True)
class Suppose:
    """What is given happens in the order of the fields. With nothing given, the creature is just left alone."""

    marks: int = 0
    drops: bool = False  # from above 0 HP, by a blow with a usual hit to spare
    depth: int | None = None  # or else with this percent of its maximum
    its_turn: bool = False  # which has begun, with the action still to take
    buys: str = ""
    is_hit: bool = False  # by a usual hit
    help: bytes = b""
    regroups: bool = False  # on every turn that allows it

    @classmethod
    def helped(cls, action: Action, points: int = 0) -> Self:
        effects = tuple(effect for effect in action.effects if isinstance(effect, RESCUES))
        return cls(help=packed((effects, action.spell or action.magical, points)))

    def __call__(self, creature: Creature, most_runs: int = NO_LIMIT) -> Outlook:
        to_spare = usual_hit(creature) if self.depth is None else creature.max_hp * self.depth // 100
        overflow = to_spare * self.drops
        return outlook_if_dropped(creature, self.marks, most_runs, overflow, self._befall, self.regroups)

    def _befall(self, creature: Creature, scene: Scene) -> None:
        if self.its_turn:
            scene.turn, creature.has_action = creature, True
        if self.buys:
            buy(creature, self.buys, scene)
        if self.is_hit:
            hurt(creature, Hit({UNTYPED: usual_hit(creature)}), scene)
        if self.help:
            effects, magical, points = pickle.loads(self.help)
            apply(effects, Origin(0, "help", magical=magical, points=points), [creature], scene)


LEFT_ALONE = Suppose()
