"""The faults of real files, each planted in an honest dataset."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator

from safecity.geography.distances import POINT
from safecity.reports import columns as col
from safecity.reports.quality.doubts import ABOUT_HOURS, FALSE_POINTS, CheckName
from safecity.research.simulation.honest import DAY, made_up_names

PLANTED = "planted"
_SHARE, _AT_LEAST = 0.1, 15
_SITTING = 15


class PlantedFault(NamedTuple):
    """How to plant a fault, the columns that a dataset needs for it, and the checks that may rightly catch it."""

    plant: Callable[[Generator, pd.DataFrame], pd.DataFrame]
    """Gives the dataset with its faulty rows marked under `PLANTED`."""
    needs: tuple[str, ...]
    caught_by: tuple[CheckName, ...]


def _victims(
    random: Generator, reports: pd.DataFrame, share: float = _SHARE, at_least: int = _AT_LEAST
) -> pd.DataFrame:
    return reports.sample(max(at_least, int(share * len(reports))), random_state=random).sort_index()


def _replaced(reports: pd.DataFrame, faulty: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([reports.drop(faulty.index), faulty.assign(**{PLANTED: True})]).sort_index()


def _at(rows: pd.DataFrame, reports: pd.DataFrame, north: float = 0) -> pd.DataFrame:
    """Put rows on one point, in the middle of the busiest city or some degrees north of it."""
    city = reports[col.CITY].mode()[0]
    latitude, longitude = reports.loc[reports[col.CITY] == city, POINT].median() + 0.000137
    return rows.assign(**{col.LATITUDE: latitude + north, col.LONGITUDE: longitude, col.CITY: city})


def _sent_twice(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([reports, _victims(random, reports, at_least=5).assign(**{PLANTED: True})]).sort_index(
        kind="stable"
    )


def _pasted(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    first = reports.iloc[:1].assign(**{col.TEXT: "A paragraph that one person wrote and then pasted many times. " * 3})
    copies = _victims(random, reports, 0.01, 6).assign(**first[[col.TEXT, col.DATE]].iloc[0], **{PLANTED: True})
    return pd.concat([first, reports.iloc[1:], copies])


def _swapped(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    rows = _victims(random, reports, at_least=3)
    return _replaced(reports, rows.rename(columns=dict(zip(POINT, reversed(POINT), strict=True))))


def _fallback(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    rows = _victims(random, reports)
    addresses = {col.PLACE: rows[col.PLACE] + ", " + rows[col.CITY]}
    return _replaced(reports, _at(rows, reports, north=-4).assign(**addresses, **{col.CITY: "Midfield"}))


def _city_centre(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    rows = _at(_victims(random, reports), reports)
    bare = random.random(len(rows)) < 0.7
    return _replaced(reports, rows.assign(**{col.PLACE: rows[col.PLACE].mask(bare, rows[col.CITY])}))


def _district_centre(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    rows = _at(_victims(random, reports), reports)
    unknown = random.choice(made_up_names(40, first=20_000), len(rows))
    return _replaced(reports, rows.assign(**{col.PLACE: pd.Series(unknown, rows.index, "str") + ", Old Quarter"}))


def _default_pin(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    return _replaced(reports, _at(_victims(random, reports), reports))


def _batch(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    stamp = {col.DATE: reports[col.DATE].max() + pd.Timedelta(days=9), col.TIME: int(random.integers(9 * 60, 17 * 60))}
    return _replaced(reports, _victims(random, reports).assign(**stamp))


def _typed(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    """Type some reports in at sittings, each of which is entered after one of the other reports, on its day."""
    rows = _victims(random, reports)
    rows = rows.sample(len(rows) // _SITTING * _SITTING, random_state=random)
    rest = reports.drop(rows.index)
    after = rest.sample(len(rows) // _SITTING, random_state=random)
    minutes = random.integers(9 * 60, 17 * 60, (len(after), 1)) + random.integers(1, 7, (len(after), _SITTING)).cumsum(
        1
    )
    clocks = {col.DATE: after[col.DATE].to_numpy().repeat(_SITTING), col.TIME: minutes.ravel(), PLANTED: True}
    return pd.concat([rest, rows.assign(**clocks).set_axis(after.index.repeat(_SITTING))]).sort_index(kind="stable")


def _blank_as_midnight(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    return _replaced(reports, _victims(random, reports, 0.25).assign(**{col.TIME: 0}))


def _without_pm(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    rows = reports[reports[col.TIME] >= 13 * 60]
    return _replaced(reports, rows.assign(**{col.TIME: rows[col.TIME] - DAY // 2}))


def _office_clocks(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    return _replaced(reports, reports.assign(**{col.TIME: random.integers(9 * 60, 17 * 60, len(reports))}))


def _impossible_dates(random: Generator, reports: pd.DataFrame) -> pd.DataFrame:
    rows = _victims(random, reports, 0.02, 2)
    days = np.array(["1970-01-01", "1899-12-30", "2205-06-01"], "datetime64[s]")
    return _replaced(reports, rows.assign(**{col.DATE: random.choice(days, len(rows))}))


_NAMED_POINTS = (col.LATITUDE, col.PLACE, col.CITY)
_MOMENTS = (col.DATE, col.TIME)
FAULTS = {
    "Reports sent twice": PlantedFault(_sent_twice, (col.TEXT,), (CheckName.COPIES,)),
    "A paragraph pasted at many places": PlantedFault(_pasted, (col.DATE,), (CheckName.COPIES,)),
    "Swapped coordinates": PlantedFault(_swapped, (col.LATITUDE,), (CheckName.SWAPPED,)),
    "A geocoder's fallback point": PlantedFault(_fallback, _NAMED_POINTS, FALSE_POINTS),
    "A city's centre": PlantedFault(_city_centre, _NAMED_POINTS, FALSE_POINTS),
    "A district's centre": PlantedFault(_district_centre, _NAMED_POINTS, FALSE_POINTS),
    "A form's default pin": PlantedFault(_default_pin, (col.LATITUDE,), FALSE_POINTS),
    "A batch on one timestamp": PlantedFault(_batch, _MOMENTS, ABOUT_HOURS),
    "Typing runs": PlantedFault(_typed, _MOMENTS, ABOUT_HOURS),
    "00:00 for no time": PlantedFault(_blank_as_midnight, _MOMENTS, ABOUT_HOURS),
    'Times without their "pm"': PlantedFault(_without_pm, _MOMENTS, ABOUT_HOURS),
    "Office hours in place of every time": PlantedFault(_office_clocks, _MOMENTS, ABOUT_HOURS),
    "Impossible dates": PlantedFault(_impossible_dates, (col.DATE,), (CheckName.IMPOSSIBLE_DATES,)),
}
