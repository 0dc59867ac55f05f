"""What has been understood of one entry so far. Clauses add to it, and `action` is the result."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from lastgasp.rules.actions import Action, Attack, Damage, Effect, Harm, Inflict, Save, When
from lastgasp.rules.conditions import Condition
from lastgasp.rules.feature import Feature
from lastgasp.rules.features.lingering import Subdual, Worsening
from lastgasp.rules.features.monsters import FirstStrike
from lastgasp.rules.terms import Size

ONE_ROUND: dict[str, Any] = {"until": "end", "whose": "target", "turns": 1}


class Unread(Exception):
    """A clause that has a known shape makes no sense where it stands."""


@dataclass(eq=False)
class Affliction:
    """A condition whose duration, or more of whose effects, may be still to come."""

    inflict: Inflict
    dated: bool = False
    follows: "Affliction | None" = None  # a hold with which it ends

    def amend(self, **changes: Any) -> None:
        self.inflict = replace(self.inflict, **changes)

    def date(self, **timing: Any) -> None:
        self.amend(**timing)
        self.dated = True

    def modify(self, **modifiers: Any) -> None:
        self.amend(condition=replace(self.inflict.condition, **modifiers))

    def absorb(self, other: Condition) -> None:
        """Two conditions that end together, as in "while poisoned, it is paralyzed", go by the graver's name."""
        own, blank = self.inflict.condition, Condition("")
        values = {it.name: getattr(other, it.name) for it in fields(other) if it.name != "name"}
        self.modify(**{name: value for name, value in values.items() if value != getattr(blank, name)})
        if other.incapacitated:
            self.modify(name=other.name)
            self.amend(unless_immune=own.name)

    def finished(self) -> Inflict:
        if self.follows is None:
            return self.inflict
        return replace(self.follows.inflict, condition=self.inflict.condition)


@dataclass
class Branch:
    """What follows from one result, such as a hit or a failed save."""

    damage: list[Damage] = field(default_factory=list)
    effects: list[Effect | Affliction] = field(default_factory=list)

    def riders(self) -> tuple[Effect, ...]:
        return tuple(it.finished() if isinstance(it, Affliction) else it for it in self.effects)

    def everything(self) -> tuple[Effect, ...]:
        return ((Harm(tuple(self.damage)),) if self.damage else ()) + self.riders()


@dataclass
class Sentence:
    """What the start of a sentence says about the rest of it."""

    when: When = ""
    max_size: Size = "gargantuan"
    at_most_hp: int = 0
    during: Affliction | None = None  # "while poisoned, ..."
    timing: dict[str, Any] = field(default_factory=dict)  # "until its next turn, ..."
    afflictions: list[Affliction] = field(default_factory=list)
    hindrance: Affliction | None = None  # gathers the modifiers that belong to no condition of the book


