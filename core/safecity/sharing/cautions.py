"""What the user should know of a brief before she hands it over. None of it is shared."""

from collections.abc import Iterator

import pandas as pd

from safecity.analysis.filters import unknown_in_words
from safecity.analysis.places import coverage
from safecity.phrases import count, isolated
from safecity.reports import columns as col
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.private import held_back, reviews
from safecity.sharing.private.names import Typed
from safecity.sharing.public.language import without_controls
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import CATEGORY, COLUMN, TIME

REASON_NAMES = {
    held_back.BY_YOU: "marked as private by you",
    held_back.TAGGED: "tagged as in a home or by a relative",
    held_back.HOME: "in a home or by a relative, says the model",
    held_back.ADDRESS: "its place may be a home address",
    held_back.UNREAD: "not checked by the model",
    held_back.UNPROVEN: "in a language in which the model is not proven",
    held_back.UNGUARDED: "its place is in a language whose home addresses are not recognised",
    held_back.LIKELY: "possibly in a home or by a relative, says the model",
}
_MANY_WAITING = 0.2


def cautions(disclosure: Disclosure, words: Words, everywhere: pd.DataFrame, city: str) -> Iterator[str]:
    """Yield what the user should know of a brief.

    `everywhere` holds the filtered reports, before the choice of a `city`.
    """
    summary, found = disclosure.summary, disclosure.found
    if any(place.city for place in summary.places):
        yield "This brief covers several cities. Choose one for a closer map and fairer totals."
    if found and (spots := [place for place in summary.listed if place.cell]):
        days = pd.Series([disclosure.tally.rows.loc[found.at[place.key], col.DAY].nunique() for place in spots])
        if missing := coverage.missing_from_the_list(everywhere, city, days):
            yield f"{missing} Put it on the map under Your data."
    yield from filter(None, [findings_gone(words)])


def findings_gone(words: Words) -> str:
    """Say how many of the findings that she picked no longer hold; "" if all do."""
    gone = len(set(words.cover.findings or ()) - {each.key for each in words.summary.findings})
    return f"These reports no longer bear out {count(gone, 'finding')} that you picked. Pick another." * bool(gone)


def reviews_needed(disclosure: Disclosure) -> str:
    """Say how many reports wait for her review, if they are enough to change the places; "" if they are not."""
    waiting, covered = len(disclosure.waiting), len(disclosure.rows)
    if waiting < max(_MANY_WAITING * covered, disclosure.summary.minimum):
        return _place_held_back(disclosure)
    if disclosure.kept_out.isin([held_back.UNREAD, held_back.UNPROVEN]).mean() > 0.5:
        return "The model could not check most of these stories for homes and relatives, so they count at no place."
    return f"{waiting:,} of these {count(covered)} count at no place, in case they concern a home or a relative."


def _place_held_back(disclosure: Disclosure) -> str:
    """A station called "Mandi House" reads as a home's address, and would drop out of the brief without a word."""
    summary, waiting = disclosure.summary, reviews.clearable(disclosure.waiting, disclosure.kept_out)
    enough = min((place.reports for place in summary.listed), default=summary.minimum)
    if len(waiting) < enough:
        return ""
    most = max(map(len, reviews.by_place(waiting, disclosure.ground.atlas.places()).values()), default=0)
    sentence = f"{count(most)} from one place are not counted there, in case they concern a home or a relative."
    return sentence * (most >= enough)


def about_name(typed: Typed) -> str:
    """Say whose a name is, and what the brief does until it is approved."""
    what = {"place": "A place", "city": "A city", "category": "A category", "answer": "An answer"}[typed.of]
    meanwhile = f"called “{isolated(without_controls(typed.instead))}”" if typed.instead else "left out"
    return f"{what}, given by {count(typed.people, 'person', 'people')}; now {meanwhile}"


def left_out(disclosure: Disclosure) -> list[str]:
    """Say what a brief leaves out, with no text from the file."""
    summary, tally, kept_out = disclosure.summary, disclosure.tally, disclosure.kept_out
    people = tally.size(tally.everyone)
    if summary.reports is None:
        return [f"Every figure: reports from {count(people, 'person', 'people')} are too few."]
    at_places = disclosure.found.at_any(summary.places, tally).sum() if disclosure.found else 0
    reasons = kept_out[kept_out != ""].map(REASON_NAMES).value_counts()
    counted = {f"Reports kept out of the places ({why})": number for why, number in reasons.items()} | {
        "Reports with no place that can be named, or too few others there": len(disclosure.ground.rows) - at_places,
        "Further reports by people who are counted once": len(tally.rows) - people,
    }
    lines = [f"{what}: {number:,}." for what, number in counted.items() if number]
    lines.append(f"Whatever under {summary.minimum} people reported, and by lot some of what just reaches that.")
    if disclosure.unknown:
        lines.append(unknown_in_words(disclosure.unknown))
    if not summary.table(CATEGORY):
        lines.append("No categories are given: too few reports share one that may be printed.")
    if not summary.scope.period:
        lines.append("No dates are given: too few reports have one.")
    if not summary.places:
        lines.append("No places are given. With your wards or the streets, scattered reports can be counted by area.")
    elif not any(place.cell or place.outline for place in summary.places):
        lines.append("There is no map: too few reports have coordinates, so places are listed by name.")
    if not summary.table(TIME):
        lines.append("No hours are given.")
    if disclosure.widened:
        lines.append("The dates were widened to whole months, so that no report can be dated to a day.")
    return lines


def true_counts(disclosure: Disclosure) -> pd.DataFrame:
    """List the counts of the listed places and the charts, as they are printed and as they are."""
    summary, tally, words = disclosure.summary, disclosure.tally, Words(disclosure.summary)
    at = disclosure.found.at if disclosure.found else {}
    rows = [(words.name(place), place.reports, tally.size(at[place.key])) for place in summary.listed]
    for each in disclosure.counted:
        if (figure := each.figure) in summary.figures:
            name = f"{figure.trait.label}: " * (figure.trait.kind == COLUMN) + words.label(figure.trait)
            rows.append((name, figure.reports, tally.size(each.members)))
    return pd.DataFrame(rows, columns=["Figure", "Printed", "People"])
