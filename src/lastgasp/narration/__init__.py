"""Events into sentences, for the DM and for the players."""

from lastgasp.narration.actions import describe_action
from lastgasp.narration.log import Line, narrate

__all__ = ["Line", "describe_action", "narrate"]
