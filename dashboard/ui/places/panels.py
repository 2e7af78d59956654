"""One place in detail, two side by side, and the evidence for all."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from safecity.analysis import overview
from safecity.analysis.filters import MAX_OPTIONS
from safecity.analysis.places import cells, evidence, wording
from safecity.analysis.places.hotspots import Hotspots, first_places
from safecity.messages import Message, msg, msg_as, plural
from safecity.phrases import in_a_row, listing, report_count, sentences
from safecity.reports import columns as col
from safecity.workspace.results import data
from safecity.workspace.results import places as results
from ui import controls, state
from ui.components import cards, charts, links, questions, text
from ui.own_data import keeping
from ui.places import mending, own_areas

MAX_FINDINGS = 30
MAX_STORIES = 30


def place(hotspots: Hotspots, label: int) -> None:
    """Draw one place's findings, stories and figures."""
    rows = hotspots.places.reports_at(label, hotspots.rows)
    name = hotspots.places.name(label)
    if rows.empty:
        text.heading(name)
        text.small(msg("None of these reports lies in this area."))
        _mend(hotspots, label)
        return
    _introduce(hotspots, label)
    if len(given := overview.most_common(rows, col.PLACE_NAME, 5)) and list(given.index) != [name]:
        text.small(msg("Reporters call it: {names}.", names=listing(given)))
    _mend(hotspots, label)
    questions.about_incidents(rows, "place")
    tests, found = hotspots.evidence.tests, hotspots.evidence.findings
    for test in found[found["place"] == label].itertuples():
        _sentence(hotspots, test, "place")
    if label not in found["place"].to_numpy():
        tested = tests["p"][tests["place"] == label].count()
        text.line(
            msg("It shows no clear difference from the rest of the city.")
            if tested
            else msg("There are too few reports to tell whether it differs from the rest of the city.")
        )
    _stories_and_figures(rows, name)


def cell(cell: str, everywhere: pd.DataFrame) -> None:
    """Draw one hexagon's stories and figures."""
    rows = cells.in_cell(everywhere, cell)
    text.heading(plural("{count} report in this hexagon", "{count} reports in this hexagon", len(rows)))
    if len(rows):
        text.small(listing(overview.most_common(rows, col.PLACE_NAME, 5)))
        _stories_and_figures(rows, msg("one hexagon of the map"))


def compare(hotspots: Hotspots, first: int | None) -> None:
    """Draw two places side by side."""
    options = hotspots.table.index[:MAX_OPTIONS].tolist()
    if len(options) < 2:
        text.notice(msg("A comparison needs two places with reports."))
        return
    first = first if first in options else options[0]
    boxes = st.columns(2, gap="large")
    numbered = partial(_numbered, hotspots)
    with boxes[0]:
        one = controls.select(
            msg_as("of two to compare", "One place"),
            options,
            controls.choice(("one place", first), first),
            numbered,
        )
    with boxes[1]:
        others = [each for each in options if each != one]
        other = controls.select(
            msg_as("place to compare", "Another"), others, controls.choice("another place"), numbered
        )
    labels = hotspots.places.among(hotspots.rows)
    compared = evidence.compare_places(
        hotspots.rows, labels[labels.isin([one, other])], state.get(data.view).categories
    )
    # A rise at one place is a fall at the other, and is said once.
    found = compared.findings.drop_duplicates("question")
    for test in found.itertuples():
        _sentence(hotspots, test, "compare", hotspots.places.name(other if test.place == one else one))
    if found.empty:
        tested = compared.tests["p"].notna().any()
        text.line(msg("No difference between them is clear.") if tested else msg("Too few reports to tell them apart."))
    for column, label in zip(st.columns(2, gap="large"), (one, other), strict=True):
        with column:
            _introduce(hotspots, label)
            _what_and_who(rows := hotspots.places.reports_at(label, hotspots.rows), f"compare:{label}")
            _times(rows, f"compare:{label}")


