"""Progress bars."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from safecity.phrases import count
from safecity.progress import Progress
from safecity.workspace.jobs import Job

_SECONDS_BETWEEN_DRAWINGS = 0.3


@st.fragment(run_every=0.6)
def follow(job: Job[Any], label: str) -> None:
    """Show how far a job has come, and draw the page again when it ends."""
    if job.done():
        st.rerun()
    minutes = round(job.seconds_left() / 60)
    left = f" Roughly {count(minutes, 'minute')} left." if minutes > 0 else ""
    st.progress(min(job.share, 1.0), f"{label.rstrip('.')}.{left}")


@contextmanager
def bar(label: str) -> Iterator[Progress]:
    """Show the progress of work that the page waits for, unless it ends at once."""
    place, shown_at = st.empty(), time.monotonic()

    def advance(share: float) -> None:
        nonlocal shown_at
        # Drawing each step would take as long as short work itself.
        if time.monotonic() - shown_at > _SECONDS_BETWEEN_DRAWINGS:
            shown_at = time.monotonic()
            place.progress(min(share, 1.0), label)

    try:
        yield advance
    except Exception:
        place.empty()
        raise
    place.empty()
