"""What the user should know of a brief before she hands it over. None of it is shared."""

from collections.abc import Iterator

import pandas as pd

from safecity.analysis import overview
from safecity.analysis.filters import unknown_in_words
from safecity.analysis.places import coverage
from safecity.analysis.view import View
from safecity.phrases import count, isolated, listed
from safecity.reports.sources import SOURCE
from safecity.sharing import private, wording
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.summary import ANY_TIME, Figure, Summary

REASON_NAMES = {
    private.BY_YOU: "marked as private by you",
    private.TAGGED: "tagged as in a home or by a relative",
    private.ADDRESS: "its place may be a home address",
    private.UNREAD: "not checked by the model",
    private.UNPROVEN: "in a language in which the model is not proven",
    private.UNGUARDED: "its place is in a language whose home addresses are not recognised",
    private.LIKELY: "possibly in a home or by a relative, says the model",
}


def cautions(disclosure: Disclosure, view: View, everywhere: pd.DataFrame, city: str) -> Iterator[str]:
    """Yield what the user should know of a brief.

    `everywhere` holds the filtered reports, before the choice of a `city`.
    """
    summary = disclosure.summary
    if any(place.city for place in summary.places):
        yield "This brief covers several cities. Choose one for a closer map and fairer totals."
    if summary.table("categories") and overview.category_counts(disclosure.rows, view.categories)[SOURCE].sum() == 0:
        yield "These reports have no tags, so their categories are the model's predictions. The brief says so."
    days = pd.Series([place.days for place in summary.places if place.cell], dtype=int)
    if len(days) and (missing := coverage.missing_from_the_list(everywhere, city, days)):
        yield f"{missing} Put it on the map under Your data."
    if summary.reports and disclosure.kept_out.isin([private.UNREAD, private.UNPROVEN]).mean() > 0.5:
        yield (
            "The model could not check most of these stories for homes and relatives, so they count towards no place. "
            "Review them at the foot of this page, or test the model on their language, from Home."
        )
    elif summary.places and (waiting := len(disclosure.waiting)):
        yield (
            f"To protect people, {count(waiting)} that might concern a home or a relative count towards no place, so "
            "the order of places can differ from the Map's. Review them at the foot of this page to let them count."
        )


def unapproved(disclosure: Disclosure) -> str:
    """Name the categories that the brief leaves out until their names are approved, if any."""
    names = listed([f"“{isolated(label)}”" for label in disclosure.unapproved])
    return names and f"The brief leaves out {names}: a reporter may have typed these words."


def withheld(disclosure: Disclosure) -> list[str]:
    """Say what a brief leaves out, with no text from the file."""
    summary, refused, kept_out = disclosure.summary, disclosure.refused, disclosure.kept_out
    if summary.reports is None:
        needs = f"the brief needs at least {summary.minimum} reports"
        return [f"Every figure: {needs}, and there are {len(disclosure.rows):,}."]
    small = sum(int(figure.reports) < summary.minimum for figure in refused)
    reasons = kept_out[kept_out != ""].map(REASON_NAMES).value_counts()
    counted = {f"Reports kept out of the places ({why})": number for why, number in reasons.items()} | {
        "Reports with no location, or too few others near them": disclosure.unlisted,
        "Figures left out as too small": small,
        "Figures left out because they might, with the others, single someone out": len(refused) - small,
    }
    lines = [f"{what}: {number:,}." for what, number in counted.items() if number]
    if disclosure.unknown:
        lines.append(unknown_in_words(disclosure.unknown))
    if not summary.table("categories") and not summary.scope.filters.categories:
        lines.append("No categories are given: too few reports have a tag or a story that the model can read.")
    if not summary.scope.period:
        lines.append("No dates are given: too few reports have one.")
    if summary.places and not summary.places[0].cell:
        lines.append("There is no map: too few reports have coordinates, so places are listed by name.")
    if ANY_TIME in summary.bands:
        lines.append("No hours are given: too few reports have a time that can be trusted.")
    if disclosure.widened:
        lines.append("The dates were widened to whole months, so that no report can be dated to a day.")
    return lines


def refused_table(summary: Summary, refused: list[Figure]) -> pd.DataFrame:
    """List the figures that were withheld, with their true counts."""
    names = {"": ""} | {place.key: wording.name_of(summary, place.key) for place in summary.places}
    rows = []
    for figure in refused:
        words = wording.traits_in_words(summary, figure)
        category = figure.category and summary.categories.in_words(figure.category)
        traits = (names.get(figure.place, "a place"), category, words.weekdays, words.time, words.value)
        rows.append((", ".join(filter(None, traits)), figure.reports))
    return pd.DataFrame(rows, columns=["Figure", "Reports"]).drop_duplicates()
