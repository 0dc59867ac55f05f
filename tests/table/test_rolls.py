import pytest
from tables import KIRA, OGRE, WREN, Sitting

from lastgasp.table import Table
from lastgasp.table.viewers import DM, Viewer


def test_creatures_answer_in_any_order_and_each_in_its_own():
    table = Sitting(KIRA, OGRE, "hit Kira 31; hit Ogre 61; hit Kira 3; hit Kira 22; hit Ogre 3")
    first, second, _ = table.owed
    assert "waits behind" in table.refuses(f"roll 10 to={second['id']}")
    table.do("roll Ogre 2")
    assert table.owed == [first, second]


def test_a_face_too_many_refuses_the_whole_line():
    assert "1 face more" in Sitting(KIRA, "hit Kira 31; hit Kira 3").refuses("roll 2 2")


def test_death_and_desperation_saves_need_the_face():
    for preset in ("standard", "desperation"):
        table = Sitting(f"rules {preset}", KIRA, "hit Kira 31; next")
        assert "needs the face" in table.refuses("roll total 15")
        assert "needs the face" in table.refuses("roll pass")


def test_a_death_save_takes_a_bonus_that_the_table_does_not_track():
    Sitting("rules standard", KIRA, "hit Kira 30; next; roll 8 bonus=2").has("Kira", successes=1)


def test_bless_owes_its_die_after_the_face():
    table = Sitting("rules standard", KIRA, "condition Kira bless; hit Kira 30; next; roll 8")
    assert table.owed[0]["roll"] == "d4"
    table.do("roll 2")
    table.has("Kira", successes=1)


def test_a_heal_between_the_answers_of_one_due_is_kept():
    table = Sitting(KIRA, "hit Kira 55; next; roll 20; heal Kira 2; choose spend; heal Kira 1; roll 3")
    table.has("Kira", hp=-25 + 4 + 2 + 4 + 6)


def test_each_answer_is_told_once():
    table = Sitting(KIRA, "hit Kira 55; next")
    assert table.do("roll 20") == ["Kira's desperation save: 20, a success."]
    assert table.do("choose keep") == ["The save regains double: -25 + 2×2 = -21 for Kira."]


def test_a_waived_roll_does_not_count():
    table = Sitting(KIRA, "hit Kira 37; next; waive")
    table.has("Kira", hp=-7, failures=0)
    assert not table.owed


def test_prompt_ids_are_never_used_again():
    table = Sitting(KIRA, "hit Kira 31; hit Kira 3")
    stale = table.owed[0]["id"]
    table.do("undo; hit Kira 24")
    assert "has changed" in table.refuses(f"roll 10 to={stale}")


def test_the_next_question_of_a_due_is_a_new_prompt():
    table = Sitting(KIRA, "hit Kira 55; next")
    save = table.owed[0]["id"]
    table.do("roll 20; choose spend")
    assert "has changed" in table.refuses(f"roll 5 to={save}")


def test_five_desperate_goblins_cost_the_dm_nothing():
    table = Sitting(
        KIRA, "add 5 goblin warrior init=5; hit goblins 12; hit goblins 1", table=Table(seed=1, auto=("foes",))
    )
    assert not table.owed
    for _ in range(12):
        table.do("next")
        assert not table.owed


def test_next_passes_over_unconscious_foes_on_auto_and_rolls_for_them():
    table = Sitting(KIRA, OGRE, "hit Ogre 90; set Ogre failures=3; next; auto foes")
    log = table.do("next")
    assert (table.json["turn"], table.json["round"]) == ("Kira", 2)
    assert any("Ogre's desperation save" in line for line in log)


def test_next_stops_at_an_unconscious_foe_with_real_dice():
    assert Sitting(KIRA, OGRE, "hit Ogre 90; set Ogre failures=3; next; next").json["turn"] == "Ogre"


def test_the_hours_can_roll_themselves_while_a_hero_keeps_their_saves():
    table = Sitting("rules standard; auto foes hours", KIRA, "hit Kira 30; next")
    assert table.owed
    assert "comes to with 1 HP" in table.do("stabilize Kira")[-1]


