"""Initiative, turns, and foes who leave the fight."""

from lastgasp.narration.words import listed
from lastgasp.rules.mechanics import turns
from lastgasp.rules.mechanics.healing import review
from lastgasp.rules.mechanics.lasting import cure
from lastgasp.rules.mechanics.life import finish_off
from lastgasp.rules.mechanics.rests import end_fight
from lastgasp.rules.mechanics.surprise import surprise
from lastgasp.rules.state.conditions import SURPRISED
from lastgasp.rules.state.creature import Creature, Gone
from lastgasp.table.arrivals import (
    INITIATIVE,
    fight_title,
    fighters,
    forget_the_absent,
    give_initiative,
    kinds,
    spring_the_ambush,
)
from lastgasp.table.command import command
from lastgasp.table.names import BadCommand, one_of
from lastgasp.table.play import Forbidden, Play
from lastgasp.table.state import Fight
from lastgasp.table.words import Words, whole_number


@command("start [NAMES TOTAL, ...] [surprised=party|foes|both|none]", "start Kira 17, Wren 12", made_for=("turn",))
def start(play: Play, words: Words) -> None:
    """Start the fight with these totals. Foes of one kind share one, and the computer rolls for those without."""
    if play.scene.round:
        raise BadCommand("The fight has already begun. Use 'init' to change the order, or 'end' to finish it.")
    play.clear_the_queue()
    words.know(play.visible())
    if caught := words.option("surprised"):
        _surprise_only(play, one_of(caught, ("party", "foes", "both", "none"), "side"))
    spring_the_ambush(play)
    _read_totals(play, words)
    for kind in kinds(fighters(play.scene)):
        fresh = {it.id: it.init for it in kind if it.init is not None and it.id not in play.state.old_init}
        lacking = [creature for creature in kind if creature.id not in fresh]
        if fresh:
            _give(play, lacking, next(iter(fresh.values())))
        else:
            _roll_for(play, lacking)
    _advance(play)


def _surprise_only(play: Play, caught: str) -> None:
    play.state.ambushed, play.state.off_guard = "", ()
    for creature in fighters(play.scene):
        if caught in (creature.side, "both"):
            surprise([creature], play.scene)
        else:
            cure(creature, SURPRISED, play.scene)


@command("init NAMES TOTAL|roll, ...", "init Kira 17, goblins roll", "initiative", players=True)
def init(play: Play, words: Words) -> None:
    """Set or roll initiative. No one gains or loses a turn by it."""
    if not words and not words.options:
        raise words.lacks("a name and a total")
    if play.seat is not None and play.scene.round:
        raise Forbidden("The fight has begun, so only the DM can change the order.")
    _read_totals(play, words)


def _read_totals(play: Play, words: Words) -> None:
    words.reaches_offstage = True
    totals = [(words.named(key), words.option(key) or "") for key in list(words.options)]
    while words:
        if words.skip(","):
            continue
        creatures = words.creatures(then=lambda word: word.lstrip("+-").isdigit() or word.casefold() == "roll")
        totals.append((creatures, words.take("a total")))
    to_roll: list[Creature] = []
    for creatures, text in totals:
        for creature in creatures:
            play.own(creature)
        to_roll = [creature for creature in to_roll if creature not in creatures]
        if text.casefold() == "roll":
            to_roll += creatures
        else:
            _give(play, creatures, whole_number(text, "Initiative", *INITIATIVE))
    if to_roll and play.seat is not None:  # its dice would give an ambush away
        raise Forbidden("Give your total. Without one, the computer rolls for you as the fight starts.")
    _roll_for(play, to_roll)


def _give(play: Play, creatures: list[Creature], total: int) -> None:
    for creature in creatures:
        give_initiative(play, creature, total)
        play.say(f"{creature.name} has initiative {total}.", creature, "setup")


def _roll_for(play: Play, creatures: list[Creature]) -> None:
    """Those of one kind share a roll, unless something such as being invisible sets one apart."""
    spring_the_ambush(play, {it.side for it in play.state.to_be_surprised() if it in creatures})
    for kind in kinds(creatures):
        rolled: dict[tuple[int, int], int] = {}
        for creature in kind:
            test = turns.initiative_test(creature)
            if (odds := (test.edge, test.bonus)) not in rolled:
                rolled[odds] = turns.roll_initiative(creature, play.scene)
            give_initiative(play, creature, rolled[odds])


