"""Importing the library and reading the dataset that the app will open, while the browser is still starting."""

import gc
import os
import sys
import threading
from functools import cache

from safecity.hosting import FILE_VARIABLE
from safecity.workspace.jobs import Job

# At the usual 700, collections take a third of the time to open a large dataset.
gc.set_threshold(20_000)

IMPORTING = threading.Lock()
"""Two threads that import modules which import each other can be handed half-made ones."""
_TURN_SECONDS = 0.0002
"""At Python's usual 5 ms, the server would wait that long at each step of sending the browser its files."""


@cache
def preload(*, shared: bool) -> Job[None]:
    """Start on what Home needs, once. It asks no model, and any fault is left for the page to meet and explain."""
    return Job(lambda _: _load(shared=shared))


def _load(*, shared: bool) -> None:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_TURN_SECONDS)
    try:
        with IMPORTING:
            from safecity.translations import offered
            from safecity.workspace.handover import HANDOVER
            from safecity.workspace.results import data
            from safecity.workspace.session import Session
            from safecity.workspace.shelf import SHELF

        offered.language(offered.starting_code([], remembered=not shared))
        if not (os.environ.get(FILE_VARIABLE) or HANDOVER.upload):
            Session(SHELF, shared=shared).get(data.assessment)
    finally:
        sys.setswitchinterval(usual)
