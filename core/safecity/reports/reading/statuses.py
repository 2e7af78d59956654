"""Rows that a platform's moderators did not let through."""

import re

import pandas as pd

from safecity.reports.reading.cells import share, words_of, yes_or_no

# "Case status" and "complaint status" describe what the police did, and hide nothing.
_STATUS = re.compile(
    r"((post|report|record|incident|moderation|approval|validation|publication|publish|review|submission) ?)?"
    r"status|(moderation|publication) state|moderation|approval"
)
_OF_THE_CASE = re.compile(r"\b(case|complaint|police|fir|court|legal|claim|compensation|request|application)\b")
_SHOWN = re.compile(r"(?:is )?(approved|published)")
_HIDDEN = re.compile(r"(?:is )?(rejected|trashed|archived|deleted|spam|draft)")
_WITHHELD = re.compile(
    r"(?:validation status )?(reject(?:ed)?|trash(?:ed)?|archived?|deleted|removed|spam|draft|declined|on hold"
    r"|duplicate|(?:un|not |dis)(?:approved|published)|(?:pending|awaiting) ?(?:approval|review|moderation))"
)


def guess_status_columns(sample: pd.DataFrame) -> tuple[str, ...]:
    return tuple(
        header for header in sample.columns if _is_named_so(header) or _holds_decisions(header, sample[header])
    )


def _is_named_so(header: str) -> bool:
    return any(kind.fullmatch(words_of(header)) for kind in (_STATUS, _SHOWN, _HIDDEN))


def _holds_decisions(header: str, cells: "pd.Series[str]") -> bool:
    """Under a header such as "Checked by team": approvals, and little else but refusals."""
    decided = share(cells, lambda cell: is_approval(cell) or withheld_as(header, cell, moderated=True))
    return decided >= 0.9 and share(cells, is_approval) > 0 and not _OF_THE_CASE.search(words_of(header))


def is_approval(cell: str) -> bool:
    return _SHOWN.fullmatch(words_of(cell)) is not None


def withheld_as(header: str, cell: str, *, moderated: bool) -> str:
    """The status that leaves a row out, or "". A bare "pending" counts only where others were approved.

    >>> withheld_as("APPROVED", "NO", moderated=False), withheld_as("status", "Pending_Approval", moderated=True)
    ('not approved', 'pending approval')
    """
    name, status, answer = words_of(header), words_of(cell), yes_or_no(cell)
    if answer is False and (shown := _SHOWN.fullmatch(name)):
        return f"not {shown[1]}"
    if answer and (hidden := _HIDDEN.fullmatch(name)):
        return hidden[1]
    if withheld := _WITHHELD.fullmatch(status):
        return withheld[1]
    return status if moderated and status == "pending" else ""
