"""Which reports a brief covers and when they happened, said too coarsely to point at one of them."""

import calendar
from dataclasses import replace
from datetime import date

import pandas as pd

from safecity.analysis.filters import Filters
from safecity.phrases import listed
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.forms import form_in_words
from safecity.reports.quality.cities import AROUND
from safecity.reports.quality.names import is_address

_CITIES_NAMED = 3


def whole_months(filters: Filters) -> Filters:
    """A filter for one day would date every report in the brief, so dates widen to their months."""
    since, until = filters.since, filters.until
    return replace(filters, since=since and since.replace(day=1), until=until and _month_end(until))


def _month_end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def nameable_cities(rows: pd.DataFrame, minimum: int) -> list[str]:
    """Busiest first."""
    counts = rows.loc[rows["city"] != "", "city"].value_counts()
    cities = pd.Series(counts.index[counts >= minimum], dtype="str")
    return cities[~is_address(cities) & ~cities.str.startswith(AROUND)].tolist()


def where_in_words(rows: pd.DataFrame, minimum: int) -> str:
    named = nameable_cities(rows, minimum)[:_CITIES_NAMED]
    # Saying "and elsewhere" for a stray report or two would tell that they exist.
    elsewhere = (~rows["city"].isin([*named, ""])).sum() >= minimum
    return listed([*named, "elsewhere"] if named and elsewhere else named)


def filters_in_words(filters: Filters) -> list[str]:
    """Themes are named from stories and a file's own columns may hold anything, so neither is ever spelled out."""
    parts = [listed([form_in_words(form) for form in filters.forms], "or"), listed(list(filters.times), "or").lower()]
    parts += [f"{word} {day:%B %Y}" for word, day in (("from", filters.since), ("until", filters.until)) if day]
    columns = dict(filters.columns)
    columns.pop("city", None)
    parts.append(listed([f"{day}s" for day in columns.pop("weekday", ())], "or"))
    for name, circumstance in CIRCUMSTANCES.items():
        if values := [value for value in columns.pop(name, ()) if value in circumstance.classes]:
            parts.append(f"{circumstance.label.lower()}: {listed(values, 'or')}")
    if columns or filters.ids is not None:
        parts.append("a selection made by the authors")
    return [part for part in parts if part]


def period_of(rows: pd.DataFrame, minimum: int) -> tuple[str, date | None]:
    """The period in words, and its end. The first and last dates are single reports', so neither month is used."""
    dates = rows["date"].dropna().sort_values()
    if len(dates) < minimum:
        return "", None
    if len(dates) < 4 * minimum:
        first, last = dates.iloc[0].year, dates.iloc[-1].year
        return f"in {first}" if first == last else f"from {first} to {last}", date(last, 12, 31)
    start, end = (f"{dates.iloc[at]:%B %Y}" for at in (max(minimum - 1, len(dates) // 50), -minimum))
    words = f"in {start}" if start == end else f"from {start} to {end}"
    return f"mostly {words}", _month_end(dates.iloc[-minimum].date())
