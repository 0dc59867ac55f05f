"""What a party has left, and what it has run out of."""

from typing import NamedTuple

from lastgasp.forecast.battle.cost import slot_levels
from lastgasp.rules import Creature
from lastgasp.rules.measures import MOST_MARKS

SHORTAGES = {
    "hp": "A hero starts a fight Bloodied",
    "hit_dice": "A hero has no Hit Dice left",
    "slots": "A caster has no slots left",
    "marks": "A hero has three marks",
    "lives": "A death, or a defeat",
}


class Stock(NamedTuple):
    """Summed over the living heroes."""

    heroes: int
    hp: int
    hit_dice: int
    slots: int
    slot_levels: int
    marks: int
    exhaustion: int


def stock_of(heroes: list[Creature]) -> Stock:
    living = [hero for hero in heroes if not hero.lost]
    return Stock(
        heroes=len(living),
        hp=sum(max(0, hero.hp) for hero in living),
        hit_dice=sum(len(hero.hit_dice) for hero in living),
        slots=sum(sum(hero.slots) for hero in living),
        slot_levels=sum(slot_levels(hero) for hero in living),
        marks=sum(hero.marks for hero in living),
        exhaustion=sum(hero.exhaustion for hero in living),
    )


def shortages_of(hero: Creature, fight_is_next: bool) -> list[str]:
    """Keys of `SHORTAGES`, for the living. No one runs out of what they never had."""
    short = {
        "hp": fight_is_next and hero.bloodied,
        "hit_dice": hero.sheet.hit_dice and not hero.hit_dice,
        "slots": any(hero.sheet.slots) and not any(hero.slots),
        "marks": hero.marks >= MOST_MARKS,
    }
    return [what for what, is_short in short.items() if is_short]
