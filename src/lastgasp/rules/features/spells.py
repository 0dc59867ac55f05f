"""Magic that steps into the middle of an attack, a save or the start of a turn."""

from typing import Final

from lastgasp.dice import Dice
from lastgasp.rules.acting import why_not
from lastgasp.rules.actions import Action, Cost, Limit
from lastgasp.rules.attacks import Swing
from lastgasp.rules.conditions import Condition, Lasting
from lastgasp.rules.creature import Creature
from lastgasp.rules.economy import expend_slot, react
from lastgasp.rules.events import FeatureUsed
from lastgasp.rules.feature import Feature
from lastgasp.rules.features.classes import HOLD, add_damage, draw_on, is_ready, wants
from lastgasp.rules.lasting import inflict
from lastgasp.rules.scene import Scene

AURA_OF_LIFE: Final = Condition("aura of life", resists=("necrotic",), rallies=True)
BEACON: Final = Condition("beacon of hope", max_healing=True, hopeful=True)
SHIELDED: Final = Condition("shielded", ac=5)
ORDINALS: Final = ("free", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def _castings(name: str, cost: Cost) -> list[Action]:
    """With no slot and with each level of slot, for asking the rules whether it can be cast now."""
    return [Action(name, cost=cost, spell=True, slot=slot) for slot in range(len(ORDINALS))]


class Shield(Feature):
    """Offered only when it would turn the hit. With a limit it is innate; without, it takes the lowest slot."""

    def __init__(self, limit: Limit | None = None) -> None:
        super().__init__("Shield", limit)
        self.castings = _castings(self.name, "reaction")

    def parries(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if swing.critical or swing.total >= swing.test.dc + SHIELDED.ac or not is_ready(creature, self):
            return
        slot = 0 if self.limit else _lowest_slot(creature)
        if why_not(creature, self.castings[slot], scene) or creature.has(SHIELDED.name):
            return
        if wants(creature, self, "shield", scene):
            react(creature, scene)
            draw_on(creature, self, scene)
            if slot:
                expend_slot(creature, slot, scene)
            inflict(creature, Lasting(SHIELDED, "start", creature.id), scene, quietly=True)
            swing.hit = False


def _lowest_slot(caster: Creature) -> int:
    """That it has left, or else the first."""
    for slot, left in enumerate(caster.slots, 1):
        if left:
            return slot
    return 1


class DivineSmite(Feature):
    """The choice is of a slot, by its level. In 2024 it is a spell and a bonus action, with one free casting a day."""

    def __init__(self, edition: int = 2024) -> None:
        self.as_spell = edition == 2024
        super().__init__("Divine Smite", Limit("Paladin's Smite") if self.as_spell else None)
        self.castings = _castings(self.name, "bonus")

    def follows_through(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if not (swing.hit and swing.attack.weapon and swing.melee):
            return
        # A critical hit doubles the dice, so then the best slot is the sensible one.
        slots = self._slots(creature, scene)
        options = [ORDINALS[slot] for slot in (slots[::-1] if swing.critical else slots)]
        choice = scene.choose(creature, self.name, [*options, HOLD])
        if choice == HOLD:
            return
        slot = ORDINALS.index(choice)
        if slot:
            scene.tell(FeatureUsed(creature, self.name))
            expend_slot(creature, slot, scene)
        else:
            draw_on(creature, self, scene)
        if self.as_spell:
            creature.has_bonus_action = False
        count = 1 + max(1, slot if self.as_spell else min(slot, 4))
        unholy = "fiend" in swing.target.sheet.type or "undead" in swing.target.sheet.type
        add_damage(swing, Dice((8,) * (count + unholy)), "radiant")

    def _slots(self, creature: Creature, scene: Scene) -> list[int]:
        slots = [slot for slot, left in enumerate(creature.slots, 1) if left]
        if not self.as_spell:
            return slots
        if is_ready(creature, self):
            slots.insert(0, 0)
        return [slot for slot in slots if not why_not(creature, self.castings[slot], scene)]
