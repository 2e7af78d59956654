"""Which row names the columns, under whatever titles and notes stand above it."""

import re
from statistics import median_high

from safecity.reports.reading.formats.records import Record
from safecity.reports.reading.lexicon.headers import Naming, is_personal, naming
from safecity.reports.reading.options import ROLES
from safecity.reports.reading.values.cells import tidy
from safecity.reports.reading.values.contacts import has_email
from safecity.reports.reading.values.moments import is_date
from safecity.reports.reading.values.points import read_point

CLEAR = 2
"""A row with this score is a header."""
SEARCHED_ROWS = 30
_SCORED_CELLS = 150
_MOST_VALUES = 0.25
"""The share of a header's cells that may look like values, as years do."""
_LONGEST_QUESTION = 300
_MOST_WORDS_IN_LABEL = 4
_ENOUGH_LABELS = 4
_PROMPT = re.compile(r"[?؟]|:$|^(please|tell us|describe|share|give|select|choose|enter)\b|\byour\b", re.IGNORECASE)
_NUMBER_OR_LINK = re.compile(r"[\d\s.,:+()-]+|https?://\S+")


def _is_value(cell: str) -> bool:
    return bool(_NUMBER_OR_LINK.fullmatch(cell) or has_email(cell) or is_date(cell) or read_point(cell))


def _is_label(cell: str) -> bool:
    is_short = len(cell.split()) <= _MOST_WORDS_IN_LABEL and not cell.endswith((".", "!"))
    return len(cell) <= _LONGEST_QUESTION and bool(is_short or _PROMPT.search(cell)) and not _is_value(cell)


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in map(tidy, cells[:_SCORED_CELLS]) if cell]


def header_score(cells: list[str]) -> int:
    """Count the roles that a row names. The story's plain name counts twice, so that it is clear by itself."""
    filled = _filled(cells)
    if sum(map(_is_value, filled)) > _MOST_VALUES * len(filled):
        return 0
    named = [(role, label) for label in filter(_is_label, filled) for role in ROLES if naming(role, label)]
    roles, labels = {role for role, _ in named}, {label for _, label in named}
    return min(len(roles), len(labels)) + any(naming("text", label) == Naming.EXACT for label in labels)


def find_header(head: list[Record]) -> Record | None:
    """Return the row among a sheet's first that names its columns, or None when it has no such row."""
    rows = [record for record in head if any(map(str.strip, record.cells)) and not record.fault]
    if not rows:
        return None
    width = median_high(sum(bool(cell.strip()) for cell in record.cells) for record in rows)
    wide = [record for record in rows[:SEARCHED_ROWS] if 2 * sum(map(bool, record.cells)) > width] or rows[:1]
    best = max(wide, key=lambda record: header_score(record.cells))
    if header_score(best.cells) >= CLEAR:
        return best
    # In words that we do not know, a header is the first wide row, unless it reads like a report.
    cells = _filled(wide[0].cells)
    if any(map(_is_value, cells)):
        return None
    if len(cells) == 1:
        named = header_score(cells) or is_personal(cells[0]) or len(cells[0].split()) == 1
        return wide[0] if _is_label(cells[0]) and (named or cells[0].endswith("?")) else None
    return wide[0] if sum(map(_is_label, cells)) >= min(len(cells), _ENOUGH_LABELS) else None


def column_positions(
    cells: list[str], width: int, *, repeats_are_one: bool = False, spans: bool = False
) -> dict[str, list[int]]:
    """Give every column a name of its own, and return the positions of the cells under each name.

    A header that `spans` also stands over the blank ones after it.

    >>> column_positions(["Story ", "", "Story"], 3)
    {'Story': [0], 'Column 2': [1], 'Story (3)': [2]}
    >>> column_positions(["Story ", "", "Story"], 3, repeats_are_one=True)
    {'Story': [0, 2], 'Column 2': [1]}
    """
    positions: dict[str, list[int]] = {}
    for position, cell in enumerate(cells + [""] * (width - len(cells))):
        if spans and positions and not cell.strip():
            positions[next(reversed(positions))].append(position)
            continue
        name = " ".join(tidy(cell).split()) or f"Column {position + 1}"
        while name in positions and not repeats_are_one:
            name += f" ({position + 1})"
        positions.setdefault(name, []).append(position)
    return positions
