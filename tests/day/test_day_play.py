from dataclasses import replace

import pytest
from simulated import PARTY, brute

from lastgasp.forecast.batches import OutOfRange
from lastgasp.forecast.day import day_from, narrow_day, replay_day, simulate_day, summary
from lastgasp.forecast.day.march import March
from lastgasp.forecast.day.upkeep import move_on, patch_up, take_short_rest
from lastgasp.forecast.sim import Workers, simulate
from lastgasp.rules import Seeded, hurt, ruleset
from lastgasp.rules.mechanics.lasting import inflict
from lastgasp.rules.mechanics.life import fall_unconscious
from lastgasp.rules.presets import PRESETS
from lastgasp.rules.state.effects import Effect, Lasting
from lastgasp.rules.state.hit import Hit
from lastgasp.sheets.heroes import CLASSES

STRAW = {"foes": [{"name": "Straw man", "hp": 1, "ac": 1, "minion": True}]}
DOOM = {"foes": [brute("Doom", hp=5000, bonus=30, damage="900")]}


def day(steps, party=PARTY, **more):
    return day_from({"party": party, "steps": steps, **more})


def report(steps, party=PARTY, rules="desperation", days=20, switches=None, **more):
    return simulate_day(day(steps, party, **more), ruleset(rules, switches), days, seed=1)


def left(report, what):
    return [step.left[what].mean for step in report.steps]


def camp(party, rules="desperation"):
    march = March(day([STRAW], party), ruleset(rules))
    scene = march.dawn.copy()
    scene.fate = Seeded(1)
    return scene, march.arena.library, scene.side("party")


def test_wounds_last_until_a_rest_and_a_short_rest_pays_in_hit_dice():
    played = report([STRAW, STRAW, "short rest", "long rest"], [brute("Kira", hp="5/40", bonus=20)])
    hp, dice = left(played, "hp"), left(played, "hit_dice")
    assert hp[:2] == [5, 5] and 28 < hp[2] <= 40 and hp[3] == 40
    assert dice[:2] == [5, 5] and dice[2] < 2 and dice[3] == 5


def test_a_long_rest_in_2014_returns_half_the_hit_dice():
    hero = brute("Kira", hp="1/400", bonus=20)
    played = report([STRAW, "short rest", "long rest"], [hero], switches={"edition": "2014"})
    assert left(played, "hit_dice") == [5, 0, 2]


def test_marks_outlast_a_short_rest_but_not_a_long_one():
    steps = [{"foes": [brute("Thug")]}, "short rest", "long rest"]
    played = report(steps, [brute("Kira", hp="150/400")], "measures", tactics="reckless")
    marks = left(played, "marks")
    assert marks[0] > 0 and marks == [marks[0], marks[0], 0]


def test_exhaustion_is_carried_and_a_long_rest_lifts_one_level():
    played = report([STRAW, "short rest", "long rest"], [brute("Kira", bonus=20, exhaustion=3)])
    assert left(played, "exhaustion") == [3, 3, 2]


def test_gritty_days_gather_exhaustion():
    assert left(report(["troll, 2 ogre"], rules="gritty"), "exhaustion")[0] > 0


def test_a_party_that_plans_ahead_has_more_slots_after_its_first_fight():
    steps = ["3 ogre", STRAW, STRAW, STRAW]
    assert left(report(steps), "slot_levels")[0] > left(report(steps, ration=1), "slot_levels")[0] + 3


def test_the_ration_is_the_fights_until_the_next_long_rest():
    week = day(["ogre", "short rest", "ogre", "ogre", "long rest", "ogre"])
    assert [week.ration_at(place) for place in (0, 2, 3, 5)] == [3, 2, 1, 1]
    assert [replace(week, ration=2).ration_at(place) for place in (0, 2, 3, 5)] == [2, 2, 1, 1]


def test_a_day_of_one_fight_agrees_with_the_simulator():
    duel = day([{"foes": [brute("Thug")]}], [brute("Kira")], tactics="brawl")
    ours = simulate_day(duel, ruleset("standard"), 800, seed=1)
    theirs = simulate(duel.fights[0], ruleset("standard"), 800, seed=2)
    assert ours.finish.mean == pytest.approx(theirs.win.mean, abs=0.07)
    assert ours.any_death.mean == pytest.approx(theirs.any_death.mean, abs=0.07)
    assert ours.steps[0].rounds.mean == pytest.approx(theirs.rounds.mean, abs=0.3)


def test_a_defeat_ends_the_day():
    played = report([STRAW, DOOM, "short rest", STRAW], [brute("Kira", bonus=20)])
    assert [step.through.mean for step in played.steps] == [1, 0, 0, 0]
    assert [step.any_death.mean for step in played.steps] == [0, 1, 1, 1]
    assert played.fights_won.counts == {1: 20} and played.deaths["Kira"].mean == 1
    assert played.steps[3].left == {} and played.steps[3].rounds is None
    first = played.runs_out[0]
    assert (first.what, first.first.mean, first.step, first.who) == ("lives", 1, 2, "Kira")


