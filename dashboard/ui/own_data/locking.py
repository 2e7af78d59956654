"""The lock on kept work: setting a passphrase, the recovery key, unlocking and locking."""

from collections.abc import Callable
from contextlib import suppress
from html import escape

import streamlit as st

from safecity.errors import SafeCityError
from safecity.workspace.storage.lock import Protection
from ui import browser_tab, controls, state
from ui.components import outputs, text
from ui.own_data import backups

Work = Callable[[], str | None]
_WITHOUT = "I understand that anyone who can read this computer's files, or open this app on it, can read the stories"
_LOCK_HELP = "Hides your work in every tab until you unlock it. This happens by itself after 15 idle minutes."
_KEY_ADVICE = (
    "If you forget your passphrase, this key opens your kept work in its place. Without one or the other, no one can. "
    "Put it somewhere safe, away from this computer."
)


def in_sidebar() -> None:
    """Draw the Lock button, or the way to unlock."""
    session = state.session()

    def lock() -> str:
        browser_tab.watch_of(session).close()
        return "Your kept work is locked."

    if session.protection == Protection.UNLOCKED:
        controls.action("Lock", lock, help=_LOCK_HELP)
    elif session.protection == Protection.LOCKED:
        st.page_link("../pages/your_data.py", label="**Unlock your kept work**")


def stands_in_for_page() -> bool:
    """If the lock has closed on her work, or it is damaged, draw the way back in place of the page, and say so."""
    session, goes_without = state.session(), controls.choice("goes without", every_dataset=True)
    backups.tell_outcome()
    lock = session.store.lock if session.store else None
    is_broken = bool(session.fault and session.problem and lock and (lock.exists or lock.plain.is_expected()))
    if not (session.put_away or is_broken) or goes_without.value == (why := session.fault or "locked"):
        return False
    st.title("Your work needs restoring" if is_broken else "Locked")
    if not is_broken:
        text.line("Unlock to go on where you were. What you were typing is still there.")
    attend()
    controls.action("Use the app without it", lambda: goes_without.set(why), type="tertiary")
    return True


def notice_damage() -> None:
    """If drawing the page has come upon damage, draw it again with the way to restore."""
    session = state.session()
    with suppress(SafeCityError):
        if session.store and not session.fault and session.store.lock.fault():
            st.rerun()


def attend() -> None:
    """Draw whatever the lock needs of her: a restore, her passphrase, a first choice of one, or printing her key."""
    session = state.session()
    if session.fault:
        backups.offer_to_mend(session.fault)
        if session.fault.is_of_key and session.protection == Protection.UNLOCKED:
            _change_passphrase("Or set a new passphrase, which makes a new key file", is_open=True)
    elif session.protection == Protection.LOCKED:
        _unlock()
    elif session.protection == Protection.UNDECIDED and session.kept:
        choose_passphrase("Your kept datasets are not encrypted. Lock them with a passphrase.")
    elif session.protection == Protection.UNLOCKED and not session.problem:
        _show_recovery_key()


def _unlock() -> None:
    lock = state.session().workspace.lock
    with controls.form("unlock", clear_on_submit=True) as form:
        text.heading("Your kept work is locked")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            form.field("typed", st.text_input, "Passphrase, or recovery key", type="password", width=420)
            form.submit("Unlock", lambda given: lock.unlock(given["typed"]), type="primary")


def new_passphrase_fields(form: controls.Form, label: str) -> None:
    """Draw two boxes for a new passphrase, which `new_passphrase` reads."""
    with st.container(horizontal=True):
        for name, words in (("new", label), ("again", "Type it again")):
            form.field(name, st.text_input, words, type="password", autocomplete="new-password")


def new_passphrase(given: dict[str, str]) -> str:
    """Give the passphrase that was typed twice. Raises `SafeCityError` if the two differ."""
    if given["new"] != given["again"]:
        raise SafeCityError("The two passphrases differ; type them again.")
    return given["new"]


def choose_passphrase(why: str, then: Work = lambda: None) -> None:
    """Ask for a first passphrase, or for a knowing refusal, and `then` go on."""
    session = state.session()
    lock = session.workspace.lock

    def accept(given: dict[str, str]) -> str | None:
        lock.create(new_passphrase(given))
        return then()

    def decline(given: dict[str, str]) -> str | None:
        if not given["understood"]:
            raise SafeCityError("To go without a passphrase, first tick that you understand what it means.")
        lock.decline()
        return then()

    with controls.form("first passphrase") as form:
        text.heading(why)
        text.line("The stories are then encrypted, and a browser sees nothing of them until the passphrase is given.")
        new_passphrase_fields(form, "Passphrase, such as four unrelated words")
        form.submit("Lock with this passphrase", accept, type="primary")
        if session.protection == Protection.UNDECIDED:
            with st.expander("Go without a passphrase"):
                form.field("understood", st.checkbox, _WITHOUT)
                form.submit("Leave it unencrypted", decline)


def _show_recovery_key() -> None:
    lock = state.session().workspace.lock
    if key := lock.recovery_key:
        with st.container(border=True):
            text.heading("Print your recovery key")
            st.code(key, language=None, wrap_lines=True, width="content")
            text.line(_KEY_ADVICE)
            with st.container(horizontal=True):
                sheet = (
                    f"<h1>SafeCity Explorer: recovery key</h1><h2><code>{key}</code></h2><p>{escape(_KEY_ADVICE)}</p>"
                )
                outputs.print_button("Print the key", sheet)
                controls.action("I have put it away; do not show it again", lock.put_recovery_key_away)


def settings() -> None:
    """Draw the way to change the passphrase, or to set one after all."""
    session = state.session()
    if session.protection == Protection.DECLINED:
        with st.expander("Kept work is not encrypted. Set a passphrase"):
            choose_passphrase("Lock your kept work")
    elif session.protection == Protection.UNLOCKED and not session.fault:
        _change_passphrase("Change the passphrase")


def _change_passphrase(title: str, *, is_open: bool = False) -> None:
    lock = state.session().workspace.lock

    def change(given: dict[str, str]) -> str:
        lock.change_passphrase(given["present"], new_passphrase(given))
        return "The passphrase is changed. Print your new recovery key, at the top of this page."

    with st.expander(title, is_open), controls.form("change", border=False, clear_on_submit=True) as form:
        text.line(
            "You get a new recovery key too. The old passphrase and key then open neither your work nor its backups, "
            "so do this when someone who knew them leaves."
        )
        form.field("present", st.text_input, "Present passphrase, or recovery key", type="password")
        new_passphrase_fields(form, "New passphrase")
        form.submit("Change it", change)
