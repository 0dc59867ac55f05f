"""What `difficulty`, `rebalance` and `encounters` share: their options, their progress bar, and writing a file."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lastgasp.cli.sim import _encounter, _rulesets, _switches

if TYPE_CHECKING:
    from lastgasp.forecast.sim import Encounter, Workers
    from lastgasp.rules import Rules

File = Annotated[Path | None, typer.Argument(help="An encounter in YAML.", show_default=False)]
Party = Annotated[list[str] | None, typer.Option(help='Heroes or their files: "fighter 5, kira.json".')]
Foes = Annotated[list[str] | None, typer.Option(help='Monsters or their files: "troll, 2 ogre".')]
Switches = Annotated[list[str] | None, typer.Option(help="A switch on the rules, such as heroes-only=on.")]
Edition = Annotated[int | None, typer.Option(help="2024 or 2014, for the monsters, the rules and the book's label.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same fights.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Cores to use. All of them, unless told.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

Tell = Callable[[str, float], None]  # what is being done, and the share of it that is


def chosen_fight(
    file: Path | None,
    party: list[str] | None,
    foes: list[str] | None,
    presets: str,
    switch: list[str] | None,
    edition: int | None,
) -> tuple["Encounter", list["Rules"]]:
    switches = _switches(switch or [])
    named = {str(edition or ""), switches.get("edition", "")} - {""}
    if len(named) > 1:
        raise typer.BadParameter("--edition and --switch name different editions. Keep one.")
    encounter = _encounter(file, party, foes, next((int(it) for it in named if it.isdecimal()), None))
    return encounter, _rulesets(presets, {"edition": str(encounter.edition), **switches})


@contextmanager
def at_work(jobs: int | None) -> Iterator[tuple["Workers | int", Tell]]:
    """The cores to use, and a progress bar on standard error. Ctrl-C ends the command quietly."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    from lastgasp.forecast.sim.workers import Workers, cores

    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), TaskProgressColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Starting", total=1)
    try:
        with Workers(jobs) if (jobs or cores()) > 1 else nullcontext(1) as workers, bar:
            yield workers, lambda doing, share: bar.update(task, description=doing, completed=share)
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        raise typer.Exit(130) from None


def write_encounter(encounter: "Encounter", path: Path) -> None:
    from lastgasp.forecast.sim import BadEncounter, to_yaml

    try:
        path.write_text(to_yaml(encounter), encoding="utf-8")
    except OSError as error:
        raise BadEncounter(f"Cannot write {path}: {error.strerror}. Choose another --out file.") from None
