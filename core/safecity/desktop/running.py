"""The one running app of a data folder. It holds a lock while it lives, and stops when its address file is removed."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from safecity.paths import atomic_write, home, private_folder

SECONDS_TO_STOP = 60
"""How long its last backup may take."""


def file(name: str) -> Path:
    """Give the path of one of the launcher's files, none of which holds a story."""
    return private_folder("launcher") / name


def log() -> Path:
    """Give the path of the log."""
    return file("log.txt")


def life() -> FileLock:
    """Give the lock that the app holds. The system frees it however the app ends."""
    return FileLock(file("running.lock"))


def is_alive() -> bool:
    """Tell whether the app is starting, running or stopping."""
    try:
        with life().acquire(timeout=0):
            file("address.txt").unlink(missing_ok=True)  # left by a crash or a power cut
            return False
    except Timeout:
        return True


def announce(where: str) -> None:
    """Say where the app answers."""
    with atomic_write(file("address.txt")) as scratch:
        scratch.write_text(where, "utf-8")


def address() -> str | None:
    """Give where the app answers; None before it is ready, and once it has been asked to stop."""
    with suppress(FileNotFoundError, PermissionError):  # Windows refuses a file that is being removed
        return file("address.txt").read_text("utf-8")
    return None


def is_wanted() -> bool:
    """Tell the app that has announced itself whether to go on."""
    return (home() / "launcher" / "address.txt").exists()


def ask_to_stop() -> None:
    """Have the app make its last backup and end."""
    file("address.txt").unlink(missing_ok=True)


def stop() -> bool:
    """Stop the app if it runs, and tell whether it has ended."""
    deadline = time.monotonic() + SECONDS_TO_STOP + 10
    while home().exists() and is_alive():
        if time.monotonic() > deadline:
            return False
        with suppress(PermissionError):
            ask_to_stop()
        time.sleep(0.2)
    return True
