"""A D&D Beyond character's saving throws, skills, Initiative and speeds."""

from lastgasp.rules.state.skills import ABILITY_NAMES, SKILLS
from lastgasp.sheets.readers.dndbeyond.character import Box, Character, weight_of
from lastgasp.sheets.readers.dndbeyond.modifiers import ABILITY_IDS, Modifier

_NONE, _HALF, _PROFICIENT, _EXPERT = 1, 2, 3, 4  # the site's levels of proficiency
_SKILLS_BY_ID = (
    "athletics", "acrobatics", "sleight of hand", "stealth", "arcana", "history", "investigation", "nature", "religion",
    "animal handling", "insight", "medicine", "perception", "survival", "deception", "intimidation", "performance",
    "persuasion",
)  # fmt: skip
_SKILL_IDS = {skill: number for number, skill in enumerate(_SKILLS_BY_ID, 2)}
_MOVEMENTS = {"walk": (1, "walking"), "fly": (4, "flying"), "swim": (5, "swimming")}  # the site's id and word for each
_VARIANT_ENCUMBRANCE = 3


def saves(hero: Character) -> dict[str, int]:
    """Those that differ from the ability's modifier."""
    totals = {ability: _save(hero, ability, number) for number, ability in ABILITY_IDS.items()}
    return {ability: save for ability, save in totals.items() if save != hero.mod(ability)}


def _save(hero: Character, ability: str, number: int | None) -> int:
    if (override := hero.customised(Box.SAVE, number).number) is not None:
        return override
    subjects = (f"{ABILITY_NAMES[ability]}-saving-throws", "saving-throws")
    level = hero.customised(Box.SAVE_PROFICIENCY, number).number or _training(hero, *subjects)
    typed = sum(hero.customised(box, number).amount for box in (Box.SAVE_MISC_BONUS, Box.SAVE_MAGIC_BONUS))
    return hero.mod(ability) + _from_training(hero, level) + hero.bonus(*subjects) - _aura(hero) + typed


def death_saves(hero: Character) -> int:
    return hero.bonus("saving-throws", "death-saving-throws") - _aura(hero)


def _aura(hero: Character) -> int:
    """Aura of Protection comes with the paladin's kit, so it is left out of the sheet's saves."""
    auras = [each for each in hero.unrestricted("bonus", "saving-throws") if each.ability == "cha"]
    return hero.worth(auras[0]) if auras and hero.level_in("paladin") >= 6 else 0


def skills(hero: Character) -> dict[str, int]:
    """Those that the hero is trained in, or that the player has changed."""
    totals = {}
    for skill, usual in SKILLS.items():
        number, subject = _SKILL_IDS[skill], skill.replace(" ", "-")
        ability = ABILITY_IDS.get(hero.customised(Box.SKILL_ABILITY, number).number, usual)
        level = hero.customised(Box.SKILL_PROFICIENCY, number).number or _training(hero, subject)
        typed = sum(hero.customised(box, number).amount for box in (Box.SKILL_MISC_BONUS, Box.SKILL_MAGIC_BONUS))
        if (override := hero.customised(Box.SKILL, number).number) is not None:
            totals[skill] = override
        elif level != _NONE or typed:
            level = _training(hero, "ability-checks") if level == _NONE else level  # Jack of All Trades
            totals[skill] = _check(hero, ability, subject) + _from_training(hero, level) + typed
    return totals


def initiative(hero: Character) -> int:
    trained = _from_training(hero, _training(hero, "initiative"))
    if hero.find("half-proficiency-round-up", "initiative", "dexterity-ability-checks"):
        trained = max(trained, (hero.proficiency + 1) // 2)
    if any(each.adds_proficiency for each in hero.unrestricted("bonus", "initiative")):
        trained = 0  # 2024's Alert adds the Proficiency Bonus, which counts only once
    # An item that adds to every check may say so again for Initiative.
    on_checks = {each.item for each in hero.unrestricted("bonus", "ability-checks")} - {None}
    twice = sum(hero.worth(each) for each in hero.unrestricted("bonus", "initiative") if each.item in on_checks)
    return _check(hero, "dex", "initiative") + trained - twice


def _check(hero: Character, ability: str, subject: str) -> int:
    return hero.mod(ability) + hero.bonus(subject, "ability-checks", f"{ABILITY_NAMES[ability]}-ability-checks")


def _training(hero: Character, *subjects: str) -> int:
    kinds = {"expertise": _EXPERT, "proficiency": _PROFICIENT, "half-proficiency": _HALF}
    return next((level for kind, level in kinds.items() if hero.find(kind, *subjects)), _NONE)


def _from_training(hero: Character, level: int) -> int:
    return {_HALF: hero.proficiency // 2, _PROFICIENT: hero.proficiency, _EXPERT: 2 * hero.proficiency}.get(level, 0)


def speeds(hero: Character) -> dict[str, int | None]:
    walk = _speed(hero, "walk", usual=30)
    return {"speed": walk, "fly": _speed(hero, "fly", walk) or None, "swim": _speed(hero, "swim", walk) or None}


def _speed(hero: Character, movement: str, walk: int = 0, usual: int = 0) -> int:
    number, word = _MOVEMENTS[movement]
    for typed in hero.data["customSpeeds"]:
        if typed["movementId"].number == number and typed["distance"].number is not None:
            return typed["distance"].amount
    if fixed := [each.value for each in _allowed(hero, "set", f"speed-{word}") if each.value]:
        return max(fixed)
    innate = [each.value for each in _allowed(hero, "set", f"innate-speed-{word}")]
    if walk and 0 in innate:
        return walk  # "a swimming speed equal to your walking speed"
    base = max([hero.data["race.weightSpeeds.normal"][movement].amount or usual, *innate])
    if not base:
        return 0
    faster = sum(each.value for each in _allowed(hero, "bonus", "speed", f"speed-{word}"))
    unarmored = 0 if hero.suits or hero.shields else hero.bonus("unarmored-movement")
    return max(base + faster + unarmored - 10 * _is_slowed_by_armor(hero), 0)


def _allowed(hero: Character, kind: str, *subjects: str) -> list[Modifier]:
    """The only restriction that can be checked here is one such as "while you aren't wearing heavy armor"."""
    worn = {weight_of(suit) for suit in hero.suits}
    return [
        each
        for each in hero.find(kind, *subjects)
        if not each.restriction or ("armor" in each.restriction and not any(word in each.restriction for word in worn))
    ]


def _is_slowed_by_armor(hero: Character) -> bool:
    exempt = hero.find("ignore", "heavy-armor-speed-reduction")
    if exempt or hero.data["preferences.encumbranceType"].number == _VARIANT_ENCUMBRANCE:
        return False
    return any(suit["definition.strengthRequirement"].amount > hero.scores.get("str", 10) for suit in hero.suits)
