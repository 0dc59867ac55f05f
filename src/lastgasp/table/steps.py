"""The part of a campaign that undo moves through: its steps, their states, and the stat blocks that those name."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from lastgasp.errors import LastGaspError
from lastgasp.narration import Line
from lastgasp.table.codec import decode
from lastgasp.table.database import CampaignError, Database
from lastgasp.table.records import UNREADABLE, dump_log, is_whole, load_log
from lastgasp.table.sheet_cache import SheetCache
from lastgasp.table.state import Fight, State

UNDO_STEPS = 1000


@dataclass(frozen=True)
class Position:
    head: int  # the step whose state is current; 0 before the first
    revision: int  # rises with every change, undo included
    last_id: int  # never falls, so that no id is used twice


@dataclass(frozen=True)
class Step:
    id: int
    at: str
    line: str
    log: list[Line]


class Steps(Database):
    def position(self) -> Position:
        with self._decoding():
            return Position(*self._db.execute("SELECT head, revision, last_id FROM position").fetchone())

    def state(self, step: int) -> str | None:
        """None for a step that does not exist, or is too old to return to."""
        packed = self._value("SELECT state FROM states WHERE step = ?", step)
        with self._decoding():
            return None if packed is None else zlib.decompress(packed).decode()

    def decoded(self, text: str, sheets: SheetCache) -> State:
        """A state has a checksum and a stat block a hash, so one that cannot be understood is not damaged."""
        try:
            return decode(text, sheets)
        except CampaignError:
            raise
        except (*UNREADABLE, LastGaspError) as error:
            what = self.path or "The campaign"
            cause = "is from a newer Last Gasp, or from one with a house rule that this lacks, and was left as it is"
            detail = f" ({error})" if isinstance(error, LastGaspError) else ""
            raise CampaignError(f"{what} {cause}. Update Last Gasp to open it.{detail}") from error

    def has_state(self, step: int) -> bool:
        return bool(self._value("SELECT 1 FROM states WHERE step = ?", step))

    def block(self, key: str) -> str:
        text = self._value("SELECT json FROM blocks WHERE key = ?", key)
        if not is_whole("blocks", (key, text)):
            raise self._damaged()
        return str(text)

    def reading_of(self, key: str) -> str | None:
        """What was made of a stat block when the DM was last told. See `readings`."""
        text: str | None = self._value("SELECT json FROM readings WHERE key = ?", key)
        return text

    def put_readings(self, readings: dict[str, str]) -> None:
        for key, text in readings.items():
            self._write("INSERT OR REPLACE INTO readings VALUES (?, ?)", key, text)

    def put_state(self, step: int, state: str, blocks: dict[str, str]) -> None:
        for key, text in blocks.items():
            self._write("INSERT OR IGNORE INTO blocks VALUES (?, ?)", key, text)
        self._write("INSERT OR REPLACE INTO states VALUES (?, ?)", step, zlib.compress(state.encode()))

    def append(self, line: str, log: list[Line], fight: Fight | None, last_id: int) -> int:
        """Add a step after the head, in place of any that were undone. Returns its id."""
        step = self.position().head + 1
        self._write("DELETE FROM steps WHERE id >= ?", step)
        self._write("DELETE FROM states WHERE step >= ?", step)
        self._write("DELETE FROM states WHERE step < ?", step - UNDO_STEPS)
        if fight:
            self._write("INSERT OR REPLACE INTO fights VALUES (?, ?)", fight.id, fight.title)
        now = datetime.now().isoformat(timespec="seconds")
        self._write("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", step, now, line, dump_log(log), fight and fight.id)
        self._write("UPDATE position SET last_id = ?", last_id)
        self.move_head(step)
        return step

    def move_head(self, step: int) -> None:
        self._write("UPDATE position SET head = ?, revision = revision + 1", step)

    def step(self, id: int) -> Step | None:
        return next(iter(self._steps("id = ?", id)), None)

    def last_steps(self, count: int) -> list[Step]:
        head = self.position().head
        return self._steps("id BETWEEN ? AND ?", head - count + 1, head)

    def steps_of(self, fight: int) -> list[Step]:
        return self._steps("fight = ? AND id <= ?", fight, self.position().head)

    def fights(self, is_forgotten: Callable[[int], bool] = lambda step: False) -> list[tuple[Fight, str]]:
        """Each with the time at which it began, the latest first. One whose last step is forgotten is left out."""
        rows = self._db.execute(
            "SELECT fight, title, min(at), max(steps.id) FROM steps JOIN fights ON fights.id = fight"
            " WHERE steps.id <= (SELECT head FROM position) GROUP BY fight ORDER BY fight DESC"
        )
        return [(Fight(id, title), at) for id, title, at, last in rows if not is_forgotten(last)]

    def _steps(self, where: str, *values: int) -> list[Step]:
        rows = self._db.execute(f"SELECT id, at, line, log FROM steps WHERE {where} ORDER BY id", values)
        with self._decoding():
            return [Step(id, at, line, load_log(log)) for id, at, line, log in rows]
