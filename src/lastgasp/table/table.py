"""Runs commands against a campaign, one whole step at a time."""

import re
import zlib
from dataclasses import dataclass, field

import lastgasp.table.commands  # noqa: F401 (declares them)
from lastgasp.errors import LastGaspError
from lastgasp.narration import Line
from lastgasp.rules import Fate, Refusal, Scene, Seeded, ruleset
from lastgasp.table.campaign import DAMAGED, Campaign, CampaignError, Position, Step
from lastgasp.table.cards import Cards
from lastgasp.table.codec import decode, encode
from lastgasp.table.command import dispatch
from lastgasp.table.names import BadCommand
from lastgasp.table.play import Play
from lastgasp.table.state import Auto, State
from lastgasp.table.words import Words, quote


@dataclass(frozen=True)
class Reply:
    state: State
    log: list[Line] = field(default_factory=list)
    error: LastGaspError | None = None
    stored: bool = False  # as a new step

    @property
    def ok(self) -> bool:
        return self.error is None

    @property
    def can_overrule(self) -> bool:
        return isinstance(self.error, Refusal)


class _NoDice(Fate):
    """A preview must not show dice that the real command will not repeat."""

    def die(self, sides: int) -> int:
        raise BadCommand("The computer rolls the dice for this.")


class Table:
    """A state is never changed once it is current, so any thread may read one.

    >>> table = Table()
    >>> table.run("add Kira hero hp=30 con=+2 dice=4d10").ok
    True
    >>> table.run("hit kira 37").log[0].text
    'Kira takes 37 and is at -7. Kira is in Desperation, and dies at -30.'
    """

    def __init__(self, campaign: Campaign | None = None, seed: int | None = None, auto: tuple[Auto, ...] = ()) -> None:
        """`auto` is what the computer rolls until the `auto` command says otherwise."""
        self.campaign = campaign or Campaign()
        self.cards = Cards(self.campaign.block)
        self.usual_auto = auto
        self._dice = Seeded(seed)
        with self.campaign.reading():
            position = self.campaign.position()
            self._known = self._load(position), position

    def current(self) -> tuple[State, int]:
        """The state and its revision, with whatever another process has done."""
        with self.campaign.reading():
            state, known = self._known
            if (position := self.campaign.position()) != known:
                state = self._load(position)
                self._known = state, position
            return state, position.revision

    @property
    def state(self) -> State:
        return self.current()[0]

    def run(self, line: str, seat: int | None = None, id: str | None = None) -> Reply:
        """Obey a line, for the DM or for the player of the hero `seat`. An `id` that was seen before does nothing.

        When this returns, an accepted line is safely stored, and a refused one has changed nothing.
        """
        try:
            words = Words(line)
            with self.campaign.writing():
                before = self.state
                log = self.campaign.receipt(id) if id else None
                if log is not None:
                    return Reply(before, log)
                state, log, stored = self._obey(before, words, seat)
                if id:
                    self.campaign.add_receipt(id, log)
                position = self.campaign.position()
            self._known = state, position
            return Reply(state, log, stored=stored)
        except LastGaspError as error:
            return Reply(self._last_stored(), error=error)

    def preview(self, line: str) -> Reply:
        """What a line would do, before any roll that it causes."""
        try:
            words = Words(line)
            play = Play(self.state, self.campaign, self.cards, _NoDice(), (), None)
            play.previewing = True
            dispatch(play, words)
            return Reply(play.state, play.log())
        except LastGaspError as error:
            return Reply(self.state, error=error)

    def neighbours(self) -> tuple[Step | None, Step | None]:
        """The steps that undo would take back and redo would bring back."""
        with self.campaign.reading():
            head = self.campaign.position().head
            return self.campaign.step(head) if self.campaign.has_state(head - 1) else None, self.campaign.step(head + 1)

    def _obey(self, before: State, words: Words, seat: int | None) -> tuple[State, list[Line], bool]:
        if not words:
            words.usage = "help"
            words.done()
            return before, [], False
        luck = self._dice.generator.random.getstate()
        play = Play(before, self.campaign, self.cards, self._dice, self.usual_auto, seat)
        try:
            changes = dispatch(play, words).changes
        except LastGaspError:
            self._dice.generator.random.setstate(luck)
            raise
        if play.travel:
            return *self._travel(play.travel == "undo"), False
        log = play.log()
        if not changes:
            return before, log, False
        if self.campaign.position().head == 0:
            self.campaign.put_state(0, *encode(before, self.cards))
        fight = play.state.fight or before.fight
        step = self.campaign.append(_readable(words.line, before), log, fight, play.scene.last_id)
        self.campaign.put_state(step, *encode(play.state, self.cards))
        return play.state, log, True

    def _travel(self, back: bool) -> tuple[State, list[Line]]:
        step = self.neighbours()[0 if back else 1]
        if step is None:
            raise BadCommand(f"There is nothing to {'undo' if back else 'redo'}.")
        self.campaign.move_head(step.id - 1 if back else step.id)
        what = "Undid '{}', and took back:" if back else "Redid '{}':"
        told = f"{what.format(step.line)} {gist(step) or 'what it caused.'}"
        return self._load(self.campaign.position()), [Line(told, tone="dm")]

    def _load(self, position: Position) -> State:
        try:
            text = self.campaign.state(position.head)
            state = State(Scene(ruleset())) if text is None and position.head == 0 else decode(text or "", self.cards)
        except (ValueError, LookupError, TypeError, AttributeError, zlib.error) as error:
            raise CampaignError(f"Cannot read {self.campaign.path}. {DAMAGED}") from error
        state.scene.last_id = position.last_id
        return state

    def _last_stored(self) -> State:
        try:
            return self.state
        except CampaignError:
            return self._known[0]


def gist(step: Step) -> str:
    """What a step did, in a line."""
    return next((line.text for line in step.log if line.tone != "round"), "")


def _readable(line: str, state: State) -> str:
    """The browser names creatures and prompts by id; people should read names."""
    names = {str(id): quote(creature.name) for id, creature in state.scene.creatures.items()}
    return re.sub(r"@([0-9]+)", lambda id: names.get(id[1], id[0]), re.sub(r"\s+to=[0-9]+", "", line))
