"""Reports on screen: their stories, categories and circumstances, with every word from the file escaped."""

from collections.abc import Mapping
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from safecity.analysis.overview import most_common
from safecity.analysis.view import categories_of, suggested_for
from safecity.phrases import clock
from safecity.reports import columns as col
from safecity.reports.categories import Category
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.display_names import SOURCE_NAMES, TIME_NAMES
from safecity.reports.sources import MODEL, SEARCH, SOURCE, YOU
from ui import state
from ui.components import text

_SUGGESTED = "suggested"
_SUFFIXES = {
    MODEL: ", predicted",
    YOU: ", your correction",
    SEARCH: ", found by your search",
    _SUGGESTED: "? A suggestion, not counted",
}


def _when_and_where(report: pd.Series) -> str:
    date = "" if pd.isna(report[col.DATE]) else f"{report[col.DATE]:%d %b %Y}"
    if pd.notna(report[col.TIME]):
        time: str = clock(int(report[col.TIME]))
    else:
        time = (
            report[col.DAYPART] and f"{TIME_NAMES[report[col.DAYPART]]} ({SOURCE_NAMES[report[col.by(col.DAYPART)]]})"
        )
    place = ", ".join(filter(None, (report[col.PLACE_NAME], report[col.CITY])))
    place += " (approximate)" if report[col.PRECISION] == "approximate" else ""
    return " · ".join(filter(None, (date, time, place)))


def stories(rows: pd.DataFrame, limit: int = 5) -> None:
    """Draw the stories of a view's rows, each with its categories, date and place."""
    cards = [
        f'<div class="sc-story"><p class="sc-text" dir="auto">{escape(report[col.TEXT])}</p>'
        f'{_translation(report)}{_chips(report)}<p class="sc-small">{escape(_when_and_where(report))}</p></div>'
        for _, report in rows.head(limit).iterrows()
    ]
    if cards:
        st.html("".join(cards))


def usual_circumstances(rows: pd.DataFrame, *, places: bool = False) -> None:
    """Draw the commonest answers to who and where, and in the file's other columns; for one report, its own."""
    labels = {name: circumstance.label for name, circumstance in CIRCUMSTANCES.items() if name != col.TIME_OF_DAY}
    lines = []
    others = {col.extra(name): escape(name.rstrip("?:")) for name in col.extra.names(rows)}
    for name, title in (labels | ({col.PLACE_NAME: "Usual places"} if places else {}) | others).items():
        if len(counts := most_common(rows, name, 3)):
            predicted = " (predicted)" if name in labels and (rows[col.by(name)] == MODEL).all() else ""
            lines.append(
                f"<b>{title}{predicted}:</b> {escape(text.listing(counts) if len(rows) > 1 else counts.index[0])}"
            )
    if lines:
        st.html(f'<p class="sc-small">{"<br>".join(lines)}</p>')


def categories_in_brief(report: Mapping[Any, Any]) -> str:
    """Name a report's categories in a line, with the predicted ones apart."""
    categories = state.categories()
    own = categories_of(report, categories)
    given, found, predicted = (
        ", ".join(categories.label(name) for name in own if report[col.by(name)] in sources)
        for sources in ((YOU, SOURCE), (SEARCH,), (MODEL,))
    )
    suggested = ", ".join(map(categories.label, suggested_for(report, categories)))
    readings = {"Found by search": found, "Predicted": predicted, "Suggested": suggested}
    return "; ".join(filter(None, (given, *(names and f"{how}: {names.lower()}" for how, names in readings.items()))))


def _translation(report: pd.Series) -> str:
    words = report[col.TRANSLATION]
    return words and f'<p class="sc-text sc-small" dir="auto"><b>The file’s translation:</b> {escape(words)}</p>'


def _chips(report: pd.Series) -> str:
    categories = state.categories()
    sources = {name: report[col.by(name)] for name in categories_of(report, categories)}
    sources |= dict.fromkeys(suggested_for(report, categories), _SUGGESTED)
    return "".join(_chip(categories[name], source) for name, source in sources.items())


def _chip(category: Category, source: str) -> str:
    suffix = _SUFFIXES.get(source, "")
    style = "sc-chip predicted" if source in (MODEL, _SUGGESTED) else "sc-chip"
    return f'<span class="{style}" style="border-color:{category.colour}">{escape(category.label)}{suffix}</span>'
