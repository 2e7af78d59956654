"""Recurring patterns in sentences. None says that one person is behind a group."""

from collections.abc import Callable, Sequence

import pandas as pd

from safecity.analysis.patterns.plates import PlateLead
from safecity.analysis.patterns.recurring import CATEGORY, MIN_DAYS, TRAIT, Pattern
from safecity.analysis.patterns.trait_names import trait_in_words
from safecity.analysis.patterns.traits import BROAD_TRAITS
from safecity.analysis.places.place import Places, in_its_city
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import in_a_row, report_count, sentences
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.display_names import answer_name


def title(pattern: Pattern, categories: Categories, place: str = "") -> Message:
    """Name a group by its category, any place, and the trait. It speaks of stories, since the harassers may differ."""
    subject = in_a_row([categories.marked(pattern.category), place], " · ")
    # Translators: {subject} is a category and perhaps a place. {trait} is such as "a taxi driver".
    return msg("{subject}. Described in each story: {trait}", subject=subject, trait=trait_in_words(pattern.trait))


def shared_in_words(shared: "pd.Series[int]", categories: Categories) -> dict[str, int]:
    """Give the result of `in_common` under words for a reader."""
    wordings: dict[str, Callable[[str], str]] = {TRAIT: trait_in_words, CATEGORY: categories.in_words}
    counts = zip(shared.index, shared, strict=True)
    return {wordings.get(what, answer_name)(value): number for (what, value), number in counts}


def where(pattern: Pattern, places: Places) -> Message:
    """Name a group's place and city."""
    return in_its_city(places.name(pattern.place), places.table["city"][pattern.place])


def headline(
    patterns: Sequence[Pattern],
    rows: pd.DataFrame,
    places: Places,
    traits: "pd.Series[str]",
    plates: Sequence[PlateLead] = (),
) -> tuple[Message, Message]:
    """Say whether anything recurs, and then what that rests on."""
    usable = rows.index.isin(places.labels.index) & rows[col.DAY].notna()
    described = int((usable & rows.index.isin(traits.index)).sum())
    if strong := [pattern for pattern in patterns if pattern.stands_out]:
        groups = plural(
            "{count} group of separate reports describes the same kind of harasser acting the same way at one place.",
            "{count} groups of separate reports describe the same kind of harasser acting the same way at one place.",
            len(strong),
        )
        finding = sentences(groups, msg("The clearest is at {place}.", place=where(strong[0], places)))
    elif plates:
        finding = NOTHING
    elif described >= MIN_DAYS:
        finding = msg("Nothing here repeats more than chance would explain. It may still be happening again.")
    else:
        finding = msg(
            "A pattern needs {reports} with a place, a date and a description of the harasser.",
            reports=report_count(MIN_DAYS),
        )
    named = plural(
        "{count} number plate is named in more than one report.",
        "{count} number plates are each named in more than one report.",
        len(plates),
    )
    basis = msg(
        "Reports with a place, a date and a description of the harasser: {part} of {whole}.",
        part=described,
        whole=len(rows),
    )
    return sentences(named if plates else "", finding), basis


def weight(pattern: Pattern, members: pd.DataFrame) -> Message:
    """Say how many days a group spans, against what chance would give."""
    dates, expected = members[col.DATE].dropna(), round(pattern.expected_days)
    said = [
        _on_days(len(members), pattern.days, dates),
        plural(
            "Chance alone would give about {count} such day here.",
            "Chance alone would give about {count} such days here.",
            expected,
        )
        if expected
        else msg("Chance alone would give no such day here."),
    ]
    if pattern.trait in BROAD_TRAITS:
        said.append(msg("Only the number and age are alike, so the stories may describe different people."))
    if len(dates) < len(members):
        said.append(msg("Some have only the day on which they were entered, so they may tell of the same day."))
    return sentences(*said)


def plate_weight(members: pd.DataFrame) -> Message:
    """Say how many reports name a plate, and whether they are known to tell of different days."""
    dates, reports = members[col.DATE].dropna(), report_count(len(members))
    if dates.nunique() > 1:
        return _on_days(len(members), dates.nunique(), dates)
    if len(dates) == len(members):
        return msg("{reports}, all dated {date}. They may tell of one incident.", reports=reports, date=dates.min())
    return msg("{reports}, not all dated. They may tell of one incident.", reports=reports)


def _on_days(reports: int, days: int, dates: "pd.Series[pd.Timestamp]") -> Message:
    spread = plural(
        "{reports} on {count} day.", "{reports} on {count} different days.", days, reports=report_count(reports)
    )
    if dates.nunique() < 2:
        return spread
    return sentences(spread, msg("From {first} to {last}.", first=dates.min(), last=dates.max()))
