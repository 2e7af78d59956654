"""How a field of `Edits` is declared. `dataset.Edits` has the declarations.

A declaration says what the edit's keys and values stand for. How it follows a report to another id, how it merges,
what an erasure takes from it (`updates/erasing.py`) and how it is worded (`updates/merge_wording.py`) come from that.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any


class Subject(Enum):
    """What a key or a value of an edit stands for."""

    OWN = auto()
    """The user's own words, number or choice, which owes nothing to any report. An erasure leaves it."""
    REPORT = auto()
    """A report's id."""
    COLUMN = auto()
    """A column of a report."""
    CATEGORY = auto()
    TAG = auto()
    """A tag's key."""
    PLACE_NAME = auto()
    """A place's name as reporters wrote it."""
    ANCHOR = auto()
    """A place's point, city and name, as `own_edits.Anchor` stores them."""
    CELL = auto()
    """A cell of the brief's grid, or a name or city listed in the brief."""
    MIDDLE = auto()
    """A latitude and longitude worked out from the points of a city's reports."""
    DOUBT = auto()
    """The key of a data check's doubt, which may hold a point or a city."""
    THEME = auto()
    """A theme's key, which is made of its stories' words."""
    OUTLINE = auto()
    """An area, as `Area.stored`."""
    PROMISE = auto()
    DRIVE = auto()
    BRIEF = auto()
    """A brief that was handed over. It holds no report, so an erasure leaves it."""


@dataclass(frozen=True)
class EditField:
    """The declaration of one field of `Edits`."""

    title: str
    """What a page calls it, as in a merge's conflicts."""
    key: Subject = Subject.OWN
    value: Subject = Subject.OWN
    parts: Subject | None = None
    """If each value is a mapping that merges part by part, what names its parts. Any other value merges whole."""


def declared(
    title: str, key: Subject = Subject.OWN, value: Subject = Subject.OWN, parts: Subject | None = None
) -> dict[str, Any]:
    """Declare a field of `Edits`. The arguments are those of `EditField`."""
    return field(default_factory=dict, metadata={EditField: EditField(title, key, value, parts)})
