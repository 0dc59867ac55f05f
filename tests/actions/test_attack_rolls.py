from dataclasses import replace

import pytest
from fights import BOW, SWORD, act, fight, give, lost, turns, weapon
from helpers import foe, hero, hit, settle

from lastgasp.dice import dice
from lastgasp.rules import buy, use
from lastgasp.rules.content.effects import BLESS
from lastgasp.rules.state import conditions as c
from lastgasp.rules.state.actions import DASH, DODGE, Drain, Harm, Inflict, Save
from lastgasp.rules.state.effects import Damage
from lastgasp.rules.state.events import Attacked
from lastgasp.rules.state.ground import Situation
from lastgasp.rules.state.refusals import AlreadyUsed, OutOfRange


def last_attack(scene):
    return next(event for event in reversed(scene.events) if isinstance(event, Attacked))


def face_kept(scene, attacker, target, action=SWORD, situation=None):
    """Of a 2 and then a 3: None when only one die was asked for."""
    use(attacker, action, [target], scene, situation)
    scene.fate.answers = [2, 3]
    scene.settle()
    return None if scene.fate.answers else last_attack(scene).result.face


ADVANTAGE, DISADVANTAGE, STRAIGHT = 3, 2, None


def duel(**switches):
    return fight(hero(), foe(ac=15), **switches)


@pytest.mark.parametrize(("face", "hits"), [(9, False), (10, True)])
def test_an_attack_hits_when_it_meets_the_armor_class(face, hits):
    scene, kira, ogre = duel()
    act(scene, kira, SWORD, ogre, face, *[4] * hits)
    assert lost(ogre) == 7 * hits


def test_a_natural_1_misses_anything_and_a_natural_20_hits_anything_with_twice_the_dice():
    scene, kira, ogre, wall = fight(hero(), foe(ac=1), foe(ac=40))
    kira.extra_actions = ("any",)
    act(scene, kira, SWORD, ogre, 1)
    act(scene, kira, SWORD, wall, 20, 4, 5)
    assert (lost(ogre), lost(wall)) == (0, 12)


@pytest.mark.parametrize(
    ("condition", "own", "against"),
    [
        (c.BLINDED, DISADVANTAGE, ADVANTAGE),
        (c.FRIGHTENED, DISADVANTAGE, STRAIGHT),
        (c.POISONED, DISADVANTAGE, STRAIGHT),
        (c.INVISIBLE, ADVANTAGE, DISADVANTAGE),
        (c.PRONE, DISADVANTAGE, ADVANTAGE),
        (c.RESTRAINED, DISADVANTAGE, ADVANTAGE),
        (c.DODGING, STRAIGHT, DISADVANTAGE),
        (c.DEAFENED, STRAIGHT, STRAIGHT),
    ],
)
def test_conditions_bear_on_attacks_by_and_against_a_creature(condition, own, against):
    scene, kira, ogre = duel()
    give(kira, condition, scene)
    assert face_kept(scene, kira, ogre) == own
    assert face_kept(scene, ogre, kira) == against


@pytest.mark.parametrize("condition", [c.PARALYZED, c.PETRIFIED, c.STUNNED, c.UNCONSCIOUS])
def test_attacks_on_the_helpless_have_advantage(condition):
    scene, kira, ogre = duel()
    give(ogre, condition, scene)
    assert face_kept(scene, kira, ogre) == ADVANTAGE


def test_one_disadvantage_cancels_any_number_of_advantages():
    scene, kira, ogre = duel()
    give(kira, c.INVISIBLE, scene)
    give(ogre, c.RESTRAINED, scene)
    give(kira, c.POISONED, scene)
    assert face_kept(scene, kira, ogre) == STRAIGHT


@pytest.mark.parametrize(
    ("situation", "edge"),
    [
        (Situation(80), STRAIGHT),
        (Situation(85), DISADVANTAGE),
        (Situation(30, crowded=True), DISADVANTAGE),
        (Situation(0, crowded=True), DISADVANTAGE),
        (Situation(30, edge=1), ADVANTAGE),
    ],
)
def test_a_shot_is_hard_at_long_range_or_with_an_enemy_near(situation, edge):
    scene, kira, ogre = duel()
    assert face_kept(scene, kira, ogre, BOW, situation) == edge


