"""When heroes buy Desperate Measures: whenever one brings more than its marks cost."""

from typing import Final

from lastgasp.forecast.battle.field import Figure
from lastgasp.forecast.battle.friends import has_a_healer
from lastgasp.forecast.battle.marks import plight, price_of_marks, price_once_up
from lastgasp.forecast.battle.moves import Move
from lastgasp.forecast.battle.rationing import best_round, dearest_slot
from lastgasp.forecast.battle.targets import effort
from lastgasp.forecast.battle.worth import HP, ROUNDS_AHEAD, share_of_a_round
from lastgasp.rules.dying.desperation import failures_to_collapse, is_desperate
from lastgasp.rules.measures import MOST_MARKS, buy, slots_to_regain, why_no_measure, why_no_plus5
from lastgasp.rules.state.actions import Save
from lastgasp.rules.state.d20 import Result, Test
from lastgasp.rules.state.effects import Timed
from lastgasp.rules.state.variant import Measure

FACES: Final = 20
EVEN_FIGHT: Final = 70  # what damage counts for in one, in percent


def tempted(me: Figure) -> bool:
    creature = me.creature
    return me.field.measures_on_sale and creature.hero and creature.bloodied and creature.all_failures < MOST_MARKS


def second_chance(me: Figure, test: Test, result: Result) -> Measure | None:
    """What it buys for a failed roll, if anything."""
    if not tempted(me):
        return None
    house = me.field.house
    offers = house.rerolls if why_no_plus5(me.creature, test, result) else house.bonuses + house.rerolls
    best: Measure | None = None
    most = 0
    for measure in offers:
        if why_no_measure(me.creature, measure.name, me.field.scene, 0, test) is None:
            gain = _gain_by_redoing(me, measure, test, result)
            if gain > most:
                best, most = measure, gain
    if best is not None:
        purchase(me, best, redoing=test)
    return best


def before_blow(me: Figure, move: Move, target: Figure) -> None:
    """Maximum damage, with Sneak Attack and a smite if they are still to come."""
    if move.blow and tempted(me) and me.field.house.blows:
        usual, most = me.book.blow(move.action, _has_extra_dice(me, target))
        gain = (_good_of(me, most, target) - _good_of(me, usual, target)) * move.lands // 100
        _buy_the_best(me, me.field.house.blows, gain)


def extra_action(me: Figure, target: Figure) -> bool:
    """Returns whether one was bought."""
    worth = me.book.threat if me.creature.cast_with_slot else best_round(me, target)
    return tempted(me) and _buy_the_best(me, me.field.house.actions, _at_these_stakes(me, worth))


def regain_slot(me: Figure, target: Figure) -> None:
    """For a spell that is better than any that it can still cast."""
    levels = slots_to_regain(me.creature) if me.field.house.slots and me.creature.sheet.slots else []
    if levels and levels[-1] > dearest_slot(me):
        gain = best_round(me, target, levels[-1]) - best_round(me, target)
        _buy_the_best(me, me.field.house.slots, _at_these_stakes(me, gain), levels[-1])


def buy_escape(me: Figure, gain: int) -> bool:
    """There is no getting away for one whom the mark would put out."""
    if not tempted(me):
        return False
    most = failures_to_collapse(me.creature) - 1 if is_desperate(me.creature) else MOST_MARKS
    return _buy_the_best(me, [it for it in me.field.house.escapes if it.cost <= most], gain)


def steel_oneself(me: Figure) -> None:
    """The Measures that have no moment of their own are bought as the turn begins."""
    if not me.team.nearly_won():
        _buy_the_best(me, me.field.house.boons, 0)


def purchase(me: Figure, measure: Measure, level: int = 0, redoing: Test | None = None) -> None:
    buy(me.creature, measure.name, me.field.scene, level, redoing)
    if measure.boon is not None and (measure.boon.effect.heal or measure.boon.effect.temp_hp):
        me.field.scene.settle()


