import pandas as pd
import streamlit as st

from safecity.analysis.places import coverage, wording
from safecity.analysis.places.questions import questions_on
from safecity.analysis.wording import label_mix
from safecity.reports import columns as col
from safecity.workspace.results import data
from safecity.workspace.results import places as results
from ui import controls, state
from ui.components import filters, questions, text
from ui.language import theme_choices
from ui.places import hotspot_map, maps, own_areas, ranking, streets, when
from ui.places.panels import PlacePanels

TABS = {
    "place": "Selected place",
    "when": "When",
    "dayparts": "Day and night",
    "compare": "Compare two places",
    "evidence": "What stands out",
}

st.title("Map")
# What comes and goes above the map stands in a container, or the map would move in the page's tree and load again.
with st.container():
    view = state.view(wait=False)
chosen = filters.choose(view)
summary, toolbar = st.container(gap="xsmall"), st.container(horizontal=True, vertical_alignment="bottom")
with summary:
    lead = st.container()
    filters.rows(view, chosen)
    streets.follow()
selection = state.session().selection
# Only the choice of ground moves the map; other filters redraw it where it is.
area = selection.area.bounds if selection.area else state.get(results.ground, city=selection.city)

with toolbar:
    filters.choose_ground("Look at", width=220)
    kind = ranking.choose_kind(view)
    with st.popover("Options"):
        length = controls.select("Places listed", (10, 25, 50, 200), controls.choice("places listed"))
        in_sight = area and controls.toggle("List only what the map shows", controls.choice("in sight"))
        if view.scores:
            theme_choices.theme_filter(view)
    if area:
        streets.offer_for_map(hotspot_map.KEY, area)
with st.container():
    if kind == "areas":
        own_areas.tools(can_draw=bool(area))
    else:
        own_areas.sketch().set(None)

found, split = ranking.places_of(kind), controls.choice("trend split")
bounds = maps.camera(hotspot_map.KEY, area).bounds if area and in_sight else None
selected, places = state.get(results.ranked, places=found)
rows = state.get(results.in_sight, places=found, bounds=bounds)
hotspots = state.get(results.hotspots, places=found, bounds=bounds, split=split.value)
listed, everywhere = hotspots.table.head(length), state.get(data.selected, filters=chosen.within(""))
with lead:
    within = selection.area.name if selection.area and places.kind != "areas" else ""
    text.lead(wording.headline(hotspots, rows, within) if len(listed) else wording.NOTHING_TO_RANK[places.kind])
with summary:
    questions.ask(questions_on(view, rows, places, listed), "places")
    if places.kind == "spots" and (
        missing := coverage.missing_from_the_list(
            everywhere if bounds is None else rows, selection.city, listed["days"]
        )
    ):
        text.notice(missing)
        st.page_link("../pages/your_data.py", label="**Put it on the map**, under Your data: Places without a point")

the_map = hotspot_map.HotspotMap(area, places, hotspots, listed)
picked = the_map.picked
canvas, side = st.columns([5, 2], gap="small") if area else (None, st.container())
steps, step = None, None
if canvas:
    with canvas:
        drawing = st.container(gap="xsmall")
        steps, step = when.slider(selected, rows)
        with drawing:
            the_map.draw(selected, steps, step)
with side:
    if len(listed):
        ranking.table(listed, chosen, picked.place, the_map.pick_place, maps.HEIGHT)
    if not area:
        text.notice("No report here has a point, so there is no map. You can place names under Your data.")
    elif not selection.ground and listed[col.CITY].nunique() > 1:
        text.small("The list covers all cities, and the map opens on the busiest. Choose a place to go to it.")
with st.expander("What this map rests on"):
    text.facts(
        [
            *coverage.measure_coverage(rows, places, listed).sentences(pd.Timestamp.today()),
            *wording.without_a_city(everywhere, selection.city),
            label_mix(rows, view.categories.leading),
            *wording.METHOD[places.kind],
        ]
    )

panels = PlacePanels(rows, view.categories, places, hotspots)
opened, tab = controls.tabs(TABS, controls.choice("map tab"))
with tab:
    if opened == "when":
        when.grid_and_timeline(rows)
    elif opened == "dayparts":
        when.day_and_night(rows, places, area)
    elif opened == "compare":
        panels.compare(picked.place)
    elif opened == "evidence":
        panels.evidence()
        if len(dates := view.table[col.DATE].dropna()):
            hint = "For example, the day that patrols began. Left empty, each city's reports are halved."
            span = dates.min().date(), dates.max().date()
            controls.day("Start the trend's later period on", split, *span, help=hint, width=260)
        st.caption(
            "Nobody counts passers-by, so few reports do not make a place safe, and many may mean many people or a "
            "campaign. A place is only compared with the rest of its city, counting each place and day once. Ranges "
            "are 95% intervals. On average no more than 1 in 20 of the differences listed is chance."
        )
    elif picked.cell:
        panels.cell(picked.cell, selected if steps is None else selected[steps == step])
    elif picked.place is not None:
        panels.place(picked.place)
    else:
        text.small("No place to show. The When tab needs none.")
