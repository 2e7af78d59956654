"""Everything that changes a kept dataset's reports: an update, its undoing, an erasure, a drafted report."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

import pandas as pd

from safecity.errors import SafeCityError
from safecity.reports import columns as col
from safecity.reports.dataset import KINDS, Entries, laid_over, renamed
from safecity.reports.edit_kinds import Subject
from safecity.reports.reading.source_tags import source_tags
from safecity.reports.table import new_table
from safecity.workspace.updates.export import Export, is_filled
from safecity.workspace.updates.holdings import FATE, FORMER, UPDATE, Change, Fate, Holdings, Update, traces_of
from safecity.workspace.updates.plan import Plan
from safecity.workspace.updates.recall import still_remembered
from safecity.workspace.updates.redactions import says_removed


def first_holdings(export: Export) -> Holdings:
    """Hold a first file. The rows that its moderators withheld leave traces, so that an older file is known."""
    withheld = export.rows[len(export.reports) :]
    holdings = replace(Holdings.of(export.reports), reading=export.reading)
    return holdings.with_traces(_traces_of_withheld(withheld, export)) if len(withheld) else holdings


def _traces_of_withheld(rows: pd.DataFrame, export: Export) -> pd.DataFrame:
    """One whose story was taken out too is not just waiting for approval."""
    traces = traces_of(rows, export.source_ids[rows.index], Fate.WITHHELD)
    return traces.assign(**{FATE: traces[FATE].mask(says_removed(rows[col.TEXT]), Fate.WITHDRAWN.value)})


def updated(plan: Plan, edits: Entries, brought: Entries) -> Change:
    """Carry out a plan. `edits` are the dataset's own, and `brought` are those made to the file while it was open."""
    export, holdings, number = plan.export, plan.holdings, len(plan.holdings.updates) + 1
    redacted = plan.before.loc[plan.redacted, col.ID].tolist()
    withdrawn = pd.concat([plan.withdrawn, plan.rows(Fate.UNDONE, shown=False)])[col.ID].tolist()
    update = Update(
        export.name,
        export.digest,
        date.today().isoformat(),
        added=plan.new[col.ID].tolist(),
        changed=plan.before.loc[plan.changed, col.ID].tolist(),
        erased=len(plan.withdrawn) + len(redacted),
        waiting=len(plan.waiting),
        columns_before=list(holdings.reports.columns),
        reading_before=holdings.reading,
    )
    joined = plan.joined.index
    earlier = pd.concat([plan.before[plan.differences.any(axis="columns")], holdings.reports.loc[joined]])
    holdings = holdings.with_reports(plan.joined, holdings.source_ids[joined])
    holdings = replace(
        with_new_reports(holdings.with_reports(plan.after, _source_ids(plan, plan.after)), plan),
        earlier=pd.concat([holdings.earlier, earlier.assign(**{UPDATE: number})], ignore_index=True),
        updates=(*holdings.updates, update),
        reading=still_remembered(holdings.reading, export.reading),
    )
    holdings = _with_traces(holdings, plan, number).without(withdrawn, Fate.WITHDRAWN).without_past(redacted)

    standing = pd.concat([plan.after, plan.new])[col.ID]
    brought = renamed(brought, dict(zip(export.rows[col.ID][standing.index], standing, strict=True)))
    changes = laid_over(edits, brought)
    mended = edits.get("mended", {}) | changes.get("mended", {})
    unworded = {report: _without_wording(mended[report]) for report in redacted if report in mended}
    for kind, removals in _removals(withdrawn).items():
        changes[kind] = changes.get(kind, {}) | (unworded if kind == "mended" else {}) | removals
    if withdrawn or redacted:
        changes["tag_meanings"] = changes.get("tag_meanings", {}) | _tags_gone(plan.holdings, holdings)
    return Change(holdings, changes, erases=bool(withdrawn or redacted))


def _without_wording(mended: dict[str, object]) -> dict[str, object] | None:
    return {name: value for name, value in mended.items() if name != col.TEXT} or None


def _source_ids(plan: Plan, reports: pd.DataFrame) -> "pd.Series[str]":
    """A row with no id leaves its report the one that it had."""
    had = reports[col.ID].map(plan.holdings.source_ids.set_axis(pd.Index(plan.holdings.reports[col.ID])))
    given = plan.export.source_ids[reports.index]
    return given.where(given != "", had.astype("str").fillna(""))


