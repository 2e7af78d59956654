"""Which figures a brief asks for, and in what order. Earlier ones can crowd out later ones, so the most useful lead."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.days import mostly_dated
from safecity.analysis.discoveries import FELL
from safecity.analysis.filters import Filters
from safecity.analysis.patterns import contrasts
from safecity.analysis.patterns.advice import Advice, advise
from safecity.analysis.places import evidence
from safecity.analysis.places.peaks import find_peaks
from safecity.analysis.view import answers_for, has
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.circumstances import NIGHT
from safecity.reports.sources import MODEL
from safecity.sharing.contents import CIRCUMSTANCES, MOST_COLUMNS, MOST_REQUESTS, TIMES
from safecity.sharing.figures import Figures, Flags
from safecity.sharing.shown_places import Ground, ShownPlaces
from safecity.sharing.summary import (
    ALL_DAYS,
    ANY_TIME,
    CAMPAIGN,
    KEPT_OUT,
    LEADING,
    MANY,
    MOST,
    PREDICTED,
    SOME,
    UNANSWERED,
    UNPLACED,
    UNTIMED,
    WITHHELD,
    Figure,
    Place,
)
from safecity.sharing.time_grid import TimeGrid, bears_hours

ASPECTS = (col.PLACE_TYPE, col.HARASSER_ROLE, col.HARASSER_NUMBER)
_CATEGORIES, _READINGS, _CATEGORIES_A_PLACE, _VALUES, _ANSWERS, _FINDINGS = 11, 3, 2, 5, 4, 2
_WHOLE_LINES_FOR_COLUMNS = 4
"""The user's own columns take the room of so many categories."""


