"""What a ranking rests on: how old the reports are, how many come from campaigns, and how many the list holds."""

from dataclasses import dataclass

import pandas as pd

from safecity.analysis.places.place import Places
from safecity.analysis.places.wording import day_count
from safecity.analysis.share_wording import share_in_words
from safecity.analysis.shares import Share, share_of_all
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import month_and_year, sentences
from safecity.reports import columns as col
from safecity.reports.quality.wording import CAMPAIGN_DAYS

_STRAYS = 0.02


@dataclass(frozen=True)
class Coverage:
    """Counts of what a ranking rests on."""

    listed_places: int
    listed: Share
    city_only: int
    unplaced: int
    campaign: Share
    undated: Share
    doubtful_hours: int
    dates: tuple[pd.Timestamp, ...]
    """The earliest trusted date but for strays, the middle one and the newest; or none."""

    def sentences(self, today: pd.Timestamp) -> list[Message]:
        """Say what the ranking rests on."""
        said = []
        if self.listed_places:
            said.append(msg("At the listed places: {share}.", share=share_in_words(self.listed)))
        if self.city_only:
            said.append(msg("Not on the map, with only a city or a name: {number}.", number=self.city_only))
        if self.unplaced:
            said.append(msg("Not on the map, with no place: {number}.", number=self.unplaced))
        if self.dates:
            first, middle, last = self.dates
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
        if self.undated.part:
            said.append(msg("With no trusted date: {share}.", share=share_in_words(self.undated)))
        if self.campaign.part:
            brought = msg("From campaign days: {share}.", share=share_in_words(self.campaign))
            said.append(sentences(brought, CAMPAIGN_DAYS))
        if self.doubtful_hours:
            said.append(msg("Left out of peak hours, as their time is in doubt: {number}.", number=self.doubtful_hours))
        return said


def measure_coverage(rows: pd.DataFrame, places: Places, listed: pd.DataFrame) -> Coverage:
    """Count what a ranking rests on. `listed` is the head of `Hotspots.table` that is shown."""
    labels = places.among(rows)
    dates, pointless = rows[col.DATE].dropna(), rows[col.LATITUDE].isna()
    named = pointless & ((rows[col.CITY] != "") | (rows[col.PLACE_NAME] != ""))
    return Coverage(
        listed_places=len(listed),
        listed=share_of_all(rows.index.isin(labels.index[labels.isin(listed.index)])),
        city_only=int(named.sum()),
        unplaced=int((pointless & ~named).sum()),
        campaign=share_of_all(rows[col.CAMPAIGN]),
        undated=share_of_all(rows[col.DATE].isna()),
        doubtful_hours=int(rows[col.DOUBTED_TIME].sum()),
        dates=tuple(dates.quantile([_STRAYS, 0.5, 1], "lower")) if len(dates) else (),
    )


def _age(date: pd.Timestamp, today: pd.Timestamp) -> Message:
    """Say how long ago a date was, in days, months or years.

    >>> [_age(pd.Timestamp(day), pd.Timestamp("2025-06-30")) for day in ("2025-06-29", "2025-01-15", "2017-01-01")]
    ['1 day', '5 months', '8 years']
    """
    days = max((today - date).days, 0)
    if days < 61:
        return day_count(days)
    if days < 730:
        return plural("{count} month", "{count} months", days // 30)
    return plural("{count} year", "{count} years", days // 365)


def missing_from_the_list(rows: pd.DataFrame, city: str, listed_days: "pd.Series[int]") -> Message:
    """Name the busiest place without a point, if it was reported on more days than the fifth that is listed.

    With a `city`, the places of reports that name no city are looked at too.
    """
    is_named = (rows[col.PLACE_NAME] != "") & (rows[col.CITY].isin([city, ""]) | (not city))
    named = rows.loc[is_named, [col.PLACE_NAME, col.LATITUDE, col.DAY]]
    days = (
        named[named.groupby(col.PLACE_NAME)[col.LATITUDE].transform("count") == 0]
        .groupby(col.PLACE_NAME)[col.DAY]
        .nunique()
    )
    if days.empty or days.max() <= max(listed_days.head(5).min() if len(listed_days) >= 5 else 0, 2):
        return NOTHING
    return plural(
        "{place}, reported on {count} day, has no point and so is not in the list of places.",
        "{place}, reported on {count} days, has no point and so is not in the list of places.",
        days.max(),
        place=days.idxmax(),
    )
