"""How one category's answers change with the threshold, and whether its probabilities mean what they say."""

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, precision_recall_curve

from safecity.intervals import wilson

THRESHOLDS = (np.arange(1, 100) / 100).tolist()
_CURVE_POINTS = 400


def trade_off(cases: pd.DataFrame, thresholds: list[float] = THRESHOLDS) -> pd.DataFrame:
    """Count the found, the missed and the false alarms at each threshold. A share of nothing is NaN."""
    positive, negative = (np.sort(cases["probability"][cases["tag"] == tag]) for tag in (True, False))
    missed = pd.Series(np.searchsorted(positive, thresholds), thresholds)
    found = len(positive) - missed
    false_alarms = len(negative) - np.searchsorted(negative, thresholds)
    return pd.DataFrame(
        {
            "found": found,
            "missed": missed,
            "false_alarms": false_alarms,
            "precision": found / (found + false_alarms),
            "recall": found / len(positive),
            "f1": 2 * found / (2 * found + missed + false_alarms),
        }
    )


def as_answered(cases: pd.DataFrame) -> "pd.Series[float]":
    """Give the row of `trade_off` for the model's own answers, which need not follow from a threshold."""
    return trade_off(cases.assign(probability=cases["said_yes"].astype(float)), [0.5]).iloc[0]


def changed_answers(cases: pd.DataFrame, threshold: float) -> pd.DataFrame:
    """Select the cases whose answer would change at another threshold."""
    return cases[(cases["probability"] >= threshold) != cases["said_yes"]]


def precision_recall(cases: pd.DataFrame) -> tuple[pd.DataFrame, float]:
    """Give the curve, thinned for drawing, and its average precision. Some case must be tagged yes.

    `own` marks the point of the model's own answers, if a threshold gives those.
    """
    precision, recall, thresholds = precision_recall_curve(cases["tag"], cases["probability"])
    lowest_yes = cases["probability"][cases["said_yes"]].min()
    own = (thresholds == lowest_yes) & changed_answers(cases, lowest_yes).empty
    curve = pd.DataFrame({"precision": precision[:-1], "recall": recall[:-1], "threshold": thresholds, "own": own})
    kept = np.union1d(np.linspace(0, len(curve) - 1, _CURVE_POINTS).round().astype(int), np.flatnonzero(own))
    return curve.iloc[kept], float(average_precision_score(cases["tag"], cases["probability"]))


def reliability(cases: pd.DataFrame, bins: int = 10) -> pd.DataFrame:
    """Give each equal bin of probability its stories' mean, and the share tagged yes with its interval."""
    table = cases.groupby((cases["probability"] * bins).astype(int).clip(upper=bins - 1)).agg(
        probability=("probability", "mean"), stories=("tag", "size"), yes=("tag", "sum")
    )
    low, high = wilson(table["yes"], table["stories"])
    return table.assign(share=table["yes"] / table["stories"], low=low, high=high)
