"""Monsters' traits, played through the rules with scripted dice."""

from dataclasses import replace

import pytest
from fights import BOW
from helpers import hero, hit, scene_under, settle

from lastgasp.dice import Dice
from lastgasp.forecast.battle.moves import as_chosen
from lastgasp.rules import Hit, hurt, short_rest
from lastgasp.rules.mechanics.acting import use
from lastgasp.rules.mechanics.healing import heal
from lastgasp.rules.mechanics.turns import next_turn
from lastgasp.rules.state.actions import Action, Attack, Inflict, Save
from lastgasp.rules.state.conditions import SRD_CONDITIONS
from lastgasp.rules.state.effects import Damage
from lastgasp.rules.state.ground import Situation
from lastgasp.rules.state.refusals import NeedsCondition, NoneLeft
from lastgasp.rules.state.rolls import WEAPON_ATTACK
from lastgasp.sheets.bestiary import monster
from lastgasp.sheets.build import sheet_of
from lastgasp.sheets.spells import SPELLS
from lastgasp.sheets.spells.helpful import LESSER_MAGIC
from lastgasp.sheets.spells.hindering import DROWSY
from lastgasp.sheets.statblock import stat_block

SWORD = Action("Sword", (Attack(0, (Damage(Dice(bonus=5), "slashing"),)),))
SPELL = Action("Spell", (Save("dex", 15, (Damage(Dice(bonus=10), "force"),), half=True),), spell=True)
FLANKED = Situation(ally_near=True)


class Duel:
    def __init__(self, name, edition=2024, preset="desperation", **kira):
        self.scene = scene_under(preset, edition=edition)
        self.foe = self.scene.add(sheet_of(monster(name, edition)))
        self.kira = self.scene.add(hero(**kira))

    def foe_uses(self, name, *answers, situation=None):
        action = next(it for it in self.foe.sheet.actions if it.name == name)
        use(self.foe, action, [self.kira], self.scene, situation)
        settle(self.scene, *answers)

    def kira_uses(self, action, *answers):
        use(self.kira, action, [self.foe], self.scene)
        settle(self.scene, *answers)

    def next(self, *answers):
        next_turn(self.scene)
        settle(self.scene, *answers)

    @property
    def dealt(self):
        return self.kira.max_hp - self.kira.hp

    @property
    def taken(self):
        return self.foe.max_hp - self.foe.hp


@pytest.mark.parametrize(
    ("name", "edition", "regeneration"),
    [
        ("troll", 2024, (15, ("acid", "fire"), True)),
        ("troll limb", 2024, (5, ("acid", "fire"), True)),
        ("troll", 2014, (10, ("acid", "fire"), True)),
        ("oni", 2024, (10, (), False)),
        ("shield guardian", 2014, (10, (), False)),
        ("vampire", 2014, (20, ("radiant",), False)),
    ],
)
def test_regeneration_is_read_with_what_stops_it(name, edition, regeneration):
    [feature] = [it for it in sheet_of(monster(name, edition)).features if it.name == "Regeneration"]
    assert (feature.amount, feature.stopped_by, feature.undying) == regeneration


@pytest.mark.parametrize(
    ("trait", "kind"),
    [
        ("Undead Fortitude", "UndeadFortitude"),
        ("relentless endurance", "RelentlessEndurance"),
        ("Relentless Rage", "RelentlessRage"),
        ("Misty Escape", "Vanishes"),
        ("Summoned", "Vanishes"),
        ("Pack Tactics", "PackTactics"),
        ("Evasion", "Evasion"),
    ],
)
def test_a_well_known_trait_needs_only_its_name(trait, kind):
    sheet = sheet_of(stat_block({"name": "Thing", "max_hp": 5, "traits": [{"name": trait}]}))
    assert ([type(it).__name__ for it in sheet.features], sheet.unmodelled) == ([kind], ())


def test_a_2014_boar_shrugs_off_a_small_blow():
    duel = Duel("boar", 2014)
    hit(duel.foe, 7, duel.scene)
    hit(duel.foe, 7, duel.scene)
    assert duel.foe.hp == 1


def test_pack_tactics_gives_advantage_only_beside_an_ally():
    duel = Duel("wolf")
    duel.foe_uses("Bite", 2)
    duel.foe_uses("Bite", 2, 19, 3, situation=FLANKED)
    assert duel.dealt == 5