def _buy_the_best(me: Figure, measures: list[Measure], gain: int, level: int = 0) -> bool:
    """Each brings `gain`, and whatever else it does."""
    creature = me.creature
    best: Measure | None = None
    most = 0
    for measure in measures:
        brings = gain if measure.boon is None or not measure.is_own else gain + _worth(me, measure.boon)
        if brings > most and creature.all_failures + measure.cost <= MOST_MARKS:
            left = brings - price_of_marks(me, measure.cost)
            if left > most and why_no_measure(creature, measure.name, me.field.scene, level) is None:
                best, most = measure, left
    if best is not None:
        purchase(me, best, level)
    return best is not None


def _gain_by_redoing(me: Figure, measure: Measure, test: Test, result: Result) -> int:
    """Less the price."""
    passes = FACES if measure.benefit == "plus" else _faces_that_pass(test, result)
    if test.kind != "death" and test.kind != "bare":
        stake = _at_stake(me, test) * passes // FACES
        return stake - price_of_marks(me, measure.cost) if stake > 0 else 0
    creature = me.creature
    marks, failures, successes = creature.marks + measure.cost, creature.failures, creature.successes
    as_it_is = plight(me, creature.marks, failures + (2 if result.face == 1 else 1), successes)
    # A success is of no use to one whom a friend will wake, and a mark outlasts the failure that it replaces.
    passed = plight(me, marks, failures, successes + (test.kind == "death" and not has_a_healer(me)))
    failed = plight(me, marks, failures + 1, successes)
    return as_it_is - (passes * passed + (FACES - passes) * failed) // FACES - price_once_up(me, measure.cost)


def _faces_that_pass(test: Test, result: Result) -> int:
    """When its lowest die is rolled again."""
    kept = max(result.face, result.other) if result.other else 0
    extra = test.extra_in(result)
    return len([face for face in range(1, FACES + 1) if test.read(face, kept, extra).passed])


def _at_stake(me: Figure, test: Test) -> int:
    """How much better it is to make a roll than to fail it."""
    action, target = me.field.fight.doing, me.quarry
    if test.kind == "attack":
        if action is None or action.attack is None or target is None:
            return 0
        return _good_of(me, me.book.blow(action, _has_extra_dice(me, target))[0], target)
    if not test.against_effect:
        return 0
    if test.ends_turn:
        return _at_these_stakes(me, me.book.threat * (1 if me.creature.can_act else ROUNDS_AHEAD) * 2 // 3)
    for effect in action.effects if action else ():
        if action is not None and isinstance(effect, Save):
            return me.book.at_stake(me.creature, action, effect)
    return 0


def _has_extra_dice(me: Figure, target: Figure) -> bool:
    """Sneak Attack and a smite come once a turn, and the first needs a friend or an edge."""
    creature = me.creature
    if me.book.wants_allies:
        helped = target.crowd() > me.fights(target) or len(creature.in_force().rolls) > 0
        return helped and not any(it.per == "turn" and not creature.left(it) for it in creature.sheet.limits)
    return not me.support.smites or (creature.has_bonus_action and dearest_slot(me) > 0)


def _good_of(me: Figure, damage: int, target: Figure) -> int:
    """A blow that puts a foe down also spares the party that foe's next turn."""
    left = effort(target, me.book.threat)
    return _at_these_stakes(me, damage if damage < left else left + target.book.threat // 2)


def _at_these_stakes(me: Figure, damage: int) -> int:
    """Damage dealt matters little in a fight that is as good as won."""
    return damage * max(15, min(100, EVEN_FIGHT * me.team.outmatched // 100)) // 100


def _worth(me: Figure, boon: Timed) -> int:
    """Of what a DM's own Measure does, apart from an extra action or maximum damage."""
    creature, effect = me.creature, boon.effect
    points = 0.0
    if effect.temp_hp:
        points += max(0.0, effect.temp_hp.average - creature.temp_hp)
    if effect.heal and not creature.in_force().no_healing:
        points += effect.heal.average * (me.book.healing_factor if creature.hp <= 0 else 1)
    if creature.has(effect.name) or (boon.concentration and creature.concentration):
        return int(HP * points)
    rounds = min(ROUNDS_AHEAD, max(1, boon.turns)) - (1 if effect.extra_actions or effect.max_damage else 0)
    return int(HP * points + share_of_a_round(effect, me.book.threat) * me.book.threat * rounds)
