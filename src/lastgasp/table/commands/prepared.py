"""Fights that are ready to start, and fights that are set aside."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from lastgasp.rules.mechanics import turns
from lastgasp.rules.mechanics.healing import change_rules
from lastgasp.rules.mechanics.lasting import cure, lift
from lastgasp.rules.state.conditions import SURPRISED
from lastgasp.rules.state.creature import Side
from lastgasp.rules.state.scene import Scene
from lastgasp.table.arrivals import Arrival, bring, fight_title, forget_the_absent, free_name, kinds, take_places
from lastgasp.table.command import command
from lastgasp.table.names import BadCommand
from lastgasp.table.play import Play
from lastgasp.table.state import Paused
from lastgasp.table.words import Words

if TYPE_CHECKING:
    from lastgasp.table.encounters import Plan, Row


@command("encounter NAME [join]", "encounter Troll bridge")
def encounter(play: Play, words: Words) -> None:
    """Set up a saved encounter, with its heroes if the table has none. It pauses a fight, or can "join" it."""
    # Imported late: a table that never asks for one should not wait for the simulator to load.
    from lastgasp.forecast.battle.tactics import MORALE
    from lastgasp.table.encounters import Plan, plan_called

    if not words:
        raise words.lacks("the encounter's name")
    joins = len(words.rest) > 1 and not words.rest[-1].quoted and words.rest[-1].text.casefold() in ("join", "joins")
    if joins:
        words.rest.pop()
    name = words.text()
    plan = Plan(**play.recorder.look_up(lambda: plan_called(play.campaign, name).as_json()))
    saved = plan.encounter()
    if joins and (play.scene.round or play.scene.side("foes")):
        play.say(f"{saved.name} joins the fight.")
        _bring_the_rest(play, plan)
        return
    _set_aside(play)
    play.state.encounter, play.state.tactics = saved.name, asdict(saved.tactics)
    play.state.encounter_id = play.recorder.look_up(lambda: play.campaign.id_of("encounter", plan.name))
    play.say(f"Set up {saved.name}.", tone="setup")
    if not play.scene.side("party"):
        _bring(play, plan.party, "party")
    _bring_the_rest(play, plan)
    play.state.ambushed = saved.surprised
    if saved.surprised:
        play.say(f"The {saved.surprised} will be surprised.")
    if saved.tactics.morale != "fight":
        play.say(f"It was planned with foes who {MORALE[saved.tactics.morale]}.", tone="setup")


def _bring_the_rest(play: Play, plan: "Plan") -> None:
    """Allies who are at the table already, perhaps from the last fight, do not come twice."""
    party = play.scene.side("party")
    here = {name.casefold() for member in party if not member.lost for name in (member.sheet.name, member.name)}
    _bring(play, [it for it in plan.party if not it.block.hero and it.block.name.casefold() not in here], "party")
    _bring(play, plan.foes, "foes")
    _bring(play, plan.hazards, "hazards")


def _bring(play: Play, rows: list["Row"], side: Side) -> None:
    """Their rounds count from this one. Those who come first are numbered first, so no number hints at a wave."""
    for it in sorted(rows, key=lambda row: row.round):
        block = it.group().as_played
        # "Fighter 5" would read as the fifth fighter, and "hit fighter 5" would lack its amount.
        if block.name.casefold() == block.levels_in_words:
            block = block.changed(name=block.name.split()[0])
        arrival = Arrival(block, it.count, side=side, minion=it.minion, hp=it.hp, exhaustion=it.exhaustion)
        round, init = it.round + max(0, play.scene.round - 1), it.init if side == "hazards" else None
        bring(play, replace(arrival, sheet_id=it.sheet_id, round=round, lair=it.lair, init=init))


@command("pause", "pause", made_for=("turn",))
def pause(play: Play, words: Words) -> None:
    """Set the foes and the order aside, to take up later with "resume"."""
    if not play.scene.side("foes"):
        raise BadCommand("There are no foes to set aside.")
    _set_aside(play)


def _set_aside(play: Play) -> None:
    """Pause whatever fight is on the table, so that nothing is lost by starting another."""
    if not play.scene.side("foes") and not play.scene.round:
        return
    play.clear_the_queue()
    state, scene = play.state, play.scene
    # Its hazards go with it, and so do the allies that it has yet to bring.
    foes = [it for it in scene.creatures.values() if it.side != "party" or (it.arrives and not it.hero)]
    paused = Paused(
        fight_title(play),
        state.fight,
        tuple(foe.copy() for foe in foes),
        scene.round,
        scene.turn.id if scene.turn else 0,
        tuple(creature.id for creature in scene.waiting),
        {creature.id: creature.init for creature in scene.side("party")},
        state.tactics,
        {member.id: member.concentration for member in scene.side("party") if member.concentration},
        state.ambushed,
        state.off_guard,
    )
    if scene.side("foes"):
        state.paused += (paused,)
        play.say(f"Paused the fight: {paused.title}.")
    if scene.round:
        for member in scene.side("party"):
            member.init = None  # the paused fight keeps its own order
    for member in scene.side("party"):
        cure(member, SURPRISED, scene, quietly=True)
    scene.round, scene.turn, scene.waiting = 0, None, []
    state.close_the_fight()
    scene.seat([creature for creature in scene.everyone if creature not in foes])
    forget_the_absent(play)


@command("resume [NUMBER]", "resume", made_for=("revision",))
def resume(play: Play, words: Words) -> None:
    """Take up a paused fight where it stopped: the latest, or one by its number. A fight in progress is paused."""
    state = play.state
    if not state.paused:
        raise BadCommand("No fight is paused.")
    at = (words.number("The number", 1, len(state.paused)) if words else len(state.paused)) - 1
    paused = state.paused[at]
    _set_aside(play)
    play.clear_the_queue()
    state.paused = state.paused[:at] + state.paused[at + 1 :]

    scene = play.scene
    for foe in paused.foes:
        free_name(play, foe.name)
        scene.seat([*scene.everyone, foe.copy()])
    for id, init in paused.party_init.items():
        if id in scene.creatures:
            scene.creatures[id].init = init
    scene.round, state.fight, state.tactics = paused.round, paused.fight, paused.tactics
    state.ambushed, state.off_guard = paused.ambushed, paused.off_guard
    scene.turn = scene.creatures.get(paused.turn)
    scene.waiting = [creature for creature in turns.initiative_order(scene) if creature.id in paused.waiting]
    play.say(f"Resumed the fight: {paused.title}.")
    change_rules(scene.rules, scene)  # they may have changed since
    for foe in scene.side("foes"):
        lift(foe, lambda held: held.concentration and _has_lapsed(held.source, paused, scene), scene)
    for newcomers in kinds(member for member in scene.side("party") if member.id not in paused.party_init):
        take_places(play, newcomers)


def _has_lapsed(caster: int, paused: Paused, scene: Scene) -> bool:
    """Whether what they were concentrating on has ended during the pause."""
    now = scene.creatures[caster].concentration if caster in scene.creatures else ""
    return not now or now != paused.concentration.get(caster, now)
