"""Which of the data folder's files one user can open, and the key that she holds for them."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.paths import home
from safecity.workspace.storage import files, keys, rows
from safecity.workspace.storage.backups import archives
from safecity.workspace.storage.database import Database, Key, connected, fingerprint
from safecity.workspace.storage.files import BACKUPS, KEY_FILE, LOCKED_FILE, PLAIN_FILE, FileFault

LOCKED = msg("Your kept work is locked. Unlock it first.")


@lru_cache(1)
def _has_encrypted_backups(home: Path, _: files.Stamp) -> bool:
    """Every use of unencrypted work asks this, so the backups are listed again only when their folder has changed."""
    return any(backup.is_encrypted for backup in archives.local(home))


class Access:
    """What one browser or command can open. Backups need no more; `Lock` adds unlocking and changing the key."""

    def __init__(self) -> None:
        self.folder = home()
        self.plain = Database(self.folder / PLAIN_FILE, is_expected=lambda: bool(archives.local(self.folder)))
        """What needs no passphrase: her work on the corpus, and kept datasets while there is no lock."""
        self._key: Key | None = None
        self._key_file_seen: files.Stamp = None

    @property
    def exists(self) -> bool:
        """Whether a passphrase has been set, even if its files have since been lost."""
        if any((self.folder / name).exists() for name in (KEY_FILE, LOCKED_FILE)):
            return True
        return _has_encrypted_backups(self.folder, files.stamp(self.folder / BACKUPS))

    @property
    def key(self) -> Key | None:
        """The key, while this user holds it. She loses it when the passphrase is changed elsewhere."""
        if self._key and (seen := files.stamp(self.folder / KEY_FILE)) != self._key_file_seen:
            self._key_file_seen = seen
            if self._named_key() not in ("", fingerprint(self._key)) and not self._opens(self._key):
                self._key = None
        return self._key

    @property
    def keys(self) -> archives.Keys:
        """The present key, those that it replaced, and none at all. Any of her backups opens with one of these."""
        store = self.kept
        former = keys.former_keys(store.read(rows.notes) or {}) if store.key else []
        return {fingerprint(key): key for key in (None, *former, store.key)}

    @property
    def is_shut(self) -> bool:
        """Whether there is a lock that this user has not opened."""
        return self.key is None and self.exists

    @property
    def kept(self) -> Database:
        """The database of kept work. Raises `SafeCityError` while it is locked."""
        if not self.exists:
            return self.plain
        if (key := self.key) is None:
            raise SafeCityError(LOCKED)
        return Database(self.folder / LOCKED_FILE, key, is_expected=lambda: True)

    def _named_key(self) -> str:
        return keys.fingerprint_in(keys.content_of(self.folder / KEY_FILE))

    def _opens(self, key: Key) -> bool:
        # Any key opens a file that is empty.
        if not files.absence(locked := self.folder / LOCKED_FILE):
            with suppress(FileFault), connected(locked, key) as connection:
                return bool(connection.execute("SELECT 1 FROM sqlite_master").fetchone())
        return False