def test_bloodied_frenzy_starts_at_half_its_hit_points():
    duel = Duel("berserker")
    duel.foe_uses("Greataxe", 2)
    hit(duel.foe, 40, duel.scene)
    duel.foe_uses("Greataxe", 2, 19, 1)
    assert duel.dealt == 4


def test_magic_resistance_gives_advantage_against_a_spell():
    duel = Duel("imp")
    duel.kira_uses(SPELL, 1, 20)
    assert duel.taken == 5


def test_legendary_resistance_is_a_choice_and_runs_out():
    duel = Duel("aboleth")
    for answers in [(1, "hold"), (1, "succeed"), (1, "succeed"), (1, "succeed"), (1,)]:
        duel.kira_uses(SPELL, *answers)
    assert duel.taken == 10 + 5 + 5 + 5 + 10


def test_magic_weapons_get_past_a_resistance_to_plain_ones():
    duel = Duel("flesh golem", 2014, resist={"bludgeoning": "magic"})
    duel.foe_uses("Slam", 19, 3, 3)
    assert duel.dealt == 10


def test_martial_advantage_adds_its_dice_once_a_turn():
    duel = Duel("hobgoblin", 2014)
    duel.next()
    duel.scene.overruling = True
    duel.foe_uses("Longsword", 19, 1, 6, 6, situation=FLANKED)
    duel.foe_uses("Longsword", 19, 1, situation=FLANKED)
    assert duel.dealt == 14 + 2


def test_a_spy_has_sneak_attack():
    duel = Duel("spy", 2014)
    duel.foe_uses("Shortsword", 19, 1, 6, 6, situation=FLANKED)
    assert duel.dealt == 15


def test_a_parry_is_offered_only_when_it_would_turn_the_hit():
    duel = Duel("knight")
    duel.next()
    duel.next()
    duel.scene.overruling = True
    duel.kira_uses(SWORD, 20)
    duel.kira_uses(SWORD, 19, "parry")
    duel.kira_uses(SWORD, 19)
    assert duel.taken == 10


def test_a_riposte_strikes_back():
    duel = Duel("pirate captain")
    duel.kira_uses(SWORD, 17, "parry", 19, 1, 1)
    assert (duel.taken, duel.dealt) == (0, 6)


def test_rampage_follows_a_hit_on_the_bloodied():
    duel = Duel("gnoll warrior")
    hit(duel.kira, 15, duel.scene)
    duel.foe_uses("Rend", 19, "attack", 1, 19, 1)
    assert duel.dealt == 15 + 3 + 3


def test_a_heated_body_burns_whoever_hits_it():
    duel = Duel("azer", 2014)
    duel.kira_uses(SWORD, 19, 8)
    assert (duel.taken, duel.dealt) == (5, 8)


def test_absorption_turns_damage_into_healing():
    duel = Duel("iron golem")
    hit(duel.foe, 30, duel.scene)
    hit(duel.foe, 12, duel.scene, "fire")
    assert duel.taken == 18


def test_fire_gives_a_flesh_golem_disadvantage():
    duel = Duel("flesh golem")
    hit(duel.foe, 1, duel.scene, "fire")
    duel.foe_uses("Slam", 19, 2)
    assert duel.dealt == 0


@pytest.mark.parametrize("name", ["invisible stalker", "steam mephit"])
def test_what_is_hard_to_see_is_attacked_with_disadvantage(name):
    duel = Duel(name)
    duel.kira_uses(SWORD, 19, 2)
    assert duel.taken == 0


def test_a_swarm_cannot_be_healed():
    duel = Duel("swarm of rats")
    hit(duel.foe, 4, duel.scene)
    heal(duel.foe, 4, duel.scene)
    assert duel.taken == 4


@pytest.mark.parametrize(("second_save", "petrified"), [(2, True), (19, False)])
def test_a_second_failed_save_turns_to_stone(second_save, petrified):
    duel = Duel("cockatrice")
    duel.next()
    duel.foe_uses("Petrifying Bite", 19, 1, 2)
    duel.next()
    assert duel.kira.has("restrained")
    duel.next(second_save)
    assert (duel.kira.has("petrified"), duel.kira.has("restrained")) == (petrified, False)


def test_no_one_turns_to_stone_before_having_the_second_save():
    duel = Duel("cockatrice")
    duel.foe_uses("Petrifying Bite", 19, 1, 2)
    duel.next()
    assert (duel.kira.has("petrified"), duel.kira.has("restrained")) == (False, True)


