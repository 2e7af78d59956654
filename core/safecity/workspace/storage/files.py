"""The names of the store's files, what can be wrong with one, and writing one so that it outlasts a power cut."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from filelock import FileLock

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.paths import atomic_write
from safecity.phrases import sentences

PLAIN_FILE = "workspace.sqlite"
LOCKED_FILE = "locked.sqlite"
KEY_FILE = "passphrase.key"
NEXT_KEY_FILE = "passphrase.next"
"""The key file of a new key, until the store is surely under that key."""
BACKUPS = "backups"
Stamp = tuple[int, int, int] | None


class FileFault(SafeCityError):
    """A file of the store is missing, empty or damaged. To SQLCipher, one under another key looks damaged too."""

    def __init__(self, path: Path, state: Literal["missing", "empty", "damaged"] = "damaged") -> None:
        self.path = path
        self.state = state
        file = path.name
        self.is_of_key = file == KEY_FILE
        """Whether it is the key file, which holds no work."""
        of_key = {
            "missing": msg("Your key file, {file}, is missing.", file=file),
            "empty": msg("Your key file, {file}, is empty.", file=file),
            "damaged": msg("Your key file, {file}, is damaged or out of date.", file=file),
        }
        of_work = {
            "missing": msg("The file that holds your work, {file}, is missing.", file=file),
            "empty": msg("The file that holds your work, {file}, is empty.", file=file),
            "damaged": msg("The file that holds your work, {file}, is damaged.", file=file),
        }
        self.sentence = (of_key if self.is_of_key else of_work)[state]
        remedy = msg("Restore it from a backup, on the app's Home page.")
        super().__init__(sentences(self.sentence, remedy), hint="Or run `safecity restore`.")


def stamp(path: Path) -> Stamp:
    """Give something that changes when a file does; None if there is no such file."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_size, found.st_mtime_ns, found.st_ino


def absence(path: Path) -> FileFault | None:
    """Say whether a file is missing or empty."""
    if not (found := stamp(path)):
        return FileFault(path, "missing")
    return None if found[0] else FileFault(path, "empty")


@contextmanager
def written(target: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `target` once all of it is on the disk."""
    with atomic_write(target) as scratch:
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file)
    flush_folder(target.parent)


def write(target: Path, content: bytes) -> None:
    """Write a file, whole or not at all."""
    with written(target) as scratch:
        scratch.write_bytes(content)


def copy(source: Path, target: Path) -> None:
    """Copy a file, whole or not at all."""
    with written(target) as scratch:
        shutil.copyfile(source, scratch)


def flush_folder(folder: Path) -> None:
    """Have a renaming reach the disk before the next step. Windows and some sticks have no call for that."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def turn(folder: Path) -> FileLock:
    """Give the lock that lets one thread of one program at a time back up, restore or change the key."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(folder / "busy.lock", mode=0o600, is_singleton=True)
