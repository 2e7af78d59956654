"""Where shipped and per-user files live, and how to write one safely."""

import os
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from safecity.errors import SafeCityError
from safecity.messages import msg

_STORE_PYTHON = "PythonSoftwareFoundation.Python"


def app_root() -> Path:
    """Give the folder that holds `dashboard`, `pages`, `assets` and `checkpoints`, in a wheel or a checkout."""
    package = Path(__file__).resolve().parent
    return package / "_app" if (package / "_app").is_dir() else package.parents[1]


def asset(name: str) -> Path:
    """Give the path of a shipped file."""
    return app_root() / "assets" / name


def file_stamps(files: Iterable[Path]) -> list[tuple[int, int]]:
    """Give the size and time of some files, by which a change to them shows."""
    return [(facts.st_size, facts.st_mtime_ns) for facts in map(Path.stat, files)]


@cache
def program_stamp() -> list[tuple[int, int]]:
    """Give the stamps of the program's code and assets, which change whenever it is updated or edited."""
    return file_stamps(sorted([*Path(__file__).parent.rglob("*.py"), *asset("").rglob("*.*")], key=str))


def home() -> Path:
    """Give the per-user data folder. It may not exist yet."""
    if chosen := os.environ.get("SAFECITY_HOME"):
        return Path(chosen).expanduser()
    usual = user_data_path("safecity", appauthor=False)
    return windows_home(usual, Path.home(), sys.base_prefix) if sys.platform == "win32" else usual


def windows_home(usual: Path, profile: Path, python: str) -> Path:
    """Give the data folder on Windows: the usual one, or one in her profile if the Microsoft Store's Python is used.

    That Python turns what is written to the usual folder aside into its own package, which is deleted along with it.
    Work that lies there is moved out.
    """
    safe = profile / ".safecity"
    is_from_store = _STORE_PYTHON in python
    if safe.exists():
        return safe
    if usual.exists() and not is_from_store:
        return usual
    at_risk = usual.parent.glob(f"Packages/{_STORE_PYTHON}*/LocalCache/Local/{usual.name}")
    newest = max(at_risk, key=lambda folder: folder.stat().st_mtime, default=None)
    # That Python sees both folders as one, so a store that its own lacks was kept by another Python.
    if newest and all((newest / store.name).exists() for store in usual.glob("*.sqlite")):
        try:
            return newest.rename(safe)
        except OSError:  # in use, or just moved by another program
            return safe if safe.exists() else newest
    return safe if is_from_store and not usual.exists() else usual


def private_folder(*parts: str) -> Path:
    """Give a folder under `home()`, made if needed, that only its owner can enter."""
    folder = home()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for part in parts:
        folder /= part
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def check_target(target: Path) -> None:
    """Raise `SafeCityError` if a file cannot be written there. Call it before slow work too."""
    if not target.parent.is_dir():
        raise SafeCityError(
            msg("There is no folder {folder} to write {file} in.", folder=target.parent, file=target.name)
        )
    if target.is_dir():
        raise SafeCityError(msg("{path} is a folder; give the name of a file.", path=target))


@contextmanager
def atomic_write(target: Path) -> Iterator[Path]:
    """Yield an owner-only scratch path that replaces `target` once the block succeeds.

    A link is followed. A pipe or a device, such as /dev/null, cannot be replaced, and is yielded itself.
    """
    check_target(target)
    if target.exists() and not target.is_file():
        yield target
        return
    real = target.resolve()
    scratch = real.with_name(f".{real.stem}-{secrets.token_hex(4)}{real.suffix}")
    try:
        scratch.touch(mode=0o600, exist_ok=False)
        try:
            yield scratch
            scratch.replace(real)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        if error.filename not in (None, str(scratch)):
            raise
        # Translators: {cause} is the computer's own explanation, such as "No space left on device".
        sentence = msg("{file} could not be written ({cause}); it is as it was.", file=target, cause=error.strerror)
        raise SafeCityError(sentence) from error
