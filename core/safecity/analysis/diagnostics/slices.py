"""The groups of stories among which weak spots are searched for. None is chosen by looking at the errors."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow.compute import match_substring_regex

from safecity.analysis.view import View
from safecity.analysis.vocabulary import StoryVocabulary
from safecity.errors import SafeCityError
from safecity.languages import UNKNOWN, language_name
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.words import word_keys

SMALLEST_SLICE = 10
MOST_VALUES = 50
MOST_WORDS = 300
LENGTHS = {"up to 5 words": 5, "6 to 15 words": 15, "16 to 30 words": 30, "31 to 60 words": 60, "over 60 words": np.inf}
COLUMN = "column"
WORD = "word"
CLUSTER = "cluster"
OWN = "own"
PAIR = "pair"
_NEGATION = r"no|not|never|nor|neither|none|nobody|nothing|without|cannot|\w+n't|(did|do|does|was|could|would|ca)nt"
_FEW_NUMBERS = 8


class Slice(NamedTuple):
    """Some reports, and where the idea of them came from."""

    origin: str
    rows: pd.Index
    """Their positions."""


Slices = dict[str, Slice]
"""By name."""


def usual_slices(view: View, vocabulary: StoryVocabulary, rows: pd.Index, clusters: Mapping[str, pd.Index]) -> Slices:
    """Group some reports by each column's values, by each common word, and by the `clusters`."""
    table = view.table.loc[rows]
    lengths = pd.cut(table[col.TEXT].map(word_keys).map(len), [-1, *LENGTHS.values()], labels=list(LENGTHS))
    negations = np.asarray(vocabulary.words.str.fullmatch(_NEGATION), np.int32)
    languages = {code: language_name(code) for code in table[col.LANGUAGE].unique() if code not in ("", UNKNOWN)}
    columns = [
        *(
            (name, each)
            for name in col.extra.names(table)
            for cells in [table[col.extra(name)]]
            for each in (cells, in_ranges(cells))
        ),
        ("Language", table[col.LANGUAGE].map(lambda code: languages.get(code, ""))),
        ("Length", lengths.astype("str")),
        ("Negation words", pd.Series(np.where((vocabulary.uses @ negations)[rows] > 0, "some", "none"), rows)),
        *((CIRCUMSTANCES[name].label, table[name]) for name in (col.PLACE_TYPE, col.HARASSER_ROLE)),
        *((name.capitalize(), table[name]) for name in (col.COUNTRY, col.CITY)),
        ("Year", table[col.DATE].dt.strftime("%Y").fillna("")),
    ]
    slices: Slices = {}
    for title, values in columns:
        for value in values[values != ""].value_counts().index[:MOST_VALUES]:
            slices.setdefault(f"{title}: {value}", Slice(COLUMN, rows[values == value]))
    uses = vocabulary.uses[rows.to_numpy()].tocsc()
    stories = vocabulary.counts(rows)
    # Small words count too: a model can fail on "she" or "no".
    for word in np.argsort(-stories, kind="stable")[:MOST_WORDS]:
        slices.setdefault(f"Word: {vocabulary.words[word]}", Slice(WORD, rows[uses[:, [word]].nonzero()[0]]))
    return slices | {name: Slice(CLUSTER, members) for name, members in clusters.items()}


def in_ranges(cells: "pd.Series[str]") -> "pd.Series[str]":
    """Turn a column of many different numbers into its quarters, and leave any other as it is.

    >>> in_ranges(pd.Series([*map(str, range(1, 13)), ""])).unique().tolist()
    ['1 to 3', '4 to 6', '7 to 9', '10 to 12', '']
    """
    numbers = pd.to_numeric(cells, errors="coerce").astype(float).replace([np.inf, -np.inf], np.nan)
    if numbers.nunique() <= _FEW_NUMBERS or numbers.count() < 0.9 * cells.ne("").sum():
        return cells
    quarters = (4 * numbers.rank(pct=True)).transform(np.ceil)
    names = {quarter: f"{own.min():g} to {own.max():g}" for quarter, own in numbers.groupby(quarters)}
    return quarters.map(names).fillna("").astype("str")


def with_any(cases: pd.DataFrame, vocabulary: StoryVocabulary, query: str) -> pd.Index:
    """Find the cases that hold a word starting with any word of the query."""
    return cases.index[vocabulary.reports_with(cases, *word_keys(query), as_prefix=True)]


def matching(texts: "pd.Series[str]", pattern: str) -> pd.Index:
    """Find the stories in which a regular expression is found, whatever their case.

    RE2 never backtracks, so never hangs.
    """
    try:
        found = match_substring_regex(pa.array(texts), pattern, ignore_case=True)
    except pa.ArrowInvalid:
        raise SafeCityError(
            "That pattern cannot be used; check its brackets, and leave out look-arounds and back-references."
        ) from None
    return texts.index[np.asarray(found, bool)]
