"""A file as an update sees it, and how its rows are laid over the reports that they match."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading.reporters import no_marks
from safecity.reports.table import digest, new_table, tags_of
from safecity.workspace.updates.reporter_hashes import hashed, no_hashes
from safecity.workspace.updates.trace import source_ids_of

SEEN = (
    *(col.TEXT, col.TRANSLATION, col.DATE, col.TIME, col.LATITUDE, col.LONGITUDE),
    *(col.PLACE, col.CITY, col.COUNTRY, col.TAGS),
)
"""The columns in which a user sees a change, apart from the file's own."""
_NEVER_TAKEN = (col.ID, col.LINE, col.SPLIT, col.REPORTER)


class Status(IntEnum):
    """What a file's moderators say of a row. The rows stand in this order."""

    SHOWN = 0
    PENDING = 1
    WITHDRAWN = 2


@dataclass(frozen=True, eq=False)
class Incoming:
    """The reports of a file that is to be kept, or to update a dataset."""

    name: str
    reports: pd.DataFrame
    withdrawn: pd.DataFrame | None = None
    """The reports that it lists as withdrawn or rejected; None if it has no statuses."""
    lists_tags: bool = True
    """Whether it lists all of a report's tags, rather than answering for some categories in columns of their own."""
    reading: dict[str, Any] = field(default_factory=dict)
    """How it was read: see `recall`."""
    named: "pd.Series[str] | None" = None
    """What the source calls each report, where that is not its id."""
    disowns_reporters: bool = False
    """Whether the user says that its addresses are not the reporters', so that numbers made from them must go."""
    pending: pd.DataFrame | None = None
    """The reports that wait for approval."""
    corrections: dict[str, dict[str, bool]] = field(default_factory=dict)
    """Her corrections by report, if this app exported the file."""
    reporter_marks: pd.DataFrame = field(default_factory=no_marks, repr=False)
    """As `Reporters.marks`, by line."""
    reporter_hashes: pd.DataFrame = field(default_factory=no_hashes, repr=False)
    """What a colleague's copy has in place of `reporter_marks`."""

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The reports, then the pending ones, then the withdrawn ones, by position."""
        return new_table(pd.concat([self.reports, self.pending, self.withdrawn]))

    @cached_property
    def statuses(self) -> "pd.Series[int]":
        """The `Status` of each row."""
        sizes = [0 if each is None else len(each) for each in (self.reports, self.pending, self.withdrawn)]
        return pd.Series(np.repeat(list(Status), sizes), dtype=int)

    @cached_property
    def source_ids(self) -> "pd.Series[str]":
        """What the source calls each row."""
        return source_ids_of(self.rows) if self.named is None else self.named

    @cached_property
    def digest(self) -> str:
        """Identify what the file says."""
        return digest(self.rows[[col.ID, col.TEXT, col.TAGS]]) + str(len(self.reports))

    def hashes_by_row(self, kept: pd.DataFrame) -> pd.DataFrame:
        """Give the rows' reporters as hashes that can be set against the `kept` ones, or added to them."""
        rows = self.rows[self.rows[col.REPORTER].notna()]
        marks = rows[[col.LINE]].dropna().astype(int).join(self.reporter_marks, on=col.LINE, how="inner")
        hers = rows[[col.ID]].join(self.reporter_hashes.set_index(col.ID), on=col.ID, how="inner")
        return pd.concat([hashed(marks, kept), hers.drop(columns=col.ID)])

    def lacks(self, column: str) -> bool:
        """Tell whether a column is absent, or blank throughout."""
        return column not in self.reports or not is_filled(self.reports[column]).any()

    def laid_over(self, kept: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
        """Give kept reports with the values of their `rows`, in the same order. Columns that the file lacks stay."""
        rows = rows.set_axis(kept.index)
        tags = {col.TAGS, col.SPELLINGS, *col.tag.each(col.tag.names([*kept, *rows]))}
        taken = {
            name: rows[name] for name in rows.columns if name not in {*_NEVER_TAKEN, *tags} and not self.lacks(name)
        }
        newer = kept.assign(**taken, **({} if all(map(self.lacks, tags)) else self._tags(kept, rows)))
        for name in col.OF_THE_STORY:
            newer[name] = newer[name].where(newer[col.TEXT] == kept[col.TEXT], rows[name])
        return new_table(newer).set_axis(kept.index)

    def _tags(self, kept: pd.DataFrame, rows: pd.DataFrame) -> "dict[str, pd.Series[Any]]":
        listed = rows[col.TAGS].copy()
        columns = {}
        for category in dict.fromkeys(col.tag.names([*kept, *rows])):
            before, now = tags_of(kept, category), tags_of(rows, category)
            if not self.lacks(col.tag(category)):
                columns[col.tag(category)] = now
            elif self.lists_tags:
                # A list that no longer uses a tag at all still says no to it.
                columns[col.tag(category)] = (before & False).where(before.notna() & rows[col.TAGS].ne(""))
            else:
                stays = before.fillna(False)
                listed[stays] = ["|".join(sorted({*filter(None, each.split("|")), category})) for each in listed[stays]]
        unspelt = rows[col.SPELLINGS].eq("") & listed.eq(kept[col.TAGS])
        return {col.TAGS: listed, col.SPELLINGS: rows[col.SPELLINGS].mask(unspelt, kept[col.SPELLINGS]), **columns}


def is_filled(values: "pd.Series[Any]") -> "pd.Series[bool]":
    """Tell which cells of a column say anything."""
    return values.ne("") if values.dtype == "str" else values.notna()


def is_seen(differs: pd.DataFrame) -> "pd.Series[bool]":
    """Tell from `differences` in which reports a user would see one. A tag that goes from unknown to no is none."""
    return differs[[*SEEN, *col.extra.each(col.extra.names(differs))]].any(axis="columns")


def differences(before: pd.DataFrame, after: pd.DataFrame) -> pd.DataFrame:
    """Tell for each report and each column of `after` whether its value is another than `before`."""

    def differs(name: str) -> "pd.Series[bool]":
        if name not in before:
            return is_filled(after[name])
        return ~(before[name].eq(after[name]).fillna(False) | (before[name].isna() & after[name].isna())).astype(bool)

    return pd.DataFrame({name: differs(name) for name in after.columns})
