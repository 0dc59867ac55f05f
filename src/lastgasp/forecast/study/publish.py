"""Writing the page, its charts and its figures to a folder."""

import json
from pathlib import Path

from lastgasp.forecast.study.design import BadStudy
from lastgasp.forecast.study.findings import Findings
from lastgasp.forecast.study.page import FOLDER, SIGNATURE, page
from lastgasp.forecast.study.plates import TITLES, charts
from lastgasp.forecast.writing import check_writable, explained, write_files
from lastgasp.sheets.statblock import printable

PAGE = "study.md"
FIGURES = f"{FOLDER}/findings.json"
CHARTS = {name: f"{FOLDER}/{name}.svg" for name in TITLES}


def files_of(findings: Findings) -> dict[str, str]:
    """The text of each, by its path within the folder."""
    drawn = {CHARTS[name]: svg for name, svg in charts(findings).items()}
    return {PAGE: page(findings), FIGURES: json.dumps(findings.as_json()) + "\n", **drawn}


def check_folder(folder: Path) -> None:
    """Make the folder, and refuse it now if writing there after the study would fail, or destroy someone's file."""
    paths = [folder / name for name in (PAGE, FIGURES, *CHARTS.values())]
    with explained(folder):
        is_ours = (folder / PAGE).is_file() and (folder / PAGE).read_bytes().startswith(SIGNATURE.encode())
        taken = [path for path in paths if path.exists()]
        if taken and not is_ours:
            raise BadStudy(
                f"{printable(str(taken[0]))} is not from an earlier study. Move it, or choose another --out."
            )
        (folder / FOLDER).mkdir(parents=True, exist_ok=True)
    for path in paths:
        check_writable(path)


def publish(findings: Findings, folder: Path) -> Path:
    """Returns the path of the page."""
    check_folder(folder)
    write_files({folder / name: text for name, text in files_of(findings).items()})
    return folder / PAGE
