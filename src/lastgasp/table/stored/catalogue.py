"""Every kind of record in a stored state. The words in quotes are the format; the Python names are free to change.

A new class takes one line here, and a new field with a default one word. To rename a field in Python, keep its stored
name: "stored_name=new_name". Anything else, a changed default included, needs a new format and a migration.
"""

from collections.abc import Iterator
from functools import cache

from lastgasp.dice import notation
from lastgasp.rules.content.features import at_zero, lingering, spells
from lastgasp.rules.content.oddities import (
    afflictions,
    altering,
    aura_of_life,
    banishment,
    bardic_inspiration,
    darkness,
    death_ward,
    dispelling,
    displacing,
    lycanthropy,
    metamagic,
    mirror_image,
    quarry,
    sanctuary,
    shifting,
    splashing,
    summoning,
    swallowing,
    upcasting,
    wards,
)
from lastgasp.rules.dying import death_saves, desperation
from lastgasp.rules.mechanics import (
    acting,
    attacks,
    boons,
    damage,
    escaping,
    first_aid,
    lasting,
    life,
    outcomes,
    plain_rolls,
    rests,
    shapes,
    turns,
)
from lastgasp.rules.state import actions, creature, effects, ground, hit, rolls, sheet
from lastgasp.rules.state.oddity import Oddity
from lastgasp.rules.state.scene import Due
from lastgasp.table import state
from lastgasp.table.stored.record import NotUnderstood, Record, name_for

