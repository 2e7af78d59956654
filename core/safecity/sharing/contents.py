"""What the user has chosen to put in a brief. None of it lets a figure past the gate."""

from dataclasses import dataclass, fields
from typing import Any

from safecity.reports.dataset import Edits

FEWEST_PLACES, USUAL_PLACES, MOST_PLACES = 3, 7, 10
MOST_COLUMNS, MOST_REQUESTS = 3, 4
TIMES, CIRCUMSTANCES = "times", "circumstances"
"""The parts that she can leave out."""


@dataclass(frozen=True)
class Contents:
    """Which figures a brief asks for."""

    places: int = USUAL_PLACES
    """How many are listed."""
    predictions: bool = True
    """Whether the model's answers count where no person has given one."""
    trends: bool = False
    """Off unless she asks, since a fall is read as success, and may only mean that outreach has moved."""
    columns: tuple[str, ...] = ()
    """The headers of the file's own columns to chart. Choosing one approves its words."""
    without_categories: tuple[str, ...] = ()
    without_parts: tuple[str, ...] = ()
    without_findings: tuple[str, ...] = ()
    requests: tuple[str, ...] | None = None
    """The keys of the suggestions on which her requests rest; None for the best-supported ones."""
    approved: frozenset[str] = frozenset()
    """The typed names of places, cities and categories that may be printed."""
    public_sources: frozenset[str] = frozenset()
    """As `private.source_key` makes them: those that take only reports from public places."""

    @classmethod
    def saved(cls, edits: Edits) -> "Contents":
        """Read her choices for a dataset's briefs."""
        stored = {each.name: edits.brief_choices[each.name] for each in fields(cls) if each.name in edits.brief_choices}
        own: dict[str, Any] = {name: tuple(each) if isinstance(each, list) else each for name, each in stored.items()}
        return cls(
            **own,
            approved=frozenset(name for name, may in edits.approved_names.items() if may),
            public_sources=frozenset(edits.public_sources),
        )
