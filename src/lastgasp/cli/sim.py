"""`lastgasp sim`"""

import json
import secrets
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from lastgasp.cli.preparing import AsJson, File, Foes, Jobs, Party, chosen_fight, cores_for, stoppable

if TYPE_CHECKING:
    from lastgasp.forecast.sim import Encounter, Report
    from lastgasp.rules import Rules


def command(
    file: File = None,
    party: Party = None,
    foes: Foes = None,
    rules: Annotated[str, typer.Option(help="Presets to compare, with commas, or all.")] = "desperation",
    switch: Annotated[list[str] | None, typer.Option(help="A switch on every preset, such as heroes-only=on.")] = None,
    edition: Annotated[int | None, typer.Option(help="2024 or 2014, for the monsters and the rules.")] = None,
    fights: Annotated[int, typer.Option(min=1, max=10_000_000, help="For each preset.")] = 2000,
    seed: Annotated[int | None, typer.Option(min=0, help="The same seed gives the same fights.")] = None,
    jobs: Jobs = None,
    tactics: Annotated[str | None, typer.Option(help="full, or brawl for the plain baseline.")] = None,
    temper: Annotated[str | None, typer.Option(help="Foes: merciful, typical, ruthless, or all to compare.")] = None,
    morale: Annotated[str | None, typer.Option(help="What beaten foes do: fight, flee or surrender.")] = None,
    measures: Annotated[str | None, typer.Option(help="Heroes buy Measures: never, careful or reckless.")] = None,
    ration: Annotated[int | None, typer.Option(help="How many fights the party's slots must last.")] = None,
    distance: Annotated[int | None, typer.Option(help="Feet between the sides at the start.")] = None,
    replay: Annotated[str | None, typer.Option(help="Show one fight's log: typical, worst, or its number.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play a fight many times, and say how it goes.

    Example: lastgasp sim --party "fighter 5, cleric 5, rogue 5" --foes "troll, ogre" --rules standard,desperation
    """
    from lastgasp.cli import sim_report
    from lastgasp.forecast import sim

    which = _which_fight(replay)
    encounter, rulesets = chosen_fight(file, party, foes, rules, switch, edition)
    asked = {"style": tactics, "morale": morale, "measures": measures, "ration": ration, "distance": distance}
    tempers = sim.TEMPERS if (temper or "").lower() == "all" else (temper,)
    runs = [
        (replace(encounter, tactics=sim.tactics_from({**asked, "temper": each}, encounter.tactics)), ruleset)
        for ruleset in rulesets
        for each in tempers
    ]
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    with stoppable():
        # A fight that is asked for by number needs no others to be played, unless JSON wants their results.
        reports = [] if isinstance(which, int) and not as_json else _simulate(runs, fights, seed, jobs)
        numbers = [which] * len(runs) if isinstance(which, int) else [_number(which, it) for it in reports if which]
        logs = [(number, sim.replay(*run, seed, number)) for run, number in zip(runs, numbers, strict=False)]

    if as_json:
        results = [report.as_json() for report in reports]
        for result, (number, lines) in zip(results, logs, strict=False):
            result["replay"] = {"fight": number, "log": [line.text for line in lines]}
        print(json.dumps({"compiled": sim.is_compiled(), "results": results}))
    elif logs:
        for (played, ruleset), (number, lines) in zip(runs, logs, strict=True):
            sim_report.show_replay(f"Fight {number} of seed {seed}, under {ruleset.preset}", played.tactics, lines)
    else:
        sim_report.show_reports(encounter, reports)


def _which_fight(typed: str | None) -> str | int:
    word = (typed or "").strip().lower()
    if word.isdecimal() and len(word) < 10:
        return int(word)
    if typed is not None and word not in ("typical", "worst"):
        raise typer.BadParameter("Choose typical, worst, or the number of a fight.", param_hint="--replay")
    return word


def _number(which: str, report: "Report") -> int:
    return report.worst_fight if which == "worst" else report.typical_fight


def _simulate(runs: list[tuple["Encounter", "Rules"]], fights: int, seed: int, jobs: int | None) -> list["Report"]:
    from lastgasp.cli.sim_report import progress_bar
    from lastgasp.forecast.sim import simulate

    total = fights * len(runs)
    with cores_for(jobs, total * runs[0][0].size) as workers, progress_bar(total) as advance:
        return [simulate(encounter, rules, fights, seed, workers, advance) for encounter, rules in runs]
