"""Whom an action can be used on, and whom an area catches."""

from typing import Final

from lastgasp.forecast.battle.field import APART, GLANCE, Figure
from lastgasp.forecast.battle.moves import Move
from lastgasp.forecast.battle.targets import worth_attacking
from lastgasp.forecast.battle.team import Team
from lastgasp.rules.mechanics.acting import why_not_on
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.lists import among, up_to

CROWD: Final = 3 * GLANCE  # how many are looked over for an area


def is_on_its_way(enemy: Figure) -> bool:
    return enemy.front and not enemy.engaged and enemy.creature.can_act


def waits_for(me: Figure, move: Move, target: Figure) -> bool:
    """An aura is cast where its caster stands, if they are in a melee or the enemy are on their way."""
    return move.radiates and (len(me.engaged) > 0 or is_on_its_way(target))


def suits(me: Figure, move: Move, target: Figure) -> bool:
    creature = target.creature
    if move.inflicts and not creature.can_act and (move.curbs or not target.stands):
        return False
    if creature.conditions and _is_spent_on(me, move, creature):
        return False
    if move.inflicts and move.inflicts in creature.sheet.condition_immune:
        return False
    if move.kills_at and creature.hp > move.kills_at:
        return False
    if (creature.out or creature.gone) and (creature.dead or (creature.sheet.undying and not move.searing)):
        return False
    return not (move.choosy or me.field.divided) or why_not_on(creature, move.action, by=me.creature) is None


def _is_spent_on(me: Figure, move: Move, creature: Creature) -> bool:
    if move.inflicts and creature.has(move.inflicts):
        return True
    return move.withstood != "" and creature.has_from(move.withstood, me.creature.id)


def caught(me: Figure, move: Move, target: Figure) -> list[Figure]:
    """The target and those near it.

    An area misses friends, and so half the enemies in melee or in another rank. It is aimed wide of the spellbound too,
    and loses a place for each.
    """
    action = move.action
    area = action.area
    found = [] if waits_for(me, move, target) else [target]
    room, awkward_ones = move.most, 0
    others = up_to(CROWD, target.team.figures)
    for enemy in me.engaged + others if me.engaged else others:
        if len(found) >= room:
            break
        if among(enemy, found) or not enemy.stands or not suits(me, move, enemy):
            continue
        if enemy.spellbound:
            room -= area is not None and not area.spares_allies
        elif area is None or area.shape == "emanation":
            if me.feet_to(enemy) <= move.feet:
                found.append(enemy)
        elif abs(enemy.x - target.x) <= area.feet and me.feet_to(enemy) <= max(move.feet, action.range + area.feet):
            among_friends = not area.spares_allies and enemy.crowd() > me.fights(enemy)
            awkward = among_friends or abs(enemy.x - target.x) >= APART
            awkward_ones += awkward
            if not awkward or awkward_ones % 2:
                found.append(enemy)
    return found


def in_the_thick(me: Figure) -> Figure | None:
    """The enemy with most others near it. Of those, one who is in no melee, and then the healthiest."""
    enemies = [it for it in up_to(GLANCE, me.team.enemy.figures) if it.creature.can_act]
    found: Figure | None = None
    highest = 0
    for enemy in enemies:
        near = sum(1 for other in enemies if abs(other.x - enemy.x) < APART)
        rank = 1000 * (2 * near + (not enemy.engaged)) + enemy.creature.hp
        if rank > highest and worth_attacking(me, enemy):
            found, highest = enemy, rank
    return found


def on_their_way(team: Team, caught_already: list[Figure]) -> int:
    """How many more can be expected to walk into an aura."""
    return sum(1 for it in up_to(GLANCE, team.figures) if is_on_its_way(it) and not among(it, caught_already))
