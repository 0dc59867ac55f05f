from dataclasses import replace

import pytest
from fights import BOW, SWORD, act, fight, give, lost, named, quick, turns
from helpers import foe, hero, hit, scene_under, settle

from lastgasp.dice import dice
from lastgasp.rules import buy, short_rest, use
from lastgasp.rules.state import conditions as c
from lastgasp.rules.state import refusals
from lastgasp.rules.state.actions import Action, Save
from lastgasp.rules.state.effects import Damage
from lastgasp.rules.state.ground import Ground, Situation
from lastgasp.rules.state.refusals import HasMoved

BLAST = Action("Blast", (Save("dex", 15, (Damage(dice("20"), "cold"),), half=True),), targets=3)
FLANKED = Situation(ally_near=True)


def against_ogre(name, level, preset="desperation", **changes):
    return fight(quick(name, level, **changes), foe(max_hp=200), preset=preset)


def under_attack(name, level, **changes):
    return fight(foe(max_hp=200), quick(name, level, **changes))


def test_rage_adds_to_strength_attacks_and_halves_weapon_damage():
    scene, barbarian, ogre = against_ogre("barbarian", 1)
    act(scene, barbarian, "Rage")
    act(scene, barbarian, "Greatsword", ogre, 15, 1, 1)
    act(scene, ogre, SWORD, barbarian, 15, 6)
    assert (lost(ogre), lost(barbarian)) == (2 + 3 + 2, 4)


def test_reckless_attack_is_asked_once_cuts_both_ways_and_brings_one_frenzy():
    scene, barbarian, ogre = against_ogre("barbarian", 5)
    act(scene, barbarian, "Rage")
    act(scene, barbarian, "Greatsword", ogre, "reckless", 2, 15, 1, 1, 6, 6)
    act(scene, barbarian, "Greatsword", ogre, 2, 15, 1, 1)
    assert lost(ogre) == 8 + 12 + 8
    turns(scene)
    act(scene, ogre, SWORD, barbarian, 2, 3)
    turns(scene)
    assert not barbarian.has("reckless")


def test_a_berserker_retaliates_once_a_round():
    scene, ogre, barbarian = under_attack("barbarian", 10)
    ogre.extra_actions = ("any",)
    act(scene, ogre, SWORD, barbarian, 15, 1, 15, 1, 1)
    act(scene, ogre, SWORD, barbarian, 15, 1)
    assert lost(ogre) == 7


def test_relentless_rage_keeps_a_barbarian_out_of_desperation():
    scene, barbarian, _ = against_ogre("barbarian", 11)
    act(scene, barbarian, "Rage")
    hit(barbarian, barbarian.hp + 5, scene)
    settle(scene, 10)
    assert barbarian.hp == 22


def test_a_greatsword_grazes_on_a_miss():
    scene, fighter, ogre = against_ogre("fighter", 1)
    act(scene, fighter, "Greatsword", ogre, 2)
    assert lost(ogre) == 3


@pytest.mark.parametrize(("level", "attacks"), [(2, 2), (5, 4), (11, 6), (20, 8)])
def test_action_surge_doubles_a_fighters_attacks(level, attacks):
    scene, fighter, ogre = against_ogre("fighter", level, edition=2014)
    act(scene, fighter, "Action Surge")
    for _ in range(attacks):
        act(scene, fighter, "Longbow", ogre, 1)
    with pytest.raises(refusals.AlreadyUsed):
        use(fighter, named(fighter, "Longbow"), [ogre], scene)


def test_a_champion_scores_a_critical_hit_on_19():
    scene, fighter, ogre = against_ogre("fighter", 3)
    act(scene, fighter, "Greatsword", ogre, 19, 1, 1, 1, 1)
    assert lost(ogre) == 7


def test_second_wind_is_doubled_in_desperation():
    scene, fighter, _ = against_ogre("fighter", 5)
    hit(fighter, fighter.hp + 10, scene)
    act(scene, fighter, "Second Wind", (), 5)
    assert fighter.hp == 5


def test_indomitable_rerolls_once_with_the_fighters_level():
    scene, ogre, fighter = under_attack("fighter", 9)
    ogre.extra_actions = ("any",)
    act(scene, ogre, BLAST, fighter, 2, "reroll", 4)
    act(scene, ogre, BLAST, fighter, 2)
    assert lost(fighter) == 30


def test_a_survivor_regains_hp_only_while_bloodied_and_above_0():
    scene, _, fighter = under_attack("fighter", 18)
    fighter.hp = 10
    turns(scene)
    assert fighter.hp == 20
    hit(fighter, 20, scene)
    turns(scene, 2, 5)
    assert fighter.hp == 0


