"""Choices that any good player, or DM, would make."""

import pytest
from fights import give, named
from simulated import brute, encounter, field_of, fights, happened, used, uses

from lastgasp.forecast.battle.aiming import suits
from lastgasp.forecast.battle.daring import second_chance
from lastgasp.forecast.battle.rationing import dearest_slot, set_budget
from lastgasp.forecast.battle.targets import choose_target
from lastgasp.forecast.sim import replay
from lastgasp.rules import Hit, hurt, next_turn, ruleset
from lastgasp.rules.mechanics.reach import is_inside
from lastgasp.rules.state import d20, events
from lastgasp.rules.state.conditions import CHARMED, GRAPPLED, PARALYZED, PETRIFIED
from lastgasp.rules.state.effects import Effect
from lastgasp.sheets.spells.hindering import DROWSY

TRANCE = Effect("entranced", incapacitated=True, ends_on="damage")
GIANT = brute("Giant", hp=400, damage="8d8")


def wound(figure, to):
    hurt(figure.creature, Hit({"force": figure.creature.hp - to}), figure.field.scene)
    figure.field.take_stock()


def test_a_power_that_a_multiattack_has_room_for_comes_with_its_attacks():
    field, kira, chuul = field_of(encounter([brute("Kira", hp=300, damage="9d12", consave=-20)], ["chuul"]))
    field.engage(kira, chuul)
    give(kira.creature, GRAPPLED, field.scene, source=chuul.creature.id, escape_dc=14)
    next_turn(field.scene)
    assert list(uses(chuul)) == ["Pincer", "Paralyzing Tentacles"]


def test_a_power_is_not_wasted_on_one_who_has_withstood_it():
    kira = brute("Kira", hp=900, damage="6d8", wissave=5)
    played = fights(encounter([kira], ["nalfeshnee"], retreat="never"), "standard", 3)
    assert happened(played, events.ConditionBegan) and not happened(played, events.Unaffected)


def test_the_party_wake_their_last_foe_just_after_its_turn():
    field, kira, bran, giant = field_of(encounter([brute("Kira"), brute("Bran")], [GIANT], distance=5), "standard")
    give(giant.creature, TRANCE, field.scene)
    next_turn(field.scene)
    assert "Strike" not in uses(bran)
    next_turn(field.scene), next_turn(field.scene)
    assert "Strike" in uses(kira)


def test_nobody_waits_two_rounds_running_for_a_friend_who_never_strikes():
    field, _, bran, giant = field_of(encounter([brute("Kira"), brute("Bran")], [GIANT], distance=5), "standard")
    give(giant.creature, TRANCE, field.scene)
    next_turn(field.scene)
    uses(bran)
    for _ in range(3):
        next_turn(field.scene)
    assert "Strike" in uses(bran)


def test_a_foe_with_a_hit_point_or_two_gets_a_spell_that_cannot_miss():
    wizard = {"class": "wizard 13", "spells": ["disintegrate", "magic missile", "fire bolt"]}
    _, me, giant = field_of(encounter([wizard], [{**GIANT, "ac": 19}], ration=1), "standard")
    wound(giant, 2)
    assert "Magic Missile" in uses(me)


@pytest.mark.parametrize(("friend_hp", "slot"), [(40, 5), (0, 9)])
def test_the_highest_slots_are_not_saved_while_the_party_goes_down(friend_hp, slot):
    wizard = {"class": "wizard 17", "spells": ["blight"]}
    field, me, kira, _ = field_of(encounter([wizard, brute("Kira")], [GIANT], ration=1), "standard")
    wound(kira, friend_hp)
    uses(me)
    assert [it.level for it in field.scene.events if isinstance(it, events.SlotSpent)] == [slot]


@pytest.mark.parametrize(("friend_hp", "dearest"), [(20, 0), (10, 3)])
def test_slots_are_not_rationed_while_a_friend_is_about_to_fall(friend_hp, dearest):
    party = ["wizard 5", brute("Kira"), brute("Bran", hp=300)]
    _, wizard, kira, *_ = field_of(encounter(party, [GIANT], ration=3), "standard")
    set_budget(wizard)
    wizard.kept_levels = wizard.slot_levels
    wound(kira, friend_hp)
    assert dearest_slot(wizard) == dearest


@pytest.mark.parametrize(("spell", "countered"), [("Mind Invasion", False), ("Cone of Cold", True)])
def test_a_pact_slot_counters_only_a_spell_that_is_worth_it(spell, countered):
    warlock = {"class": "warlock 9", "spells": ["counterspell"]}
    foe = "adult green dragon" if spell == "Mind Invasion" else "archmage"
    field, me, caster = field_of(encounter([warlock], [foe], ration=1, distance=5), "standard")
    if spell == "Cone of Cold":
        next_turn(field.scene)
    caster.act(named(caster.creature, spell), [me])
    assert (not me.creature.has_reaction) == countered


