"""A private export of chosen reports, for the user's own records."""

import pandas as pd

from safecity.analysis.view import View, answers_for
from safecity.exports.spreadsheet import selection_table
from safecity.reports import columns as col
from safecity.reports.editing import with_corrected_tags


def private_export(view: View, rows: pd.DataFrame) -> pd.DataFrame:
    """Give the reports as they stand after her edits, before any data check, in a form that loads back.

    `categories` is what the pages show, predictions included. `tags` is only what people said, with her corrections.
    """
    positions = col.positions(rows)
    scores = (
        view.scores.table().iloc[positions].set_axis(rows.index).round(4)
        if view.scores
        else pd.DataFrame(index=rows.index)
    )
    answers = answers_for(rows, view.categories)
    shown = ["|".join(answers.columns[yes]) for yes in answers.to_numpy(bool, na_value=False)]
    corrections = rows[col.correction.each(view.categories)]
    own = pd.DataFrame({"categories": shown, "tags_in_source": rows[col.TAGS]}, rows.index)
    if rows[col.REPORTER].count():
        own[col.REPORTER] = rows[col.REPORTER]
    reports = with_corrected_tags(view.edited.iloc[positions])
    return selection_table(reports, pd.concat([own, scores, corrections], axis="columns"))
