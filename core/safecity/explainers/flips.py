"""How often a model's answers flip when many stories are changed in the same way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from safecity.explainers.swaps import Swap
from safecity.intervals import wilson
from safecity.languages import ENGLISH, UNKNOWN, identify
from safecity.models.base import Model
from safecity.models.evaluation.metrics import ALL_LABELS
from safecity.models.scoring import story_hashes
from safecity.progress import Progress, silent

MOST_STORIES = 2000
"""A rate from this many is within about two points."""
_TRIALS = ["swap", "label", "before", "after", "probability_before", "probability_after", "said_yes", "says_yes"]


@dataclass(frozen=True, eq=False)
class Flips:
    """A model's answers to stories before and after some swaps."""

    swaps: list[str]
    labels: list[str]
    stories: int
    """How many different stories were tried."""
    trials: pd.DataFrame
    """A row for each swap, label and story that the swap changes, under that story's index."""

    def rates(self) -> pd.DataFrame:
        """Give, by swap and label, the share of the changed `stories` whose answer flips, with Wilson's interval.

        `to_yes` and `to_no` count each direction, and `mean_change` is that of the probability. Under `ALL_LABELS` a
        story counts once if any of its answers flips.
        """
        rows: list[tuple[object, ...]] = []
        for swap in self.swaps:
            own = self.trials[self.trials["swap"] == swap]
            flipped = own["said_yes"] != own["says_yes"]
            rows.append((swap, ALL_LABELS, own.index.nunique(), own.index[flipped].nunique(), None, None, np.nan))
            for label in self.labels:
                of_label = (own["label"] == label).to_numpy()
                gained = own["says_yes"][of_label & flipped]
                change = own["probability_after"] - own["probability_before"]
                rows.append(
                    (swap, label, of_label.sum(), len(gained), gained.sum(), (~gained).sum(), change[of_label].mean())
                )
        table = pd.DataFrame(rows, columns=["swap", "label", "stories", "flipped", "to_yes", "to_no", "mean_change"])
        stories = table["stories"].where(table["stories"] > 0)
        low, high = wilson(table["flipped"], stories)
        table = table.assign(rate=table["flipped"] / stories, low=low, high=high)
        order = ["stories", "flipped", "rate", "low", "high", "to_yes", "to_no", "mean_change"]
        return table.astype({"to_yes": "Int64", "to_no": "Int64"}).set_index(["swap", "label"])[order]

    def rates_of(self, label: str) -> dict[str, dict[Any, Any]]:
        """Give the rows of `rates` for one label, or for `ALL_LABELS`, by swap."""
        return {row["swap"]: row for row in self.rates().reset_index().to_dict("records") if row["label"] == label}

    def flipped(self) -> pd.DataFrame:
        """Give the `trials` whose answer flips, the largest change of probability first."""
        rows = self.trials[self.trials["said_yes"] != self.trials["says_yes"]]
        return rows.iloc[np.argsort(-(rows["probability_after"] - rows["probability_before"]).abs(), kind="stable")]


def measure_flips(
    model: Model,
    texts: "pd.Series[str]",
    swaps: Sequence[Swap],
    most: int = MOST_STORIES,
    progress: Progress = silent,
) -> Flips:
    """Score readable stories before and after each swap. Copies count once, and beyond `most`, a fixed sample does."""
    texts = texts.drop_duplicates()
    texts = texts.iloc[np.sort(np.argsort(story_hashes(texts), kind="stable")[:most])]
    english = [identify(text) in (ENGLISH, UNKNOWN) for text in texts]
    changed = pd.DataFrame(
        [
            (row, swap.name, *versions)
            for swap in swaps
            for (row, text), is_english in zip(texts.items(), english, strict=True)
            if len(set(versions := swap.versions(text, is_english=is_english))) == 2
        ],
        columns=["row", "swap", "before", "after"],
    )
    codes, distinct = pd.factorize(pd.concat([changed["before"], changed["after"]]))
    chances = model.estimate(distinct.tolist() or [""], progress)
    (before, after), (said, says) = (np.split(each[codes], 2) for each in (chances, model.settings.says_yes(chances)))
    trials = changed.loc[changed.index.repeat(len(model.labels))].assign(
        label=np.tile(model.labels, len(changed)),
        probability_before=before.ravel().astype(float),
        probability_after=after.ravel().astype(float),
        said_yes=said.ravel(),
        says_yes=says.ravel(),
    )
    trials = trials.set_index("row").rename_axis([texts.index.name])[_TRIALS]
    return Flips([swap.name for swap in swaps], model.labels, len(texts), trials)
