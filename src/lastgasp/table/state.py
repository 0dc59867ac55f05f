"""Everything that undo restores. A new field needs a word in `stored.catalogue`."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from lastgasp.dice import Dice
from lastgasp.rules.mechanics.attacks import Strike
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.scene import Due, Owed, Scene
from lastgasp.rules.state.terms import Topic
from lastgasp.table.lessons import Lesson

# Whose dice the computer rolls unasked. "hours" is the d4 until anyone wakes.
Auto = Literal["foes", "hours", "party"]


@dataclass(frozen=True)
class Question:
    """What a due is waiting for: dice, one of some options, or one of some creatures."""

    who: int
    why: str
    about: str  # "d20", the dice, "choice" or "pick": with `who` and `why`, it finds the answer on a replay
    roll: Dice | None = None
    kind: str = ""  # of d20 test
    dc: int = 0
    dc_is_secret: bool = False
    edge: int = 0
    bonus: int = 0
    options: tuple[str, ...] = ()
    candidates: tuple[int, ...] = ()
    completes: int | None = None  # the earlier answer that lacks a die
    dice: tuple[int, ...] = ()  # on top of a d20 test: 4 for Bless, -4 for Bane
    lacks: str = ""  # the bonus that was never given, such as "Dex save"
    needs_total: bool = False  # a player knows that bonus, so a face alone will not do
    topic: Topic = ""  # of a choice

    @property
    def takes_total(self) -> bool:
        return self.kind not in ("death", "bare") and self.completes is None


@dataclass(frozen=True)
class Answer:
    who: int
    why: str
    about: str
    faces: tuple[int, ...] = ()  # 0 for a die that is being rerolled
    total: int | None = None
    passed: bool | None = None
    bonus: int = 0
    choice: str = ""
    by_computer: bool = False
    edge: int | None = None  # once a d20 has been read: the advantage or disadvantage that it stands under


@dataclass(frozen=True)
class Progress:
    """How far the table has got with one due."""

    answers: tuple[Answer, ...] = ()
    told: int = 0  # events that are already in the log
    auto: bool = False
    question: Question | None = None
    prompt: int = 0  # the question's id, which no other question ever has
    so_far: str = ""  # what has led up to the question, such as the attack that a Shield would turn
    so_far_in_public: str = ""
    ready: bool = False  # or waiting behind another of the same creature's
    since: int = 0  # the step in which it came to be owed


@dataclass(frozen=True)
class Practice:
    """The steps of a sample fight, which leave the log and the history once it is over."""

    first: int
    last: int = 0  # 0 until the sample is over, or the DM's own play begins


class Prompt(NamedTuple):
    """A question that is before the table."""

    owed: int
    progress: Progress
    question: Question

    def blank_answer(self) -> Answer:
        return Answer(self.question.who, self.question.why, self.question.about)


@dataclass(frozen=True)
class Recent:
    """A settled due that +5, a reroll or Inspiration can still take back."""

    owner: int
    due: Due
    answers: tuple[Answer, ...]
    before: tuple[Creature, ...]
    caused: tuple[int, ...]


@dataclass(frozen=True)
class Fight:
    id: int
    title: str


@dataclass(frozen=True)
class Paused:
    """A fight set aside. The party stays at the table; its places in the order are kept here."""

    title: str
    fight: Fight | None
    foes: tuple[Creature, ...]
    round: int
    turn: int
    waiting: tuple[int, ...]
    party_init: dict[int, int | None]
    tactics: dict[str, str | int] = field(default_factory=dict)
    concentration: dict[int, str] = field(default_factory=dict)  # the party's
    ambushed: Literal["", "party", "foes"] = ""
    off_guard: tuple[int, ...] = ()


@dataclass
class State:
    scene: Scene
    progress: dict[int, Progress] = field(default_factory=dict)  # by the id of what is owed
    recent: dict[int, Recent] = field(default_factory=dict)  # by the id of the roller
    auto: tuple[Auto, ...] | None = None  # None until someone chooses; the shell then decides
    hidden: tuple[int, ...] = ()
    notes: dict[int, str] = field(default_factory=dict)
    fight: Fight | None = None
    tactics: dict[str, str | int] = field(default_factory=dict)  # those that this fight was prepared with
    encounter: str = ""  # the name that it was prepared under
    paused: tuple[Paused, ...] = ()
    old_init: tuple[int, ...] = ()  # those whose initiative is left over from an earlier fight
    fighting: dict[int, tuple[int, ...]] = field(default_factory=dict)  # whom each has closed with: see `melee`
    slots_at_start: dict[int, tuple[int, ...]] = field(default_factory=dict)  # of this fight
    effects: dict[str, dict[str, str]] = field(default_factory=dict)  # the DM's own, each in its words
    sheet_ids: dict[int, str] = field(default_factory=dict)  # the saved sheet that each creature came from, if any
    encounter_id: str = ""  # of the saved encounter; like a sheet, it may since have been deleted
    ambushed: Literal["", "party", "foes"] = ""  # the side that it surprises, kept secret until initiative is rolled
    off_guard: tuple[int, ...] = ()  # those of the party whom it surprises, where that is not all of them
    lessons: tuple[Lesson, ...] = ()  # those that the guide has left; none if there is no guide
    sample: tuple[int, ...] = ()  # the creatures of the sample fight, while any is at the table...
    own_rules: str = ""  # ...and the table's rules, as JSON, which come back when those creatures have gone
    practice: tuple[Practice, ...] = ()

    def copy(self) -> "State":
        return replace(
            self,
            scene=self.scene.copy(),
            progress=dict(self.progress),
            recent=dict(self.recent),
            notes=dict(self.notes),
            sheet_ids=dict(self.sheet_ids),
        )

    def close_the_fight(self) -> None:
        self.fighting, self.slots_at_start = {}, {}
        self.fight, self.tactics, self.encounter, self.encounter_id = None, {}, "", ""
        self.ambushed, self.off_guard, self.lessons = "", (), ()

    def end_practice(self, step: int) -> None:
        if self.practice and not self.practice[-1].last:
            self.practice = (*self.practice[:-1], replace(self.practice[-1], last=step))

    def is_forgotten(self, step: int) -> bool:
        over = self.practice[:-1] if self.sample else self.practice
        return any(it.first <= step <= it.last for it in over)

    def everyone(self) -> list[Creature]:
        """Those at the table, and the foes of paused fights."""
        return [*self.scene.creatures.values(), *[foe for paused in self.paused for foe in paused.foes]]

    def unseen(self) -> set[int]:
        """Those that the players know nothing of: the hidden, waves to come, and every foe until the fight begins."""
        scene = self.scene
        early = [it.id for it in scene.creatures.values() if it.arrives or (it.side != "party" and not scene.round)]
        return {*self.hidden, *early}

    def to_be_surprised(self) -> list[Creature]:
        scene = self.scene
        side = scene.side(self.ambushed) if self.ambushed else []
        return [it for it in scene.everyone if it in side or it.id in self.off_guard]

    def played_with(self, hero: int) -> set[int]:
        """Whom one player acts for: their hero, and those that the hero has summoned and not lost to the other side."""
        return {hero, *[it.id for it in self.scene.everyone if it.summoner == hero != 0 and it.side == "party"]}

    def auto_or(self, usual: tuple[Auto, ...]) -> tuple[Auto, ...]:
        return usual if self.auto is None else self.auto

    def prompts(self) -> list[Prompt]:
        """Oldest first."""
        asked = [(owed.id, self.progress[owed.id]) for owed in self.scene.owed if owed.id in self.progress]
        return [Prompt(id, progress, progress.question) for id, progress in asked if progress.question]

    def owed_for(self, prompt: Prompt) -> Owed:
        return next(it for it in self.scene.owed if it.id == prompt.owed)

    def prompts_for(self, hero: int) -> list[Prompt]:
        """Those that a player may see and answer. A choice that would give away someone unseen is left to the DM."""
        own = self.played_with(hero)
        prompts = [it for it in self.prompts() if it.question.who in own]
        return [it for it in prompts if it.question.roll or not self._behind(it) & (self.unseen() - own)]

    def _behind(self, prompt: Prompt) -> set[int]:
        """Those on whose account a choice is offered: a friend who is attacked, a caster, or the owner of an aura."""
        scene = self.scene
        if prompt.question.topic == "aura":
            side = scene.creatures[prompt.question.who].side
            return {it.id for it in scene.everyone if it.side == side and it.sheet.auras and it.can_act}
        owed = self.owed_for(prompt)
        return {owed.due.target if isinstance(owed.due, Strike) else owed.who}
