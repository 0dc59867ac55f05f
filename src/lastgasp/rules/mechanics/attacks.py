"""One attack roll, from advantage to the last rider."""

from dataclasses import dataclass

from mypy_extensions import mypyc_attr

from lastgasp.rules.mechanics.circumstances import holds
from lastgasp.rules.mechanics.damage import hurt
from lastgasp.rules.mechanics.damage_rolls import roll_damage
from lastgasp.rules.mechanics.lasting import trigger
from lastgasp.rules.mechanics.life import can_fall_unconscious
from lastgasp.rules.mechanics.outcomes import Origin, apply
from lastgasp.rules.mechanics.saves import added_to_failure, roll_d20
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.creature import Creature, stands
from lastgasp.rules.state.effects import Damage
from lastgasp.rules.state.events import Attacked, AttackTurned
from lastgasp.rules.state.ground import Situation
from lastgasp.rules.state.hit import Hit, lessened
from lastgasp.rules.state.in_force import InForce
from lastgasp.rules.state.rolls import ATTACKED, SPELL_ATTACK, STR_ATTACK, WEAPON_ATTACK
from lastgasp.rules.state.scene import Due, Scene
from lastgasp.rules.state.swing import Swing
from lastgasp.rules.state.terms import ADVANTAGE, DISADVANTAGE


def strike(attacker: Creature, target: Creature, action: Action, situation: Situation | None, scene: Scene) -> None:
    attack = action.attack
    assert attack is not None
    situation = situation or scene.ground.situation(attacker, target, attack)
    if target.conditions and not gets_past_wards(attacker, target, scene):
        return
    for feature in target.sheet.hooks.redirect_attack:
        target = feature.redirect_attack(target, attacker, scene)
    swing = Swing(attacker, target, action, attack, situation)
    guardians = scene.ground.guardians(scene.creatures)
    _aim(swing, scene)
    for guardian in guardians:
        for feature in guardian.sheet.hooks.guards if guardian.side == target.side else ():
            feature.before_friend_attacked(guardian, swing, scene)
    _roll_to_hit(swing, guardians, scene)
    if swing.hit and swing.damage:
        _add_damage_in_force(swing)
    if attacker.conditions:
        trigger(attacker, "attack", scene)
    if target.conditions:
        _after_being_attacked(swing, scene)
    for feature in attacker.sheet.hooks.after_attack:
        feature.after_attack(attacker, swing, scene)
    dealt = _deal_damage(swing, scene) if swing.damage and (swing.hit or attack.half_on_miss) else None
    # What comes after the attack in an action happens whether it hits or not.
    effects = swing.riders if swing.hit else swing.on_miss
    if len(action.effects) > 1:
        effects += action.effects[1:]
    if effects:
        origin = origin_of(attacker, action)
        origin.circumstances = swing.circumstances()
        if dealt is not None:
            origin.dealt = dealt
        apply(effects, origin, [target], scene)


def origin_of(actor: Creature, action: Action) -> Origin:
    magical = action.spell or action.magical
    if action.sustains:
        return Origin(actor.id, action.sustains, action.spell, magical, True, level=actor.concentration_level)
    return Origin(actor.id, action.name, action.spell, magical, action.concentration, level=action.level)


def gets_past_wards(attacker: Creature, target: Creature, scene: Scene) -> bool:
    """Whether an attack or a harmful spell may be aimed at the target."""
    for held in target.conditions:
        oddity = held.condition.oddity
        if oddity is not None and not oddity.before_targeted(target, held, attacker, scene):
            return False
    return True


def _in_force_during(swing: Swing, creature: Creature) -> InForce:
    """On the attacker or the target, with what holds only for attacks like this one."""
    total = creature.in_force()
    if total.on_the_attack:
        for when, effect in total.on_the_attack:
            if holds(when, swing.attacker, swing.target, swing.circumstances()):
                total = total.plus(effect)
    return total


def _aim(swing: Swing, scene: Scene) -> None:
    """Gather every source of advantage and disadvantage, and every bonus."""
    attacker, target, test, situation = swing.attacker, swing.target, swing.test, swing.situation
    test.edge = situation.edge
    own, theirs = _in_force_during(swing, attacker), _in_force_during(swing, target)
    test.dc += theirs.ac
    if own.rolls:
        test.add(own.on(_kind_of(swing)))
    if theirs.rolls:
        test.add(theirs.on(ATTACKED))
    if own.prone:
        test.edge |= DISADVANTAGE
    if theirs.prone:
        test.edge |= ADVANTAGE if situation.feet <= 5 else DISADVANTAGE
    if swing.attack.weapon:
        test.critical_on = own.critical_on
    swing.maximised = own.max_damage
    swing.exposed = theirs.exposed and situation.feet <= 5
    for held in attacker.conditions:
        if held.condition.oddity is not None:
            held.condition.oddity.before_attack(held, swing)
    for held in target.conditions:
        if held.condition.oddity is not None:
            held.condition.oddity.before_attacked(held, swing)
    if attacker.conditions and is_pulled_off_aim(attacker, target):
        test.edge |= DISADVANTAGE
    when = swing.attack.advantage_when
    if when and holds(when, attacker, target, swing.circumstances()):
        test.edge |= ADVANTAGE
    for feature in attacker.sheet.hooks.before_attack:
        feature.before_attack(attacker, swing, scene)
    if not swing.melee and (swing.situation.crowded or swing.situation.feet > swing.attack.range):
        test.edge |= DISADVANTAGE
    for feature in target.sheet.hooks.before_attacked:
        feature.before_attacked(target, swing, scene)


