"""What an action's outcomes do to one target, once any attack roll is over."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Final

from mypy_extensions import mypyc_attr

from lastgasp.dice import Dice
from lastgasp.rules.mechanics.boons import give
from lastgasp.rules.mechanics.circumstances import holds
from lastgasp.rules.mechanics.damage import fell, hurt, slay
from lastgasp.rules.mechanics.damage_rolls import roll_damage
from lastgasp.rules.mechanics.healing import aid, drain, exhaust, give_temp_hp, heal, shared_out, stabilize
from lastgasp.rules.mechanics.lasting import cure, end_concentration, inflict, keeps_up_anything, trigger
from lastgasp.rules.mechanics.life import revive
from lastgasp.rules.mechanics.saves import SAVES, fails_by_itself, save_test, withstand
from lastgasp.rules.state.actions import (
    BADLY,
    Aid,
    ByHand,
    Cure,
    Drain,
    Exhaust,
    ExtraAction,
    Fell,
    Harm,
    Heal,
    Inflict,
    Outcome,
    Revive,
    Save,
    Slay,
    Stabilize,
    TempHP,
)
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.d20 import Result, Test
from lastgasp.rules.state.effects import Damage, Lasting, reminder
from lastgasp.rules.state.events import Immune, Reminded, Unaffected
from lastgasp.rules.state.hit import Hit, damage_taken
from lastgasp.rules.state.scene import Due, Scene
from lastgasp.rules.state.terms import ADVANTAGE, DISADVANTAGE, When

A_DAY: Final = 14_400  # in turns
_NO_DAMAGE: Final[dict[str, int]] = {}


@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False)
class Origin:
    """Where effects come from, and what has happened so far."""

    who: int  # 0 when the DM names no one
    name: str
    spell: bool = False
    magical: bool = False
    concentration: bool = False
    points: int = 0  # spent from a pool such as Lay on Hands
    circumstances: tuple[When, ...] = ()  # of the attack that they ride on
    dealt: dict[str, int] = field(default_factory=dict)  # shared, so it is replaced and never changed
    level: int = 0  # at which a spell was cast

    def __init__(
        self, who: int, name: str, spell: bool = False, magical: bool = False, concentration: bool = False,
        points: int = 0, circumstances: tuple[When, ...] = (), dealt: dict[str, int] | None = None, level: int = 0,
    ) -> None:  # fmt: skip
        self.who = who
        self.name = name
        self.spell = spell
        self.magical = magical
        self.concentration = concentration
        self.points = points
        self.circumstances = circumstances
        self.dealt = _NO_DAMAGE if dealt is None else dealt
        self.level = level

    def having_dealt(self, dealt: dict[str, int]) -> "Origin":
        return Origin(
            self.who, self.name, self.spell, self.magical, self.concentration, self.points, self.circumstances, dealt,
            self.level,
        )  # fmt: skip


def apply(effects: tuple[Outcome, ...], origin: Origin, targets: list[Creature], scene: Scene) -> None:
    """Dice are rolled once for all the targets. Their saves are left owed."""
    source = scene.find(origin.who)
    for effect in effects:
        reached = _reached(effect, origin, source, targets)
        if not reached:
            continue
        roller = source or reached[0]
        if isinstance(effect, Inflict):
            for target in _overcome(effect, effect.pool, origin, roller, reached, scene) if effect.pool else reached:
                _inflict(effect, origin, source, target, scene)
        elif isinstance(effect, (Save, Harm)):
            amounts = roll_damage(
                roller, reached[0], effect.damage, scene, origin.circumstances, weakens=source is not None
            )
            hit = Hit(amounts, quality="magic", by=origin.who)
            for target in reached:
                if isinstance(effect, Save) and effect.immunity and target.has_from(effect.immunity, origin.who):
                    scene.tell(Unaffected(target, origin.name))
                elif isinstance(effect, Save) and effect.spares and target.sheet.is_among(effect.spares):
                    scene.tell(Immune(target, f"affected by {origin.name}"))
                elif isinstance(effect, Save) and effect.willing and source and source.side == target.side:
                    apply(effect.failure, origin, [target], scene)
                elif isinstance(effect, Save):
                    scene.owe(target, SaveAgainst(_with_dc_in_force(effect, origin, source), hit, origin))
                elif not target.dead:
                    origin = origin.having_dealt(hurt(target, hit, scene))
        elif isinstance(effect, Heal):
            _heal(effect, origin, roller, reached, scene)
        elif isinstance(effect, ByHand):
            total = _roll(roller, effect.dice, origin, scene) if effect.dice else 0
            scene.tell(Reminded(roller, origin.name, effect, total))
        elif isinstance(effect, TempHP):
            amount = _roll(roller, effect.dice, origin, scene)
            for target in reached:
                give_temp_hp(target, amount, scene)
        else:
            for target in reached:
                _apply_plain(effect, origin, source, target, scene)


def _overcome(
    effect: Inflict, pool: Dice, origin: Origin, roller: Creature, targets: list[Creature], scene: Scene
) -> list[Creature]:
    """The weakest, for as long as the pool lasts. It is not wasted on those that it cannot affect."""
    left = _roll(roller, pool, origin, scene)
    found = []
    for target in sorted(targets, key=lambda it: it.hp):
        is_proof = target.sheet.is_among(effect.spares) or target.is_immune_to(effect.unless_immune)
        if target.conscious and target.hp <= left and not (is_proof or target.is_immune_to(effect.condition.name)):
            left -= max(0, target.hp)
            found.append(target)
    return found


def _roll(roller: Creature, dice: Dice, origin: Origin, scene: Scene) -> int:
    return max(0, scene.fate.roll(roller, dice, origin.name) if dice.sides else dice.bonus)


def _heal(effect: Heal, origin: Origin, roller: Creature, targets: list[Creature], scene: Scene) -> None:
    amount = origin.points if effect.from_pool else _roll(roller, effect.dice, origin, scene)
    shares = shared_out(effect, amount, targets) if effect.as_needed else []
    for place, target in enumerate(targets):
        if effect.spares and target.sheet.is_among(effect.spares):
            scene.tell(Immune(target, f"affected by {origin.name}"))
            continue
        if effect.as_needed:
            if shares[place]:
                heal(target, shares[place], scene, origin.magical)
        elif effect.dice.sides and target.in_force().max_healing:
            heal(target, effect.dice.maximum, scene, origin.magical)
        else:
            heal(target, amount, scene, origin.magical)
        if origin.spell and target.conditions:
            trigger(target, "healing spell", scene)


def _apply_plain(effect: Outcome, origin: Origin, source: Creature | None, target: Creature, scene: Scene) -> None:
    if isinstance(effect, Cure):
        for name in effect.conditions:
            cure(target, name, scene, up_to=effect.up_to)
    elif isinstance(effect, Stabilize):
        stabilize(target, effect.modifier, scene, origin.magical)
    elif isinstance(effect, Revive):
        revive(target, effect.hp, scene)
    elif isinstance(effect, Aid):
        aid(target, effect.amount, scene)
    elif isinstance(effect, Exhaust):
        exhaust(target, effect.levels, scene)
    elif isinstance(effect, Slay):
        slay(target, effect.at_most, scene)
        if effect.feeds and target.dead and source and not source.dead:
            heal(source, _roll(source, effect.feeds, origin, scene), scene)
    elif isinstance(effect, Fell):
        if target.hp <= effect.at_most:
            fell(target, scene)
    elif isinstance(effect, ExtraAction):
        target.extra_actions += (effect.use,)
    elif isinstance(effect, Drain):
        amount = origin.dealt.get(effect.kind, 0) if effect.kind else sum(origin.dealt.values())
        if amount and effect.lowers_maximum and not target.dead:
            drain(target, amount, scene)
        if amount and effect.feeds and source and not source.dead:
            heal(source, amount // 2 if effect.half else amount, scene, origin.magical)


def _reached(effect: Outcome, origin: Origin, source: Creature | None, targets: list[Creature]) -> list[Creature]:
    """Nearly always it is all of them, and then no new list is made."""
    for target in targets:
        if not _reaches(effect, origin, source, target):
            return [it for it in targets if _reaches(effect, origin, source, it)]
    return targets


def _reaches(effect: Outcome, origin: Origin, source: Creature | None, target: Creature) -> bool:
    if isinstance(effect, (Inflict, Save)):
        if effect.when and not holds(effect.when, source, target, origin.circumstances):
            return False
        return target.status != "dead" and not target.sheet.is_larger_than(effect.max_size)
    if isinstance(effect, Revive):
        return target.dead
    if isinstance(effect, Drain):
        return True
    if isinstance(effect, Stabilize):
        return target.in_peril
    if isinstance(effect, Harm) and effect.above_hp:
        return target.hp > effect.above_hp
    return not target.dead


def _with_dc_in_force(save: Save, origin: Origin, source: Creature | None) -> Save:
    """Linear exhaustion lowers a creature's own spell save DC, and with it that of the saves to end the spell."""
    change = source.in_force().spell_dc if source and origin.spell else 0
    return _with_dc_changed(save, change) if change else save


