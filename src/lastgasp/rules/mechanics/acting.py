"""Taking an action: whether a creature may, on whom, and what is then owed."""

from dataclasses import dataclass

from mypy_extensions import mypyc_attr

from lastgasp.rules.mechanics.attacks import Strike, gets_past_wards, origin_of
from lastgasp.rules.mechanics.economy import pay, why_no_time
from lastgasp.rules.mechanics.lasting import trigger
from lastgasp.rules.mechanics.outcomes import apply
from lastgasp.rules.mechanics.reach import all_inside, can_reach
from lastgasp.rules.state.actions import Action, Heal, Inflict, Revive, Stabilize
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.events import Used
from lastgasp.rules.state.ground import Situation
from lastgasp.rules.state.lists import among
from lastgasp.rules.state.refusals import (
    AnothersCaptive,
    CannotAct,
    CannotCast,
    Charmed,
    Full,
    HasMoved,
    IsDead,
    NeedsCondition,
    NoAction,
    NoBonusAction,
    NoneLeft,
    NoTarget,
    NotDead,
    NotDying,
    NotOnItself,
    OnceATurn,
    OnlyAtDeath,
    OutOfRange,
    OutOfReach,
    OwnCaptive,
    Refusal,
    SameTarget,
    TakesTooLong,
    TooLongDead,
    TooManyTargets,
    WrongType,
)
from lastgasp.rules.state.scene import Due, Scene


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
        targets = _once_each(targets)
    if action.area and not all(_is_caught(target, action, actor, scene) for target in targets):
        targets = [target for target in targets if _is_caught(target, action, actor, scene)]
    if action.stronger:
        action = as_kept_up(actor, action)
    if refusal := why_not(actor, action, scene):
        scene.refuse(refusal)
    if len(targets) != 1 and action.area is None:
        scene.refuse(_why_not_so_many(actor, action, len(targets)))
    for target in targets:
        if refusal := why_not_on(target, action, situation, actor):
            scene.refuse(refusal)
    points = _points(actor, action, targets, points, scene) if action.limit else action.spends
    if scene.watched:
        scene.tell(Used(actor, action, targets))
    pay(actor, action, points, scene)
    if actor.conditions and (action.spell or action.aim == "enemy"):
        trigger(actor, "hostility", scene)
        for held in actor.conditions if action.spell else ():
            if held.condition.oddity is not None:
                held.condition.oddity.after_casting(actor, held, action, scene)
    if (action.spell or action.level) and _can_be_countered(actor, action, scene):
        scene.owe(actor, Cast(action, _ids(targets), situation, points, scene.overruling))
    else:
        _owe_rolls(actor, action, targets, situation, points, scene.overruling, scene)


def _once_each(targets: list[Creature]) -> list[Creature]:
    found: list[Creature] = []
    for target in targets:
        if not among(target, found):
            found.append(target)
    return found


def _is_caught(target: Creature, action: Action, actor: Creature, scene: Scene) -> bool:
    """An area passes over those that it cannot affect."""
    return _is_of_type(target, action) and (scene.overruling or can_reach(actor, target))


def _can_be_countered(caster: Creature, spell: Action, scene: Scene) -> bool:
    carries_on = not spell.level and (spell.needs or spell.sustains)
    if carries_on or spell.subtle:
        return False
    for other in scene.everyone:  # noqa: SIM110
        if other.sheet.hooks.counter_spell and other.side != caster.side:
            return True
    return False


def _owe_rolls(
    actor: Creature,
    action: Action,
    targets: list[Creature],
    situation: Situation | None,
    points: int,
    overruled: bool,
    scene: Scene,
) -> None:
    if action.on_self:
        scene.owe(actor, Perform(action, (), points))
    if action.attack:
        for target in _in_turn(targets, action.times) if action.times > len(targets) else targets:
            scene.owe(actor, Strike(action, target.id, situation, overruled))
    elif action.times > 1:
        for target in _in_turn(targets, action.times):
            scene.owe(actor, Perform(action, (target.id,), points))
    elif targets and action.effects:
        scene.owe(actor, Perform(action, _ids(targets), points))


def _ids(creatures: list[Creature]) -> tuple[int, ...]:
    return tuple(creature.id for creature in creatures)


def _in_turn(targets: list[Creature], times: int) -> list[Creature]:
    return (targets * times)[:times]


def _why_not_so_many(actor: Creature, action: Action, count: int) -> Refusal | None:
    if action.effects and not count:
        return NoTarget(actor, action=action.name)
    most = max(action.targets, action.times)
    return TooManyTargets(actor, action=action.name, most=most) if count > most else None


def as_kept_up(actor: Creature, action: Action) -> Action:
    """An action that carries on a spell is as strong as the slot that the spell was cast with."""
    for held in actor.conditions:
        if held.condition.oddity is not None:
            action = held.condition.oddity.modify_action(held, action)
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
    if action.sustains and not action.needs and actor.concentration != action.sustains:
        return NeedsCondition(actor, action=action.name, condition=f"concentrating on {action.sustains}")
    if action.barred and (refusal := _why_barred(actor, action, scene)):
        return refusal
    in_force = actor.in_force()
    if in_force.no_spells and action.spell and not (action.needs or action.sustains):
        return CannotCast(actor, condition=in_force.no_spells)
    if in_force.no_bonus_action and action.cost == "bonus":
        return NoBonusAction(actor)
    if in_force.no_action and (action.cost == "action" or action.cost == "legendary"):
        return NoAction(actor)
    return why_no_time(actor, action, scene) if scene.round else None


