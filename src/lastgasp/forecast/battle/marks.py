"""What a mark costs a hero, in this fight and for the rest of the day, on the same scale as damage."""

from typing import Final

from lastgasp.forecast.battle.danger import incoming, margin
from lastgasp.forecast.battle.field import Figure
from lastgasp.forecast.battle.peril import CERTAIN, chance_to_die
from lastgasp.forecast.battle.worth import HP

RECKLESS: Final = 8  # a reckless hero feels one part in so many of a price
UNAIDED: Final = 3  # friends save all but one in so many of those who would die alone
LIFE: Final = 15  # a hero's, in halves of their HP maximum
DROPS_LATER: Final = 15  # percent, in each fight still to come
DROPS_AGAIN: Final = 30  # percent, in this one
MOST_ROUNDS: Final = 4  # that anyone looks ahead


def price_of_marks(me: Figure, marks: int) -> int:
    creature = me.creature
    if creature.hp > 0:
        price = _if_dropped(me, marks) * _either(_drops_now(me), _drops_later(me)) // 100
    else:
        held, failures, successes = creature.marks, creature.failures, creature.successes
        price = plight(me, held + marks, failures, successes) - plight(me, held, failures, successes)
        price += price_once_up(me, marks)
    return _as_felt(me, price)


def price_once_up(me: Figure, marks: int) -> int:
    """For one at 0 HP or below: failures go with recovery, and marks do not."""
    again = 0 if me.field.fight.result else DROPS_AGAIN
    return _if_dropped(me, marks) * _either(again, _drops_later(me)) // 100


def plight(me: Figure, marks: int, failures: int, successes: int) -> int:
    """How bad it is to be down with these counts: the risk of death, less the fighting that is left in it."""
    key = (marks * 32 + failures) * 4 + successes
    known = me.book.plights.get(key)
    if known is None:
        dies = chance_to_die(me.book.sheet, me.book.rules, marks, failures, successes)
        life = LIFE * HP * me.book.sheet.max_hp // 2
        known = life if dies == CERTAIN else life * dies // (CERTAIN * UNAIDED)
        if me.floor:
            # While it is up it deals its damage, and takes some that would go to its friends.
            a_round = me.book.threat + HP * me.book.sheet.max_hp // 3
            known -= a_round * me.field.house.rounds_left(marks + failures) // 100
        me.book.plights[key] = known
    return known


def _as_felt(me: Figure, price: int) -> int:
    return max(HP, price // RECKLESS if me.field.tactics.measures == "reckless" else price)


def _if_dropped(me: Figure, marks: int) -> int:
    held = me.creature.marks
    return plight(me, held + marks, 0, 0) - plight(me, held, 0, 0)


def _drops_now(me: Figure) -> int:
    """In percent, from the damage that is likely to come its way before the fight is won."""
    team, enemy = me.team, me.team.enemy
    a_round = max(incoming(me), enemy.threat // max(1, team.standing))
    to_come = min(MOST_ROUNDS * a_round, a_round * HP * enemy.hp // max(1, team.threat))
    left = margin(me)
    return 100 * to_come * to_come // max(1, to_come * to_come + left * left)


def _drops_later(me: Figure) -> int:
    chance = 0
    for _ in range(me.field.ration - 1):
        chance = _either(chance, DROPS_LATER)
    return chance


def _either(one: int, other: int) -> int:
    return one + other - one * other // 100
