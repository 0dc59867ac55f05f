"""What the commands that forecast share: their options, their cores, and stopping them."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from lastgasp.forecast.sim import Encounter, Workers
    from lastgasp.rules import Rules

WORTH_A_POOL = 5000  # fights times creatures; fewer are done before workers could start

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
    """`--party` and `--foes` replace that side of a file."""
    from lastgasp.forecast.sim.files import encounter_from, read_encounter

    switches = switches_from(switch)
    edition = edition_from(edition, switches)
    if file is None and not (party and foes):
        raise typer.BadParameter('Give an encounter file, or both --party "cleric 5" and --foes "2 ogre".')
    sides = {side: ",".join(entries) for side, entries in (("party", party), ("foes", foes)) if entries}
    encounter = read_encounter(file, edition, sides) if file else encounter_from(sides, edition, Path())
    return encounter, rulesets_from(presets, encounter.edition, switches)


def switches_from(typed: list[str] | None) -> dict[str, str]:
    pairs = [pair.strip().lower().partition("=") for text in typed or () for pair in text.split(",")]
    if not all(equals for _, equals, _ in pairs):
        raise typer.BadParameter("Write a switch with its value, like heroes-only=on.", param_hint="--switch")
    return {name.strip(): value.strip() for name, _, value in pairs}


def edition_from(option: int | None, switches: dict[str, str]) -> int | None:
    if switches.get("edition") not in ("2014", "2024"):
        return option
    if option not in (None, int(switches["edition"])):
        raise typer.BadParameter("--edition and --switch name different editions. Keep one.")
    return int(switches["edition"])


def rulesets_from(presets: str, edition: int, switches: dict[str, str]) -> list["Rules"]:
    from lastgasp.rules.presets import PRESETS, ruleset

    names = presets.lower().replace(",", " ").split() or [""]
    chosen = PRESETS if names == ["all"] else dict.fromkeys(names)
    return [ruleset(name, {"edition": str(edition), **switches}) for name in chosen]


def cores_for(jobs: int | None, work: int = WORTH_A_POOL) -> AbstractContextManager["Workers | int"]:
    """`work` is fights times creatures."""
    from lastgasp.forecast.sim.workers import Workers, cores

    jobs = jobs or (cores() if work >= WORTH_A_POOL else 1)
    return Workers(jobs) if jobs > 1 else nullcontext(1)


@contextmanager
def stoppable() -> Iterator[None]:
    """Ctrl-C ends the command quietly."""
    try:
        yield
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        raise typer.Exit(130) from None


@contextmanager
def at_work(jobs: int | None) -> Iterator[tuple["Workers | int", Tell]]:
    """The cores to use, and a progress bar on standard error. Ctrl-C ends the command quietly."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), TaskProgressColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Starting", total=1)
    with stoppable(), cores_for(jobs) as workers, bar:
        yield workers, lambda doing, share: bar.update(task, description=doing, completed=share)


def write_encounter(encounter: "Encounter", path: Path) -> None:
    from lastgasp.forecast.sim import BadEncounter, to_yaml

    try:
        path.write_text(to_yaml(encounter), encoding="utf-8")
    except OSError as error:
        raise BadEncounter(f"Cannot write {path}: {error.strerror}. Choose another --out file.") from None
