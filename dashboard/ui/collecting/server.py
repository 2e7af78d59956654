"""Connecting a dataset to its form on a server, and the button that fetches what is there."""

from dataclasses import replace
from functools import partial

import streamlit as st

from safecity.intake.servers.link import PLATFORMS, SECRETS, Link, Platform, SignInNeeded
from safecity.messages import Message, msg
from safecity.reports import columns as col
from safecity.workspace import refreshing
from safecity.workspace.updates import wording
from ui import controls, state
from ui.collecting import destination
from ui.components import text
from ui.own_data import locking

_EXAMPLES: dict[Platform, str] = {"kobo": "https://eu.kobotoolbox.org", "odk": "https://central.example.org"}
_MOST_LISTED = 50


def manage() -> None:
    """Draw the open dataset's connection, or the way to make one."""
    session = state.session()
    store, name = session.workspace, session.current.name
    if not store.lock.exists:
        locking.choose_passphrase(refreshing.NEEDS_A_PASSPHRASE)
    elif not (link := refreshing.link_of(store, name)):
        _connect()
    else:
        text.lead(msg("Connected to “{form}” on {address}.", form=link.title, address=link.address))
        if refused := controls.choice("sign in again").value:
            _sign_in_again(link, refused)
        else:
            refresh_button()
        text.small(
            msg("Nothing is fetched until you press the button, and nothing changes until you accept the preview.")
        )
        deleted_there(name)
        controls.action(
            msg("Disconnect, and forget the token"), partial(refreshing.untie, store, name), type="tertiary"
        )


def refresh_button() -> None:
    """Draw the button that fetches the open dataset's form, if it is connected to one."""
    session = state.session()
    if session.current.origin == "kept" and (link := refreshing.link_of(session.workspace, session.current.name)):
        controls.action(msg("Refresh from {platform}", platform=PLATFORMS[link.platform]), _refresh, type="primary")


def _refresh(secret: str | None = None) -> str | None:
    session = state.session()
    refused = controls.choice("sign in again")
    try:
        source = refreshing.fetch(session.workspace, session.current.name, secret)
    except SignInNeeded as error:
        if secret is not None:
            raise
        refused.set(str(error))
        destination.tab().set("server")
        st.switch_page("../pages/collect.py")
    refused.set(None)
    if source:
        session.open_source(source)
        st.switch_page("../pages/your_data.py")
    return msg("The form has no submissions, so nothing was changed.")


def _connect() -> None:
    session = state.session()
    account = controls.choice("account")
    text.lead(msg("Connect this dataset to your form, and one button fetches its newest reports."))
    if account.value:
        link, forms = account.value

        def tie() -> None:
            path = controls.choice("form to fetch").value
            path = path if path in forms else next(iter(forms))
            refreshing.tie(session.workspace, session.current.name, replace(link, form=path, title=forms[path]))
            account.set(None)

        controls.select(msg("Which form?"), forms, controls.choice("form to fetch"), forms.__getitem__, width=420)
        with st.container(horizontal=True):
            controls.action(msg("Connect to this form"), tie, type="primary")
            controls.action(msg("Cancel"), partial(account.set, None), "account")
        return
    platform = controls.buttons(
        msg("Where is the form?"), PLATFORMS, controls.choice("platform"), PLATFORMS.__getitem__
    )

    def sign_in(given: dict[str, str]) -> None:
        from safecity.intake.servers import clients

        account.set(clients.sign_in(platform, given["address"], given.get("email", ""), given["secret"]))

    with controls.form("sign in", platform, width=560) as form:
        form.field("address", st.text_input, msg("The server's address"), placeholder=_EXAMPLES[platform])
        if platform == "odk":
            form.field("email", st.text_input, msg("Your email address there"))
        form.field("secret", st.text_input, SECRETS[platform], type="password", autocomplete="off")
        text.small(
            msg("The key is under Account Settings, Security. It is kept locked, and sent only to this server.")
            if platform == "kobo"
            else msg("The password is sent only to this server, and is not kept.")
        )
        form.submit(msg("Sign in and list my forms"), sign_in, type="primary")


def _sign_in_again(link: Link, why: str) -> None:
    with controls.form("sign in again", width=560) as form:
        text.line(why)
        form.field("secret", st.text_input, SECRETS[link.platform], type="password", autocomplete="off")
        form.submit(msg("Sign in and refresh"), lambda given: _refresh(given["secret"]), type="primary")


def deleted_there(name: str) -> None:
    """List a dataset's reports that are no longer on its server, with the way to stop counting them."""
    session = state.session()
    store = session.workspace
    holdings = session.holdings(name)
    gone = refreshing.deleted(holdings, refreshing.link_of(store, name))
    dataset = holdings.as_dataset(name)
    if gone.empty or (gone := gone[~gone[col.ID].isin(list(store.edits(dataset).left_out))]).empty:
        return

    def leave_out() -> Message:
        store.edit(dataset, "left_out", dict.fromkeys(gone[col.ID], True))
        return msg("They are left out. Under Show, on Stories, you can bring one back or erase it.")

    text.notice(refreshing.about_deleted(len(gone)))
    with controls.section(msg("See which, or leave them out")):
        text.table(wording.listing(gone[:_MOST_LISTED]))
        controls.action(msg("Leave them all out"), leave_out, name, tuple(gone[col.ID]))
