"""The three exhaustion scales. Each lists what is in force at every level that a creature can survive."""

from typing import Final

from lastgasp.rules.conditions import Condition
from lastgasp.rules.terms import DISADVANTAGE

Scale = tuple[Condition, ...]

SCALE_2024: Final[Scale] = tuple(
    [Condition(f"exhaustion {level}", d20=-2 * level, speed=-5 * level) for level in range(6)]
)

SCALE_2014: Final[Scale] = tuple(
    [
        Condition(
            f"exhaustion {level}",
            checks=DISADVANTAGE if level >= 1 else 0,
            half_speed=level >= 2,
            attacks=DISADVANTAGE if level >= 3 else 0,
            saves=DISADVANTAGE if level >= 3 else 0,
            half_maximum=level >= 4,
            no_speed=level >= 5,
        )
        for level in range(6)
    ]
)

LINEAR: Final[Scale] = tuple(
    [Condition(f"exhaustion {level}", d20=-level, spell_dc=-level, speed=-2 * level) for level in range(11)]
)