@pytest.mark.parametrize(
    ("situation", "faces", "sneaks"),
    [
        (Situation(), [15], False),
        (FLANKED, [15], True),
        (Situation(edge=1), [15, 2], True),
        (Situation(ally_near=True, edge=2), [15, 15], False),
        (Situation(ally_near=True, edge=3), [15], True),
    ],
)
def test_sneak_attack_needs_advantage_or_an_ally_and_no_disadvantage(situation, faces, sneaks):
    scene, rogue, ogre = against_ogre("rogue", 5)
    act(scene, rogue, "Rapier", ogre, *faces, 1, *[2] * 3 * sneaks, situation=situation)
    assert lost(ogre) == 5 + 6 * sneaks


def test_sneak_attack_is_once_a_turn_so_an_opportunity_attack_has_it_too():
    scene, rogue, ogre = against_ogre("rogue", 1)
    rogue.extra_actions = ("any",)
    act(scene, rogue, "Rapier", ogre, 15, 1, 6, situation=FLANKED)
    act(scene, rogue, "Rapier", ogre, 15, 2, 1)  # the rapier's Vex gives advantage
    turns(scene)
    act(scene, rogue, "Rapier", ogre, 15, 2, 1, 6)
    assert lost(ogre) == 10 + 4 + 10


def test_outside_a_fight_nothing_that_is_once_a_turn_runs_out():
    scene = scene_under()
    rogue, *ogres = (scene.add(sheet) for sheet in (quick("rogue", 1), foe(), foe()))
    for ogre in ogres:
        act(scene, rogue, "Rapier", ogre, 15, 1, 6, situation=FLANKED)
    assert [lost(ogre) for ogre in ogres] == [10, 10]


def test_maximum_damage_covers_sneak_attack():
    scene, rogue, ogre = against_ogre("rogue", 5, preset="both")
    rogue.hp = 5
    buy(rogue, "max-damage", scene)
    act(scene, rogue, "Rapier", ogre, 15, situation=FLANKED)
    assert lost(ogre) == 8 + 4 + 18


def test_steady_aim_trades_movement_for_advantage():
    scene, rogue, ogre = against_ogre("rogue", 3)
    rogue.moved = 5
    with pytest.raises(HasMoved):
        act(scene, rogue, "Steady Aim")
    rogue.moved = 0
    act(scene, rogue, "Steady Aim")
    act(scene, rogue, "Shortbow", ogre, 2, 15, 1, 1, 1)
    assert (lost(ogre), rogue.movement_left) == (6, 0)


def test_uncanny_dodge_halves_one_attack_a_round():
    scene, ogre, rogue = under_attack("rogue", 5)
    ogre.extra_actions = ("any", "any")
    act(scene, ogre, SWORD, rogue, 15, 1, "hold")
    act(scene, ogre, SWORD, rogue, 15, 8, "halve")
    act(scene, ogre, SWORD, rogue, 15, 1)
    assert lost(rogue) == 4 + 5 + 4


@pytest.mark.parametrize(("face", "damage"), [(15, 0), (2, 10)])
@pytest.mark.parametrize("name", ["rogue", "monk"])
def test_evasion_takes_none_or_half(name, face, damage):
    scene, ogre, nimble = under_attack(name, 7)
    act(scene, ogre, BLAST, nimble, face)
    assert lost(nimble) == damage


def test_no_attack_has_advantage_against_the_elusive():
    scene, ogre, rogue = under_attack("rogue", 18)
    give(rogue, c.RESTRAINED, scene)
    act(scene, ogre, SWORD, rogue, 2)
    assert lost(rogue) == 0


def test_flurry_and_stunning_strike_draw_on_the_same_focus():
    scene, monk, ogre = against_ogre("monk", 5)
    act(scene, monk, "Flurry of Blows", ogre, 15, "stun", 1, 2, 15, 1, 1)
    assert (lost(ogre), ogre.has("stunned"), monk.spent["Focus"]) == (10, True, 2)


def test_the_second_blow_of_a_flurry_has_advantage_on_one_whom_the_first_has_stunned():
    scene, monk, ogre = against_ogre("monk", 5)
    hit_and_stun, a_1_and_a_15 = (15, "stun", 1, 2), (1, 15, 1)
    act(scene, monk, "Flurry of Blows", ogre, *hit_and_stun, *a_1_and_a_15)
    assert lost(ogre) == 10


@pytest.mark.parametrize(("edition", "attack", "answers", "damage"), [
    (2024, SWORD, ("deflect", 1), 4), (2014, SWORD, (), 11), (2014, BOW, ("deflect", 10, "hold"), 0),
])  # fmt: skip
def test_a_monk_deflects_attacks_or_in_2014_missiles(edition, attack, answers, damage):
    scene, ogre, monk = under_attack("monk", 3, edition=edition)
    act(scene, ogre, attack, monk, 15, 8, *answers)
    assert lost(monk) == damage


