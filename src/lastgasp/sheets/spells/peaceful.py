"""The spells that do not matter in a fight, and so are never listed as unmodelled."""

from fnmatch import fnmatchcase

# "*" stands for anything.
_KNOWING = """
    detect *, locate *, speak with *, commune*, identify, augury, scrying, clairvoyance, divination, legend lore,
    true seeing, see invisibility, nondetection, message, sending, tongues, comprehend languages, dream,
    zone of truth"""
_SEEMING = """
    light, daylight, dancing lights, minor illusion, silent image, major image, project image, disguise self,
    pass without trace, prestidigitation, thaumaturgy, druidcraft, elementalism"""
_GETTING_ABOUT = """
    teleport, word of recall, etherealness, dimension door, misty step, feather fall, longstrider, gaseous form,
    wind walk, water walk, water breathing"""
_BETWEEN_FIGHTS = """
    mage hand, mage armor, mending, guidance, find familiar, unseen servant, creation, create * water, purify *,
    heroes' feast, control weather, control water, animal friendship, animal messenger, geas, raise dead, resurrection,
    animate dead, create undead"""
_ONLY_IN_2024 = ", plane shift"  # in 2014 it can banish an enemy


def is_peaceful(name: str, edition: int) -> bool:
    listed = ",".join((_KNOWING, _SEEMING, _GETTING_ABOUT, _BETWEEN_FIGHTS)) + _ONLY_IN_2024 * (edition == 2024)
    return any(fnmatchcase(name.replace("’", "'"), known.strip()) for known in listed.split(","))
