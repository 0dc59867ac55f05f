from itertools import count, pairwise

import pytest
from simulated import PARTY, brute, encounter, field_of, fights, happened, used

from lastgasp.forecast.battle.care import tend
from lastgasp.forecast.battle.moving import approach, withdraw
from lastgasp.forecast.battle.players import Players
from lastgasp.forecast.battle.raising import raise_the_dead
from lastgasp.forecast.battle.targets import choose_target
from lastgasp.forecast.battle.worth import Appraisal
from lastgasp.forecast.sim import simulate
from lastgasp.rules import Hit, hurt, next_turn, ruleset
from lastgasp.rules.mechanics.life import finish_off
from lastgasp.rules.state import events
from lastgasp.rules.state.d20 import Test as D20Test

ARCHER = brute("Archer", attack={"range": 150})
HARD = ["2 troll", "2 ogre"]


def attackers(field):
    return [event.who.name for event in field.scene.events if isinstance(event, events.Attacked)]


def test_speed_decides_who_can_close():
    _, kira, ogre = field_of(encounter([brute("Kira")], [brute("Ogre")], distance=35))
    kira.creature.moved = 5
    assert not approach(kira, ogre, 5, True)
    kira.creature.moved = 0
    assert approach(kira, ogre, 5, True) and kira.feet_to(ogre) == 5


def test_leaving_melee_provokes_one_opportunity_attack():
    field, kira, ogre = field_of(encounter([brute("Kira")], [brute("Ogre")], distance=5))
    kira.engage(ogre, 5)
    assert field.threatened(kira.creature)
    withdraw(kira)
    assert attackers(field) == ["Ogre"] and not ogre.creature.has_reaction
    assert not field.threatened(kira.creature) and kira.feet_to(ogre) == 35


def test_a_failure_halves_how_far_one_gets():
    field, kira, ogre = field_of(encounter([brute("Kira")], [brute("Ogre")], distance=5))
    hurt(kira.creature, Hit({"fire": 41}), field.scene)
    kira.creature.failures = 1
    withdraw(kira)
    assert kira.feet_to(ogre) == 20


def test_reach_lets_one_strike_from_beyond_the_enemys():
    field, kira, ogre = field_of(encounter([brute("Kira", attack={"reach": 10})], [brute("Ogre")]))
    assert approach(kira, ogre, 10, True)
    assert field.threatened(ogre.creature) and not field.threatened(kira.creature)


def test_passing_the_front_rank_provokes_it():
    field, kira, _, archer = field_of(encounter([brute("Kira", speed=60)], [brute("Guard"), ARCHER]))
    assert approach(kira, archer, 5, True)
    assert attackers(field) == ["Guard"]


def test_distance_gives_an_archer_free_shots():
    near, far = (encounter([ARCHER], [brute("Ogre")], distance=feet) for feet in (5, 200))
    standard = ruleset("standard")
    assert simulate(far, standard, 80).win.low > simulate(near, standard, 80).win.high


def test_archers_just_beyond_long_range_step_into_it():
    archer = brute("Archer", attack={"range": "80/320"})
    assert all(fight.result != "stalemate" for fight in fights(encounter([archer], [archer], distance=300), count=3))


def test_a_flying_archer_is_never_hit_by_a_sword_once_aloft():
    played = fights(encounter([brute("Kira")], [{**ARCHER, "fly": 30}], distance=100))
    assert {event.who.name for event in happened(played, events.Attacked)} == {"Archer"}


def test_a_flyby_provokes_nothing_but_meets_a_readied_attack():
    played = fights(encounter([brute("Kira", hp=200, init_bonus=-20)], ["giant owl"]), count=5)
    for fight in played:
        log = [it for it in fight.scene.events if isinstance(it, events.Attacked | events.TurnBegan)]
        assert [it.who.name for it in log[:3]] == ["Giant Owl", "Giant Owl", "Kira"]
        assert isinstance(log[2], events.TurnBegan)
        assert fight.result == "win"


