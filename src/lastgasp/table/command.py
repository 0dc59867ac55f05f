"""Each command is declared once. Its help, its completion and who may use it all come from that."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import cleandoc

from lastgasp.table.names import one_of
from lastgasp.table.play import Forbidden, Play
from lastgasp.table.words import Words

Run = Callable[[Play, Words], None]


@dataclass(frozen=True)
class Command:
    name: str
    usage: str
    example: str
    summary: str
    run: Run
    players: bool  # a player may use it, for their own hero
    changes: bool  # or it only replies


COMMANDS: dict[str, Command] = {}
_ALIASES: dict[str, str] = {}


def command(
    usage: str, example: str, *aliases: str, players: bool = False, changes: bool = True
) -> Callable[[Run], Run]:
    """The first word of `usage` is the command's name, and the function's docstring is its help."""

    def declare(run: Run) -> Run:
        name = usage.split()[0]
        summary = " ".join(cleandoc(run.__doc__ or "").split())
        COMMANDS[name] = Command(name, usage, example, summary, run, players, changes)
        _ALIASES.update(dict.fromkeys(aliases, name))
        return run

    return declare


def find(typed: str) -> Command:
    return COMMANDS[_ALIASES.get(typed.casefold()) or one_of(typed, COMMANDS, "command")]


def dispatch(play: Play, words: Words) -> Command:
    # A bare number is the face of the die that is owed.
    found = find("roll" if words.peek().isdigit() else words.take("a command"))
    if play.seat is not None and not found.players:
        raise Forbidden(f"Only the DM can use '{found.name}'.")
    if play.seat is not None and play.seat not in play.scene.creatures:
        raise Forbidden("Your hero is not at the table. Ask the DM.")
    words.usage = found.usage
    words.known = play.visible()
    found.run(play, words)
    words.done()
    play.settle()
    return found
