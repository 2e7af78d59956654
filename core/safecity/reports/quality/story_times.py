"""Comparing the time of day that a story names, such as "evening", with its report's clock. It needs no model."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from safecity.intervals import wilson
from safecity.reports import columns as col

MIN_WITNESSES = 5
_EVEN_ODDS = 0.5
"""True clocks agree with about seven stories in ten, and a typist's with about three."""
_NEARLY_ALL = 0.85


class _Part(NamedTuple):
    starts: int
    hours: int
    words: str
    """In English, Spanish, Portuguese, French, German, Hindi and Arabic."""


# The hours are generous and overlap: people say "two in the morning", and call four o'clock the evening.
_MORNING = _Part(
    1, 12, "mornings?|(?:la|esta) mañana|madrugada|manhã|matin|matinée|morgens|am morgen|सुबह|(?:ال)?صباحا?"
)
_AFTERNOON = _Part(11, 9, "afternoons?|noon|(?:la|à|da|de) tarde|après-midi|(?:nach)?mittags?|दोपहर|الظهر|ظهرا")
_EVENING = _Part(16, 8, "evenings?|soir|soirée|abends?|शाम|(?:ال)?مساء")
_NIGHT = _Part(18, 12, "nights?|midnight|noche|noite|nuit|nachts?|रात|(?:ال)?ليلا?")
# With \s, \b or $ in a pattern, pandas would leave Arrow for Python's own engine, which is forty times slower.
_GAP = r"[\x00-/:-@\xa0।،“”‘’…]"


def _says(texts: "pd.Series[str]", *parts: _Part) -> "pd.Series[bool]":
    words = "|".join(part.words for part in parts)
    return texts.str.contains(rf"(?i)(?:^|{_GAP})(?:{words})(?:{_GAP}|\z)")


def speaks_of_night(texts: "pd.Series[str]") -> "pd.Series[bool]":
    """Tell which stories name the evening or night, and no other time of day.

    >>> speaks_of_night(pd.Series(["Last night", "रात को", "A knight", "Morning and evening"])).tolist()
    [True, True, False, False]
    """
    night = _says(texts, _EVENING, _NIGHT)
    return night & ~_says(texts[night], _MORNING, _AFTERNOON).reindex(texts.index, fill_value=False)


def agreement(table: pd.DataFrame, rows: "pd.Index[int]") -> "pd.Series[bool]":
    """For those of some counted reports whose stories name a time of day, tell whether the clock falls in it."""
    parts = (_MORNING, _AFTERNOON, _EVENING, _NIGHT)
    texts = table[col.TEXT][table.index.isin(rows) & table[col.COUNTED] & table[col.TIME].notna()]
    texts = texts[_says(texts, *parts)]
    hours = table[col.TIME][texts.index].to_numpy(int) // 60
    fits = [_says(texts, part).to_numpy(bool) & ((hours - part.starts) % 24 < part.hours) for part in parts]
    return pd.Series(np.any(fits, axis=0), texts.index, bool)


def contradicted(agrees: "pd.Series[bool]") -> bool:
    """Tell from an `agreement` whether the stories clearly speak against their clocks.

    >>> [contradicted(pd.Series(range(stories)) < agreeing) for agreeing, stories in [(0, 3), (1, 10), (4, 10)]]
    [False, True, False]
    """
    return len(agrees) >= MIN_WITNESSES and bool(wilson(agrees.sum(), len(agrees))[1] < _EVEN_ODDS)


def borne_out(agreeing: Any, stories: Any) -> Any:
    """Tell whether stories clearly speak for their clocks, for numbers or columns."""
    return (wilson(np.asarray(agreeing), np.asarray(stories))[0] > _EVEN_ODDS) & (agreeing >= _NEARLY_ALL * stories)
