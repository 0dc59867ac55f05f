"""What each viewer may see. Pages, the stream and the JSON all ask here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from lastgasp.narration import Line
from lastgasp.rules.mechanics.turns import initiative_order, takes_turns
from lastgasp.rules.state.conditions import SRD_CONDITIONS
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Lasting
from lastgasp.table.state import Prompt, Question, State


@dataclass(frozen=True)
class Viewer:
    role: Literal["dm", "player", "display"]
    hero: int = 0  # a player's

    @property
    def is_dm(self) -> bool:
        return self.role == "dm"

    def creatures(self, state: State) -> list[Creature]:
        """With the hazards, and without the waves that are still to come."""
        unseen = set() if self.is_dm else state.unseen()
        here = [it for it in state.scene.creatures.values() if not it.arrives or it.id == self.hero]
        return [creature for creature in here if creature.id not in unseen or creature.id == self.hero]

    def coming(self, state: State) -> list[Creature]:
        return state.scene.coming() if self.is_dm else []

    def order(self, state: State) -> list[Creature]:
        seen = set(self.creatures(state))
        return [creature for creature in initiative_order(state.scene) if creature in seen]

    def turn(self, state: State) -> Creature | None:
        """A hidden creature's turn looks like the rest of the turn before it."""
        turn, seen = state.scene.turn, self.creatures(state)
        if turn is None or turn in seen:
            return turn
        order = initiative_order(state.scene)
        earlier = reversed(order[order.index(turn) :] + order[: order.index(turn)])
        return next((creature for creature in earlier if takes_turns(creature, state.scene) and creature in seen), None)

    def knows_numbers(self, creature: Creature) -> bool:
        return self.is_dm or creature.side == "party"

    def conditions(self, creature: Creature) -> list[Lasting]:
        """A foe's bookkeeping, and the DM's own labels for it, stay with the DM."""
        known = self.knows_numbers(creature)
        return [it for it in creature.conditions if known or it.condition.name in SRD_CONDITIONS]

    def answers_for(self, who: int, state: State) -> bool:
        return self.is_dm or who in state.played_with(self.hero)

    def prompts(self, state: State) -> list[Prompt]:
        return state.prompts() if self.is_dm else [_for_a_player(it, state) for it in state.prompts_for(self.hero)]

    def dc(self, question: Question) -> int:
        """0 if there is none to show."""
        return question.dc if self.is_dm or not question.dc_is_secret else 0

    def read(self, log: Iterable[Line]) -> list[Line]:
        if self.is_dm:
            return list(log)
        return [replace(line, text=line.public) for line in log if line.public]


def _for_a_player(prompt: Prompt, state: State) -> Prompt:
    owed, progress, question = prompt
    unseen = state.unseen()
    candidates = tuple(id for id in question.candidates if id not in unseen)
    question = replace(question, candidates=candidates, dc=0 if question.dc_is_secret else question.dc)
    return Prompt(owed, replace(progress, so_far=progress.so_far_in_public, question=question), question)


DM = Viewer("dm")
DISPLAY = Viewer("display")
