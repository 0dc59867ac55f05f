"""The one parser that reads traits and actions from stat-block prose, in the wording of either edition."""

from lastgasp.sheets.kit import Kit
from lastgasp.sheets.prose.assembly import Assembly
from lastgasp.sheets.statblock import StatBlock

__all__ = ["read_kit"]


def read_kit(block: StatBlock) -> Kit:
    """Never raises: an entry that cannot be read in full is named in the kit's `unmodelled`."""
    return Assembly(block).kit
