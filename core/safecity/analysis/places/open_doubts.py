"""Which of the data checks' open questions bear on a list of places."""

import pandas as pd

from safecity.analysis.places.place import Places
from safecity.analysis.view import View
from safecity.reports.quality.doubts import ABOUT_HOURS, CheckName, Doubt

_OF_A_PLACE = 1 / 3


def questions_on(view: View, rows: pd.DataFrame, places: Places, listed: pd.DataFrame) -> list[Doubt]:
    """List the questions whose answer would change a listed place or its peak hours, or move points of the map.

    `listed` is the head of `Hotspots.table` that is shown for `rows`.
    """
    labels = places.among(rows)

    def matters(doubt: Doubt) -> bool:
        concerned = labels[labels.index.isin(doubt.rows)].value_counts().reindex(listed.index, fill_value=0)
        if doubt.check in ABOUT_HOURS:
            return any(peak.held_back for peak in listed.loc[concerned > 0, "peak"])
        if doubt.check == CheckName.INCIDENT:
            return bool(concerned.any())
        return doubt.check == CheckName.SWAPPED or bool((concerned >= _OF_A_PLACE * listed["reports"]).any())

    return list(filter(matters, view.questions(rows)))
