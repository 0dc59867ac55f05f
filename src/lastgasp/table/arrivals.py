"""Creatures coming to the table and leaving it, and what they are called there."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from lastgasp.dice import dice
from lastgasp.narration.words import listed
from lastgasp.rules.mechanics import turns
from lastgasp.rules.mechanics.healing import review
from lastgasp.rules.mechanics.surprise import surprise
from lastgasp.rules.state.creature import Creature, Side
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.sheet import modifier
from lastgasp.sheets.hazards import LAIR, lair_of
from lastgasp.sheets.statblock import StatBlock, stat_block
from lastgasp.sheets.summary import challenge
from lastgasp.table.names import BadCommand, family
from lastgasp.table.play import Play
from lastgasp.table.words import quote

MOST_CREATURES = 300
INITIATIVE = (-30, 100)  # the lowest total and the highest


@dataclass(frozen=True)
class Arrival:
    """How some creatures come to the table."""

    block: StatBlock
    count: int = 1
    name: str = ""  # given in so many words, so not to be numbered unasked
    side: Side | None = None
    minion: bool = False
    hidden: bool = False
    hp: int | None = None
    roll_hp: bool = False
    init: int | None = None
    roll_init: bool = False
    exhaustion: int = 0
    sheet_id: str = ""  # of the saved sheet that the block came from
    round: int = 1  # at whose start they arrive, if that is still to come
    lair: bool = True  # whether a foe brings the lair actions of its stat block


def bring(play: Play, arrival: Arrival) -> list[Creature]:
    scene = play.scene
    if len(scene.creatures) + arrival.count > MOST_CREATURES:
        raise BadCommand(f"A table holds at most {MOST_CREATURES} creatures. Remove some first.")
    added = [_one(play, arrival, name) for name in _names(play, arrival)]
    first = added[0]
    if first.hero:
        play.state.end_practice(play.recorder.step - 1)
    if arrival.hidden or first.is_hazard:
        play.state.hidden += tuple(creature.id for creature in added)
    for creature in added:
        turns.hold_back(creature, arrival.round, scene)

    play.say(_announcement(arrival, added), first, "setup")

    # Those added together share one initiative, as at most tables.
    init = turns.roll_initiative(first, scene) if arrival.roll_init else arrival.init
    if init is None and first.is_hazard:
        init = turns.LAIR_COUNT
    for creature in added:
        creature.init = init
        review(creature, scene)
    take_places(play, added)
    housed = {it.sheet.name for it in scene.creatures.values() if it.master}
    if arrival.lair and first.side == "foes" and first.sheet.name not in housed:
        bring_lair(play, first)
    return added


def bring_lair(play: Play, master: Creature) -> bool:
    """Returns whether it has one. Like any hazard, it is hidden until it acts."""
    block = lair_of(play.sheets.block(master.sheet))
    if block is None:
        return False
    (name,) = _names(play, Arrival(block.changed(name=LAIR)))
    lair = _one(play, Arrival(block, side="hazards"), name)
    play.state.hidden += (lair.id,)
    turns.house(master, lair, play.scene)
    turns.join(lair, play.scene)
    play.say(f"{master.name} has lair actions, on count {lair.init}. Away from home, 'remove {quote(name)}'.")
    return True


def spring_the_ambush(play: Play, sides: Collection[Side] = ("party", "foes")) -> None:
    state = play.state
    surprise([it for it in state.to_be_surprised() if it.side in sides], play.scene)
    if state.ambushed in sides:
        state.ambushed = ""
    if "party" in sides:
        state.off_guard = ()


def take_places(play: Play, newcomers: list[Creature]) -> None:
    """Join the order of a fight. Where that goes by initiative and theirs is lacking, it is rolled or asked for."""
    scene, first = play.scene, newcomers[0]
    if scene.round and first.init is None and any(it.init is not None for it in fighters(scene)):
        if first.side in play.auto:
            total = turns.roll_initiative(first, scene)
            for creature in newcomers:
                creature.init = total
        elif play.asks_for_initiative:
            scene.owe(first, turns.LateInitiative(tuple(creature.id for creature in newcomers)))
        else:
            names = ", ".join(quote(creature.name) for creature in newcomers)
            play.say(f"Without an initiative they go last. Write 'init {names} roll', or give the total.", tone="dm")
    for creature in newcomers:
        turns.join(creature, scene)


def fighters(scene: Scene) -> list[Creature]:
    """All who roll initiative, which a hazard does not."""
    return [creature for creature in scene.creatures.values() if not creature.is_hazard]


def kinds(creatures: Iterable[Creature]) -> list[list[Creature]]:
    """Those who share an initiative: each hero alone, and others with their namesakes of the same side and wave."""
    found: dict[object, list[Creature]] = {}
    for creature in creatures:
        found.setdefault(
            creature.id if creature.hero else (creature.side, family(creature.name), creature.arrives), []
        ).append(creature)
    return list(found.values())


def _announcement(arrival: Arrival, added: list[Creature]) -> str:
    block, first = arrival.block, added[0]
    who = first.name if len(added) == 1 else f"{len(added)} × {family(first.name)}"
    if block.cr is not None:
        who += f" (the CR {challenge(block.cr)} monster)"
    if first.arrives:
        who += f", to come in round {first.arrives}"
    if first.is_hazard:
        return f"Added a row for {who}."
    hp = listed([str(creature.max_hp) for creature in added]) if arrival.roll_hp else first.max_hp
    hit_dice = "no Hit Dice to spend (it bleeds as a d8; give them with dice=5d8)"
    if block.hit_dice:
        hit_dice = f"Hit Dice {block.hit_dice}"
    return f"Added {who}: {hp} HP, AC {first.sheet.ac}, Con {first.sheet.con:+}, {hit_dice}."


def _one(play: Play, arrival: Arrival, name: str) -> Creature:
    block = arrival.block
    if arrival.roll_hp:
        if not block.hit_dice:
            raise BadCommand(f"{block.name} has no Hit Dice to roll. Give them, as in dice=5d8.")
        sides = dice(block.hit_dice).sides
        rolled = sum(play.recorder.die(side) + modifier(block.scores.get("con", 10)) for side in sides)
        block = block.changed(max_hp=max(1, rolled))
    id = play.recorder.creature_id(play.scene.new_id())
    creature = play.scene.add(play.sheets.sheet(block), name, arrival.side, arrival.minion, id)
    creature.exhaustion = arrival.exhaustion
    if arrival.sheet_id:
        play.state.sheet_ids[id] = arrival.sheet_id
    if arrival.hp is not None:
        creature.hp = arrival.hp
    return creature


def _names(play: Play, arrival: Arrival) -> list[str]:
    """A single one keeps its plain name. More are numbered on from those already here."""
    name = arrival.name or arrival.block.name
    is_personal = arrival.name or (arrival.block.hero and name.lower() not in arrival.block.classes)
    taken = [it.name for it in play.scene.creatures.values() if family(it.name).casefold() == name.casefold()]
    if arrival.count == 1 and (is_personal or not taken):
        return [free_name(play, name)]
    highest = max([1 if it == family(it) else int(it.rpartition(" ")[2]) for it in taken], default=0)
    return [free_name(play, f"{name} {highest + number}") for number in range(1, arrival.count + 1)]


def free_name(play: Play, name: str, but: Creature | None = None) -> str:
    name = stat_block({"name": name, "max_hp": 1}).name
    if name.startswith("@") or re.fullmatch(r"[\d\s+-]+", name):
        raise BadCommand(f"'{name}' would be taken for a number. Give it a name with a letter, and no @ in front.")
    if name.casefold() in (other.name.casefold() for other in play.scene.creatures.values() if other is not but):
        raise BadCommand(f"There is already a {name} at the table. Choose another name, or change it with 'set'.")
    return name


def give_initiative(play: Play, creature: Creature, total: int) -> None:
    turns.set_initiative(creature, total, play.scene)
    play.state.old_init = tuple(id for id in play.state.old_init if id != creature.id)


def forget_the_absent(play: Play) -> None:
    play.log()  # while it is still known who was hidden
    state = play.state
    known = {creature.id for creature in state.everyone()}
    state.hidden = tuple(id for id in state.hidden if id in known)
    state.notes = {id: note for id, note in state.notes.items() if id in known}
    state.sheet_ids = {id: sheet for id, sheet in state.sheet_ids.items() if id in known}
    state.recent.clear()


def fight_title(play: Play) -> str:
    """The name that it was prepared under, or one such as "Troll and 2 × Ogre"."""
    families = Counter(family(foe.name) for foe in play.scene.side("foes"))
    roll_call = listed([name if number == 1 else f"{number} × {name}" for name, number in families.items()])
    return play.state.encounter or roll_call or "No foes"
