"""Results that declare what they depend on, and the one cache that holds them.

A result's function is given nothing but what it declares, and its key is made from exactly that, so it is never stale
and never worked out again for a change that does not concern it.

>>> @result()
... def doubled(*, number):
...     print("working")
...     return 2 * number
>>> @result(doubled)
... def worded(twice, *, unit):
...     return f"{twice} {unit}"
>>> cache = Cache()
>>> results = Results({"number": 4}.__getitem__, lambda result: cache)
>>> results.get(worded, unit="days"), results.get(worded, unit="reports")
working
('8 days', '8 reports')
"""

import hashlib
import inspect
import json
import threading
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np
import pandas as pd
from cachetools import LRUCache

from safecity.errors import SafeCityError
from safecity.models.base import Arrays
from safecity.progress import Progress, silent
from safecity.reports.table import digest
from safecity.workspace.jobs import Job, announce_delay

T = TypeVar("T")
VERSION = 5
"""Raise it when the same stories and model would give another stored result."""
_PATIENCE_SECONDS = 0.2
_MOST_RESOLVED = 64
_AIDS = ("progress", "earlier", "give_way", "disk")
_KEY_ARRAY = "made_from"


@dataclass(frozen=True, eq=False)
class Result(Generic[T]):
    """Something that can be worked out. `result` says what the fields mean."""

    compute: Callable[..., T]
    needs: "tuple[Result[Any] | SoFar, ...]"
    keep: int
    waiting: str
    stored: str
    private: bool
    by_content: bool

    @cached_property
    def keywords(self) -> list[str]:
        """The names of its function's keyword-only parameters."""
        parameters = inspect.signature(self.compute).parameters.values()
        return [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]

    @cached_property
    def inputs(self) -> frozenset[str]:
        """Every input that it depends on, through other results too."""
        return frozenset(self.keywords).difference(_AIDS).union(*(each.inputs for each in self._needed))

    @cached_property
    def is_private(self) -> bool:
        """Whether it, or anything that it is made from, is one user's own."""
        return self.private or any(each.is_private for each in self._needed)

    @property
    def _needed(self) -> "list[Result[Any]]":
        return [each.result if isinstance(each, SoFar) else each for each in self.needs]


class SoFar(NamedTuple):
    """A need that is met with None for as long as it is being worked out in the background."""

    result: Result[Any]


def result(
    *needs: Result[Any] | SoFar,
    keep: int = 4,
    waiting: str = "",
    stored: str = "",
    private: bool = False,
    by_content: bool = False,
) -> Callable[[Callable[..., T]], Result[T]]:
    """Declare a function as a result, whose last `keep` values are held in memory.

    Its positional parameters get the values of `needs`. Its keyword-only parameters name inputs, which come from
    whoever asks for it or else from the session. Four names are aids instead, which change no value: `progress`,
    `give_way` (to call before and during slow work, which then waits while a page is drawn), `earlier` (the arrays
    last stored, or None), and `disk` (for `through_disk`).

    With `waiting`, a sentence for the user, it is worked out in the background. With `stored`, a name, its arrays are
    also saved to the dataset's `Disk`, one set for each `reader`. A `private` result is made
    from what one user typed or loaded, and is held for her alone. What needs a `by_content` table is worked out again
    only when that table's content changes.
    """
    return lambda compute: Result(compute, needs, keep, waiting, stored, private, by_content)


def gathered(group: type[T]) -> Result[T]:
    """Declare a dataclass of keyword-only fields as a result, made from the inputs of those names and never held."""
    return result(keep=0)(group)


class Pending(Exception):
    """A result is still being worked out. The message says so to the user."""

    def __init__(self, job: Job[Any], waiting: str) -> None:
        super().__init__(waiting)
        self.job = job


class Disk(Protocol):
    """Where one dataset's stored results go."""

    def load(self, name: str) -> Arrays | None:
        """Give the arrays last saved under a name."""

    def save(self, name: str, arrays: Arrays) -> None:
        """Replace the arrays saved under a name."""


def fingerprint(value: Any) -> Hashable:
    """Give the key of an input: its content for tables and JSON, its `digest` if it has one, and else itself."""
    if isinstance(value, pd.DataFrame | pd.Series):
        return (
            tuple(value.columns) if isinstance(value, pd.DataFrame) else (),
            digest(value),
            digest(value.index.to_series()),
        )
    if isinstance(value, dict | list):
        return _hashed(json.dumps(value, sort_keys=True))
    key: Hashable = getattr(value, "digest", value)
    return key


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class _Keyed(NamedTuple):
    key: Hashable
    value: Any


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    content: Any = None


class Cache:
    """The last few values of each result. Threads that ask for the same one wait for one computation."""

    def __init__(self) -> None:
        self._slots: dict[Result[Any], LRUCache[Hashable, _Slot]] = {}
        self._lock = threading.Lock()
        self._arrays: dict[str, Arrays] = {}

    def load(self, name: str) -> Arrays | None:
        """Give the arrays last saved under a name. A cache is the `Disk` of a dataset that is not stored."""
        return dict(self._arrays.get(name, {}))

    def save(self, name: str, arrays: Arrays) -> None:
        """Replace the arrays saved under a name."""
        self._arrays[name] = arrays

    def copy_saved(self, stored: str, disk: Disk) -> None:
        """Save to a disk the arrays of the result with this `stored` name. If that fails, they are made again."""
        with suppress(SafeCityError):
            for name, arrays in list(self._arrays.items()):
                if name.startswith(f"{VERSION}:{stored}:"):
                    disk.save(name, arrays)

    def get(self, wanted: Result[Any], key: Hashable, make: Callable[[], T]) -> T:
        """Give what is held under a key, making it if need be. An error is not held."""
        with self._lock:
            slot = self._slots.setdefault(wanted, LRUCache(wanted.keep)).setdefault(key, _Slot())
        with slot.lock:
            if slot.content is None:
                slot.content = make()
            content: T = slot.content
        return content

    def forget(self, wanted: Result[Any], key: Hashable) -> None:
        """Drop what is held under a key."""
        with self._lock:
            if wanted in self._slots:
                self._slots[wanted].pop(key, None)

    def forget_all(self, wanted: Result[Any]) -> None:
        """Drop every value of a result."""
        with self._lock:
            self._slots.pop(wanted, None)


