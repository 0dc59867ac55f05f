"""The command line. Each command is the function `command` of one module here, loaded only when it is needed."""

import sys
from importlib import import_module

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


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]
    try:
        _app(arguments[0])(arguments, prog_name="lastgasp")
    except LastGaspError as error:
        print(error, file=sys.stderr)
        sys.exit(1)


def _app(wanted: str) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback()
    def lastgasp() -> None:
        """Run and forecast D&D 5e fights under Desperation and Desperate Measures.

        With no command, opens the table in your browser.
        """

    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        app.command(name)(import_module(f"lastgasp.cli.{COMMANDS[name]}").command)
    return app
