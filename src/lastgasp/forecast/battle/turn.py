"""The order in which a creature thinks through its turn."""

from typing import Final

from lastgasp.forecast.battle.auras import bring_near
from lastgasp.forecast.battle.boons import best_boon, grant, has_better_to_keep_up, take_refuge
from lastgasp.forecast.battle.care import catch_breath, tend
from lastgasp.forecast.battle.caution import give_ground, step_back, takes_cover, would_rather_escape
from lastgasp.forecast.battle.choices import Choice, at_its_best, best_of, or_in_the_thick
from lastgasp.forecast.battle.danger import parting_blows
from lastgasp.forecast.battle.daring import extra_action, regain_slot, steel_oneself, tempted
from lastgasp.forecast.battle.field import Figure
from lastgasp.forecast.battle.gambits import try_gambits
from lastgasp.forecast.battle.morale import gives_up, retreats
from lastgasp.forecast.battle.moving import (
    advance,
    can_withdraw,
    climb,
    fall_in,
    feet_short,
    slips_away,
    spread_out,
    stride_towards,
    try_to,
    withdraw,
)
from lastgasp.forecast.battle.offence import carry_out, prey_on_the_fallen
from lastgasp.forecast.battle.rationing import will_use
from lastgasp.forecast.battle.rivals import smite_worth
from lastgasp.forecast.battle.sorcery import may_quicken
from lastgasp.forecast.battle.targets import choose_target, effort, nearest_target
from lastgasp.rules.dying.desperation import is_desperate
from lastgasp.rules.mechanics.escaping import escape_dc, try_escape
from lastgasp.rules.state.actions import DASH, DISENGAGE, DODGE
from lastgasp.rules.state.lists import among

MOST_ACTIONS: Final = 4  # in a turn, however they were come by
FEW: Final = 3  # enemies, among whom it matters little where a spell is aimed
_COVER: Final = (DISENGAGE.name, DODGE.name)


def usual_turn(me: Figure) -> None:
    creature, field = me.creature, me.field
    if retreats(me) if me.team is field.party else (field.morale != "fight" and gives_up(me)):
        return
    if field.measures_on_sale and field.house.boons and tempted(me):
        steel_oneself(me)
    tend(me)
    if is_desperate(creature):
        catch_breath(me)
    if me.book.finishers:
        prey_on_the_fallen(me)
    fight_on(me, me.team is field.party)


def fight_on(me: Figure, wary: bool) -> None:
    """Spend what is left of its turn on the enemy. If it is `wary`, it may Dodge or Disengage instead."""
    creature = me.creature
    fights = creature.has_action
    if me.support.gambits or creature.sheet.true_form:
        try_gambits(me)
    for _ in range(MOST_ACTIONS):
        has_one = creature.has_action or len(creature.extra_actions) > 0
        if not ((has_one or _could_surge(me)) and creature.can_act):
            break
        target = choose_target(me)
        if target is None or not (has_one or _surge(me, target)) or not _take_action(me, target, wary):
            break
    if creature.has_action and (wary or (creature.conditions and me.engaged)) and not me.field.fight.decided():
        try_to(me, DODGE)  # charmed by its only foe, say, or with every foe out of reach
    if wary and ((creature.made and creature.made[0] in _COVER) or (me.engaged and give_ground(me))):
        fights = False
    _use_the_rest(me, fights)
    if fights and creature.can_act:
        _take_position(me)
    if me.support.refuges:
        take_refuge(me)


def _take_action(me: Figure, target: Figure, wary: bool) -> bool:
    """Returns whether it may find a use for another action."""
    support = me.support
    matchup = me.book.against(target.book)
    if me.engaged and not me.front:
        step_back(me, target)
    if me.field.measures_on_sale and tempted(me):
        regain_slot(me, target)
    choice = best_of(me, matchup.actions, target)
    if choice is None and matchup.actions and not me.crowd() and try_to(me, support.quick_dash):
        choice = best_of(me, matchup.actions, target)
    if me.engaged and not me.fights(target) and (choice is None or choice.plan.lead.aimed or not me.front):
        choice = _or_at_hand(me, choice)
    if choice is not None and (me.creature.slots or choice.plan.lead.most > 1) and me.team.enemy.standing > FEW:
        choice = or_in_the_thick(me, choice)
    worth = choice.worth if choice else 0
    boon = best_boon(me, support.slow_boons, worth) if support.slow_boons else None
    if boon is not None:
        grant(me, boon)
        return True
    if choice is None or (me.creature.has_action and _had_better_wait(me, choice)):
        _make_do(me, target)
        return False
    if wary and me.creature.has_action and takes_cover(me, choice):
        return True
    attack(me, choice)
    me.stalled = not (choice.plan.harm or me.creature.hero)
    return True


def _had_better_wait(me: Figure, choice: Choice) -> bool:
    """Until it is out of a hold, or until the flier that is after it swoops."""
    target = choice.target
    if me.creature.conditions and escape_dc(me.creature):
        return would_rather_escape(me, choice)
    if not (target.height and target.front and target.quarry is me) or me.creature.sheet.fly:
        return False
    blow = me.book.against(target.book).opportunity
    return blow is not None and blow.harm > at_its_best(me, choice) and me.creature.can_react


def attack(me: Figure, choice: Choice) -> None:
    if me.support.boons or me.book.against(choice.target.book).marks:
        _prepare(me, choice)
        if choice.made_at != me.field.fight.actions and me.creature.in_force().spell_dc:
            # With Innate Sorcery, a cantrip may now beat the crossbow, or a slight spell.
            choice = best_of(me, me.book.against(choice.target.book).actions, choice.target) or choice
    carry_out(me, choice)


