"""Promises and outreach drives, as the user records them and as `Edits` holds them."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from datetime import date
from typing import Any, Literal, Self

from safecity.errors import SafeCityError
from safecity.messages import msg

PROMISES, DRIVES = "promises", "drives"
"""Their fields of `Edits`."""
MAX_LETTERS = 200


@dataclass(frozen=True)
class Where:
    """A place, an area or a city, in a form by which it is known again after any renaming, join or update."""

    kind: Literal["spots", "names", "area", "city"]
    """Stored under this name."""
    name: str
    """What it was called when it was recorded. A city with no name stands for everywhere."""
    mark: str = field(default="", repr=False)
    """The key of a place's or a city's `Anchor`, or an area's outline."""


EVERYWHERE = Where("city", "")
LOST_PLACE = "A place that is no longer in the data"
"""Stored as the name of a place that an erasure has taken. Never respell it."""


@dataclass(frozen=True)
class _Record:
    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Self:
        """Read one from its field of `Edits`."""
        dates = {name: date.fromisoformat(stored[name]) for name in ("since", "first", "last") if stored.get(name)}
        values = {**stored, **dates, "where": Where(**stored["where"])}
        return cls(**{each.name: values[each.name] for each in fields(cls)})

    @property
    def stored(self) -> dict[str, Any]:
        """Its value in that field."""
        return dict(json.loads(json.dumps(asdict(self), default=date.isoformat)))


@dataclass(frozen=True)
class Promise(_Record):
    """What somebody said that they would do."""

    by: str
    what: str
    where: Where
    since: date

    @classmethod
    def typed(cls, by: str, what: str, where: Where | None, since: date | None) -> "Promise":
        """Make one from a form. Raises `SafeCityError` if something is missing."""
        if not (by.strip() and what.strip() and where and since):
            raise SafeCityError(msg("Say who promised, what, where and from when."))
        by, what = (" ".join(words.split())[:MAX_LETTERS] for words in (by, what))
        return cls(by, what, where, since)


@dataclass(frozen=True)
class Drive(_Record):
    """A time in which the user's group asked people somewhere to report."""

    where: Where
    first: date
    last: date | None
    """None while it goes on."""

    @classmethod
    def typed(cls, where: Where | None, first: date | None, last: date | None, *, ongoing: bool) -> "Drive":
        """Make one from a form. Raises `SafeCityError` if something is missing or impossible."""
        last = None if ongoing else last
        if not (where and first and (last or ongoing)):
            raise SafeCityError(
                msg("Say where the drive was, its first day, and its last unless it is still going on.")
            )
        if last and last < first:
            raise SafeCityError(msg("A drive's last day cannot come before its first."))
        return cls(where, first, last)


def recording(record: Promise | Drive, recorded: Mapping[str, Any], key: str | None = None) -> dict[str, Any]:
    """Give the entry that saves a record beside those `recorded`, in place of the one under `key` if given.

    A new key is random, so that two colleagues' records do not take each other's place in a merge.
    """
    if any(each == record.stored for other, each in recorded.items() if other != key):
        raise SafeCityError(msg("That is recorded already."))
    return {key or secrets.token_hex(8): record.stored}
