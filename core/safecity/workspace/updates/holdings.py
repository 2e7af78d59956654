"""All that a kept dataset holds apart from edits: its reports, and as much of their past as updates need."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.dataset import Dataset, Entries
from safecity.reports.table import new_table
from safecity.workspace.updates.reporter_hashes import no_hashes
from safecity.workspace.updates.trace import hashes_of, source_ids_of

UNDO_DAYS = 30
FATE, UPDATE = "fate", "update"
"""Columns that say what a trace is of, and which update superseded that version."""


class Fate(StrEnum):
    """What became of a version of a report. These spellings are stored."""

    KEPT = "kept"
    SUPERSEDED = "superseded"
    REVERTED = "reverted"
    """An update brought this version of a kept report, and was undone."""
    ERASED = "erased"
    WITHDRAWN = "withdrawn"
    PENDING = "withheld"
    """It has waited for approval in every file, so it was never kept."""
    UNDONE = "undone"
    """The report came with an update that was undone."""


FORMER = (Fate.SUPERSEDED, Fate.REVERTED)
"""The fates of other versions of a report that is still kept."""


def today() -> date:
    """Give the day by which the time for undoing is reckoned."""
    return date.today()


def last_day_to_undo() -> str:
    """Give, in ISO form, the last day on which something done today can be undone."""
    return (today() + timedelta(UNDO_DAYS)).isoformat()


@dataclass(frozen=True)
class Update:
    """One update from a file, or one merge. Keeping the first file does not count as one."""

    file: str
    digest: str
    """Of the file's reports, to know it if it comes again."""
    day: str
    added: list[str]
    changed: list[str]
    withdrawn: int
    waiting: int
    """How many rows it left out for want of an answer."""
    held: int = 0
    is_merge: bool = False


@dataclass(frozen=True, eq=False)
class Past:
    """What one update replaced or removed, which is all that undoing it needs. No page counts any of it."""

    update: int
    """The update's number, from 1; or 0 for the reports that an undoing took out, whose edits wait for them."""
    until: str
    """The last day on which it is kept, in ISO form."""
    reports: pd.DataFrame
    """Those that were changed or removed, as they were."""
    source_ids: "pd.Series[str]"
    """By id, of all the reports that there were, in their order."""
    traces: pd.DataFrame
    held: list[str] = field(default_factory=list)
    reading: dict[str, Any] = field(default_factory=dict)
    edits_before: Entries = field(default_factory=dict)
    """The edits that the update set or removed, as they were."""
    edits_after: Entries = field(default_factory=dict)
    edits_taken: Entries = field(default_factory=dict)
    """Those that went or changed because they told of `reports`. They return if a later file puts those back."""
    reporter_hashes: pd.DataFrame = field(default_factory=no_hashes, repr=False)


