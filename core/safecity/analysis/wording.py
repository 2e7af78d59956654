"""The overview's counts in sentences."""

import numpy as np
import pandas as pd

from safecity.analysis.overview import foremost, yes_by_source
from safecity.analysis.share_wording import share_in_words
from safecity.analysis.shares import Base, category_shares, circumstance_share, on_one_base
from safecity.analysis.view import answers_for
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import in_a_row, listed, listing, month_and_year, opening, report_count, sentences
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS, Categories
from safecity.reports.display_names import SOURCE_NAMES
from safecity.reports.sources import MODEL, SEARCH, SOURCE, SOURCES, YOU

_MOST_TIED = 3
_ALL_FROM = {
    YOU: msg("The categories are all corrected by you."),
    SOURCE: msg("The categories are all tagged in the source."),
    SEARCH: msg("The categories are all found by your search."),
    MODEL: msg("The categories are all predicted by the model."),
}


def label_mix(rows: pd.DataFrame, categories: Categories) -> Message:
    """Say who put reports in her categories, and in how many the model can only suggest some.

    In any of the `categories` that stand apart, it counts only her own answers.
    """
    hers = categories.where(lambda each: not each.is_apart)
    predicted = rows.reindex(columns=col.prediction.each(hers)).notna().to_numpy(bool)
    unanswered = answers_for(rows, hers).isna().to_numpy(bool)
    waiting = int((rows[col.SUGGESTED] & (predicted & unanswered).any(axis=1)).sum())
    unproven = plural(
        "In {count} report, the model gave answers that do not count: they are not proven in that language.",
        "In {count} reports, the model gave answers that do not count: they are not proven in that language.",
        waiting,
    )
    return sentences(_sources(rows, categories), unproven if waiting else "")


def category_mix(rows: pd.DataFrame, categories: Categories, name: str) -> Message:
    """Name one category, and say who put reports in it."""
    counts = pd.Series(yes_by_source(rows, name).sum(axis=0), SOURCES)
    return msg("{name}: {value}.", name=categories.label(name), value=by_source(counts))


def models_own_categories(rows: pd.DataFrame, categories: Categories) -> Message:
    """Say in how many reports the model finds the categories that stand apart; "" if in none."""
    found = int(_yes_in_any(rows, categories.where(lambda each: each.is_apart))[:, SOURCES.index(MODEL)].sum())
    said = plural(
        "In {count} report, the model also finds categories that you do not use.",
        "In {count} reports, the model also finds categories that you do not use.",
        found,
    )
    return said if found else NOTHING


def _yes_in_any(rows: pd.DataFrame, categories: Categories) -> np.ndarray:
    """Tell, as reports by `SOURCES`, which source said yes to any of some categories."""
    nowhere = np.zeros((len(rows), len(SOURCES)), bool)
    return np.any([nowhere, *(yes_by_source(rows, category) for category in categories)], axis=0)


def _sources(rows: pd.DataFrame, categories: Categories) -> Message:
    sources = _yes_in_any(rows, categories.where(lambda each: not each.is_apart))
    sources |= _yes_in_any(rows, categories.where(lambda each: each.is_apart)) & np.not_equal(SOURCES, MODEL)
    totals = pd.Series(sources.sum(axis=0), SOURCES)
    if (given := totals[totals > 0]).empty:
        return msg("No report here is in any of your categories.")
    if len(given) == 1:
        return _ALL_FROM[given.index[0]]
    mix = listing({SOURCE_NAMES[str(source)]: report_count(number) for source, number in given.items()})
    # Translators: {sources} is a list such as "tagged in the source (20 reports), predicted by the model (3 reports)".
    said = msg("Categories: {sources}.", sources=mix)
    return sentences(said, msg("Some reports mix these.") if (sources.sum(axis=1) > 1).any() else "")


def by_source(counts: "pd.Series[int]") -> Message:
    """List how many answers each source gave, from counts by source. One that gave them all is only named."""
    given = {SOURCE_NAMES[str(source)]: number for source, number in counts.items() if number}
    return next(iter(given)) if len(given) == 1 else listing(given)


def own_and_predicted(counts: pd.DataFrame) -> dict[str, Message]:
    """Write each of `category_counts` as "20 + 3", so that a tag's own count stays apart from what the model adds."""
    parts = zip(counts.index, counts["reports"] - counts[MODEL], counts[MODEL], strict=True)
    return {name: in_a_row([own, added] if own and added else [own + added], " + ") for name, own, added in parts}


