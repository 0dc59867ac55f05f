"""Kept apart because exceptions are never compiled."""

from lastgasp.errors import LastGaspError


class TooMuchWork(LastGaspError):
    pass
