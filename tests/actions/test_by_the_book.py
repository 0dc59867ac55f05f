"""Spells and class features whose fine print decides fights."""

from dataclasses import replace

import pytest
from fights import SWORD, act, fight, give, lost, named, quick, turns
from helpers import foe, hero, hit, last_test, settle

from lastgasp.rules.mechanics.acting import why_not
from lastgasp.rules.mechanics.reach import can_reach
from lastgasp.rules.state import conditions as c
from lastgasp.rules.state import refusals
from lastgasp.rules.state.actions import Inflict
from lastgasp.rules.state.terms import DISADVANTAGE
from lastgasp.sheets.spells import Caster, spell_actions

SLOTS = (4, 3, 3, 3, 3, 2, 2, 1, 1)


def spell(name, edition=2024, slot=0, again=False):
    actions = spell_actions(name, Caster(7, 15, 4, 5, SLOTS, edition))
    return actions[1] if again else next(it for it in (actions[0], *actions[0].upcasts) if it.slot >= slot)


def against(*others, **switches):
    return fight(hero("Mira", slots=SLOTS), *(others or [foe(max_hp=200)]), preset="standard", **switches)


def test_grovel_costs_the_next_turn_and_nothing_before_it():
    scene, mira, monk = against(replace(quick("monk", 13), hero=False))
    act(scene, mira, spell("command"), monk, 2)
    assert (monk.can_react, monk.has("prone")) == (True, False)
    scene.overruling = True
    act(scene, mira, spell("fireball"), monk, *[6] * 8, 20)
    assert lost(monk) == 0
    turns(scene)
    assert isinstance(why_not(monk, named(monk, "Quarterstaff"), scene), refusals.NoAction)
    turns(scene)
    assert monk.has("prone")
    turns(scene)
    assert not monk.has("prone")


def test_action_surge_comes_once_in_a_turn():
    scene, fighter, _ = fight(quick("fighter", 17), foe())
    act(scene, fighter, "Action Surge")
    with pytest.raises(refusals.OnceATurn):
        act(scene, fighter, "Action Surge")
    turns(scene, 2)
    act(scene, fighter, "Action Surge")


@pytest.mark.parametrize(("edition", "refused"), [(2024, True), (2014, False)])
def test_a_2024_surge_is_not_for_magic(edition, refused):
    scene, fighter, _ = fight(quick("fighter", 2, edition=edition), foe())
    act(scene, fighter, "Action Surge")
    fighter.has_action = False
    assert (why_not(fighter, spell("fire bolt"), scene) is not None) == refused


@pytest.mark.parametrize(
    ("name", "edition", "kind", "dice"), [("shatter", 2024, "construct", 3), ("sunburst", 2014, "undead", 12)]
)
def test_some_kinds_of_creature_save_with_disadvantage(name, edition, kind, dice):
    scene, mira, victim = against(foe(type=kind))
    act(scene, mira, spell(name, edition), victim, *[1] * dice, 20, 2)
    assert (last_test(scene).edge, lost(victim)) == (DISADVANTAGE, dice)


@pytest.mark.parametrize("name", ["command", "hold monster", "sleep"])
def test_in_2014_the_undead_are_proof_against(name):
    scene, mira, ghoul = against(foe(max_hp=5, type="undead"))
    act(scene, mira, spell(name, 2014), ghoul, *[8] * 5 * (name == "sleep"))
    assert not ghoul.conditions


def test_a_2014_sleep_takes_the_weakest_first():
    scene, mira, *foes = against(foe(max_hp=12), foe(max_hp=5), foe(max_hp=9))
    act(scene, mira, spell("sleep", 2014), foes, *[4] * 5)
    assert [it.conscious for it in foes] == [True, False, False]
    hit(foes[1], 1, scene)
    assert foes[1].conscious


def test_a_2014_harm_leaves_one_hp():
    scene, mira, ogre = against(foe(max_hp=100))
    hit(ogre, 70, scene)
    act(scene, mira, spell("harm", 2014), ogre, *[6] * 14, 2)
    assert (ogre.hp, ogre.max_hp) == (1, 71)


def test_phantasmal_killer_hurts_again_on_each_failed_save():
    scene, mira, ogre = against()
    act(scene, mira, spell("phantasmal killer"), ogre, *[1] * 4, 2)
    turns(scene, 2, 2, *[2] * 4)
    assert (lost(ogre), ogre.has("frightened")) == (12, False)


def test_damage_brings_another_save_against_laughter():
    scene, mira, ogre = against()
    act(scene, mira, spell("hideous laughter"), ogre, 2)
    hit(ogre, 1, scene)
    settle(scene, 2, 18)
    assert ogre.can_act


def test_confusion_takes_most_turns():
    scene, mira, ogre = against()
    act(scene, mira, spell("confusion"), ogre, 2)
    turns(scene, 1, 8)
    assert why_not(ogre, SWORD, scene)
    turns(scene, 2, 2, 9)
    assert not why_not(ogre, SWORD, scene)


def test_a_2024_shock_stops_only_opportunity_attacks():
    scene, mira, ogre = against()
    act(scene, mira, spell("shocking grasp"), ogre, 15, 1, 1)
    assert ogre.can_react and isinstance(why_not(ogre, SWORD, scene), refusals.NoOpportunity)


def test_a_mark_that_is_moved_leaves_the_first_creature():
    scene, mira, ogre, troll = against(foe(), foe("Troll"))
    act(scene, mira, spell("hex"), ogre)
    turns(scene, 3)
    act(scene, mira, spell("hex", again=True), troll)
    assert (ogre.has("hexed"), troll.has("hexed")) == (False, True)


