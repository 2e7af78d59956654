"""Invented reports tables for the data-quality tests."""

import numpy as np
import pandas as pd

from safecity.reports.table import new_table

HARBOUR = {"city": "Harbourton", "latitude": 16.5, "longitude": 53.4}
HILL = {"city": "Hillby", "latitude": 21.2, "longitude": 58.9}
NAMES = [
    f"{first} {last}"
    for last in ("Chowk", "Gardens", "Crossing")
    for first in ("Amber", "Birch", "Cedar", "Delta", "Elm", "Fern", "Gull", "Heron", "Iris", "Jade")
]


def spot(number, town=HARBOUR):
    """One of a town's named places, each with a point of its own."""
    return {
        "place": NAMES[number],
        "city": town["city"],
        "latitude": town["latitude"] + 0.01137 * (number % 6) + 0.00013,
        "longitude": town["longitude"] + 0.01291 * (number // 6) + 0.00017,
    }


def ordinary(count=120, town=HARBOUR, days=700, seed=0):
    """Reports at random places and times, in no order."""
    random = np.random.default_rng(seed)
    return [
        spot(random.integers(len(NAMES)), town)
        | {
            "date": pd.Timestamp("2022-01-01") + pd.Timedelta(days=random.integers(days)),
            "time": random.integers(6 * 60, 24 * 60),
        }
        for _ in range(count)
    ]


def table_of(*groups, **columns):
    """The groups one after another, each row with a story of its own unless it brings one."""
    rows = [
        {"id": f"r{number}", "text": f"Invented story number {number}.", "line": number + 2} | row | columns
        for number, row in enumerate(row for group in groups for row in group)
    ]
    frame = pd.DataFrame(rows)
    return new_table(frame.assign(date=pd.to_datetime(frame["date"])) if "date" in frame else frame)


def fired(assessment):
    return {doubt.check for doubt in assessment.doubts}


def asked(assessment):
    return {doubt.check for doubt in assessment.questions}


def telling(rows, words):
    """The rows with stories of their own that name a time of day."""
    return [row | {"text": f"It happened {words}, in case {number} of {row}."} for number, row in enumerate(rows)]


def only(assessment, check):
    (doubt,) = (doubt for doubt in assessment.doubts if doubt.check == check)
    return doubt


def three_pins():
    """A station's pin, a district's centre and a form's default pin, which the checks can only ask about."""
    streets = [letter * 3 for letter in "bcdfghjklmnp"]
    names = (streets, [f"{street}a, Old Quarter" for street in streets[:11]], [""] * 10)
    pins = [
        [HARBOUR | {"latitude": 16.414567 + 0.011 * number, "place": place} for place in places]
        for number, places in enumerate(names)
    ]
    return table_of(*pins, [row | {"latitude": row["latitude"] + n / 1e6} for n, row in enumerate(ordinary())])