def all_findings(hotspots: Hotspots) -> None:
    """Draw the findings of all places."""
    tests, found = hotspots.evidence.tests, hotspots.evidence.findings
    tested = tests.loc[tests["p"].notna(), "place"].nunique()
    untested = len(hotspots.table) - tested
    if not tested:
        text.line(
            msg(
                "Too few reports to tell: a place and the rest of its city each need {days}.",
                days=wording.day_count(evidence.MIN_DAYS),
            )
        )
        return
    text.line(
        sentences(
            msg(
                "Places compared: {places}. Differences found: {differences}.",
                places=tested,
                differences=len(found),
            ),
            msg("Places with too few reports to tell: {number}.", number=untested) if untested else "",
            msg("The clearest {number} are shown.", number=MAX_FINDINGS) if len(found) > MAX_FINDINGS else "",
        )
    )
    for test in found.head(MAX_FINDINGS).itertuples():
        _sentence(hotspots, test, "all")


def _mend(hotspots: Hotspots, label: int) -> None:
    if hotspots.places.grouping == "areas":
        own_areas.mend(state.get(results.own_areas)[label])
        return
    is_open, section = controls.fold(msg("Rename this place, or join others to it"), controls.choice("mending"))
    if is_open:
        with section:
            text.small(msg("The change shows on every page, and in the brief."))
            mending.rename(hotspots.places, label)
            mending.join(hotspots.places, label)
            keeping.warn_if_unsaved()


def _numbered(hotspots: Hotspots, label: int) -> Message:
    return wording.with_rank(hotspots.table["rank"][label], hotspots.places.name(label))


def _introduce(hotspots: Hotspots, label: int) -> None:
    place = first_places(hotspots.table.loc[[label]])[label]
    days = place["days"]
    sittings = place["days"] - place["dated_days"]
    period = wording.period_in_words(place["first"], place["last"])
    counts = [report_count(place["reports"]), wording.day_count(days) if days else "", period]
    doubts = sentences(
        wording.people_in_words(place),
        msg("Days known only by when a report was entered: {number}.", number=sittings) if sittings else "",
        msg("Reports from campaign days: {number}.", number=place["campaign"]) if place["campaign"] else "",
        msg("Reports placed by name only: {number}.", number=place["approximate"]) if place["approximate"] else "",
        wording.CAVEATS.get(place["precision"], ""),
    )
    peak = wording.peak_in_words(place["peak"])
    trend = wording.VERDICT_NAMES[place["trend"]]
    with st.container(gap="xsmall"):
        text.heading(_numbered(hotspots, label))
        text.small(in_a_row(counts, " · "))
        if doubts:
            text.small(doubts)
        text.small(msg("Usual time: {time}. Trend against the city: {trend}.", time=peak, trend=trend))
        if silence := wording.silence_in_words(place["silent_since"]):
            text.notice(silence)


def _sentence(hotspots: Hotspots, test: Any, key: str, *against: str) -> None:
    links.sentence(
        wording.claim_in_words(test, state.get(data.view).categories, hotspots.places.name(test.place), *against),
        wording.figures_in_words(test),
        lambda: evidence.reports_behind(test, hotspots.places.reports_at(test.place, hotspots.rows)),
        f"{key}:{test.place}:{test.question}",
    )


def _stories_and_figures(rows: pd.DataFrame, name: str) -> None:
    newest = rows[col.DATE].sort_values(ascending=False, kind="stable").index[:MAX_STORIES]
    stories, figures = st.columns(2, gap="large")
    with stories:
        with st.container(height=520 if len(rows) > 4 else "content", border=False):
            cards.stories(rows.loc[newest], MAX_STORIES)
        links.opener(msg("Read and correct all {number}", number=len(rows)), name, lambda: rows, "selected")
    with figures:
        _what_and_who(rows, "selected")
        is_open, section = controls.fold(msg("Its hours and months"), controls.choice("times of a place"))
        if is_open:
            with section:
                _times(rows, "selected")


def _what_and_who(rows: pd.DataFrame, key: str) -> None:
    charts.categories(
        overview.category_counts(rows, state.get(data.view).categories).query("reports > 0").head(6), f"{key}:forms"
    )
    cards.usual_circumstances(rows)


def _times(rows: pd.DataFrame, key: str) -> None:
    charts.hours(rows, f"{key}:hours")
    questions.about_hours(rows, key)
    charts.timeline(rows, f"{key}:timeline", 170)
