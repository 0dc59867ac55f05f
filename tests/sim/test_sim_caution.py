"""Heroes look after themselves and each other, and know when a fight is lost."""

import pytest
from fights import give
from simulated import PARTY, brute, encounter, field_of, fights, happened, uses

from lastgasp.forecast.battle.field import ALOFT, Field
from lastgasp.forecast.battle.marks import price_of_marks
from lastgasp.forecast.battle.moving import approach
from lastgasp.forecast.battle.turn import usual_turn
from lastgasp.forecast.sim import replay, simulate
from lastgasp.rules import Hit, hurt, next_turn, ruleset
from lastgasp.rules.mechanics.lasting import inflict
from lastgasp.rules.state import events
from lastgasp.rules.state.conditions import GRAPPLED, RESTRAINED
from lastgasp.rules.state.effects import Lasting

GIANT = brute("Giant", hp=400, bonus=12, damage="3d10+8")
HOPELESS = [brute("Kira", hp=20), brute("Bran", hp=60)], [GIANT]


def taken(field):
    return [event.action.name for event in field.scene.events if isinstance(event, events.Used)]


@pytest.mark.parametrize(("hp", "goes"), [(40, True), (5, False)])
def test_a_hero_risks_an_opportunity_attack_only_if_it_cannot_drop_them(hp, goes):
    _, kira, ogre, other = field_of(encounter([brute("Kira", hp=f"{hp}/40")], [brute("Ogre", count=2)], distance=5))
    kira.engage(ogre, 5)
    assert approach(kira, other, 5, True) == goes
    assert ogre.creature.has_reaction != goes


@pytest.mark.parametrize(("ogres", "deed"), [(1, "Strike"), (4, "Dodge")])
def test_one_who_has_the_attention_of_many_dodges_while_friends_fight(ogres, deed):
    party = [brute("Kira", hp="10/40", ac=18), brute("Bran", damage="4d8", count=3)]
    field, kira, *others = field_of(encounter(party, [brute("Ogre", hp=60, damage="2d8+3", count=ogres)]))
    for ogre in others[3:]:
        kira.engage(ogre, 5)
    usual_turn(kira)
    assert taken(field)[0] == deed


def test_one_more_blow_from_falling_a_hero_leaves_the_foe_to_a_hale_friend():
    party = [brute("Kira", hp="3/40", damage="1d4"), brute("Bran", hp=90, damage="4d8")]
    field, kira, bran, ogre = field_of(encounter(party, [brute("Ogre", hp=200, damage="4d8+4")]), "standard")
    kira.engage(ogre, 5)
    bran.engage(ogre, 5)
    ogre.quarry = kira
    usual_turn(kira)
    assert taken(field) == ["Disengage"] and not kira.engaged


@pytest.mark.parametrize(("hp", "drinks"), [(8, True), (38, False)])
def test_a_badly_hurt_hero_drinks_their_last_potion(hp, drinks):
    party = [brute("Kira", hp=f"{hp}/40", items={"potion of healing": 1})]
    field, kira, _ = field_of(encounter(party, [brute("Ogre")]), "standard")
    usual_turn(kira)
    assert ("Potion of Healing" in taken(field)) == drinks


def test_a_friend_is_shaken_out_of_a_magical_sleep():
    witch = {"class": "wizard 5", "hero": False, "spells": ["hypnotic pattern"]}
    field, kira, bran, foe = field_of(encounter([brute("Kira"), brute("Bran", wissave=-20)], [witch]), "standard")
    field.scene.overruling = True
    foe.act(next(it for it in foe.book.known if it.name == "Hypnotic Pattern"), [bran])
    assert not bran.creature.can_act
    usual_turn(kira)
    assert bran.creature.can_act and not kira.creature.has_action


@pytest.mark.parametrize(("save", "subdued"), [(0, True), (15, False)])
def test_a_desperate_foe_is_knocked_out_if_it_could_fail_the_save(save, subdued):
    played = fights(encounter([brute("Kira", hp=300)], [brute("Ogre", consave=save)]), count=3)
    assert any("knocked out" in it.test.why for it in happened(played, events.Tested)) == subdued


def test_a_beaten_party_retreats_unless_it_cannot():
    running, cornered = (
        simulate(encounter(*HOPELESS, retreat=way), ruleset("standard"), 20) for way in ("beaten", "never")
    )
    assert running.escape.mean > 0.5 and running.escape.mean + running.wipe.mean == pytest.approx(1)
    assert (cornered.escape.mean, cornered.wipe.mean) == (0, 1)
    assert running.as_json()["escape"]["mean"] == running.escape.mean
    log = replay(encounter(*HOPELESS), ruleset("standard"), running.seed, running.typical_fight)
    assert any(line.text.startswith("The party retreats") for line in log)


