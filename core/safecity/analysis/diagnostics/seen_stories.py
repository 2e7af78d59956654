"""Which stories a model learnt from, and which of those are nearest to another story."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from safecity.analysis.language.search import similar_stories
from safecity.analysis.view import View
from safecity.models.base import Settings
from safecity.models.training.new_model import split_reports
from safecity.reports import columns as col
from safecity.reports.dataset import Dataset
from safecity.reports.table import new_table, text_keys
from safecity.words import word_keys

NO_CORPUS = "The research corpus is not on this computer, so a story that also stands in it cannot be marked."
NO_SOURCE = "The model's training file is not kept here, so every story that it could have learnt from is marked."
NOT_KNOWN = "What this model learnt from is not known here. If it learnt from these stories, the scores flatter it."
FROM_SPLIT = "The model is taken to have learnt from this dataset's training split."


@dataclass(frozen=True, eq=False)
class SeenStories:
    """What one model learnt from, as far as this computer can tell."""

    trained: "pd.Series[bool]"
    """For each report of the dataset, whether the model learnt from its text, case and punctuation aside."""
    stories: pd.DataFrame
    """The tagged training reports that are on this computer."""
    in_dataset: bool
    """Whether `stories` are rows of the dataset itself."""
    caveat: str = ""
    why_no_stories: str = "They are not on this computer. For the shipped models, get the corpus under Your data."

    def nearest(self, view: View, position: int, limit: int = 4) -> tuple[pd.DataFrame, str]:
        """Find the nearest training stories, and say what their `similarity` measures."""
        others = self.stories.index.difference([position] if self.in_dataset else [])
        if self.in_dataset and len(near := similar_stories(view, position, others, limit)):
            return near, "the model's activations"
        words, rows = self._index
        story = words.transform([view.table[col.TEXT].iloc[position]])
        similarity = pd.Series((rows @ story.T).toarray()[:, 0], self.stories.index)[others]
        nearest = similarity[similarity > 0].nlargest(limit)
        stories = view.table if self.in_dataset else self.stories
        return stories.loc[nearest.index].assign(similarity=nearest), "shared words"

    @cached_property
    def _index(self) -> tuple[TfidfVectorizer, Any]:
        words = TfidfVectorizer(analyzer=word_keys, sublinear_tf=True)
        return words, words.fit_transform(self.stories[col.TEXT])


def find_training(
    settings: Settings | None,
    dataset: Dataset,
    reports: pd.DataFrame,
    corpus: pd.DataFrame | None,
    own: pd.DataFrame | None = None,
) -> SeenStories:
    """Find which of a dataset's `reports` a model learnt from.

    `own` holds the user's reports that `settings.trained_on` names, if they are still at hand.

    A model made elsewhere is taken to have learnt from the dataset's own training split, if it has one. So are
    predictions from a file, which have no settings; for those, the corpus's stands in where there is none.
    """
    keys = text_keys(reports[col.TEXT])
    from_corpus = settings is None or settings.trained_on == "corpus"
    trained = pd.Series(False, reports.index)
    caveat = ""
    stories = new_table({col.ID: [], col.TEXT: []})
    in_dataset = False
    if settings is None or not settings.trained_on:
        if len(given := reports[reports[col.SPLIT] == "train"]):
            return SeenStories(keys.isin(keys[given.index]), given, in_dataset=True, caveat=FROM_SPLIT)
        if settings:
            return SeenStories(trained, stories, False, NOT_KNOWN, "What this model learnt from is not known here.")
    # An encoder that the user trains begins from the shipped one, and a quick model is built on it.
    if from_corpus or (settings and settings.kind in ("encoder", "quick")):
        if corpus is None:
            caveat = NO_CORPUS if settings and dataset.origin != "sample" else ""
        else:
            stories = split_reports(corpus)["train"]
            in_dataset = dataset.origin == "corpus"
            trained = keys.isin(text_keys(stories[col.TEXT]))
    if settings and not from_corpus and not settings.details.get("cross_validated"):
        # A story's part follows from its text, so without the source it is still known which were held out.
        parts = split_reports((reports if own is None else own).assign(split=""))
        # A user's few dev stories set the thresholds, and so would flatter the model too.
        trained |= keys.isin(text_keys(pd.concat([parts["train"], parts["dev"]])[col.TEXT]))
        if own is None:
            caveat = NO_SOURCE
        else:
            stories = parts["train"].dropna(subset=col.tag.each(col.tag.names(own)), how="all")
            in_dataset = dataset.origin == "kept" and dataset.name == settings.trained_on
    return SeenStories(trained, stories, in_dataset, caveat)
