"""A D&D Beyond character's Armor Class."""

from lastgasp.sheets.readers.dndbeyond.character import Character, Modifier
from lastgasp.sheets.readers.node import Node

_OVERRIDE, _MAGIC_BONUS, _MISC_BONUS, _BASE_OVERRIDE = 1, 2, 3, 4
_WEIGHTS: dict[int | None, str] = {1: "light", 2: "medium", 3: "heavy", 4: "shield"}


def weight_of(item: Node) -> str:
    """Light, medium, heavy or shield; blank for anything that is not armor. Either field can be empty."""
    definition = item["definition"]
    if definition["filterType"].text != "Armor":
        return ""
    written = f"{definition['type'].text} {definition['baseArmorName'].text}".lower()
    named = next((weight for weight in _WEIGHTS.values() if weight in written), "light")
    return _WEIGHTS.get(definition["armorTypeId"].number, named)


def suits(hero: Character) -> list[Node]:
    return [item for item in hero.equipped if weight_of(item) not in ("", "shield")]


def shields(hero: Character) -> list[Node]:
    return [item for item in hero.equipped if weight_of(item) == "shield"]


def armor_class(hero: Character) -> int:
    if override := hero.customised(_OVERRIDE).number:
        return override
    shield = max((_rating(hero, item) for item in shields(hero)), default=0)
    if suits(hero):
        body = max(_armored(hero, item) for item in suits(hero)) + hero.bonus("armored-armor-class")
    else:
        body = _unarmored(hero, with_shield=bool(shield))
    others = sum(hero.worth(each) for each in _bonuses(hero) if not (each.item and weight_of(each.item)))
    if sum(_fits_one_hand(item) for item in hero.equipped) > 1 and not shield:
        others += hero.bonus("dual-wield-armor-class")
    typed = hero.customised(_MAGIC_BONUS).amount + hero.customised(_MISC_BONUS).amount
    return (hero.customised(_BASE_OVERRIDE).number or body) + shield + others + typed


def _bonuses(hero: Character) -> list[Modifier]:
    return [each for each in hero.find("bonus", "armor-class") if not each.restricted]


def _rating(hero: Character, item: Node) -> int:
    return item["definition.armorClass"].amount + sum(each.value for each in _bonuses(hero) if each.item is item)


def _armored(hero: Character, suit: Node) -> int:
    medium_limit = max([2, *(each.value for each in hero.find("set", "ac-max-dex-armored-modifier"))])
    dex = hero.mod("dex")
    return _rating(hero, suit) + {"light": dex, "medium": min(dex, medium_limit), "heavy": 0}[weight_of(suit)]


def _unarmored(hero: Character, *, with_shield: bool) -> int:
    """The best of the ways to be unarmored, which never stack."""
    dex = hero.mod("dex")
    limits = [each.value for each in hero.find("set", "ac-max-dex-modifier", "ac-max-dex-unarmored-modifier")]
    natural_dex = 0 if hero.find("ignore", "unarmored-dex-ac-bonus") else min([dex, *limits])
    ways = [10 + dex, *(each.value + natural_dex for each in hero.find("set", "minimum-base-armor"))]
    for each in hero.find("set", "unarmored-armor-class"):
        if not (with_shield and each.ability in ("wis", "cha") and not each.value and _forbids_shield(hero, each)):
            ways.append(10 + natural_dex + hero.worth(each))
    # Bracers of Defense, the usual source of this bonus, also need a free shield arm.
    extra = [each for each in hero.find("bonus", "unarmored-armor-class") if not (with_shield and each.item)]
    return max(ways) + sum(map(hero.worth, extra))


def _forbids_shield(hero: Character, way: Modifier) -> bool:
    return bool(hero.level_in("monk" if way.ability == "wis" else "bard"))


def _fits_one_hand(item: Node) -> bool:
    properties = {each["name"].text for each in item["definition.properties"]}
    return item["definition.attackType"].number == 1 and "Two-Handed" not in properties
