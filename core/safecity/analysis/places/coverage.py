"""What a ranking rests on, what it leaves out, and the open questions that could change it."""

import numpy as np
import pandas as pd
from babel.dates import format_timedelta

from safecity.analysis.places.hotspots import Hotspots
from safecity.analysis.share_wording import share_in_words
from safecity.analysis.shares import share_of_all
from safecity.analysis.view import View
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import month_and_year, sentences
from safecity.reports import columns as col
from safecity.reports.quality.doubts import ABOUT_HOURS, CheckName, Doubt
from safecity.reports.quality.wording import CAMPAIGN_DAYS

_STRAYS = 0.02
_OF_A_PLACE = 1 / 3


def basis(hotspots: Hotspots, listed: pd.DataFrame, today: pd.Timestamp) -> list[Message]:
    """Say what a ranking rests on. `listed` is the head of its table that is shown."""
    rows = hotspots.rows
    labels = hotspots.places.labels
    said = []
    pointless = rows[col.LATITUDE].isna()
    dates = rows[col.DATE].dropna()
    named = pointless & ((rows[col.CITY] != "") | (rows[col.PLACE_NAME] != ""))
    if len(listed):
        share = share_of_all(rows.index.isin(labels.index[labels.isin(listed.index)]))
        said.append(msg("At the listed places: {share}.", share=share_in_words(share)))
    if named.any():
        said.append(msg("Not on the map, with only a city or a name: {number}.", number=named.sum()))
    if unplaced := pointless.sum() - named.sum():
        said.append(msg("Not on the map, with no place: {number}.", number=unplaced))
    if len(dates):
        first, middle, last = dates.quantile([_STRAYS, 0.5, 1], "lower")
        said.append(
            # Translators: {age} and {middle_age} are such as "5 months".
            msg(
                "Dates run from about {first} to {last}: the newest is {age} old, and half are at least "
                "{middle_age} old.",
                first=month_and_year(first),
                last=month_and_year(last),
                age=_age(last, today),
                middle_age=_age(middle, today),
            )
        )
    if len(dates) < len(rows):
        said.append(msg("With no trusted date: {share}.", share=share_in_words(share_of_all(rows[col.DATE].isna()))))
    if rows[col.CAMPAIGN].any():
        brought = msg("From campaign days: {share}.", share=share_in_words(share_of_all(rows[col.CAMPAIGN])))
        said.append(sentences(brought, CAMPAIGN_DAYS))
    if doubted := rows[col.DOUBTED_TIME].sum():
        said.append(msg("Left out of peak hours, as their time is in doubt: {number}.", number=doubted))
    return said


def _age(date: pd.Timestamp, today: pd.Timestamp) -> Message:
    """Say how long ago a date was, in days, weeks, months or years.

    >>> [_age(pd.Timestamp(day), pd.Timestamp("2025-06-30")) for day in ("2025-06-29", "2025-01-25", "2017-03-01")]
    ['1 day', '5 months', '8 years']
    """
    age = pd.Timedelta(days=max((today - date).days, 0))
    return Message(lambda language: format_timedelta(age, "day", threshold=2, locale=language.locale))


def missing_from_the_list(rows: pd.DataFrame, city: str, listed_days: "pd.Series[int]") -> Message:
    """Name the busiest place without a point, if it was reported on more days than the fifth that is listed.

    With a `city`, the places of reports that name no city are looked at too.
    """
    names = rows[col.PLACE_NAME]
    is_named = (names != "") & (rows[col.CITY].isin([city, ""]) | (not city))
    codes = names.factorize()[0]
    unmapped = is_named & (np.bincount(codes, is_named & rows[col.LATITUDE].notna())[codes] == 0)
    days = rows[col.DAY][unmapped].groupby(names[unmapped]).nunique()
    if days.empty or days.max() <= max(listed_days.head(5).min() if len(listed_days) >= 5 else 0, 2):
        return NOTHING
    return plural(
        "{place}, reported on {count} day, has no point and so is not in the list of places.",
        "{place}, reported on {count} days, has no point and so is not in the list of places.",
        days.max(),
        place=days.idxmax(),
    )


def questions_on(view: View, hotspots: Hotspots, listed: pd.DataFrame) -> list[Doubt]:
    """List the questions whose answer would change a `listed` place or its peak hours, or move points of the map."""
    labels = hotspots.places.among(hotspots.rows)
    ranks = listed.index.get_indexer(pd.Index(labels))
    reports = listed["reports"].to_numpy()

    def matters(doubt: Doubt) -> bool:
        concerned = np.bincount(ranks[labels.index.isin(doubt.rows) & (ranks >= 0)], minlength=len(listed))
        if doubt.check in ABOUT_HOURS:
            return any(peak.held_back for peak in listed["peak"][concerned > 0])
        if doubt.check == CheckName.INCIDENT:
            return bool(concerned.any())
        return doubt.check == CheckName.SWAPPED or bool((concerned >= _OF_A_PLACE * reports).any())

    return list(filter(matters, view.questions(hotspots.rows)))
