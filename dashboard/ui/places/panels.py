"""One place in detail, two side by side, and the evidence for all."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from safecity.analysis import overview
from safecity.analysis.discoveries import TOO_FEW
from safecity.analysis.filters import MAX_OPTIONS
from safecity.analysis.places import cells, evidence, wording
from safecity.analysis.places.hotspots import Hotspots
from safecity.analysis.places.place import Places
from safecity.analysis.places.wording import CAVEATS
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.workspace.results import places as results
from ui import controls, state
from ui.components import cards, charts, links, questions, text
from ui.own_data import keeping
from ui.places import mending, own_areas

MAX_FINDINGS, MAX_STORIES = 30, 30


@dataclass(frozen=True, eq=False)
class PlacePanels:
    """The panels under the map, for one ranking."""

    rows: pd.DataFrame
    categories: Categories
    places: Places
    hotspots: Hotspots

    def place(self, label: int) -> None:
        """Draw one place's findings, stories and figures."""
        rows, name = self.places.reports_at(label, self.rows), self._name(label)
        if rows.empty:
            text.heading(name)
            text.small("None of these reports lies in this area.")
            self._mend(label)
            return
        self._introduce(label)
        if len(given := overview.most_common(rows, col.PLACE_NAME, 5)) and list(given.index) != [name]:
            text.small(f"Reporters call it: {text.listing(given)}.")
        self._mend(label)
        questions.about_incidents(rows, "place")
        tests, found = self.hotspots.evidence.tests, self.hotspots.evidence.findings
        self._sentences(found[found["place"] == label], "place")
        if label not in found["place"].to_numpy():
            tested = (tests.loc[tests["place"] == label, "verdict"] != TOO_FEW).any()
            text.line(
                "Its categories, night reports and trend show no clear difference from the rest of the city."
                if tested
                else "There are too few reports to tell whether it differs from the rest of the city."
            )
        self._stories_and_figures(rows, name)

    def cell(self, cell: str, everywhere: pd.DataFrame) -> None:
        """Draw one hexagon's stories and figures."""
        rows = cells.in_cell(everywhere, cell)
        text.heading(f"{text.count(len(rows))} in this hexagon")
        if len(rows):
            text.small(text.listing(overview.most_common(rows, col.PLACE_NAME, 5)))
            self._stories_and_figures(rows, "one hexagon of the map")

    def compare(self, first: int | None) -> None:
        """Draw two places side by side."""
        options = self.hotspots.table.index[:MAX_OPTIONS].tolist()
        if len(options) < 2:
            text.notice("A comparison needs two places with reports.")
            return
        first = first if first in options else options[0]
        boxes = st.columns(2, gap="large")
        with boxes[0]:
            one = controls.select("One place", options, controls.choice(("one place", first), first), self._numbered)
        with boxes[1]:
            others = [each for each in options if each != one]
            other = controls.select("Another", others, controls.choice("another place"), self._numbered)
        labels = self.places.among(self.rows)
        compared = evidence.compare_places(self.rows, labels[labels.isin([one, other])], self.categories)
        # A rise at one place is a fall at the other, and is said once.
        found = compared.findings.drop_duplicates("question")
        for test in found.itertuples():
            self._sentence(test, "compare", self._name(other if test.place == one else one))
        if found.empty:
            tested = compared.tests["p"].notna().any()
            text.line("No difference between them is clear." if tested else "Too few reports to tell them apart.")
        for column, label in zip(st.columns(2, gap="large"), (one, other), strict=True):
            with column:
                self._introduce(label)
                self._figures(self.places.reports_at(label, self.rows), f"compare:{label}")

    def evidence(self) -> None:
        """Draw the findings of all places."""
        tests, found = self.hotspots.evidence.tests, self.hotspots.evidence.findings
        tested = tests.loc[tests["p"].notna(), "place"].nunique()
        untested = len(self.hotspots.table) - tested
        if not tested:
            text.line(f"Too few reports to tell: a place and the rest of its city each need {evidence.MIN_DAYS} days.")
            return
        stands = f"{text.count(len(found), 'difference')} stood out" if len(found) else "No difference stood out"
        text.line(
            f"{stands} at the {text.count(tested, 'place')} with enough days to test."
            + (f" At {text.count(untested, 'other')} there are too few reports to tell." if untested else "")
        )
        self._sentences(found.head(MAX_FINDINGS), "all")
        if len(found) > MAX_FINDINGS:
            text.small(f"These are the surest {MAX_FINDINGS}; a place's own tab shows all of its own.")

    def _mend(self, label: int) -> None:
        if self.places.kind == "areas":
            own_areas.mend(state.get(results.own_areas)[label])
            return
        is_open, section = controls.fold("Rename this place, or join others to it", controls.choice("mending"))
        if is_open:
            with section:
                text.small("This holds on every page, in the brief, and when you add newer reports.")
                mending.rename(self.places, label)
                mending.join(self.places, label)
                keeping.warn_if_unsaved()

    def _name(self, label: int) -> str:
        return str(self.places.table.at[label, "place"])

    def _numbered(self, label: int) -> str:
        return wording.with_rank(self.hotspots.table["rank"][label], self._name(label))

    def _introduce(self, label: int) -> None:
        place = self.hotspots.table.loc[[label]].iloc[0]
        facts = text.count(place["reports"])
        facts += f" on {text.count(place['days'], 'different day')}" if place["days"] else ""
        if sittings := place["days"] - place["dated_days"]:
            facts += f" ({sittings:,} known only as the day of entry)"
        facts += f", dated {period}." if (period := wording.period_in_words(place["first"], place["last"])) else "."
        facts += f" {people}" if (people := wording.people_in_words(place)) else ""
        facts += f" {place['campaign']:,} from campaign days." if place["campaign"] else ""
        facts += f" {place['approximate']:,} placed by name only." if place["approximate"] else ""
        peak, trend = wording.peak_in_words(place["peak"]), wording.VERDICT_NAMES[place["trend"]]
        with st.container(gap="xsmall"):
            text.heading(self._numbered(label))
            text.small(f"{facts} {CAVEATS.get(place['precision'], '')}")
            text.small(f"Usual time: {peak}. Trend against the city: {trend}.")
            if silence := wording.silence_in_words(place["silent_since"]):
                text.notice(silence)

    def _sentences(self, found: pd.DataFrame, key: str) -> None:
        for test in found.itertuples():
            self._sentence(test, key)

    def _sentence(self, test: Any, key: str, *against: str) -> None:
        links.sentence(
            wording.claim_in_words(test, self.categories, self._name(test.place), *against),
            wording.figures_in_words(test),
            partial(evidence.reports_behind, test, self.places.reports_at(test.place, self.rows)),
            f"{key}:{test.place}:{test.question}",
        )

    def _stories_and_figures(self, rows: pd.DataFrame, name: str) -> None:
        stories, figures = st.columns(2, gap="large")
        with stories:
            with st.container(height=520 if len(rows) > 4 else "content", border=False):
                cards.stories(rows.sort_values(col.DATE, ascending=False, kind="stable"), MAX_STORIES)
            links.opener(f"Read and correct all {len(rows):,}", name, lambda: rows, "selected")
        with figures:
            self._figures(rows, "selected")

    def _figures(self, rows: pd.DataFrame, key: str) -> None:
        charts.categories(overview.category_counts(rows, self.categories).query("reports > 0").head(6), f"{key}:forms")
        cards.usual_circumstances(rows)
        charts.hours(rows, f"{key}:hours")
        questions.about_hours(rows, key)
        charts.timeline(rows, f"{key}:timeline", 170)
