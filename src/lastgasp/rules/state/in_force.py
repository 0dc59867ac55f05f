"""What a creature's effects add up to. Each sum is worked out once, and found again from the effects in it."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from lastgasp.rules.state.conditions import DODGING
from lastgasp.rules.state.effects import Effect
from lastgasp.rules.state.rolls import Modifier
from lastgasp.rules.state.terms import OWN_CIRCUMSTANCES

_MOST_KEPT: Final = 1000  # so that years of homebrew do not fill a server's memory


class InForce:
    """Start from `NOTHING`, and add effects with `plus`. The same effect twice counts once, as the book has it."""

    def __init__(self, effects: tuple[Effect, ...]) -> None:
        self.effects = effects
        self._with_one_more: dict[str, InForce] = {}
        self._newest: Effect | None = None
        self._last_found: InForce | None = None
        self._modifiers: list[Modifier] = []  # there are only a few

        # These wait for a circumstance. Each is paired with itself as it is once that holds.
        waiting = [(it.when, replace(it, when="")) for it in effects if it.when]
        self.on_its_state = [pair for pair in waiting if pair[0] in OWN_CIRCUMSTANCES]
        self.on_the_attack = [pair for pair in waiting if pair[0] not in OWN_CIRCUMSTANCES]

        now = [it for it in effects if not it.when]
        self.no_speed = any(it.no_speed for it in now)
        if self.no_speed:  # one who cannot move cannot dodge
            now = [it for it in now if it.name != DODGING.name]
        self.active = now
        self.rolls = tuple([bonus for it in now for bonus in it.rolls])
        self.ac = sum([it.ac for it in now])
        self.spell_dc = sum([it.spell_dc for it in now])
        self.critical_on = min([20] + [it.critical_on for it in now])
        self.speed = sum([it.speed for it in now])
        self.speed_doublings = sum([int(it.double_speed) - int(it.half_speed) for it in now])

        self.incapacitated = any(it.incapacitated for it in now)
        self.helpless = any(it.helpless for it in now)
        self.exposed = any(it.exposed for it in now)
        self.prone = any(it.prone for it in now)
        self.no_action = any(it.no_action for it in now)
        self.no_bonus_action = any(it.no_bonus_action for it in now)
        self.no_reaction = any(it.no_reaction for it in now)
        self.no_opportunity = _first([it.name for it in now if it.no_opportunity])
        self.no_spells = _first([it.name for it in now if it.no_spells])
        self.one_attack = any(it.one_attack for it in now)
        self.extra_actions = tuple([use for it in now for use in it.extra_actions])
        self.extra_reactions = sum([it.extra_reactions for it in now])
        self.disengaged = any(it.disengaged for it in now)

        self.damage = tuple([part for it in now for part in it.damage])
        self.weapon_damage = tuple([part for it in now for part in it.damage + it.weapon_damage])
        self.damage_penalties = [(it.name, it.damage_penalty) for it in now if it.damage_penalty]
        self.max_damage = any(it.max_damage for it in now)

        self.damage_taken = sum([it.damage_taken for it in now])
        self.resists = {kind for it in now for kind in it.resists}
        self.immune = {kind for it in now for kind in it.immune}
        self.vulnerable = {kind for it in now for kind in it.vulnerable}
        self.meets_damage = bool(self.damage_taken or self.resists or self.immune or self.vulnerable)

        self.no_healing = _first([it.name for it in now if it.no_healing])
        self.max_healing = any(it.max_healing for it in now)
        self.each_turn = [it for it in now if it.heal_each_turn or it.temp_hp_each_turn or it.damage_each_turn]

        implied = {"incapacitated": self.incapacitated, "prone": self.prone}
        self.names = {it.name for it in effects} | {name for name, holds in implied.items() if holds}

    def plus(self, effect: Effect) -> InForce:
        last = self._last_found
        if last is not None and last._newest is effect:  # much quicker than looking it up
            return last
        known = self._with_one_more.get(effect.key)
        if known is None:
            if len(self._with_one_more) >= _MOST_KEPT:
                self._with_one_more = {}
            known = self if effect in self.effects else InForce((*self.effects, effect))
            self._with_one_more[effect.key] = known
        if known is not self:
            known._newest, self._last_found = effect, known
        return known

    def on(self, roll: int) -> Modifier:
        """`roll` has a flag for each of its kinds."""
        for known in self._modifiers:
            if known.roll == roll:
                return known
        modifier = Modifier(self.rolls, roll)
        self._modifiers.append(modifier)
        return modifier


def _first(names: list[str]) -> str:
    """A bar goes by the name of the effect that sets it, so that a refusal can say why."""
    return names[0] if names else ""


NOTHING: Final = InForce(())
