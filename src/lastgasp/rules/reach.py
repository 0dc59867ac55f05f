"""Who is cut off from whom, by being swallowed, engulfed or sent to another plane."""

from typing import Final

from lastgasp.rules.creature import Creature
from lastgasp.rules.scene import Scene

IN_THE_OPEN: Final = 0


def whereabouts(creature: Creature) -> int:
    """The id of the creature that it is inside. One that is away has a place that no one shares."""
    place = IN_THE_OPEN
    for lasting in creature.conditions:
        if lasting.condition.away:
            return -creature.id
        if lasting.condition.inside:
            place = lasting.source
    return place


def can_reach(actor: Creature, target: Creature) -> bool:
    """Those in the same place can reach each other, and the swallowed can reach their swallower."""
    for lasting in actor.conditions + target.conditions:
        if lasting.condition.inside or lasting.condition.away:
            return whereabouts(actor) in (whereabouts(target), target.id)
    return True


def is_inside(creature: Creature, holder: Creature) -> bool:
    return whereabouts(creature) == holder.id


def all_inside(holder: Creature, scene: Scene) -> list[Creature]:
    return [creature for creature in scene.creatures.values() if creature.conditions and is_inside(creature, holder)]
