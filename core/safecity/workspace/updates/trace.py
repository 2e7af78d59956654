"""A report's trace: the hashes by which it is known again, even once its text has been erased."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.reports import columns as col
from safecity.reports.reading.identity import hashes
from safecity.reports.table import text_keys

SOURCE = "source"
STORY = "story"
DAY = "day"
TIME = "time"
PLACE = "place"
POINT = "point"
TAGS = "tags"
FACTS = (DAY, TIME, PLACE, POINT)
WORDS = "words"
"""How many words the story has; 0 for a placeholder."""
UNKNOWN = 0
TELLING_WORDS = 6
"""From this length, two people hardly ever tell the same story."""
_POINT_STEPS = 1000
"""To a degree: about 100 m."""
_MADE_UP_ID = r"(?:^|-)r[0-9a-f]{16}(?:-\d+)?$"
_TAKEN_OUT = r"(?:removed|redacted|deleted|withdrawn|erased|retracted)"
_WHY = r"(?:at|on|upon|by|per|for|as) [^.]{0,30}(?:request|moderat|admin|author|reporter|privacy)[^.]{0,30}"
_PLACEHOLDER = (
    r"\[[^\]]{0,80}\]|<[^>]{0,80}>|[x█*#_. -]*"
    r"|\(?(?:(?:this |the )?(?:report|story|text|content|description|post|entry|details) (?:was |has been |is )?)?"
    rf"{_TAKEN_OUT}(?: {_WHY})?\)?"
)


def is_placeholder(stories: "pd.Series[str]") -> "pd.Series[bool]":
    """Tell which stories are blank, or only say that they were taken out.

    >>> is_placeholder(pd.Series(["[eliminado]", "Removed at her request.", "", "removed my scarf"])).tolist()
    [True, True, True, False]
    """
    return stories.str.strip().str.fullmatch(rf"(?:{_PLACEHOLDER})\.?", case=False)


def source_ids_of(reports: pd.DataFrame) -> "pd.Series[str]":
    """Give the ids that a file's reports have in their source; "" where the reader had to make one up."""
    return reports[col.ID].mask(reports[col.ID].str.contains(_MADE_UP_ID), "")


def hashes_of(reports: pd.DataFrame, source_ids: "pd.Series[str]") -> pd.DataFrame:
    """Hash each report's id and content, in spellings that survive a spreadsheet. Stored traces depend on them."""
    texts = reports[col.TEXT]
    latitude, longitude = (_digits((reports[name] * _POINT_STEPS).round()) for name in (col.LATITUDE, col.LONGITUDE))
    spellings = {
        # A spreadsheet turns 007 into 7.
        SOURCE: source_ids.str.replace(r"^0+(\d+)$", r"\1", regex=True),
        STORY: text_keys(texts) + ".",
        DAY: _digits((reports[col.DATE] - pd.Timestamp(0)).dt.days),
        TIME: _digits(reports[col.TIME]),
        PLACE: text_keys(reports[col.PLACE].str.replace(r",.*", "", regex=True)),
        POINT: (latitude + " " + longitude).str.strip(),
        TAGS: reports[col.TAGS],
    }
    hashed = {name: np.where(each == "", np.uint64(UNKNOWN), hashes(each)) for name, each in spellings.items()}
    words = texts.str.count(r"\S+").mask(is_placeholder(texts), 0).to_numpy(np.int32)
    return pd.DataFrame({**hashed, WORDS: words}, reports.index)


def are_among(these: pd.DataFrame, those: pd.DataFrame, keys: list[str]) -> NDArray[np.bool_]:
    """Tell which of `these` rows have the same values in some columns as one of `those`."""
    return pd.MultiIndex.from_frame(these[keys]).isin(pd.MultiIndex.from_frame(those[keys]))


def _digits(numbers: pd.Series) -> "pd.Series[str]":
    return numbers.where(numbers.abs() < 2**31).astype("Int64").astype("str").fillna("")
