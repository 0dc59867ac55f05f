from dataclasses import fields, is_dataclass

import pytest
from fights import SWORD, act, fight, give, lost, turns
from helpers import foe, hero, hit, settle

from lastgasp.dice import Dice
from lastgasp.rules import use
from lastgasp.rules.state import conditions as c
from lastgasp.rules.state import refusals
from lastgasp.rules.state.actions import Action
from lastgasp.rules.state.effects import Damage, Effect
from lastgasp.rules.state.refusals import WrongType
from lastgasp.sheets.spells import EDITIONS, Caster, spell_actions

SLOTS = (4, 3, 3, 3, 3, 2, 2, 1, 1)
CASTER = Caster(attack_bonus=7, dc=15, modifier=4, level=5, slots=SLOTS)


def spell(name, slot=0, caster=CASTER):
    first = spell_actions(name, caster)[0]
    return next(cast for cast in (first, *first.upcasts) if cast.slot >= slot)


def again(name):
    return spell_actions(name, CASTER)[1]


def battle(*others, **switches):
    return fight(
        hero("Mira", slots=SLOTS, actions=(again("spirit guardians"),)), *(others or [foe(max_hp=200)]), **switches
    )


def is_plain(value):
    if is_dataclass(value):
        frozen = value.__dataclass_params__.frozen or isinstance(value, Action | Effect | Damage | Dice)  # for speed
        return frozen and all(is_plain(getattr(value, it.name)) for it in fields(value))
    return all(map(is_plain, value)) if isinstance(value, tuple) else isinstance(value, str | int | None)


@pytest.mark.parametrize("edition", [2014, 2024])
def test_every_spell_is_immutable_plain_data(edition):
    caster = Caster(7, 15, 4, 17, SLOTS, edition)
    assert all(is_plain(action) for name in EDITIONS[edition] for action in spell_actions(name, caster))


def test_a_name_is_matched_as_people_type_it():
    assert spell_actions(" HUNTER’S  mark", CASTER)[0].name == "Hunter's Mark"
    assert spell_actions("Wish", CASTER) is None


@pytest.mark.parametrize(
    ("level", "rolled", "beams"), [(4, "1d10", 1), (5, "2d10", 2), (11, "3d10", 3), (17, "4d10", 4)]
)
def test_cantrips_grow_with_the_casters_level(level, rolled, beams):
    caster = Caster(7, 15, 4, level)
    assert str(spell("fire bolt", caster=caster).attack.damage[0].dice) == rolled
    assert spell("eldritch blast", caster=caster).times == beams


@pytest.mark.parametrize(("edition", "healed"), [(2024, "4d8+4"), (2014, "2d8+4")])
def test_cure_wounds_has_the_dice_of_its_edition(edition, healed):
    assert str(spell("cure wounds", 2, Caster(7, 15, 4, 5, SLOTS, edition)).effects[0].dice) == healed


def test_an_innate_spell_is_cast_at_its_given_level_without_a_slot():
    (fireball,) = spell_actions("fireball", Caster(7, 15, 4, 5), level=5)
    assert (str(fireball.effects[0].damage[0].dice), fireball.slot, fireball.upcasts) == ("10d6", 0, ())


def test_a_warlock_casts_with_the_only_slot_that_they_have():
    ray = spell("scorching ray", caster=Caster(7, 15, 4, 5, (0, 0, 2)))
    assert (ray.slot, ray.times) == (3, 4)


def test_a_spell_expends_its_slot_and_is_refused_without_one():
    scene, mira, ogre = battle()
    act(scene, mira, spell("magic missile", 8), ogre, *[1] * 10)
    assert (lost(ogre), mira.slots[7]) == (20, 0)
    turns(scene, 2)
    with pytest.raises(refusals.NoneLeft):
        use(mira, spell("magic missile", 8), [ogre], scene)


@pytest.mark.parametrize("edition", [2014, 2024])
def test_healing_word_leaves_only_a_cantrip_for_that_turn(edition):
    scene, mira, ogre = battle(edition=edition)
    act(scene, mira, spell("healing word"), mira, 1, 1)
    with pytest.raises(refusals.OneSlotATurn):
        use(mira, spell("fireball"), [ogre], scene)
    act(scene, mira, spell("fire bolt"), ogre, 1)


def test_in_2014_an_extra_action_can_expend_a_second_slot():
    scene, mira, _ = battle(edition=2014)
    mira.extra_actions = ("any",)
    use(mira, spell("fireball"), [], scene)
    use(mira, spell("fireball"), [], scene)
    assert mira.slots[2] == 1


def test_a_failed_concentration_save_ends_the_spell_on_everyone():
    scene, mira, bram = battle(hero())
    act(scene, mira, spell("bless"), [mira, bram])
    hit(mira, 24, scene)
    settle(scene, 8, 1)
    assert (mira.concentration, bram.has("bless")) == ("", False)


def test_a_second_concentration_spell_ends_the_first():
    scene, mira, ogre = battle()
    act(scene, mira, spell("hold person"), ogre, 2)
    assert ogre.has("paralyzed")
    turns(scene, 2, 2)
    act(scene, mira, spell("bless"), mira)
    assert (mira.concentration, ogre.has("paralyzed")) == ("Bless", False)


