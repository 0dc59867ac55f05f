"""How much of the day's magic one fight may use."""

from lastgasp.forecast.battle.cost import slot_levels
from lastgasp.forecast.battle.field import Figure
from lastgasp.rules.acting import why_not
from lastgasp.rules.actions import Action


def set_budget(me: Figure) -> None:
    """An even share of what is left, rounded up. Foes have no later fight to save for."""
    creature = me.creature
    fights = me.field.tactics.ration if creature.side == "party" else 1
    # A warlock's slots come back on a short rest, so they need last only two fights.
    slot_fights = min(fights, 2) if creature.sheet.pact_slots else fights
    me.kept_levels = slot_levels(creature) * (slot_fights - 1) // slot_fights
    for limit in creature.sheet.limits if fights > 1 else ():
        if limit.per == "long rest":
            me.kept[limit.name] = creature.left(limit) * (fights - 1) // fights


def within_budget(me: Figure, level: int) -> bool:
    """Nobody saves for later once a friend is down."""
    if not me.kept_levels or me.team.in_trouble > 0 or me.creature.hp <= 0:
        return True
    return slot_levels(me.creature) - level >= me.kept_levels


def will_use(me: Figure, action: Action, urgent: bool = False) -> bool:
    """Whether the rules allow an action now, and the budget too, without dropping a spell that it is keeping up."""
    creature = me.creature
    if action.concentration and creature.concentration:
        return False
    if action.needs and not (creature.conditions and creature.has(action.needs)):
        return False
    if action.slot and not (creature.slots_left(action.slot) and (urgent or within_budget(me, action.slot))):
        return False
    limit = action.limit
    if limit and not (urgent or me.team.in_trouble) and creature.left(limit) <= me.kept.get(limit.name, 0):
        return False
    return why_not(creature, action, me.field.scene) is None
