"""Making backups, copying them to her other folders, thinning them, and bringing each up to date with her erasures.

Every step leaves each file whole, and what is still to do can be read from the files, so a round can be cut short
anywhere. No backup is thinned out until a new one lies beside it and has been read back.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.workspace.storage import files
from safecity.workspace.storage.access import Access
from safecity.workspace.storage.backups import archives, erasures, folders, thinning
from safecity.workspace.storage.backups.archives import Backup, BadCopy, DamagedBackup, Reason
from safecity.workspace.storage.backups.folders import FULL, Elsewhere, problem_in_words, problem_of
from safecity.workspace.storage.backups.snapshot import Snapshot, copy_store
from safecity.workspace.storage.database import Key, TooNew, fingerprint
from safecity.workspace.storage.files import BACKUPS, FileFault
from safecity.workspace.storage.stored_datasets import LAST_ERASURE

DAMAGED = "damaged-"
"""How the name of a damaged file starts, once a restore has put it among the backups."""
_RENEWED_AFTER = timedelta(days=7)
_FAILURES = (SafeCityError, OSError)
problems: dict[Path, str] = {}
"""By data folder: why this program's last round made no backup there."""


def now() -> datetime:
    """Give the time."""
    return datetime.now(UTC)


def back_up(access: Access) -> Backup | None:
    """Do a whole round, and give the backup that holds the work as it stands; None if there is no work.

    Raises `SafeCityError` if the data folder gets none. What fails in another folder is noted in its `Elsewhere`.
    """
    if not access.exists and access.plain.is_new:
        return None
    try:
        with _round(access) as round_:
            newest = round_.run()
    except SafeCityError as error:
        problems[access.folder] = str(error)
        raise
    problems.pop(access.folder, None)
    return newest


def back_up_quietly(access: Access) -> None:
    """Do a round whose failure must not stop other work. Home tells her of it, and the next round tries again."""
    with suppress(SafeCityError):
        back_up(access)


def keep_aside(access: Access, reason: Reason, only: str | None = None) -> Backup:
    """Make a backup that is kept for the whole 30 days, of everything or `only` of one dataset."""
    with _round(access) as round_:
        return round_.make(reason, only)


def add_folder(access: Access, typed: str | Path, *, unencrypted: bool = False) -> Elsewhere:
    """Keep backups in another folder too, starting now. With no passphrase, she must accept that they are readable."""
    if not access.kept.key and not unencrypted:
        raise SafeCityError(
            msg(
                "Your kept work has no passphrase, so anyone who finds the copy could read the stories. "
                "Set a passphrase first, or accept an unencrypted copy."
            )
        )
    folder = folders.prepare(access.folder, typed)
    with files.turn(access.folder):
        folders.remember(access.folder, folder)
        back_up(access)
        return next(each for each in folders.named(access.folder) if each.path == str(folder))


def drop_folder(access: Access, typed: str | Path) -> bool:
    """Stop using a folder. No erasure would reach its backups, so they are removed; tell whether they could be."""
    with _round(access) as round_:
        named = folders.named(access.folder)
        path = folders.as_typed(typed)
        if not (dropped := [each for each in named if Path(each.path) in (path, path / folders.SUBFOLDER)]):
            raise SafeCityError(msg("There are no backups in {folder}.", folder=path))
        folders.save(access.folder, [each for each in named if each not in dropped])
        with suppress(OSError):
            if folder := dropped[0].find(round_.owner):
                for backup in round_.own(folder):
                    backup.path.unlink()
                return True
    return False


@contextmanager
def _round(access: Access) -> Iterator["_Round"]:
    """Yield a round in its turn, and turn the disk's failures into sentences."""
    try:
        # Its own hold on the key lets the round end after she has pressed Lock.
        with files.turn(access.folder):
            yield _Round(copy(access))
    except _FAILURES as error:
        if isinstance(error, OSError | BadCopy) or problem_of(error) == FULL:
            raise SafeCityError(problem_in_words(problem_of(error), access.folder)) from error
        raise


