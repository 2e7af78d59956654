"""Telling a column of stories from one of names, choices, links or codes."""

import re
from enum import IntEnum

from safecity.reports.reading.file_column import FileColumn
from safecity.reports.reading.lexicon.headers import Naming
from safecity.reports.reading.lexicon.matching import says
from safecity.reports.reading.options import ROLES
from safecity.reports.reading.values.cells import has_letters
from safecity.reports.reading.values.moments import is_date
from safecity.reports.reading.values.names import is_capitalised
from safecity.reports.reading.values.points import read_point

_CHARACTERS_IN_SENTENCE = 20
_WORDS_IN_SENTENCE = 4
_FILE_OR_LINK = re.compile(
    r"https?://.*|.*\.(m4a|mp3|mp4|amr|wav|ogg|opus|webm|3gpp?|jpe?g|png|pdf|docx?)", re.IGNORECASE
)
_OTHER_LANGUAGE = re.compile(r"\((?!en)[a-z]{2}(-\w+)?\)$")
_PLACE_WORDS = 0.3
_FEWEST_ROWS_OF_CHOICES = 20
_USES_OF_A_CHOICE = 5
"""A column whose values each recur this often was picked from a list."""


class StoryClaim(IntEnum):
    """How strongly a column seems to hold the stories, from the weakest to the strongest."""

    NONE = 0
    NAMED_BUT_EMPTY = 1
    PROSE = 2
    TRANSLATION = 3
    LIKELY_NAME = 4
    EXACT_NAME = 5
    LIKELY_NAME_AND_PROSE = 6
    EXACT_NAME_AND_PROSE = 7


def story_claim(column: FileColumn) -> StoryClaim:
    """Weigh a column's header and cells as those of the stories."""
    named = column.names("text")
    is_prose = is_long(column) and not _holds_choices(column)
    if column.share(_FILE_OR_LINK.fullmatch, 0.5):
        return StoryClaim.NONE
    if named == Naming.EXACT and column.filled:
        return StoryClaim.EXACT_NAME_AND_PROSE if is_prose or column.header == "text" else StoryClaim.EXACT_NAME
    if named >= Naming.LIKELY and not column.filled:
        return StoryClaim.NAMED_BUT_EMPTY
    if not (is_prose or named == Naming.LIKELY) or not holds_words(column):
        return StoryClaim.NONE
    if named == Naming.LIKELY and is_prose:
        return StoryClaim.TRANSLATION if column.says("translation") else StoryClaim.LIKELY_NAME_AND_PROSE
    if names_another_role(column):
        return StoryClaim.NONE
    if named == Naming.LIKELY:
        return StoryClaim.LIKELY_NAME
    return StoryClaim.PROSE if column.share(_reads_as_story, 0.5) else StoryClaim.NONE


def story_rivals(story: list[FileColumn], unused: list[FileColumn]) -> list[FileColumn]:
    """Return the unused columns whose text could be the story of a row that has none."""
    serious = {StoryClaim.NAMED_BUT_EMPTY, StoryClaim.TRANSLATION, StoryClaim.LIKELY_NAME_AND_PROSE}
    serious |= {StoryClaim.EXACT_NAME_AND_PROSE, *filter(None, map(story_claim, story))}
    return [column for column in unused if story_claim(column) in serious]


def is_translation(column: FileColumn) -> bool:
    """Tell whether a column is named as a translation of the stories, and not of a place or a remark."""
    of_the_story = column.names("text") >= Naming.POSSIBLE or column.is_just("translation")
    is_english = column.says("translation") and not _OTHER_LANGUAGE.search(column.label)
    return is_english and of_the_story and is_long(column) and holds_words(column)


def holds_stories(column: FileColumn) -> bool:
    """Tell whether a column's cells read as stories, whatever its header."""
    return is_long(column) and not _holds_choices(column) and bool(column.share(_reads_as_story, 0.5))


def holds_places(column: FileColumn) -> bool:
    """Tell whether a column's cells have the words of places' names, such as "station"."""
    return not holds_stories(column) and bool(column.share(lambda cell: says("place_word", cell), _PLACE_WORDS))


def is_long(column: FileColumn) -> bool:
    """Tell whether a column's average cell is as long as a sentence."""
    return column.characters >= _CHARACTERS_IN_SENTENCE * max(1, column.filled)


def holds_words(column: FileColumn) -> bool:
    """Tell whether at least half of a column is words, and not numbers, dates, points, links or files' names."""

    def is_words(cell: str) -> bool:
        return has_letters(cell) and not (_FILE_OR_LINK.fullmatch(cell) or is_date(cell) or read_point(cell))

    return bool(column.share(is_words, 0.5))


def names_another_role(column: FileColumn) -> bool:
    """Tell whether a header is likely to mean something other than the story."""
    return any(column.names(role) >= Naming.LIKELY for role in ROLES if role != "text")


def _holds_choices(column: FileColumn) -> bool:
    return len(column.cells) >= _FEWEST_ROWS_OF_CHOICES and _USES_OF_A_CHOICE * len(set(column.cells)) <= column.filled


def _reads_as_story(cell: str) -> bool:
    """Tell whether a cell is prose, and not a link, a code or a name. Some scripts put no spaces between words."""
    if _FILE_OR_LINK.fullmatch(cell) or read_point(cell):
        return False
    if " " not in cell:
        return not cell.isascii()
    return len(cell.split()) >= _WORDS_IN_SENTENCE and (cell.endswith((".", "!")) or not is_capitalised(cell))
