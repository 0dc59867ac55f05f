"""Positions without a grid.

Everyone stands somewhere on one line, from the party's rear to the foes', and maybe in the air. Enemies who have
closed with each other are *engaged*; any others are at least `APART`, wherever they stand.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from lastgasp.forecast.battle.cost import levels_in
from lastgasp.forecast.battle.fight import Fight
from lastgasp.forecast.battle.playbook import Library, Playbook
from lastgasp.forecast.battle.tactics import Tactics
from lastgasp.forecast.battle.team import Team
from lastgasp.rules.mechanics.lasting import come_apart
from lastgasp.rules.mechanics.reach import can_reach, is_inside
from lastgasp.rules.mechanics.shapes import Shape
from lastgasp.rules.state.actions import Action, Attack
from lastgasp.rules.state.creature import Creature, stands
from lastgasp.rules.state.ground import AT_RANGE, TOE_TO_TOE, Ground, Situation
from lastgasp.rules.state.lists import among

BACK_RANK: Final = 20  # feet behind the front
A_STEP: Final = 5
APART: Final = 15
AMONG_FRIENDS: Final = 10
ALOFT: Final = 20
GLANCE: Final = 8  # how many of a crowd anyone takes in
POINT_BLANK: Final = Situation(crowded=True)
LOOKS: Final = 12  # for a legendary action between two of its turns: in a crowd it does not look after every one

Engagements = Sequence[tuple[int, int]]  # the ids of enemies who are toe to toe

# Situations are slow to build and few, so they are kept.
_SITUATIONS: Final[dict[int, Situation]] = {}


class Figure:
    """A creature on the field."""

    def __init__(self, creature: Creature, book: Playbook, team: Team, field: Field) -> None:
        self.creature: Final = creature
        self.alone: Final = [creature]  # as an action's targets, which are only ever read
        self.floor = creature.dying.floor(creature)  # the HP at which it dies in Desperation, as the round began
        self.book = book
        self.support = book.support
        self.team: Final = team
        self.field = field
        self.x = team.front if book.front else team.front - team.facing * BACK_RANK
        self.front = book.front  # whether it means to fight hand to hand
        self.height = 0
        self.gap = 5  # how far it keeps from those it is engaged with
        self.engaged: list[Figure] = []
        self.quarry: Figure | None = None
        self.charged = False
        self.subdues = False  # with the attack that it is making
        self.ready = False  # to strike whoever comes within reach
        self.fleeing = False
        self.stalled = False  # it is a foe, and its last action dealt no damage
        self.caught_in = 0  # the last round in which an aura caught it on its own turn
        self.waited_in = 0  # the last round in which it let a spellbound enemy be
        self.looks_left = LOOKS
        self.kept_levels = 0  # of spell slots, saved for later fights
        self.kept: dict[str, int] = {}  # uses of daily powers that it saves for later fights
        self._counted: tuple[int, ...] = ()  # the slots that `_levels` is for
        self._levels = 0

    def take_after(self, other: Figure) -> None:
        """Stand as its double does on another field."""
        figures = self.field.figures
        self.x, self.height, self.gap, self.front = other.x, other.height, other.gap, other.front
        self.engaged = [figures[it.creature.id] for it in other.engaged if it.creature.id in figures]
        self.quarry = figures.get(other.quarry.creature.id) if other.quarry else None
        self.ready, self.fleeing, self.looks_left = other.ready, other.fleeing, other.looks_left
        self.stalled, self.caught_in, self.waited_in = other.stalled, other.caught_in, other.waited_in
        self.kept_levels, self.kept = other.kept_levels, other.kept

    @property
    def stands(self) -> bool:
        return stands(self.creature)

    @property
    def spellbound(self) -> bool:
        """Held by a spell that damage would end."""
        for lasting in self.creature.conditions:
            if lasting.condition.incapacitated and lasting.condition.ends_on == "damage":
                return True
            oddity = lasting.condition.oddity
            if isinstance(oddity, Shape) and self.creature.sheet.called(oddity.beast).max_hp == 1:
                return True
        return False

    @property
    def awake(self) -> bool:
        return self.stands and not self.spellbound

    @property
    def hp_to_go(self) -> int:
        """In Desperation, it is likely to fall about halfway to its point of death."""
        return self.creature.hp - self.floor // 2

    @property
    def stride(self) -> int:
        """How far it can move now."""
        return self.creature.movement_left if self.field.scene.turn is self.creature else 0

    @property
    def slot_levels(self) -> int:
        """That it has left."""
        slots = self.creature.slots
        if slots is not self._counted:
            self._counted, self._levels = slots, levels_in(slots)
        return self._levels

    def act(self, action: Action, targets: list[Figure], points: int = 0) -> None:
        creatures = targets[0].alone if len(targets) == 1 else [target.creature for target in targets]
        self.field.fight.act(self.creature, action, creatures, points)

    def fights(self, other: Figure) -> bool:
        """Whether the two are engaged."""
        return among(other, self.engaged)

    def act_on(self, action: Action, target: Figure) -> None:
        self.field.fight.act(self.creature, action, target.alone)

    def feet_to(self, other: Figure) -> int:
        if self.fights(other):
            return self.gap if self.gap > other.gap else other.gap
        feet = abs(self.x - other.x)
        if self.height != other.height:
            feet = max(feet, abs(self.height - other.height))
        least = AMONG_FRIENDS if other.team is self.team else APART
        return feet if feet > least else least

    def is_cut_off_from(self, other: Figure) -> bool:
        return not can_reach(self.creature, other.creature)

    def shares_an_enemy_with(self, friend: Figure) -> bool:
        return any(friend.fights(enemy) for enemy in self.engaged)

    def is_beside(self, friend: Figure) -> bool:
        """Two who fight the same enemy, or who wait in the same rank, are within a step of each other."""
        waiting = not (self.engaged or friend.engaged) and self.x == friend.x and self.height == friend.height
        return waiting or self.shares_an_enemy_with(friend)

    def threats(self) -> list[Figure]:
        """The enemies that have it within their reach."""
        near = [it for it in self.engaged if it.creature.can_act and max(5, it.book.reach) >= max(self.gap, it.gap)]
        return [it for it in near if not self.is_cut_off_from(it)] if self.field.divided else near

    def crowd(self) -> int:
        """How many enemies who can act are within 5 feet."""
        count = 0
        for enemy in self.engaged:
            if enemy.gap <= 5 and enemy.creature.can_act and not (self.field.divided and enemy.is_cut_off_from(self)):
                count += 1
        return count if self.gap <= 5 else 0

    def is_flanked_for(self, attacker: Figure) -> bool:
        """Whether a friend of the attacker's is within 5 feet, and able to act."""
        beside = 1 if attacker.feet_to(self) <= 5 else 0
        return len(self.engaged) > beside and self.crowd() > beside

    def engage(self, enemy: Figure, gap: int) -> None:
        self.gap = gap
        self.engaged.append(enemy)
        enemy.engaged.append(self)

    def disengage(self) -> None:
        for enemy in self.engaged:
            enemy.engaged.remove(self)
            if enemy.creature.conditions:
                come_apart(enemy.creature, self.creature, self.field.scene)
            if self.creature.conditions:
                come_apart(self.creature, enemy.creature, self.field.scene)
        self.engaged = []
        self.gap = 5


