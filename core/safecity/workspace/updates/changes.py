"""What keeping a file, updating with one and adding a drafted report do to a dataset's reports."""

from dataclasses import replace

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.dataset import Entries, laid_over, renamed
from safecity.workspace.updates import history, trace
from safecity.workspace.updates.holdings import FATE, FORMER, Change, Fate, Holdings, Update, today, traces_of
from safecity.workspace.updates.incoming import Incoming, Status
from safecity.workspace.updates.own_exports import has_answered
from safecity.workspace.updates.plan import Plan
from safecity.workspace.updates.recall import still_remembered
from safecity.workspace.updates.reporter_hashes import no_hashes, with_hashes
from safecity.workspace.updates.withdrawn_copies import CopyAnswer

_NOT_KEPT = (Fate.UNDONE, Fate.PENDING)


def first_holdings(incoming: Incoming) -> Holdings:
    """Hold a first file. Its pending and withdrawn rows leave traces, so that an older file is known."""
    hashes = with_hashes(
        no_hashes(), incoming.hashes_by_row(no_hashes()), incoming.rows[col.ID][: len(incoming.reports)]
    )
    holdings = replace(Holdings.of(incoming.reports), reading=incoming.reading, reporter_hashes=hashes)
    pending, withdrawn = (incoming.rows[incoming.statuses == each] for each in (Status.PENDING, Status.WITHDRAWN))
    return _with_rows_left_out(holdings, incoming, {Fate.PENDING: pending, Fate.WITHDRAWN: withdrawn})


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
        withdrawn=len(plan.all_withdrawn),
        waiting=len(plan.waiting),
        held=len(plan.held),
    )
    left_out = {
        Fate.PENDING: plan.rows(Status.PENDING, "", Fate.PENDING),
        Fate.WITHDRAWN: plan.rows(Status.WITHDRAWN, "", Fate.KEPT, Fate.WITHDRAWN, *_NOT_KEPT),
        Fate.ERASED: plan.rows(None, Fate.ERASED),
    }
    # A row that has no id leaves its report the one that it had.
    source_ids = incoming.source_ids[plan.after.index]
    source_ids = source_ids.where(source_ids != "", before.source_ids_for(plan.after))
    after = replace(
        _with_rows_left_out(before.with_reports(plan.joined).with_reports(plan.after, source_ids), incoming, left_out),
        held=before.held.union(plan.held[col.ID]).difference(plan.released[col.ID]),
        reading=still_remembered(before.reading, incoming.reading),
    )
    withdrawn = plan.rows(Status.WITHDRAWN, Fate.KEPT, *FORMER, *_NOT_KEPT)[col.ID].tolist()
    after = with_plan(after, plan, plan.changed, [*withdrawn, *plan.copies_to(CopyAnswer.WITHDRAW)])
    brought = edits_to_bring(plan, edits, brought)
    for report, copies in plan.copies.items():
        for name, entries in copies.edits_in_place_of(report, edits).items():
            brought[name] = entries | brought.get(name, {})
    change = history.recorded(before, after, edits, brought, update)
    return history.made_final(change.holdings, change.edits) if final else change


def edits_to_bring(plan: Plan, edits: Entries, brought: Entries) -> Entries:
    """Give the edits `brought` under the dataset's ids. A correction in the file never beats an answer given here."""
    ids = plan.kept_ids
    corrections = dict(brought.get("corrections", {}))
    for row_id, in_file in plan.incoming.corrections.items():
        if row_id in corrections and has_answered(edits, ids.get(row_id, "")):
            since = {name: yes for name, yes in corrections.pop(row_id).items() if in_file.get(name) != yes}
            corrections |= {row_id: since} if since else {}
    return laid_over(edits, renamed(brought | {"corrections": corrections}, ids))


def with_plan(holdings: Holdings, plan: Plan, replaced: pd.Index, withdrawn: list[str]) -> Holdings:
    """Finish an update or a merge: add the new reports, note the versions `replaced`, and take out the `withdrawn`."""
    earlier = plan.holdings.traces_for(plan.before.loc[replaced], Fate.SUPERSEDED, len(holdings.updates) + 1)
    holdings = _with_new_reports(holdings, plan).with_traces(earlier).without(withdrawn, Fate.WITHDRAWN)
    return replace(holdings, reporter_hashes=plan.reporter_hashes)


def _with_new_reports(holdings: Holdings, plan: Plan) -> Holdings:
    if plan.new.empty:
        return holdings
    new = plan.new_in_turn
    traces = holdings.traces
    back = traces[col.ID].isin(new[col.ID])
    # A version from before the report was withdrawn or approved must not return unnoticed.
    keys = [col.ID, trace.STORY, trace.PLACE, trace.POINT]
    present = holdings.traces_for(new[new[col.ID].isin(traces[col.ID])], Fate.KEPT)
    is_present = trace.are_among(traces, present, keys)
    former = traces[FATE].eq(Fate.UNDONE).map({True: Fate.REVERTED.value, False: Fate.SUPERSEDED.value})
    traces = traces.assign(**{FATE: traces[FATE].mask(back, former)})[~is_present]
    return replace(holdings, traces=traces).with_reports(new, plan.incoming.source_ids[new.index])


def _with_rows_left_out(holdings: Holdings, incoming: Incoming, by_fate: dict[Fate, pd.DataFrame]) -> Holdings:
    traces = (traces_of(rows, incoming.source_ids[rows.index], fate) for fate, rows in by_fate.items() if len(rows))
    return holdings.with_traces(*traces)


def with_drafted(holdings: Holdings, edits: Entries, reports: pd.DataFrame) -> Change:
    """Add reports that the user wrote here, each in place of any earlier version under its id."""
    traces = holdings.traces[~holdings.traces[col.ID].isin(reports[col.ID])]
    return Change(replace(holdings, traces=traces).with_reports(reports, pd.Series("", reports.index, "str")), edits)