@pytest.mark.parametrize("slain", [False, True])
def test_the_second_stage_comes_with_the_failed_save_whatever_became_of_its_source(slain):
    duel = Duel("cockatrice", preset="standard")
    bran = duel.scene.add(hero(name="Bran"))
    duel.next()
    duel.foe_uses("Petrifying Bite", 19, 1, 2)
    duel.next()
    if slain:
        hurt(duel.foe, Hit({"force": 99}), duel.scene)
    duel.next(2)
    assert duel.scene.turn is bran and duel.kira.has("petrified")


def test_no_spell_hits_a_rakshasa_and_it_fails_no_save_against_one():
    duel = Duel("rakshasa")
    duel.kira_uses(replace(SWORD, spell=True), 20)
    assert duel.taken == 0
    duel.kira_uses(SPELL, 1)
    assert duel.taken == 5
    duel.kira_uses(replace(SPELL, spell=False), 1)
    duel.kira_uses(SWORD, 19)
    assert duel.taken == 20


def test_a_spiders_venom_leaves_its_victim_stable_and_paralyzed():
    duel = Duel("giant spider", 2014, "standard")
    duel.foe_uses("Bite", 19, 8, 1, 1, 2)
    assert not duel.kira.has("paralyzed")
    duel.foe_uses("Bite", 19, 8, 8, 8, 2, 1)
    assert (duel.kira.status, duel.kira.has("paralyzed")) == ("stable", True)


def test_a_charging_allosaurus_follows_its_claws_with_a_bite():
    duel = Duel("allosaurus")
    duel.foe_uses("Claws", 19, 1)
    duel.foe_uses("Claws", 19, 1, 19, 2, 1, 1, situation=Situation(charged=True))
    assert duel.dealt == 5 + 5 + 6


def test_a_2014_gnoll_rampages_only_after_felling_someone():
    duel = Duel("gnoll", 2014, "standard", max_hp=5)
    duel.foe_uses("Spear", 19, 1)
    assert not duel.foe.has("rampaging")
    duel.foe_uses("Spear", 19, 1)
    assert duel.foe.has("rampaging")


def test_a_stirge_that_has_latched_on_drinks_instead_of_attacking():
    duel = Duel("stirge")
    duel.next()
    duel.foe_uses("Proboscis", 19, 1)
    duel.next(1, 1)
    duel.next()
    assert (duel.dealt, duel.foe.has_action) == (4 + 2, False)


def test_a_rug_can_grapple_instead_and_shares_its_wounds_with_its_victim():
    duel = Duel("animated rug")
    hit(duel.foe, 3, duel.scene)
    duel.foe_uses("Grapple", 19)
    hit(duel.foe, 9, duel.scene)
    settle(duel.scene)
    assert (duel.taken, duel.dealt, duel.kira.has("blinded")) == (3 + 4, 4, True)


def test_a_shadow_saps_strength_until_it_kills():
    duel = Duel("shadow", scores={"str": 8, "dex": 6})
    duel.foe_uses("Draining Swipe", 19, 1, 4)
    assert duel.kira.in_force().on(WEAPON_ATTACK).flat == -2
    duel.foe_uses("Draining Swipe", 19, 1, 4)
    assert duel.kira.dead


def test_a_rest_gives_back_the_strength_that_a_shadow_took():
    duel = Duel("shadow", scores={"str": 8})
    duel.foe_uses("Draining Swipe", 19, 1, 4)
    short_rest(duel.scene)
    duel.foe_uses("Draining Swipe", 19, 1, 4)
    assert not duel.kira.dead


def test_a_marilith_parries_once_on_every_turn():
    duel = Duel("marilith")
    duel.scene.overruling = True
    duel.next()
    duel.kira_uses(SWORD, 17, "parry")
    duel.kira_uses(SWORD, 17)
    duel.next()
    duel.kira_uses(SWORD, 17, "parry")
    assert duel.taken == 5


def test_a_stone_giant_throws_back_a_missile_that_it_stops():
    duel = Duel("stone giant")
    duel.kira_uses(BOW, 19, 1, "deflect", 1, 1, 2)
    duel.kira_uses(BOW, 19, 1)
    assert (duel.taken, duel.dealt) == (4, 7)


def test_a_mummy_lord_blinds_the_attacker_that_it_evades():
    duel = Duel("mummy lord")
    duel.kira_uses(SWORD, 17, "parry")
    assert (duel.taken, duel.kira.has("blinded")) == (0, True)


