"""What the stakes promise is what comes of playing the choice at the table."""

from collections import Counter
from itertools import product

import pytest
from tables import KIRA, OGRE, Sitting

from lastgasp.forecast.odds import outlook
from lastgasp.narration.stakes import what_it_buys, what_marks_cost
from lastgasp.rules.measures import measure_called
from lastgasp.table.stakes import chance_to_die
from lastgasp.table.stakes.rescues import rescues
from lastgasp.table.stakes.saves import stakes_of
from lastgasp.table.stakes.ways_out import ways_out


def to_die(futures):
    return chance_to_die(futures, lambda creature, suppose: suppose(creature))


def creature(table, name):
    return next(it for it in table.table.state.scene.everyone if it.name == name)


def played_out(table, line, regroup=False):
    """Kira's chance to die after a line, and after every way to roll what it leaves owed."""
    table.do(line)
    if table.owed:
        sides = table.table.state.prompts()[0].question.roll.sides
        rolls = Counter(" ".join(map(str, sorted(faces))) for faces in product(*[range(1, it + 1) for it in sides]))
        dead = sum(ways * played_out(table, f"roll {faces}", regroup) for faces, ways in rolls.items()) / rolls.total()
    else:
        dead = outlook(creature(table, "Kira"), regroup).dead
    table.do(*["undo"] * len(line.split(";")))
    return dead


def for_kira(table, helper):
    kira = creature(table, "Kira")
    return rescues(creature(table, helper), [kira], table.table.state.scene)[kira]


def saves(table, knows_all=True):
    state = table.table.state
    return {it.label: it for it in stakes_of(state.prompts()[0], state, knows_all)}


def words(table, knows_all=True):
    return {label: stake.does for label, stake in saves(table, knows_all).items()}


@pytest.mark.parametrize("rules", ["desperation", "standard"])
@pytest.mark.parametrize("name", ["Healing Word", "Spare the Dying", "First aid", "Aid"])
def test_a_rescue_has_the_odds_that_playing_it_gives(rules, name):
    table = Sitting(f"rules {rules}; auto hours", KIRA, "add Mira cleric 3 init=30", OGRE, "next; hit Kira 55")
    found = for_kira(table, "Mira")
    (rescue,) = [it for it in found if it.action.name == name]
    assert rescue.is_possible
    assert to_die(rescue.futures) == pytest.approx(played_out(table, f"{rescue.line} on Kira"))
    assert to_die(rescue.futures) < outlook(creature(table, "Kira")).dead


def test_rescues_are_listed_out_of_turn_but_not_once_the_slots_are_gone():
    table = Sitting(KIRA, "add Mira cleric 1 init=1", OGRE, "hit Kira 40; next")

    def listed():
        found = for_kira(table, "Mira")
        return {it.action.name: it.is_possible for it in found}

    assert listed()["Healing Word"] is False
    table.do("cast Mira 1; cast Mira 1")
    assert listed().keys() == {"Spare the Dying", "First aid"}


def test_lay_on_hands_spends_just_enough():
    table = Sitting(KIRA, "add Pal paladin 5", "hit Kira 42")
    found = for_kira(table, "Pal")
    table.do(next(it.line for it in found if it.action.name == "Lay on Hands") + " on Kira")
    table.has("Kira", hp=1)  # -12 + 2 × 7, halved


@pytest.mark.parametrize("failures", [0, 2])
def test_the_ways_out_have_the_odds_that_playing_them_gives(failures):
    small = "add Kira hero hp=12 con=+1 dice=2d4 init=20"
    table = Sitting(
        "rules both", small, OGRE, f"next; engage Kira with ogre; hit Kira 19; set Kira failures={failures}"
    )
    ways = ways_out(creature(table, "Kira"), table.table.state)
    assert to_die(ways.stay) == pytest.approx(played_out(table, "hit Kira 3", regroup=True))
    assert to_die(ways.regroup) == pytest.approx(played_out(table, "regroup Kira away", regroup=True))
    dashing = played_out(table, "measure Kira dash; regroup Kira away", regroup=True)
    assert to_die(ways.escape_and_regroup) == pytest.approx(dashing)
    assert to_die(ways.regroup) < to_die(ways.regroup_hit) <= to_die(ways.stay)