def test_a_hunter_marks_one_who_is_helpless():
    field, ranger, giant = field_of(encounter(["ranger 5"], [GIANT]), "standard")
    give(giant.creature, PARALYZED, field.scene)
    assert suits(ranger, ranger.book.against(giant.book).marks[0].lead, giant)


def test_a_rogue_whom_a_foe_holds_at_arms_length_shoots_and_does_not_step_in():
    _, rogue, giant = field_of(encounter(["rogue 9"], [brute("Giant", hp=400, attack={"reach": 10})]), "standard")
    giant.engage(rogue, 10)
    assert list(uses(rogue)) == ["Steady Aim", "Shortbow"]


def test_a_barbarian_rages_before_thinking_of_a_dodge():
    party = [{"class": "barbarian 5", "hp": "27/55"}, "cleric 5"]
    field, barbarian, _, *ogres = field_of(encounter(party, ["4 ogre"]), "standard")
    for ogre in ogres:
        field.engage(ogre, barbarian)
        ogre.quarry = barbarian
    assert list(uses(barbarian)) == ["Rage", "Greatsword"]


@pytest.mark.parametrize(("spent", "spell"), [(0, "Finger of Death"), (3, "Disintegrate")])
def test_a_spell_that_is_all_or_nothing_waits_until_legendary_resistance_is_gone(spent, spell):
    wizard = {"class": "wizard 13", "spells": ["disintegrate", "finger of death"]}
    dragon = {"monster": "adult white dragon", "hp": 500, "saves": {"dex": -20, "con": 0}}
    _, me, foe = field_of(encounter([wizard], [dragon], ration=1), "standard")
    foe.creature.spent["Legendary Resistance"] = spent
    assert spell in uses(me)


def test_no_spell_is_cast_that_heals_a_foe_as_much_as_it_harms():
    _, cleric, golem, ogre = field_of(encounter(["cleric 9"], ["iron golem", "ogre"]), "standard")
    spells = [[plan.lead.action.name for plan in cleric.book.against(foe.book).actions] for foe in (golem, ogre)]
    assert ["Flame Strike" in names for names in spells] == [False, True]


def test_a_fighter_goes_for_the_foe_who_is_paralyzed():
    field, fighter, free, held = field_of(encounter(["fighter 3"], [brute("Thug", hp=65, count=2)]), "standard")
    for thug in (free, held):
        field.engage(thug, fighter)
    give(held.creature, PARALYZED, field.scene)
    assert uses(fighter)["Greatsword"] == [held.creature.name]


@pytest.mark.parametrize(("foe_hp", "buys"), [(400, True), (10, False)])
def test_no_mark_goes_on_a_way_out_of_a_fight_that_this_turn_may_end(foe_hp, buys):
    party = [{"class": "wizard 7", "hp": "15/44", "spells": ["blight", "fire bolt"]}, brute("Kira", hp=200)]
    field, wizard, kira, giant = field_of(encounter(party, [GIANT], ration=1, measures="reckless"), "measures")
    for hero in (wizard, kira):
        field.engage(giant, hero)
    giant.quarry, giant.creature.hp = wizard, foe_hp
    uses(wizard)
    assert ("dash" in [it.measure.name for it in field.scene.events if isinstance(it, events.Bought)]) == buys


def test_a_hero_dodges_while_the_only_foe_is_on_another_plane():
    field, kira, spider = field_of(encounter([brute("Kira")], ["phase spider"]), "standard")
    next_turn(field.scene)
    spider.act_on(named(spider.creature, "Ethereal Jaunt"), spider)
    next_turn(field.scene)
    assert list(uses(kira)) == ["Dodge"]


@pytest.mark.parametrize(("foe", "places"), [("young red dragon", 3), ("hill giant", 1)])
def test_the_back_rank_spreads_out_against_a_breath(foe, places):
    party = [brute("Kira", hp=200), *({"class": "wizard 9", "spells": ["fire bolt"]},) * 3]
    field, _, *wizards, _ = field_of(encounter(party, [{"monster": foe, "hp": 500}]), "standard")
    for wizard in wizards:
        next_turn(field.scene)
        uses(wizard)
    assert len({wizard.x for wizard in wizards}) == places


def test_a_friend_is_shaken_out_of_a_brass_dragons_sleep():
    party = [brute("Kira", hp=200, damage="4d8", consave=-20), brute("Bran", hp=200, damage="1d4", consave=20)]
    played = fights(encounter(party, ["young brass dragon"], retreat="never"), "standard", 5)
    assert used(played, "Shake Awake")


