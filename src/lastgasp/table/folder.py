"""Where campaigns live."""

from pathlib import Path

from platformdirs import user_data_path

SUFFIX = ".lastgasp"


def default_campaign() -> Path:
    return user_data_path("lastgasp", appauthor=False) / f"My campaign{SUFFIX}"
