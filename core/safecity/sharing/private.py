"""Which reports stay out of place-level figures, because a place could lead to someone's home. It fails safe."""

import json
from collections.abc import Collection

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.view import View
from safecity.languages import ENGLISH
from safecity.reports import columns as col
from safecity.reports.place_names import is_unguarded
from safecity.reports.private_incidents import PRIVATE_CLASSES, private_probability, tagged_private

BY_YOU, TAGGED, ADDRESS, UNREAD, LIKELY = "by_you", "tagged", "address", "unread", "likely"
UNPROVEN, UNGUARDED, HOME = "unproven", "unguarded", "home"
NEEDS_HER_LOOK = (TAGGED, HOME)
"""No answer for a whole source or place lets these count."""
WHOLE_FILE = "[]"
_READS_AS_HOME = 0.5


def source_key(header: str, value: str) -> str:
    """Name the reports that have one value in one of the file's own columns, such as one questionnaire's."""
    return json.dumps([header, value], ensure_ascii=False)


def _of_sources(rows: pd.DataFrame, sources: Collection[str]) -> NDArray[np.bool_]:
    named = [json.loads(key) for key in sources if key != WHOLE_FILE]
    own = [rows[col.extra(header)] == value for header, value in named if col.extra(header) in rows]
    return np.any([np.full(len(rows), WHOLE_FILE in sources), *own], axis=0)


def reasons_kept_out(view: View, rows: pd.DataFrame, public_sources: Collection[str] = ()) -> "pd.Series[str]":
    """Give each report's reason for staying out, or "". The user's own review overrules every other reason."""
    chance, threshold = np.full(len(view.table), np.nan), 0.0
    scores, positions = view.scores, col.positions(rows)
    if scores and "private_threshold" in scores.settings.details and PRIVATE_CLASSES.keys() <= scores.arrays.keys():
        chance, threshold = private_probability(scores.arrays), scores.settings.details["private_threshold"]
    tagged, home = tagged_private(rows), chance[positions] >= _READS_AS_HOME
    vouched = _of_sources(rows, public_sources) & ~tagged & ~home
    causes = {
        "": rows[col.IN_PUBLIC].fillna(pd.Series(vouched, rows.index)),
        BY_YOU: rows[col.IN_PUBLIC].notna(),
        TAGGED: tagged,
        HOME: home,
        ADDRESS: rows[col.IS_ADDRESS],
        UNREAD: np.isnan(chance[positions]),
        LIKELY: chance[positions] >= threshold,
        UNPROVEN: ~_may_clear(view, chance < threshold)[positions],
        UNGUARDED: is_unguarded(rows[col.PLACE_NAME], rows[col.LANGUAGE]),
    }
    return pd.Series(np.select([np.asarray(cause, bool) for cause in causes.values()], list(causes), ""), rows.index)


def _may_clear(view: View, looks_public: NDArray[np.bool_]) -> "pd.Series[bool]":
    """Outside English, one story that she knows to be private and that the model missed ends its say."""
    languages = view.table[col.READ_IN]
    passed = view.table[looks_public & languages.ne(ENGLISH)]
    missed = passed.index[~passed[col.IN_PUBLIC].fillna(True) | tagged_private(passed)]
    return view.circumstances_count & ~languages.isin(languages[missed])