@pytest.mark.parametrize(("action", "feet"), [(SWORD, 10), (weapon(reach=10), 15), (BOW, 325)])
def test_an_attack_beyond_reach_and_range_is_refused_and_costs_nothing(action, feet):
    scene, kira, ogre = duel()
    with pytest.raises(OutOfRange):
        use(kira, action, [ogre], scene, Situation(feet))
    assert kira.has_action


def test_the_prone_are_hard_to_hit_from_more_than_five_feet_even_in_melee():
    scene, kira, ogre = duel()
    give(ogre, c.PRONE, scene)
    assert face_kept(scene, kira, ogre, weapon(reach=10), Situation(10)) == DISADVANTAGE


@pytest.mark.parametrize(("feet", "dice_rolled"), [(5, 2), (10, 1)])
def test_a_hit_on_the_paralyzed_is_critical_only_from_within_five_feet(feet, dice_rolled):
    scene, kira, ogre = duel()
    give(ogre, c.PARALYZED, scene)
    act(scene, kira, weapon(reach=10), ogre, 12, 2, *[4] * dice_rolled, situation=Situation(feet))
    assert lost(ogre) == 4 * dice_rolled + 3


@pytest.mark.parametrize(("edition", "edge"), [(2024, DISADVANTAGE), (2014, STRAIGHT)])
def test_the_grappled_attack_others_at_disadvantage_in_2024(edition, edge):
    scene, kira, ogre, other = fight(hero(), foe(), foe(), edition=edition)
    give(kira, c.GRAPPLED, scene, source=ogre.id)
    assert face_kept(scene, kira, other) == edge


def test_two_failures_in_desperation_give_disadvantage_and_lower_armor_class():
    scene, kira, ogre = duel()
    hit(kira, 30, scene)
    kira.failures = 2
    assert face_kept(scene, kira, ogre) == DISADVANTAGE
    act(scene, ogre, SWORD, kira, 2)
    assert last_attack(scene).test.dc == 14


@pytest.mark.parametrize(
    ("switches", "edge", "bonus"),
    [({}, STRAIGHT, -1), ({"edition": 2014}, DISADVANTAGE, 5), ({"exhaustion": "linear"}, STRAIGHT, 2)],
)
def test_three_levels_of_exhaustion_bear_on_attacks(switches, edge, bonus):
    scene, kira, ogre = duel(**switches)
    kira.exhaustion = 3
    assert face_kept(scene, kira, ogre) == edge
    assert last_attack(scene).test.bonus == bonus


def test_cover_raises_armor_class_and_bless_adds_its_die():
    scene, kira, ogre = duel()
    give(kira, BLESS, scene)
    act(scene, kira, SWORD, ogre, 8, 4, 1, situation=Situation(cover=2))
    assert (last_attack(scene).test.dc, lost(ogre)) == (17, 4)


@pytest.mark.parametrize(("hold", "against"), [(c.GRAPPLED, STRAIGHT), (c.RESTRAINED, ADVANTAGE)])
def test_one_who_cannot_move_gains_nothing_by_dodging(hold, against):
    scene, kira, ogre = duel()
    act(scene, kira, DODGE)
    give(kira, hold, scene)
    turns(scene)
    assert face_kept(scene, ogre, kira) == against


def test_dodging_lasts_until_the_dodgers_next_turn():
    scene, kira, ogre = duel()
    act(scene, kira, DODGE)
    turns(scene)
    assert face_kept(scene, ogre, kira) == DISADVANTAGE
    turns(scene)
    assert face_kept(scene, ogre, kira) == STRAIGHT


@pytest.mark.parametrize(("charged", "damage"), [(False, 4), (True, 10)])
def test_conditional_damage_is_rolled_only_when_it_applies(charged, damage):
    scene, kira, ogre = duel()
    attack = SWORD.attack
    gore = replace(SWORD, effects=(replace(attack, damage=(*attack.damage, Damage(dice("1d6"), when="charge"))),))
    act(scene, kira, gore, ogre, 15, 1, *[6] * charged, situation=Situation(charged=charged))
    assert lost(ogre) == damage


