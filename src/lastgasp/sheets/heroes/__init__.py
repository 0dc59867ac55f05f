"""Quick heroes, and the kit that class levels bring."""

from lastgasp.sheets.kit import Kit
from lastgasp.sheets.statblock import StatBlock


def class_kit(block: StatBlock) -> Kit:
    return Kit(unmodelled=list(block.classes))
