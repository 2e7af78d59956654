"""The brief's figures as CSV and its cells as GeoJSON."""

import json
from typing import Any

import h3
import pandas as pd

from safecity.analysis.discoveries import FELL
from safecity.analysis.patterns.request_wording import REQUESTS
from safecity.exports.spreadsheet import to_csv
from safecity.reports.categories import FORMS, name_for
from safecity.sharing.summary import CAMPAIGN, KEPT_OUT, PREDICTED, UNANSWERED, UNPLACED, UNTIMED, Figure, Summary
from safecity.sharing.terms import TERMS
from safecity.sharing.wording import Words

_TABLE_NAMES = {
    "categories": "forms",
    "place_categories": "place forms",
    "place_times": "place times",
    "readings": "forms read by the model",
    "answered": "could answer",
    "columns": "own columns",
}
_COLUMNS = [
    *("table", "rank", "place", "city", "cell", "form", "weekdays", "time", "aspect", "value"),
    *("reports", "days_at_least", "says", "predicted"),
]
_METHOD = {
    CAMPAIGN: "campaign days",
    PREDICTED: "labelled by the model",
    KEPT_OUT: "kept out of places",
    UNPLACED: "no usable location",
    UNTIMED: "no time shown",
    UNANSWERED: "no category known",
}


def brief_csv(summary: Summary) -> bytes:
    """Write a row a figure, and then the notes that must travel with them. It is in English, for programs."""
    words = Words(summary)
    places = {place.key: _described(words, rank) for rank, place in enumerate(summary.places, 1)}
    rows = [_row(words, figure) | places.get(figure.place, {}) for figure in summary.figures]
    for row in rows:
        if row["table"] != "places":
            row["days_at_least"] = None
    rows += [{"table": "note", "says": note} for note in _notes(words)]
    return to_csv(pd.DataFrame(rows, columns=_COLUMNS, dtype=object))


def brief_geojson(summary: Summary) -> str:
    """Write a feature a place. One that is known by name alone has no geometry."""
    words = Words(summary)
    features = [
        {
            "type": "Feature",
            "geometry": h3.cells_to_geo([place.cell]) if place.cell else None,
            "properties": _described(words, rank)
            | {"reports": place.reports}
            | {_exported(summary, each): each.reports for each in summary.table("place_categories", place=place.key)},
        }
        for rank, place in enumerate(summary.places, 1)
    ]
    return json.dumps({"type": "FeatureCollection", "notes": _notes(words), "features": features}, ensure_ascii=False)


def traits_in_words(words: Words, figure: Figure) -> dict[str, str]:
    """Word what a figure counts. `says` is its claim or request, and `aspect` a request's addressee."""
    aspect, value, says = figure.aspect, _METHOD[figure.value] if figure.table == "method" else figure.value, ""
    if figure.request:
        aspect, says, value = REQUESTS[figure.request]
    elif figure.table == "findings":
        says = f"{words.finding(figure)}."
    if figure.trend:
        aspect, value = "date", f"{'before' if figure.trend == FELL else 'from'} {figure.month:%B %Y}"
    stretches = " and ".join(f"{each.start}-{each[-1] % 24 + 1}" for each in figure.hours)
    time = f"{stretches} h" if stretches else words.time(figure.time)
    return {"weekdays": words.time(figure.weekdays), "time": time, "aspect": aspect, "value": value, "says": says}


def _row(words: Words, figure: Figure) -> dict[str, Any]:
    table = _TABLE_NAMES.get(figure.table, figure.table)
    row = {"table": table, "place": figure.place, "form": _exported(words.summary, figure), "reports": figure.reports}
    return row | traits_in_words(words, figure) | {"predicted": int(figure.predicted)}


def _exported(summary: Summary, figure: Figure) -> str:
    """A category of her own goes by its label, since she may have renamed it to keep a reporter's words out."""
    if not figure.category or figure.category in FORMS:
        return figure.category
    name = name_for(summary.categories.label(figure.category))
    return f"{name}_tag" if name in _COLUMNS else name


def _described(words: Words, rank: int) -> dict[str, Any]:
    place = words.summary.places[rank - 1]
    return {
        "rank": rank,
        "place": words.name(place),
        "city": place.city,
        "cell": place.cell,
        "days_at_least": place.days or None,
    }


def _notes(words: Words) -> list[str]:
    summary = words.summary
    notes = [
        *(TERMS[origin] for origin in summary.origins),
        words.basis() * bool(summary.reports),
        words.searched(),
        f"Counts under {summary.minimum}, and counts from which one could be worked out, are withheld. "
        "These are reports, not all incidents: few reports do not make a place safe.",
    ]
    return [note for note in notes if note]