class Field(Ground):
    def __init__(self, fight: Fight, library: Library, tactics: Tactics, engaged: Engagements | None = None) -> None:
        """If it is not told who is `engaged` in a fight past its first round, it guesses."""
        self.fight: Final = fight
        self.scene: Final = fight.scene
        self.library = library
        self.house = library.house
        self.tactics = tactics
        self.temper = tactics.temper  # `tactics` is not compiled, so it is slow to read
        self.morale = tactics.morale
        self.ration = tactics.ration
        self.may_retreat = tactics.retreat != "never"
        self.measures_on_sale = (
            self.scene.rules.measures and tactics.measures != "never"
        )  # whether anyone buys Measures
        self.figures: dict[int, Figure] = {}
        self.everyone: list[Figure] = []  # the same, in the order in which they were placed
        # A fight that is past its first round has already closed.
        self.party: Final = Team(0, 1)
        self.foes: Final = Team(tactics.distance if self.scene.round <= 1 else 5, -1)
        self.party.enemy, self.foes.enemy = self.foes, self.party
        self._deploy(fight.party, self.party)
        self._deploy(fight.foes, self.foes)
        if fight.hazards:
            nowhere = Team(0, -1)
            nowhere.enemy = self.party
            self._deploy(fight.hazards, nowhere)
        # Whether anyone can come to be out of reach, which in most fights need never be asked
        self.divided = any(figure.book.cuts_off for figure in self.everyone)
        self.radiant = [it for it in self.everyone if it.book.auras]
        self._guardians = [it for it in self.scene.everyone if it.sheet.hooks.guards]
        if len(self.figures) < len(self.scene.creatures):
            for summoned in [it for it in self.scene.everyone if it.summoner]:
                self.admit(summoned, summoned)
        if engaged is not None:
            for one, other in engaged:
                self.engage(self.figures[one], self.figures[other])
        elif self.scene.round > 1:
            self._join_battle()

    def figure_of(self, creature: Creature) -> Figure:
        """Like `Scene.find`, it looks first where the id points."""
        if creature.id <= len(self.everyone):
            figure = self.everyone[creature.id - 1]
            if figure.creature is creature:
                return figure
        return self.figures[creature.id]

    def take_stock(self) -> None:
        self.party.take_stock()
        self.foes.take_stock()
        self.party.size_up()
        self.foes.size_up()

    def engage(self, one: Figure, other: Figure) -> None:
        """Set two enemies toe to toe, where the one who is in a melee already, or else in the back rank, stands."""
        if not one.fights(other) and one.team is not other.team:
            stays, comes = (one, other) if one.engaged or (other.front and not other.engaged) else (other, one)
            if not comes.engaged:
                comes.x = stays.x + 5 * stays.team.facing
            one.engage(other, 5)

    def take_after(self, other: Field) -> None:
        """Take every position from the field of the fight that this one's is a copy of."""
        for id, figure in self.figures.items():
            figure.take_after(other.figures[id])
        for team, its in ((self.party, other.party), (self.foes, other.foes)):
            team.front, team.rear, team.size = its.front, its.rear, its.size
            team.most_hp, team.retreating = its.most_hp, its.retreating
            team.focus = self.figures.get(its.focus.creature.id) if its.focus else None

    def situation(self, attacker: Creature, target: Creature, attack: Attack) -> Situation:
        """Allies are looked for only on behalf of an attacker who gains by them."""
        if self.fight.hazards and attacker.is_hazard:
            return TOE_TO_TOE if attack.reach else AT_RANGE
        mine, theirs = self.figure_of(attacker), self.figure_of(target)
        if self.divided and is_inside(attacker, target):
            return TOE_TO_TOE if attack.reach else POINT_BLANK
        feet = mine.feet_to(theirs)
        ally_near = mine.book.wants_allies and theirs.is_flanked_for(mine)
        crowded = feet > attack.reach and mine.crowd() > 0
        if feet == TOE_TO_TOE.feet and not (mine.subdues or ally_near or crowded or mine.charged):
            return TOE_TO_TOE
        key = 16 * feet + 8 * mine.subdues + 4 * ally_near + 2 * crowded + mine.charged
        situation = _SITUATIONS.get(key)
        if situation is None:
            situation = _SITUATIONS[key] = Situation(feet, ally_near, crowded, mine.charged, subdue=mine.subdues)
        return situation

    def around(self, creature: Creature, feet: int) -> list[Creature]:
        middle = self.figure_of(creature)
        near = middle.engaged
        if feet >= AMONG_FRIENDS:
            near = middle.team.figures + (middle.team.enemy.figures if feet >= APART else near)
        return [other.creature for other in near if other is not middle and middle.feet_to(other) <= feet]

    def may_be_within(self, creature: Creature, other: Creature, feet: int) -> bool:
        if self.fight.hazards and other.is_hazard:
            return False
        one, two = self.figure_of(creature), self.figure_of(other)
        return one.feet_to(two) <= feet or (one.team is two.team and one.is_beside(two))

    def admit(self, newcomer: Creature, beside: Creature) -> None:
        team = self.party if newcomer.side == "party" else self.foes
        figure = self._place(newcomer, team)
        team.figures.append(figure)
        self.divided |= figure.book.cuts_off
        if not newcomer.summoner:
            figure.x = self.figure_of(beside).x
            self.fight.foes.append(newcomer)
            team.size += 1

    def refit(self, creature: Creature) -> None:
        figure = self.figure_of(creature)
        book = figure.book = self.library.book(creature.sheet)
        figure.support, figure.front = book.support, book.front
        self.divided |= book.cuts_off
        if not creature.sheet.fly:
            figure.height = 0

    def push(self, creature: Creature, by: Creature, feet: int) -> None:
        """One who means to go on fighting it hand to hand, or whose friends do, leaves it where it is."""
        pushed, pusher = self.figure_of(creature), self.figure_of(by)
        if not any(enemy.front for enemy in pushed.engaged):
            pushed.disengage()
            pushed.x += pusher.team.facing * feet

    def guardians(self, creatures: dict[int, Creature]) -> list[Creature]:
        return self._guardians

    def receive(self, creature: Creature) -> None:
        """A wave of foes comes from as far off as the first did."""
        figure = self.figure_of(creature)
        team = figure.team
        if team is self.foes:
            figure.x = min(team.rear, figure.x + self.tactics.distance - team.front)
        team.figures.append(figure)
        team.size += 1

    def knows_positions(self) -> bool:
        return True

    def threatened(self, creature: Creature) -> bool:
        return bool(self.figure_of(creature).threats())

    def _place(self, creature: Creature, team: Team) -> Figure:
        figure = self.figures[creature.id] = Figure(creature, self.library.book(creature.sheet), team, self)
        self.everyone.append(figure)
        team.enemy.lulled |= figure.book.lulls
        team.enemy.blasted |= figure.book.general.blast is not None
        return figure

    def _deploy(self, creatures: list[Creature], team: Team) -> None:
        for creature in creatures:
            figure = self._place(creature, team)
            if not creature.arrives:
                team.figures.append(figure)
                team.size += creature.present or self.scene.round > 0

    def _join_battle(self) -> None:
        """The table keeps no positions, so pair the two fronts off."""
        heroes = [figure for figure in self.party.figures if figure.book.front and figure.stands]
        foes = [figure for figure in self.foes.figures if figure.book.front and figure.stands]
        for place in range(max(len(heroes), len(foes)) if heroes and foes else 0):
            hero, foe = heroes[place % len(heroes)], foes[place % len(foes)]
            if len(hero.engaged) < hero.book.room and len(foe.engaged) < foe.book.room:
                hero.engage(foe, 5)
