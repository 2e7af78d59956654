"""What a report that the user enters here does to a dataset, and taking one back."""

from collections.abc import Collection
from dataclasses import replace

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.dataset import Entries
from safecity.workspace.updates import history
from safecity.workspace.updates.changes import with_drafted
from safecity.workspace.updates.holdings import Change, Holdings
from safecity.workspace.updates.incoming import is_filled
from safecity.workspace.updates.renumbering import Renumbering
from safecity.workspace.updates.reporter_hashes import hashed, with_hashes


def with_entered(
    holdings: Holdings, edits: Entries, report: pd.DataFrame, marks: pd.DataFrame, same_person_as: Collection[str]
) -> Change:
    """Add one report. Its reporter is whoever has one of these `marks`, or sent the reports `same_person_as`.

    No report is matched with it, since the user says that it is a new one.
    """
    reports, kept = holdings.reports, holdings.reporter_hashes
    hers = reports[col.ID].isin(same_person_as)
    if marks.empty and not hers.any():
        return with_drafted(holdings, edits, report)
    given = hashed(marks, kept)
    numbers = reports[col.REPORTER]
    one = pd.Series(1, [*reports.index[hers], len(reports)], numbers.dtype)
    on_her_row = given.set_axis([len(reports)] * len(given))
    renumbering = Renumbering(holdings, one, numbers[hers], on_her_row, kept, only_adds=True)
    number = renumbering.of_file(one).iloc[0]

    def with_hers(hashes: pd.DataFrame) -> pd.DataFrame:
        return with_hashes(hashes, given, report[col.ID])

    holdings = replace(
        holdings,
        reports=reports.assign(**{col.REPORTER: renumbering.of_kept(numbers).mask(hers, number)}),
        reporter_hashes=with_hers(kept),
        # Undoing an earlier update leaves this report in, and must not forget who sent it.
        past=tuple(replace(each, reporter_hashes=with_hers(each.reporter_hashes)) for each in holdings.past),
    )
    return with_drafted(holdings, edits, report.assign(**{col.REPORTER: number}))


def without_entered(holdings: Holdings, edits: Entries, report: str) -> Change:
    """Take out a report that was entered by mistake. Unlike an erasure, this lets its story come again."""
    change = history.erased(holdings, edits, [report])
    reports, traces = change.holdings.reports, change.holdings.traces
    hers = holdings.reports[holdings.reports[col.ID] == report]
    own = [*col.tag.each(col.tag.names(reports)), *col.extra.each(col.extra.names(reports))]
    # A category or a column that she mistyped would be offered for ever.
    unused = [name for name in own if is_filled(hers[name]).any() and not is_filled(reports[name]).any()]
    left = replace(change.holdings, reports=reports.drop(columns=unused), traces=traces[traces[col.ID] != report])
    return replace(change, holdings=left)
