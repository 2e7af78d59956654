"""Moving kept datasets and the models trained on them behind the lock.

Each is first committed to the locked file and only then erased outside it, so a kill leaves at worst two copies, and
the next unlocking finishes the move.
"""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.checkpoint import SETTINGS, read_checkpoint
from safecity.models.folders import MemoryFolder
from safecity.phrases import unused_name
from safecity.workspace.storage import rows, stored_datasets
from safecity.workspace.storage.database import CORPUS_NAME, Connection, Database

_ERASING = "erasing"
"""The folder to which a model is moved in one step, before its files are erased one by one."""


def seal(plain: Database, locked: Database) -> None:
    """Leave nothing of the user's reports outside the locked file."""
    if plain.select("SELECT 1 FROM datasets WHERE name != ?", CORPUS_NAME):
        with plain.writing() as source:
            with locked.writing() as target:
                for name in stored_datasets.dataset_names(source):
                    _copy_dataset(source, target, name)
            source.execute("DELETE FROM datasets WHERE name != ?", (CORPUS_NAME,))
        plain.scrub()
    erasing = plain.path.with_name(_ERASING)
    try:
        _erase(erasing)
        for folder in private_folders(plain.path.parent):
            with locked.writing() as target:
                _copy_model(folder, target)
            _erase(folder.replace(erasing))
    except OSError as error:
        raise SafeCityError(
            msg("{file} could not be encrypted ({cause}).", file=error.filename, cause=error.strerror)
        ) from error


def _copy_dataset(source: Connection, target: Connection, name: str) -> None:
    if stored_datasets.revision(target, name) == stored_datasets.revision(source, name):
        return
    own = rows.of_dataset(source, name, with_cache=True)
    rows.put_dataset(target, unused_name(name, stored_datasets.dataset_names(target)), own)


def private_folders(home: Path) -> Iterator[Path]:
    """List the folders of the models that were trained on the user's reports."""
    for settings in sorted(home.glob(f"models/*/{SETTINGS}")):
        with suppress(SafeCityError):
            # A link's target lies outside the data folder, and is not ours to erase.
            if read_checkpoint(settings.parent).settings.trained_on != "corpus" and not settings.parent.is_symlink():
                yield settings.parent


def _copy_model(folder: Path, target: Connection) -> None:
    files = MemoryFolder.copy_of(folder).files
    there = dict(target.execute(stored_datasets.MODEL_STAMPS))
    if there.get(folder.name) != stored_datasets.model_stamp(files):
        stored_datasets.write_model(target, MemoryFolder(unused_name(folder.name, there, "{}-{}"), files))


def _erase(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
