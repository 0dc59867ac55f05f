"""A D&D Beyond character's Armor Class."""

from lastgasp.sheets.readers.dndbeyond.character import Box, Character, weight_of
from lastgasp.sheets.readers.dndbeyond.modifiers import Modifier
from lastgasp.sheets.readers.node import Node

_MELEE = 1


def armor_class(hero: Character) -> int:
    if override := hero.customised(Box.AC).number:
        return override
    shield = max(_ratings(hero, hero.shields).values(), default=0)
    if not shield and _wields_two_weapons(hero):
        shield = hero.bonus("dual-wield-armor-class")
    others = [each for each in hero.unrestricted("bonus", "armor-class") if not (each.item and weight_of(each.item))]
    typed = hero.customised(Box.AC_MAGIC_BONUS).amount + hero.customised(Box.AC_MISC_BONUS).amount
    return _body(hero) + shield + sum(map(hero.worth, others)) + typed


def _body(hero: Character) -> int:
    """The best of the ways to work it out, which never stack."""
    ways = hero.find("set", "unarmored-armor-class")
    floors = [hero.worth(each) for each in hero.find("set", "minimum-base-armor")]
    typed = hero.customised(Box.BASE_ARMOR).number
    if hero.suits:
        armored = (typed or _best_suit(hero)) + hero.bonus("armored-armor-class")
        # A species' natural armor serves under armor that is worse than it.
        useless = {each.feature for each in hero.find("ignore", "unarmored-while-armored")}
        natural = [way for way in ways if way.source == "race" and way.feature not in useless]
        return max([armored, *floors, *_unarmored(hero, natural)])
    unarmored = typed or 10 + hero.mod("dex")
    allowed = [way for way in ways if not (hero.shields and _forbids_shield(hero, way))]
    # Bracers of Defense, the usual source of this bonus, also need a free shield arm.
    extra = [each for each in hero.find("bonus", "unarmored-armor-class") if not (hero.shields and each.item)]
    return max([unarmored, *floors, *_unarmored(hero, allowed)]) + sum(map(hero.worth, extra))


def _ratings(hero: Character, armor: list[Node]) -> dict[Node, int]:
    """Each piece's own Armor Class, with its magic."""
    ratings = {item: item["definition.armorClass"].amount for item in armor}
    for each in hero.unrestricted("bonus", "armor-class"):
        if each.item in ratings:
            ratings[each.item] += each.value
    return ratings


def _best_suit(hero: Character) -> int:
    dex = hero.mod("dex")
    limits = [each.value for each in hero.find("set", "ac-max-dex-armored-modifier", "ac-max-dex-modifier")]
    from_dex = {"light": dex, "medium": min(dex, max([2, *limits])), "heavy": 0}
    return max(rating + from_dex[weight_of(suit)] for suit, rating in _ratings(hero, hero.suits).items())


def _unarmored(hero: Character, ways: list[Modifier]) -> list[int]:
    """What each way gives. The feature that brings it may also limit Dexterity, or leave it out."""
    dex, typed = hero.mod("dex"), hero.customised(Box.BASE_ARMOR).number
    limits = hero.find("set", "ac-max-dex-modifier", "ac-max-dex-unarmored-modifier")
    from_dex = {each.feature: min(dex, each.value) for each in limits}
    from_dex |= {each.feature: 0 for each in hero.find("ignore", "unarmored-dex-ac-bonus")}
    return [(typed or 10 + from_dex.get(way.feature, dex)) + hero.worth(way) for way in ways]


def _forbids_shield(hero: Character, way: Modifier) -> bool:
    """A monk's Unarmored Defense does, and so does a dancing bard's."""
    owner = {"wis": "monk", "cha": "bard"}.get(way.ability or "")
    return bool(owner and not way.value and hero.level_in(owner))


def _wields_two_weapons(hero: Character) -> bool:
    """As on the site, one of them has to be marked for the off hand."""
    weapons = [item for item in hero.equipped if item["definition.attackType"].number == _MELEE]
    return len(weapons) > 1 and any(hero.customised(Box.OFF_HAND, item["id"].number) for item in weapons)
