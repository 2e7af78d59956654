"""Reports typed in one after another, which carry the typist's clock."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import scipy

from safecity.reports import columns as col
from safecity.reports.quality.doubts import Suspicion
from safecity.reports.quality.rules import CheckRule, first_to_fire
from safecity.reports.quality.story_times import agreement, borne_out, contradicted
from safecity.reports.tallies import commonest, days_of, look_up

_MAX_STEP_MINUTES = 15
_MIN_ROWS = 5
_MIN_ROWS_IF_TYPED = 3
_ROUND_MINUTES = 5
_MIN_UNROUND = 2
_CHANCE = 0.01
"""The greatest chance that a file of true times holds such a run anywhere."""
_USUAL_DAYS = 29
_BUSIEST_HOURS = 6
"""True reports are taken to crowd into no fewer hours of the day than this."""
_NEARBY_ROWS = 30
_WORKING_HOURS = 8 * 60, 19 * 60
_DAY = 24 * 60
_HALF_DAY = 12 * 60


def find(table: pd.DataFrame) -> Iterator[Suspicion]:
    """Suspect each day's rows whose clocks follow one another more closely than chance allows."""
    rows = table[[col.DATE, col.TIME, col.LINE]].dropna(subset=[col.DATE, col.TIME])
    if len(rows) < _MIN_ROWS:
        return
    rows = rows.astype({col.TIME: "int64"}).sort_values(col.LINE, kind="stable")
    # Some platforms export the newest entry first.
    rows = max(rows, rows.iloc[::-1], key=lambda order: _steps(order).between(1, _MAX_STEP_MINUTES).sum())
    linked = _steps(rows).between(0, _MAX_STEP_MINUTES)
    runs = _runs(rows, linked, _MIN_ROWS)
    if runs.empty:
        return
    sitting = _day_of_run(runs[runs["run"].isin(_beyond_chance(runs, rows))])
    if sitting.empty:
        return

    agrees = agreement(table, sitting.index)
    habit = contradicted(agrees)
    if habit:
        # In a file known to be typed in, fainter signs count too, each sign if its own stories say so.
        fainter = pd.concat([_day_of_run(runs), *_fainter_runs(rows, linked)])
        sitting, agrees = _joined(sitting, agrees, fainter, table)
        sitting, agrees = _joined(sitting, agrees, _stragglers(rows, sitting), table)
    votes = agrees.groupby(sitting).agg(["sum", "size"]).reindex(sitting.unique(), fill_value=0)
    confirmed = pd.Series(borne_out(votes["sum"], votes["size"]), votes.index)
    by_day = rows.loc[sitting.index, col.TIME].between(*_WORKING_HOURS).groupby(sitting).mean() >= 0.5
    rules = first_to_fire(
        {
            CheckRule.RUNS_AGAINST_STORIES: habit & ~confirmed,
            CheckRule.RUN_WITH_STORIES: confirmed,
            CheckRule.RUN_BY_NIGHT: ~by_day,
            CheckRule.RUN_BY_DAY: by_day,
        }
    )
    for day, members in days_of(sitting):
        yield Suspicion(f"{day:%Y-%m-%d}", members, rules[day], {"day": day})


