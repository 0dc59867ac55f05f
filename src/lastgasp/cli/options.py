"""Options that several commands share, and how their words are read."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from lastgasp.rules import Rules
from lastgasp.rules.presets import PRESETS, ruleset

CampaignFile = Annotated[
    Path | None, Option("--campaign", metavar="FILE", help="The campaign file. It is made if it is not there.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]

EncounterFile = Annotated[Path | None, Argument(metavar="FILE", help="An encounter in YAML.", show_default=False)]
Party = Annotated[list[str] | None, Option(metavar="LIST", help='Heroes or their files: "fighter 5, kira.json".')]
Foes = Annotated[list[str] | None, Option(metavar="LIST", help='Monsters or their files: "troll, 2 ogre".')]

Preset = Annotated[str, Option(metavar="PRESET", help=f"One of {', '.join(PRESETS)}.")]
Presets = Annotated[str, Option(metavar="LIST", help=f"Any of {', '.join(PRESETS)}, with commas; or all.")]
Switches = Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A change to the rules: heroes-only=on.")]
Edition = Annotated[int | None, Option(metavar="YEAR", help="2024 or 2014, for the creatures and the rules.")]

Morale = Annotated[str | None, Option(metavar="WORD", help="What beaten foes do: fight, flee or surrender.")]
Measures = Annotated[str | None, Option(metavar="WORD", help="Heroes buy Measures: never, careful or reckless.")]

Fights = Annotated[int, Option(min=1, metavar="N", help="How many to play under each preset.")]
Seed = Annotated[int, Option(min=0, metavar="N", help="The same seed gives the same dice.")]
FreshSeed = Annotated[int | None, Option(min=0, metavar="N", help="The same seed gives the same dice.")]
Cores = Annotated[int | None, Option("--jobs", min=1, metavar="N", help="Cores to use. All of them, unless told.")]


def switches_from(typed: list[str] | None) -> dict[str, str]:
    switches = {}
    for pair in ",".join(typed).lower().split(",") if typed else ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise typer.BadParameter("Write a switch with its value, like heroes-only=on.", param_hint="--switch")
        switches[name.strip()] = value.strip()
    return switches


def edition_from(option: int | None, switches: dict[str, str]) -> int | None:
    if switches.get("edition") not in ("2014", "2024"):
        return option
    if option not in (None, int(switches["edition"])):
        raise typer.BadParameter("--edition and --switch name different editions. Keep one.")
    return int(switches["edition"])


def rulesets_from(presets: str, edition: int, switches: dict[str, str]) -> list[Rules]:
    names = words_of(presets) or [""]
    return [ruleset(name, {"edition": str(edition), **switches}) for name in (PRESETS if names == ["all"] else names)]


def words_of(typed: str) -> list[str]:
    """A list with commas or spaces, in lower case and without repeats."""
    return list(dict.fromkeys(typed.lower().replace(",", " ").split()))
