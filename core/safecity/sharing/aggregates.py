"""The brief's figures as CSV and its cells as GeoJSON."""

import json
from typing import Any

import h3
import pandas as pd

from safecity.exports.spreadsheet import to_csv
from safecity.reports.categories import FORMS, name_for
from safecity.sharing import wording
from safecity.sharing.summary import Figure, Summary

_TABLE_NAMES = {
    "categories": "forms",
    "place_categories": "place forms",
    "place_times": "place times",
    "readings": "forms read by the model",
}
_COLUMNS = [
    *("table", "rank", "place", "city", "cell", "form", "weekdays", "time", "aspect", "value"),
    *("reports", "days_at_least", "says"),
]


def brief_csv(summary: Summary) -> bytes:
    """Write a row a figure, and then the notes that must travel with them."""
    places = {place.key: _described(summary, rank) for rank, place in enumerate(summary.places, 1)}
    rows = [_row(summary, figure) | places.get(figure.place, {}) for figure in summary.figures]
    for row in rows:
        if row["table"] != "places":
            row["days_at_least"] = None
    rows += [{"table": "note", "says": note} for note in _notes(summary)]
    return to_csv(pd.DataFrame(rows, columns=_COLUMNS, dtype=object))


def brief_geojson(summary: Summary) -> str:
    """Write a feature a place. One that is known by name alone has no geometry."""
    features = [
        {
            "type": "Feature",
            "geometry": h3.cells_to_geo([place.cell]) if place.cell else None,
            "properties": _described(summary, rank)
            | {"reports": place.reports}
            | {
                _exported(summary, figure): figure.reports
                for figure in summary.table("place_categories", place=place.key)
            },
        }
        for rank, place in enumerate(summary.places, 1)
    ]
    return json.dumps({"type": "FeatureCollection", "notes": _notes(summary), "features": features}, ensure_ascii=False)


def _row(summary: Summary, figure: Figure) -> dict[str, Any]:
    table = _TABLE_NAMES.get(figure.table, figure.table)
    row = {"table": table, "place": figure.place, "form": _exported(summary, figure), "reports": figure.reports}
    return row | wording.traits_in_words(summary, figure)._asdict()


def _exported(summary: Summary, figure: Figure) -> str:
    """A category of her own goes by its label, since she may have renamed it to keep a reporter's words out."""
    if not figure.category or figure.category in FORMS:
        return figure.category
    name = name_for(summary.categories.label(figure.category))
    return f"{name}_tag" if name in _COLUMNS else name


def _described(summary: Summary, rank: int) -> dict[str, Any]:
    place = summary.places[rank - 1]
    return {
        "rank": rank,
        "place": wording.name_of(summary, place.key),
        "city": place.city,
        "cell": place.cell,
        "days_at_least": place.days or None,
    }


def _notes(summary: Summary) -> list[str]:
    covers = "; ".join(filter(None, (wording.where(summary), wording.period(summary), *wording.limits(summary))))
    return [
        *(wording.TERMS[origin] for origin in summary.origins),
        *([f"Covers: {covers}."] if covers else []),
        *wording.searched(summary),
        f"Counts under {summary.minimum}, and counts from which one could be worked out, are withheld. "
        "These are reports, not all incidents: few reports do not make a place safe.",
    ]
