"""The one step between reports and anything shared.

Nothing is said of a group of reports, even in words, unless the gate would let its exact count through.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.days import mostly_dated
from safecity.analysis.discoveries import FELL
from safecity.analysis.filters import Filters
from safecity.analysis.patterns import contrasts
from safecity.analysis.patterns.advice import advise
from safecity.analysis.places import evidence
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.peaks import find_peaks
from safecity.analysis.times import finest_times
from safecity.analysis.view import View, answers_for, has
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.circumstances import NIGHT
from safecity.reports.sources import MODEL
from safecity.sharing import scope
from safecity.sharing.gate import MINIMUM, Gate, Members
from safecity.sharing.origin import origins_of
from safecity.sharing.private import reasons_kept_out, to_review
from safecity.sharing.shown_places import ShownPlaces, shown_places
from safecity.sharing.summary import (
    ALL_DAYS,
    ANY_TIME,
    CAMPAIGN,
    KEPT_OUT,
    LEADING,
    LISTED,
    MANY,
    MOST,
    NONE,
    PREDICTED,
    SOME,
    UNANSWERED,
    UNPLACED,
    UNTIMED,
    WITHHELD,
    Amount,
    Figure,
    Place,
    Summary,
    Table,
)
from safecity.sharing.time_grid import TimeGrid, bears_hours, finest_grid

ASPECTS = (col.PLACE_TYPE, col.HARASSER_ROLE, col.HARASSER_NUMBER)
_CATEGORIES, _READINGS, _FORMS_A_PLACE, _VALUES, _FINDINGS, _REQUESTS = 11, 3, 2, 5, 2, 4
_NO_FILTERS = Filters()
Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Disclosure:
    """Only `summary` may be shared. The rest is for the user's own screen."""

    summary: Summary
    rows: pd.DataFrame
    """The reports that the brief covers."""
    kept_out: "pd.Series[str]"
    """Why each of them stays out of place-level figures, or ""."""
    refused: list[Figure]
    """What was asked for and withheld, with its true count."""
    unlisted: int
    """Reports that may count towards a place, but stand in none that is shown."""
    widened: bool
    """Whether the filter's dates were widened to whole months."""
    unknown: dict[str, int]
    """Reports that the filters leave out only for want of a date, a time or a point."""
    shown: ShownPlaces | None = None
    """The Map's places behind the summary's."""
    unapproved: tuple[str, ...] = ()
    """The labels of categories that are large enough to show, and wait for the user to approve their names."""

    @cached_property
    def waiting(self) -> pd.DataFrame:
        """The kept-out reports that the user's review could let count, most useful first."""
        return to_review(self.rows, self.kept_out)


