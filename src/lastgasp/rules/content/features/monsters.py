"""The traits that monsters have, other than those about 0 HP and holding."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from lastgasp.dice import Dice
from lastgasp.rules.content.features.classes import add_damage, draw_on, is_ready, wants
from lastgasp.rules.mechanics.circumstances import holds
from lastgasp.rules.mechanics.healing import TEMP_HP, heal
from lastgasp.rules.mechanics.lasting import inflict
from lastgasp.rules.mechanics.outcomes import Origin, apply
from lastgasp.rules.state.actions import Attack, Limit, Outcome
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.d20 import Result, Test
from lastgasp.rules.state.effects import Effect, Lasting
from lastgasp.rules.state.events import FeatureUsed
from lastgasp.rules.state.feature import Feature
from lastgasp.rules.state.hit import Hit, halved
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.swing import Swing
from lastgasp.rules.state.terms import ADVANTAGE, Ability, When

SWARMING: Final = Effect("swarm", no_healing=True)


class Steadfast(Feature):
    """Advantage on saves to avoid or end some conditions: Brave, Fey Ancestry, Sure-Footed."""

    def __init__(self, name: str, conditions: tuple[str, ...]) -> None:
        super().__init__(name)
        self.conditions = conditions

    def before_save(self, creature: Creature, test: Test, scene: Scene) -> None:
        if any(threat in self.conditions for threat in test.threats):
            test.edge |= ADVANTAGE


class FirstStrike(Feature):
    """Advantage with the attack of this name in the first round of a fight."""

    def before_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if scene.round == 1 and swing.action.name == self.name:
            swing.test.edge |= ADVANTAGE


class PackTactics(Feature):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.wants_allies = True

    def before_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.situation.ally_near:
            swing.test.edge |= ADVANTAGE


class Fury(Feature):
    """Advantage in one circumstance, as with Bloodied Fury and Blood Frenzy."""

    def __init__(self, name: str, when: When, melee_only: bool = False, on_saves: bool = False) -> None:
        super().__init__(name)
        self.when = when
        self.melee_only = melee_only
        self.on_saves = on_saves

    def before_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if (swing.melee or not self.melee_only) and holds(self.when, creature, swing.target, ()):
            swing.test.edge |= ADVANTAGE

    def before_save(self, creature: Creature, test: Test, scene: Scene) -> None:
        if self.on_saves and holds(self.when, creature, creature, ()):
            test.edge |= ADVANTAGE


class Cunning(Feature):
    """Magic Resistance, for only some abilities."""

    def __init__(self, name: str, abilities: tuple[Ability, ...]) -> None:
        super().__init__(name)
        self.abilities = abilities

    def before_save(self, creature: Creature, test: Test, scene: Scene) -> None:
        if test.magical and test.ability in self.abilities:
            test.edge |= ADVANTAGE


class LegendaryResistance(Feature):
    def __init__(self, uses: int) -> None:
        super().__init__("Legendary Resistance", Limit("Legendary Resistance", uses))
        self.topic = "shrug-off"

    def after_failed_save(self, creature: Creature, test: Test, result: Result, scene: Scene) -> Result:
        if not (is_ready(creature, self) and wants(creature, self, "succeed", scene)):
            return result
        draw_on(creature, self, scene)
        return Result(result.face, result.total, True, result.other)


class Spellproof(Feature):
    """No spell's attack hits it, and it fails no save against magic."""

    def before_hit(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.action.spell:
            swing.hit = False
            scene.tell(FeatureUsed(creature, self.name))

    def after_failed_save(self, creature: Creature, test: Test, result: Result, scene: Scene) -> Result:
        if not test.magical:
            return result
        scene.tell(FeatureUsed(creature, self.name))
        return Result(result.face, result.total, True, result.other)


class MagicWeapons(Feature):
    def before_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.attack.quality != "magic":
            swing.attack = _made_magic(swing.attack)


@lru_cache(maxsize=256)
def _made_magic(attack: Attack) -> Attack:
    return replace(attack, quality="magic")


class MartialAdvantage(Feature):
    """Extra damage once a turn, when an ally is beside the target."""

    def __init__(self, name: str, dice: Dice) -> None:
        super().__init__(name, Limit(name, per="turn"))
        self.wants_allies = True
        self.dice = dice

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.hit and swing.attack.weapon and swing.situation.ally_near and is_ready(creature, self):
            draw_on(creature, self, scene)
            add_damage(swing, self.dice)


class Absorption(Feature):
    """One type of damage heals it instead."""

    def __init__(self, name: str, kind: str) -> None:
        super().__init__(name)
        self.kind = kind

    def modify_damage(self, creature: Creature, hit: Hit, scene: Scene) -> Hit:
        amount = (halved(hit.amounts) if hit.halved else hit.amounts).get(self.kind, 0)
        if not amount:
            return hit
        scene.tell(FeatureUsed(creature, self.name))
        heal(creature, amount, scene)
        return replace(hit, amounts={**hit.amounts, self.kind: 0})


class Aversion(Feature):
    """One type of damage hinders it, as fire does a flesh golem."""

    def __init__(self, name: str, kind: str, effects: tuple[Outcome, ...]) -> None:
        super().__init__(name)
        self.kind = kind
        self.effects = effects

    def after_damage(self, creature: Creature, hit: Hit, taken: dict[str, int], scene: Scene) -> None:
        if taken.get(self.kind, 0):
            apply(self.effects, Origin(creature.id, self.name), [creature], scene)


class Swarm(Feature):
    """Once it has lost HP, it cannot be healed. It never has temporary HP."""

    def __init__(self, name: str) -> None:
        super().__init__(name, effect=Effect(name, immune=(TEMP_HP,)))

    def after_damage(self, creature: Creature, hit: Hit, taken: dict[str, int], scene: Scene) -> None:
        inflict(creature, Lasting(SWARMING), scene, quietly=True)
