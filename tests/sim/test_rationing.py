from lastgasp.forecast.sim import encounter_from, simulate
from lastgasp.rules import ruleset


def test_a_warlock_casts_however_long_the_day():
    party = [{"class": "warlock 5", "hp": 500}]  # so that no one is ever down, which ends all saving
    fight = encounter_from({"party": party, "foes": ["3 ogre"], "tactics": {"ration": 6}})
    assert simulate(fight, ruleset("standard"), fights=10, seed=1).spent["slots"].mean == 1
