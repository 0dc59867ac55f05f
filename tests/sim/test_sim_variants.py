"""Tactics follow a table's variant."""

from collections import Counter
from itertools import pairwise

import pytest
from helpers import OUR_TABLE
from simulated import brute, encounter, happened

from lastgasp.forecast.battle.house import House
from lastgasp.forecast.sim.stage import Stage
from lastgasp.rules import ruleset
from lastgasp.rules.presets import switched, with_own_measures
from lastgasp.rules.state import events


def fights(rules, **tactics):
    stage = Stage(encounter(["fighter 3", "rogue 3"], [brute("Brute", 60, 7, "2d8+4")], **tactics), rules)
    return [stage.play(1, number, watched=True) for number in range(1, 121)]


def bought(rules, **tactics):
    return Counter(event.measure.name for event in happened(fights(rules, **tactics), events.Bought))


def test_a_variant_is_played_by_its_own_dc_and_tiers():
    played = fights(OUR_TABLE)
    saves = [it for it in happened(played, events.Tested, aftermath=True) if it.test.kind == "bare"]
    assert {it.result.passed for it in saves if it.result.face in (10, 11)} == {False}
    logs = [fight.scene.events for fight in played]
    felled = [it for log in logs for it, after in pairwise(log) if isinstance(after, events.FellUnconscious)]
    assert min(it.total for it in felled if isinstance(it, events.Failed)) == 4
    assert (House(OUR_TABLE).falters_at, House(ruleset()).falters_at) == (3, 2)


def test_heroes_buy_an_own_measure_as_freely_as_their_habit_has_it():
    counts = [bought(OUR_TABLE, measures=habit)["brace"] for habit in ("never", "careful", "reckless")]
    assert 0 == counts[0] < counts[1] < counts[2]


@pytest.mark.parametrize("useless", [{"temp-hp": 1}, {"ac": -2}, {"note": "Sing"}])
def test_nobody_buys_what_is_not_worth_a_mark(useless):
    assert bought(with_own_measures(OUR_TABLE, {"dud": {"cost": 1, **useless}}), measures="reckless")["dud"] == 0


def test_a_cheaper_extra_action_takes_the_place_of_the_authors():
    counts = bought(with_own_measures(OUR_TABLE, {"surge": {"cost": 1, "actions": 1}}), measures="reckless")
    assert counts["surge"] > counts["action"] == 0


def test_a_banned_measure_is_never_bought():
    assert bought(ruleset("both"), measures="reckless")["plus5"] > 0
    assert bought(switched(ruleset("both"), {"cost.plus5": "off"}), measures="reckless")["plus5"] == 0
