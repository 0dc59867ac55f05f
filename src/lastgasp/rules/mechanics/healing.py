"""Everything that raises hit points, or moves their maximum."""

from dataclasses import replace
from typing import Final

from lastgasp.dice import Dice
from lastgasp.rules.mechanics.damage import awaits_last_stand
from lastgasp.rules.mechanics.life import die, revive, wake
from lastgasp.rules.state.actions import Heal
from lastgasp.rules.state.creature import Creature, Form
from lastgasp.rules.state.events import (
    Exhausted,
    GainedTempHP,
    Healed,
    HealingBlocked,
    Immune,
    MaximumChanged,
    Shaped,
    SpentHitDie,
)
from lastgasp.rules.state.refusals import BelowZero, CannotHeal, IsDead, NoneLeft, NotDying, Refusal
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.switches import Rules

TEMP_HP: Final = "temporary HP"  # to which a swarm is immune


def heal(creature: Creature, amount: int, scene: Scene, magical: bool = False) -> None:
    if amount < 0:
        raise BelowZero(what="Healing", amount=amount)
    if creature.dead:
        scene.refuse(IsDead(creature))
        revive(creature, amount, scene)
        return
    if healing_blocked(creature, scene):
        return
    form = creature.form
    if form:
        creature.form = replace(form, hp=min(form.max_hp, form.hp + amount))
        scene.tell(Healed(creature, amount, form.hp, creature.form.hp, magical))
    elif creature.hp <= 0 and amount > 0:
        creature.dying.heal(creature, amount, scene, magical)
    else:
        before = creature.hp
        creature.hp = min(before + amount, creature.max_hp)
        if scene.watched:
            scene.tell(Healed(creature, amount, before, creature.hp, magical))
        # Ruling: later magical healing wakes one who recovered unconscious.
        if amount > 0 and (creature.out == "spared" or (creature.out == "asleep" and magical)):
            wake(creature, scene)


def bar_to_healing(creature: Creature) -> str:
    """The condition, such as Chill Touch's, that keeps it from regaining HP by healing or by its own saves."""
    return creature.in_force().no_healing


