"""Spells that heal, stabilize and protect."""

from dataclasses import replace

from lastgasp.dice import Dice, dice
from lastgasp.rules.content.effects import (
    AURA_OF_LIFE,
    BEACON,
    BLESS,
    BLURRED,
    DEATH_WARD,
    DIVINE_FAVOR,
    HASTE,
    HASTE_2014,
    HOUR,
    MINUTE,
    MIRROR_IMAGE,
    MIRROR_IMAGE_2014,
    SHIELD_OF_FAITH,
    STONESKIN,
)
from lastgasp.rules.content.oddities.dispelling import Dispelling
from lastgasp.rules.content.oddities.sanctuary import Sanctuary
from lastgasp.rules.content.oddities.wards import Unseen
from lastgasp.rules.state.actions import ANY_HP, Aid, Cure, Heal, Inflict, Limit, Outcome, Revive, Stabilize, TempHP
from lastgasp.rules.state.conditions import INVISIBLE
from lastgasp.rules.state.effects import Effect
from lastgasp.sheets.spells.harmful import LIFELESS
from lastgasp.sheets.spells.spell import Caster, lasting, spell

SANCTUARY = Effect("sanctuary", ends_on="hostility", oddity=Sanctuary())
AILMENTS = Cure(("blinded", "deafened", "poisoned"))
ENCHANTMENTS = Cure(("charmed", "frightened"))
# The conditions that only a spell of level 3 or lower brings
LESSER_MAGIC = Cure((
    "bane", "beacon of hope", "bless", "blurred", "divine favor", "drowsy", "haste", "hexed", "hypnotized",
    "laughing", "mirror image", "outlined", "quarry", "sanctuary", "shield of faith", "slowed", "barkskin",
    "enfeebled", "enlarged", "flame blade", "flying", "heroism", "mage armor", "reduced", "warding bond", "asleep",
    "dragon's breath", "expeditious retreat", "in darkness", "in fog", "magic weapon", "protection from evil and good",
    "protection from poison", "seeing a phantasm", "shillelagh", "silenced", "acid protection", "cold protection",
    "fire protection", "lightning protection", "thunder protection", "blink",
))  # fmt: skip
ALL_HP = Heal(Dice((), ANY_HP), as_needed=True)


def _heals(amount: str) -> Heal:
    return Heal(dice(amount))


def _heals_the_living(amount: str) -> Heal:
    return Heal(dice(amount), spares=LIFELESS)


def _dispel_magic(caster: Caster, steps: int) -> tuple[Outcome, ...]:
    """The names serve for what a DM gave without saying whose spell it is."""
    level = 3 + steps
    return replace(LESSER_MAGIC, up_to=level), Inflict(Effect("dispelled", oddity=Dispelling(level, caster.modifier)))


