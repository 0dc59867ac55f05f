"""Taking an action: whether a creature may, what it pays, and what is then owed."""

from dataclasses import dataclass

from lastgasp.rules.actions import Action, Cost, Heal, Limit, Revive, Stabilize
from lastgasp.rules.attacks import Strike, origin_of
from lastgasp.rules.conditions import LEGENDARY_TAKEN, Lasting
from lastgasp.rules.creature import Creature
from lastgasp.rules.events import Immune, SlotSpent, Used
from lastgasp.rules.ground import Situation
from lastgasp.rules.lasting import concentrate, inflict, lift
from lastgasp.rules.outcomes import apply
from lastgasp.rules.refusals import (
    AlreadyUsed,
    CannotAct,
    CannotCast,
    HasMoved,
    IsDead,
    NeedsCondition,
    NoBonusAction,
    NoneLeft,
    NoTarget,
    NotDead,
    NotDying,
    NotHeld,
    NotTheirTurn,
    OneSlotATurn,
    OnlyAtDeath,
    OnlyAttackOrMagic,
    OnTheirTurn,
    OutOfRange,
    Refusal,
    TooManyTargets,
    WrongType,
)
from lastgasp.rules.saves import check_test, roll
from lastgasp.rules.scene import Due, Scene
from lastgasp.rules.sheet import Made


def use(
    actor: Creature,
    action: Action,
    targets: list[Creature],
    scene: Scene,
    situation: Situation | None = None,
    points: int = 0,
) -> None:
    """Pay for an action and owe its rolls.

    Rays and darts go round the targets in turn. `situation` replaces what the ground knows. `points` is how much
    of a pool such as Lay on Hands to spend: by default, what the target is missing.
    """
    if action.aim == "self":
        targets = [actor]
    elif action.times == 1 and len(targets) > 1:
        targets = list(dict.fromkeys(targets))
    if action.area and action.only_type:
        targets = [target for target in targets if _is_of_type(target, action)]
    if action.stronger:
        action = as_kept_up(actor, action)
    if refusal := why_not(actor, action, scene):
        scene.refuse(refusal)
    if len(targets) != 1 and action.area is None:
        scene.refuse(_why_not_so_many(actor, action, len(targets)))
    for target in targets:
        if refusal := why_not_on(target, action, situation):
            scene.refuse(refusal)
    points = _points(actor, action, targets, points, scene) if action.limit else action.spends
    if scene.watched:
        scene.tell(Used(actor, action, targets))
    _pay(actor, action, points, scene)
    if actor.conditions and not scene.overruling and _is_charmed(actor):
        targets = _without_charmers(actor, action, targets, scene)

    if action.on_self:
        scene.owe(actor, Perform(action, (), points))
    if action.attack:
        for target in _in_turn(targets, action.times) if action.times > len(targets) else targets:
            scene.owe(actor, Strike(action, target.id, situation, scene.overruling))
    elif action.times > 1:
        for target in _in_turn(targets, action.times):
            scene.owe(actor, Perform(action, (target.id,), points))
    elif targets and action.effects:
        scene.owe(actor, Perform(action, tuple([target.id for target in targets]), points))


def _in_turn(targets: list[Creature], times: int) -> list[Creature]:
    return (targets * times)[:times]


def _why_not_so_many(actor: Creature, action: Action, count: int) -> Refusal | None:
    if action.effects and not count:
        return NoTarget(actor, action=action.name)
    most = max(action.targets, action.times)
    return TooManyTargets(actor, action=action.name, most=most) if count > most else None


def spares(actor: Creature, action: Action, target: Creature) -> bool:
    """A charmed creature cannot aim anything harmful at its charmer."""
    return action.aim == "enemy" and action.area is None and actor.has_from("charmed", target.id)


def _is_charmed(creature: Creature) -> bool:
    for lasting in creature.conditions:  # noqa: SIM110
        if lasting.condition.name == "charmed":
            return True
    return False


