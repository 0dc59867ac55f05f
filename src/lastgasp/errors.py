"""The root of every error that a user can cause."""


class LastGaspError(Exception):
    """Something could not be done. The message names the cause and the remedy, and is fit to show as it is."""
