"""The command line. Each command is the function `command` of one module here, loaded only when it is needed."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from lastgasp.errors import LastGaspError

COMMANDS = {
    "serve": "serve",
    "play": "play",
    "bestiary": "bestiary",
    "show": "show",
    "import": "importing",
    "odds": "odds",
    "sim": "sim",
    "difficulty": "difficulty",
    "rebalance": "rebalance",
    "encounters": "encounters",
    "day": "day",
    "study": "study",
}
_HELP = ["-h", "--help"]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in (*_HELP, "--version")):
        arguments = ["serve", *arguments]
    try:
        _app(arguments[0])(arguments, prog_name="lastgasp")
    except LastGaspError as error:
        from lastgasp.sheets.statblock import printable

        print(printable(str(error)), file=sys.stderr)
        sys.exit(1)


def _app(wanted: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": _HELP},
    )

    @app.callback()
    def lastgasp(
        version: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False,
    ) -> None:
        """Run and forecast D&D 5e fights under Desperation and Desperate Measures.

        With no command, opens the table in your browser.

        Example: lastgasp --lan
        """

    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        app.command(name)(import_module(f"lastgasp.cli.{COMMANDS[name]}").command)
    return app


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from lastgasp.forecast.sim import is_compiled

        print(f"Last Gasp {version('lastgasp')}, {'compiled' if is_compiled() else 'as plain Python'}")
        raise typer.Exit
