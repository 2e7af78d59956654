"""Slow work: done once, in the background, with progress on screen."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import streamlit as st

from safecity.phrases import count
from safecity.progress import Progress

T = TypeVar("T")
THREAD_NAME = "safecity-job"


class Job(Generic[T]):
    """It outlives the script run that started it, so the user can change page meanwhile."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.share, self.started = 0.0, time.monotonic()
        self._future: Future[T] = Future()
        threading.Thread(target=self._run, args=(work,), name=THREAD_NAME, daemon=True).start()

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._future.set_result(work(lambda share: setattr(self, "share", share)))
        except Exception as error:
            self._future.set_exception(error)

    def done(self, patience: float = 0) -> bool:
        return not wait([self._future], patience).not_done

    def result(self) -> T:
        return self._future.result()

    def poll(self, label: str) -> T | None:
        """The result, or else None and a progress bar that reruns the page when the work ends."""
        if self.done(patience=0.2):
            return self.result()
        _progress(self, label)
        return None

    def require(self, label: str) -> T:
        """The result; until it is ready the page ends here, with a progress bar."""
        if (result := self.poll(label)) is None:
            st.stop()
        return result


@st.fragment(run_every=0.6)
def _progress(job: Job[Any], label: str) -> None:
    if job.done():
        st.rerun()
    minutes = round((time.monotonic() - job.started) * (1 / job.share - 1) / 60) if job.share > 0.03 else 0
    left = f" Roughly {count(minutes, 'minute')} left." if minutes > 0 else ""
    st.progress(min(job.share, 1.0), f"{label.rstrip('.')}.{left}")


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """For work that the page waits for."""
    bar = st.progress(0.0, label)

    def advance(share: float) -> None:
        bar.progress(min(share, 1.0), label)

    yield advance
    bar.empty()


@contextmanager
def drawing() -> Iterator[None]:
    """Wrap a run of the script, for `until_drawn`."""
    drawn = st.session_state["drawn"] = threading.Event()
    try:
        yield
    finally:
        drawn.set()


def until_drawn() -> Callable[[], object]:
    """A job calls the result before work that holds up every other thread, such as importing torch."""
    drawn: threading.Event = st.session_state["drawn"]
    return drawn.wait


class Memo:
    """The last few results of each kind, in memory only. A key is its kind and then everything it depends on."""

    def __init__(self) -> None:
        self._kinds: dict[Hashable, OrderedDict[Hashable, Any]] = {}
        self._lock = threading.Lock()

    def get(self, key: tuple[Hashable, ...], compute: Callable[[], T], keep: int = 4) -> T:
        with self._lock:
            results = self._kinds.setdefault(key[0], OrderedDict())
            slot = results.setdefault(key, _Slot())
            results.move_to_end(key)
            while len(results) > keep:
                results.popitem(last=False)
        with slot.lock:
            if not slot.values:
                slot.values.append(compute())
        result: T = slot.values[0]
        return result

    def job(self, key: tuple[Hashable, ...], work: Callable[[Progress], T]) -> Job[T]:
        """`work` runs in another thread, so it must not touch Streamlit or the session."""
        return self.get(key, lambda: Job(work), keep=8)


class _Slot:
    """Two browsers that ask for one result wait for one computation."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.values: list[Any] = []
