"""Commands that change nothing."""

from lastgasp.narration import describe_action
from lastgasp.narration.states import in_plain_words, standing
from lastgasp.table.command import COMMANDS, command, find
from lastgasp.table.play import Play
from lastgasp.table.words import Words


@command("show [NAME]", "show troll", "list", "ls", players=True, changes=False)
def show(play: Play, words: Words) -> None:
    """Show the table, or what one creature can do."""
    if not words or play.seat is not None:
        return
    creature = words.creature()
    state = ", ".join([standing(creature).lower(), *in_plain_words(creature)])
    play.say(f"{creature.name}: {creature.hp}/{creature.max_hp} HP, AC {creature.ac}, {state}.")
    for action in creature.sheet.actions:
        left = f" [{creature.left(action.limit)} left]" if action.limit else ""
        play.say(f"  {action.name}{left}: {describe_action(action)}")


@command("help [COMMAND]", "help hit", "?", changes=False)
def help_(play: Play, words: Words) -> None:
    """List the commands, or explain one."""
    if words:
        found = find(words.take("a command"))
        for text in (found.usage, found.summary, f"Example: {found.example}"):
            play.say(text)
        return
    for found in COMMANDS.values():
        play.say(f"{found.name:<12}{found.summary}")
