"""What the user should know of a brief before she hands it over. None of it is shared."""

from collections.abc import Iterator

import pandas as pd

from safecity.analysis.filters import unknown_in_words
from safecity.analysis.places import coverage
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import in_a_row, number, sentences
from safecity.reports import columns as col
from safecity.sharing.contents import TypedName
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.private import held_back, reviews
from safecity.sharing.private.places import at_any
from safecity.sharing.private.scope import whole_months
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import CATEGORY, COLUMN, TIME

REASON_NAMES = {
    held_back.BY_YOU: msg("marked as private by you"),
    held_back.TAGGED: msg("tagged as in a home or by a relative"),
    held_back.HOME: msg("predicted to be in a home or by a relative"),
    held_back.ADDRESS: msg("the place may be a home address"),
    held_back.UNREAD: msg("not checked by the model"),
    held_back.UNPROVEN: msg("the model is not proven in this language"),
    held_back.UNGUARDED: msg("home addresses are not recognised in this language"),
    held_back.LIKELY: msg("predicted to be perhaps in a home or by a relative"),
}
_WHAT_IT_NAMES = {"place": msg("Place"), "city": msg("City"), "category": msg("Category"), "answer": msg("Answer")}
_MANY_WAITING = 0.2


def cautions(disclosure: Disclosure, words: Words, everywhere: pd.DataFrame, city: str) -> Iterator[Message]:
    """Yield what the user should know of a brief.

    `everywhere` holds the filtered reports, before the choice of a `city`.
    """
    summary = disclosure.summary
    days = disclosure.tally.rows[col.DAY]
    if any(place.city for place in summary.places):
        yield msg("This brief covers several cities. Choose one for a closer map.")
    spots = [days[site.members].nunique() for site in disclosure.sites[: summary.listed_places] if site.place.cell]
    if spots and (missing := coverage.missing_from_the_list(everywhere, city, pd.Series(spots))):
        yield sentences(missing, msg("Put it on the map under Your data."))
    if gone := findings_gone(words):
        yield gone


def people_counted_once(disclosure: Disclosure) -> Message:
    """Say why a brief's total is under the number of its reports; nothing if nobody sent several."""
    tally = disclosure.tally
    if not (tally.total and tally.repeats):
        return NOTHING
    return msg("Each person counts once, so it gives a total of {number}.", number=tally.total)


def findings_gone(words: Words) -> Message:
    """Say how many of the findings that she picked no longer hold; nothing if all do."""
    if not (gone := len(set(words.cover.findings or ()) - {each.key for each in words.summary.findings})):
        return NOTHING
    return plural(
        "{count} finding that you picked no longer holds. Pick another.",
        "{count} findings that you picked no longer hold. Pick others.",
        gone,
    )


def reviews_needed(disclosure: Disclosure) -> Message:
    """Say how many reports wait for her review, if they are enough to change the places; nothing if they are not."""
    waiting, covered = len(disclosure.waiting), len(disclosure.rows)
    if waiting < max(_MANY_WAITING * covered, disclosure.summary.minimum):
        return _place_held_back(disclosure)
    if disclosure.kept_out.isin([held_back.UNREAD, held_back.UNPROVEN]).mean() > 0.5:
        return msg(
            "The model could not check most of these stories for homes and relatives, so they count at no place."
        )
    return at_no_place(waiting)


def at_no_place(waiting: int) -> Message:
    """Say how many reports wait for her review."""
    return plural(
        "{count} report counts at no place, in case it concerns a home or a relative.",
        "{count} reports count at no place, in case they concern a home or a relative.",
        waiting,
    )


def _place_held_back(disclosure: Disclosure) -> Message:
    """Warn where the held-back reports of one place would list it, as at a station called "Mandi House"."""
    summary = disclosure.summary
    waiting = reviews.clearable(disclosure.waiting)
    enough = min((place.reports for place in summary.listed), default=summary.minimum)
    if len(waiting) < enough:
        return NOTHING
    places = disclosure.pool.atlas.places()
    held = places.labels[places.labels.index.isin(waiting)].value_counts()
    if held.empty or held.iloc[0] < enough:
        return NOTHING
    sentence = plural(
        "{count} report from one place is not counted there, in case it concerns a home or a relative.",
        "{count} reports from one place are not counted there, in case they concern a home or a relative.",
        held.iloc[0],
    )
    return sentences(sentence, msg("The place is “{name}”.", name=places.table["shown"][held.index[0]]))


def about_name(typed: TypedName) -> Message:
    """Say whose a name is, and what the brief does until it is approved."""
    people = plural("given by {count} person", "given by {count} people", typed.people)
    meanwhile = msg("now called “{name}”", name=typed.instead) if typed.instead else msg("now left out")
    return in_a_row([_WHAT_IT_NAMES[typed.of], people, meanwhile])


def left_out(disclosure: Disclosure) -> list[str]:
    """Say what a brief leaves out, with no text from the file."""
    summary = disclosure.summary
    tally = disclosure.tally
    kept_out = disclosure.kept_out
    if summary.reports is None:
        return [msg("No figures are given: too few people reported.")]
    widened = whole_months(disclosure.filters)
    lines: list[str] = [
        msg("Reports kept out of the places ({reason}): {number}.", reason=REASON_NAMES[str(reason)], number=reports)
        for reason, reports in kept_out[kept_out != ""].value_counts().items()
    ]
    if scattered := (kept_out == "").sum() - at_any(tally, disclosure.sites).sum():
        lines.append(msg("Reports whose place has no name or too few reports: {number}.", number=scattered))
    if tally.repeats:
        lines.append(msg("Further reports by people who are counted once: {number}.", number=tally.repeats))
    lines.append(
        msg(
            "Whatever fewer than {minimum} people reported. A count just above that is sometimes left out too.",
            minimum=summary.minimum,
        )
    )
    if unknown := widened.unknown(disclosure.pool.rows):
        lines.append(unknown_in_words(unknown))
    if not summary.table(CATEGORY):
        lines.append(msg("No categories are given: none that may be printed has enough reports."))
    if not summary.scope.period:
        lines.append(msg("No dates are given: too few reports have one."))
    if not summary.places:
        lines.append(msg("No places are given. Add your wards or streets to count reports by area."))
    elif not any(place.has_shape for place in summary.places):
        lines.append(msg("There is no map: too few reports have coordinates."))
    if not summary.table(TIME):
        lines.append(msg("No hours are given."))
    if widened != disclosure.filters:
        lines.append(msg("The dates were widened to whole months, so that no report can be dated to a day."))
    return lines


def true_counts(disclosure: Disclosure) -> list[tuple[Message, Message, Message]]:
    """List the listed places and the charts' figures, each with its count as it is printed and as it is."""
    summary = disclosure.summary
    tally = disclosure.tally
    words = Words(disclosure.summary)
    listed = disclosure.sites[: summary.listed_places]
    rows = [(words.name(place), place.reports, tally.size(members)) for place, members, _ in listed]
    for each in disclosure.counted:
        if (figure := each.figure) in summary.figures:
            header = figure.trait.label if figure.trait.aspect == COLUMN else ""
            rows.append((in_a_row([header, words.label(figure.trait)], ": "), figure.reports, tally.size(each.members)))
    return [(name, number(printed), number(people)) for name, printed, people in rows]