def test_a_refused_line_does_not_use_up_the_dice():
    plain, refused = Sitting(KIRA), Sitting(KIRA)
    refused.refuses("hit Kira 9d6 nonsense")
    assert plain.do("hit Kira 3d6") == refused.do("hit Kira 3d6")


def test_an_attack_owes_its_d20_and_then_its_damage():
    table = Sitting(KIRA, "add ogre init=25; next; use ogre greatclub on Kira")
    assert (table.owed[0]["roll"], table.owed[0]["dc"]) == ("d20", 16)
    table.do("roll 20")
    assert table.owed[0]["roll"] == "4d8+4"
    table.do("roll 1 2 3 4")
    table.has("Kira", hp=16)
    assert "already used their action" in table.refuses("use ogre greatclub on Kira")


def test_plus5_turns_a_missed_attack_into_a_hit():
    table = Sitting("rules measures; add ogre hero init=25; hit ogre 40", KIRA, "next; use ogre greatclub Kira; roll 6")
    table.do("measure ogre plus5 last; roll total 11")
    table.has("Kira", hp=19)


def test_maximum_damage_asks_for_no_damage_dice():
    table = Sitting("rules measures; add ogre hero init=25; hit ogre 40", KIRA, "next; measure ogre max-damage")
    table.do("use ogre greatclub Kira; roll 15")
    table.has("Kira", hp=10)


def test_a_reroll_with_disadvantage_replaces_the_lower_die():
    table = Sitting("rules both off-turn=on", KIRA, "hit Kira 31; hit Kira 6 subdue; roll 17 2")
    table.has("Kira", conscious=False)
    table.do("measure Kira reroll last")
    assert table.owed[0]["roll"] == "d20"
    table.do("roll 19")
    table.has("Kira", conscious=True, hp=-4, marks=1)


def test_a_redo_restores_only_the_creatures_in_the_test():
    table = Sitting("rules measures", KIRA, OGRE, "hit Kira 30; next; roll 6; hit Ogre 9; measure Kira plus5 last")
    table.do("choose mark")
    table.has("Ogre", hp=51)
    table.has("Kira", successes=1, failures=0)


def test_a_redo_drops_the_dues_that_the_test_caused():
    table = Sitting("rules standard", KIRA, "inspire Kira; hit Kira 30; set Kira successes=2; next; roll 12")
    assert table.owed[0]["roll"] == "d4"
    table.do("reroll Kira last; roll 20")
    table.has("Kira", hp=1, inspired=False)
    assert not table.owed


def test_a_redo_is_refused_once_the_hero_is_touched_or_the_turn_ends():
    for since in ("temp Kira 3", "next"):
        table = Sitting("rules measures off-turn=on", KIRA, OGRE, f"hit Kira 30; next; roll 6; {since}")
        assert "no roll here" in table.refuses("measure Kira plus5 last")


def test_a_test_can_be_redone_while_its_choice_is_still_owed():
    table = Sitting("rules measures", KIRA, WREN, "hit Kira 30; next; roll 11; measure Kira reroll last; roll 20")
    table.has("Kira", hp=1, marks=1)


def test_plus5_is_refused_on_a_success_and_can_follow_a_reroll():
    table = Sitting("rules measures", KIRA, "hit Kira 30; next; roll 12")
    assert "passed" in table.refuses("measure Kira plus5 last")
    table.do("measure Kira reroll last; roll 7; measure Kira plus5 last")
    table.has("Kira", marks=2, failures=0, successes=1)


def test_inspiration_rerolls_a_hit_die():
    table = Sitting(KIRA, "inspire Kira; hit Kira 55; next; roll 5; regroup Kira; roll 1; reroll Kira last; roll 9")
    table.has("Kira", hp=-3, hit_dice_left=3, inspired=False)


def test_a_hit_waits_behind_undead_fortitude():
    table = Sitting("add zombie; hit zombie 15 slashing; hit zombie 3 slashing; roll 20")
    assert "Undead Fortitude" in table.owed[0]["why"]


