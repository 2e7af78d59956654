"""Recurring patterns in sentences. None says that one person is behind a group."""

from collections.abc import Callable, Sequence

import pandas as pd

from safecity.analysis.patterns.plates import PlateLead
from safecity.analysis.patterns.recurring import CATEGORY, MIN_DAYS, TRAIT, Pattern
from safecity.analysis.patterns.trait_names import trait_in_words
from safecity.analysis.patterns.traits import BROAD_TRAITS
from safecity.analysis.places.place import Places
from safecity.phrases import count, opening
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.display_names import TIME_NAMES


def title(pattern: Pattern, categories: Categories, place: str = "") -> str:
    """Name a group by its category, any place, and the trait. It speaks of stories, since the harassers may differ."""
    predicted = " (predicted)" * categories[pattern.category].is_apart
    what = f"{opening(categories.in_words(pattern.category))}{predicted}{place and f' at {place}'}"
    return f"{what}: stories that each describe {trait_in_words(pattern.trait)}"


def shared_in_words(shared: "pd.Series[int]", categories: Categories) -> "pd.Series[int]":
    """Give the result of `in_common` under words for a reader."""
    wordings: dict[str, Callable[[str], str]] = {
        TRAIT: trait_in_words,
        CATEGORY: categories.in_words,
        col.PLACE_TYPE: str,
        col.DAYPART: TIME_NAMES.__getitem__,
        col.WEEKDAY: lambda day: f"on a {TIME_NAMES[day]}",
    }
    return shared.set_axis([wordings[what](value) for what, value in shared.index])


def where(pattern: Pattern, places: Places) -> str:
    """Name a group's place and city."""
    return ", ".join(filter(None, (places.table[part][pattern.place] for part in ("place", "city"))))


def headline(
    patterns: Sequence[Pattern],
    rows: pd.DataFrame,
    places: Places,
    traits: "pd.Series[str]",
    plates: Sequence[PlateLead] = (),
) -> tuple[str, str]:
    """Say whether anything recurs, and then what that rests on."""
    usable = rows.index.isin(places.labels.index) & rows[col.DAY].notna()
    described = int((usable & rows.index.isin(traits.index)).sum())
    if strong := [pattern for pattern in patterns if pattern.stands_out]:
        finding = (
            f"{count(len(strong), 'group')} of separate reports {'describe' if len(strong) > 1 else 'describes'} the "
            f"same kind of harasser acting the same way at one place. The clearest is at {where(strong[0], places)}."
        )
    elif plates:
        finding = ""
    elif described >= MIN_DAYS:
        finding = "No group of reports repeats more than chance would explain. That does not show that nothing recurs."
    else:
        finding = f"A pattern needs {MIN_DAYS} reports with a place, a date and a description of the harasser."
    if plates:
        named = f"{count(len(plates), 'number plate')} {'are each' if len(plates) > 1 else 'is'} named"
        finding = f"{named} in more than one report. {finding}".strip()
    dated = f"{usable.sum():,} of {count(len(rows))} have a place and a date"
    return finding, f"{dated}, and {described:,} of those describe the harasser."


def weight(pattern: Pattern, members: pd.DataFrame) -> str:
    """Say how many days a group spans, against what chance would give."""
    dates = members[col.DATE].dropna()
    span = f", dated {dates.min():%d %B %Y} to {dates.max():%d %B %Y}" if dates.nunique() > 1 else ""
    usual = (
        f"about {count(round(pattern.expected_days), 'such day')}" if pattern.expected_days >= 0.5 else "no such day"
    )
    sentences = [
        f"{len(members)} reports on {pattern.days} different days{span}.",
        f"Going by how often the whole city reports this, chance alone would give {usual} here.",
    ]
    if pattern.trait in BROAD_TRAITS:
        sentences.append("Only the number and age are alike, so the stories may well describe different people.")
    if undated := len(members) - len(dates):
        sentences.append(f"For {undated}, only the day of entry is known, so they may tell of the same day.")
    return " ".join(sentences)


def plate_weight(members: pd.DataFrame) -> str:
    """Say how many reports name a plate, and whether they are known to tell of different days."""
    dates = members[col.DATE].dropna()
    if dates.nunique() > 1:
        span = f"from {dates.min():%d %B %Y} to {dates.max():%d %B %Y}"
        return f"{len(members)} reports name it, on {dates.nunique()} different days {span}."
    doubt = f"all dated {dates.min():%d %B %Y}" if len(dates) == len(members) else "and not all have a date"
    return f"{len(members)} reports name it, {doubt}, so they may tell of one incident."
