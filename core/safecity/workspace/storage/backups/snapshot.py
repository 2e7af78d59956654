"""What goes into a backup: the work in the data folder, without cached results."""

from __future__ import annotations

import hmac
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from safecity.models.checkpoint import read_checkpoint
from safecity.models.folders import MemoryFolder
from safecity.workspace.storage import rows, stored_datasets, stored_models
from safecity.workspace.storage.access import Access
from safecity.workspace.storage.backups import archives
from safecity.workspace.storage.backups.archives import About, Backup, Reason
from safecity.workspace.storage.backups.erasures import LAST_ERASURE, LINEAGE, Present
from safecity.workspace.storage.database import Database, fingerprint
from safecity.workspace.storage.stored_datasets import dataset_names
from safecity.workspace.updates import history

_REVISIONS = "SELECT dataset, content FROM parts WHERE part = 'revision' ORDER BY 1"
_EDITS = "SELECT * FROM edits ORDER BY 1, 2, 3"


@dataclass(frozen=True)
class Snapshot:
    """The work at one moment, as a backup needs to know it. Making one reads no reports and no weights."""

    access: Access
    present: Present
    keys: archives.Keys
    digest: str
    is_empty: bool
    model_folders: dict[Path, str]
    """With no lock, her own models lie in folders. Each is given with its digest, which serves as its stamp."""

    @classmethod
    def of(cls, access: Access) -> Snapshot:
        """Look at the work. Raises `SafeCityError` if it is locked or cannot be read."""
        store = access.kept
        with store.reading() as connection:
            notes, stamps = rows.of_notes(connection), stored_models.stamps(connection)
            work = [connection.execute(query).fetchall() for query in (_REVISIONS, _EDITS)]
        work.append(access.plain.select(_EDITS) if store.key else [])
        outside = () if store.key else stored_models.private_folders(access.folder)
        folders = {each: read_checkpoint(each).digest for each in outside}
        models = sorted([*stamps.values(), *folders.values()])
        digest = _token(store, repr((work, models, sorted(notes.items()))))
        return cls(access, Present(store, notes, models), access.keys, digest, not (any(work) or models), folders)

    @property
    def store(self) -> Database:
        """The file of kept work."""
        return self.present.store

    def about(self, reason: str, database: Database, content: str | None = None) -> About:
        """Describe a copy that every erasure up to this look has reached."""
        key, notes = fingerprint(self.store.key), self.present.notes
        return About(
            reason,
            key,
            former_keys=sorted(self.keys.keys() - {key, ""}),
            content=self.digest if content is None else content,
            erasure=notes.get(LAST_ERASURE, ""),
            line=notes.get(LINEAGE, ""),
            models=[_token(self.store, stamp) for _, stamp in database.select(stored_models.STAMPS)],
        )

    def is_ahead_of(self, about: About) -> bool:
        """Tell whether a backup may hold what has gone for good, or opens with a key that she has replaced."""
        models = {_token(self.store, stamp) for stamp in self.present.models}
        return (
            about.erasure != self.present.notes.get(LAST_ERASURE, "")
            or about.key != fingerprint(self.store.key)
            or (about.reason != Reason.DELETED and not models.issuperset(about.models))
        )

    def owns(self, backup: Backup, owner: str) -> bool:
        """Tell whether a backup is of this work. A colleague's may lie in the same folder, and is never touched."""
        return backup.about.key in self.keys if backup.about and backup.is_encrypted else backup.owner == owner

    @cached_property
    def key_file(self) -> bytes:
        """The file that opens the present key with her passphrase; nothing if there is no sound one."""
        return archives.key_file_for(self.store.key, self.access.folder, archives.local(self.access.folder))

    def copy_into(self, target: Database, only: str | None = None) -> None:
        """Copy all the work, or `only` one dataset with the models trained on it."""
        copy_store(self.store, target, only)
        with target.writing() as connection:
            if only:
                # Its updates' 30 days would end before this backup's do.
                stored_datasets.change(connection, only, history.made_final)
            for folder, stamp in self.model_folders.items():
                if only in (None, read_checkpoint(folder).settings.trained_on):
                    files = MemoryFolder.copy_of(folder).files
                    rows.put(connection, "models", [(folder.name, file, stamp, files[file]) for file in files])
            if only is None and self.store.key and self.access.plain.path.exists():
                with self.access.plain.reading() as plain:
                    rows.put_edits(connection, rows.of_edits(plain))
        if only:
            target.scrub()


def copy_store(source: Database, target: Database, only: str | None = None) -> None:
    """Copy a store into a new file, which so holds no scrap of any deleted row."""
    # All is read before any is written, since she cannot save while it is being read.
    with source.reading() as connection:
        names = [name for name in dataset_names(connection) if only in (None, name)]
        datasets = {name: rows.of_dataset(connection, name) for name in names}
        wanted = stored_models.stamps(connection) if only is None else stored_models.trained_on(connection, only)
        query = "SELECT * FROM models WHERE model = ?"
        models = [row for model in list(wanted) for row in connection.execute(query, (model,))]
        notes, corpus_edits = rows.of_notes(connection), rows.of_edits(connection) if only is None else []
    with target.writing() as connection:
        for name, own in datasets.items():
            rows.put_dataset(connection, name, own)
        rows.put(connection, "models", models)
        rows.put_notes(connection, notes)
        rows.put_edits(connection, corpus_edits)


def _token(store: Database, text: str) -> str:
    """Hash a text under the store's key. Tokens lie outside the lock, and no guess may be tested against one."""
    return hmac.new(store.key.secret.encode() if store.key else b"", text.encode(), "sha256").hexdigest()[:24]
