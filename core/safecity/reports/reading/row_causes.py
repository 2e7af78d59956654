"""Whether each row is read whole, read in part, left out or unreadable."""

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading import limits
from safecity.reports.reading.account import Cause
from safecity.reports.reading.formats.grid import Chunk
from safecity.reports.reading.options import Layout, ReadOptions
from safecity.reports.reading.values.cells import each, is_placeholder, tidy
from safecity.reports.reading.values.statuses import Decision, decision

_FAULTS = (Cause.BAD_DATE, Cause.BAD_TIME, Cause.NO_ZONE, Cause.BAD_POINT)
"""A column of the fields marks each, under its name in lower case."""


def causes_of(
    chunk: Chunk, fields: pd.DataFrame, layout: Layout, options: ReadOptions, *, moderated: bool
) -> pd.DataFrame:
    """Return the `cause` and `detail` of each row, indexed by line. The cause is 0 for a row that is read whole."""
    faults = pd.DataFrame({cause: fields[str(cause.name).lower()] for cause in _FAULTS})
    storyless, short = fields[col.TEXT].eq(""), pd.Series(chunk.lines.isin(chunk.short), chunk.lines)
    lacks = {**faults, Cause.NO_STORY: storyless, Cause.SHORT: short, Cause.BAD_PLACE: fields["bad_place"]}
    causes = pd.DataFrame({cause: rows * int(cause) for cause, rows in lacks.items()}).sum(axis="columns")
    said = fields[[col.DATE, col.TIME, col.LATITUDE]].notna().any(axis="columns") | fields[col.TAGS].ne("")
    said |= fields[col.PLACE].ne("") | fields["bad_place"] | chunk.column(*layout.of("text")).ne("")
    # A footer such as "Exported on 4 March" is no id.
    said |= chunk.column(*layout.of("id")).str.fullmatch(r"(\S+ )?[^\s:]*\d\S*")
    has_other_columns = len({*layout.headers, *layout.personal}) > 1
    for cause, rows in (  # a later one overrides an earlier one
        (Cause.NO_REPORT, ~said & has_other_columns),
        (Cause.TOO_FEW_CELLS, short & (faults.any(axis="columns") | storyless)),
        (Cause.TOO_LONG, each(fields[col.TEXT], limits.is_too_long, bool)),
    ):
        causes = causes.mask(rows, int(cause))
    why = unwanted_rows(chunk, layout, options, moderated=moderated)
    return why.assign(cause=why["cause"].mask(why["cause"].eq(0), causes).astype("int64"))


def unwanted_rows(chunk: Chunk, layout: Layout, options: ReadOptions, *, moderated: bool) -> pd.DataFrame:
    """Return the `cause` and `detail` of the rows that the user or a moderator leaves out, and 0 for the others."""
    causes, details = pd.Series(0, chunk.lines), chunk.column()
    if options.storyless == "leave-out":
        causes = causes.mask(lacks_story(chunk, layout), int(Cause.UNWANTED_STORYLESS))
    if options.storyless == "leave-out-other-text":
        causes = causes.mask(other_texts(chunk, layout).any(axis="columns"), int(Cause.OTHER_TEXT))
    for header, values in layout.leave_out.items():
        rows = each(chunk.column(header), comparable, "str").isin(list(map(comparable, values)))
        causes, details = causes.mask(rows, int(Cause.UNWANTED_VALUE)), details.mask(rows, header)
    for header in () if options.all_statuses else layout.status_columns:
        for cell in set(chunk.cells[header]):
            standing, status = decision(header, cell, options.statuses, moderated=moderated) or Decision("count")
            if standing != "count":
                rows = chunk.column(header).eq(cell) & causes.ne(int(Cause.WITHHELD))
                cause = Cause.HELD if standing == "hold" else Cause.WITHHELD
                causes, details = causes.mask(rows, int(cause)), details.mask(rows, status)
    return pd.DataFrame({"cause": causes, "detail": details})


def lacks_story(chunk: Chunk, layout: Layout) -> "pd.Series[bool]":
    """Tell which rows have no story."""
    return each(chunk.column(*layout.of("text")), is_placeholder, bool)


def other_texts(chunk: Chunk, layout: Layout) -> pd.DataFrame:
    """Tell, for each of the story's rival columns, which rows have text there and no story."""
    storyless = lacks_story(chunk, layout)
    texts = {header: storyless & ~each(chunk.column(header), is_placeholder, bool) for header in layout.story_rivals}
    return pd.DataFrame(texts, chunk.lines)


def comparable(value: object) -> str:
    """Return a cell, or a value to leave out, in the spelling by which the two are compared."""
    return " ".join(tidy(str(value)).casefold().split())
