"""Slow work in a thread of its own, so that the user can go on meanwhile."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from typing import Generic, TypeVar

from safecity.progress import Progress

T = TypeVar("T")
THREAD_NAME = "safecity-job"
_TELLING_SHARE = 0.03
_stop_waiting: ContextVar[threading.Event] = ContextVar("stop_waiting")


class Job(Generic[T]):
    """Work that starts at once, and says how far it has come."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.share = 0.0
        self._started = time.monotonic()
        self._future: Future[T] = Future()
        self._ended_or_slow = threading.Event()
        threading.Thread(target=self._run, args=(work,), name=THREAD_NAME, daemon=True).start()

    def _run(self, work: Callable[[Progress], T]) -> None:
        _stop_waiting.set(self._ended_or_slow)
        try:
            self._future.set_result(work(lambda share: setattr(self, "share", share)))
        except Exception as error:
            self._future.set_exception(error)
        self._ended_or_slow.set()

    def done_soon(self, patience: float) -> bool:
        """Tell whether the work has ended, waiting up to `patience` seconds unless it has called `announce_delay`."""
        self._ended_or_slow.wait(patience)
        return self.done()

    def done(self, patience: float | None = 0) -> bool:
        """Tell whether the work has ended, waiting up to `patience` seconds, or with None until it has."""
        return not wait([self._future], patience).not_done

    def result(self) -> T:
        """Wait for the work, and give its result or raise its error."""
        return self._future.result()

    def seconds_left(self) -> float:
        """Estimate the time still needed; 0 while too little is done to tell."""
        return (time.monotonic() - self._started) * (1 / self.share - 1) if self.share > _TELLING_SHARE else 0


def announce_delay() -> None:
    """Say from within a job that it will take a while, so that no page waits to see whether it ends at once."""
    if waiting := _stop_waiting.get(None):
        waiting.set()
