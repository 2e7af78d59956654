"""What a platform declares about its exports, and how an export is recognised."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, get_args

from safecity.reports.spelling import plain

Fixed = Literal[
    "id", "statuses", "made", "editable_date", "personal", "contacts", "paperwork", "utc", "submission", "transcripts",
    "survey",
]  # fmt: skip
"""The fields of a `Platform` that name its fixed columns."""


@dataclass(frozen=True)
class Platform:
    """The rules of one platform's export. In a column's name, `*` stands for any text."""

    name: str = ""
    """Empty for a file from no known platform, which has no rules."""
    marks: Sequence[Sequence[str]] = ()
    """Sets of fixed columns. A file that has one whole set is this platform's."""
    id: Sequence[str] = ()
    statuses: Sequence[str] = ()
    """The moderators' decision."""
    made: Sequence[str] = ()
    """When a report was made, best first. It gives the day where no question does."""
    editable_date: Sequence[str] = ()
    """Starts as the moment of making, and is the incident's once someone changes it."""
    personal: Sequence[str] = ()
    contacts: Sequence[str] = ()
    """The personal columns that are a reporter's own. The others may be those of a volunteer who enters many."""
    paperwork: Sequence[str] = ()
    """Its other fixed columns, which are never guessed to have a role."""
    utc: Sequence[str] = ()
    """Columns whose date and time are in UTC with no mark."""
    group_separator: str = "/"
    """Joins a group's name to its question's. The default serves an export whose fixed columns were deleted."""
    choice_separator: str = ""
    """Joins a question's name to that of one choice. The question's own column then parts its choices by spaces."""
    submission: Sequence[str] = ()
    """In a repeat group's rows, names the submission that they share, and so the person who sent it."""
    transcripts: Sequence[str] = ()
    """The columns that hold one recording's words, each for a language."""
    survey: Sequence[str] = ()
    """Names each row's survey. Every survey has its own columns, often under the same headers."""
    header_rows: int = 1
    """How many rows its header takes, unless someone has deleted the later ones."""
    spans_choices: bool = False
    """Whether a question with tick boxes has a column for each choice, and its header over only the first."""
    means: Mapping[str, str] = field(default_factory=dict)
    """Header -> plainer words for it, where the header alone would mislead."""

    def fixed_as(self, header: str) -> dict[Fixed, int]:
        """Give the fields that name a header, each with a rank that is higher for a name that it lists earlier."""
        ranked = ((fixed, each) for fixed in get_args(Fixed) for each in enumerate(reversed(getattr(self, fixed)), 1))
        return {fixed: rank for fixed, (rank, name) in ranked if fnmatchcase(_key(header), _key(name))}


def recognise(headers: Sequence[str]) -> Platform:
    """Return the platform that wrote these headers.

    >>> recognise(["Story", "_id", "_submission_time"]).name, recognise(["Story", "id"]).name
    ('KoboToolbox', '')
    """
    keys = set(map(_key, headers))
    known = (each for each in _platforms() if any(keys.issuperset(map(_key, marks)) for marks in each.marks))
    return next(known, Platform())


@lru_cache(maxsize=4096)
def _key(header: str) -> str:
    """Give a header without case and spacing. A leading underscore stays, to tell `_tags` from "Tags"."""
    return re.sub(r"(?<!^)[\s_()\[\]]", "", plain(header))


@cache
def _platforms() -> list[Platform]:
    rules = tomllib.loads(files(__package__).joinpath("rules.toml").read_text("utf-8"))
    return [Platform(**platform) for platform in rules["platform"]]
