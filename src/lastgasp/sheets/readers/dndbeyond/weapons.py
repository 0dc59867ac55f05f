"""A D&D Beyond character's weapons, as stat block attacks."""

from lastgasp.dice import BadDice, dice
from lastgasp.rules.terms import DAMAGE_TYPES
from lastgasp.sheets.readers import wording
from lastgasp.sheets.readers.dndbeyond.character import Character
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.readers.node import Node

_DAMAGE_BONUS, _TO_HIT_BONUS, _TO_HIT_OVERRIDE, _PACT_WEAPON, _HEX_WEAPON = 10, 12, 13, 28, 29
_CATEGORIES: dict[int | None, str] = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}


def read_weapons(draft: Draft, hero: Character) -> None:
    """Those in hand, or all of them if the player has equipped none."""
    carried = [item for item in hero.data["inventory"] if item["definition.damage.diceString"]]
    for item in [item for item in carried if item["equipped"]] or carried:
        # "Crossbow, Light" is a Light Crossbow, and "Mace, +1" a +1 Mace.
        name = " ".join(reversed(item["definition.name"].text.split(", ")))
        try:
            draft.add_entry("actions", name, _attack(hero, item))
        except BadDice:
            draft.skip("The weapon", name)


def _attack(hero: Character, item: Node) -> str:
    weapon, item_id = item["definition"], item["id"].amount
    properties = {each["name"].text.lower() for each in weapon["properties"]}
    ranged = weapon["attackType"].number == 2
    style = "ranged" if ranged else "melee"
    granted = [node for node in weapon["grantedModifiers"] if item["isAttuned"] or not node["requiresAttunement"]]
    magic = sum(node["value"].amount for node in granted if node["subType"].text == "magic")
    bonus = max(map(hero.mod, _abilities(hero, item, properties))) + magic

    to_hit = bonus + hero.proficiency * _proficient(hero, weapon) + hero.customised(_TO_HIT_BONUS, item_id).amount
    to_hit += hero.bonus("weapon-attacks", f"{style}-attacks", f"{style}-weapon-attacks")
    bonus += hero.customised(_DAMAGE_BONUS, item_id).amount
    if not ranged and "two-handed" not in properties:
        bonus += sum(each.value for each in hero.find("damage", "one-handed-melee-attacks"))  # Dueling
    parts = [wording.Damage(dice(weapon["damage.diceString"].text).plus(bonus), weapon["damageType"].text)]
    for node in granted:
        extra = (node["dice"] or node["die"])["diceString"].text
        if node["type"].text == "damage" and node["subType"].text in DAMAGE_TYPES and extra and not node["restriction"]:
            parts.append(wording.Damage(dice(extra), node["subType"].text))

    flies = ranged or "thrown" in properties
    roll = wording.attack_roll(
        hero.customised(_TO_HIT_OVERRIDE, item_id).number or to_hit,
        reach=0 if ranged else 10 if "reach" in properties else 5,
        near=weapon["range"].amount * flies,
        far=weapon["longRange"].amount * flies,
    )
    return wording.attack(roll, parts)


def _abilities(hero: Character, item: Node, properties: set[str]) -> list[str]:
    abilities = ["dex" if item["definition.attackType"].number == 2 else "str"]
    if "finesse" in properties or (item["definition.isMonkWeapon"] and hero.level_in("monk")):
        abilities += ["str", "dex"]
    if any(hero.customised(kind, item["id"].amount) for kind in (_PACT_WEAPON, _HEX_WEAPON)):
        abilities.append("cha")
    return abilities


def _proficient(hero: Character, weapon: Node) -> bool:
    own_name = "-".join(weapon["type"].text.lower().replace(",", "").split())
    return bool(hero.find("proficiency", own_name, _CATEGORIES.get(weapon["categoryId"].number, own_name)))
