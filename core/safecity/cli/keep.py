"""`safecity keep` and `safecity lock`."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from safecity.cli.console import note
from safecity.cli.files import ReportsFile, reads_file
from safecity.cli.kept import ask_passphrase, can_ask, open_workspace, set_passphrase
from safecity.errors import SafeCityError
from safecity.phrases import count

if TYPE_CHECKING:
    from safecity.workspace.store import Workspace
    from safecity.workspace.updates.plan import Plan


@partial(reads_file, or_dataset=False)
def keep(
    file: ReportsFile,
    name: Annotated[str, typer.Option(help="The dataset to keep or update.", show_default=False)],
    yes: Annotated[bool, typer.Option("--yes", help="Accept the preview. Unclear rows are left out.")] = False,
    even_if_older: Annotated[bool, typer.Option("--even-if-older", help="Take a file that looks older.")] = False,
    no_passphrase: Annotated[
        bool, typer.Option("--no-passphrase", help="For a first dataset: leave kept work unencrypted.")
    ] = False,
) -> None:
    """Keep a file as a dataset, or update the dataset of that name after a preview."""
    from safecity.workspace.keeping import carry_out
    from safecity.workspace.store import checked_name
    from safecity.workspace.updates import changes, wording
    from safecity.workspace.updates.age import looks_older
    from safecity.workspace.updates.plan import Plan
    from safecity.workspace.updates.recall import recalled
    from safecity.workspace.uploads import export_of

    name, store = checked_name(name), open_workspace()
    holdings = store.holdings(name) if name in store.datasets() else None
    options = replace(file.options, keep=file.options.keep or None)
    options = recalled(file.path, file.name, options, holdings) if holdings else options
    reading = file.read_whole(options)
    export, corrections = export_of(reading, file.name, options), {"corrections": reading.corrections}
    if not holdings:
        _settle_lock(store, declined=no_passphrase)
        store.keep(name, changes.first_holdings(export), corrections)
        typer.echo(f"Kept {count(len(export.reports))} as '{name}'.")
        return
    plan = Plan.of(holdings, export)
    if looks_older(plan) and not even_if_older:
        raise SafeCityError(f"{wording.OLDER} Nothing was changed; --even-if-older takes it all the same.")
    if can_ask() and not yes:
        plan = replace(plan, answers={row: said for row in plan.questions if (said := _ask(plan, row)) is not None})
    typer.echo("\n".join(filter(None, [wording.headline(plan), *wording.details(plan), wording.for_good(plan)])))
    if not (yes or (can_ask() and typer.confirm(f"Update '{name}'?", err=True))):
        raise SafeCityError("Nothing was changed." + " Add --yes to accept this preview." * (not can_ask()))
    carry_out(store, name, plan, corrections)
    note(f"Updated '{name}'." + " To answer, run this without --yes or load the file in the app." * bool(plan.waiting))


def _settle_lock(store: "Workspace", *, declined: bool) -> None:
    from safecity.workspace.storage.lock import Protection
    from safecity.workspace.unlocking import PASSPHRASE_VARIABLE, given_passphrase

    if store.lock.protection != Protection.UNDECIDED:
        return
    if declined:
        store.lock.decline()
        note("Kept work is not encrypted: anyone who can read your files or reach the running app can read it.")
    elif passphrase := given_passphrase() or ask_passphrase("Choose a passphrase for your kept work", twice=True):
        set_passphrase(store, passphrase)
    else:
        raise SafeCityError(f"Kept work is encrypted, so set {PASSPHRASE_VARIABLE}, or decline with --no-passphrase.")


def _ask(plan: "Plan", row: int) -> str | None:
    from safecity.workspace.updates import wording

    choices = wording.choices(plan, row)
    lines = [wording.question(plan, row), f"  {wording.in_a_line(plan.export.rows.iloc[row])}"]
    lines += [f"  {number}: {words}" for number, words in enumerate(choices.values(), 1)]
    # A file's text must not reach the terminal as control codes.
    note("\n".join("".join(filter(str.isprintable, line)) for line in lines))
    answers = {str(number): answer for number, answer in enumerate(choices, 1)}
    return answers.get(typer.prompt("Its number, or nothing to leave the row out", "", show_default=False, err=True))


def lock() -> None:
    """Set a passphrase on kept work, or change it."""
    from safecity.workspace.store import Workspace
    from safecity.workspace.unlocking import PASSPHRASE_VARIABLE, given_passphrase

    store = Workspace()
    if not store.lock.exists:
        if not (passphrase := given_passphrase() or ask_passphrase("Choose a passphrase", twice=True)):
            raise SafeCityError(f"Run this in a terminal, or give the passphrase in {PASSPHRASE_VARIABLE}.")
        set_passphrase(store, passphrase)
        return
    if not can_ask():
        raise SafeCityError("Kept work has a passphrase already; to change it, run this in a terminal or use the app.")
    store.lock.unlock(present := ask_passphrase())
    store.lock.change_passphrase(present, ask_passphrase("New passphrase", twice=True))
    note("The passphrase is changed. Your recovery key is the same as before.")