@pytest.mark.parametrize(
    ("faces", "concentration"), [((18, 18), ""), ((18, 2), "Hold Person"), ((2, 18), "Hold Person")]
)
def test_concentration_ends_when_every_target_saves(faces, concentration):
    scene, mira, *ogres = battle(foe(), foe())
    act(scene, mira, spell("hold person", 3), ogres, *faces)
    assert mira.concentration == concentration


def test_hold_person_is_refused_against_a_giant():
    scene, mira, giant = battle(foe(type="giant"))
    with pytest.raises(WrongType):
        use(mira, spell("hold person"), [giant], scene)


def test_linear_exhaustion_lowers_the_first_save_and_the_repeated_one():
    scene, mira, ogre = battle(exhaustion="linear")
    mira.exhaustion = 2
    act(scene, mira, spell("hold person"), ogre, 12)
    assert ogre.has("paralyzed")
    turns(scene, 2, 13)
    assert not ogre.has("paralyzed")


def test_spirit_guardians_strikes_once_a_turn_as_hard_as_the_slot_that_it_was_cast_with():
    scene, mira, ogre = battle()
    with pytest.raises(refusals.NeedsCondition):
        use(mira, again("spirit guardians"), [ogre], scene)
    act(scene, mira, spell("spirit guardians", 5), ogre, *[2] * 5, 19)
    with pytest.raises(refusals.NoneLeft):
        use(mira, again("spirit guardians"), [ogre], scene)
    turns(scene, 2)
    act(scene, mira, again("spirit guardians"), ogre, *[2] * 5, 3)
    assert (lost(ogre), mira.has_action, mira.slots[4]) == (15, True, 2)


def test_a_hex_adds_damage_to_its_casters_hits_alone_and_ends_with_concentration_once_moved():
    scene, mira, ogre, other, bram = battle(foe(), foe(), hero())
    act(scene, mira, spell("hex"), ogre)
    act(scene, mira, SWORD, ogre, 15, 1, 6)
    act(scene, bram, SWORD, ogre, 15, 1)
    assert lost(ogre) == 14
    hit(ogre, 500, scene)
    turns(scene, 3)
    act(scene, mira, again("hex"), other)
    assert other.has("hexed")
    give(mira, c.STUNNED, scene)
    assert not other.has("hexed")


def test_guiding_bolt_gives_advantage_to_the_next_attack_only():
    scene, mira, ogre, bram = battle(foe(), hero())
    act(scene, mira, spell("guiding bolt"), ogre, 15, 1, 1, 1, 1)
    act(scene, bram, SWORD, ogre, 2, 3)
    assert not ogre.conditions


def test_spare_the_dying_uses_the_casters_modifier_and_needs_someone_dying():
    scene, mira, bram = battle(hero())
    with pytest.raises(refusals.NotDying):
        use(mira, spell("spare the dying"), [bram], scene)
    hit(bram, 50, scene)
    act(scene, mira, spell("spare the dying"), bram)
    assert bram.hp == -12


def test_mass_heal_shares_out_700_hp_evenly():
    scene, mira, *giants = battle(hero(max_hp=501), hero(max_hp=501))
    for giant in giants:
        hit(giant, 500, scene)
    act(scene, mira, spell("mass heal"), giants)
    assert [giant.hp for giant in giants] == [351, 351]


def test_power_word_heal_fills_up_a_hero_deep_in_desperation():
    scene, mira, bram = battle(hero())
    hit(bram, 59, scene)
    act(scene, mira, spell("power word heal"), bram)
    assert bram.hp == 30


def test_beacon_of_hope_gives_healing_its_maximum():
    scene, mira, bram = battle(hero())
    hit(bram, 25, scene)
    act(scene, mira, spell("beacon of hope"), bram)
    turns(scene, 2)
    act(scene, mira, spell("cure wounds"), bram, 1, 1)
    assert bram.hp == 25


def test_death_ward_holds_once_and_revivify_brings_back_the_dead():
    scene, mira, bram = battle(hero())
    act(scene, mira, spell("death ward"), bram)
    hit(bram, 100, scene)
    assert bram.hp == 1
    hit(bram, 100, scene)
    assert bram.dead
    turns(scene)
    act(scene, mira, spell("revivify"), bram)
    assert (bram.hp, bram.status) == (1, "up")


def test_disintegrate_kills_one_who_would_have_entered_desperation():
    scene, mira, ogre = battle(foe(max_hp=50))
    act(scene, mira, spell("disintegrate"), ogre, *[1] * 10, 2)
    assert ogre.dead


@pytest.mark.parametrize(("hp", "stunned"), [(150, True), (151, False)])
def test_power_word_stun_has_a_limit(hp, stunned):
    scene, mira, ogre = battle(foe(max_hp=hp))
    act(scene, mira, spell("power word stun"), ogre)
    assert ogre.has("stunned") == stunned


def test_hypnotic_pattern_spares_the_uncharmable_and_ends_with_damage():
    scene, mira, ogre, golem = battle(foe(), foe(condition_immune=frozenset({"charmed"})))
    act(scene, mira, spell("hypnotic pattern"), [ogre, golem], 2, 2)
    assert (ogre.can_act, golem.can_act) == (False, True)
    hit(ogre, 1, scene)
    assert ogre.can_act


def test_vampiric_touch_heals_half_of_what_it_deals():
    scene, mira, ogre = battle()
    hit(mira, 20, scene)
    act(scene, mira, spell("vampiric touch"), ogre, 15, 3, 3, 3)
    assert (mira.hp, ogre.max_hp) == (14, 200)
