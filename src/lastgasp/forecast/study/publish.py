"""Writing the page, its charts and its figures to a folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from lastgasp.forecast.study.design import BadStudy
from lastgasp.forecast.study.findings import Findings
from lastgasp.forecast.study.page import FOLDER, SIGNATURE, page
from lastgasp.forecast.study.plates import TITLES, charts

PAGE = "study.md"
FIGURES = f"{FOLDER}/findings.json"
CHARTS = {name: f"{FOLDER}/{name}.svg" for name in TITLES}


def files_of(findings: Findings) -> dict[str, str]:
    """The text of each, by its path within the folder."""
    drawn = {CHARTS[name]: svg for name, svg in charts(findings).items()}
    return {PAGE: page(findings), FIGURES: json.dumps(findings.as_json()) + "\n", **drawn}


def check_folder(folder: Path) -> None:
    """Make the folder, and refuse it now if writing there after the study would fail, or destroy someone's file."""
    with _writing(folder):
        taken = [path for name in (PAGE, FIGURES, *CHARTS.values()) if (path := folder / name).exists()]
        if taken and not (taken[0].name == PAGE and taken[0].read_bytes().startswith(SIGNATURE.encode())):
            raise BadStudy(f"{taken[0]} is not from an earlier study. Move it, or choose another folder.")
        (folder / FOLDER).mkdir(parents=True, exist_ok=True)
        for place in (folder, folder / FOLDER):
            TemporaryFile(dir=place).close()


def publish(findings: Findings, folder: Path) -> Path:
    """Returns the path of the page."""
    check_folder(folder)
    with _writing(folder):
        for name, text in files_of(findings).items():
            (folder / name).write_text(text, encoding="utf-8", newline="\n")
    return folder / PAGE


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadStudy(f"The study cannot be written in {folder}: {error.strerror}. Choose another folder.") from None
