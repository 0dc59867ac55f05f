"""Fights that were once played plainly wrong, each with another of its kind."""

from collections import Counter

import pytest
from simulated import PARTY, brute, encounter, field_of, fights, happened, turns, used

from lastgasp.forecast.battle.turn import usual_turn
from lastgasp.forecast.battle.worth import HP
from lastgasp.rules.mechanics.lasting import inflict
from lastgasp.rules.state import events
from lastgasp.rules.state.conditions import CHARMED
from lastgasp.rules.state.effects import Lasting
from lastgasp.rules.state.terms import DISADVANTAGE

FEW = 10


def four(level):
    return [f"{name} {level}" for name in ("fighter", "cleric", "rogue", "wizard")]


def names_in(turn):
    """Of the actions and features used in it, in order."""
    taken = [it for it in turn if isinstance(it, events.Used | events.FeatureUsed)]
    return [it.action.name if isinstance(it, events.Used) else it.name for it in taken]


def felled_by_walking_away(played, fall):
    """The heroes' own turns in which a foe's attack did that to them."""
    count = 0
    for who, turn in turns(played):
        struck = [at for at, it in enumerate(turn) if isinstance(it, events.Attacked) and it.target is who]
        after = turn[struck[0] :] if struck and who.hero else []
        count += any(isinstance(it, fall) and it.who is who for it in after)
    return count


@pytest.mark.parametrize("foes", [["troll", "2 ogre"], ["3 owlbear"]])
def test_a_rogue_does_not_run_in_ahead_of_the_fighter(foes):
    for fight in fights(encounter(PARTY, foes), "standard", FEW):
        first = next(turn for who, turn in turns([fight]) if who.name == "Rogue 5")
        hits = [it for it in first if isinstance(it, events.Attacked) and it.who.hero and it.result.passed]
        assert not hits or hits[0].action != "Rapier" or "Sneak Attack" in names_in(first)


@pytest.mark.parametrize(("level", "foes"), [(3, "2 owlbear"), (1, "4 wolf")])
def test_no_one_walks_into_a_fatal_opportunity_attack(level, foes):
    assert felled_by_walking_away(fights(encounter(four(level), [foes]), "desperation", 3 * FEW), events.Died) == 0


def test_a_cleric_in_a_crowd_casts_spirit_guardians_and_it_catches_them_on_their_turns():
    played = fights(encounter(PARTY, ["8 griffon"], ration=1), "standard", 100)
    assert sum(bool(used([fight], "Spirit Guardians")) for fight in played) >= 60
    assert any("Spirit Guardians again" in names_in(turn) for who, turn in turns(played) if not who.hero)


def test_spirit_guardians_wins_fights_against_a_crowd():
    """Neither cleric has Mass Healing Word, which does about as much with the same slots."""

    def wins(*spells):
        cleric = {"class": "cleric 5", "spells": ["bless", "guiding bolt", "healing word", "sacred flame", *spells]}
        start = encounter(["fighter 5", cleric, "rogue 5", "wizard 5"], ["8 griffon"], ration=1)
        return sum(fight.result == "win" for fight in fights(start, "standard", 300))

    assert wins("spirit guardians") >= wins() + 15


def test_power_word_kill_waits_until_it_will_kill():
    wizard = {"class": "wizard 17", "hp": 900, "spells": ["power word kill", "fire bolt"]}
    for fight in fights(encounter([wizard], [brute("Giant", hp=170)], ration=1), "standard", 3):
        assert len(used([fight], "Power Word Kill")) == 1
        assert [it.cause for it in happened([fight], events.Died)] == ["slain"]


