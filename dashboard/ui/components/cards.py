"""Reports on screen: their stories, categories and circumstances, with every word from the file escaped."""

from collections.abc import Mapping
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from safecity.analysis.overview import most_common
from safecity.analysis.view import categories_of, suggested_for
from safecity.geography.local_names import town_name
from safecity.messages import NOTHING, Message, msg
from safecity.phrases import clock, full_date, in_a_row, listing, reworded
from safecity.reports import columns as col
from safecity.reports.categories import Category
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.display_names import SOURCE_NAMES, TIME_NAMES, answer_name
from safecity.reports.sources import MODEL, SEARCH, SOURCE, YOU
from ui import state
from ui.components import lists, text

_SUGGESTED = "suggested"


def _when_and_where(report: Mapping[Any, Any]) -> Message:
    date = "" if pd.isna(report[col.DATE]) else full_date(report[col.DATE], short=True)
    time = NOTHING if pd.isna(report[col.TIME]) else clock(int(report[col.TIME]))
    if not time and (daypart := report[col.DAYPART]):
        # Translators: such as "day (read from the text)".
        time = msg("{time} ({source})", time=TIME_NAMES[daypart], source=SOURCE_NAMES[report[col.by(col.DAYPART)]])
    place = in_a_row([report[col.PLACE_NAME], town_name(report[col.CITY])])
    if report[col.PRECISION] == "approximate":
        place = msg("{place} (approximate)", place=place)
    return in_a_row([date, time, place], " · ")


def stories(rows: pd.DataFrame, limit: int = 5) -> None:
    """Draw the stories of a view's rows, each with its categories, date and place."""
    cards = [
        f'<div class="sc-story"><p class="sc-text" dir="auto">{escape(report[col.TEXT])}</p>'
        f'{_translation(report)}{_chips(report)}<p class="sc-small">{text.as_html(_when_and_where(report))}</p></div>'
        for report in lists.records(rows.head(limit))
    ]
    if cards:
        st.html("".join(cards))


def usual_circumstances(rows: pd.DataFrame, *, places: bool = False) -> None:
    """Draw the commonest answers to who and where, and in the file's other columns; for one report, its own."""
    labels = {name: circumstance.label for name, circumstance in CIRCUMSTANCES.items() if name != col.TIME_OF_DAY}
    lines = []
    others = {col.extra(name): name.strip("¿?؟: \N{NO-BREAK SPACE}") for name in col.extra.names(rows)}
    for name, title in (labels | ({col.PLACE_NAME: msg("Usual places")} if places else {}) | others).items():
        if len(counts := most_common(rows, name, 3)):
            is_predicted = name in labels and (rows[col.by(name)] == MODEL).all()
            heading = msg("{aspect} (predicted):", aspect=title) if is_predicted else msg("{aspect}:", aspect=title)
            named = {answer_name(str(value)) if name in labels else str(value): each for value, each in counts.items()}
            lines.append(
                f"<b>{text.as_html(heading)}</b> {text.as_html(listing(named) if len(rows) > 1 else in_a_row(named))}"
            )
    if lines:
        st.html(f'<p class="sc-small">{"<br>".join(lines)}</p>')


def categories_in_brief(report: Mapping[Any, Any]) -> Message:
    """Name a report's categories in a line, with the predicted ones apart."""
    categories = state.categories()
    own = categories_of(report, categories)
    given, found, predicted = (
        in_a_row(categories.label(name) for name in own if report[col.by(name)] in sources)
        for sources in ((YOU, SOURCE), (SEARCH,), (MODEL,))
    )
    suggested = in_a_row(map(categories.label, suggested_for(report, categories)))
    return in_a_row(
        (
            given,
            found and msg("Found by search: {categories}", categories=reworded(found, str.lower)),
            predicted and msg("Predicted: {categories}", categories=reworded(predicted, str.lower)),
            suggested and msg("Suggested: {categories}", categories=reworded(suggested, str.lower)),
        ),
        "; ",
    )


def _translation(report: Mapping[Any, Any]) -> str:
    words = escape(report[col.TRANSLATION])
    title = text.as_html(msg("The file’s translation:"))
    return words and f'<p class="sc-text sc-small"><b>{title}</b> <span dir="auto">{words}</span></p>'


def _chips(report: Mapping[Any, Any]) -> str:
    categories = state.categories()
    sources = {name: report[col.by(name)] for name in categories_of(report, categories)}
    sources |= dict.fromkeys(suggested_for(report, categories), _SUGGESTED)
    return "".join(_chip(categories[name], source) for name, source in sources.items())


def _chip(category: Category, source: str) -> str:
    words = {
        MODEL: msg("{category}, predicted", category=category.label),
        YOU: msg("{category}, your correction", category=category.label),
        SEARCH: msg("{category}, found by your search", category=category.label),
        _SUGGESTED: msg("{category}? A suggestion, not counted", category=category.label),
    }.get(source, category.label)
    style = "sc-chip predicted" if source in (MODEL, _SUGGESTED) else "sc-chip"
    return f'<span class="{style}" style="border-color:{category.colour}">{text.as_html(words)}</span>'
