"""Bringing a saved encounter to the table."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from lastgasp.rules.creature import Side
from lastgasp.table.command import command
from lastgasp.table.commands.creatures import Arrival, bring
from lastgasp.table.commands.prepared import set_aside
from lastgasp.table.play import Play
from lastgasp.table.words import Words

if TYPE_CHECKING:
    from lastgasp.forecast.sim import Group


@command("encounter NAME", "encounter Troll bridge")
def encounter(play: Play, words: Words) -> None:
    """Set up a saved encounter, with its heroes if the table has no party. A fight in progress is paused."""
    # Imported late: a table that never asks for one should not wait for the simulator to load.
    from lastgasp.forecast.battle.tactics import MORALE
    from lastgasp.table.encounters import saved_encounter

    if not words:
        raise words.lacks("the encounter's name")
    saved = saved_encounter(play.campaign, words.text())
    was_fighting = play.scene.round
    set_aside(play)
    party = play.scene.side("party")
    if was_fighting:
        for member in party:
            member.init = None  # the paused fight keeps its own order
    play.state.tactics = asdict(saved.tactics)
    play.say(f"Set up {saved.name}.")
    if not party:
        _bring(play, saved.party, "party")
    _bring(play, saved.foes, "foes")
    if saved.tactics.morale != "fight":
        play.say(f"It was planned with foes who {MORALE[saved.tactics.morale]}.")


def _bring(play: Play, groups: tuple["Group", ...], side: Side) -> None:
    for it in groups:
        block = it.as_played
        # "Fighter 5" would read as the fifth fighter, and "hit fighter 5" would lack its amount.
        if block.name.casefold() == " / ".join(f"{name} {level}" for name, level in block.classes.items()):
            block = block.changed(name=block.name.split()[0])
        bring(play, Arrival(block, it.count, side=side, minion=it.minion, hp=it.hp, exhaustion=it.exhaustion))