class Reading:
    def __init__(self, name: str, aimed: bool = False, when: When = "") -> None:
        self.shape = Action(name)  # all but its effects
        self.aimed = aimed  # whether there is anyone for "the target" to be
        self.when = when
        self.attack: Attack | None = None
        self.save: Save | None = None

        self.outright = Branch()  # on a hit, or with no roll at all
        self.failure = Branch()
        self.bad_failure = Branch()
        self.success = Branch()
        self.either = Branch()
        self.relapse = Branch()  # on failing the save a second time
        self.downed = Branch()  # if the attack takes the target to 0 HP
        self.own = Branch()  # on the creature itself
        self.branch = self.outright
        self.lost = False
        self.at_a_point = False  # a point has been named, around which an area may lie
        self.needs_dying = False  # it is aimed only at a creature with 0 HP

        self.sentence = Sentence(when)
        self.afflictions: list[Affliction] = []
        self.latest: list[Affliction] = []  # what "this effect" means

        self.uses = ""  # names of its other actions, one of which this one takes
        self.casts = ""  # names of spells
        self.moves: list[Action] = []  # Dash and the like, one of which this one takes
        self.once_a_round = False
        self.once_a_fight = False
        self.first_strike = False
        self.understood = False
        self.unread: list[str] = []

    def turn_to(self, branch: Branch) -> None:
        self.branch = branch
        self.lost = False

    def lose_thread(self) -> None:
        """What follows may hang on what was not understood, so it is dropped until the next result is named."""
        if self.attack or self.save or self.branch.damage or self.branch.effects or self.aimed:
            self.branch = Branch()
            self.lost = True

    def on_target(self) -> Branch:
        if not self.aimed:
            raise Unread
        return self.branch

    def on_itself(self) -> Branch:
        """The rules can do something to the actor always or never, but not only on a hit or a failed save."""
        if self.lost or self.sentence.when or ((self.attack or self.save) and self.branch is not self.either):
            raise Unread
        return self.own

    def afflict(self, condition: Condition, branch: Branch | None = None, **timing: Any) -> Affliction:
        sentence = self.sentence
        timing = timing or sentence.timing
        inflict = Inflict(condition, when=sentence.when, max_size=sentence.max_size, at_most_hp=sentence.at_most_hp)
        affliction = Affliction(replace(inflict, **timing), dated=bool(timing))
        (branch or self.on_target()).effects.append(affliction)
        self.afflictions.append(affliction)
        sentence.afflictions.append(affliction)
        self.latest = sentence.afflictions
        return affliction

    def hinder(self, **modifiers: Any) -> Affliction:
        """Add modifiers to the condition that the sentence is about, or else to one named after the entry."""
        sentence = self.sentence
        if sentence.during and self.lost:
            raise Unread
        if sentence.during is None and sentence.hindrance is None:
            name = self.shape.name.lower()
            earlier = [it for it in self.latest if it.inflict.condition.name == name and it in self.branch.effects]
            sentence.hindrance = earlier[0] if earlier and not earlier[0].dated else self.afflict(Condition(name))
        affliction = sentence.during or sentence.hindrance
        assert affliction is not None
        affliction.modify(**modifiers)
        return affliction

    def named(self, condition: str) -> Affliction:
        for affliction in reversed(self.afflictions):
            if condition in (affliction.inflict.condition.name, affliction.inflict.unless_immune):
                return affliction
        raise Unread

    def outlast_turn_start(self) -> None:
        """An aura that strikes as its victim's turn starts is played before that, on its owner's turn."""
        for affliction in self.afflictions:
            if affliction.inflict.whose == "target" and affliction.inflict.until == "start":
                affliction.amend(until="end")

    def action(self) -> Action | None:
        """None if nothing that was read has any effect."""
        effects = self.outright.everything()
        saves = self.saves()
        if self.attack:
            attack = replace(self.attack, damage=tuple(self.outright.damage), riders=self.outright.riders() + saves)
            effects = (attack,) if attack.damage or attack.riders else ()
        else:
            effects += saves
        if effects:
            return replace(self.shape, effects=effects, on_self=self.own.everything())
        return replace(self.shape, effects=self.own.everything(), aim="self") if self.own.effects else None

    def features(self) -> list[Feature]:
        """What the action cannot hold as data."""
        name, features = self.shape.name, list[Feature]()
        stages = [it for it in self.failure.riders() if isinstance(it, Inflict) and it.save]
        if stages and self.relapse.effects:
            features.append(Worsening(name, stages[0], self.relapse.riders()))
        if self.downed.effects:
            features.append(Subdual(name, self.downed.riders()))
        if self.first_strike:
            features.append(FirstStrike(name))
        return features

    def saves(self) -> tuple[Effect, ...]:
        if self.save is None:
            return ()
        either = self.either.everything()
        failure, success = self.failure.riders() + either, self.success.everything() + either
        return (
            replace(
                self.save,
                damage=tuple(self.failure.damage),
                failure=failure,
                success=success,
                bad_failure=self.bad_failure.everything(),
            ),
        )


Handler = Callable[[Reading, re.Match[str]], None]


class Grammar:
    """Clauses, each a pattern in the dialect of `wording` and what it means for a reading."""

    def __init__(self) -> None:
        self.clauses: list[tuple[str, Handler]] = []

    def clause(self, *patterns: str) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.clauses += [(source, handler) for source in patterns]
            return handler

        return add
