"""One backup: a ZIP file that holds a copy of the store and the key file that opens it, so that it needs nothing else.

ZIP's checksums tell whether it is whole without any key. Its name and `about.json` are not encrypted, and say nothing
of the work.
"""

from __future__ import annotations

import json
import re
import secrets
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property
from itertools import chain
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.workspace.storage import files
from safecity.workspace.storage.database import Database, Key, connected, fingerprint, format_of
from safecity.workspace.storage.files import BACKUPS, KEY_FILE, LOCKED_FILE, PLAIN_FILE, FileFault
from safecity.workspace.storage.keys import content_of, fingerprint_in

SCRATCH = ".scratch-"
_ABOUT = "about.json"
_TIME = "%Y-%m-%d-%H%M%S-%f"
_NAME = re.compile(r"backup-(\d{4}-\d\d-\d\d-\d{6}-\d{6})-([0-9a-f]{8})(-unencrypted)?\.zip")
_SIGNS_OF_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, KeyError, ValueError, TypeError, RuntimeError)
_in_use: set[str] = set()

Keys = Mapping[str, Key | None]
"""Keys by their fingerprints."""


class Reason(StrEnum):
    """Why a backup was made. These spellings are stored."""

    ROUTINE = "routine"
    BEFORE_RESTORE = "before a restore"
    DELETED = "a deleted dataset"
    """It holds that dataset alone."""


class DamagedBackup(SafeCityError):
    """A backup cannot be read."""

    def __init__(self) -> None:
        super().__init__(msg("That backup is damaged or not plugged in. Choose another."))


class BadCopy(SafeCityError):
    """What was written did not read back whole."""


@dataclass(frozen=True)
class About:
    """What can be told of a backup without its key."""

    reason: str
    key: str
    """Its key's fingerprint."""
    former_keys: list[str]
    """The fingerprints of the keys that this one replaced."""
    content: str
    """Changes whenever the work does."""
    erasure: str
    """The token of the last erasure that has reached it."""
    line: str
    """The store's lineage, which changes when it is rebuilt from a backup that may know of fewer erasures."""
    models: list[str]
    """A token for each model in it."""


@dataclass(frozen=True)
class Backup:
    """A backup's file."""

    folder: Path
    made: datetime
    owner: str
    """Tells one data folder's backups from another's on a shared stick."""
    is_encrypted: bool

    @classmethod
    def at(cls, path: Path) -> Backup | None:
        """Give the backup that a path names, if it names one."""
        with suppress(ValueError):
            if found := _NAME.fullmatch(path.name):
                return cls(path.parent, datetime.strptime(found[1], _TIME).replace(tzinfo=UTC), found[2], not found[3])
        return None

    @property
    def path(self) -> Path:
        """Its file, whether or not that is there."""
        ending = "" if self.is_encrypted else "-unencrypted"
        return self.folder / f"backup-{self.made.astimezone(UTC):{_TIME}}-{self.owner}{ending}.zip"

    @cached_property
    def about(self) -> About | None:
        """What its `about.json` says; None if that cannot be read."""
        with suppress(*_SIGNS_OF_DAMAGE):
            stored = json.loads(self._read(_ABOUT))
            return About(**{each.name: stored[each.name] for each in fields(About)})
        return None

    @property
    def is_of_everything(self) -> bool:
        """Whether it holds all the work, and not just a deleted dataset."""
        return bool(self.about and self.about.reason != Reason.DELETED)

    def is_whole(self) -> bool:
        """Read every byte, and tell whether all is as it was written."""
        return bool(self.about) and self._reads_back(self.path)

    def key_file(self) -> bytes:
        """Give the key file in it; nothing if it has none that can be read."""
        return self._read(KEY_FILE)

    @contextmanager
    def opened(self, home: Path, keys: Keys) -> Iterator[Database]:
        """Yield a checked copy of its store, which may be changed. Raises `DamagedBackup` or `TooNew`."""
        if not self.about:
            raise DamagedBackup
        if self.about.key not in keys:
            raise SafeCityError(msg("That backup is locked by another passphrase."))
        with scratch(home, keys[self.about.key]) as database:
            database.path.touch(mode=0o600)
            size = database.path.write_bytes(self._read(self._store_file))
            with suppress(FileFault), connected(database.path, database.key) as connection:
                format_of(connection)
            if not size or database.check():
                raise DamagedBackup
            yield database

    def write(self, database: Database, about: About, key_file: bytes) -> None:
        """Check a store, and save it as this backup."""
        if fault := database.check():
            raise fault
        with self._written() as path, zipfile.ZipFile(path, "w", strict_timestamps=False) as archive:
            archive.writestr(_ABOUT, json.dumps(asdict(about)))
            archive.write(database.path, self._store_file)
            if key_file:
                archive.writestr(KEY_FILE, key_file)

    def copy_to(self, folder: Path) -> Backup:
        """Copy it to another folder, and give the copy."""
        with (copy := replace(self, folder=folder))._written() as path:
            shutil.copyfile(self.path, path)
        return copy

    @property
    def _store_file(self) -> str:
        return LOCKED_FILE if self.is_encrypted else PLAIN_FILE

    def _read(self, name: str) -> bytes:
        with suppress(*_SIGNS_OF_DAMAGE), zipfile.ZipFile(self.path) as archive:
            return archive.read(name)
        return b""

    def _reads_back(self, path: Path) -> bool:
        with suppress(*_SIGNS_OF_DAMAGE), zipfile.ZipFile(path) as archive:
            return {_ABOUT, self._store_file} <= set(archive.namelist()) and archive.testzip() is None
        return False

    @contextmanager
    def _written(self) -> Iterator[Path]:
        """Yield a scratch path, which becomes its file only if it reads back whole. Raises `BadCopy`."""
        with files.written(self.path) as path:
            yield path
            if not self._reads_back(path):
                raise BadCopy


