"""Where fights are played: one set of rules and tactics, and the playbooks worked out so far."""

from typing import Final, NamedTuple

from lastgasp.forecast.battle.brawl import Brawl, Ring
from lastgasp.forecast.battle.field import Engagements, Field
from lastgasp.forecast.battle.fight import Fight
from lastgasp.forecast.battle.playbook import Library
from lastgasp.forecast.battle.players import Players
from lastgasp.forecast.battle.rationing import keep_back_from
from lastgasp.forecast.battle.skirmish import Skirmish
from lastgasp.forecast.battle.tactics import Tactics
from lastgasp.rules.state.ground import Ground
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.switches import Rules

_NOWHERE: Final = Ground()


class SoFar(NamedTuple):
    """What the table knows of a fight that is under way, by the ids of its creatures."""

    engaged: Engagements | None = None  # a guess is made if it is not known
    slots: tuple[tuple[int, tuple[int, ...]], ...] = ()  # as it began


NOTHING_YET: Final = SoFar()


class Arena:
    """Keep one for as long as the same sheets fight: working out a playbook costs more than many fights."""

    def __init__(self, rules: Rules) -> None:
        self.library = Library(rules)

    def play(self, scene: Scene, tactics: Tactics, seed: int, so_far: SoFar = NOTHING_YET) -> Fight:
        """Fight it out, aftermath included, changing the scene. It may be fresh, worn by a day, or mid-fight."""
        players = Players(seed)
        scene.fate = players
        fight = Fight(scene)
        if tactics.style == "brawl":
            scene.ground = Ring(fight)
            fight.play(Brawl(fight, self.library))
        else:
            field = Field(fight, self.library, tactics, so_far.engaged)
            scene.ground = players.field = field
            skirmish = Skirmish(field)
            for id, slots in so_far.slots:
                keep_back_from(field.figures[id], slots)
            fight.play(skirmish)
            players.field = None
            _clear(field)
        scene.ground = _NOWHERE
        return fight


def _clear(field: Field) -> None:
    """With nothing left that points in a circle, a fight's memory is freed at once, and not by the collector."""
    for figure in field.everyone:
        figure.engaged.clear()
        figure.quarry = figure.team.focus = None
        figure.team.figures.clear()
    field.radiant.clear()
    field.figures.clear()
    field.everyone.clear()
