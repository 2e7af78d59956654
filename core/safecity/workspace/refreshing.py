"""Tying a kept dataset to its form on a server, and fetching that form's submissions.

The link is one of the dataset's parts. A project file is written from `Holdings`, which does not have it.
"""

import json
from dataclasses import asdict, replace

import pandas as pd

from safecity.errors import SafeCityError
from safecity.intake.servers.link import PLATFORMS, Link
from safecity.messages import Message, msg
from safecity.phrases import report_count
from safecity.reports import columns as col
from safecity.reports.reading import Reading
from safecity.reports.reading.platforms.recognition import recognise
from safecity.workspace.storage.stored_datasets import SERVER_LINK, note_erasure
from safecity.workspace.store import Workspace
from safecity.workspace.updates.holdings import Holdings
from safecity.workspace.updates.recall import seen_headers
from safecity.workspace.uploads import FIRST_GUESS, Source, as_incoming, read_source

NEEDS_A_PASSPHRASE = msg("Your sign-in is kept only behind a passphrase, so set one first.")


def link_of(store: Workspace, name: str) -> Link | None:
    """Give the form that a dataset is tied to, if any."""
    found = store.lock.kept.select("SELECT content FROM parts WHERE dataset = ? AND part = ?", name, SERVER_LINK)
    return Link(**json.loads(found[0][0])) if found else None


def tie(store: Workspace, name: str, link: Link) -> None:
    """Tie a dataset to a form, or give it a new token for the same one. Raises `SafeCityError` with no passphrase."""
    holdings = store.holdings(name)
    earlier = link_of(store, name)
    if earlier and (earlier.address, earlier.form) == (link.address, link.form):
        link = replace(link, submitted=earlier.submitted, deleted=earlier.deleted)
    elif not earlier and recognise(list(seen_headers(holdings))).name == PLATFORMS[link.platform]:
        link = replace(link, submitted=[each for each in holdings.source_ids.tolist() if each])
    _write(store, name, link)


def untie(store: Workspace, name: str) -> None:
    """Forget a dataset's server and token, in the backups too."""
    with store.lock.erasing() as connection:
        connection.execute("DELETE FROM parts WHERE dataset = ? AND part = ?", (name, SERVER_LINK))
        note_erasure(connection)


def _write(store: Workspace, name: str, link: Link) -> None:
    if not store.lock.exists:
        raise SafeCityError(NEEDS_A_PASSPHRASE)
    with store.lock.kept.writing() as connection:
        connection.execute(
            "INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", (name, SERVER_LINK, json.dumps(asdict(link)))
        )


def fetch(store: Workspace, name: str, secret: str | None = None) -> Source | None:
    """Fetch a dataset's form as a file that is meant to update it; None if the form has no submissions.

    A `secret` signs in afresh. No report is changed, but submissions that have gone are noted for `deleted`.
    """
    from safecity.intake.servers import clients  # requests is slow to import

    if not (link := link_of(store, name)):
        raise SafeCityError(msg("'{name}' is not connected to a form on a server.", name=name))
    if secret is not None:
        link = replace(link, token=clients.sign_in(link.platform, link.address, link.email, secret)[0].token)
        _write(store, name, link)
    holdings = store.holdings(name)
    source = None
    present = set[str]()
    fetched = clients.fetch(link, seen_headers(holdings))
    if fetched.submissions:
        source = read_source(fetched.content, f"{PLATFORMS[link.platform]}{fetched.suffix}", FIRST_GUESS)
        source = source.aimed_at(name, holdings)
        if not isinstance(source.outcome, Reading):
            return source
        present = {*as_incoming(source.outcome, source.name, source.options).source_ids.tolist(), *fetched.submissions}
    # Another tab may have disconnected it meanwhile.
    if link_of(store, name) == link:
        submitted = {*link.submitted, *present} - {""}
        _write(store, name, replace(link, submitted=sorted(submitted), deleted=sorted(submitted - present)))
    return source


def deleted(holdings: Holdings, link: Link | None) -> pd.DataFrame:
    """Give the reports whose submissions were gone from the server when it was last asked."""
    gone = holdings.reports[holdings.source_ids.isin(link.deleted if link else [])]
    return gone[~gone[col.ID].isin(holdings.held)]


def about_deleted(reports: int) -> Message:
    """Say how many reports were deleted on the server, and what becomes of them."""
    return msg(
        "Deleted on the server: {reports}. Such a report stays here until you leave it out or erase it.",
        reports=report_count(reports),
    )
