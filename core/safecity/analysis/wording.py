"""The overview's counts in sentences."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from safecity.analysis.overview import foremost, most_common, yes_by_source
from safecity.analysis.places.wording import period_in_words
from safecity.analysis.share_wording import base_in_words, share_in_words
from safecity.analysis.shares import Base, Share, category_shares, circumstance_share, on_one_base
from safecity.analysis.view import answers_for
from safecity.phrases import count, listed, opening, percent
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS, Categories
from safecity.reports.display_names import SOURCE_NAMES
from safecity.reports.sources import MODEL, SOURCES

_MOST_TIED = 3


def label_mix(rows: pd.DataFrame, categories: Collection[str]) -> str:
    """Say who gave the categories' "yes" answers, and in how many reports the model can only suggest some."""
    predicted = rows.reindex(columns=col.prediction.each(categories)).notna().to_numpy(bool)
    unanswered = answers_for(rows, categories).isna().to_numpy(bool)
    waiting = int((rows[col.SUGGESTED] & (predicted & unanswered).any(axis=1)).sum())
    unproven = f" In {count(waiting)}, answers of the model are in no count, as they are not proven in that language."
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


def own_and_predicted(counts: pd.DataFrame) -> dict[str, str]:
    """Write each of `category_counts` as "20 + 3", so that a tag's own count stays apart from what the model adds."""
    parts = zip(counts.index, counts["reports"] - counts[MODEL], counts[MODEL], strict=True)
    return {name: f"{own:,} + {added:,}" if own and added else f"{own + added:,}" for name, own, added in parts}


def counted_by(rows: pd.DataFrame, category: str) -> str:
    """Say how many of a category's reports each source gave."""
    totals = zip(SOURCES, yes_by_source(rows, category).sum(axis=0), strict=True)
    return f"{listed([f'{number:,} {SOURCE_NAMES[source]}' for source, number in totals if number])}."


def headline(name: str, rows: pd.DataFrame, categories: Categories) -> str:
    """Say how many reports there are, from when, and of what most."""
    dates = rows[col.DATE].dropna()
    dated = f", dated {period_in_words(dates.min(), dates.max())}" if len(dates) else ""
    return f"{name}: {count(len(rows))}{dated}. {_commonest_category(rows, categories.leading)}".strip()


def _commonest_category(rows: pd.DataFrame, categories: Categories) -> str:
    shares = category_shares(rows, categories)
    if not (first := foremost(pd.Series([each.part for each in shares.values()], list(shares), int))):
        return ""
    share, names = shares[first[0]], listed([categories.in_words(name) for name in first])
    if len(first) > _MOST_TIED:
        return "No category is reported clearly more than the others."
    if len(first) == 1:
        most = "that the model finds most" if share.base == Base.READ else "reported most"
        return f"The category {most} is {names}, in {share_in_words(share)}."
    on_one = len(on_one_base({name: shares[name] for name in first})) == len(first)
    return (
        f"The categories reported most are {names}, each in {share_in_words(share) if on_one else count(share.part)}."
    )


def newest(rows: pd.DataFrame) -> str:
    """Say when the latest report is from, and how many came in the 30 days up to it; "" if none has a date."""
    if (dates := rows[col.DATE].dropna()).empty:
        return ""
    latest = dates.max()
    recent = int((dates > latest - pd.Timedelta(days=30)).sum())
    return f"The latest is from {latest.day} {latest:%B %Y}. The 30 days up to then have {count(recent)}."


def in_brief(rows: pd.DataFrame, categories: Categories) -> str:
    """Name the categories, and then the type of place, that a third or more of some reports share."""

    def common(shares: dict[str, Share], limit: int) -> str:
        held = [name for name, each in shares.items() if each.ratio >= 1 / 3 and each.whole >= len(rows) / 3]
        named = list(on_one_base({name: shares[name] for name in sorted(held, key=lambda n: -shares[n].part)}))[:limit]
        parts = listed([f"{name} in {percent(shares[name].part, shares[name].whole)}" for name in named])
        return f"{opening(parts)} of {base_in_words(shares[named[0]])}." if named else ""

    acts = {categories.in_words(name): each for name, each in category_shares(rows, categories.leading).items()}
    types = most_common(rows, col.PLACE_TYPE).index.drop("other", errors="ignore")
    places = {each: circumstance_share(rows, rows[col.PLACE_TYPE] == each, col.PLACE_TYPE) for each in types}
    return f"{common(acts, 2)} {common(places, 2)}".strip()


def circumstance_mix(rows: pd.DataFrame, name: str) -> str:
    """Say how many reports tell a circumstance or a daypart, and who read it from them."""
    told = rows[name] != ""
    share = circumstance_share(rows, told, name)
    sources = rows.loc[told, col.by(name)].value_counts().loc[lambda counts: counts > 0]
    if sources.empty:
        return "No story here says." if share.whole == len(rows) else "Not known for these reports."
    # A daypart comes from clocks and from stories, which have no base in common.
    said = f"Known for {count(int(told.sum()))}" if name == col.DAYPART else f"Said in {share_in_words(share)}"
    if len(sources) == 1:
        return f"{said}, all {SOURCE_NAMES[str(sources.index[0])]}."
    return f"{said}: {', '.join(f'{number:,} {SOURCE_NAMES[str(source)]}' for source, number in sources.items())}."


def reach_of_the_model(rows: pd.DataFrame, categories: Categories) -> str:
    """Say how many stories the categories that only the model reads are counted in; "" if that is all of them."""
    apart = category_shares(rows, categories.where(lambda each: each.is_apart))
    wholes = sorted({each.whole for each in apart.values() if each.part})
    if not wholes or wholes[0] == len(rows):
        return ""
    covered = f"{wholes[0]:,}" if len(wholes) == 1 else f"{wholes[0]:,} to {wholes[-1]:,}"
    return f"The model's reading covers {covered} of the {count(len(rows))}."


def ogling_in_company(mixes: dict[tuple[str, ...], int], categories: Categories) -> str:
    """Give the paper's observation, from the `category_combinations` of its three forms."""
    commenting, ogling, groping = map(categories.in_words, PAPER_FORMS)
    with_comments = mixes["commenting", "ogling"] + mixes[PAPER_FORMS]
    return (
        f"{opening(ogling)} comes with {commenting} in {count(with_comments)}, and with neither {commenting} nor "
        f"{groping} in {mixes['ogling',]:,}."
    )
