"""The few things that a hero might really do with a turn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from lastgasp.forecast.advice.wording import Wording
from lastgasp.forecast.battle.care import take_breath
from lastgasp.forecast.battle.caution import slip_free
from lastgasp.forecast.battle.choices import Choice, best_of
from lastgasp.forecast.battle.daring import purchase
from lastgasp.forecast.battle.field import Figure
from lastgasp.forecast.battle.friends import NEARBY, can_give, give, go_to
from lastgasp.forecast.battle.healing import amount_of, needed_by, points_for
from lastgasp.forecast.battle.morale import is_lost, retreats
from lastgasp.forecast.battle.moving import can_withdraw, try_to, withdraw
from lastgasp.forecast.battle.rationing import will_use
from lastgasp.forecast.battle.support import Help
from lastgasp.forecast.battle.targets import choose_target, effort, worth_attacking
from lastgasp.forecast.battle.turn import attack, fight_on, usual_turn
from lastgasp.rules.aftermath import first_aid
from lastgasp.rules.dying.desperation import why_no_regroup
from lastgasp.rules.measures import on_sale, slots_to_regain, why_no_measure
from lastgasp.rules.mechanics.first_aid import why_no_first_aid
from lastgasp.rules.state.actions import DISENGAGE, DODGE
from lastgasp.rules.state.refusals import Threatened
from lastgasp.rules.state.variant import Measure
from lastgasp.rules.triage import need, stabilizing_helps

MOST_PATIENTS = 3


@dataclass(frozen=True)
class Option:
    """A way to begin a turn. One without a name is called after what it turns out to do."""

    name: str
    begin: Callable[[Figure], bool]  # returns whether it could be done, which by a later turn it may not
    fights_on: bool = True  # with what is left of the turn

    def play(self, me: Figure, begun: Callable[[bool], object] = lambda could: None) -> None:
        """No Measure is bought but the one that it is named for. If it cannot be done, the turn goes as usual."""
        field = me.field
        on_sale, field.measures_on_sale = field.measures_on_sale, False
        could = self.begin(me)
        begun(could)
        if could and self.fights_on and me.creature.can_act and not field.fight.decided():
            fight_on(me, wary=False)
        field.measures_on_sale = on_sale
        if not could and me.creature.can_act:
            usual_turn(me)


FIGHT_ON = Option("", lambda me: True)
AS_USUAL = Option("", lambda me: False)


def options(me: Figure, words: Wording) -> list[Option]:
    """For the creature whose turn it is, the least costly first. Some may come to the same thing."""
    found = [*_attacks(me, words), FIGHT_ON]
    friends = [it for it in me.team.figures[:NEARBY] if it.creature.present and words.may_name(it.creature)]
    hurt = [it for it in friends if it.creature.bloodied or it.creature.out]
    ways = (list(_ways_to_help(me, it, words)) for it in sorted(hurt, key=lambda it: -need(it.creature)))
    for some in islice(filter(None, ways), MOST_PATIENTS):
        found += some
    return [*found, *_ways_to_last(me, words), *_purchases(me, words), AS_USUAL]


def left_to_the_dm(measure: Measure) -> bool:
    """A DM's own Measure may be only a note, which no fight can weigh."""
    return measure.benefit == "boon" and not (measure.boon and measure.boon.effect.parts())


def _there(me: Figure, other: Figure) -> Figure | None:
    """Its double, on the copy of the field where `me` stands."""
    double = me.field.figures.get(other.creature.id)
    return double if double and double.creature.present else None


def _attacks(me: Figure, words: Wording) -> Iterator[Option]:
    """Its best against the foe that it would choose, a caster's next best, and its best against another kind of foe."""
    usual = choose_target(me)
    foes = [it for it in me.team.enemy.figures if worth_attacking(me, it) and words.may_name(it.creature)]
    foes.sort(key=lambda it: (it is not usual, effort(it, me.book.threat) / max(1, it.book.threat)))
    choices = filter(None, (_best_against(me, foe) for foe in foes))
    if (first := next(choices, None)) is None:
        return
    lead, foe = first.plan.lead, first.target
    yield _attacking(foe)
    if lead.action.slot:
        yield _attacking(foe, other_than=lead.action.name)
    if lead.most == 1 and (other := next((it.target for it in choices if it.target.book is not foe.book), None)):
        yield _attacking(other)


def _best_against(me: Figure, foe: Figure, other_than: str = "") -> Choice | None:
    plans = [plan for plan in me.book.against(foe.book).actions if plan.lead.action.name != other_than]
    return best_of(me, plans, foe) if worth_attacking(me, foe) else None


def _attacking(foe: Figure, other_than: str = "") -> Option:
    def begin(me: Figure) -> bool:
        target = _there(me, foe)
        choice = _best_against(me, target, other_than) if target else None
        if choice:
            attack(me, choice)
        return choice is not None

    return Option("", begin)


