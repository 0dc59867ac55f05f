"""A Foundry actor's weapons and features, as a stat block's entries."""

import re

from lastgasp.rules.terms import DAMAGE_TYPES
from lastgasp.sheets.readers import characters, markup, phrases, wording
from lastgasp.sheets.readers.documents import quoted
from lastgasp.sheets.readers.foundry.activities import Activity
from lastgasp.sheets.readers.foundry.actor import Actor, system_of
from lastgasp.sheets.readers.node import Node

_SECTIONS = {"action": "actions", "bonus": "bonus_actions", "reaction": "reactions", "legendary": "legendary_actions"}
_RESTS = {"sr": "Recharges after a Short or Long Rest", "lr": "Recharges after a Long Rest"}
_ENRICHER = re.compile(r"\[\[/?(\w+) ?([^\[\]]{0,300})\]\](?:\{([^{}]{0,200})\})?")
_LINK = re.compile(r"(?:@|&amp;|&)\w{1,20}\[([^\[\]]{0,300})\](?:\{([^{}]{0,200})\})?")
_NOTE_TO_THE_DM = re.compile(r"<section[^<>]{0,200}>\s*<p>\s*<strong>Foundry Note.*", re.S)
_BY_CHOICE = ("spell", "prepared")  # how versions 5 and 4 mark a spell that has to be prepared
_LONGEST = 20_000  # characters of a description, with its HTML


def read_hero_items(actor: Actor) -> None:
    """Weapons in hand (or all, if none is), and by name whatever the class's kit does not bring."""
    weapons = [item for item in actor.items_of("weapon") if _activities(actor, item)]
    for item in [item for item in weapons if system_of(item)["equipped"]] or weapons:
        if attack := next((each for each in _activities(actor, item) if each.type == "attack"), None):
            actor.draft.add_entry("actions", item["name"].text, attack.prose())
    from_class = {
        granted
        for each in actor.classes.values()
        for step in each["advancement"]
        if step["type"].text == "ItemGrant"
        for granted, _ in step["value.added"].pairs()
    }
    feats = [item for item in actor.items_of("feat") if item["_id"].text not in from_class]
    characters.name_traits(actor.draft, [item["name"].text for item in feats])
    spells = actor.items_of("spell")
    prepares = any(_is_prepared(spell) for spell in spells)
    ready = [spell for spell in spells if not (prepares and _needs_preparing(spell)) or _is_prepared(spell)]
    characters.take_spells(actor.draft, [spell["name"].text for spell in ready])
    characters.take_items(actor.draft, ((it["name"].text, system_of(it)["quantity"].amount) for it in actor.items))


def _needs_preparing(spell: Node) -> bool:
    system = system_of(spell)
    always = system["prepared"].number == 2
    return bool(system["level"]) and (system["method"] or system["preparation.mode"]).text in _BY_CHOICE and not always


def _is_prepared(spell: Node) -> bool:
    return _needs_preparing(spell) and bool(system_of(spell)["prepared"] or system_of(spell)["preparation.prepared"])


def read_monster_items(actor: Actor) -> None:
    draft = actor.draft
    for item in actor.items_of("weapon", "feat"):
        activities = _activities(actor, item)
        activation = activities[0].data["activation"] if activities else system_of(item)["activation"]
        kind = "" if "trait" in system_of(item)["properties"].texts else activation["type"].text
        if kind in ("lair", "mythic") or item["name"].text in ("Lair Actions", "Regional Effects"):
            draft.skip("The lair or mythic action", item["name"].text)
        elif item["name"].text != "Legendary Actions":
            section = _SECTIONS.get(kind, "actions" if item["name"].text == "Multiattack" else "traits")
            draft.add_entry(section, _name(actor, item, activation), _text(actor, item, activities))
    draft.state(legendary_uses=actor.system["resources.legact.max"].number or None)
    phrases.read_prose(draft)
    written = str(draft.values).lower()
    for spell in actor.items_of("spell"):
        if spell["name"].text.lower() not in written:
            draft.skip("A spell that no feature mentions", spell["name"].text)


def _activities(actor: Actor, item: Node) -> list[Activity]:
    stored = sorted(system_of(item)["activities"], key=lambda each: each["sort"].amount)
    return [Activity(actor, item, each) for each in stored[:20]]


