"""Class features that bear on a hero's own attacks."""

from dataclasses import replace
from typing import Final

from lastgasp.dice import Dice
from lastgasp.rules.content.effects import MINUTE, RAGING
from lastgasp.rules.content.features.classes import HOLD, add_damage, draw_on, is_ready, wants
from lastgasp.rules.content.oddities.quarry import Opening, Quarry
from lastgasp.rules.mechanics.acting import use, why_not, why_not_on
from lastgasp.rules.mechanics.lasting import inflict
from lastgasp.rules.mechanics.outcomes import Origin, apply
from lastgasp.rules.state.actions import Action, Inflict, Limit, Save
from lastgasp.rules.state.conditions import DISENGAGED, POISONED, PRONE, STUNNED
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Damage, Effect, Lasting
from lastgasp.rules.state.feature import Feature
from lastgasp.rules.state.hit import Hit
from lastgasp.rules.state.rolls import advantage
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.swing import Swing
from lastgasp.rules.state.terms import ADVANTAGE, DISADVANTAGE

RECKLESS: Final = Effect("reckless", (advantage("attacked"),))
STAGGERED: Final = Effect("staggered", (advantage("attacked"),), half_speed=True, ends_on="attacked")
HAMSTRUNG: Final = Inflict(Effect("hamstrung", speed=-15), "start")
BRUTAL_UP_TO: Final = 9  # the face that it needs
VEXED: Final = Effect("vexed", oddity=Opening())


def _once_a_turn(name: str) -> Limit:
    return Limit(name, per="turn")


def _by_strength(swing: Swing, scene: Scene) -> bool:
    """In 2014 a thrown weapon does not count."""
    return swing.attack.ability == "str" and (swing.melee or scene.rules.edition == 2024)


class Rage(Feature):
    """The damage. An action of the same name brings the condition."""

    def __init__(self, bonus: int) -> None:
        super().__init__("Rage")
        self.bonus = bonus

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.hit and swing.damage and _by_strength(swing, scene) and creature.has(RAGING.name):
            # Part of the weapon's roll, because that is how a player calls it.
            weapon = swing.damage[0]
            raging = Damage(weapon.dice.plus(self.bonus), weapon.kind, weapon.when, weapon.unless)
            swing.damage = (raging, *swing.damage[1:])
            draw_on(creature, self, scene)


class RecklessAttack(Feature):
    """Decided on the first attack of its turn."""

    def __init__(self) -> None:
        self.decided = _once_a_turn("Reckless Attack")
        super().__init__("Reckless Attack", self.decided)

    def before_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if not _by_strength(swing, scene):
            return
        if scene.turn is creature and creature.left(self.decided):
            creature.spend(self.decided)
            wise = 4 * creature.hp > creature.max_hp and not swing.test.edge & ADVANTAGE
            options = ["reckless", HOLD] if wise else [HOLD, "reckless"]
            if scene.choose(creature, self.name, options, "reckless") != HOLD:
                inflict(creature, Lasting(RECKLESS, "start", creature.id), scene)
        if creature.has(RECKLESS.name):
            swing.test.edge |= ADVANTAGE


class BrutalStrike(Feature):
    """It gives up Reckless Attack's advantage on one attack. That is sensible only against a poor AC."""

    def __init__(self, dice: Dice) -> None:
        super().__init__("Brutal Strike", _once_a_turn("Brutal Strike"))
        self.dice = dice

    def before_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        test = swing.test
        may = scene.turn is creature and is_ready(creature, self) and creature.has(RECKLESS.name)
        if not (may and test.edge == ADVANTAGE and _by_strength(swing, scene)):
            return
        wise = test.dc - test.bonus <= BRUTAL_UP_TO
        if scene.choose(creature, self.name, ["brutal", HOLD] if wise else [HOLD, "brutal"]) != HOLD:
            draw_on(creature, self, scene)
            test.edge = 0
            add_damage(swing, self.dice)
            swing.riders += (HAMSTRUNG,)


class Frenzy(Feature):
    def __init__(self, dice: Dice) -> None:
        super().__init__("Frenzy", _once_a_turn("Frenzy"))
        self.dice = dice

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if not (swing.hit and scene.turn is creature and is_ready(creature, self) and _by_strength(swing, scene)):
            return
        if creature.has(RAGING.name) and creature.has(RECKLESS.name):
            draw_on(creature, self, scene)
            add_damage(swing, self.dice)


