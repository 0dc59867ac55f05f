"""Healing goes where it does the most, and only when that beats fighting on."""

import pytest
from fights import give
from simulated import brute, encounter, field_of, uses

from lastgasp.forecast.battle.jeopardy import Jeopardy
from lastgasp.forecast.battle.morale import is_lost
from lastgasp.rules import Hit, heal, hurt
from lastgasp.rules.state.conditions import GRAPPLED

POTION = {"potion of healing": 1}
OGRE = brute("Ogre", hp=150, damage="2d8+4")


def wound(figure, to):
    hurt(figure.creature, Hit({"slashing": figure.creature.hp - to}), figure.field.scene)
    figure.field.take_stock()


def test_a_cleric_heals_a_friend_whose_fall_would_be_fatal():
    start = encounter(["cleric 5", "fighter 5"], [{**OGRE, "count": 2}], temper="ruthless")
    _, cleric, fighter, ogre, _ = field_of(start, "standard")
    fighter.engage(ogre, 5)
    wound(fighter, 7)
    assert any(targets[0] == "Fighter 5" for name, targets in uses(cleric).items() if "Heal" in name or "Cure" in name)


def test_a_potion_goes_to_whoever_is_in_more_danger():
    party = [brute("Kira", hp="10/40", items=POTION), brute("Bran", hp="10/40")]
    _, kira, bran, ogre = field_of(encounter(party, [OGRE]), "standard")
    bran.engage(ogre, 5)
    assert uses(kira)["Potion of Healing"] == ["Bran"]


def test_of_two_who_are_down_the_stronger_is_raised():
    party = [brute("Kira", items=POTION), brute("Bran", damage="1d4"), brute("Mira", damage="6d8")]
    _, kira, bran, mira, _ = field_of(encounter(party, [OGRE]), "standard")
    wound(bran, 0)
    wound(mira, 0)
    assert uses(kira)["Potion of Healing"] == ["Mira"]


@pytest.mark.parametrize(("foe_hp", "drinks"), [(150, True), (4, False)])
def test_no_potion_is_wasted_on_a_fight_that_is_won(foe_hp, drinks):
    party = [brute("Kira", hp="15/40", items={"potion of healing": 2})]
    _, kira, ogre = field_of(encounter(party, [{**OGRE, "hp": foe_hp}]), "standard")
    kira.engage(ogre, 5)
    assert ("Potion of Healing" in uses(kira)) == drinks


def test_a_caster_does_not_give_up_a_fireball_for_a_scratch():
    party = [{"class": "bard 9", "spells": ["fireball", "healing word"]}, brute("Bran", hp="45/90")]
    _, bard, *_ = field_of(encounter(party, [brute("Orc", hp=25, count=6)], ration=1), "standard")
    assert uses(bard).keys() & {"Fireball", "Healing Word"} == {"Fireball"}


def test_lay_on_hands_spends_no_more_than_is_missing():
    _, paladin, ogre = field_of(encounter(["paladin 17"], [brute("Giant", hp=900, damage="8d10")]), "standard")
    paladin.engage(ogre, 5)
    wound(paladin, paladin.creature.max_hp // 2)
    assert "Lay on Hands" in uses(paladin)
    assert paladin.creature.spent["Lay on Hands"] == paladin.creature.max_hp // 2


@pytest.mark.parametrize("unhalved", [False, True])
def test_relief_follows_the_tables_own_rule_for_healing(unhalved):
    field, kira, _ = field_of(encounter([brute("Kira")], [OGRE]), "desperation", unhalved=unhalved)
    wound(kira, -4)
    hoped = (-4 + 10 * kira.book.healing_factor) * kira.book.kept_past_zero // 100
    heal(kira.creature, 10, field.scene)
    assert kira.creature.hp == hoped


def test_a_party_deep_in_desperation_still_knows_its_jeopardy():
    _, kira, ogre = field_of(encounter([brute("Kira")], [OGRE]))
    wound(kira, -39)
    wound(ogre, -149)
    assert Jeopardy(kira).relief(20) > 0


@pytest.mark.parametrize(("items", "lost"), [(POTION, False), ({}, True)])
def test_a_fight_is_not_lost_while_its_champion_can_be_raised(items, lost):
    party = [brute("Pip", hp=10, damage="1d4", items=items), "fighter 17"]
    field, _, champion, _ = field_of(encounter(party, ["ogre"]), "standard")
    wound(champion, 0)
    assert is_lost(field.party) == lost


@pytest.mark.parametrize(("held", "heals"), [(False, True), (True, False)])
def test_one_in_a_melee_steps_round_their_opponent_to_a_friend_in_the_same_rank(held, heals):
    party = [brute("Kira", hp="12/40", items=POTION), brute("Bran", damage="6d8")]
    field, kira, bran, ogre = field_of(encounter(party, [OGRE]), "standard")
    kira.engage(ogre, 5)
    wound(bran, 0)
    if held:
        give(kira.creature, GRAPPLED, field.scene)
    assert (uses(kira).get("Potion of Healing") == ["Bran"]) == heals
    assert ogre.creature.has_reaction and kira.fights(ogre)


def test_a_rogue_keeps_the_bonus_action_for_steady_aim_when_sneak_attack_needs_it():
    party = [{"class": "rogue 17", "hp": "40/173", "items": POTION}, "fighter 17"]
    _, rogue, *_ = field_of(encounter(party, ["2 cloud giant"]), "standard")
    assert list(uses(rogue))[:2] == ["Steady Aim", "Shortbow"]


@pytest.mark.parametrize(("carried", "given"), [(1, True), (0, False)])
def test_one_who_is_down_is_given_their_own_potion(carried, given):
    party = [brute("Kira"), brute("Bran", items={"potion of healing": 1})]
    _, kira, bran, _ = field_of(encounter(party, [OGRE]), "standard")
    bran.creature.spent["Potion of Healing"] = 1 - carried
    wound(bran, 0)
    assert ("Bran's Potion of Healing" in uses(kira)) == given == bran.creature.conscious
    assert bran.creature.spent == {"Potion of Healing": 1}


@pytest.mark.parametrize("alone", [True, False])
def test_the_last_one_standing_fights_though_the_others_fell_this_round(alone):
    field, kira, bran, mira, _ = field_of(encounter([brute("Kira"), brute("Bran"), brute("Mira")], [OGRE]), "standard")
    for fallen in [bran, mira] if alone else [bran]:
        hurt(fallen.creature, Hit({"slashing": 40}), field.scene)
    bran.creature.failures = 2
    assert ("Strike" in uses(kira)) == alone


@pytest.mark.parametrize(("hp", "waits"), [(-110, True), (-192, False)])
def test_a_slow_bleed_waits_for_the_end_of_a_short_fight(hp, waits):
    party = [brute("Kira", damage="9d8"), brute("Bran", hp=200), brute("Mira")]
    field, kira, bran, *_ = field_of(encounter(party, [brute("Ogre", hp=20)]))
    wound(bran, -1)
    bran.creature.hp, bran.creature.failures, bran.creature.out = hp, 4, "collapsed"
    field.take_stock()
    assert ("Strike" in uses(kira)) == waits
