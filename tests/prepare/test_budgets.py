import pytest

from lastgasp.forecast.budgets import adjusted_xp, budgets, label_for, one_higher, rating
from lastgasp.forecast.sim import encounter_from

FOUR = ["fighter 5", "cleric 5", "rogue 5", "wizard 5"]


def test_a_mixed_party_adds_up_its_members_budgets():
    assert budgets([3, 3, 3, 2], 2014) == {"Easy": 275, "Medium": 550, "Hard": 825, "Deadly": 1400}
    assert budgets([1, 20], 2024) == {"Low": 6450, "Moderate": 13275, "High": 22100}


@pytest.mark.parametrize(
    ("xp", "label"), [(0, "Low"), (2000, "Low"), (2001, "Moderate"), (4400, "High"), (4401, "Beyond High")]
)
def test_a_2024_budget_is_a_ceiling(xp, label):
    assert label_for(xp, [5] * 4, 2024) == label


@pytest.mark.parametrize(
    ("xp", "label"), [(999, "Trivial"), (1000, "Easy"), (2999, "Medium"), (4400, "Deadly"), (99999, "Deadly")]
)
def test_a_2014_threshold_is_a_floor(xp, label):
    assert label_for(xp, [5] * 4, 2014) == label


@pytest.mark.parametrize(
    ("foes", "heroes", "times"),
    [
        (1, 4, 1),
        (2, 4, 1.5),
        (3, 3, 2),
        (6, 5, 2),
        (7, 4, 2.5),
        (14, 4, 3),
        (15, 4, 4),
        (1, 6, 0.5),
        (1, 2, 1.5),
        (15, 1, 5),
    ],
)
def test_only_2014_multiplies_for_numbers(foes, heroes, times):
    assert adjusted_xp([100] * foes, heroes, 2014) == 100 * foes * times
    assert adjusted_xp([100] * foes, heroes, 2024) == 100 * foes


def test_the_troll_bridge_by_both_books():
    new, old = (rating(encounter_from({"party": FOUR, "foes": ["troll", "2 ogre"]}, year)) for year in (2024, 2014))
    assert (new.xp, new.label, new.one_higher) == (2700, "Moderate", "High")
    assert (old.xp, old.label, old.one_higher) == (5400, "Deadly", "Beyond Deadly")


def test_nothing_is_higher_than_the_top():
    assert one_higher("Beyond High", 2024) == "Beyond High"


def test_a_foe_without_xp_leaves_the_book_silent():
    assert rating(encounter_from({"party": FOUR, "foes": ["ogre", {"name": "Thing", "hp": 9, "ac": 10}]})) is None


@pytest.mark.parametrize(("cr", "xp"), [(0, 10), ("1/8", 25), ("1/2", 100), (1, 200), (12, 8400), (30, 155000)])
def test_a_challenge_rating_stands_for_its_xp(cr, xp):
    assert rating(encounter_from({"party": FOUR, "foes": [{"name": "Thing", "hp": 9, "cr": cr}]})).xp == xp
