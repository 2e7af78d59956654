"""Ties a session to a browser tab, so that it outlasts a reload, and the lock's key to the browser."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import streamlit as st

from safecity import hosting
from safecity.errors import SafeCityError
from safecity.messages import Language, msg
from safecity.translations import offered
from safecity.workspace.handover import HANDOVER
from safecity.workspace.session import Session
from safecity.workspace.shelf import SHELF
from safecity.workspace.storage.lock import Protection
from safecity.workspace.store import Workspace
from safecity.workspace.watch import Watch
from ui.components.custom import component
from ui.translation import say

# Streamlit holds a tab's state for an hour after it was last heard from, and the session goes when that does.
_SESSIONS: WeakValueDictionary[str, Session] = WeakValueDictionary()
_BROWSERS: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
"""The store that the sessions of each browser share."""
_WATCHES: WeakKeyDictionary[Workspace, Watch] = WeakKeyDictionary()
_NONE_EARLIER: dict[str, Any] = {"tab": "", "browsers": []}


def attach() -> Session | None:
    """Give this tab's session; or None on its first run, until the browser has said whether it had one before."""
    # While the app has no session there is none to find, so its first tab need not wait for the browser.
    earlier = st.session_state.get("tab", {}).get("earlier") if _SESSIONS or _BROWSERS else _NONE_EARLIER
    if "session" not in st.session_state and earlier is not None:
        token = earlier["tab"] if earlier["tab"] in _SESSIONS else secrets.token_urlsafe()
        session = _SESSIONS[token] = _SESSIONS.get(token) or _new_session(earlier["browsers"])
        browser = next((name for name, store in _BROWSERS.items() if store is session.store), secrets.token_urlsafe())
        if session.store:
            _BROWSERS[browser] = session.store
        st.session_state.update(session=session, tokens={"token": token, "browser": browser})
    component("tab")(key="tab", data=st.session_state.get("tokens", {"token": None}), on_earlier_change=lambda: None)
    found: Session | None = st.session_state.get("session")
    return found


def language() -> Language:
    """Give this tab's language; before it has a session, the one that it will start in."""
    session = st.session_state.get("session")
    return session.languages.language(session.language) if session else offered.language(_starting_language())


def is_shared() -> bool:
    """Tell whether the app is in shared mode. It can be asked before the tab has a session."""
    return hosting.is_shared(st.get_option("server.address"))


def _starting_language() -> str:
    accepted = [each.partition(";")[0] for each in st.context.headers.get("Accept-Language", "").split(",")]
    return offered.starting_code([st.context.locale or "", *accepted], remembered=not is_shared())


def watch_of(session: Session) -> Watch:
    """Give what closes this browser's lock and makes its backups."""
    store = session.workspace
    return _WATCHES.setdefault(store, Watch(store.lock, SHELF.close_all_kept))


def close_if_idle(session: Session) -> None:
    """Close the lock if its time is over, before anything is done or drawn. What she has just done counts as use."""
    if session.store:
        watch = watch_of(session)
        (watch.note_use if st.session_state["noted"] else watch.close_if_idle)()


@st.fragment
def keep_watch() -> None:
    """Have the browser report use, hide the page on time, and draw its other tabs again when the lock opens or closes.

    As a fragment, it hears from the browser without drawing the page again.
    """
    session: Session = st.session_state["session"]
    if not session.store:
        return
    watch = watch_of(session)
    lock = session.store.lock

    def hear() -> None:
        if st.session_state.get("lock", {}).get("asked") == "in use":
            watch.note_use()

    def hold_unsent() -> None:
        names = {key: name for name, (key, _) in st.session_state.get("visit", {}).get("controls", {}).items()}
        unsent = st.session_state.get("lock", {}).get("unsent") or {}
        session.unsent = {names.get(key, key): each for key, each in unsent.items()}

    watch.close_if_idle()
    with suppress(SafeCityError):
        if lock.protection != session.protection:
            st.rerun()
    is_open = session.protection == Protection.UNLOCKED
    data = {
        "protection": str(session.protection),
        "secondsLeft": watch.seconds_left if is_open else None,
        "drawing": secrets.token_hex(4),
        "lockedLabel": say(msg("Locked")),
    }
    tell = component("lock")
    tell(key="lock", data=data, on_asked_change=hear, on_unsent_change=hold_unsent)


def _new_session(browsers: list[str]) -> Session:
    store = next(filter(None, map(_BROWSERS.get, browsers)), None)
    session = Session(SHELF, store, shared=is_shared())
    session.language = _starting_language()
    if session.store and not store:
        watch_of(session).start(session.store)
    if (name := os.environ.get(hosting.FILE_VARIABLE)) and not session.shared:
        session.load_file(Path(name), Path(name).name)
    HANDOVER.open_in(session)
    return session
