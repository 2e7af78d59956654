"""A process that imports the libraries and loads the model once, and forks an app for each line of variables it reads.

That spares each server several seconds. A fork has seen no data folder and drawn no page.
"""

import gc
import json
import os
import pkgutil
import signal
import sys
import threading
from importlib import import_module
from pathlib import Path

from streamlit.web.cli import main as streamlit

import safecity
from safecity.research.bench.serving import HOME_SCRIPT
from safecity.workspace.jobs import THREAD_NAME
from safecity.workspace.preloading import LATER_LIBRARIES
from safecity.workspace.results import data
from safecity.workspace.session import Session
from safecity.workspace.shelf import SHELF

# Not the dashboard: streamlit_folium's files are served only if a running app imports it.
_PARTS = ("analysis", "drafting", "explainers", "exports", "intake", "sharing", "workspace")


def warm_up():
    packages = [import_module(f"safecity.{name}") for name in _PARTS]
    modules = [each.name for at in packages for each in pkgutil.walk_packages(at.__path__, f"{at.__name__}.")]
    for name in (*LATER_LIBRARIES, *modules):
        import_module(name)
    safecity.explain("A man stared.")
    Session(SHELF, shared=True).wait_for(data.scores)
    # A fork has none of the threads, so none may be at work.
    for thread in threading.enumerate():
        if thread.name == THREAD_NAME:
            thread.join()
    gc.freeze()


def become_app(variables):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.environ.update(variables)
    os.chdir(Path(variables["SAFECITY_HOME"]).parent)
    with Path("server.log").open("a") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    streamlit(["run", str(HOME_SCRIPT)])


if __name__ == "__main__":
    warm_up()
    signal.signal(signal.SIGCHLD, lambda *_: os.wait())
    for line in sys.stdin:
        if not (fork := os.fork()):
            become_app(json.loads(line))
        print(fork, flush=True)
