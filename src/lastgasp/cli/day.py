"""`lastgasp day`"""

import json
import secrets
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lastgasp.cli.preparing import AsJson, Jobs, cores_for, edition_from, rulesets_from, stoppable, switches_from

if TYPE_CHECKING:
    from lastgasp.forecast.day import Day, DayReport
    from lastgasp.rules import Rules


def command(
    file: Annotated[Path, typer.Argument(help="A day in YAML: a party, and its fights and rests.", show_default=False)],
    party: Annotated[list[str] | None, typer.Option(help='In place of the file\'s: "fighter 5, kira.json".')] = None,
    rules: Annotated[str, typer.Option(help="Presets to compare, with commas, or all.")] = "standard,desperation",
    switch: Annotated[list[str] | None, typer.Option(help="A switch on every preset, such as heroes-only=on.")] = None,
    edition: Annotated[int | None, typer.Option(help="2024 or 2014, for the monsters and the rules.")] = None,
    days: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many times to play it, for each preset.")] = 500,
    seed: Annotated[int | None, typer.Option(min=0, help="The same seed gives the same days.")] = None,
    jobs: Jobs = None,
    temper: Annotated[str | None, typer.Option(help="Every fight's foes: merciful, typical or ruthless.")] = None,
    morale: Annotated[str | None, typer.Option(help="What beaten foes do: fight, flee or surrender.")] = None,
    measures: Annotated[str | None, typer.Option(help="Heroes buy Measures: never, careful or reckless.")] = None,
    ration: Annotated[int | None, typer.Option(min=1, help="The most fights that the party saves slots for.")] = None,
    replay: Annotated[int | None, typer.Option(min=1, help="Show the log of the day with this number.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play a run of fights and rests many times: how far the party gets, and what runs out first.

    Example: lastgasp day examples/day.yaml --rules standard,desperation,both
    """
    from lastgasp.cli import day_report
    from lastgasp.forecast.day import read_day, replay_day
    from lastgasp.forecast.sim import is_compiled

    switches = switches_from(switch)
    day = read_day(file, edition_from(edition, switches), ",".join(party or []))
    day = _played_with(day, {"temper": temper, "morale": morale, "measures": measures}, ration)
    rulesets = rulesets_from(rules, day.edition, switches)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    with stoppable():
        reports = [] if replay and not as_json else _simulate(day, rulesets, days, seed, jobs)
        logs = [replay_day(day, ruleset, seed, replay) for ruleset in rulesets] if replay else []

    if as_json:
        results = [report.as_json() for report in reports]
        for result, lines in zip(results, logs, strict=False):
            result["replay"] = {"day": replay, "log": [line.text for line in lines]}
        print(json.dumps({"compiled": is_compiled(), "results": results}))
    elif logs:
        for ruleset, lines in zip(rulesets, logs, strict=True):
            day_report.show_replay(f"Day {replay} of seed {seed}, under {ruleset.preset}", lines)
    else:
        day_report.show_reports(day, reports)


def _played_with(day: "Day", asked: dict[str, str | None], ration: int | None) -> "Day":
    from lastgasp.forecast.sim import tactics_from

    steps = [it if isinstance(it, str) else replace(it, tactics=tactics_from(asked, it.tactics)) for it in day.steps]
    return replace(day, steps=tuple(steps), ration=ration or day.ration)


def _simulate(day: "Day", rulesets: list["Rules"], days: int, seed: int, jobs: int | None) -> list["DayReport"]:
    from lastgasp.cli.sim_report import progress_bar
    from lastgasp.forecast.day import simulate_day

    total = days * len(rulesets)
    with cores_for(jobs, total * sum(fight.size for fight in day.fights)) as workers, progress_bar(total) as advance:
        return [simulate_day(day, rules, days, seed, workers, advance) for rules in rulesets]
