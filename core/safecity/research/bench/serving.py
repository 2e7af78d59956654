"""A Streamlit app on a free loopback port, and the browser that drives it. The browser tests use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.paths import app_root

HOME_SCRIPT = app_root() / "dashboard" / "Home.py"


def find_chromium() -> str | None:
    """Find a Chromium to drive, if there is one."""
    # The headless shell draws no window around a page, and so takes much less time.
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def run_command(script: Path = HOME_SCRIPT) -> list[str]:
    """Give the command that serves a Streamlit script."""
    return [sys.executable, "-m", "streamlit", "run", str(script)]


@contextmanager
def server(home: Path, *, command: Sequence[str] = (), **environment: str) -> Iterator[str]:
    """Run the app, and yield its address. It sees no data but that in `home`, and logs to `server.log` beside it."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = int(environment.get("STREAMLIT_SERVER_PORT", probe.getsockname()[1]))
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SAFECITY_")}
    settings = {"SAFECITY_HOME": str(home), "STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_HEADLESS": "true"}
    console = home.parent / "server.log"
    with console.open("a") as log:
        variables = inherited | settings | environment
        process = subprocess.Popen(command or run_command(), env=variables, stdout=log, stderr=log, cwd=home.parent)
    try:
        while not _listens(port):
            if process.poll() is not None:
                raise SafeCityError(f"The app did not start: {console.read_text()}")
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