def test_a_smite_takes_the_bonus_action_so_there_is_one_a_turn():
    scene, paladin, ogre = against_ogre("paladin", 5)
    act(scene, paladin, "Longsword", ogre, 15, "second", 1, 2, 2, 2)
    act(scene, paladin, "Longsword", ogre, 15, 1)
    assert (lost(ogre), paladin.slots) == (16, (4, 1))


def test_the_free_smite_doubles_on_a_critical_hit_and_burns_the_undead():
    scene, paladin, zombie = fight(quick("paladin", 2), foe(type="undead"))
    act(scene, paladin, "Longsword", zombie, 20, "free", 1, 1, *[2] * 6)
    assert (lost(zombie), paladin.slots) == (17, (2,))


def test_a_2014_paladin_smites_on_every_hit():
    scene, paladin, ogre = against_ogre("paladin", 5, edition=2014)
    for _ in range(2):
        act(scene, paladin, "Longsword", ogre, 15, "first", 1, 1, 1)
    assert (paladin.slots, paladin.has_bonus_action) == ((2, 2), True)


def test_lay_on_hands_spends_what_is_missing_or_what_is_asked():
    scene, paladin, bram = fight(quick("paladin", 3), hero())
    hit(bram, 8, scene)
    act(scene, paladin, "Lay on Hands", bram, points=2)
    turns(scene, 2)
    act(scene, paladin, "Lay on Hands", bram)
    assert (bram.hp, paladin.spent["Lay on Hands"]) == (30, 8)


class Huddle(Ground):
    def __init__(self, *near):
        self.near = list(near)

    def around(self, creature, feet):
        return self.near


def test_the_aura_of_protection_covers_the_paladin_and_allies_nearby():
    scene, ogre, paladin, near, far = fight(foe(), quick("paladin", 6), hero(), hero())
    scene.ground = Huddle(near)
    act(scene, ogre, BLAST, [paladin, near, far], 12, 12, 12, "hold")
    assert [lost(it) for it in (paladin, near, far)] == [10, 10, 20]


def test_a_ranger_marks_without_a_slot_and_slays_the_wounded():
    scene, ranger, ogre = against_ogre("ranger", 5)
    act(scene, ranger, "Hunter's Mark", ogre)
    act(scene, ranger, "Longbow", ogre, 2, 1, 1)
    act(scene, ranger, "Longbow", ogre, 2, 1, 1, 8)
    assert (lost(ogre), ranger.slots) == (6 + 14, (4, 2))


@pytest.mark.parametrize(("answers", "damage", "slots"), [
    ((9,), 0, 2), ((14, "shield"), 0, 1), ((14, "hold", 1), 4, 2), ((15, 1), 4, 2), ((20, 1, 1), 5, 2),
])  # fmt: skip
def test_shield_is_offered_only_when_it_would_turn_the_hit(answers, damage, slots):
    scene, ogre, wizard = under_attack("wizard", 1)
    act(scene, ogre, SWORD, wizard, *answers)
    assert (lost(wizard), wizard.slots) == (damage, (slots,))


def test_shield_lasts_until_the_casters_turn_and_needs_a_slot():
    scene, ogre, wizard = under_attack("wizard", 1, slots=(1,))
    act(scene, ogre, SWORD, wizard, 14, "shield")
    assert wizard.ac == 20
    turns(scene, 2)
    act(scene, ogre, SWORD, wizard, 14, 1)
    assert lost(wizard) == 4


def test_an_evokers_cantrip_deals_half_on_a_miss():
    scene, wizard, ogre = against_ogre("wizard", 3)
    act(scene, wizard, "Fire Bolt", ogre, 2, 9)
    assert lost(ogre) == 4


def test_a_bards_die_is_offered_only_when_it_could_turn_a_miss():
    scene, bard, monk, ogre = fight(quick("bard", 1), quick("monk", 1), foe(ac=18))
    act(scene, bard, "Bardic Inspiration", monk)
    turns(scene)
    act(scene, monk, "Quarterstaff", ogre, 6)
    act(scene, monk, "Martial Arts", ogre, 7, "add", 6, 1)
    assert (lost(ogre), monk.conditions) == (4, ())


def test_a_bards_die_can_turn_a_save():
    scene, bard, ogre, cleric = fight(quick("bard", 1), foe(), quick("cleric", 5))
    act(scene, bard, "Bardic Inspiration", cleric)
    turns(scene)
    act(scene, ogre, BLAST, cleric, 10, "add", 3)
    assert lost(cleric) == 10


