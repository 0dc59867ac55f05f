"""Swallowing, engulfing and other planes, played with the bestiary's monsters and scripted dice."""

from dataclasses import replace

import pytest
from fights import act, fight, give, lost, named, quick, turns
from helpers import hero, hit, settle

from lastgasp.dice import Dice
from lastgasp.rules import use
from lastgasp.rules.aftermath import play_out
from lastgasp.rules.mechanics.escaping import escape_dc
from lastgasp.rules.mechanics.lasting import lift
from lastgasp.rules.mechanics.reach import can_reach
from lastgasp.rules.state import events
from lastgasp.rules.state.actions import Action, Area, Harm, Heal
from lastgasp.rules.state.conditions import GRAPPLED, RESTRAINED, STUNNED
from lastgasp.rules.state.effects import Damage
from lastgasp.rules.state.fate import Seeded
from lastgasp.rules.state.refusals import AnothersCaptive, Full, NoBonusAction, OutOfReach, OwnCaptive
from lastgasp.sheets.bestiary import monster
from lastgasp.sheets.build import sheet_of

MEND = Action("Mend", (Heal(Dice(bonus=5)),), "free", "ally")
BLAST = Action("Blast", (Harm((Damage(Dice(bonus=5)),)),), "free", area=Area("sphere", 20))
JAB = replace(BLAST, area=None)


def against(name, **kira):
    """The monster's turn, with Kira in its grip and Wren nearby."""
    scene, foe, kira, wren = fight(sheet_of(monster(name)), hero(max_hp=200, **kira), hero("Wren"))
    for hold in (GRAPPLED, RESTRAINED):
        give(kira, hold, scene, source=foe.id, escape_dc=15)
    return scene, foe, kira, wren


def in_a_behir():
    scene, behir, kira, wren = against("behir")
    act(scene, behir, "Swallow", kira, 1, 1)
    return scene, behir, kira, wren


def test_the_swallowed_can_reach_only_their_swallower_and_cannot_squirm_out():
    scene, behir, kira, wren = in_a_behir()
    assert [lasting.condition.name for lasting in kira.conditions] == ["swallowed"]
    assert (kira.speed, escape_dc(kira)) == (0, 0)
    assert can_reach(kira, behir) and not can_reach(kira, wren) and not can_reach(behir, kira)
    scene.turn = wren
    with pytest.raises(OutOfReach):
        use(wren, MEND, [kira], scene)


def test_an_area_passes_over_the_swallowed_unless_the_dm_overrules():
    scene, behir, kira, wren = in_a_behir()
    act(scene, behir, BLAST, [kira, wren])
    assert (lost(kira), lost(wren)) == (0, 5)
    scene.overruling = True
    act(scene, behir, BLAST, [kira, wren])
    assert lost(kira) == 5


def test_enough_damage_from_inside_in_one_turn_forces_one_save_against_regurgitating():
    scene, behir, kira, wren = in_a_behir()
    hit(behir, 29, scene, by=kira.id)
    turns(scene, 1, *[1] * 6)
    hit(behir, 29, scene, by=kira.id)
    hit(behir, 30, scene, by=wren.id)
    assert not scene.owed
    hit(behir, 1, scene, by=kira.id)
    settle(scene, 20)
    hit(behir, 30, scene, by=kira.id)
    assert kira.has("swallowed") and not scene.owed
    turns(scene)
    hit(behir, 30, scene, by=kira.id)
    settle(scene, 1)
    assert [lasting.condition.name for lasting in kira.conditions] == ["prone"]


def test_a_swallower_gives_up_its_meal_when_it_falls_and_not_when_it_is_stunned():
    scene, behir, kira, _ = in_a_behir()
    give(behir, STUNNED, scene)
    assert kira.has("swallowed")
    hit(behir, 1000, scene)
    assert kira.has("prone") and not kira.has("swallowed")


def test_all_of_a_remorhazs_damage_ends_with_the_swallowing():
    scene, remorhaz, kira, _ = against("remorhaz")
    act(scene, remorhaz, "Swallow", kira, 1)
    turns(scene, 1, *[1] * 6)
    hit(remorhaz, 1000, scene)
    assert lost(kira) == 6 and not kira.conditions