@pytest.mark.parametrize(("stone", "healed"), [(False, True), (True, False)])
def test_nobody_heals_a_statue(stone, healed):
    party = [{"class": "cleric 5", "spells": ["healing word", "sacred flame"]}, brute("Kira", hp=60)]
    field, cleric, kira, giant = field_of(encounter(party, [GIANT]), "standard")
    field.engage(giant, kira)
    wound(kira, 3)
    if stone:
        give(kira.creature, PETRIFIED, field.scene)
    assert ("Healing Word" in uses(cleric)) == healed


def test_a_rogue_picks_a_target_for_the_bow_and_not_for_the_blade():
    foes = [brute("Thug", hp=60), brute("Archer", hp=5, damage="2d8", attack={"range": 150})]
    field, rogue, kira, thug, archer = field_of(encounter(["rogue 5", brute("Kira")], foes), "standard")
    field.engage(kira, thug)
    assert uses(rogue)["Shortbow"] == [archer.creature.name]


@pytest.mark.parametrize(("left", "blesses"), [(400, True), (12, False)])
def test_no_boon_is_cast_in_a_fight_that_this_round_has_all_but_won(left, blesses):
    party = [{"class": "cleric 3", "spells": ["bless", "sacred flame"]}, brute("Kira", damage="6d8", count=3)]
    _, cleric, *_, giant = field_of(encounter(party, [GIANT], ration=1), "standard")
    giant.creature.hp = left
    assert ("Bless" in uses(cleric)) == blesses


@pytest.mark.parametrize(("friend", "buys"), [(brute("Kira"), True), ("cleric 5", False)])
def test_no_mark_goes_on_a_death_save_while_a_healer_stands_by(friend, buys):
    _, me, *_ = field_of(encounter(["wizard 5", friend], [GIANT]), "measures")
    wound(me, 0)
    save = d20.Test("death save", "death", 10)
    assert (second_chance(me, save, save.read(7)) is not None) == buys


def test_a_grappled_rogue_turns_on_the_grappler():
    foes = [brute("Thug", hp=60), brute("Mage", hp=20, damage="4d8")]
    field, rogue, kira, thug, mage = field_of(encounter(["rogue 5", brute("Kira")], foes), "standard")
    field.engage(thug, rogue)
    field.engage(kira, mage)
    give(rogue.creature, GRAPPLED, field.scene, source=thug.creature.id, escape_dc=14)
    assert {name for names in uses(rogue).values() for name in names} - {"Rogue 5"} == {"Thug"}


def test_a_grapple_ends_when_the_two_part():
    field, kira, thug = field_of(encounter([brute("Kira")], [brute("Thug")]))
    field.engage(thug, kira)
    give(kira.creature, GRAPPLED, field.scene, source=thug.creature.id, escape_dc=14)
    thug.disengage()
    assert not kira.creature.has("grappled")


@pytest.mark.parametrize(("paralyzed", "mocks"), [(False, True), (True, False)])
def test_nobody_mocks_a_foe_who_cannot_act(paralyzed, mocks):
    party = [{"class": "bard 3", "spells": ["vicious mockery"]}, brute("Kira")]
    field, bard, kira, giant = field_of(encounter(party, [GIANT]), "standard")
    field.engage(kira, giant)
    if paralyzed:
        give(giant.creature, PARALYZED, field.scene)
    assert ("Vicious Mockery" in uses(bard)) == mocks


def test_a_bloodied_fighter_in_a_melee_takes_second_wind_though_the_fight_goes_well():
    field, fighter, *_, thug = field_of(encounter(["3 fighter 5"], [brute("Thug", hp=150, damage="2d8+3")]), "standard")
    field.engage(fighter, thug)
    wound(fighter, 16)
    assert field.party.outmatched < 80 and "Second Wind" in uses(fighter)


def test_a_sleeper_is_woken_and_not_healed():
    party = [{"class": "cleric 5", "spells": ["cure wounds", "sacred flame"]}, brute("Kira", hp=60, damage="4d8")]
    field, cleric, kira, _ = field_of(encounter(party, [GIANT]), "standard")
    wound(kira, 10)
    give(kira.creature, DROWSY.worsens_to, field.scene)
    field.party.lulled = True
    assert list(uses(cleric)) == ["Shake Awake"]


def test_no_spell_that_needs_a_roll_is_thrown_away_on_a_rakshasa():
    wizard = {"class": "wizard 9", "spells": ["fire bolt", "scorching ray", "hold monster", "magic missile"]}
    _, me, _ = field_of(encounter([wizard], ["rakshasa"], ration=1), "standard")
    assert list(uses(me)) == ["Magic Missile"]


