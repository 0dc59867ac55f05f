"""`lastgasp difficulty`"""

import json
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from lastgasp.cli.preparing import AsJson, Edition, File, Foes, Jobs, Party, Seed, Switches, at_work, chosen_fight

if TYPE_CHECKING:
    from lastgasp.forecast.difficulty import Difficulty


def command(
    file: File = None,
    party: Party = None,
    foes: Foes = None,
    rules: Annotated[str, typer.Option(help="Presets to compare, with commas, or all.")] = "desperation",
    switch: Switches = None,
    edition: Edition = None,
    fights: Annotated[int, typer.Option(min=1, max=10_000_000, help="For each preset.")] = 1000,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Say how hard a fight really is: by the book, one level higher, and measured.

    Example: lastgasp difficulty --party "fighter 5, cleric 5, rogue 5, wizard 5" --foes "troll, 2 ogre"
    """
    from lastgasp.forecast.difficulty import judge
    from lastgasp.forecast.sim import narrow
    from lastgasp.forecast.yardstick import yardstick

    encounter, rulesets = chosen_fight(file, party, foes, rules, switch, edition)
    verdicts = []
    with at_work(jobs) as (workers, tell):
        scale = yardstick(encounter, workers, partial(tell, "Sizing up the party"))
        for ruleset in rulesets:
            for report in narrow(encounter, ruleset, fights, seed, workers):
                tell(f"Fighting under {ruleset.preset}", report.fights / fights)
            verdicts.append(judge(encounter, report, scale))
    if as_json:
        print(json.dumps({"results": [{"rules": it.report.rules, **it.as_json()} for it in verdicts]}))
    else:
        _show(verdicts)


def _show(verdicts: list["Difficulty"]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console()
    for verdict in verdicts:
        console.print(Text.assemble((f"Under {verdict.report.rules}. ", "cyan"), (verdict.sentence, "bold")))
        table = Table(box=None, show_header=False)
        for whose, label, basis in verdict.labels():
            table.add_row(Text(whose), Text(label or "None", "bold"), Text(basis, "dim"))
        console.print(table, "")
    report = verdicts[0].report
    for name, features in report.unmodelled.items():
        console.print(Text(f"Left out for {name}: {', '.join(features)}."))
    console.print(Text(f"{report.fights:,} fights each. Tactics: {report.tactics}.", "dim"))