# fmt: off
SPELLS = (
    spell("Spare the Dying", 0, Stabilize(0), adds_modifier=True, aim="ally", range=15),
    spell("Cure Wounds", 1, _heals("2d8"), more="2d8", adds_modifier=True, aim="ally"),
    spell("Healing Word", 1, _heals("2d4"), more="2d4", adds_modifier=True, aim="ally", range=60, cost="bonus"),
    spell("Goodberry", 1, _heals("1"), aim="ally", again="bonus", lasts=24 * HOUR, limit=Limit("goodberries", 10)),
    spell("Aid", 2, Aid(5), more="5", aim="ally", targets=3, range=30),
    spell("Lesser Restoration", 2, Cure((*AILMENTS.conditions, "paralyzed")), aim="ally", cost="bonus"),
    spell("Calm Emotions", 2, ENCHANTMENTS, aim="ally", targets=6, range=60, lacks="calming enemies"),
    spell("Beacon of Hope", 3, lasting(BEACON), aim="ally", targets=12, range=30, concentration=True),
    spell("Mass Healing Word", 3, _heals("2d4"),
          more="1d4", adds_modifier=True, aim="ally", targets=6, range=60, cost="bonus"),
    spell("Dispel Magic", 3, made=_dispel_magic, aim="ally", range=120),
    spell("Remove Curse", 3, Cure(("cursed",)), aim="ally"),
    spell("Revivify", 3, Revive(1), aim="ally"),
    spell("Aura of Life", 4, lasting(AURA_OF_LIFE, 10 * MINUTE), aim="ally", targets=12, range=30, concentration=True),
    spell("Death Ward", 4, lasting(DEATH_WARD, 8 * HOUR), aim="ally"),
    spell("Dispel Evil and Good", 5, Cure((*ENCHANTMENTS.conditions, "possessed")), aim="ally",
          lacks="its ward and its dismissal"),
    spell("Greater Restoration", 5, Cure(("charmed", "cursed", "petrified")), aim="ally",
          lacks="exhaustion, and a lowered score or maximum"),
    spell("Mass Cure Wounds", 5, _heals("5d8"), more="1d8", adds_modifier=True, aim="ally", targets=6, range=60),
    spell("Heal", 6, _heals("70"), AILMENTS, more="10", aim="ally", range=60),
    spell("Mass Heal", 9, Heal(dice("700"), as_needed=True), AILMENTS, aim="ally", targets=12, range=60),
    spell("Power Word Heal", 9, ALL_HP, Cure(("charmed", "frightened", "paralyzed", "poisoned", "stunned")),
          aim="ally", range=60),

    spell("Bless", 1, lasting(BLESS), aim="ally", targets=3, more_targets=1, range=30, concentration=True),
    spell("Divine Favor", 1, lasting(DIVINE_FAVOR), aim="self", cost="bonus"),
    spell("False Life", 1, TempHP(dice("2d4+4")), more="5", aim="self"),
    spell("Sanctuary", 1, lasting(SANCTUARY), aim="ally", range=30, cost="bonus"),
    spell("Shield of Faith", 1, lasting(SHIELD_OF_FAITH, 10 * MINUTE),
          aim="ally", range=60, cost="bonus", concentration=True),
    spell("Mirror Image", 2, lasting(MIRROR_IMAGE), aim="self"),
    spell("Blur", 2, lasting(BLURRED), aim="self", concentration=True),
    spell("Invisibility", 2, lasting(replace(INVISIBLE, ends_on="attack", oddity=Unseen()), HOUR),
          more_targets=1, aim="ally", concentration=True),
    spell("Haste", 3, lasting(HASTE), aim="ally", range=30, concentration=True),
    spell("Greater Invisibility", 4, lasting(INVISIBLE), aim="ally", concentration=True),
    spell("Stoneskin", 4, lasting(STONESKIN, HOUR), aim="ally", concentration=True),
)

IN_2014 = (
    spell("Spare the Dying", 0, Stabilize(0), adds_modifier=True, aim="ally"),
    spell("Cure Wounds", 1, _heals_the_living("1d8"), more="1d8", adds_modifier=True, aim="ally"),
    spell("Healing Word", 1, _heals_the_living("1d4"),
          more="1d4", adds_modifier=True, aim="ally", range=60, cost="bonus"),
    spell("Goodberry", 1, _heals("1"), aim="ally", again="action", lasts=24 * HOUR, limit=Limit("goodberries", 10)),
    spell("Divine Favor", 1, lasting(DIVINE_FAVOR), aim="self", cost="bonus", concentration=True),
    spell("False Life", 1, TempHP(dice("1d4+4")), more="5", aim="self"),
    spell("Lesser Restoration", 2, Cure((*AILMENTS.conditions, "paralyzed")), aim="ally"),
    spell("Mass Healing Word", 3, _heals_the_living("1d4"),
          more="1d4", adds_modifier=True, aim="ally", targets=6, range=60, cost="bonus"),
    spell("Mirror Image", 2, lasting(MIRROR_IMAGE_2014), aim="self"),
    spell("Stoneskin", 4, lasting(STONESKIN, HOUR), aim="ally", concentration=True, lacks="that magic gets through"),
    spell("Haste", 3, lasting(HASTE_2014), aim="ally", range=30, concentration=True),
    spell("Mass Cure Wounds", 5, _heals_the_living("3d8"),
          more="1d8", adds_modifier=True, aim="ally", targets=6, range=60),
    spell("Heal", 6, _heals_the_living("70"), AILMENTS, more="10", aim="ally", range=60),
    spell("Mass Heal", 9, replace(_heals_the_living("700"), as_needed=True), AILMENTS,
          aim="ally", targets=12, range=60),
)
# fmt: on
