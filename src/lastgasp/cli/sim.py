"""`lastgasp sim`"""

import json
import secrets
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from lastgasp.forecast.sim import Encounter, Report
    from lastgasp.rules import Rules

WORTH_A_POOL = 5000  # fights times creatures; fewer are done before workers could start


def command(
    file: Annotated[Path | None, typer.Argument(help="An encounter in YAML.", show_default=False)] = None,
    party: Annotated[list[str] | None, typer.Option(help='Heroes or their files: "fighter 5, kira.json".')] = None,
    foes: Annotated[list[str] | None, typer.Option(help='Monsters or their files: "troll, 2 ogre".')] = None,
    rules: Annotated[str, typer.Option(help="Presets to compare, with commas, or all.")] = "desperation",
    switch: Annotated[list[str] | None, typer.Option(help="A switch on every preset, such as heroes-only=on.")] = None,
    edition: Annotated[int | None, typer.Option(help="2024 or 2014, for the monsters and the rules.")] = None,
    fights: Annotated[int, typer.Option(min=1, max=10_000_000, help="For each preset.")] = 2000,
    seed: Annotated[int | None, typer.Option(min=0, help="The same seed gives the same fights.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Cores to use. All of them, unless told.")] = None,
    tactics: Annotated[str | None, typer.Option(help="full, or brawl for the plain baseline.")] = None,
    temper: Annotated[str | None, typer.Option(help="Foes: merciful, typical, ruthless, or all to compare.")] = None,
    morale: Annotated[str | None, typer.Option(help="What beaten foes do: fight, flee or surrender.")] = None,
    measures: Annotated[str | None, typer.Option(help="Heroes buy Measures: never, careful or reckless.")] = None,
    ration: Annotated[int | None, typer.Option(help="How many fights the party's slots must last.")] = None,
    distance: Annotated[int | None, typer.Option(help="Feet between the sides at the start.")] = None,
    replay: Annotated[str | None, typer.Option(help="Show one fight's log: typical, worst, or its number.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play a fight many times, and say how it goes.

    Example: lastgasp sim --party "fighter 5, cleric 5, rogue 5" --foes "troll, ogre" --rules standard,desperation
    """
    from lastgasp.cli import sim_report
    from lastgasp.forecast import sim

    switches = _switches(switch or [])
    which = _which_fight(replay)
    if switches.get("edition") in ("2014", "2024"):
        if edition not in (None, int(switches["edition"])):
            raise typer.BadParameter("--edition and --switch name different editions. Keep one.")
        edition = int(switches["edition"])
    encounter = _encounter(file, party, foes, edition)
    asked = {"style": tactics, "morale": morale, "measures": measures, "ration": ration, "distance": distance}
    tempers = sim.TEMPERS if (temper or "").lower() == "all" else (temper,)
    runs = [
        (replace(encounter, tactics=sim.tactics_from({**asked, "temper": each}, encounter.tactics)), ruleset)
        for ruleset in _rulesets(rules, {"edition": str(encounter.edition), **switches})
        for each in tempers
    ]
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    try:
        # A fight that is asked for by number needs no others to be played, unless JSON wants their results.
        reports = [] if isinstance(which, int) and not as_json else _simulate(runs, fights, seed, jobs)
        numbers = [which] * len(runs) if isinstance(which, int) else [_number(which, it) for it in reports if which]
        logs = [(number, sim.replay(*run, seed, number)) for run, number in zip(runs, numbers, strict=False)]
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        raise typer.Exit(130) from None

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


def _encounter(file: Path | None, party: list[str] | None, foes: list[str] | None, edition: int | None) -> "Encounter":
    """`--party` and `--foes` replace that side of a file."""
    from lastgasp.forecast.sim.files import encounter_from, read_encounter

    if file is None and not (party and foes):
        raise typer.BadParameter('Give an encounter file, or both --party "cleric 5" and --foes "2 ogre".')
    sides = {side: ",".join(entries) for side, entries in (("party", party), ("foes", foes)) if entries}
    return read_encounter(file, edition, sides) if file else encounter_from(sides, edition, Path())


def _switches(typed: list[str]) -> dict[str, str]:
    pairs = [pair.strip().lower().partition("=") for text in typed for pair in text.split(",")]
    if not all(equals for _, equals, _ in pairs):
        raise typer.BadParameter("Write a switch with its value, like heroes-only=on.", param_hint="--switch")
    return {name.strip(): value.strip() for name, _, value in pairs}


def _rulesets(typed: str, switches: dict[str, str]) -> list["Rules"]:
    from lastgasp.rules.presets import PRESETS, ruleset

    names = typed.lower().replace(",", " ").split() or [""]
    return [ruleset(name, switches) for name in (PRESETS if names == ["all"] else dict.fromkeys(names))]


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
    from lastgasp.forecast.sim import Workers, simulate
    from lastgasp.forecast.sim.workers import cores

    total = fights * len(runs)
    jobs = jobs or (cores() if total * runs[0][0].size >= WORTH_A_POOL else 1)
    with Workers(jobs) if jobs > 1 else nullcontext(1) as workers, progress_bar(total) as advance:
        return [simulate(encounter, rules, fights, seed, workers, advance) for encounter, rules in runs]
