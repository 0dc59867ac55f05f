"""What a creature stands to lose before its next turn, on the same scale as the damage that it could deal.

Healing, Regroup, a Dodge and a way out are all worth what they take off this. The weights only rank options, and were
fitted by playing High encounters.
"""

from typing import Final

from mypy_extensions import mypyc_attr

from lastgasp.forecast.battle.danger import chance_of, is_after, is_hampered, margin
from lastgasp.forecast.battle.field import GLANCE, Figure
from lastgasp.forecast.battle.rationing import dearest_slot
from lastgasp.forecast.battle.worth import HP
from lastgasp.rules.state.lists import up_to

# The part of an enemy's round that can be expected to come its way, in percent
FROM_THE_IDLE: Final = 70  # shared among all who stand
FROM_THE_RUTHLESS: Final = 55  # to the weakest
FROM_A_BLAST: Final = 35
FROM_THE_HAMPERED: Final = 60  # one who attacks with Disadvantage
RESISTED: Final = 40  # to one who resists weapons

ANY_HP: Final = 90  # percent: what HP are worth to one who is in no danger
AT_LEISURE: Final = 100  # percent: how much more a life counts, at most, in a fight that is not in doubt
ROUNDS_KEPT_UP: Final = 2  # that a spell would go on working, if its caster were left alone
HELD_ANYWAY: Final = 50  # percent: the turns of one whom a spell or a poison keeps from acting
NOT_YET: Final = 35  # percent: a fall that is coming is not as bad as one that has come

# What being down costs, in percent of a round's work
OUT: Final = 350
FALTERING: Final = 100
EACH_FAILURE: Final = 100
EACH_SLOT_LEVEL: Final = 15  # adds to a caster's work

# And in percent of its HP maximum
DYING: Final = 60
NEARER_DEATH: Final = 120  # times the square of its failures
LEFT_TO_THE_RUTHLESS: Final = 250
FAILING: Final = 70  # for each failure in Desperation
DEPTH: Final = 300  # at its floor
DEATH: Final = 220