@pytest.mark.parametrize(
    ("size", "answers", "prone"),
    [("large", (15, 1, 3), True), ("large", (15, 1, 18), False), ("large", (2,), False), ("huge", (15, 1), False)],
)
def test_a_rider_needs_a_hit_a_failed_save_and_a_target_small_enough(size, answers, prone):
    scene, kira, ogre = fight(hero(), foe(size=size))
    trip = Save("str", 11, failure=(Inflict(c.PRONE, "standing"),), max_size="large")
    act(scene, kira, weapon(riders=(trip,)), ogre, *answers)
    assert ogre.has("prone") == prone


def test_a_drain_takes_only_its_own_type_after_resistance():
    scene, wight, kira = fight(foe(), hero(resist={"necrotic": None}))
    act(scene, wight, weapon(kind="necrotic", riders=(Drain("necrotic"),)), kira, 15, 7)
    assert (kira.hp, kira.max_hp) == (25, 25)


def test_what_follows_an_attack_in_an_action_happens_on_a_miss_too():
    scene, kira, ogre = duel()
    act(scene, kira, replace(SWORD, effects=(*SWORD.effects, Harm((Damage(dice("5"), "cold"),)))), ogre, 2)
    assert lost(ogre) == 5


@pytest.mark.parametrize(("quality", "damage"), [("plain", 0), ("adamantine", 0), ("silvered", 7), ("magic", 7)])
def test_silver_and_magic_get_past_a_werewolfs_immunity(quality, damage):
    scene, kira, werewolf = fight(hero(), foe(immune={"slashing": "silvered"}))
    act(scene, kira, weapon(quality=quality), werewolf, 15, 4)
    assert lost(werewolf) == damage


def bloodied_duel():
    scene, kira, ogre = duel(preset="both")
    hit(kira, 15, scene)
    return scene, kira, ogre


def test_maximum_damage_covers_the_critical_dice_of_one_attack():
    scene, kira, ogre = bloodied_duel()
    buy(kira, "max-damage", scene)
    act(scene, kira, SWORD, ogre, 20)
    assert lost(ogre) == 19
    kira.extra_actions = ("any",)
    act(scene, kira, SWORD, ogre, 15, 1)
    assert lost(ogre) == 23


def test_maximum_damage_is_wasted_on_a_miss():
    scene, kira, ogre = bloodied_duel()
    buy(kira, "max-damage", scene)
    kira.extra_actions = ("any",)
    act(scene, kira, SWORD, ogre, 2)
    act(scene, kira, SWORD, ogre, 15, 1)
    assert lost(ogre) == 4


def test_the_extra_action_is_a_whole_attack_action():
    scene, kira, ogre = fight(hero(routines=((("Sword",), ("Sword",)),)), foe(), preset="both")
    hit(kira, 15, scene)
    buy(kira, "action", scene)
    for _ in range(4):
        act(scene, kira, SWORD, ogre, 15, 1)
    with pytest.raises(AlreadyUsed):
        use(kira, SWORD, [ogre], scene)
    assert lost(ogre) == 16


def test_the_bought_dash_adds_to_a_dash_and_leaves_the_bonus_action():
    scene, kira, _ = bloodied_duel()
    buy(kira, "dash", scene)
    act(scene, kira, DASH)
    assert (kira.movement_left, kira.has_bonus_action) == (90, True)
    assert kira.in_force().disengaged


def test_an_owed_attack_can_be_played_again_on_a_copy():
    scene, kira, ogre = duel()
    use(kira, weapon(riders=(Save("con", 11, (Damage(dice("1d6"), "poison"),), half=True),)), [ogre], scene)
    for twin in (scene.copy(), scene.copy()):
        settle(twin, 15, 4, 6, 2)
        assert lost(twin.creatures[ogre.id]) == 13
    assert lost(ogre) == 0
