import json
import pickle
from dataclasses import replace
from math import sqrt

import pytest
from simulated import EXAMPLES, PARTY, brute, encounter

from lastgasp.forecast.batches import OutOfRange
from lastgasp.forecast.estimates import chance, spread
from lastgasp.forecast.figures import share
from lastgasp.forecast.odds import exact_outlook
from lastgasp.forecast.sim import (
    MOST_FIGHTS,
    Arena,
    Moment,
    Tactics,
    Workers,
    cost_to,
    is_compiled,
    narrow,
    read_encounter,
    replay,
    simulate,
)
from lastgasp.forecast.sim.stage import Stage
from lastgasp.rules import Hit, Seeded, end_fight, hurt, next_turn, ruleset, use
from lastgasp.rules.mechanics.life import finish_off

DESPERATION = ruleset("desperation")


def moment_of(scene, start):
    blocks = [group.block for group in (*start.party, *start.foes) for _ in range(group.count)]
    return Moment.of(scene, dict(zip(scene.creatures, blocks, strict=True)), start.tactics)


# From a separate implementation, over 60,000 fights each.
@pytest.mark.parametrize(
    ("file", "preset", "win", "rounds"),
    [
        ("brawl-troll-minions.yaml", "standard", 0.563, 6.77),
        ("brawl-troll.yaml", "desperation", 0.66, 12.37),
        ("brawl-goblins.yaml", "standard", 0.979, 4.95),
    ],
)
def test_brawls_agree_with_a_separate_implementation(file, preset, win, rounds):
    fights = 2000 if is_compiled() else 200
    report = simulate(read_encounter(EXAMPLES / file), ruleset(preset), fights, seed=1)
    assert report.win.mean == pytest.approx(win, abs=3.5 * sqrt(win * (1 - win) / fights))
    assert report.rounds.mean == pytest.approx(rounds, rel=0.05)


@pytest.mark.parametrize("preset", ["standard", "desperation", "gritty", "measures", "both"])
def test_a_hero_left_alone_dies_as_often_as_the_exact_odds_say(preset):
    start = encounter([brute("Kira", hp=20)], [brute("Ogre")], style="brawl")
    scene = start.scene(ruleset(preset))
    kira, ogre = scene.creatures.values()
    finish_off(ogre, scene)
    hurt(kira, Hit({"fire": 28}), scene)
    exact = float(exact_outlook(kira)["dead"])
    report = simulate(moment_of(scene, start), ruleset(preset), 1500, seed=1)
    assert 0.1 < exact < 0.9
    assert report.any_death.mean == pytest.approx(exact, abs=3.5 * sqrt(exact * (1 - exact) / 1500))


def test_a_seed_gives_the_same_report_on_any_number_of_cores():
    start = encounter(PARTY, [brute("Giant", hp=90, damage="4d8", count=3)], measures="reckless", morale="flee")
    alone = simulate(start, ruleset("both"), 40, seed=7)
    with Workers(2) as workers:
        assert json.dumps(simulate(start, ruleset("both"), 40, 7, workers).as_json()) == json.dumps(alone.as_json())
        assert simulate(start, ruleset("both"), 40, 8, workers).rounds != alone.rounds


def test_watching_a_fight_does_not_change_it():
    stage = Stage(encounter(PARTY, ["2 troll", "mage"], measures="reckless"), ruleset("both"))
    for number in range(1, 11):
        seen, unseen = (stage.play(3, number, watched).scene for watched in (True, False))
        assert [(it.hp, it.slots) for it in seen.creatures.values()] == [
            (it.hp, it.slots) for it in unseen.creatures.values()
        ]


def test_estimates_narrow_to_the_full_report():
    start = read_encounter(EXAMPLES / "brawl-troll.yaml")
    reports = list(narrow(start, ruleset("standard"), 150, seed=2))
    assert reports[0].fights < 30
    assert reports[0].win.high - reports[0].win.low > reports[-1].win.high - reports[-1].win.low
    assert reports[-1] == simulate(start, ruleset("standard"), 150, seed=2)


def test_progress_adds_up_to_the_fights():
    steps = []
    simulate(encounter([brute("Kira")], [brute("Ogre")]), DESPERATION, 100, progress=steps.append)
    assert len(steps) > 1 and sum(steps) == 100


def test_the_worst_fight_replays_with_the_most_deaths():
    start = read_encounter(EXAMPLES / "brawl-troll.yaml")
    report = simulate(start, ruleset("standard"), 100, seed=4)
    stage = Stage(start, ruleset("standard"))
    worst = stage.play(4, report.worst_fight)
    assert sum(hero.dead for hero in worst.party) == max(report.deaths.counts) > 0
    assert stage.play(4, report.typical_fight).result == "win"
    log = [line.text for line in replay(start, ruleset("standard"), 4, report.worst_fight)]
    assert f"The party falls in round {worst.rounds}." in log


def test_a_fight_that_no_one_can_win_is_a_stalemate():
    wall = {"hp": 10, "ac": 10}
    report = simulate(encounter([{"name": "A", **wall}], [{"name": "B", **wall}]), DESPERATION, 3)
    assert (report.stalemate.mean, report.win.mean, report.wipe.mean) == (1, 0, 0)
    assert report.rounds.counts == {report.stalemate_after: 3}


