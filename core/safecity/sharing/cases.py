"""A private export of a researcher's cases, and of the marks that she gave them."""

import pandas as pd

from safecity.analysis.view import View
from safecity.reports.forms import FORMS

_PLAINER = {"corrected": "tag_is_your_correction"}


def cases_export(cases: pd.DataFrame, model: str) -> pd.DataFrame:
    """`cases` come from `Study.cases`, with any further columns."""
    table = cases.assign(model=model, said_yes=cases["said_yes"].astype("boolean").mask(cases["probability"].isna()))
    return table.drop(columns="wrong").rename(columns=_PLAINER).round(4)


def suspects_export(cases: pd.DataFrame) -> pd.DataFrame:
    """Only the judge's opinion, since the model's own answer says nothing of a story that it was trained on."""
    table = cases[["id", "text", "split", "form", "tag", "corrected", "out_of_sample", "judged_by", "mark"]]
    return table.rename(columns=_PLAINER | {"out_of_sample": "probability"}).round(4)


def marks_export(view: View) -> pd.DataFrame:
    """A row for each mark in the dataset, whatever model it was given under, with the source's tag apart."""
    edits = view.edits
    reports = view.table[view.table["id"].isin(edits.marks)]
    rows = [
        [
            *report[["id", "text", "split"]],
            form,
            mark,
            report[f"tag_{form}"],
            edits.corrections.get(report["id"], {}).get(form),
        ]
        for _, report in reports[["id", "text", "split", *(f"tag_{form}" for form in FORMS)]].iterrows()
        for form, mark in edits.marks[report["id"]].items()
    ]
    table = pd.DataFrame(rows, columns=["id", "text", "split", "form", "mark", "source_tag", "correction"])
    return table.astype({"source_tag": "boolean", "correction": "boolean"})
