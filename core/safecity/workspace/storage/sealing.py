"""Moving kept datasets and the models trained on them behind the lock.

Each is first committed to the locked file and only then erased outside it, so a kill leaves at worst two copies, and
the next unlocking finishes the move.
"""

import shutil
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.folders import MemoryFolder
from safecity.phrases import unused_name
from safecity.workspace.storage import rows, stored_models
from safecity.workspace.storage.database import Database
from safecity.workspace.storage.rows import CORPUS_NAME, Connection, dataset_names

_ERASING = "erasing"
"""The folder to which a model is moved in one step, before its files are erased one by one."""


def seal(plain: Database, locked: Database) -> None:
    """Leave nothing of the user's reports outside the locked file."""
    if plain.read(dataset_names):
        with plain.writing() as source:
            with locked.writing() as target:
                for name in dataset_names(source):
                    if rows.revision(target, name) != rows.revision(source, name):
                        own = rows.of_dataset(source, name, with_cache=True)
                        rows.put_dataset(target, unused_name(name, dataset_names(target)), own)
            source.execute("DELETE FROM datasets WHERE name != ?", (CORPUS_NAME,))
        plain.scrub()
    erasing = plain.path.with_name(_ERASING)
    try:
        _erase(erasing)
        for folder in stored_models.private_folders(plain.path.parent):
            with locked.writing() as target:
                _copy_model(folder, target)
            _erase(folder.replace(erasing))
    except OSError as error:
        raise SafeCityError(
            msg("{file} could not be encrypted ({cause}).", file=error.filename, cause=error.strerror)
        ) from error


def _copy_model(folder: Path, target: Connection) -> None:
    files = MemoryFolder.copy_of(folder).files
    there = stored_models.stamps(target)
    if there.get(folder.name) != stored_models.stamp_of(files):
        stored_models.write(target, MemoryFolder(unused_name(folder.name, there, "{}-{}"), files))


def _erase(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
