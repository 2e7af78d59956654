"""The copies that would stay behind when a file withdraws a report, and what can become of them.

Its author may have taken the story back, or a moderator may have rejected it as a duplicate. No file says which.
"""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

import pandas as pd

from safecity.analysis.copies import originals
from safecity.reports import columns as col
from safecity.reports.dataset import Edits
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

    @property
    def left_out(self) -> dict[str, bool | None]:
        """The entries of `Edits.left_out` that carry out the answer. None removes an entry."""
        if self.answer == CopyAnswer.COUNT:
            return {self.ids[0]: None}
        return dict.fromkeys(self.ids, True) if self.answer == CopyAnswer.LEAVE_OUT else {}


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
