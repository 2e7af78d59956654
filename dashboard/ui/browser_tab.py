"""Ties a session to a browser tab, so that it outlasts a reload, and the lock's key to the browser."""

import os
import secrets
from pathlib import Path
from weakref import WeakValueDictionary

import streamlit as st

from safecity import hosting
from safecity.paths import asset
from safecity.workspace.handover import HANDOVER
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.storage.lock import Protection
from safecity.workspace.store import Workspace

SHELF = Shelf()
# Streamlit holds a tab's state for an hour after it was last heard from, and the session goes when that does.
_SESSIONS: WeakValueDictionary[str, Session] = WeakValueDictionary()
_BROWSERS: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
"""The store that the sessions of each browser share."""


def attach() -> Session | None:
    """Give this tab's session; or None on its first run, until the browser has said whether it had one before."""
    ask = st.components.v2.component("tab", js=asset("widgets/tab.js").read_text("utf-8"))
    if "session" not in st.session_state and (earlier := st.session_state.get("tab", {}).get("earlier")) is not None:
        token = earlier["tab"] if earlier["tab"] in _SESSIONS else secrets.token_urlsafe()
        session = _SESSIONS[token] = _SESSIONS.get(token) or _new_session(earlier["browsers"])
        browser = next((name for name, store in _BROWSERS.items() if store is session.store), secrets.token_urlsafe())
        if session.store:
            _BROWSERS[browser] = session.store
        st.session_state.update(session=session, tokens={"token": token, "browser": browser})
    ask(key="tab", data=st.session_state.get("tokens", {"token": None}), on_earlier_change=lambda: None)
    found: Session | None = st.session_state.get("session")
    return found


def tell_other_tabs(protection: Protection | None) -> None:
    """Have the browser's other tabs drawn again whenever this one finds kept work newly locked or unlocked."""
    tell = st.components.v2.component("lock", js=asset("widgets/lock.js").read_text("utf-8"))
    tell(key="lock", data=str(protection), on_changed_change=lambda: None)


def _new_session(browsers: list[str]) -> Session:
    store = next(filter(None, map(_BROWSERS.get, browsers)), None)
    session = Session(SHELF, store, shared=hosting.is_shared(st.get_option("server.address")))
    if (name := os.environ.get(hosting.FILE_VARIABLE)) and not session.shared:
        session.load_file(Path(name), Path(name).name)
    HANDOVER.open_in(session)
    return session
