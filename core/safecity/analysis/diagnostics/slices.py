"""Groups of stories on which a model errs more than on the rest."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow.compute import match_substring_regex

from safecity.analysis.diagnostics.study import FALSE_NEGATIVE, FALSE_POSITIVE
from safecity.analysis.discoveries import chance_of_more, discoveries
from safecity.analysis.language.vocabulary import Vocabulary
from safecity.analysis.view import View
from safecity.errors import SafeCityError
from safecity.intervals import wilson
from safecity.phrases import count
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.words import word_keys

Slices = dict[str, pd.Index]
"""A slice's name -> the positions of its reports."""

SMALLEST_SLICE = 10
LENGTHS = {"up to 5 words": 5, "6 to 15 words": 15, "16 to 30 words": 30, "31 to 60 words": 60, "over 60 words": np.inf}
_NEGATION = r"no|not|never|nor|neither|none|nobody|nothing|without|cannot|\w+n't|(did|do|does|was|could|would|ca)nt"
_MOST_VALUES = 20
_ERRORS = {"missed": "tagged_yes", "false_alarms": "tagged_no"}
"""Each kind of error, and the stories on which it can be made."""
_MARKS = {"missed": "more misses", "false_alarms": "more false alarms"}


def usual_slices(view: View, vocabulary: Vocabulary, themes: Mapping[str, pd.Index]) -> Slices:
    """Group the reports by length, negation, theme, type of place, harasser's role, and country or else city."""
    table = view.table
    lengths = pd.cut(table[col.TEXT].map(word_keys).map(len), [-1, *LENGTHS.values()], labels=list(LENGTHS))
    negations = np.asarray(vocabulary.words.str.fullmatch(_NEGATION), np.int32)
    region = col.COUNTRY if (table[col.COUNTRY] != "").any() else col.CITY
    groups: dict[str, pd.Series] = {
        "Length": lengths.astype("str"),
        "Negation words": pd.Series(np.where(vocabulary.uses @ negations > 0, "some", "none"), table.index),
        **{CIRCUMSTANCES[name].label: table[name] for name in (col.PLACE_TYPE, col.HARASSER_ROLE)},
        region.capitalize(): table[region],
    }
    slices = {
        f"{title}: {value}": table.index[values == value]
        for title, values in groups.items()
        for value in values[values != ""].value_counts().index[:_MOST_VALUES]
    }
    return slices | {f"Theme: {name}": rows for name, rows in themes.items()}


def with_any(cases: pd.DataFrame, vocabulary: Vocabulary, query: str) -> pd.Index:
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


def slice_table(cases: pd.DataFrame, slices: Slices, smallest: int = SMALLEST_SLICE) -> pd.DataFrame:
    """Count each slice's errors and the same `_elsewhere`, and say how it is `weak`; the most surely weak first.

    Misses and false alarms are tested apart, or a slice would seem weak just because the category is common in it. The
    test is Fisher's, against the other stories, allowing for the number of slices (Benjamini and Hochberg, 1995).
    """
    flags = pd.DataFrame(
        {
            "stories": True,
            "tagged_yes": cases["tag"],
            "tagged_no": ~cases["tag"],
            "missed": cases["outcome"] == FALSE_NEGATIVE,
            "false_alarms": cases["outcome"] == FALSE_POSITIVE,
        }
    )
    counts = [flags[flags.index.isin(rows)].sum() for rows in slices.values()]
    table = pd.DataFrame(counts, pd.Index(list(slices)), flags.columns, dtype=int).query(f"stories >= {smallest}")
    rest = flags.sum() - table
    chances = np.column_stack(
        [
            np.where(table[among] > 0, chance_of_more(table[error], table[among], rest[error], rest[among]), np.nan)
            for error, among in _ERRORS.items()
        ]
    )
    found = discoveries(chances.ravel()).reshape(chances.shape)
    weak = [" and ".join(np.array(list(_MARKS.values()))[row]) for row in found]
    table = table.join(rest.add_suffix("_elsewhere")).assign(weak=pd.array(weak, "str"))
    return table.iloc[np.argsort(np.fmin.reduce(chances, axis=1), kind="stable")]


def figures_in_words(row: pd.Series) -> str:
    """Word a row of `slice_table`."""
    sentences = [f"{count(row['stories'])}."]
    for (error, among), does in zip(
        _ERRORS.items(), ("Misses {} tagged yes", "False alarms on {} tagged no"), strict=True
    ):
        if total := row[among]:
            low, high = wilson(row[error], total)
            others = row[f"{among}_elsewhere"]
            elsewhere = f"; elsewhere {row[f'{error}_elsewhere'] / others:.0%}" if others else ""
            share = f"{row[error] / total:.0%}, 95% interval {low:.0%} to {high:.0%}{elsewhere}"
            sentences.append(f"{does.format(f'{row[error]:,} of {total:,}')} ({share}).")
    return " ".join(sentences)


def headline(table: pd.DataFrame) -> str:
    """Say which slice is the weakest, if any is."""
    if table.empty:
        return f"No slice has {SMALLEST_SLICE} stories, which is the fewest worth testing."
    if (weak := table[table["weak"] != ""]).empty:
        return f"None of the {len(table)} slices tried has more errors than chance would explain."
    return (
        f"The clearest weak spot is “{weak.index[0]}”, with {weak['weak'].iloc[0]} than the other stories. "
        f"Weak slices: {len(weak)} of {len(table)} tried."
    )
