"""Small encounters, and their fights' events, for the simulator's tests."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import typer
from typer.testing import CliRunner

from lastgasp.forecast.battle.field import Field
from lastgasp.forecast.battle.fight import Fight
from lastgasp.forecast.battle.playbook import Library
from lastgasp.forecast.battle.players import Players
from lastgasp.forecast.battle.turn import usual_turn
from lastgasp.forecast.sim import encounter_from
from lastgasp.forecast.sim.stage import Stage
from lastgasp.rules import next_turn, ruleset
from lastgasp.rules.state import events

EXAMPLES = Path(__file__).parent.parent / "examples"
PARTY = ["fighter 5", "cleric 5", "rogue 5", "wizard 5"]


def encounter(party, foes, **tactics):
    return encounter_from({"party": party, "foes": foes, "tactics": tactics})


def brute(name, hp=40, bonus=5, damage="1d8+3", **numbers):
    attack = {"bonus": bonus, "damage": damage, **numbers.pop("attack", {})}
    return {"name": name, "hp": hp, "ac": 12, "con": 14, "dice": "5d10", "attacks": [attack], **numbers}


def field_of(start, preset="desperation", **switches):
    """The field on the first creature's turn, and its figures."""
    scene = start.scene(replace(ruleset(preset), **switches))
    scene.fate, scene.watched = Players(1), True
    field = scene.ground = scene.fate.field = Field(Fight(scene), Library(scene.rules), start.tactics)
    next_turn(scene)
    field.take_stock()
    return field, *field.figures.values()


def uses(me):
    """What it does with its turn, and to whom."""
    scene = me.field.scene
    scene.events.clear()
    usual_turn(me)
    used = [it for it in scene.events if isinstance(it, events.Used) and it.who is me.creature]
    return {it.action.name: [target.name for target in it.targets] for it in used}


def fights(start, preset="desperation", count=20):
    stage = Stage(start, ruleset(preset))
    return [stage.play(1, number, watched=True) for number in range(1, count + 1)]


def happened(played, kind, aftermath=False):
    """The events of one kind in some fights."""
    logs = [fight.scene.events if aftermath else fight.scene.events[: fight.ended_at] for fight in played]
    return [event for log in logs for event in log if isinstance(event, kind)]


def turns(played):
    """Whose each turn was, and its events."""
    for fight in played:
        log = fight.scene.events[: fight.ended_at]
        starts = [at for at, event in enumerate(log) if isinstance(event, events.TurnBegan)]
        for start, end in pairwise([*starts, len(log)]):
            yield log[start].who, log[start:end]


def used(played, name):
    return [event for event in happened(played, events.Used) if event.action.name == name]


def run(command, *arguments):
    """One of the command line's commands. What it raises is not caught."""
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
