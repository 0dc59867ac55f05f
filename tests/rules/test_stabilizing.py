import pytest
from helpers import at, hit, scene_under, settle, turn, turns

from lastgasp.rules import heal, stabilize
from lastgasp.rules.dying.desperation import is_bleeding


@pytest.fixture
def scene():
    return scene_under("desperation")


def stanched(scene):
    kira = at(-20, scene)
    turns(scene, 1, 1)
    stabilize(kira, 1, scene)
    return kira


def wait(count, scene):
    for _ in range(count):
        turn(scene)


@pytest.mark.parametrize(
    ("before", "modifier", "after"), [(-20, 3, -14), (-6, 3, 0), (-2, 5, 1), (-5, -1, -5), (0, 0, 0)]
)
def test_it_gives_twice_the_modifier_up_to_1_hp_and_never_costs_any(scene, before, modifier, after):
    kira = at(before, scene)
    turn(scene, 9)
    stabilize(kira, modifier, scene)
    assert (kira.hp, kira.failures) == (after, 0 if after == 1 else 1)


def test_one_save_is_skipped(scene):
    kira = at(-20, scene)
    stabilize(kira, 3, scene)
    turn(scene)
    turn(scene, 4)
    assert kira.failures == 1


def test_damage_brings_the_skipped_save_back(scene):
    kira = at(-20, scene)
    stabilize(kira, 3, scene)
    hit(kira, 1, scene)
    settle(scene, 15)
    turn(scene, 4)
    assert kira.failures == 1


def test_bleeding_stops_for_ten_turns_and_goes_on_at_the_eleventh(scene):
    kira = stanched(scene)
    wait(10, scene)
    assert (kira.hp, is_bleeding(kira)) == (-18, True)
    turn(scene)
    assert kira.hp == -23


def test_damage_does_not_end_the_minute(scene):
    kira = stanched(scene)
    hit(kira, 1, scene)
    wait(10, scene)
    assert kira.hp == -19


def test_another_attempt_restarts_the_minute(scene):
    kira = stanched(scene)
    wait(9, scene)
    stabilize(kira, 0, scene)
    wait(10, scene)
    assert kira.hp == -18


def test_the_minute_does_not_carry_over_to_the_next_fall(scene):
    kira = stanched(scene)
    heal(kira, 10, scene, magical=True)
    hit(kira, 1, scene)
    turns(scene, 1, 1)
    turn(scene)
    assert kira.hp == -5


@pytest.mark.parametrize("magical", [False, True])
def test_the_spell_counts_as_magic_and_wakes_one_whom_it_lifts(scene, magical):
    kira = at(-2, scene)
    turns(scene, 1, 1)
    stabilize(kira, 3, scene, magical)
    assert (kira.hp, kira.conscious) == (1, magical)
