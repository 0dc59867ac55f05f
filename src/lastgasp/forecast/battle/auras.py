"""Spells such as Spirit Guardians, which catch whoever is near their caster."""

from typing import Final

from lastgasp.forecast.battle.aiming import is_on_its_way
from lastgasp.forecast.battle.field import A_STEP, APART, GLANCE, Figure
from lastgasp.forecast.battle.moves import Move
from lastgasp.forecast.battle.moving import approach, walk
from lastgasp.rules.mechanics.acting import why_not
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.lists import up_to

ROUND_A_FOE: Final = 2 * A_STEP  # feet, without leaving its reach


def walk_into_auras(me: Figure) -> None:
    """Once on its turn: as it comes in, or else as the turn ends. In 2014, as it begins."""
    for caster in me.field.radiant:
        if caster.team is not me.team and caster.creature.concentration and me.caught_in != me.field.scene.round:
            for aura in caster.book.auras:
                if _catches(caster, aura, me):
                    me.caught_in = me.field.scene.round
                    caster.act_on(aura, me)


def bring_near(me: Figure, aura: Move, target: Figure) -> None:
    """Carry it to the most enemies. In 2024 it catches those whom it comes to cover."""
    outside = [it for it in up_to(GLANCE, target.team.figures) if me.feet_to(it) > aura.feet]
    if aura.feet >= APART:
        take_the_middle(me, aura.feet)
    elif not (me.engaged or is_on_its_way(target)):
        approach(me, target, aura.feet, False)
    if me.field.scene.rules.edition == 2024:
        covered = [it for it in outside if _catches(me, aura.action, it)]
        if covered:
            me.act(aura.action, up_to(aura.most, covered))


def take_the_middle(me: Figure, feet: int) -> None:
    """Stand within so many feet of the most enemies, or of the friends whom they are making for."""
    enemies = [it for it in up_to(GLANCE, me.team.enemy.figures) if it.awake]
    places = [it.x for it in enemies if not is_on_its_way(it)]
    if len(places) < len(enemies):
        places += [it.x + A_STEP * me.team.facing for it in up_to(GLANCE, me.team.figures) if it.stands]
    stride = min(me.stride, ROUND_A_FOE) if me.engaged else me.stride
    best, most = me.x, 0
    for step in range(0, stride + 1, A_STEP):
        for x in (me.x - step * me.team.facing, me.x + step * me.team.facing):
            covered = sum(1 for place in places if abs(place - x) <= feet)
            if covered > most:
                best, most = x, covered
    walk(me, best, abs(best - me.x))


def _catches(caster: Figure, aura: Action, enemy: Figure) -> bool:
    if aura.area is None or aura.sustains != caster.creature.concentration or caster.feet_to(enemy) > aura.area.feet:
        return False
    if not enemy.awake or caster.is_cut_off_from(enemy):
        return False
    return why_not(caster.creature, aura, caster.field.scene) is None
