"""What the enemies around a creature can do to it."""

from lastgasp.forecast.battle.field import GLANCE, Figure
from lastgasp.forecast.battle.moves import Move
from lastgasp.forecast.battle.worth import HP
from lastgasp.rules.dying.desperation import failures_to_collapse, is_desperate
from lastgasp.rules.state.lists import up_to
from lastgasp.rules.state.rolls import WEAPON_ATTACK
from lastgasp.rules.state.terms import DISADVANTAGE


def margin(me: Figure) -> int:
    """The damage that would drop it, or in Desperation kill it."""
    creature = me.creature
    return HP * (creature.temp_hp + (creature.hp if creature.hp > 0 else creature.hp - me.floor))


def is_after(enemy: Figure, me: Figure) -> bool:
    """Whether one that it is engaged with can be expected to attack it next."""
    return (enemy.quarry is me or len(enemy.engaged) == 1) and enemy.creature.can_act


def incoming(me: Figure) -> int:
    """The damage to expect, before its next turn, from those that it is engaged with."""
    total = 0
    for enemy in me.engaged:
        if is_after(enemy, me):
            total += enemy.book.against(me.book).harm
    return total


def from_afar(me: Figure) -> int:
    """The same from archers and swooping fliers who have picked it out."""
    total = 0
    for enemy in up_to(GLANCE, me.team.enemy.figures):
        if enemy.quarry is me and enemy.creature.can_act:
            total += enemy.book.against(me.book).harm
    return total


def is_hampered(attacker: Figure) -> bool:
    """Whether it attacks with Disadvantage, whomever it attacks."""
    creature = attacker.creature
    if not (creature.conditions or creature.hp <= 0):
        return False
    in_force = creature.in_force()
    return len(in_force.rolls) > 0 and in_force.on(WEAPON_ATTACK).edge == DISADVANTAGE


def chance_of(usual: int, enough: int) -> int:
    """Roughly and in percent, that dice which usually deal so much damage deal `enough`."""
    if 5 * usual <= enough:
        return 0
    ratio = min(1000, 100 * usual // max(1, enough))
    odds = ratio * ratio * ratio
    return 100 * odds // (1_000_000 + odds)


def parting_blows(me: Figure) -> int:
    """The damage to expect for walking away."""
    return sum(blow.harm for blow in _opportunities(me, me.threats()))


def could_fell(me: Figure, enemies: list[Figure]) -> bool:
    """Whether their opportunity attacks could put it down."""
    blows = _opportunities(me, enemies)
    if not blows:
        return False
    if is_desperate(me.creature) and failures_to_collapse(me.creature) <= 1:
        return True
    return sum(blow.at_worst for blow in blows) >= margin(me)


def _opportunities(me: Figure, enemies: list[Figure]) -> list[Move]:
    blows = []
    for enemy in enemies:
        blow = enemy.book.against(me.book).opportunity
        able = enemy.creature.can_react and not (enemy.fleeing or enemy.creature.in_force().no_opportunity)
        if blow is not None and able:
            blows.append(blow)
    return blows
