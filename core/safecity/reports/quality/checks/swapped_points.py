"""Latitude and longitude that have changed places."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd

from safecity.geography.distances import POINT, km_between, km_to_namesake, located
from safecity.reports import columns as col
from safecity.reports.place_names import is_generic, is_no_name
from safecity.reports.quality.doubts import CheckName, Suspicion, rows_of
from safecity.reports.quality.inspection import Inspection
from safecity.reports.quality.rules import CheckRule, first_to_fire
from safecity.reports.tallies import look_up

_INHABITED_LATITUDES = (-60, 72)
_FAR_KM, _NEAR_KM = 200, 25
_MIN_WITNESSES = 3
_SQUARES_A_ROW = 1000
_CLEAR_MAJORITY = 3
"""How many times as many reports must lie the other way round, to show which way is right."""


def check(inspection: Inspection) -> None:
    """Turn swapped points round, and take away the numbers that are no point even then."""
    table = inspection.table
    turned = {col.LATITUDE: table[col.LONGITUDE], col.LONGITUDE: table[col.LATITUDE]}
    inspection.write(rows_of(inspection.judge(CheckName.SWAPPED, _find(table))), turned)
    points = inspection.table[POINT].dropna(how="all")
    inspection.write(points.index[~(points.abs() <= [90, 180]).all(axis="columns")], dict.fromkeys(POINT))


def _find(table: pd.DataFrame) -> Iterator[Suspicion]:
    points = located(table[[*POINT, col.CITY, col.PLACE]])
    turned = points.rename(columns=dict(zip(POINT, reversed(POINT), strict=True)))
    possible = turned[col.LATITUDE].between(*_INHABITED_LATITUDES) & turned[col.LONGITUDE].between(-180, 180)
    polar = possible & ~points[col.LATITUDE].between(*_INHABITED_LATITUDES)

    squares = _squares(points)
    company = _around(squares.value_counts())
    here, there = look_up(squares, company), look_up(_squares(turned), company)
    mirrored = possible & (there >= _MIN_WITNESSES) & ((there >= here) | polar)
    mirrored[mirrored] = km_between(points[mirrored], turned[mirrored]) > _FAR_KM
    if not (polar | mirrored).any():
        return

    moved = turned[mirrored]
    others = points[~polar].drop_duplicates()
    near = pd.Series(km_to_namesake(moved, others, col.CITY) <= _NEAR_KM, moved.index)
    by_place = (km_to_namesake(moved, others, col.PLACE) <= _NEAR_KM) & ~is_generic(moved[col.PLACE])
    named = near.where(~is_no_name(moved[col.CITY]), by_place & ~is_no_name(moved[col.PLACE]))
    near, named = (each.reindex(points.index, fill_value=False) for each in (near, named))
    rules = first_to_fire(
        {
            CheckRule.IMPOSSIBLE_LATITUDE: polar & (points[col.LATITUDE].abs() > 90),
            CheckRule.OFF_THE_ICE: polar & near & (there >= here),
            CheckRule.AMONG_NAMESAKES: named & (there >= _CLEAR_MAJORITY * here),
            CheckRule.NEAR_A_POLE: polar,
            CheckRule.MIRRORED: near | named,
        }
    )
    proofs = rules[[rule.proves for rule in rules]]
    if len(proofs):
        # The proven points speak for the doubtful ones around them, and for no others.
        rules = rules[squares[rules.index].isin(_around(squares[proofs.index].value_counts()).index)]
    if len(rules):
        yield Suspicion("all", rules.index, Counter(proofs if len(proofs) else rules).most_common(1)[0][0])


def _squares(points: pd.DataFrame) -> "pd.Series[float]":
    """Give a number to each square of one degree."""
    return points[col.LATITUDE].round() * _SQUARES_A_ROW + points[col.LONGITUDE].round()


def _around(counts: "pd.Series[int]") -> "pd.Series[int]":
    """Add to each square's count those of its eight neighbours, since a town may straddle an edge."""
    steps = [north * _SQUARES_A_ROW + east for north in (-1, 0, 1) for east in (-1, 0, 1)]
    return pd.concat([counts.set_axis(counts.index + step) for step in steps]).groupby(level=0).sum()
