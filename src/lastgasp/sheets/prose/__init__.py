"""The one parser that reads traits and actions from stat-block prose."""

from lastgasp.sheets.kit import Kit
from lastgasp.sheets.statblock import StatBlock


def read_kit(block: StatBlock) -> Kit:
    return Kit(unmodelled=[entry.name for entry in (*block.traits, *block.actions)])
