"""When foes lose heart or the party gives a fight up, and what they do then."""

from typing import Final

from lastgasp.forecast.battle.caution import slip_free
from lastgasp.forecast.battle.danger import margin
from lastgasp.forecast.battle.field import GLANCE, Figure
from lastgasp.forecast.battle.healing import heal
from lastgasp.forecast.battle.moving import can_withdraw, try_to, withdraw
from lastgasp.forecast.battle.rationing import best_round
from lastgasp.forecast.battle.targets import effort
from lastgasp.forecast.battle.team import Team
from lastgasp.rules.mechanics.saves import ability_check
from lastgasp.rules.mechanics.turns import leave
from lastgasp.rules.state.actions import DASH, DISENGAGE
from lastgasp.rules.state.lists import up_to

NERVE_DC: Final = 10
LOST: Final = 400  # the `_odds_against` at which the party runs


def gives_up(me: Figure) -> bool:
    """A foe spends the turn fleeing or surrendering, if its nerve has gone. One that cannot run surrenders."""
    if not (me.fleeing or _breaks(me)):
        return False
    if me.field.morale == "surrender" or not can_withdraw(me):
        leave(me.creature, "surrendered", me.field.scene)
    else:
        me.fleeing = True
        _run(me)
    return True


def retreats(me: Figure) -> bool:
    """One of the party spends the turn getting away, once the fight is lost. One who cannot run fights on."""
    if not (me.team.retreating and can_withdraw(me)):
        return False
    heal(me, quickly=True)
    _run(me)
    return True


def _run(me: Figure) -> None:
    """Whoever reaches the edge of the field is gone."""
    if me.threats() and not slip_free(me, margin(me)):
        try_to(me, DISENGAGE)
    for dash in (DASH, me.support.quick_dash):
        if abs(me.x - me.team.rear) > me.creature.movement_left:
            try_to(me, dash)
    withdraw(me, rashly=True)
    if me.x == me.team.rear and me.creature.can_act and not me.engaged:
        leave(me.creature, "fled", me.field.scene)


def is_lost(party: Team) -> bool:
    """Nobody thinks of it until the enemy look the stronger, and someone is down or half the party's HP are gone."""
    if party.outmatched < 100 or (not party.in_trouble and 2 * party.hp > party.most_hp):
        return False
    return _odds_against(party) >= LOST


def _odds_against(party: Team) -> int:
    """The rounds that the party needs to win, as a percentage of those that it can last."""
    heroes = [it for it in party.figures if it.stands]
    foes = [it for it in party.enemy.figures if it.stands]
    if not (heroes and foes):
        return 0
    some_foes = up_to(GLANCE, foes)
    dealt = sum(_best_round_among(hero, some_foes) for hero in up_to(GLANCE, heroes))
    dealt = max(1, dealt * len(heroes) // min(GLANCE, len(heroes)))
    if any(_can_heal(hero) for hero in up_to(GLANCE, heroes)):  # the fallen may yet fight, for some of the time
        dealt += sum(_best_round_among(it, some_foes) for it in up_to(GLANCE, party.figures) if it.creature.out) // 2
    taken = sum(foe.book.against(heroes[0].book).a_round for foe in some_foes if not (foe.fleeing or foe.spellbound))
    taken = taken * len(foes) // len(some_foes)
    to_deal = sum(effort(foe, dealt // len(heroes)) for foe in foes)
    to_take = sum(effort(hero, taken // len(foes)) for hero in heroes)
    # Each foe that falls stops dealing damage.
    return 50 * to_deal * taken * (len(foes) + 1) // (dealt * to_take * len(foes))


def _can_heal(hero: Figure) -> bool:
    """On its next turn, whatever it did with its last."""
    creature = hero.creature
    for help in hero.support.heals:
        slot, limit = help.action.slot, help.action.limit
        if help.action.aim != "self" and (creature.slots_left(slot) if slot else not limit or creature.left(limit)):
            return True
    return False


def _best_round_among(hero: Figure, foes: list[Figure]) -> int:
    best = 0
    for foe in foes:
        best = max(best, best_round(hero, foe))
    return best


def _breaks(me: Figure) -> bool:
    creature = me.creature
    if me.book.fearless or not _beaten(me):
        return False
    return not ability_check(creature, "morale check", creature.sheet.modifier("wis"), NERVE_DC, me.field.scene)


def _beaten(me: Figure) -> bool:
    """Down to a quarter of its HP, Bloodied with half its side lost, or with three quarters lost."""
    creature, team = me.creature, me.team
    if 4 * creature.hp <= creature.max_hp or 4 * team.in_trouble >= 3 * team.size:
        return True
    return creature.bloodied and 2 * team.in_trouble >= team.size
