"""A private export of a researcher's cases, and of the marks that she gave them."""

from collections.abc import Mapping

import pandas as pd

from safecity.analysis.view import View
from safecity.reports import columns as col

_PLAINER = {"corrected": "tag_is_your_correction", "category": "form"}


def cases_export(cases: pd.DataFrame, model: str) -> pd.DataFrame:
    """Lay out cases from `with_marks`, with any further columns, for a spreadsheet."""
    table = cases.assign(model=model, said_yes=cases["said_yes"].astype("boolean").mask(cases["probability"].isna()))
    return table.drop(columns="wrong").rename(columns=_PLAINER).round(4)


def suspects_export(ranked: pd.DataFrame) -> pd.DataFrame:
    """Lay out the rows of `Suspects.ranked`, from `with_marks`, for a spreadsheet."""
    return ranked[[col.ID, col.TEXT, col.SPLIT, "given", "suggested", "chance_wrong", "suspected", "mark"]].round(4)


def marks_export(view: View, marks: Mapping[str, Mapping[str, str]]) -> pd.DataFrame:
    """Give a row for each mark in the dataset, whatever model it was given under, with the source's tag apart."""
    rows = [
        [
            *report[[col.ID, col.TEXT, col.SPLIT]],
            name,
            mark,
            report.get(col.source_tag(name)),
            report.get(col.correction(name)),
        ]
        for _, report in view.table[view.table[col.ID].isin(list(marks))].iterrows()
        for name, mark in marks[report[col.ID]].items()
    ]
    table = pd.DataFrame(rows, columns=["id", "text", "split", "category", "mark", "source_tag", "correction"])
    return table.astype({"source_tag": "boolean", "correction": "boolean"}).rename(columns=_PLAINER)