def with_new_reports(holdings: Holdings, plan: Plan) -> Holdings:
    """Add a plan's new reports. Lines give the order of entry, so theirs follow all others."""
    last_line = holdings.reports[col.LINE].fillna(0).to_numpy(int).max(initial=0)
    new = plan.new.assign(**{col.LINE: plan.new[col.LINE] + last_line})
    traces = holdings.traces
    back = traces[col.ID].isin(new[col.ID]) & ~traces[FATE].isin(FORMER)
    return replace(holdings, traces=traces[~back]).with_reports(new, plan.export.source_ids[new.index])


def _with_traces(holdings: Holdings, plan: Plan, number: int) -> Holdings:
    """Note the versions that the update replaces, and each row that stays out as the file now has it."""
    traces = holdings.traces
    redacted = traces[col.ID].isin(plan.before.loc[plan.redacted, col.ID])
    withdrawn = traces[col.ID].isin(plan.rows(Fate.UNDONE, shown=False)[col.ID])
    fates = traces[FATE].mask(redacted, Fate.REDACTED.value).mask(withdrawn, Fate.WITHDRAWN.value)
    gone = {
        Fate.SUPERSEDED: plan.before.loc[plan.changed.difference(plan.redacted)],
        Fate.REDACTED: plan.before.loc[plan.redacted],
        Fate.WITHDRAWN: plan.rows(Fate.KEPT, Fate.WITHDRAWN, shown=False),
        Fate.ERASED: pd.concat([plan.rows(Fate.ERASED, shown=shown) for shown in (True, False)]),
    }
    return replace(holdings, traces=traces.assign(**{FATE: fates})).with_traces(
        *(
            traces_of(rows, plan.export.source_ids[rows.index], fate, number if fate == Fate.SUPERSEDED else 0)
            for fate, rows in gone.items()
            if len(rows)
        ),
        _traces_of_withheld(plan.rows("", Fate.WITHHELD, shown=False), plan.export),
    )


def undone(holdings: Holdings) -> Change:
    """Take back the last update. What it withdrew or redacted stays gone, and her edits stay."""
    if not holdings.updates:
        raise SafeCityError("This dataset has no update to undo.")
    number, update = len(holdings.updates), holdings.updates[-1]
    its_own = holdings.earlier[UPDATE] == number
    earlier = holdings.earlier[its_own].drop(columns=UPDATE)
    source_ids = earlier[col.ID].map(holdings.source_ids.set_axis(pd.Index(holdings.reports[col.ID]))).astype("str")
    traces = holdings.traces
    holdings = replace(
        holdings.with_reports(earlier, source_ids),
        earlier=holdings.earlier[~its_own],
        traces=traces[traces[UPDATE].ne(number) | traces[FATE].ne(Fate.SUPERSEDED)],
        updates=holdings.updates[:-1],
        reading=update.reading_before,
    ).without(update.added, Fate.UNDONE)
    reports = holdings.reports
    brought = [name for name in reports if name not in update.columns_before and not is_filled(reports[name]).any()]
    return Change(replace(holdings, reports=new_table(reports.drop(columns=brought))), erases=bool(update.added))


def erased(holdings: Holdings, ids: Collection[str]) -> Change:
    """Erase reports for good, with their past and all that she said of them."""
    left = holdings.without(ids, Fate.ERASED)
    return Change(left, _removals(ids) | {"tag_meanings": _tags_gone(holdings, left)}, erases=True)


def _tags_gone(before: Holdings, after: Holdings) -> dict[str, None]:
    """A tag may be what its reporter typed, so the user's edit to it goes with the last report that has it."""
    had, has = ({tag.key for tag in source_tags(each.reports)} for each in (before, after))
    return dict.fromkeys(had - has)


def _removals(ids: Collection[str]) -> Entries:
    return {name: dict.fromkeys(ids) for name, kind in KINDS.items() if kind.key is Subject.REPORT}


def with_drafted(holdings: Holdings, reports: pd.DataFrame) -> Change:
    """Add reports that the user wrote here, each in place of any earlier version under its id."""
    traces = holdings.traces[~holdings.traces[col.ID].isin(reports[col.ID])]
    return Change(replace(holdings, traces=traces).with_reports(reports, pd.Series("", reports.index, "str")))
