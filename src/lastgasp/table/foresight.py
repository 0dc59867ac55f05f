"""The live forecast, worked out by errands so that no command waits for it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Lock

from lastgasp.errors import LastGaspError
from lastgasp.forecast.battle.arena import SoFar
from lastgasp.forecast.errands import Errand, Errands, Tell
from lastgasp.forecast.sim import MOST_CREATURES, Moment, Report, narrow, tactics_from
from lastgasp.forecast.sim.side_by_side import is_clear
from lastgasp.forecast.workers import Jobs
from lastgasp.rules import Rules, Scene
from lastgasp.rules.mechanics.surprise import surprise
from lastgasp.rules.state.creature import Creature
from lastgasp.table import melee
from lastgasp.table.sheet_cache import SheetCache
from lastgasp.table.state import State

FEWEST, FIGHTS = 150, 600
MARGIN = 0.025  # to which the chances must be known, for fewer than `FIGHTS` to do
SCREENS_FIRST = 0.15  # seconds for which a new step has the machine to itself


def note_failure(error: Exception) -> None:
    """What cannot be worked out is simply not shown, but a fault in the program is worth a report."""
    if not isinstance(error, LastGaspError):
        logging.getLogger(__name__).error("A forecast failed. The game and the next forecast go on.", exc_info=error)


@dataclass(frozen=True)
class Forecast:
    report: Report | None  # None if the fight could not be played on
    is_current: bool  # or from before the last step, while the new one is on its way


class Forecaster:
    """Plays the rest of the fight many times over, and gives up on a state as soon as there is a newer one."""

    def __init__(self, errands: Errands, on_news: Callable[[], None]) -> None:
        self._on_news = on_news
        self._wanted: tuple[State, Errand[Report]] | None = None
        self._latest: tuple[State, Report | None] | None = None
        self._lock = Lock()  # several screens may be drawn at once
        self._errands = errands

    def close(self) -> None:
        self._errands.close()

    def of(self, state: State, sheets: SheetCache) -> Forecast | None:
        with self._lock:
            if self._wanted and self._wanted[0] is not state:
                self._wanted[1].drop()
                self._wanted = None
            if not can_forecast(state.scene):
                self._latest = None
            elif not self._wanted:
                self._wanted = state, self._errands.start(self._errand_for(state, sheets))
            latest = self._latest
        return Forecast(latest[1], latest[0] is state) if latest else None

    def _errand_for(self, state: State, sheets: SheetCache) -> Errand[Report]:
        told = 0

        def publish(report: Report | None) -> None:
            self._latest = state, report
            self._on_news()

        def hear(report: Report) -> None:
            nonlocal told
            # Each new estimate redraws the DM's screen, so only those that are much better are told.
            if report.fights >= max(30, 4 * told) or _is_enough(report):
                told = report.fights
                publish(report)

        def end(error: Exception | None) -> None:
            if error:
                note_failure(error)
                publish(None)  # figures from before must not stand in for those that will never come

        return Errand(partial(_play_on, moment_of(state, sheets), state.scene.rules), hear, end, SCREENS_FIRST)


def _play_on(moment: Moment, rules: Rules, tell: Tell[Report], jobs: Jobs) -> None:
    for report in narrow(moment, rules, FIGHTS, jobs=jobs):
        tell(report)
        if _is_enough(report):
            return


def _is_enough(report: Report) -> bool:
    return report.fights == FIGHTS or is_clear(report, FEWEST, MARGIN)


def moment_of(state: State, sheets: SheetCache) -> Moment:
    scene = state.scene
    if caught := state.to_be_surprised():  # it is sprung at the table only when the fight starts
        scene = scene.copy()
        surprise([scene.creatures[it.id] for it in caught], scene)
    blocks = {creature.id: sheets.block(creature.sheet) for creature in scene.everyone}
    slots = tuple((hero.id, state.slots_at_start.get(hero.id, hero.slots)) for hero in scene.side("party"))
    engaged = tuple(melee.pairs(state)) if melee.is_known(state) else None
    return Moment.of(scene, blocks, tactics_from(state.tactics), SoFar(engaged, slots))


def unarmed(scene: Scene) -> list[Creature]:
    """Those who are only numbers, and would stand idle in a forecast."""
    fighting = [it for it in scene.creatures.values() if (it.present or it.arrives) and not it.is_hazard]
    return [creature for creature in fighting if not creature.sheet.actions]


def can_forecast(scene: Scene) -> bool:
    """It takes one of the party who can fight. With none, the party would lose every time, which tells nothing."""
    party_is_here = any(creature.present and creature.sheet.actions for creature in scene.side("party"))
    fits = max(len(scene.side("party")), len(scene.side("foes"))) <= MOST_CREATURES
    return party_is_here and fits and bool(scene.foes_standing() or scene.coming("foes"))
