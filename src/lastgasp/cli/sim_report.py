"""The simulator's reports and replays in a terminal. Everything is `Text`, so that no name is read as markup."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from lastgasp.forecast.sim import Encounter, Estimate, Group, Report, Spread, Tactics
from lastgasp.narration import Line

BARS = " ▁▂▃▄▅▆▇█"
MOST_BARS = 10
COLUMN = 21  # the width that one report needs
SPENT = {"hp": "HP lost", "hit_dice": "Hit Dice spent", "slots": "Slots spent", "marks": "Marks bought"}
TONES = {"round": "bold", "turn": "cyan", "help": "green", "peril": "yellow", "death": "bold red"}


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    console = Console(stderr=True)
    columns = ("Fighting", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=total)
        yield lambda fights: progress.advance(task, fights)


def show_reports(encounter: Encounter, reports: list[Report]) -> None:
    console = Console()
    first = reports[0]
    sides = f"{_roll_call(encounter.party)} against {_roll_call(encounter.foes)}"
    console.print(Text(f"{encounter.name}: {sides}" if encounter.name else sides, "bold"))
    several_tempers = len({report.tactics.temper for report in reports}) > 1
    labels = max(len("Hit Dice spent"), *(len(f"{hero.name} drops") for hero in first.heroes), 0)
    abreast = max(1, (console.width - labels) // COLUMN)
    abreast = 3 if several_tempers and abreast > 3 else abreast
    for start in range(0, len(reports), abreast):
        console.print("", _table(reports[start : start + abreast], several_tempers))
    console.print()

    notes = _ranges(reports) if several_tempers else []
    tactics = str(replace(first.tactics, temper="typical"))
    notes.append(f"Tactics: {tactics.replace('typical foes', 'foes') if several_tempers else first.tactics}.")
    if first.switches:
        notes.append(f"Switches: {', '.join(f'{name}={word}' for name, word in first.switches.items())}.")
    notes += [f"Left out for {name}: {', '.join(features)}." for name, features in first.unmodelled.items()]
    for note in notes:
        console.print(Text(note))
    console.print(
        Text(
            f"{first.fights:,} fights each. Brackets hold 95% intervals; bars show the spread, from least to most. "
            f"A stalemate is called after {first.stalemate_after} rounds. "
            f"To watch one, add --seed {first.seed} --replay typical (or worst).",
            "dim",
        )
    )


def show_replay(title: str, tactics: Tactics, lines: list[Line]) -> None:
    console = Console(soft_wrap=True)
    console.print(Text(title, "bold underline"))
    console.print(Text(f"Tactics: {tactics}.", "dim"))
    for line in lines:
        indent = {"round": "", "turn": "  "}.get(line.tone, "    ")
        console.print(Text(indent + line.text, TONES.get(line.tone, "")))
    console.print()


def _table(reports: list[Report], several_tempers: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column(overflow="fold")
    for report in reports:
        table.add_column(Text(f"{report.rules}\n{report.tactics.temper}" if several_tempers else report.rules))

    def row(label: str, cells: list[Text]) -> None:
        table.add_row(Text(label), *cells)

    row("Party wins", [_chance(report.win) for report in reports])
    row("Party is wiped", [_chance(report.wipe) for report in reports])
    if any(report.stalemate.mean for report in reports):
        row("Stalemate", [_chance(report.stalemate) for report in reports])
    row("Someone dies", [_chance(report.any_death) for report in reports])
    table.add_section()
    row("Rounds", [_amount(report.rounds) for report in reports])
    for key, label in SPENT.items():
        if any(report.spent[key].mean for report in reports):
            row(label, [_amount(report.spent[key]) for report in reports])
    table.add_section()
    for place, hero in enumerate(reports[0].heroes):
        row(f"{hero.name} drops", [_chance(report.heroes[place].drop) for report in reports])
        row("  and dies", [_chance(report.heroes[place].death) for report in reports])
    return table


def _chance(chance: Estimate) -> Text:
    mean, low, high = (f"{100 * it:.1f}".replace("100.0", "100") for it in (chance.mean, chance.low, chance.high))
    return Text.assemble(f"{mean:>4}% ", (f"({low}–{high})", "dim"))


def _amount(amount: Spread) -> Text:
    least, most = min(amount.counts), max(amount.counts)
    digits = 0 if amount.high >= 99 else 1
    return Text.assemble(
        f"{amount.mean:5.{digits}f} ",
        (f"({amount.low:.{digits}f}–{amount.high:.{digits}f})\n{least:>2} ", "dim"),
        (histogram(amount.counts), "cyan"),
        (f" {most}", "dim"),
    )


def histogram(counts: dict[int, int]) -> str:
    """Every bar covers as many values as the next, and anything that happened at all shows."""
    least = min(counts)
    width = (max(counts) - least) // MOST_BARS + 1
    heights = [0] * ((max(counts) - least) // width + 1)
    for value, count in counts.items():
        heights[(value - least) // width] += count
    return "".join(BARS[-(-height * (len(BARS) - 1) // max(heights))] for height in heights)


def _ranges(reports: list[Report]) -> list[str]:
    notes = []
    for rules in dict.fromkeys(report.rules for report in reports):
        wins = [report.win.mean for report in reports if report.rules == rules]
        deaths = [report.any_death.mean for report in reports if report.rules == rules]
        notes.append(
            f"Under {rules}, depending on the foes' temper, the party wins {_span(wins)} "
            f"of fights, and someone dies in {_span(deaths)}."
        )
    return notes


def _span(chances: list[float]) -> str:
    return " to ".join(dict.fromkeys(f"{chance:.0%}" for chance in (min(chances), max(chances))))


def _roll_call(groups: tuple[Group, ...]) -> str:
    counted = [f"{group.count} × {group.block.name}" if group.count > 1 else group.block.name for group in groups]
    return ", ".join(f"{name} (minion)" if group.minion else name for name, group in zip(counted, groups, strict=True))