@mypyc_attr(acyclic=True, free_list_len=1)
class Jeopardy:
    def __init__(self, me: Figure) -> None:
        creature = me.creature
        self.me: Final = me
        self.work = work_of(me)
        if creature.conditions and any(it.condition.incapacitated for it in creature.conditions):
            self.work = self.work * HELD_ANYWAY // 100
        self.hunted = me.field.temper == "ruthless" and me.team is me.field.party and _is_the_weakest(me)
        self.blows = 0  # the damage to expect
        self.dodged = 0  # what Dodging would take off that
        self._spell = ROUNDS_KEPT_UP * _work_of_its_spell(me) if creature.concentration else 0
        self._max_hp = creature.max_hp
        dearness = me.team.hp_worth + AT_LEISURE * 100 // (100 + me.team.outmatched)
        self._life = HP * self._max_hp * dearness // 100 if creature.hero else 0
        self._size_up_the_enemy()
        self.at_stake = self._loss(creature.hp, self.blows)

    def relief(self, gain: int, spared: int = 0) -> int:
        """From gaining so many HP, and being spared so much of the damage."""
        me = self.me
        hp = me.creature.hp
        after = hp + gain
        if hp <= 0 < after:
            after = max(1, after * me.book.kept_past_zero // 100)
        after = min(after, self._max_hp)
        still = self._loss(after, self.blows - spared, healed=gain > 0)
        return plain_worth(me, HP * (after - hp) + spared) + self.at_stake - still

    def relief_by_leaving(self, moves: int) -> int:
        """Only the risk counts, since the blows that it shakes off will fall on a friend."""
        spared = self.shaken_off(moves)
        return self.at_stake - self._loss(self.me.creature.hp, self.blows - spared) if spared else 0

    def shaken_off(self, moves: int) -> int:
        """The damage that it would leave behind, by going back as far as so many moves take it."""
        me = self.me
        feet = min(me.creature.movement_left + (moves - 1) * me.creature.speed, abs(me.x - me.team.rear))
        total = 0
        for enemy in me.engaged:
            if self._is_hit_by(enemy) and (_is_held(enemy, me) or _is_outrun(enemy, feet)):
                total += enemy.book.against(me.book).a_round
        return min(total, self.blows)

    def _loss(self, hp: int, blows: int, healed: bool = False) -> int:
        """Beyond the HP themselves: the spell that it may lose, the turns that a fall costs, and the risk of death."""
        me = self.me
        creature = me.creature
        floor = me.floor
        failures = creature.all_failures if hp <= 0 else creature.marks
        stays_out = creature.out != "" and (hp <= 0 or not healed)
        falls = 100 if hp <= 0 or stays_out else chance_of(blows, HP * (hp + creature.temp_hp)) * NOT_YET // 100
        if floor:
            turns = OUT if stays_out else FALTERING + EACH_FAILURE * failures
            sunk = 100 * -hp // -floor if hp < 0 else 0
            risk = FAILING * failures + DEPTH * sunk * sunk // 10_000
        else:
            turns = OUT
            risk = 0 if creature.status == "stable" else DYING + NEARER_DEATH * failures * failures
            risk += LEFT_TO_THE_RUTHLESS if me.engaged and me.field.temper == "ruthless" else 0
        slain = DEATH * chance_of(blows, HP * (hp + creature.temp_hp + self._max_hp))
        spell = self._spell * max(0, blows) // max(1, blows + HP * self._max_hp // 2)
        return spell + (self.work * turns * falls + self._life * (risk * falls + slain)) // 10_000

    def _size_up_the_enemy(self) -> None:
        me = self.me
        for enemy in me.engaged:
            if enemy.creature.can_act:
                self._expect(enemy, 100 if self._is_hit_by(enemy) else 0)
        for enemy in up_to(GLANCE, me.team.enemy.figures):
            if enemy.creature.can_act and not (enemy.fleeing or me.fights(enemy)):
                self._expect(enemy, self._from_afar(enemy))
        if me.creature.conditions and "slashing" in me.creature.in_force().resists:
            self.blows, self.dodged = self.blows * RESISTED // 100, self.dodged * RESISTED // 100

    def _is_hit_by(self, opponent: Figure) -> bool:
        return is_after(opponent, self.me) or (self.hunted and opponent.creature.can_act)

    def _from_afar(self, enemy: Figure) -> int:
        quarry = enemy.quarry
        if enemy.front and enemy.engaged:
            return 0
        if self.hunted:
            return FROM_THE_RUTHLESS
        if quarry is not None and quarry.creature.can_act:
            return 100 if quarry is self.me else 0
        return FROM_THE_IDLE // max(1, self.me.team.standing)

    def _expect(self, enemy: Figure, share: int) -> None:
        """An area is coming, whomever else the enemy is after."""
        me = self.me
        if not (share or enemy.book.general.blast):
            return
        matchup = enemy.book.against(me.book)
        hampered = share > 0 and is_hampered(enemy)
        self.blows += matchup.a_round * share * (FROM_THE_HAMPERED if hampered else 100) // 10_000
        self.dodged += 0 if hampered else matchup.dodged * share // 100
        blast = matchup.blast
        if blast is not None and (blast.action.limit is None or enemy.creature.left(blast.action.limit)):
            self.blows += blast.harm * FROM_A_BLAST // 100


def work_of(me: Figure) -> int:
    """What a turn of its own is worth."""
    return me.book.threat * (100 + (EACH_SLOT_LEVEL * dearest_slot(me) if me.creature.slots else 0)) // 100


def plain_worth(me: Figure, hp: int) -> int:
    """Of HP on its side that make nobody's fall less likely. In a fight that is not in doubt, they can wait."""
    team = me.team
    return hp * (team.hp_worth * min(ANY_HP, ANY_HP // 3 + team.outmatched // 2)) // 10_000


def _work_of_its_spell(me: Figure) -> int:
    """What the spell that it is concentrating on does in a round."""
    creature = me.creature
    total = 0
    for enemy in up_to(GLANCE, me.team.enemy.figures):
        for held in enemy.creature.conditions:
            if held.concentration and held.source == creature.id and held.condition.incapacitated:
                total += enemy.book.threat
        if me.book.auras and enemy.creature.can_act and enemy.front:
            for plan in me.book.against(enemy.book).free:
                if plan.lead.action.sustains == creature.concentration and me.feet_to(enemy) <= plan.lead.feet:
                    total += plan.harm
    return total


def _is_the_weakest(me: Figure) -> bool:
    mine = margin(me)
    return not any(friend.creature.can_act and margin(friend) < mine for friend in up_to(GLANCE, me.team.figures))


def _is_held(enemy: Figure, me: Figure) -> bool:
    """Whether it would turn on a friend who can better bear it."""
    mine = margin(me)
    return any(friend.creature.can_act and margin(friend) > mine for friend in enemy.engaged)


def _is_outrun(enemy: Figure, feet: int) -> bool:
    return not enemy.book.shoots_well and feet + 5 > enemy.creature.sheet.fastest + enemy.book.reach
