"""What a reader gives: a stat block as far as the source goes, with an account of the rest."""

from dataclasses import dataclass, field
from typing import Any

from lastgasp.sheets.readers.documents import quoted
from lastgasp.sheets.statblock import BadSheet, StatBlock, printable, stat_block

SECTIONS = ("traits", "actions", "bonus_actions", "reactions", "legendary_actions")
NEEDED = {"name": "a name", "max_hp": "Hit Points", "ac": "Armor Class", "con": "Constitution", "hit_dice": "Hit Dice"}
USUAL_LEGENDARY_USES = 3


@dataclass
class Draft:
    format: str
    values: dict[str, Any] = field(default_factory=dict)  # StatBlock's fields, as plain data
    derived: set[str] = field(default_factory=set)  # the fields that were worked out rather than stated
    unread: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return printable(str(self.values.get("name") or "Unnamed creature"))[:100]

    @property
    def missing(self) -> list[str]:
        """What to ask for, among `NEEDED`. `con` stands for `values["scores"]["con"]`."""
        known = {**self.values, "con": self.values.get("scores", {}).get("con")}
        return [name for name in NEEDED if known.get(name) is None]

    def block(self) -> StatBlock:
        """The stat block. It cannot do without a name and Hit Points; the rest of `missing` is the caller's to ask."""
        for name in ("name", "max_hp"):
            if name in self.missing:
                raise BadSheet(f"{self.name} needs {NEEDED[name]}. Add that and try again.")
        try:
            return stat_block(self.values)
        except BadSheet as error:
            raise BadSheet(f"{self.name}: {error}") from None

    def preview(self) -> StatBlock:
        """The stat block with stand-ins for what is missing. It is for looking at, never for storing."""
        return stat_block({"name": self.name, "max_hp": 1, **self.values})

    def state(self, **values: object) -> None:
        """Record what the source says. None and blank text say nothing."""
        stated = {name: value for name, value in values.items() if value not in (None, "")}
        self.values.update(stated)
        self.derived -= stated.keys()

    def derive(self, **values: object) -> None:
        """Record what follows from the source."""
        self.state(**values)
        self.derived |= {name for name, value in values.items() if value not in (None, "", [], {})}

    def extend(self, name: str, members: list[str]) -> None:
        if members:
            self.values[name] = list(dict.fromkeys([*self.values.get(name, ()), *members]))

    def add_entry(self, section: str, name: str, text: str = "") -> None:
        """Add a trait or an action, in place of any of the same name."""
        name = " ".join(printable(name).split())[:100]
        if not name:
            self.skip("Text without a name", text)
            return
        entries = [entry for entry in self.values.get(section, ()) if entry["name"] != name]
        if len(entries) >= 100 or len(text) > 10_000:
            self.skip("Past the limit of 100 entries of 10,000 characters", name)
            return
        self.values[section] = [*entries, {"name": name, "text": text.strip()}]
        if section == "legendary_actions" and not self.values.get("legendary_uses"):
            self.derive(legendary_uses=USUAL_LEGENDARY_USES)

    def skip(self, what: str, text: object = None) -> None:
        """Own up to something that was not read."""
        note = what if text is None else f"{what}: {quoted(text)}"
        if text != "" and note not in self.unread and len(self.unread) < 100:
            self.unread.append(note)
