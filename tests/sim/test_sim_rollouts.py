from random import Random

import pytest
from simulated import brute, encounter, field_of

from lastgasp.forecast.advice.menu import menu
from lastgasp.forecast.advice.trials import DEATH, Trials
from lastgasp.forecast.battle.moving import try_to
from lastgasp.forecast.battle.rollouts import play_forward
from lastgasp.forecast.battle.turn import usual_turn
from lastgasp.rules.state.actions import DODGE

SEEDS = range(12)


def wins(me, turn=usual_turn):
    return [play_forward(me, turn, seed).result == "win" for seed in SEEDS]


def test_playing_forward_is_repeatable_and_leaves_the_fight_as_it_was():
    field, kira, ogre = field_of(encounter([brute("Kira")], [brute("Ogre")]))
    kira.engage(ogre, 5)
    first = wins(kira)
    assert menu(kira) and first == wins(kira) and len(set(first)) == 2
    assert (kira.creature.hp, kira.creature.has_action, kira.engaged, field.scene.round) == (40, True, [ogre], 1)


def test_a_rollout_starts_from_where_everyone_stands():
    archer = brute("Archer", hp=5, bonus=20, damage="10", attack={"range": 600})
    _, kira, ogre = field_of(encounter([archer], [brute("Ogre", bonus=20, damage="50")], distance=300), "standard")
    assert all(wins(kira))
    kira.field.engage(kira, ogre)
    assert not any(wins(kira))


def test_options_share_their_luck():
    """A blow that cannot matter uses dice that a Dodge does not, and the fights still go alike."""
    party = [brute("Kira", hp=1, bonus=-30, damage="1", attack={"range": 600}), brute("Bran")]
    _, kira, *_ = field_of(encounter(party, [brute("Ogre", hp=41)]), "standard")
    attack, dodge = wins(kira), wins(kira, lambda me: try_to(me, DODGE))
    assert len(set(attack)) == 2 and sum(one != other for one, other in zip(attack, dodge, strict=True)) <= 1


@pytest.mark.parametrize("round", [1, 2])
def test_an_option_is_played_once_on_its_own_turn(round):
    _, _, bran, _ = field_of(encounter([brute("Kira"), brute("Bran")], [brute("Ogre", hp=200)]), "standard")
    played = []
    play_forward(bran, lambda me: played.append((me.creature.name, me.field.scene.round)), 1, from_round=round)
    assert played == [("Bran", round)]


def trials_of(*costs):
    trials = Trials(len(costs))
    for together in zip(*costs, strict=True):
        trials.note([DEATH * it for it in together])
    return trials


def test_a_small_difference_is_clear_when_the_luck_is_shared():
    """50% and 47% have intervals that overlap, but one option never did worse on the same dice."""
    worse, better = [1] * 200 + [0] * 200, [1] * 188 + [0] * 212
    shared = trials_of(worse, better)
    assert shared.contenders() == [1] and shared.is_clear()
    apart = trials_of(worse, better[::-1])
    assert apart.contenders() == [1, 0] and not apart.is_clear()


def test_options_that_never_differ_are_alike_only_after_many_fights():
    assert [trials_of([0] * fights, [0] * fights).is_clear() for fights in (50, 300)] == [False, True]
    assert trials_of([0] * 300, [0] * 300).contenders() == [0, 1]


def test_equal_options_are_seldom_told_apart_however_often_they_are_looked_at():
    dice, mistakes = Random(1), 0
    for _ in range(200):
        costs = [[dice.random() < 0.3 for _ in range(800)] for _ in range(2)]
        mistakes += any(len(trials_of(*(it[:look] for it in costs)).contenders()) == 1 for look in (200, 400, 800))
    assert mistakes <= 10


def test_batches_add_up_to_the_whole():
    _, kira, ogre = field_of(encounter([brute("Kira")], [brute("Ogre")], retreat="never"))
    kira.engage(ogre, 5)
    turns = [usual_turn, lambda me: None]
    whole = Trials.of(kira, turns, range(12))
    assert vars(Trials.of(kira, turns, range(5, 12)).take_in(Trials.of(kira, turns, range(5)))) == vars(whole)
    assert whole.wins[0] > whole.wins[1]
