"""Bringing creatures to the table, and taking them away."""

import re
from dataclasses import dataclass
from typing import Any

from lastgasp.dice import dice
from lastgasp.narration.words import count, listed
from lastgasp.rules import turns
from lastgasp.rules.creature import Creature, Side
from lastgasp.rules.healing import review
from lastgasp.rules.sheet import modifier
from lastgasp.sheets.statblock import StatBlock, stat_block
from lastgasp.sheets.summary import challenge
from lastgasp.table.command import command
from lastgasp.table.commands.numbers import SHEET_KEYS, check_keys, hit_points, with_numbers
from lastgasp.table.names import BadCommand, closest, family, parts
from lastgasp.table.play import Play
from lastgasp.table.words import Words, whole_number

MOST_CREATURES = 300
_FLAGS = ("hero", "ally", "foe", "minion", "hidden", "summoned")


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


@command("add [COUNT] NAME [hero|ally|foe] [minion] [hidden] [KEY=VALUE ...]", "add 3 goblin warrior")
def add(play: Play, words: Words) -> None:
    """Add a monster, a saved sheet, a quick hero ("Mira cleric 5") or a creature by its numbers ("Kira hero hp=30")."""
    check_keys(words, ("hp", "init", "exhaustion", "name", *SHEET_KEYS))
    counted = len(words.rest) > 1 and words.peek().isdigit()
    number = words.number("The count", 1, MOST_CREATURES) if counted else 1
    typed, flags = _name_and_flags(play, words)
    hero, ally, foe, minion, hidden, summoned = (flag in flags for flag in _FLAGS)

    hp_text = (words.option("hp") or "").casefold()
    hp, maximum = hit_points(hp_text) if hp_text not in ("", "roll") else (None, None)
    values, name = _source(play, typed, words, hero, has_hp=hp is not None)
    if hp is not None:
        values["max_hp"] = maximum or hp
    if hero or ally or foe:
        values["hero"] = hero
    if summoned:
        values["traits"] = [*values.get("traits", ()), {"name": "Summoned"}]
    init = (words.option("init") or "").casefold()
    arrival = Arrival(
        with_numbers(values, words),
        number,
        words.option("name") or name,
        "party" if ally else None,
        minion,
        hidden,
        hp,
        roll_hp=hp_text == "roll",
        init=whole_number(init, "init", -30, 100) if init not in ("", "roll") else None,
        roll_init=init == "roll",
        exhaustion=whole_number(words.option("exhaustion") or "0", "exhaustion", 0, 11),
    )
    if hp is not None and hp > arrival.block.max_hp:
        raise BadCommand(f"hp={hp_text} is above its own maximum. Write the current HP first, as in hp=4/30.")
    bring(play, arrival)


def _name_and_flags(play: Play, words: Words) -> tuple[str, set[str]]:
    """The first word is always the name's, and so is the "minion" of a monster that is called that."""
    first = words.take("a name").strip()
    if not first:
        raise words.lacks("a name")
    if words.peek().casefold() in ("minion", "minions") and "hp" not in words.options:
        from lastgasp.sheets.bestiary import names

        if closest(f"{first} minion", names(play.scene.rules.edition)):
            first += " " + words.take("a name")
    flags = {flag for flag in _FLAGS if words.flag(flag, f"{flag}s")}
    return f"{first} {words.text()}".strip().replace(" ,", ","), flags


