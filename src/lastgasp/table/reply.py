"""A reply as the JSON that scripts, bots and overlays read."""

from dataclasses import asdict
from typing import Any

from lastgasp.narration.states import appearance, in_plain_words, penalties
from lastgasp.rules.dying.desperation import is_bleeding
from lastgasp.rules.presets import as_a_variant
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.terms import ADVANTAGE, DISADVANTAGE
from lastgasp.table.state import Progress, Question, State
from lastgasp.table.table import Reply
from lastgasp.table.viewers import DM, Viewer

Json = dict[str, Any]

_EDGES = {ADVANTAGE: ", advantage", DISADVANTAGE: ", disadvantage"}


def reply_json(reply: Reply, viewer: Viewer = DM) -> Json:
    refusal = {"error": str(reply.error), "can_overrule": reply.can_overrule and viewer.is_dm} if reply.error else {}
    log = [line.text for line in viewer.read(reply.log)]
    told = {"log": log, **(_advice(reply) if viewer.is_dm else {})}
    return {"ok": reply.ok, **refusal, **told, "stored": reply.stored, **state_json(reply.state, viewer)}


def _advice(reply: Reply) -> Json:
    if (advice := reply.advice) is None:
        return {}
    return {"advice": [asdict(it) for it in advice.prospects], "verdict": advice.verdict, "fights": advice.fights}


def state_json(state: State, viewer: Viewer = DM) -> Json:
    scene = state.scene
    turn, seen = viewer.turn(state), viewer.creatures(state)
    rows = {
        "hazards": [_row(creature, viewer) for creature in seen if creature.is_hazard],
        "coming": [_row(creature, viewer) | {"round": creature.arrives} for creature in viewer.coming(state)],
    }
    return {
        "rules": as_a_variant(scene.rules),
        "round": scene.round,
        "turn": turn.name if turn else None,
        "owed": [_owed(progress, question, state, viewer) for _, progress, question in viewer.prompts(state)],
        "creatures": [_creature(creature, state, viewer) for creature in seen if not creature.is_hazard],
        **{key: listed for key, listed in rows.items() if listed},
    }


def roll_notation(question: Question) -> str:
    """It is "d20" for one die, and "2d20" or "2d6+3" for more."""
    text = str(question.roll)
    return text.removeprefix("1") if text.startswith("1d") else text


def what_to_roll(question: Question) -> str:
    """All that goes into the total, such as "2d20+3+d4, advantage" or "d20+Dex save"."""
    text = roll_notation(question) + (f"+{question.lacks}" if question.lacks else "")
    text += f"{question.bonus:+}" if question.bonus else ""
    text += "".join(f"{'+' if sides > 0 else '-'}d{abs(sides)}" for sides in question.dice)
    return text + _EDGES.get(question.edge, "")


def _owed(progress: Progress, question: Question, state: State, viewer: Viewer) -> Json:
    creatures = state.scene.creatures
    owed: Json = {"id": progress.prompt, "who": creatures[question.who].name, "why": question.why}
    if question.roll:
        owed |= {"roll": roll_notation(question), "formula": what_to_roll(question)}
        if question.needs_total:
            owed["needs_total"] = True
    else:
        owed["options"] = [*question.options, *[creatures[id].name for id in question.candidates]]
    if dc := viewer.dc(question):
        owed["dc"] = dc
    return owed | {"ready": progress.ready}


def _row(creature: Creature, viewer: Viewer) -> Json:
    row: Json = {"id": creature.id, "name": creature.name, "side": creature.side}
    return row | {"init": creature.init} if viewer.is_dm else row


def _creature(creature: Creature, state: State, viewer: Viewer) -> Json:
    seen: Json = {"id": creature.id, "name": creature.name, "side": creature.side, "looks": appearance(creature)}
    seen["conditions"] = [lasting.condition.name for lasting in viewer.conditions(creature)]
    if not viewer.knows_numbers(creature):
        return seen
    secrets = {"hidden": creature.id in state.hidden, "note": state.notes.get(creature.id, "")} if viewer.is_dm else {}
    return seen | {
        "hero": creature.hero,
        "minion": creature.minion,
        "init": creature.init,
        "status": creature.status,
        "conscious": creature.conscious,
        "gone": creature.gone or None,
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "temp_hp": creature.temp_hp,
        "form_hp": creature.form.hp if creature.form else None,
        "failures": creature.failures,
        "marks": creature.marks,
        "successes": creature.successes,
        "bleeding": is_bleeding(creature),
        "hit_dice_left": len(creature.hit_dice),
        "exhaustion": creature.exhaustion,
        "inspired": creature.inspired,
        "concentration": creature.concentration or None,
        "ac": creature.ac,
        "speed": creature.speed,
        "slots": list(creature.slots),
        "penalties": penalties(creature),
        "in_force": in_plain_words(creature),
        **secrets,
    }
