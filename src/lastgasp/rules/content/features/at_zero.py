"""Features that mention 0 HP. Ruling: "drops to 0" means crossing from above, and "has 0 HP" means 0 or below."""

from dataclasses import dataclass
from typing import Final

from lastgasp.rules.content.effects import RAGING
from lastgasp.rules.mechanics.acting import use, why_not, why_not_on
from lastgasp.rules.mechanics.damage import LastStand, await_last_stand, fail_last_stand, hold_on
from lastgasp.rules.mechanics.healing import bar_to_healing, heal
from lastgasp.rules.mechanics.lasting import cure, inflict
from lastgasp.rules.mechanics.life import die, fall_unconscious
from lastgasp.rules.mechanics.saves import save_test, saving_throw
from lastgasp.rules.mechanics.turns import leave
from lastgasp.rules.state.actions import Action, Limit
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Effect, Lasting
from lastgasp.rules.state.events import FeatureStopped, FeatureUsed, NeedsTargets
from lastgasp.rules.state.feature import Feature
from lastgasp.rules.state.hit import Hit
from lastgasp.rules.state.scene import Scene

SEARED: Final = Effect("not regenerating")


class Regeneration(Feature):
    """A troll's works at any HP and keeps it from dying. The kind that needs 1 HP is off at 0 or below."""

    def __init__(self, amount: int, stopped_by: tuple[str, ...] = (), undying: bool = False) -> None:
        super().__init__("Regeneration")
        self.amount = amount
        self.stopped_by = stopped_by
        self.undying = undying

    def after_damage(self, creature: Creature, hit: Hit, taken: dict[str, int], scene: Scene) -> None:
        for kind in self.stopped_by:
            if taken.get(kind, 0):
                inflict(creature, Lasting(SEARED), scene, quietly=True)

    def turn_starts(self, creature: Creature, scene: Scene) -> None:
        if creature.has(SEARED.name) or bar_to_healing(creature):
            cure(creature, SEARED.name, scene, quietly=True)
            if scene.watched:
                scene.tell(FeatureStopped(creature, self.name))
            if self.undying and creature.in_peril and creature.hp <= creature.dying.floor(creature):
                die(creature, "unregenerated", scene)
        elif creature.hp < creature.max_hp and (creature.hp > 0 or self.undying):
            if scene.watched:
                scene.tell(FeatureUsed(creature, self.name))
            # Ruling: it is not magical, so an unconscious troll recovers asleep.
            heal(creature, self.amount, scene)


@dataclass
class SaveToHoldOn(LastStand):
    feature: str
    dc: int
    hp: int
    damage: int
    hidden_overflow: int

    def why(self) -> str:
        return f"Con save for {self.feature}"

    def resolve(self, creature: Creature, scene: Scene) -> None:
        if saving_throw(creature, save_test(creature, self.why(), "con", self.dc), scene).passed:
            hold_on(creature, self.feature, self.hp, scene)
        else:
            fail_last_stand(creature, self.damage, self.hidden_overflow, scene, self.feature)


class UndeadFortitude(Feature):
    def __init__(self) -> None:
        super().__init__("Undead Fortitude")

    def instead_of_dropping(self, creature: Creature, hit: Hit, damage: int, overflow: int, scene: Scene) -> bool:
        if hit.critical or hit.amounts.get("radiant", 0):
            return False
        scene.owe(creature, SaveToHoldOn(self.name, 5 + damage, 1, damage, await_last_stand(creature, overflow)))
        return True


class RelentlessRage(Feature):
    """A raging barbarian saves to stay up. The DC rises by 5 with each use until a rest."""

    def __init__(self, level: int) -> None:
        self.tries = Limit("Relentless Rage", 99, "short rest")
        super().__init__("Relentless Rage", self.tries)
        self.level = level

    def instead_of_dropping(self, creature: Creature, hit: Hit, damage: int, overflow: int, scene: Scene) -> bool:
        if not creature.has(RAGING.name) or creature.dying.kills_outright(creature, overflow):
            return False
        dc = 10 + 5 * creature.spent.get(self.tries.name, 0)
        creature.spend(self.tries)
        hp = 2 * self.level if scene.rules.edition == 2024 else 1
        scene.owe(creature, SaveToHoldOn(self.name, dc, hp, damage, await_last_stand(creature, overflow)))
        return True


class Relentless(Feature):
    """A 2014 boar shrugs off one small blow between rests."""

    def __init__(self, at_most: int) -> None:
        self.once = Limit("Relentless", 1, "short rest")
        super().__init__("Relentless", self.once)
        self.at_most = at_most

    def instead_of_dropping(self, creature: Creature, hit: Hit, damage: int, overflow: int, scene: Scene) -> bool:
        return damage <= self.at_most and _hold_on_once(creature, self.once, scene)


class RelentlessEndurance(Feature):
    """An orc stays up once a day, unless killed outright."""

    def __init__(self) -> None:
        self.once = Limit("Relentless Endurance")
        super().__init__("Relentless Endurance", self.once)

    def instead_of_dropping(self, creature: Creature, hit: Hit, damage: int, overflow: int, scene: Scene) -> bool:
        return not creature.dying.kills_outright(creature, overflow) and _hold_on_once(creature, self.once, scene)


def _hold_on_once(creature: Creature, once: Limit, scene: Scene) -> bool:
    if not creature.left(once):
        return False
    creature.spend(once)
    hold_on(creature, once.name, 1, scene)
    return True


class Vanishes(Feature):
    """Misty Escape, and summons that disappear: out of the fight at 0 HP, and not dead."""

    def instead_of_dropping(self, creature: Creature, hit: Hit, damage: int, overflow: int, scene: Scene) -> bool:
        scene.tell(FeatureUsed(creature, self.name))
        creature.status = "stable"
        fall_unconscious(creature, "collapsed", scene, quietly=True)
        leave(creature, "escaped", scene)
        return True


class DeathBurst(Feature):
    """Ruling: it goes off on death, not on dropping to 0. The action is on the sheet too, at the cost "death"."""

    def __init__(self, action: Action) -> None:
        super().__init__(action.name)
        self.action = action

    def after_death(self, creature: Creature, scene: Scene) -> None:
        action = self.action
        around = scene.ground.around(creature, action.area.feet if action.area else 5)
        caught = [other for other in around if other.present and why_not_on(other, action) is None]
        if caught and why_not(creature, action, scene) is None:
            use(creature, action, caught if action.area else caught[: action.targets], scene)
        elif not scene.ground.knows_positions():
            scene.tell(NeedsTargets(creature, action))
