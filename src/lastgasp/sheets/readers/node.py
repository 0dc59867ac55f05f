"""A place in another program's data, which may be absent or of any type."""

import re
from collections.abc import Iterator

_NUMBER = re.compile(r"[+-]?[0-9]{1,12}(\.[0-9]{1,12})?")
_LONGEST = 20_000  # characters: twice what a sheet's longest text can hold, to leave room for markup


class Node:
    """Anything absent or of the wrong type reads as nothing, so that a reader need not check each step.

    >>> Node({"hp": {"max": "7"}})["hp.max"].number, Node({"hp": None})["hp.max"].number
    (7, None)
    """

    def __init__(self, value: object = None) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __iter__(self) -> Iterator["Node"]:
        """The members of a list, or the values of a mapping."""
        if isinstance(self.value, dict):
            return map(Node, self.value.values())
        return map(Node, self.value if isinstance(self.value, list) else ())

    def pairs(self) -> list[tuple[str, "Node"]]:
        return [(str(key), Node(value)) for key, value in self.value.items()] if isinstance(self.value, dict) else []

    def listed(self) -> list["Node"]:
        """The members of a list, or a lone value as a list of one."""
        if isinstance(self.value, list):
            return list(self)
        return [self] if self or self.text else []

    @property
    def first(self) -> "Node":
        return next(iter(self), Node()) if isinstance(self.value, list) else self

    @property
    def text(self) -> str:
        if isinstance(self.value, float):
            return str(self.value).removesuffix(".0")
        return str(self.value)[:_LONGEST].strip() if type(self.value) in (str, int) else ""

    @property
    def texts(self) -> list[str]:
        return [member.text for member in self.listed() if member.text]

    @property
    def number(self) -> int | None:
        return int(float(self.text)) if _NUMBER.fullmatch(self.text) else None

    @property
    def amount(self) -> int:
        """The number, where nothing counts as 0."""
        return self.number or 0
