"""The reader is written for versions 4 and 5 of the dnd5e system. This bridges the versions before and after."""

import re
from functools import lru_cache

from lastgasp.sheets.readers.node import Node

_MOVED_IN_6 = {
    r"attributes\.movement\.(walk|fly|swim)": r"attributes.movement.speeds.\1",
    r"attributes\.(init|death)\.(?:bonus|bonuses\.save)": r"attributes.\1.roll.bonus",
    r"abilities\.(\w+)\.bonuses\.(check|save)": r"abilities.\1.\2.roll.bonus",
    r"skills\.(\w+)\.bonuses\.check": r"skills.\1.roll.bonus",
    r"bonuses\.abilities\.(\w+)": r"rolls.ability.\1.bonus",
    r"bonuses\.(\w+)\.(attack|damage)": r"rolls.\2.\1.bonus",
}
_ATTACKS = ("mwak", "rwak", "msak", "rsak")  # melee or ranged, weapon or spell
_AREAS = ("cone", "cube", "cylinder", "line", "radius", "sphere", "square")


def system_of(document: Node) -> Node:
    return document["system"] or document["data"]


@lru_cache(maxsize=1000)
def newest_path(path: str) -> str:
    """Where version 6 keeps a value. Effects may name it either way."""
    for old, new in _MOVED_IN_6.items():
        if found := re.fullmatch(old, path):
            return found.expand(new)
    return path


def with_activities(item: Node) -> Node:
    """Up to version 3 an item did one thing, and held it in fields of its own."""
    system = system_of(item)
    if "activities" in system or not (system["actionType"] or system["activation.type"]):
        return item
    properties = system["properties"].texts or [name for name, is_set in system["properties"].pairs() if is_set]
    parts = [_damage_part(part) for part in system["damage.parts"]]
    base = parts.pop(0) if parts and system["actionType"].text in _ATTACKS else {}
    newer = {
        "properties": properties,
        "damage": {"base": base},
        "uses": _uses(system),
        "activities": [_activity(system, properties, parts)],
    }
    return _changed(item, system=_changed(system, **newer).value)


def _changed(node: Node, **changes: object) -> Node:
    return Node({key: value.value for key, value in node.pairs()} | changes)


def _damage_part(part: Node) -> dict[str, object]:
    """From [formula, type]. The formula has @mod in it if the ability counts, so none is to be added."""
    formula, kind, *_ = [*(each.text for each in part), "", ""]
    return {"custom": {"enabled": True, "formula": formula}, "types": [kind], "complete": True}


def _uses(system: Node) -> dict[str, object]:
    if system["recharge.value"]:
        return {"recovery": [{"period": "recharge", "formula": system["recharge.value"].value}]}
    return {"max": system["uses.max"].value, "recovery": [{"period": system["uses.per"].value}]}


def _activity(system: Node, properties: list[str], parts: list[dict[str, object]]) -> dict[str, object]:
    scaling, target = system["save.scaling"].text, system["target"]
    area = {"type": target["type"].text, "size": target["value"].value, "width": target["width"].value}
    return {
        "type": "attack" if system["actionType"].text in _ATTACKS else "save",
        "activation": {"type": system["activation.type"].value, "value": system["activation.cost"].value},
        "attack": _attack(system, properties),
        "damage": {"parts": parts, "onSave": "half"},
        "range": system["range"].value,
        "target": {"template": area if area["type"] in _AREAS else {}},
        "save": {
            "ability": system["save.ability"].value,
            "dc": {"calculation": "" if scaling == "flat" else scaling, "formula": system["save.dc"].value},
        },
    }


def _attack(system: Node, properties: list[str]) -> dict[str, object]:
    action = system["actionType"].text
    usual = "" if "fin" in properties else {"mwak": "str", "rwak": "dex"}.get(action, "")
    is_thrown = "thr" in properties
    return {
        "ability": system["ability"].text or usual,
        "bonus": (system["attack.bonus"] or system["attackBonus"]).value,
        "flat": system["attack.flat"].value,
        "type": {
            "value": "ranged" if action.startswith("r") and not is_thrown else "melee",
            "classification": "spell" if action.endswith("sak") else "weapon",
        },
    }