def test_a_bare_number_answers_the_owed_roll():
    Sitting(KIRA, "hit Kira 37; next; 9").has("Kira", failures=1)


def test_legendary_resistance_is_the_dms_call_even_on_auto():
    table = Sitting("add adult red dragon; auto foes; hit dragon 40 cold save=dex dc=40")
    assert [owed["why"] for owed in table.owed] == ["Legendary Resistance"]


def test_a_reaction_is_asked_with_what_led_to_it_and_no_foes_numbers_for_the_player():
    table = Sitting("add Wren wizard 5; add ogre init=25; next; use ogre greatclub on Wren; roll total 16")
    told = [viewer.prompts(table.table.state)[0].progress.so_far for viewer in (DM, Viewer("player", 1))]
    assert told == [
        "Ogre attacks Wren with Greatclub: 16 against AC 15, a hit.",
        "Ogre attacks Wren with Greatclub: a hit.",
    ]


def test_the_log_says_when_a_reaction_turns_a_hit():
    table = Sitting("add Wren wizard 5; add ogre init=25; next; use ogre greatclub on Wren; roll total 16")
    assert table.do("choose shield")[-1] == "Ogre's attack misses after all."


def test_there_is_one_legendary_action_to_a_turn():
    table = Sitting(KIRA, WREN, "add adult red dragon init=1; next; use dragon pounce on Kira; roll 1")
    assert "legendary action for this turn" in table.refuses("use dragon pounce on Kira")
    table.do("next; use dragon pounce on Kira")


def test_roll_all_rolls_what_follows_too_but_only_for_the_one_named():
    table = Sitting(KIRA, OGRE, "hit Ogre 65; hit Kira 31; hit Kira, Ogre 4 save=dex dc=30; roll Ogre all")
    assert [owed["who"] for owed in table.owed] == ["Kira"]
    table.has("Ogre", hp=-9)


def test_a_players_roll_all_rolls_no_one_elses_dice():
    table = Sitting(KIRA, WREN, "hit Kira, Wren 4 save=dex dc=30")
    table.do("roll all", seat=table["Wren"]["id"])
    assert [owed["who"] for owed in table.owed] == ["Kira"]


def test_overruling_a_last_stand_still_lands_the_hit_that_waited_behind_it():
    table = Sitting("add zombie hp=15", "hit zombie 16; hit zombie 5; force next")
    table.has("Zombie", hp=-6)


@pytest.mark.parametrize("mishap", ["hit Kira 11", "finish Kira", "condition Kira poisoned"])
def test_a_hit_that_has_landed_does_its_damage_whatever_then_befalls_the_attacker(mishap):
    table = Sitting("rules standard; add Kira rogue 1; add Ogre hp=60 con=+0; use Kira shortbow on Ogre; roll 15")
    table.do(mishap, "roll 4")
    assert table["Ogre"]["hp"] == 53


def test_a_waived_choice_is_declined_and_the_roll_before_it_counts():
    table = Sitting(KIRA, "hit Kira 40; next; roll 20; waive")
    table.has("Kira", hp=-6, hit_dice_left=4)
    table.do("add lich hp=200; hit lich 30 fire save=dex dc=40; roll 2; force next")
    table.has("Lich", hp=170)


@pytest.mark.parametrize(
    ("typed", "rolled"),
    [("party off", ("foes",)), ("hours on", ("foes", "hours", "party")), ("off hours", ("hours",)), ("off", ())],
)
def test_auto_can_switch_one_kind_of_dice(typed, rolled):
    assert Sitting("auto foes party", f"auto {typed}").table.state.auto == rolled


@pytest.mark.parametrize(("measure", "more"), [("plus5", ""), ("reroll", "roll 15")])
def test_the_penalty_of_a_mark_does_not_reach_back_to_the_roll_that_it_was_bought_for(measure, more):
    table = Sitting("rules both; add Kira rogue 1 init=9; add Ogre hp=60 con=+0 ac=15; next; set Kira hp=-3 failures=1")
    table.do(f"use Kira shortbow on Ogre; roll 6; measure Kira {measure} last", more)
    assert table.owed[0]["why"] == "damage"
