"""How often the search for weak slices finds a planted one, and how often it claims one among shuffled errors."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.diagnostics import slices, story_map
from safecity.analysis.diagnostics.weak_slices import SliceSearch
from safecity.analysis.view import build_view
from safecity.analysis.vocabulary import build_vocabulary
from safecity.errors import SafeCityError
from safecity.intervals import wilson
from safecity.phrases import markdown_table
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.reports.dataset import Dataset
from safecity.reports.table import new_table, text_keys

STORIES, SHARE = 2000, 0.05
TAGGED_YES = 0.3
USUAL_ERRORS = 0.15
PLANTED_ERRORS = (0.35, 0.5)
_COLUMNS = {"source": 20, "form": 4, "annotator": 5}
"""Invented columns, with their numbers of values. One source is 5% of the stories, as is one form by one annotator."""
Flags = NDArray[np.bool_]


class _Sample:
    """A sample of real stories with invented columns, and the search that the product would make of them."""

    def __init__(self, texts: Sequence[str], chance: np.random.Generator) -> None:
        self._chance = chance
        own = {col.extra(name): chance.integers(values, size=STORIES).astype(str) for name, values in _COLUMNS.items()}
        reports = new_table({col.ID: np.arange(STORIES).astype(str), col.TEXT: texts, **own})
        view = build_view(Dataset("Simulated", "upload", reports), None)
        self._table = view.table
        self._words = build_vocabulary(view.table[col.TEXT])
        self._vectors = story_map.story_vectors(None, self._words)
        rows = view.table.index
        clusters = story_map.clusters(self._vectors, self._words, stories=view.table)
        self.search = SliceSearch(rows, slices.usual_slices(view, self._words, rows, clusters))

    def by_columns(self, *names: str) -> Flags:
        own = self._table[col.extra.each(names)]
        return own.eq(own.iloc[self._chance.integers(STORIES)]).all(axis="columns").to_numpy()

    def by_word(self) -> Flags:
        near = np.argsort(np.abs(self._words.counts(self._table) - SHARE * STORIES), kind="stable")[:10]
        return self._words.reports_with(self._table, self._words.words[self._chance.choice(near)])

    def by_likeness(self) -> Flags:
        """The stories nearest to one of them. No slice that is tried need be quite these."""
        cosines = self._vectors @ self._vectors[self._chance.integers(STORIES)]
        return np.isin(np.arange(STORIES), np.argsort(-cosines)[: round(SHARE * STORIES)])

    def weak(self, wrong: Flags) -> pd.Index:
        cases = pd.DataFrame({"tag": self._chance.random(STORIES) < TAGGED_YES, "wrong": wrong}, self.search.rows)
        table = self.search.table(cases)
        return table.index[table["weak"] != ""]

    def errors(self, planted: Flags, rate: float) -> Flags:
        return self._chance.random(STORIES) < np.where(planted, rate, USUAL_ERRORS)

    def finds(self, planted: Flags, rate: float) -> bool:
        found = (planted[self.search.members(name)] for name in self.weak(self.errors(planted, rate))[:3])
        return any(2 * each.sum() / (len(each) + planted.sum()) >= 0.5 for each in found)


_PLANTED: dict[str, Callable[[_Sample], Flags]] = {
    "A value of a column": lambda sample: sample.by_columns("source"),
    "A pair of values": lambda sample: sample.by_columns("form", "annotator"),
    "A word": _Sample.by_word,
    "The stories nearest to one": _Sample.by_likeness,
}
_RUNS_PER_SAMPLE = 20
_SHUFFLES = 4


def simulate(texts: "pd.Series[str]", runs: int, seed: int = 0, progress: Progress = silent) -> str:
    """Measure finds and false claims on samples of some stories, and give the figures as Markdown.

    A planted slice is found when one of the first three is marked as weak, and its overlap with the planted stories has
    an F1 of a half or more.
    """
    texts = texts[~text_keys(texts).duplicated()]
    chance = np.random.default_rng(seed)
    if len(texts) < STORIES:
        raise SafeCityError(f"This needs {STORIES:,} different stories.")
    found = np.zeros((len(_PLANTED), len(PLANTED_ERRORS)), int)
    claims = 0
    for run in range(runs):
        if run % _RUNS_PER_SAMPLE == 0:
            sample = _Sample(texts.sample(STORIES, random_state=chance).tolist(), chance)
        found += [[sample.finds(plant(sample), rate) for rate in PLANTED_ERRORS] for plant in _PLANTED.values()]
        wrong = sample.errors(sample.by_word(), PLANTED_ERRORS[-1])
        claims += sum(len(sample.weak(chance.permutation(wrong))) > 0 for _ in range(_SHUFFLES))
        progress((run + 1) / runs)
    header = ["Planted slice", *(f"Found, with {rate:.0%} errors in it" for rate in PLANTED_ERRORS)]
    rows = [[name, *(_share(each, runs) for each in own)] for name, own in zip(_PLANTED, found, strict=True)]
    return (
        f"{runs} runs on {STORIES:,} stories, with {USUAL_ERRORS:.0%} errors outside a planted slice of about "
        f"{SHARE:.0%}. Per cent of runs, with 95% intervals.\n\n{markdown_table(header, rows)}\n\n"
        f"Shuffled errors gave a finding in {_share(claims, _SHUFFLES * runs)} per cent of {_SHUFFLES * runs} runs."
    )


def _share(hits: int, runs: int) -> str:
    return "{:.1f} ({:.1f} to {:.1f})".format(*(100 * each for each in (hits / runs, *wilson(hits, runs))))
