"""Putting places on the map that have a name and no point."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from safecity.analysis.places.proposals import MAX_NAMES, REPORTED, matching_names, town_of, unmapped_names
from safecity.analysis.view import View
from safecity.errors import SafeCityError
from safecity.geography import gazetteer
from safecity.geography.distances import POINT, located
from safecity.geography.gazetteer import Town
from safecity.geography.local_names import town_name
from safecity.messages import NOTHING, Message, msg, msg_as, plural
from safecity.phrases import in_a_row, listed, report_count, sentences
from safecity.reports import columns as col
from safecity.reports.place_list import COLUMNS, read_place_list
from safecity.workspace.results import places as results
from ui import controls, state
from ui.components import point_picker, text

_AT_A_TIME = 8
_TOWNS_OFFERED = 8
_NONE_OF_THESE = -1


def place_names(view: View) -> None:
    """Draw the ways to put a named place on the map."""
    from ui.places import streets  # folium is slow to import

    unmapped = unmapped_names(view.counted)
    session = state.session()
    placed = session.edits.placed
    if unmapped.empty and not placed:
        text.line(msg("Every report that names a place is already on the map."))
        return
    text.line(msg("These places have a name but no point. Say roughly where each is."))
    streets.follow()
    if placed:
        text.notice(sentences(_placed(len(placed)), msg("Choose one again to move it or take it off.")))
    city = str(unmapped.groupby(col.CITY)["reports"].sum().idxmax()) if len(unmapped) else ""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        found = town_of(view.counted, city) if len(unmapped) else None
        asked = _ask_for_town(city) if len(unmapped) and not found else None
        town = found or asked
        if session.current.origin != "sample":
            streets.offer(town, covered=bool(town and session.streets.cover(town.latitude, town.longitude)))
    if len(unmapped):
        _confirm(state.get(results.proposals, town=asked))

    text.heading(msg("Place one by hand"))
    asking, canvas = st.columns([2, 3], gap="medium")
    with asking:
        commonest = unmapped.head(MAX_NAMES)[["name", "reports"]].to_numpy()
        titles = {name: _with_reports(name, reports) for name, reports in commonest}
        titles |= {name: msg("{place} (placed by you)", place=name) for name in placed}
        name = controls.select(msg("Place"), titles, controls.choice("place to put"), titles.__getitem__)
        point = controls.choice(("point to put", name), tuple(placed.get(name, ())) or None)
        put = partial(_place, {name: list(point.value or ())})
        controls.action(msg("Put it on the map"), put, name, disabled=not point.value, type="primary")
        if name in placed:
            controls.action(msg("Take it off the map"), partial(_place, {name: None}), name)
        label = msg("Or load a list with the columns {columns}", columns=listed(COLUMNS))
        controls.file(label, lambda content, file_name: _place_list(view, read_place_list(content, file_name)))
    with canvas:
        middles = located(view.counted).groupby([col.PLACE_NAME, col.CITY])[POINT]
        known = middles.median().loc[middles.size().sort_values(ascending=False).index]
        point_picker.ask("placing", point, known.reset_index(names=[col.PLACE, col.CITY]), town)


def _ask_for_town(city: str) -> Town | None:
    towns = point_picker.towns_typed(msg("Which city are they in?"), controls.choice("city to search", city))
    if not towns:
        return None
    town: Town | None = controls.select(
        msg_as("before a list of towns", "That is"),
        towns[:_TOWNS_OFFERED],
        controls.choice("town to search"),
        _town_in_words,
        optional=len(gazetteer.likeliest(towns)) > 1,
        width=360,
    )
    return town


def _town_in_words(town: Town) -> Message:
    return msg("{town} (population {number})", town=town_name(town.full_name), number=town.population)


def _confirm(proposed: pd.DataFrame) -> None:
    """Draw proposals for several names, none of them chosen until she chooses it."""
    declined = controls.choice("declined proposals", frozenset())
    proposed = proposed[~proposed["name"].isin(declined.value)]
    names = proposed["name"].unique().tolist()
    if not names:
        text.small(msg("There are no suggestions for these names. Installing the city's streets may bring some."))
        return

    def option(row: int) -> str:
        if row == _NONE_OF_THESE:
            return msg("Not there")
        offer, kind, where = (proposed[column][row] for column in ("offer", "kind", "where"))
        remark = in_a_row([msg("in your reports") if kind == REPORTED else NOTHING, where])
        return msg("{name} ({remark})", name=offer, remark=remark)

    def save(answers: dict[str, Any]) -> str:
        points = {
            name: [float(proposed[axis][row]) for axis in POINT]
            for name, row in answers.items()
            if row not in (None, _NONE_OF_THESE)
        }
        declined.set(declined.value | {name for name, row in answers.items() if row == _NONE_OF_THESE})
        _place(points)
        return _placed(len(points))

    text.heading(plural("Suggestions for {count} name", "Suggestions for {count} names", len(names)))
    shown = proposed[proposed["name"].isin(names[:_AT_A_TIME])]
    with controls.form("proposals", tuple(map(tuple, shown[["name", *POINT]].to_numpy()))) as form:
        for name, offers in shown.groupby("name", sort=False):
            label = _with_reports(str(name), offers["reports"].iloc[0])
            form.field(name, st.radio, label, [*offers.index, _NONE_OF_THESE], None, option, horizontal=True)
        form.submit(msg("Place those that I chose"), save, type="primary")


def _place_list(view: View, points: dict[str, list[float]]) -> str:
    used = matching_names(view.counted, list(points), list(state.session().edits.placed))
    if not used:
        raise SafeCityError(msg("No name in this list matches a place without a point, so nothing was placed."))
    _place({name: points[name] for name in used})
    unused = msg("Names that match no place without a point: {number}.", number=len(points) - len(used))
    return sentences(_placed(len(used)), unused if len(used) < len(points) else NOTHING)


def _placed(count: int) -> Message:
    return plural("You have placed {count} name.", "You have placed {count} names.", count)


def _with_reports(name: str, count: int) -> Message:
    return msg("{name} ({reports})", name=name, reports=report_count(count))


def _place(points: Mapping[str, list[float] | None]) -> None:
    state.session().edit("placed", dict(points))
    controls.choice("place to put").set(None)
