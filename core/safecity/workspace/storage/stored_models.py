"""The user's own models in the workspace or a project file, and the folders that hold them while there is no lock."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.models.checkpoint import SETTINGS, read_checkpoint
from safecity.models.folders import MemoryFolder
from safecity.workspace.storage.rows import Connection, put


def stamp_of(files: Mapping[str, bytes]) -> str:
    """Identify a model's files, so that the models can be listed without reading their weights."""
    stamp = hashlib.sha256()
    for name in sorted(files):
        stamp.update(files[name])
    return stamp.hexdigest()


def stamps(connection: Connection) -> dict[str, str]:
    """Give each stored model's stamp, by its name."""
    return dict(connection.execute("SELECT DISTINCT model, stamp FROM models ORDER BY model"))


def read(connection: Connection, name: str) -> MemoryFolder:
    """Read a model's files."""
    return MemoryFolder(name, dict(connection.execute("SELECT file, content FROM models WHERE model = ?", (name,))))


def write(connection: Connection, folder: MemoryFolder, stamp: str = "") -> None:
    """Write a model's files, in place of any model of its name. A copy is given the `stamp` of its original."""
    drop(connection, folder.name)
    stamp = stamp or stamp_of(folder.files)
    put(connection, "models", [(folder.name, file, stamp, content) for file, content in folder.files.items()])


def drop(connection: Connection, *names: str) -> None:
    """Remove some models."""
    connection.executemany("DELETE FROM models WHERE model = ?", [(name,) for name in names])


def trained_on(connection: Connection, name: str) -> Iterator[str]:
    """Name the stored models that learnt from a dataset."""
    for model, settings in connection.execute("SELECT model, content FROM models WHERE file = ?", (SETTINGS,)):
        with suppress(SafeCityError):
            if read_checkpoint(MemoryFolder(model, {SETTINGS: settings})).settings.trained_on == name:
                yield model


def private_folders(home: Path) -> Iterator[Path]:
    """List the folders of the models that were trained on the user's reports."""
    for settings in sorted(home.glob(f"models/*/{SETTINGS}")):
        with suppress(SafeCityError):
            # A link's target lies outside the data folder, and is not ours to erase.
            if read_checkpoint(settings.parent).settings.trained_on != "corpus" and not settings.parent.is_symlink():
                yield settings.parent
