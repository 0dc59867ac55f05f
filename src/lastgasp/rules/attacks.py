"""One attack roll, from advantage to the last rider."""

from dataclasses import dataclass

from mypy_extensions import mypyc_attr

from lastgasp.rules.actions import Action, Attack, Damage, Effect, When
from lastgasp.rules.creature import Creature
from lastgasp.rules.d20 import Test
from lastgasp.rules.damage import hurt
from lastgasp.rules.events import Attacked, AttackTurned
from lastgasp.rules.ground import Situation
from lastgasp.rules.hit import Hit
from lastgasp.rules.lasting import lift, trigger
from lastgasp.rules.life import can_fall_unconscious
from lastgasp.rules.outcomes import Origin, apply, holds, roll_damage
from lastgasp.rules.saves import spare_die
from lastgasp.rules.scene import Due, Scene
from lastgasp.rules.terms import ADVANTAGE, DISADVANTAGE
from lastgasp.rules.wards import gets_past_ward, hits_a_duplicate


@mypyc_attr(acyclic=True, free_list_len=1)
class Swing:
    """An attack in progress, which features may change."""

    def __init__(
        self, attacker: Creature, target: Creature, action: Action, attack: Attack, situation: Situation
    ) -> None:
        self.attacker = attacker
        self.target = target
        self.action = action
        self.attack = attack
        self.situation = situation
        self.melee = not attack.range or (attack.reach > 0 and situation.feet <= attack.reach)
        self.test = Test(action.name, "attack", target.ac + situation.cover, attack.bonus)
        self.face = 0
        self.total = 0
        self.hit = False
        self.exposed = False  # so that any hit is critical
        self.critical = False
        self.maximised = False
        self.damage: tuple[Damage, ...] = attack.damage
        self.riders: tuple[Effect, ...] = attack.riders
        self.on_miss: tuple[Effect, ...] = attack.on_miss

    def circumstances(self) -> tuple[When, ...]:
        found: tuple[When, ...] = () if self.melee else ("ranged",)
        if self.test.edge == ADVANTAGE:
            found += ("advantage",)
        if self.situation.charged:
            found += ("charge",)
        return found


def strike(attacker: Creature, target: Creature, action: Action, situation: Situation | None, scene: Scene) -> None:
    attack = action.attack
    assert attack is not None
    situation = situation or scene.ground.situation(attacker, target, attack)
    if target.conditions and not gets_past_ward(attacker, target, scene):
        return
    for feature in target.sheet.hooks.diverts:
        target = feature.diverts(target, attacker, scene)
    swing = Swing(attacker, target, action, attack, situation)
    _aim(swing, scene)
    _roll_to_hit(swing, scene)
    if attacker.conditions:
        _after_attacking(swing, scene)
    if target.conditions:
        _after_being_attacked(swing, scene)
    for feature in attacker.sheet.hooks.follows_through:
        feature.follows_through(attacker, swing, scene)
    dealt = _deal_damage(swing, scene) if swing.damage and (swing.hit or attack.half_on_miss) else {}
    # What comes after the attack in an action happens whether it hits or not.
    effects = swing.riders if swing.hit else swing.on_miss
    if len(action.effects) > 1:
        effects += action.effects[1:]
    if effects:
        origin = origin_of(attacker, action)
        origin.circumstances = swing.circumstances()
        origin.dealt = dealt
        apply(effects, origin, [target], scene)


def origin_of(actor: Creature, action: Action) -> Origin:
    concentration = action.concentration or action.sustains != ""
    return Origin(actor.id, action.sustains or action.name, action.spell, action.spell or action.magical, concentration)


def _aim(swing: Swing, scene: Scene) -> None:
    """Gather every source of advantage and disadvantage, and every bonus."""
    attacker, target, test, situation = swing.attacker, swing.target, swing.test, swing.situation
    test.edge = situation.edge
    for row in attacker.in_force():
        test.bonus += row.d20
        test.edge |= DISADVANTAGE if row.prone else row.attacks
        if swing.attack.weapon:
            test.bonus += row.to_hit
            if row.str_attacks and _uses_strength(swing):
                test.edge |= row.str_attacks
        else:
            test.edge |= row.spell_attacks
        swing.maximised |= row.max_damage
        if row.die and row.die not in test.dice:
            test.dice += (row.die,)
        if row.fumble_die:
            test.dice += (-row.fumble_die,)
    for row in target.in_force():
        test.edge |= row.attacked
        swing.exposed |= row.exposed and situation.feet <= 5
        if row.prone:
            test.edge |= ADVANTAGE if situation.feet <= 5 else DISADVANTAGE
    for lasting in target.conditions:
        if lasting.condition.vexed and lasting.source == attacker.id:
            test.edge |= ADVANTAGE
    if not swing.melee and (situation.crowded or situation.feet > swing.attack.range):
        test.edge |= DISADVANTAGE
    if attacker.conditions and scene.rules.edition == 2024 and _grappled_by_another(attacker, target):
        test.edge |= DISADVANTAGE
    when = swing.attack.advantage_when
    if when and holds(when, attacker, target, swing.circumstances()):
        test.edge |= ADVANTAGE
    for feature in attacker.sheet.hooks.attacks:
        feature.attacks(attacker, swing, scene)
    for feature in target.sheet.hooks.defends:
        feature.defends(target, swing, scene)


