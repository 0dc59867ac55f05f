"""Writing files, so that a failure never costs the file that was there."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import copymode
from tempfile import TemporaryDirectory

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
                draft.replace(path.resolve())


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _cannot_write(path, error.strerror) from None


@contextmanager
def _drafted(path: Path, text: str) -> Iterator[Path]:
    """A file with this text, on the same disk, that is ready to take the place of `path`."""
    with explained(path):
        if not path.parent.is_dir():
            raise _cannot_write(path, "There is no such folder")
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise _cannot_write(path, "It is read-only, or is not a file")
        with TemporaryDirectory(prefix=".lastgasp-", dir=path.resolve().parent) as folder:
            draft = Path(folder, path.name)
            draft.write_text(text, encoding="utf-8", newline="\n")
            if path.exists():
                copymode(path, draft)
            yield draft


def _cannot_write(path: Path, why: str | None) -> CannotWrite:
    return CannotWrite(f"Cannot write {printable(str(path))}: {why}. Put that right, or choose another --out.")
