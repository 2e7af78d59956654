"""Whether each row is read whole, read in part, left out or unreadable."""

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading import limits
from safecity.reports.reading.account import Cause
from safecity.reports.reading.formats.grid import Chunk
from safecity.reports.reading.options import Layout, ReadOptions
from safecity.reports.reading.values.cells import each, is_placeholder, tidy
from safecity.reports.reading.values.statuses import Decision, decision

_FAULTS = {
    "bad_date": Cause.BAD_DATE,
    "bad_time": Cause.BAD_TIME,
    "no_zone": Cause.NO_ZONE,
    "bad_point": Cause.BAD_POINT,
}


def causes_of(
    chunk: Chunk, fields: pd.DataFrame, layout: Layout, options: ReadOptions, *, moderated: bool
) -> pd.DataFrame:
    """Return the `cause` and `detail` of each row, indexed by line. The cause is 0 for a row that is read whole."""
    storyless = fields[col.TEXT].eq("")
    short = pd.Series(chunk.lines.isin(chunk.short), chunk.lines)
    faults = sum(fields[column] * cause for column, cause in _FAULTS.items())
    causes = storyless * Cause.NO_STORY + short * Cause.SHORT + fields["bad_place"] * Cause.BAD_PLACE + faults
    said = fields[[col.DATE, col.TIME, col.LATITUDE]].notna().any(axis="columns") | fields[col.TAGS].ne("")
    said |= fields[col.PLACE].ne("") | fields["bad_place"] | chunk.column(*layout.of("text")).ne("")
    # A footer such as "Exported on 4 March" is no id.
    said |= chunk.column(*layout.of("id")).str.fullmatch(r"(\S+ )?[^\s:]*\d\S*")
    has_other_columns = len({*layout.headers, *layout.personal}) > 1
    for cause, rows in (  # a later one overrides an earlier one
        (Cause.NO_REPORT, ~said & has_other_columns),
        (Cause.TOO_FEW_CELLS, short & (storyless | (faults != 0))),
        (Cause.TOO_LONG, each(fields[col.TEXT], limits.is_too_long, bool)),
    ):
        causes = causes.mask(rows, cause)
    why = unwanted_rows(chunk, layout, options, moderated=moderated)
    return why.assign(cause=why["cause"].mask(why["cause"].eq(0), causes).astype("int64"))


def unwanted_rows(chunk: Chunk, layout: Layout, options: ReadOptions, *, moderated: bool) -> pd.DataFrame:
    """Return the `cause` and `detail` of the rows that the user or a moderator leaves out, and 0 for the others."""
    causes = pd.Series(0, chunk.lines)
    details = chunk.column()
    if options.storyless == "leave-out":
        causes = causes.mask(lacks_story(chunk, layout), Cause.UNWANTED_STORYLESS)
    if options.storyless == "leave-out-other-text":
        causes = causes.mask(other_texts(chunk, layout).any(axis="columns"), Cause.OTHER_TEXT)
    for header, values in layout.leave_out.items():
        rows = each(chunk.column(header), comparable, "str").isin(list(map(comparable, values)))
        causes = causes.mask(rows, Cause.UNWANTED_VALUE)
        details = details.mask(rows, header)
    for header in () if options.all_statuses else layout.status_columns:
        for cell in set(chunk.cells[header]):
            standing, status = decision(header, cell, options.statuses, moderated=moderated) or Decision("count")
            if standing != "count":
                rows = chunk.column(header).eq(cell) & causes.ne(Cause.WITHHELD)
                cause = Cause.HELD if standing == "hold" else Cause.WITHHELD
                causes, details = causes.mask(rows, cause), details.mask(rows, status)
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
