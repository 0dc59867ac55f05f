"""`lastgasp study`"""

import json
import sys
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lastgasp.cli.preparing import AsJson, Jobs, stoppable

if TYPE_CHECKING:
    from lastgasp.forecast.study import Findings


def command(
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write study.md and its charts here.")] = None,
    parties: Annotated[int, typer.Option(min=1, help="For each level, kind of foes and temper.")] = 8,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same study.")] = 1,
    levels: Annotated[str, typer.Option(help="The parties' levels, with commas.")] = "1,3,5,9,13,17",
    foes: Annotated[str, typer.Option(help="How the foes come, with commas.")] = "lone,group,crowd",
    tempers: Annotated[str, typer.Option(help="The foes' tempers, with commas.")] = "merciful,typical,ruthless",
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Test what is claimed for Desperation, and measure what each Measure is worth. It takes some minutes.

    Example: lastgasp study --levels 5 --out my-study
    """
    from lastgasp.cli.sim_report import progress_bar
    from lastgasp.forecast import study
    from lastgasp.forecast.sim import Workers

    if not all(level.isdecimal() and len(level) < 3 for level in _words(levels)):
        raise typer.BadParameter("Choose levels from 1 to 20, like 3,5,9.", param_hint="--levels")
    chosen = tuple(sorted({int(level) for level in _words(levels)}))
    design = study.Design(parties, seed, chosen, _words(foes), _words(tempers))
    if out:
        study.check_folder(out)
    pool = nullcontext() if jobs == 1 else Workers(jobs)
    with stoppable(), pool as workers, progress_bar(len(design.settings())) as advance:
        findings = study.run_study(design, workers, advance)

    if as_json:
        rulings = [asdict(verdict) for verdict in study.verdicts(findings)]
        print(json.dumps({"verdicts": rulings, "advice": study.advice(findings), **findings.as_json()}))
    else:
        _show(findings)
    if out:
        print(f"Wrote {study.publish(findings, out)} and its charts.", file=sys.stderr)


def _words(typed: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(typed.lower().replace(",", " ").split()))


def _show(findings: "Findings") -> None:
    from rich.console import Console
    from rich.text import Text

    from lastgasp.forecast.study import advice, verdicts

    console = Console()
    for verdict in verdicts(findings):
        console.print(Text.assemble((f"{verdict.claim}: ", "bold"), (f"{verdict.ruling.lower()}.", "bold cyan")))
        console.print(Text(f"{verdict.evidence}\n"))
    for what, why in advice(findings):
        console.print(Text.assemble("• ", (what, "bold"), f" {why}"))
    console.print(Text(f"\nBrackets hold 95% intervals. To repeat this: {findings.design.command()}", "dim"))
