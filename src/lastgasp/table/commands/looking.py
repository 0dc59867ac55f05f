"""Commands that change nothing."""

from lastgasp.dice import Dice
from lastgasp.narration import describe_action
from lastgasp.narration.states import in_plain_words, standing
from lastgasp.narration.words import percent
from lastgasp.table.command import command, find
from lastgasp.table.names import BadCommand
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
        left = f" [{creature.left(action.limit)} left]" if action.limit and action.limit.per != "turn" else ""
        play.say(f"  {action.name}{left}: {describe_action(action)}")


_OPTIONS = {
    "alone": "left alone",
    "regroup": "Regrouping each turn",
    "heal": "after a heal of {}",
    "stabilize": "stabilized with +3",
    "hit": "after a hit of {}",
    "mark": "with one more mark",
}


@command("odds NAME [AMOUNT]", "odds Kira 2d8+3", changes=False)
def odds(play: Play, words: Words) -> None:
    """The exact chance to die, and what a heal or a hit of that size would do to it."""
    # Imported late, for the sake of start-up time.
    from lastgasp.forecast.odds import MOST_RUNS, options, outlook_if_dropped

    creature = words.creature()
    amount = words.amount() if words else Dice((), 7)
    if len(amount.sides) > 20 or amount.maximum > 1000:
        raise BadCommand("Odds take an amount of at most 20 dice and 1,000 HP.")
    if play.previewing:
        return
    if creature.status == "up":
        dropped = outlook_if_dropped(creature, most_runs=MOST_RUNS)
        play.say(f"{creature.name}, at 0 HP and left alone: {percent(dropped.dead)} to die.")
        return
    for option, outlook in options(creature, heal=amount, damage=amount, most_runs=MOST_RUNS).items():
        play.say(f"{creature.name}, {_OPTIONS[option].format(amount)}: {percent(outlook.dead)} to die.")


@command("help [COMMAND]", "help hit", "?", changes=False)
def help_(play: Play, words: Words) -> None:
    """List the commands, or explain one."""
    if words:
        found = find(words.take("a command"))
        for text in (found.usage, found.summary, f"Example: {found.example}"):
            play.say(text)
        return
    from lastgasp.table.commands import TOPICS  # which is complete only once this module is

    for heading, commands in TOPICS.items():
        play.say(heading, tone="round")
        for found in commands:
            play.say(f"  {found.name:<12}{found.summary}")
