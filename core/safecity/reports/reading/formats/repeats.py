"""A form's repeat group, whose rows lie in a sheet of their own and take the rest from their submission's row."""

from collections.abc import Callable, Sequence

from safecity.reports.reading.formats.grid import Grid

_LINKS = {"_parent_index": "_index", "PARENT_KEY": "KEY"}
"""A repeat's column, and the parent's column that it points to: KoboToolbox's, then ODK Central's and SurveyCTO's."""
_PARENT_SHEET = "_parent_table_name"
_KOBO_COPY = "_submission_"


def with_parents(grid: Grid, other_grids: Callable[[], Sequence[Grid]]) -> Grid:
    """Return a repeat group's grid with its parents' columns added to each row, and any other grid as it is."""
    link = next((header for header in _LINKS if header in grid.headers), "")
    if not link or not (parent := _parent_of(grid, link, others := other_grids())):
        return grid
    above = with_parents(parent, lambda: [each for each in others if each is not parent])
    table = above.whole().drop_duplicates(_LINKS[link]).set_index(_LINKS[link], drop=False)
    own = [header for header in grid.headers if not header.startswith(_KOBO_COPY)]
    # A question of the submission may have the same words as one of the repeat.
    added = {f"{header} (submission)" if header in own else header: header for header in table.columns}
    added = {name: header for name, header in added.items() if header not in {*_LINKS, *_LINKS.values(), _PARENT_SHEET}}
    inherited = dict(zip(table.index, table[list(added.values())].to_numpy().tolist(), strict=True))
    return grid.reshaped(
        [*own, *added],
        lambda row: [*(row[header] for header in own), *inherited.get(row[link], [""] * len(added))],
        parents=(str(parent.sheet.name), *above.sheet.parents),
    )


def _parent_of(grid: Grid, link: str, others: Sequence[Grid]) -> Grid | None:
    """Find a repeat group's parent sheet: by the name that Kobo writes, or by ODK's keys, which are unique."""
    cells = grid.sample.cells
    possible = [each for each in others if _LINKS[link] in each.headers]
    if _PARENT_SHEET not in cells:
        keys = set(cells[link])
        return next((each for each in possible if not keys.isdisjoint(each.whole()[_LINKS[link]])), None)
    # Excel shortens a sheet's name, and only the form's own sheet has no parent.
    named = [each for each in possible if each.sheet.name == cells[_PARENT_SHEET][0]]
    return next(iter(named or [each for each in possible if link not in each.headers]), None)
