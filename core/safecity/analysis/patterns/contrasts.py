"""Who, how many, what type of place and what time: each category against the other categories."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.discoveries import BUDGET, MORE, TOO_FEW, UNCLEAR, chance_of_more, discoveries, more_by_chance
from safecity.analysis.places.visits import pairs
from safecity.analysis.view import has
from safecity.intervals import wilson
from safecity.reports import columns as col

MIN_DAYS = 10
ASPECTS = (col.HARASSER_ROLE, col.HARASSER_NUMBER, col.HARASSER_AGE, col.PLACE_TYPE, col.DAYPART)


def compare_categories(rows: pd.DataFrame, categories: Collection[str]) -> pd.DataFrame:
    """Set each category's circumstances against the others', in a row for each `category`, `aspect` and `value`.

    `count` of the category's `total` reports that tell the aspect give this value, a share from `low` to `high`; and
    `other_count` of the other categories' `other_total`. Intervals, `p` and `verdict` count a place and day once.
    """
    occasions = occasions_of(rows)
    answers = {name: rows[col.has(name)].to_numpy(np.int8, na_value=-1) for name in categories}
    in_any = np.any([np.zeros(len(rows), bool), *(each == 1 for each in answers.values())], axis=0)
    names, in_reports, in_days = [], [np.empty((4, 0))], [np.empty((4, 0))]
    for aspect in ASPECTS:
        told = np.flatnonzero(in_any & np.asarray(rows[aspect].array != ""))
        codes, distinct = rows[aspect].iloc[told].factorize(sort=True)
        values = distinct.tolist()
        for name, answer in answers.items():
            known = answer[told] >= 0
            if (is_mine := answer[told][known] == 1).any():
                names += [(name, aspect, value) for value in values]
                own = occasions[told][known]
                in_reports.append(_tally(is_mine, codes[known], len(values)))
                in_days.append(_tally(is_mine, codes[known], len(values), 1 / np.bincount(own)[own]))
    table = pd.DataFrame(names, columns=["category", "aspect", "value"])
    return pd.concat([table, _judged(np.hstack(in_reports), np.hstack(in_days), table["value"])], axis="columns")


def _tally(is_mine: np.ndarray, codes: np.ndarray, size: int, weights: np.ndarray | None = None) -> np.ndarray:
    """Give four rows with a column for each value: the category's count and total, and the others' count and total."""
    mine, others = np.bincount(~is_mine * size + codes, weights, 2 * size).reshape(2, size)
    return np.array([mine, np.full(size, mine.sum()), others, np.full(size, others.sum())])


def _judged(in_reports: np.ndarray, in_days: np.ndarray, values: "pd.Series[str]") -> pd.DataFrame:
    """Test tallies of reports by the same tallies in days, where the reports of one place and day share that day."""
    count, total, other_count, other_total = in_reports.astype(int)
    share = count / total.clip(min=1)
    days, all_days, other_days, all_other_days = in_days
    all_days, all_other_days = all_days.round(), all_other_days.round()

    tested = (np.minimum(all_days, all_other_days) >= MIN_DAYS) & (values != "other").to_numpy()
    counts = [each[tested] for each in (days, all_days, other_days, all_other_days)]
    p = np.full(len(values), np.nan)
    p[tested] = chance_of_more(*counts)
    is_more = share > other_count / other_total.clip(min=1)
    stands = discoveries(p, BUDGET.circumstances, more_by_chance(*counts)) & is_more

    low, high = wilson(share * all_days, all_days)
    verdict = np.select([~tested, stands], [TOO_FEW, MORE], UNCLEAR)
    figures = {"count": count, "total": total, "other_count": other_count, "other_total": other_total}
    return pd.DataFrame(figures | {"low": low, "high": high, "p": p, "verdict": verdict})


def findings(comparisons: pd.DataFrame) -> pd.DataFrame:
    """Select the comparisons that stand after false discoveries are controlled, surest first."""
    return comparisons[comparisons["verdict"] == MORE].sort_values("p", kind="stable")


def occasions_of(rows: pd.DataFrame) -> np.ndarray:
    """Number each place and day. An undated report stands alone, or a file without dates could say nothing."""
    days, _ = rows[col.DAY].factorize()
    numbers = pairs(rows[col.CITY].factorize()[0], days)
    for axis in (col.LATITUDE, col.LONGITUDE):
        numbers = pairs(numbers, rows[axis].to_numpy().round(2))
    return np.where(days < 0, len(rows) + np.arange(len(rows)), numbers)


def reports_behind(comparison: Any, rows: pd.DataFrame) -> pd.DataFrame:
    """Select the reports that a comparison counts."""
    return rows[has(rows, comparison.category) & (rows[comparison.aspect] == comparison.value)]
