"""What is fitted on dev once the weights are final: calibration, thresholds, and which classes to trust."""

from dataclasses import replace

import numpy as np
import pandas as pd
import torch
from scipy.optimize import minimize

from safecity.models.base import Floats, Prediction, Settings
from safecity.models.encoder.model import CompiledEncoder, Encoder
from safecity.models.evaluation.metrics import f1_thresholds, recall_threshold, tag_matrix
from safecity.models.evaluation.scorecard import score_circumstances
from safecity.reports.circumstances import CIRCUMSTANCES, UNSPECIFIED
from safecity.reports.private_incidents import PRIVATE_CLASSES, private_probability, tagged_private

ENOUGH_TAGS = 10
"""With fewer yes or no tags on dev than this, a fitted value would be noise, and the earlier one stays."""
TRUSTED_STORIES = 3
TRUSTED_F1 = 0.5
LEAST_THRESHOLDS = {"commenting": 0.45, "groping": 0.45}
"""In doubt, the model leans to these two for any insult or blow, so they need more than the other forms."""
PRIVATE_RECALL = 0.97
LEAST_FLAGGED = 0.08
"""Dev has too few private stories to show the hardest kinds, so at least this share of it is flagged."""


def as_stored(encoder: Encoder) -> Encoder:
    """Give the encoder as it will answer once it is saved and loaded: with rounded weights, in its own arithmetic."""
    return CompiledEncoder(encoder.settings, "", encoder.cutter.tokenizer, encoder.network.stored_weights())


def calibrate(encoder: Encoder, dev: pd.DataFrame) -> None:
    """Calibrate the labels by Platt scaling. It is multiplied into their head, so every user of the network gets it."""
    logits = as_stored(encoder).read(list(dev["text"]))[0].astype(float)
    truth = tag_matrix(dev, encoder.labels)
    head = encoder.network.forms
    for column in np.flatnonzero(_has_enough(truth)):
        known = ~np.isnan(truth[:, column])
        scale, shift = platt_scaling(logits[known, column], truth[known, column])
        with torch.no_grad():
            head.weight[column] *= scale
            head.bias[column] = head.bias[column] * scale + shift


def platt_scaling(logits: Floats, tags: Floats) -> tuple[float, float]:
    """Find the scale and shift of the logits that fit the tags best, drawn gently towards changing nothing."""

    def loss(point: Floats) -> float:
        scaled = point[0] * logits + point[1]
        return float((np.logaddexp(0, scaled) - tags * scaled).sum() + (point[0] - 1) ** 2 + point[1] ** 2)

    # A positive scale keeps the strongest window of a long story the strongest.
    scale, shift = minimize(loss, [1.0, 0.0], bounds=[(0.1, 10), (None, None)]).x
    return float(scale), float(shift)


def tuned_settings(encoder: Encoder, dev: pd.DataFrame) -> Settings:
    """Choose on dev the labels' thresholds, the classes to fold into "other", and the threshold for private."""
    prediction = encoder.predict(list(dev["text"]))
    truth = tag_matrix(dev, encoder.labels)
    # A missed report is the worse error: near ties go to the lower threshold, and none is over a half. Under 0.3,
    # a form is found merely because people often tick it beside another, and comes and goes with a change of name.
    best = f1_thresholds(truth, prediction.probabilities, lean=0.03).clip(0.3, 0.5)
    thresholds = encoder.settings.thresholds | {
        label: max(float(value), LEAST_THRESHOLDS.get(label, 0))
        for label, value, enough in zip(encoder.labels, best, _has_enough(truth), strict=True)
        if enough
    }
    details = encoder.settings.details | {
        "possible_thresholds": {label: value / 2 for label, value in thresholds.items()},
        "folded": encoder.settings.details["folded"] | folded_classes(dev, prediction),
    }
    chances = private_probability(prediction.circumstances)
    if len(private := chances[tagged_private(dev)]) >= ENOUGH_TAGS:
        # A little under the last story needed, which rounding on another computer could otherwise lose.
        needed = 0.9 * recall_threshold(private, PRIVATE_RECALL)
        details["private_threshold"] = min(needed, float(np.quantile(chances, 1 - LEAST_FLAGGED)))
    return replace(encoder.settings, thresholds=thresholds, details=details)


def folded_classes(dev: pd.DataFrame, prediction: Prediction) -> dict[str, list[str]]:
    """List the classes too rare or weak to be shown by name, for each annotated circumstance that has an "other"."""
    folded = {}
    for name, scores in score_circumstances(dev, prediction.circumstances).items():
        classes = CIRCUMSTANCES[name].classes
        kept = {UNSPECIFIED, "other", *PRIVATE_CLASSES.values()} | {
            option
            for option, score in scores["classes"].items()
            if score["tagged"] >= TRUSTED_STORIES and score["f1"] >= TRUSTED_F1
        }
        folded[name] = [option for option in classes if option not in kept and "other" in classes]
    return folded


def _has_enough(truth: Floats) -> Floats:
    return np.minimum((truth == 1).sum(0), (truth == 0).sum(0)) >= ENOUGH_TAGS
