"""The lock on kept work, and one user's hold on its key."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from enum import Enum, auto

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.workspace.storage import files, keys, rows
from safecity.workspace.storage.access import Access
from safecity.workspace.storage.backups import archives, erasures, tending
from safecity.workspace.storage.database import Database, Key, connected, fingerprint
from safecity.workspace.storage.files import BACKUPS, KEY_FILE, LOCKED_FILE, NEXT_KEY_FILE, FileFault
from safecity.workspace.storage.rows import Connection
from safecity.workspace.storage.sealing import seal

_DECLINED = "passphrase declined"
_KEY_IS_SAFE = "recovery key put away"


class Protection(Enum):
    """How kept work stands for one user."""

    UNDECIDED = auto()
    """She has neither set a passphrase nor declined one."""
    DECLINED = auto()
    LOCKED = auto()
    UNLOCKED = auto()


class Lock(Access):
    """The lock as one browser or command holds it. Unlocking one `Lock` opens no other.

    A new key's file is written as `NEXT_KEY_FILE`, then the store is put under that key in one step, and last the file
    takes its usual name. So after a kill one of the two files opens the store, and the next unlocking tidies up.
    """

    ask_for_backup: Callable[[], None] | None = None
    """Set by whoever makes backups in the background, so that an erasure need not wait for them."""

    @property
    def protection(self) -> Protection:
        """How kept work stands."""
        if self.exists:
            return Protection.UNLOCKED if self.key else Protection.LOCKED
        return Protection.DECLINED if _DECLINED in (self.plain.read(rows.notes) or ()) else Protection.UNDECIDED

    # Faults

    def fault(self) -> FileFault | None:
        """Say which file is known to be missing, empty or damaged. This is quick, and needs no passphrase."""
        if not self.exists:
            return self.plain.fault()
        store = self.kept.fault() if self.key else files.absence(self.folder / LOCKED_FILE)
        return store or self._key_file_fault() or self.plain.fault()

    def check(self) -> FileFault | None:
        """Read all that this user can read, and say which file is missing, empty or damaged."""
        for database in {self.plain, self.plain if self.is_shut else self.kept}:
            database.check()
        return self.fault()

    def _key_file_fault(self) -> FileFault | None:
        path = self.folder / KEY_FILE
        if fault := files.absence(path):
            return None if (self.folder / NEXT_KEY_FILE).exists() else fault
        if (named := self._named_key()) and named == fingerprint(self._key):
            return None
        about = archives.newest_about(self.folder)
        if named:
            is_sound = not (about and named in about.former_keys) and not self._key
        else:
            # A backup is made only after an unlocking, which labels the file.
            is_sound = keys.may_be_unlabelled(keys.content_of(path)) and not (about and about.key)
        return None if is_sound else FileFault(path)

    # Setting, opening and shutting

    def create(self, passphrase: str) -> None:
        """Set the first passphrase, and move all that is kept behind it, with its backups."""
        key = keys.new_recovery_key()
        key_file = keys.new_key_file(key, passphrase)
        with files.turn(self.folder):
            if self.exists:
                raise SafeCityError(msg("A passphrase has been set already. Unlock with that one."))
            if fault := self.plain.check():
                raise fault
            with self.plain.writing() as plain, archives.scratch(self.folder, key) as store:
                with store.writing() as connection:
                    rows.put_notes(connection, erasures.carried(rows.notes(plain)))
                files.write(self.folder / NEXT_KEY_FILE, key_file)
                files.copy(store.path, self.folder / LOCKED_FILE)
            self._take_next_key_file()
            self.open_with(key)

    def decline(self) -> None:
        """Record that she wants no passphrase, so that she is not asked again."""
        _note(self.plain, _DECLINED)

    def unlock(self, typed: str) -> None:
        """Open kept work with the passphrase or the recovery key.

        Raises `WrongPassphrase` if it is neither, and `FileFault` if a file is missing or damaged. If that file is the
        store, the key is held all the same, so that a restore need not ask for it again.
        """
        self.open_with(self._key_from(typed))

    def open_with(self, key: Key) -> None:
        """Hold the store's key, and finish any move behind it that was cut short."""
        self._key, self._key_file_seen = key, files.stamp(self.folder / KEY_FILE)
        self.kept.read(rows.notes)
        if not self.plain.fault():
            seal(self.plain, self.kept)
        if any(backup.about and backup.about.key != fingerprint(key) for backup in archives.local(self.folder)):
            tending.back_up_quietly(self)

    def shut(self) -> None:
        """Forget the key."""
        self._key = None

    def change_passphrase(self, typed: str, new: str) -> None:
        """Put kept work and every backup in reach under a new key, given the present passphrase or recovery key.

        The old passphrase, recovery key and key file then open none of it, and every other browser is locked.
        """
        key = keys.new_recovery_key()
        key_file = keys.new_key_file(key, new)
        with files.turn(self.folder):
            self.open_with(old := self._key_from(typed))
            store = self.kept
            if fault := store.check():
                raise fault
            with store.writing() as connection:
                rows.put_notes(connection, keys.former_note(old))
                connection.execute("DELETE FROM notes WHERE key = ?", (_KEY_IS_SAFE,))
            files.write(self.folder / NEXT_KEY_FILE, key_file)
            # SQLCipher writes every page anew in one transaction, and does not always report a failure.
            with suppress(SafeCityError), connected(store.path, store.key) as connection:
                connection.execute(f"PRAGMA rekey = {key.quoted}")
            if not self._opens(key):
                (self.folder / NEXT_KEY_FILE).unlink()
                raise SafeCityError(msg("The passphrase could not be changed. Check that the disk has room."))
            self._take_next_key_file()
            self.open_with(key)

    @property
    def recovery_key(self) -> str:
        """The key to print, until she has said that it is put away; else ""."""
        return keys.printed(key) if (key := self.key) and _KEY_IS_SAFE not in (self.kept.read(rows.notes) or ()) else ""

    def put_recovery_key_away(self) -> None:
        """Stop showing the recovery key."""
        _note(self.kept, _KEY_IS_SAFE)

    def erasing(self) -> AbstractContextManager[Connection]:
        """Open kept work for one transaction. Whatever that erases for good leaves the backups too."""
        return erasures.erasing(self.kept, self.reach_backups)

    def reach_backups(self) -> None:
        """Take out of the backups what has just left the store. If that fails, the next backup does it."""
        if self.ask_for_backup:
            self.ask_for_backup()
        elif (self.folder / BACKUPS).exists():
            tending.back_up_quietly(self)

    def _key_from(self, typed: str) -> Key:
        """Give the store's key for a passphrase or recovery key. Raises `WrongPassphrase` or `FileFault`."""
        if (self.folder / NEXT_KEY_FILE).exists() and (key := self._settle_next_key_file(typed)):
            return key
        key_file = keys.content_of(self.folder / KEY_FILE)
        recovery = keys.as_recovery_key(typed)
        fault = self._key_file_fault()
        key = recovery if recovery and self._opens(recovery) else keys.open_key_file(key_file, typed)
        # If the key file is sound and its key does not open the store, then the store is damaged.
        if key and (self._opens(key) or not (fault or (self.folder / NEXT_KEY_FILE).exists())):
            if not keys.fingerprint_in(key_file) and not (key is recovery and fault):
                with suppress(OSError, SafeCityError), files.turn(self.folder):
                    if keys.content_of(self.folder / KEY_FILE) == key_file:
                        files.write(self.folder / KEY_FILE, keys.labelled(key_file, key))
            return key
        about = archives.newest_about(self.folder)
        if recovery and fingerprint(recovery) == (about.key if about and fault else self._named_key()):
            if not (self.folder / NEXT_KEY_FILE).exists():
                return recovery
        elif fault:
            raise files.absence(self.folder / LOCKED_FILE) or fault
        elif not key and keys.opens_a_part(key_file, typed):
            raise FileFault(self.folder / KEY_FILE)
        raise keys.WrongPassphrase(keys.WRONG)

    def _settle_next_key_file(self, typed: str) -> Key | None:
        """Finish a change of key that was cut short after the store had changed, or forget one cut short before."""
        with files.turn(self.folder):
            following = keys.content_of(self.folder / NEXT_KEY_FILE)
            for key_file in (following, keys.content_of(self.folder / KEY_FILE), b"") if following else ():
                key = keys.open_key_file(key_file, typed) if key_file else keys.as_recovery_key(typed)
                if key and self._opens(key):
                    if fingerprint(key) == keys.fingerprint_in(following):
                        self._take_next_key_file()
                    else:
                        (self.folder / NEXT_KEY_FILE).unlink()
                    return key
        return None

    def _take_next_key_file(self) -> None:
        (self.folder / NEXT_KEY_FILE).replace(self.folder / KEY_FILE)
        files.flush_folder(self.folder)


def _note(database: Database, note: str) -> None:
    with database.writing() as connection:
        rows.put_notes(connection, {note: "yes"})