def _steps(rows: pd.DataFrame) -> "pd.Series[float]":
    """Give the minutes on the clock since the row before. Typists often set the date and leave the clock."""
    step = rows[col.TIME].diff()
    slipped = (rows[col.TIME] // 60 == 1) & (rows[col.TIME].shift() // 60 == 12)
    return step.mask(slipped, step + _HALF_DAY)


def _runs(rows: pd.DataFrame, linked: "pd.Series[bool]", min_rows: int) -> pd.DataFrame:
    """Give the rows, with their `run`, of chains long enough in which the clock moves on through unround minutes."""
    rows = rows.assign(run=(~linked).cumsum(), step=_steps(rows).where(linked, 0))
    rows = rows[np.bincount(rows["run"])[rows["run"]] >= min_rows]
    minutes = rows.assign(minute=rows[col.TIME] % 60).drop_duplicates(["run", "minute"])
    # People remember round times; a computer's clock shows any minute.
    runs = (minutes["minute"] % _ROUND_MINUTES != 0).groupby(minutes["run"]).agg(["size", "sum"])
    return rows[rows["run"].isin(runs.index[(runs["size"] >= min_rows - 1) & (runs["sum"] >= _MIN_UNROUND)])]


def _beyond_chance(typed: pd.DataFrame, rows: pd.DataFrame) -> "pd.Index[int]":
    """Find the runs that true times would hardly make, in order of arrival or sorted by any column."""
    runs = typed.groupby("run").agg(
        size=("step", "size"), span=("step", "sum"), start=(col.TIME, "first"), dates=(col.DATE, "nunique")
    )
    main_day = commonest(typed, "run", col.DATE).reindex(runs.index)
    before = np.concatenate([[0], np.tile(np.bincount(rows[col.TIME], minlength=_DAY), 3).cumsum()]) / len(rows)
    start = runs["start"].to_numpy() + _DAY
    span = runs["span"].clip(upper=_HALF_DAY).to_numpy(int)
    around = span + 2 * _MAX_STEP_MINUTES + 1
    share_a_minute = (before[start - _MAX_STEP_MINUTES + around] - before[start - _MAX_STEP_MINUTES]) / around
    share_a_minute = share_a_minute.clip(1 / _DAY, 1 / (60 * _BUSIEST_HOURS))

    # On one date, a run is a burst against the days around it.
    usual = rows[col.DATE].value_counts().sort_index().rolling(_USUAL_DAYS, center=True, min_periods=1).median()
    expected = look_up(main_day[col.DATE], usual) * share_a_minute * (span + _MAX_STEP_MINUTES)
    burst = scipy.special.pdtrc(main_day["count"] - 2, expected)
    # Over many dates, each row's clock would have to follow the last by luck, unless the rows are sorted by clock.
    luck = (share_a_minute * _MAX_STEP_MINUTES) ** (runs["dates"] - 1)
    rising = (rows[col.TIME].diff() < 0).cumsum()
    clocks = rows[col.TIME].groupby(rising)
    sorted_by_clock = clocks.transform("max") - clocks.transform("min") >= 60 * _BUSIEST_HOURS
    sorted_by_clock &= clocks.transform("size") > 2 * _MIN_ROWS
    by_sorting = sorted_by_clock.groupby(typed["run"]).any().set_axis(runs.index) & (sorted_by_clock.mean() > 0.5)
    chance = burst.where(main_day["count"] > runs["size"] / 2, luck.mask(by_sorting, 1))
    return runs.index[chance * len(rows) < _CHANCE]


def _day_of_run(typed: pd.DataFrame) -> "pd.Series[pd.Timestamp]":
    return look_up(typed["run"], commonest(typed, "run", col.DATE)[col.DATE])


def _joined(
    sitting: "pd.Series[pd.Timestamp]", agrees: "pd.Series[bool]", more: "pd.Series[pd.Timestamp]", table: pd.DataFrame
) -> tuple["pd.Series[pd.Timestamp]", "pd.Series[bool]"]:
    """Add more rows to the sittings and their stories' votes, if those stories speak against their clocks."""
    more = more[~(more.index.isin(sitting.index) | more.index.duplicated())]
    votes = agreement(table, more.index)
    if contradicted(votes):
        return pd.concat([sitting, more]), pd.concat([agrees, votes])
    return sitting, agrees


def _fainter_runs(rows: pd.DataFrame, linked: "pd.Series[bool]") -> list["pd.Series[pd.Timestamp]"]:
    """Find short runs on one date, and minutes that tick on alone as a typist picks an hour and leaves the rest."""
    same_date = rows[col.DATE] == rows[col.DATE].shift()
    short = _runs(rows, same_date & linked, _MIN_ROWS_IF_TYPED)
    minute_hand = _runs(rows, same_date & (rows[col.TIME].diff() % 60 <= _ROUND_MINUTES), _MIN_ROWS + 1)
    return [_day_of_run(short), _day_of_run(minute_hand)]


def _stragglers(rows: pd.DataFrame, sitting: "pd.Series[pd.Timestamp]") -> "pd.Series[pd.Timestamp]":
    """Find what a pause or a second typist cut off: rows entered beside a run, on its day, at an unround time."""
    order = pd.Series(np.arange(len(rows)), index=rows.index)
    marks = order.where(rows.index.isin(sitting.index)).groupby(rows[col.DATE])
    beside = (order - marks.ffill() <= _NEARBY_ROWS) | (marks.bfill() - order <= _NEARBY_ROWS)
    return rows.loc[beside & rows[col.DATE].isin(sitting.unique()) & (rows[col.TIME] % 30 != 0), col.DATE]
