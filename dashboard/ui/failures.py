"""What the user is told when part of a page cannot be drawn."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.workspace.cache import Pending
from ui import progress
from ui.components import text

UNEXPECTED = msg(
    "This part of the app failed, through no fault of yours. Nothing that you saved has changed. Try other filters or "
    "another page."
)


def sentence_for(error: Exception) -> str:
    """Say what went wrong. An error that the user cannot mend is logged, and its message is never shown."""
    if isinstance(error, SafeCityError):
        return str(error)
    logging.getLogger(__name__).error("A page failed.", exc_info=error)
    return UNEXPECTED


@contextmanager
def explained() -> Iterator[None]:
    """End the block with one sentence if it fails, or with a progress bar if it must wait."""
    try:
        yield
    except Pending as pending:
        progress.follow(pending.job, str(pending))
    except Exception as error:
        text.notice(sentence_for(error), "problem")