@lru_cache(maxsize=256)
def _with_dc_changed(save: Save, change: int) -> Save:
    failure = [replace(it, dc=it.dc + change) if isinstance(it, Inflict) and it.save else it for it in save.failure]
    return replace(save, dc=save.dc + change, failure=tuple(failure))


def _inflict(effect: Inflict, origin: Origin, source: Creature | None, target: Creature, scene: Scene) -> None:
    # The source may have been stopped while the target's save was owed.
    if origin.concentration and (source is None or source.concentration != origin.name):
        return
    if effect.escape_dc and source and not source.can_act:
        return
    if effect.at_most_hp and target.hp > effect.at_most_hp:
        return
    if effect.unless_immune and target.is_immune_to(effect.unless_immune):
        scene.tell(Immune(target, effect.unless_immune))
        return
    if effect.spares and target.sheet.is_among(effect.spares):
        scene.tell(Immune(target, f"affected by {origin.name}"))
        return
    if effect.most_held and _others_held(effect, origin, target, scene) >= effect.most_held:
        return
    for held in target.conditions:
        ward = held.condition.oddity
        if ward and source and ward.wards_off(effect.unless_immune or effect.condition.name, source):
            scene.tell(Immune(target, f"affected by {origin.name}"))
            return
    whose = source if source and effect.whose == "source" else target
    lasting = Lasting(
        effect.condition,
        effect.until,
        whose.id,
        effect.turns,
        origin.who,
        origin.concentration,
        effect.save,
        effect.dc,
        origin.magical,
        effect.escape_dc,
        origin.level,
    )
    oddity = effect.condition.oddity
    if oddity is None or oddity.take_hold(target, lasting, scene):
        give(target, lasting, scene)


