"""Cells as text, whatever the format stored."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

import pandas as pd

from safecity.reports.reading.lexicon.matching import is_just

_MAY_NEED_REPAIR = re.compile(r"&#?\w+;|[\x1b\x80-\x9fÂÃ√‚]|[^\x00-\x7f][\xa0-\xbf\u0152-\u02dc\u2013-\u2122]")
"""Repair takes longer than all the rest of reading, so cells that cannot need it skip it."""
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")
"""Excel's spelling of a control code, which some exports leave in."""
_LINE_BREAK = re.compile(r"\r\n|[\r\v\f]")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")
_LETTER = re.compile(r"[^\W\d_]")
_NOTHING = re.compile(
    r"|[-–—?.]+|#?n/?a|nan|nat|null|none|nil|unknown|not (known|sure|given|available)|\\n|0+[/-]00[/-]0+( [0:]+)?",
    re.IGNORECASE,
)
_LONGEST_PLACEHOLDER = 50
_LONGEST_ANSWER = 12


def tidy(cell: str, *, entities: bool = True) -> str:
    """Return a cell as it was typed: trimmed, with garbled letters and HTML entities undone and no control codes.

    >>> tidy(" Un seÃ±or &amp; R&D_x000D_")
    'Un señor & R&D'
    """
    if cell.isascii() and cell.isprintable() and "&" not in cell and "_x0" not in cell:
        return cell.strip()
    if _MAY_NEED_REPAIR.search(cell):
        import ftfy

        # Quotes, ligatures and wide letters are the writer's own, and a report's id is made from them.
        cell = ftfy.fix_text(
            cell,
            unescape_html=entities,
            uncurl_quotes=False,
            fix_latin_ligatures=False,
            fix_character_width=False,
            fix_line_breaks=False,
            remove_control_chars=False,
        )
    if "_x0" in cell or not cell.isprintable():
        cell = _LINE_BREAK.sub("\n", _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), cell))
        cell = _INVISIBLE.sub("", cell).replace("\xa0", " ")
    return unicodedata.normalize("NFC", cell).strip()


def says_nothing(cell: str) -> bool:
    """Tell whether a cell is blank, or one of the things that people and databases write for blank."""
    return _NOTHING.fullmatch(cell) is not None


def is_placeholder(story: str) -> bool:
    """Tell whether a story only says that there is none.

    >>> [is_placeholder(story) for story in ("N/A", "I don't want to talk about it.", "Sin comentarios", "Comments")]
    [True, True, True, False]
    """
    return len(story) <= _LONGEST_PLACEHOLDER and (
        says_nothing(story.strip()) or is_just("no_story", story) or is_just("unknown", story)
    )


def has_letters(cell: str) -> bool:
    """Tell whether a cell holds a letter of any script."""
    return _LETTER.search(cell) is not None


def yes_or_no(cell: str) -> bool | None:
    """Return a cell's answer, or None when it is neither yes nor no."""
    if len(cell) > _LONGEST_ANSWER or cell.startswith("-"):
        return None
    return True if is_just("yes", cell) else False if is_just("no", cell) else None


def is_yes_or_no(cell: str) -> bool:
    """Tell whether a cell says yes or no."""
    return yes_or_no(cell) is not None


def each(cells: "pd.Series[Any]", read: Callable[[Any], Any], dtype: Any = object) -> "pd.Series[Any]":
    """Apply `read` once to each distinct cell."""
    codes, distinct = pd.factorize(cells)
    return pd.Series([read(cell) for cell in distinct.tolist()], dtype=dtype).take(codes).set_axis(cells.index)
