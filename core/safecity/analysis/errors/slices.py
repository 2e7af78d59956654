"""Groups of stories on which a model errs more than on the rest."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow.compute import match_substring_regex

from safecity.analysis.discoveries import chance_of_more, discoveries
from safecity.analysis.errors.study import FALSE_NEGATIVE, FALSE_POSITIVE
from safecity.analysis.intervals import wilson
from safecity.analysis.view import View
from safecity.analysis.vocabulary import Vocabulary
from safecity.errors import SafeCityError
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.words import word_keys

Slices = dict[str, pd.Index]
"""A slice's name -> the positions of its reports."""

SMALLEST_SLICE = 10
LENGTHS = {"up to 5 words": 5, "6 to 15 words": 15, "16 to 30 words": 30, "31 to 60 words": 60, "over 60 words": np.inf}
_NEGATION = r"no|not|never|nor|neither|none|nobody|nothing|without|cannot|\w+n't|(did|do|does|was|could|would|ca)nt"
_MOST_VALUES = 20


def usual_slices(view: View, vocabulary: Vocabulary, themes: Mapping[str, pd.Index]) -> Slices:
    """By length, negation, theme, type of place, harasser's role, and country or else city."""
    table = view.table
    lengths = pd.cut(table["text"].map(word_keys).map(len), [-1, *LENGTHS.values()], labels=list(LENGTHS))
    negations = np.asarray(vocabulary.words.str.fullmatch(_NEGATION), np.int32)
    region = "country" if (table["country"] != "").any() else "city"
    groups: dict[str, pd.Series] = {
        "Length": lengths.astype("str"),
        "Negation words": pd.Series(np.where(vocabulary.uses @ negations > 0, "some", "none"), table.index),
        **{CIRCUMSTANCES[name].label: table[name] for name in ("place_type", "harasser_role")},
        region.capitalize(): table[region],
    }
    slices = {
        f"{title}: {value}": table.index[values == value]
        for title, values in groups.items()
        for value in values[values != ""].value_counts().index[:_MOST_VALUES]
    }
    return slices | {f"Theme: {name}": rows for name, rows in themes.items()}


def matching(texts: "pd.Series[str]", pattern: str) -> pd.Index:
    """The stories in which a regular expression is found, whatever their case. RE2 never backtracks, so never hangs."""
    try:
        found = match_substring_regex(pa.array(texts), pattern, ignore_case=True)
    except pa.ArrowInvalid:
        raise SafeCityError(
            "That pattern cannot be used; check its brackets, and leave out look-arounds and back-references."
        ) from None
    return texts.index[np.asarray(found, bool)]


def slice_table(cases: pd.DataFrame, slices: Slices, smallest: int = SMALLEST_SLICE) -> pd.DataFrame:
    """A row a slice, the most surely weak first: its counts, and its share of errors with a Wilson interval.

    A slice is `weak` by Fisher's exact test against the other stories, allowing for the number of slices tried
    (Benjamini and Hochberg, 1995).
    """
    flags = pd.DataFrame(
        {
            "stories": True,
            "tagged_yes": cases["tag"],
            "missed": cases["outcome"] == FALSE_NEGATIVE,
            "false_alarms": cases["outcome"] == FALSE_POSITIVE,
            "wrong": cases["wrong"],
        }
    )
    counts = [flags[flags.index.isin(rows)].sum() for rows in slices.values()]
    table = pd.DataFrame(counts, pd.Index(list(slices)), flags.columns, dtype=int)
    table = table[table["stories"] >= smallest]
    stories, wrong, all_wrong = table["stories"], table["wrong"], cases["wrong"].sum()
    low, high = wilson(wrong, stories)
    chance = chance_of_more(wrong, stories, all_wrong - wrong, len(cases) - stories)
    return table.assign(
        share=wrong / stories,
        low=low,
        high=high,
        elsewhere=(all_wrong - wrong) / (len(cases) - stories),
        weak=discoveries(chance),
    ).iloc[np.argsort(chance, kind="stable")]
