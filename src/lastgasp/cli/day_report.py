"""A day's reports in a terminal. Everything is `Text`, so that no name is read as markup."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from lastgasp.cli.sim_report import TONES
from lastgasp.forecast.day import SHORTAGES, Day, DayReport, Shortage, summary
from lastgasp.forecast.day.plan import roll_call
from lastgasp.forecast.sim import Estimate
from lastgasp.narration import Line

LABELS = 36  # the width of the first column
COLUMN = 21  # the width that one report needs
LEFT = {"hp": "HP", "hit_dice": "Hit Dice", "slots": "slots", "marks": "marks", "exhaustion": "exhaustion"}


def show_reports(day: Day, reports: list[DayReport]) -> None:
    console = Console()
    first = reports[0]
    console.print(Text(f"{day.name}: {roll_call(day.party)}" if day.name else roll_call(day.party), "bold"))
    for report in reports:
        console.print(Text.assemble((f"{report.rules.capitalize()}. ", "bold"), summary(report)))
    abreast = max(1, (console.width - LABELS) // COLUMN)
    for start in range(0, len(reports), abreast):
        console.print("", _table(day, reports[start : start + abreast]))
    console.print()
    if first.switches:
        console.print(Text(f"Switches: {', '.join(f'{name}={word}' for name, word in first.switches.items())}."))
    for name, features in first.unmodelled.items():
        console.print(Text(f"Left out for {name}: {', '.join(features)}."))
    footnote = (
        f"{first.days:,} days each. Brackets hold 95% intervals. What is left is summed over the living heroes, "
        "on the days that get that far. Things that run out in the same step all count as first. "
        f"To watch a day, add --seed {first.seed} --replay 1."
    )
    console.print(Text(footnote, "dim"))


def show_replay(title: str, lines: list[Line]) -> None:
    console = Console(soft_wrap=True)
    console.print(Text(title, "bold underline"))
    for line in lines:
        indent = {"round": "", "turn": "  "}.get(line.tone, "    ")
        console.print(Text(indent + line.text, TONES.get(line.tone, "")))
    console.print()


def _table(day: Day, reports: list[DayReport]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column(max_width=LABELS, overflow="fold")
    for report in reports:
        table.add_column(Text(report.rules), no_wrap=True)

    def row(label: str, cells: list[Text], style: str = "") -> None:
        table.add_row(Text(label, style), *cells)

    row("Gets through the day", [_chance(report.finish) for report in reports])
    row(f"Fights won, of {len(day.fights)}", [_amount(report.fights_won) for report in reports])
    row("Someone dies", [_chance(report.any_death) for report in reports])
    for hero in reports[0].deaths:
        row(f"  {hero}", [_chance(report.deaths[hero]) for report in reports])
    table.add_section()
    start = reports[0].start
    for place in range(len(day.steps)):
        steps = [report.steps[place] for report in reports]
        is_fight = steps[0].kind == "fight"
        row(f"{place + 1}. {steps[0].name}", [_chance(step.through) for step in steps] if is_fight else [], "bold")
        for key, label in LEFT.items():
            of = "" if key in ("marks", "exhaustion") else f" left, of {start[key]}"
            held = any(key in step.left and step.left[key].mean for step in steps)
            if held or (of and start[key] and any(step.left for step in steps)):
                row(f"  {label}{of}", [_amount(step.left.get(key)) for step in steps])
    table.add_section()
    row("What runs out first", [], "bold")
    for what, means in SHORTAGES.items():
        shortages = [next(it for it in report.runs_out if it.what == what) for report in reports]
        if any(shortage.ever.mean for shortage in shortages):
            row(f"  {means}", [_chance(shortage.first) for shortage in shortages])
            row("    first or later", [_chance(shortage.ever) for shortage in shortages], "dim")
            row("    most often", [_usually(shortage) for shortage in shortages], "dim")
    row("  Nothing does", [_chance(report.nothing_runs_out) for report in reports])
    return table


def _chance(chance: Estimate) -> Text:
    mean, low, high = (f"{100 * it:.1f}".replace("100.0", "100") for it in (chance.mean, chance.low, chance.high))
    return Text.assemble(f"{mean:>4}% ", (f"({low}–{high})", "dim"))


def _amount(amount: Estimate | None) -> Text:
    if amount is None:
        return Text("    –", "dim")
    digits = 0 if amount.high >= 50 else 1
    return Text.assemble(f"{amount.mean:5.{digits}f} ", (f"({amount.low:.{digits}f}–{amount.high:.{digits}f})", "dim"))


def _usually(shortage: Shortage) -> Text:
    if shortage.step is None:
        return Text("    –", "dim")
    text = Text(f"step {shortage.step}" + (f", {shortage.who}" if shortage.who else ""), "dim")
    text.truncate(COLUMN - 2, overflow="ellipsis")
    return text
