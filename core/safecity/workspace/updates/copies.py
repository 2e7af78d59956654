"""Making an older copy of a dataset, such as a backup, forget what the dataset itself has forgotten."""

from dataclasses import replace

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.dataset import Entries
from safecity.workspace.updates import history, marks
from safecity.workspace.updates.erasing import Loss
from safecity.workspace.updates.holdings import FATE, Change, Fate, Holdings, today

_FOREIGN = "erased-"
"""Opens the id of a trace that came from another copy, and is of no report that this one has had."""


def erasures(holdings: Holdings) -> pd.DataFrame:
    """Give the record of a dataset's erasures, which holds only ids and hashes."""
    return holdings.traces[holdings.traces[FATE] == Fate.ERASED].reset_index(drop=True)


def found_in(traces: pd.DataFrame, holdings: Holdings) -> list[str]:
    """List the reports, kept now or earlier, that some traces are of. An id alone, or a short story, proves nothing."""
    if traces.empty:
        return []
    known = holdings.traces[holdings.traces[FATE] != Fate.ERASED]
    known = pd.concat([holdings.traces_for(holdings.reports, Fate.KEPT), known])
    telling = known[known[marks.WORDS] >= marks.TELLING_WORDS]
    ways = ((telling, [col.ID]), (telling, [marks.DAY]), (known, [col.ID, marks.DAY, marks.PLACE]))
    return sorted({each for among, keys in ways for each in among.merge(traces[[marks.STORY, *keys]])[col.ID]})


def with_record(holdings: Holdings, record: pd.DataFrame) -> Holdings:
    """Add the erasures of reports that this copy has never had, so that no file brings them."""
    keys = [marks.STORY, *marks.FACTS]
    noted = pd.MultiIndex.from_frame(record[keys]).isin(pd.MultiIndex.from_frame(erasures(holdings)[keys]))
    if noted.all():
        return holdings
    ids = _FOREIGN + record[col.ID].str.removeprefix(_FOREIGN)
    return holdings.with_traces(record.assign(**{col.ID: ids})[~noted])


def with_erasures(holdings: Holdings, edits: Entries, record: pd.DataFrame) -> Change | None:
    """Carry out on a copy the erasures of a `record`. Give None if it has them all."""
    ids = found_in(record, holdings)
    change = history.erased(holdings, edits, ids) if ids else Change(holdings, edits)
    change = replace(change, holdings=with_record(change.holdings, record))
    return None if change.holdings is holdings else change


def caught_up(holdings: Holdings, edits: Entries, now: Holdings) -> Change | None:
    """Take out of an older copy all that has gone for good from the dataset as it is `now`. Give None if it has none.

    What can still be undone there may stay here.
    """
    # Its erased reports may have a twin that is still kept.
    twins = set(found_in(record := erasures(now), now))
    ids = [report for report in found_in(record, holdings) if report not in twins]
    change = history.erased(holdings, edits, ids) if ids else Change(holdings, edits)
    copy, edits = with_record(change.holdings, record), change.edits

    lasting = {(each.update, each.until) for each in now.past if each.until >= today().isoformat()}
    newer = _as_last_made_final(copy, now)
    if newer is not copy or not lasting.issuperset((each.update, each.until) for each in copy.past):
        edits = Loss(history.replaced_between(copy, newer), newer.reports, edits).swept()
        final = history.made_final(newer, edits)
        return Change(final.holdings, final.edits, erases=True)
    return None if copy is holdings else Change(copy, edits, change.erases)


def _as_last_made_final(copy: Holdings, now: Holdings) -> Holdings:
    """Remove and replace the copy's reports as the updates that are now final did."""
    allowed = pd.concat([now.reports, *(each.reports for each in now.past)])[col.ID]
    while now.undoable:
        now = history.undone(now, {}).holdings
    own = copy.traces_for(copy.reports, Fate.KEPT)
    gone = now.traces[now.traces[FATE].isin([Fate.WITHDRAWN, Fate.UNDONE]) & ~now.traces[col.ID].isin(allowed)]
    replaced = now.traces[now.traces[FATE].eq(Fate.SUPERSEDED) & (len(copy.updates) < len(now.updates))]
    ids = own.merge(replaced[[col.ID, marks.STORY, *marks.FACTS]].drop_duplicates())[col.ID]
    newer = copy.with_reports(now.of_ids(ids[ids.isin(now.reports[col.ID])]))
    outdated = history.replaced_between(copy, newer) if newer is not copy else copy.reports[:0]
    newer = newer.with_traces(copy.traces_for(outdated, Fate.SUPERSEDED)) if len(outdated) else copy
    for fate, traces in gone.groupby(FATE):
        newer = newer.without(own.merge(traces[[col.ID, marks.STORY]])[col.ID].unique().tolist(), Fate(str(fate)))
    return newer
