"""What a click on the icon does: find the app or start it, and open the browser."""

import os
import platform
import subprocess
import sys
import time
import traceback
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout

from safecity.desktop import linux, running, window, wording
from safecity.hosting import FILE_VARIABLE, SHARED_VARIABLE
from safecity.messages import Message
from safecity.paths import home

_SECONDS_TO_START = 600
"""The first start on an old laptop, with an antivirus tool reading every file, can take minutes."""
_LARGEST_LOG = 2**20


def open_app() -> bool:
    """Open the app in the browser, and tell whether that worked."""
    return _once(wording.STARTING, wording.NOT_STARTED, lambda: _address(Path(sys.executable)))


def install_and_open() -> bool:
    """Install this copy on Linux, and then open the installed one."""
    return _once(wording.INSTALLING, wording.NOT_INSTALLED, lambda: _address(linux.install(Path(sys.prefix))))


def _once(doing: Message, failure: Message, start: Callable[[], str]) -> bool:
    """Start behind a splash. A click while that shows does nothing more, and a failure gets one sentence."""
    try:
        log = running.log()
        turn = FileLock(running.file("starting.lock"), thread_local=False)
        turn.acquire(timeout=0)
    except Timeout:
        return True
    except OSError:
        window.tell(wording.NO_FOLDER, str(home()))
        return False

    def start_and_browse() -> str | None:
        try:
            address = start()
        finally:
            turn.release()
        return None if webbrowser.open(address) else address

    try:
        unopened = window.while_showing(doing, start_and_browse)
    except Exception:
        # This process reads no story, so its errors can be logged whole.
        with suppress(OSError):
            _note(traceback.format_exc())
        window.tell(failure, str(log), log)
        return False
    if unopened:
        window.tell(wording.NO_BROWSER, unopened)
    return True


def _address(python: Path) -> str:
    """Give the running app's address. One that is stopping is waited for, and then another is started."""
    server = None
    deadline = time.monotonic() + _SECONDS_TO_START
    while time.monotonic() < deadline:
        if not server and not running.is_alive():
            server = _start(python)
        if address := running.address():
            return address
        if server and server.poll() is not None:
            raise ChildProcessError(f"The app ended with code {server.returncode} before it was ready.")
        time.sleep(0.1)
    if server:
        server.kill()
    raise TimeoutError(f"The app was not ready after {_SECONDS_TO_START} seconds.")


def _start(python: Path) -> "subprocess.Popen[bytes]":
    if running.log().exists() and running.log().stat().st_size > _LARGEST_LOG:
        running.log().unlink()
    _note(f"Starting version {version('safecity-explorer')} on {platform.platform()}")
    # Settings that were meant for another program must not open this one to the network.
    foreign = ("PYTHON", "STREAMLIT_", SHARED_VARIABLE, FILE_VARIABLE)
    variables = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    # With python.exe and a console that has no window, whatever the app starts shows none either.
    program = python.with_name(python.name.replace("pythonw", "python"))
    with running.log().open("ab") as log:
        return subprocess.Popen(
            [program, "-I", "-u", "-X", "utf8", "-m", "safecity.desktop.server"],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=Path.home(),
            env=variables,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )


def _note(words: str) -> None:
    with running.log().open("a", encoding="utf-8") as log:
        print(f"{datetime.now():%Y-%m-%d %H:%M:%S} {words}", file=log)
