"""Giving a trained encoder labels that it does not have yet."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import torch
from sklearn.linear_model import LogisticRegression

from safecity.models.encoder.model import Encoder
from safecity.models.encoder.training.examples import Example, report_examples
from safecity.models.evaluation.metrics import tag_matrix
from safecity.reports import columns as col


def widen(encoder: Encoder, labels: Sequence[str], train: pd.DataFrame) -> None:
    """Add a row to the encoder's own head for each label, which needs both a yes and a no in `train`.

    Each begins as a logistic regression on the activations. A few hundred reports give too few steps to train a random
    one, and its errors would meanwhile spoil what the encoder knows (Kumar et al., 2022).
    """
    head = encoder.network.forms
    activations = encoder.read(train[col.TEXT].tolist())[2]
    fits = [
        LogisticRegression(max_iter=1000).fit(activations[~np.isnan(tags)], tags[~np.isnan(tags)])
        for tags in tag_matrix(train, labels).T
    ]
    weight = np.concatenate([fit.coef_ for fit in fits])
    bias = np.concatenate([fit.intercept_ for fit in fits])
    head.weight = torch.nn.Parameter(torch.cat([head.weight, head.weight.new_tensor(weight)]))
    head.bias = torch.nn.Parameter(torch.cat([head.bias, head.bias.new_tensor(bias)]))
    head.out_features += len(labels)
    thresholds = encoder.settings.thresholds | dict.fromkeys(labels, 0.5)
    encoder.labels = [*encoder.labels, *labels]
    encoder.settings = replace(encoder.settings, labels=encoder.labels, thresholds=thresholds)


def with_targets(examples: list[Example], labels: Sequence[str], train: pd.DataFrame) -> list[Example]:
    """Add the labels' targets to examples that begin with `train`. The teaching texts say nothing of them."""
    targets = np.full((len(examples), len(labels)), np.nan)
    targets[: len(train)] = [example.labels for example in report_examples(train, labels)]
    return [replace(each, labels=np.append(each.labels, own)) for each, own in zip(examples, targets, strict=True)]
