"""A player's rough idea of what an action is worth, in tenths of a hit point.

These estimates only rank options, once for each pair of sheets. Chances and defences are asked of the rules.
"""

from dataclasses import replace
from functools import cache
from typing import Final

from lastgasp.rules import Creature, Fate, Hit, Rules, Scene, Sheet, heal, next_turn, regroup, use
from lastgasp.rules.actions import Action, Aid, Attack, Damage, Effect, Exhaust, Harm, Inflict, Save, Slay, TempHP
from lastgasp.rules.conditions import Condition
from lastgasp.rules.d20 import Kind, Test
from lastgasp.rules.features.at_zero import Regeneration
from lastgasp.rules.features.classes import HOLD
from lastgasp.rules.ground import Situation
from lastgasp.rules.hit import damage_taken
from lastgasp.rules.terms import ADVANTAGE, DISADVANTAGE, SIZES

HP: Final = 10  # the worth of one hit point
ROUNDS_AHEAD = 3  # how long anything that lasts is expected to matter
EXTRA_DICE = 0.3  # of a round: what Hunter's Mark and the like add


def harm(action: Action, target: Creature) -> int:
    """The damage that it can be expected to do to one target."""
    return round(HP * action.times * _harm(action.effects, target))


def hindrance(action: Action, target: Creature, their_threat: int, own_threat: int) -> int:
    """The damage that its conditions can be expected to prevent or to invite."""
    return round(_hindrance(action.effects, target, their_threat, own_threat))


def searing(action: Action, target: Creature) -> int:
    """The regeneration that it can be expected to stop."""
    for feature in target.sheet.features:
        if isinstance(feature, Regeneration):
            for effect in action.effects:
                if any(part.kind in feature.stopped_by for part in getattr(effect, "damage", ())):
                    return round(HP * feature.amount * _lands(effect, target))
    return 0


def benefit(effects: tuple[Effect, ...], threat: int) -> int:
    """What a friend who deals `threat` a round gains from these effects."""
    total = 0.0
    for effect in effects:
        if isinstance(effect, Inflict):
            share = EXTRA_DICE if _adds_dice(effect.condition) else _share(effect.condition)
            total += share * threat * _rounds(effect, 0)
        elif isinstance(effect, TempHP):
            total += HP * effect.dice.average / 2
        elif isinstance(effect, Aid):
            total += HP * effect.amount / 2
    return round(total)


def left_to_chance(attack: Attack) -> int:
    """How far its usual damage is below its maximum."""
    return round(HP * sum(part.dice.maximum - part.dice.average for part in attack.damage if not part.when))


def _harm(effects: tuple[Effect, ...], target: Creature) -> float:
    total = 0.0
    for effect in effects:
        lands = _lands(effect, target)
        if isinstance(effect, Attack):
            total += lands * (_damage(effect.damage, target, effect) + _harm(effect.riders, target))
        elif isinstance(effect, Save):
            share = lands + (1 - lands) / 2 if effect.half else lands
            total += share * _damage(effect.damage, target) + lands * _harm(effect.failure, target)
        elif isinstance(effect, Harm):
            total += _damage(effect.damage, target)
        elif isinstance(effect, Slay) and effect.at_most >= target.max_hp:
            total += target.max_hp
        elif isinstance(effect, Inflict) and effect.condition.ongoing:
            burn = Damage(effect.condition.ongoing, effect.condition.ongoing_type)
            total += lands * _damage((burn,), target)
    return total


def _hindrance(effects: tuple[Effect, ...], target: Creature, theirs: int, own: int) -> float:
    total = 0.0
    for effect in effects:
        lands = _lands(effect, target)
        if isinstance(effect, Attack):
            total += lands * _hindrance(effect.riders, target, theirs, own)
        elif isinstance(effect, Save):
            shrugs = any(feature.name.startswith("Legendary Resistance") for feature in target.sheet.features)
            total += lands * _hindrance(effect.failure, target, theirs, own) / (4 if shrugs else 1)
        elif isinstance(effect, Exhaust):
            total += theirs * effect.levels / 3
        elif isinstance(effect, Inflict):
            escapes = _chance("save", effect.dc, target.sheet.save(effect.save)) if effect.save else 0
            a_round = EXTRA_DICE * own if _adds_dice(effect.condition) else -_share(effect.condition) * theirs
            total += lands * a_round * _rounds(effect, escapes)
    return total


