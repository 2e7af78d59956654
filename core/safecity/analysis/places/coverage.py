"""What a ranking rests on: how old the reports are, how many come from campaigns, and how many the list holds."""

from dataclasses import dataclass

import pandas as pd

from safecity.analysis.places.place import Places
from safecity.analysis.share_wording import share_in_words
from safecity.analysis.shares import Share, share_of_all
from safecity.phrases import count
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

    def sentences(self, today: pd.Timestamp) -> list[str]:
        """Say what the ranking rests on."""
        said = []
        if self.listed_places:
            listed = f"{self.listed_places} listed places hold" if self.listed_places > 1 else "listed place holds"
            said.append(f"The {listed} {share_in_words(self.listed)}.")
        off_map = {"known only by a city or a name": self.city_only, "with no place": self.unplaced}
        if reasons := [f"{count:,} {reason}" for reason, count in off_map.items() if count]:
            said.append(f"Not on the map: {' and '.join(reasons)}.")
        if self.dates:
            first, middle, last = self.dates
            said.append(
                f"Dates run from about {first:%B %Y} to {last:%B %Y}: the newest is {_age(last, today)} old, and half "
                f"are at least {_age(middle, today)} old."
            )
        if self.undated.part:
            said.append(f"No date can be trusted in {share_in_words(self.undated)}.")
        if self.campaign.part:
            said.append(f"Campaign days brought {share_in_words(self.campaign)}. {CAMPAIGN_DAYS}")
        elif self.dates:
            said.append("None come from workshops or drives, which bring many reports on one day.")
        if self.doubtful_hours:
            said.append(f"The clock time of {count(self.doubtful_hours)} is in doubt, and makes no peak hour.")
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


def _age(date: pd.Timestamp, today: pd.Timestamp) -> str:
    """
    >>> [_age(pd.Timestamp(day), pd.Timestamp("2025-06-30")) for day in ("2025-06-29", "2025-01-15", "2017-01-01")]
    ['1 day', '5 months', '8 years']
    """
    days = max((today - date).days, 0)
    number, unit = (days, "day") if days < 61 else (days // 30, "month") if days < 730 else (days // 365, "year")
    return count(number, unit)


def missing_from_the_list(rows: pd.DataFrame, city: str, listed_days: "pd.Series[int]") -> str:
    """Name the busiest place without a point, if it was reported on more days than the fifth that is listed.

    With a `city`, the places of reports that name no city are looked at too.
    """
    named = rows[(rows[col.PLACE_NAME] != "") & (rows[col.CITY].isin([city, ""]) | (not city))]
    days = (
        named[named.groupby(col.PLACE_NAME)[col.LATITUDE].transform("count") == 0]
        .groupby(col.PLACE_NAME)[col.DAY]
        .nunique()
    )
    if days.empty or days.max() <= max(listed_days.head(5).min() if len(listed_days) >= 5 else 0, 2):
        return ""
    return f"{days.idxmax()}, reported on {count(days.max(), 'day')}, has no point and so is not in the list of places."