def test_a_replay_asks_nothing_of_the_dm_and_names_a_stun():
    start = encounter(["monk 9", "wizard 9"], ["4 magma mephit", "troll"], ration=1)
    log = " ".join(line.text for number in range(1, 9) for line in replay(start, ruleset(), 1, number))
    assert "save against Stunning Strike" in log
    assert "goes off" not in log and "no longer needed" not in log


def test_one_who_joins_a_melee_closes_with_a_foe_who_had_kept_its_distance():
    _, kira, bran, troll = field_of(encounter([brute("Kira"), brute("Bran")], ["troll"], distance=10))
    troll.engage(bran, 10)
    assert list(uses(kira)) == ["Strike"] and kira.feet_to(troll) == 5


def test_one_who_may_not_strike_the_foe_who_is_awake_leaves_the_spellbound_asleep():
    field, kira, _, siren, thug = field_of(encounter([brute("Kira"), brute("Bran")], [brute("Siren"), brute("Thug")]))
    give(kira.creature, CHARMED, field.scene, source=siren.creature.id)
    give(thug.creature, TRANCE, field.scene)
    assert list(uses(kira)) == ["Dodge"]


@pytest.mark.parametrize(("hp", "dodges"), [(60, False), (12, True)])
def test_a_feeble_attacker_who_is_mobbed_dodges_only_once_hurt(hp, dodges):
    party = [brute("Wren", hp=60, damage="1d2"), brute("Kira", hp=60, damage="4d8")]
    field, wren, _, *mob = field_of(encounter(party, [brute("Thug", hp=90, count=3)]), "standard")
    for thug in mob:
        field.engage(thug, wren)
    wound(wren, hp)
    assert ("Dodge" in uses(wren)) == dodges


def test_no_further_ray_strikes_a_vampire_that_has_turned_to_mist():
    wizard = {"class": "wizard 17", "spells": ["scorching ray"]}
    field, me, vampire = field_of(encounter([wizard], ["vampire"], ration=1), "standard")
    wound(vampire, 1)
    me.act_on(max((it for it in me.creature.sheet.actions if it.spell), key=lambda it: it.times), vampire)
    assert (vampire.creature.gone, vampire.creature.dead, field.scene.owed) == ("escaped", False, [])


@pytest.mark.parametrize(("ration", "spell"), [(1, "Disintegrate"), (2, "Fire Bolt")])
def test_great_spells_are_kept_for_the_next_fight_once_every_foe_is_spellbound(ration, spell):
    wizard = {"class": "wizard 13", "spells": ["fire bolt", "disintegrate"]}
    field, me, giant = field_of(encounter([wizard], [GIANT], ration=ration), "standard")
    give(giant.creature, TRANCE, field.scene)
    field.take_stock()
    assert list(uses(me)) == [spell]


def test_one_who_waited_for_a_spellbound_foe_last_round_waits_for_the_next_one_too():
    field, _, bran, first, second = field_of(encounter([brute("Kira"), brute("Bran")], [brute("Thug", count=2)]))
    for thug in (first, second):
        give(thug.creature, TRANCE, field.scene)
    next_turn(field.scene)
    assert choose_target(bran) is None
    hurt(bran.quarry.creature, Hit({"force": 500}), field.scene)
    field.scene.round += 1
    assert choose_target(bran) is None
    field.scene.round += 1
    assert choose_target(bran) is not None  # since nobody else has


@pytest.mark.parametrize(("other", "beams_at_it"), [(None, 3), (TRANCE, 0)])
def test_the_beams_that_are_left_when_a_foe_falls_go_to_another_who_is_awake(other, beams_at_it):
    foes = [brute("Rat", hp=1, ac=1), GIANT]
    field, me, rat, giant = field_of(
        encounter([{"class": "warlock 17", "spells": ["eldritch blast"]}], foes), "standard"
    )
    if other:
        give(giant.creature, other, field.scene)
    me.act_on(next(it for it in me.creature.sheet.actions if it.name == "Eldritch Blast"), rat)
    struck = [it.target.name for it in field.scene.events if isinstance(it, events.Attacked)]
    assert struck == ["Rat"] + ["Giant"] * beams_at_it


def test_the_swallowed_do_not_wait_for_their_swallower_to_wake():
    field, kira, toad, _ = field_of(encounter([brute("Kira", hp=200)], ["giant toad", "ogre"]), "standard")
    field.engage(kira, toad)
    give(kira.creature, GRAPPLED, field.scene, source=toad.creature.id, escape_dc=12)
    field.scene.turn, toad.creature.has_action = toad.creature, True
    toad.act_on(next(it for it in toad.creature.sheet.actions if it.name == "Swallow"), kira)
    give(toad.creature, TRANCE, field.scene)
    assert is_inside(kira.creature, toad.creature) and choose_target(kira) is toad
