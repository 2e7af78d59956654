"""Drawing, loading, renaming and removing the user's own areas."""

from dataclasses import replace
from typing import Any

import streamlit as st

from safecity.errors import SafeCityError
from safecity.geography.areas import BY_POSITION, Area, AreaFile, drawn_area, read_areas
from safecity.messages import Message, msg, plural
from safecity.phrases import in_a_row, sentences
from safecity.reports.place_list import read_typed_point
from ui import controls, events, state
from ui.components import text
from ui.own_data import keeping
from ui.places.maps import Sketch


def sketch() -> controls.Slot[Sketch | None]:
    """Give the area that she is drawing, if she is."""
    return controls.choice("sketch")


def tools(*, can_draw: bool) -> None:
    """Draw the ways to add areas, or the form for one that is being drawn."""
    loaded = controls.choice("loaded areas")
    if can_draw and sketch().value:
        _finish_drawing()
    elif loaded.value:
        _finish_loading(loaded)
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            controls.action(msg("Draw an area"), _start_drawing, disabled=not can_draw)
            opened, panel = controls.popover(msg("Load areas"))

            def take(content: bytes, _: str) -> None:
                loaded.set(read_areas(content))
                opened.set(False)

            with panel:
                controls.file(msg("Wards, police districts or other areas, as GeoJSON"), take, type=["geojson", "json"])
            if kept := state.session().edits.areas:
                _offer_to_remove(msg("Remove all"), list(kept))
            else:
                text.small(msg("You have no areas yet."))


def _offer_to_remove(label: str, names: list[str]) -> None:
    opened, panel = controls.popover(label)

    def remove() -> None:
        _change(dict.fromkeys(names))
        opened.set(False)

    with panel:
        controls.action(
            plural("Yes, remove {count} area", "Yes, remove {count} areas", len(names)), remove, label, tuple(names)
        )


def _start_drawing() -> None:
    sketch().set(Sketch(events.new_key(), []))


def _finish_drawing() -> None:
    def save(typed: dict[str, str]) -> str | None:
        if not (drawn := sketch().value):
            return None
        corners = [read_typed_point(line)[::-1] for line in typed["corners"].splitlines() if line.strip()]
        area = drawn_area(typed["name"], corners or drawn.corners)
        _check_free(area.name)
        _change({area.name: area.stored})
        sketch().set(None)
        return msg("The area is saved.")

    corners = len(drawn.corners) if (drawn := sketch().value) else 0
    with controls.form("drawn area") as form:
        text.line(
            plural(
                "Click on the map at each corner of the area, in order. So far: {count} corner.",
                "Click on the map at each corner of the area, in order. So far: {count} corners.",
                corners,
            )
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label = msg("Or type each corner's latitude and longitude, on a line of its own")
            form.field("corners", st.text_area, label, height=68, width=320)
            form.field("name", st.text_input, msg("Name of the area"), max_chars=60, width=260)
            form.submit(msg("Save the area"), save, type="primary")
            form.submit(msg("Start again"), lambda _: _start_drawing())
            form.submit(msg("Cancel"), lambda _: sketch().set(None))
    keeping.warn_if_unsaved()


def _finish_loading(loaded: controls.Slot[AreaFile | None]) -> None:
    assert loaded.value
    file = loaded.value

    def keep() -> Message:
        areas = file.named_by(column)
        before = state.session().edits.areas
        _change({area.name: area.stored for area in areas})
        loaded.set(None)
        replaced = sum(area.name in before for area in areas)
        return sentences(
            plural("Added {count} area.", "Added {count} areas.", len(areas)),
            msg("Areas of the same name that were replaced: {number}.", number=replaced) if replaced else "",
        )

    def described(name: str) -> Message:
        if name == BY_POSITION:
            return msg("Where each one lies")
        return in_a_row([name, in_a_row(file.properties[name].unique()[:2])], ": ")

    with st.container(horizontal=True, vertical_alignment="bottom", border=True):
        column = controls.select(
            msg("Name them by"),
            file.properties.columns,
            controls.choice("area names"),
            described,
            width=360,
        )
        controls.action(msg("Add these areas"), keep, id(file), type="primary")
        controls.action(msg("Cancel"), lambda: loaded.set(None), id(file))
    keeping.warn_if_unsaved()


def mend(area: Area) -> None:
    """Draw the ways to look at, rename and remove one area."""
    session = state.session()

    def rename(typed: dict[str, str]) -> None:
        if (name := typed["name"].strip()) and name != area.name:
            _check_free(name)
            chosen = session.selection.area == area
            _change({area.name: None, name: area.stored})
            if chosen:
                session.select(session.selection.looking_at(replace(area, name=name)))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        with (
            controls.form("area", area.name, border=False, width=380) as form,
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            form.field("name", st.text_input, msg("Its name"), area.name)
            form.submit(msg("Rename"), rename)
        if session.selection.area != area:
            controls.action(
                msg("Look at it on every page"), lambda: session.select(session.selection.looking_at(area)), area
            )
        _offer_to_remove(msg("Remove it"), [area.name])


def _check_free(name: str) -> None:
    if name in state.session().edits.areas:
        raise SafeCityError(msg("You already have an area of that name; choose another."))


def _change(areas: dict[str, Any]) -> None:
    """Set or remove areas. The selection follows its own."""
    session = state.session()
    session.edit("areas", areas)
    if (chosen := session.selection.area) and chosen.name in areas:
        session.select(
            session.selection.looking_at(Area(chosen.name, stored) if (stored := areas[chosen.name]) else "")
        )