@dataclass(frozen=True, eq=False)
class Holdings:
    """A kept dataset. A report's `id` is its own for life, and is never given to another."""

    reports: pd.DataFrame
    """Every kept report, with those that are `held`."""
    source_ids: "pd.Series[str]"
    """What the source last called each report; "" if nothing."""
    traces: pd.DataFrame
    """The `id`, hashes, `FATE` and `UPDATE` of every version that is no longer among the reports. They hold no text."""
    updates: tuple[Update, ...] = ()
    past: tuple[Past, ...] = ()
    """Oldest first. An update that has none is final."""
    held: frozenset[str] = frozenset()
    """The reports that have gone back to waiting for approval. They and their edits are on no page meanwhile."""
    reading: dict[str, Any] = field(default_factory=dict)
    """How its files are read: see `recall`."""
    revision: str = ""
    reporter_hashes: pd.DataFrame = field(default_factory=no_hashes, repr=False)
    """See `reporter_hashes`. The hashes of reports that have gone are dropped as the dataset is written."""

    @classmethod
    def of(cls, reports: pd.DataFrame, revision: str = "") -> "Holdings":
        """Hold reports that have no past."""
        ids = source_ids_of(reports)
        return cls(reports, ids, traces_of(reports[:0], ids[:0], Fate.ERASED), revision=revision)

    @cached_property
    def shown(self) -> pd.DataFrame:
        """The reports that are not held."""
        return self.reports[~self.reports[col.ID].isin(self.held)].reset_index(drop=True) if self.held else self.reports

    @cached_property
    def source_ids_by_id(self) -> "pd.Series[str]":
        """`source_ids`, indexed by the reports' own ids."""
        return self.source_ids.set_axis(pd.Index(self.reports[col.ID]))

    @cached_property
    def versions(self) -> pd.DataFrame:
        """A trace of each kept report, in their order, and then the `traces`."""
        return pd.concat([traces_of(self.reports, self.source_ids, Fate.KEPT), self.traces], ignore_index=True)

    @property
    def undoable(self) -> Past | None:
        """What the last update replaced, for as long as it can be undone."""
        own = (each for each in self.past if each.update and each.update == len(self.updates))
        return next((each for each in own if each.until >= today().isoformat()), None)

    def as_dataset(self, name: str) -> Dataset:
        """Give the reports that are shown, under a name."""
        return Dataset(name, "kept", self.shown, self.revision)

    def of_ids(self, ids: "pd.Series[str]") -> pd.DataFrame:
        """Give the reports of some ids, on the ids' index."""
        return self.reports.iloc[pd.Index(self.reports[col.ID]).get_indexer(pd.Index(ids))].set_axis(ids.index)

    def source_ids_for(self, reports: pd.DataFrame) -> "pd.Series[str]":
        """Give what the source last called each of some reports; "" if nothing, or if it is not kept."""
        return reports[col.ID].map(self.source_ids_by_id).astype("str").fillna("")

    def traces_by_fate(self, *fates: Fate) -> pd.DataFrame:
        """Give the traces that have one of some fates."""
        return self.traces[self.traces[FATE].isin(fates)]

    def traces_for(self, reports: pd.DataFrame, fate: Fate, update: int = 0) -> pd.DataFrame:
        """Reduce versions of kept reports to traces."""
        return traces_of(reports, self.source_ids_for(reports), fate, update)

    def with_traces(self, *traces: pd.DataFrame) -> "Holdings":
        """Give a copy with more traces."""
        every = pd.concat([self.traces, *traces])
        return replace(self, traces=every.drop_duplicates(every.columns.drop(UPDATE), keep="last", ignore_index=True))

    def with_reports(self, reports: pd.DataFrame, source_ids: "pd.Series[str] | None" = None) -> "Holdings":
        """Give a copy in which each of these reports stands in the place of its id, or else at the end.

        Without `source_ids`, each keeps the one that it had.
        """
        if reports.empty:
            return self
        if source_ids is None:
            source_ids = self.source_ids_for(reports)
        ids = pd.concat([self.reports[col.ID], reports[col.ID]], ignore_index=True)
        last = ids.drop_duplicates(keep="last")
        rows = last.index[pd.Index(last).get_indexer(pd.Index(ids.drop_duplicates()))]
        return replace(
            self,
            reports=new_table(pd.concat([self.reports, reports]).iloc[rows]),
            source_ids=pd.concat([self.source_ids, source_ids]).iloc[rows].reset_index(drop=True),
        )

    def without(self, ids: Collection[str], fate: Fate) -> "Holdings":
        """Give a copy that has only traces of some reports, all with one fate. Its `past` stays as it is."""
        if not len(ids):
            return self
        goes = self.reports[col.ID].isin(ids)
        return replace(
            self,
            reports=self.reports[~goes].reset_index(drop=True),
            source_ids=self.source_ids[~goes].reset_index(drop=True),
            traces=self.traces.assign(**{FATE: self.traces[FATE].mask(self.traces[col.ID].isin(ids), fate.value)}),
            held=self.held.difference(ids),
        ).with_traces(traces_of(self.reports[goes], self.source_ids[goes], fate))


def traces_of(reports: pd.DataFrame, source_ids: "pd.Series[str]", fate: Fate, update: int = 0) -> pd.DataFrame:
    """Reduce reports to what is needed to know them again."""
    traces = hashes_of(reports, source_ids).assign(**{col.ID: reports[col.ID], FATE: fate.value, UPDATE: update})
    return traces.astype({FATE: "str"})


@dataclass(frozen=True, eq=False)
class Change:
    """A kept dataset as it is to be written, all at once."""

    holdings: Holdings
    edits: Entries
    """All of its edits."""
    erases: bool = False
    """Whether something has gone for good, and must leave the caches and the backups too."""