def test_what_runs_out_first_is_told_apart_from_what_runs_out_later():
    played = report([STRAW, "short rest", STRAW, DOOM], [brute("Kira", hp="201/400", bonus=20)])
    found = {it.what: (it.first.mean, it.ever.mean, it.step) for it in played.runs_out}
    assert found["hit_dice"] == (1, 1, 2) and found["lives"] == (0, 1, 4) and found["slots"] == (0, 0, None)
    assert summary(played) == (
        "The party gets through on 0% of days, and someone dies on 100%. "
        "Hit Dice run out first most often (100% of days), usually Kira's."
    )


def test_no_one_runs_out_of_what_they_never_had():
    played = report([STRAW], [{"name": "Kira", "hp": 30, "attacks": [{"bonus": 9, "damage": "5"}]}])
    assert played.nothing_runs_out.mean == 1 and summary(played).endswith("Nothing runs out.")


def test_a_scratch_is_not_worth_a_hit_die():
    scene, _, (scratched, hurt_badly) = camp([brute("Kira", hp="33/40"), brute("Wren", hp="32/40")])
    take_short_rest(scene)
    assert (len(scratched.hit_dice), len(hurt_badly.hit_dice)) == (5, 4)


def test_the_bloodied_are_healed_before_a_fight_without_slots_if_possible():
    scene, library, (paladin, wren) = camp(["paladin 5", brute("Wren", hp="10/40")])
    patch_up(scene, library, fights_ahead=2)
    assert wren.hp == 35 and paladin.slots == paladin.sheet.slots


def test_slots_are_kept_for_the_fights_ahead_unless_someone_needs_waking():
    scene, library, (druid, wren) = camp([{"class": "druid 1", "spells": ["cure wounds"]}, brute("Wren", hp="1/400")])
    patch_up(scene, library, fights_ahead=1)
    assert druid.slots == (1,)
    fall_unconscious(wren, "asleep", scene)
    patch_up(scene, library, fights_ahead=9)
    assert wren.conscious and druid.slots == (0,)


def test_what_a_save_can_end_is_shaken_off_between_fights():
    scene, _, (kira,) = camp([brute("Kira")])
    inflict(kira, Lasting(Effect("held", incapacitated=True), save="con", dc=15), scene)
    assert move_on(scene) and kira.can_act


def test_the_party_waits_for_the_last_save_of_a_friend_it_cannot_help():
    scene, _, (kira, _) = camp([brute("Kira"), brute("Wren")])
    kira.hp = 1
    hurt(kira, Hit({"fire": 20}), scene)
    assert kira.in_peril and move_on(scene) and not kira.in_peril


@pytest.mark.parametrize("preset", PRESETS)
def test_every_class_gets_to_the_end_of_a_rough_day_one_way_or_another(preset):
    steps = ["short rest", "3 ghoul, 2 wight", "cockatrice, basilisk", "short rest", "2 specter", "long rest", "troll"]
    for four in (CLASSES[:4], CLASSES[4:8], CLASSES[8:]):
        played = report(steps, [f"{name} 4" for name in four], preset, days=3)
        chances = [step.through.mean for step in played.steps]
        assert chances[0] == 1 and chances == sorted(chances, reverse=True)


def test_a_seed_gives_the_same_report_on_any_number_of_cores():
    plan, rules, heard = day(["2 ogre", "short rest", "6 wolf"]), ruleset("both"), []
    alone = simulate_day(plan, rules, 70, seed=5, progress=heard.append)
    with Workers(2) as workers:
        reports = list(narrow_day(plan, rules, 70, seed=5, jobs=workers))
    assert reports[-1] == alone and reports[0].days < 70
    assert sum(heard) == 70 and len(heard) > 1
    assert simulate_day(plan, rules, 5, seed=6).steps != simulate_day(plan, rules, 5, seed=5).steps


def test_a_replay_tells_the_day_that_was_counted():
    plan = day(["troll", "short rest", "2 troll"], ["fighter 5", "cleric 5"])
    for seed in range(6):
        counted = simulate_day(plan, ruleset(), 1, seed)
        log = [line.text for line in replay_day(plan, ruleset(), seed, 1)]
        assert (log[-1] == "The party gets no farther.") == (not counted.finish.mean)
        fought = sum(step.rounds.mean for step in counted.steps if step.rounds)
        assert fought <= sum(line.startswith("Round ") for line in log) and log[0] == "Step 1: Troll"


@pytest.mark.parametrize(("days", "seed"), [(0, 1), (10**7, 1), (5, -1), (5, 2**60)])
def test_days_and_seeds_have_limits(days, seed):
    with pytest.raises(OutOfRange):
        simulate_day(day(["ogre"]), ruleset(), days, seed)


def test_a_hero_who_is_raised_goes_on_and_the_death_still_counts():
    party = [{"class": "cleric 5", "spells": ["revivify", "sacred flame"], "hp": 500}, brute("Kira", hp=1)]
    played = report([{"foes": [brute("Ogre", hp=25, damage="20")]}, STRAW], party, "standard")
    assert played.any_death.mean == played.deaths["Kira"].mean > 0.3
    assert left(played, "heroes")[-1] > 1.9
