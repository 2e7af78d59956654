"""Going back to a backup, and rebuilding a store that is missing or damaged. Neither throws anything away."""

import secrets
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.checkpoint import SETTINGS, write_model
from safecity.phrases import sentences, unused_name
from safecity.reports.dataset import written_over
from safecity.workspace.storage import files, keys, rows, salvage, stored_models
from safecity.workspace.storage.backups import archives, erasures, folders, tending
from safecity.workspace.storage.backups.archives import Backup, DamagedBackup, Reason
from safecity.workspace.storage.backups.snapshot import Snapshot, copy_store
from safecity.workspace.storage.database import Database, Key, fingerprint
from safecity.workspace.storage.files import BACKUPS, KEY_FILE, LOCKED_FILE, NEXT_KEY_FILE, PLAIN_FILE, FileFault
from safecity.workspace.storage.lock import Lock
from safecity.workspace.storage.rows import CORPUS_NAME, dataset_names

NONE_FOUND = msg("No good backup was found. If you have one on a USB stick, plug it in and give its folder.")
KEY_FILE_NOT_NEEDED = msg("Your recovery key opens your work without the key file.")


@dataclass(frozen=True)
class Restored:
    """What a restore did."""

    backup: Backup | None
    """The one that any work came from; None if the files here still held all of it."""
    before: Backup | None = None
    """Restoring this one takes the restore back."""
    lost: tuple[str, ...] = ()
    """The datasets that were damaged and in no backup."""
    withdrawn: int = 0
    """How many reports are back that a file had withdrawn since the backup."""


def reachable(home: Path, also: str | Path | None = None) -> list[Backup]:
    """List the backups in the data folder, her other folders and `also` one that she names, newest first."""
    reached = [each.find(archives.owner_of(home)) for each in folders.named(home)]
    found = [backup for folder in (home / BACKUPS, *filter(None, reached)) for backup in archives.in_folder(folder)]
    found += in_named_folder(also) if also else []
    return sorted(dict.fromkeys(found), key=lambda backup: backup.made, reverse=True)


def in_named_folder(typed: str | Path) -> list[Backup]:
    """List the backups in a folder that she names, or in its own folder for them. Raises `SafeCityError` for none."""
    path = folders.as_typed(typed)
    path = path.parent if path.is_file() else path
    if not (found := [each for part in ("", folders.SUBFOLDER, BACKUPS) for each in archives.in_folder(path / part)]):
        raise SafeCityError(
            sentences(msg("There are no backups in {folder}.", folder=path), msg("Is the USB stick plugged in?"))
        )
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def needs_passphrase(lock: Lock, backup: Backup | None) -> bool:
    """Tell whether a restore must be given one."""
    if lock.is_shut or not (backup and backup.about and backup.is_encrypted):
        return lock.is_shut
    with suppress(SafeCityError):
        return backup.about.key not in lock.keys
    return backup.about.key != fingerprint(lock.key)


def datasets_in(lock: Lock, backup: Backup) -> dict[str, int]:
    """Give the number of reports in each dataset of one of her own backups."""
    with backup.opened(lock.folder, lock.keys) as database:
        return dict(database.select("SELECT name, size FROM datasets WHERE size IS NOT NULL ORDER BY name"))


def discard(lock: Lock, backup: Backup) -> None:
    """Erase a deleted dataset for good, before its 30 days are over."""
    with files.turn(lock.folder):
        if backup.about and backup.about.reason == Reason.DELETED and backup.about.key in lock.keys:
            backup.path.unlink(missing_ok=True)


def restore(lock: Lock, backup: Backup | None = None, passphrase: str = "") -> Restored:
    """Go back to a backup. With none, only mend what is missing or damaged, from the newest.

    The `passphrase` may be a recovery key. Afterwards the `lock` is open. Raises `SafeCityError`, and has then changed
    nothing.
    """
    try:
        with files.turn(lock.folder):
            if lock.is_shut:
                _try_unlocking(lock, passphrase)
            if not (lock.check() or (backup and _is_new_here(lock, backup))):
                if not backup:
                    raise SafeCityError(msg("Nothing is missing or damaged. Choose the backup to go back to."))
                return _go_back(lock, backup, passphrase)
            if backup and not backup.is_whole():
                raise DamagedBackup
            base = newest_beside(lock, backup)
            mended = _mend(lock, base, passphrase)
            if backup and base and backup.made != base.made:
                return _go_back(lock, backup, passphrase)
            # Other backups may know of erasures that this one did not.
            tending.back_up_quietly(lock)
            return mended
    except OSError as error:
        raise SafeCityError(msg("Restoring failed ({cause}). Nothing is lost.", cause=error.strerror)) from error