def _ways_to_help(me: Figure, friend: Figure, words: Wording) -> Iterator[Option]:
    """A heal that keeps the action and one that takes it: the cheapest that is enough, or else the greatest."""
    creature = friend.creature
    heals = [it for it in me.support.heals if can_give(me, it.action, friend)]
    for slow in (False, True):
        if some := [it for it in heals if (it.action.cost == "action") == slow]:
            help = max(some, key=lambda it: min(amount_of(me, it), needed_by(friend)))
            yield _giving(help, friend, words.use(help.action, [creature]))
    if friend is me or not creature.in_peril or (creature.conscious and not creature.all_failures):
        return
    if help_at_hand := next((it for it in me.support.stabilizers if can_give(me, it.action, friend)), None):
        yield _giving(help_at_hand, friend, words.use(help_at_hand.action, [creature]))
    elif _first_aid_helps(me, friend):
        yield _giving_first_aid(friend, words.first_aid(creature))


def _giving(help: Help, friend: Figure, name: str) -> Option:
    def begin(me: Figure) -> bool:
        patient = _there(me, friend)
        if patient is None or not can_give(me, help.action, patient):
            return False
        return give(me, help.action, patient, points_for(me, help, patient))

    return Option(name, begin)


def _first_aid_helps(me: Figure, patient: Figure) -> bool:
    allowed = why_no_first_aid(me.creature, patient.creature, me.field.scene) is None
    return allowed and stabilizing_helps(patient.creature, me.creature.sheet.modifier("wis"))


def _giving_first_aid(friend: Figure, name: str) -> Option:
    def begin(me: Figure) -> bool:
        patient = _there(me, friend)
        # On the way there, a parting blow may put the helper down.
        if not (patient and _first_aid_helps(me, patient) and go_to(me, patient, 5) and _first_aid_helps(me, patient)):
            return False
        first_aid(me.creature, patient.creature, me.field.scene)
        return True

    return Option(name, begin)


def _ways_to_last(me: Figure, words: Wording) -> Iterator[Option]:
    team, cornered = me.team, words.is_in_melee(me)
    if _could_regroup(me):
        slip = me.support.quick_disengage
        way_out = f"{words.use(slip, [])}, withdraw" if slip and will_use(me, slip) else "Withdraw"
        yield Option(f"{way_out} and Regroup" if cornered else "Regroup", _regroup)
    if cornered:
        yield Option("Disengage and withdraw" if me.creature.has_action else "Withdraw", _withdraw)
    yield Option("Dodge", lambda me: try_to(me, DODGE))
    if me.field.may_retreat and (2 * team.standing <= team.size or team.retreating or is_lost(team)):
        yield Option("Call a retreat", _retreat, fights_on=False)


def _could_regroup(me: Figure) -> bool:
    refusal = why_no_regroup(me.creature, me.field.scene)
    return refusal is None or (isinstance(refusal, Threatened) and bool(me.creature.hit_dice) and can_withdraw(me))


def _regroup(me: Figure) -> bool:
    if could := _could_regroup(me):
        take_breath(me)
    return could


def _withdraw(me: Figure) -> bool:
    if not (me.threats() and can_withdraw(me)):
        return False
    if not slip_free(me, 0):
        try_to(me, DISENGAGE)
    withdraw(me, rashly=True)
    return True


def _retreat(me: Figure) -> bool:
    me.team.retreating |= can_withdraw(me)
    return retreats(me)


def _purchases(me: Figure, words: Wording) -> Iterator[Option]:
    """Those that it has a use for. +5 and the reroll are bought after a roll, and so begin no turn."""
    creature, house = me.creature, me.field.house
    for measure in on_sale(creature.rules):
        if measure.redoes_a_test or left_to_the_dm(measure):
            continue
        if measure.benefit == "slot":
            if level := max((it for it in slots_to_regain(creature) if not creature.slots_left(it)), default=0):
                yield _buying(measure, level, words)
        elif measure in house.escapes and words.is_in_melee(me):
            yield _escaping(measure, f"{words.purchase(measure)} and {'Regroup' if _could_regroup(me) else 'withdraw'}")
        elif measure.is_own or measure in house.actions or (measure in house.blows and _would_roll_to_hit(me)):
            yield _buying(measure, 0, words)


def _would_roll_to_hit(me: Figure) -> bool:
    foe = choose_target(me)
    choice = _best_against(me, foe) if foe else None
    return choice is not None and choice.plan.lead.action.attack is not None


def _bought(me: Figure, measure: Measure, level: int) -> bool:
    if could := why_no_measure(me.creature, measure.name, me.field.scene, level) is None:
        purchase(me, measure, level)
    return could


def _buying(measure: Measure, level: int, words: Wording) -> Option:
    return Option(words.purchase(measure, level), lambda me: _bought(me, measure, level))


def _escaping(measure: Measure, name: str) -> Option:
    def begin(me: Figure) -> bool:
        if could := bool(me.threats()) and _bought(me, measure, 0):
            take_breath(me)
        return could

    return Option(name, begin)
