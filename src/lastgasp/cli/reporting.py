"""What the forecasts' reports share in a terminal."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from lastgasp.forecast.day import DayReport
from lastgasp.forecast.figures import amount, share
from lastgasp.forecast.sim import Estimate, Report, is_compiled
from lastgasp.narration import Line

LABELS = 34  # the most width that the first column takes
COLUMN = 21  # the width that one report needs
TONES = {"round": "bold", "turn": "cyan", "help": "green", "peril": "yellow", "death": "bold red"}
INDENTS = {"round": "", "turn": "  "}

AnyReport = TypeVar("AnyReport", Report, DayReport)


def plain_console() -> Console:
    """No name is ever read as markup, or as the code of an emoji."""
    return Console(markup=False, emoji=False, highlight=False)


def abreast(reports: list[AnyReport], room: int) -> Iterator[list[AnyReport]]:
    """As many at a time as fit in so many columns."""
    count = max(1, room // COLUMN)
    return (reports[first : first + count] for first in range(0, len(reports), count))


def comparison(headings: Sequence[str]) -> Table:
    """A column of labels, and one for each report."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column(max_width=LABELS, overflow="fold")
    for heading in headings:
        table.add_column(heading, no_wrap=True)
    return table


def chance_cell(chance: Estimate) -> Text:
    return _cell(share(chance))


def amount_cell(figure: Estimate) -> Text:
    return _cell(amount(figure, digits=0 if figure.high >= 99 else 1))


def _cell(written: str) -> Text:
    mean, interval = written.split(" ", 1)
    return Text.assemble(f"{mean:>5} ", (interval, "dim"))


def caveats(report: Report | DayReport) -> list[str]:
    switches = ", ".join(f"{name}={word}" for name, word in report.switches.items())
    left_out = [f"Left out for {name}: {', '.join(features)}." for name, features in report.unmodelled.items()]
    return [f"Switches: {switches}.", *left_out] if switches else left_out


def show_replay(title: str, lines: list[Line], note: str = "") -> None:
    console = plain_console()
    console.print(title, style="bold underline")
    if note:
        console.print(note, style="dim", soft_wrap=True)
    for line in lines:
        console.print(INDENTS.get(line.tone, "    ") + line.text, style=TONES.get(line.tone), soft_wrap=True)
    console.print()


def print_results(reports: list[AnyReport], replays: list[dict[str, Any]]) -> None:
    """As JSON. There is a replay for each report, or none at all."""
    results = [report.as_json() for report in reports]
    for result, replay in zip(results, replays, strict=False):
        result["replay"] = replay
    print(json.dumps({"compiled": is_compiled(), "results": results}))
