"""Kept apart because it is never compiled: mypyc lays out a subclass of a Python exception wrongly, and crashes."""

from lastgasp.errors import LastGaspError


class BadDice(LastGaspError):
    pass