def test_a_behir_has_room_for_one():
    scene, behir, _, wren = in_a_behir()
    scene.overruling = True
    act(scene, behir, "Swallow", wren, 1)
    assert not wren.has("swallowed")


def test_a_frog_cannot_bite_with_its_mouth_full_and_spits_its_victim_out_after_one_round():
    scene, frog, kira, wren = against("giant frog", size="small")
    act(scene, frog, "Swallow", kira)
    turns(scene, 1, 3, 4)
    turns(scene, 2)
    with pytest.raises(Full):
        use(frog, named(frog, "Bite"), [wren], scene)
    turns(scene)
    assert (lost(kira), kira.has("swallowed")) == (7, False)


def test_the_engulfed_are_out_of_reach_but_can_escape():
    scene, cube, kira, wren = fight(sheet_of(monster("gelatinous cube")), hero(), hero("Wren"))
    act(scene, cube, "Engulf", kira, 1, 1, 1, 1)
    assert not can_reach(wren, kira) and escape_dc(kira) == 12


def test_a_gold_dragon_banishes_until_its_next_turn():
    scene, kira, wren, dragon = fight(hero(), hero("Wren"), sheet_of(monster("adult gold dragon")))
    act(scene, dragon, "Banish", wren, 1, 1, 1, 1)
    turns(scene)
    assert not (wren.can_act or can_reach(kira, wren) or can_reach(dragon, wren))
    turns(scene, 1)
    assert wren.can_act and can_reach(kira, wren)


def test_no_one_tends_a_banished_friend_in_the_aftermath():
    scene, _, wren, dragon = fight(quick("cleric", 1), hero("Wren", 3), sheet_of(monster("adult gold dragon")))
    act(scene, dragon, "Banish", wren, 1, 1, 1, 1)
    scene.fate = Seeded(1)
    play_out(scene)
    log = [type(event) for event in scene.events]
    assert events.SlotSpent not in log[: log.index(events.ConditionEnded)] and not wren.in_peril


def test_a_phase_spider_is_away_for_a_round_and_spends_its_next_bonus_action_on_coming_back():
    scene, spider, kira = fight(sheet_of(monster("phase spider")), hero())
    act(scene, spider, "Ethereal Jaunt")
    turns(scene)
    with pytest.raises(OutOfReach):
        use(kira, JAB, [spider], scene)
    turns(scene)
    assert can_reach(spider, kira)
    with pytest.raises(NoBonusAction):
        act(scene, spider, "Ethereal Jaunt")


def test_a_crocodile_cannot_use_its_tail_on_the_one_in_its_jaws():
    scene, crocodile, kira, wren = against("giant crocodile")
    with pytest.raises(OwnCaptive):
        act(scene, crocodile, "Tail", kira)
    act(scene, crocodile, "Tail", wren, 1)


@pytest.mark.parametrize(("name", "action"), [("giant toad", "Swallow"), ("chuul", "Paralyzing Tentacles")])
def test_what_needs_a_grapple_needs_its_own(name, action):
    scene, one, other, kira = fight(sheet_of(monster(name)), sheet_of(monster(name)), hero())
    give(kira, GRAPPLED, scene, source=other.id, escape_dc=12)
    with pytest.raises(AnothersCaptive):
        use(one, named(one, action), [kira], scene)
    give(kira, GRAPPLED, scene)  # as the DM would, by hand
    use(one, named(one, action), [kira], scene)
    assert not one.has_action


def test_a_condition_from_two_sources_is_said_to_end_once_and_with_the_last():
    scene, one, other, kira = fight(sheet_of(monster("chuul")), sheet_of(monster("chuul")), hero())
    for holder in (one, other):
        give(kira, GRAPPLED, scene, source=holder.id)
        give(kira, RESTRAINED, scene, source=holder.id)
    lift(kira, lambda it: it.condition is RESTRAINED or it.source == one.id, scene)
    assert [it.name for it in scene.events if isinstance(it, events.ConditionEnded)] == ["restrained"]
