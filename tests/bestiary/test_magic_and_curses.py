"""What stops, turns aside or transforms, played with the bestiary's monsters and scripted dice."""

from dataclasses import replace

import pytest
from fights import SWORD, act, fight, give, lost, named, quick, turns
from helpers import hero, hit

from lastgasp.dice import dice
from lastgasp.narration.log import narrate
from lastgasp.rules import end_fight
from lastgasp.rules.state.conditions import FRIGHTENED, INVISIBLE
from lastgasp.rules.state.effects import Damage, Effect
from lastgasp.rules.state.refusals import AlreadyUsed
from lastgasp.sheets.bestiary import monster
from lastgasp.sheets.build import sheet_of
from lastgasp.sheets.prose.clauses.conditions import BURNING
from lastgasp.sheets.spells.hindering import SLOWED


def beast(name, edition=2024):
    return sheet_of(monster(name, edition))


def test_a_2024_counterspell_forces_a_con_save_and_the_caster_keeps_the_slot():
    scene, cleric, mage = fight(quick("cleric", 5), beast("mage"))
    act(scene, cleric, "Bless", cleric, "counter", 1)
    assert not (cleric.has("bless") or cleric.concentration or cleric.has_action or mage.has_reaction)
    assert cleric.slots == cleric.sheet.slots and list(mage.spent.values()) == [1]


@pytest.mark.parametrize("answers", [("counter", 20), ("hold",)])
def test_a_spell_that_is_not_countered_goes_on(answers):
    scene, cleric, _ = fight(quick("cleric", 5), beast("mage"))
    act(scene, cleric, "Bless", cleric, *answers)
    assert cleric.has("bless") and cleric.slots_left(1) == 3


@pytest.mark.parametrize(("edition", "save"), [(2024, (1,)), (2014, ())])
def test_counterspell_stops_a_cantrip(edition, save):
    scene, cleric, mage = fight(quick("cleric", 5), beast("mage", edition), edition=edition)
    act(scene, cleric, "Sacred Flame", mage, "counter", *save)
    assert (lost(mage), cleric.has_action, mage.has_reaction, cleric.slots) == (0, False, False, cleric.sheet.slots)


def test_counterspell_is_not_offered_against_a_spell_that_is_only_carried_on():
    scene, cleric, mage = fight(quick("cleric", 5), beast("mage"))
    act(scene, cleric, "Spiritual Weapon", mage, "hold", 1)
    turns(scene, 2)
    act(scene, cleric, "Spiritual Weapon again", mage, 1)
    assert mage.has_reaction


def test_counterspell_is_not_offered_against_an_unseen_caster():
    scene, cleric, mage = fight(quick("cleric", 5), beast("mage"))
    give(cleric, INVISIBLE, scene)
    act(scene, cleric, "Bless", cleric)
    assert cleric.has("bless") and mage.has_reaction


@pytest.mark.parametrize(("slot", "check", "countered"), [(3, (), True), (4, (11,), True), (4, (10,), False)])
def test_a_2014_counterspell_needs_a_check_only_against_a_higher_spell_and_the_slot_is_lost(slot, check, countered):
    scene, cleric, mage = fight(quick("cleric", 7), beast("mage", 2014), edition=2014)
    bless = next(cast for cast in named(cleric, "Bless").upcasts if cast.slot == slot)
    act(scene, cleric, bless, cleric, "counter", *check)
    assert cleric.has("bless") is not countered
    assert (cleric.slots_left(slot), mage.slots_left(3)) == (cleric.sheet.slots[slot - 1] - 1, 2)


def test_a_wizard_counters_with_a_third_level_slot():
    scene, mage, wizard = fight(beast("mage"), quick("wizard", 5))
    act(scene, mage, "Fireball", wizard, "counter", 1)
    assert (lost(wizard), wizard.slots) == (0, (4, 3, 1))


def test_a_goblin_boss_puts_a_friend_in_the_way_once_a_round():
    scene, kira, boss, goblin, _ = fight(hero(), beast("goblin boss"), beast("goblin warrior"), beast("ogre"))
    act(scene, kira, SWORD, boss, "redirect", 10, 1)  # enough for the warrior's AC, and not for the boss's
    kira.has_action = True
    act(scene, kira, SWORD, boss, 19, 2)
    assert (lost(goblin), lost(boss)) == (4, 5)
    assert not any(goblin.name in line.public for line in narrate(scene.events, hidden=[goblin.id]))


