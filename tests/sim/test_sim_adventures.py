"""Surprise, waves, allies, lairs, hazards and second phases in files and forecasts."""

from itertools import pairwise
from pathlib import Path

import pytest
from simulated import PARTY, brute, fights, happened, used

from lastgasp.errors import LastGaspError
from lastgasp.forecast.budgets import rating
from lastgasp.forecast.day import day_from
from lastgasp.forecast.day.march import March
from lastgasp.forecast.rebalance.levers import by_count, changes, with_hp
from lastgasp.forecast.sim import encounter_from
from lastgasp.forecast.sim.export import to_yaml
from lastgasp.forecast.sim.stage import Stage
from lastgasp.rules import ruleset
from lastgasp.rules.state import events
from lastgasp.sheets.readers import load_yaml

FILES = Path(__file__).parent.parent / "readers/files"
QUEEN = {"file": "ember-queen.txt"}
DARTS = {"name": "Darts", "init": 10, "text": "Ranged Weapon Attack: +5 to hit, range 60 ft. Hit: 3 (1d6) damage."}
STYLES = pytest.mark.parametrize("style", ["full", "brawl"])


def adventure(**given):
    return encounter_from({"party": PARTY, "foes": ["ogre"], **given}, folder=FILES)


def by_round(fight, kind):
    found, round = [], 0
    for event in fight.scene.events[: fight.ended_at]:
        round = event.round if isinstance(event, events.RoundBegan) else round
        found += [(round, event)] * isinstance(event, kind)
    return found


@STYLES
def test_a_fight_is_not_won_while_a_wave_is_to_come(style):
    for fight in fights(adventure(foes=["rat", {"monster": "ogre", "round": 60}], tactics=style), count=3):
        assert (
            min(round for round, event in by_round(fight, events.Happened) if round and event.who.name == "Ogre") == 60
        )
        assert (fight.result, fight.rounds >= 60) == ("win", True)


def test_the_lull_goes_on_the_fallen_and_not_on_spells_at_no_one():
    party = ["cleric 5", brute("Tam", hp="1/60", init_bonus=-20, ac=1)]
    foes = [brute("Imp", hp=1, bonus=20, init_bonus=20, minion=True, speed=100), "rat in round 9"]
    played = fights(adventure(party=party, foes=foes, tactics="ruthless"), "standard", 5)
    assert all(fight.party[1].id in fight.dropped and fight.party[1].hp > 0 for fight in played)
    assert not [it for fight in played for round, it in by_round(fight, events.SlotSpent) if 5 < round < 9]


@STYLES
@pytest.mark.parametrize("side", ["party", "foes"])
def test_the_surprised_lose_their_first_turn_in_2014(style, side):
    start = adventure(surprised=side, edition=2014, foes=["2 stone golem"], tactics={"style": style, "distance": 5})
    acts = by_round(Stage(start, ruleset("standard", {"edition": "2014"})).play(1, 1, True), events.Used)
    assert min(round for round, event in acts if event.who.side == side) == 2
    assert min(round for round, event in acts if event.who.side != side) == 1


def test_the_surprised_roll_with_disadvantage_in_2024():
    rolls = happened(fights(adventure(surprised="foes"), count=1), events.RolledInitiative)
    assert [it.who.name for it in rolls if it.test.two_dice and it.who.side == "foes"] == ["Ogre"]


@STYLES
def test_a_lair_and_a_hazard_strike_the_party_and_are_never_struck(style):
    played = fights(adventure(foes=[QUEEN], hazards=[DARTS, "The bell tolls"], tactics=style), count=5)
    for name in ("Coals rain down", "Smoke billows around", "Darts"):
        assert {target.side for event in used(played, name) for target in event.targets} == {"party"}
    assert not [it for it in happened(played, events.Damaged, aftermath=True) if it.who.is_hazard]
    for fight in played:
        lair = [event.action.name for _, event in by_round(fight, events.Used) if event.who.name == "Lair"]
        assert all(one != following for one, following in pairwise(lair))
        after = fight.scene.events[fight.ended_at :]
        assert not [it for it in after if isinstance(it, events.TurnBegan) and it.who.is_hazard]
    assert not used(fights(adventure(foes=[QUEEN | {"lair": False}]), count=2), "Coals rain down")


def test_mythic_actions_wait_for_the_second_phase():
    played = fights(adventure(foes=[QUEEN | {"legendary_actions": []}]), count=10)
    assert used(played, "Flare")
    for fight in played:
        told = [it for it in fight.scene.events if isinstance(it, events.Rose) or it in used([fight], "Flare")]
        assert [isinstance(it, events.Rose) for it in told] == [at == 0 for at in range(len(told))]


@STYLES
def test_a_boss_fights_on_as_what_it_becomes(style):
    start = adventure(foes=[{"monster": "cultist", "becomes": "aboleth"}], tactics=style)
    played = fights(start, count=3)
    assert used(played, "Tentacle")
    assert rating(start).xp == 25 + 5900


def test_a_file_reads_back_the_same():
    start = adventure(
        surprised="party",
        allies=["2 guard (round 2)"],
        foes=[QUEEN | {"lair": "no", "round": 3}, {"monster": "cultist", "becomes": brute("Husk", becomes="rat")}],
        hazards=[DARTS | {"round": 2}, "The bell tolls", {"name": "Blade", "attacks": [{"bonus": 3, "damage": "1d8"}]}],
    )
    again = encounter_from(load_yaml(to_yaml(start)))
    assert again == start


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"surprised": "goblins"}, "party or foes"),
        ({"foes": [{"monster": "ogre", "round": 0}]}, "round must be a whole number from 1 to 100"),
        ({"party": ["cleric 5 in round 2"]}, "No one of the party is there"),
        ({"allies": ["nonesuch"]}, "In allies, entry 1"),
        ({"hazards": [{"init": 3}]}, "In hazards, entry 1: Write it like"),
        ({"hazards": [{"name": "Fog", "init": "first"}]}, "such as 20"),
        ({"hazards": ["Fog"] * 21}, "20 hazards at most"),
    ],
)
def test_a_mistake_in_a_file_is_named(given, complaint):
    with pytest.raises(LastGaspError, match=complaint):
        adventure(**given)


def test_a_creature_cannot_become_itself_for_ever():
    husk = brute("Husk")
    husk["becomes"] = husk
    with pytest.raises(LastGaspError, match="at most 5 forms"):
        adventure(foes=[husk])


def test_in_a_day_allies_and_hazards_stay_with_their_own_fight():
    first = {"foes": ["rat", "rat in round 4"], "allies": ["guard"], "hazards": [DARTS], "surprised": "party"}
    march = March(day_from({"party": PARTY, "steps": [first, "rat"]}), ruleset("standard"))
    scene = march.dawn.copy()
    scene.watched = True
    legs = march.walk(scene, 1, 1)
    assert next(legs).rounds >= 4
    assert {it.who.name for it in scene.events if isinstance(it, events.TurnBegan)} >= {"Guard", "Darts"}
    assert len(scene.creatures) == len(PARTY)


def test_rebalancing_keeps_the_staging_and_says_which_wave_changes():
    start = adventure(foes=["2 wolf", "3 wolf in round 2"], hazards=[DARTS], surprised="party")
    easier = by_count(start, harder=False)[0]
    assert changes(start, easier) == ["Wolf (round 2): 2 instead of 3"]
    assert (easier.hazards, easier.surprised) == (start.hazards, "party")
    assert [group.round for group in with_hp(start, 2).foes] == [1, 2]