def test_heroes_finish_a_dangerous_desperate_foe_and_leave_a_failing_one():
    field, kira, hurt_one, fresh = field_of(encounter([ARCHER], [brute("Hurt", hp=20), brute("Fresh", hp=20)]))
    hurt(hurt_one.creature, Hit({"fire": 22}), field.scene)
    assert choose_target(kira) is hurt_one
    hurt_one.creature.failures, fresh.creature.hp = 2, 1
    assert choose_target(kira) is fresh


def test_no_one_casts_fire_at_a_foe_that_is_immune():
    played = fights(encounter(["wizard 5", "fighter 5"], ["fire elemental"]), count=5)
    assert happened(played, events.SlotSpent)
    assert not (used(played, "Fire Bolt") or used(played, "Fireball") or used(played, "Scorching Ray"))


def test_a_wizard_fireballs_a_crowd_and_saves_slots_against_a_rat():
    assert used(fights(encounter(["wizard 5"], ["8 wolf"], distance=90), count=3), "Fireball")
    assert not happened(fights(encounter(["wizard 5"], ["rat"], distance=90), "standard"), events.SlotSpent)


def test_a_caster_who_shields_on_the_way_in_casts_no_second_slot():
    played = fights(encounter(PARTY, ["2 troll", "mage", "2 ghoul"], measures="reckless"), "both", 60)
    assert any(event.name == "Shield" for event in happened(played, events.FeatureUsed))


def test_rationing_saves_slots():
    starts = (encounter(PARTY, ["3 ogre"], ration=ration) for ration in (1, 6))
    freely, sparingly = (simulate(start, ruleset("standard"), 30).spent["slot_levels"] for start in starts)
    assert sparingly.high < freely.low


def test_a_cleric_gets_fallen_friends_up():
    field, cleric, kira, _ = field_of(encounter(["cleric 1", brute("Kira")], [brute("Ogre")]), "standard")
    hurt(kira.creature, Hit({"fire": 40}), field.scene)
    tend(cleric)
    assert kira.creature.can_act and cleric.creature.has_action and cleric.creature.slots_left(1) == 1


def test_a_friend_near_death_gets_first_aid():
    party = [brute("Kira", hp=12), brute("Bran", hp=200), brute("Cole", hp=200)]
    played = fights(encounter(party, [brute("Ogre", hp=150)]), "standard")
    assert any("Medicine" in event.test.why for event in happened(played, events.Tested))


def test_heroes_break_off_to_regroup():
    played = fights(encounter([brute("Kira"), brute("Bran")], [brute("Ogre", hp=120)]))
    assert any(event.source == "regroup" and event.who.hero for event in happened(played, events.Regained))


def test_fire_is_used_on_a_fallen_troll():
    played = fights(encounter(PARTY, ["troll", "3 ogre"]), "standard")
    assert any(event.cause == "unregenerated" for event in happened(played, events.Died))


def test_marks_bought_follow_the_heroes_daring():
    never, careful, reckless = (
        len(happened(fights(encounter(PARTY, HARD, measures=daring), "measures", 100), events.Bought, aftermath=True))
        for daring in ("never", "careful", "reckless")
    )
    assert 0 == never < careful < reckless


def starts_with(dice, faces):
    return all(dice.die(20) == face for face in faces)


@pytest.mark.parametrize(("faces", "total", "marks"), [([7], 12, 1), ([1, 15], 15, 1), ([3], 3, 0), ([12], 12, 0)])
def test_a_dying_hero_buys_plus_5_or_a_reroll_when_it_helps(faces, total, marks):
    field, kira, _ = field_of(encounter([brute("Kira")], [brute("Ogre")]), "measures")
    hurt(kira.creature, Hit({"fire": 40}), field.scene)
    field.scene.fate.reseed(next(seed for seed in count() if starts_with(Players(seed), faces)))
    assert field.scene.fate.d20(kira.creature, D20Test("death save", "death", 10)).total == total
    assert kira.creature.marks == marks


