"""`lastgasp rebalance`"""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lastgasp.cli import preparing
from lastgasp.cli.preparing import AsJson, Edition, File, Foes, Jobs, Party, Seed, Switches

if TYPE_CHECKING:
    from lastgasp.forecast.rebalance import Rebalancing


def command(
    file: File = None,
    party: Party = None,
    foes: Foes = None,
    rules: Annotated[str, typer.Option(help="The preset that the fight will be played under.")] = "desperation",
    as_standard: Annotated[
        bool, typer.Option("--as-standard", help="Aim: as dangerous as under standard rules. The default.")
    ] = False,
    difficulty: Annotated[str | None, typer.Option(help="Aim: a measured difficulty, such as moderate.")] = None,
    any_death: Annotated[
        str | None, typer.Option(metavar="P", help="Aim: the chance that a hero dies, like 0.1 or 10%.")
    ] = None,
    rounds: Annotated[str | None, typer.Option(metavar="N", help="Aim: how many rounds it lasts.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write the best answer as an encounter file.")
    ] = None,
    switch: Switches = None,
    edition: Edition = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Change the foes' numbers, minions, morale or HP until a fight meets your aim.

    Example: lastgasp rebalance bridge.yaml --rules desperation --any-death 10% --out gentler.yaml
    """
    from lastgasp.forecast.rebalance import BadAim, aims, rebalance

    typed = {"standard": "" if as_standard else None, "difficulty": difficulty, "death": any_death, "rounds": rounds}
    (kind, value), *more = [(kind, value) for kind, value in typed.items() if value is not None] or [("standard", "")]
    if more:
        raise typer.BadParameter("Give one aim: --as-standard, --difficulty, --any-death or --rounds.")
    if out and not out.parent.is_dir():
        raise BadAim(f"There is no folder {out.parent}. Make it, or choose another --out file.")
    encounter, (ruleset, *others) = preparing.chosen_fight(file, party, foes, rules, switch, edition)
    if others:
        raise typer.BadParameter("A fight is balanced for one preset. Name just one.", param_hint="--rules")

    with preparing.at_work(jobs) as (workers, tell):
        aim = aims.from_words(kind, value, encounter, workers, partial(tell, "Measuring the aim"))
        found = rebalance(encounter, ruleset, aim, seed, workers, lambda now: tell(now.doing, now.share))
    written = out if found.answers else None
    if written:
        preparing.write_encounter(found.answers[0].encounter, written)
    if as_json:
        print(json.dumps(_as_json(found, written)))
    else:
        _show(found, written)
    if not found.answers:
        raise BadAim(f"{found.apology}{' No file was written.' if out else ''}")


def _as_json(found: "Rebalancing", written: Path | None) -> dict[str, object]:
    return {
        "rules": found.before.report.rules,
        "aim": asdict(found.aim),
        "reached": bool(found.answers),
        "before": found.before.as_json(),
        "answers": [answer.as_json() for answer in found.answers],
        "closest": found.closest.as_json(),
        "fights": found.fights,
        "out": written and str(written),
    }


def _show(found: "Rebalancing", written: Path | None) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    console.print(Text(f"Aim, under {found.before.report.rules}: {found.aim.words}.", "bold"))
    console.print(Text(f"As it stands: {found.before.figures}."))
    for number, answer in enumerate(found.answers or [found.closest], 1):
        console.print(
            "", Text(f"{number}. {answer.lever}" if found.answers else "The nearest miss", "bold cyan"), sep="\n"
        )
        for change in answer.changes or ["Change nothing"]:
            console.print(Text(f"   {change}."))
        console.print(Text(f"   In {answer.report.fights:,} fresh fights: {answer.figures}.", "dim"))
    if written:
        console.print(Text(f"\nWrote answer 1 to {written}."))
