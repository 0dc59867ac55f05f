"""Whom to heal and with what: whatever takes most off the friends' jeopardy, if that beats fighting on."""

from typing import Final

from lastgasp.forecast.battle.danger import parting_blows
from lastgasp.forecast.battle.field import Figure
from lastgasp.forecast.battle.friends import NEARBY, can_reach, give, go_to, in_range, walk_to
from lastgasp.forecast.battle.jeopardy import Jeopardy, plain_worth
from lastgasp.forecast.battle.rationing import can_spare, scarcity, will_use
from lastgasp.forecast.battle.rivals import Rivals
from lastgasp.forecast.battle.support import Help
from lastgasp.forecast.battle.worth import HP
from lastgasp.rules.mechanics.healing import shared_out
from lastgasp.rules.mechanics.potions import give_their_own, potion_on
from lastgasp.rules.state.conditions import PETRIFIED
from lastgasp.rules.state.lists import up_to
from lastgasp.rules.triage import does_good

TRIES: Final = 2  # in a turn. One who is stopped on the way may still have a word that carries.

# In percent
GOING_WELL: Final = 80  # the enemy's strength, out of its own side's
STOCK: Final = 25  # the price of a potion or the like, out of what it heals
LEAVING_THE_LINE: Final = 130  # of its usual round
INTO_THE_FRAY: Final = 4  # of its HP maximum


def heal(me: Figure, quickly: bool) -> None:
    """With the bonus action, the action or both. `quickly` keeps the action, and has no thought of fighting."""
    for _ in range(TRIES):
        patients = _patients(me)
        if not (patients and _tries_to_heal(me, patients, quickly) and me.creature.can_act):
            return


def feed_own_potion(me: Figure, patient: Figure) -> None:
    """To one who is down and still carries one."""
    potion = potion_on(patient.creature)
    creature = me.creature
    if potion is None or not (creature.has_bonus_action if potion.cost == "bonus" else creature.has_action):
        return
    help = next(it for it in patient.support.heals if it.action.name == potion.name)
    good = _good_of(me, help, [Jeopardy(patient)])[1] - _price_of(help)
    if good > 0 and good > Rivals(me).displaced_by(potion) and go_to(me, patient, potion.range):
        give_their_own(creature, potion, patient.creature, me.field.scene)


def needed_by(patient: Figure) -> int:
    creature = patient.creature
    return (
        creature.max_hp // 3
        if creature.hp > 0 and not creature.out
        else max(0, -creature.hp) // patient.book.healing_factor + 1
    )


def amount_of(me: Figure, help: Help) -> int:
    limit = help.action.limit
    return me.creature.left(limit) if help.pooled and limit else help.amount


def points_for(me: Figure, help: Help, patient: Figure) -> int:
    if not help.pooled:
        return 0
    creature = patient.creature
    return min(amount_of(me, help), needed_by(patient) + creature.max_hp // 2, max(1, creature.max_hp - creature.hp))


def _patients(me: Figure) -> list[Figure]:
    found = []
    for friend in up_to(NEARBY, me.team.figures) if me.support.heals_others else [me]:
        creature = friend.creature
        if (creature.out or (creature.bloodied and not _can_wait(me, friend))) and creature.present:
            found.append(friend)
    return found


def _can_wait(me: Figure, bloodied: Figure) -> bool:
    """While the fight is going well. And one who is in no melee is not worth a friend's potion, nor a statue any."""
    if bloodied.creature.conditions and bloodied.creature.has(PETRIFIED.name):
        return True
    if _is_failing(bloodied):
        return False
    if me.team.nearly_won() or (me.team.outmatched < GOING_WELL and not (bloodied is me and me.engaged)):
        return True
    return not (bloodied.engaged or bloodied is me or me.creature.slots)


def _is_failing(friend: Figure) -> bool:
    return friend.creature.hp <= friend.creature.max_hp // 4


def _tries_to_heal(me: Figure, hurt: list[Figure], quickly: bool) -> bool:
    """What is quick to tell is asked first: most heals cannot beat fighting on, whoever gets them."""
    urgent = any(_is_failing(it) for it in hurt)  # so that nothing is saved for later
    patients: list[Jeopardy] = []
    rivals = Rivals(me, quickly)
    best: Help | None = None
    first, highest = me, 0
    for help in me.support.heals:
        action = help.action
        slow = action.cost == "action"
        if (quickly and slow) or not can_spare(me, action, urgent):
            continue
        patients = patients or [Jeopardy(it) for it in hurt]
        price = _price_of(help)
        slack = _at_best(me, help, patients) - price - highest
        if slack <= (me.book.threat if slow else 0) or slack <= rivals.displaced_by(action):
            continue
        price += scarcity(me, action.slot, price)
        patient, good = _good_of(me, help, patients)
        lead = good - price - rivals.displaced_by(action)
        if lead > highest and will_use(me, action, urgent) and not rivals.has_a_better_boon(action, good - price):
            best, first, highest = help, patient, lead
    if best is not None:
        give(me, best.action, first, points_for(me, best, first))
    return best is not None


def _price_of(help: Help) -> int:
    action = help.action
    return help.price if action.slot or not action.limit else max(help.price, HP * help.amount * STOCK // 100)


def _at_best(me: Figure, help: Help, patients: list[Jeopardy]) -> int:
    plain = plain_worth(me, HP * amount_of(me, help))
    most = total = 0
    for jeopardy in patients:
        good = jeopardy.at_stake + plain * (jeopardy.me.book.healing_factor if jeopardy.me.creature.hp <= 0 else 1)
        most, total = max(most, good), total + good
    return most if help.action.targets == 1 else total + plain * (len(me.team.figures) - len(patients))


def _good_of(me: Figure, help: Help, patients: list[Jeopardy]) -> tuple[Figure, int]:
    """The patient whom it would do most good, and the good that it would do to all whom it has room for."""
    action = help.action
    first, most, total, count = me, 0, 0, 0
    whole = amount_of(me, help)
    shares = shared_out(help.shared, whole, [it.me.creature for it in patients]) if help.shared else []
    for place, jeopardy in enumerate(patients):
        patient = jeopardy.me
        creature = patient.creature
        if not (can_reach(me, action, patient) and does_good(action, me.creature, creature)):
            continue
        amount = shares[place] if shares else points_for(me, help, patient) or whole
        amount = min(amount, max(1, creature.max_hp - creature.hp))
        good = jeopardy.relief(amount * (patient.book.healing_factor if creature.hp <= 0 else 1))
        good -= cost_of_the_errand(me, patient, action.range)
        if good > most:
            first, most = patient, good
        total, count = total + good, count + 1
    room = action.targets - count
    if action.targets == 1 or not most:
        return first, most
    if room <= 0:
        return first, max(most, total * action.targets // count)
    return first, total if help.up_to_half else total + _good_to_the_rest(me, help, room)


def _good_to_the_rest(me: Figure, help: Help, room: int) -> int:
    """To as many of those who are hurt but not Bloodied."""
    friends = [it.creature for it in in_range(me, help.action) if not it.creature.bloodied]
    return plain_worth(me, HP * sum(min(help.amount, it.max_hp - it.hp) for it in up_to(room, friends)))


def cost_of_the_errand(me: Figure, patient: Figure, feet: int) -> int:
    if not walk_to(me, patient, feet):
        return 0
    if me.engaged:
        return (2 * parting_blows(me) * me.team.hp_worth + me.book.threat * LEAVING_THE_LINE * me.front) // 100
    return HP * me.creature.max_hp * INTO_THE_FRAY // 100 if patient.engaged and not me.front else 0