def test_only_ruthless_foes_strike_the_fallen():
    def blows_on_the_fallen(temper):
        start = encounter([brute("Kira", hp=10), brute("Bran", hp=90)], [brute("Ogre", hp=90, count=2)], temper=temper)
        count = 0
        for fight in fights(start, "standard", 10):
            down = False
            for event in fight.scene.events:
                if isinstance(event, events.BeganDying | events.Woke) and event.who.name == "Kira":
                    down = isinstance(event, events.BeganDying)
                count += down and isinstance(event, events.Attacked) and event.target.name == "Kira"
        return count

    assert blows_on_the_fallen("merciful") == blows_on_the_fallen("typical") == 0 < blows_on_the_fallen("ruthless")


@pytest.mark.parametrize(("morale", "gone"), [("fight", set()), ("flee", {"fled"}), ("surrender", {"surrendered"})])
def test_beaten_foes_follow_their_morale(morale, gone):
    played = fights(
        encounter([brute("Kira", hp=300)], [brute("Thug", count=3)], morale=morale, retreat="never"), count=10
    )
    assert {event.how for event in happened(played, events.Left)} == gone


def test_the_mindless_never_lose_heart():
    assert not happened(fights(encounter(PARTY, ["6 skeleton"], morale="flee"), count=5), events.Left)


def test_a_dragon_breathes_again_and_takes_legendary_actions():
    played = fights(encounter(["fighter 15", "cleric 15", "barbarian 15"], ["adult red dragon"]), count=4)
    assert len(used(played, "Fire Breath")) > len(played)
    assert any(event.action.cost == "legendary" for event in happened(played, events.Used))


def test_an_aura_goes_off_on_later_turns_for_nothing():
    played = fights(encounter(["cleric 5", "fighter 5"], ["4 ogre"]), count=5)
    assert used(played, "Spirit Guardians again")


def test_in_a_brawl_each_attack_goes_to_the_weakest_conscious_enemy():
    start = encounter([brute("Kira", hp=500)], [brute("B", hp=30), brute("A", hp=10), brute("C", hp=30)], style="brawl")
    for fight in fights(start, "standard", 5):
        targets = [event.target.name for event in happened([fight], events.Attacked) if event.who.hero]
        assert [targets[0], *(now for before, now in pairwise(targets) if now != before)] == ["A", "B", "C"]


def action_of(figure, name):
    return next(action for action in figure.book.known if action.name == name)


def caster(name, *spells):
    return {"class": name, "spells": list(spells)}


@pytest.mark.parametrize(
    ("spell", "changes", "spent"),
    [
        ("Fireball", {"immune": ["fire"], "hp": 40}, False),
        ("Fireball", {"hp": 500}, False),
        ("Fireball", {"hp": "9/500"}, True),
        ("Fireball", {"hp": "60/500"}, True),
        ("Disintegrate", {"hp": 500}, True),
        ("Hold Monster", {"hp": 200}, True),
        ("Hold Monster", {"hp": 200, "condition_immune": ["paralyzed"]}, False),
    ],
)
def test_legendary_resistance_is_kept_for_what_would_hurt(spell, changes, spent):
    hopeless = {"monster": "adult white dragon", "saves": {"dex": -20, "wis": -20}, **changes}
    field, wizard, dragon = field_of(encounter([caster("wizard 11", spell)], [hopeless]), "standard")
    wizard.act(action_of(wizard, spell), [dragon])
    assert ("Legendary Resistance" in dragon.creature.spent) == spent
    assert [it.result.passed for it in field.scene.events if isinstance(it, events.Tested)] == [False]


def test_casters_allow_for_magic_resistance():
    resistance = {"name": "Magic Resistance", "text": "It has Advantage on saving throws against spells."}
    _, wizard, *foes = field_of(encounter(["wizard 5"], [brute("Plain"), brute("Warded", traits=[resistance])]))
    plain, warded = (Appraisal(action_of(wizard, "Fireball"), foe.creature, 0, 0).harm() for foe in foes)
    assert warded < plain


