"""Magic that steps into the middle of an attack, a save or the start of a turn."""

from typing import Final

from lastgasp.dice import Dice
from lastgasp.rules.acting import expend_slot, react, why_not
from lastgasp.rules.actions import Action, Cost, Limit
from lastgasp.rules.attacks import Swing
from lastgasp.rules.conditions import Condition, Lasting
from lastgasp.rules.creature import Creature
from lastgasp.rules.d20 import Result, Test
from lastgasp.rules.events import FeatureUsed
from lastgasp.rules.feature import Feature
from lastgasp.rules.features.classes import HOLD, add_damage, draw_on, is_ready, wants
from lastgasp.rules.healing import heal
from lastgasp.rules.lasting import cure, inflict
from lastgasp.rules.scene import Scene
from lastgasp.rules.terms import ADVANTAGE

AURA_OF_LIFE: Final = Condition("aura of life", resists=("necrotic",))
BEACON: Final = Condition("beacon of hope", max_healing=True)
INSPIRATION: Final = "Bardic Inspiration"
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


class FriendlyMagic(Feature):
    """Every hero's share in a friend's Aura of Life, Beacon of Hope or Bardic Inspiration."""

    def __init__(self) -> None:
        super().__init__("Friendly magic")

    def turn_starts(self, creature: Creature, scene: Scene) -> None:
        if creature.hp <= 0 and creature.has(AURA_OF_LIFE.name):
            scene.tell(FeatureUsed(creature, "Aura of Life"))
            heal(creature, 1, scene, magical=True)

    def braces(self, creature: Creature, test: Test, scene: Scene) -> None:
        if creature.conditions and (test.kind == "death" or test.ability == "wis") and creature.has(BEACON.name):
            test.edge |= ADVANTAGE

    def misses(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if creature.conditions and swing.face != 1:
            added = self._bards_die(creature, swing.test.dc - swing.total, scene)
            swing.total += added
            swing.hit = added > 0 and swing.total >= swing.test.dc

    def fails_save(self, creature: Creature, test: Test, result: Result, scene: Scene) -> Result:
        # Without a face or a total, the save failed by itself.
        added = self._bards_die(creature, test.dc - result.total, scene) if result.face or result.total else 0
        total = result.total + added
        return Result(result.face, total, total >= test.dc, result.other) if added else result

    def _bards_die(self, creature: Creature, short_by: int, scene: Scene) -> int:
        """Offered only when it could turn the roll."""
        for lasting in creature.conditions:
            row = lasting.condition
            if 0 < short_by <= row.spare_die and scene.choose(creature, INSPIRATION, ["add", HOLD]) != HOLD:
                scene.tell(FeatureUsed(creature, INSPIRATION))
                cure(creature, row.name, scene, quietly=True)
                return scene.fate.roll(creature, Dice((row.spare_die,)), INSPIRATION)
        return 0
