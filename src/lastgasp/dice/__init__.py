"""Dice notation and the seeded generator."""

from lastgasp.dice.generator import Generator
from lastgasp.dice.notation import Dice, bare_dice, dice
from lastgasp.dice.refusals import BadDice

__all__ = ["BadDice", "Dice", "Generator", "bare_dice", "dice"]
