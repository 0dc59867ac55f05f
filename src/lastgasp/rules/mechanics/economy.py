"""The action economy: whether a creature has the time for an action, and what it pays."""

from lastgasp.rules.mechanics.lasting import concentrate, inflict
from lastgasp.rules.state.actions import DASH, DISENGAGE, Action, Cost, Limit
from lastgasp.rules.state.conditions import LEGENDARY_TAKEN
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Lasting, Use
from lastgasp.rules.state.events import SlotSpent
from lastgasp.rules.state.refusals import (
    AlreadyUsed,
    CannotAct,
    NoneLeft,
    NoOpportunity,
    NotTheirTurn,
    NotWithThatAction,
    OneSlotATurn,
    OnTheirTurn,
    Refusal,
    TwiceRunning,
)
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.sheet import Made


def why_no_time(actor: Creature, action: Action, scene: Scene) -> Refusal | None:
    own_turn = scene.turn is actor
    cost = action.cost if own_turn else _cost_off_turn(actor, action)
    if cost == "death":
        return None
    if actor.master and _repeats_itself(actor, action, scene):
        return TwiceRunning(actor, action=action.name)
    if action.slot and own_turn and not may_expend_slot(actor, cost, scene):
        return OneSlotATurn(actor)
    if cost == "reaction" and action.cost == "action" and (bar := actor.in_force().no_opportunity):
        return NoOpportunity(actor, condition=bar)
    if cost == "reaction":
        return None if actor.can_react else AlreadyUsed(actor, what="reaction")
    if cost == "legendary":
        return OnTheirTurn(actor) if own_turn else _why_no_legendary_action(actor, action)
    if cost == "action" and (actor.has_action or _made_with(actor, action)):
        return None
    if cost == "action" and actor.extra_actions:
        if _extra_action_for(actor, action):
            return None
        use = actor.extra_actions[0]
        return NotWithThatAction(actor, action=action.name, use="anything but magic" if use == "no magic" else use)
    if not own_turn:
        return None if _is_aura(action) else NotTheirTurn(actor)
    if cost == "action":
        return AlreadyUsed(actor, what="action")
    return AlreadyUsed(actor, what="bonus action") if cost == "bonus" and not actor.has_bonus_action else None


def _repeats_itself(lair: Creature, action: Action, scene: Scene) -> bool:
    """Ruling: a lair with only one action may."""
    return lair.spent.get(_last_round_of(action)) == scene.round - 1 and len(lair.sheet.actions) > 1


def _last_round_of(action: Action) -> str:
    """Under which a lair notes, among its uses, when it took this action."""
    return f"last round of {action.name}"


def _why_no_legendary_action(actor: Creature, action: Action) -> Refusal | None:
    if actor.legendary_spent + action.legendary_cost > actor.sheet.legendary_uses:
        return NoneLeft(actor, what="legendary actions")
    return AlreadyUsed(actor, what="legendary action for this turn") if actor.has(LEGENDARY_TAKEN.name) else None


def _is_aura(action: Action) -> bool:
    """An area such as Spirit Guardians, which catches whoever walks into it, on anyone's turn."""
    return action.cost == "free" and action.area is not None and (action.limit is None or action.limit.per == "turn")


def continues_routine(actor: Creature, action: Action) -> bool:
    """Whether this is one more attack of the Multiattack or Extra Attack that it has begun."""
    return _made_with(actor, action) is not None


def _made_with(actor: Creature, action: Action) -> Made | None:
    ways = actor.sheet.follows.get(action.name) if actor.made and actor.sheet.routines else None
    if ways is not None:
        for before, after in ways:
            if len(before) == len(actor.made) and before == actor.made:
                return None if actor.in_force().one_attack else after
    return None


def _cost_off_turn(actor: Creature, action: Action) -> Cost:
    """A melee attack on another's turn is an opportunity attack."""
    if action.cost == "action" and not actor.extra_actions:
        attack = action.attack
        if attack and attack.reach and not action.spell and not continues_routine(actor, action):
            return "reaction"
    return action.cost


