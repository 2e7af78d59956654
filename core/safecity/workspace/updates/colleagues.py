"""Merging a colleague's copy of a dataset into one's own."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.dataset import Entries, field_of, laid_over, renamed, written_over
from safecity.workspace.updates import history, older_copies, trace
from safecity.workspace.updates.changes import with_plan
from safecity.workspace.updates.holdings import FATE, Change, Fate, Holdings, Update, today
from safecity.workspace.updates.incoming import Incoming, differences, is_seen
from safecity.workspace.updates.loss import Loss
from safecity.workspace.updates.matching import match
from safecity.workspace.updates.plan import Plan

VERSIONS = "versions"
"""The `field` of a conflict between two versions of a report from the source, when neither is known to be the later."""


class Conflict(NamedTuple):
    """One thing that the two copies have differently. Of a report's edits, it holds only the parts that differ."""

    field: str
    key: str
    mine: Any
    theirs: Any


@dataclass(frozen=True, eq=False)
class Merge:
    """What merging a colleague's copy would do. Here “she” and “theirs” mean the colleague."""

    holdings: Holdings
    edits: Entries
    their_holdings: Holdings
    their_edits: Entries
    their_name: str = ""

    @cached_property
    def plan(self) -> Plan:
        """Her reports set against these. The two may have given one report different ids."""
        theirs = self.their_holdings
        named = theirs.source_ids_for(theirs.shown)
        incoming = Incoming("", theirs.shown, named=named, reporter_hashes=theirs.reporter_hashes)
        return replace(Plan.of(self.holdings, incoming), only_adds=True)

    @cached_property
    def _fates_there(self) -> "pd.Series[str]":
        """What has become, in her copy, of each report here that she does not show."""
        mine = self.holdings
        others = ~mine.reports[col.ID].isin(self.plan.before[col.ID])
        rows = mine.reports[others].reset_index(drop=True)
        source_ids = mine.source_ids[others].reset_index(drop=True)
        same = match(self.their_holdings, rows, source_ids).same
        # One that is a mere copy of a report that both have would otherwise take that one's fate.
        same = same[~same[col.ID].isin(self.their_holdings.reports[col.ID])]
        return same[FATE].set_axis(pd.Index(rows[col.ID][same.index]))

    @cached_property
    def to_erase(self) -> list[str]:
        """The reports that she has erased at their authors' request."""
        found = {*older_copies.found_in(older_copies.erasures(self.their_holdings), self.holdings)}
        found |= set(self._fates_there.index[self._fates_there == Fate.ERASED])
        return sorted(found - set(self.plan.before[col.ID]))

    @cached_property
    def to_withdraw(self) -> list[str]:
        """The kept reports that one of her files has withdrawn."""
        return sorted(set(self._fates_there.index[self._fates_there == Fate.WITHDRAWN]) - set(self.to_erase))

    @cached_property
    def _their_versions(self) -> pd.DataFrame:
        """Her version of each report that both have, where it differs, under its id here."""
        mine = self.plan.before
        theirs = self.plan.incoming.laid_over(mine, self.plan.incoming.rows.iloc[mine.index])
        return theirs[is_seen(differences(mine, theirs))]

    @cached_property
    def _lead(self) -> "pd.Series[int]":
        """For each of those: 1 if she has replaced the version that is here, -1 the other way round, else 0."""
        rows = self._their_versions.index
        mine = self.holdings.traces_for(self.plan.before.loc[rows], Fate.KEPT)
        theirs = self.their_holdings.traces_for(self.plan.incoming.rows.iloc[rows], Fate.KEPT)

        def has_had(holdings: Holdings, fate: Fate, own: pd.DataFrame, other: pd.DataFrame) -> "pd.Series[int]":
            former = holdings.traces_by_fate(fate)
            other = other.assign(id=own[col.ID])
            story, whole = (
                trace.are_among(other, former, keys)
                for keys in ([col.ID, trace.STORY], [col.ID, trace.STORY, *trace.FACTS, trace.TAGS])
            )
            return (own[trace.STORY].ne(other[trace.STORY]) & story | whole).astype(int)

        lead = has_had(self.their_holdings, Fate.SUPERSEDED, theirs, mine)
        lead -= has_had(self.holdings, Fate.SUPERSEDED, mine, theirs)
        # If she has undone the version that is here, it may have been a slip.
        return lead.mask(lead.lt(0) & has_had(self.their_holdings, Fate.REVERTED, theirs, mine).gt(0), 0)

    @property
    def newer(self) -> pd.DataFrame:
        """Her versions that take the place of those here, such as a story with a name taken out."""
        return self._their_versions[self._lead > 0]

    @cached_property
    def _brought(self) -> Entries:
        """Her edits, without what they tell of reports and versions that have gone here."""
        theirs = self.their_holdings.reports
        outdated = self._lead.index[self._lead < 0]
        their_ids = self.plan.incoming.rows[col.ID]
        gone = theirs[~theirs[col.ID].isin(list(self.plan.kept_ids)) | theirs[col.ID].isin(their_ids[outdated])]
        staying = self.holdings.reports[~self.holdings.reports[col.ID].isin([*self.to_erase, *self.to_withdraw])]
        newer_here = self.plan.before.loc[outdated].assign(**{col.ID: their_ids[outdated]})
        left = [theirs.drop(index=gone.index), newer_here, staying.assign(**{col.ID: ""})]
        return renamed(Loss(gone, pd.concat(left, ignore_index=True), self.their_edits).swept(), self.plan.kept_ids)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """Where the two disagree."""
        found = []
        for row in self._lead.index[self._lead == 0]:
            mine, theirs = (each.loc[row] for each in (self.plan.before, self._their_versions))
            if names := [name for name in (col.TEXT, col.PLACE) if mine[name] != theirs[name]]:
                found.append(Conflict(VERSIONS, mine[col.ID], mine[names].to_dict(), theirs[names].to_dict()))
        for field, own in self._brought.items():
            for key, hers in own.items():
                here: Any = self.edits.get(field, {}).get(key, hers)
                if field_of(field).parts:
                    parts = [part for part in hers if here.get(part, hers[part]) != hers[part]]
                    here, hers = ({part: each[part] for part in parts} for each in (here, hers))
                found += [Conflict(field, key, here, hers)] * (here != hers)
        return found

    @cached_property
    def additions(self) -> Entries:
        """Her edits, where none has been made here."""
        added: Entries = {}
        for field, own in self._brought.items():
            mine = self.edits.get(field, {})
            for key, theirs in own.items():
                if key not in mine:
                    added.setdefault(field, {})[key] = theirs
                elif field_of(field).parts and theirs.keys() - mine[key].keys():
                    added.setdefault(field, {})[key] = theirs | mine[key]
        return added

    def change(self, yielded: Collection[tuple[str, str]] = ()) -> Change:
        """Merge. In a conflict one's own side stands, unless its field and key are among those `yielded`."""
        brought, versions = self.additions, self._their_versions
        for field, key, *_ in self.conflicts:
            if (field, key) in yielded and field != VERSIONS:
                brought = written_over(brought, laid_over(self.edits, {field: {key: self._brought[field][key]}}))
        taken = versions[(self._lead > 0) | versions[col.ID].isin([key for field, key in yielded if field == VERSIONS])]

        start = history.erased(self.holdings, self.edits, self.to_erase)
        before = older_copies.with_record(start.holdings, older_copies.erasures(self.their_holdings))
        after = with_plan(before.with_reports(taken), self.plan, taken.index, self.to_withdraw)
        added, changed = self.plan.new[col.ID].tolist(), taken[col.ID].tolist()
        update = Update(
            self.their_name, "", today().isoformat(), added, changed, len(self.to_withdraw), 0, is_merge=True
        )
        return replace(history.recorded(before, after, start.edits, brought, update), erases=start.erases)