def test_casting_a_spell_ends_invisibility_and_rage_ends_concentration():
    scene, mira, barbarian = against(quick("barbarian", 6))
    act(scene, mira, spell("invisibility"), mira)
    turns(scene, 2)
    act(scene, mira, spell("false life"), mira, 1, 1)
    assert not mira.has("invisible")
    turns(scene)
    barbarian.concentration = "Hex"
    give(barbarian, c.FRIGHTENED, scene)
    act(scene, barbarian, "Rage")
    give(barbarian, c.CHARMED, scene)
    assert (barbarian.concentration, barbarian.has("frightened"), barbarian.has("charmed")) == ("", False, False)


def test_a_bard_inspires_only_others():
    scene, bard, _ = fight(quick("bard", 1), foe())
    with pytest.raises(refusals.NotOnItself):
        act(scene, bard, "Bardic Inspiration", bard)


def test_a_2014_duplicate_draws_hits_and_near_misses():
    scene, mira, ogre = against()
    act(scene, mira, spell("mirror image", 2014))
    turns(scene)
    scene.overruling = True
    act(scene, ogre, SWORD, mira, 15, 6)
    act(scene, ogre, SWORD, mira, 6, 8)
    act(scene, ogre, SWORD, mira, 15, 10, 1)
    assert (lost(mira), mira.conditions[0].condition.oddity.count) == (4, 1)


def test_a_warding_bond_halves_and_shares_and_a_fire_shield_burns():
    scene, mira, kira, ogre = against(hero(), foe())
    scene.overruling = True
    act(scene, mira, spell("warding bond"), kira)
    act(scene, mira, spell("fire shield"), mira, "warm")
    act(scene, ogre, SWORD, kira, 15, 7)
    act(scene, ogre, SWORD, mira, 15, 1, 3, 3)
    assert (lost(kira), lost(mira), lost(ogre)) == (5, 9, 6)


@pytest.mark.parametrize(
    ("name", "edition", "slot", "dice"),
    [("spiritual weapon", 2014, 4, "2d8+4"), ("flame strike", 2024, 6, "6d6 6d6"), ("ice knife", 2024, 2, "1d10 3d6")],
)
def test_a_higher_slot_adds_its_dice_where_the_book_does(name, edition, slot, dice):
    harms = [it for it in spell(name, edition, slot).effects if not isinstance(it, Inflict)]
    assert " ".join(str(part.dice) for it in harms for part in it.damage) == dice


@pytest.mark.parametrize(("slot", "faces", "freed"), [(3, (11,), True), (3, (10,), False), (5, (), True)])
def test_dispel_magic_ends_a_higher_spell_on_a_check(slot, faces, freed):
    hold = spell("hold monster")
    scene, mage, mira, kira = fight(foe(slots=SLOTS, actions=(hold,)), hero("Mira", slots=SLOTS), hero())
    act(scene, mage, hold, kira, 1)
    give(kira, c.POISONED, scene, source=mage.id)
    turns(scene)
    act(scene, mira, spell("dispel magic", slot=slot), kira, *faces)
    assert (kira.can_act, kira.has("poisoned"), bool(mage.concentration)) == (freed, True, not freed)


@pytest.mark.parametrize("name", ["hold person", "bane", "hideous laughter"])
@pytest.mark.parametrize(("slot", "faces", "freed"), [(3, (11,), True), (3, (10,), False), (5, (), True)])
def test_dispel_magic_goes_by_the_slot_of_the_spell_and_takes_one_check(name, slot, faces, freed):
    scene, mage, mira, kira = fight(foe(slots=SLOTS), hero("Mira", slots=SLOTS), hero(type="humanoid"))
    act(scene, mage, spell(name, slot=5), kira, 1)
    turns(scene)
    act(scene, mira, spell("dispel magic", slot=slot), kira, *faces)
    assert any(held.concentration for held in kira.conditions) == bool(mage.concentration) == (not freed)


@pytest.mark.parametrize(("face", "freed"), [(10, True), (9, False)])
def test_one_caught_later_by_a_spell_is_held_at_the_level_of_its_casting(face, freed):
    web = spell("web", slot=4)
    scene, mage, mira, kira = fight(foe(slots=SLOTS, actions=(spell("web"),)), hero("Mira", slots=SLOTS), hero())
    act(scene, mage, web, mira, 20)
    act(scene, mage, spell("web", again=True), kira, 1)
    turns(scene)
    act(scene, mira, spell("dispel magic"), kira, face)
    assert kira.has("restrained") != freed


@pytest.mark.parametrize(("face", "freed"), [(12, True), (11, False)])
def test_a_spell_keeps_its_level_as_turns_pass_and_needs_no_concentration_to(face, freed):
    scene, mage, mira = fight(foe(slots=SLOTS), hero("Mira", slots=SLOTS))
    act(scene, mage, spell("mage armor", slot=6), mage)
    turns(scene, 3)
    act(scene, mira, spell("dispel magic"), mage, face)
    assert mage.has("mage armor") != freed


@pytest.mark.parametrize(("kind", "frightened"), [("fiend", False), ("dragon", True)])
def test_protection_from_evil_keeps_out_only_the_otherworldly(kind, frightened):
    scene, mira, horror = against(foe(type=kind, slots=SLOTS))
    act(scene, mira, spell("protection from evil and good"), mira)
    turns(scene)
    act(scene, horror, spell("fear"), mira, 1)
    assert mira.has("frightened") == frightened


@pytest.mark.parametrize("face", [3, 4])
def test_blink_takes_its_caster_away_half_the_time(face):
    scene, mira, ogre = against()
    act(scene, mira, spell("blink"))
    act(scene, mira, "Blink as the turn ends", (), face)
    assert can_reach(ogre, mira) == (face == 3)
    turns(scene, 2)
    assert can_reach(ogre, mira)
