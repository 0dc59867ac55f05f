"""The aftermath, the passing of time, and rests."""

import re
from typing import cast

from lastgasp.rules import rests
from lastgasp.rules.aftermath import MOST_ROUNDS, Help, play_out
from lastgasp.rules.refusals import Refusal
from lastgasp.rules.terms import HOUR, MINUTE, ROUND
from lastgasp.table.command import clear_the_queue, command, own
from lastgasp.table.commands.actions import die_size
from lastgasp.table.commands.fight import open_the_record
from lastgasp.table.names import BadCommand, one_of
from lastgasp.table.play import Play
from lastgasp.table.words import Words, whole_number

_UNITS = {"rounds": ROUND, "seconds": 1, "minutes": MINUTE, "mins": MINUTE, "hours": HOUR, "days": 24 * HOUR}
_HELP = {"everything": "all", "frugal": "free", "alone": "none"}


class FoesStillUp(Refusal):
    says = "{name} is still fighting. The aftermath comes once every foe is down, fled or has surrendered."


@command("aftermath [frugal|alone]", "aftermath")
def aftermath(play: Play, words: Words) -> None:
    """The computer plays out dying and bleeding while friends help. "frugal" spends nothing; "alone" gives no help."""
    help = cast(Help, _HELP[words.choice(_HELP, "kind of help")] if words else "all")
    clear_the_queue(play)
    scene = play.scene
    if standing := scene.foes_standing():
        scene.refuse(FoesStillUp(standing[0]))
    if not scene.in_peril():
        raise BadCommand("No one in the party is dying or in Desperation, so there is no aftermath to play.")
    if scene.round:
        open_the_record(play)
    play.say("The aftermath.", tone="round", public=True)
    play_out(scene, help)
    if scene.in_peril():
        play.say(f"After {MOST_ROUNDS} rounds someone is still in peril, and needs better help.", public=True)


def seconds(words: Words) -> int:
    """ "10 minutes", "1 hour" or "2h"."""
    typed = words.take("a length of time")
    match = re.fullmatch(r"([0-9]+)([a-z]*)", typed, re.IGNORECASE)
    if match is None:
        raise BadCommand(f"'{typed[:20]}' is not a length of time. Write one like 3 rounds or 10 minutes.")
    unit = (match[2] or words.take("a unit: rounds, minutes or hours")).casefold()
    return (
        whole_number(match[1], "The time", 1, 10_000)
        * _UNITS[one_of("mins" if unit in ("m", "min") else unit, _UNITS, "unit")]
    )


@command("wait [N rounds|minutes|hours]", "wait 2 hours", "time")
def wait(play: Play, words: Words) -> None:
    """Let time pass outside a fight: sleepers wake and spells run out. With no length, six seconds."""
    length = max(ROUND, seconds(words)) if words else ROUND
    clear_the_queue(play)
    rests.pass_time(length, play.scene)


@command("rest short|long", "rest short")
def rest(play: Play, words: Words) -> None:
    """The party rests. After a short rest, "spend" uses Hit Dice."""
    length = words.choice(("short", "long"), "length of rest")
    clear_the_queue(play)
    (rests.short_rest if length == "short" else rests.long_rest)(play.scene)


@command("spend NAME [COUNT] [DIE]", "spend Kira 2", players=True)
def spend(play: Play, words: Words) -> None:
    """Spend Hit Dice at the end of a short rest. Those that are not needed are kept."""
    creature = own(play, words.creature())
    number = words.number("The count", 1, 40) if words.peek().isdigit() else 1
    sides = die_size(words)
    if creature.hp >= creature.max_hp:
        raise BadCommand(f"{creature.name} is at full HP, and can keep the Hit Dice.")
    for _ in range(number):
        rests.rest_hit_die(creature, play.scene, sides)
    play.say(f"{creature.name} binds their wounds.", creature)
