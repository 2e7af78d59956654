"""Recurring patterns in sentences. None says that one person is behind a group."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from safecity.analysis.overview import most_common
from safecity.analysis.patterns.descriptions import BROAD_DESCRIPTIONS
from safecity.analysis.patterns.plates import PlateLead
from safecity.analysis.patterns.recurring import MIN_DAYS, Pattern
from safecity.analysis.places.place import Places, in_its_city
from safecity.analysis.view import has
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import in_a_row, report_count, sentences
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.display_names import answer_name


def title(pattern: Pattern, categories: Categories, place: str = "") -> Message:
    """Name a group by its category, place and description. It speaks of stories, since the harassers may differ."""
    subject = in_a_row([categories.marked(pattern.category), place], " · ")
    # Translators: {subject} is a category and perhaps a place. {description} is such as "a taxi driver".
    return msg("{subject}. Described in each story: {description}", subject=subject, description=pattern.description)


def in_common(members: pd.DataFrame, descriptions: pd.Series, categories: Categories) -> dict[str, int]:
    """Count the descriptions, categories, places and times that half of a group's reports share, commonest first."""
    counts = Counter[str](descriptions[descriptions.index.isin(members.index)])
    # "A two-wheeler" adds nothing where all of those reports say "a red two-wheeler".
    counts -= Counter({a: n for a, n in counts.items() for b, m in counts.items() if m == n and b.startswith(f"{a} (")})
    counts.update({categories.in_words(name): int(has(members, name).sum()) for name in categories})
    for column in (col.PLACE_TYPE, col.DAYPART, col.WEEKDAY):
        counts.update(
            {answer_name(str(each)): n for each, n in most_common(members, column).items() if each != "other"}
        )
    return {words: n for words, n in counts.most_common() if n >= max(len(members) / 2, MIN_DAYS)}


def where(pattern: Pattern, places: Places) -> Message:
    """Name a group's place and city."""
    return in_its_city(places.name(pattern.place), places.table["city"][pattern.place])


def headline(
    patterns: Sequence[Pattern],
    rows: pd.DataFrame,
    places: Places,
    descriptions: pd.Series,
    plates: Sequence[PlateLead] = (),
) -> tuple[Message, Message]:
    """Say whether anything recurs, and then what that rests on."""
    usable = rows.index.isin(places.labels.index) & rows[col.DAY].notna()
    described = int((usable & rows.index.isin(descriptions.index)).sum())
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
    dates = members[col.DATE].dropna()
    expected = round(pattern.expected_days)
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
    if pattern.description in BROAD_DESCRIPTIONS.values():
        said.append(msg("Only the number and age are alike, so the stories may describe different people."))
    if len(dates) < len(members):
        said.append(msg("Some have only the day on which they were entered, so they may tell of the same day."))
    return sentences(*said)


def plate_weight(members: pd.DataFrame) -> Message:
    """Say how many reports name a plate, and whether they are known to tell of different days."""
    dates = members[col.DATE].dropna()
    reports = report_count(len(members))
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
