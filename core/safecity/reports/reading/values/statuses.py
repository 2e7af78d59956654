"""What a moderator's decision means for a row."""

from collections.abc import Mapping
from typing import NamedTuple

from safecity.reports.reading.lexicon.matching import is_just, without, words_of
from safecity.reports.reading.options import Standing
from safecity.reports.reading.values.cells import says_nothing, yes_or_no

ANY_STATUS = "*"
"""Among the user's answers, stands for every status that is not understood."""
NO_CONSENT, NOT_APPROVED, NOT_UNDERSTOOD = "no consent", "not approved", "not understood"
"""The statuses that are not the file's own words."""


class Decision(NamedTuple):
    """What becomes of a row, and its status in words."""

    standing: Standing
    status: str = ""


def names_status(header: str) -> bool:
    """Tell whether a header is that of a moderators' decision, such as "Status" or "Visible"."""
    return is_just("status.names", header) or is_approval(header) or is_just("status.hidden", _status(header))


def is_approval(cell: str) -> bool:
    """Tell whether a cell says that a report was let through."""
    return is_just("status.shown", _status(cell))


def decision(header: str, cell: str, answers: Mapping[str, Standing] = {}, *, moderated: bool) -> Decision | None:
    """Return what a status means, or None if it is not understood. The user's `answers` about statuses come first.

    A bare "pending" holds a row only in a `moderated` file, since elsewhere it may be said of the police's case.

    >>> decision("APPROVED", "NO", moderated=False), decision("status", "Pending_Approval", moderated=False).standing
    (Decision(standing='withdraw', status='not approved'), 'hold')
    >>> decision("status", "Consent withdrawn", moderated=True).standing, decision("status", "Parked", moderated=True)
    ('withdraw', None)
    """
    answer = yes_or_no(cell)
    status = _status(cell)
    for value, standing in answers.items():
        if value != ANY_STATUS and words_of(value) == words_of(cell):
            return Decision(standing, status)
    if answer is False and is_approval(header):
        return Decision("withdraw", NOT_APPROVED)
    if answer and is_just("status.hidden", _status(header)):
        return Decision("withdraw", _status(header))
    if is_just("status.held", status) or (moderated and is_just("status.pending", status)):
        return Decision("hold", status)
    if is_just("status.hidden", status) or is_just("status.withdrawn", status):
        return Decision("withdraw", status)
    is_flag = answer is not None and not is_just("status.names", header)
    if is_flag or says_nothing(cell) or is_approval(cell) or is_just("status.counted", status):
        return Decision("count")
    return Decision(answers[ANY_STATUS], NOT_UNDERSTOOD) if ANY_STATUS in answers else None


def _status(label: str) -> str:
    return without("status.padding", label)
