"""Dice notation and the seeded generator."""

from lastgasp.dice.generator import Generator
from lastgasp.dice.notation import BadDice, Dice, dice

__all__ = ["BadDice", "Dice", "Generator", "dice"]