def disclose(
    view: View, filters: Filters = _NO_FILTERS, minimum: int = MINIMUM, atlas: Atlas | None = None
) -> Disclosure:
    """Work out everything that may be shared of some reports.

    `atlas` has the view's places with the user's names for them. The same arguments always give the same summary.
    """
    widened = scope.whole_months(filters)
    rows = widened.apply(view.counted)
    reasons, unknown = reasons_kept_out(view, view.counted), widened.unknown(view.counted)
    figures, kept_out = _Figures(rows, minimum), reasons[rows.index]
    summary = Summary(minimum, origins_of(view))
    if not figures.ask("total", figures.everyone):
        return Disclosure(summary, rows, kept_out, [], 0, widened != filters, unknown)

    # Earlier figures can crowd out later ones, so the most useful come first.
    public = rows[kept_out == ""]
    shown = shown_places(atlas or Atlas(view.counted), view.counted[reasons == ""], public, minimum)
    named = view.categories.where(lambda each: each.may_be_shared)
    grid, categories = finest_grid(rows, minimum), filters.telling(named.leading)
    by_days = mostly_dated(public)
    places = _places(figures, shown, by_days)
    listed = [place.key for place in places[:LISTED] if place.reports != WITHHELD]
    figures.tally("categories", "category", {category: has(rows, category) for category in categories}, _CATEGORIES)
    _answered(figures, categories)
    _times(figures, grid)
    _method(
        figures,
        view.categories.where(lambda each: not each.is_apart or each.name in filters.categories),
        kept_out != "",
    )
    if places:
        figures.share((kept_out == "") & ~rows.index.isin(shown.keys.index), UNPLACED)
    # What a filter forces on every report is no finding.
    if bears_hours(rows) and not filters.times:
        _place_times(figures, listed)
    _place_categories(figures, listed, categories)
    for aspect in (each for each in ASPECTS if len(filters.values_of(each)) != 1):
        values = [value for value in rows[aspect].unique() if value not in ("", "other")]
        # Without its large rival, "one harasser" would seem the only answer.
        groups = {each: rows[aspect] == each for each in values}
        figures.tally("circumstances", "value", groups, _VALUES, name_large=True, aspect=aspect)
    _place_findings(figures, public, shown, listed, categories)
    # A search for "bus" would be found to happen on public transport, since both are read from the same words.
    _category_findings(figures, view.categories, named.leading.where(lambda each: not each.search))
    _requests(figures, listed)
    _lesser_categories(figures, named, filters)

    summary = replace(
        summary, reports=len(rows), scope=scope.scope_of(rows, widened, minimum, named), categories=named,
        places=places, by_days=by_days, bands=grid.bands, weekdays=grid.weekdays,
        times_from_text=finest_times(rows) != col.BAND, figures=figures.given,
    )  # fmt: skip
    unlisted = len(public) - int(shown.keys.isin([place.key for place in places]).sum())
    waiting = view.categories.where(lambda each: not each.may_be_shared and has(rows, each.name).sum() >= minimum)
    unapproved = tuple(map(waiting.label, waiting))
    return Disclosure(
        summary, rows, kept_out, figures.refused, unlisted, widened != filters, unknown, shown, unapproved
    )


class _Figures:
    """The gate, with a record of what it let through and what it refused."""

    def __init__(self, rows: pd.DataFrame, minimum: int) -> None:
        self.rows, self.minimum = rows, minimum
        self.everyone = np.ones(len(rows), bool)
        self.at: dict[str, Flags] = {}
        """The reports of each place that is shown."""
        self.given: list[Figure] = []
        self.refused: list[Figure] = []
        self._gate = Gate(len(rows), minimum)

    def ask(self, table: Table, members: Members, instead: str = "", **traits: Any) -> Amount | None:
        """`instead` is a word that stands in for a refused count."""
        size = int(np.sum(members))
        # What is true of a whole place would be known of anyone who is known to have reported there.
        whole_place = size == np.sum(self.at.get(traits.get("place", ""), 0))
        count = None if whole_place else self._gate.count(members)
        if count is None and size:
            self.refused.append(Figure(table, size, **traits))
        if amount := count or instead or None:
            self.given.append(Figure(table, amount, **traits))
        return amount

    def most(self, part: Members, whole: Flags) -> str:
        """The word for a part that is refused because under the minimum of the whole is left."""
        left = np.sum(whole & ~np.asarray(part, bool))
        return MOST if whole.sum() >= 2 * self.minimum and left < self.minimum else ""

    def most_at(self, key: str, members: Flags, listed: list[str]) -> str:
        """`most` within a place. With few of `members` elsewhere, their total would close the gap that it leaves."""
        elsewhere = members & ~np.any([self.at[each] for each in listed], axis=0)
        return self.most(members & self.at[key], self.at[key]) if elsewhere.sum() >= self.minimum else ""

    def share(self, members: Members, value: str) -> None:
        """A figure that the method cannot do without."""
        size = np.sum(members)
        word = MOST if size > len(self.rows) / 2 >= self.minimum else SOME if size else NONE
        self.ask("method", members, word, value=value)

    def tally(
        self,
        table: Table,
        trait: str,
        groups: dict[str, Any],
        limit: int | None = None,
        *,
        name_large: bool = False,
        **traits: str,
    ) -> None:
        """Ask for each group's count, largest first. With `name_large`, a large one that is refused shows as `MANY`."""
        for name in _largest_first(groups)[:limit]:
            large = name_large and np.sum(groups[name]) >= 2 * self.minimum
            word = self.most(groups[name], self.everyone) or (MANY if large else "")
            self.ask(table, groups[name], word, **{trait: name}, **traits)