RECORDS = (
    # The table
    Record("answer", state.Answer, "who why about faces total passed bonus choice by_computer edge"),
    Record("fight", state.Fight, "id title"),
    Record(
        "paused",
        state.Paused,
        "title fight foes round turn waiting party_init tactics concentration ambushed off_guard",
    ),
    Record("practice", state.Practice, "first last"),
    Record("progress", state.Progress, "answers told auto question prompt so_far so_far_in_public ready since"),
    Record(
        "question",
        state.Question,
        "who why about roll kind dc dc_is_secret edge bonus options candidates completes dice lacks needs_total topic",
    ),
    Record("recent", state.Recent, "owner due answers before caused"),
    Record(
        "state",
        state.State,
        "progress recent auto hidden notes fight tactics encounter paused old_init effects sheet_ids encounter_id "
        "fighting slots_at_start ambushed off_guard lessons sample own_rules practice",
        apart="scene",
    ),
    # Creatures and their effects
    Record("bonus", rolls.Bonus, "on flat dice edge"),
    Record(
        "creature",
        creature.Creature,
        "id name side hp minion status temp_hp aid drained form out wakes_in gone failures marks successes "
        "skips_save stanched hit_dice slots exhaustion inspired concentration conditions init has_action "
        "extra_actions made has_bonus_action has_reaction extra_reactions_spent cast_with_slot moved "
        "legendary_spent dead_for summoner arrives master concentration_level",
        apart="sheet rules spent",
    ),
    Record("callee", sheet.Callee, "name edition count level attack dc"),
    Record("damage", effects.Damage, "dice kind when unless max_size rerolls"),
    Record("dice", notation.Dice, "sides bonus"),
    Record(
        "effect",
        effects.Effect,
        "name rolls ac spell_dc critical_on speed half_speed double_speed no_speed half_maximum incapacitated "
        "unconscious helpless exposed prone no_action no_bonus_action no_reaction no_spells one_attack "
        "extra_actions extra_reactions dashing disengaged damage weapon_damage damage_penalty max_damage "
        "damage_taken resists immune vulnerable no_healing max_healing heal temp_hp heal_each_turn "
        "temp_hp_each_turn damage_each_turn when ends_on worsens_to followed_by oddity no_opportunity",
    ),
    Record("form", creature.Form, "name hp max_hp ac"),
    Record(
        "lasting", effects.Lasting, "condition until whose turns source concentration save dc magical escape_dc level"
    ),
    # Oddities
    Record("away", banishment.Away),
    Record("bardic-die", bardic_inspiration.BardicDie, "sides"),
    Record("death-ward", death_ward.DeathWard),
    Record("duplicates", mirror_image.Duplicates, "count"),
    Record("hurt-from-inside", swallowing.HurtFromInside, "damage"),
    Record("inside", swallowing.Inside, "room"),
    Record("lycanthropy", lycanthropy.Lycanthropy, "beast hp"),
    Record("opening", quarry.Opening),
    Record("pushed", displacing.Pushed, "feet"),
    Record("quarry", quarry.Quarry, "damage critical_on spells_too edge feeds"),
    Record("rallying", aura_of_life.Rallying),
    Record("sanctuary", sanctuary.Sanctuary),
    Record("teleport", displacing.Teleport, "feet"),
    Record("upcast", upcasting.Upcast, "levels"),
    Record("armor", altering.Armor, "ac plus_dex"),
    Record("blinking", banishment.Blinking),
    Record("bond", wards.Bond),
    Record("confusion", afflictions.Confusion),
    Record("decoys", mirror_image.Decoys, "count"),
    Record("destroys", afflictions.Destroys, "rank"),
    Record("dispelling", dispelling.Dispelling, "level modifier"),
    Record("flight", altering.Flight, "feet"),
    Record("frenzied", afflictions.Frenzied),
    Record("grants", altering.Grants, "action"),
    Record("grovel", afflictions.Grovel),
    Record("jolted", afflictions.Jolted, "ability edge"),
    Record("magic-weapon", altering.MagicWeapon, "bonus"),
    Record("metamagic", metamagic.Metamagic, "option points cost spells dice kind"),
    Record("obscured", darkness.Obscured, "fog"),
    Record("one-of", wards.OneOf, "effects"),
    Record("points-from-slot", metamagic.PointsFromSlot, "points"),
    Record("shape", shapes.Shape, "beast druid"),
    Record("shifting", shifting.Shifting, "beasts druid harmless"),
    Record("slot-from-points", metamagic.SlotFromPoints, "points"),
    Record("resolute", altering.Resolute, "conditions"),
    Record("splash", splashing.Splash, "action"),
    Record("summoned", summoning.Summoned),
    Record("summons", summoning.Summons, "callees"),
    Record("thorns", wards.Thorns, "damage on_temp_hp"),
    Record("torment", afflictions.Torment, "damage"),
    Record("unseen", wards.Unseen),
    Record("ward-against", wards.WardAgainst, "kinds"),
    # Actions
    Record(
        "action",
        actions.Action,
        "name effects cost aim range targets area times on_self limit spends legendary_cost needs needs_target "
        "spell magical slot upcasts concentration text standing_still only_type sustains stronger level barred subtle",
    ),
    Record("area", actions.Area, "shape feet spares_allies"),
    Record("hit", hit.Hit, "amounts critical subdue quality halved save from_attack melee by"),
    Record("limit", actions.Limit, "name uses per recharge_on back_on_short_rest regains"),
    Record("origin", outcomes.Origin, "who name spell magical concentration points circumstances dealt level"),
    Record("situation", ground.Situation, "feet ally_near crowded charged cover edge subdue"),
    # Outcomes
    Record("aid", actions.Aid, "amount"),
    Record(
        "attack",
        actions.Attack,
        "bonus damage riders reach range long_range weapon ability finesse quality advantage_when on_miss half_on_miss",
    ),
    Record("by-hand", actions.ByHand, "reminder dice"),
    Record("cure", actions.Cure, "conditions up_to"),
    Record("drain", actions.Drain, "kind lowers_maximum feeds half"),
    Record("exhaust", actions.Exhaust, "levels"),
    Record("extra-action", actions.ExtraAction, "use"),
    Record("fell", actions.Fell, "at_most"),
    Record("harm", actions.Harm, "damage above_hp"),
    Record("heal", actions.Heal, "dice from_pool as_needed up_to_half spares"),
    Record(
        "inflict",
        actions.Inflict,
        "condition until whose turns save dc escape_dc when max_size at_most_hp unless_immune spares most_held pool",
    ),
    Record("revive", actions.Revive, "hp within"),
    Record(
        "save",
        actions.Save,
        "ability dc damage half failure success when max_size edge bad_failure immunity spares "
        "hard_on willing leaves_one easy_above",
    ),
    Record("slay", actions.Slay, "at_most feeds"),
    Record("stabilize", actions.Stabilize, "modifier"),
    Record("temp-hp", actions.TempHP, "dice"),
    # Dues
    Record("bewilderment", afflictions.Bewilderment),
    Record("cast", acting.Cast, "action targets situation points overruled"),
    Record("concentration-save", lasting.ConcentrationSave, "damage"),
    Record("damage-save", desperation.DamageSave, "damage"),
    Record("death-save", death_saves.DeathSave),
    Record("desperation-save", desperation.DesperationSave),
    Record("escape", escaping.Escape),
    Record("hours-asleep", life.HoursAsleep),
    Record("if-downed", lingering.IfDowned, "source name effects"),
    Record("if-felled", lingering.IfFelled, "victim name effects"),
    Record("keep-down", swallowing.KeepDown, "dc"),
    Record("knock-out-save", desperation.KnockOutSave, "hit"),
    Record("late-hit", damage.LateHit, "hit"),
    Record("late-initiative", turns.LateInitiative, "newcomers"),
    Record("late-slay", damage.LateSlay, "at_most"),
    Record("lose-strength", lingering.LoseStrength, "dice"),
    Record("medicine-check", first_aid.MedicineCheck, "patient"),
    Record("ongoing-damage", outcomes.OngoingDamage, "condition damage"),
    Record("perform", acting.Perform, "action targets points"),
    Record("plain-check", plain_rolls.PlainCheck, "of dc edge"),
    Record("plain-save", plain_rolls.PlainSave, "ability dc edge magical"),
    Record("recharge", turns.Recharge, "limit"),
    Record("regain-charges", rests.RegainCharges, "limit"),
    Record("recover-slots", spells.RecoverSlots, "levels"),
    Record("regroup", desperation.Regroup, "sides overruled"),
    Record("relief", boons.Relief, "name heal temp_hp"),
    Record("repeat-save", lasting.RepeatSave, "condition ability dc magical edge"),
    Record("rest-hit-die", rests.RestHitDie, "sides overruled"),
    Record("save-against", outcomes.SaveAgainst, "save hit origin"),
    Record("save-to-hold-on", at_zero.SaveToHoldOn, "feature dc hp damage hidden_overflow"),
    Record("strike", attacks.Strike, "action target situation overruled"),
    Record("worsen", lingering.Worsen, "source name first second"),
)

_BY_NAME = {record.name: record for record in RECORDS}
_BY_KIND = {record.kind: record for record in RECORDS}


@cache
def record_of(kind: type) -> Record:
    """A house rule's own due, outcome or oddity needs no line above: it goes by the name of its class."""
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    name = name_for(kind.__name__)
    if name in _BY_NAME or kind not in extensions():
        raise TypeError(f"{kind.__name__} cannot be stored. Give it a line in {__name__}.")
    return Record(name, kind)


def record_named(name: str) -> Record:
    if name in _BY_NAME:
        return _BY_NAME[name]
    for kind in extensions():
        if kind not in _BY_KIND and name_for(kind.__name__) == name:
            return record_of(kind)
    raise NotUnderstood(f"There is no record called '{name}'.")


def extensions(bases: tuple[type, ...] = (Due, actions.Outcome, Oddity)) -> Iterator[type]:
    """Every subclass of those that the rules are extended through."""
    for base in bases:
        kinds: list[type] = base.__subclasses__()
        for kind in kinds:
            yield from (kind, *extensions((kind,)))
