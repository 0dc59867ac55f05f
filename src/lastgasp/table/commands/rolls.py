"""Answering what is owed, with real dice or the computer's."""

from collections.abc import Callable
from dataclasses import replace

from lastgasp.dice import Dice
from lastgasp.narration.words import count, listed
from lastgasp.rules.state.creature import Creature
from lastgasp.table.answers import D20, PICK
from lastgasp.table.command import command
from lastgasp.table.commands import plain_rolls
from lastgasp.table.moves import Asked
from lastgasp.table.names import BadCommand, one_of
from lastgasp.table.play import NotYet, Play
from lastgasp.table.state import Answer, Auto, Prompt, Question
from lastgasp.table.words import Words, is_amount, whole_number

_CALLS = ("total", "pass", "fail", "all")
_AUTO: dict[str, tuple[Auto, ...]] = {
    "off": (),
    "foes": ("foes",),
    "hours": ("hours",),
    "party": ("party",),
    "all": ("foes", "hours", "party"),
}


def _prompts(play: Play, who: Creature | None = None) -> list[Prompt]:
    """Those that the speaker may answer: all of them, or one creature's."""
    roller = play.own(who).id if who else None
    prompts = play.state.prompts() if play.seat is None else play.state.prompts_for(play.seat)
    return [it for it in prompts if roller in (None, it.question.who)]


def _oldest(play: Play, who: Creature | None, wanted: Callable[[Question], bool]) -> Prompt | None:
    return next((it for it in _prompts(play, who) if it.progress.ready and wanted(it.question)), None)


def _addressed(play: Play, words: Words, who: Creature | None, what: str, wanted: Callable[[Question], bool]) -> Prompt:
    """The prompt that this step answered when it was first played, else that named by `to=`, else the oldest."""
    named = words.option("to")
    fitting = [it for it in _prompts(play) if wanted(it.question)]
    before = next((it for it in play.recorder.asked_before() if who is None or it.who == who.id), None)
    if before:
        asked = play.recorder.recognise(before, fitting)
    elif named:
        asked = next((it for it in fitting if str(it.progress.prompt) == named), None)
    elif (asked := _oldest(play, who, wanted)) is None:
        raise BadCommand(f"{who.name + ' owes no' if who else 'No one owes a'} {what} that can be answered now.")
    if asked is None:
        late = "has changed or been answered. Look again at what is owed"
        raise BadCommand(f"That {what} {'is no longer owed' if before else late}.")
    if not asked.progress.ready:
        raise NotYet(f"The {asked.question.why} waits behind an earlier one. Answer that first.")
    play.recorder.answers(asked)
    if before and asked.question.about == D20:
        # It may have gained or lost a die since. The faces that it had still count.
        return asked._replace(question=replace(asked.question, roll=Dice((20,) * before.faces)))
    return asked


def _roll_all(play: Play, words: Words, who: Creature | None) -> None:
    """With `to=`, only the prompts that its sender could see."""
    prompts = _prompts(play, who)
    named = words.options.pop("to", None)
    if before := play.recorder.asked_before():
        prompts = [it for it in prompts if Asked.of(it)[:3] in [asked[:3] for asked in before]]
    elif named:
        prompts = [it for it in prompts if str(it.progress.prompt) in named]
    if not any(it.progress.ready and _is_roll(it.question) for it in prompts):
        raise BadCommand("Those rolls are no longer owed." if before or named else "No roll is owed just now.")
    for prompt in prompts:
        play.recorder.answers(prompt)
    play.roll_for([prompt.owed for prompt in prompts], who.id if who else None)


def _is_roll(question: Question) -> bool:
    return question.roll is not None


@command(
    "roll [NAME] [FACE ... [bonus=N] | total N | pass | fail | all]", "roll 14", "r", players=True, made_for=("owed",)
)
def roll(play: Play, words: Words) -> None:
    """Answer the oldest owed roll with the faces of real dice, or a total. With nothing, the computer rolls."""
    first = words.peek().casefold()
    if is_amount(first) and "d" in first:
        plain_rolls.dice(play, words)
        return
    who = None if not first or first in _CALLS or first.lstrip("+-")[:1].isdigit() else words.creature()
    words.flag(",")
    if words.skip("all"):
        _roll_all(play, words, who)
        return
    asked = _addressed(play, words, who, "roll", _is_roll)
    if not words:
        # An attack's damage is rolled with it.
        play.state.progress[asked.owed] = replace(asked.progress, auto=asked.question.kind == "attack")
        play.answer(asked.owed, play.recorder.answer(asked.question, play.scene.round))
    elif words.peek().casefold() in _CALLS:
        play.answer(asked.owed, _called(asked, words))
    else:
        play.answer(asked.owed, _faces(asked, words))
        while words:
            if _oldest(play, who, _is_roll) is None:
                raise BadCommand(f"That is {count(len(words.rest), 'face')} more than is owed. Nothing was rolled.")
            following = _addressed(play, words, who, "roll", _is_roll)
            play.answer(following.owed, _faces(following, words))


