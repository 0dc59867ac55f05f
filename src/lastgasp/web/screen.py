"""One viewer's picture of the table at one moment: everything that its templates may draw on."""

from functools import cached_property

from lastgasp.forecast.odds import Outlook
from lastgasp.narration import Line
from lastgasp.rules.content.effects import known_effects
from lastgasp.rules.measures import open_to_inspiration
from lastgasp.rules.state.conditions import SRD_CONDITIONS, SURPRISED
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Timed
from lastgasp.sheets.statblock import StatBlock
from lastgasp.table import offers
from lastgasp.table.commands.effects import kept_effects
from lastgasp.table.foresight import Forecast, can_forecast, unarmed
from lastgasp.table.guide import Tip, tip_for
from lastgasp.table.my_hero import line_for_chat, solo_of
from lastgasp.table.offers import ActionOffer, MeasureOffer
from lastgasp.table.preferences import is_on
from lastgasp.table.seen import Seen
from lastgasp.table.table import gist
from lastgasp.table.viewers import Viewer
from lastgasp.table.words import readable
from lastgasp.web.left_out import Cast
from lastgasp.web.log import LOG_STEPS, LogRow, Passage, log_rows, passages
from lastgasp.web.room import Room
from lastgasp.web.stakes import Stakes

LINEUP = 31  # as many as fit on a TV


