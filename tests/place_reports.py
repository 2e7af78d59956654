"""Invented reports at known places and days, as the analyses of places take them."""

from itertools import count

import pandas as pd

from invented_reports import table_of
from safecity.analysis.view import build_view
from safecity.reports.dataset import Dataset

METRE = 1 / 111_195
"""In degrees of latitude."""
START = pd.Timestamp("2023-01-01")
_numbers = count()


def at(place, north, days, says="It happened.", **columns):
    """A report on each of `days`, `north` metres up one meridian. Numbers make each story its own."""
    return [
        {
            "text": f"{says} {next(_numbers)} {next(_numbers)} {next(_numbers)}",
            "place": place,
            "city": "Harbourton",
            "latitude": None if north is None else 16.5001 + north * METRE,
            "longitude": None if north is None else 53.4001,
            "date": None if day is None else START + pd.Timedelta(days=day),
        }
        | columns
        for day in days
    ]


def rows_of(*groups):
    view = build_view(Dataset("Invented", "upload", table_of(*groups)), None)
    return view.counted


def square(south, north, **properties):
    """A GeoJSON area across the meridian, between two distances north."""
    low, high = (16.5001 + metres * METRE for metres in (south, north))
    ring = [[53.39, low], [53.41, low], [53.41, high], [53.39, high], [53.39, low]]
    return {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [ring]}}
