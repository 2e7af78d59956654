"""A form's repeat group, whose rows lie in a sheet of their own and take the rest from their submission's row."""

import re
from collections.abc import Callable, Sequence

from safecity.reports.reading.formats.grid import Grid

_LINKS = {"_parent_index": "_index", "PARENT_KEY": "KEY"}
"""A repeat's column, and the parent's column that it points to: KoboToolbox's, then ODK Central's and SurveyCTO's."""
_SPARE_LINKS = {"_submission__uuid": "_uuid", "_submission__id": "_id"}
"""Kobo's other ways to the submission, which serve if someone has deleted or renamed one of the first."""
_PARENT_SHEET = "_parent_table_name"
_KOBO_COPY = "_submission_"


def with_parents(grid: Grid, other_grids: Callable[[], Sequence[Grid]]) -> Grid:
    """Return a repeat group's grid with its parents' columns added to each row, and any other grid as it is."""
    links = {header: key for name, key in _LINKS.items() if (header := _header_for(name, grid))}
    links |= {header: _SPARE_LINKS[header.lower()] for header in grid.headers if header.lower() in _SPARE_LINKS}
    others = other_grids() if links else []
    for link, key in links.items():
        if parent := _parent_of(grid, link, key, others):
            break
    else:
        return grid
    above = with_parents(parent, lambda: [each for each in others if each is not parent])
    key = _header_for(key, parent)
    table = above.whole().drop_duplicates(key).set_index(key, drop=False)
    own = [header for header in grid.headers if not header.lower().startswith(_KOBO_COPY)]
    linking = {_header_for(name, above) for name in (*_LINKS, *_LINKS.values(), _PARENT_SHEET)}
    # A question of the submission may have the same words as one of the repeat.
    added = {f"{header} (submission)" if header in own else header: header for header in table.columns}
    added = {name: header for name, header in added.items() if header not in linking}
    inherited = dict(zip(table.index, table[list(added.values())].to_numpy().tolist(), strict=True))
    return grid.reshaped(
        [*own, *added],
        lambda row: [*(row[header] for header in own), *inherited.get(row[link], [""] * len(added))],
        parents=(str(parent.sheet.name), *above.sheet.parents),
    )


def lacks_parent(grid: Grid) -> bool:
    """Tell whether a grid is a repeat group's, and its submissions' sheet is missing or could not be joined to it."""
    return _is_repeat(grid) and not grid.sheet.parents


def _is_repeat(grid: Grid) -> bool:
    return any(_header_for(name, grid) for name in _LINKS) or any(each.lower() in _SPARE_LINKS for each in grid.headers)


def _parent_of(grid: Grid, link: str, key: str, others: Sequence[Grid]) -> Grid | None:
    """Find the sheet whose `key` column holds the values under `link`."""
    cells = grid.sample.cells
    possible = [each for each in others if _header_for(key, each)]
    if key == "_index":
        # Every sheet counts from 1. Kobo names the parent, but Excel shortens a long name.
        named = [each for each in possible if each.sheet.name in cells.get(_header_for(_PARENT_SHEET, grid), [])[:1]]
        possible = named or [each for each in possible if not _is_repeat(each)]
    keys = set(cells[link]) - {""}
    return next((each for each in possible if not keys.isdisjoint(each.whole()[_header_for(key, each)])), None)


def _header_for(name: str, grid: Grid) -> str:
    """Find a platform's column, even if someone has recased it or written it as words; "" if it is not there."""
    alike = [header for header in grid.headers if _letters(header) == _letters(name)]
    return min(alike, key=lambda header: (header != name, header.lower() != name.lower()), default="")


def _letters(header: str) -> str:
    return re.sub(r"[\s_]", "", header).lower()