def _without_charmers(actor: Creature, action: Action, targets: list[Creature], scene: Scene) -> list[Creature]:
    charmers = [target for target in targets if spares(actor, action, target)]
    for charmer in charmers:
        scene.tell(Immune(charmer, f"{action.name} from {actor.name}, whom it has charmed"))
    return [target for target in targets if target not in charmers]


def as_kept_up(actor: Creature, action: Action) -> Action:
    """An action that carries on a spell is as strong as the slot that the spell was cast with."""
    for lasting in actor.conditions:
        if lasting.condition.name == action.needs and 0 < lasting.condition.upcast <= len(action.stronger):
            return action.stronger[lasting.condition.upcast - 1]
    return action


def why_not(actor: Creature, action: Action, scene: Scene) -> Refusal | None:
    """What keeps a creature from taking an action now, whatever the target."""
    if action.cost == "death":
        if not actor.dead:
            return OnlyAtDeath(actor, action=action.name)
    elif not actor.can_act:
        return CannotAct(actor)
    if action.limit and actor.left(action.limit) < action.spends:
        return NoneLeft(actor, what=action.limit.name)
    if action.slot and not actor.slots_left(action.slot):
        return NoneLeft(actor, what=f"level {action.slot} slot")
    if action.needs and not actor.has(action.needs):
        return NeedsCondition(actor, action=action.name, condition=action.needs)
    if action.standing_still and actor.moved:
        return HasMoved(actor, action=action.name)
    if action.spell or action.cost == "bonus":
        for row in actor.in_force():
            if row.no_spells and action.spell:
                return CannotCast(actor, condition=row.name)
            if row.no_bonus_action and action.cost == "bonus":
                return NoBonusAction(actor)
    return _why_no_time(actor, action, scene) if scene.round else None


def why_not_on(target: Creature, action: Action, situation: Situation | None = None) -> Refusal | None:
    kind = type(action.effects[0]) if action.effects else None
    if target.status == "dead":
        if kind is not Revive:
            return IsDead(target)
    elif kind is Revive:
        return NotDead(target)
    if kind is Stabilize and not target.in_peril:
        return NotDying(target)
    if action.only_type and not _is_of_type(target, action):
        return WrongType(target, action=action.name, type=action.only_type)
    if action.needs_target and not any(target.has(condition) for condition in action.needs_target):
        return NeedsCondition(target, action=action.name, condition=" or ".join(action.needs_target))
    if situation and situation.feet > farthest(action):
        return OutOfRange(target, feet=situation.feet, action=action.name, most=farthest(action))
    return None


def _is_of_type(target: Creature, action: Action) -> bool:
    return action.only_type in target.sheet.type  # a sheet may say "humanoid (elf)"


def farthest(action: Action) -> int:
    attack = action.attack
    if attack:
        return max(attack.reach, attack.range, attack.long_range)
    return action.range + (action.area.feet if action.area else 0)


def continues_routine(actor: Creature, action: Action) -> bool:
    """Whether this is one more attack of the Multiattack or Extra Attack that it has begun."""
    return _made_with(actor, action) is not None


def _made_with(actor: Creature, action: Action) -> Made | None:
    following = actor.sheet.next_attacks.get(actor.made)
    return None if following is None else following.get(action.name)


def _cost_off_turn(actor: Creature, action: Action) -> Cost:
    """A melee attack on another's turn is an opportunity attack."""
    if action.cost == "action" and not actor.extra_actions:
        attack = action.attack
        if attack and attack.reach and not action.spell and not continues_routine(actor, action):
            return "reaction"
    return action.cost


