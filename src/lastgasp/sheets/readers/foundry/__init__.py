"""Actors of Foundry VTT's dnd5e system, versions 4 and 5."""

from lastgasp.rules.terms import ABILITIES, DAMAGE_TYPES, SIZES
from lastgasp.sheets.readers import characters, phrases
from lastgasp.sheets.readers.documents import BadFile, check_count, quoted
from lastgasp.sheets.readers.draft import Draft
from lastgasp.sheets.readers.foundry.actor import Actor, identifier, is_attuned, system_of
from lastgasp.sheets.readers.foundry.formula import BadFormula, evaluate
from lastgasp.sheets.readers.foundry.items import read_hero_items, read_monster_items
from lastgasp.sheets.readers.node import Node

_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
_SKILL_CODES = "acr ani arc ath dec his ins itm inv med nat prc prf per rel slt ste sur"
_SKILLS = dict(zip(_SKILL_CODES.split(), phrases.SKILLS, strict=True))
_ARMOR_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_MOST_ITEMS = 2000


def recognises(data: Node) -> bool:
    return "type" in data.first and bool(system_of(data.first).pairs())


def read(data: Node, edition: int) -> list[Draft]:
    check_count(len(data.listed()))
    return [_actor(each) for each in data.listed()]


def _actor(data: Node) -> Draft:
    if data["type"].text not in ("character", "npc") or "con" not in system_of(data)["abilities"]:
        raise BadFile(
            f"This Foundry {quoted(data['type'].text)} is not a dnd5e character or NPC. "
            "Right-click an actor in Foundry and choose Export Data."
        )
    if len(data["items"].listed()) > _MOST_ITEMS:
        raise BadFile(f"The actor has more than the limit of {_MOST_ITEMS:,} items. Remove some.")
    draft = Draft("Foundry actor")
    actor = Actor(data, draft)
    stated = {name: actor.system[f"abilities.{name}.value"].number for name in ABILITIES}
    scores = {name: actor.number(f"abilities.{name}.value") for name in ABILITIES if stated[name] is not None}
    (draft.state if scores == stated else draft.derive)(scores=scores)
    draft.state(name=data["name"].text, size=_SIZES.get(actor.text("traits.size")))
    draft.derive(saves=_saves(actor), skills=_skills(actor), init_bonus=_initiative(actor))
    _read_armor_class(actor)
    _read_speeds(actor)
    _read_defences(actor)
    if actor.system["attributes.hp.max"].amount:
        draft.state(max_hp=actor.number("attributes.hp.max"))
    (_read_hero if actor.is_hero else _read_monster)(actor)
    return draft


def _read_hero(actor: Actor) -> None:
    draft = actor.draft
    original = actor.system["details.originalClass"].text
    first = [identifier(item) for item in actor.items_of("class") if item["_id"].text == original]
    levels = {name: actor.classes[name]["levels"].amount for name in (*first, *actor.classes)}
    subclasses = map(system_of, actor.items_of("subclass"))
    casters = {each["classIdentifier"].text for each in subclasses if each["spellcasting.progression"].text == "third"}
    characters.take_classes(draft, levels, casters & levels.keys(), _edition(actor))
    draft.derive(hit_dice=characters.hit_dice_of((levels[name], _die(each)) for name, each in actor.classes.items()))
    if "max_hp" in draft.missing:
        draft.derive(max_hp=_hit_points(actor))
    death = actor.number("attributes.death.bonuses.save") + actor.number("bonuses.abilities.save")
    draft.derive(death_save_bonus=death or None)
    read_hero_items(actor)


def _read_monster(actor: Actor) -> None:
    draft, details = actor.draft, actor.system["details"]
    phrases.read_hit_dice(draft, actor.system["attributes.hp.formula"].text)
    phrases.read_kind(draft, details["type.value"].text or details["type"].text)
    phrases.read_challenge(draft, details["cr"].text)
    draft.state(edition=_edition(actor))
    read_monster_items(actor)


def _edition(actor: Actor) -> int | None:
    stated = {each["source.rules"].number for each in (actor.system, *actor.classes.values())}
    return next((edition for edition in (2024, 2014) if edition in stated), None)


def _die(system: Node) -> int:
    return Node((system["hd.denomination"] or system["hitDice"]).text.removeprefix("d")).amount


