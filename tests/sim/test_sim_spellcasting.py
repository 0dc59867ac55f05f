"""Where spells are aimed, when slots are spent, and whom an aura catches."""

import pytest
from fights import give
from simulated import brute, encounter, field_of, fights, happened, turns, uses

from lastgasp.forecast.battle.rationing import scarcity
from lastgasp.forecast.battle.skirmish import Skirmish
from lastgasp.rules import next_turn
from lastgasp.rules.state import events
from lastgasp.rules.state.conditions import POISONED

GUARDIAN = {"class": "cleric 5", "spells": ["spirit guardians", "sacred flame"]}
AGAIN = "Spirit Guardians again"


def guarded(foes, edition=2024):
    """The field once the cleric has taken the first turn."""
    field, cleric, *others = field_of(encounter([GUARDIAN], foes, ration=1), "standard", edition=edition)
    return field, cleric, others, uses(cleric)


def next_deeds(field):
    """The actions of the next turn, whoever takes them."""
    field.scene.events.clear()
    skirmish, creature = Skirmish(field), next_turn(field.scene)
    skirmish.take_turn(creature)
    skirmish.after_turn(creature)
    return [it.action.name for it in field.scene.events if isinstance(it, events.Used)]


def test_an_aura_is_raised_to_meet_a_crowd_that_is_on_its_way():
    _, cleric, _, cast = guarded([brute("Wolf", hp=60, count=5)])
    assert cast == {"Spirit Guardians": []} and not cleric.creature.moved


def test_a_caster_in_a_melee_does_not_leave_it_to_raise_an_aura():
    field, cleric, near, *_ = field_of(encounter([GUARDIAN], [brute("Wolf", hp=60, count=5)], ration=1), "standard")
    field.engage(near, cleric)
    assert uses(cleric)["Spirit Guardians"] == [near.creature.name] and near.creature.has_reaction


def test_one_who_walks_into_an_aura_is_caught_once_and_before_it_strikes():
    field, *_ = guarded([brute("Wolf", hp=60, speed=60, count=5)])
    assert next_deeds(field) == [AGAIN, "Strike"]


@pytest.mark.parametrize(("edition", "deeds"), [(2024, ["Strike", AGAIN]), (2014, [AGAIN, "Strike"])])
def test_one_who_stands_in_an_aura_is_caught_when_its_edition_says(edition, deeds):
    field, cleric, (wolf, *_), _ = guarded([brute("Wolf", hp=60, count=5)], edition)
    field.engage(wolf, cleric)
    assert next_deeds(field) == deeds


@pytest.mark.parametrize(("edition", "caught"), [(2024, True), (2014, False)])
def test_only_in_2024_does_an_aura_catch_those_to_whom_it_is_carried(edition, caught):
    start = encounter([GUARDIAN, "fighter 5"], [brute("Wolf", hp=60, count=5)], ration=1, distance=10)
    field, cleric, fighter, *wolves = field_of(start, "standard", edition=edition)
    uses(cleric)
    for wolf in wolves:
        wolf.engage(fighter, 5)
    while next_turn(field.scene) is not cleric.creature:
        pass
    assert (AGAIN in uses(cleric)) == caught and cleric.feet_to(wolves[0]) == 15


def test_an_aura_passes_over_one_who_is_on_another_plane():
    played = fights(encounter([GUARDIAN, "fighter 9"], ["4 phase spider"], ration=1), "standard", count=5)
    caught = [it.targets for it in happened(played, events.Used) if it.action.name == AGAIN]
    assert caught and all(caught)


def test_a_cleric_dodges_to_keep_up_an_aura_that_is_doing_the_work():
    start = encounter([GUARDIAN, "fighter 5"], [brute("Wolf", hp=90, count=5)], ration=1)
    field, cleric, _, *wolves = field_of(start, "standard")
    uses(cleric)
    for wolf in wolves:
        wolf.x = cleric.x + 5
    field.engage(wolves[0], cleric)
    while next_turn(field.scene) is not cleric.creature:
        pass
    assert list(uses(cleric)) == ["Dodge"]


def test_a_trance_goes_on_the_crowd_and_not_on_the_few_who_have_come_ahead_of_it():
    party = [{"class": "wizard 5", "spells": ["hypnotic pattern", "fire bolt"]}, "fighter 5"]
    field, wizard, _, first, second, *crowd = field_of(encounter(party, ["6 griffon"], ration=1), "standard")
    for ahead in (first, second):
        field.engage(ahead, wizard)
    assert uses(wizard)["Hypnotic Pattern"] == [it.creature.name for it in crowd]


def test_the_highest_slots_are_dearer_when_the_fight_will_outlast_them():
    def added(level, hp):
        return scarcity(field_of(encounter(["wizard 5"], [brute("Ogre", hp=hp)]), "standard")[1], level, 100)

    assert added(3, hp=200) > added(2, hp=200) > added(1, hp=200) == added(3, hp=10) == 0


@pytest.mark.parametrize(("poisoned", "spell"), [(False, "Guiding Bolt"), (True, "Inflict Wounds")])
def test_a_caster_with_disadvantage_on_attacks_forces_a_save(poisoned, spell):
    cleric = {"class": "cleric 3", "spells": ["guiding bolt", "inflict wounds"]}
    field, me, _ = field_of(
        encounter([cleric], [brute("Ogre", hp=90, con=10, ac=14)], ration=1, distance=5), "standard"
    )
    if poisoned:
        give(me.creature, POISONED, field.scene)
    assert spell in uses(me)


def test_innate_sorcery_is_not_followed_by_a_crossbow():
    sorcerer = {"class": "sorcerer 1", "spells": ["fire bolt"]}
    _, me, _ = field_of(encounter([sorcerer], [brute("Ogre", hp=90)], ration=1), "standard")
    assert list(uses(me)) == ["Innate Sorcery", "Fire Bolt"]


def test_a_foe_does_not_spend_turn_after_turn_on_what_deals_no_damage():
    played = fights(encounter([brute("Kira", hp=90, count=2)], ["brass dragon wyrmling"], distance=5), "standard", 5)
    for fight in played:
        own = [turn for who, turn in turns([fight]) if not who.hero]
        lulls = ["Sleep Breath" in {it.action.name for it in turn if isinstance(it, events.Used)} for turn in own]
        assert not any(lulls[at] and lulls[at + 1] for at in range(len(lulls) - 1))
    assert any(it.action.name == "Sleep Breath" for it in happened(played, events.Used))


def test_a_legend_lets_a_spell_that_costs_it_nothing_be_countered():
    wizard = {"class": "wizard 17", "hp": 900, "spells": ["counterspell"]}
    played = fights(
        encounter([wizard, brute("Kira", hp=900, damage="12d8")], ["adult silver dragon"], ration=1), "standard", 2
    )
    assert happened(played, events.Countered)
    assert "Legendary Resistance" not in {it.name for it in happened(played, events.FeatureUsed)}
