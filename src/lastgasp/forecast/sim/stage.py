"""One encounter under one set of rules, set up to be played again and again."""

from collections.abc import Iterator
from typing import Final

from lastgasp.forecast.battle.arena import Arena
from lastgasp.forecast.battle.fight import Fight
from lastgasp.forecast.sim.encounter import Encounter
from lastgasp.forecast.sim.moment import Moment
from lastgasp.forecast.sim.tally import Tally
from lastgasp.rules import Creature, Rules

Start = Encounter | Moment

MOST_FIGHTS: Final = 10_000_000


class Stage:
    def __init__(self, start: Start, rules: Rules) -> None:
        self.opening = start.scene(rules)
        self.tactics = start.tactics
        self.arena = Arena(rules)
        # One who was dead before it began is no loss of this fight's.
        self.heroes = [creature for creature in self.opening.side("party") if creature.hero and not creature.dead]
        self.unmodelled = self._unmodelled()

    def play(self, seed: int, number: int, watched: bool = False) -> Fight:
        """Each fight has dice of its own, so it comes out the same whoever plays it, and in whatever batch."""
        scene = self.opening.copy()
        scene.watched = watched
        return self.arena.play(scene, self.tactics, seed * (MOST_FIGHTS + 1) + number)

    def batch(self, seed: int, numbers: range) -> Tally:
        tally = Tally([hero.name for hero in self.heroes], self.unmodelled)
        tally.count(self._fights(seed, numbers), self.heroes)
        return tally

    def _fights(self, seed: int, numbers: range) -> Iterator[tuple[int, Fight]]:
        """One at a time: compiled, a generator expression would play them all first."""
        for number in numbers:
            yield number, self.play(seed, number)

    def _unmodelled(self) -> dict[str, list[str]]:
        """What the rules do not play, and what these tactics never choose."""
        found: dict[str, list[str]] = {}
        for sheet, creature in {creature.sheet: creature for creature in self.opening.creatures.values()}.items():
            book = self.arena.library.book(sheet)
            unused = book.unused_in_a_brawl() if self.tactics.style == "brawl" else book.unused()
            names = list(dict.fromkeys([*found.get(sheet.name, ()), *sheet.unmodelled, *unused, *_gaps(creature)]))
            if names:
                found[sheet.name] = names
        return found


def _gaps(creature: Creature) -> list[str]:
    """The numbers that fighting on below 0 HP turns on, where a sheet lacks them."""
    if not creature.dying.floor(creature):
        return []
    sheet = creature.sheet
    gaps = {"Constitution (not given, so 10)": "con" not in sheet.scores, "Hit Dice (not given)": not sheet.hit_dice}
    return [gap for gap, missing in gaps.items() if missing]
