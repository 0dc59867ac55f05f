"""Magic that steps into the middle of an attack, a spell, a save or the start of a turn."""

from dataclasses import dataclass
from typing import Final

from lastgasp.dice import Dice
from lastgasp.rules.content.features.classes import HOLD, add_damage, draw_on, is_ready, wants
from lastgasp.rules.mechanics.acting import why_not
from lastgasp.rules.mechanics.economy import expend_slot, react
from lastgasp.rules.mechanics.lasting import end_concentration, inflict
from lastgasp.rules.mechanics.reach import can_reach
from lastgasp.rules.mechanics.saves import ability_check, save_against_effect
from lastgasp.rules.state.actions import Action, Cost, Limit
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Effect, Lasting
from lastgasp.rules.state.events import Countered, FeatureUsed, SlotRegained
from lastgasp.rules.state.feature import Feature
from lastgasp.rules.state.scene import Due, Scene
from lastgasp.rules.state.swing import Swing

SHIELDED: Final = Effect("shielded", ac=5)
ORDINALS: Final = ("free", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
COUNTERSPELL: Final = "Counterspell"
COUNTERSPELL_LEVEL: Final = 3
ARCANE_RECOVERY: Final = Limit("Arcane Recovery")
HIGHEST_RECOVERED: Final = 5


def _castings(name: str, cost: Cost) -> list[Action]:
    """With no slot and with each level of slot, for asking the rules whether it can be cast now."""
    return [Action(name, cost=cost, spell=True, slot=slot) for slot in range(len(ORDINALS))]


class Shield(Feature):
    """Offered only when it would turn the hit, or a dart. With a limit it is innate, or else takes the lowest slot."""

    def __init__(self, limit: Limit | None = None) -> None:
        super().__init__("Shield", limit)
        self.castings = _castings(self.name, "reaction")

    def before_hit(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if not swing.critical and swing.total < swing.test.dc + SHIELDED.ac and self._is_cast(creature, scene):
            swing.hit = False

    def stops_dart(self, creature: Creature, spell: Action, scene: Scene) -> bool:
        return spell.name.startswith("Magic Missile") and (
            creature.has(SHIELDED.name) or self._is_cast(creature, scene)
        )

    def _is_cast(self, creature: Creature, scene: Scene) -> bool:
        slot = 0 if self.limit else _lowest_slot(creature, 1)
        if not _can_cast_in_reaction(creature, self, self.castings[slot], scene) or creature.has(SHIELDED.name):
            return False
        if not wants(creature, self, "shield", scene):
            return False
        _cast_in_reaction(creature, self, slot, scene)
        inflict(creature, Lasting(SHIELDED, "start", creature.id), scene, quietly=True)
        return True


def _lowest_slot(caster: Creature, level: int) -> int:
    """That it has left for a spell of this level, or else the spell's own."""
    for slot, left in enumerate(caster.slots, 1):
        if left and slot >= level:
            return slot
    return level


def _can_cast_in_reaction(caster: Creature, spell: Feature, casting: Action, scene: Scene) -> bool:
    if scene.round and not caster.can_react:  # the commonest reason, which needs no refusal to be made
        return False
    return is_ready(caster, spell) and why_not(caster, casting, scene) is None


def _cast_in_reaction(caster: Creature, spell: Feature, slot: int, scene: Scene) -> None:
    react(caster, scene)
    draw_on(caster, spell, scene)
    if slot:
        expend_slot(caster, slot, scene)


class Counterspell(Feature):
    """With a limit it is innate; without, it takes the lowest slot."""

    def __init__(self, edition: int, dc: int, modifier: int, limit: Limit | None = None) -> None:
        super().__init__(COUNTERSPELL, limit)
        self.topic = "counter"
        self.by_save = edition == 2024
        self.dc = dc
        self.modifier = modifier
        self.castings = _castings(self.name, "reaction")

    def counter_spell(self, creature: Creature, caster: Creature, spell: Action, scene: Scene) -> bool:
        slot = 0 if self.limit else _lowest_slot(creature, COUNTERSPELL_LEVEL)
        if not _can_cast_in_reaction(creature, self, self.castings[slot], scene):
            return False
        if not (_sees(creature, caster, 60, scene) and wants(creature, self, "counter", scene)):
            return False
        _cast_in_reaction(creature, self, slot, scene)
        if not self._works(creature, caster, spell.level, slot or COUNTERSPELL_LEVEL, scene):
            return False
        keeps_slot = self.by_save and spell.slot > 0
        if scene.watched:
            scene.tell(Countered(caster, spell.name, keeps_slot))
        if keeps_slot:
            caster.change_slots(spell.slot, 1)
            caster.cast_with_slot = False
        if spell.concentration:
            end_concentration(caster, scene)
        return True

    def _works(self, creature: Creature, caster: Creature, level: int, slot: int, scene: Scene) -> bool:
        if self.by_save:
            return not save_against_effect(caster, f"Con save against {self.name}", "con", self.dc, scene, magical=True)
        return level <= slot or ability_check(creature, f"check for {self.name}", self.modifier, 10 + level, scene)


def _sees(watcher: Creature, other: Creature, feet: int, scene: Scene) -> bool:
    if watcher.has("blinded") or other.has("invisible"):
        return False
    return can_reach(watcher, other) and scene.ground.may_be_within(watcher, other, feet)


class DivineSmite(Feature):
    """The choice is of a slot, by its level. In 2024 it is a spell and a bonus action, with one free casting a day."""

    def __init__(self, edition: int = 2024) -> None:
        self.as_spell = edition == 2024
        super().__init__("Divine Smite", Limit("Paladin's Smite") if self.as_spell else None)
        self.castings = _castings(self.name, "bonus")

    def after_attack(self, creature: Creature, swing: Swing, scene: Scene) -> None:
        if not (swing.hit and swing.attack.weapon and swing.melee):
            return
        # A critical hit doubles the dice, so then the best slot is the sensible one.
        slots = self._slots(creature, scene)
        options = [ORDINALS[slot] for slot in (slots[::-1] if swing.critical else slots)]
        choice = scene.choose(creature, self.name, [*options, HOLD], "smite")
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


class ArcaneRecovery(Feature):
    """Once a day, a short rest brings back slots whose levels add up to half the wizard's, rounded up."""

    def __init__(self, level: int) -> None:
        super().__init__(ARCANE_RECOVERY.name, ARCANE_RECOVERY)
        self.levels = (level + 1) // 2

    def after_short_rest(self, creature: Creature, scene: Scene) -> None:
        if is_ready(creature, self) and _recoverable(creature, self.levels):
            scene.owe(creature, RecoverSlots(self.levels))


@dataclass
class RecoverSlots(Due):
    levels: int

    def why(self) -> str:
        return ARCANE_RECOVERY.name

    def resolve(self, creature: Creature, scene: Scene) -> None:
        left = self.levels
        while slots := _recoverable(creature, left):
            options = [ORDINALS[slot] for slot in dict.fromkeys(slots)]
            # While much of it would be wasted, the sensible thing is to keep it for a later rest.
            too_soon = left == self.levels and 2 * sum(slots) <= left
            choice = scene.choose(creature, self.why(), [HOLD, *options] if too_soon else [*options, HOLD])
            if choice == HOLD:
                return
            slot = ORDINALS.index(choice)
            creature.spend(ARCANE_RECOVERY)
            creature.change_slots(slot, 1)
            scene.tell(SlotRegained(creature, slot))
            left -= slot


def _recoverable(wizard: Creature, levels: int) -> list[int]:
    """The level of each expended slot that could come back, highest first."""
    slots: list[int] = []
    for slot, count in enumerate(wizard.sheet.slots[: min(levels, HIGHEST_RECOVERED)], 1):
        slots += [slot] * (count - wizard.slots_left(slot))
    return slots[::-1]