def _lands(effect: Effect, target: Creature) -> float:
    sheet = target.sheet
    if isinstance(effect, Attack):
        return _chance("attack", target.ac, effect.bonus)
    if isinstance(effect, Save | Inflict) and (effect.when or SIZES.index(sheet.size) > SIZES.index(effect.max_size)):
        return 0
    if isinstance(effect, Save):
        return 1 - _chance("save", effect.dc, sheet.save(effect.ability))
    if isinstance(effect, Inflict):
        too_hardy = 0 < effect.at_most_hp < target.max_hp
        return 0 if too_hardy or {effect.condition.name, effect.unless_immune} & sheet.condition_immune else 1
    return 1


@cache
def _chance(kind: Kind, dc: int, bonus: int) -> float:
    test = Test("", kind, dc, bonus)
    return sum(test.read(face).passed for face in range(1, 21)) / 20


def _damage(parts: tuple[Damage, ...], target: Creature, attack: Attack | None = None) -> float:
    quality = attack.quality if attack and attack.weapon else "magic"
    hits = [Hit({part.kind: round(HP * part.dice.average)}, quality=quality) for part in parts if not part.when]
    return max(0, sum(sum(damage_taken(target, hit).values()) for hit in hits)) / HP


def _rounds(effect: Inflict, escapes: float) -> float:
    if effect.until == "standing" or effect.condition.ends_on in ("attack", "attacked"):
        return 1
    rounds = ROUNDS_AHEAD if effect.until == "removed" else min(ROUNDS_AHEAD, max(1, effect.turns))
    if effect.escape_dc or effect.condition.ends_on == "damage":
        escapes = max(escapes, 0.5)
    return sum((1 - escapes) ** later for later in range(rounds))


def _adds_dice(condition: Condition) -> bool:
    return bool(condition.marked or condition.extra)


def _share(condition: Condition) -> float:
    """The part of a round's work that a condition gives its bearer, or takes away."""
    if condition.incapacitated:
        return -1.3 if condition.exposed else -1
    edges = {ADVANTAGE: 1, DISADVANTAGE: -1}
    return (
        0.3 * edges.get(condition.attacks | condition.spell_attacks, 0)
        - 0.2 * edges.get(condition.attacked, 0)
        + 0.05 * (condition.die + condition.ac)
        + 0.08 * (condition.d20 + condition.to_hit)
        + 0.01 * condition.spare_die
        - 0.1 * condition.vexed
        + 0.15 * min(3, len(condition.resists))
        + 0.2 * (condition.wards_death - condition.prone)
        - 0.05 * (condition.no_speed + condition.half_speed + condition.no_reaction + condition.no_bonus_action)
    )


class _Middling(Fate):
    """Every attack hits, every other die shows its middle, and nothing optional is spent."""

    def die(self, sides: int) -> int:
        return 18 if sides == 20 else (sides + 1) // 2

    def choose(self, chooser: Creature, why: str, options: list[str]) -> str:
        return HOLD if HOLD in options else options[0]


def with_features(harm: int, blows: list[Action], sheet: Sheet, rules: Rules) -> int:
    """A round's damage with Sneak Attack and the like, found by trying the round with its features and without."""
    if not sheet.features:
        return harm
    plain = _rehearse(blows, replace(sheet, features=()), rules)
    return harm * _rehearse(blows, sheet, rules) // plain if plain else harm


def _rehearse(blows: list[Action], sheet: Sheet, rules: Rules) -> int:
    scene = Scene(rules, _Middling(), watched=False)
    attacker, dummy = scene.add(sheet), scene.add(Sheet("Dummy", 10**9, ac=0))
    next_turn(scene)
    scene.overruling = True
    for blow in blows:
        use(attacker, blow, [dummy], scene, Situation(ally_near=True))
        scene.settle()
    return dummy.max_hp - dummy.hp


def rehearse_recovery(sheet: Sheet, rules: Rules) -> tuple[int, int]:
    """The HP that one point of healing and a middling Regroup bring far below 0, found by trying them."""
    scene = Scene(rules, _Middling(), watched=False)
    patient = scene.add(Sheet(sheet.name, 1000, hit_dice=sheet.hit_dice, hero=True, scores=sheet.scores))
    depth = patient.dying.floor(patient) // 2
    if not depth:
        return 1, 0
    patient.hp, patient.status, patient.has_action = depth, "desperate", True
    heal(patient, 1, scene)
    healed = patient.hp
    if patient.hit_dice:
        regroup(patient, scene)
        scene.settle()
    return healed - depth, patient.hp - healed
