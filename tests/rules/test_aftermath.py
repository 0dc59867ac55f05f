import pytest
from helpers import at, foe, hero, scene_under, turns

from lastgasp.dice import dice
from lastgasp.rules import Scene, Seeded, end_fight, ruleset, short_rest
from lastgasp.rules.aftermath import play_out
from lastgasp.rules.mechanics.lasting import inflict
from lastgasp.rules.presets import PRESETS
from lastgasp.rules.state.actions import Action, Heal, Limit, Stabilize
from lastgasp.rules.state.effects import Effect, Lasting

CURE = Action("Cure Wounds", (Heal(dice("2d8+3")),), aim="ally", spell=True, slot=1)
SPARE = Action("Spare the Dying", (Stabilize(3),), aim="ally", spell=True)
CLERIC = hero("Cleric", scores={"wis": 16}, slots=(2,), actions=(SPARE, CURE))


def play(scene, help, *answers):
    scene.fate.answers = list(answers)
    play_out(scene, help)
    assert scene.fate.answers == []


def bleeding(hp, scene):
    kira = at(hp, scene)
    turns(scene, 1, 1)
    return kira


def test_a_hero_who_is_left_alone_can_bleed_to_death_after_the_win():
    scene = scene_under()
    kira = bleeding(-10, scene)
    scene.add(CLERIC)
    play(scene, "none")
    assert (kira.dead, scene.round) == (True, 6)


def test_friends_give_first_aid_until_it_works():
    scene = scene_under("standard")
    scene.add(hero("Wren"))
    kira = at(0, scene)
    play(scene, "free", 9, 5, 10, 2)
    assert kira.status == "stable"


@pytest.mark.parametrize(("help", "answers", "hp", "slots"), [("all", [4, 4], 3, (1,)), ("free", [], 1, (2,))])
def test_slots_are_spent_only_when_all_help_is_allowed(help, answers, hp, slots):
    scene = scene_under()
    kira = bleeding(-11, scene)
    cleric = scene.add(CLERIC)
    play(scene, help, *answers)
    assert (kira.hp, kira.conscious, cleric.slots) == (hp, True, slots)


@pytest.mark.parametrize(("help", "answers", "dice_left"), [("all", [9, 4], 3), ("free", [9, 10, 10], 4)])
def test_a_desperate_hero_regroups_only_when_all_help_is_allowed(help, answers, dice_left):
    scene = scene_under()
    kira = at(-5, scene)
    play(scene, help, *answers)
    assert (kira.status, len(kira.hit_dice)) == ("up", dice_left)


def test_no_one_gives_first_aid_that_would_only_put_off_a_save():
    scene = scene_under()
    scene.add(hero("Wren", scores={"wis": 10}))
    kira = at(-1, scene)
    play(scene, "free", 10)
    assert kira.hp == 2


def test_the_foes_take_no_part_and_are_left_as_they_were():
    scene = scene_under()
    ogre = at(-5, scene, foe())
    at(-1, scene)
    play(scene, "all", 10)
    assert (ogre.hp, ogre.present) == (-5, True)


def test_an_aftermath_outside_a_fight_leaves_the_party_free_to_rest():
    scene = scene_under("standard")
    scene.add(CLERIC)
    kira = at(0, scene)
    play(scene, "all", 4, 4)
    assert (scene.round, kira.hp, kira.has("prone")) == (0, 11, False)
    short_rest(scene)


def test_it_stops_when_help_can_only_hold_the_bleeding():
    scene = scene_under()
    kira = bleeding(-10, scene)
    scene.add(hero("Wren", skills={"medicine": 9}))
    scene.fate = Seeded(1)
    scene.waiting = [*scene.creatures.values()][1:]
    play_out(scene)
    assert (kira.in_peril, kira.stanched, scene.round) == (True, 10, 2)


def test_first_aid_that_gives_hit_points_is_played_to_the_end():
    scene = scene_under()
    kira = bleeding(-10, scene)
    scene.add(hero("Wren", scores={"wis": 12}, skills={"medicine": 9}))
    scene.fate = Seeded(1)
    play_out(scene, "free")
    assert kira.hp == 1


@pytest.mark.parametrize(("preset", "status"), [("desperation", "desperate"), ("standard", "stable")])
def test_nothing_is_spent_on_one_who_cannot_regain_hit_points(preset, status):
    scene = Scene(ruleset(preset), Seeded(1))
    cleric, kira, wren = scene.add(CLERIC), at(0, scene), at(0, scene, hero("Wren"))
    inflict(kira, Lasting(Effect("cursed", no_healing=True)), scene)
    play_out(scene)
    assert (kira.status, len(kira.hit_dice), wren.status) == (status, 4, "up")
    assert cleric.slots >= (1,)


def test_a_bar_to_healing_that_soon_ends_is_waited_out():
    scene = Scene(ruleset(), Seeded(1))
    scene.add(CLERIC)
    kira = at(-3, scene)
    inflict(kira, Lasting(Effect("chilled", no_healing=True), "end", kira.id, 2), scene)
    play_out(scene)
    assert kira.status == "up"


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("help", ["all", "free", "none"])
def test_afterwards_everyone_is_safe_or_dead_and_the_fight_can_end(preset, help):
    for seed in range(10):
        scene = Scene(ruleset(preset), Seeded(seed))
        party = [at(-25, scene), at(-3, scene, hero("Wren", scores={"wis": 12})), at(9, scene, CLERIC)]
        play_out(scene, help)
        assert not any(creature.in_peril for creature in party)
        end_fight(scene)


@pytest.mark.parametrize(("help", "answers", "hp", "left"), [("all", [3, 4], 9, 0), ("free", [15, 1], 0, 1)])
def test_the_fallen_are_given_their_own_potion_when_all_help_is_allowed(help, answers, hp, left):
    belt = Limit("Potion of Healing")
    potion = Action(belt.name, (Heal(dice("2d4+2")),), "bonus", "ally", limit=belt)
    scene = scene_under("standard")
    wren = scene.add(hero("Wren"))
    kira = at(0, scene, hero(actions=(potion,)))
    play(scene, help, *answers)
    assert (kira.hp, kira.left(belt), wren.spent) == (hp, left, {})
