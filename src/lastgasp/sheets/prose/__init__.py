"""The one parser that reads traits and actions from stat-block prose."""

import re

from lastgasp.rules.feature import Feature
from lastgasp.rules.features import at_zero
from lastgasp.rules.terms import DAMAGE_TYPES
from lastgasp.sheets.kit import Kit
from lastgasp.sheets.statblock import Entry, StatBlock


def read_kit(block: StatBlock) -> Kit:
    kit = Kit(unmodelled=[entry.name for entry in block.actions])
    for entry in block.traits:
        if feature := _at_zero(entry, block):
            kit.features.append(feature)
        else:
            kit.unmodelled.append(entry.name)
    return kit


def _at_zero(entry: Entry, block: StatBlock) -> Feature | None:
    text = entry.text.lower()
    number = re.search(r"(?:regains|takes) (\d{1,4})", text)
    match entry.name.partition("(")[0].strip().lower():
        case "regeneration" if number:
            kinds = tuple(kind for kind in DAMAGE_TYPES if kind in text)
            return at_zero.Regeneration(int(number[1]), kinds, "dies only if" in text)
        case "undead fortitude":
            return at_zero.UndeadFortitude()
        case "relentless" if number:
            return at_zero.Relentless(int(number[1]))
        case "relentless endurance":
            return at_zero.RelentlessEndurance()
        case "relentless rage":
            return at_zero.RelentlessRage(block.classes.get("barbarian", 11))
        case "misty escape" | "summoned" as name:
            return at_zero.Vanishes(name.title())
    return None
