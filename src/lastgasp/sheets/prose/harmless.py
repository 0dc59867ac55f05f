"""The traits, actions and spells that do not matter in a fight, and so are never listed as unmodelled."""

from lastgasp.sheets.prose.wording import pattern

# In these lists "*" stands for anything.
_SENSES_AND_SPEECH = """
    keen *, * sight, *vision, * sense, * senses, sense magic, * scent, *telepath*, * awareness, * recall, * tracker,
    echolocation, detect, mimicry, speak with *, vampiric connection, shielded mind, inscrutable, read thoughts,
    wakeful, shriek, training"""
_HIDING_AND_DISGUISE = """
    *camouflage, * appearance, *illumination, * stealth, transparent, shape*shift, shapechanger, change shape,
    immutable form, incubus form, succubus form"""
_GETTING_ABOUT = """
    *amphibious*, * breathing, hold breath, *leap, jumper, * glide, * walk, * walker, * stride, * jaunt, spider climb,
    amorphous, compression, air form, water form, tunneler, abduct, beast of burden, etherealness, ephemeral,
    bubble dash, ink cloud, siege monster"""
_AFTER_THE_FIGHT = """
    * restoration, *rejuvenation, * demise, * regrowth, spirit jar, troll spawn, soul bag, magic rope, night hag items,
    nightmare haunting, wishes, create specter, destroy metal, coven magic, confer fire resistance"""
# These do deal damage or force saves, but only where no forecast goes.
_SURROUNDINGS = """
    sunlight, *light *sensitivity, sunlight weakness, water susceptibility, antimagic susceptibility, running water,
    vampire weakness*, forbiddance, stake to the heart, incorporeal movement, muc*s cloud, heart sight"""
_SPELLS = """
    detect *, locate *, speak with *, commune*, animal *, identify, augury, scrying, clairvoyance, divination,
    legend lore, true seeing, see invisibility, nondetection, message, sending, tongues, comprehend languages, dream,
    zone of truth, geas, modify memory, light, daylight, dancing lights, minor illusion, silent image, major image,
    project image, disguise self, shapechange, pass without trace, mage hand, mage armor, prestidigitation,
    thaumaturgy, druidcraft, elementalism, mending, guidance, find familiar, unseen servant, creation, create undead,
    create * water, purify *, heroes' feast, control weather, raise dead, resurrection, animate dead, remove curse,
    greater restoration, plane shift, teleport, word of recall, etherealness, dimension door, misty step,
    feather fall, longstrider, levitate, gaseous form, wind walk, water walk, water breathing"""

_ATTACKS = r"attack(?: roll)?: "
_FIGHTS = (
    rf"{_ATTACKS}|dc \d+ \w+ save|save: dc|\d (?:\w+ )?damage|regains \d|temporary hit points"
    r"|advantage on (?:\w+ )?attack|attack rolls against|makes? (?:one|an?|two) [a-z ]{0,30}attack"
)


def is_harmless(name: str, text: str) -> bool:
    """A familiar name is not enough if the text fights."""
    if _among(name, _SURROUNDINGS):
        return not pattern(_ATTACKS).search(text)
    familiar = _among(name, _SENSES_AND_SPEECH, _HIDING_AND_DISGUISE, _GETTING_ABOUT, _AFTER_THE_FIGHT)
    return familiar and not pattern(_FIGHTS).search(text)


def is_harmless_spell(name: str) -> bool:
    return _among(name, _SPELLS)


def _among(name: str, *lists: str) -> bool:
    names = [listed.strip().replace("*", ".*") for listed in ",".join(lists).split(",")]
    return bool(pattern("|".join(names)).fullmatch(name))
