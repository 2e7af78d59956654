"""`safecity keep`."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from safecity.cli.console import note, printable
from safecity.cli.files import ReportsFile, reads_file
from safecity.cli.workspace import can_ask, check_is_kept, open_workspace, settle_lock
from safecity.errors import SafeCityError
from safecity.phrases import count

if TYPE_CHECKING:
    from safecity.workspace.store import Workspace
    from safecity.workspace.updates.holdings import Holdings
    from safecity.workspace.updates.incoming import Incoming
    from safecity.workspace.updates.plan import Plan

AcceptPreview = Annotated[bool, typer.Option("--yes", help="Accept the preview. Unclear rows are left out.")]
EvenIfMuchIsLost = Annotated[
    bool, typer.Option("--even-if-much-is-lost", help="Let --yes blank or withdraw over a tenth of the dataset.")
]


@partial(reads_file, or_dataset=False)
def keep(
    file: ReportsFile | None = None,
    *,
    name: Annotated[str, typer.Option(help="The dataset to keep or update.", show_default=False)],
    yes: AcceptPreview = False,
    even_if_older: Annotated[
        bool, typer.Option("--even-if-older", help="Take a file that looks older, and wording that was replaced.")
    ] = False,
    even_if_much_is_lost: EvenIfMuchIsLost = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last update or merge. Give no FILE.")] = False,
    final: Annotated[
        bool, typer.Option("--final", help="Erase now what updates replaced or withdrew, so that none can be undone.")
    ] = False,
    no_passphrase: Annotated[
        bool, typer.Option("--no-passphrase", help="For a first dataset: leave kept work unencrypted.")
    ] = False,
) -> None:
    """Keep a file as a dataset, update the dataset of that name after a preview, or undo an update."""
    from safecity.workspace.store import checked_name
    from safecity.workspace.updates import changes, history, wording
    from safecity.workspace.updates.recall import recalled
    from safecity.workspace.uploads import as_incoming

    if (undo and (file or final)) or not (file or undo or final):
        raise SafeCityError("Give a FILE to keep, or --undo alone to take back the last update.")
    name = checked_name(name)
    store = open_workspace()
    if not file:
        check_is_kept(store, name)
        seen = store.holdings(name)
        store.change(name, history.undone if undo else history.made_final, seen)
        typer.echo(f"This is undone: {wording.outcome(seen.updates[-1])}" if undo else wording.MAKING_FINAL)
        return
    holdings = store.holdings(name) if name in store.datasets() else None
    options = replace(file.options, keep=file.options.keep or None)
    options = recalled(file.path, file.name, options, holdings) if holdings else options
    incoming = as_incoming(file.read_whole(options), file.name, options)
    if holdings:
        preview_and_update(store, name, holdings, incoming, Allowed(yes, even_if_older, even_if_much_is_lost, final))
        return
    if no_passphrase and store.awaits_passphrase:
        store.lock.decline()
        note("Kept work is not encrypted: anyone who can read your files or reach the running app can read it.")
    settle_lock(store, ", or decline with --no-passphrase")
    store.keep(name, changes.first_holdings(incoming), {"corrections": incoming.corrections})
    typer.echo(f"Kept {count(len(incoming.reports))} as '{name}'.")


class Allowed(NamedTuple):
    """What the options allow an update to do."""

    unasked: bool
    older: bool
    much_lost: bool
    final: bool


def preview_and_update(
    store: "Workspace", name: str, holdings: "Holdings", incoming: "Incoming", allowed: Allowed
) -> None:
    """Print what an export would do to a dataset, and do it if the user agrees or has `allowed` it."""
    from safecity.workspace.keeping import carry_out
    from safecity.workspace.updates import wording
    from safecity.workspace.updates.age import looks_older
    from safecity.workspace.updates.plan import Plan

    plan = replace(Plan.of(holdings, incoming, store.entries(name)), takes_older=allowed.older)
    if not allowed.older and looks_older(plan):
        raise SafeCityError(f"{wording.OLDER} Nothing was changed; --even-if-older takes it all the same.")
    if can_ask() and not allowed.unasked:
        plan = replace(plan, answers={row: said for row in plan.questions if (said := _ask(plan, row)) is not None})
    preview = wording.preview(plan, brought := {"corrections": incoming.corrections})
    typer.echo("\n".join([preview.headline, *preview.facts, *_rules_used(plan), *preview.cautions]))
    if allowed.final or not plan.changes_nothing:
        typer.echo(wording.about_undoing(final=allowed.final))
    if allowed.unasked and plan.loses_much and not allowed.much_lost:
        raise SafeCityError(
            "Nothing was changed. If the file is right, run this without --yes or add --even-if-much-is-lost."
        )
    if not (allowed.unasked or (can_ask() and typer.confirm(f"Update '{name}'?", err=True))):
        raise SafeCityError("Nothing was changed." + " Add --yes to accept this preview." * (not can_ask()))
    carry_out(store, name, plan, brought, final=allowed.final)
    advice = {
        f"Updated '{name}'.": True,
        "To answer, run this without --yes or load the file in the app.": plan.waiting,
        "--even-if-older takes the older wording too.": len(plan.turning_back) and not allowed.older,
        "To erase the withdrawn reports now, run `safecity keep --final` with the same --name.": len(plan.withdrawn)
        and not allowed.final,
    }
    note(" ".join(sentence for sentence, applies in advice.items() if applies))


def _rules_used(plan: "Plan") -> list[str]:
    from safecity.workspace.updates.likeness import IDENTICAL

    used = Counter(plan.matching.rules.get(row, IDENTICAL) for row in plan.changed)
    return [
        f"Recognised by “{rule.name}”: {count(number)}." for rule, number in used.most_common() if rule != IDENTICAL
    ]


def _ask(plan: "Plan", row: int) -> str | None:
    from safecity.workspace.updates import wording

    choices = wording.choices(plan, row)
    lines = [wording.question(plan, row), f"  {wording.in_a_line(plan.incoming.rows.iloc[row])}"]
    lines += [f"  {wording.why(plan, row)}"] * (row in plan.matching.unclear)
    lines += [f"  {number}: {words}" for number, words in enumerate(choices.values(), 1)]
    note("\n".join(map(printable, lines)))
    answers = {str(number): answer for number, answer in enumerate(choices, 1)}
    return answers.get(typer.prompt("Its number, or nothing to leave the row out", "", show_default=False, err=True))
