"""What the app does for one browser by itself: closing its lock when it is left alone, and making backups."""

import atexit
import logging
import threading
import time
import weakref
from collections.abc import Callable, Hashable
from contextlib import suppress
from copy import copy

from safecity.errors import SafeCityError
from safecity.workspace.storage import files
from safecity.workspace.storage.backups import archives, folders, tending
from safecity.workspace.storage.files import KEY_FILE, LOCKED_FILE, PLAIN_FILE
from safecity.workspace.storage.lock import Lock

IDLE_SECONDS = 15 * 60
_SECONDS_BETWEEN_LOOKS = 5
_SHORTEST_PAUSE, _LONGEST_PAUSE = 120, 3600
"""Seconds between rounds of backups: the least while she works, and the most while nothing changes."""
_PAUSE_PER_SECOND_OF_WORK = 50
"""So that a large store's backups take a fiftieth of the time at most."""
Clocks = Callable[[], tuple[float, float]]


def _clocks() -> tuple[float, float]:
    """Read the wall clock, which can be put back, and the steady one, which may stop while the laptop sleeps."""
    return time.time(), time.monotonic()


class Watch:
    """Watches one browser's hold on the lock. `start` has it go on in a thread, whether or not a tab is open."""

    def __init__(self, lock: Lock, after_closing: Callable[[], None], clocks: Clocks = _clocks) -> None:
        self._lock, self._after_closing, self._clocks = lock, after_closing, clocks
        self._used_at = clocks()
        self._woken = threading.Event()
        self._is_asked = self._is_checked = False
        self._parting: Lock | None = None
        """A hold on the key for one last backup, once the lock has closed."""
        self._backed_up: Hashable = None
        self._folders: Hashable = None
        self._round_at = clocks()
        self._pause = 0.0

    def start(self, owner: object) -> None:
        """Go on in the background for as long as `owner` lives."""
        self._lock.ask_for_backup, is_alive = self.ask_for_backup, weakref.ref(owner)

        def run() -> None:
            while is_alive():
                self._safely(self.look)
                self._woken.wait(_SECONDS_BETWEEN_LOOKS)
                self._woken.clear()
            atexit.unregister(self._at_exit)
            self._at_exit()

        atexit.register(self._at_exit)
        threading.Thread(target=run, name="safecity-watch", daemon=True).start()

    # The lock

    @property
    def seconds_left(self) -> float:
        """How long the lock stays open if she does nothing."""
        return IDLE_SECONDS - self._since(self._used_at)

    def note_use(self) -> None:
        """Start the fifteen minutes again, unless they are over: someone else may have woken the laptop."""
        self.close_if_idle()
        self._used_at = self._clocks()

    def close_if_idle(self) -> None:
        """Close the lock if its time is over."""
        if self.seconds_left <= 0:
            self.close()

    def close(self) -> None:
        """Close the lock, and let go of all that came from behind it."""
        if self._lock.key:
            self._parting = copy(self._lock)
            self._lock.shut()
            self._after_closing()
            self._woken.set()

    # Backups

    def ask_for_backup(self) -> None:
        """Have a round of backups start at once."""
        self._is_asked = True
        self._woken.set()

    def look(self) -> None:
        """Do whatever is due."""
        self.close_if_idle()
        if parting := self._parting:
            self._parting, self._is_checked = None, False
            self._back_up(parting)
        if self._lock.is_shut:
            return
        if not self._is_checked:
            self._is_checked = self._is_asked = True
            self._lock.check()
        home = self._lock.folder
        waited = self._since(self._round_at)
        owner = archives.owner_of(home)
        in_reach = tuple(folder for each in folders.named(home) if (folder := each.find(owner)))
        has_changed = self._stamps() != self._backed_up and waited >= self._pause
        if self._is_asked or has_changed or in_reach != self._folders or waited >= _LONGEST_PAUSE:
            self._is_asked, self._folders = False, in_reach
            self._back_up(self._lock)

    def _back_up(self, lock: Lock) -> None:
        self._backed_up, started, is_empty = self._stamps(), time.monotonic(), False
        # Home tells her of a failure.
        with suppress(SafeCityError):
            is_empty = tending.back_up(lock) is None
        self._round_at, work = self._clocks(), time.monotonic() - started
        self._pause = 0 if is_empty else max(_SHORTEST_PAUSE, work * _PAUSE_PER_SECOND_OF_WORK)

    def _at_exit(self) -> None:
        lock = self._parting or self._lock
        if not lock.is_shut and (self._is_asked or self._stamps() != self._backed_up):
            self._safely(lambda: self._back_up(lock))

    def _stamps(self) -> Hashable:
        return tuple(files.stamp(self._lock.folder / name) for name in (PLAIN_FILE, LOCKED_FILE, KEY_FILE, "models"))

    def _since(self, earlier: tuple[float, float]) -> float:
        return max(now - then for now, then in zip(self._clocks(), earlier, strict=True))

    @staticmethod
    def _safely(work: Callable[[], None]) -> None:
        """Do some work and log its failure, so that the lock still closes when a backup goes wrong."""
        try:
            work()
        except Exception as error:
            logging.getLogger(__name__).error("A backup failed.", exc_info=error)
