"""A short fight that teaches the rules."""

import json

from lastgasp.narration.variants import in_brief
from lastgasp.rules.mechanics.healing import change_rules
from lastgasp.rules.presets import rules_from, written
from lastgasp.table.command import command, dispatch
from lastgasp.table.lessons import LESSONS
from lastgasp.table.names import BadCommand
from lastgasp.table.play import Play
from lastgasp.table.state import Practice
from lastgasp.table.upheaval import why_not_change
from lastgasp.table.words import Words

# Kira's turn has a save, a Measure and a Regroup in it, and Mira's a rescue. What follows could go either way.
_SET_UP = """
    rules both
    add Kira fighter 3 init=20; add Mira cleric 3 init=16; add Stone Giant init=12; add Wren wizard 3 init=8
    cast Wren 2; cast Mira 2; cast Mira 2; cast Mira 1; cast Mira 1
    set Giant hp=-18; set Mira hp=16; set Wren hp=-5 failures=4; set Kira hp=-20; engage Kira with Giant
"""
_STORY = "The giant is on its last legs, and so is the party. Wren is bleeding out, and Kira faces it alone."


@command("sample [unguided]", "sample")
def sample(play: Play, words: Words) -> None:
    """On an empty table, join a short fight under both house rules, with a guide. "unguided" closes the guide."""
    is_guided = not words.skip("unguided")
    if is_guided or not play.state.lessons:
        _set_up(play)
    play.state.lessons = LESSONS if is_guided else ()


def _set_up(play: Play) -> None:
    if play.scene.creatures:
        raise BadCommand("The sample needs an empty table. Remove everyone first, or use a new campaign.")
    own_rules = json.dumps(written(play.scene.rules))
    for line in _SET_UP.strip().replace("\n", ";").split(";"):
        dispatch(play, Words(line))
    play.state.sample, play.state.own_rules = tuple(play.scene.creatures), own_rules
    play.log().clear()  # the story says it better
    play.say(_STORY, public=True)
    dispatch(play, Words("next"))
    play.state.practice += (Practice(play.recorder.step),)


def close_the_sample(play: Play) -> None:
    """Once the last of the sample's creatures has left the table."""
    state = play.state
    if not state.sample or play.scene.creatures.keys() & state.sample:
        return
    own_rules, state.sample, state.own_rules = state.own_rules, (), ""
    state.end_practice(play.recorder.step)
    if own_rules:
        rules = rules_from(json.loads(own_rules))
        play.scene.refuse(why_not_change(state, rules))
        play.say(f"The sample is over, and the rules are yours again: {in_brief(rules)}.", public=True)
        change_rules(rules, play.scene)
