"""What keeping a file, updating with one and adding a drafted report do to a dataset's reports."""

from dataclasses import replace

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.dataset import Entries, laid_over, renamed
from safecity.workspace.updates import history, marks
from safecity.workspace.updates.holdings import FATE, FORMER, Change, Fate, Holdings, Update, today, traces_of
from safecity.workspace.updates.incoming import Incoming, Status
from safecity.workspace.updates.own_exports import has_answered
from safecity.workspace.updates.plan import Plan
from safecity.workspace.updates.recall import still_remembered
from safecity.workspace.updates.reporter_hashes import no_hashes, with_hashes

_NOT_KEPT = (Fate.UNDONE, Fate.WITHHELD)


def first_holdings(incoming: Incoming) -> Holdings:
    """Hold a first file. Its pending and withdrawn rows leave traces, so that an older file is known."""
    hashes = with_hashes(
        no_hashes(), incoming.hashes_by_row(no_hashes()), incoming.rows[col.ID][: len(incoming.reports)]
    )
    holdings = replace(Holdings.of(incoming.reports), reading=incoming.reading, reporter_hashes=hashes)
    for status, fate in ((Status.PENDING, Fate.WITHHELD), (Status.WITHDRAWN, Fate.WITHDRAWN)):
        if len(rows := incoming.rows[incoming.statuses == status]):
            holdings = holdings.with_traces(traces_of(rows, incoming.source_ids[rows.index], fate))
    return holdings


def updated(plan: Plan, edits: Entries, brought: Entries, *, final: bool = False) -> Change:
    """Carry out a plan. `edits` are the dataset's own, and `brought` are those made to the file while it was open.

    With `final`, neither it nor an earlier update can be undone.
    """
    incoming, before = plan.incoming, plan.holdings
    update = Update(
        incoming.name,
        incoming.digest,
        today().isoformat(),
        added=plan.new[col.ID].tolist(),
        changed=plan.before.loc[plan.changed, col.ID].tolist(),
        withdrawn=len(plan.withdrawn),
        waiting=len(plan.waiting),
        held=len(plan.held),
    )
    after = before.with_reports(plan.joined).with_reports(plan.after, _source_ids(plan, plan.after))
    after = _with_traces(with_new_reports(after, plan), plan)
    after = replace(
        after,
        held=after.held.union(plan.held[col.ID]).difference(plan.released[col.ID]),
        reading=still_remembered(before.reading, incoming.reading),
        reporter_hashes=plan.reporter_hashes,
    )
    withdrawn = plan.rows(Status.WITHDRAWN, Fate.KEPT, *FORMER, *_NOT_KEPT)[col.ID]
    after = after.without(withdrawn.tolist(), Fate.WITHDRAWN)
    change = history.recorded(before, after, edits, edits_to_bring(plan, edits, brought), update)
    return history.made_final(change.holdings, change.edits) if final else change


def edits_to_bring(plan: Plan, edits: Entries, brought: Entries) -> Entries:
    """Give the edits `brought` under the dataset's ids. A correction in the file never beats an answer given here."""
    ids, corrections = plan.kept_ids, dict(brought.get("corrections", {}))
    for row_id, in_file in plan.incoming.corrections.items():
        if row_id in corrections and has_answered(edits, ids.get(row_id, "")):
            since = {name: yes for name, yes in corrections.pop(row_id).items() if in_file.get(name) != yes}
            corrections |= {row_id: since} if since else {}
    return laid_over(edits, renamed(brought | {"corrections": corrections}, ids))


def _source_ids(plan: Plan, reports: pd.DataFrame) -> "pd.Series[str]":
    """Give what the source now calls some reports. One whose row has no id keeps the one that it had."""
    given = plan.incoming.source_ids[reports.index]
    return given.where(given != "", plan.holdings.source_ids_for(reports))


def with_new_reports(holdings: Holdings, plan: Plan) -> Holdings:
    """Add a plan's new reports. Lines give the order of entry, so theirs follow all others."""
    if plan.new.empty:
        return holdings
    last_line = holdings.reports[col.LINE].fillna(0).to_numpy(int).max(initial=0)
    new, traces = plan.new.assign(**{col.LINE: plan.new[col.LINE] + last_line}), holdings.traces
    back = traces[col.ID].isin(new[col.ID])
    # A version from before the report was withdrawn or approved must not return unnoticed.
    keys = [col.ID, marks.STORY, marks.PLACE, marks.POINT]
    present = holdings.traces_for(new[new[col.ID].isin(traces[col.ID])], Fate.KEPT)
    is_present = marks.are_among(traces, present, keys)
    former = traces[FATE].eq(Fate.UNDONE).map({True: Fate.REVERTED.value, False: Fate.SUPERSEDED.value})
    traces = traces.assign(**{FATE: traces[FATE].mask(back, former)})[~is_present]
    return replace(holdings, traces=traces).with_reports(new, plan.incoming.source_ids[new.index])


def _with_traces(holdings: Holdings, plan: Plan) -> Holdings:
    """Note the versions that the update replaces, and each row that stays out as the file now has it."""
    out = {
        Fate.WITHHELD: plan.rows(Status.PENDING, "", Fate.WITHHELD),
        Fate.WITHDRAWN: plan.rows(Status.WITHDRAWN, "", Fate.KEPT, Fate.WITHDRAWN, *_NOT_KEPT),
        Fate.ERASED: plan.rows(None, Fate.ERASED),
    }
    return holdings.with_traces(
        plan.holdings.traces_for(plan.before.loc[plan.changed], Fate.SUPERSEDED, len(holdings.updates) + 1),
        *(traces_of(rows, plan.incoming.source_ids[rows.index], fate) for fate, rows in out.items() if len(rows)),
    )


def with_drafted(holdings: Holdings, edits: Entries, reports: pd.DataFrame) -> Change:
    """Add reports that the user wrote here, each in place of any earlier version under its id."""
    traces = holdings.traces[~holdings.traces[col.ID].isin(reports[col.ID])]
    return Change(replace(holdings, traces=traces).with_reports(reports, pd.Series("", reports.index, "str")), edits)