class Retaliation(Feature):
    """Its reaction, to strike back at one who hurts it from within reach."""

    def __init__(self, weapon: Action) -> None:
        super().__init__("Retaliation")
        self.action = replace(weapon, name=self.name, cost="reaction")

    def after_damage(self, creature: Creature, hit: Hit, taken: dict[str, int], scene: Scene) -> None:
        foe, attack = scene.creatures.get(hit.by), self.action.attack
        if not (scene.round and hit.melee and foe and attack) or why_not(creature, self.action, scene):
            return
        if scene.ground.situation(creature, foe, attack).feet <= 5 and not why_not_on(foe, self.action, by=creature):
            use(creature, self.action, [foe], scene)


class SneakAttack(Feature):
    def __init__(self, dice: Dice) -> None:
        super().__init__("Sneak Attack", _once_a_turn("Sneak Attack"))
        self.wants_allies = True
        self.dice = dice

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        attack, edge = swing.attack, swing.test.edge
        if not (swing.hit and attack.weapon and (attack.finesse or not attack.reach) and is_ready(creature, self)):
            return
        if edge == ADVANTAGE or (swing.situation.ally_near and edge != DISADVANTAGE):
            draw_on(creature, self, scene)
            self.deal(creature, swing, scene)

    def deal(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        add_damage(swing, self.dice)


class CunningStrike(SneakAttack):
    """One of Sneak Attack's dice can go on an effect instead. Poison is sensible against a foe who will last."""

    def __init__(self, dice: Dice, dc: int) -> None:
        super().__init__(dice)
        self.fewer = Dice(dice.sides[1:])
        self.poison = Save("con", dc, failure=(Inflict(POISONED, "start", turns=MINUTE, save="con", dc=dc),))
        self.trip = Save("dex", dc, failure=(Inflict(PRONE, "standing"),), max_size="large")

    def deal(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        target = swing.target
        would_tell = target.hp > 2 * self.dice.maximum and not target.has(POISONED.name)
        wise = would_tell and not target.is_immune_to(POISONED.name)
        options = ["poison", HOLD] if wise else [HOLD, "poison"]
        choice = scene.choose(creature, "Cunning Strike", [*options, "trip", "withdraw"])
        add_damage(swing, self.dice if choice == HOLD else self.fewer)
        if choice == "withdraw":
            inflict(creature, Lasting(DISENGAGED, "end", creature.id, turns=0), scene)
        elif choice != HOLD:
            swing.riders += (self.poison if choice == "poison" else self.trip,)


class StudiedAttacks(Feature):
    """A miss gives advantage on its next attack against the same target."""

    def __init__(self) -> None:
        super().__init__("Studied Attacks")
        self.opening = Inflict(VEXED, "end")

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if not swing.hit:
            swing.on_miss += (self.opening,)


class RadiantStrikes(Feature):
    def __init__(self) -> None:
        super().__init__("Radiant Strikes")
        self.dice = Dice((8,))

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.hit and swing.attack.weapon and swing.attack.reach:
            add_damage(swing, self.dice, "radiant")


class ColossusSlayer(Feature):
    def __init__(self) -> None:
        super().__init__("Colossus Slayer", _once_a_turn("Colossus Slayer"))
        self.dice = Dice((8,))

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.hit and swing.attack.weapon and swing.target.hp < swing.target.max_hp and is_ready(creature, self):
            draw_on(creature, self, scene)
            add_damage(swing, self.dice)


class PreciseHunter(Feature):
    def __init__(self) -> None:
        super().__init__("Precise Hunter")

    def before_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        for lasting in swing.target.conditions:
            if isinstance(lasting.condition.oddity, Quarry) and lasting.source == creature.id:
                swing.test.edge |= ADVANTAGE


class StunningStrike(Feature):
    """Offered only against a foe who can still be stunned."""

    def __init__(self, dc: int, focus: Limit, once_a_turn: bool) -> None:
        super().__init__("Stunning Strike", _once_a_turn("Stunning Strike") if once_a_turn else None)
        self.focus = focus
        self.save = Save("con", dc, failure=(Inflict(STUNNED, "start"),), success=(Inflict(STAGGERED, "start"),))
        self.save_in_2014 = Save("con", dc, failure=(Inflict(STUNNED, "end"),))

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if not (swing.hit and swing.melee and swing.attack.weapon and is_ready(creature, self)):
            return
        if not creature.left(self.focus) or not swing.target.can_act:
            return
        if STUNNED.name not in swing.target.sheet.condition_immune and wants(creature, self, "stun", scene):
            creature.spend(self.focus)
            draw_on(creature, self, scene)
            save = self.save if scene.rules.edition == 2024 else self.save_in_2014
            apply((save,), Origin(creature.id, self.name), [swing.target], scene)
