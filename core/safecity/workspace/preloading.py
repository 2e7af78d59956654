"""Work that is done before it is asked for: what Home needs while the browser starts, and then what comes next."""

import gc
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module

from safecity.hosting import FILE_VARIABLE
from safecity.workspace.jobs import Job

# At the usual 700, collections take a third of the time to open a large dataset.
gc.set_threshold(20_000)

IMPORTING = threading.Lock()
"""Two threads that import modules which import each other can be handed half-made ones."""
LATER_LIBRARIES = ("scipy.stats", "folium.plugins", "sklearn.cluster", "sklearn.manifold")
"""The Map and Themes would wait for these. Not streamlit_folium, whose files are served only if a page imports it."""
_USUAL_TURN_SECONDS = sys.getswitchinterval()
_TURN_SECONDS = 0.0002
"""At Python's usual 5 ms, the server would wait that long at each step of sending the browser its files."""


@cache
def preload(*, shared: bool) -> Job[None]:
    """Start on what Home needs, once. It asks no model, and any fault is left for the page to meet and explain."""
    return Job(lambda _: _load(shared=shared))


@cache
def import_ahead() -> Job[None]:
    """Start to import the `LATER_LIBRARIES`, once. No other job may be importing meanwhile."""

    def import_all(_: object) -> None:
        with _in_short_turns(), IMPORTING:
            for name in LATER_LIBRARIES:
                import_module(name)

    return Job(import_all)


def wait_for_imports() -> None:
    """Return when nothing is being imported ahead."""
    with IMPORTING:
        pass


@contextmanager
def _in_short_turns() -> Iterator[None]:
    sys.setswitchinterval(_TURN_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(_USUAL_TURN_SECONDS)


@_in_short_turns()
def _load(*, shared: bool) -> None:
    with IMPORTING:
        from safecity.translations import offered
        from safecity.workspace.handover import HANDOVER
        from safecity.workspace.results import data
        from safecity.workspace.session import Session
        from safecity.workspace.shelf import SHELF

    offered.language(offered.starting_code([], remembered=not shared))
    if not (os.environ.get(FILE_VARIABLE) or HANDOVER.upload):
        Session(SHELF, shared=shared).get(data.assessment)
