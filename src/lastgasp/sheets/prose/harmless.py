"""The traits and actions that do not matter in a fight, and so are never listed as unmodelled."""

from lastgasp.sheets.prose.grammar import pattern

# In these lists of names "*" stands for anything.
_SENSES_AND_SPEECH = """
    keen *, * sight, *vision, * sense, * senses, sense magic, * scent, *telepath*, * awareness, * recall, * tracker,
    echolocation, detect, mimicry, speak with *, * connection, shielded mind, inscrutable, read thoughts,
    wakeful, shriek, training"""
_HIDING_AND_DISGUISE = """
    *camouflage, * appearance, *illumination, * stealth, transparent, shape*shift, shapechanger, change shape,
    immutable form, incubus form, succubus form"""
_GETTING_ABOUT = """
    *amphibious*, * breathing, hold breath, *leap, jumper, * glide, * walk, * walker, * stride, spider climb,
    amorphous, compression, air form, water form, tunneler, abduct, beast of burden, etherealness, ephemeral,
    bubble dash, ink cloud, siege monster, pursuit"""
_AFTER_THE_FIGHT = """
    * restoration, *rejuvenation, * demise, * regrowth, spirit jar, troll spawn, soul bag, magic rope, night hag items,
    nightmare haunting, wishes, create specter, destroy metal, coven magic, confer fire resistance"""
# These do deal damage or force saves, but only where no forecast goes.
_SURROUNDINGS = """
    sunlight, *light *sensitivity, sunlight weakness, water susceptibility, antimagic susceptibility, running water,
    vampire weakness*, forbiddance, stake to the heart, incorporeal movement, muc*s cloud, heart sight"""

_ELSEWHERE = r"^$|light|water|antimagic|residence|heart|object|emotion|these weaknesses"
_ATTACKS = r"attack(?: roll)?: "
_FIGHTS = (
    rf"{_ATTACKS}|dc \d+ \w+ save|save: dc|\d (?:\w+ )?damage|regains \d|temporary hit points"
    r"|advantage on (?:\w+ )?(?:attack|saves)|attack rolls against|makes? (?:one|an?|two) [a-z ]{0,30}attack"
    r"|\b(?:is|are|be|becomes?) (?:paralyzed|petrified|stunned|frightened|poisoned|restrained)\b|\bknock.{1,30}prone"
    r"|\bimmune to (?:\w+ )?damage|bonus to (?:its )?(?:ac|attack|saves)"
)


def is_harmless(name: str, text: str) -> bool:
    """A familiar name is not enough if the text fights."""
    if _among(name, _SURROUNDINGS):
        return bool(pattern(_ELSEWHERE).search(text)) and not pattern(_ATTACKS).search(text)
    familiar = _among(name, _SENSES_AND_SPEECH, _HIDING_AND_DISGUISE, _GETTING_ABOUT, _AFTER_THE_FIGHT)
    return familiar and not pattern(_FIGHTS).search(text)


def _among(name: str, *lists: str) -> bool:
    names = [listed.strip().replace("*", ".*") for listed in ",".join(lists).split(",")]
    return bool(pattern("|".join(names)).fullmatch(name))