@pytest.mark.parametrize(("level", "healed"), [(2, "2d8+3"), (3, "2d8+6"), (17, "24")])
def test_a_life_cleric_heals_more(level, healed):
    cure = next(action for action in quick("cleric", level).actions if action.name == "Cure Wounds")
    assert str(cure.effects[0].dice) == healed


@pytest.mark.parametrize(("before", "after"), [
    ([20, 5, 5], [20, 12, 13]), ([2, 13, 2], [8, 15, 9]), ([14, 14, 12], [15, 15, 15]),
])  # fmt: skip
def test_preserve_life_is_shared_evenly_and_heals_no_one_past_half(before, after):
    scene, cleric, *friends = fight(quick("cleric", 3), hero(), hero(), hero())
    for friend, hp in zip(friends, before, strict=True):
        friend.hp = hp
    act(scene, cleric, "Preserve Life", friends)
    assert [friend.hp for friend in friends] == after


def test_turn_undead_leaves_the_living_alone():
    scene, cleric, ogre, zombie = fight(quick("cleric", 2), foe(), foe(type="undead"))
    act(scene, cleric, "Turn Undead", [ogre, zombie], 2)
    assert (ogre.can_act, zombie.can_act) == (True, False)


def test_a_short_rest_returns_pact_slots_and_no_others():
    scene = scene_under()
    warlock = scene.add(quick("warlock", 3, classes={"warlock": 3, "wizard": 1}, slots=(2, 2)))
    warlock.slots = (0, 0)
    short_rest(scene)
    assert warlock.slots == (0, 2)


def test_potions_run_out_and_a_healers_kit_uses_wisdom():
    scene, rogue, bram = fight(quick("rogue", 1, items={"Potion of Healing": 1, "Healer’s Kit": 1}), hero())
    hit(bram, 55, scene)
    act(scene, rogue, "Healer's Kit", bram)
    act(scene, rogue, "Potion of Healing", bram, 1, 1)
    assert bram.hp == -25 + 4 + 8
    with pytest.raises(refusals.NoneLeft):
        use(rogue, replace(named(rogue, "Potion of Healing"), cost="free"), [bram], scene)


@pytest.mark.parametrize(("preset", "answers", "hp"), [("standard", (), 1), ("desperation", (2,), -3)])
def test_aura_of_life_heals_a_fallen_friend_before_their_save(preset, answers, hp):
    scene, cleric, rogue = fight(quick("cleric", 7), quick("rogue", 1), preset=preset)
    act(scene, cleric, "Aura of Life", rogue)
    hit(rogue, 15, scene)
    turns(scene, 1, *answers)
    assert rogue.hp == hp


def test_beacon_of_hope_gives_advantage_on_death_saves():
    scene, cleric, rogue = fight(quick("cleric", 5), quick("rogue", 1), preset="standard")
    act(scene, cleric, "Beacon of Hope", rogue)
    hit(rogue, 15, scene)
    turns(scene, 1, 2, 12)
    assert (rogue.successes, rogue.failures) == (1, 0)


def test_a_rage_shakes_off_fear_as_the_turn_starts():
    scene, barbarian, _ = against_ogre("barbarian", 6)
    give(barbarian, c.FRIGHTENED, scene)
    turns(scene, 2)
    assert barbarian.has("frightened")
    act(scene, barbarian, "Rage")
    turns(scene, 2)
    assert not barbarian.has("frightened")


@pytest.mark.parametrize(("level", "inspired"), [(9, False), (10, True)])
def test_a_champion_starts_each_turn_inspired(level, inspired):
    _, fighter, _ = against_ogre("fighter", level)
    assert fighter.inspired == inspired


def test_a_fighter_studies_a_miss_for_advantage_on_the_next_attack():
    scene, fighter, ogre = against_ogre("fighter", 13)
    act(scene, fighter, "Longbow", ogre, 1)
    act(scene, fighter, "Longbow", ogre, 1, 15, 1)
    act(scene, fighter, "Longbow", ogre, 15, 1)
    assert lost(ogre) == 2 * 3


def test_a_fiends_warlock_gains_temporary_hp_for_felling_a_foe():
    scene, warlock, ogre = fight(quick("warlock", 5), foe(max_hp=8), preset="standard")
    act(scene, warlock, "Eldritch Blast", ogre, 15, 1, 15, 1)
    assert warlock.temp_hp == 9


def test_arcane_recovery_brings_back_half_a_wizards_levels_in_slots_once_a_day():
    scene = scene_under()
    wizard = scene.add(quick("wizard", 5))
    wizard.slots = (0, 0, 0)
    short_rest(scene)
    settle(scene, "hold")
    short_rest(scene)
    settle(scene, "second", "first")
    short_rest(scene)
    assert wizard.slots == (1, 1, 0) and not scene.owed