def _uses_strength(swing: Swing) -> bool:
    """Where the attack does not say, a melee weapon does, unless its wielder is more nimble than strong."""
    attack, sheet = swing.attack, swing.attacker.sheet
    if attack.ability:
        return attack.ability == "str"
    return attack.reach > 0 and sheet.modifier("str") >= sheet.modifier("dex")


def _grappled_by_another(attacker: Creature, target: Creature) -> bool:
    for lasting in attacker.conditions:
        if lasting.source and lasting.condition.name == "grappled":
            return not attacker.has_from("grappled", target.id)
    return False


def _roll_to_hit(swing: Swing, scene: Scene) -> None:
    target = swing.target
    result = scene.fate.d20(swing.attacker, swing.test)
    swing.face = result.face
    swing.total = result.total
    swing.hit = result.passed
    swing.critical = result.face >= swing.test.critical_on
    if scene.watched:
        critical = swing.hit and (swing.critical or swing.exposed)
        scene.tell(Attacked(swing.attacker, target, swing.action.name, swing.test, result, critical))
    if swing.attacker.conditions and not swing.hit and swing.face != 1:
        added = spare_die(swing.attacker, swing.test.dc - swing.total, scene)
        swing.total += added
        swing.hit = added > 0 and swing.total >= swing.test.dc
    for feature in swing.attacker.sheet.hooks.misses:
        if not swing.hit:
            feature.misses(swing.attacker, swing, scene)
    if target.conditions and swing.hit and hits_a_duplicate(swing.attacker, target, scene):
        swing.hit = False
    for feature in target.sheet.hooks.parries:
        if swing.hit:
            feature.parries(target, swing, scene)
    swing.critical = swing.hit and (swing.critical or swing.exposed)
    if swing.hit != result.passed:
        scene.tell(AttackTurned(swing.attacker, swing.hit))


def _after_attacking(swing: Swing, scene: Scene) -> None:
    """End what lasts until the attacker attacks, and add the damage of Divine Favor."""
    trigger(swing.attacker, "attack", scene)
    for lasting in swing.attacker.conditions:
        row = lasting.condition
        if row.extra and swing.hit and swing.attack.weapon:
            swing.damage += (Damage(row.extra, row.extra_type),)


def _after_being_attacked(swing: Swing, scene: Scene) -> None:
    """End what lasts until the target is attacked, add the damage of Hunter's Mark, and use up an opening."""
    attacker = swing.attacker
    trigger(swing.target, "attacked", scene)
    for lasting in swing.target.conditions:
        row = lasting.condition
        if lasting.source != attacker.id:
            continue
        if row.marked and swing.hit:
            swing.damage += (Damage(row.marked, row.extra_type),)
        if row.vexed:
            _use_opening(attacker, swing.target, scene)


def _use_opening(attacker: Creature, target: Creature, scene: Scene) -> None:
    lift(target, lambda it: it.condition.vexed and it.source == attacker.id, scene, quietly=True)


def _deal_damage(swing: Swing, scene: Scene) -> dict[str, int]:
    attacker, target, attack = swing.attacker, swing.target, swing.attack
    maximised = swing.maximised and swing.hit
    amounts = roll_damage(attacker, target, swing.damage, scene, swing.circumstances(), swing.critical, maximised)
    subdue = swing.situation.subdue and swing.hit and swing.melee and target.conscious and can_fall_unconscious(target)
    quality = attack.quality if attack.weapon else "magic"
    halved = "" if swing.hit else "the miss"
    hit = Hit(amounts, swing.critical, subdue, quality, halved)
    hit.from_attack, hit.melee, hit.by = swing.hit, swing.melee, attacker.id
    return hurt(target, hit, scene)


@mypyc_attr(free_list_len=1)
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

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        target = scene.creatures.get(self.target)
        return target is None or target.status == "dead" or not (creature.can_act or self.overruled)

    def resolve(self, creature: Creature, scene: Scene) -> None:
        strike(creature, scene.creatures[self.target], self.action, self.situation, scene)
