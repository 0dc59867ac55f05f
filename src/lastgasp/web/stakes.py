"""The stakes of each choice on one viewer's screen, with the odds that are known so far."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from lastgasp.forecast.odds import Outlook
from lastgasp.forecast.odds.suppose import Suppose, usual_hit
from lastgasp.narration.stakes import what_it_buys, what_marks_cost
from lastgasp.narration.words import percent
from lastgasp.rules.state.creature import Creature
from lastgasp.table.offers import MeasureOffer
from lastgasp.table.redo import last_roll
from lastgasp.table.stakes import Future, chance_to_die
from lastgasp.table.stakes.rescues import Rescue, rescues
from lastgasp.table.stakes.saves import Stake, stakes_of
from lastgasp.table.stakes.ways_out import WaysOut, ways_out
from lastgasp.table.state import Prompt, State
from lastgasp.table.viewers import Viewer

MOST_FALLEN = 6  # for whom each rescue is priced


@dataclass(frozen=True)
class Stakes:
    state: State
    viewer: Viewer
    odds: Callable[[Creature, Suppose], Outlook | None]

    usual_hit = staticmethod(usual_hit)
    what_it_buys = staticmethod(what_it_buys)
    what_marks_cost = staticmethod(what_marks_cost)

    def to_die(self, futures: Iterable[Future]) -> str:
        """Its place is kept while it is worked out, so that nothing jumps."""
        chance = chance_to_die(futures, self.odds)
        return "…%" if chance is None else percent(chance)

    def of_a_save(self, prompt: Prompt) -> list[Stake]:
        return stakes_of(prompt, self.state, knows_all=self.viewer.is_dm)

    def ways_out(self, hero: Creature) -> WaysOut:
        return ways_out(hero, self.state)

    def fallen(self, hero: Creature) -> list[tuple[Creature, list[Rescue]]]:
        """Those on the hero's side who are in peril or out cold, the hero last, with what the hero could do."""
        friends = [it for it in self.viewer.order(self.state) if it.side == hero.side and it.present]
        fallen = sorted((it for it in friends if it.in_peril or it.out), key=lambda it: (it is hero, not it.hero))
        found = rescues(hero, fallen[:MOST_FALLEN], self.state.scene)
        return [(patient, help) for patient, help in found.items() if help or patient is not hero]

    def price(self, hero: Creature, offer: MeasureOffer) -> tuple[list[Future], list[Future]]:
        """Without a Measure and with it. For a hero who is up, that is should they drop."""
        now = Future(hero, Suppose(drops=hero.status == "up"))
        last = last_roll(self.state, hero.id, d20_only=True) if offer.last and hero.status != "up" else None
        if last and last.is_a_save:
            return [now], last.outcomes(offer.measure)
        return [now], [Future(hero, replace(now.suppose, marks=offer.measure.cost))]
