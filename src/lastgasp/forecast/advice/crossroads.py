"""A hero's coming choice in a fight as it stands, set up to be played again and again."""

from dataclasses import dataclass
from typing import NamedTuple

from lastgasp.errors import LastGaspError
from lastgasp.forecast.advice.menu import Label, menu
from lastgasp.forecast.advice.trials import Trials
from lastgasp.forecast.battle.field import Field, Figure
from lastgasp.forecast.battle.fight import Fight
from lastgasp.forecast.battle.players import Players
from lastgasp.forecast.battle.rationing import keep_back_from
from lastgasp.forecast.battle.rollouts import copy_of
from lastgasp.forecast.battle.skirmish import Skirmish
from lastgasp.forecast.battle.turn import usual_turn
from lastgasp.forecast.sim.moment import Moment
from lastgasp.forecast.sim.stage import MOST_FIGHTS, Stage
from lastgasp.rules import Rules
from lastgasp.rules.mechanics.lasting import count_turn_start
from lastgasp.rules.mechanics.turns import begin_turn, end_turn
from lastgasp.rules.state.actions import DODGE


class NoChoice(LastGaspError):
    pass


@dataclass(frozen=True)
class Dilemma:
    moment: Moment
    hero: int
    unseen: tuple[int, ...] = ()  # those that the advice must not name


class Setting(NamedTuple):
    """What the trials are of."""

    hero: int
    party: dict[int, str]  # the names of the hero, and of the other living heroes that may be named
    labels: list[Label]
    is_now: bool  # or for the hero's next turn
    threats: list[str]  # those that have the hero within reach
    unmodelled: dict[str, list[str]]


class Crossroads:
    def __init__(self, dilemma: Dilemma, rules: Rules) -> None:
        stage = Stage(dilemma.moment, rules)
        self.me = me = _field_of(stage).figures[dilemma.hero]
        scene = me.field.scene
        its_turn = scene.turn is me.creature
        # What is owed comes first, and the usual tactics would answer to how it fell.
        self.menu = menu(_unburdened(me), dilemma.unseen, not scene.owed) if its_turn else {}
        is_now = len(self.menu) > 1 or Label(DODGE.name) in self.menu  # which takes the action, so that is not spent
        if not is_now:
            self.menu = menu(_unburdened(me, on_a_new_turn=True), dilemma.unseen, with_the_usual=False)
        if not self.menu:
            raise NoChoice(f"As things stand, {me.creature.name} will not be able to act. Ask about a friend instead.")
        self.from_round = scene.round + (its_turn and not is_now)
        party = {it.id: it.name for it in stage.heroes if it.present and it.id not in dilemma.unseen}
        threats = [enemy.creature.name for enemy in me.threats()]
        names = party | {dilemma.hero: me.creature.name}
        self.setting = Setting(dilemma.hero, names, list(self.menu), is_now, threats, stage.unmodelled)

    def batch(self, seed: int, numbers: range) -> tuple[Setting, Trials]:
        first = seed * (MOST_FIGHTS + 1)
        turns = [option.play for option in self.menu.values()]
        seeds = range(first + numbers.start, first + numbers.stop)
        return self.setting, Trials.of(self.me, turns, seeds, self.from_round)


def _field_of(stage: Stage) -> Field:
    """As a forecast from this moment would begin."""
    scene = stage.opening
    field = scene.ground = Field(Fight(scene), stage.arena.library, stage.tactics, stage.so_far.engaged)
    Skirmish(field)
    for id, slots in stage.so_far.slots:
        keep_back_from(field.figures[id], slots)
    return field


def _unburdened(me: Figure, on_a_new_turn: bool = False) -> Figure:
    """Its double, on its turn and with nothing owed: all that a list of options can be made from."""
    field = copy_of(me.field, Players(0), usual_turn).field
    double, scene = field.figures[me.creature.id], field.scene
    if on_a_new_turn:
        end_turn(scene)
        scene.turn = double.creature
        count_turn_start(double.creature, scene)
        begin_turn(double.creature, scene)
    scene.owed = []
    field.take_stock()
    return double
