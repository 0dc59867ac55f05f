"""The table: commands, owed rolls, undo and the campaign file."""

from lastgasp.table.campaign import Campaign
from lastgasp.table.table import Reply, Table

__all__ = ["Campaign", "Reply", "Table"]
