"""The overview's counts in sentences."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from safecity.analysis.overview import most_common, yes_by_source
from safecity.analysis.view import answers_for
from safecity.phrases import count, listed, opening
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS, Categories
from safecity.reports.display_names import SOURCE_NAMES
from safecity.reports.sources import SOURCES


def label_mix(rows: pd.DataFrame, categories: Collection[str]) -> str:
    """Say who gave the categories' "yes" answers, and how many reports have nothing but the model's suggestions."""
    waiting = int((rows[col.SUGGESTED] & answers_for(rows, categories).isna().all(axis="columns")).sum())
    unproven = f" The model's answers for {count(waiting)} are in no count, as it is not proven in their language."
    return _sources(rows, categories) + unproven * bool(waiting)


def _sources(rows: pd.DataFrame, categories: Collection[str]) -> str:
    nowhere = np.zeros((len(rows), len(SOURCES)), bool)
    sources = np.any([nowhere, *(yes_by_source(rows, category) for category in categories)], axis=0)
    totals = pd.Series(sources.sum(axis=0), SOURCES)
    if (given := totals[totals > 0]).empty:
        return "No report here is in any category."
    if len(given) == 1:
        return f"The categories are all {SOURCE_NAMES[given.index[0]]}."
    mix = listed([f"{SOURCE_NAMES[str(source)]} in {count(number)}" for source, number in given.items()])
    return f"Categories are {mix}{'; some mix these' * bool((sources.sum(axis=1) > 1).any())}."


def counted_by(rows: pd.DataFrame, category: str) -> str:
    """Say how many of a category's reports each source gave."""
    totals = zip(SOURCES, yes_by_source(rows, category).sum(axis=0), strict=True)
    return f"{listed([f'{number:,} {SOURCE_NAMES[source]}' for source, number in totals if number])}."


def headline(name: str, rows: pd.DataFrame, counts: pd.DataFrame, categories: Categories) -> str:
    """Say how many reports there are, from when, and of what most. `counts` come from `category_counts`."""
    dates = rows[col.DATE].dropna()
    dated = f", dated {dates.min():%B %Y} to {dates.max():%B %Y}" if len(dates) else ""
    sentences = [f"{name}: {count(len(rows))}{dated}."]
    if (leading := counts["reports"][counts.index.isin(categories.leading)]).any():
        sentences.append(
            f"The category reported most is {categories.in_words(leading.index[0])}, in {leading.iloc[0]:,}."
        )
    return " ".join(sentences)


def newest(rows: pd.DataFrame) -> str:
    """Say when the latest report is from, and how many came in the 30 days up to it; "" if none has a date."""
    if (dates := rows[col.DATE].dropna()).empty:
        return ""
    latest = dates.max()
    recent = int((dates > latest - pd.Timedelta(days=30)).sum())
    return f"The latest is from {latest.day} {latest:%B %Y}. The 30 days up to then have {count(recent)}."


def in_brief(rows: pd.DataFrame, categories: Categories) -> str:
    """Name the categories, and the type of place, that a third or more share, of the reports that could answer."""
    answers, told = answers_for(rows, categories.leading).astype(float), rows[col.by(col.PLACE_TYPE)].ne("").sum()
    shares = answers.mean()[answers.count() >= len(rows) / 3].rename(categories.in_words)
    if told >= len(rows) / 3:
        shares = pd.concat([shares, most_common(rows, col.PLACE_TYPE).drop("other", errors="ignore") / told])
    return opening(", ".join(f"{name} ({share:.0%})" for name, share in shares[shares >= 1 / 3].nlargest(3).items()))


def circumstance_mix(rows: pd.DataFrame, name: str) -> str:
    """Say how many reports tell a circumstance, and who read it from them."""
    sources = rows.loc[rows[name] != "", col.by(name)].value_counts()
    parts = ", ".join(f"{number:,} {SOURCE_NAMES[str(source)]}" for source, number in sources.items() if number)
    read = int(rows[col.by(name)].ne("").sum())
    among = count(len(rows)) if read in (len(rows), sources.sum()) else f"the {count(read)} that could answer"
    if not parts:
        return "No story here says." if read == len(rows) else "Not known for these reports."
    if (sources > 0).sum() == 1:
        return f"Said in {sources.sum():,} of {among}, all {SOURCE_NAMES[str(sources.idxmax())]}."
    return f"Said in {sources.sum():,} of {among}: {parts}."


def ogling_in_company(mixes: dict[tuple[str, ...], int]) -> str:
    """Give the paper's observation, from the `category_combinations` of its three forms."""
    with_comments = mixes["commenting", "ogling"] + mixes[PAPER_FORMS]
    return (
        f"Ogling comes with commenting in {count(with_comments)}, and with neither commenting nor groping in "
        f"{mixes['ogling',]:,}."
    )
