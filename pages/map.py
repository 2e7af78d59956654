import pandas as pd
import streamlit as st

from safecity.analysis.places import coverage, wording
from safecity.analysis.places.hotspots import first_places
from safecity.analysis.wording import label_mix
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.workspace.results import data
from safecity.workspace.results import places as results
from ui import controls, state
from ui.components import filters, links, questions, text
from ui.language import theme_choices
from ui.places import hotspot_map, maps, own_areas, panels, ranking, streets, when

TABS = {
    "place": msg("Selected place"),
    "when": msg("When"),
    "dayparts": msg("Day and night"),
    "compare": msg("Compare two places"),
    "evidence": msg("What stands out"),
}

text.title(msg("Map"))
# What comes and goes above the map stands in a container, or the map would move in the page's tree and load again.
with st.container():
    view = state.view(wait=False)
chosen = filters.choose(view)
summary = st.container(gap="xsmall")
toolbar = st.container(horizontal=True, vertical_alignment="bottom")
with summary:
    lead = st.container()
    filters.rows(view, chosen)
    streets.follow()
selection = state.session().selection
# Only the choice of ground moves the map; other filters redraw it where it is.
area = selection.area.bounds if selection.area else state.get(results.ground, city=selection.city)

with toolbar:
    filters.choose_ground(msg("Look at"), width=220)
    grouping = ranking.choose_grouping()
    with controls.panel(msg("Options")):
        length = controls.select(msg("Places listed"), (10, 25, 50, 200), controls.choice("places listed"))
        in_sight = area and controls.toggle(msg("List only what the map shows"), hotspot_map.in_sight())
        if view.scores:
            theme_choices.theme_filter(view)
    if area:
        streets.offer_for_map(hotspot_map.KEY, area)
with st.container():
    if grouping == "areas":
        own_areas.tools(can_draw=bool(area))
    else:
        own_areas.sketch().set(None)

found = ranking.places_of(grouping)
split = controls.choice("trend split")
bounds = maps.camera(hotspot_map.KEY, area).bounds if area and in_sight else None
selected, places = state.get(results.for_ranking, places=found)
hotspots = state.get(results.hotspots, places=found, bounds=bounds, split=split.value)
rows = hotspots.rows
listed = hotspots.table.head(length)
everywhere = state.get(data.selected, filters=chosen.within(""))
with lead:
    within = selection.area.name if selection.area and places.grouping != "areas" else ""
    finding = wording.headline(hotspots, within)
    text.lead(finding)
with summary:
    questions.ask(coverage.questions_on(view, hotspots, listed), "places")
    if places.grouping == "spots" and (
        missing := coverage.missing_from_the_list(
            everywhere if bounds is None else rows, selection.city, listed["days"]
        )
    ):
        text.notice(missing)
        links.to_your_data(msg("Put it on the map"), "placing")

the_map = hotspot_map.HotspotMap(area, hotspots, first_places(listed))
picked = the_map.picked
canvas, side = st.columns([5, 2], gap="small") if area else (None, st.container())
steps, step = None, None
if canvas:
    with canvas:
        drawing = st.container(gap="xsmall")
        steps, step = when.slider(selected, rows)
        with drawing:
            the_map.draw(selected, finding, steps, step)
with side:
    if len(listed):
        ranking.table(the_map.listed, chosen, picked.place, the_map.pick_place, maps.HEIGHT)
    if not area:
        text.notice(msg("No report here has a point, so there is no map."))
        links.to_your_data(msg("Put places on the map"), "placing")
    elif not selection.ground and listed[col.CITY].nunique() > 1:
        text.small(msg("The list covers all cities. Choose a place to see it on the map."))
is_open, section = controls.fold(msg("What this map rests on"), controls.choice("basis"))
if is_open:
    with section:
        text.facts(
            [
                *coverage.basis(hotspots, listed, pd.Timestamp.today()),
                *wording.without_a_city(everywhere, selection.city),
                label_mix(rows, view.categories.leading),
                *wording.METHOD[places.grouping],
            ]
        )

opened, tab = controls.tabs(TABS, controls.choice("map tab"))
with tab:
    if opened == "when":
        when.grid_and_timeline(rows)
    elif opened == "dayparts":
        when.day_and_night(rows, places, area)
    elif opened == "compare":
        panels.compare(hotspots, picked.place)
    elif opened == "evidence":
        panels.all_findings(hotspots)
        if len(dates := view.table[col.DATE].dropna()):
            hint = msg("For example, the day that patrols began.")
            span = dates.min().date(), dates.max().date()
            controls.day(msg("Start the trend's later period on"), split, *span, help=hint, width=260)
        text.small(msg("Few reports do not make a place safe. Many may only mean many passers-by, or a campaign."))
        with controls.section(msg("How places are compared")):
            text.small(
                msg(
                    "A place is compared with the rest of its city, counting each day once. "
                    "On average, at most 1 in 20 of these differences is due to chance."
                )
            )
    elif picked.cell:
        panels.cell(picked.cell, selected if steps is None else selected[steps == step])
    elif picked.place is not None:
        panels.place(hotspots, picked.place)
    else:
        text.small(msg("No place to show."))