def in_folder(folder: Path) -> list[Backup]:
    """List the backups in a folder, newest first; none if it is out of reach."""
    try:
        found = filter(None, map(Backup.at, list(folder.iterdir())))
    except OSError:
        return []
    return sorted(found, key=lambda backup: (backup.made, backup.is_encrypted), reverse=True)


def local(home: Path) -> list[Backup]:
    """List the backups in the data folder, newest first."""
    return in_folder(home / BACKUPS)


def owner_of(home: Path) -> str:
    """Give the name that a data folder's backups go by; "" if it has none."""
    return next((backup.owner for backup in local(home)), "")


def new_owner() -> str:
    """Give a name for the backups of a data folder that has had none."""
    return secrets.token_hex(4)


def newest(backups: Iterable[Backup]) -> Backup | None:
    """Give the first backup of everything among some that are listed newest first."""
    return next((backup for backup in backups if backup.is_of_everything), None)


def newest_about(home: Path) -> About | None:
    """Describe the newest backup of everything in the data folder."""
    return backup.about if (backup := newest(local(home))) else None


def key_file_for(key: Key | None, home: Path, backups: Iterable[Backup]) -> bytes:
    """Give a sound key file of a key, from the data folder or else from some backups; nothing if there is none."""
    if not key:
        return b""
    candidates = chain([content_of(home / KEY_FILE)], (backup.key_file() for backup in backups))
    return next((each for each in candidates if fingerprint_in(each) == fingerprint(key)), b"")


@contextmanager
def scratch(home: Path, key: Key | None) -> Iterator[Database]:
    """Yield a store that is removed afterwards. It lies in the data folder, where the next backup clears up a kill."""
    with files.turn(home), tempfile.TemporaryDirectory(prefix=SCRATCH, dir=home) as folder:
        _in_use.add(name := Path(folder).name)
        try:
            yield Database(Path(folder) / (LOCKED_FILE if key else PLAIN_FILE), key)
        finally:
            _in_use.discard(name)


def clear_scratch(home: Path) -> None:
    """Remove what a kill has left. Call it with the data folder's `turn`."""
    for left in home.glob(f"{SCRATCH}*"):
        if left.name not in _in_use:
            shutil.rmtree(left, ignore_errors=True)
    # Their names are those that `atomic_write` gives.
    for pattern in (".locked-*.sqlite", ".workspace-*.sqlite", ".passphrase-*", f"{BACKUPS}/.*-*.*"):
        for left in home.glob(pattern):
            left.unlink(missing_ok=True)