class Screen:
    def __init__(self, room: Room, viewer: Viewer) -> None:
        self.room = room
        self.campaign_id, self.table = room.campaign_id, room.table
        table = self.table
        with table.campaign.reading():
            self.state, self.revision = table.current()
            self._steps = [it for it in table.campaign.last_steps(LOG_STEPS) if not self.state.is_forgotten(it.id)]
            neighbours = (table.past.to_undo(), table.past.to_redo()) if viewer.is_dm else (None, None)
            solo = solo_of(table.campaign) if viewer.is_dm else None
            # The owner of a campaign of one hero has the DM's powers, and a player's page.
            self.solo = solo is not None and solo.hero in self.state.scene.creatures
            if solo and self.solo:
                viewer = Viewer("player", solo.hero)
                neighbours = neighbours if table.past.head > solo.set_up else (None, None)
            self.viewer = viewer
            self.wants_forecast = is_on(table.campaign, "forecast")
            self.shows_odds = viewer.is_dm or is_on(table.campaign, "player-odds")
            self.may_attack = not self.solo and is_on(table.campaign, "phone-attacks")
        self.scene = self.state.scene
        self.undo, self.redo = (it and f"{readable(it.line, self.scene)}: {gist(it.log)}" for it in neighbours)
        self.rules = self.scene.rules
        self.order = viewer.order(self.state)
        self.turn = viewer.turn(self.state)
        self.prompts = viewer.prompts(self.state)
        self.seen = Seen.by(viewer, self.state, self.revision)
        self.hero = self.scene.creatures.get(viewer.hero)

    @property
    def kind(self) -> str:
        """The folder of its templates."""
        return "hero" if self.solo else self.viewer.role

    @property
    def line_for_chat(self) -> str:
        assert self.hero
        return line_for_chat(self.hero, self.just_now)

    @cached_property
    def log(self) -> list[LogRow]:
        return log_rows(self._steps, self.viewer, [it for it in self.order if self.viewer.is_dm or it is self.hero])

    @property
    def passages(self) -> list[Passage]:
        return passages(self.log)

    @cached_property
    def _last_read(self) -> list[Line]:
        """A secret step is passed over, or the silence would tell of it."""
        return next(filter(None, (self.viewer.read(step.log) for step in reversed(self._steps))), [])

    @property
    def latest(self) -> str:
        """What a screen reader should say."""
        return " ".join(line.text for line in self._last_read)

    @property
    def just_now(self) -> str:
        """What the last step did, less the change of turn, which is shown anyway."""
        return " ".join(line.text for line in self._last_read if line.tone not in ("round", "turn", "setup"))

    @property
    def rolls_foes_by_hand(self) -> bool:
        return "foes" not in self.state.auto_or(self.table.usual_auto)

    @cached_property
    def to_be_surprised(self) -> list[Creature]:
        return self.state.to_be_surprised()

    @property
    def surprised(self) -> str:
        """As `start` has it. It is blank if only some of a side are."""
        here = [it for it in self.order if it.present and not (it.is_hazard or it.is_immune_to(SURPRISED))]
        caught = [it for it in here if it.has(SURPRISED) or it in self.to_be_surprised]
        sides = {
            "none": [],
            **{side: [it for it in here if it.side == side] for side in ("party", "foes")},
            "both": here,
        }
        return next((word for word, members in sides.items() if members == caught), "")

    @cached_property
    def lineup(self) -> list[Creature]:
        """What guests see of the order. Of a horde, that is those who are next to act, and the party."""
        if len(self.order) <= LINEUP:
            return self.order
        now = self.order.index(self.turn) if self.turn else 0
        coming = [it for it in self.order[now:] + self.order[:now] if it.present or it.hero]
        foes = [it for it in coming if not it.hero][: max(1, LINEUP - sum(it.hero for it in coming))]
        return [it for it in coming if it.hero or it in foes]

    @property
    def effects_to_give(self) -> dict[str, dict[str, Timed]]:
        kept = kept_effects(self.state) if self.viewer.is_dm else {}
        known = known_effects(self.scene.rules.edition)
        spells = {name: known[name] for name in sorted(known.keys() - SRD_CONDITIONS.keys() - kept.keys())}
        return {
            "Conditions": {name: known[name] for name in SRD_CONDITIONS},
            "Spells and more": spells,
            "Your own": kept,
        }

    @property
    def is_my_turn(self) -> bool:
        """A player's: that of their hero, or of one whom the hero has summoned."""
        return self.turn is not None and self.viewer.answers_for(self.turn.id, self.state)

    @cached_property
    def friends(self) -> list[Creature]:
        return [it for it in self.order if it.side == "party" and not it.is_hazard]

    def deeds(self, actor: Creature) -> list[ActionOffer]:
        """A player's, less attacks that are the DM's to enter, and whatever has no one to be aimed at."""

        def has_a_use(offer: ActionOffer) -> bool:
            if offers.is_hostile(offer.action):
                return self.may_attack and bool(self.scene.round)
            return offer.aim == "self" or offers.out_of_the_question(offer.action, actor, self.friends) != self.friends

        return list(filter(has_a_use, offers.actions_for(actor, self.scene, with_common=bool(self.scene.round))))

    def block(self, creature: Creature) -> StatBlock:
        return self.table.sheets.block(creature.sheet)

    def could_inspire(self, creature: Creature) -> list[Creature]:
        """Friends, if any lack it: few would inspire a foe, and it can still be typed."""
        seen = [it for it in open_to_inspiration(creature, self.scene) if it in self.order]
        return [it for it in seen if it.side == creature.side] or seen

    def measures_for(self, hero: Creature) -> list[MeasureOffer]:
        """While +5 or a reroll is on offer for a roll made here, the one for a roll made elsewhere would mislead."""
        redoing = offers.second_chances(hero, self.state)[0]
        return [it for it in offers.measures_for(hero, self.scene) if not (redoing and it.measure.redoes_a_test)]

    def odds(self, creature: Creature) -> Outlook | None:
        return self.room.odds.of(creature, self.table.sheets) if creature.in_peril and self.shows_odds else None

    def no_odds_yet(self, creature: Creature) -> str:
        if self.room.odds.are_beyond_us(creature):
            return "So many dice are in play that the odds cannot be worked out."
        return "Working out the odds…"

    @property
    def tip(self) -> Tip | None:
        """A player gets only those that are about their own roll or their own button."""
        tip = tip_for(self.state)
        if tip is None or self.viewer.is_dm:
            return tip
        is_asked = [it.question.who for it in self.state.prompts()][:1] == [self.viewer.hero]
        return tip if is_asked or tip.hero == self.viewer.hero else None

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.state, self.viewer, lambda it, suppose: self.room.odds.of(it, self.table.sheets, suppose))

    @cached_property
    def forecast(self) -> Forecast | None:
        wanted = self.viewer.is_dm and self.wants_forecast
        return self.room.forecaster.of(self.state, self.table.sheets) if wanted else None

    @cached_property
    def cast(self) -> Cast:
        return Cast.at(self.table, self.state)

    @property
    def can_forecast(self) -> bool:
        return can_forecast(self.scene)

    @property
    def unarmed(self) -> list[Creature]:
        return unarmed(self.scene)
