"""What is at stake, in a few words: how a save may end, and what a Measure buys and costs."""

from typing import NamedTuple

from lastgasp.narration.card import with_all_marks
from lastgasp.narration.desperation import what_they_add
from lastgasp.narration.words import capital, count
from lastgasp.rules.dying.desperation import is_desperate, tiers_of
from lastgasp.rules.measures import MOST_MARKS
from lastgasp.rules.state import events as e
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.variant import Measure


class Ending(NamedTuple):
    """Of a save, with the roller as it leaves them."""

    creature: Creature
    events: list[e.Event]
    chance: float
    owes_more: bool

    def of(self, *kinds: type[e.Happened]) -> list[e.Happened]:
        return [it for it in self.events if isinstance(it, kinds) and it.who.id == self.creature.id]

    @property
    def damage(self) -> int:
        return sum(it.damage for it in self.of(e.Damaged) if isinstance(it, e.Damaged))


def what_becomes_of(before: Creature, endings: list[Ending]) -> str:
    """Where more dice follow, it gives the range of HP, and only what happens whatever they show."""
    if all(it.creature.dead for it in endings):
        return "Death."
    worst, *others = sorted(endings, key=lambda it: it.creature.hp)
    low, high = worst.creature.hp, (others or [worst])[-1].creature.hp
    way = "up" if high > before.hp else "down"
    hp = f"{way} to {low} HP" if low == high else f"ends between {low} and {high} HP"
    hp += " with a Hit Die" * bool(worst.of(e.SpentHitDie))
    sure = [part for part in _changes(worst) if all(part in _changes(other) for other in others)]
    damage = f"{worst.damage} damage" if worst.damage and not others else ""
    return _sentence([damage, hp * (not low == high == before.hp), *sure])


def _changes(ending: Ending) -> list[str]:
    return [_change(event) for event in ending.of(e.Happened)]


def _change(event: e.Happened) -> str:
    match event:
        case e.Failed():
            added = what_they_add(event.reached)
            return f"that makes {count(event.total, 'failure')}" + f": {added}" * bool(added)
        case e.Succeeded():
            return f"that makes {count(event.total, 'success', 'successes')}"
        case e.ConditionBegan():
            return event.lasting.condition.name
        case e.ConditionEnded():
            return f"{event.name} ends"
        case e.ConcentrationEnded():
            return f"{event.spell} ends"
        case e.Exhausted():
            return f"exhaustion {event.level}"
        case e.HeldOn():
            return f"saved by {event.name}"
    return _PLAINLY.get(type(event), "")


_PLAINLY: dict[type[e.Happened], str] = {
    e.BeganDying: "dying",
    e.EnteredDesperation: "in Desperation",
    e.FellUnconscious: "unconscious",
    e.Recovered: "out of Desperation",
    e.Stabilized: "stable",
    e.Woke: "awake",
}


def what_can_be_told(successes: list[Ending], failures: list[Ending]) -> tuple[str, str]:
    """Of a foe's effect, which has yet to show what it does."""
    success, failure = successes[0], failures[0]
    less = "half damage" if success.damage < failure.damage else "damage"
    ends = [_change(event) for event in success.of(e.ConditionEnded) if not success.damage]
    takes_hold = failure.of(e.ConditionBegan, e.Exhausted, e.MaximumChanged, e.Shaped, e.Reminded, e.Felled)
    is_worse = bool(takes_hold) or (failure.creature.dead and not failure.damage)
    return (
        _sentence([less * bool(success.damage), *ends]),
        _sentence(["full damage" * bool(failure.damage), "it takes hold" * is_worse]),
    )


def _sentence(parts: list[str]) -> str:
    return capital(", ".join(dict.fromkeys(filter(None, parts))) or "no change") + "."


def what_it_buys(hero: Creature, measure: Measure, level: int = 0) -> str:
    """In this hero's own numbers. It is empty where the Measure's line says all that there is to say."""
    if measure.benefit == "slot":
        return f"You have {hero.slots_left(level)} of {count(hero.sheet.slots[level - 1], f'level {level} slot')}."
    effect = measure.boon.effect if measure.boon else None
    attacks = {it.name: it.attack for it in hero.sheet.actions if it.attack and it.attack.damage and not it.slot}
    if effect and effect.dashing:
        return f"That is {hero.speed} ft more at your speed now{', and no opportunity attacks' * effect.disengaged}."
    if effect and effect.max_damage and attacks:
        dice = {name: [it.dice for it in attack.damage if not it.when] for name, attack in attacks.items()}
        name = max(dice, key=lambda name: sum(it.maximum for it in dice[name]))
        most, usual = sum(it.maximum for it in dice[name]), sum(it.average for it in dice[name])
        return f"Your {name} would deal {most}, in place of about {usual:.0f}."
    if effect and effect.extra_actions and attacks:
        most = max(map(len, hero.sheet.routines), default=1) if effect.extra_actions != ("one attack",) else 1
        return f"That is {count(most, 'more attack')}{', or a spell' * any(it.spell for it in hero.sheet.actions)}."
    return ""


def what_marks_cost(hero: Creature, marks: int) -> str:
    rules, total = hero.rules, hero.all_failures + marks
    until = "any rest" if rules.marks_until == "short-rest" else "a long rest"
    lasts = f"{'The mark lasts' if marks == 1 else 'The marks last'} until {until}."
    if is_desperate(hero):
        tiers = tiers_of(rules)
        added = what_they_add(tiers.between(hero.all_failures, total))
        now = f"It makes {count(total, 'failure')} at once" + f": {added}" * bool(added)
        if not hero.conscious or tiers.unconscious_at > tiers.last:
            return f"{lasts} {now}."
        out = "You fall unconscious as this turn ends" if total >= tiers.unconscious_at else ""
        return f"{lasts} {now}. {out or f'At {tiers.unconscious_at} you fall unconscious'}."
    if hero.status != "up":
        return f"{lasts} It makes {count(total, 'failure')}, and {MOST_MARKS} kill."
    third = "That makes three" if hero.marks + marks >= MOST_MARKS else "Beware a third"
    return f"{lasts} {third}: drop to 0 HP with three, and you are {with_all_marks(rules)}."
