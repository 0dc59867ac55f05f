"""The computer's dice."""

from collections.abc import Callable
from math import floor
from random import Random


class Generator:
    """A stream of die rolls. A seed gives the same stream on every Python, compiled or not."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.random = Random(seed)
        # Only random() is promised to stay the same between Python versions.
        self.fraction: Callable[[], float] = self.random.random

    def die(self, sides: int) -> int:
        return floor(self.fraction() * sides) + 1
