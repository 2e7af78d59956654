"""The one rule for updates and merges: what one replaces or removes can be put back for 30 days, and then goes.

Only an erasure is final at once.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import Any

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.dataset import Edits, Entries, differing, field_of, written_over
from safecity.reports.editing import apply_edits
from safecity.reports.table import new_table
from safecity.reports.tag_continuity import meanings_to_keep
from safecity.workspace.updates.holdings import (
    FATE,
    FORMER,
    UNDO_DAYS,
    Change,
    Fate,
    Holdings,
    Past,
    Update,
    last_day_to_undo,
)
from safecity.workspace.updates.incoming import differences, is_filled
from safecity.workspace.updates.loss import Loss
from safecity.workspace.updates.own_exports import noting_earlier_answers
from safecity.workspace.updates.reporter_hashes import loses_any


def recorded(before: Holdings, after: Holdings, edits: Entries, brought: Entries, update: Update) -> Change:
    """Go from one state of a dataset to the next, setting the edits `brought`, in a way that can be undone.

    An update that changes no report and no edit is not listed.
    """
    gone = replaced_between(before, after)
    offered = written_over(_with_edits_returned(before, after, edits), brought)
    offered = written_over(offered, {"tag_meanings": meanings_to_keep(before.shown, after.shown, Edits.of(offered))})
    left = Loss(gone, after.reports, offered).swept()
    now = written_over(left, noting_earlier_answers(edits, left, among=after.reports[col.ID]))
    same_reports = gone.empty and not update.added and before.held == after.held
    if same_reports and now == edits and not loses_any(before.reporter_hashes, after.reporter_hashes):
        return Change(after, edits)
    past = Past(
        len(before.updates) + 1,
        last_day_to_undo(),
        gone,
        before.source_ids_by_id,
        before.traces,
        sorted(before.held),
        before.reading,
        edits_before=differing(edits, now),
        edits_after=differing(now, edits),
        edits_taken=differing(offered, left),
        reporter_hashes=before.reporter_hashes,
    )
    return Change(replace(after, updates=(*before.updates, update), past=(*before.past, past)), now)


def replaced_between(before: Holdings, after: Holdings) -> pd.DataFrame:
    """Give the reports, as they were, that a later state lacks or has another version of."""
    stays = before.reports[col.ID].isin(after.reports[col.ID])
    both = before.reports[stays]
    differs = differences(both, after.of_ids(both[col.ID])).any(axis="columns")
    return before.reports[~stays | differs.reindex(stays.index, fill_value=False)].reset_index(drop=True)


def _with_edits_returned(before: Holdings, after: Holdings, edits: Entries) -> Entries:
    """Give back the edits that an earlier update took, as far as their reports are now as they were."""
    for past in reversed(before.past):
        if past.edits_taken:
            every = written_over(edits, past.edits_taken)
            so_far, now = (Loss(past.reports, each.reports, every).swept(past.edits_taken) for each in (before, after))
            edits = _turned(edits, so_far, now)
    return edits


def _turned(edits: Entries, one: Entries, other: Entries) -> Entries:
    """Turn edits from `one` state to the `other`. What she has changed since stays as she has it."""
    changes: Entries = {}
    for name in one.keys() | other.keys():
        hers, was, becomes = (each.get(name, {}) for each in (edits, one, other))
        for key in was.keys() | becomes.keys():
            if field_of(name).parts:
                changes.setdefault(name, {})[key] = _parts_turned(*(each.get(key, {}) for each in (hers, was, becomes)))
            elif hers.get(key) == was.get(key):
                changes.setdefault(name, {})[key] = becomes.get(key)
    return written_over(edits, changes)


def _parts_turned(hers: dict[str, Any], was: dict[str, Any], becomes: dict[str, Any]) -> dict[str, Any] | None:
    untouched = {part for part in was | becomes if hers.get(part, ...) == was.get(part, ...)}
    kept = {part: value for part, value in hers.items() if part not in untouched}
    return kept | {part: value for part, value in becomes.items() if part in untouched} or None


def undone(holdings: Holdings, edits: Entries) -> Change:
    """Take back the last update or merge. Edits made since stay, and so do erasures."""
    if not holdings.updates:
        raise SafeCityError(msg("This dataset has no update to undo."))
    if not (past := holdings.undoable):
        raise SafeCityError(
            msg("The last update is final: it was made so, or it is over {days} days old.", days=UNDO_DAYS)
        )
    update, ids = holdings.updates[-1], holdings.reports[col.ID]
    added, reverted = (holdings.reports[ids.isin(each)] for each in (update.added, update.changed))
    earlier = _as_before(holdings, past).with_traces(holdings.traces_for(reverted, Fate.REVERTED))
    was_withdrawn = added[col.ID].isin(past.traces[col.ID][past.traces[FATE] == Fate.WITHDRAWN])
    earlier = earlier.without(added[col.ID][was_withdrawn].tolist(), Fate.WITHDRAWN)
    earlier = earlier.without(added[col.ID][~was_withdrawn].tolist(), Fate.UNDONE)
    reports = earlier.reports
    brought = [name for name in reports if name not in past.reports and not is_filled(reports[name]).any()]
    taken_out = Past(0, last_day_to_undo(), added.reset_index(drop=True), past.source_ids[:0], past.traces[:0])
    earlier = replace(
        earlier,
        reports=new_table(reports.drop(columns=brought)),
        updates=holdings.updates[:-1],
        past=(*(each for each in holdings.past if each is not past), *[taken_out] * bool(len(added))),
    )
    return Change(earlier, _turned(edits, past.edits_after, past.edits_before))


def _as_before(holdings: Holdings, past: Past) -> Holdings:
    """Put back a past's reports, order, traces and choices. Reports that came since stand last."""
    now = holdings.with_reports(past.reports)
    ids = now.reports[col.ID]
    order = pd.Series(past.source_ids.index.get_indexer(pd.Index(ids))).replace(-1, len(past.source_ids))
    rows = order.argsort(kind="stable")
    source_ids = ids.map(past.source_ids).astype("str").fillna(now.source_ids)
    since = holdings.traces_by_fate(Fate.ERASED, Fate.UNDONE, Fate.REVERTED)
    erased_ids = since[col.ID][since[FATE] == Fate.ERASED]
    then = past.traces[~past.traces[col.ID].isin(erased_ids)]
    # A drafted report may have taken an erased one's id again.
    then = then[then[FATE].ne(Fate.ERASED) | ~then[col.ID].isin(ids)]
    return replace(
        now,
        reports=now.reports.iloc[rows].reset_index(drop=True),
        source_ids=source_ids.iloc[rows].reset_index(drop=True),
        traces=then,
        held=frozenset(past.held),
        reading=past.reading,
        reporter_hashes=past.reporter_hashes,
    ).with_traces(since[~since[FATE].isin(FORMER) | since[col.ID].isin(ids)])