def test_a_hero_can_bleed_to_death_after_a_win():
    stage = Stage(read_encounter(EXAMPLES / "brawl-troll.yaml"), DESPERATION)
    fights = [stage.play(1, number) for number in range(1, 31)]
    assert any(fight.result == "win" and any(hero.dead for hero in fight.party) for fight in fights)
    assert not any(hero.in_peril for fight in fights for hero in fight.party)


def test_a_hero_who_drops_and_is_healed_has_still_dropped():
    report = simulate(encounter([brute("Kira", hp="1/40"), "cleric 3"], ["ogre"]), ruleset("standard"), 60)
    kira = report.heroes[0]
    assert kira.drop.mean > kira.death.mean + 0.1


def test_a_forecast_plays_on_from_the_middle_of_a_fight():
    start = encounter(PARTY, ["2 troll"])
    scene = start.scene(DESPERATION)
    scene.fate = Seeded(1)
    fighter, cleric, *_ = scene.creatures.values()
    while next_turn(scene) is not cleric:
        pass
    use(cleric, next(it for it in cleric.sheet.actions if it.name == "Bless"), [fighter], scene)
    scene.settle()
    for hero in scene.side("party"):
        hurt(hero, Hit({"fire": hero.max_hp + 20}), scene)
        hurt(hero, Hit({"fire": 1}), scene)
    moment = pickle.loads(pickle.dumps(moment_of(scene, start)))

    thawed = moment.scene(DESPERATION)
    assert thawed.turn is thawed.creatures[cleric.id] and not thawed.turn.has_action
    assert thawed.creatures[fighter.id].has("bless") and len(thawed.owed) == len(scene.owed) > 0
    assert simulate(moment, DESPERATION, 100).any_death.low > simulate(start, DESPERATION, 100).any_death.high
    assert fighter.hp == -21


def test_a_party_can_be_carried_from_fight_to_fight():
    start = encounter(PARTY, ["2 ogre"])
    scene, arena = start.scene(ruleset("standard")), Arena(ruleset("standard"))
    wizard = scene.side("party")[3]
    fresh = wizard.copy()
    spent = []
    for seed in (1, 2):
        assert arena.play(scene, Tactics(ration=3 - seed), seed).result == "win"
        spent.append(cost_to(fresh, wizard).slot_levels)
        end_fight(scene)
        start.bring(scene, "foes")
    assert 0 < spent[0] < spent[1]


def test_the_partys_costs_are_its_heroes_added_up():
    report = simulate(encounter(PARTY, ["2 troll"], measures="reckless"), ruleset("both"), 30)
    for kind, spent in report.spent.items():
        assert 0 < spent.mean == pytest.approx(sum(hero.spent[kind].mean for hero in report.heroes), abs=1e-4)


def test_a_report_lists_what_it_left_out():
    odd = brute("Oddity", traits=[{"name": "Time Stop", "text": "When it takes damage, it rewinds the last round."}])
    assert simulate(encounter([brute("Kira")], [odd]), DESPERATION, 1).unmodelled == {"Oddity": ["Time Stop"]}


def test_a_report_owns_up_to_missing_numbers_that_desperation_needs():
    start = encounter([{"name": "Kira", "hp": 9, "ac": 12}], [brute("Ogre")])
    assert simulate(start, DESPERATION, 1).unmodelled == {
        "Kira": ["Constitution (not given, so 10)", "Hit Dice (not given)"]
    }
    assert simulate(start, ruleset("standard"), 1).unmodelled == {}


def test_a_tally_stops_growing():
    stage = Stage(encounter([brute("Kira", hp=8)], [brute("Rat", hp=4)], style="brawl"), ruleset("standard"))
    few, many = (len(pickle.dumps(stage.batch(1, range(1, fights)))) for fights in (200, 2000))
    assert many < 1.5 * few


def test_the_rules_that_are_played_are_those_given_and_not_their_presets():
    start = encounter([brute("Kira", hp=5)], [brute("Ogre")])
    merciless = replace(ruleset("standard"), dying=ruleset("standard").otherwise)
    report = simulate(start, merciless, 20)
    assert report.any_death == report.wipe != simulate(start, ruleset("standard"), 20).any_death


def test_a_rare_thing_is_never_written_as_impossible():
    assert [share(chance(times, 10_000)).split()[0] for times in (0, 1, 9999)] == ["0%", "<0.1%", ">99.9%"]


def test_intervals_match_the_textbook():
    never = chance(0, 100)
    assert (never.mean, never.low, never.high) == pytest.approx((0, 0, 0.037), abs=1e-3)
    half = chance(50, 100)
    assert (half.low, half.high) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    die = spread(dict.fromkeys(range(1, 11), 10))
    assert (die.mean, die.p10, die.median, die.p90) == (5.5, 1, 5, 9)
    assert die.high - die.mean == pytest.approx(1.96 * 2.8868 / 10, abs=1e-3)


@pytest.mark.parametrize(("fights", "seed"), [(0, 1), (MOST_FIGHTS + 1, 1), (1, -1), (1, 2**53)])
def test_fights_and_seeds_past_the_limits_are_refused(fights, seed):
    with pytest.raises(OutOfRange):
        simulate(encounter([brute("Kira")], [brute("Ogre")]), DESPERATION, fights, seed)


def test_more_hit_points_make_a_foe_harder():
    start = encounter([brute("Kira")], [brute("Ogre")])
    tough = replace(start, foes=(replace(start.foes[0], max_hp=120),))
    assert simulate(tough, DESPERATION, 60).win.high < simulate(start, DESPERATION, 60).win.low