def _extra_action_for(actor: Creature, action: Action) -> Use | None:
    """The narrowest that it has which will do. One good for a single attack is kept while a whole action is left."""
    has = actor.extra_actions
    is_attack = action.attack is not None and not action.spell and action.times == 1
    is_quick = action.name == DASH.name or action.name == DISENGAGE.name
    has_more = actor.has_action or any(use != has[0] for use in has)
    wastes_attacks = has_more and action.name in actor.sheet.follows
    if "one attack" in has and (is_quick or (is_attack and not wastes_attacks)):
        return "one attack"
    if "attack or magic" in has and (action.aim == "enemy" or action.spell or action.magical):
        return "attack or magic"
    if "no magic" in has and not (action.spell or action.magical):
        return "no magic"
    return "any" if "any" in has else None


def may_expend_slot(caster: Creature, cost: Cost, scene: Scene) -> bool:
    """One slot a turn in 2024. In 2014 there can be two, unless one of them takes the bonus action."""
    if not caster.cast_with_slot:
        return True
    return scene.rules.edition == 2014 and cost != "bonus" and caster.has_bonus_action


def pay(actor: Creature, action: Action, points: int, scene: Scene) -> None:
    if action.limit and (scene.turn is actor or not _is_aura(action)):
        spend(actor, action.limit, scene, points)
    if action.slot:
        expend_slot(actor, action.slot, scene)
    if action.concentration:
        concentrate(actor, action.name, scene, action.level)
    if not scene.round:
        return
    if actor.master:
        actor.spent[_last_round_of(action)] = scene.round
    cost = action.cost if scene.turn is actor else _cost_off_turn(actor, action)
    if cost == "action":
        _spend_action(actor, action)
    elif cost == "bonus":
        actor.has_bonus_action = False
    elif cost == "reaction":
        react(actor, scene)
    elif cost == "legendary":
        actor.legendary_spent += action.legendary_cost
        if scene.turn:
            inflict(actor, Lasting(LEGENDARY_TAKEN, "end", scene.turn.id, turns=0), scene, quietly=True)


def spend(creature: Creature, limit: Limit, scene: Scene, uses: int = 1) -> None:
    """Outside a fight no turn would bring a once-a-turn use back, so none is counted."""
    if scene.round or limit.per != "turn":
        creature.spend(limit, uses)


def react(creature: Creature, scene: Scene) -> None:
    if scene.round:
        creature.extra_reactions_spent += not creature.has_reaction
        creature.has_reaction = False


def _spend_action(actor: Creature, action: Action) -> None:
    if actor.made and (made := _made_with(actor, action)):
        actor.made = made
        return
    use = _extra_action_for(actor, action) if actor.extra_actions else None
    if use != "one attack":
        actor.made = (action.name,)
    if use and not (use == "any" and actor.has_action):
        actor.spend_extra_action(use)
        _drop_what_gave(actor, use)
    else:
        actor.has_action = False


def _drop_what_gave(actor: Creature, use: Use) -> None:
    """An effect that is only an action for this turn is used up with it."""
    for held in actor.conditions:
        if held.until == "end" and not held.turns and held.condition.parts() == {"extra_actions": (use,)}:
            actor.conditions = tuple([other for other in actor.conditions if other is not held])
            return


def expend_slot(caster: Creature, level: int, scene: Scene) -> None:
    caster.change_slots(level, -1)
    caster.cast_with_slot |= scene.turn is caster
    if scene.watched:
        scene.tell(SlotSpent(caster, level, caster.slots_left(level)))


def cast(caster: Creature, level: int, scene: Scene) -> None:
    """Expend a slot on a spell that is played away from the program."""
    if not caster.can_act:
        scene.refuse(CannotAct(caster))
    if not caster.slots_left(level):
        scene.refuse(NoneLeft(caster, what=f"level {level} slot"))
    expend_slot(caster, level, scene)
