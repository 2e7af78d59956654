"""Average precision, which says how well a model ranks stories whatever its threshold."""

import numpy as np

from safecity.models.base import Floats
from safecity.models.evaluation.metrics import resamples

AVERAGE_PRECISION = "average_precision"


def resampled_average_precision(truth: Floats, probabilities: Floats) -> Floats:
    """Give average precision as resamples x labels, the stories as they are first; 0 where none is tagged yes.

    It is scikit-learn's measure, sorted once: a thousand calls for each label would keep the page waiting.
    """
    orders = [np.argsort(-column, kind="stable") for column in probabilities.T]
    labels = [
        (order, tags[order] == 1, ~np.isnan(tags[order]), np.append(np.diff(column[order]) != 0, True))
        for order, tags, column in zip(orders, truth.T, probabilities.T, strict=True)
    ]
    results = []
    for weights in resamples(len(truth)):
        row = []
        for order, positive, known, last_of_its_value in labels:
            found, asked = (np.cumsum(weights[order] * flags)[last_of_its_value] for flags in (positive, known))
            row.append(np.diff(found, prepend=0) @ (found / np.maximum(asked, 1)) / max(found[-1], 1))
        results.append(row)
    return np.array(results)
