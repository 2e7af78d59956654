"""What a model said of every report of a dataset, whether it ran here or its predictions came from a file."""

from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from safecity.models.base import Flags, Floats
from safecity.models.scoring import Scores
from safecity.reports import columns as col


@dataclass(frozen=True, eq=False)
class Answers:
    """The tables have a row for each report, by its position, and a column for each category."""

    title: str
    source: str
    """The digest of the model or file that gave them."""
    probabilities: pd.DataFrame
    """NaN where there is no answer."""
    said_yes: pd.DataFrame
    thresholds: dict[str, float]
    caveat: str = ""
    single_label: bool = False
    """Whether each story gets its likeliest label, whatever the thresholds."""

    @property
    def labels(self) -> list[str]:
        """The categories that it answers for."""
        return list(self.thresholds)

    @cached_property
    def has_probabilities(self) -> bool:
        """Whether it gives more than a yes or a no, and so can rank the stories."""
        return bool((self.probabilities.gt(0) & self.probabilities.lt(1)).any(axis=None))

    def chances_for(self, truth: pd.DataFrame) -> Floats:
        """Give the probabilities for the reports and categories of a table of tags; 0 where there is no answer."""
        return self.probabilities.loc[truth.index, truth.columns].fillna(0).to_numpy()

    def yes_for(self, truth: pd.DataFrame) -> Flags:
        """Give the answers for the reports and categories of a table of tags; no where there is no tag."""
        return (self.said_yes.loc[truth.index, truth.columns] & truth.notna()).to_numpy()

    def at(self, threshold: float) -> "Answers":
        """Give the answers if yes began at one threshold for every label."""
        thresholds = dict.fromkeys(self.thresholds, threshold)
        return replace(self, said_yes=self.probabilities >= threshold, thresholds=thresholds, single_label=False)

    def rule(self, category: str) -> str:
        """Say when it says yes to a category."""
        return "where that is the likeliest label" if self.single_label else f"from {self.thresholds[category]:.0%}"


def model_answers(scores: Scores, title: str, digest: str) -> Answers:
    """Turn a model's scores into answers."""
    labels = scores.settings.labels
    table = scores.table().rename_axis(col.POSITION)
    thresholds = {label: scores.settings.thresholds[label] for label in labels}
    probabilities = pd.DataFrame({label: table[col.probability(label)].astype(float) for label in labels})
    said_yes = pd.DataFrame({label: table[col.prediction(label)].fillna(0).astype(bool) for label in labels})
    return Answers(title, digest, probabilities, said_yes, thresholds, single_label=scores.settings.single_label)
