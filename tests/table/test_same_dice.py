"""Given the same dice and the same choices, the table and the simulator play the same fight."""

from collections import defaultdict, deque

import pytest
from tables import Sitting

from lastgasp.forecast.battle.field import Field
from lastgasp.forecast.battle.fight import Fight
from lastgasp.forecast.battle.playbook import Library
from lastgasp.forecast.battle.skirmish import Skirmish
from lastgasp.forecast.battle.tactics import Tactics
from lastgasp.forecast.sim import is_compiled
from lastgasp.rules import Fate, Seeded
from lastgasp.rules.mechanics.turns import initiative_order
from lastgasp.rules.presets import PRESETS
from lastgasp.rules.state import events
from lastgasp.table.words import quote

if is_compiled():
    pytest.skip("compiled classes cannot be listened in on", allow_module_level=True)

FIGHTS = (
    "add Kira fighter 5; add Mira cleric 5; add Wren wizard 5; add troll; add 2 ogre",
    "add Bram barbarian 3; add Tam rogue 3; add Ash druid 3; add 2 ghoul; add 2 zombie; add giant spider",
)


class Noted(Seeded):
    """Keeps each creature's faces and choices, in order."""

    def __init__(self, seed, script):
        super().__init__(seed)
        self.given, self.roller, self.script = defaultdict(deque), None, script

    def die(self, sides):
        face = super().die(sides)
        self.given[self.roller].append(face)
        return face

    def _as(self, roller, rolling):
        before, self.roller = self.roller, roller.name
        result = rolling()
        self.roller = before
        return result

    def d20(self, roller, test):
        if test.kind == "check" and test.dc:
            self.script.append(f"first-aid @{roller.id} on @{test.patient}" if test.patient else f"escape @{roller.id}")
        return self._as(roller, lambda: Fate.d20(self, roller, test))

    def roll(self, roller, dice, why):
        if "Regroup" in why:
            self.script.append(f"regroup @{roller.id} away")
        return self._as(roller, lambda: Fate.roll(self, roller, dice, why))

    def choose(self, chooser, why, options):
        self.given[chooser.name].append(options[0])
        return options[0]


class Dictated(Fight):
    """Writes down what is done as a DM would type it, with how everyone stands as each turn ends."""

    def act(self, actor, action, targets, points=0):
        line = f"use @{actor.id} {quote(action.name)} on {','.join(f'@{it.id}' for it in targets)} points={points}"
        line += f" slot={action.slot}" if action.slot else ""
        if action.attack:
            at = self.scene.ground.situation(actor, targets[0], action.attack)
            line += (
                f" feet={at.feet}"
                + (" flanked" if at.ally_near else " alone")
                + " crowded" * at.crowded
                + " charge" * at.charged
                + " subdue" * at.subdue
            )
        self.scene.events.append(line)
        super().act(actor, action, targets, points)


class AtTheTable(Field):
    def knows_positions(self):
        """The simulator's casters let go of a spell whose area is empty. A DM's keep it up until told not to."""
        return False


class UntilDecided(Skirmish):
    def take_turn(self, creature):
        scene = self.field.scene
        scene.events.append(standing(scene))
        super().take_turn(creature)

    def after_fight(self):
        self.field.scene.events.append(standing(self.field.scene))


def standing(scene):
    return [
        (it.name, it.hp, it.temp_hp, it.status, it.failures, it.successes, it.slots, it.spent.copy(), it.conditions)
        for it in scene.creatures.values()
    ]


def as_typed(event):
    if isinstance(event, events.TurnBegan):
        return "next"
    return event if isinstance(event, str | list) else None


def answer_all(table, given):
    while owed := next((it for it in table.owed if it["ready"]), None):
        answers = given[owed["who"]]
        if "options" in owed:
            table.do(f"choose {quote(answers.popleft())} to={owed['id']}")
        else:
            question = next(it.question for it in table.table.state.prompts() if it.progress.prompt == owed["id"])
            table.do(f"roll {' '.join(str(answers.popleft()) for _ in question.roll.sides)} to={owed['id']}")


@pytest.mark.parametrize(("preset", "creatures"), list(zip(PRESETS, FIGHTS * 3, strict=False)))
def test_the_same_dice_give_the_same_fight(preset, creatures, seed=1):
    table = Sitting(f"rules {preset}", creatures)
    scene = table.table.state.scene.copy()
    scene.fate = dice = Noted(seed, scene.events)
    fight = Dictated(scene)
    scene.ground = field = AtTheTable(fight, Library(scene.rules), Tactics(measures="never", retreat="never"))
    fight.play(UntilDecided(field))

    for place, creature in enumerate(initiative_order(scene)):
        table.do(f"init @{creature.id} {50 - place}")
        dice.given[creature.name].popleft()
    script = [step for step in map(as_typed, scene.events) if step]
    for step in script:
        if isinstance(step, str):
            table.do(step)
            answer_all(table, dice.given)
        else:
            assert standing(table.table.state.scene) == step
    assert len(script) > 40 and not any(dice.given[name] for name in table.names)
