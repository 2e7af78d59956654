"""What the user should know of a brief before she hands it over. None of it is shared."""

from collections.abc import Iterator
from datetime import date

import pandas as pd

from safecity.analysis.filters import unknown_in_words
from safecity.analysis.places import coverage
from safecity.phrases import count, isolated
from safecity.reports import columns as col
from safecity.sharing import private
from safecity.sharing.aggregates import traits_in_words
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.public_names import Typed
from safecity.sharing.series import Issued, month_after
from safecity.sharing.summary import ANY_TIME, Figure, Summary
from safecity.sharing.wording import Words

REASON_NAMES = {
    private.BY_YOU: "marked as private by you",
    private.TAGGED: "tagged as in a home or by a relative",
    private.HOME: "in a home or by a relative, says the model",
    private.ADDRESS: "its place may be a home address",
    private.UNREAD: "not checked by the model",
    private.UNPROVEN: "in a language in which the model is not proven",
    private.UNGUARDED: "its place is in a language whose home addresses are not recognised",
    private.LIKELY: "possibly in a home or by a relative, says the model",
}


def cautions(disclosure: Disclosure, everywhere: pd.DataFrame, city: str) -> Iterator[str]:
    """Yield what the user should know of a brief.

    `everywhere` holds the filtered reports, before the choice of a `city`.
    """
    summary = disclosure.summary
    if any(place.city for place in summary.places):
        yield "This brief covers several cities. Choose one for a closer map and fairer totals."
    days = pd.Series([place.days for place in summary.places if place.cell], dtype=int)
    if len(days) and (missing := coverage.missing_from_the_list(everywhere, city, days)):
        yield f"{missing} Put it on the map under Your data."


def reviews_needed(disclosure: Disclosure) -> str:
    """Say how far the reports that are kept out of the places bear on the list; "" if they do not."""
    if disclosure.kept_out.isin([private.UNREAD, private.UNPROVEN]).mean() > 0.5:
        return (
            "The model could not check most of these stories for homes and relatives, so they count towards no place."
        )
    deciding = len(disclosure.deciding)
    reports = count(deciding)
    return f"The order of places differs from the Map's, because of {reports} that might concern a home." * bool(
        deciding
    )


def about_name(typed: Typed) -> str:
    """Say whose a name is, and what the brief does until it is approved."""
    people = "1 person" if typed.people == 1 else f"{typed.people:,} people"
    meanwhile = {"place": "listed without a name", "city": "not named", "category": "left out"}[typed.of]
    return (
        f"A {typed.of}, given by {people}; now {f'called “{isolated(typed.instead)}”' if typed.instead else meanwhile}"
    )


def about_earlier(disclosure: Disclosure) -> str:
    """Say what follows from the briefs that have counted some of the same reports; "" if none has."""
    if not disclosure.earlier:
        return ""
    last = named(disclosure.earlier[-1])
    if disclosure.repeats_earlier:
        return (
            f"This brief is too close to an earlier one, such as {last}: a reader of both could work out a few "
            "people's reports. Print that one again, wait for more reports, or choose other months."
        )
    return (
        f"Some of these reports were counted in {last}. Any figure that could be subtracted from its own is withheld."
    )


def named(brief: Issued) -> str:
    """Name an issued brief within a sentence."""
    day = date.fromisoformat(brief.day)
    return f"“{isolated(brief.title)}” of {day.day} {day:%B %Y}"


def fresh_start(disclosure: Disclosure) -> date | None:
    """Give the month from which a brief would overlap no earlier one, if it would have enough reports."""
    month = month_after(disclosure.earlier)
    later = month and disclosure.figures.size(disclosure.figures.rows[col.DATE] >= pd.Timestamp(month))
    return month if later and later >= disclosure.summary.minimum else None


def withheld(disclosure: Disclosure) -> list[str]:
    """Say what a brief leaves out, with no text from the file."""
    summary, refused, kept_out = disclosure.summary, disclosure.refused, disclosure.kept_out
    if summary.reports is None:
        people = disclosure.figures.size(disclosure.figures.everyone)
        return [f"Every figure: the brief needs reports from {summary.minimum} people, and there are {people:,}."]
    small = sum(int(figure.reports) < summary.minimum for figure in refused)
    reasons = kept_out[kept_out != ""].map(REASON_NAMES).value_counts()
    counted = {f"Reports kept out of the places ({why})": number for why, number in reasons.items()} | {
        "Reports with no location, or too few others near them": disclosure.unlisted,
        "Further reports by people who are counted once": len(disclosure.figures.rows) - summary.reports,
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
    words = Words(summary)
    names = {"": ""} | {place.key: words.name(place) for place in summary.places}
    rows = []
    for figure in refused:
        traits = traits_in_words(words, figure)
        category = figure.category and words.category(figure.category)
        parts = (names.get(figure.place, "a place"), category, traits["weekdays"], traits["time"], traits["value"])
        rows.append((", ".join(filter(None, parts)), figure.reports))
    return pd.DataFrame(rows, columns=["Figure", "People"]).drop_duplicates()
