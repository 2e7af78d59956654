"""Progress bars."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import streamlit as st

from safecity.messages import plural
from safecity.phrases import sentences
from safecity.progress import Progress
from safecity.workspace.jobs import Job
from ui.components import text

_SECONDS_BETWEEN_DRAWINGS = 0.3


@st.fragment(run_every=0.6)
def follow(job: Job[Any], label: str) -> None:
    """Show how far a job has come, under a whole sentence, and draw the page again when it ends."""
    if job.done():
        st.rerun()
    minutes = round(job.seconds_left() / 60)
    left = plural("Roughly {count} minute left.", "Roughly {count} minutes left.", minutes) if minutes > 0 else ""
    st.progress(min(job.share, 1.0), text.label(sentences(label, left)))


def spinner(label: str) -> AbstractContextManager[None]:
    """Show that the page waits for work whose length is not known."""
    return st.spinner(text.label(label))


@contextmanager
def bar(label: str) -> Iterator[Progress]:
    """Show the progress of work that the page waits for, unless it ends at once."""
    place = st.empty()
    shown_at = time.monotonic()

    def advance(share: float) -> None:
        nonlocal shown_at
        # Drawing each step would take as long as short work itself.
        if time.monotonic() - shown_at > _SECONDS_BETWEEN_DRAWINGS:
            shown_at = time.monotonic()
            place.progress(min(share, 1.0), text.label(label))

    try:
        yield advance
    except Exception:
        place.empty()
        raise
    place.empty()
