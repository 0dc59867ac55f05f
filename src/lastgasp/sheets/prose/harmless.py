"""The traits, actions and spells that do not matter in a fight, and so are never listed as unmodelled."""

from lastgasp.sheets.prose.wording import pattern

_NAMES = (
    # Senses and speech
    r"keen .*|.*(?:sight|senses?|scent|telepath\w*|awareness|recall|tracker)|sense magic|echolocation|detect"
    r"|mimicry|speak with .*"
    r"|telepathic bond|vampiric connection|shielded mind|inscrutable|read thoughts|wakeful|shriek|training"
    # Hiding, disguise and light
    r"|.*(?:camouflage|appearance|illumination|stealth)|transparent|shape-?shift|shapechanger|change shape"
    r"|immutable form|(?:incubus|succubus) form"
    # Getting about
    r"|.*(?:amphibious\w*|breathing|leap|glide|walk|walker|stride|jaunt)|hold breath|spider climb|amorphous"
    r"|compression|air form"
    r"|water form|tunneler|jumper|abduct|beast of burden|etherealness|ephemeral|bubble dash|siege monster"
    # Days later
    r"|.*(?:restoration|rejuvenation|demise|regrowth)|spirit jar|troll spawn|soul bag|magic rope|night hag items"
    r"|nightmare haunting|wishes"
    r"|create specter|destroy metal|coven magic|confer fire resistance"
)
# These do deal damage or force saves, but only in surroundings that no forecast has.
_SURROUNDINGS = (
    r"(?:sun)?light(?: sensitivity| weakness| hypersensitivity)?|(?:water|antimagic) susceptibility|running water"
    r"|vampire weakness(?:es)?|forbiddance|stake to the heart|incorporeal movement|ink cloud|muc[ou]+s cloud|heart "
    r"sight"
)

_SPELLS = (
    r"(?:detect|locate|speak with|commune|animal|create|water|purify) ?.*|(?:day|dancing )?lights?|minor illusion"
    r"|wind walk"
    r"|mage hand|prestidigitation|thaumaturgy|druidcraft|elementalism|mending|message|guidance|identify|augury"
    r"|scrying|clairvoyance|divination|legend lore|true seeing|see invisibility|nondetection|sending|tongues|dream"
    r"|comprehend languages|zone of truth|disguise self|pass without trace|find familiar|unseen servant|geas"
    r"|modify memory|creation|heroes' feast|raise dead|resurrection|animate dead|remove curse|greater restoration"
    r"|plane shift|teleport|word of recall|etherealness|dimension door|misty step|feather fall|longstrider|levitate"
    r"|gaseous form|shapechange|mage armor|control weather|(?:silent|major|project) image"
)


def is_harmless(name: str, text: str) -> bool:
    """A familiar name is not enough if the text deals damage or forces a save."""
    if pattern(_SURROUNDINGS).fullmatch(name):
        return True
    return bool(pattern(_NAMES).fullmatch(name)) and not pattern(r"dc \d+ \w+ save|save: dc|\d \w+ damage").search(text)


def is_harmless_spell(name: str) -> bool:
    return bool(pattern(_SPELLS).fullmatch(name))