def test_a_sphinx_of_wonder_adds_to_a_save():
    duel = Duel("sphinx of wonder")
    duel.kira_uses(SPELL, "add", 10, 10)
    assert duel.taken == 5


def test_a_sphinx_roars_each_roar_once_and_in_order():
    duel = Duel("sphinx of valor")
    with pytest.raises(NeedsCondition):
        duel.foe_uses("Second Roar")
    duel.foe_uses("First Roar", 20)
    duel.foe_uses("Second Roar", 20)
    with pytest.raises(NoneLeft):
        duel.foe_uses("Second Roar")


def test_a_captains_aura_gives_its_allies_advantage():
    duel = Duel("hobgoblin captain")
    duel.foe_uses("Aura of Authority")
    duel.kira_uses(SWORD, 2, 19)
    assert duel.taken == 5


def test_a_2014_toad_swallows_with_its_bite():
    duel = Duel("giant toad", 2014)
    duel.foe_uses("Bite", 19, 1, 1)
    duel.foe_uses("Swallow", 19, 2, 1, 1)
    assert (duel.kira.has("swallowed"), duel.kira.has("grappled"), duel.dealt) == (True, False, 8)


def test_dispel_magic_ends_every_condition_that_only_a_lesser_spell_brings():
    def brought(effects):
        for effect in effects:
            if isinstance(effect, Inflict) and effect.turns > 1:
                yield as_chosen(effect.condition).name
            yield from brought(getattr(effect, "failure", ()))

    lasting = [spell for spell in SPELLS.values() if 0 < spell.level <= 3 and spell.action.concentration]
    names = {name for spell in lasting for name in brought(spell.action.effects)} - set(SRD_CONDITIONS)
    names -= {"cursed", "entranced"}  # which greater magic brings too
    assert names <= set(LESSER_MAGIC.conditions)


@pytest.mark.parametrize(
    ("kind", "saves"), [("humanoid", 1), ("humanoid (half-elf)", 1), ("humanoid (elf)", 0), ("undead", 0)]
)
def test_a_ghoul_does_not_paralyse_elves_or_the_undead(kind, saves):
    duel = Duel("ghoul", 2014, type=kind)
    duel.foe_uses("Claws", 19, 1, 1, *[1] * saves)
    assert (duel.dealt, duel.kira.has("paralyzed")) == (4, bool(saves))


@pytest.mark.parametrize(("edition", "spared"), [(2014, {"construct", "undead"}), (2024, {"undead"})])
def test_disrupt_life_spares_the_lifeless(edition, spared):
    disrupt = next(it for it in sheet_of(monster("lich", edition)).actions if it.name == "Disrupt Life")
    assert set(disrupt.effects[0].spares) == spared


def test_what_is_aimed_at_a_humanoid_spares_everything_else():
    duel = Duel("ghost", type="fey")
    duel.foe_uses("Possession")
    assert not duel.kira.conditions


def test_a_crab_holds_no_more_creatures_than_it_has_claws():
    duel = Duel("giant crab")
    heroes = [duel.kira, duel.scene.add(hero("Bram")), duel.scene.add(hero("Cleo"))]
    for duel.kira in heroes:
        duel.foe_uses("Claw", 19, 1)
    assert [it.has("grappled") for it in heroes] == [True, True, False]


@pytest.mark.parametrize(("size", "dice"), [("medium", 2), ("large", 1)])
def test_a_charge_does_no_more_to_a_creature_too_big_for_it(size, dice):
    duel = Duel("boar", size=size)
    duel.foe_uses("Gore", 19, *[3] * dice, situation=Situation(charged=True))
    assert duel.dealt == 3 * dice + 1


@pytest.mark.parametrize(("second", "held"), [((19, 1, 1), True), ((2,), False)])
def test_a_mound_grapples_only_if_both_slams_hit(second, held):
    duel = Duel("shambling mound", 2014)
    duel.next()
    duel.foe_uses("Slam", 19, 1, 1)
    assert not duel.kira.has("grappled")
    duel.foe_uses("Slam", *second)
    assert duel.kira.has("grappled") == held


def test_magic_cannot_put_a_drow_to_sleep():
    duel = Duel("drow", 2014)
    duel.kira_uses(Action("Sleep", (Inflict(DROWSY),), spell=True))
    assert not duel.foe.conditions