def test_nobody_runs_from_a_fight_that_is_going_well():
    assert not happened(fights(encounter(PARTY, ["3 ogre"]), count=5), events.Left)


@pytest.mark.parametrize("temper", ["typical", "ruthless"])
def test_the_fallen_who_are_left_behind_get_no_help_and_are_at_the_foes_mercy(temper):
    played = [it for it in fights(encounter(*HOPELESS, temper=temper), "standard") if it.result == "escape"]
    left = [hero for fight in played for hero in fight.party if hero.id in fight.dropped]
    assert left and all(hero.dead for hero in left) == (temper == "ruthless")
    assert not any("Medicine" in it.test.why for fight in played for it in aftermath_rolls(fight))


def aftermath_rolls(fight):
    return [event for event in fight.scene.events[fight.ended_at :] if isinstance(event, events.Tested)]


def test_one_who_gets_away_in_desperation_still_has_it_to_survive():
    played = fights(encounter([brute("Kira", count=2)], [brute("Giant", hp=900, damage="2d8+4", speed=10)]))
    assert any(fight.result == "escape" and aftermath_rolls(fight) for fight in played)
    assert not any(hero.in_peril and hero.conscious for fight in played for hero in fight.party)


def test_a_mark_costs_more_near_a_fall_before_a_long_day_and_when_it_is_the_third():
    def price(hp=20, marks=0, **tactics):
        _, kira, _ = field_of(encounter([brute("Kira", hp=f"{hp}/40")], [brute("Ogre", hp=20)], **tactics), "measures")
        kira.creature.marks = marks
        return price_of_marks(kira, 1)

    assert price(measures="reckless") < price(ration=1) < price() < price(ration=6)
    assert price() < price(hp=2) and 2 * price() < price(marks=2)


def test_a_field_takes_the_engagements_that_it_is_given():
    field, kira, bran, ogre, other = field_of(encounter([brute("Kira"), brute("Bran")], [brute("Ogre", count=2)]))
    field.scene.round = 3
    told = Field(field.fight, field.library, field.tactics, [(bran.creature.id, ogre.creature.id)])
    assert [told.threatened(it.creature) for it in (kira, bran, ogre, other)] == [False, True, True, False]


@pytest.mark.parametrize(("intelligence", "wakes"), [(10, True), (2, False)])
def test_a_foe_with_the_wits_for_it_wakes_a_friend(intelligence, wakes):
    bard = {"class": "bard 9", "spells": ["hypnotic pattern"]}
    foes = [brute("Brute", hp=200, damage="4d8", int=intelligence, count=8)]
    played = fights(encounter([bard, "fighter 9"], foes, ration=1), "standard", count=5)
    used = {event.action.name for event in happened(played, events.Used)}
    assert "Hypnotic Pattern" in used and ("Shake Awake" in used) == wakes


def test_a_fireball_is_aimed_wide_of_the_spellbound():
    party = [{"class": "bard 9", "spells": ["hypnotic pattern"]}, {"class": "wizard 9", "spells": ["fireball"]}]
    played = fights(encounter(party, ["12 ogre zombie"], ration=1), "standard", count=5)
    checked = 0
    for fight in played:
        spellbound = set()
        for event in fight.scene.events[: fight.ended_at]:
            if isinstance(event, events.Used) and event.action.name == "Fireball":
                checked += bool(spellbound)
                assert not spellbound.intersection(event.targets[1:])
            elif isinstance(event, events.ConditionBegan) and event.lasting.condition.name == "hypnotized":
                spellbound.add(event.who)
            elif isinstance(event, events.ConditionEnded):
                spellbound.discard(event.who)
    assert checked


@pytest.mark.parametrize(("giants", "reckless"), [(1, True), (4, False)])
def test_a_barbarian_who_is_swamped_is_not_reckless(giants, reckless):
    foes = [brute("Giant", hp=200, damage="4d8", count=giants)]
    _, barbarian, *others = field_of(encounter([{"class": "barbarian 5", "hp": "20/55"}], foes), "standard")
    for giant in others:
        barbarian.engage(giant, 5)
    usual_turn(barbarian)
    assert barbarian.creature.has("reckless") == reckless


