"""`safecity lock`, `safecity backup` and `safecity restore`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from safecity.cli import workspace
from safecity.cli.console import note
from safecity.cli.workspace import ask_passphrase, open_workspace, set_passphrase, show_recovery_key
from safecity.errors import SafeCityError

if TYPE_CHECKING:
    from safecity.workspace.storage.backups.archives import Backup
    from safecity.workspace.storage.lock import Lock


def lock() -> None:
    """Set a passphrase on kept work, or change it. A new passphrase comes with a new recovery key."""
    from safecity.workspace.storage import wording
    from safecity.workspace.storage.backups import folders
    from safecity.workspace.store import Workspace

    store = Workspace()
    if not store.lock.exists:
        set_passphrase(store)
    elif not workspace.can_ask():
        raise SafeCityError("Kept work has a passphrase already; to change it, run this in a terminal or use the app.")
    else:
        store.lock.unlock(present := ask_passphrase())
        store.lock.change_passphrase(present, ask_passphrase("New passphrase", twice=True))
        show_recovery_key(store, "The passphrase is changed, and the old recovery key no longer works.")
    if folders.named(store.lock.folder) and (reminder := wording.reminder(store.lock.folder)):
        note(reminder)


def backup(
    to: Annotated[Path | None, typer.Option(help="Keep backups in this folder too, such as a USB stick.")] = None,
    stop: Annotated[Path | None, typer.Option(help="Stop using this folder, and remove its backups.")] = None,
    unencrypted: Annotated[
        bool, typer.Option("--unencrypted", help="With --to and no passphrase: accept a copy that anyone can read.")
    ] = False,
) -> None:
    """Back up kept work now. The app and the other commands also do that by themselves."""
    from safecity.workspace.storage import wording
    from safecity.workspace.storage.backups import folders, tending

    lock = open_workspace().lock
    if stop and not tending.drop_folder(lock, stop.absolute()):
        note(f"{stop} is out of reach, so its backups stay there, and no erasure will reach them.")
    if to:
        tending.add_folder(lock, to.absolute(), unencrypted=unencrypted)
    if not (newest := tending.back_up(lock)):
        raise SafeCityError("Nothing is kept yet, so there is nothing to back up.")
    typer.echo(f"Your work as it stands is in {newest.path}.")
    for each in (named := folders.named(lock.folder)):
        away = "" if each.find(newest.owner) else " It is out of reach now."
        typer.echo(f"{each.path}: {wording.standing(lock.folder, each)}{away}")
    if any(each.problem for each in named):
        raise typer.Exit(1)
    if not named:
        note(f"{wording.NOWHERE_ELSE} Name its folder with --to.")


def restore(
    which: Annotated[
        str | None, typer.Argument(help="A backup's number in the list, or its file.", show_default=False)
    ] = None,
    source: Annotated[Path | None, typer.Option("--from", help="List the backups in this folder instead.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask. With no number, mend from the newest.")] = False,
    start_afresh: Annotated[
        bool, typer.Option("--start-afresh", help="Move work that cannot be opened aside, and restore nothing.")
    ] = False,
) -> None:
    """List the backups, and restore one. If a file is missing or damaged, this mends it."""
    from safecity.workspace.storage import restoring, wording
    from safecity.workspace.storage.lock import Lock
    from safecity.workspace.unlocking import PASSPHRASE_VARIABLE, given_passphrase

    lock = Lock()
    if start_afresh:
        if not (
            yes or (workspace.can_ask() and typer.confirm("Move all kept work aside, and start with none?", err=True))
        ):
            raise SafeCityError("Nothing was moved. Add --yes to go ahead.")
        typer.echo(f"Your earlier work and its backups are now in {restoring.start_afresh(lock)}.")
        return
    # Some damage shows only to someone who has the key.
    passphrase = given_passphrase() or (ask_passphrase() if lock.exists else "")
    with suppress(SafeCityError):
        if lock.exists:
            lock.unlock(passphrase)
    if fault := lock.check():
        note(fault.sentence)
    found = restoring.in_named_folder(source.absolute()) if source else restoring.reachable(lock.folder)
    if which is None:
        _list(lock, found)
        if not (found or fault):
            raise SafeCityError("There are no backups here. For those on a stick, give its folder with --from.")
        if not (yes or workspace.can_ask()):
            note("To restore one, give its number." + " --yes mends your work from the newest." * bool(fault))
            return
        if found and not yes:
            which = typer.prompt(
                "The number of the one to restore, or nothing to stop", "", show_default=False, err=True
            )
            if not which:
                return
    chosen = _chosen(which, found) if which or source else None
    has_another = workspace.can_ask() and not (lock.is_shut or fault)
    if (has_another or not passphrase) and restoring.needs_passphrase(lock, chosen):
        passphrase = ask_passphrase("The backup's passphrase or recovery key")
        if not passphrase:
            raise SafeCityError(f"Backups are locked; give the passphrase or recovery key in {PASSPHRASE_VARIABLE}.")
    typer.echo(wording.outcome(restoring.restore(lock, chosen, passphrase)))


def _list(lock: "Lock", found: list["Backup"]) -> None:
    from safecity.phrases import count
    from safecity.workspace.storage import restoring, wording

    for number, each in enumerate(found, 1):
        held = ""
        with suppress(SafeCityError):
            held = "; ".join(f"'{name}', {count(size)}" for name, size in restoring.datasets_in(lock, each).items())
        held = "damaged" if each.about and not each.is_whole() else held
        typer.echo(f"{number:>2}  {wording.line(lock.folder, each)}{f' ({held})' if held else ''}")


def _chosen(which: str | None, found: list["Backup"]) -> "Backup":
    """Give the backup of a number or a file, or with neither the newest whole one."""
    from safecity.workspace.storage.backups import archives

    if not which:
        if newest := archives.newest(each for each in found if each.is_whole()):
            return newest
        raise SafeCityError("None of these backups is whole.")
    if which.isdecimal() and 1 <= int(which) <= len(found):
        return found[int(which) - 1]
    if Path(which).is_file() and (file := archives.Backup.at(Path(which).resolve())):
        return file
    raise SafeCityError(f"'{which}' is neither a number in the list nor a backup's file; for a folder, use --from.")
