"""What success and failure will do, for a save that is owed."""

from dataclasses import dataclass, replace

from lastgasp.narration.stakes import Ending, what_becomes_of, what_can_be_told
from lastgasp.rules.state.scene import Owed
from lastgasp.table.answers import answered, every_ending
from lastgasp.table.stakes import Future
from lastgasp.table.state import Answer, Prompt, State

_WITH_NATURALS = ("death", "bare")


@dataclass(frozen=True)
class Stake:
    label: str
    does: str
    futures: list[Future]  # empty where odds would mislead, or tell too much


def stakes_of(prompt: Prompt, state: State, knows_all: bool) -> list[Stake]:
    """Best first. One who does not know all is told no more of a foe's effect than that it harms or takes hold."""
    _, progress, question = prompt
    if question.kind not in ("save", *_WITH_NATURALS) or not progress.ready or question.completes is not None:
        return []
    blank = Answer(question.who, question.why, question.about)
    calls = {"Success": replace(blank, passed=True), "Failure": replace(blank, passed=False)}
    if question.kind in _WITH_NATURALS:
        calls = {"A 20": replace(blank, faces=(20, 20)), **calls, "A 1": replace(blank, faces=(1, 1))}
    endings = {label: _endings(state.owed_for(prompt), state, answer) for label, answer in calls.items()}
    hero = state.scene.creatures[question.who]
    if question.dc_is_secret and not knows_all:
        told = what_can_be_told(endings["Success"], endings["Failure"])
        stakes = [Stake(label, does, []) for label, does in zip(calls, told, strict=True)]
    else:
        is_settled = hero.in_peril and not any(it.owes_more for found in endings.values() for it in found)
        stakes = [
            Stake(label, what_becomes_of(hero, found), _futures(found) if is_settled else [])
            for label, found in endings.items()
        ]
    return stakes if len({stake.does for stake in stakes}) > 1 else []


def _futures(endings: list[Ending]) -> list[Future]:
    return [Future(it.creature, chance=it.chance) for it in endings]


def _endings(owed: Owed, state: State, answer: Answer) -> list[Ending]:
    progress, scene = state.progress[owed.id], state.scene
    assert progress.question
    answers = answered(progress.answers, progress.question, answer)
    return [
        Ending(
            after.creatures[answer.who],
            after.events[progress.told :],
            chance,
            owes_more=any(it.who == answer.who and it.id > scene.last_id for it in after.owed),
        )
        for after, chance in every_ending(owed, scene, answers, declines=answer.passed is False)
    ]
