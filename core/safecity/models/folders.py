"""Where a model's files are: in a folder on the disk, or in memory, for a model that must never lie there unlocked."""

from dataclasses import dataclass, field
from pathlib import Path

from safecity.messages import msg
from safecity.paths import atomic_write


@dataclass(frozen=True, eq=False)
class MemoryFolder:
    """A model's files in memory, with as much of `Path` as loading and training use."""

    name: str
    files: dict[str, bytes] = field(default_factory=dict, repr=False)

    @classmethod
    def copy_of(cls, folder: "Folder") -> "MemoryFolder":
        """Read a model's files into memory."""
        if isinstance(folder, MemoryFolder):
            return folder
        return cls(folder.name, {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()})

    def __truediv__(self, name: str) -> "MemoryFile":
        return MemoryFile(self, name)

    def __str__(self) -> str:
        return msg("your kept work ({model})", model=self.name)

    def iterdir(self) -> list["MemoryFile"]:
        """List the files."""
        return [self / name for name in self.files]

    def mkdir(self, *, parents: bool, exist_ok: bool) -> None:
        """Do nothing: it is there already."""


@dataclass(frozen=True)
class MemoryFile:
    """One file of a `MemoryFolder`."""

    folder: MemoryFolder
    name: str

    def read_bytes(self) -> bytes:
        """Give the content. Raises `FileNotFoundError` if there is none."""
        if self.name not in self.folder.files:
            raise FileNotFoundError(self.name)
        return self.folder.files[self.name]

    def read_text(self, encoding: str) -> str:
        """Give the content as text."""
        return self.read_bytes().decode(encoding)

    def unlink(self, *, missing_ok: bool = True) -> None:
        """Remove the file, if it is there."""
        self.folder.files.pop(self.name, None)


Folder = Path | MemoryFolder
File = Path | MemoryFile


def write_file(file: File, content: bytes | str) -> None:
    """Write one of a model's files, whole or not at all."""
    content = content.encode() if isinstance(content, str) else content
    if isinstance(file, MemoryFile):
        file.folder.files[file.name] = content
        return
    with atomic_write(file) as scratch:
        scratch.write_bytes(content)
