"""What became of every row of a file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from safecity.reports.reading.identity import Hashes

_LINES_SHOWN = 5
LEFT_OUT, UNREADABLE, IN_PART = "left out", "unreadable", "read in part"


class Entry(NamedTuple):
    line: int
    outcome: str
    reason: str


@dataclass(frozen=True, eq=False)
class Account:
    total: int
    """The file's rows, apart from its header and any empty ones at its end."""
    read: int
    rows: pd.DataFrame
    """`line`, `outcome` and `reason` of each row that was left out, unreadable or read in part. No cell is quoted."""
    notes: tuple[str, ...]
    """Sentences on the file as a whole. They quote its headers, so show them as plain text."""
    withdrawn: Hashes
    """The `report_keys` of the rows that moderators did not let through."""

    @property
    def left_out(self) -> int:
        return int(self.rows["outcome"].eq(LEFT_OUT).sum())

    @property
    def unreadable(self) -> int:
        return int(self.rows["outcome"].eq(UNREADABLE).sum())

    @property
    def summary(self) -> str:
        rows = "row" if self.total == 1 else "rows"
        return (
            f"Of {self.total:,} {rows}: {self.read:,} read, {self.left_out:,} left out, {self.unreadable:,} unreadable."
        )

    def explanations(self) -> Iterator[str]:
        """A sentence for each reason, with its first lines; then the notes."""
        for (outcome, reason), lines in self.rows.groupby(["outcome", "reason"])["line"]:
            shown = ", ".join(map(str, lines.head(_LINES_SHOWN)))
            more = f" and {len(lines) - _LINES_SHOWN:,} more" if len(lines) > _LINES_SHOWN else ""
            which = f"Line {shown}:" if len(lines) == 1 else f"Lines {shown}{more}: each"
            yield f"{which} {outcome}, because {reason}."
        yield from self.notes
