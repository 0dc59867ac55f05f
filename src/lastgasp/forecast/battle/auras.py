"""Spells such as Spirit Guardians, which catch whoever is near their caster."""

from lastgasp.forecast.battle.aiming import is_on_its_way
from lastgasp.forecast.battle.field import GLANCE, Figure
from lastgasp.forecast.battle.moves import Move
from lastgasp.forecast.battle.moving import approach
from lastgasp.forecast.battle.targets import spellbound
from lastgasp.rules.mechanics.acting import why_not
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.lists import up_to


def walk_into_auras(me: Figure) -> None:
    """Once on its turn: as it comes in, or else as the turn ends. In 2014, as it begins."""
    for caster in me.field.radiant:
        if caster.team is not me.team and caster.creature.concentration and me.caught_in != me.field.scene.round:
            for aura in caster.book.auras:
                if _catches(caster, aura, me):
                    me.caught_in = me.field.scene.round
                    caster.act_on(aura, me)


def bring_near(me: Figure, aura: Move, target: Figure) -> None:
    """Carry it to an enemy who will not come by itself. In 2024 it catches those whom it comes to cover."""
    if me.engaged or is_on_its_way(target) or me.feet_to(target) <= aura.feet:
        return
    outside = [it for it in up_to(GLANCE, target.team.figures) if me.feet_to(it) > aura.feet]
    if approach(me, target, aura.feet, False) and me.field.scene.rules.edition == 2024:
        covered = [it for it in outside if _catches(me, aura.action, it)]
        if covered:
            me.act(aura.action, up_to(aura.most, covered))


def _catches(caster: Figure, aura: Action, enemy: Figure) -> bool:
    if aura.area is None or aura.sustains != caster.creature.concentration or caster.feet_to(enemy) > aura.area.feet:
        return False
    if not enemy.stands or spellbound(enemy) or caster.is_cut_off_from(enemy):
        return False
    return why_not(caster.creature, aura, caster.field.scene) is None
