"""The lock on kept work: setting a passphrase, the recovery key, unlocking and locking."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import streamlit as st

from safecity.errors import SafeCityError
from safecity.messages import msg, msg_as
from safecity.templates import render
from safecity.workspace.storage.lock import Protection
from safecity.workspace.store import checked_name
from ui import browser_tab, controls, state
from ui.components import links, outputs, text
from ui.own_data import backups
from ui.translation import language

Work = Callable[[], str | None]
_WITHOUT = msg("I understand that anyone who can use this computer or read its files can read the stories")
_LOCK_HELP = msg("Hides your work in every tab. It also locks after 15 minutes without use.")
_KEY_ADVICE = msg(
    "If you forget your passphrase, this key opens your kept work. If you lose both, no one can open it. "
    "Put the key somewhere safe, away from this computer."
)


def in_sidebar() -> None:
    """Draw the Lock button, or the way to unlock."""
    session = state.session()

    def lock() -> str:
        browser_tab.watch_of(session).close()
        return msg("Your kept work is locked")

    if session.protection == Protection.UNLOCKED:
        controls.action(msg_as("verb, on a button", "Lock"), lock, help=_LOCK_HELP)
    elif session.protection == Protection.LOCKED:
        links.to_page(msg("Unlock your kept work"), "your_data")


def stands_in_for_page() -> bool:
    """If the lock has closed on her work, or it is damaged, draw the way back in place of the page, and say so."""
    session = state.session()
    goes_without = controls.choice("goes without", every_dataset=True)
    backups.tell_outcome()
    lock = session.store.lock if session.store else None
    is_broken = bool(session.fault and session.problem and lock and (lock.exists or lock.plain.is_expected()))
    why = session.fault.path if session.fault else "locked"
    if not (session.put_away or is_broken) or goes_without.value == why:
        return False
    # By this key `lock.js` knows that her boxes were taken away, and that she did not leave them.
    with st.container(key="locked-page"):
        text.title(msg("Your work needs restoring") if is_broken else msg("Locked"))
        if not is_broken:
            text.line(msg("What you were typing is still there."))
        attend()
        controls.action(msg("Use the app without it"), lambda: goes_without.set(why), type="tertiary")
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
            _change_passphrase(msg("Or set a new passphrase, which makes a new key file"), is_open=True)
    elif session.protection == Protection.LOCKED:
        _unlock()
    elif session.protection == Protection.UNDECIDED and session.kept:
        choose_passphrase(msg("Your kept datasets are not encrypted. Lock them with a passphrase."))
    elif session.protection == Protection.UNLOCKED and not session.problem:
        _show_recovery_key()


def _unlock() -> None:
    lock = state.session().workspace.lock
    with controls.form("unlock", clear_on_submit=True) as form:
        text.heading(msg("Your kept work is locked"))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            form.field("typed", st.text_input, msg("Passphrase, or recovery key"), type="password", width=420)
            form.submit(msg("Unlock"), lambda given: lock.unlock(given["typed"]), type="primary")


def new_passphrase_fields(form: controls.Form, label: str) -> None:
    """Draw two boxes for a new passphrase, which `new_passphrase` reads."""
    with st.container(horizontal=True):
        for name, words in (("new", label), ("again", msg("Type it again"))):
            form.field(name, st.text_input, words, type="password", autocomplete="new-password")


def new_passphrase(given: dict[str, str]) -> str:
    """Give the passphrase that was typed twice. Raises `SafeCityError` if the two differ."""
    if given["new"] != given["again"]:
        raise SafeCityError(msg("The two passphrases differ. Type them again."))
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
            raise SafeCityError(msg("To go without a passphrase, first tick the box."))
        lock.decline()
        return then()

    with controls.form("first passphrase", why) as form:
        text.heading(why)
        text.line(msg("The stories are then encrypted. No one can read them without it."))
        new_passphrase_fields(form, msg("Passphrase, such as four unrelated words"))
        form.submit(msg("Lock with this passphrase"), accept, type="primary")
        if session.protection == Protection.UNDECIDED:
            with controls.section(msg("Go without a passphrase")):
                form.field("understood", st.checkbox, _WITHOUT)
                form.submit(msg("Leave it unencrypted"), decline)


def button_to_keep(label: str, keep: Work, check: Work = lambda: None) -> None:
    """Draw a button that keeps a new dataset. For her first, it runs a `check` and then asks for a passphrase."""
    session = state.session()
    asked = controls.choice(("asked for a passphrase", label))

    def ask() -> None:
        check()
        asked.set(True)

    # If she has unencrypted datasets already, `attend` is asking.
    if session.protection != Protection.UNDECIDED or session.kept:
        controls.action(label, keep, type="primary")
    elif asked.value:
        choose_passphrase(msg("First choose a passphrase for all that you keep"), keep)
    else:
        controls.action(label, ask, type="primary")


def name_and_keep(label: str, usual_name: str, keep: Callable[[str], str | None]) -> None:
    """Draw a box for a new dataset's name, and the button that gives it to `keep`."""
    name = partial(controls.choice, ("name for", label), usual_name)
    controls.words(msg("Name for a new dataset"), name(), width=420)
    button_to_keep(label, lambda: keep(name().value), lambda: checked_name(name().value))


def _show_recovery_key() -> None:
    lock = state.session().workspace.lock
    if key := lock.recovery_key:
        with st.container(border=True, key="recovery-key"):
            text.heading(msg("Print your recovery key"))
            st.code(key, language=None, wrap_lines=True, width="content")
            text.line(_KEY_ADVICE)
            with st.container(horizontal=True):
                sheet = render("recovery_key.html", language(), key=key, advice=_KEY_ADVICE)
                outputs.print_button(msg("Print the key"), sheet)
                controls.action(msg("I have put it away; do not show it again"), lock.put_recovery_key_away)


def settings() -> None:
    """Draw the way to change the passphrase, or to set one after all."""
    session = state.session()
    if session.protection == Protection.DECLINED:
        with controls.section(msg("Kept work is not encrypted. Set a passphrase")):
            choose_passphrase(msg("Lock your kept work"))
    elif session.protection == Protection.UNLOCKED and not session.fault:
        _change_passphrase(msg("Change the passphrase"))


def _change_passphrase(title: str, *, is_open: bool = False) -> None:
    lock = state.session().workspace.lock

    def change(given: dict[str, str]) -> str:
        lock.change_passphrase(given["present"], new_passphrase(given))
        return msg("The passphrase is changed. Print your new recovery key, at the top of this page.")

    with controls.section(title, expanded=is_open), controls.form("change", border=False, clear_on_submit=True) as form:
        text.line(
            msg(
                "Do this when someone who knew it leaves. You get a new recovery key too. The old passphrase and key "
                "then open neither your work nor its backups."
            )
        )
        form.field("present", st.text_input, msg("Present passphrase, or recovery key"), type="password")
        new_passphrase_fields(form, msg("New passphrase"))
        form.submit(msg("Change it"), change)
