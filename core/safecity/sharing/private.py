"""Which reports stay out of place-level figures, because a place could lead to someone's home. It fails safe."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.view import View
from safecity.languages import ENGLISH
from safecity.reports import columns as col
from safecity.reports.place_names import is_unguarded
from safecity.reports.private_incidents import PRIVATE_CLASSES, private_probability, tagged_private

BY_YOU, TAGGED, ADDRESS, UNREAD, LIKELY = "by_you", "tagged", "address", "unread", "likely"
UNPROVEN, UNGUARDED = "unproven", "unguarded"


def reasons_kept_out(view: View, rows: pd.DataFrame) -> "pd.Series[str]":
    """Give each report's reason for staying out, or "". The user's own review overrules every other reason."""
    chance, threshold = np.full(len(view.table), np.nan), 0.0
    scores, positions = view.scores, col.positions(rows)
    if scores and "private_threshold" in scores.settings.details and PRIVATE_CLASSES.keys() <= scores.arrays.keys():
        chance, threshold = private_probability(scores.arrays), scores.settings.details["private_threshold"]
    causes = {
        "": rows[col.IN_PUBLIC].fillna(False),
        BY_YOU: rows[col.IN_PUBLIC].notna(),
        TAGGED: tagged_private(rows),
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


def to_review(rows: pd.DataFrame, reasons: "pd.Series[str]") -> pd.DataFrame:
    """List the kept-out reports that have a place and that the user has not yet read.

    Those that nothing checked come first, and of each kind those at the busiest places, which decide the list.
    """
    has_place = rows[col.LATITUDE].notna() | (rows[col.PLACE_NAME] != "") | (rows[col.CITY] != "")
    order = reasons.map({UNREAD: 0, UNPROVEN: 0, UNGUARDED: 0, LIKELY: 1, ADDRESS: 2, TAGGED: 3})[has_place].dropna()
    busy = rows.groupby([col.CITY, col.PLACE_NAME])[col.ID].transform("size").where(rows[col.PLACE_NAME] != "", 0)
    return rows.loc[pd.DataFrame({"order": order, "quiet": -busy[order.index]}).sort_values(["order", "quiet"]).index]