def _others_held(hold: Inflict, origin: Origin, target: Creature, scene: Scene) -> int:
    """Ruling: one who has fallen unconscious is no reason to pass up a new captive."""
    others = [it for it in scene.creatures.values() if it is not target and it.conscious]
    return len([it for it in others if it.has_from(hold.condition.name, origin.who)])


@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False)
class SaveAgainst(Due):
    save: Save
    hit: Hit
    origin: Origin

    def __init__(self, save: Save, hit: Hit, origin: Origin) -> None:
        self.save = save
        self.hit = hit
        self.origin = origin

    def why(self) -> str:
        return f"{SAVES[self.save.ability]} against {self.origin.name}"

    def resolve(self, creature: Creature, scene: Scene) -> None:
        save, origin = self.save, self.origin
        test = save_test(creature, self.why() if scene.watched else "", save.ability, save.dc)
        test.edge = save.edge | DISADVANTAGE if save.hard_on and creature.sheet.is_among(save.hard_on) else save.edge
        if creature.sheet.is_larger_than(save.easy_above):
            test.edge |= ADVANTAGE
        if save.failure:
            test.threats = _threats(save)
        result = withstand(creature, test, scene, origin.magical)
        badly = len(save.bad_failure) > 0 and not result.passed and _fails_badly(creature, test, result, scene)
        if creature.conditions:
            trigger(creature, "save", scene)
        passed = result.passed
        if self.hit.amounts and (save.half or not passed):
            hit = self.hit.copy()
            hit.halved = "the save" if passed else ""
            hit.save = save.ability if save.half else None
            if save.leaves_one:
                hit = _short_of_dropping(creature, hit)
            origin = origin.having_dealt(hurt(creature, hit, scene))
        if outcomes := save.success if passed else save.failure:
            apply(outcomes, origin, [creature], scene)
        if badly:
            apply(save.bad_failure, origin, [creature], scene)
        if save.immunity and passed and not creature.dead:
            inflict(creature, Lasting(reminder(save.immunity), "start", creature.id, A_DAY, origin.who), scene)
        if origin.concentration:
            _end_if_wasted(origin, scene)


def _fails_badly(creature: Creature, test: Test, result: Result, scene: Scene) -> bool:
    """A failure that needed no roll has no margin, and of one called without its total only the table knows."""
    if result.face or result.total:
        return result.total <= test.dc - BADLY
    if fails_by_itself(creature, test):
        return False
    return scene.choose(creature, f"{test.why}, failed by {BADLY} or more", ["no", "yes"]) == "yes"


def _short_of_dropping(creature: Creature, hit: Hit) -> Hit:
    taken = sum(damage_taken(creature, hit).values())
    room = max(0, creature.hp + creature.temp_hp - 1)
    if taken <= room:
        return hit
    less = hit.copy()
    less.amounts = {kind: amount * room // taken for kind, amount in hit.amounts.items()}
    return less


def _threats(save: Save) -> tuple[str, ...]:
    """A paralysis that comes with being poisoned counts as poison."""
    return tuple([it.unless_immune or it.condition.name for it in save.failure if isinstance(it, Inflict)])


def _end_if_wasted(spell: Origin, scene: Scene) -> None:
    """A spell that has caught no one is not worth a save to keep concentrating."""
    caster = scene.find(spell.who)
    if caster is None or caster.concentration != spell.name:
        return
    for owed in scene.owed:
        if owed.who == caster.id or (isinstance(owed.due, SaveAgainst) and owed.due.origin.who == caster.id):
            return
    if not keeps_up_anything(caster, scene):
        end_concentration(caster, scene)


@dataclass
class OngoingDamage(Due):
    condition: str
    damage: Damage

    def why(self) -> str:
        return f"damage from {self.condition}"

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        return not creature.has(self.condition)

    def resolve(self, creature: Creature, scene: Scene) -> None:
        apply((Harm((self.damage,)),), Origin(0, self.condition), [creature], scene)
