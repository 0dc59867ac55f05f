"""The hooks on which a feature, such as Rage or Regeneration, can bend the rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from lastgasp.rules.actions import Action, Limit
    from lastgasp.rules.attacks import Swing
    from lastgasp.rules.creature import Creature
    from lastgasp.rules.d20 import Result, Test
    from lastgasp.rules.hit import Hit
    from lastgasp.rules.scene import Scene


@mypyc_attr(allow_interpreted_subclasses=True)
class Feature:
    """One small behaviour. Many creatures share an instance, so what changes lives on the creature.

    The hooks about attacks, spells and saves may ask `scene.fate` for dice and choices. The others can run when the
    table has no way to wait for an answer, so they use `scene.owe` instead.
    """

    def __init__(self, name: str, limit: Limit | None = None) -> None:
        self.name = name
        self.limit = limit
        self.undying = False  # HP alone never kill it
        self.wants_allies = False  # it does more when an ally is next to the target
        self.aura = 0  # how far `shelters` reaches, in feet

    def turn_starts(self, creature: Creature, scene: Scene) -> None:
        """Before any save against dying."""

    def rests(self, creature: Creature, scene: Scene) -> None:
        """It has finished a short rest."""

    def counters(self, creature: Creature, caster: Creature, spell: Action, scene: Scene) -> bool:
        """An enemy is casting a spell of level 1 or higher. Returns whether the spell is stopped."""
        return False

    def diverts(self, creature: Creature, attacker: Creature, scene: Scene) -> Creature:
        """It is about to be attacked. Returns who is attacked in the end."""
        return creature

    def attacks(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """Before its attack roll."""

    def defends(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """Before an attack roll against it."""

    def misses(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """Its attack roll has missed, and can still be turned into a hit."""

    def parries(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """An attack roll has hit it, and can still be turned into a miss."""

    def follows_through(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        """Its attack has hit or missed for good. Damage and riders can be added."""

    def braces(self, creature: Creature, test: Test, scene: Scene) -> None:
        """Before its saving throw."""

    def shelters(self, creature: Creature, test: Test, scene: Scene) -> None:
        """Before a saving throw by it or by an ally within its aura."""

    def fails_save(self, creature: Creature, test: Test, result: Result, scene: Scene) -> Result:
        """It has failed a save against an effect. Returns the result that stands."""
        return result

    def softens(self, creature: Creature, hit: Hit, scene: Scene) -> Hit:
        """Returns the hit as it lands. It may ask the fate only if `hit.from_attack`."""
        return hit

    def damaged(self, creature: Creature, hit: Hit, taken: dict[str, int], scene: Scene) -> None:
        """It has taken damage, which `taken` gives by type."""

    def drops(self, creature: Creature, hit: Hit, damage: int, overflow: int, scene: Scene) -> bool:
        """Damage is taking it from above 0 HP to 0 or below. Returns whether the feature took over."""
        return False

    def dies(self, creature: Creature, scene: Scene) -> None:
        """It has just died."""


class Hooks:
    """For each of the busy hooks, those of a sheet's features that do anything on it."""

    def __init__(self, features: tuple[Feature, ...]) -> None:
        self.turn_starts = _overriding("turn_starts", features)
        self.counters = _overriding("counters", features)
        self.diverts = _overriding("diverts", features)
        self.attacks = _overriding("attacks", features)
        self.defends = _overriding("defends", features)
        self.misses = _overriding("misses", features)
        self.parries = _overriding("parries", features)
        self.follows_through = _overriding("follows_through", features)
        self.braces = _overriding("braces", features)
        self.softens = _overriding("softens", features)
        self.damaged = _overriding("damaged", features)


def _overriding(hook: str, features: tuple[Feature, ...]) -> tuple[Feature, ...]:
    return tuple([feature for feature in features if getattr(type(feature), hook) is not getattr(Feature, hook)])