def test_the_back_rank_falls_in_again_after_an_errand():
    party = [{"class": "wizard 5", "items": {"potion of healing": 1}}, brute("Bran", hp="3/40")]
    field, wizard, bran, giant = field_of(encounter(party, [GIANT]), "standard")
    bran.engage(giant, 5)
    home = wizard.x
    usual_turn(wizard)
    assert "Potion of Healing" in taken(field) and wizard.x == home


def test_an_archer_does_not_run_in_with_a_blade():
    field, ranger, *_ = field_of(encounter(["ranger 1"], ["2 giant toad"]))
    usual_turn(ranger)
    assert "Longbow" in taken(field) and not ranger.engaged


@pytest.mark.parametrize("foe", ["dragon turtle", "6 stone giant"])
def test_entangle_is_not_wasted_on_those_who_can_fight_from_where_they_stand(foe):
    field, ranger, *_ = field_of(encounter(["ranger 13"], [foe], ration=1), "standard")
    usual_turn(ranger)
    assert "Longbow" in taken(field) and "Entangle" not in taken(field)


def test_a_monk_who_cannot_move_spends_no_focus_on_dodging():
    field, monk, giant = field_of(encounter(["monk 5"], [GIANT], ration=1), "standard")
    monk.engage(giant, 5)
    give(monk.creature, GRAPPLED, field.scene)
    usual_turn(monk)
    assert "Flurry of Blows" in taken(field) and "Patient Defense" not in taken(field)


def test_a_monster_keeps_its_counterspells_for_more_than_a_cantrip():
    wizard = {"class": "wizard 5", "spells": ["fire bolt"]}
    played = fights(encounter([wizard, "fighter 9"], ["mage"]), "standard", count=5)
    assert "Fire Bolt" in {event.action.name for event in happened(played, events.Used)}
    assert not happened(played, events.Countered)


@pytest.mark.parametrize("harried", [True, False])
def test_one_whom_swooping_fliers_have_picked_out_dodges(harried):
    party = [{"class": "wizard 3", "spells": ["fire bolt"]}, "fighter 3", "rogue 3"]
    _, wizard, fighter, _, *fliers = field_of(encounter(party, ["4 hippogriff"]))
    for flier in fliers:
        flier.height, flier.quarry = ALOFT, wizard if harried else fighter
    assert ("Dodge" in uses(wizard)) == harried


@pytest.mark.parametrize(("harried", "waits"), [(True, True), (False, False)])
def test_a_barbarian_readies_the_greatsword_for_a_flier_that_will_come_back(harried, waits):
    _, barbarian, friend, flier = field_of(encounter(["barbarian 1", "wizard 1"], ["pteranodon"]))
    flier.x, flier.height, flier.quarry = barbarian.x, ALOFT, barbarian if harried else friend
    assert ("Javelin" not in uses(barbarian)) == barbarian.ready == waits


@pytest.mark.parametrize(
    ("hold", "dc", "tries"), [(RESTRAINED, 8, True), (RESTRAINED, 25, False), (GRAPPLED, 8, False)]
)
def test_a_hero_struggles_out_of_a_hold_that_spoils_their_attacks_if_they_can(hold, dc, tries):
    party = [{"class": "ranger 5", "spells": ["cure wounds"]}]
    field, ranger, giant = field_of(encounter(party, [{**GIANT, "ac": 19}]), "standard")
    inflict(ranger.creature, Lasting(hold, source=giant.creature.id, escape_dc=dc), field.scene)
    assert ("Longbow" not in uses(ranger)) == tries
    assert any(isinstance(it, events.Tested) and "escape" in it.test.why for it in field.scene.events) == tries


@pytest.mark.parametrize(("reaction", "stays"), [(True, True), (False, False)])
def test_a_caster_steps_out_of_a_melee_when_it_costs_nothing(reaction, stays):
    party = [{"class": "cleric 5", "spells": ["sacred flame"]}, "fighter 5"]
    field, cleric, _, wolf = field_of(encounter(party, [brute("Wolf", hp=90, damage="1d4")]), "standard")
    field.engage(wolf, cleric)
    wolf.creature.has_reaction = reaction
    usual_turn(cleric)
    assert cleric.fights(wolf) == stays


@pytest.mark.parametrize(("damage", "regroups"), [("1d2", True), ("8d10", False)])
def test_a_foe_regroups_only_if_that_beats_its_attack(damage, regroups):
    field, _, ogre = field_of(encounter([brute("Kira", hp=200)], [brute("Ogre", hp=60, damage=damage)]))
    next_turn(field.scene)
    hurt(ogre.creature, Hit({"slashing": 61}), field.scene)
    assert ("Strike" not in uses(ogre)) == (ogre.creature.hp > 0) == regroups