def _name(actor: Actor, item: Node, activation: Node) -> str:
    """With the bracket that limits its use."""
    name = item["name"].text
    uses, activities = system_of(item)["uses"], list(system_of(item)["activities"])
    if not uses["recovery"] and len(activities) == 1:
        uses = activities[0]["uses"]
    recovery = uses["recovery"].first
    period, lowest, cost = recovery["period"].text, recovery["formula"].number or 6, activation["value"].amount
    if name == "Legendary Resistance" and actor.system["resources.legres.max"]:
        limit = f"{actor.system['resources.legres.max'].text}/Day"
    elif period == "recharge":
        limit = f"Recharge {lowest}-6" if lowest < 6 else "Recharge 6"
    elif period and (count := actor.flat(uses["max"].text)):
        limit = _RESTS[period] if count == 1 and period in _RESTS else f"{count}/Day"
    else:
        limit = f"Costs {cost} Actions" if activation["type"].text == "legendary" and cost > 1 else ""
    return f"{name} ({limit})" if limit and "(" not in name else name


def _text(actor: Actor, item: Node, activities: list[Activity]) -> str:
    source = _NOTE_TO_THE_DM.sub("", system_of(item)["description.value"].text[:_LONGEST])
    linked = _LINK.sub(lambda link: link[2] or link[1].split(" ")[0].rpartition("=")[2].rpartition(".")[2], source)
    text = markup.plain(_ENRICHER.sub(lambda found: _enriched(actor, activities, found), linked))
    attack = next((each for each in activities if each.type == "attack"), None)
    if not attack or "[[/attack extended" in source:
        return text or next(filter(None, (each.prose() for each in activities)), "")
    # The numbers are the activity's, since Foundry rolls those. What follows the damage is only in the description.
    hit = re.search(r"Hit:(?:[^.]{0,200}?\bdamage\b(?: plus [^.]{0,60}?\bdamage\b)*)?", text)
    if not hit:
        actor.draft.skip(f"The description of {quoted(item['name'].text)}", text)
        return attack.prose()
    if not attack.damage() or hit[0] == "Hit:" or hit[0].count("damage") > len(attack.damage()):
        return f"{attack.attack_roll()}. {text[hit.start() :]}"
    return attack.prose().removesuffix(".") + (text[hit.end() :] or ".")


def _enriched(actor: Actor, activities: list[Activity], found: re.Match[str]) -> str:
    """What Foundry shows in place of [[/damage average]], [[lookup @save.dc.value]] and their like."""
    command, label = found[1], found[3] or ""
    options = dict(word.split("=", 1) for word in found[2].split() if "=" in word)
    words = [word for word in found[2].split() if "=" not in word]
    wanted = options.get("activity")
    fitting = [each for each in activities if each.data["_id"].text == wanted] or [
        each for each in activities if each.type == command or (command == "damage" and each.damage())
    ]
    activity = next(iter(fitting or activities), Activity(actor, Node(), Node()))
    if command == "lookup" and words:
        value = _looked_up(activity, words[0].lstrip("@")) or label
        return value.lower() if "lowercase" in words else value.capitalize() if "capitalize" in words else value
    if label:
        return label
    if command == "item":
        names = {f".{item['_id'].text}": item["name"].text for item in actor.items}
        return names.get(" ".join(words), " ".join(words))
    if command == "attack":
        return activity.attack_roll()
    if command in ("damage", "heal", "healing"):
        return _damage(activity, words, options)
    if command == "save":
        ability = options.get("ability") or next(filter(phrases.ability_called, words), "")
        dc = options.get("dc") or next(filter(str.isdigit, words), "")
        name = phrases.ABILITY_NAMES.get(ability[:3].lower() or activity.data["save.ability"].first.text, "")
        text = f"DC {activity.roll(dc).bonus if dc else activity.save_dc} {name.title()}"
        return f"{text} saving throw" if "long" in (options.get("format"), *words) else text
    return " ".join(words or options.values())


def _damage(activity: Activity, words: list[str], options: dict[str, str]) -> str:
    kind = options.get("type") or next((word for word in words if word.lower() in DAMAGE_TYPES), "")
    formula = " ".join(word for word in words if not word.isalpha()) or options.get("formula")
    if formula:
        parts = [wording.Damage(activity.roll(formula), kind if kind.lower() in DAMAGE_TYPES else "")]
    else:
        parts = activity.damage() or [activity.part(activity.data["healing"])]
    text = wording.damage_words(parts)
    return f"Hit: {text} damage" if "extended" in (options.get("format"), *words) else text


def _looked_up(activity: Activity, path: str) -> str:
    if path == "name":
        return activity.actor.data["name"].text
    if path in ("save.dc.value", "save.dc"):
        return str(activity.save_dc)
    if path == "healing.formula":
        return str(activity.part(activity.data["healing"]).dice)
    if path.startswith(("abilities.", "attributes.spell.", "attributes.spelldc", "attributes.prof", "prof")):
        return str(activity.roll(f"@{path}"))
    return activity.data[path].text or activity.system[path.removeprefix("item.")].text or activity.actor.text(path)
