"""What the data checks set aside, and the places that the user can put on the map herself."""

import streamlit as st

from safecity.analysis import cells
from safecity.analysis.overview import named_places
from safecity.analysis.view import View
from safecity.reports.place_list import read_place_list
from safecity.reports.quality import Finding
from safecity.sharing.spreadsheet import public_table
from ui import datasets, failures, text, widgets


def findings(view: View) -> None:
    if not view.findings:
        text.line("The checks found nothing to set aside in this dataset.")
        return
    text.line("Some rows would draw a false map or false hours. Choose a finding to see its rows, or to overrule it.")
    kinds: dict[str, list[Finding]] = {}
    for each in view.findings:
        kinds.setdefault(each.title, []).append(each)
    sizes = {title: sum(len(each.rows) for each in found) for title, found in kinds.items()}
    title = st.selectbox("Kind of finding", kinds, format_func=lambda title: f"{title} ({text.count(sizes[title])})")
    found = kinds[title]
    items = {
        each.key: widgets.Item(each.detail, "Overruled by you" if each.overruled else "", text.count(len(each.rows)))
        for each in found
    }
    picked = widgets.choose("Findings", items, 250)
    finding = next(each for each in found if each.key == picked)
    with st.container(horizontal=True):
        if st.button("Apply this finding again" if finding.overruled else "Overrule: use these rows as they are"):
            _overrule([finding], not finding.overruled)
        if len(found) > 1 and st.button(
            f"{'Apply' if finding.overruled else 'Overrule'} all {len(found)} of this kind"
        ):
            _overrule(found, not finding.overruled)
    st.caption("The rows, as the file has them:")
    rows = view.dataset.reports.loc[finding.rows[:2000]]
    st.dataframe(rows[["line"]].join(public_table(rows)), hide_index=True)


def _overrule(found: list[Finding], overruled: bool) -> None:
    datasets.edit("overruled", {finding.key: overruled or None for finding in found})
    st.rerun()


def places(view: View) -> None:
    from ui.places import maps  # folium is slow to import

    unmapped = named_places(view.counted).query("unmapped > 0").groupby("place_name", sort=False)["unmapped"].sum()
    placed = view.edits.placed
    if unmapped.empty and not placed:
        text.line("Every report that names a place is already on the map.")
        return
    text.line("These places have a name but no point. Choose one, then click where it is; it is marked as approximate.")
    controls, canvas = st.columns([1, 2], gap="medium")
    with controls:
        names = list(dict.fromkeys([*unmapped.index[:500], *placed]))
        name = st.selectbox(
            "Place",
            names,
            format_func=lambda name: f"{name} ({'placed by you' if name in placed else text.count(unmapped[name])})",
            key=f"placing:{len(placed)}",
        )
        clicked = st.session_state.get("clicked_point")
        if st.button("Put it at the marked point", disabled=not clicked, type="primary"):
            datasets.edit("placed", {name: st.session_state.pop("clicked_point")})
            st.rerun()
        if name in placed and st.button("Take it off the map"):
            datasets.edit("placed", {name: None})
            st.rerun()
        if file := widgets.take_file("Or load a list with the columns place, latitude and longitude"):
            with failures.explained():
                datasets.edit("placed", read_place_list(*file))
                st.rerun()
        streets = maps.street_tiles_switch()
    with canvas:
        area = cells.busiest_area(view.counted[view.counted["precision"] == "exact"]) or maps.WORLD
        camera = maps.camera("placing", area)
        near = view.counted[camera.bounds.widened().holds(view.counted)]
        known, _ = maps.cell_layer(cells.count_cells(near, cells.resolution_for(camera.zoom)), camera.zoom)
        marks = [maps.Label((point[0], point[1]), "+", "rank") for point in (clicked, placed.get(name)) if point]

        def mark(latitude: float, longitude: float) -> None:
            st.session_state["clicked_point"] = [latitude, longitude]

        maps.draw("placing", area, [known, maps.layer([], marks, camera.zoom)], mark, streets=streets)
