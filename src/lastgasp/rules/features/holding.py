"""What goes with holding a creature fast, as a stirge or a rug of smothering does, and with swallowing one."""

from dataclasses import dataclass
from typing import Final

from lastgasp.rules.conditions import Condition, Lasting
from lastgasp.rules.creature import Creature
from lastgasp.rules.damage import LateHit
from lastgasp.rules.events import FeatureUsed
from lastgasp.rules.feature import Feature
from lastgasp.rules.hit import Hit, damage_taken, halved
from lastgasp.rules.lasting import disgorge, inflict
from lastgasp.rules.reach import all_inside, is_inside
from lastgasp.rules.saves import save_against_effect
from lastgasp.rules.scene import Due, Scene

HURT_FROM_INSIDE: Final = "hurt from inside"


def _held_by(holder: Creature, scene: Scene) -> Creature | None:
    for creature in scene.creatures.values():
        for lasting in creature.conditions:
            if lasting.escape_dc and lasting.source == holder.id and creature is not holder:
                return creature
    return None


class Latched(Feature):
    """Holding on takes its action."""

    def turn_starts(self, creature: Creature, scene: Scene) -> None:
        if _held_by(creature, scene):
            scene.tell(FeatureUsed(creature, self.name))
            creature.has_action = False


class DamageTransfer(Feature):
    """It takes half of each hit, and the creature that it holds takes as much."""

    def softens(self, creature: Creature, hit: Hit, scene: Scene) -> Hit:
        victim = _held_by(creature, scene)
        if victim is None:
            return hit
        shared = hit.copy()
        shared.amounts = halved(hit.amounts) if hit.halved else hit.amounts
        shared.halved = self.name
        taken = damage_taken(creature, shared)
        if any(taken.values()):
            scene.owe(victim, LateHit(Hit(taken, quality=hit.quality)))
        return shared


class Regurgitation(Feature):
    """So much damage in one turn from a creature inside it forces a Con save. Ruling: the save comes at once."""

    def __init__(self, damage: int, dc: int) -> None:
        super().__init__("Regurgitation")
        self.damage = damage
        self.dc = dc

    def damaged(self, creature: Creature, hit: Hit, taken: dict[str, int], scene: Scene) -> None:
        victim = scene.creatures.get(hit.by)
        if not (victim and scene.turn and is_inside(victim, creature)):
            return
        before = sum([lasting.condition.tally for lasting in creature.conditions if lasting.source == victim.id])
        hurt = Condition(HURT_FROM_INSIDE, tally=before + sum(taken.values()))
        inflict(creature, Lasting(hurt, "end", scene.turn.id, turns=0, source=victim.id), scene, quietly=True)
        if before < self.damage <= hurt.tally:
            scene.owe(creature, KeepDown(self.dc))


@dataclass
class KeepDown(Due):
    dc: int

    def why(self) -> str:
        return "Con save against regurgitating"

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        return not all_inside(creature, scene)

    def resolve(self, creature: Creature, scene: Scene) -> None:
        if not save_against_effect(creature, self.why(), "con", self.dc, scene):
            disgorge(creature, scene)