def made_final(holdings: Holdings, edits: Entries, before: str = date.max.isoformat()) -> Change:
    """Forget all that is kept for undoing, or only what was to be kept until some day `before` an ISO date."""
    ending = [each for each in holdings.past if each.until < before]
    if not ending:
        return Change(holdings, edits)
    for past in ending:
        if not past.update:
            still_out = past.reports[~past.reports[col.ID].isin(holdings.reports[col.ID])]
            edits = Loss(still_out, holdings.reports, edits).swept()
    return Change(replace(holdings, past=tuple(each for each in holdings.past if each not in ending)), edits, True)


def erased(holdings: Holdings, edits: Entries, ids: Collection[str]) -> Change:
    """Erase reports for good, with their earlier versions and all that her edits tell of them."""
    if not len(ids):
        return Change(holdings, edits)
    versions = pd.concat([holdings.reports, *(each.reports for each in holdings.past)], ignore_index=True)
    goes = versions[col.ID].isin(ids)
    left = holdings.without(ids, Fate.ERASED)
    if len(rewritten := holdings.reports[holdings.reports[col.ID].isin(edits.get("mended", {}).keys() & set(ids))]):
        # Her own version of it may come back in a file too.
        left = left.with_traces(holdings.traces_for(apply_edits(rewritten, Edits.of(edits)), Fate.ERASED))

    def without_them(past: Past) -> Past:
        kept = {name: getattr(past, name) for name in ("edits_before", "edits_after", "edits_taken")}
        for name, entries in kept.items():
            kept[name] = Loss(versions[goes], versions[~goes], written_over(edits, entries)).swept(entries)
        reports = past.reports[~past.reports[col.ID].isin(ids)].reset_index(drop=True)
        return replace(past, reports=reports, held=[each for each in past.held if each not in ids], **kept)

    # Her earlier version of one of them may have had a place that she has since named.
    for past in holdings.past:
        if theirs := {key: own for key, own in past.edits_before.get("mended", {}).items() if key in ids}:
            edits = Loss(versions[goes], left.reports, written_over(edits, {"mended": theirs})).swept(edits)
    swept = Loss(versions[goes], left.reports, edits).swept()
    return Change(replace(left, past=tuple(map(without_them, holdings.past))), swept, erases=True)
