"""Reports on screen: their stories, forms and circumstances, with every word from the file escaped."""

from collections.abc import Mapping
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from safecity.analysis.overview import most_common
from safecity.analysis.view import MODEL, YOU, forms_of
from safecity.phrases import clock
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.forms import FORMS
from safecity.reports.quality.cities import real_name
from ui import text


def _when_and_where(report: pd.Series) -> str:
    date = "" if pd.isna(report["date"]) else f"{report['date']:%d %b %Y}"
    if pd.notna(report["time"]):
        time = clock(int(report["time"]))
    else:
        time = report["daypart"] and f"{report['daypart']} ({report['by_daypart']})"
    place = ", ".join(filter(None, (report["place_name"], real_name(report["city"]))))
    place += " (approximate)" if report["precision"] == "approximate" else ""
    return " · ".join(filter(None, (date, time, place)))


def stories(rows: pd.DataFrame, limit: int = 5) -> None:
    """Stories of a view's rows, each with its forms, date and place."""
    cards = [
        f'<div class="sc-story"><p class="sc-text" dir="auto">{escape(report["text"])}</p>'
        f"{''.join(_chip(form, report[f'by_{form}']) for form in forms_of(report))}"
        f'<p class="sc-small">{escape(_when_and_where(report))}</p></div>'
        for _, report in rows.head(limit).iterrows()
    ]
    if cards:
        st.html("".join(cards))


def usual_circumstances(rows: pd.DataFrame, *, places: bool = False) -> None:
    """The commonest answers to who and where; for one report, its own answers and who gave them."""
    labels = {name: circumstance.label for name, circumstance in CIRCUMSTANCES.items() if name != "time_of_day"}
    lines = []
    for name, title in (labels | ({"place_name": "Usual places"} if places else {})).items():
        if len(counts := most_common(rows, name, 3)):
            predicted = " (predicted)" if name in labels and (rows[f"by_{name}"] == MODEL).all() else ""
            lines.append(
                f"<b>{title}{predicted}:</b> {escape(text.listing(counts) if len(rows) > 1 else counts.index[0])}"
            )
    if lines:
        st.html(f'<p class="sc-small">{"<br>".join(lines)}</p>')


def forms_in_brief(report: Mapping[Any, Any]) -> str:
    given, predicted = (
        [text.label(f) for f in forms_of(report) if (report[f"by_{f}"] == MODEL) == side] for side in (False, True)
    )
    return "; ".join(
        filter(None, (", ".join(given), f"Predicted: {', '.join(predicted).lower()}" if predicted else ""))
    )


def _chip(form: str, source: str) -> str:
    suffix = {MODEL: ", predicted", YOU: ", your correction"}.get(source, "")
    style = "sc-chip predicted" if source == MODEL else "sc-chip"
    return f'<span class="{style}" style="border-color:{FORMS[form].colour}">{text.label(form)}{suffix}</span>'
