"""Making an older copy of a dataset, such as a backup, forget what the dataset itself has forgotten."""

from dataclasses import replace

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.dataset import Entries
from safecity.workspace.updates import history, trace
from safecity.workspace.updates.holdings import FATE, Change, Fate, Holdings, today
from safecity.workspace.updates.incoming import SEEN
from safecity.workspace.updates.loss import Loss

_FOREIGN = "erased-"
"""Opens the id of a trace that came from another copy, and is of no report that this one has had."""


def erasures(holdings: Holdings) -> pd.DataFrame:
    """Give the record of a dataset's erasures, which holds only ids and hashes."""
    return holdings.traces_by_fate(Fate.ERASED).reset_index(drop=True)


def found_in(traces: pd.DataFrame, holdings: Holdings) -> list[str]:
    """List the reports, kept now or earlier, that some traces are of. An id alone, or a short story, proves nothing."""
    if traces.empty:
        return []
    known = holdings.versions[holdings.versions[FATE] != Fate.ERASED]
    telling = known[known[trace.WORDS] >= trace.TELLING_WORDS]
    ways = ((telling, [col.ID]), (telling, [trace.DAY]), (known, [col.ID, trace.DAY, trace.PLACE]))
    return sorted({each for among, keys in ways for each in among.merge(traces[[trace.STORY, *keys]])[col.ID]})


def withdrawn_since(copy: Holdings, now: Holdings) -> int:
    """Count the reports that a copy shows, and that the dataset has `now` had withdrawn."""
    withdrawn = now.traces_by_fate(Fate.WITHDRAWN)[col.ID]
    shown = copy.shown[col.ID]
    return int((shown.isin(withdrawn) & ~shown.isin(now.reports[col.ID])).sum())


def with_record(holdings: Holdings, record: pd.DataFrame) -> Holdings:
    """Add the erasures of reports that this copy has never had, so that no file brings them."""
    noted = trace.are_among(record, erasures(holdings), [trace.STORY, *trace.FACTS])
    if noted.all():
        return holdings
    ids = _FOREIGN + record[col.ID].str.removeprefix(_FOREIGN)
    return holdings.with_traces(record.assign(**{col.ID: ids})[~noted])


def with_erasures(holdings: Holdings, edits: Entries, other: Holdings) -> Change | None:
    """Carry out on a copy the erasures of an `other`. Give None if it has them all."""
    record = erasures(other)
    change = history.erased(holdings, edits, found_in(record, holdings))
    change = replace(change, holdings=with_record(change.holdings, record))
    return None if change.holdings is holdings else change


def caught_up(holdings: Holdings, edits: Entries, now: Holdings) -> Change | None:
    """Take out of an older copy all that has gone for good from the dataset as it is `now`. Give None if it has none.

    What can still be undone there may stay here.
    """
    # Its erased reports may have a twin that is still kept.
    twins = set(found_in(record := erasures(now), now))
    ids = [report for report in found_in(record, holdings) if report not in twins]
    change = history.erased(holdings, edits, ids)
    copy = with_record(change.holdings, record)
    edits = change.edits

    lasting = {(each.update, each.until) for each in now.past if each.until >= today().isoformat()}
    newer = _without_what_has_gone(copy, now)
    if newer is not copy or not lasting.issuperset((each.update, each.until) for each in copy.past):
        edits = Loss(history.replaced_between(copy, newer), newer.reports, edits).swept()
        final = history.made_final(newer, edits)
        return Change(final.holdings, final.edits, erases=True)
    return None if copy is holdings else Change(copy, edits, change.erases)


def _without_what_has_gone(copy: Holdings, now: Holdings) -> Holdings:
    """Replace or remove each version of a report that the dataset once had, and of which it now has only a trace."""
    keys = [col.ID, trace.STORY, *trace.FACTS]
    own = copy.versions[: len(copy.reports)]
    gone = now.traces[~now.traces[FATE].isin([Fate.ERASED, Fate.PENDING])]
    known = own[keys].merge(gone[[*keys, FATE]]).drop_duplicates(col.ID)
    # Oldest first, since the copy may yet be restored and given the later files again.
    allowed = pd.concat([*(each.reports for each in now.past), now.reports], ignore_index=True)
    allowed = allowed[allowed[col.ID].isin(known[col.ID])]
    is_allowed = allowed[list(SEEN)].assign(id=allowed[col.ID]).merge(copy.reports[[col.ID, *SEEN]])[col.ID]
    known = known[~known[col.ID].isin(is_allowed)]
    if known.empty:
        return copy
    newer = allowed[allowed[col.ID].isin(known[col.ID])].drop_duplicates(col.ID)
    replaced = own[own[col.ID].isin(newer[col.ID])].assign(**{FATE: Fate.SUPERSEDED.value})
    copy = copy.with_reports(newer).with_traces(replaced)
    for fate in (Fate.WITHDRAWN, Fate.UNDONE):
        copy = copy.without(known[col.ID][known[FATE].eq(fate) & ~known[col.ID].isin(newer[col.ID])].tolist(), fate)
    return copy