def _why_no_time(actor: Creature, action: Action, scene: Scene) -> Refusal | None:
    own_turn = scene.turn is actor
    cost = action.cost if own_turn else _cost_off_turn(actor, action)
    if cost == "death":
        return None
    if action.slot and own_turn and not may_expend_slot(actor, cost, scene):
        return OneSlotATurn(actor)
    if cost == "reaction":
        return None if actor.can_react else AlreadyUsed(actor, what="reaction")
    if cost == "legendary":
        if own_turn:
            return OnTheirTurn(actor)
        if actor.legendary_spent + action.legendary_cost > actor.sheet.legendary_uses:
            return NoneLeft(actor, what="legendary actions")
        return AlreadyUsed(actor, what="legendary action for this turn") if actor.has(LEGENDARY_TAKEN.name) else None
    if cost == "action" and (actor.has_action or _made_with(actor, action)):
        return None
    if cost == "action" and actor.extra_actions:
        free = actor.extra_actions > len(_bought_actions(actor)) or _is_attack_or_magic(action)
        return None if free else OnlyAttackOrMagic(actor, action=action.name)
    if not own_turn:
        return NotTheirTurn(actor)
    if cost == "action":
        return AlreadyUsed(actor, what="action")
    return AlreadyUsed(actor, what="bonus action") if cost == "bonus" and not actor.has_bonus_action else None


def _bought_actions(actor: Creature) -> list[Lasting]:
    return [lasting for lasting in actor.conditions if lasting.condition.attack_or_magic]


def _is_attack_or_magic(action: Action) -> bool:
    return action.aim == "enemy" or action.spell or action.magical


def may_expend_slot(caster: Creature, cost: Cost, scene: Scene) -> bool:
    """One slot a turn in 2024. In 2014 there can be two, unless one of them takes the bonus action."""
    if not caster.cast_with_slot:
        return True
    return scene.rules.edition == 2014 and cost != "bonus" and caster.has_bonus_action


def _points(actor: Creature, action: Action, targets: list[Creature], asked: int, scene: Scene) -> int:
    first = action.effects[0] if action.effects else None
    if not (action.limit and targets and isinstance(first, Heal) and first.from_pool):
        return action.spends
    left = actor.left(action.limit)
    if asked > left:
        scene.refuse(NoneLeft(actor, what=f"{asked} points of {action.limit.name}"))
    return asked or max(1, min(left, targets[0].max_hp - targets[0].hp))


def _pay(actor: Creature, action: Action, points: int, scene: Scene) -> None:
    if action.limit:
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


@dataclass(init=False)
class Perform(Due):
    """An action that is not an attack. With no targets, it is what the action does to the actor."""

    action: Action
    targets: tuple[int, ...]
    points: int = 0

    def __init__(self, action: Action, targets: tuple[int, ...], points: int = 0) -> None:
        self.action = action
        self.targets = targets
        self.points = points

    def why(self) -> str:
        return self.action.name

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        return creature.dead and self.action.cost != "death"

    def resolve(self, creature: Creature, scene: Scene) -> None:
        origin = origin_of(creature, self.action)
        origin.points = self.points
        if self.targets:
            targets = [scene.creatures[id] for id in self.targets if id in scene.creatures]
            apply(self.action.effects, origin, targets, scene)
        else:
            apply(self.action.on_self, origin, [creature], scene)


def escape_dc(creature: Creature) -> int:
    """Of the hold that it is in, or 0."""
    return max([lasting.escape_dc for lasting in creature.conditions], default=0)


def try_escape(creature: Creature, scene: Scene) -> None:
    """Its action, to break out of a grapple or a web."""
    if not escape_dc(creature):
        scene.refuse(NotHeld(creature))
    action = Action("Escape", aim="self")
    scene.refuse(why_not(creature, action, scene))
    _pay(creature, action, 0, scene)
    scene.owe(creature, Escape())


@dataclass
class Escape(Due):
    def why(self) -> str:
        return "check to escape"

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        return not escape_dc(creature)

    def resolve(self, creature: Creature, scene: Scene) -> None:
        bonus = max(creature.sheet.skill("athletics", "str"), creature.sheet.skill("acrobatics", "dex"))
        test = check_test(creature, self.why(), bonus, escape_dc(creature))
        for hold in creature.conditions:
            test.edge |= hold.condition.escapes
        if roll(creature, test, scene).passed:
            lift(creature, lambda lasting: lasting.escape_dc > 0, scene)
