"""A command belongs to the table as its speaker saw it. One that arrives after that has changed is refused."""

from dataclasses import dataclass
from typing import Literal
from zlib import crc32

from lastgasp.errors import LastGaspError
from lastgasp.table.state import State
from lastgasp.table.viewers import Viewer

Aspect = Literal["revision", "turn", "owed", "dice"]

_SINCE: dict[Aspect, str] = {
    "revision": "Something else has happened",
    "turn": "The turn has changed",
    "owed": "What is owed has changed",
    "dice": "Another die has been rolled",
}


class MovedOn(LastGaspError):
    pass


@dataclass(frozen=True)
class Seen:
    revision: int
    turn: str
    owed: int  # the oldest prompt
    dice: int  # a digest of the rolls that could still be redone

    @classmethod
    def by(cls, viewer: Viewer, state: State, revision: int) -> "Seen":
        turn = viewer.turn(state)
        rolls = [recent.answers for recent in state.recent.values()] + [it.answers for it in state.progress.values()]
        own = sorted(repr(it) for answers in rolls for it in answers if viewer.answers_for(it.who, state))
        return cls(
            revision,
            f"{state.fight.id if state.fight else 0}.{state.scene.round}.{turn.id if turn else 0}",
            next((it.progress.prompt for it in viewer.prompts(state)), 0),
            crc32("".join(own).encode()),
        )

    def check(self, now: "Seen", aspects: tuple[Aspect, ...]) -> None:
        for aspect in aspects:
            if getattr(self, aspect) != getattr(now, aspect):
                raise MovedOn(f"{_SINCE[aspect]} since that was sent, so it was not done. Look again.")

    def after_own_step(self, before: "Seen", after: "Seen") -> "Seen":
        """A speaker knows what their own step did, but not what they had already missed."""
        return Seen(
            after.revision,
            after.turn if self.turn == before.turn else self.turn,
            after.owed if self.owed == before.owed else self.owed,
            after.dice if self.dice == before.dice else self.dice,
        )
