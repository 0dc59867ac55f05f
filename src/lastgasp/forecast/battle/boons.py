"""Rage, Bless and the like: whether one is worth its cost, and who gets it."""

from typing import Final

from lastgasp.forecast.battle.field import Figure
from lastgasp.forecast.battle.friends import NEARBY, in_range
from lastgasp.forecast.battle.jeopardy import Jeopardy
from lastgasp.forecast.battle.moves import price_of
from lastgasp.forecast.battle.rationing import dearest_slot, will_use
from lastgasp.forecast.battle.support import Help
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.conditions import DODGING
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.lists import up_to

# What a boon counts for, in percent
SLOW_BOON: Final = 40  # an action spent on the rounds ahead is a bet that the fight, and the concentration, will last
WARDED_OFF: Final = 30  # the blows that it keeps off in this round


def best_boon(
    me: Figure, boons: list[Help], rival: int = 0, staying: bool = False, before: Action | None = None
) -> Help | None:
    """One of these that is worth more than `rival`, while enough of the fight is left to enjoy it.

    One that comes `before` an action must help that action, and leave it possible.
    """
    for boon in boons:
        action = boon.action
        if (action.standing_still and not staying) or (action.aim == "self" and not _lacks(me.creature, boon)):
            continue
        if boon.inflicts == DODGING.name and not me.creature.speed:
            continue
        if before is not None and not _helps(boon, before):
            continue
        if boon.price and (me.team.nearly_won() or (action.cost == "action" and me.field.scene.round > 2)):
            continue
        share = SLOW_BOON if action.cost == "action" else 100
        at_best = _at_best(me, boon) * share // 100
        if at_best > rival and will_use(me, action):
            worth = at_best if action.aim == "self" else _to_its_takers(me, boon) * share // 100
            if worth > rival and not (action.concentration and has_better_to_keep_up(me, worth)):
                return boon
    return None


def _helps(boon: Help, action: Action) -> bool:
    if action.slot and boon.action.slot:
        return False
    if action.concentration and boon.action.concentration:
        return False
    return boon.for_spells if action.slot or action.attack is None else not (action.spell and boon.bars_spells)


def has_better_to_keep_up(me: Figure, worth: int) -> bool:
    """Whether its concentration is better saved for a spell that is worth twice as much, once the enemy are near."""
    enemy = me.team.enemy
    for plan in me.book.against(enemy.figures[0].book).kept_up if enemy.figures else []:
        later = plan.worth * min(plan.lead.most, enemy.standing) - plan.lead.price
        if later > 2 * worth and plan.harm and 0 < plan.lead.action.slot <= dearest_slot(me):
            return True
    return False


def grant(me: Figure, boon: Help | None) -> None:
    if boon is not None:
        me.act(boon.action, _takers(me, boon))


def take_refuge(me: Figure) -> None:
    """After its attacks, which would end a Sanctuary. What has a price is kept until it is Bloodied."""
    for action in me.support.refuges:
        affordable = me.creature.bloodied or not price_of(action, me.creature.sheet)
        if affordable and will_use(me, action) and not me.field.fight.decided():
            me.act_on(action, me)
            return


def _at_best(me: Figure, boon: Help) -> int:
    """Its worth on itself. For friends, no less than its worth, and much quicker to tell."""
    if boon.action.aim == "self":
        return boon.amount - boon.price + _as_a_guard(me, boon) + _as_an_opening(me, boon)
    if not boon.inflicts:
        return boon.amount * boon.action.targets - boon.price
    hardest = together = 0
    for friend in up_to(NEARBY, me.team.figures):
        hardest = max(hardest, friend.book.threat)
        together += friend.book.threat
    return boon.amount * min(together, hardest * boon.action.targets) // me.book.threat - boon.price


def _to_its_takers(me: Figure, boon: Help) -> int:
    takers = _takers(me, boon)
    if not boon.inflicts:
        return boon.amount * len(takers) - boon.price
    return boon.amount * sum(taker.book.threat for taker in takers) // me.book.threat - boon.price


def _as_a_guard(me: Figure, boon: Help) -> int:
    if not (boon.guard and me.engaged):
        return 0
    jeopardy = Jeopardy(me)
    return jeopardy.relief(0, jeopardy.blows * boon.guard // 100) * WARDED_OFF // 100


def _as_an_opening(me: Figure, boon: Help) -> int:
    """Steady Aim is a rogue's only way to Sneak Attack, until a friend has closed with the enemy."""
    if not (boon.action.standing_still and me.book.wants_allies):
        return 0
    in_melee = any(it.engaged for it in up_to(NEARBY, me.team.figures) if it is not me)
    return 0 if in_melee else me.book.threat - me.book.general.harm


def _takers(me: Figure, boon: Help) -> list[Figure]:
    """Those in range that lack it: for a guard the most threatened, and otherwise the hardest hitters."""
    action = boon.action
    takers: list[Figure] = []
    claims: list[int] = []
    for friend in [me] if action.aim == "self" else in_range(me, action):
        if friend.stands and _lacks(friend.creature, boon) and not (friend is me and action.barred == "on itself"):
            claim = Jeopardy(friend).blows if boon.guard and action.aim != "self" else friend.book.threat
            place = sum(1 for other in claims if other >= claim)
            takers.insert(place, friend)
            claims.insert(place, claim)
    return up_to(action.targets, takers)


def _lacks(creature: Creature, boon: Help) -> bool:
    return not (creature.has(boon.inflicts) if boon.inflicts else creature.temp_hp or creature.aid)
