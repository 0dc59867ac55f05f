"""Where campaigns live, and making new ones beside them."""

import re
from contextlib import closing, suppress
from pathlib import Path

from platformdirs import user_data_path

from lastgasp.table.campaign import Campaign, CampaignError
from lastgasp.table.table import Table

SUFFIX = ".lastgasp"
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


def data_folder() -> Path:
    return user_data_path("lastgasp", appauthor=False)


def campaigns_in(folder: Path) -> list[Path]:
    """The one played last comes first."""
    # macOS leaves a "._" twin beside each file on a memory stick, and a full disk leaves a new campaign empty.
    found = [path for path in folder.glob(f"[!.]*{SUFFIX}") if _holds_something(path)]
    return sorted(found, key=lambda path: -path.stat().st_mtime)


def _holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def default_campaign() -> Path:
    return next(iter(campaigns_in(data_folder())), data_folder() / f"My campaign{SUFFIX}")


def new_path(folder: Path, name: str) -> Path:
    """Never that of a file with anything in it."""
    name = " ".join(name.split())
    if not re.fullmatch(r"\w[\w '’&(),-]{0,59}", name) or _RESERVED_ON_WINDOWS.fullmatch(name):
        raise CampaignError("A campaign's name becomes its file's. Use up to 60 letters, digits and spaces.")
    path = folder / f"{name}{SUFFIX}"
    if _holds_something(path):
        raise CampaignError(f"There is already a campaign called {name}. Choose another name.")
    return path


def restore(folder: Path, name: str, export: bytes) -> Path:
    """Make a new campaign from an export, if it is sound."""
    path = new_path(folder, name)
    draft = path.with_suffix(".restoring")  # so that half a file is never taken for a campaign
    try:
        draft.write_bytes(export)
        with closing(Campaign(draft)) as campaign:
            campaign.check()
            Table(campaign)
        return draft.replace(path)
    except OSError as error:
        remedy = "Check that it has room, and can be written to."
        raise CampaignError(f"Nothing was restored to {folder}: {error.strerror}. {remedy}") from error
    except CampaignError as error:
        remedy = "Choose the file that Export gave you, from this version or an earlier one."
        raise CampaignError(f"Nothing was restored: that is not a whole campaign. {remedy}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
