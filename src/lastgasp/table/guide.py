"""The guided fight's next word. It goes by how things stand, so any dice and any detour leave it true."""

from collections.abc import Iterator
from dataclasses import dataclass

from lastgasp.narration.measures import measure_lines
from lastgasp.narration.rule_book import anchor
from lastgasp.narration.words import count
from lastgasp.rules.dying.desperation import is_bleeding, is_desperate
from lastgasp.rules.measures import USE_OF_SUCCESS
from lastgasp.rules.state.actions import Heal
from lastgasp.rules.state.creature import Creature
from lastgasp.table import melee, offers
from lastgasp.table.stakes.rescues import rescues
from lastgasp.table.state import Question, State


@dataclass(frozen=True)
class Tip:
    title: str
    text: str
    rule: str = ""
    label: str = ""  # of a button...
    line: str = ""  # ...and its command
    hero: int = 0  # whose player may press it too


def tip_for(state: State) -> Tip | None:
    if not state.lessons:
        return None
    if prompts := state.prompts():
        return _on_what_is_owed(prompts[0].question, state)
    return next(_tips(state.scene.turn, state)) if state.scene.turn else _at_the_end(state)


def _on_what_is_owed(question: Question, state: State) -> Tip:
    hero = state.scene.creatures[question.who]
    if question.kind == "bare" and "save" in state.lessons:
        text = (
            f"{hero.name} is at {hero.hp} HP and still standing. That is Desperation: death comes only at"
            f" {hero.dying.floor(hero)}. But each turn begins with a bare d20. Roll a real one and pick its face,"
            " or let the computer roll."
        )
        return Tip("The desperation save", text, "each-turn")
    if question.why == USE_OF_SUCCESS:
        text = "A hero may give a success away as Heroic Inspiration, or stabilize with it. For now, take the HP."
        return Tip("A success", text, "on-a-success")
    if question.roll is None:
        return Tip("A choice", f"It is {hero.name}'s to make. If in doubt, take the first.")
    return Tip("Dice are owed", f"Give what {hero.name}'s real dice show, or let the computer roll.")


def _tips(turn: Creature, state: State) -> Iterator[Tip]:
    """The most fitting first."""
    scene, lessons = state.scene, state.lessons
    if not scene.foes_standing() or not any(it.can_act for it in scene.side("party")):
        yield _at_the_end(state)
    if turn.hero and "measure" in lessons:
        yield from _on_a_measure(turn, state)
    if turn.hero and "regroup" in lessons and offers.regroup_dice(turn, scene):
        text = (
            f"Out of reach, {turn.name} can spend the action and a Hit Die to climb back towards 0. All that is"
            " regained below 0 counts double. The price is a turn without an attack."
        )
        line = f"regroup @{turn.id}{' away' * bool(melee.threats(state, turn))}"
        yield Tip("Regroup", text, "regroup", "Regroup", line, turn.id)
    if turn.hero and "rescue" in lessons:
        yield from _on_a_rescue(turn, state)
    if turn.can_act and turn.has_action:
        whose = "Pick an attack" if turn.side == "foes" else "Pick an attack or a spell, here or on their phone,"
        fight = "The forecast says how it stands, and every line of the log opens its rule."
        yield Tip(f"{turn.name}'s turn", f"{whose} and then its target. {fight}")
    text = "Take any attack or bonus action that is left, and go on." if turn.can_act else f"{turn.name} cannot act."
    yield Tip("On to the next", text, label="On to the next turn", line="next")


def _on_a_measure(hero: Creature, state: State) -> Iterator[Tip]:
    for offer in offers.measures_for(hero, state.scene):
        measure = offer.measure
        if measure.boon:
            label, buys = measure_lines(measure)
            text = "At half HP or less, a hero can buy a boon with a mark: a failure that stays until a long rest."
            if measure.boon.effect.disengaged and is_desperate(hero) and melee.threats(state, hero):
                buys = f"A {label} gets {hero.name} out of reach unhit. It is not always wise, but try it."
            button, line = f"Buy {label} for {count(measure.cost, 'mark')}", f"measure @{hero.id} {offer.words}"
            yield Tip("A Desperate Measure", f"{text} {buys}", anchor(label), button, line, hero.id)


def _on_a_rescue(hero: Creature, state: State) -> Iterator[Tip]:
    friends = sorted((it for it in state.scene.in_peril() if it is not hero), key=lambda it: -it.all_failures)
    for friend, found in rescues(hero, friends, state.scene).items():
        heals = [it for it in found if it.is_possible and any(isinstance(effect, Heal) for effect in it.action.effects)]
        for rescue in sorted(heals, key=lambda it: it.action.cost != "bonus"):
            plight = "bleeding out, and will die if left alone" if is_bleeding(friend) else "in Desperation"
            text = f"{friend.name} is {plight}. Healing counts double below 0, and above 0 it clears the failures."
            label = f"{rescue.action.name} on {friend.name}"
            yield Tip("A rescue", text, "healing", label, f"{rescue.line} on @{friend.id}", hero.id)


def _at_the_end(state: State) -> Tip:
    scene = state.scene
    if scene.in_peril() and not scene.foes_standing():
        text = "No foe is standing, but not everyone is safe. Go on turn by turn, or let the computer play the rescue."
        return Tip("The aftermath", text, label="Play it out", line="aftermath")
    outcome = "The party has fallen. Undo goes back to any moment" if scene.foes_standing() else "The fight is won"
    text = f"{outcome}. Clear the sample away, then choose your rules in Settings and add your own heroes."
    return Tip("That is all", text, label="Clear the sample away", line="remove everyone")
