"""Renaming a city that the file does not name."""

from dataclasses import replace

import streamlit as st

from safecity.analysis.view import View
from safecity.geography.local_names import town_name
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.quality.cities import inferred_cities
from ui import controls, state
from ui.components import text

_OFFERED = 100


def offer_to_rename(view: View) -> None:
    """Draw the form that gives the user's own name to a city that was named from its points or addresses."""
    inferred = inferred_cities(view.table, view.as_read(view.table)[col.CITY])
    session = state.session()
    if inferred.empty:
        return
    text.heading(msg("Cities that your file does not name"))
    city = controls.select(
        msg("Named from its points"), inferred.index[:_OFFERED], controls.choice("city to rename"), town_name, width=300
    )

    def rename(typed: dict[str, str]) -> None:
        name = typed["name"].strip()
        session.edit("city_names", {city: None} | ({name: inferred.loc[city].tolist()} if name else {}))
        if session.selection.city == city:
            session.select(replace(session.selection, city=name))

    own = city if city in session.edits.city_names else ""
    with (
        controls.form("city name", city, own, border=False) as form,
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        form.field(
            "name", st.text_input, msg("Your name for it (blank for the usual one)"), own, max_chars=60, width=300
        )
        form.submit(msg("Rename"), rename)
