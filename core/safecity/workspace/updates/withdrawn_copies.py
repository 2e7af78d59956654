"""The copies that would stay behind when a file withdraws a report, and what can become of them.

Its author may have taken the story back, or a moderator may have rejected it as a duplicate. No file says which.
"""

from collections.abc import Collection
from dataclasses import fields
from enum import StrEnum
from typing import NamedTuple

import pandas as pd

from safecity.analysis.copies import originals
from safecity.reports import columns as col
from safecity.reports.dataset import Edits, Entries, ReportEdits
from safecity.reports.editing import apply_edits, facts_of
from safecity.reports.quality import assess
from safecity.reports.table import text_keys


class CopyAnswer(StrEnum):
    """What becomes of a withdrawn report's copies."""

    LEAVE_OUT = "leave out"
    WITHDRAW = "withdraw"
    COUNT = "count"


class StayingCopies(NamedTuple):
    """The reports that the data checks take for the same as a withdrawn one, and that the file does not withdraw."""

    ids: list[str]
    """In their order of entry, so the first is the one that can count."""
    answer: CopyAnswer
    """Until she gives one, it is that by which none of them starts or ceases to count."""

    def edits_in_place_of(self, withdrawn: str, edits: Entries) -> Entries:
        """Give the entries that carry out the answer. None removes an entry.

        The first copy takes over her work on the `withdrawn` report, except where it has its own.
        """
        if self.answer == CopyAnswer.WITHDRAW:
            return {}
        first = self.ids[0]
        theirs = {each.name: edits.get(each.name, {}) for each in fields(ReportEdits)}
        inherited = {
            name: {first: own[withdrawn]} for name, own in theirs.items() if withdrawn in own and first not in own
        }
        left_out = {first: None} if self.answer == CopyAnswer.COUNT else dict.fromkeys(self.ids, True)
        return {**inherited, "left_out": dict(left_out)}


def staying_copies(reports: pd.DataFrame, edits: Edits, withdrawn: Collection[str]) -> dict[str, StayingCopies]:
    """Find the copies among a dataset's `reports`, by the id of the first withdrawn report that each set has."""
    edited = apply_edits(reports, edits)
    goes = edited[col.ID].isin(withdrawn)
    stories = text_keys(edited[col.TEXT])
    if not stories[~goes].isin(stories[goes]).any():
        return {}
    original_of = originals(edited, assess(facts_of(edited), edits).doubts)
    ids_in_turn = edited.sort_values(col.LINE, kind="stable")[col.ID]
    found = {}
    for original in original_of[goes].unique():
        same = ids_in_turn[original_of == original]
        if staying := same[~goes].tolist():
            is_counted = not (goes[original] or edited[col.LEFT_OUT][original])
            found[same[goes].iloc[0]] = StayingCopies(staying, CopyAnswer.COUNT if is_counted else CopyAnswer.LEAVE_OUT)
    return found
