"""The action economy: whether a creature has the time for an action, and what it pays."""

from lastgasp.rules.actions import Action, Cost, Limit
from lastgasp.rules.conditions import LEGENDARY_TAKEN, Lasting
from lastgasp.rules.creature import Creature
from lastgasp.rules.events import SlotSpent
from lastgasp.rules.lasting import concentrate, inflict
from lastgasp.rules.refusals import (
    AlreadyUsed,
    CannotAct,
    NoneLeft,
    NotTheirTurn,
    OneSlotATurn,
    OnlyAttackOrMagic,
    OnTheirTurn,
    Refusal,
)
from lastgasp.rules.scene import Scene
from lastgasp.rules.sheet import Made


def why_no_time(actor: Creature, action: Action, scene: Scene) -> Refusal | None:
    own_turn = scene.turn is actor
    cost = action.cost if own_turn else _cost_off_turn(actor, action)
    if cost == "death":
        return None
    if action.slot and own_turn and not _may_expend_slot(actor, cost, scene):
        return OneSlotATurn(actor)
    if cost == "reaction":
        return None if actor.can_react else AlreadyUsed(actor, what="reaction")
    if cost == "legendary":
        return OnTheirTurn(actor) if own_turn else _why_no_legendary_action(actor, action)
    if cost == "action" and (actor.has_action or _made_with(actor, action)):
        return None
    if cost == "action" and actor.extra_actions:
        good_for_it = actor.extra_actions > len(_bought_actions(actor)) or _is_attack_or_magic(action)
        return None if good_for_it else OnlyAttackOrMagic(actor, action=action.name)
    if not own_turn:
        return None if _is_aura(action) else NotTheirTurn(actor)
    if cost == "action":
        return AlreadyUsed(actor, what="action")
    return AlreadyUsed(actor, what="bonus action") if cost == "bonus" and not actor.has_bonus_action else None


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
    following = actor.sheet.next_attacks.get(actor.made)
    if following is None:
        return None
    for lasting in actor.conditions:
        if lasting.condition.one_attack:
            return None
    return following.get(action.name)


def _cost_off_turn(actor: Creature, action: Action) -> Cost:
    """A melee attack on another's turn is an opportunity attack."""
    if action.cost == "action" and not actor.extra_actions:
        attack = action.attack
        if attack and attack.reach and not action.spell and not continues_routine(actor, action):
            return "reaction"
    return action.cost


def _bought_actions(actor: Creature) -> list[Lasting]:
    return [lasting for lasting in actor.conditions if lasting.condition.attack_or_magic]


def _is_attack_or_magic(action: Action) -> bool:
    return action.aim == "enemy" or action.spell or action.magical


def _may_expend_slot(caster: Creature, cost: Cost, scene: Scene) -> bool:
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
        concentrate(actor, action.name, scene)
    if not scene.round:
        return
    cost = action.cost if scene.turn is actor else _cost_off_turn(actor, action)
    if cost == "action":
        _spend_action(actor, action)
    elif cost == "bonus":
        actor.has_bonus_action = False
    elif cost == "reaction":
        actor.has_reaction = False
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
        creature.has_reaction = False


def _spend_action(actor: Creature, action: Action) -> None:
    if actor.made and (made := _made_with(actor, action)):
        actor.made = made
        return
    actor.made = (action.name,)
    if actor.extra_actions and _is_attack_or_magic(action) and (bought := _bought_actions(actor)):
        # Spent first, which leaves the action that is good for anything.
        actor.conditions = tuple([lasting for lasting in actor.conditions if lasting is not bought[0]])
        actor.extra_actions -= 1
    elif actor.has_action:
        actor.has_action = False
    else:
        actor.extra_actions = max(0, actor.extra_actions - 1)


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