def start_afresh(lock: Lock) -> Path:
    """Move work that cannot be opened into a folder of its own, with its backups, and give that folder."""
    with files.turn(lock.folder):
        if not (lock.is_shut or lock.check()):
            raise SafeCityError(msg("Your kept work opens, so nothing was moved."))
        name = unused_name(
            f"set-aside-{tending.now():%Y-%m-%d}", [each.name for each in lock.folder.iterdir()], "{}-{}"
        )
        (aside := lock.folder / name).mkdir(mode=0o700)
        plain = [PLAIN_FILE, f"{PLAIN_FILE}-journal"] if lock.plain.check() else []
        for each in (LOCKED_FILE, f"{LOCKED_FILE}-journal", NEXT_KEY_FILE, KEY_FILE, *plain, BACKUPS):
            with suppress(FileNotFoundError):
                (lock.folder / each).replace(aside / each)
    lock.shut()
    return aside


def _try_unlocking(lock: Lock, passphrase: str) -> None:
    """Unlock if possible. While a file is faulty, a wrong passphrase is no error: it may be a backup's."""
    try:
        with suppress(FileFault):
            lock.unlock(passphrase)
    except keys.WrongPassphrase:
        if not lock.fault():
            raise


def _is_new_here(lock: Lock, backup: Backup) -> bool:
    """Tell whether this is a new computer, where the backup becomes the store and keeps its passphrase."""
    return not lock.exists and (backup.is_encrypted or not lock.plain.select("SELECT 1 FROM parts"))


def newest_beside(lock: Lock, chosen: Backup | None = None) -> Backup | None:
    """Give the backup that mending starts from: the newest whole one of this computer, or of the `chosen` one's.

    It is always restored first, since it knows of the most erasures.
    """
    found = reachable(lock.folder, chosen.folder if chosen else None)
    # Without a backup in the data folder, only the key tells hers from a colleague's on the same stick.
    own_key = fingerprint(lock.key) or keys.fingerprint_in(keys.content_of(lock.folder / KEY_FILE))
    by_key = [each for each in found if own_key and each.about and each.about.key == own_key]
    like = next(iter([chosen] if chosen else [*archives.local(lock.folder), *by_key, *found]), None)
    same = (each for each in found if like and each.owner == like.owner and each.is_of_everything)
    return next((each for each in same if each.is_whole()), None)


def _key_of(backup: Backup, passphrase: str) -> Key | None:
    if not backup.is_encrypted:
        return None
    for key in (keys.as_recovery_key(passphrase), keys.open_key_file(backup.key_file(), passphrase)):
        if key and backup.about and fingerprint(key) == backup.about.key:
            return key
    raise keys.WrongPassphrase(
        msg("That passphrase is wrong. Type the one that you had when the backup was made, or its recovery key.")
    )


def _mend(lock: Lock, base: Backup | None, passphrase: str) -> Restored:
    """Rebuild what is missing or damaged, from the `base` backup and all that can still be read here."""
    home, key = lock.folder, lock.key
    if base and base.about and base.is_encrypted and base.about.key != fingerprint(key):
        # An open store has a newer key than this backup, and keeps it.
        key = key if key and not lock.kept.check() else _key_of(base, passphrase)
    if lock.exists and not key:
        fault = lock.fault()
        if fault and fault.is_of_key:
            raise SafeCityError(sentences(NONE_FOUND, KEY_FILE_NOT_NEEDED))
        raise keys.WrongPassphrase(keys.WRONG) if base or files.stamp(home / KEY_FILE) else SafeCityError(NONE_FOUND)
    store = Database(home / LOCKED_FILE, key, lambda: True) if key else lock.plain
    is_rebuilt = bool(store.check()) or not lock.exists
    with ExitStack() as stack:
        known = lock.keys if key == lock.key and not is_rebuilt else {"": None, fingerprint(key): key}
        new = stack.enter_context(archives.scratch(home, key))
        if base and (is_rebuilt or lock.plain.check()):
            old = stack.enter_context(base.opened(home, known))
            copy_store(old, new, old.read(rows.notes) or {})
        found = salvage.take_what_is_whole(store, new, has_backup=bool(base)) if is_rebuilt else salvage.Salvage()
        if is_rebuilt and not (base or found.datasets):
            raise SafeCityError(NONE_FOUND)
        key_file = archives.key_file_for(key, home, [base] if base else [])
        if key and not key_file and not is_rebuilt and not lock.plain.check():
            raise SafeCityError(msg("No backup here has the key file. Use your recovery key to set a new passphrase."))

        with new.writing() as connection:
            rows.put_notes(connection, {erasures.LINEAGE: secrets.token_hex(8)})
        label = tending.damaged_label((new if is_rebuilt else store).read(rows.notes) or {}, key)
        if base and base.folder.name == folders.SUBFOLDER:
            folders.remember(home, base.folder)
        if key:
            _hand_back_corpus_edits(new, lock.plain, label)
        else:
            _unpack_models(new, home)
        if key_file and key_file != keys.content_of(home / KEY_FILE):
            _put_aside(home / KEY_FILE, label)
            files.write(home / KEY_FILE, key_file)
        if is_rebuilt:
            _replace(store, new, label)
    if base and not archives.local(home):
        with suppress(SafeCityError, OSError):
            (home / BACKUPS).mkdir(mode=0o700, exist_ok=True)
            # The computer that made it may still be in use. Unencrypted backups have only this name to be known by.
            owner = archives.new_owner() if base.is_encrypted else base.owner
            files.copy(base.path, replace(base, folder=home / BACKUPS, owner=owner).path)
    if key:
        lock.open_with(key)
    return Restored(base if is_rebuilt and not found.is_complete else None, lost=found.lost)