def _kind_of(swing: Swing) -> int:
    """Where the attack does not say, a melee weapon uses Strength, unless its wielder is more nimble than strong."""
    attack, sheet = swing.attack, swing.attacker.sheet
    if not attack.weapon:
        return SPELL_ATTACK
    if attack.ability:
        return STR_ATTACK if attack.ability == "str" else WEAPON_ATTACK
    return STR_ATTACK if attack.reach > 0 and sheet.modifier("str") >= sheet.modifier("dex") else WEAPON_ATTACK


def is_pulled_off_aim(attacker: Creature, target: Creature) -> bool:
    """In 2024, one who is grappled has Disadvantage against all but the grappler."""
    for lasting in attacker.conditions:
        if lasting.source and lasting.condition.name == "grappled":
            return attacker.rules.edition == 2024 and not attacker.has_from("grappled", target.id)
    return False


def _roll_to_hit(swing: Swing, guardians: list[Creature], scene: Scene) -> None:
    target = swing.target
    result = roll_d20(swing.attacker, swing.test, scene)
    swing.face = result.face
    swing.total = result.total
    swing.hit = result.passed
    swing.critical = result.face >= swing.test.critical_on
    if scene.watched:
        critical = swing.hit and (swing.critical or swing.exposed)
        scene.tell(Attacked(swing.attacker, target, swing.action.name, swing.test, result, critical))
    if swing.attacker.conditions and not swing.hit and swing.face != 1:
        added = added_to_failure(swing.attacker, swing.test.dc - swing.total, scene)
        swing.total += added
        swing.hit = added > 0 and swing.total >= swing.test.dc
    for feature in swing.attacker.sheet.hooks.after_miss:
        if not swing.hit:
            feature.after_miss(swing.attacker, swing, scene)
    for held in target.conditions:
        if swing.hit and held.condition.oddity is not None:
            held.condition.oddity.before_hit(held, swing, scene)
    for guardian in guardians:
        for feature in guardian.sheet.hooks.guards:
            if swing.hit and guardian.side == target.side:
                feature.before_friend_hit(guardian, swing, scene)
    for feature in target.sheet.hooks.before_hit:
        if swing.hit:
            feature.before_hit(target, swing, scene)
    swing.critical = swing.hit and (swing.critical or swing.exposed)
    if scene.watched and swing.hit != result.passed:
        scene.tell(AttackTurned(swing.attacker, swing.hit))


def _add_damage_in_force(swing: Swing) -> None:
    """An attack that deals none, such as a net's, gains none."""
    in_force = _in_force_during(swing, swing.attacker)
    for part in in_force.weapon_damage if swing.attack.weapon else in_force.damage:
        swing.damage += (part if part.kind else Damage(part.dice, swing.damage[0].kind),)


def _after_being_attacked(swing: Swing, scene: Scene) -> None:
    trigger(swing.target, "attacked", scene)
    for held in swing.target.conditions:
        if held.condition.oddity is not None:
            held.condition.oddity.after_attacked(held, swing, scene)


def _deal_damage(swing: Swing, scene: Scene) -> dict[str, int]:
    attacker, target, attack = swing.attacker, swing.target, swing.attack
    maximised = swing.maximised and swing.hit
    amounts = roll_damage(attacker, target, swing.damage, scene, swing.circumstances(), swing.critical, maximised)
    subdue = swing.situation.subdue and swing.hit and swing.melee and target.conscious and can_fall_unconscious(target)
    quality = attack.quality if attack.weapon else "magic"
    halved = "" if swing.hit else "the miss"
    hit = Hit(amounts, swing.critical, subdue, quality, halved)
    hit.from_attack, hit.melee, hit.by = swing.hit, swing.melee, attacker.id
    return hurt(target, lessened(hit, swing.spared) if swing.spared else hit, scene)


@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False)
class Strike(Due):
    action: Action
    target: int
    situation: Situation | None = None
    overruled: bool = False

    def __init__(
        self, action: Action, target: int, situation: Situation | None = None, overruled: bool = False
    ) -> None:
        self.action = action
        self.target = target
        self.situation = situation
        self.overruled = overruled

    def why(self) -> str:
        return self.action.name

    def comes_last(self) -> bool:
        """Of several rays or blows, each waits for the saves that the one before has called for."""
        return self.action.times > 1

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        target = self._aim(creature, scene)
        if target is None or target.status == "dead":
            return True
        return not (self.overruled or (creature.can_act and target.gone not in ("escaped", "vanished")))

    def resolve(self, creature: Creature, scene: Scene) -> None:
        if target := self._aim(creature, scene):
            strike(creature, target, self.action, self.situation, scene)

    def _aim(self, creature: Creature, scene: Scene) -> Creature | None:
        target = scene.find(self.target)
        if self.action.times > 1 and target is not None and not stands(target):
            return scene.fate.in_place_of(target, creature, self.action)
        return target