def test_sanctuary_stops_attacks_and_damaging_spells_until_its_bearer_attacks():
    scene, acolyte, wizard = fight(beast("priest acolyte"), quick("wizard", 1))
    act(scene, acolyte, "Sanctuary", acolyte)
    scene.overruling = True
    act(scene, wizard, SWORD, acolyte, 1)
    act(scene, wizard, "Magic Missile", acolyte, 1, 1, 1)
    assert lost(acolyte) == 0
    act(scene, wizard, SWORD, acolyte, 20, 19, 1)
    act(scene, acolyte, SWORD, wizard, 1)
    assert lost(acolyte) == 4 and not acolyte.has("sanctuary")


def test_each_mirror_image_may_take_one_hit():
    scene, cloaker, kira = fight(beast("cloaker"), hero())
    act(scene, cloaker, "Mirror Image")
    scene.overruling = True
    act(scene, kira, SWORD, cloaker, 19, 1, 2, 3)
    act(scene, kira, SWORD, cloaker, 19, 2, 2, 1)
    act(scene, kira, SWORD, cloaker, 19, 6)
    act(scene, kira, SWORD, cloaker, 19, 6)
    assert lost(cloaker) == 4 and not cloaker.has("mirror image")


@pytest.mark.parametrize("preset", ["standard", "desperation"])
def test_a_cursed_hero_who_would_drop_becomes_a_werewolf_and_their_sheet_outlasts_the_fight(preset):
    scene, werewolf, kira = fight(beast("werewolf"), hero(), preset=preset)
    act(scene, werewolf, "Bite", kira, 19, 1, 1, 1)
    hit(kira, 100, scene)
    turned = scene.side("foes")[-1]
    assert (kira.gone, kira.dead, turned.hp, turned.sheet) == ("turned", False, 10, werewolf.sheet)
    turns(scene)
    assert scene.turn is turned
    end_fight(scene)
    assert list(scene.creatures.values()) == [kira] and not kira.present


@pytest.mark.parametrize(("hp", "damage", "left"), [(20, (), 0), (21, (1, 1, 1), 18)])
def test_a_death_glare_drops_the_weak_and_only_hurts_the_rest(hp, damage, left):
    scene, hag, kira = fight(beast("sea hag"), hero(max_hp=hp), preset="standard")
    give(kira, FRIGHTENED, scene)
    act(scene, hag, "Death Glare", kira, 1, *damage)
    assert (kira.hp, kira.in_peril) == (left, left == 0)


def test_a_nightmare_leaves_the_weak_asleep_and_unhurt():
    scene, incubus, kira = fight(beast("incubus"), hero(max_hp=20))
    act(scene, incubus, "Nightmare", kira, 1)
    assert (lost(kira), kira.conscious) == (0, False)


@pytest.mark.parametrize("edition", [2024, 2014])
def test_a_wisp_is_healed_only_by_a_death(edition):
    scene, wisp, kira = fight(beast("will-o'-wisp", edition), hero(), preset="standard")
    scene.overruling = True
    hit(wisp, 10, scene)
    act(scene, wisp, "Consume Life", kira, 1)
    hit(kira, 30, scene)
    act(scene, wisp, "Consume Life", kira, 1, 1, 2, 3)
    assert (kira.dead, lost(wisp)) == (True, 4)


def test_the_slowed_make_one_attack():
    scene, ogre, kira = fight(replace(beast("ogre"), routines=((("Sword",), ("Sword",)),)), hero())
    give(ogre, SLOWED, scene)
    act(scene, ogre, SWORD, kira, 1)
    with pytest.raises(AlreadyUsed):
        act(scene, ogre, SWORD, kira)


def test_only_the_worst_burning_counts_but_every_leech_drinks():
    scene, _, kira = fight(beast("ogre"), hero())
    for source, fire in enumerate(
        (BURNING, replace(BURNING, damage_each_turn=Damage(dice("1d10"), "fire")), BURNING), 10
    ):
        give(kira, fire, scene, source=source)
        give(kira, Effect("attached", damage_each_turn=Damage(dice("1"))), scene, source=source, escape_dc=1)
    turns(scene, 1, 10)
    assert lost(kira) == 13
