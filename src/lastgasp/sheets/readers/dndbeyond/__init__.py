"""D&D Beyond characters, as the site's character service gives them."""

from lastgasp.rules.terms import DAMAGE_TYPES, SIZES
from lastgasp.sheets.readers import characters
from lastgasp.sheets.readers.dndbeyond import armor
from lastgasp.sheets.readers.dndbeyond.character import ABILITY_IDS, Character, class_features
from lastgasp.sheets.readers.dndbeyond.weapons import read_weapons
from lastgasp.sheets.readers.documents import BadFile, check_count
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.readers.node import Node
from lastgasp.sheets.readers.phrases import ABILITY_NAMES, CONDITIONS, SKILLS

_SAVE_OVERRIDE, _SAVE_MISC_BONUS, _SAVE_MAGIC_BONUS, _SAVE_PROFICIENCY = 38, 39, 40, 41
_PROFICIENT = 3
_FIXED_HIT_POINTS = 1
_FIRST_2024_CLASS = 2_190_000  # ids rise with the date of publication
_WALKING, _FLYING = 1, 4
_SIZE_IDS: dict[int | None, str] = dict(enumerate(SIZES, 2))
_MOST_THINGS = 2000  # items, or modifiers


def recognises(data: Node) -> bool:
    return ("stats" in _unwrapped(data.first) and "classes" in _unwrapped(data.first)) or data["success"].value is False


def read(data: Node, edition: int) -> list[Draft]:
    if data["success"].value is False:
        raise BadFile("This is an error from D&D Beyond, not a character. Make the character public and save it again.")
    check_count(len(data.listed()))
    return [_character(_unwrapped(each)) for each in data.listed()]


def _unwrapped(data: Node) -> Node:
    return data["data"] or data["character"] or data


def _character(data: Node) -> Draft:
    modifiers = [*data["modifiers"], *(item["definition.grantedModifiers"] for item in data["inventory"])]
    if any(
        sum(len(each.listed()) for each in lists) > _MOST_THINGS
        for lists in (modifiers, [data["inventory"], data["characterValues"], data["classes"]])
    ):
        raise BadFile(f"The character has more than the limit of {_MOST_THINGS:,} items or modifiers. Remove some.")
    hero = Character(data)
    draft = Draft("D&D Beyond character")
    draft.state(name=data["name"].text, size=_size(hero))
    _read_classes(draft, hero)
    draft.derive(scores=hero.scores, ac=armor.armor_class(hero), max_hp=_hit_points(hero))
    draft.state(max_hp=data["overrideHitPoints"].number or None)
    draft.derive(saves=_saves(hero), skills=_skills(hero), init_bonus=_initiative(hero), **_speeds(hero))
    draft.derive(death_save_bonus=hero.bonus("saving-throws", "death-saving-throws") - _aura(hero) or None)
    _read_defences(draft, hero)
    characters.name_traits(draft, _trait_names(hero))
    read_weapons(draft, hero)
    characters.take_spells(draft, _spell_names(hero))
    characters.take_items(draft, ((it["definition.name"].text, it["quantity"].amount) for it in data["inventory"]))
    for action in data["customActions"]:
        draft.skip("The custom action", action["name"].text)
    if data["customDefenseAdjustments"]:
        draft.skip("Defenses that were added by hand")
    return draft


def _read_classes(draft: Draft, hero: Character) -> None:
    first_class_first = sorted(hero.classes, key=lambda each: not each["isStartingClass"])
    named = {each["definition.name"].text.lower(): each for each in first_class_first}
    casters = [
        name
        for name, each in named.items()
        if name in ("fighter", "rogue") and each["subclassDefinition.canCastSpells"]
    ]
    edition = 2024 if any(each["definition.id"].amount >= _FIRST_2024_CLASS for each in hero.classes) else 2014
    characters.take_classes(draft, {name: each["level"].amount for name, each in named.items()}, casters, edition)
    pool = ((each["level"].amount, each["definition.hitDice"].amount) for each in hero.classes)
    draft.derive(hit_dice=characters.hit_dice_of(pool))


