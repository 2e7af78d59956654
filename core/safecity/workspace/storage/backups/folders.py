"""The other folders that she has named for backups, such as USB sticks, and how each stood when it was last reached.

The list is not encrypted, since it is needed when the store cannot be read.
"""

import errno
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import NOTHING, Message, msg
from safecity.phrases import listed, sentences
from safecity.workspace.storage import files
from safecity.workspace.storage.backups import archives
from safecity.workspace.storage.database import TOO_NEW, TooNew
from safecity.workspace.storage.files import BACKUPS, FileFault

SUBFOLDER = "SafeCity backups"
"""Made once, in the folder that she names. Where it is absent, the stick is out or another one has its place."""
EXAMPLES = listed(["E:\\", "/Volumes/STICK"], either=True)
FULL = "full"
_CODES: dict[type, str] = {archives.BadCopy: "bad copy", TooNew: "too new", FileFault: "damaged work"}
_LIST = "elsewhere.json"
_MOUNTED_UNDER = ("/Volumes/", "/media/", "/run/media/")


def problem_of(error: BaseException) -> str:
    """Give what is stored of a failure: a code, or the system's own reason. A sentence would stay in one language."""
    if getattr(error, "errno", None) == errno.ENOSPC:
        return FULL
    if code := _CODES.get(type(error)):
        return code
    return problem_of(error.__cause__) if error.__cause__ else str(getattr(error, "strerror", error))


def problem_in_words(problem: str, folder: Path) -> Message:
    """Word what `problem_of` gave."""
    known = {
        FULL: msg("The disk of {folder} is full.", folder=folder),
        "bad copy": msg("The copy in {folder} came out damaged. Its disk may be failing.", folder=folder),
        "too new": TOO_NEW,
        "damaged work": msg("Your kept work is damaged. Restore it first."),
    }
    return known.get(problem) or msg("Nothing can be written in {folder} ({cause}).", folder=folder, cause=problem)


@dataclass(frozen=True)
class Elsewhere:
    """One such folder."""

    path: str
    copied: str = ""
    """When it was last brought up to date, in ISO 8601."""
    content: str = ""
    erasure: str = ""
    key: str = ""
    """These three are as in the `About` of its newest backup."""
    problem: str = ""
    """Why the last try failed, if the folder was there: see `problem_of`."""

    @property
    def trouble(self) -> Message:
        """The `problem` in words, if there is one."""
        return problem_in_words(self.problem, Path(self.path)) if self.problem else NOTHING

    def find(self, owner: str) -> Path | None:
        """Give the folder if it is in reach. A stick may have come back under another drive letter."""
        if is_in_reach(path := Path(self.path)):
            return path
        moved = (drive / SUBFOLDER for drive in drives())
        return next((each for each in moved if any(found.owner == owner for found in archives.in_folder(each))), None)


def is_in_reach(folder: Path) -> bool:
    """Tell whether a folder is there. A drive with nothing in it raises an error of its own on Windows."""
    with suppress(OSError):
        return folder.is_dir()
    return False


def named(home: Path) -> list[Elsewhere]:
    """List the folders. If the list is damaged there seem to be none, and Home asks for one."""
    with suppress(OSError, ValueError, TypeError):
        return [Elsewhere(**each) for each in json.loads((home / BACKUPS / _LIST).read_text("utf-8"))]
    return []


def save(home: Path, folders: Iterable[Elsewhere]) -> None:
    """Replace the list. Call it with the data folder's `turn`."""
    if (folders := list(folders)) != named(home):
        (home / BACKUPS).mkdir(mode=0o700, exist_ok=True)
        files.write(home / BACKUPS / _LIST, json.dumps([asdict(each) for each in folders]).encode())


def remember(home: Path, folder: Path) -> None:
    """Add a folder to the list, unless it is in it."""
    if str(folder) not in (each.path for each in named(home)):
        save(home, [*named(home), Elsewhere(str(folder))])


def as_typed(typed: str | Path) -> Path:
    """Read the path of a folder or a backup. Windows' Copy as path puts quotes around it."""
    path = Path(str(typed).strip().strip("\"'")).expanduser()
    # "E:" alone would mean the current folder of that drive.
    path = Path(f"{path}/") if path.drive and not path.root else path
    if not path.is_absolute():
        raise SafeCityError(msg("Give the folder's whole path, such as {examples}.", examples=EXAMPLES))
    return path.resolve()


def prepare(home: Path, typed: str | Path) -> Path:
    """Make the backups' own folder inside one that she names, and give it."""
    if not is_in_reach(folder := as_typed(typed)):
        raise SafeCityError(
            sentences(msg("There is no folder {folder}.", folder=folder), msg("Is the USB stick plugged in?"))
        )
    if folder.is_relative_to(home.resolve()):
        raise SafeCityError(msg("That is inside the data folder, and would be lost with it. Choose a USB stick."))
    folder = folder if folder.name == SUBFOLDER else folder / SUBFOLDER
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise SafeCityError(problem_in_words(problem_of(error), folder.parent)) from error
    return folder


def shares_a_disk(home: Path, folder: Path) -> bool:
    """Tell whether a folder would be lost with the data folder's disk."""
    with suppress(OSError):
        return home.stat().st_dev == folder.stat().st_dev
    return False


def drives() -> list[Path]:
    """List the sticks and other removable disks that are plugged in."""
    import psutil

    return [
        Path(each.mountpoint)
        for each in psutil.disk_partitions()
        if "removable" in each.opts or each.mountpoint.startswith(_MOUNTED_UNDER)
    ]
