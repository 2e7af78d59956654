"""The session as pages use it. Only this, `browser_tab`, `events` and `translation` read Streamlit's own state."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar

import streamlit as st

from safecity.analysis.view import View
from safecity.messages import msg
from safecity.models.base import Model
from safecity.models.registry import load_checkpoint
from safecity.phrases import sentences
from safecity.reports.categories import FORMS, Categories
from safecity.workspace import learning
from safecity.workspace.cache import Pending, Result
from safecity.workspace.results import data
from safecity.workspace.session import Session
from safecity.workspace.storage.lock import Protection
from ui import progress
from ui.components import text

T = TypeVar("T")
_acting: ContextVar[Session | None] = ContextVar("acting", default=None)


def session() -> Session:
    """Give this tab's session."""
    found: Session = _acting.get() or st.session_state["session"]
    return found


@contextmanager
def acting(current: Session) -> Iterator[None]:
    """Wrap an action. Reading Streamlit's state would let a second click end the run, and leave it half done."""
    token = _acting.set(current)
    try:
        yield
    finally:
        _acting.reset(token)


@contextmanager
def drawing(page: str) -> Iterator[None]:
    """Wrap one drawing of a page."""
    current = session()
    if page != current.page:
        st.session_state.pop("visit", None)
    st.session_state.update(categories=Categories(), ground="", put_back={})
    current.refresh(page)
    current.drawn.clear()
    try:
        yield
    finally:
        current.drawn.set()


def during_visit(name: Hashable, make: Callable[[], T]) -> T:
    """Give what was made when this page was opened, until the user leaves or reloads it."""
    held: dict[Hashable, T] = st.session_state.setdefault("visit", {})
    if name not in held:
        held[name] = make()
    return held[name]


def put_back_so_far() -> dict[str, Any]:
    """Give the part of the session's `unsent` that this drawing has put back into forms."""
    fields: dict[str, Any] = st.session_state["put_back"]
    return fields


def get(wanted: Result[T], **given: Any) -> T:
    """Give a result. Until it is ready the page ends here, with a progress bar."""
    return session().get(wanted, **given)


def poll(wanted: Result[T], meanwhile: str = "", **given: Any) -> T | None:
    """Give a result; or until it is ready None, with a progress bar, so that the page can go on without it."""
    try:
        return get(wanted, **given)
    except Pending as pending:
        progress.follow(pending.job, sentences(str(pending), meanwhile))
        return None


def start(wanted: Result[Any]) -> None:
    """Have a result worked out in the background. If that fails, whoever needs it is told."""
    with suppress(Exception):
        get(wanted)


def view(*, wait: bool = True) -> View:
    """Give the open dataset. Until the model has read it the page ends here, or without `wait` goes on from tags."""
    if session().current.origin == "sample":
        invented = msg("Invented sample: a language model wrote these reports and their places. None of it happened.")
        # After a restart the sample stands where her own reports were, and her work could seem lost.
        unlock = msg("To see your own reports, unlock your kept work in the sidebar.")
        text.notice(sentences(invented, unlock if session().protection == Protection.LOCKED else ""))
    with progress.bar(msg("Learning from your tags again, for this version's model")) as advance:
        learning.renew(session(), advance)
    if wait:
        get(data.scores)
    else:
        poll(data.scores, msg("Until it ends, counts rest on tags alone."))
    return _on_page(get(data.view))


def view_of_story(seen: View, position: int) -> View:
    """Give the view with one story's scores, which need not wait until the model has read the others."""
    return seen if seen.is_read else _on_page(poll(data.view_with_one_story, position=position) or seen)


def _on_page(seen: View) -> View:
    st.session_state["categories"] = seen.declared
    return seen


def colour_as_the_dataset_does(labels: Iterable[str]) -> None:
    """On a page with no view, give a model's own labels the colours that they have on every other page."""
    described = get(data.tagging).categories(labels)
    st.session_state["categories"] = described.where(lambda each: each.name not in FORMS)


def categories() -> Categories:
    """Give the labels and colours of the categories on this page: the view's, once the page has asked for that."""
    described: Categories = st.session_state["categories"]
    return described


def note_ground(name: str) -> None:
    """Note that what follows on this page is of one city or area."""
    st.session_state["ground"] = name


def ground() -> str:
    """Give the city or area that this page is narrowed to; "" if it is not."""
    name: str = st.session_state.get("ground", "")
    return name


def model() -> Model:
    """Give the chosen model."""
    with progress.spinner(msg("Loading the model")):
        return load_checkpoint(session().checkpoint)
