"""Writing files, so that a failure never costs the file that was there."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from shutil import copymode

from lastgasp.errors import LastGaspError
from lastgasp.sheets.statblock import printable


class CannotWrite(LastGaspError):
    pass


def check_writable(path: Path) -> None:
    """For before long work."""
    with _drafted(path, "\n"):
        pass


def write_files(texts: Mapping[Path, str]) -> None:
    """No file is replaced until all are written. They are the same bytes on every system."""
    with ExitStack() as stack:
        drafts = {path: stack.enter_context(_drafted(path, text)) for path, text in texts.items()}
        for path, draft in drafts.items():
            with explained(path):
                if draft:
                    draft.replace(path.resolve())
                else:
                    path.write_bytes(texts[path].encode())


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _cannot_write(path, error.strerror) from None


@contextmanager
def _drafted(path: Path, text: str) -> Iterator[Path | None]:
    """A file with this text beside `path`, ready to take its place. A device or a pipe cannot be replaced."""
    with explained(path):
        if not path.parent.is_dir():
            raise _cannot_write(path, "There is no such folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise _cannot_write(path, "It is read-only")
        if path.exists() and not path.is_file():
            yield None
            return
        draft = path.resolve().with_name(f".lastgasp-{token_hex(8)}")
        try:
            draft.write_bytes(text.encode())
            if path.exists():
                copymode(path, draft)
            yield draft
        finally:
            with suppress(OSError):
                draft.unlink()


def _cannot_write(path: Path, why: str | None) -> CannotWrite:
    return CannotWrite(f"Cannot write {printable(str(path))}: {why}. Put that right, or choose another --out.")
