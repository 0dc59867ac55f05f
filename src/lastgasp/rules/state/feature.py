"""The hooks on which a feature, such as Rage or Regeneration, can bend the rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from lastgasp.rules.state.actions import Action, Limit
    from lastgasp.rules.state.creature import Creature
    from lastgasp.rules.state.d20 import Result, Test
    from lastgasp.rules.state.effects import Effect, Lasting
    from lastgasp.rules.state.hit import Hit
    from lastgasp.rules.state.scene import Scene
    from lastgasp.rules.state.swing import Swing
    from lastgasp.rules.state.terms import Topic


@mypyc_attr(allow_interpreted_subclasses=True)
class Feature:
    """One small behaviour. Many creatures share an instance, so what changes lives on the creature.

    The hooks about attacks, spells and saves may ask `scene.fate` for dice and choices. The others can run when the
    table has no way to wait for an answer, so they use `scene.owe` instead.
    """

    def __init__(self, name: str, limit: Limit | None = None, effect: Effect | None = None) -> None:
        self.name = name
        self.limit = limit
        self.effect = effect  # always in force; for many features, that is all
        self.topic: Topic = ""  # of the choice to use it
        self.undying = False  # HP alone never kill it
        self.wants_allies = False  # it does more when an ally is next to the target
        self.guards = False  # it has one of the hooks about a friend
        self.aura = 0  # how far `before_save_in_aura` reaches, in feet
        self.aura_bonus = 0  # what that adds to every save, at no cost

    def turn_starts(self, creature: Creature, scene: Scene) -> None:
        """Before any save against dying."""

    def after_short_rest(self, creature: Creature, scene: Scene) -> None:
        """It has finished a short rest."""

    def counter_spell(self, creature: Creature, caster: Creature, spell: Action, scene: Scene) -> bool:
        """An enemy is casting a spell. Returns whether the spell is stopped."""
        return False

    def stops_dart(self, creature: Creature, spell: Action, scene: Scene) -> bool:
        """One of a spell's several darts, which need no roll, is about to strike it. Returns whether it does not."""
        return False

    def redirect_attack(self, creature: Creature, attacker: Creature, scene: Scene) -> Creature:
        """It is about to be attacked. Returns who is attacked in the end."""
        return creature

    def before_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """Before its attack roll."""

    def before_attacked(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """Before an attack roll against it."""

    def before_friend_attacked(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """Before an attack roll against anyone on its side, itself included."""

    def before_friend_hit(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """Such a roll has hit, and can still be turned into a miss."""

    def after_miss(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """Its attack roll has missed, and can still be turned into a hit."""

    def before_hit(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """An attack roll has hit it, and can still be turned into a miss."""

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """Its attack has hit or missed for good. Damage and riders can be added."""

    def before_check(self, creature: Creature, test: Test, skill: str) -> None:
        """Before its ability check, other than for initiative. It may not ask the fate."""

    def before_save(self, creature: Creature, test: Test, scene: Scene) -> None:
        """Before its saving throw."""

    def before_save_in_aura(self, creature: Creature, test: Test, scene: Scene) -> None:
        """Before a saving throw by it or by an ally within its aura."""

    def after_failed_save(self, creature: Creature, test: Test, result: Result, scene: Scene) -> Result:
        """It has failed a save against an effect. Returns the result that stands."""
        return result

    def after_victim_fails(self, creature: Creature, victim: Creature, held: Lasting, scene: Scene) -> None:
        """A victim has failed to shake off a condition of its making. It need not be alive."""

    def after_rolling_one(self, creature: Creature, test: Test, result: Result, scene: Scene) -> Result:
        """The d20 that counts in its attack, save or check shows a 1. Returns the result that stands."""
        return result

    def modify_damage(self, creature: Creature, hit: Hit, scene: Scene) -> Hit:
        """Returns the hit as it lands. It may ask the fate only if `hit.from_attack`."""
        return hit

    def after_damage(self, creature: Creature, hit: Hit, taken: dict[str, int], scene: Scene) -> None:
        """It has taken damage, which `taken` gives by type."""

    def instead_of_dropping(self, creature: Creature, hit: Hit, damage: int, overflow: int, scene: Scene) -> bool:
        """Damage is taking it from above 0 HP to 0 or below. Returns whether the feature took over."""
        return False

    def after_death(self, creature: Creature, scene: Scene) -> None:
        """It has just died."""


class Hooks:
    """For each of the busy hooks, those of a sheet's features that do anything on it."""

    def __init__(self, features: tuple[Feature, ...]) -> None:
        self.guards = tuple([feature for feature in features if feature.guards])
        self.turn_starts = _overriding("turn_starts", features)
        self.counter_spell = _overriding("counter_spell", features)
        self.redirect_attack = _overriding("redirect_attack", features)
        self.before_attack = _overriding("before_attack", features)
        self.before_attacked = _overriding("before_attacked", features)
        self.after_miss = _overriding("after_miss", features)
        self.before_hit = _overriding("before_hit", features)
        self.after_attack = _overriding("after_attack", features)
        self.before_save = _overriding("before_save", features)
        self.modify_damage = _overriding("modify_damage", features)
        self.after_damage = _overriding("after_damage", features)


def _overriding(hook: str, features: tuple[Feature, ...]) -> tuple[Feature, ...]:
    return tuple([feature for feature in features if getattr(type(feature), hook) is not getattr(Feature, hook)])
