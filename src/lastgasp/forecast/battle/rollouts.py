"""A way to play one turn, tried on copies of a fight."""

from collections.abc import Callable
from typing import Final

from lastgasp.forecast.battle.field import Field, Figure
from lastgasp.forecast.battle.fight import Fight
from lastgasp.forecast.battle.players import Players
from lastgasp.forecast.battle.skirmish import Skirmish
from lastgasp.forecast.battle.turn import usual_turn

MOMENTS: Final = 1 << 32  # at which the dice of one rollout begin afresh

Turn = Callable[[Figure], None]  # plays a creature's turn


def play_forward(me: Figure, turn: Turn, seed: int, from_round: int = 0) -> Fight:
    """The rest of the fight, if its first turn from that round on is played so. Its own fight is left as it is."""
    players = Players(seed)
    skirmish = copy_of(me.field, players, _Rollout(me.creature.id, turn, from_round, players, seed).coach)
    fight = skirmish.field.fight
    fight.play(skirmish)
    players.field = None
    return fight


def copy_of(field: Field, players: Players, coach: Turn) -> Skirmish:
    """The same fight with other dice, and everyone standing where they do now."""
    scene = field.scene.copy()
    scene.watched = False
    twin = Field(Fight(scene), field.library, field.tactics, [])
    scene.fate, scene.ground, players.field = players, twin, twin
    skirmish = Skirmish(twin, coach)
    twin.take_after(field)
    return skirmish


class _Rollout:
    """Every turn has dice of its own, so that rollouts which share a seed share their luck to the end."""

    def __init__(self, id: int, turn: Turn, from_round: int, players: Players, seed: int) -> None:
        self.id = id
        self.turn = turn
        self.from_round = from_round
        self.players = players
        self.seed = seed

    def coach(self, me: Figure) -> None:
        moment = self.seed * MOMENTS + ((me.field.scene.round << 20) + me.creature.id) * 2
        self.players.reseed(moment)
        turn: Turn = usual_turn
        if me.creature.id == self.id and me.field.scene.round >= self.from_round:
            turn, self.turn = self.turn, usual_turn
        turn(me)
        self.players.reseed(moment + 1)
