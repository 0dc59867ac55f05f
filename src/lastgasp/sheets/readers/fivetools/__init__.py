"""5etools homebrew: a collection with a `monster` list, or bare monsters."""

from lastgasp.rules.sheet import modifier
from lastgasp.rules.terms import ABILITIES, SIZES
from lastgasp.sheets.readers import phrases
from lastgasp.sheets.readers.bases import start_from_namesake
from lastgasp.sheets.readers.characters import proficiency_bonus
from lastgasp.sheets.readers.documents import BadFile, check_count
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.readers.fivetools.copies import SECTION_KEYS, add_entries, apply_changes
from lastgasp.sheets.readers.fivetools.tags import prose, untagged
from lastgasp.sheets.readers.node import Node

_SIZES = {size[0].upper(): size for size in SIZES}
_PERIODS = {"daily": "Day", "rest": "Rest", "restLong": "Long Rest", "weekly": "Week"}
_LONGEST_CHAIN = 10  # of copies of copies


def recognises(data: Node) -> bool:
    one = data.first
    bare = "_copy" in one or bool(one["hp"].pairs()) or ("source" in one and "str" in one)
    return bare or "_meta" in data or isinstance(data["monster"].value, list)


def read(data: Node, edition: int) -> list[Draft]:
    monsters = (data["monster"] if "monster" in data or "_meta" in data else data).listed()
    if not monsters:
        raise BadFile("This 5etools homebrew has no monsters in it. Choose a file that has.")
    check_count(len(monsters))
    by_name = {_identity(each): each for each in monsters}
    return [_monster(each, by_name, edition) for each in monsters]


def _identity(data: Node) -> tuple[str, str]:
    return data["name"].text.lower(), data["source"].text.lower()


def _monster(data: Node, by_name: dict[tuple[str, str], Node], edition: int, chain: int = 0) -> Draft:
    draft = Draft("5etools homebrew")
    if copy := data["_copy"]:
        original = by_name.get(_identity(copy), data)
        if original is not data and chain < _LONGEST_CHAIN:
            draft = _monster(original, by_name, edition, chain + 1)
        else:
            book = {"MM": 2014, "XMM": 2024}.get(copy["source"].text.upper(), edition)
            start_from_namesake(draft, copy["name"].text, book)
    draft.state(name=data["name"].text)
    _read_numbers(draft, data)
    _read_defences(draft, data)
    for key, section in SECTION_KEYS.items():
        if key in data:
            draft.values[section] = []
            add_entries(draft, section, data[key])
    for casting in data["spellcasting"]:
        section = SECTION_KEYS.get(casting["displayAs"].text, "traits")
        draft.add_entry(section, untagged(casting["name"].text) or "Spellcasting", _spellcasting(casting))
    apply_changes(draft, copy)
    draft.state(legendary_uses=data["legendaryActions"].number)
    phrases.read_prose(draft)
    for key, what in (("mythic", "Mythic actions"), ("legendaryGroup", "Lair actions"), ("variant", "Variants")):
        if data[key]:
            draft.skip(what)
    return draft


def _read_numbers(draft: Draft, data: Node) -> None:
    kind = data["type.type"] or data["type"]
    phrases.read_kind(draft, f"{_SIZES.get(data['size'].first.text, '')} {(kind['choose'].first or kind).text}")
    scores = {name: data[name].number for name in ABILITIES if data[name].number is not None}
    draft.values["scores"] = draft.values.get("scores", {}) | scores
    if armor := data["ac"].first:
        phrases.read_armor_class(draft, untagged((armor["ac"] or armor["special"] or armor).text))
    if hp := data["hp"]:
        for inherited in ("max_hp", "hit_dice"):
            draft.values.pop(inherited, None)
        phrases.read_hit_points(draft, untagged((hp["average"] or hp["special"] or hp["formula"] or hp).text))
        phrases.read_hit_dice(draft, hp["formula"].text)
    if speed := data["speed"]:
        ways = (f"{way} {(speed[way]['number'] or speed[way]).amount}" for way in ("walk", "fly", "swim"))
        phrases.read_speed(draft, speed.text or ", ".join(ways))
    for key, reader in (("save", phrases.read_saves), ("skill", phrases.read_skills)):
        reader(draft, ", ".join(f"{name} {bonus.text}" for name, bonus in data[key].pairs() if bonus.text))
    if "cr" in data:
        draft.values.pop("xp", None)
        phrases.read_challenge(draft, (data["cr.cr"] or data["cr"]).text)
        draft.state(xp=data["cr.xp"].number)
    if times := data["initiative.proficiency"].amount:
        dex = modifier(draft.values["scores"].get("dex", 10))
        draft.derive(init_bonus=dex + times * proficiency_bonus(draft.values.get("cr", 0)))
    draft.state(init_bonus=(data["initiative.initiative"] or data["initiative"]).number)


def _read_defences(draft: Draft, data: Node) -> None:
    for key in ("resist", "immune", "vulnerable"):
        if key in data:
            draft.values[key] = []
            phrases.defence_reader(key)(draft, _defence(data[key], key))
    if "conditionImmune" in data:
        draft.values["condition_immune"] = []
        phrases.read_immunities(draft, _defence(data["conditionImmune"], "conditionImmune"))


def _defence(groups: Node, key: str) -> str:
    """As a stat block words it: "cold; bludgeoning piercing from nonmagical attacks"."""
    clauses = []
    for group in groups.listed():
        kinds = " ".join(group[key].texts) or group["special"].text or group.text
        clauses.append(untagged(f"{group['preNote'].text} {kinds} {group['note'].text}"))
        clauses += [_defence(inner, key) for inner in group[key] if inner.pairs()]
    return "; ".join(clauses)


def _spellcasting(casting: Node) -> str:
    hidden = casting["hidden"].texts
    lists = [("At Will", casting["will"])] if "will" not in hidden else []
    for key, period in _PERIODS.items():
        for uses, spells in casting[key].pairs() if key not in hidden else ():
            lists.append((f"{uses.rstrip('e')}/{period}{' Each' if uses.endswith('e') else ''}", spells))
    for level, known in casting["spells"].pairs():
        ordinal = level + {"1": "st", "2": "nd", "3": "rd"}.get(level, "th")
        label = "Cantrips (at will)" if level == "0" else f"{ordinal} level ({known['slots'].amount} slots)"
        lists.append((label, known["spells"]))
    lines = [f"{label}: {', '.join(prose(each) for each in spells)}" for label, spells in lists if spells]
    return "\n".join(filter(None, [prose(casting["headerEntries"]), *lines, prose(casting["footerEntries"])]))
