"""What goes into a backup: the work in the data folder, without cached results."""

import hmac
from functools import cached_property

from safecity.models.checkpoint import read_checkpoint
from safecity.models.folders import MemoryFolder
from safecity.workspace.storage import rows, stored_datasets, stored_models
from safecity.workspace.storage.access import Access
from safecity.workspace.storage.backups import archives
from safecity.workspace.storage.backups.archives import About, Backup, Reason
from safecity.workspace.storage.backups.erasures import Present
from safecity.workspace.storage.database import Database, fingerprint
from safecity.workspace.storage.rows import CORPUS_NAME
from safecity.workspace.updates import history

_REVISIONS = "SELECT dataset, content FROM parts WHERE part = 'revision' ORDER BY 1"
_EDITS = "SELECT * FROM edits ORDER BY 1, 2, 3"


class Snapshot(Present):
    """The work at one moment, as a backup needs to know it. Making one reads no reports and no weights.

    Raises `SafeCityError` if the work is locked or cannot be read.
    """

    def __init__(self, access: Access) -> None:
        self.access = access
        self.keys = access.keys
        store = access.kept
        with store.reading() as connection:
            notes = rows.notes(connection)
            stamps = stored_models.stamps(connection)
            work = [connection.execute(query).fetchall() for query in (_REVISIONS, _EDITS)]
        work.append(access.plain.select(_EDITS) if store.key else [])
        outside = () if store.key else stored_models.private_folders(access.folder)
        self._model_folders = {each: read_checkpoint(each).digest for each in outside}
        """With no lock, her own models lie in folders. Each is given with its digest, which serves as its stamp."""
        super().__init__(store, notes, sorted([*stamps.values(), *self._model_folders.values()]))
        self.digest = self._token(repr((work, self.models, sorted(notes.items()))))
        self.is_empty = not (any(work) or self.models)

    def about(self, reason: str, copy: Database, content: str) -> About:
        """Describe a copy that every erasure up to this look has reached."""
        key = fingerprint(self.store.key)
        stamps = copy.read(stored_models.stamps) or {}
        former_keys = sorted(self.keys.keys() - {key, ""})
        models = list(map(self._token, stamps.values()))
        return About(reason, key, former_keys, content, self.erasure, self.line, models)

    def is_ahead_of(self, about: About) -> bool:
        """Tell whether a backup may hold what has gone for good, or opens with a key that she has replaced."""
        lacks_a_model = about.reason != Reason.DELETED and not set(about.models) <= set(map(self._token, self.models))
        return lacks_a_model or (about.erasure, about.key) != (self.erasure, fingerprint(self.store.key))

    def owns(self, backup: Backup, owner: str) -> bool:
        """Tell whether a backup is of this work. A colleague's may lie in the same folder, and is never touched."""
        return backup.about.key in self.keys if backup.about and backup.is_encrypted else backup.owner == owner

    @cached_property
    def key_file(self) -> bytes:
        """The file that opens the present key with her passphrase; nothing if there is no sound one."""
        return archives.key_file_for(self.store.key, self.access.folder, archives.local(self.access.folder))

    def copy_into(self, target: Database, only: str | None = None) -> None:
        """Copy all the work, or `only` one dataset with the models trained on it."""
        copy_store(self.store, target, self.notes, only)
        with target.writing() as connection:
            if only:
                # Its updates' 30 days would end before this backup's do.
                stored_datasets.change(connection, only, history.made_final)
            elif self.store.key:
                rows.replace_edits(connection, CORPUS_NAME, self.access.plain.read(rows.read_edits) or {})
            for folder, stamp in self._model_folders.items():
                if only in (None, read_checkpoint(folder).settings.trained_on):
                    stored_models.write(connection, MemoryFolder.copy_of(folder), stamp)
        if only:
            target.scrub()

    def _token(self, text: str) -> str:
        """Hash a text under the store's key. Tokens lie outside the lock, and no guess may be tested against one."""
        secret = self.store.key.secret if self.store.key else ""
        return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()[:24]


def copy_store(source: Database, target: Database, notes: dict[str, str], only: str | None = None) -> None:
    """Copy a store's work into a new file with some `notes`. The new file holds no scrap of any deleted row."""
    # All is read before any is written, since she cannot save while it is being read.
    with source.reading() as connection:
        names = [name for name in rows.dataset_names(connection) if only in (None, name)]
        datasets = {name: rows.of_dataset(connection, name) for name in names}
        wanted = stored_models.stamps(connection) if only is None else stored_models.trained_on(connection, only)
        query = "SELECT * FROM models WHERE model = ?"
        models = [row for model in list(wanted) for row in connection.execute(query, (model,))]
        corpus_edits = rows.read_edits(connection) if only is None else {}
    with target.writing() as connection:
        for name, own in datasets.items():
            rows.put_dataset(connection, name, own)
        rows.put(connection, "models", models)
        rows.put_notes(connection, notes)
        rows.write_edits(connection, CORPUS_NAME, corpus_edits)