@command("move NAME before|after NAME", "move gob2 after Kira")
def move(play: Play, words: Words) -> None:
    """Put a creature at another place in the order. Initiative totals shift to match."""
    words.reaches_offstage = True
    creature = words.creature(then=lambda word: word.casefold() in ("before", "after"))
    place = words.choice(("before", "after"), "place")
    other = words.creature()
    if other is creature:
        raise BadCommand(f"{creature.name} cannot go {place} itself. Name another creature.")
    order = [it for it in turns.initiative_order(play.scene) if it is not creature]
    order.insert(order.index(other) + (place == "after"), creature)
    turns.set_initiative(creature, other.init, play.scene)
    # Ties go to whoever was added first, so a total drops by one wherever that would spoil the order.
    ceiling = 100
    for it, following in zip(order, [*order[1:], None], strict=True):
        total = min(ceiling, it.init or 0)
        give_initiative(play, it, total)
        loses_tie = following and (following.is_hazard, following.id) < (it.is_hazard, it.id)
        ceiling = total - 1 if loses_tie else total
    play.say(f"{creature.name} now acts {place} {other.name}.")


@command("next", "next", "n", made_for=("turn",))
def next_(play: Play, words: Words) -> None:
    """Start the fight, or end this turn and start the next. Unconscious foes on auto are passed over."""
    play.clear_the_queue()
    _advance(play)


@command("my turn [end]", "my turn", made_for=("turn",))
def my_turn(play: Play, words: Words) -> None:
    """For one hero whose table plays elsewhere: start their next turn, or "end" this one."""
    words.choice(("turn",), "word")
    heroes = [creature.id for creature in play.scene.everyone if creature.hero and creature.present]
    if len(heroes) != 1:
        raise BadCommand("That is for a table with just one living hero. Use 'next'.")
    play.clear_the_queue()
    if words.skip("end"):
        turns.end_turn(play.scene)
        return
    for other in play.scene.everyone:
        other.inspired &= other.hero  # the others keep their own books
    for _ in play.scene.everyone:
        _advance(play)
        if play.scene.turn is None or play.scene.turn.id in heroes:
            return


def _advance(play: Play) -> None:
    if not any(creature.present for creature in fighters(play.scene)):
        raise BadCommand("There is no one to take a turn. Add some creatures first.")
    open_the_record(play)
    spring_the_ambush(play)
    for _ in play.scene.creatures:
        turns.end_turn(play.scene)
        play.settle()
        turns.next_turn(play.scene)
        play.settle()
        if not _is_passed_over(play):
            return


def _is_passed_over(play: Play) -> bool:
    """The turn of an unconscious foe whose dice are the computer's, so long as someone else has one worth taking."""
    scene, turn = play.scene, play.scene.turn
    if turn is None or turn.side != "foes" or turn.conscious or scene.owed or "foes" not in play.auto:
        return False
    return any(creature.can_act or (creature.present and creature.hero) for creature in scene.creatures.values())


def open_the_record(play: Play) -> None:
    """From here to `end`, steps belong to one fight in the history."""
    if play.state.fight is None:
        play.state.end_practice(play.recorder.step - 1)
        play.state.slots_at_start = {it.id: it.slots for it in play.scene.side("party") if it.slots}
        play.state.fight = Fight(play.recorder.fight_id(play.scene.new_id()), fight_title(play))


def _leave(play: Play, words: Words, how: Gone) -> None:
    for creature in words.creatures():
        if creature.dead:
            raise BadCommand(f"{creature.name} is dead. Use 'remove' to take them off the table.")
        turns.leave(creature, how, play.scene)


@command("flee NAMES", "flee goblins")
def flee(play: Play, words: Words) -> None:
    """They run, and take no more turns."""
    _leave(play, words, "fled")


@command("surrender NAMES", "surrender desperate foes")
def surrender(play: Play, words: Words) -> None:
    """They give up, and take no more turns."""
    _leave(play, words, "surrendered")


@command("rejoin NAMES", "rejoin gob2")
def rejoin(play: Play, words: Words) -> None:
    """They come back into the fight."""
    _leave(play, words, "")


@command("finish NAMES", "finish unconscious foes", "kill", "slay")
def finish(play: Play, words: Words) -> None:
    """Finish them off, whatever their HP."""
    words.skip("off")
    for creature in words.creatures():
        finish_off(creature, play.scene)


@command("minion NAMES [off]", "minion goblins")
def minion(play: Play, words: Words) -> None:
    """They simply die at 0 HP from now on: at once, if they are already there."""
    is_minion = not words.flag("off")
    creatures = words.creatures()
    names = listed([creature.name for creature in creatures])
    play.say(f"{'Minions, who die at 0 HP' if is_minion else 'No longer minions'}: {names}.")
    for creature in creatures:
        creature.minion = is_minion
        review(creature, play.scene)


@command("end", "end", made_for=("turn",))
def end(play: Play, words: Words) -> None:
    """End the fight and clear the foes away."""
    play.clear_the_queue()
    if play.scene.round:
        play.state.old_init = tuple(creature.id for creature in play.scene.creatures.values())
    end_fight(play.scene)
    play.state.close_the_fight()
    forget_the_absent(play)
