"""The process that the launcher starts: the app, until it is asked to stop or has had no tab for an hour."""

import atexit
import os
import signal
import socket
import threading
import time
from importlib import import_module

import psutil

from safecity.cli.dashboard import dashboard
from safecity.desktop import running
from safecity.hosting import DESKTOP_VARIABLE
from safecity.logs import log_only_places

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8531
IDLE_VARIABLE = "SAFECITY_IDLE_MINUTES"
_IDLE_MINUTES = 60
"""As long as Streamlit holds the work of a tab that has gone, so stopping loses nothing more."""
_SECONDS_BETWEEN_LOOKS = 5
_NEEDED_AT_ONCE = ("safecity.workspace.session", "onnxruntime", "tokenizers")


def free_port(usual: int = USUAL_PORT) -> int:
    """Give the usual port, under which the browser remembers her settings, or any other if that is busy."""
    try:
        probe = socket.create_server((LOOPBACK, 0 if _listens(usual) else usual))
    except OSError:
        probe = socket.create_server((LOOPBACK, 0))
    with probe:
        return int(probe.getsockname()[1])


def _listens(port: int) -> bool:
    """Windows lets a program bind to loopback on a port that another has on every address, so binding is no test."""
    with socket.socket() as probe:
        probe.settimeout(0.2)
        return probe.connect_ex((LOOPBACK, port)) == 0


def _has_tab(port: int) -> bool:
    """Every open tab holds a connection."""
    connections = psutil.Process().net_connections("tcp")
    return any(each.status == psutil.CONN_ESTABLISHED and each.laddr.port == port for each in connections)


def _watch(port: int, idle_seconds: float) -> None:
    while not _listens(port):
        time.sleep(0.1)
    log_only_places(running.log())
    running.announce(f"http://{LOOPBACK}:{port}")
    # Seconds are counted and not read from a clock, so that a laptop's sleep is none of them.
    idle = 0
    while running.is_wanted() and idle < idle_seconds:
        time.sleep(1)
        idle += 1
        if idle % _SECONDS_BETWEEN_LOOKS == 0 and _has_tab(port):
            idle = 0
    running.ask_to_stop()
    time.sleep(1)  # for the page that says so to reach the browser
    signal.raise_signal(signal.SIGTERM)
    time.sleep(running.SECONDS_TO_STOP)
    os._exit(1)


def main() -> None:
    """Run the app."""
    (life := running.life()).acquire(timeout=10)
    atexit.register(life.release)  # registered first, it runs after the last backup
    os.environ[DESKTOP_VARIABLE] = "1"
    idle_seconds = 60 * float(os.environ.get(IDLE_VARIABLE) or _IDLE_MINUTES)
    # A missing or blocked library is then a failure to start, and not a broken page.
    for name in _NEEDED_AT_ONCE:
        import_module(name)
    port = free_port()
    threading.Thread(target=_watch, args=(port, idle_seconds), daemon=True).start()
    dashboard(port=port, browser=False)


if __name__ == "__main__":
    main()
