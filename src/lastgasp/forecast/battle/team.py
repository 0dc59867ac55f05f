"""One side of a fight, and how the fight is going for it."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Final

from lastgasp.forecast.battle.moves import HP
from lastgasp.rules.state.creature import stands

if TYPE_CHECKING:
    from lastgasp.forecast.battle.field import Figure

EDGE: Final = 60  # feet behind the front, where the field ends
FAR_AHEAD: Final = 6  # rounds, beyond which nobody looks
PRESSED: Final = 75  # percent of its HP, below which a side stops saving for later
MOPPING_UP: Final = 15  # percent of its own strength, below which the enemy who are awake are little danger


class Team:
    def __init__(self, front: int, facing: int) -> None:
        self.front = front
        self.facing = facing  # 1 or -1, towards the enemy
        self.rear = front - facing * EDGE
        self.enemy = self
        self.figures: list[Figure] = []  # those present when the round began
        self.size = 0
        self.focus: Figure | None = None  # the enemy that it attacked last
        self.retreating = False
        self.lulled = False  # whether any of it can come to need waking
        self.blasted = False  # whether the enemy have a breath, a Fireball or the like

        # As the round began
        self.standing = 0
        self.in_trouble = 0
        self.failing = False  # someone is down, or a hero nearly so
        self.pressed = False  # that, or it has lost much of its HP
        self.hp = 0
        self.most_hp = 0  # in any round
        self.threat = 0
        self.strength = 0  # HP times damage, without the spellbound
        self.mopping_up = False  # the fight is as good as won, and nobody is failing
        self.rounds_to_win = 1
        self.outmatched = 100  # the enemy's HP times their damage, in percent of its own
        self.hp_worth = 100  # of its own HP, in percent of the enemy's

    def take_stock(self) -> None:
        self.standing = self.hp = self.threat = 0
        self.in_trouble = self.size
        failing = False
        bound_hp = bound_threat = 0
        for figure in self.figures:
            creature = figure.creature
            if figure.floor and creature.max_hp != creature.sheet.max_hp:
                figure.floor = creature.dying.floor(creature)
            if stands(creature):
                self.standing += 1
                self.in_trouble -= creature.hp > 0 and not creature.summoner
                failing = failing or (creature.hero and 4 * creature.hp <= creature.max_hp)
                self.hp += figure.hp_to_go
                self.threat += figure.book.round_in_all
                if creature.conditions and figure.spellbound:
                    bound_hp += figure.hp_to_go
                    bound_threat += figure.book.round_in_all
        self.strength = max(1, self.hp - bound_hp) * (self.threat - bound_threat)
        self.failing = failing or self.in_trouble > 0
        if self.standing < len(self.figures):
            self.figures = [figure for figure in self.figures if figure.creature.present]
        self.most_hp = max(self.most_hp, self.hp)
        self.pressed = self.failing or 100 * self.hp < PRESSED * self.most_hp

    def size_up(self) -> None:
        """HP count for more on a side that has few of them and hits hard."""
        hp, theirs = max(1, self.hp), max(1, self.enemy.hp)  # deep in Desperation, they come to less than none
        threat, danger = max(1, self.threat), max(1, self.enemy.threat)
        self.outmatched = 100 * theirs * danger // (hp * threat)
        self.mopping_up = not self.failing and 100 * self.enemy.strength < MOPPING_UP * self.strength
        self.rounds_to_win = min(FAR_AHEAD, HP * theirs // threat)
        self.hp_worth = max(20, min(300, int(100 * sqrt(sqrt(theirs / hp * threat / danger)))))

    def nearly_won(self) -> bool:
        """Whether a round's damage should end it, counting what has been dealt in this one."""
        to_spare = self.threat
        for figure in self.enemy.figures:
            if figure.stands:
                to_spare -= HP * max(0, figure.hp_to_go)
                if to_spare < 0:
                    return False
        return True
