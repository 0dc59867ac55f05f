from random import Random
from statistics import fmean

import pytest
from simulated import PARTY, encounter

from lastgasp.errors import LastGaspError
from lastgasp.forecast.day import Day, Stock
from lastgasp.forecast.day.march import Leg, March
from lastgasp.forecast.study import Design
from lastgasp.forecast.study.design import RUNGS, SHAPES, Casting, Setting, budget
from lastgasp.forecast.study.findings import bootstrap, levels_harder
from lastgasp.forecast.study.trials import fights_until, offering
from lastgasp.rules import ruleset
from lastgasp.rules.state import events


def test_the_ladder_is_the_books_budgets_and_goes_on_both_ways():
    assert [round(budget(5, rung)) for rung in RUNGS] == [889, 1333, 2000, 3000, 4400, 6600, 9900, 14850]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("level", [1, 9])
def test_no_encounter_is_over_its_budget_and_most_nearly_fill_it(level, shape):
    casting = Casting(Setting(level, shape, "typical", "seed"))
    foes = [(rung, casting.encounter(rung).foes[0]) for rung in RUNGS for _ in range(20)]
    shares = [group.count * group.block.xp / budget(level, rung) for rung, group in foes]
    assert max(shares) <= 1 and fmean(shares) > 0.7
    assert SHAPES[shape] == (min(group.count for _, group in foes), max(group.count for _, group in foes))
    assert all(group.block.items for group in casting.party)


def test_a_smaller_study_is_a_part_of_a_larger_one():
    assert set(Design(2, levels=(5,)).settings()) < set(Design(3).settings())
    assert len({setting.seed for setting in Design(3).settings() + Design(3, seed=2).settings()}) == 2 * 9 * 18


@pytest.mark.parametrize(
    "wrong", [{"parties": 201}, {"levels": (21,)}, {"levels": ()}, {"shapes": ("mob",)}, {"tempers": ()}, {"seed": -1}]
)
def test_a_design_that_cannot_be_run_is_refused(wrong):
    with pytest.raises(LastGaspError):
        Design(**wrong)


@pytest.mark.parametrize(("observed", "shift"), [(4, 0), (6, 0.5), (8, 1), (20, 2.25), (99, 3), (3, -0.5), (0, -2)])
def test_a_figure_is_placed_on_the_ladder_of_standard_rules(observed, shift):
    assert levels_harder(lambda rung: 4 * 2**rung, observed) == pytest.approx(shift)


def test_no_deaths_under_either_rules_is_no_change():
    assert levels_harder(lambda rung: max(0, rung - 1), 0) == 0


def test_the_bootstrap_agrees_with_the_normal_interval_for_a_mean():
    draw = Random(1)
    parties = [{"x": draw.gauss(10, 2)} for _ in range(100)]
    found = bootstrap(parties, lambda means: {("all", "x"): means["x"]})["all"]["x"]
    assert found.mean == pytest.approx(fmean(party["x"] for party in parties), abs=1e-4)
    assert found.high - found.low == pytest.approx(2 * 1.96 * 2 / 10, rel=0.2)


def test_the_bootstrap_keeps_a_partys_figures_together():
    parties = [{"before": before, "after": before + 1} for before in range(50)]
    found = bootstrap(parties, lambda means: {("all", "change"): means["after"] - means["before"]})["all"]["change"]
    assert (found.low, found.high) == (1, 1)


def test_fights_are_counted_until_something_runs_out():
    def leg(rounds, *short, through=True):
        return Leg(through, rounds, Stock(*[0] * 7), tuple((what, "Kira") for what in short))

    legs = [leg(3), leg(0, "hit_dice"), leg(4, "hit_dice", "slots"), leg(2), leg(5, "lives", through=False)]
    found = {what: fights_until(what, legs) for what in ("anything", "hit_dice", "slots", "hp", "lives")}
    assert found == {"anything": 1, "hit_dice": 1, "slots": 2, "hp": 3, "lives": 3}


@pytest.mark.parametrize("offer", [{}, {"plus5": 2}, {"reroll": 1}, {"action": 3}])
def test_only_the_measure_on_sale_is_bought_and_at_its_cost(offer):
    fight = encounter(PARTY, ["2 troll", "2 ogre"], measures="reckless")
    march = March(Day(fight.party, (fight,)), offering(ruleset("both"), offer))
    bought = set()
    for number in range(60):
        scene = march.dawn.copy()
        scene.watched = True
        list(march.walk(scene, 1, number))
        bought |= {(it.measure.name, it.measure.cost) for it in scene.events if isinstance(it, events.Bought)}
    assert bought == set(offer.items())