def _hit_points(hero: Character) -> int | None:
    """`baseHitPoints` is what the dice gave, rolled or fixed, before Constitution."""
    base = hero.data["baseHitPoints"].amount
    if not base and hero.data["preferences.hitPointType"].number == _FIXED_HIT_POINTS:
        for each in hero.classes:
            die = each["definition.hitDice"].amount
            base += each["level"].amount * (die // 2 + 1) + (die // 2 - 1) * bool(each["isStartingClass"])
    if not base or "con" not in hero.scores:
        return None
    by_level = sum(each.value * each.levels for each in hero.find("bonus", "hit-points-per-level"))
    flat = hero.data["bonusHitPoints"].amount + hero.bonus("hit-points")
    return max(base + hero.mod("con") * hero.level + by_level + flat, hero.level)


def _aura(hero: Character) -> int:
    """Aura of Protection comes with the paladin's kit, so it is left out of the sheet's saves."""
    auras = [each for each in hero.find("bonus", "saving-throws") if each.ability == "cha" and not each.restricted]
    return hero.worth(auras[0]) if auras and hero.level_in("paladin") >= 6 else 0


def _saves(hero: Character) -> dict[str, int]:
    saves = {}
    for number, ability in ABILITY_IDS.items():
        subjects = (f"{ABILITY_NAMES[ability]}-saving-throws", "saving-throws")
        chosen = hero.customised(_SAVE_PROFICIENCY, number).number
        proficient = chosen >= _PROFICIENT if chosen else bool(hero.find("proficiency", *subjects))
        save = hero.mod(ability) + hero.proficiency * proficient + hero.bonus(*subjects) - _aura(hero)
        save += sum(hero.customised(kind, number).amount for kind in (_SAVE_MISC_BONUS, _SAVE_MAGIC_BONUS))
        override = hero.customised(_SAVE_OVERRIDE, number).number
        saves[ability] = save if override is None else override
    return {ability: save for ability, save in saves.items() if save != hero.mod(ability)}


def _skills(hero: Character) -> dict[str, int]:
    skills = {}
    for skill, ability in SKILLS.items():
        subject = skill.replace(" ", "-")
        if times := 2 if hero.find("expertise", subject) else len(hero.find("proficiency", subject)[:1]):
            skills[skill] = hero.mod(ability) + times * hero.proficiency + hero.bonus(subject, "ability-checks")
    return skills


def _initiative(hero: Character) -> int:
    # 2024's Alert is a bonus with no number: it adds the Proficiency Bonus.
    alert = any(not (each.value or each.ability or each.restricted) for each in hero.find("bonus", "initiative"))
    whole, half = alert or hero.find("proficiency", "initiative"), hero.find("half-proficiency", "initiative")
    trained = hero.proficiency if whole else hero.proficiency // 2 if half else 0
    return hero.mod("dex") + trained + hero.bonus("initiative", "ability-checks")


def _speeds(hero: Character) -> dict[str, int | None]:
    natural = hero.data["race.weightSpeeds.normal"]
    walk = max([natural["walk"].number or 30, *(each.value for each in hero.find("set", "innate-speed-walking"))])
    heavy = any(armor.weight_of(suit) == "heavy" for suit in armor.suits(hero))
    faster = [each for each in hero.find("bonus", "speed", "speed-walking") if not (heavy and each.restricted)]
    walk += sum(each.value for each in faster)
    if not (armor.suits(hero) or armor.shields(hero)):
        walk += hero.bonus("unarmored-movement")
    wings = [each.value or walk for each in hero.find("set", "innate-speed-flying") if not each.restricted]
    typed = {each["movementId"].number: each["distance"].number for each in hero.data["customSpeeds"]}
    return {
        "speed": typed.get(_WALKING) or walk,
        "fly": typed.get(_FLYING) or max([natural["fly"].amount, *wings]) or None,
    }


def _size(hero: Character) -> str | None:
    chosen = [each.subject for each in hero.find("size", *SIZES)]
    return chosen[0] if chosen else _SIZE_IDS.get(hero.data["race.sizeId"].number)


def _read_defences(draft: Draft, hero: Character) -> None:
    for name, kind in (("resist", "resistance"), ("immune", "immunity"), ("vulnerable", "vulnerability")):
        draft.extend(name, [each.subject for each in hero.find(kind, *DAMAGE_TYPES) if not each.restricted])
    draft.extend("condition_immune", [e.subject for e in hero.find("immunity", *CONDITIONS) if not e.restricted])


def _spell_names(hero: Character) -> list[str]:
    """Cantrips and prepared spells. A class that knows its spells marks none as prepared."""
    spells = [spell for source in ("class", "race", "feat") for spell in hero.data["spells"][source]]
    for book in hero.data["classSpells"]:
        prepares = any(spell["prepared"] and spell["definition.level"] for spell in book["spells"])
        spells += [
            spell
            for spell in book["spells"]
            if not (prepares and spell["definition.level"]) or spell["prepared"] or spell["alwaysPrepared"]
        ]
    return [spell["definition.name"].text for spell in spells]


def _trait_names(hero: Character) -> list[str]:
    """What the class's kit does not bring: the species, the feats, the subclass and chosen options."""
    traits = [trait["definition"] for trait in hero.data["race.racialTraits"]]
    traits = [trait for trait in traits if trait["requiredLevel"].amount <= hero.level]
    traits += [each["definition"] for key in ("feats", "options.class") for each in hero.data[key]]
    for each in hero.classes:
        common = {feature["name"].text for feature in each["definition.classFeatures"]}
        reached = [
            feature for feature in class_features(each) if feature["requiredLevel"].amount <= each["level"].amount
        ]
        traits += [feature for feature in reached if common and feature["name"].text not in common]
    return [trait["name"].text for trait in traits if not trait["hideInSheet"]]
