"""Opening kept work from a command or a program. The app asks each browser instead."""

import os
from collections.abc import Callable

from safecity.errors import SafeCityError
from safecity.workspace.store import Workspace

PASSPHRASE_VARIABLE = "SAFECITY_PASSPHRASE"
Ask = Callable[[], str]
"""Asks the user for her passphrase."""


def given_passphrase() -> str:
    """Give the passphrase in the environment, or ""."""
    return os.environ.get(PASSPHRASE_VARIABLE, "")


def unlocked_workspace(ask: Ask | None = None) -> Workspace:
    """Give the workspace, unlocked if it has a lock. Raises `SafeCityError` if the passphrase is missing or wrong."""
    store = Workspace()
    if store.lock.exists:
        if not (passphrase := given_passphrase() or (ask() if ask else "")):
            raise SafeCityError(f"Your kept work is locked; give its passphrase in {PASSPHRASE_VARIABLE}.")
        store.lock.unlock(passphrase)
    return store