@pytest.mark.parametrize("legend", ["lich", "mummy lord"])
def test_a_legend_uses_its_legendary_actions(legend):
    for fight in fights(encounter(four(13), [legend]), "standard", FEW // 2):
        assert any(it.action.cost == "legendary" for it in happened([fight], events.Used))


def test_a_cleric_leaves_the_turned_alone_while_another_foe_stands():
    played = fights(encounter(PARTY, ["3 wight"]), "standard", 2 * FEW)
    turnings = [turn for _, turn in turns(played) if "Turn Undead" in names_in(turn)]
    assert turnings
    for turn in turnings:
        saved = any(isinstance(it, events.Tested) and it.result.passed and it.test.ability == "wis" for it in turn)
        assert not (saved and any(isinstance(it, events.ConditionEnded) and it.name == "turned" for it in turn))


def test_a_paladin_keeps_the_bonus_action_to_smite_the_helpless():
    party = ["paladin 9", {"class": "wizard 9", "spells": ["hold monster"], "init_bonus": 30}]
    giant = brute("Giant", hp=300, damage="6d8", wissave=-20)
    played = fights(encounter(party, [giant], distance=5), "standard", FEW // 2)
    firsts = [next(turn for who, turn in turns([fight]) if who.name == "Paladin 9") for fight in played]
    assert all("Divine Smite" in names_in(turn) and "Divine Favor" not in names_in(turn) for turn in firsts)


def test_innate_sorcery_comes_before_the_spell():
    played = fights(encounter(["sorcerer 3", "fighter 3"], ["4 animated armor"]), "standard", FEW // 2)
    both = [names for _, turn in turns(played) if "Innate Sorcery" in (names := names_in(turn)) and len(names) > 1]
    assert both and all(names[0] == "Innate Sorcery" for names in both)


def test_maximum_damage_is_bought_for_sneak_attack_and_smite_dice():
    party = [{"class": "rogue 9", "hp": "30/66"}, {"class": "paladin 9", "hp": "35/76"}]
    played = fights(encounter(party, ["stone giant"], measures="reckless"), "measures", FEW)
    buyers = Counter(it.who.name for it in happened(played, events.Bought) if it.measure.name == "max-damage")
    assert buyers["Rogue 9"] >= FEW / 5


@pytest.mark.parametrize(("hero", "weapon", "extra"), [("rogue 9", "Rapier", 5 * 6), ("paladin 9", "Longsword", 2 * 8)])
def test_the_most_that_a_blow_can_deal_counts_the_dice_that_features_add(hero, weapon, extra):
    _, me, _ = field_of(encounter([hero], ["ogre"]), "measures")
    action = next(it for it in me.book.known if it.name == weapon)
    assert me.book.blow(action, True)[1] - me.book.blow(action, False)[1] == HP * extra


def test_a_way_out_is_bought_under_death_saves():
    played = fights(encounter(four(1), ["8 giant rat"], measures="reckless"), "measures", 3 * FEW)
    assert any(it.measure.name == "dash" for it in happened(played, events.Bought))
    assert felled_by_walking_away(played, events.BeganDying) == 0


def test_a_fighter_surges_though_the_foe_keeps_its_distance():
    played = fights(encounter(["fighter 20"], ["iron golem"], ration=1), "standard", FEW // 2)
    assert all(used([fight], "Action Surge") for fight in played)


def test_grovelling_takes_the_next_turn_and_leaves_evasion():
    party = [{"class": "cleric 5", "spells": ["command"]}]
    _, cleric, ogre = field_of(encounter(party, [brute("Ogre", wissave=-20)]), "standard")
    cleric.act(next(it for it in cleric.book.known if it.name == "Command"), [ogre])
    assert ogre.creature.conditions and ogre.creature.can_act and not ogre.creature.has("prone")


def test_constructs_save_against_shatter_with_disadvantage():
    played = fights(encounter(["sorcerer 3", "fighter 3"], ["4 animated armor"]), "standard", 2)
    turn = next(turn for _, turn in turns(played) if "Shatter" in names_in(turn))
    saves = [it for it in turn if isinstance(it, events.Tested) and not it.who.hero]
    assert saves and all(it.test.edge == DISADVANTAGE for it in saves)


def test_action_surge_comes_once_in_a_turn():
    played = fights(encounter(["fighter 17"], ["stone golem"], ration=1), "standard", 2)
    assert max(names_in(turn).count("Action Surge") for _, turn in turns(played)) == 1


def test_a_fighter_steps_up_to_a_deadly_foe_with_reach_and_does_not_shoot_it():
    giant = brute("Giant", hp=200, bonus=-20, damage="9d12", attack={"reach": 15})
    played = fights(encounter(["fighter 5"], [giant], retreat="never"), "standard", FEW)
    assert {it.action for it in happened(played, events.Attacked) if it.who.hero} == {"Greatsword"}


def test_a_fighter_who_is_running_in_fear_keeps_action_surge():
    played = fights(encounter(["fighter 9", "bard 9", "ranger 9", "wizard 9"], ["adult white dragon"]), "standard", 20)
    own = [
        [it.action.name for it in turn if isinstance(it, events.Used) and it.who is who] for who, turn in turns(played)
    ]
    assert used(played, "Action Surge")
    assert [names for names in own if names[-1:] == ["Action Surge"]] == []


def test_one_who_is_charmed_by_the_only_foe_dodges():
    field, fighter, foe = field_of(encounter([brute("Kira", hero=True, init_bonus=30)], [brute("Lamia")]))
    fighter.engage(foe, 5)
    inflict(fighter.creature, Lasting(CHARMED, source=foe.creature.id), field.scene)
    usual_turn(fighter)
    assert fighter.creature.has("dodging")
