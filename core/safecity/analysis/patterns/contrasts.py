"""Who, how many, what type of place and what time: each category against the other categories."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.discoveries import BUDGET, MORE, TOO_FEW, UNCLEAR, chance_of_more, discoveries, more_by_chance
from safecity.analysis.view import has
from safecity.intervals import wilson
from safecity.reports import columns as col

MIN_DAYS = 10
ASPECTS = (col.HARASSER_ROLE, col.HARASSER_NUMBER, col.HARASSER_AGE, col.PLACE_TYPE, col.DAYPART)
_COUNTS = ("count", "total", "other_count", "other_total")


def compare_categories(rows: pd.DataFrame, categories: Collection[str]) -> pd.DataFrame:
    """Set each category's circumstances against the others', in a row for each `category`, `aspect` and `value`.

    `count` of the category's `total` reports that tell the aspect give this value, a share from `low` to `high`; and
    `other_count` of the other categories' `other_total`. Intervals, `p` and `verdict` count a place and day once.
    """
    occasions = occasions_of(rows)
    answers = {name: rows[col.has(name)].to_numpy(np.int8, na_value=-1) for name in categories}
    in_any = np.any([np.zeros(len(rows), bool), *(each == 1 for each in answers.values())], axis=0)
    names, tallies = [], [np.empty((2, len(_COUNTS), 0))]
    for aspect in ASPECTS:
        told = np.flatnonzero(in_any & np.asarray(rows[aspect].array != ""))
        codes, distinct = rows[aspect].iloc[told].factorize(sort=True)
        values = distinct.tolist()
        for name, answer in answers.items():
            known = answer[told] >= 0
            if (is_mine := answer[told][known] == 1).any():
                names += [(name, aspect, value) for value in values]
                tallies.append(_tally(is_mine, codes[known], occasions[told][known], len(values)))
    reports, days = np.concatenate(tallies, axis=2)
    table, days[1::2] = pd.DataFrame(names, columns=["category", "aspect", "value"]), days[1::2].round()
    share, other_share = reports[::2] / reports[1::2].clip(min=1)
    tested, p = (
        (days[1::2] >= MIN_DAYS).all(axis=0) & (table["value"] != "other").to_numpy(),
        np.full(len(table), np.nan),
    )
    p[tested] = chance_of_more(*days[:, tested])
    stands = discoveries(p, BUDGET.circumstances, more_by_chance(*days[:, tested])) & (share > other_share)
    low, high = wilson(share * days[1], days[1])
    verdict = np.select([~tested, stands], [TOO_FEW, MORE], UNCLEAR)
    figures = dict(zip(_COUNTS, reports.astype(int), strict=True)) | {"low": low, "high": high, "p": p}
    return pd.concat([table, pd.DataFrame(figures | {"verdict": verdict})], axis="columns")


def findings(comparisons: pd.DataFrame) -> pd.DataFrame:
    """Select the comparisons that stand after false discoveries are controlled, surest first."""
    return comparisons[comparisons["verdict"] == MORE].sort_values("p", kind="stable")


def occasions_of(rows: pd.DataFrame) -> np.ndarray:
    """Number each place and day. An undated report stands alone, or a file without dates could say nothing."""
    days, numbers = rows[col.DAY].factorize()[0], rows[col.CITY].factorize()[0]
    for part in (days, *(pd.factorize(rows[axis].to_numpy().round(2))[0] for axis in (col.LATITUDE, col.LONGITUDE))):
        numbers = pd.factorize(numbers * (len(rows) + 1) + part)[0]
    return np.where(days < 0, len(rows) + np.arange(len(rows)), numbers)


def _tally(is_mine: np.ndarray, codes: np.ndarray, occasions: np.ndarray, size: int) -> np.ndarray:
    """Give `_COUNTS` for each value, in reports and then in days. The reports of one place and day share that day."""
    slots, weights = ~is_mine * size + codes, 1 / np.bincount(occasions)[occasions]
    counts = np.array([np.bincount(slots, each, 2 * size) for each in (None, weights)]).reshape(2, 2, 1, size)
    return np.concatenate(np.broadcast_arrays(counts, counts.sum(axis=3, keepdims=True)), axis=2).reshape(2, -1, size)


def reports_behind(comparison: Any, rows: pd.DataFrame) -> pd.DataFrame:
    """Select the reports that a comparison counts."""
    return rows[has(rows, comparison.category) & (rows[comparison.aspect] == comparison.value)]
