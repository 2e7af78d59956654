"""The names of the store's files, what can be wrong with one, and writing one so that it outlasts a power cut."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from safecity.messages import Message, msg
from safecity.paths import atomic_write
from safecity.phrases import sentences

PLAIN_FILE, LOCKED_FILE, KEY_FILE = "workspace.sqlite", "locked.sqlite", "passphrase.key"
NEXT_KEY_FILE = "passphrase.next"
"""The key file of a new key, until the store is surely under that key."""
BACKUPS = "backups"
Stamp = tuple[int, int, int] | None


class State(StrEnum):
    """What is wrong with a file."""

    MISSING = "missing"
    EMPTY = "empty"
    DAMAGED = "damaged"


class FileFault(NamedTuple):
    """A file of the store that cannot be used."""

    path: Path
    state: State

    @property
    def is_of_key(self) -> bool:
        """Whether it is the key file, which holds no work."""
        return self.path.name == KEY_FILE

    @property
    def sentence(self) -> Message:
        """What is wrong."""
        file = self.path.name
        if self.is_of_key:
            return {
                State.MISSING: msg("Your key file, {file}, is missing.", file=file),
                State.EMPTY: msg("Your key file, {file}, is empty.", file=file),
                State.DAMAGED: msg("Your key file, {file}, is damaged or out of date.", file=file),
            }[self.state]
        return {
            State.MISSING: msg("The file that holds your work, {file}, is missing.", file=file),
            State.EMPTY: msg("The file that holds your work, {file}, is empty.", file=file),
            State.DAMAGED: msg("The file that holds your work, {file}, is damaged.", file=file),
        }[self.state]

    @property
    def for_app(self) -> Message:
        """What is wrong, and what to do in the app."""
        return sentences(self.sentence, msg("Restore it from a backup, on the app's Home page."))

    @property
    def for_terminal(self) -> str:
        """What is wrong, and the command that mends it."""
        return f"{self.sentence} Restore it from a backup with `safecity restore`."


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
        return FileFault(path, State.MISSING)
    return None if found[0] else FileFault(path, State.EMPTY)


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