def _source(play: Play, typed: str, words: Words, hero: bool, has_hp: bool) -> tuple[dict[str, Any], str]:
    """The values that a name stands for, and the name that it was given, if any."""
    own_numbers = has_hp and ("con" in words.options or "dice" in words.options)
    if own_numbers and not typed[-1].isdigit():
        return {"name": typed}, typed
    saved = play.campaign.shelf("sheet")
    if exact := [name for name in saved if parts(name) == parts(typed)]:
        return saved[exact[0]], ""
    if quick := _quick_hero(typed):
        return quick
    if has_hp and hero:
        return {"name": typed}, typed

    # Imported late: a table of heroes by their numbers should start at once.
    from lastgasp.sheets.bestiary import UnknownMonster, monster

    try:
        block = monster(typed, play.scene.rules.edition)
    except UnknownMonster as error:
        if has_hp:
            return {"name": typed}, typed
        if len(near := closest(typed, saved)) == 1:
            return saved[near[0]], ""
        raise BadCommand(f"{error} For a creature of your own, give its numbers: add {typed[:40]} hp=30") from None
    # With HP of its own, only a monster's whole name means that monster: "Bear hp=20" is just a bear.
    if has_hp and parts(typed) not in (parts(block.name), parts(block.name + "s")):
        return {"name": typed}, typed
    return block.model_dump(), ""


def _quick_hero(typed: str) -> tuple[dict[str, Any], str] | None:
    """ "cleric 5", "Mira cleric 5" or "Mira fighter 3/rogue 2"."""
    if not typed[-1].isdigit():
        return None
    from lastgasp.sheets.heroes import CLASSES, quick_hero

    level = rf"({'|'.join(CLASSES)})\s*([0-9]{{1,3}})"
    match = re.fullmatch(rf"(?P<name>.*?)\s*\b(?P<levels>(?:{level}[\s/,]*)+)", typed, re.IGNORECASE)
    if match is None:
        return None
    levels = {name.lower(): int(number) for name, number in re.findall(level, match["levels"], re.IGNORECASE)}
    values = quick_hero(levels).model_dump()
    return values | {"name": match["name"] or next(iter(levels)).title()}, match["name"]


def bring(play: Play, arrival: Arrival) -> list[Creature]:
    scene = play.scene
    if len(scene.creatures) + arrival.count > MOST_CREATURES:
        raise BadCommand(f"A table holds at most {MOST_CREATURES} creatures. Remove some first.")
    names = _names(play, arrival)
    added = [_one(play, arrival, name) for name in names]
    if arrival.hidden and not arrival.block.hero:
        play.state.hidden += tuple(creature.id for creature in added)

    first = added[0]
    hps = listed([str(creature.max_hp) for creature in added]) if arrival.roll_hp else first.max_hp
    who = names[0] if len(names) == 1 else f"{len(names)} × {family(names[0])}"
    dice_note = f"Hit Dice {arrival.block.hit_dice}"
    if not arrival.block.hit_dice:
        dice_note = "no Hit Dice to spend (it bleeds as a d8; give them with dice=5d8)"
    if arrival.block.cr is not None:
        who += f" (the CR {challenge(arrival.block.cr)} monster)"
    play.say(f"Added {who}: {hps} HP, AC {first.sheet.ac}, Con {first.sheet.con:+}, {dice_note}.", first)

    # Those added together share one initiative, as at most tables.
    init = turns.roll_initiative(first, scene) if arrival.roll_init else arrival.init
    for creature in added:
        creature.init = init
        review(creature, scene)
        turns.join(creature, scene)
    return added


def _one(play: Play, arrival: Arrival, name: str) -> Creature:
    block = arrival.block
    if arrival.roll_hp:
        if not block.hit_dice:
            raise BadCommand(f"{block.name} has no Hit Dice to roll. Give them, as in dice=5d8.")
        sides = dice(block.hit_dice).sides
        rolled = sum(play.dice.die(side) + modifier(block.scores.get("con", 10)) for side in sides)
        block = block.changed(max_hp=max(1, rolled))
    creature = play.scene.add(play.cards.sheet(block), name, arrival.side, arrival.minion)
    creature.exhaustion = arrival.exhaustion
    if arrival.hp is not None:
        creature.hp = arrival.hp
    return creature


