"""How much one file may hold."""

from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import msg

MAX_MEGABYTES = 200
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_STORY_WORDS = 20_000
MAX_CELL_CHARACTERS = 1_000_000
WORKBOOK_MEGABYTES = 1500
"""Of memory, to parse one."""
WORKBOOK_EXPANSION = 5
"""A workbook's XML is this many times as long as the same table in CSV."""


def check_size(name: str, size: float) -> None:
    """Refuse a file of more bytes than the limit."""
    if size > MAX_MEGABYTES * 2**20:
        raise too_large(name)


def read_within_limit(path: Path) -> bytes:
    """Return a file's bytes. A file over the limit is refused unread, and a pipe once it has passed the limit."""
    check_size(path.name, path.stat().st_size)
    with path.open("rb") as file:
        content = file.read(MAX_MEGABYTES * 2**20 + 1)
    check_size(path.name, len(content))
    return content


def too_large(name: str) -> SafeCityError:
    """Return the error for a file over the limit of size."""
    return SafeCityError(
        msg(
            "{file} holds more than the limit of {limit} MB; split it into smaller files.",
            file=name,
            limit=MAX_MEGABYTES,
        )
    )


def check_shape(name: str, rows: int, columns: int) -> None:
    """Refuse a table with more rows or columns than the limits."""
    if rows > MAX_ROWS:
        raise SafeCityError(
            msg(
                "{file} has more than the limit of {limit} rows; split it into smaller files.",
                file=name,
                limit=MAX_ROWS,
            )
        )
    if columns > MAX_COLUMNS:
        raise SafeCityError(
            msg(
                "{file} has more than the limit of {limit} columns; remove those not needed.",
                file=name,
                limit=MAX_COLUMNS,
            )
        )


def is_too_long(story: str) -> bool:
    """Tell whether a story is over the limit of words or characters."""
    return len(story) > MAX_CELL_CHARACTERS or (len(story) > MAX_STORY_WORDS and len(story.split()) > MAX_STORY_WORDS)
