"""The one step between reports and anything shared.

Nothing is said of a group of reports, even in words, unless the gate would let its exact count through.
"""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import h3
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis import circumstances, evidence
from safecity.analysis.advice import advise
from safecity.analysis.days import mostly_dated
from safecity.analysis.discoveries import FELL
from safecity.analysis.filters import Filters
from safecity.analysis.peaks import find_peaks
from safecity.analysis.times import finest_times
from safecity.analysis.view import MODEL, View, has
from safecity.reports.circumstances import NIGHT
from safecity.sharing import scope
from safecity.sharing.fixed_places import FixedPlaces, fixed_places
from safecity.sharing.gate import MINIMUM, Gate, Members
from safecity.sharing.origin import terms_of
from safecity.sharing.private import reasons_kept_out
from safecity.sharing.summary import (
    ALL_DAYS,
    ANY_TIME,
    CAMPAIGN,
    KEPT_OUT,
    LISTED,
    MANY,
    MOST,
    NONE,
    PREDICTED,
    SOME,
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

ASPECTS = ("place_type", "harasser_role", "harasser_number")
_MAPPED, _FORMS_A_PLACE, _VALUES, _FINDINGS, _REQUESTS = 150, 2, 5, 2, 4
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

    def withheld(self) -> list[str]:
        """In sentences, with no text from the file."""
        minimum = self.summary.minimum
        if self.summary.reports is None:
            return [f"Every figure: the brief needs at least {minimum} reports, and there are {len(self.rows):,}."]
        small = sum(int(figure.reports) < minimum for figure in self.refused)
        reasons = self.kept_out[self.kept_out != ""].value_counts()
        counted = {f"Reports kept out of the places ({why})": number for why, number in reasons.items()} | {
            "Reports with no location, or too few others near them": self.unlisted,
            "Figures left out as too small": small,
            "Figures left out because they might, with the others, single someone out": len(self.refused) - small,
        }
        lines = [f"{what}: {number:,}." for what, number in counted.items() if number]
        if not self.summary.table("forms"):
            lines.append("No forms are given: too few reports have a tag or a story that the model can read.")
        if not self.summary.period:
            lines.append("No dates are given: too few reports have one.")
        if self.summary.places and not self.summary.places[0].cell:
            lines.append("There is no map: too few reports have coordinates, so places are listed by name.")
        if ANY_TIME in self.summary.bands:
            lines.append("No hours are given: too few reports have a time that can be trusted.")
        if self.widened:
            lines.append("The dates were widened to whole months, so that no report can be dated to a day.")
        return lines

    def refused_table(self) -> pd.DataFrame:
        names = {"": ""} | {place.key: self.summary.name_of(place.key) for place in self.summary.places}
        traits = [
            (names.get(each.place, "a place"), each.form.replace("_", " "), each.weekdays, each.time, each.value)
            for each in self.refused
        ]
        what = [", ".join(filter(None, each)) for each in traits]
        return pd.DataFrame({"Figure": what, "Reports": [each.reports for each in self.refused]}).drop_duplicates()


def disclose(view: View, filters: Filters = _NO_FILTERS, minimum: int = MINIMUM) -> Disclosure:
    """The same view, filters and minimum always give the same summary."""
    widened = scope.whole_months(filters)
    rows = widened.apply(view.counted)
    figures, kept_out = _Figures(rows, minimum), reasons_kept_out(view, rows)
    summary = Summary(minimum, terms_of(view.dataset))
    if not figures.ask("total", figures.everyone):
        return Disclosure(summary, rows, kept_out, [], 0, widened != filters)

    # Earlier figures can crowd out later ones, so the most useful come first.
    public = rows[kept_out == ""]
    fixed, grid = fixed_places(public, minimum), finest_grid(rows, minimum)
    by_days = mostly_dated(public)
    places = _places(figures, fixed, by_days, view.edits.brief_names)
    listed = [place.key for place in places[:LISTED] if place.reports != WITHHELD]
    figures.tally("forms", "form", {form: has(rows, form) for form in view.forms})
    _times(figures, grid)
    _method(figures, view.forms, kept_out != "")
    if places:
        figures.share((kept_out == "") & ~rows.index.isin(fixed.keys.index), UNPLACED)
    if bears_hours(rows):
        _place_times(figures, listed)
    _place_forms(figures, listed, view.forms)
    for aspect in ASPECTS:
        values = [value for value in rows[aspect].unique() if value not in ("", "other")]
        figures.tally("circumstances", "value", {each: rows[aspect] == each for each in values}, _VALUES, aspect=aspect)
    _place_findings(figures, public, fixed, listed, view.forms)
    _form_findings(figures, view.forms)
    _requests(figures, listed)

    period, latest = scope.period_of(rows, minimum)
    summary = replace(
        summary, reports=len(rows), where=scope.where_in_words(rows, minimum), scope=scope.filters_in_words(widened),
        period=period, latest=latest, places=places, by_days=by_days, bands=grid.bands, weekdays=grid.weekdays,
        times_from_text=finest_times(rows) != "band", figures=figures.given,
    )  # fmt: skip
    unlisted = len(public) - int(fixed.keys.isin([place.key for place in places]).sum())
    return Disclosure(summary, rows, kept_out, figures.refused, unlisted, widened != filters)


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

    def ask(self, table: Table, members: Members, instead: str = "", **traits: str) -> Amount | None:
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

    def tally(self, table: Table, trait: str, groups: dict[str, Any], limit: int | None = None, **traits: str) -> None:
        for name in _largest_first(groups)[:limit]:
            # Without its large rival, "one harasser" would seem the only answer.
            large = table == "circumstances" and np.sum(groups[name]) >= 2 * self.minimum
            word = self.most(groups[name], self.everyone) or (MANY if large else "")
            self.ask(table, groups[name], word, **{trait: name}, **traits)


def _largest_first(groups: dict[str, Any]) -> list[str]:
    return sorted(groups, key=lambda name: (-np.sum(groups[name]), name))


def _places(figures: _Figures, fixed: FixedPlaces, by_days: bool, renamed: dict[str, str]) -> list[Place]:
    """Ranked by separate days, so that one workshop cannot lead."""
    rows, minimum = figures.rows, figures.minimum
    counts = rows.loc[fixed.keys.index, "day"].groupby(fixed.keys).agg(reports="size", days="nunique")
    order = ["days", "reports"] if by_days else ["reports", "days"]
    ranked = counts[counts["reports"] >= minimum].sort_values(order, ascending=False, kind="stable")
    places: list[Place] = []
    rest, previous, names = figures.everyone, len(rows), Counter[tuple[str, str]]()
    for key, reports, days in ranked.head(_MAPPED).itertuples():
        here = rows.index.isin(fixed.keys.index[fixed.keys == key])
        # A last place that holds nearly all the rest keeps its name, unless its rank would tell its count.
        nameable = figures.most(here, rest) and (by_days or rest.sum() <= previous)
        amount = figures.ask("places", here, WITHHELD if nameable else "", place=key)
        if amount is None:
            continue
        name, city = fixed.names.get(key, ""), fixed.cities.get(key, "")
        names[name, city] += 1
        name = renamed.get(key) or (f"{name} ({names[name, city]})" if name and names[name, city] > 1 else name)
        shown_days = 0 if amount == WITHHELD else days - days % minimum
        places.append(Place(key, name, city, key if h3.is_valid_cell(key) else "", amount, shown_days))
        figures.at[key], rest, previous = here, rest & ~here, reports
    return places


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


def _method(figures: _Figures, forms: list[str], kept_out: Members) -> None:
    rows = figures.rows
    predicted = [(has(rows, form) & (rows[f"by_{form}"] == MODEL)).to_numpy() for form in forms]
    figures.share(np.any([~figures.everyone, *predicted], axis=0), PREDICTED)
    figures.share(rows["campaign"], CAMPAIGN)
    figures.share(kept_out, KEPT_OUT)


def _place_forms(figures: _Figures, listed: list[str], forms: list[str]) -> None:
    of_form = {form: has(figures.rows, form).to_numpy() for form in forms}
    for key in listed:
        here = figures.at[key]
        groups = {form: members & here for form, members in of_form.items()}
        for form in _largest_first(groups)[:_FORMS_A_PLACE]:
            word = figures.most_at(key, of_form[form], listed)
            # A lesser form must not pass for the commonest.
            if not figures.ask("place forms", groups[form], word, place=key, form=form):
                break


def _place_times(figures: _Figures, listed: list[str]) -> None:
    rows = figures.rows
    for key in listed:
        here = rows[figures.at[key]]
        peak = find_peaks(here, pd.Series(0, here.index)).get(0)
        if not peak or not bears_hours(here):
            continue
        if peak.stretches:
            time = " and ".join(f"{each.start}-{each[-1] % 24 + 1}" for each in peak.stretches) + " h"
            members = rows["hour"].isin([hour % 24 for each in peak.stretches for hour in each]).to_numpy(bool)
        else:
            time, members = peak.daypart, (rows["daypart"] == peak.daypart).to_numpy(bool)
        # The hours are what a reader came for. "Many" says no more of their count than that it is not small.
        enough = (figures.at[key] & members).sum() >= figures.minimum and len(here) >= 2 * figures.minimum
        word = figures.most_at(key, members, listed) or (MANY if enough else "")
        figures.ask("place times", figures.at[key] & members, word, place=key, time=time)


def _place_findings(
    figures: _Figures, public: pd.DataFrame, fixed: FixedPlaces, listed: list[str], forms: list[str]
) -> None:
    if not listed:
        return
    rows, stated = figures.rows, 0
    found = evidence.weigh_evidence(public, fixed.keys, forms).findings
    for test in found[found["place"].isin(listed)].itertuples():
        question, key = str(test.question), str(test.place)
        if question == evidence.TREND:
            # Whole months, like every date here.
            month = pd.Timestamp(str(test.split)).replace(day=1)
            side, members = (
                ("before", rows["date"] < month) if test.verdict == FELL else ("from", rows["date"] >= month)
            )
            traits = {"aspect": "date", "value": f"{side} {month:%B %Y}"}
        elif question == NIGHT:
            if not bears_hours(rows):
                continue
            members, traits = rows["daypart"] == NIGHT, {"time": NIGHT}
        else:
            members, traits = has(rows, question), {"form": question}
        says = evidence.finding_in_words(test, figures=False)
        stated += bool(figures.ask("findings", figures.at[key] & members.to_numpy(), place=key, says=says, **traits))
        if stated == _FINDINGS:
            return


def _form_findings(figures: _Figures, forms: list[str]) -> None:
    rows, stated = figures.rows, set()
    found = circumstances.findings(circumstances.compare_forms(rows, forms))
    aspects = [*ASPECTS, "daypart"] if bears_hours(rows) else list(ASPECTS)
    for test in found[found["aspect"].isin(aspects)].itertuples():
        form, aspect, value = str(test.form), str(test.aspect), str(test.value)
        members, says = has(rows, form) & (rows[aspect] == value), circumstances.finding_in_words(test)
        if form not in stated and figures.ask("findings", members, form=form, aspect=aspect, value=value, says=says):
            stated.add(form)
        if len(stated) == _FINDINGS:
            return


def _requests(figures: _Figures, listed: list[str]) -> None:
    rows, stated = figures.rows, 0
    for advice in advise(rows, figures.minimum):
        request, members = advice.request, rows.index.isin(advice.rows)
        traits = {"aspect": request.to, "value": request.because, "says": request.action}
        if not figures.ask("requests", members, figures.most(members, figures.everyone), **traits):
            continue
        if listed and not request.private:
            first = max(listed, key=lambda key: rows.loc[figures.at[key] & members, "day"].nunique(dropna=False))
            figures.ask("requests", figures.at[first] & members, place=first, **traits)
        if (stated := stated + 1) == _REQUESTS:
            return
