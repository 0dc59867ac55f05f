"""What the whole room sees: the party always, and beside it the fight, a hero's last saves, or the rules."""

from dataclasses import dataclass
from functools import cached_property

from lastgasp.narration import Line
from lastgasp.narration.beats import HEADLINES, Beat
from lastgasp.narration.card import rules_card
from lastgasp.narration.words import Section
from lastgasp.rules.dying.death_saves import DeathSave
from lastgasp.rules.dying.desperation import DamageSave, DesperationSave, KnockOutSave, tiers_of
from lastgasp.rules.mechanics.turns import takes_turns
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.scene import Due
from lastgasp.table.answers import D20
from lastgasp.table.recap import Recap
from lastgasp.table.redo import last_roll
from lastgasp.table.state import Prompt
from lastgasp.web.log import LogRow
from lastgasp.web.screen import Screen

_TIERS = "Failures add up"
# The saves that the room stops for, each with the part of the rules card that bears on it.
_ON_THE_CARD: dict[type[Due], str] = {
    DeathSave: "Dying",
    DesperationSave: _TIERS,
    DamageSave: _TIERS,
    KnockOutSave: "Desperation",
}
FRESH_STEPS = 3  # for so many, a save or a death is still news


@dataclass(frozen=True)
class Suspense:
    """A hero is about to roll."""

    hero: Creature
    prompt: Prompt
    card: list[Section]

    def rows_in_force(self, heading: str) -> int:
        return len(tiers_of(self.hero.rules).between(0, self.hero.all_failures)) if heading == _TIERS else 0


@dataclass(frozen=True)
class Verdict:
    """A hero has rolled, or has died."""

    hero: Creature
    rows: list[LogRow]  # from the roll or the blow on
    passed: bool = False
    face: int = 0  # none, if the roll was only called

    @property
    def beat(self) -> Beat:
        return next((row.line.beat for row in self.rows[::-1] if row.line.subject == self.hero.name), "")

    @property
    def headline(self) -> str:
        usual = "{} makes the save" if self.passed else "{} fails the save"
        return HEADLINES.get(self.beat, usual).format(self.hero.name)


class Display(Screen):
    @cached_property
    def heroes(self) -> list[Creature]:
        """In the order in which they joined, so that each keeps their place."""
        return [it for it in self.viewer.creatures(self.state) if it.hero and self.viewer.knows_numbers(it)]

    @property
    def up_next(self) -> Creature | None:
        if self.turn is None:
            return None
        now = self.order.index(self.turn)
        coming = [it for it in self.order[now + 1 :] + self.order[:now] if takes_turns(it, self.scene)]
        return next((it for it in coming if it.conscious or it.hero), None)

    @cached_property
    def story(self) -> list[LogRow]:
        """The log, less what the rest of the screen already says."""
        return [row for row in self.log if not row.void and row.line.tone not in ("setup", "round", "turn")]

    @property
    def card(self) -> list[Section]:
        return rules_card(self.rules)

    @property
    def recap(self) -> Recap | None:
        """Of the last fight, if it had any turning point."""
        campaign = self.table.campaign
        with campaign.reading():
            fights = campaign.fights(self.state.is_forgotten)
            recaps = [Recap.of(campaign.steps_of(fight.id)) for fight, _ in fights[:1]]
        return next((it for it in recaps if it.points), None)

    @property
    def suspense(self) -> Suspense | None:
        dues = {owed.id: owed.due for owed in self.scene.owed}
        for prompt in self.state.prompts():
            id, progress, question = prompt
            hero, heading = self.scene.creatures[question.who], _ON_THE_CARD.get(type(dues[id]))
            if heading and hero in self.heroes and progress.ready and question.about == D20:
                return Suspense(hero, prompt, [part for part in self.card if part[0] == heading])
        return None

    @property
    def verdict(self) -> Verdict | None:
        fresh = list(dict.fromkeys(row.step for row in self.story))[-FRESH_STEPS:]
        rows = [row for row in self.story if row.step in fresh]
        for at, row in reversed(list(enumerate(rows))):
            if hero := next((it for it in self.heroes if _is_news_of(it, row.line)), None):
                return self._verdict(hero, rows[at:])
        return None

    def _verdict(self, hero: Creature, rows: list[LogRow]) -> Verdict | None:
        last = last_roll(self.state, hero.id, d20_only=True) if rows[0].line.rolled_by else None
        if last and last.rolled.result and type(last.owed.due) in _ON_THE_CARD:
            return Verdict(hero, rows, last.rolled.result.passed, last.rolled.result.face)
        return Verdict(hero, rows[:1]) if hero.dead and rows[0].line.beat == "dies" else None


def _is_news_of(hero: Creature, line: Line) -> bool:
    return line.rolled_by == hero.id or (line.beat, line.subject) == ("dies", hero.name)
