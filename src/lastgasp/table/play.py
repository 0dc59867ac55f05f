"""One command's work, on a copy of the state: what it changes, what it says, and the dues that it settles."""

from collections.abc import Iterable
from dataclasses import fields, replace
from operator import attrgetter
from typing import Literal

from lastgasp.narration import Line, narrate
from lastgasp.narration.log import Tone
from lastgasp.rules.attacks import Strike
from lastgasp.rules.creature import Creature
from lastgasp.rules.events import Event
from lastgasp.rules.fate import Fate
from lastgasp.rules.life import HOURS
from lastgasp.rules.scene import Owed, Scene
from lastgasp.table.answers import Answers, Unanswered, answered, computer_answer
from lastgasp.table.campaign import Campaign
from lastgasp.table.cards import Cards
from lastgasp.table.state import Answer, Auto, Progress, Question, Recent, State

_THE_DMS_CALL = ("Legendary Resistance",)
_everything_about = attrgetter(*[field.name for field in fields(Creature)])


class Play:
    """Settling replaces the scene and its creatures, so hold on to ids, not creatures, across `settle`."""

    def __init__(
        self, state: State, campaign: Campaign, cards: Cards, dice: Fate, auto: tuple[Auto, ...], seat: int | None
    ) -> None:
        self.state = state.copy()
        self.state.scene.fate = dice
        self.campaign = campaign
        self.cards = cards
        self.dice = dice
        self.seat = seat  # the hero of the player who is speaking; None for the DM
        self.previewing = False
        self.travel: Literal["undo", "redo"] | None = None  # for the table to carry out
        self._usual_auto = auto
        self._settled = state.scene
        self._made_now: set[int] = set()  # rollers whose `Recent` is from this command
        self._lines: list[Line] = []

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def auto(self) -> tuple[Auto, ...]:
        if self.previewing:
            return ()
        return self._usual_auto if self.state.auto is None else self.state.auto

    def visible(self) -> list[Creature]:
        """The creatures that the speaker may know of."""
        hidden = () if self.seat is None else self.state.hidden
        return [creature for creature in self.scene.creatures.values() if creature.id not in hidden]

    def say(self, text: str, about: Creature | None = None, tone: Tone = "plain", public: bool = False) -> None:
        """A line of the table's own. Players read it if it is public, or about one of the party in plain sight."""
        known = about is not None and about.side == "party" and about.id not in self.state.hidden
        self.log().append(Line(text, text if public or known else "", tone))

    def log(self) -> list[Line]:
        self._lines += narrate(self.scene.events, self.state.hidden)
        self.scene.events = []
        return self._lines

    def answer(self, owed: int, answer: Answer) -> None:
        progress = self.state.progress[owed]
        assert progress.question
        answers = answered(progress.answers, progress.question, answer)
        self.state.progress[owed] = replace(progress, answers=answers, question=None)
        self.settle()

    def settle(self) -> None:
        """Take every due that has its answers, and put a question to the others."""
        self._forget_rolls_of(_touched(self._settled, self.scene))
        while self._go_through_the_queue():
            pass
        owed = {owed.id for owed in self.scene.owed}
        self.state.progress = {id: progress for id, progress in self.state.progress.items() if id in owed}
        self._settled = self.scene.copy()

    def _go_through_the_queue(self) -> bool:
        moved = False
        held_up: set[int] = set()  # each creature's dues are taken in order
        for owed in list(self.scene.owed):
            if owed.due.is_moot(self.scene.creatures[owed.who], self.scene):
                self.scene.resolve(owed)
                moved = True
            elif self._try(owed, ready=owed.who not in held_up):
                moved = True
            else:
                held_up.add(owed.who)
        return moved

    def _try(self, owed: Owed, ready: bool) -> bool:
        """Run a due on a copy, which becomes the scene if the run gets to its end."""
        progress = self.state.progress.get(owed.id, Progress())
        fate = Answers(progress.answers, lambda question: self._unasked(question, progress) if ready else None)
        trial, question = run_on_a_copy(owed, self.scene, fate)
        if ready:
            self.scene.events += trial.events[progress.told :]
            progress = replace(progress, answers=fate.answers, told=max(progress.told, len(trial.events)))
        if ready and question is None:
            self._remember(owed, fate, trial)
            self._adopt(trial, self.scene.events)
            return True
        for last in narrate(trial.events, self.state.hidden)[-1:]:
            progress = replace(progress, so_far=last.text, so_far_in_public=last.public)
        prompt = progress.prompt if question == progress.question else self.scene.new_id()
        self.state.progress[owed.id] = replace(progress, question=question, prompt=prompt, ready=ready)
        return False

    def _adopt(self, scene: Scene, events: list[Event]) -> None:
        scene.events = events
        scene.fate = self.dice
        self.state.scene = scene

    def _unasked(self, question: Question, progress: Progress) -> Answer | None:
        """The computer rolls for those on auto. It chooses only for foes, and only what no DM would weigh."""
        side = self.scene.creatures[question.who].side
        if question.roll is None:
            automatic = side == "foes" and "foes" in self.auto and question.why not in _THE_DMS_CALL
        else:
            automatic = progress.auto or side in self.auto or (question.why == HOURS and "hours" in self.auto)
        return computer_answer(question, self.dice.die) if automatic else None

    # What can still be taken back

    def _remember(self, owed: Owed, fate: Answers, after: Scene) -> None:
        scene, recent = self.scene, self.state.recent
        involved = _touched(scene, after) | {owed.who} | {rolled.who for rolled in fate.rolled}
        if isinstance(owed.due, Strike):
            involved.add(owed.due.target)
        caused = tuple(new.id for new in after.owed if new.id > scene.last_id)

        # What a roll sets off within the same command is part of that roll.
        parents = [who for who in self._made_now if who in recent and owed.id in recent[who].caused]
        extended = {who: _extended(recent[who], [scene.creatures[id] for id in involved], caused) for who in parents}
        self._forget_rolls_of(involved)
        recent.update(extended)

        before = tuple(scene.creatures[id].copy() for id in sorted(involved))
        for rolled in fate.rolled:
            roller = scene.creatures[rolled.who]
            if (roller.hero or roller.inspired) and (rolled.test or roller.id not in parents):
                recent[roller.id] = Recent(owed.who, owed.due, fate.answers, before, caused)
                self._made_now.add(roller.id)

    def _forget_rolls_of(self, touched: set[int]) -> None:
        for who, recent in list(self.state.recent.items()):
            if any(creature.id in touched for creature in recent.before):
                del self.state.recent[who]

    def rewind(self, recent: Recent) -> int:
        """Put the creatures in a due back as they were, and owe it again. Returns its new id."""
        events = self.scene.events
        self._adopt(rewound(self.scene, recent), events)
        self._forget_rolls_of({creature.id for creature in recent.before})
        owed = self.scene.owed[0]
        self.state.progress[owed.id] = Progress(recent.answers)
        return owed.id


