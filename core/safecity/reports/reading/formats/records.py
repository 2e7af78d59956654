"""What every format is reduced to: numbered rows of text."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from typing import Any, NamedTuple

from safecity.phrases import clock

_LIST = re.compile(r'\[\s*(["{].*["}]\s*)?\]', re.DOTALL)
_PYTHON_LIST = re.compile(r"\['(.*)'\]", re.DOTALL)


class Record(NamedTuple):
    """One row, and the line on which it starts."""

    line: int
    cells: list[str]
    fault: int | None = None
    """The `Cause` for which the row cannot be read."""


@dataclass(frozen=True)
class Sheet:
    """A file, or one sheet of a workbook."""

    records: Callable[[], Iterator[Record]]
    """Starts again from the top at each call."""
    headers: tuple[str, ...] | None = None
    """Set when the format names its columns apart from its rows."""
    name: str | None = None
    encoding: str | None = None
    separator: str | None = None
    count_rows: Callable[[], int] = lambda: 0
    """A quick count of the rows that hold anything, never too high, where the format allows one."""
    parents: tuple[str, ...] = ()
    """The sheets whose columns were added to a repeat group's own."""
    roles: Mapping[str, str] = field(default_factory=dict)
    """Role -> header, where the form that the rows answer is known."""


def as_text(value: Any) -> str:
    """Spell a typed value from a workbook or JSON as the readers of cells expect.

    >>> as_text(7.0), as_text(None), as_text(["a", "b"]), as_text(timedelta(hours=18, minutes=40))
    ('7', '', 'a|b', '18:40')
    """
    match value:
        case None:
            return ""
        case str():
            # JSON can spell half of an emoji, which no other format can hold.
            return value if value.isascii() else value.encode(errors="replace").decode()
        case float() if value.is_integer():
            return str(int(value))
        case list():
            return "|".join(map(as_text, value))
        case dict():
            return as_text(next((value[key] for key in ("name", "tag", "title", "label") if key in value), None))
        # A workbook stores times as fractions of a day, which can fall just short of the minute.
        case time():
            return as_text(
                timedelta(hours=value.hour, minutes=value.minute, seconds=value.second + value.microsecond / 1e6)
            )
        case timedelta():
            return clock(round(value.total_seconds()) // 60)
        case datetime():
            return (value + timedelta(seconds=0.5)).isoformat(" ", "minutes")
        case _:
            return str(value)


def unlisted(cell: str) -> str:
    """Return the items of a list that a program wrote into a cell, parted by pipes; any other cell as it is.

    >>> unlisted('["Bus", "Street"]'), unlisted("['Bus', 'Street']"), unlisted("[name removed]")
    ('Bus|Street', 'Bus|Street', '[name removed]')
    """
    if not cell.startswith("["):
        return cell
    if items := _PYTHON_LIST.fullmatch(cell):
        return re.sub("', ?'", "|", items[1])
    try:
        return as_text(json.loads(cell)) if _LIST.fullmatch(cell) else cell
    except (ValueError, RecursionError):
        return cell
