"""When reports happened, as far as their clocks and their own words can be trusted."""

import numpy as np
import pandas as pd

from safecity.analysis.intervals import wilson
from safecity.reports.circumstances import DAY, NIGHT
from safecity.reports.dataset import Edits
from safecity.reports.quality import Finding

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
BANDS = {"Morning (5-12)": 5, "Afternoon (12-17)": 12, "Evening (17-21)": 17, "Night (21-5)": 21}
"""Each band of the clock, and the hour at which it starts."""
DAYPARTS = (DAY, NIGHT)
DAY_STARTS, EVENING_STARTS = 5, 17
CLOCK, TEXT = "clock", "read from the text"

# Where clocks are the incident's own, about seven in ten night stories carry a night clock; where they are the
# typist's, about three.
TRUSTED_AGREEMENT = 0.6
MIN_NIGHT_STORIES = MIN_SMALL_HOURS = 10
CLOCKS, LOST_PM = "clocks", "lost-pm"
_OUTCOMES = {
    CLOCKS: "left without a clock time, as their city's clocks disagree with what its stories say",
    LOST_PM: "left without a clock time, as an early-morning hour may mean the afternoon",
}


def add_times(table: pd.DataFrame, entered: "pd.Series[int]", edits: Edits) -> tuple[pd.DataFrame, list[Finding]]:
    """Add `hour` and `band` from trusted clocks, `weekday`, and `daypart` with its source in `by_daypart`.

    `lost_pm` marks clocks that were dropped as ambiguous. `entered` is each clock as the file has it.
    """
    disagreeing = _disagreeing_clocks(table, entered, edits)
    time = table["time"].mask(_upheld(disagreeing, table.index))
    without_pm = _clocks_without_pm(time, table, edits)
    lost_pm = _upheld(without_pm, table.index)
    time = time.mask(lost_pm)
    hour = time // 60
    clocked, hours = hour.notna().to_numpy(), hour.fillna(0).to_numpy(int)
    told = table["time_of_day"].isin(DAYPARTS).to_numpy()
    bands = np.array(list(BANDS))[np.searchsorted(list(BANDS.values()), hours, side="right") - 1]
    from_clock = np.where(_is_night(hours), NIGHT, DAY)
    return table.assign(
        time=time,
        hour=hour,
        band=np.where(clocked, bands, ""),
        weekday=table["date"].dt.day_name().fillna(""),
        daypart=np.select([clocked, told], [from_clock, table["time_of_day"].to_numpy(str)], ""),
        by_daypart=np.select([clocked, told], [CLOCK, TEXT], ""),
        lost_pm=lost_pm,
    ), disagreeing + without_pm


def _upheld(findings: list[Finding], rows: pd.Index) -> np.ndarray:
    return rows.isin([row for finding in findings if not finding.overruled for row in finding.rows])


def _clocks_without_pm(time: "pd.Series[int]", table: pd.DataFrame, edits: Edits) -> list[Finding]:
    """Streets are busier from 21:00 to 01:00 than from 01:00 to 05:00; a city with the reverse lost its "pm"."""
    hours = time.astype(float) // 60
    sums = pd.DataFrame({"small": hours.between(1, 4), "late": (hours >= 21) | (hours == 0)})[table["counted"]]
    findings = []
    for city, small, late in sums.groupby(table["city"]).sum().itertuples():
        if small > late and small >= MIN_SMALL_HOURS:
            key, rows = f"{LOST_PM}:{city}", table.index[(table["city"] == city) & hours.between(1, 6)]
            detail = (
                f"In {city or 'reports with no city'}, {small} reports are timed from 01:00 to 05:00 and only {late} "
                "from 21:00 to 01:00, so times from 01:00 to 06:59 may mean the afternoon."
            )
            findings.append(
                Finding(
                    key,
                    LOST_PM,
                    "Times that may lack their pm",
                    _OUTCOMES[LOST_PM],
                    detail,
                    rows,
                    key in edits.overruled,
                )
            )
    return findings


def _is_night(hour: np.ndarray) -> np.ndarray:
    return (hour >= EVENING_STARTS) | (hour < DAY_STARTS)


def _disagreeing_clocks(table: pd.DataFrame, entered: "pd.Series[int]", edits: Edits) -> list[Finding]:
    """Once a city's clocks are known to be wrong, those that passed the other checks must prove themselves."""
    witnesses = table[table["counted"] & (table["time_of_day"] == NIGHT)]
    before, after = (_agreement(clocks, witnesses["city"]) for clocks in (entered, table["time"]))
    findings = []
    for city in before.index:
        kept = after.loc[city]
        proven = wilson(*kept)[0] >= TRUSTED_AGREEMENT
        rows = table.index[(table["city"] == city) & table["time"].notna()] if not proven else []
        if len(rows) and (wrong := [each for each in (kept, before.loc[city]) if _disagree(*each)]):
            key, (agreeing, stories) = f"{CLOCKS}:{city}", wrong[0]
            detail = (
                f"In {city or 'reports with no city'}, only {agreeing} of {stories} stories that speak of the evening "
                "or night carry such a clock time, so the stories' own time of day is used instead of the clocks."
            )
            title = "Clocks that disagree with the stories"
            findings.append(
                Finding(key, CLOCKS, title, _OUTCOMES[CLOCKS], detail, pd.Index(rows), key in edits.overruled)
            )
    return findings


def _agreement(clocks: "pd.Series[int]", cities: "pd.Series[str]") -> pd.DataFrame:
    """By city, how many of the night stories carry a night clock, and how many carry any."""
    hours = clocks.loc[cities.index] // 60
    at_night = hours.notna() & _is_night(hours.fillna(0).to_numpy(int))
    return pd.DataFrame({"agreeing": at_night, "stories": hours.notna()}).groupby(cities).sum()


def _disagree(agreeing: int, stories: int) -> bool:
    return bool(stories >= MIN_NIGHT_STORIES and wilson(agreeing, stories)[1] < TRUSTED_AGREEMENT)


def hour_counts(rows: pd.DataFrame) -> "pd.Series[int]":
    return rows["hour"].value_counts().reindex(range(24), fill_value=0).astype(int)


def weekday_grid(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """Reports by `band` or `daypart` (down) and weekday (across). Those lacking either are not in it."""
    grid = rows.groupby([column, "weekday"]).size().unstack(fill_value=0) if len(rows) else pd.DataFrame()
    return grid.reindex(index=list(BANDS if column == "band" else DAYPARTS), columns=list(WEEKDAYS), fill_value=0)


def finest_times(rows: pd.DataFrame) -> str:
    """`band` where most known times come from clocks, else `daypart`, which the stories' words can fill."""
    return "band" if (rows["by_daypart"] == CLOCK).sum() > (rows["by_daypart"] == TEXT).sum() else "daypart"


def timeline(rows: pd.DataFrame) -> pd.DataFrame:
    """Dated reports a month, empty months included, with those from campaign days apart."""
    dated = rows.loc[rows["date"].notna(), ["date", "campaign"]]
    counts = dated.assign(usual=~dated["campaign"]).resample("MS", on="date").sum()
    return counts[["usual", "campaign"]]
