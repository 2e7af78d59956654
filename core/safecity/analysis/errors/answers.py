"""What a model said of every report of a dataset, whether it ran here or its predictions came from a file."""

from dataclasses import dataclass

import pandas as pd

from safecity.models.scoring import Scores


@dataclass(frozen=True, eq=False)
class Answers:
    """The tables have a row for each report, by its position, and a column for each form."""

    title: str
    digest: str
    probabilities: pd.DataFrame
    """NaN where there is no answer."""
    said_yes: pd.DataFrame
    thresholds: dict[str, float]
    caveat: str = ""

    @property
    def forms(self) -> list[str]:
        return list(self.thresholds)


def model_answers(scores: Scores, title: str, digest: str) -> Answers:
    thresholds = {form: scores.settings.thresholds[form] for form in scores.settings.forms}
    table = scores.table()
    probabilities = pd.DataFrame({form: table[f"p_{form}"].astype(float) for form in thresholds})
    said_yes = pd.DataFrame({form: table[f"pred_{form}"].fillna(0).astype(bool) for form in thresholds})
    return Answers(title, digest, probabilities, said_yes, thresholds)