def shared_out(healing: Heal, amount: int, targets: list[Creature]) -> list[int]:
    """Ruling: in equal shares, and what one has no room for goes to the others."""
    needs = [0 if target.sheet.is_among(healing.spares) else room_for(healing, target) for target in targets]
    shares = [0] * len(targets)
    for served, (need, place) in enumerate(sorted((need, place) for place, need in enumerate(needs))):
        shares[place] = min(need, amount // (len(targets) - served))
        amount -= shares[place]
    return shares


def room_for(healing: Heal, target: Creature) -> int:
    return max(0, (target.max_hp // 2 if healing.up_to_half else target.max_hp) - target.hp)


def healing_blocked(creature: Creature, scene: Scene) -> bool:
    if not (bar := bar_to_healing(creature)):
        return False
    scene.tell(HealingBlocked(creature, bar))
    return True


def give_temp_hp(creature: Creature, amount: int, scene: Scene) -> None:
    """They never stack, are not healing, and wake no one."""
    if amount < 0:
        raise BelowZero(what="Temporary HP", amount=amount)
    if creature.dead:
        scene.refuse(IsDead(creature))
    if creature.is_immune_to(TEMP_HP):
        scene.tell(Immune(creature, f"given {TEMP_HP}"))
        return
    scene.tell(GainedTempHP(creature, amount, creature.temp_hp))
    creature.temp_hp = max(creature.temp_hp, amount)


def stabilize(creature: Creature, modifier: int, scene: Scene, magical: bool = False) -> None:
    """A successful attempt. Desperation uses the stabilizer's modifier; death saves do not."""
    if creature.dead:
        scene.refuse(IsDead(creature))
        revive(creature, 1, scene)
    elif creature.in_peril:
        creature.dying.stabilize(creature, modifier, scene, magical)
    else:
        scene.refuse(NotDying(creature))


def why_no_hit_die(creature: Creature, sides: int = 0) -> Refusal | None:
    if bar := bar_to_healing(creature):
        return CannotHeal(creature, condition=bar)
    if sides and sides not in creature.hit_dice:
        return NoneLeft(creature, what=f"d{sides} Hit Die")
    return None if creature.hit_dice else NoneLeft(creature, what="Hit Dice")


def largest_hit_die(creature: Creature) -> int:
    """Spent or not. A creature whose Hit Dice are unknown counts as having d8s."""
    return creature.sheet.hit_dice[0] if creature.sheet.hit_dice else 8


def spend_hit_die(creature: Creature, why: str, scene: Scene, sides: int = 0) -> int:
    """Roll a Hit Die, the largest left unless one is named, and return its face."""
    left = list(creature.hit_dice)
    sides = sides or (left[0] if left else largest_hit_die(creature))
    face = scene.fate.roll(creature, Dice((sides,)), why)
    if sides in left:  # the DM may have allowed a die that it does not have
        left.remove(sides)
    creature.hit_dice = tuple(left)
    if scene.watched:
        scene.tell(SpentHitDie(creature, sides, face, len(left)))
    return face


def aid(creature: Creature, amount: int, scene: Scene) -> None:
    """Raise the maximum and HP together. Ruling: not healing, so neither doubled nor halved."""
    if creature.dead:
        scene.refuse(IsDead(creature))
        return
    before = creature.max_hp
    gain = max(0, amount - creature.aid)  # a second casting replaces the first
    creature.aid += gain
    creature.hp += gain
    _maximum_changed(creature, before, scene)


def drain(creature: Creature, amount: int, scene: Scene) -> None:
    """Lower the maximum until a long rest."""
    if creature.dead:
        scene.refuse(IsDead(creature))
    before = creature.max_hp
    creature.drained += amount
    _maximum_changed(creature, before, scene)


def _maximum_changed(creature: Creature, before: int, scene: Scene) -> None:
    creature.hp = min(creature.hp, creature.max_hp)
    scene.tell(MaximumChanged(creature, before, creature.max_hp, creature.hp))
    review(creature, scene)


def exhaust(creature: Creature, levels: int, scene: Scene) -> None:
    """Add levels of exhaustion, or take them away."""
    before = creature.exhaustion
    creature.exhaustion = max(0, min(before + levels, creature.rules.deadly_exhaustion))
    if creature.exhaustion != before:
        scene.tell(Exhausted(creature, before, creature.exhaustion))
        review(creature, scene)


def take_form(creature: Creature, form: Form, scene: Scene, edition: int = 0) -> None:
    """Wild Shape or Polymorph: HP of its own in 2014, temporary HP in 2024. The edition is the scene's unless given."""
    if creature.dead:
        scene.refuse(IsDead(creature))
    has_its_own_hp = (edition or scene.rules.edition) == 2014
    scene.tell(Shaped(creature, form.name, form.hp if has_its_own_hp else 0))
    if has_its_own_hp:
        creature.form = form
    else:
        give_temp_hp(creature, form.hp, scene)


def review(creature: Creature, scene: Scene) -> None:
    """Check recovery and death, after a change to its numbers that was neither damage nor healing."""
    if creature.dead:
        return
    creature.hp = min(creature.hp, creature.max_hp)
    if creature.exhaustion >= creature.rules.deadly_exhaustion:
        die(creature, "exhaustion", scene)
    elif creature.max_hp == 0:
        die(creature, "no-maximum", scene)
    elif creature.hp > 0:
        if creature.status != "up":
            creature.dying.recover(creature, scene, False)
    elif creature.gone not in ("escaped", "vanished") and not awaits_last_stand(creature, scene):
        creature.dying.review(creature, scene)


def change_rules(rules: Rules, scene: Scene) -> None:
    """Play on under other rules. Anyone at 0 HP or below is carried over to the new way of dying."""
    scene.rules = rules
    for creature in scene.everyone:
        creature.rules = rules
    for creature in scene.everyone:
        if not creature.dead:
            creature.dying.recount(creature)
        review(creature, scene)
