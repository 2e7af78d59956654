"""Where a model's files are: in a folder on the disk, or in memory, for a model that must never lie there unlocked."""

from dataclasses import dataclass, field
from pathlib import Path

from safecity.messages import msg

Files = dict[str, bytes]
"""A model's files by name."""


@dataclass(frozen=True, eq=False)
class MemoryFolder:
    """A model's files in memory."""

    name: str
    files: Files = field(default_factory=dict, repr=False)

    @classmethod
    def copy_of(cls, folder: "Folder") -> "MemoryFolder":
        """Read a model's files into memory."""
        if isinstance(folder, MemoryFolder):
            return folder
        return cls(folder.name, {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()})

    def __str__(self) -> str:
        return msg("your kept work ({model})", model=self.name)


Folder = Path | MemoryFolder


def read_file(folder: Folder, name: str) -> bytes:
    """Read one of a model's files. Raises `OSError` or `KeyError` if it is not there."""
    return (folder / name).read_bytes() if isinstance(folder, Path) else folder.files[name]
