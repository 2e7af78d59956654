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
_COLUMNS = ["category", "aspect", "value", "count", "total", "other_count", "other_total"]
_ON_DAYS = ["day_count", "days", "other_day_count", "other_days"]


def compare_categories(rows: pd.DataFrame, categories: Collection[str]) -> pd.DataFrame:
    """Set each category's circumstances against the others', in a row for each `category`, `aspect` and `value`.

    `count` of the category's `total` reports that tell the aspect give this value: `share`, from `low` to `high`. The
    same with `other_` for other categories' reports. Intervals, `p` and `verdict` count a place and day once.
    """
    occasions = occasions_of(rows)
    of_category = {category: has(rows, category).to_numpy() for category in categories}
    any_category = np.any([np.zeros(len(rows), bool), *of_category.values()], axis=0)
    found: list[tuple[Any, ...]] = []
    for aspect in ASPECTS:
        codes, values = pd.factorize(rows[aspect].mask(rows[aspect] == ""), sort=True)
        for category, mine in of_category.items():
            compared = any_category & rows[col.has(category)].notna().to_numpy() & (codes >= 0)
            (other_counts, counts), (other_days, days) = _tally(
                mine[compared], codes[compared], occasions[compared], len(values)
            )
            found += [
                (
                    *(category, aspect, value, counts[at], counts.sum(), other_counts[at], other_counts.sum()),
                    *(days[at], days.sum(), other_days[at], other_days.sum()),
                )
                for at, value in enumerate(values)
                if counts.sum()
            ]
    table = pd.DataFrame(found, columns=[*_COLUMNS, *_ON_DAYS]).astype(dict.fromkeys(_COLUMNS[3:], int))
    table = table.astype(dict.fromkeys(_ON_DAYS, float)).round({"days": 0, "other_days": 0})
    for side in ("", "other_"):
        share = table[f"{side}share"] = table[f"{side}count"] / table[f"{side}total"].clip(lower=1)
        table[f"{side}low"], table[f"{side}high"] = wilson(share * table[f"{side}days"], table[f"{side}days"])
    tested = table[(table[["days", "other_days"]] >= MIN_DAYS).all(axis="columns") & (table["value"] != "other")]
    counts = [tested[name] for name in _ON_DAYS]
    table["p"] = pd.Series(chance_of_more(*counts), tested.index)
    stands = discoveries(table["p"], BUDGET.circumstances, more_by_chance(*counts))
    stands = stands & (table["share"] > table["other_share"])
    table["verdict"] = np.select([table["p"].isna(), stands], [TOO_FEW, MORE], UNCLEAR)
    return table.drop(columns=["day_count", "other_day_count"])


def findings(comparisons: pd.DataFrame) -> pd.DataFrame:
    """Select the comparisons that stand after false discoveries are controlled, surest first."""
    return comparisons[comparisons["verdict"] == MORE].sort_values("p", kind="stable")


def occasions_of(rows: pd.DataFrame) -> np.ndarray:
    """Number each place and day. An undated report stands alone, or a file without dates could say nothing."""
    where = rows[[col.LATITUDE, col.LONGITUDE]].round(2).assign(city=rows[col.CITY], day=rows[col.DAY])
    numbers = where.groupby(list(where), dropna=False).ngroup().to_numpy()
    return np.where(rows[col.DAY].isna(), len(rows) + np.arange(len(rows)), numbers)


def _tally(sides: np.ndarray, codes: np.ndarray, occasions: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Count reports, and days, by side and value. The reports of one place and day share that day."""
    slots, weights = sides * size + codes, 1 / np.bincount(occasions)[occasions]
    return np.bincount(slots, minlength=2 * size).reshape(2, size), np.bincount(slots, weights, 2 * size).reshape(
        2, size
    )


def reports_behind(comparison: Any, rows: pd.DataFrame) -> pd.DataFrame:
    """Select the reports that a comparison counts."""
    return rows[has(rows, comparison.category) & (rows[comparison.aspect] == comparison.value)]
