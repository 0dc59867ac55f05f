"""Each command is declared once. Its help, its completion and who may use it all come from that."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import cleandoc

from lastgasp.dice import Dice
from lastgasp.errors import LastGaspError
from lastgasp.rules.creature import Creature
from lastgasp.rules.damage import LastStand
from lastgasp.rules.healing import review
from lastgasp.rules.refusals import Refusal
from lastgasp.rules.scene import Owed
from lastgasp.table.names import one_of
from lastgasp.table.play import Play
from lastgasp.table.words import Words

Run = Callable[[Play, Words], None]


class Forbidden(LastGaspError):
    pass


class StillOwed(Refusal):
    says = "{name} still owes the {why}. Answer that first."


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


def by_topic() -> dict[str, list[Command]]:
    """Under the headings of the modules that declare them."""
    from lastgasp.table.commands import TOPICS

    return {
        heading: [it for it in COMMANDS.values() if it.run.__module__.endswith(f".{module}")]
        for module, heading in TOPICS.items()
    }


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


def own(play: Play, creature: Creature) -> Creature:
    """The creature, if the speaker may act for it."""
    if play.seat is not None and creature.id != play.seat:
        raise Forbidden("You can act only for your own hero.")
    return creature


def total_of(play: Play, amount: Dice, about: Creature) -> int:
    """Dice that are typed as an amount are the computer's to roll."""
    total = max(0, play.dice.roll(about, amount, "amount"))
    if amount.sides:
        play.say(f"{amount} comes to {total}.", about)
    return total


def clear_the_queue(play: Play) -> None:
    """For commands that move time on. If the DM overrules, what is owed is waived."""
    for _, _, question in play.state.prompts()[:1]:
        play.scene.refuse(StillOwed(play.scene.creatures[question.who], why=question.why))
    while play.scene.owed:
        waive(play, play.scene.owed[0])
        play.settle()
    play.state.recent.clear()


def waive(play: Play, owed: Owed) -> None:
    creature = play.scene.creatures[owed.who]
    play.scene.owed.remove(owed)
    play.say(f"{creature.name}'s {owed.due.why()} is waived.", creature, "dm")
    if isinstance(owed.due, LastStand):
        review(creature, play.scene)
