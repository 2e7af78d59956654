"""Promises and outreach drives, as the user records them and as `Edits` holds them."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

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
class Promise:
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
        return cls(_line(by), _line(what), where, since)

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Promise":
        """Read one from `Edits.promises`."""
        return cls(stored["by"], stored["what"], Where(**stored["where"]), date.fromisoformat(stored["since"]))

    @property
    def stored(self) -> dict[str, Any]:
        """Its value in `Edits.promises`."""
        return {"by": self.by, "what": self.what, "where": dict(vars(self.where)), "since": self.since.isoformat()}


@dataclass(frozen=True)
class Drive:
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

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Drive":
        """Read one from `Edits.drives`."""
        last = date.fromisoformat(stored["last"]) if stored["last"] else None
        return cls(Where(**stored["where"]), date.fromisoformat(stored["first"]), last)

    @property
    def stored(self) -> dict[str, Any]:
        """Its value in `Edits.drives`."""
        last = self.last.isoformat() if self.last else None
        return {"where": dict(vars(self.where)), "first": self.first.isoformat(), "last": last}


def recording(record: Promise | Drive, recorded: Mapping[str, Any], key: str | None = None) -> dict[str, Any]:
    """Give the entry that saves a record beside those `recorded`, in place of the one under `key` if given.

    A new key is random, so that two colleagues' records do not take each other's place in a merge.
    """
    if any(each == record.stored for other, each in recorded.items() if other != key):
        raise SafeCityError(msg("That is recorded already."))
    return {key or secrets.token_hex(8): record.stored}


def _line(words: str) -> str:
    return " ".join(words.split())[:MAX_LETTERS]