def _largest_first(groups: dict[str, Any]) -> list[str]:
    return sorted(groups, key=lambda name: (-np.sum(groups[name]), name))


def _places(figures: _Figures, shown: ShownPlaces, by_days: bool) -> list[Place]:
    rows, minimum = figures.rows, figures.minimum
    places: list[Place] = []
    rest, previous = figures.everyone, len(rows)
    for key, name, city, cell, wide, _, reports, days in shown.table.itertuples():
        here = rows.index.isin(shown.keys.index[shown.keys == key])
        # A last place that holds nearly all the rest keeps its name, unless its rank would tell its count.
        nameable = figures.most(here, rest) and (by_days or rest.sum() <= previous)
        amount = figures.ask("places", here, WITHHELD if nameable else "", place=key)
        if amount is None:
            continue
        shown_days = 0 if amount == WITHHELD else int(days - days % minimum)
        places.append(Place(key, name, city, cell, amount, shown_days, bool(wide)))
        figures.at[key], rest, previous = here, rest & ~here, reports
    return places


def _answered(figures: _Figures, categories: Collection[str]) -> None:
    """What the leading categories' shares are out of, and how many reports have no answer for any category."""
    known = answers_for(figures.rows, categories).notna()
    if categories and not known.any(axis="columns").all():
        figures.share(~known.any(axis="columns"), UNANSWERED)
    for figure in [each for each in figures.given if each.table == "categories"][:LEADING]:
        if not known[figure.category].all():
            figures.ask("answered", known[figure.category], WITHHELD, category=figure.category)


def _times(figures: _Figures, grid: TimeGrid) -> None:
    in_band = {band: (grid.band == band).to_numpy() for band in grid.bands}
    if ANY_TIME not in grid.bands:
        figures.tally("times", "time", in_band, weekdays=ALL_DAYS)
        shown = [figure for figure in figures.given if figure.table == "times"]
        if all(figure.reports != MOST for figure in shown):
            figures.ask("method", ~grid.band.isin([figure.time for figure in shown]), value=UNTIMED)
    on_day = {day: (grid.weekday == day).to_numpy() for day in grid.weekdays}
    cells = [(band, day, in_band[band] & on_day[day]) for band in grid.bands for day in grid.weekdays]
    for band, day, members in sorted(cells, key=lambda cell: -cell[2].sum()):
        figures.ask("times", members, time=band, weekdays=day)


def _method(figures: _Figures, categories: Collection[str], kept_out: Members) -> None:
    rows = figures.rows
    predicted = [(has(rows, category) & (rows[col.by(category)] == MODEL)).to_numpy() for category in categories]
    figures.share(np.any([~figures.everyone, *predicted], axis=0), PREDICTED)
    figures.share(rows[col.CAMPAIGN], CAMPAIGN)
    figures.share(kept_out, KEPT_OUT)


def _lesser_categories(figures: _Figures, named: Categories, filters: Filters) -> None:
    """Her vague categories end the chart where it has room, and those that only the model reads stand under it."""
    room = _CATEGORIES - sum(figure.table == "categories" for figure in figures.given)
    vague, apart = (
        named.where(lambda each: each.is_vague and not each.is_apart),
        named.where(lambda each: each.is_apart),
    )
    figures.tally("categories", "category", {name: has(figures.rows, name) for name in filters.telling(vague)}, room)
    figures.tally("readings", "category", {name: has(figures.rows, name) for name in filters.telling(apart)}, _READINGS)