class _Round:
    """One round of backups. `own` lists a folder's backups of this work, and `run` does every step."""

    def __init__(self, access: Access) -> None:
        self.access = access
        self.home = access.folder
        self.folder = access.folder / BACKUPS
        self.snapshot = Snapshot(access)
        self.owner = archives.owner_of(self.home) or archives.new_owner()
        self._is_checked = False

    def own(self, folder: Path) -> list[Backup]:
        return [
            backup
            for backup in archives.in_folder(folder)
            if self.snapshot.owns(backup, backup.owner if folder == self.folder else self.owner)
        ]

    def run(self) -> Backup | None:
        archives.clear_scratch(self.home)
        if self.snapshot.is_empty and not self.folder.exists():
            return None
        named = {each: each.find(self.owner) for each in folders.named(self.home)}
        self._learn_from([self.folder, *filter(None, named.values())])
        try:
            newest = self._tend(self.folder, self._current)
        except _FAILURES:
            # An erasure must reach a stick even if this disk is full.
            for folder in filter(None, named.values()):
                with suppress(*_FAILURES):
                    self._catch_up(folder)
            raise
        finally:
            self._clear_damaged()
        folders.save(
            self.home, [self._send(newest, each, folder) if folder else each for each, folder in named.items()]
        )
        return newest

    def _learn_from(self, reached: list[Path]) -> None:
        """Carry out the erasures that other backups know of, if the store was rebuilt from one that lacked them."""
        line, erasure = self.snapshot.line, self.snapshot.erasure
        for backup in [each for folder in reached for each in self.own(folder)]:
            if (about := backup.about) and backup.is_of_everything and about.line != line and about.erasure != erasure:
                with suppress(DamagedBackup), backup.opened(self.home, self.snapshot.keys) as database:
                    erasures.learn_from(database, self.snapshot.store)
                    self.snapshot = Snapshot(self.access)

    def _tend(self, folder: Path, add: Callable[[], tuple[Backup, bool]]) -> Backup:
        """Bring a folder up to date and thin it. `add` gives its backup of the present work, and if that is new."""
        for left in folder.glob(f".backup-*-{self.owner}-*"):
            left.unlink()
        try:
            newest, is_new = add()
        except FileFault:
            raise
        except _FAILURES:
            # What must go in any case may make room.
            self._catch_up(folder)
            newest, is_new = add()
        own = self.own(folder)
        if is_new or any(thinning.is_overdue(backup.made, now()) for backup in own):
            whole = [backup for backup in own if backup.is_whole()]
            kept = {newest}
            # Two computers may have started from one backup, and neither's work is a newer state of the other's.
            for owner in {backup.owner for backup in whole}:
                kept |= thinning.worth_keeping([backup for backup in whole if backup.owner == owner], now())
            for backup in set(own) - kept:
                backup.path.unlink()
        self._catch_up(folder)
        return newest

    def _current(self) -> tuple[Backup, bool]:
        """Give the data folder's backup of the present work, and tell whether it had to be made."""
        if (
            (backup := archives.newest(self.own(self.folder)))
            and (about := backup.about)
            and (about.reason, about.content) == (Reason.ROUTINE, self.snapshot.digest)
            and not self.snapshot.is_ahead_of(about)
            and abs(now() - backup.made) < _RENEWED_AFTER
            and not thinning.is_overdue(backup.made, now())
            and backup.key_file() == self.snapshot.key_file
            and backup.is_whole()
        ):
            return backup, False
        return self.make(Reason.ROUTINE), True

    def make(self, reason: Reason, only: str | None = None) -> Backup:
        self._check_store()
        key = self.snapshot.store.key
        made = now()
        # After the clock is put back a little, a new backup must still sort as the newest.
        earlier = [each.made for each in archives.local(self.home) if not thinning.is_overdue(each.made, made)]
        made = max([made, *(each + timedelta(microseconds=1) for each in earlier)])
        with archives.scratch(self.home, key) as database:
            self.snapshot.copy_into(database, only)
            self.folder.mkdir(mode=0o700, exist_ok=True)
            backup = Backup(self.folder, made, self.owner, is_encrypted=bool(key))
            backup.write(database, self.snapshot.about(reason, database, self.snapshot.digest), self.snapshot.key_file)
        return backup

    def _check_store(self) -> None:
        """Raise `FileFault` for a damaged store, which must not be copied or cause a backup to change."""
        if not self._is_checked:
            for database in {self.snapshot.store, self.access.plain}:
                if fault := database.check(with_cache=False):
                    raise fault
        self._is_checked = True

    def _catch_up(self, folder: Path) -> None:
        """Rewrite each backup in a folder that lacks an erasure or the present key, or else remove it."""
        for backup in self.own(folder):
            if not backup.about or self.snapshot.is_ahead_of(backup.about):
                self._check_store()
                try:
                    self._rewrite(backup)
                except TooNew:
                    raise
                except _FAILURES:
                    # An erasure comes before an old backup.
                    backup.path.unlink(missing_ok=True)

    def _rewrite(self, backup: Backup) -> None:
        snapshot, key = self.snapshot, self.snapshot.store.key
        target = replace(backup, is_encrypted=bool(key))
        twin = replace(target, folder=self.folder)
        if twin != target and twin.about and not snapshot.is_ahead_of(twin.about):
            twin.copy_to(backup.folder)
        else:
            with backup.opened(self.home, snapshot.keys) as old, archives.scratch(self.home, key) as new:
                (snapshot.catch_up if backup.is_of_everything else snapshot.erase_from)(old)
                copy_store(old, new, snapshot.notes)
                reason = backup.about.reason if backup.about else Reason.ROUTINE
                target.write(new, snapshot.about(reason, new, content=""), snapshot.key_file)
        if target != backup:
            backup.path.unlink()

    def _send(self, newest: Backup, named: Elsewhere, folder: Path) -> Elsewhere:
        """Copy the newest backup to another folder, and give how that folder then stands."""

        def add() -> tuple[Backup, bool]:
            there = replace(newest, folder=folder)
            if there.about == newest.about and there.is_whole():
                return there, False
            while True:
                try:
                    return newest.copy_to(folder), True
                except _FAILURES as error:
                    if not (problem_of(error) == FULL and self._make_room(folder)):
                        raise

        try:
            self._tend(folder, add)
        except _FAILURES as error:
            return replace(named, problem=problem_of(error)) if folders.is_in_reach(folder) else named
        about = newest.about
        assert about is not None
        return Elsewhere(named.path, now().isoformat(), about.content, about.erasure, about.key)

    def _make_room(self, folder: Path) -> bool:
        """Remove a damaged backup or else the oldest, but never the last good one."""
        own = self.own(folder)
        whole = [backup for backup in own if backup.is_whole()]
        spare = [*whole[1:], *(backup for backup in own if backup not in whole)]
        if spare:
            spare[-1].path.unlink()
        return bool(spare)

    def _clear_damaged(self) -> None:
        """Remove damaged files that a restore put aside, after 30 days or the next erasure or change of key."""
        label = damaged_label(self.snapshot.notes, self.snapshot.store.key)
        for path in self.folder.glob(f"{DAMAGED}*"):
            if label not in path.name or thinning.is_overdue(datetime.fromtimestamp(path.stat().st_mtime, UTC), now()):
                path.unlink()


def damaged_label(notes: dict[str, str], key: Key | None) -> str:
    """Give the part of a damaged file's name that says which erasure and key were the latest when it was put aside."""
    return f"-{notes.get(LAST_ERASURE, '')}-{fingerprint(key)}-"
