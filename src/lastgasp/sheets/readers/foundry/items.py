"""A Foundry actor's weapons and features, as a stat block's entries."""

from lastgasp.sheets.readers import characters, phrases
from lastgasp.sheets.readers.foundry.activities import Activity
from lastgasp.sheets.readers.foundry.actor import Actor
from lastgasp.sheets.readers.foundry.descriptions import description
from lastgasp.sheets.readers.foundry.versions import system_of
from lastgasp.sheets.readers.node import Node

_SECTIONS = {"action": "actions", "bonus": "bonus_actions", "reaction": "reactions", "legendary": "legendary_actions"}
_RESTS = {"sr": "Recharges after a Short or Long Rest", "lr": "Recharges after a Long Rest"}
_BY_CHOICE = ("spell", "prepared")  # how versions 5 and 4 mark a spell that has to be prepared
_ALWAYS_PREPARED = 2
_MOST_ACTIVITIES = 20  # of one item


def read_hero_items(actor: Actor) -> None:
    """Weapons in hand (or all, if none is), and by name whatever the class's kit does not bring."""
    weapons = [item for item in actor.items_of("weapon") if system_of(item)["activities"]]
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
    always = system["prepared"].number == _ALWAYS_PREPARED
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
            draft.add_entry(section, _name(actor, item, activation), description(actor, item, activities))
    draft.state(legendary_uses=actor.system["resources.legact.max"].number or None)
    phrases.read_prose(draft)
    written = " ".join(f"{entry['name']} {entry['text']}" for entry in draft.entries).lower()
    for spell in actor.items_of("spell"):
        if spell["name"].text.lower() not in written:
            draft.skip("A spell that no feature mentions", spell["name"].text)


def _activities(actor: Actor, item: Node) -> list[Activity]:
    stored = sorted(system_of(item)["activities"], key=lambda each: each["sort"].amount)
    return [Activity(actor, item, each) for each in stored[:_MOST_ACTIVITIES]]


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
