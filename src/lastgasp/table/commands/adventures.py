"""What adventures add to a fight: surprise, waves, lairs, hazards and reminders."""

from lastgasp.narration.words import listed
from lastgasp.rules.mechanics import turns
from lastgasp.rules.mechanics.lasting import cure
from lastgasp.rules.mechanics.surprise import surprise
from lastgasp.rules.state.conditions import SURPRISED
from lastgasp.sheets.hazards import hazard
from lastgasp.table.arrivals import INITIATIVE, Arrival, bring, bring_lair, spring_the_ambush
from lastgasp.table.command import command
from lastgasp.table.names import BadCommand
from lastgasp.table.numbers import check_keys
from lastgasp.table.play import Play
from lastgasp.table.state import State
from lastgasp.table.words import Words


@command("surprise NAMES [off]", "surprise party", "surprised", made_for=("turn",))
def surprise_(play: Play, words: Words) -> None:
    """Catch them off guard, before initiative is rolled. What that costs them goes by the edition."""
    is_lifted = words.flag("off")
    creatures = words.creatures()
    state, scene = play.state, play.scene
    heroes = [it for it in creatures if it.side == "party"]
    others = [it for it in creatures if it.side != "party"]
    if others:
        spring_the_ambush(play, ["foes"])  # which the players cannot see yet
    caught = {it.id for it in state.to_be_surprised() if it.side == "party"}
    if is_lifted:
        _catch_off_guard(state, caught - {it.id for it in heroes})
        for creature in creatures:
            if creature.id in caught:
                play.say(f"{creature.name} will not be surprised.", tone="dm")
            cure(creature, SURPRISED, scene)
        return
    if scene.round:
        raise BadCommand("Surprise comes before the fight. Undo its start, or use 'condition NAME surprised'.")
    surprise(others, scene)
    if heroes:
        _catch_off_guard(state, caught | {it.id for it in heroes})
        who = "The party" if state.ambushed == "party" else listed([it.name for it in heroes])
        play.say(f"{who} will be surprised. The players learn of it as initiative is rolled.", tone="dm")


def _catch_off_guard(state: State, ids: set[int]) -> None:
    """Of the party, just these. An ambush of them all also takes in whoever joins them before it."""
    if ids and ids == {it.id for it in state.scene.side("party")} and state.ambushed != "foes":
        state.ambushed, state.off_guard = "party", ()
    else:
        state.ambushed, state.off_guard = "foes" if state.ambushed == "foes" else "", tuple(sorted(ids))


@command("arrive [NAMES] [round=N]", "arrive", made_for=("turn",))
def arrive(play: Play, words: Words) -> None:
    """Bring the next wave now, or those that you name. With round=, they come at the start of that round instead."""
    scene = play.scene
    coming = scene.coming()
    if not coming:
        raise BadCommand("No one is still to come. Add a wave with 'add 2 ogre round=3'.")
    words.known, words.offstage = coming, ()
    round = words.number_option("round", 1, turns.LATEST_WAVE) or 1
    named = words.creatures() if words else [it for it in coming if it.arrives == coming[0].arrives]
    for creature in named:
        newcomers = (creature, *turns.lairs_of(creature, scene))
        if round > max(1, scene.round):
            play.say(f"{creature.name} now comes in round {round}.")
            for newcomer in newcomers:
                turns.hold_back(newcomer, round, scene)
        else:
            turns.arrive(creature, scene)
            for newcomer in newcomers:
                turns.join(newcomer, scene)


@command(
    'hazard NAME [init=20] [round=N] [text="WHAT IT DOES"]',
    'hazard Falling rocks init=10 text="Each creature must make a DC 13 Dexterity save or take 2d6 damage."',
    "reminder",
)
def hazard_(play: Play, words: Words) -> None:
    """Add a row to the order for a hazard or a reminder. Players see it only once it acts on someone."""
    check_keys(words, ("init", "round", "text"))
    if not words:
        raise words.lacks("a name")
    init = words.number_option("init", *INITIATIVE)
    round = words.number_option("round", 1, turns.LATEST_WAVE) or 1
    block = hazard(words.text(), words.option("text") or "")
    bring(play, Arrival(block, side="hazards", init=init, round=round))


@command("lair NAME", "lair Morvath")
def lair(play: Play, words: Words) -> None:
    """Give a boss the row for its lair actions, if it came without. To take the row away, remove it."""
    words.reaches_offstage = True
    master = words.creature()
    if turns.lairs_of(master, play.scene):
        raise BadCommand(f"{master.name}'s lair is already in the order.")
    if not bring_lair(play, master):
        raise BadCommand(f"{master.name} has no lair actions. Write some on its sheet, or use 'hazard'.")
