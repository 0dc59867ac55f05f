"""Saving throws and ability checks, with everything that bears on them."""

from typing import Final

from lastgasp.rules.mechanics.reach import can_reach
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.d20 import Result, Test
from lastgasp.rules.state.events import AutoFailed, FeatureUsed, Tested
from lastgasp.rules.state.lists import among
from lastgasp.rules.state.rolls import AGAINST_AN_EFFECT, AGAINST_MAGIC, CHECK, DEATH_SAVE, SAVE, SAVE_WITH
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.skills import CHECKS
from lastgasp.rules.state.terms import ABILITIES, Ability

SAVES: Final = {ability: f"{ability.title()} save" for ability in ABILITIES}


def con_save_dc(damage: int) -> int:
    return max(10, damage // 2)


def save_test(creature: Creature, why: str, ability: Ability, dc: int) -> Test:
    test = Test(why, "save", dc, creature.sheet.save(ability), ability)
    if not creature.sheet.knows_save(ability):
        test.lacks = SAVES[ability]
    return test


def save_bonus(creature: Creature, ability: Ability) -> int:
    """What it adds to a save as things stand, dice and the auras of others aside."""
    own_aura = sum([feature.aura_bonus for feature in creature.sheet.auras]) if creature.can_act else 0
    return creature.sheet.save(ability) + creature.in_force().on(SAVE_WITH[ability]).flat + own_aura


def roll_d20(creature: Creature, test: Test, scene: Scene) -> Result:
    result = scene.fate.d20(creature, test)
    if result.face == 1 and test.kind != "bare":
        for feature in creature.sheet.features:
            result = feature.after_rolling_one(creature, test, result, scene)
    return result


def roll(creature: Creature, test: Test, scene: Scene) -> Result:
    """Roll a test just as it stands."""
    result = roll_d20(creature, test, scene)
    if scene.watched:
        scene.tell(Tested(creature, test, result))
    return result


def modify_save(creature: Creature, test: Test, purpose: int = 0) -> None:
    """Add what is in force. `purpose` is any further kind of roll that it is, such as `TO_CONCENTRATE`."""
    in_force = creature.in_force()
    if in_force.rolls:
        purpose |= SAVE_WITH[test.ability] if test.ability else SAVE
        if test.kind == "death":
            purpose |= DEATH_SAVE
        if test.against_effect:
            purpose |= AGAINST_AN_EFFECT
        if test.magical:
            purpose |= AGAINST_MAGIC
        test.add(in_force.on(purpose))


def fails_by_itself(creature: Creature, test: Test) -> bool:
    return (test.ability == "str" or test.ability == "dex") and creature.in_force().helpless


def saving_throw(creature: Creature, test: Test, scene: Scene, purpose: int = 0) -> Result:
    if fails_by_itself(creature, test):
        scene.tell(AutoFailed(creature, test.why))
        return Result(0, 0, False)
    modify_save(creature, test, purpose)
    for feature in creature.sheet.hooks.before_save:
        feature.before_save(creature, test, scene)
    counted = _shelter(creature, test, scene)
    result = roll(creature, test, scene)
    return _sheltered_after_all(creature, test, result, counted, scene) if scene.watched else result


def save_against_effect(
    creature: Creature, why: str, ability: Ability, dc: int, scene: Scene, magical: bool = False
) -> bool:
    """A save against a spell, an ability or a condition."""
    return withstand(creature, save_test(creature, why, ability, dc), scene, magical).passed


def withstand(creature: Creature, test: Test, scene: Scene, magical: bool) -> Result:
    """The same, for a caller that has more to say about the test or to ask about the result."""
    test.against_effect = True
    test.magical = magical
    result = saving_throw(creature, test, scene)
    for feature in creature.sheet.features:
        if not result.passed:
            result = feature.after_failed_save(creature, test, result, scene)
    # Without a face or a total, the save failed by itself.
    if creature.conditions and not result.passed and (result.face or result.total):
        total = result.total + added_to_failure(creature, test.dc - result.total, scene)
        return Result(result.face, total, total >= test.dc, result.other) if total > result.total else result
    return result


def added_to_failure(creature: Creature, short_by: int, scene: Scene) -> int:
    """What the first of its effects that can, such as a bard's die, adds to a failed roll."""
    for held in creature.conditions:
        oddity = held.condition.oddity
        if oddity is not None and (added := oddity.after_failed_roll(creature, held, short_by, scene)):
            return added
    return 0


def check_test(creature: Creature, why: str, bonus: int, dc: int, purpose: int = 0) -> Test:
    test = Test(why, "check", dc, bonus)
    in_force = creature.in_force()
    if in_force.rolls:
        test.add(in_force.on(CHECK | purpose))
    return test


def skill_test(creature: Creature, why: str, of: str, dc: int, purpose: int = 0) -> Test:
    """A check of a skill, or of a bare ability."""
    test = check_test(creature, why, creature.sheet.skill(of, CHECKS[of]), dc, purpose)
    return _with_talents(creature, test, of)


def ability_check(creature: Creature, why: str, bonus: int, dc: int, scene: Scene) -> bool:
    """Of no skill."""
    return roll(creature, _with_talents(creature, check_test(creature, why, bonus, dc), ""), scene).passed


def _with_talents(creature: Creature, test: Test, skill: str) -> Test:
    for feature in creature.sheet.features:
        feature.before_check(creature, test, skill)
    return test


def _shelter(creature: Creature, test: Test, scene: Scene) -> tuple[str, ...]:
    """Auras of the same name do not stack. Returns the names of those that count."""
    counted: tuple[str, ...] = ()
    for ally in scene.everyone:
        if not (ally.sheet.auras and ally.side == creature.side and ally.can_act and can_reach(ally, creature)):
            continue
        for feature in ally.sheet.auras:
            if feature.name in counted:
                continue
            if ally is creature or among(creature, scene.ground.around(ally, feature.aura)):
                counted += (feature.name,)
                feature.before_save_in_aura(ally, test, scene)
    return counted


def _sheltered_after_all(
    creature: Creature, test: Test, result: Result, counted: tuple[str, ...], scene: Scene
) -> Result:
    """Where positions are unknown, it is asked whether it stands in an aura, but only if that would save it."""
    if result.passed or not (result.face or result.total) or (test.kind == "death" and result.face == 1):
        return result
    for ally in scene.everyone:
        for feature in ally.sheet.auras if ally.side == creature.side and ally.can_act else ():
            total = result.total + feature.aura_bonus
            could = total >= test.dc and feature.name not in counted and can_reach(ally, creature)
            why = f"{feature.name}, if within its {feature.aura} ft"
            if could and feature.aura_bonus and scene.choose(creature, why, ["hold", "add"], "aura") == "add":
                scene.tell(FeatureUsed(ally, feature.name))
                return Result(result.face, total, True, result.other)
    return result
