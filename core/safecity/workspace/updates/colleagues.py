"""Merging a colleague's copy of a dataset into one's own."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.dataset import Entries, kind_of, laid_over, renamed
from safecity.workspace.updates import marks
from safecity.workspace.updates.changes import erased, with_new_reports
from safecity.workspace.updates.export import Export
from safecity.workspace.updates.holdings import FATE, Change, Fate, Holdings, traces_of
from safecity.workspace.updates.plan import Plan


class Conflict(NamedTuple):
    """One thing that both have decided, differently. Of a report's edits, it holds only the parts that differ."""

    kind: str
    key: str
    mine: Any
    theirs: Any


@dataclass(frozen=True, eq=False)
class Merge:
    """What merging would do. It adds her reports, edits and erasures, and changes nothing that the source said."""

    holdings: Holdings
    edits: Entries
    their_holdings: Holdings
    their_edits: Entries

    @cached_property
    def plan(self) -> Plan:
        """Her reports set against these. The two may have given one report different ids."""
        theirs = self.their_holdings
        return replace(Plan.of(self.holdings, Export("", theirs.reports, named=theirs.source_ids)), only_adds=True)

    @property
    def _their_erasures(self) -> pd.DataFrame:
        traces = self.their_holdings.traces
        return traces[traces[FATE] == Fate.ERASED]

    @cached_property
    def to_erase(self) -> list[str]:
        """The kept reports that she has erased at their authors' request."""
        gone = self._their_erasures
        kept = traces_of(self.holdings.reports, self.holdings.source_ids, Fate.KEPT)
        kept = kept[~kept[col.ID].isin(self.plan.before[col.ID])]
        by_id = kept.merge(gone, on=[col.ID, marks.STORY])
        by_story = kept[kept[marks.WORDS] >= marks.TELLING_WORDS].merge(gone[[marks.STORY, marks.DAY]])
        return sorted({*by_id[col.ID], *by_story[col.ID]})

    @cached_property
    def _brought(self) -> Entries:
        own = pd.concat([self.plan.before, self.plan.new])[col.ID]
        return renamed(self.their_edits, dict(zip(self.plan.export.rows[col.ID][own.index], own, strict=True)))

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """Where the two disagree."""
        found = []
        for kind, own in self._brought.items():
            for key, theirs in own.items():
                mine: Any = self.edits.get(kind, {}).get(key, theirs)
                if kind_of(kind).parts:
                    parts = [part for part in theirs if mine.get(part, theirs[part]) != theirs[part]]
                    mine, theirs = ({part: each[part] for part in parts} for each in (mine, theirs))
                found += [Conflict(kind, key, mine, theirs)] * (mine != theirs)
        return found

    @cached_property
    def additions(self) -> Entries:
        """Her edits, where none has been made here."""
        added: Entries = {}
        for kind, own in self._brought.items():
            mine = self.edits.get(kind, {})
            for key, theirs in own.items():
                if key not in mine:
                    added.setdefault(kind, {})[key] = theirs
                elif kind_of(kind).parts and theirs.keys() - mine[key].keys():
                    added.setdefault(kind, {})[key] = theirs | mine[key]
        return added

    def change(self, yielded: Collection[tuple[str, str]] = ()) -> Change:
        """Merge. In a conflict one's own edit stands, unless its kind and key are among those `yielded`."""
        edits = {kind: dict(own) for kind, own in self.additions.items()}
        for kind, key, *_ in self.conflicts:
            if (kind, key) in yielded:
                theirs = laid_over(self.edits, {kind: {key: self._brought[kind][key]}})
                edits.setdefault(kind, {})[key] = theirs[kind][key]
        erasure = erased(with_new_reports(self.holdings, self.plan), self.to_erase)
        for kind, removals in erasure.edits.items():
            edits[kind] = edits.get(kind, {}) | removals
        # Her other erasures are of reports that have yet to come here.
        gone = self._their_erasures
        gone = gone[~gone[marks.STORY].isin(erasure.holdings.traces[marks.STORY])]
        holdings = erasure.holdings.with_traces(gone.assign(**{col.ID: "erased-" + gone[col.ID]}))
        return Change(holdings, edits, erases=bool(self.to_erase))
