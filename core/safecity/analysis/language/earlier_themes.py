"""Themes that the user named and that are not among today's: after an update, a new model, or with other settings."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from safecity.analysis.language.theme_naming import bears
from safecity.analysis.language.theme_wording import earlier_in_words
from safecity.analysis.language.themes import SITUATIONS_KEY, Theme
from safecity.analysis.vocabulary import StoryVocabulary
from safecity.messages import Message
from safecity.reports import columns as col

_WORDS_NEEDED = 2


class EarlierTheme(NamedTuple):
    """Her name for a theme, and the stories that its key still leads to."""

    key: str
    name: str
    how: Message
    """A sentence on how those stories are found."""
    rows: pd.Index


def earlier_themes(
    rows: pd.DataFrame, today: list[Theme], found: pd.DataFrame, known: StoryVocabulary, *, theme_names: dict[str, str]
) -> list[EarlierTheme]:
    """Find among some reports the stories of each theme that she named and that is not one of `today`'s.

    Her name is never moved to a theme that only looks alike. `found` is `find_situations` of the whole dataset.
    """
    current = {theme.key for theme in today}
    earlier = []
    for key, name in theme_names.items():
        if key in current:
            continue
        parts = key.removeprefix(SITUATIONS_KEY).split("|")
        if is_listed := key.startswith(SITUATIONS_KEY):
            parts = [part for part in parts if part in found]
            held = bears(found, tuple(parts))[col.positions(rows)] if parts else np.zeros(len(rows), bool)
        else:
            uses = np.sum([known.reports_with(rows, word) for word in parts], axis=0)
            held = uses >= min(_WORDS_NEEDED, len(parts))
        earlier.append(EarlierTheme(key, name, earlier_in_words(parts, is_listed=is_listed), rows.index[held]))
    return earlier