def run_on_a_copy(owed: Owed, scene: Scene, fate: Answers) -> tuple[Scene, Question | None]:
    """The copy as the run left it, and the question that stopped it, if one did."""
    trial = scene.copy()
    trial.fate = fate
    try:
        trial.resolve(owed)
    except Unanswered as stop:
        return trial, stop.question
    return trial, None


def rewound(scene: Scene, recent: Recent) -> Scene:
    """A copy in which only the creatures in the due are restored, and the due is first in the queue."""
    patched = scene.copy()
    patched.creatures.update({creature.id: creature for creature in recent.before})
    patched = patched.copy()
    kept = [owed for owed in patched.owed if owed.id not in recent.caused]
    patched.owed = [Owed(patched.new_id(), recent.owner, recent.due), *kept]
    return patched


def _extended(recent: Recent, involved: Iterable[Creature], caused: tuple[int, ...]) -> Recent:
    known = {creature.id for creature in recent.before}
    more = tuple(creature.copy() for creature in involved if creature.id not in known)
    return replace(recent, before=recent.before + more, caused=recent.caused + caused)


def _touched(before: Scene, after: Scene) -> set[int]:
    """The creatures that changed, left, or came to owe something."""
    changed = {
        id
        for id, creature in before.creatures.items()
        if id not in after.creatures or _everything_about(creature) != _everything_about(after.creatures[id])
    }
    old = {owed.id for owed in before.owed}
    return changed | {owed.who for owed in after.owed if owed.id not in old and owed.who in before.creatures}
