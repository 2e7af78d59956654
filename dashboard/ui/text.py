"""Text on screen. Most Streamlit elements render Markdown, so anything from a user or a file goes through here."""

from collections.abc import Mapping
from html import escape
from typing import Any, Literal

import numpy as np
import pandas as pd
import streamlit as st

from safecity.analysis.overview import most_common
from safecity.analysis.view import MODEL, YOU, forms_of
from safecity.explainers.base import Attribution
from safecity.phrases import clock
from safecity.phrases import count as count
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.forms import FORMS

AGAINST = "#8A8F9C"


def lead(sentence: str) -> None:
    """A page's finding."""
    st.html(f'<p class="sc-lead">{escape(sentence)}</p>')


def heading(words: str) -> None:
    st.html(f'<p class="sc-heading" role="heading" aria-level="3">{escape(words)}</p>')


def line(sentence: str) -> None:
    st.html(f'<p class="sc-line">{escape(sentence)}</p>')


def small(sentence: str) -> None:
    st.html(f'<p class="sc-small">{escape(sentence)}</p>')


def notice(sentence: str, kind: Literal["note", "problem"] = "note") -> None:
    role = "alert" if kind == "problem" else "note"
    st.html(f'<div class="sc-notice {kind}" role="{role}">{escape(sentence)}</div>')


def label(form: str) -> str:
    return FORMS[form].label


def listing(counts: "pd.Series[int]") -> str:
    return ", ".join(f"{name} ({number:,})" for name, number in counts.items())


def when_and_where(report: pd.Series) -> str:
    date = "" if pd.isna(report["date"]) else f"{report['date']:%d %b %Y}"
    if pd.notna(report["time"]):
        time = clock(int(report["time"]))
    else:
        time = report["daypart"] and f"{report['daypart']} ({report['by_daypart']})"
    place = ", ".join(filter(None, (report["place_name"], report["city"])))
    place += " (approximate)" if report["precision"] == "approximate" else ""
    return " · ".join(filter(None, (date, time, place)))


def stories(rows: pd.DataFrame, limit: int = 5) -> None:
    """Stories of a view's rows, each with its forms, date and place."""
    cards = [
        f'<div class="sc-story"><p class="sc-text" dir="auto">{escape(report["text"])}</p>'
        f"{''.join(_chip(form, report[f'by_{form}']) for form in forms_of(report))}"
        f'<p class="sc-small">{escape(when_and_where(report))}</p></div>'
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
            lines.append(f"<b>{title}{predicted}:</b> {escape(listing(counts) if len(rows) > 1 else counts.index[0])}")
    if lines:
        st.html(f'<p class="sc-small">{"<br>".join(lines)}</p>')


def forms_in_brief(report: Mapping[Any, Any]) -> str:
    given, predicted = (
        [label(f) for f in forms_of(report) if (report[f"by_{f}"] == MODEL) == side] for side in (False, True)
    )
    return "; ".join(
        filter(None, (", ".join(given), f"Predicted: {', '.join(predicted).lower()}" if predicted else ""))
    )


def _chip(form: str, source: str) -> str:
    suffix = {MODEL: ", predicted", YOU: ", your correction"}.get(source, "")
    style = "sc-chip predicted" if source == MODEL else "sc-chip"
    return f'<span class="{style}" style="border-color:{FORMS[form].colour}">{label(form)}{suffix}</span>'


def highlighted(attribution: Attribution, form: str) -> None:
    """The story with each word shaded by its weight; words that speak against the form are grey and underlined."""
    weights, story = attribution.weights[form], attribution.text
    # A floor keeps noise pale when no word matters.
    strongest = max(np.abs(weights).max(), 0.02)
    pieces, position = [], 0
    for word, weight in zip(attribution.words, weights, strict=True):
        strength = abs(weight) / strongest
        colour = f"{FORMS[form].colour if weight > 0 else AGAINST}{int(170 * strength):02x}"
        against = ' class="against"' if weight < 0 and strength > 0.1 else ""
        pieces += [
            escape(story[position : word.start]),
            f'<mark{against} style="background:{colour}" title="{weight:+.3f}">',
            f"{escape(story[word.start : word.end])}</mark>",
        ]
        position = word.end
    st.html(f'<p class="sc-text sc-highlight" dir="auto">{"".join(pieces)}{escape(story[position:])}</p>')


def probability_bars(probabilities: Mapping[str, float], verdicts: Mapping[str, str]) -> None:
    rows = [
        f"<div><span>{label(form)}</span>"
        f'<div class="sc-track"><div style="width:{chance:.1%};background:{FORMS[form].colour}"></div></div>'
        f'<span class="sc-number">{chance:.0%}</span><strong>{verdicts.get(form, "")}</strong></div>'
        for form, chance in probabilities.items()
    ]
    st.html(f'<div class="sc-bars">{"".join(rows)}</div>')


def legend(title: str, colours: Mapping[str, str]) -> None:
    keys = [
        f'<span><span class="sc-swatch" style="background:{colour}"></span>{escape(name)}</span>'
        for name, colour in colours.items()
    ]
    st.html(f'<div class="sc-legend"><span>{escape(title)}</span>{"".join(keys)}</div>')