def _hit_points(actor: Actor) -> int | None:
    """Each level's gain is recorded as "max", "avg" or a roll. `hp.value` is only what the hero has left."""
    total = 0
    for each in actor.classes.values():
        gains = next((step["value"] for step in each["advancement"] if step["type"].text == "HitPoints"), Node())
        for level in range(1, each["levels"].amount + 1):
            gain = gains[str(level)]
            points = {"max": _die(each), "avg": _die(each) // 2 + 1}.get(gain.text, gain.amount)
            if not (points and _die(each)):
                return None
            total += max(points + actor.mod("con"), 1)
    total += actor.number("attributes.hp.bonuses.level") * actor.level + actor.number("attributes.hp.bonuses.overall")
    return actor.changed(total, actor.changes.get("attributes.hp.max", [])) if actor.classes else None


def _read_armor_class(actor: Actor) -> None:
    method = actor.text("attributes.ac.calc") or ("flat" if actor.system["attributes.ac.flat"] else "default")
    if method in ("flat", "natural") and not actor.text("attributes.ac.flat"):
        return
    if method == "flat":
        actor.draft.state(ac=actor.number("attributes.ac.flat"))
        return
    suit, shield = _worn(actor, "light", "medium", "heavy", "natural"), _worn(actor, "shield")
    dex, limit = actor.mod("dex"), system_of(suit)["armor.dex"].number
    dex = 0 if system_of(suit)["type.value"].text == "heavy" else dex if limit is None else min(dex, limit)
    armor = _rating(actor, suit) if suit else actor.number("attributes.ac.armor", 10)
    actor.known |= {"attributes.ac.armor": f"({armor})", "attributes.ac.dex": f"({dex})"}
    formula = {"natural": "@attributes.ac.flat", "custom": actor.text("attributes.ac.formula")}.get(method)
    try:
        base = evaluate(formula or _ARMOR_FORMULAS.get(method, method), actor.look_up).bonus
    except BadFormula:
        actor.draft.skip("The Armor Class formula", formula or method)
        return
    total = base + _rating(actor, shield) + actor.number("attributes.ac.bonus")
    total = actor.changed(max(total, actor.number("attributes.ac.min")), actor.changes.get("attributes.ac.value", []))
    (actor.draft.state if method == "natural" and total == base else actor.draft.derive)(ac=total)


def _worn(actor: Actor, *kinds: str) -> Node:
    """Foundry counts the first if several are equipped. Other things can have an `armor.value` too: their own."""
    equipped = (item for item in actor.items_of("equipment") if system_of(item)["equipped"])
    return next((item for item in equipped if _armor_kind(system_of(item)) in kinds), Node())


def _armor_kind(system: Node) -> str:
    return system["type.value"].text or system["armor.type"].text


def _rating(actor: Actor, item: Node) -> int:
    return actor.enchanted(item, "armor.value") + actor.enchanted(item, "armor.magicalBonus") * is_attuned(item)


def _saves(actor: Actor) -> dict[str, int]:
    extras = {
        name: actor.proficiency * actor.number(f"abilities.{name}.proficient")
        + actor.number(f"abilities.{name}.bonuses.save")
        + actor.number("bonuses.abilities.save")
        for name in ABILITIES
    }
    return {name: actor.mod(name) + extra for name, extra in extras.items() if extra}


def _skills(actor: Actor) -> dict[str, int]:
    return {
        skill: actor.mod(actor.text(f"skills.{code}.ability") or phrases.SKILLS[skill])
        + actor.proficiency * times
        + actor.number(f"skills.{code}.bonuses.check")
        for code, skill in _SKILLS.items()
        if (times := actor.number(f"skills.{code}.value"))
    }


def _initiative(actor: Actor) -> int:
    bonus = actor.mod(actor.text("attributes.init.ability") or "dex") + actor.number("attributes.init.bonus")
    if actor.data["flags.dnd5e.initiativeAlert"] or "flags.dnd5e.initiativeAlert" in actor.changes:
        bonus += actor.proficiency if _edition(actor) == 2024 else 5
    return bonus


def _read_speeds(actor: Actor) -> None:
    species = system_of(next(iter(actor.items_of("race")), Node()))["movement"]
    metric = (actor.system["attributes.movement.units"] or species["units"]).text == "m"
    for name, key, usual in (("speed", "walk", 30 * actor.is_hero), ("fly", "fly", 0), ("swim", "swim", 0)):
        speed = actor.number(f"attributes.movement.{key}", species[key].number or usual)
        speed += actor.number("attributes.movement.bonus") if speed else 0
        actor.draft.state(**{name: round(speed / 1.5) * 5 if metric else speed})


def _read_defences(actor: Actor) -> None:
    for name, key in (("resist", "dr"), ("immune", "di"), ("vulnerable", "dv")):
        bypasses = actor.words(f"traits.{key}.bypasses")
        prefix = phrases.defence_prefix(silvered="sil" in bypasses, adamantine="ada" in bypasses) if bypasses else ""
        kinds = [kind for kind in actor.words(f"traits.{key}.value") if kind in DAMAGE_TYPES]
        actor.draft.extend(name, [prefix * (kind in phrases.WEAPON_DAMAGE) + kind for kind in kinds])
        phrases.defence_reader(name)(actor.draft, actor.system[f"traits.{key}.custom"].text)
    actor.draft.extend("condition_immune", actor.words("traits.ci.value"))
