"""One column of a file: what its header asks, and what its first rows hold."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.lexicon.headers import Naming, naming
from safecity.reports.reading.options import ROLES
from safecity.reports.reading.values.cells import says_nothing


@dataclass(frozen=True, eq=False)
class FileColumn:
    """A column, with the cells of the grid's sample."""

    header: str
    label: str
    """The header without the names of its groups."""
    cells: list[str]

    def names(self, role: str) -> Naming:
        """Tell how strongly the label names a role."""
        return naming(role, self.label)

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
        total, failed = self.values.total(), 0
        for cell, count in self.values.items():
            failed += 0 if test(cell) else count
            if (total - failed) / total < least:
                return 0
        return (total - failed) / max(1, total)


def sampled_columns(grid: Grid) -> list[FileColumn]:
    """Return a grid's columns, each labelled by its own question."""
    separator, headers = grid.platform.group_separator, set(grid.headers)
    uses = Counter(prefix for header in headers for prefix in prefixes(header, separator))

    def label(header: str) -> str:
        if header in grid.platform.means:
            return grid.platform.means[header]
        # A question can hold the separator too: "Date/time", "location-name".
        if separator not in header or any(naming(role, header) == Naming.EXACT for role in ROLES):
            return header
        group = ""
        for prefix in prefixes(header, separator):
            if prefix in headers or not (uses[prefix] > 1 or re.fullmatch(r"\S*_\S*", prefix)):
                break
            group = prefix + separator
        return header.removeprefix(group)

    return [FileColumn(header, label(header), cells) for header, cells in grid.sample.cells.items()]


def prefixes(header: str, separator: str) -> list[str]:
    """Return the parts of a header that end before a separator, shortest first.

    >>> prefixes("incident/type/groping", "/")
    ['incident', 'incident/type']
    """
    return [header[:position] for position, character in enumerate(header) if character == separator]
