"""Plain counts of a selection of reports."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from safecity.analysis.view import SOURCES, has
from safecity.phrases import count, listed, opening
from safecity.reports.forms import PAPER_FORMS, form_in_words


def form_counts(rows: pd.DataFrame, forms: Sequence[str]) -> pd.DataFrame:
    """For each form, most reported first: its `reports`, how many of them each source gave, and `unknown`."""
    counts = pd.DataFrame([_given(rows, form).sum(axis=0) for form in forms], index=list(forms), columns=list(SOURCES))
    counts = counts.assign(reports=counts.sum(axis="columns"), unknown=rows[list(forms)].isna().sum())
    return counts.sort_values("reports", ascending=False, kind="stable")


def _given(rows: pd.DataFrame, form: str) -> np.ndarray:
    """Reports by `SOURCES`: whether that source said yes to the form."""
    by, yes = rows[f"by_{form}"].array, has(rows, form).to_numpy()
    return np.column_stack([np.asarray(by == source) & yes for source in SOURCES])


def label_mix(rows: pd.DataFrame, forms: Sequence[str]) -> str:
    """Where the forms' "yes" labels came from, as a sentence."""
    nowhere = np.zeros((len(rows), len(SOURCES)), bool)
    sources = np.any([nowhere, *(_given(rows, form) for form in forms)], axis=0)
    totals = pd.Series(sources.sum(axis=0), SOURCES)
    if (given := totals[totals > 0]).empty:
        return "No report here is labelled with a form of harassment."
    if len(given) == 1:
        return f"The forms of harassment are all {given.index[0]}."
    mix = listed([f"{source} in {count(number)}" for source, number in given.items()])
    return f"Forms of harassment are {mix}{'; some mix these' * bool((sources.sum(axis=1) > 1).any())}."


def headline(name: str, rows: pd.DataFrame, counts: pd.DataFrame) -> str:
    """`counts` come from `form_counts`."""
    dates = rows["date"].dropna()
    dated = f", dated {dates.min():%B %Y} to {dates.max():%B %Y}" if len(dates) else ""
    sentences = [f"{name}: {count(len(rows))}{dated}."]
    if counts["reports"].any():
        sentences.append(
            f"The form reported most is {form_in_words(counts.index[0])}, in {counts['reports'].iloc[0]:,}."
        )
    return " ".join(sentences)


def in_brief(rows: pd.DataFrame, forms: Sequence[str]) -> str:
    """The forms, and the type of place, that at least a third of some reports share."""
    counts = pd.concat([rows[list(forms)].sum().astype(int).rename(form_in_words), most_common(rows, "place_type")])
    shared = counts[counts >= max(len(rows) / 3, 1)].drop("other", errors="ignore").nlargest(3)
    return opening(", ".join(f"{name} ({number / len(rows):.0%})" for name, number in shared.items()))


def circumstance_mix(rows: pd.DataFrame, name: str) -> str:
    """How many reports tell a circumstance, and who read it from them, as a sentence."""
    sources = rows.loc[rows[name] != "", f"by_{name}"].value_counts()
    parts = ", ".join(f"{number:,} {source}" for source, number in sources.items() if number)
    return f"Said in {sources.sum():,} of {len(rows):,} reports: {parts}." if parts else "No story here says."


def common_pairs(rows: pd.DataFrame, forms: Sequence[str], limit: int = 7) -> dict[tuple[str, str], int]:
    """The pairs of forms that most often stand in one report."""
    present = {form: has(rows, form).to_numpy() for form in forms}
    pairs = Counter({(a, b): int((present[a] & present[b]).sum()) for a, b in combinations(forms, 2)})
    return dict((+pairs).most_common(limit))


def form_combinations(rows: pd.DataFrame, forms: Sequence[str]) -> dict[tuple[str, ...], int]:
    """Reports with exactly each combination of a few forms, among those for which all are known (paper 6.2)."""
    known = rows[list(forms)].dropna().to_numpy(bool)
    return {
        chosen: int((known == [form in chosen for form in forms]).all(axis=1).sum())
        for size in range(1, len(forms) + 1)
        for chosen in combinations(forms, size)
    }


def ogling_in_company(mixes: dict[tuple[str, ...], int]) -> str:
    """The paper's observation, from the `form_combinations` of its three forms."""
    with_comments = mixes["commenting", "ogling"] + mixes[PAPER_FORMS]
    return (
        f"Ogling comes with commenting in {count(with_comments)}, and with neither commenting nor groping in "
        f"{mixes['ogling',]:,}."
    )


def most_common(rows: pd.DataFrame, column: str, limit: int | None = None) -> "pd.Series[int]":
    """The values that a column holds, blanks aside, commonest first."""
    counts = (
        rows[column].value_counts().drop("", errors="ignore").sort_index().sort_values(ascending=False, kind="stable")
    )
    return counts.iloc[:limit]


def named_places(rows: pd.DataFrame) -> pd.DataFrame:
    """Reports by place name, which needs no coordinates. `unmapped` counts those that the map cannot draw."""
    named = rows.loc[rows["place_name"] != "", ["place_name", "city", "date", "latitude"]]
    places = named.assign(unmapped=named["latitude"].isna()).groupby(["place_name", "city"], as_index=False)
    table = places.agg(reports=("unmapped", "size"), days=("date", "nunique"), unmapped=("unmapped", "sum"))
    return table.sort_values(["reports", "days"], ascending=False, kind="stable", ignore_index=True)