def test_one_who_has_disengaged_fears_no_blow_and_needs_no_dash():
    table = Sitting("rules both", KIRA, OGRE, "next; engage Kira with ogre; hit Kira 35; measure Kira dash")
    ways = ways_out(creature(table, "Kira"), table.table.state)
    assert (ways.regroup_hit, ways.escape) == ([], None)


def test_a_desperation_save():
    table = Sitting(KIRA, "hit Kira 42; set Kira failures=2; next")
    assert words(table) == {
        "A 20": "Ends between -6 and 6 HP with a Hit Die.",
        "Success": "Up to -8 HP.",
        "Failure": "That makes 3 failures, unconscious.",
        "A 1": "That makes 4 failures: bleeding out, unconscious.",
    }
    for label, face in (("A 20", "20; choose spend"), ("Success", 10), ("Failure", 9), ("A 1", 1)):
        table.do("auto hours")
        assert to_die(saves(table)[label].futures) == pytest.approx(played_out(table, f"roll {face}"))


def test_a_last_death_save():
    table = Sitting("rules standard", KIRA, "hit Kira 30; set Kira failures=2 successes=2; next")
    natural_20, *others = words(table).values()
    assert natural_20.startswith("Up to 1 HP, awake")
    assert others == ["That makes 3 successes, stable.", "Death.", "Death."]


def test_concentration_and_a_save_that_ends_a_condition():
    table = Sitting(KIRA, "concentrate Kira Bless; hit Kira 3")
    assert words(table) == {"Success": "No change.", "Failure": "Bless ends."}
    table.do("roll 20; next; condition Kira poisoned save=con dc=12; force next")
    assert words(table, knows_all=False) == {"Success": "Poisoned ends.", "Failure": "No change."}


def test_a_player_is_not_told_what_a_foes_effect_would_do():
    table = Sitting(KIRA, "hit Kira 37 fire save=dex dc=15")
    assert words(table) == {
        "Success": "18 damage, down to 12 HP.",
        "Failure": "37 damage, down to -7 HP, in Desperation.",
    }
    assert words(table, knows_all=False) == {"Success": "Half damage.", "Failure": "Full damage."}
    table.do("waive; add ghoul; use ghoul claw on Kira; roll 19; roll total 3")
    assert words(table)["Failure"] == "Paralyzed."
    assert words(table, knows_all=False)["Failure"] == "It takes hold."


def test_a_failure_is_described_as_it_stands_though_it_could_be_rerolled():
    table = Sitting("add Kira fighter 9; hit Kira 20 save=dex dc=15")
    assert words(table)["Failure"].startswith("20 damage")


def test_a_save_on_which_nothing_hangs_has_no_stakes():
    assert words(Sitting(KIRA, "save Kira con dc=12")) == {}


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("dash", "That is 30 ft more at your speed now, and no opportunity attacks."),
        ("max-damage", "Your Greatsword would deal 16, in place of about 11."),
        ("action", "That is 2 more attacks."),
    ],
)
def test_a_measure_in_the_heros_own_numbers(name, says):
    kira = creature(Sitting("rules both; add Kira fighter 5"), "Kira")
    assert what_it_buys(kira, measure_called(name, kira.rules)) == says


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("rules measures", "until a long rest. Beware a third: drop to 0 HP with three, and you are dead."),
        ("rules both; set Kira marks=2", "That makes three: drop to 0 HP with three, and you are unconscious."),
        ("rules both; hit Kira 31; set Kira failures=2", "You fall unconscious as this turn ends."),
    ],
)
def test_what_a_mark_costs(script, says):
    assert what_marks_cost(creature(Sitting(KIRA, script), "Kira"), 1).endswith(says)
