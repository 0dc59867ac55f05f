"""Removing, renaming and hiding creatures, and notes on them."""

from lastgasp.rules.mechanics import turns
from lastgasp.rules.state.creature import Creature
from lastgasp.table.arrivals import forget_the_absent, free_name
from lastgasp.table.command import command
from lastgasp.table.commands.sample import close_the_sample
from lastgasp.table.names import BadCommand
from lastgasp.table.play import Play
from lastgasp.table.words import Words


@command("remove NAMES", "remove gob2", "delete", "rm")
def remove(play: Play, words: Words) -> None:
    """Take creatures off the table."""
    words.with_dead = words.reaches_offstage = True
    if words.peek().casefold() in ("everyone", "foes"):
        words.known = play.visible()
    for creature in words.creatures():
        if creature.id in play.scene.creatures:  # a lair goes with its master
            play.say(f"Removed {creature.name}.", creature, "setup")
            turns.remove(creature, play.scene)
    if not play.scene.creatures:
        play.scene.round = 0
        play.state.close_the_fight()
    forget_the_absent(play)
    close_the_sample(play)


@command("rename NAME to NEW", "rename gob2 to Snik")
def rename(play: Play, words: Words) -> None:
    """Give a creature another name."""
    words.reaches_offstage = True
    creature = words.creature(then=lambda word: word.casefold() == "to")
    words.skip("to")
    if not words:
        raise words.lacks("the new name")
    give_name(play, creature, words.text())


def give_name(play: Play, creature: Creature, name: str) -> None:
    old, creature.name = creature.name, free_name(play, name, but=creature)
    play.say(f"{old} is now called {creature.name}.", creature)


@command("hide NAMES", "hide troll")
def hide(play: Play, words: Words) -> None:
    """Keep foes off the players' screens, until they act on someone or are revealed."""
    words.reaches_offstage = True
    for creature in words.creatures():
        if creature.hero and play.is_open(creature):
            raise BadCommand(f"{creature.name} is a hero, whose player must see them. Use the invisible condition.")
        play.state.hidden = tuple({*play.state.hidden, creature.id})
        play.say(f"{creature.name} is hidden from the players.")


@command("reveal NAMES", "reveal troll", "unhide")
def reveal(play: Play, words: Words) -> None:
    """Show hidden creatures to the players."""
    words.reaches_offstage = True
    for creature in words.creatures():
        play.reveal(creature)


@command("note NAME [TEXT]", 'note gob2 "has the key"')
def note(play: Play, words: Words) -> None:
    """Write a note on a creature, for the DM's eyes only. Without text, wipe it."""
    words.reaches_offstage = True
    write_note(play, words.creature(), words.text())


def write_note(play: Play, creature: Creature, text: str) -> None:
    play.state.notes.pop(creature.id, None)
    if text:
        play.state.notes[creature.id] = text
    play.say(f"Note on {creature.name}: {text}" if text else f"Wiped the note on {creature.name}.")