def _hand_back_corpus_edits(new: Database, plain: Database, label: str) -> None:
    """Move the corpus's edits from a rebuilt store to the unencrypted file, where they belong."""
    with new.writing() as connection:
        edits = rows.read_edits(connection)
        rows.replace_edits(connection, CORPUS_NAME, {})
    if plain.check():
        with archives.scratch(plain.path.parent, None) as fresh:
            with fresh.writing() as connection:
                rows.write_edits(connection, CORPUS_NAME, edits)
            salvage.take_what_is_whole(plain, fresh, has_backup=True)
            _replace(plain, fresh, label)
    else:
        with plain.writing() as connection:
            rows.replace_edits(connection, CORPUS_NAME, written_over(edits, rows.read_edits(connection)))


def _replace(old: Database, new: Database, label: str) -> None:
    if old.check():
        _put_aside(old.path, label)
    # SQLite would play the old file's journal into the new one.
    old.path.with_name(f"{old.path.name}-journal").unlink(missing_ok=True)
    files.copy(new.path, old.path)


def _put_aside(path: Path, label: str) -> None:
    if not files.absence(path):
        (folder := path.with_name(BACKUPS)).mkdir(mode=0o700, exist_ok=True)
        files.copy(path, folder / f"{tending.DAMAGED}{tending.now():%Y-%m-%d-%H%M%S}{label}{path.name}")


def _unpack_models(source: Database, home: Path) -> None:
    """Move a backup's models into folders, their place when there is no lock. A folder that exists stays."""
    with source.writing() as connection:
        for name in stored_models.stamps(connection):
            # No name from a file may lead out of the folder, which is listed as a model once its settings exist.
            if not ((folder := home / "models" / Path(name).name.strip(".")) / SETTINGS).exists():
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_model(stored_models.read(connection, name).files, folder)
        connection.execute("DELETE FROM models")


def _go_back(lock: Lock, backup: Backup, passphrase: str) -> Restored:
    """Put a backup's datasets in place of those here. A deleted dataset or a colleague's goes beside them."""
    snapshot = Snapshot(lock)
    known = dict(lock.keys)
    before = None
    withdrawn = 0
    replaces = backup.is_of_everything and snapshot.owns(backup, archives.owner_of(lock.folder))
    if backup.about and backup.about.key not in known:
        known[backup.about.key] = _key_of(backup, passphrase)
    with backup.opened(lock.folder, known) as source:
        if replaces:
            # Either side may know of an erasure that the other does not.
            if backup.about and backup.about.line != snapshot.line:
                erasures.learn_from(source, lock.kept)
            tending.back_up_quietly(lock)
            (snapshot := Snapshot(lock)).catch_up(source)
            before = tending.keep_aside(lock, Reason.BEFORE_RESTORE)
            withdrawn = snapshot.withdrawn_in(source)
        else:
            snapshot.erase_from(source)
        if not lock.exists:
            _unpack_models(source, lock.folder)
        with source.reading() as old, lock.kept.writing() as connection:
            for name in dataset_names(old):
                here = name if replaces else unused_name(name, dataset_names(connection))
                rows.put_dataset(connection, here, rows.of_dataset(old, name))
            for model in stored_models.stamps(old).keys() - stored_models.stamps(connection):
                stored_models.write(connection, stored_models.read(old, model))
        if replaces:
            with source.reading() as old, lock.plain.writing() as plain:
                rows.replace_edits(plain, CORPUS_NAME, rows.read_edits(old))
    lock.kept.scrub()
    with suppress(SafeCityError):
        tending.back_up(lock)
        discard(lock, backup)
    return Restored(backup, before, withdrawn=withdrawn)
