"""Carrying out the attack or spell that was chosen."""

from lastgasp.forecast.battle.aiming import caught, suits, waits_for
from lastgasp.forecast.battle.auras import take_the_middle, walk_into_auras
from lastgasp.forecast.battle.choices import Choice
from lastgasp.forecast.battle.daring import before_blow
from lastgasp.forecast.battle.field import APART, GLANCE, Figure
from lastgasp.forecast.battle.moves import Move
from lastgasp.forecast.battle.moving import advance, approach
from lastgasp.forecast.battle.rationing import will_use
from lastgasp.forecast.battle.sorcery import enhanced
from lastgasp.forecast.battle.targets import choose_target, effort, worth_attacking, worth_subduing
from lastgasp.rules.mechanics.acting import why_not_on
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.creature import stands
from lastgasp.rules.state.lists import among, up_to


def carry_out(me: Figure, choice: Choice) -> None:
    """When the target falls in the middle of a Multiattack, the rest goes to another."""
    target: Figure | None = choice.target
    for step in choice.plan.steps:
        if target is not None and (not stands(target.creature) or (me.field.divided and me.is_cut_off_from(target))):
            if me.field.fight.decided():
                return
            target = target if worth_attacking(me, target) else choose_target(me)
        if target is None:
            return
        me.quarry = me.team.focus = target
        for move in step:
            # What was just chosen needs no second look, unless something has happened since.
            vetted = move is choice.plan.lead and choice.made_at == me.field.fight.actions and target is choice.target
            if (vetted or (move.worth and _can_use(me, move, target))) and _make(me, move, target):
                break
        else:
            if step and step[0].action.barred == "on its captive":
                _turn_on_another(me, step[0], target)


def prey_on_the_fallen(me: Figure) -> None:
    """One that feeds on the dying does so whatever its temper, unless that is merciful."""
    if me.field.temper == "merciful":
        return
    for action in me.book.finishers:
        for enemy in me.engaged:
            fallen = enemy.creature.hp <= 0 and enemy.creature.present
            if fallen and me.feet_to(enemy) <= action.range and will_use(me, action):
                me.act_on(action, enemy)


def _turn_on_another(me: Figure, move: Move, captive: Figure) -> None:
    """A crocodile's tail goes to someone who is not in its jaws."""
    for enemy in me.engaged + up_to(GLANCE, me.team.enemy.figures):
        if enemy is not captive and worth_attacking(me, enemy) and _can_use(me, move, enemy) and _make(me, move, enemy):
            return


def _make(me: Figure, move: Move, target: Figure) -> bool:
    action = move.action
    fight = me.field.fight
    actions_before = fight.actions
    there = waits_for(me, move, target) or approach(me, target, move.feet, move.melee)
    if there and move.radiates and move.feet >= APART:
        take_the_middle(me, move.feet)
    if not there and move.farthest > move.feet and me.creature.can_act:
        advance(me, target)
        there = me.feet_to(target) <= move.farthest
    if not there:
        return False
    if me.field.radiant and me.creature.moved and me.field.scene.turn is me.creature:
        walk_into_auras(me)
    # An opportunity attack on the way may have changed things.
    if fight.actions != actions_before and not _can_use(me, move, target):
        return False
    if action.slot and me.support.metamagic:
        move = enhanced(me, move, target)
        action = move.action
    if me.field.measures_on_sale:
        before_blow(me, move, target)
    me.subdues = move.melee and target.creature.hp <= 0 and worth_subduing(me, target, move.blow)
    if action.times > 1 and action.area is None:
        me.act(action, _shared_out(me, move, target))
    elif move.most > 1:
        me.act(action, caught(me, move, target))
    else:
        me.act_on(action, target)
    me.charged = me.subdues = False
    for sweep in me.book.sweeps:
        _sweep_on(me, sweep)
    return True


def _sweep_on(me: Figure, sweep: Action) -> None:
    """Cleave and the like go to a second enemy that it is fighting."""
    for enemy in me.engaged:
        if enemy.stands and will_use(me, sweep) and not why_not_on(enemy.creature, sweep, by=me.creature):
            me.act_on(sweep, enemy)
            return


def _shared_out(me: Figure, move: Move, target: Figure) -> list[Figure]:
    """A target for each ray or dart: the first gets as many as should put it down, and so on."""
    rays = move.action.times
    aims: list[Figure] = []
    for enemy in [target, *up_to(GLANCE, target.team.figures)]:
        if enemy is target or (enemy.awake and me.feet_to(enemy) <= move.feet and suits(me, move, enemy)):
            needed = effort(enemy, me.book.threat) * rays // max(1, move.harm) + 1
            if not among(enemy, aims):
                aims += [enemy] * min(needed, rays - len(aims))
        if len(aims) == rays:
            break
    aims += [target] * (rays - len(aims))
    return [target] if aims.count(target) == rays else aims


def _can_use(me: Figure, move: Move, target: Figure) -> bool:
    return will_use(me, move.action) and suits(me, move, target)
