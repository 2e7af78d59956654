"""Which reports stay out of place-level figures, because a place could lead to someone's home. It fails safe."""

import numpy as np
import pandas as pd

from safecity.analysis.view import View
from safecity.models.evaluation import PRIVATE_CLASSES, private_probability, tagged_private

BY_YOU = "marked as private by you"
TAGGED = "tagged as in a home or by a relative"
ADDRESS = "its place may be a home address"
UNREAD = "not checked by the model"
LIKELY = "possibly in a home or by a relative, says the model"


def reasons_kept_out(view: View, rows: pd.DataFrame) -> "pd.Series[str]":
    """For each report, why it stays out, or "". The user's own review overrules every other reason."""
    chance, threshold = np.full(len(rows), np.nan), 0.0
    scores = view.scores
    if scores and "private_threshold" in scores.settings.details and PRIVATE_CLASSES.keys() <= scores.arrays.keys():
        chance = private_probability(scores.arrays)[view.table.index.get_indexer(rows.index)]
        threshold = scores.settings.details["private_threshold"]
    reviews = view.edits.in_public
    causes = {
        "": rows["id"].isin([report for report, public in reviews.items() if public]),
        BY_YOU: rows["id"].isin(list(reviews)),
        TAGGED: tagged_private(rows),
        ADDRESS: rows["is_address"],
        UNREAD: np.isnan(chance),
        LIKELY: chance >= threshold,
    }
    return pd.Series(np.select([np.asarray(cause, bool) for cause in causes.values()], list(causes), ""), rows.index)


def to_review(rows: pd.DataFrame, reasons: "pd.Series[str]") -> pd.DataFrame:
    """The kept-out reports that have a place and that the user has not yet read.

    Those that nothing checked come first, and of each kind those at the busiest places, which decide the list.
    """
    has_place = rows["latitude"].notna() | (rows["place_name"] != "") | (rows["city"] != "")
    order = reasons.map({UNREAD: 0, LIKELY: 1, ADDRESS: 2, TAGGED: 3})[has_place].dropna()
    busy = rows.groupby(["city", "place_name"])["id"].transform("size").where(rows["place_name"] != "", 0)
    return rows.loc[pd.DataFrame({"order": order, "quiet": -busy[order.index]}).sort_values(["order", "quiet"]).index]