def test_a_spell_that_damage_ends_is_cast_on_a_group_and_never_on_a_lone_foe():
    party = [caster("wizard 5", "hypnotic pattern", "fire bolt"), "fighter 5"]
    assert not used(fights(encounter(party, ["hill giant"]), "standard", 5), "Hypnotic Pattern")
    assert used(fights(encounter(party, ["3 ogre"]), "standard", 5), "Hypnotic Pattern")


def test_a_hero_turns_from_a_spellbound_opponent_to_one_who_is_awake():
    start = encounter([caster("wizard 5", "hypnotic pattern"), brute("Kira")], [brute("Ogre", wissave=-20, count=2)])
    _, wizard, kira, spellbound, awake = field_of(start)
    kira.engage(spellbound, 5)
    wizard.act(action_of(wizard, "Hypnotic Pattern"), [spellbound])
    assert choose_target(kira) is awake


def test_a_party_in_ruins_gets_a_great_heal():
    party = [caster("cleric 17", "healing word", "mass heal"), brute("Kira", hp="9/200", count=3)]
    _, cleric, *friends, _ = field_of(encounter(party, [brute("Giant", hp=900)]), "standard")
    tend(cleric)
    assert [friend.creature.hp for friend in friends] == [200] * 3


@pytest.mark.parametrize(("inits", "tries"), [((20, 10, 5), False), ((20, 5, 10), True)])
def test_first_aid_is_left_to_a_healer_whose_turn_comes_in_time(inits, tries):
    field, *party, _ = field_of(encounter([brute("Bran"), "cleric 3", brute("Kira")], [brute("Ogre")]), "standard")
    bran, _, kira = party
    for figure, init in zip(party, inits, strict=True):
        figure.creature.init = init
    hurt(kira.creature, Hit({"fire": 40}), field.scene)
    kira.creature.failures = 2
    tend(bran)
    assert bran.creature.has_action != tries


@pytest.mark.parametrize(("rounds", "raised"), [(10, True), (11, False)])
def test_revivify_raises_those_who_died_within_the_minute(rounds, raised):
    field, cleric, kira, _ = field_of(encounter([caster("cleric 5", "revivify"), brute("Kira")], [brute("Ogre")]))
    finish_off(kira.creature, field.scene)
    while field.scene.round <= rounds:
        next_turn(field.scene)
    raise_the_dead(field)
    assert (kira.creature.hp == 1, cleric.creature.slots_left(3)) == (raised, 2 - raised)


def test_a_death_counts_though_revivify_undoes_it():
    party = [{**caster("cleric 5", "revivify", "sacred flame"), "hp": 500}, brute("Kira", hp=1)]
    report = simulate(encounter(party, [brute("Ogre", hp=25, damage="20")]), ruleset("standard"), 20)
    assert report.any_death.mean > 0.3 and report.any_lasting_death.mean < 0.1
    assert "Revivify" not in report.unmodelled.get("Cleric 5", [])


def test_foes_who_leave_the_fallen_to_their_saves_let_go_of_them():
    played = fights(encounter([brute("Kira", hp=12)], ["4 stirge"]), "standard", 5)
    assert any(fight.result == "wipe" for fight in played)
    aftermath = [event for fight in played for event in fight.scene.events[fight.ended_at :]]
    assert not any(isinstance(event, events.Damaged) for event in aftermath)


def test_a_warlock_casts_however_long_the_day():
    party = [{"class": "warlock 5", "hp": 2000}]  # so that it is neither hard pressed nor mopping up
    fight = encounter(party, ["3 ogre"], ration=6)
    assert simulate(fight, ruleset("standard"), fights=10, seed=1).spent["slots"].mean == 1


def test_a_paladin_keeps_the_bonus_action_for_a_smite():
    played = fights(encounter([caster("paladin 9", "shield of faith")], [brute("Giant", hp=150)]), "standard", 3)
    smites = [event for event in happened(played, events.FeatureUsed) if event.name == "Divine Smite"]
    assert len(smites) > 2 * len(played)
    for fight in played:
        first = next(event for event in happened([fight], events.Used) if event.who.hero and event.action.aim != "self")
        assert first.action.name != "Shield of Faith"