class Results:
    """Works out results for one state of the inputs, such as one drawing of a page.

    A background result that it has seen as pending or failed stays so, which keeps a page true to itself. The next
    `Results` finds it finished, or tries it again.
    """

    def __init__(
        self,
        look_up: Callable[[str], Any],
        cache_for: Callable[[Result[Any]], Cache],
        disk: Callable[[], Disk | None] = lambda: None,
        wait_for_page: Callable[[], object] = lambda: None,
    ) -> None:
        self._look_up, self._cache_for, self._disk = look_up, cache_for, disk
        self._wait_for_page = wait_for_page
        self._inputs: dict[str, _Keyed] = {}
        self._unfinished: dict[Hashable, Exception] = {}
        self._resolved: LRUCache[Hashable, _Keyed] = LRUCache(_MOST_RESOLVED)

    @property
    def any_failed(self) -> bool:
        """Whether background work has failed, and will be tried again when next asked for."""
        return any(not isinstance(each, Pending) for each in self._unfinished.values())

    def get(self, wanted: Result[T], progress: Progress = silent, **given: Any) -> T:
        """Give a result, for the session's inputs and those `given`. Raises `Pending` while it waits for a job."""
        if unused := given.keys() - wanted.inputs:
            raise TypeError(f"{wanted.compute.__name__} does not depend on {', '.join(unused)}.")
        inputs = {name: _Keyed(fingerprint(value), value) for name, value in given.items()}
        value: T = self._resolve(wanted, inputs, progress).value
        return value

    def _resolve(self, wanted: Result[Any] | SoFar, given: Mapping[str, _Keyed], progress: Progress = silent) -> _Keyed:
        if isinstance(wanted, SoFar):
            with suppress(Pending):
                return self._resolve(wanted.result, given)
            return _Keyed(None, None)
        # Many results share their needs, and a page asks for dozens.
        asked = wanted, *((name, each.key) for name, each in given.items() if name in wanted.inputs)
        if asked not in self._resolved:
            self._resolved[asked] = self._work_out(wanted, given, progress)
        return self._resolved[asked]

    def _work_out(self, wanted: Result[Any], given: Mapping[str, _Keyed], progress: Progress) -> _Keyed:
        needs = [self._resolve(each, given) for each in wanted.needs]
        inputs = {name: given.get(name) or self._input(name) for name in wanted.keywords if name not in _AIDS}
        key = (wanted.compute.__module__, wanted.compute.__name__, *(each.key for each in (*needs, *inputs.values())))
        disk = self._disk() if wanted.stored or "disk" in wanted.keywords else None

        def compute(progress: Progress, earlier: Arrays | None) -> Any:
            aids = dict(zip(_AIDS, (progress, earlier, self._give_way, disk), strict=True))
            keywords = {name: aids[name] if name in aids else inputs[name].value for name in wanted.keywords}
            return wanted.compute(*(each.value for each in needs), **keywords)

        def work(progress: Progress) -> _Keyed:
            if disk and wanted.stored:
                name = f"{VERSION}:{wanted.stored}:{inputs['reader'].key}"
                value = through_disk(disk, name, key, lambda earlier: compute(progress, earlier))
            else:
                value = compute(progress, None)
            return _Keyed(fingerprint(value) if wanted.by_content else key, value)

        if not wanted.keep:
            return work(progress)
        cache = self._cache_for(wanted)
        if wanted.waiting:
            return self._in_background(cache, wanted, key, work)
        return cache.get(wanted, key, lambda: work(progress))

    def _give_way(self) -> None:
        announce_delay()
        self._wait_for_page()

    def _input(self, name: str) -> _Keyed:
        if name not in self._inputs:
            value = self._look_up(name)
            self._inputs[name] = _Keyed(fingerprint(value), value)
        return self._inputs[name]

    def _in_background(
        self, cache: Cache, wanted: Result[Any], key: Hashable, work: Callable[[Progress], _Keyed]
    ) -> _Keyed:
        if key not in self._unfinished:
            job = cache.get(wanted, key, lambda: Job(work))
            if not job.done_soon(_PATIENCE_SECONDS):
                self._unfinished[key] = Pending(job, wanted.waiting)
            else:
                try:
                    return job.result()
                except Exception as error:
                    cache.forget(wanted, key)
                    self._unfinished[key] = error
        raise self._unfinished[key]


def through_disk(disk: Disk, name: str, key: object, compute: Callable[[Arrays | None], Arrays]) -> Arrays:
    """Give the arrays stored under a name if they were made from this `key`; else make and store them.

    The disk is a convenience: when it fails, the work is simply done.
    """
    earlier = None
    made_from = _hashed(repr(key))
    with suppress(SafeCityError):
        earlier = disk.load(name)
    if earlier and earlier.pop(_KEY_ARRAY, None) == made_from:
        return earlier
    arrays = compute(earlier)
    with suppress(SafeCityError):
        disk.save(name, arrays | {_KEY_ARRAY: np.array(made_from)})
    return arrays