def _place_categories(figures: _Figures, listed: list[str], categories: Collection[str]) -> None:
    of_category = {category: has(figures.rows, category).to_numpy() for category in categories}
    for key in listed:
        here = figures.at[key]
        groups = {category: members & here for category, members in of_category.items()}
        for category in _largest_first(groups)[:_FORMS_A_PLACE]:
            word = figures.most_at(key, of_category[category], listed)
            # A lesser category must not pass for the commonest.
            if not figures.ask("place_categories", groups[category], word, place=key, category=category):
                break


def _place_times(figures: _Figures, listed: list[str]) -> None:
    rows = figures.rows
    for key in listed:
        here = rows[figures.at[key]]
        peak = find_peaks(here, pd.Series(0, here.index)).get(0)
        if not peak or not bears_hours(here):
            continue
        if peak.stretches:
            members = rows[col.HOUR].isin([hour % 24 for each in peak.stretches for hour in each]).to_numpy(bool)
        else:
            members = (rows[col.DAYPART] == peak.daypart).to_numpy(bool)
        # The hours are what a reader came for. "Many" says no more of their count than that it is not small.
        enough = (figures.at[key] & members).sum() >= figures.minimum and len(here) >= 2 * figures.minimum
        word = figures.most_at(key, members, listed) or (MANY if enough else "")
        figures.ask("place_times", figures.at[key] & members, word, place=key, time=peak.daypart, hours=peak.stretches)


def _place_findings(
    figures: _Figures, public: pd.DataFrame, shown: ShownPlaces, listed: list[str], categories: Collection[str]
) -> None:
    if not listed:
        return
    rows, stated = figures.rows, 0
    found = evidence.weigh_evidence(public, shown.keys, categories).findings
    for test in found[found["place"].isin(listed)].itertuples():
        question, key = str(test.question), str(test.place)
        if question == evidence.TREND:
            # Whole months, like every date here.
            month = pd.Timestamp(str(test.split)).replace(day=1)
            members = rows[col.DATE] < month if test.verdict == FELL else rows[col.DATE] >= month
            traits: dict[str, Any] = {"trend": test.verdict, "month": month.date()}
        elif question == NIGHT:
            if not bears_hours(rows):
                continue
            members, traits = rows[col.DAYPART] == NIGHT, {"time": NIGHT}
        else:
            members, traits = has(rows, question), {"category": question}
        stated += bool(figures.ask("findings", figures.at[key] & members.to_numpy(), place=key, **traits))
        if stated == _FINDINGS:
            return


def _category_findings(figures: _Figures, categories: Collection[str], named: Collection[str]) -> None:
    rows, stated = figures.rows, set()
    found = contrasts.findings(contrasts.compare_categories(rows, categories))
    aspects = [*ASPECTS, col.DAYPART] if bears_hours(rows) else list(ASPECTS)
    for test in found[found["aspect"].isin(aspects) & found["category"].isin(list(named))].itertuples():
        category, aspect, value = str(test.category), str(test.aspect), str(test.value)
        members = has(rows, category) & (rows[aspect] == value)
        if category not in stated and figures.ask("findings", members, category=category, aspect=aspect, value=value):
            stated.add(category)
        if len(stated) == _FINDINGS:
            return


def _requests(figures: _Figures, listed: list[str]) -> None:
    rows, stated = figures.rows, 0
    for advice in advise(rows, figures.minimum):
        request, members = advice.request, rows.index.isin(advice.rows)
        if not figures.ask("requests", members, figures.most(members, figures.everyone), request=request.key):
            continue
        if listed and not request.private:
            first = max(listed, key=lambda key: rows.loc[figures.at[key] & members, col.DAY].nunique(dropna=False))
            figures.ask("requests", figures.at[first] & members, place=first, request=request.key)
        if (stated := stated + 1) == _REQUESTS:
            return
