"""One column of a file: what its header asks, what its platform says of it, and what its first rows hold."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from safecity.reports import columns as col
from safecity.reports.reading.lexicon.headers import Naming, is_personal, mentions, naming
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.options import ROLES
from safecity.reports.reading.platforms.recognition import Fixed, Platform
from safecity.reports.reading.values.cells import says_nothing


@dataclass(frozen=True, eq=False)
class FileColumn:
    """A column, with the cells of the grid's sample."""

    position: int
    header: str
    label: str
    """The header without the names of its groups."""
    fixed_as: dict[Fixed, int]
    cells: list[str]

    def names(self, *roles: str) -> Naming:
        """Tell how strongly the label names any of some roles."""
        return max(naming(role, self.label) for role in roles)

    def says(self, *meanings: str) -> bool:
        """Tell whether the label holds a phrase with any of these meanings."""
        return any(says(meaning, self.label) for meaning in meanings)

    def is_just(self, meaning: str) -> bool:
        """Tell whether the label is a phrase with this meaning, and nothing more."""
        return is_just(meaning, self.label)

    def is_fixed(self, *fields: Fixed) -> bool:
        """Tell whether its platform always writes it, as any of these."""
        return any(field in self.fixed_as for field in fields)

    @property
    def is_of_incident(self) -> bool:
        """Whether the label says itself that it is about the incident, which a bare "Date" does not."""
        return mentions("of_incident", self.label)

    @property
    def is_of_paperwork(self) -> bool:
        """Whether the label speaks of making or handling a report."""
        return mentions("paperwork", self.label) and not self.is_of_incident

    @cached_property
    def says_when_made(self) -> bool:
        """Whether it dates the report, and not the incident, by its label or its platform."""
        return (self.is_fixed("made", "paperwork") or self.is_of_paperwork) and not self.is_fixed("editable_date")

    @property
    def may_say_when_made(self) -> bool:
        """Whether it does, or is only called a timestamp."""
        return self.says_when_made or self.is_just("timestamp")

    def is_named_for(self, role: str) -> bool:
        """Tell whether its header or its platform speaks for a role, and not only its cells."""
        if self.is_fixed("id", "contacts", "submission"):
            return True
        if role == "reporter":
            return is_personal(self.header) or self.header == col.REPORTER
        return bool(self.names(role)) or self.header == role or self.says_when_made

    @cached_property
    def values(self) -> Counter[str]:
        """The cells that say something, counted."""
        return Counter({cell: count for cell, count in Counter(self.cells).items() if not says_nothing(cell)})

    @cached_property
    def filled(self) -> int:
        """How many cells are not blank."""
        return len(self.cells) - self.cells.count("")

    @cached_property
    def characters(self) -> int:
        """The length of all the cells together."""
        return sum(map(len, self.cells))

    def share(self, test: Callable[[str], object], least: float = 0) -> float:
        """Return the share of the values that pass a test, or 0 as soon as it cannot reach `least`."""
        total = self.values.total()
        failed = 0
        for cell, count in self.values.items():
            failed += 0 if test(cell) else count
            if (total - failed) / total < least:
                return 0
        return (total - failed) / max(1, total)


def file_columns(cells: Mapping[str, list[str]], platform: Platform) -> list[FileColumn]:
    """Make the columns of some cells by header, each labelled by its own question."""
    separator = platform.group_separator
    uses = Counter(prefix for header in cells for prefix in prefixes(header, separator))

    def label(header: str) -> str:
        # A question can hold the separator too: "Date/time", "location-name".
        if separator not in header or any(naming(role, header) == Naming.EXACT for role in ROLES):
            return platform.means.get(header, header)
        group = ""
        for prefix in prefixes(header, separator):
            if prefix in cells or not (uses[prefix] > 1 or re.fullmatch(r"\S*_\S*", prefix)):
                break
            group = prefix + separator
        return header.removeprefix(group)

    return [FileColumn(at, each, label(each), platform.fixed_as(each), cells[each]) for at, each in enumerate(cells)]


def prefixes(header: str, separator: str) -> list[str]:
    """Return the parts of a header that end before a separator, shortest first.

    >>> prefixes("incident/type/groping", "/")
    ['incident', 'incident/type']
    """
    return [header[:position] for position, character in enumerate(header) if character == separator]
