"""The brief's figures as CSV and its places as GeoJSON. Both are in English, for programs."""

import json
from typing import Any

import h3
import pandas as pd

from safecity.exports.spreadsheet import to_csv
from safecity.messages import without_controls
from safecity.phrases import sentences
from safecity.sharing.cover import Cover
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import CATEGORY, COLUMN, SITUATION, TIME, WEEKDAY, Among, Place, Summary, Trait

_TABLE_NAMES = {CATEGORY: "forms", SITUATION: "situations", TIME: "times", WEEKDAY: "times", COLUMN: "own columns"}
_COLUMNS = [
    *("table", "rank", "place", "city", "cell", "form", "weekdays", "time", "aspect", "value"),
    *("reports", "days_at_least", "says", "predicted"),
]


def brief_csv(summary: Summary, cover: Cover | None = None) -> bytes:
    """Write a row for each figure and statement of a brief, and then the notes that must travel with them."""
    summary.require_checked()
    words = Words(summary, cover=cover or Cover())
    rows: list[dict[str, Any]] = [{"table": "total", "reports": summary.reports}] * bool(summary.reports)
    for rank, place in enumerate(summary.places, 1):
        described = _described(words, rank, place)
        rows.append({"table": "places", "reports": place.reports, **described})
        for table, usual in (("place forms", place.category), ("place times", place.time)):
            if usual:
                form = usual.trait.value * (usual.trait.aspect == CATEGORY)
                said = {"form": form, "says": words.usual(usual), "predicted": int(usual.is_predicted)}
                rows.append({"table": table, **described, "days_at_least": None, **said})
    rows += [{"table": "elsewhere", "reports": summary.elsewhere}] * bool(summary.elsewhere)
    for figure in words.printed_figures:
        traits = _traits(words, figure.trait)
        table = _TABLE_NAMES.get(figure.trait.aspect, "circumstances")
        rows.append({"table": table, **traits, "reports": figure.reports, "predicted": int(figure.is_predicted)})
        rows += [{"table": "could answer", **traits, "reports": figure.out_of}] * (figure.among != Among.ALL)
    rows += [{"table": "findings", "says": sentences(*each)} for each in words.findings if summary.reports]
    rows += [
        {"table": "requests", "aspect": each.to, "value": each.action, "says": each.because} for each in words.requests
    ]
    rows = [{"predicted": 0} | row for row in rows] + [{"table": "note", "says": note} for note in _notes(words)]
    return to_csv(pd.DataFrame(rows, columns=_COLUMNS, dtype=object))


def brief_geojson(summary: Summary) -> str:
    """Write a feature for each place. One that is known by name alone has no geometry."""
    summary.require_checked()
    words = Words(summary)
    features = [
        {
            "type": "Feature",
            "geometry": _geometry(place),
            "properties": _described(words, rank, place)
            | {"reports": place.reports, "form": place.category and place.category.trait.value}
            | ({"years": place.years, "quiet": place.is_quiet} if rank <= summary.listed_places else {}),
        }
        for rank, place in enumerate(summary.places, 1)
    ]
    return json.dumps({"type": "FeatureCollection", "notes": _notes(words), "features": features}, ensure_ascii=False)


def _geometry(place: Place) -> dict[str, Any] | None:
    if place.outline:
        return {
            "type": "Polygon",
            "coordinates": [[corner[::-1] for corner in (*place.outline[:-1], place.outline[0])]],
        }
    return dict(h3.cells_to_geo([place.cell])) if place.cell else None


def _traits(words: Words, trait: Trait) -> dict[str, str]:
    if column := {TIME: "time", WEEKDAY: "weekdays"}.get(trait.aspect):
        return {column: words.label(trait)}
    if trait.aspect == CATEGORY:
        return {"form": trait.value}
    return {"aspect": trait.label if trait.aspect == COLUMN else trait.aspect, "value": trait.value}


def _described(words: Words, rank: int, place: Place) -> dict[str, Any]:
    name = without_controls(words.name(place))
    days = place.days_at_least or None
    return {"rank": rank, "place": name, "city": place.city, "cell": place.cell, "days_at_least": days}


def _notes(words: Words) -> list[str]:
    notes = [*words.terms(), words.basis(), words.searched(), f"{words.why_about()} {words.not_all_incidents()}"]
    return [note for note in notes if note]
