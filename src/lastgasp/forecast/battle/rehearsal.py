"""What tactics need to know of a rule, found by trying it with middling dice, so that no rule is written twice."""

from dataclasses import replace

from lastgasp.forecast.battle.moves import HP
from lastgasp.rules import Creature, Fate, Rules, Scene, Sheet, heal, next_turn, regroup, use
from lastgasp.rules.content.features.classes import HOLD
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.ground import Situation


class _Middling(Fate):
    """Every attack hits, every other die shows its middle, and nothing optional is spent."""

    def die(self, sides: int) -> int:
        return 18 if sides == 20 else (sides + 1) // 2

    def choose(self, chooser: Creature, why: str, options: list[str]) -> str:
        return HOLD if HOLD in options else options[0]


class _Lavish(_Middling):
    """Whatever can be added to a hit is."""

    def __init__(self, highest: bool) -> None:
        self.highest = highest

    def die(self, sides: int) -> int:
        return 18 if sides == 20 else sides if self.highest else 1

    def choose(self, chooser: Creature, why: str, options: list[str]) -> str:
        return options[0]


def usual_and_most(blow: Action, sheet: Sheet, rules: Rules, extras: bool) -> tuple[int, int]:
    """What one hit deals, with the `extras` that features add or without."""
    sheet, once = sheet if extras else replace(sheet, features=()), [replace(blow, times=1)]
    least, most = (_rehearse(once, sheet, rules, _Lavish(highest)) for highest in (False, True))
    return HP * (least + most) // 2, HP * most


def with_features(harm: int, blows: list[Action], sheet: Sheet, rules: Rules) -> int:
    """A round's damage with Sneak Attack and the like, found by trying the round with its features and without."""
    if not sheet.features:
        return harm
    plain = _rehearse(blows, replace(sheet, features=()), rules)
    return harm * _rehearse(blows, sheet, rules) // plain if plain else harm


def _rehearse(blows: list[Action], sheet: Sheet, rules: Rules, fate: Fate | None = None) -> int:
    scene = Scene(rules, fate or _Middling(), watched=False)
    attacker, dummy = scene.add(sheet), scene.add(Sheet("Dummy", 10**9, ac=0))
    next_turn(scene)
    scene.overruling = True
    for blow in blows:
        use(attacker, blow, [dummy], scene, Situation(ally_near=True))
        scene.settle()
    return dummy.max_hp - dummy.hp


def recovery(sheet: Sheet, rules: Rules) -> tuple[int, int, int]:
    """The HP that one point of healing and a middling Regroup bring far below 0, and the percent kept past 0."""
    scene = Scene(rules, _Middling(), watched=False)
    patient = scene.add(Sheet(sheet.name, 100_000, hit_dice=sheet.hit_dice, hero=True, scores=sheet.scores))
    depth = patient.dying.floor(patient) // 2
    if not depth:
        return 1, 0, 100
    patient.hp, patient.status, patient.has_action = depth, patient.dying.status_at_zero(), True
    heal(patient, 1, scene)
    healed = patient.hp
    if patient.hit_dice:
        regroup(patient, scene)
        scene.settle()
    factor, regrouped = healed - depth, patient.hp - healed
    patient.hp = 0
    heal(patient, 100, scene)
    return factor, regrouped, patient.hp // max(1, factor)
