"""`safecity form` and `safecity refresh`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from safecity.cli.console import note, printable, write_output
from safecity.cli.files import Reports, reads_file
from safecity.cli.keep import AcceptPreview, Allowed, EvenIfMuchIsLost, preview_and_update
from safecity.cli.selection import open_session
from safecity.cli.workspace import ask_passphrase, can_ask, check_is_kept, open_workspace, settle_lock
from safecity.errors import SafeCityError
from safecity.phrases import quoted

if TYPE_CHECKING:
    from safecity.intake.servers.link import Link
    from safecity.workspace.store import Workspace
    from safecity.workspace.updates.incoming import Incoming

SECRET_VARIABLE = "SAFECITY_SERVER_SECRET"
_PANEL = "Connecting, once"


@reads_file
def form(
    file: Reports | None = None,
    *,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.xlsx", help="Where to write the form.")],
    language: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE", help="en, es, pt, fr, de, hi or ar. The form opens in the first."),
    ] = None,
    category: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A tick box, new or known. Give it for each one.")
    ] = None,
) -> None:
    """Write an XLSForm for collecting reports, with the categories and languages of FILE or a kept dataset."""
    from safecity.intake import xlsform
    from safecity.reports import columns as col
    from safecity.reports.categories import Categories
    from safecity.workspace.results import data

    if output.suffix.lower() != ".xlsx":
        raise SafeCityError("The form is an Excel file, so its name must end in .xlsx.")
    session = open_session(file) if file else None
    tagging = session.get(data.tagging) if session else None
    offered = xlsform.askable(tagging.categories() if tagging else Categories())
    choices = xlsform.choices_of(tagging) if tagging else offered
    if category:
        choices = xlsform.tick_boxes(offered, category)
    told = xlsform.languages_of(session.dataset.reports[col.TEXT]) if session else xlsform.languages_on_offer()
    content = xlsform.write_xlsform(choices.values(), language or told)
    write_output(output, content)
    note(f"Wrote {output}, in {', '.join(language or told)}. {xlsform.TRANSLATED}")
    note(printable(f"It asks about {quoted(each.label for each in choices.values())}."))
    if not category and (rare := [each.label for each in offered.values() if each.is_own and each.name not in choices]):
        note(
            printable(
                f"Few reports have these tags, so they are left off unless --category names them: {quoted(rare)}."
            )
        )
    for platform, steps in xlsform.STEPS.items():
        note("\n".join([f"On {platform}:", *(f"  {number}. {step}" for number, step in enumerate(steps, 1))]))


def refresh(
    dataset: Annotated[str, typer.Option(metavar="NAME", help="The kept dataset.", show_default=False)],
    yes: AcceptPreview = False,
    even_if_older: Annotated[
        bool, typer.Option("--even-if-older", help="Take wording that an earlier update replaced.")
    ] = False,
    even_if_much_is_lost: EvenIfMuchIsLost = False,
    kobo: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A KoboToolbox server.", rich_help_panel=_PANEL)
    ] = None,
    odk: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="An ODK Central server.", rich_help_panel=_PANEL)
    ] = None,
    email: Annotated[str, typer.Option(help="Your account on ODK Central.", rich_help_panel=_PANEL)] = "",
    form: Annotated[
        str | None, typer.Option(metavar="TITLE", help="Its title or id, if there are several.", rich_help_panel=_PANEL)
    ] = None,
    disconnect: Annotated[bool, typer.Option("--disconnect", help="Forget the server and its token.")] = False,
) -> None:
    """Fetch the newest export from a dataset's KoboToolbox or ODK Central form, and update it after a preview."""
    from safecity.reports import columns as col
    from safecity.workspace import collecting, refreshing
    from safecity.workspace.store import checked_name

    if sum(map(bool, (kobo, odk, disconnect))) > 1:
        raise SafeCityError("Give only one of --kobo, --odk and --disconnect.")
    name = checked_name(dataset)
    store = open_workspace()
    if kobo or odk:
        settle_lock(store)
        if not store.lock.exists:
            raise SafeCityError(f"{refreshing.NEEDS_A_PASSPHRASE} `safecity lock` does that.")
        link = _connected(kobo, odk, email, form)
        if name not in store.datasets():
            collecting.start_empty(store, name)
        refreshing.tie(store, name, link)
        note(printable(f"'{name}' is connected to '{link.title}' on {link.address}."))
    check_is_kept(store, name)
    if disconnect:
        refreshing.untie(store, name)
        note(f"'{name}' is no longer connected to a server.")
        return
    if not refreshing.link_of(store, name):
        raise SafeCityError(f"'{name}' is not connected to a form yet; add --kobo ADDRESS or --odk ADDRESS.")
    incoming = _fetched(store, name)
    holdings = store.holdings(name)
    if len(gone := refreshing.deleted(holdings, refreshing.link_of(store, name))):
        typer.echo(printable(f"{refreshing.about_deleted(len(gone))} Ids: {', '.join(gone[col.ID])}."))
    if incoming:
        preview_and_update(
            store, name, holdings, incoming, Allowed(yes, even_if_older, even_if_much_is_lost, final=False)
        )
    else:
        typer.echo("The form has no submissions, so nothing was changed.")


def _secret(prompt: str) -> str:
    """Get a server's secret from the environment or a prompt. An option would leave it in the shell's history."""
    if secret := os.environ.get(SECRET_VARIABLE) or ask_passphrase(prompt):
        return secret
    raise SafeCityError(f"The server needs you to sign in. Run this in a terminal, or set {SECRET_VARIABLE}.")


def _connected(kobo: str | None, odk: str | None, email: str, wanted: str | None) -> "Link":
    from safecity.intake.servers import clients
    from safecity.intake.servers.link import SECRETS, Platform

    if odk and not email:
        raise SafeCityError("For ODK Central, give your account's address with --email.")
    platform: Platform = "kobo" if kobo else "odk"
    link, forms = clients.sign_in(platform, kobo or odk or "", email, _secret(SECRETS[platform]))
    ids = {path: path.rstrip("/").rpartition("/")[2] for path in forms}
    found = [path for path, title in forms.items() if wanted in (None, title, ids[path])]
    if len(found) != 1:
        offered = ", ".join(f"'{title}' ({ids[path]})" for path, title in forms.items())
        raise SafeCityError(printable(f"Say which form with --form, by its title or its id: {offered}."))
    return replace(link, form=found[0], title=forms[found[0]])


def _fetched(store: "Workspace", name: str) -> "Incoming | None":
    from safecity.intake.servers.link import SECRETS, SignInNeeded
    from safecity.workspace import refreshing
    from safecity.workspace.uploads import as_incoming

    try:
        source = refreshing.fetch(store, name)
    except SignInNeeded as refused:
        if not (link := refreshing.link_of(store, name)):
            raise
        if not (can_ask() or os.environ.get(SECRET_VARIABLE)):
            raise SafeCityError(f"{refused} Run this in a terminal, or set {SECRET_VARIABLE}.") from None
        note(str(refused))
        source = refreshing.fetch(store, name, _secret(SECRETS[link.platform]))
    if not source:
        return None
    if isinstance(reading := source.outcome, SafeCityError):
        raise reading
    if source.waits:
        question = printable(reading.questions[0].prompt)
        raise SafeCityError(f"{question} Nothing was changed. Refresh once in the app to answer; it is remembered.")
    note("\n  ".join([reading.account.summary, *reading.account.explanations()]))
    return as_incoming(reading, source.name, source.options)