def _names(play: Play, arrival: Arrival) -> list[str]:
    """A single one keeps its plain name. More are numbered on from those already here."""
    name = arrival.name or arrival.block.name
    if arrival.count == 1 and (arrival.name or (arrival.block.hero and name.lower() not in arrival.block.classes)):
        return [free_name(play, name)]
    taken = [it.name for it in everyone(play) if family(it.name).casefold() == name.casefold()]
    if arrival.count == 1 and not taken:
        return [free_name(play, name)]
    highest = max([1 if it == family(it) else int(it.rpartition(" ")[2]) for it in taken], default=0)
    return [free_name(play, f"{name} {highest + number}") for number in range(1, arrival.count + 1)]


def everyone(play: Play) -> list[Creature]:
    return list(play.scene.creatures.values())


def free_name(play: Play, name: str, but: Creature | None = None) -> str:
    name = stat_block({"name": name, "max_hp": 1}).name
    if name.startswith("@") or re.fullmatch(r"[\d\s+-]+", name):
        raise BadCommand(f"'{name}' would be taken for a number. Give it a name with a letter, and no @ in front.")
    if any(creature.name.casefold() == name.casefold() and creature is not but for creature in everyone(play)):
        raise BadCommand(f"There is already a {name} at the table. Choose another name, or change it with 'set'.")
    return name


@command("remove NAMES", "remove gob2", "delete", "rm")
def remove(play: Play, words: Words) -> None:
    """Take creatures off the table."""
    for creature in words.creatures():
        play.say(f"Removed {creature.name}.", creature)
        turns.remove(creature, play.scene)
    forget_the_absent(play)


def forget_the_absent(play: Play) -> None:
    play.log()  # while it is still known who was hidden
    state = play.state
    known = {*state.scene.creatures, *[foe.id for paused in state.paused for foe in paused.foes]}
    state.hidden = tuple(id for id in state.hidden if id in known)
    state.notes = {id: note for id, note in state.notes.items() if id in known}
    state.recent.clear()


@command("rename NAME to NEW", "rename gob2 to Snik")
def rename(play: Play, words: Words) -> None:
    """Give a creature another name."""
    creature = words.creature(then=lambda word: word.casefold() == "to")
    words.skip("to")
    if not words:
        raise words.lacks("the new name")
    old, creature.name = creature.name, free_name(play, words.text(), but=creature)
    play.say(f"{old} is now called {creature.name}.", creature)


@command("hide NAMES", "hide troll")
def hide(play: Play, words: Words) -> None:
    """Keep foes off the players' screens, until they act on someone or are revealed."""
    for creature in words.creatures():
        if creature.hero:
            raise BadCommand(f"{creature.name} is a hero, whose player must see them. Use the invisible condition.")
        play.state.hidden = tuple({*play.state.hidden, creature.id})
        play.say(f"{creature.name} is hidden from the players.")


@command("reveal NAMES", "reveal troll", "unhide")
def reveal(play: Play, words: Words) -> None:
    """Show hidden creatures to the players."""
    for creature in words.creatures():
        bring_to_light(play, creature)


def bring_to_light(play: Play, creature: Creature) -> None:
    if creature.id in play.state.hidden:
        play.log()
        play.state.hidden = tuple(id for id in play.state.hidden if id != creature.id)
        play.say(f"{creature.name} appears.", public=True)


@command("note NAME [TEXT]", 'note gob2 "has the key"')
def note(play: Play, words: Words) -> None:
    """Write a note on a creature, for the DM's eyes only. Without text, wipe it."""
    creature = words.creature()
    play.state.notes.pop(creature.id, None)
    if text := words.text():
        play.state.notes[creature.id] = text
    play.say(f"Note on {creature.name}: {text}" if text else f"Wiped the note on {creature.name}.")


def roll_call(creatures: list[Creature]) -> str:
    """ "Troll and 2 Ogres"."""
    families = [family(creature.name) for creature in creatures]
    return listed([count(families.count(it), it) if families.count(it) > 1 else it for it in dict.fromkeys(families)])
