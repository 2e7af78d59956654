"""Kept work at the command line: unlocking it, and a dataset given by `--dataset` in place of a FILE."""

import sys
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import typer

from safecity.cli.console import note
from safecity.errors import SafeCityError
from safecity.phrases import quoted

if TYPE_CHECKING:
    import pandas as pd

    from safecity.models.base import Model
    from safecity.models.checkpoint import Checkpoint
    from safecity.workspace.session import Session
    from safecity.workspace.store import Workspace

_opened: list["Workspace"] = []


def can_ask() -> bool:
    """Tell whether someone is there to answer."""
    return sys.stdin.isatty()


def ask_passphrase(prompt: str = "Passphrase or recovery key", *, twice: bool = False) -> str:
    """Ask for a passphrase without showing it; "" if no one is there."""
    return str(typer.prompt(prompt, hide_input=True, confirmation_prompt=twice, err=True)) if can_ask() else ""


def open_workspace() -> "Workspace":
    """Give the workspace, unlocked. Kept work that was never offered the lock takes the environment's passphrase."""
    from safecity.workspace.unlocking import given_passphrase, unlocked_workspace

    store = unlocked_workspace(ask_passphrase)
    # An encrypted file notices damage as it is read.
    if fault := store.lock.fault() if store.lock.exists else store.lock.plain.check(with_cache=False):
        if not fault.is_of_key:
            raise fault
        note(fault.with_hint)
    store.expire()
    _opened.append(store)
    if store.awaits_passphrase and store.datasets():
        if given_passphrase():
            set_passphrase(store)
        else:
            note("Your kept work is not encrypted; `safecity lock` sets a passphrase.")
    return store


def check_is_kept(store: "Workspace", name: str) -> None:
    """Raise `SafeCityError` unless a dataset of that name is kept."""
    if name not in (kept := store.datasets()):
        others = f"the kept ones are {quoted(kept)}" if kept else "keep one with `safecity keep`"
        raise SafeCityError(f"No dataset is kept as '{name}'; {others}.")


def settle_lock(store: "Workspace", otherwise: str = "") -> None:
    """Have a passphrase chosen, if this is the first thing to be kept. `otherwise` names a way to go without one."""
    if store.awaits_passphrase:
        set_passphrase(store, otherwise)


def set_passphrase(store: "Workspace", otherwise: str = "") -> None:
    """Lock kept work with the environment's passphrase or one that she types, and show its recovery key."""
    from safecity.workspace.unlocking import PASSPHRASE_VARIABLE, given_passphrase

    if not (passphrase := given_passphrase() or ask_passphrase("Choose a passphrase for your kept work", twice=True)):
        raise SafeCityError(f"To choose a passphrase, run this in a terminal or set {PASSPHRASE_VARIABLE}{otherwise}.")
    store.lock.create(passphrase)
    _opened.append(store)
    show_recovery_key(store, "Kept work is now encrypted.")


def back_up_opened() -> None:
    """Back up the kept work that this command has opened, if it has changed. The command does not fail with this."""
    while _opened:
        from safecity.workspace.storage.backups import tending

        try:
            tending.back_up(_opened.pop().lock)
        except SafeCityError as error:
            note(f"No backup could be made. {error}")


def show_recovery_key(store: "Workspace", news: str) -> None:
    """Show a new recovery key."""
    note(
        f"{news} Your recovery key is {store.lock.recovery_key}\n"
        "Print it, and put it away from this computer. Without it or the passphrase, no one can open your work."
    )


@dataclass(frozen=True)
class KeptDataset:
    """A kept dataset that a command runs on."""

    name: str

    @cached_property
    def session(self) -> "Session":
        """A session that has it open. The app still starts where the user left it."""
        from safecity.workspace.selection import DatasetId
        from safecity.workspace.session import Session
        from safecity.workspace.shelf import Shelf

        check_is_kept(store := open_workspace(), self.name)
        session = Session(Shelf(), store)
        session.current = DatasetId("kept", self.name)
        session.refresh()
        return session

    def read(self) -> "pd.DataFrame":
        """Give the reports as they stand, with her corrections as tags, and without those that she left out."""
        from safecity.reports.editing import as_they_stand
        from safecity.workspace.results.data import edited

        return as_they_stand(self.session.get(edited)).reset_index(drop=True)


def named_checkpoint(name: str, reports: object = None) -> "Checkpoint":
    """Find a model by name or folder. Kept work is unlocked once at most, whether for it or for the `reports`."""
    from safecity.models.registry import DEFAULT_MODEL
    from safecity.workspace.own_models import find_model

    if isinstance(reports, KeptDataset) and name == DEFAULT_MODEL != reports.session.model_name:
        note(
            f"The app uses what it learnt from this dataset's tags; for that, add --model {reports.session.model_name}."
        )
    offered = reports.session.checkpoints if isinstance(reports, KeptDataset) else {}
    return offered.get(name) or find_model(name, ask_passphrase)


def named_model(name: str, reports: object = None) -> "Model":
    """Load the model that `named_checkpoint` finds."""
    from safecity.models.registry import load_checkpoint

    return load_checkpoint(named_checkpoint(name, reports))
