"""How much of the day's magic one fight may use."""

from typing import Final

from lastgasp.forecast.battle.cost import levels_in
from lastgasp.forecast.battle.field import Figure
from lastgasp.rules.mechanics.acting import why_not
from lastgasp.rules.mechanics.economy import may_expend_slot
from lastgasp.rules.state.actions import Action

# In percent
IN_DOUBT: Final = 50  # the enemy's strength, out of the party's
LAST_DITCH: Final = 80


def set_budget(me: Figure) -> None:
    """An even share of what is left, rounded up. Foes have no later fight to save for."""
    creature = me.creature
    fights = me.field.ration if creature.side == "party" else 1
    keep_back_from(me, creature.slots)
    for limit in creature.sheet.limits if fights > 1 else ():
        if limit.per == "long rest":
            me.kept[limit.name] = creature.left(limit) * (fights - 1) // fights


def keep_back_from(me: Figure, slots: tuple[int, ...]) -> None:
    """`slots` are those with which it began the fight."""
    fights = me.field.ration if me.creature.side == "party" else 1
    if me.creature.sheet.pact_slots and fights > 2:  # they come back on a short rest
        fights = 2
    me.kept_levels = levels_in(slots) * (fights - 1) // fights


def dearest_slot(me: Figure) -> int:
    """The highest level that it has left and can spare. Nobody saves for later once the party is hard pressed."""
    creature = me.creature
    level = len(creature.slots)
    if me.kept_levels and not me.team.pressed and creature.hp > 0:
        level = min(level, me.slot_levels - me.kept_levels)
    while level > 0 and not creature.slots[level - 1]:
        level -= 1
    return max(0, level)


def dearest_attack(me: Figure) -> int:
    """With fights to come, only the lowest third of its slot levels go on mopping up."""
    level = dearest_slot(me)
    if me.team.mopping_up and me.team is me.field.party and me.field.ration > 1:
        return min(level, len(me.creature.slots) // 3)
    return level


def discount(me: Figure) -> int:
    """In percent, off a slot's price. Hard fights are what slots are for, and with a friend down it may be the last."""
    team = me.team
    if not (team.pressed and team is me.field.party):
        return 0
    return LAST_DITCH if team.in_trouble and team.outmatched >= IN_DOUBT else min(IN_DOUBT, team.outmatched)


def scarcity(me: Figure, slot: int, price: int) -> int:
    """What is added to a slot's price, when the fight will outlast the slots that are as high."""
    rounds = me.team.rounds_to_win
    if not slot or rounds < 2 or me.team is not me.field.party:
        return 0
    slots, left = me.creature.slots, 0
    for level in range(slot - 1, len(slots)):
        left += slots[level]
    return price * (rounds - left) // rounds if rounds > left else 0


def best_round(me: Figure, enemy: Figure, slot: int = 0) -> int:
    """The worth of its best action against such an enemy, wherever they stand, with a slot that it has or `slot`."""
    creature, matchup = me.creature, me.book.against(enemy.book)
    best = matchup.harm * me.book.threat // max(1, me.book.general.harm)
    dearest = slot or (dearest_slot(me) if creature.slots else 0)
    heads = min(3, enemy.team.standing)
    for plan in matchup.actions:
        if plan.ceiling <= best:
            break
        lead = plan.lead
        if lead.action.slot <= dearest and (lead.action.limit is None or creature.left(lead.action.limit)):
            best = max(best, plan.worth * min(lead.most, heads) - lead.price)
    return best


def will_use(me: Figure, action: Action, urgent: bool = False) -> bool:
    """The rules are asked last, because making a refusal costs more than all the rest."""
    return can_spare(me, action, urgent) and why_not(me.creature, action, me.field.scene) is None


def can_spare(me: Figure, action: Action, urgent: bool) -> bool:
    """Whether it has what an action takes, within its budget and without dropping a spell that it is keeping up."""
    creature, scene = me.creature, me.field.scene
    if action.concentration and creature.concentration:
        return False
    if not creature.has_bonus_action and action.cost == "bonus" and scene.turn is creature:
        return False
    if action.slot:
        if not (creature.slots_left(action.slot) and may_expend_slot(creature, action.cost, scene)):
            return False
        if not urgent and action.slot > dearest_slot(me):
            return False
    if action.needs and not (creature.conditions and creature.has(action.needs)):
        return False
    if limit := action.limit:
        left = creature.left(limit)
        return left >= action.spends and (urgent or me.team.pressed or left > me.kept.get(limit.name, 0))
    return True