def _faces(asked: Prompt, words: Words) -> Answer:
    question = asked.question
    assert question.roll
    sides = question.roll.sides
    if len(words.rest) < len(sides):
        remedy = ", or write 'roll total N'" if question.takes_total else ""
        raise BadCommand(f"The {question.why} is {question.roll}. Give all {len(sides)} faces{remedy}.")
    faces = tuple(words.number(f"The face of a d{abs(side)}", 1, abs(side)) for side in sides)
    bonus = words.option("bonus")
    if bonus and question.kind in ("", "bare"):
        raise BadCommand(f"The {question.why} takes no bonus. Give just the face.")
    return replace(asked.blank_answer(), faces=faces, bonus=whole_number(bonus or "0", "bonus", -30, 30))


def _called(asked: Prompt, words: Words) -> Answer:
    question, call = asked.question, words.take("a call").casefold()
    assert question.roll
    if not question.takes_total:
        raise BadCommand(f"The {question.why} needs the face of the die, as in 'roll 14'.")
    if call == "total":
        low, high = (-30, 100) if question.kind else (question.roll.minimum, question.roll.maximum)
        return replace(asked.blank_answer(), total=words.number("The total", low, high))
    if not question.kind:
        raise BadCommand(f"The {question.why} is {question.roll}, which cannot pass or fail. Give the dice.")
    if question.kind in ("save", "check") and not question.dc:
        raise BadCommand(f"With no DC, the {question.why} cannot pass or fail. Give the total: 'roll total 17'.")
    return replace(asked.blank_answer(), passed=call == "pass")


@command("choose OPTION [NAME]", "choose inspire Wren", players=True, made_for=("owed",))
def choose(play: Play, words: Words) -> None:
    """Answer the oldest owed choice. Add for=NAME to answer one creature's."""
    who = words.named(name, groups=False)[0] if (name := words.option("for")) else None
    asked = _addressed(play, words, who, "choice", lambda question: question.roll is None)
    if asked.question.about != PICK:
        typed = words.take("the option").casefold().replace("stabilis", "stabiliz")
        option = one_of(typed, asked.question.options, "option")
        play.answer(asked.owed, replace(asked.blank_answer(), choice=option))
        if not words and option != "inspire":
            return  # if it leads to a pick, that is asked in its turn
    follow_up = play.state.progress.get(asked.owed)
    if follow_up and follow_up.question and follow_up.question.about == PICK:
        _pick(play, words, Prompt(asked.owed, follow_up, follow_up.question))


def _pick(play: Play, words: Words, asked: Prompt) -> None:
    candidates = [creature for creature in words.known if creature.id in asked.question.candidates]
    the_only_one = candidates[0] if len(candidates) == 1 else None
    picked = words.creature() if words else the_only_one
    if picked is None or picked not in candidates:
        names = listed([creature.name for creature in candidates], "or") or "no one in sight"
        raise BadCommand(f"{asked.question.why} can go to {names}. Say whom.")
    play.answer(asked.owed, replace(asked.blank_answer(), choice=str(picked.id)))


@command("waive [NAME]", "waive Kira", made_for=("owed",))
def waive(play: Play, words: Words) -> None:
    """Drop the oldest owed roll, which does not count as rolled, or decline the oldest choice."""
    asked = _addressed(play, words, words.creature() if words else None, "roll or choice", lambda question: True)
    play.waive(play.state.owed_for(asked))


@command("auto off|foes|hours|party|all ...", "auto foes hours")
def auto(play: Play, words: Words) -> None:
    """Say whose dice the computer rolls unasked; a last word "on" or "off" changes only those named."""
    named = [words.choice(_AUTO, "setting")]
    while words:
        if not words.skip(",", "and"):
            named.append(words.choice([*_AUTO, "on"], "setting"))
    chosen = {whose for word in named for whose in _AUTO.get(word, ())}
    if len(named) > 1 and named[-1] in ("on", "off"):
        chosen = set(play.auto) | chosen if named[-1] == "on" else set(play.auto) - chosen
    play.state.auto = tuple(sorted(chosen))
    what = {"foes": "the foes' dice", "party": "the party's dice", "hours": "the hours until waking"}
    play.say(f"The computer rolls {listed([what[it] for it in play.state.auto]) or 'nothing unasked'}.", tone="setup")
