"""`lastgasp encounters`"""

import json
from contextlib import closing
from dataclasses import replace as changed
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lastgasp.cli.options import CampaignFile
from lastgasp.cli.preparing import AsJson, write_encounter

if TYPE_CHECKING:
    from lastgasp.forecast.sim import Encounter


class Verb(StrEnum):
    LIST = "list"
    SAVE = "save"
    EXPORT = "export"
    REMOVE = "remove"


def command(
    verb: Annotated[Verb, typer.Argument(case_sensitive=False, help="What to do.")] = Verb.LIST,
    what: Annotated[str, typer.Argument(metavar="[FILE|NAME]", help="The file to save, or the encounter's name.")] = "",
    campaign: CampaignFile = None,
    name: Annotated[str, typer.Option(help="Save it under this name, and not the file's.")] = "",
    replace: Annotated[bool, typer.Option("--replace", help="Replace a saved encounter of the same name.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Export to this file, and not the screen.")] = None,
    as_json: AsJson = False,
) -> None:
    """List, save, export or remove the campaign's encounters. At the table, 'encounter NAME' sets one up.

    Example: lastgasp encounters save bridge.yaml --name "Troll bridge"
    """
    from lastgasp.forecast.sim import read_encounter, to_yaml
    from lastgasp.table import Campaign, encounters
    from lastgasp.table.folder import default_campaign

    if (verb == Verb.LIST) == bool(what):
        raise typer.BadParameter("Write one of: list, save FILE, export NAME, remove NAME.")
    with closing(Campaign(campaign or default_campaign())) as stored:
        if verb == Verb.SAVE:
            read = read_encounter(what)
            named = changed(read, name=name or read.name or Path(what).stem)
            kept = encounters.keep_encounter(stored, named, replace, "Add --replace, or choose another --name.")
            said, data = f"Saved {kept}.", _summary(changed(read, name=kept))
        elif verb == Verb.EXPORT:
            found = encounters.saved_encounter(stored, what)
            if out:
                write_encounter(found, out)
            said = f"Wrote {found.name} to {out}." if out else to_yaml(found).rstrip()
            data = {**_summary(found), "encounter": to_yaml(found)}
        elif verb == Verb.REMOVE:
            encounters.discard_encounter(stored, what)
            said, data = f"Removed {what}.", {"removed": what}
        else:
            _list(encounters.saved_encounters(stored), as_json)
            return
    print(json.dumps(data) if as_json else said)


def _list(saved: list["Encounter"], as_json: bool) -> None:
    summaries = [_summary(encounter) for encounter in saved]
    lines = ["{name}: {foes}, against {party}".format_map(summary) for summary in summaries]
    none = "No encounters are saved. Add one with: lastgasp encounters save FILE"
    print(json.dumps(summaries) if as_json else "\n".join(lines) or none)


def _summary(encounter: "Encounter") -> dict[str, object]:
    from lastgasp.forecast.day.plan import roll_call

    sides = {"party": roll_call(encounter.party), "foes": roll_call(encounter.foes)}
    return {"name": encounter.name, "edition": encounter.edition, **sides}
