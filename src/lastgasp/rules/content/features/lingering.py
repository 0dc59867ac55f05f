"""What an attack or a failed save leads to later. Most of these are named after the action that they follow."""

from dataclasses import dataclass
from typing import Final

from lastgasp.dice import Dice
from lastgasp.rules.mechanics.lasting import cure, inflict, lift
from lastgasp.rules.mechanics.life import die
from lastgasp.rules.mechanics.outcomes import Origin, apply
from lastgasp.rules.state.actions import Inflict, Limit, Outcome
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Effect, Lasting
from lastgasp.rules.state.feature import Feature
from lastgasp.rules.state.rolls import plus
from lastgasp.rules.state.scene import Due, Scene
from lastgasp.rules.state.sheet import modifier
from lastgasp.rules.state.swing import Swing

SAPPED: Final = "strength drained"
HIT_ONCE: Final = Effect("hit once")
UNTIL_A_REST: Final = 600  # turns


class Worsening(Feature):
    """A condition in two stages, such as turning to stone. The second comes when the repeated save fails."""

    def __init__(self, name: str, first: Inflict, second: tuple[Outcome, ...]) -> None:
        super().__init__(name)
        self.first = first
        self.second = second

    def after_victim_fails(self, creature: Creature, victim: Creature, held: Lasting, scene: Scene) -> None:
        worsen = Worsen(creature.id, self.name, self.first, self.second)
        if worsen.is_first_stage(held):
            scene.owe(victim, worsen)


@dataclass
class Worsen(Due):
    source: int
    name: str
    first: Inflict
    second: tuple[Outcome, ...]

    def why(self) -> str:
        return f"second stage of {self.name}"

    def is_first_stage(self, lasting: Lasting) -> bool:
        same = lasting.condition.name == self.first.condition.name and lasting.dc == self.first.dc
        return same and lasting.source == self.source

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        return not any(self.is_first_stage(lasting) for lasting in creature.conditions)

    def resolve(self, creature: Creature, scene: Scene) -> None:
        lift(creature, self.is_first_stage, scene)
        apply(self.second, Origin(self.source, self.name), [creature], scene)


class Subdual(Feature):
    """A venom that leaves a target it drops to 0 HP stable and helpless.

    Ruling: under Desperation it stabilizes with a modifier of 0, so the target's HP stay where they fell.
    """

    def __init__(self, name: str, effects: tuple[Outcome, ...]) -> None:
        super().__init__(name)
        self.effects = effects

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.hit and swing.action.name == self.name and swing.target.hp > 0:
            scene.owe(swing.target, IfDowned(creature.id, self.name, self.effects))


@dataclass
class IfDowned(Due):
    source: int
    name: str
    effects: tuple[Outcome, ...]

    def why(self) -> str:
        return self.name

    def comes_last(self) -> bool:
        """After the save against the venom, and after any last stand."""
        return True

    def resolve(self, creature: Creature, scene: Scene) -> None:
        if creature.hp <= 0:
            apply(self.effects, Origin(self.source, self.name), [creature], scene)


class OnFelling(Feature):
    """Bringing a creature to 0 HP with an attack does something for the attacker."""

    def __init__(self, name: str, effects: tuple[Outcome, ...], melee_only: bool = False) -> None:
        super().__init__(name)
        self.effects = effects
        self.melee_only = melee_only

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.hit and swing.target.hp > 0 and (swing.melee or not self.melee_only):
            scene.owe(creature, IfFelled(swing.target.id, self.name, self.effects))


@dataclass
class IfFelled(Due):
    victim: int
    name: str
    effects: tuple[Outcome, ...]

    def why(self) -> str:
        return self.name

    def resolve(self, creature: Creature, scene: Scene) -> None:
        victim = scene.creatures.get(self.victim)
        if victim and victim.hp <= 0:
            apply(self.effects, Origin(creature.id, self.name), [creature], scene)


class SecondHit(Feature):
    """Hitting one creature twice in its turn, with these attacks, does more."""

    def __init__(self, name: str, attacks: tuple[str, ...], effects: tuple[Outcome, ...]) -> None:
        super().__init__(name)
        self.attacks = attacks
        self.effects = effects

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if not (swing.hit and swing.action.name in self.attacks and scene.turn is creature):
            return
        if swing.target.has_from(HIT_ONCE.name, creature.id):
            cure(swing.target, HIT_ONCE.name, scene, quietly=True)
            swing.riders += self.effects
        else:
            inflict(swing.target, Lasting(HIT_ONCE, "end", creature.id, 0, creature.id), scene, quietly=True)


class StrengthDrain(Feature):
    """A shadow's hit lowers Strength, and kills at 0.

    Ruling: the loss lasts an hour from the last hit, so any rest ends it. It tells on a strong creature's attack
    rolls, and on nothing else.
    """

    def __init__(self, name: str, dice: Dice) -> None:
        super().__init__(name)
        self.dice = dice

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.hit and swing.action.name == self.name:
            scene.owe(swing.target, LoseStrength(self.dice))


@dataclass
class LoseStrength(Due):
    dice: Dice

    def why(self) -> str:
        return "Strength lost"

    def resolve(self, creature: Creature, scene: Scene) -> None:
        sheet = creature.sheet
        strength = Limit("Strength", sheet.scores.get("str", 10))
        if not creature.has(SAPPED):
            creature.spent.pop(strength.name, None)
        creature.spend(strength, max(0, scene.fate.roll(creature, self.dice, self.why())))
        if not creature.left(strength):
            die(creature, "slain", scene)
            return
        weaker = modifier(creature.left(strength)) - sheet.modifier("str")
        sapped = Effect(
            SAPPED, (plus(weaker, "weapon-attack"),) if sheet.modifier("str") > sheet.modifier("dex") else ()
        )
        inflict(creature, Lasting(sapped, "start", creature.id, UNTIL_A_REST), scene)