def counted_by(rows: pd.DataFrame, category: str) -> Message:
    """Say how many of a category's reports each source gave."""
    totals = zip(SOURCES, yes_by_source(rows, category).sum(axis=0), strict=True)
    return opening(listing({SOURCE_NAMES[source]: number for source, number in totals if number}))


def headline(name: str, rows: pd.DataFrame, categories: Categories) -> Message:
    """Say how many reports there are, from when, and of what most."""
    dates = rows[col.DATE].dropna()
    reports = report_count(len(rows))
    if dates.empty:
        size = msg("{name}: {value}.", name=name, value=reports)
    elif (first := month_and_year(dates.min())) == (last := month_and_year(dates.max())):
        size = msg("{dataset}: {reports}, dated {month}.", dataset=name, reports=reports, month=first)
    else:
        # Translators: {first} and {last} are months with their years.
        size = msg(
            "{dataset}: {reports}, dated {first} to {last}.", dataset=name, reports=reports, first=first, last=last
        )
    return sentences(size, _commonest_category(rows, categories.leading))


def _commonest_category(rows: pd.DataFrame, categories: Categories) -> Message:
    shares = category_shares(rows, categories)
    if not (first := foremost(pd.Series([each.part for each in shares.values()], list(shares), int))):
        return NOTHING
    share = shares[first[0]]
    names = listed([categories.in_words(name) for name in first])
    if len(first) > _MOST_TIED:
        return msg("No category is reported clearly more than the others.")
    on_one = len(on_one_base({name: shares[name] for name in first})) == len(first)
    figure = share_in_words(share) if on_one else report_count(share.part)
    if len(first) > 1:
        return msg("The categories reported most are {categories}, each in {share}.", categories=names, share=figure)
    if share.base == Base.READ:
        return msg("The category that the model finds most is {category}, in {share}.", category=names, share=figure)
    # Translators: {share} is a phrase such as "6 of the 12 tagged reports (50%)".
    return msg("The category reported most is {category}, in {share}.", category=names, share=figure)


def newest(rows: pd.DataFrame) -> Message:
    """Say when the latest report is from, and how many came in the 30 days up to it; "" if none has a date."""
    if (dates := rows[col.DATE].dropna()).empty:
        return NOTHING
    recent = report_count((dates > dates.max() - pd.Timedelta(days=30)).sum())
    return msg("The latest is from {date}. The 30 days up to then have {reports}.", date=dates.max(), reports=recent)


def circumstance_mix(rows: pd.DataFrame, name: str) -> Message:
    """Say how many reports tell a circumstance or a daypart, and who read it from them."""
    told = rows[name] != ""
    share = circumstance_share(rows, told, name)
    if not told.any():
        return msg("No story here says.") if share.whole == len(rows) else msg("Not known for these reports.")
    # A daypart comes from clocks and from stories, which have no base in common.
    known = report_count(told.sum()) if name == col.DAYPART else share_in_words(share)
    sources = by_source(rows.loc[told, col.by(name)].value_counts())
    # Translators: {share} is such as "6 of the 12 tagged reports (50%)", and {sources} "predicted by the model".
    return msg("Known for {share}: {sources}.", share=known, sources=sources)


def reach_of_the_model(rows: pd.DataFrame, categories: Categories) -> Message:
    """Say how many stories the categories that only the model reads are counted in; "" if that is all of them."""
    apart = category_shares(rows, categories.where(lambda each: each.is_apart))
    wholes = sorted({each.whole for each in apart.values() if each.part})
    if not wholes or wholes[0] == len(rows):
        return NOTHING
    covered = in_a_row(dict.fromkeys([wholes[0], wholes[-1]]), "\N{EN DASH}")
    return msg("The model's reading covers {number} of {reports}.", number=covered, reports=report_count(len(rows)))


def ogling_in_company(mixes: dict[tuple[str, ...], int]) -> Message:
    """Give the paper's observation, from the `category_combinations` of its three forms."""
    return msg(
        "Ogling comes with commenting in {reports}, and with neither commenting nor groping in {number}.",
        reports=report_count(mixes["commenting", "ogling"] + mixes[PAPER_FORMS]),
        number=mixes["ogling",],
    )
