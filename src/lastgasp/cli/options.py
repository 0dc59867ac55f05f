"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

CampaignFile = Annotated[
    Path | None, typer.Option("--campaign", metavar="FILE", help="The campaign file. It is made if it is not there.")
]
