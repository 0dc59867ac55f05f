"""The campaign file: one SQLite database that holds every step, and what is kept outside undo."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from threading import RLock
from typing import Any, Literal

from lastgasp.errors import LastGaspError
from lastgasp.narration import Line
from lastgasp.table.state import Fight

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"Gasp")
UNDO_STEPS = 1000
RECEIPTS = 1000

_SCHEMA = f"""
    CREATE TABLE position (head INTEGER NOT NULL, revision INTEGER NOT NULL, last_id INTEGER NOT NULL);
    CREATE TABLE steps (id INTEGER PRIMARY KEY, at TEXT NOT NULL, line TEXT NOT NULL, log TEXT NOT NULL, fight INTEGER);
    CREATE INDEX steps_by_fight ON steps (fight) WHERE fight IS NOT NULL;
    CREATE TABLE states (step INTEGER PRIMARY KEY, state BLOB NOT NULL);
    CREATE TABLE fights (id INTEGER PRIMARY KEY, title TEXT NOT NULL);
    CREATE TABLE blocks (key TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE receipts (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, log TEXT NOT NULL);
    CREATE TABLE shelves (shelf TEXT, key TEXT, name TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (shelf, key));
    INSERT INTO position VALUES (0, 0, 0);
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION}
"""

_TROUBLES = {
    sqlite3.SQLITE_FULL: "The disk is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "The disk would not take it. Check that it is connected and has space, and try again.",
    sqlite3.SQLITE_READONLY: "The file or its folder is read-only. Move it, or change its permissions.",
    sqlite3.SQLITE_CANTOPEN: "The file cannot be opened. Check that its folder can be written to.",
    sqlite3.SQLITE_BUSY: "Another program is holding the file. Close that program, or try again.",
}
DAMAGED = "The file is damaged. Restore it from an export or a backup."

Shelf = Literal["sheet", "encounter", "link", "setting"]


class CampaignError(LastGaspError):
    pass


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


class Campaign:
    """Without a path it lives in memory. Use it inside `reading()` or `writing()`."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._lock = RLock()
        with self._plain_errors():
            if path:
                _check_header(path)
                path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path or ":memory:", timeout=10, isolation_level=None, check_same_thread=False)
        try:
            self._set_up()
        except CampaignError:
            self.close()  # Windows will not move or delete a file that is open
            raise

    def _set_up(self) -> None:
        with self._plain_errors():
            self._db.execute("PRAGMA synchronous = FULL")
            if self._value("PRAGMA user_version"):
                return
        with self.writing():
            if not self._value("PRAGMA user_version"):  # another process may have been quicker
                for statement in _SCHEMA.split(";"):
                    self._db.execute(statement)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[None]:
        """Holds off other writers, in this process or another. All of it is stored, or none."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._lock, self._plain_errors():
            if self._db.in_transaction:
                yield
                return
            self._db.execute(begin)
            with self._db:
                yield

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, DAMAGED)
            raise CampaignError(f"Nothing was changed in {self.path}. {trouble}") from error
        except OSError as error:
            raise CampaignError(f"Cannot use {self.path}: {error.strerror}. Choose another --campaign file.") from error

    def _value(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None

    # Steps

    def position(self) -> Position:
        return Position(*self._db.execute("SELECT head, revision, last_id FROM position").fetchone())

    def state(self, step: int) -> str | None:
        """None for a step that does not exist, or is too old to return to."""
        packed = self._value("SELECT state FROM states WHERE step = ?", step)
        return None if packed is None else zlib.decompress(packed).decode()

    def has_state(self, step: int) -> bool:
        return bool(self._value("SELECT 1 FROM states WHERE step = ?", step))

    def block(self, key: str) -> str:
        return str(self._value("SELECT json FROM blocks WHERE key = ?", key))

    def put_state(self, step: int, state: str, blocks: dict[str, str]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO blocks VALUES (?, ?)", blocks.items())
        self._db.execute("INSERT OR REPLACE INTO states VALUES (?, ?)", (step, zlib.compress(state.encode())))

    def append(self, line: str, log: list[Line], fight: Fight | None, last_id: int) -> int:
        """Add a step after the head, in place of any that were undone. Returns its id."""
        step = self.position().head + 1
        self._db.execute("DELETE FROM steps WHERE id >= ?", (step,))
        self._db.execute("DELETE FROM states WHERE step >= ?", (step,))
        self._db.execute("DELETE FROM states WHERE step < ?", (step - UNDO_STEPS,))
        if fight:
            self._db.execute("INSERT OR REPLACE INTO fights VALUES (?, ?)", (fight.id, fight.title))
        now = datetime.now().isoformat(timespec="seconds")
        self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", (step, now, line, _dump(log), fight and fight.id))
        self._db.execute("UPDATE position SET last_id = ?", (last_id,))
        self.move_head(step)
        return step

    def move_head(self, step: int) -> None:
        self._db.execute("UPDATE position SET head = ?, revision = revision + 1", (step,))

    def step(self, id: int) -> Step | None:
        return next(iter(self._steps("id = ?", id)), None)

    def last_steps(self, count: int) -> list[Step]:
        head = self.position().head
        return self._steps("id BETWEEN ? AND ?", head - count + 1, head)

    def steps_of(self, fight: int) -> list[Step]:
        return self._steps("fight = ? AND id <= ?", fight, self.position().head)

    def fights(self) -> list[tuple[Fight, str]]:
        """Each with the time at which it began, the latest first."""
        rows = self._db.execute(
            "SELECT fight, title, min(at) FROM steps JOIN fights ON fights.id = fight"
            " WHERE steps.id <= (SELECT head FROM position) GROUP BY fight ORDER BY fight DESC"
        )
        return [(Fight(id, title), at) for id, title, at in rows]

    def _steps(self, where: str, *values: int) -> list[Step]:
        rows = self._db.execute(f"SELECT id, at, line, log FROM steps WHERE {where} ORDER BY id", values)
        return [Step(id, at, line, _load(log)) for id, at, line, log in rows]

    # Receipts let a command that is sent twice apply once.

    def receipt(self, id: str) -> list[Line] | None:
        log = self._value("SELECT log FROM receipts WHERE id = ?", id)
        return None if log is None else _load(log)

    def add_receipt(self, id: str, log: list[Line]) -> None:
        number = self._db.execute("INSERT INTO receipts (id, log) VALUES (?, ?)", (id, _dump(log))).lastrowid or 0
        self._db.execute("DELETE FROM receipts WHERE number <= ?", (number - RECEIPTS,))

    # Shelves hold what is outside undo. Names are matched in any case.

    def shelf(self, shelf: Shelf) -> dict[str, Any]:
        with self.reading():
            rows = self._db.execute("SELECT name, json FROM shelves WHERE shelf = ? ORDER BY key", (shelf,))
            return {name: json.loads(text) for name, text in rows}

    def fetch(self, shelf: Shelf, name: str) -> Any:
        with self.reading():
            text = self._value("SELECT json FROM shelves WHERE shelf = ? AND key = ?", shelf, name.casefold())
        return None if text is None else json.loads(text)

    def keep(self, shelf: Shelf, name: str, value: object) -> None:
        row = (shelf, name.casefold(), name, json.dumps(value))
        with self.writing():
            self._db.execute("INSERT OR REPLACE INTO shelves VALUES (?, ?, ?, ?)", row)
            self._db.execute("UPDATE position SET revision = revision + 1")

    def discard(self, shelf: Shelf, name: str) -> None:
        with self.writing():
            self._db.execute("DELETE FROM shelves WHERE shelf = ? AND key = ?", (shelf, name.casefold()))
            self._db.execute("UPDATE position SET revision = revision + 1")

    def check(self) -> None:
        """Read the whole file, for one that has come from elsewhere."""
        with self.reading():
            if self._value("PRAGMA quick_check(1)") != "ok":
                raise CampaignError(f"Cannot read {self.path}. {DAMAGED}")

    def export(self) -> bytes:
        """The whole campaign as a file. Links are left out, so that passing it on gives no one a way in."""
        copy = sqlite3.connect(":memory:", isolation_level=None)
        with self._lock, self._plain_errors():
            self._db.backup(copy)
        copy.execute("DELETE FROM shelves WHERE shelf = 'link'")
        copy.execute("VACUUM")
        data = copy.serialize()
        copy.close()
        return data


def _check_header(path: Path) -> None:
    """Look before SQLite does, because merely opening another program's database can change it."""
    if not path.exists():
        return
    with path.open("rb") as file:
        header = file.read(100)
    if not header:
        return
    if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise CampaignError(f"{path} is not a Last Gasp campaign, and was left as it is. Choose another file.")
    if int.from_bytes(header[60:64]) > FORMAT_VERSION:
        raise CampaignError(f"{path} is from a newer Last Gasp, and was left as it is. Update Last Gasp to open it.")


def _dump(log: list[Line]) -> str:
    return json.dumps([asdict(line) for line in log], ensure_ascii=False, separators=(",", ":"))


def _load(text: str) -> list[Line]:
    return [Line(**line) for line in json.loads(text)]