def _why_barred(actor: Creature, action: Action, scene: Scene) -> Refusal | None:
    if action.barred == "while full" and all_inside(actor, scene):
        return Full(actor, action=action.name)
    if action.barred == "in a fight" and scene.round:
        return TakesTooLong(actor, action=action.name)
    for mark in action.on_self if action.barred == "twice in a turn" else ():
        if isinstance(mark, Inflict) and actor.has(mark.condition.name):
            return OnceATurn(actor, action=action.name)
    return None


def why_not_between(actor: Creature, action: Action, target: Creature) -> Refusal | None:
    """What the conditions of the two forbid."""
    if not can_reach(actor, target):
        return OutOfReach(actor, target=target.name)
    if actor.conditions and action.aim == "enemy" and action.area is None and actor.has_from("charmed", target.id):
        return Charmed(actor, charmer=target.name)
    if action.barred == "on its captive" and target.has_from("grappled", actor.id):
        return OwnCaptive(actor, action=action.name, target=target.name)
    if action.needs_target == ("grappled",) and _is_anothers_captive(target, actor):
        return AnothersCaptive(actor, action=action.name, target=target.name)
    if action.barred == "on the same target" and actor.has_from(action.needs, target.id):
        return SameTarget(target, action=action.name)
    return None


def _is_anothers_captive(target: Creature, actor: Creature) -> bool:
    """A grapple that the DM gave by hand is nobody's, and will do."""
    return target.has("grappled") and not (target.has_from("grappled", actor.id) or target.has_from("grappled", 0))


def why_not_on(
    target: Creature, action: Action, situation: Situation | None = None, by: Creature | None = None
) -> Refusal | None:
    if by and (by.conditions or target.conditions) and (refusal := why_not_between(by, action, target)):
        return refusal
    if by is target and action.barred == "on itself":
        return NotOnItself(target, action=action.name)
    first = action.first
    kind = type(first)
    if target.status == "dead":
        if not isinstance(first, Revive):
            return IsDead(target)
        if target.dead_for > first.within:
            return TooLongDead(target, action=action.name)
    elif kind is Revive:
        return NotDead(target)
    if kind is Stabilize and not target.in_peril:
        return NotDying(target)
    if not _is_of_type(target, action):
        return WrongType(target, action=action.name, type=action.only_type)
    if action.needs_target and not any(target.has(condition) for condition in action.needs_target):
        return NeedsCondition(target, action=action.name, condition=" or ".join(action.needs_target))
    if situation and situation.feet > farthest(action):
        return OutOfRange(target, feet=situation.feet, action=action.name, most=farthest(action))
    return None


def _is_of_type(target: Creature, action: Action) -> bool:
    return not action.only_type or action.only_type in target.sheet.type  # a sheet may say "humanoid (elf)"


def farthest(action: Action) -> int:
    attack = action.attack
    if attack:
        return max(attack.reach, attack.range, attack.long_range)
    return action.range + (action.area.feet if action.area else 0)


def _points(actor: Creature, action: Action, targets: list[Creature], asked: int, scene: Scene) -> int:
    first = action.first
    if not (action.limit and targets and isinstance(first, Heal) and first.from_pool):
        return action.spends
    left = actor.left(action.limit)
    if asked > left:
        scene.refuse(NoneLeft(actor, what=f"{asked} points of {action.limit.name}"))
    return asked or max(1, min(left, targets[0].max_hp - targets[0].hp))


def _still_here(ids: tuple[int, ...], scene: Scene) -> list[Creature]:
    return [creature for id in ids if (creature := scene.find(id)) is not None]


@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False)
class Cast(Due):
    """A spell that has been paid for, and that an enemy may yet counter."""

    action: Action
    targets: tuple[int, ...]
    situation: Situation | None
    points: int
    overruled: bool

    def __init__(
        self, action: Action, targets: tuple[int, ...], situation: Situation | None, points: int, overruled: bool
    ) -> None:
        self.action = action
        self.targets = targets
        self.situation = situation
        self.points = points
        self.overruled = overruled

    def why(self) -> str:
        return self.action.name

    def resolve(self, creature: Creature, scene: Scene) -> None:
        for enemy in scene.side("foes" if creature.side == "party" else "party"):
            for feature in enemy.sheet.hooks.counter_spell:
                if feature.counter_spell(enemy, creature, self.action, scene):
                    return
        targets = _still_here(self.targets, scene)
        _owe_rolls(creature, self.action, targets, self.situation, self.points, self.overruled, scene)


@mypyc_attr(acyclic=True, free_list_len=1)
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
            targets = _still_here(self.targets, scene)
            if self.action.spell and self.action.deals_damage and self.action.area is None:
                targets = [target for target in targets if gets_past_wards(creature, target, scene)]
                if self.action.times > 1:
                    targets = [target for target in targets if not _stops_dart(target, self.action, scene)]
            apply(self.action.effects, origin, targets, scene)
        else:
            apply(self.action.on_self, origin, [creature], scene)


def _stops_dart(target: Creature, spell: Action, scene: Scene) -> bool:
    return any(feature.stops_dart(target, spell, scene) for feature in target.sheet.features)