@dataclass(eq=False)
class Tables:
    """The questions of one brief."""

    figures: Figures
    ground: Ground
    shown: ShownPlaces
    filters: Filters
    categories: Categories
    named: Categories
    """Those that the brief may name."""
    findings: dict[str, Figure] = field(default_factory=dict)
    suggestions: list[str] = field(default_factory=list)
    _listed: dict[str, str] = field(default_factory=dict)
    """The names of the listed places, by key."""

    def ask_for_all(self, grid: TimeGrid) -> list[Place]:
        """Put every figure to the gate, and give the places that it lets be shown."""
        figures, rows, contents = self.figures, self.figures.rows, self.ground.contents
        places = self._places()
        self._listed = {place.key: place.name for place in places[: contents.places]}
        leading = self.filters.telling(self.named.leading)
        room = _CATEGORIES - _WHOLE_LINES_FOR_COLUMNS * bool(contents.columns)
        figures.tally("categories", "category", {name: has(rows, name) for name in leading}, room)
        self._answered(leading)
        if TIMES not in contents.without_parts:
            self._times(grid)
        self._method(bool(places))
        # What a filter forces on every report is no finding.
        if TIMES not in contents.without_parts and bears_hours(rows) and not self.filters.times:
            self._place_times()
        self._place_categories(leading)
        for aspect in ASPECTS if CIRCUMSTANCES not in contents.without_parts else ():
            if len(self.filters.values_of(aspect)) != 1:
                values = [value for value in rows[aspect].unique() if value not in ("", "other")]
                figures.tally(
                    "circumstances", "value", {each: rows[aspect] == each for each in values}, _VALUES, aspect=aspect
                )
        for header in [each for each in contents.columns if col.extra(each) in rows][:MOST_COLUMNS]:
            answers = rows[col.extra(header)]
            commonest = answers[answers != ""].value_counts().index[: 2 * _ANSWERS]
            figures.tally("columns", "value", {each: answers == each for each in commonest}, _ANSWERS, aspect=header)
        self._place_findings(leading)
        if CIRCUMSTANCES not in contents.without_parts:
            self._category_findings()
        self._requests()
        self._lesser_categories(room)
        return places

    def _places(self) -> list[Place]:
        figures, by_days = self.figures, mostly_dated(self.ground.rows)
        places: list[Place] = []
        previous = np.inf
        for key, place in zip(self.shown.table.index, self.shown.table.to_dict("records"), strict=True):
            here = figures.rows.index.isin(self.shown.keys.index[self.shown.keys == key])
            # A place keeps its rank without its count, unless the counts on either side would tell it.
            nameable = len(places) < self.ground.contents.places and (by_days or place["reports"] < previous)
            if amount := figures.ask("places", here, WITHHELD if nameable else "", place=key):
                days = 0 if amount == WITHHELD else int(place["days"] - place["days"] % figures.minimum)
                facts = {name: place[name] for name in ("name", "city", "cell", "wide", "way", "landmark")}
                places.append(Place(key, reports=amount, days=days, **facts))
                figures.at[key], previous = here, place["reports"]
        return places

    def _answered(self, categories: list[str]) -> None:
        """What the leading categories' shares are out of, and how many reports have no answer for any category."""
        known = answers_for(self.figures.rows, categories).notna()
        if categories and not known.any(axis="columns").all():
            self.figures.share(~known.any(axis="columns"), UNANSWERED)
        for figure in [each for each in self.figures.given if each.table == "categories"][:LEADING]:
            if not known[figure.category].all():
                self.figures.ask("answered", known[figure.category], WITHHELD, category=figure.category)

    def _times(self, grid: TimeGrid) -> None:
        figures, in_band = self.figures, {band: (grid.band == band).to_numpy() for band in grid.bands}
        if ANY_TIME not in grid.bands:
            figures.tally("times", "time", in_band, weekdays=ALL_DAYS)
            shown = [figure for figure in figures.given if figure.table == "times"]
            if all(figure.reports != MOST for figure in shown):
                figures.ask("method", ~grid.band.isin([figure.time for figure in shown]), value=UNTIMED)
        on_day = {day: (grid.weekday == day).to_numpy() for day in grid.weekdays}
        cells = [(band, day, in_band[band] & on_day[day]) for band in grid.bands for day in grid.weekdays]
        for band, day, members in sorted(cells, key=lambda cell: -cell[2].sum()):
            figures.ask("times", members, time=band, weekdays=day)

    def _method(self, has_places: bool) -> None:
        figures, rows = self.figures, self.figures.rows
        counted = self.named.where(lambda each: not each.is_apart or each.name in self.filters.categories)
        predicted = [(has(rows, name) & (rows[col.by(name)] == MODEL)).to_numpy() for name in counted]
        figures.share(np.any([~figures.everyone, *predicted], axis=0), PREDICTED)
        figures.share(rows[col.CAMPAIGN], CAMPAIGN)
        public = rows.index.isin(self.ground.rows.index)
        figures.share(~public, KEPT_OUT)
        if has_places:
            figures.share(public & ~rows.index.isin(self.shown.keys.index), UNPLACED)

    def _place_times(self) -> None:
        figures, rows = self.figures, self.figures.rows
        for key in self._listed:
            here = rows[figures.at[key]]
            peak = find_peaks(here, pd.Series(0, here.index)).get(0)
            if not peak or not bears_hours(here):
                continue
            if peak.stretches:
                members = rows[col.HOUR].isin([hour % 24 for each in peak.stretches for hour in each]).to_numpy(bool)
            else:
                members = (rows[col.DAYPART] == peak.daypart).to_numpy(bool)
            # The hours are what a reader came for. These words say no more of their count than that it is not small.
            inside, whole = figures.size(figures.at[key] & members), figures.size(figures.at[key])
            word = (
                "" if inside < figures.minimum or whole < 2 * figures.minimum else MOST if 2 * inside > whole else MANY
            )
            traits = {"place": key, "time": peak.daypart, "hours": peak.stretches}
            figures.ask("place_times", figures.at[key] & members, word, **traits)

    def _place_categories(self, categories: list[str]) -> None:
        figures, of_category = self.figures, {name: has(self.figures.rows, name).to_numpy() for name in categories}
        for key in self._listed:
            groups = {name: members & figures.at[key] for name, members in of_category.items()}
            for name in figures.largest_first(groups)[:_CATEGORIES_A_PLACE]:
                word = figures.most_at(key, of_category[name], list(self._listed)) or figures.many(groups[name])
                # A lesser category must not pass for the commonest.
                if not figures.ask("place_categories", groups[name], word, place=key, category=name):
                    break

    def _finding(self, members: Flags, **traits: Any) -> bool:
        """Offer a finding, and ask for it unless she has left it out. Tell whether it was offered."""
        figure = Figure("findings", self.figures.size(members), **traits)
        key = "|".join([self._listed.get(figure.place, ""), figure.category, figure.time, figure.trend, figure.value])
        is_left_out = key in self.ground.contents.without_findings
        if is_offered := bool(is_left_out or self.figures.ask("findings", members, **traits)):
            self.findings[key] = replace(figure, reports=SOME)
        return is_offered

    def _place_findings(self, categories: list[str]) -> None:
        if not self._listed:
            return
        rows, stated = self.figures.rows, 0
        found = evidence.weigh_evidence(self.ground.rows, self.shown.keys, categories).findings
        for test in found[found["place"].isin(list(self._listed))].itertuples():
            question, key = str(test.question), str(test.place)
            if question == evidence.TREND:
                if not self.ground.contents.trends:
                    continue
                # Whole months, like every date here.
                month = pd.Timestamp(str(test.split)).replace(day=1)
                members = rows[col.DATE] < month if test.verdict == FELL else rows[col.DATE] >= month
                traits: dict[str, Any] = {"trend": test.verdict, "month": month.date()}
            elif question == NIGHT:
                if not bears_hours(rows) or TIMES in self.ground.contents.without_parts:
                    continue
                members, traits = rows[col.DAYPART] == NIGHT, {"time": NIGHT}
            else:
                members, traits = has(rows, question), {"category": question}
            stated += self._finding(self.figures.at[key] & members.to_numpy(), place=key, **traits)
            if stated == _FINDINGS:
                return

    def _category_findings(self) -> None:
        rows, stated = self.figures.rows, set()
        found = contrasts.findings(contrasts.compare_categories(rows, self.categories))
        aspects = [*ASPECTS, col.DAYPART] if bears_hours(rows) else list(ASPECTS)
        # A search for "bus" would be found to happen on public transport, since both are read from the same words.
        named = self.named.leading.where(lambda each: not each.search)
        for test in found[found["aspect"].isin(aspects) & found["category"].isin(list(named))].itertuples():
            name, aspect, value = str(test.category), str(test.aspect), str(test.value)
            members = has(rows, name).to_numpy()
            traits = {"category": name, "aspect": aspect}
            if name not in stated and self._finding(
                members & (rows[aspect] == value).to_numpy(), value=value, **traits
            ):
                stated.add(name)
                if self.figures.given[-1].table == "findings" and self.figures.given[-1].category == name:
                    self.figures.ask("answered", members & (rows[aspect] != "").to_numpy(), "", **traits)
            if len(stated) == _FINDINGS:
                return

    def _requests(self) -> None:
        figures, rows = self.figures, self.figures.rows
        supported = {
            each.request.key: each
            for each in advise(rows, figures.minimum)
            if figures.size(rows.index.isin(each.rows)) >= figures.minimum
        }
        self.suggestions, wanted = list(supported), self.ground.contents.requests
        for key in self.suggestions[:MOST_REQUESTS] if wanted is None else dict.fromkeys(wanted):
            if key in supported:
                self._request(supported[key])

    def _request(self, advice: Advice) -> None:
        """A request stands even where its count cannot, and begins at the listed place that has most days of it."""
        figures, rows, key = self.figures, self.figures.rows, advice.request.key
        members = rows.index.isin(advice.rows)
        figures.ask(
            "requests", members, figures.most(members, figures.everyone) or figures.many(members) or SOME, request=key
        )
        starts = [place for place in self._listed if figures.size(figures.at[place] & members) >= figures.minimum]
        if starts and not advice.request.private:
            first = max(starts, key=lambda place: rows.loc[figures.at[place] & members, col.DAY].nunique(dropna=False))
            figures.ask("requests", figures.at[first] & members, SOME, place=first, request=key)

    def _lesser_categories(self, room: int) -> None:
        """Her vague categories end the chart where it has room, and those that only the model reads stand under it."""
        figures, rows = self.figures, self.figures.rows
        room -= sum(figure.table == "categories" for figure in figures.given)
        vague = self.filters.telling(self.named.where(lambda each: each.is_vague and not each.is_apart))
        apart = self.filters.telling(self.named.where(lambda each: each.is_apart))
        figures.tally("categories", "category", {name: has(rows, name) for name in vague}, room)
        figures.tally("readings", "category", {name: has(rows, name) for name in apart}, _READINGS)