def _or_at_hand(me: Figure, choice: Choice | None) -> Choice | None:
    """One who cannot get at its target, or is caught in a melee, may do better against its own opponent."""
    near = nearest_target(me)
    other = best_of(me, me.book.against(near.book).actions, near) if near and not near.spellbound else None
    return other if other is not None and (choice is None or other.worth > choice.worth) else choice


def _prepare(me: Figure, choice: Choice) -> None:
    """Rage, Innate Sorcery, Hunter's Mark and the like come before the action that they help."""
    lead, target = choice.plan.lead, choice.target
    action, matchup = lead.action, me.book.against(target.book)
    attacks = action.attack is not None and not action.slot
    if me.support.quick_boons and (attacks or (action.spell and not may_quicken(me))):
        rival = best_of(me, matchup.bonus, target)
        staying = not feet_short(me, target, lead.feet, lead.melee)
        smite = smite_worth(me, target) if lead.melee else 0
        grant(me, best_boon(me, me.support.quick_boons, max(smite, rival.worth if rival else 0), staying, action))
    if attacks and me.support.free_boons:
        grant(me, best_boon(me, me.support.free_boons))
    mark = best_of(me, matchup.marks, target) if matchup.marks and attacks else None
    if mark is not None and not (me.support.smites and lead.melee and mark.worth < smite_worth(me, target)):
        carry_out(me, mark)


def _could_surge(me: Figure) -> bool:
    could = me.field.measures_on_sale and tempted(me)
    for surge in me.support.surges:
        could = could or will_use(me, surge)
    return could and not me.creature.in_force().no_action


def _surge(me: Figure, target: Figure) -> bool:
    """A second action is not wasted on a foe that is all but down, or out of range."""
    if me.team.enemy.standing == 1 and 2 * effort(target, me.book.threat) < me.book.threat:
        return False
    matchup, stride = me.book.against(target.book), stride_towards(me, target)
    fair = [plan.lead for plan in matchup.actions if plan.lead.at_will and 2 * plan.harm >= matchup.harm > 0]
    if not any(feet_short(me, target, lead.feet, lead.melee) <= stride for lead in fair):
        return False
    if any(will_use(me, surge) and try_to(me, surge) for surge in me.support.surges):
        return True
    return me.field.measures_on_sale and extra_action(me, target)


def _make_do(me: Figure, target: Figure) -> None:
    """With nothing in range: break free, wait for a flier to swoop, close in, or else Dodge."""
    creature, scene = me.creature, me.field.scene
    if not (creature.has_action and creature.can_act):
        return
    if creature.conditions and escape_dc(creature):
        try_escape(creature, scene)
        scene.settle()
    elif target.height and not creature.sheet.fly:
        creature.has_action = False
        me.ready = True
    elif me.book.against(target.book).actions and not me.fights(target) and creature.movement_left and not me.threats():
        if abs(target.x - me.x) > creature.movement_left:
            try_to(me, DASH)
        advance(me, target)
    try_to(me, DODGE if creature.has_action else None)


def _use_the_rest(me: Figure, fights: bool) -> None:
    """Its bonus action, and auras. Only the front rank closes in for it, and not after a turn of recovery."""
    general = me.book.general
    if (general.bonus or general.free) and me.creature.can_act:
        target = me.quarry
        if target is None or not target.awake:
            target = choose_target(me)
        if target is not None:
            _harry(me, target, fights)
    if me.support.quick_boons and me.creature.has_bonus_action and not me.field.fight.decided():
        boon = best_boon(me, me.support.quick_boons)
        if boon is not None and (fights or boon.guard or boon.action.aim != "self"):
            grant(me, boon)


def _harry(me: Figure, target: Figure, fights: bool) -> None:
    may_close = me.fights(target) or (fights and me.front and not me.threats())
    matchup = me.book.against(target.book)
    choice = best_of(me, matchup.bonus, target) if me.creature.has_bonus_action else None
    if choice is not None and choice.plan.lead.action.concentration and has_better_to_keep_up(me, choice.worth):
        choice = None
    if choice is not None and not (fights or choice.plan.harm):  # a mark is for one who is attacking
        choice = None
    if choice is not None and (may_close or not choice.plan.lead.melee):
        carry_out(me, choice)
    for plan in matchup.free:
        if among(plan.lead.action, me.book.auras):
            if fights and me.creature.concentration == plan.lead.action.sustains:
                bring_near(me, plan.lead, target)
        elif (choice := best_of(me, [plan], target)) is not None:
            carry_out(me, choice)


def _take_position(me: Figure) -> None:
    """A flier, or a hero of the back rank, gets out of reach when that costs nothing.

    The back rank falls in or spreads out, and the front closes in.
    """
    flies = me.creature.sheet.fly > 0
    if flies and ((slips_away(me) and can_withdraw(me)) or not (me.front or me.engaged)):
        me.disengage()
        climb(me)
    elif me.engaged:
        if not me.front and me.creature.hero and not parting_blows(me):
            withdraw(me)
    elif not me.front:
        if me.team is not me.field.party or (me.book.auras and me.creature.concentration):
            return
        if me.team.blasted:
            spread_out(me)
        elif me.creature.moved:
            fall_in(me)
    elif me.creature.hp > 0:
        target = me.quarry
        if target is not None and target.stands and (target.book.shoots_well or not me.book.shoots_well):
            advance(me, target)
