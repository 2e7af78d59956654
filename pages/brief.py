import streamlit as st

from safecity.analysis.places.wording import without_a_city
from safecity.sharing.aggregates import brief_csv, brief_geojson
from safecity.sharing.brief import brief_html
from safecity.sharing.cautions import cautions, refused_table, unapproved, withheld
from safecity.sharing.gate import MINIMUM
from safecity.workspace.results import brief as results
from safecity.workspace.results import data
from ui import controls, state
from ui.brief import brief_edits
from ui.components import filters, links, outputs, text

st.title("Brief")
view = state.view()
chosen = filters.choose(view)
filters.mention_focus()
top, session = st.container(), state.session()
filters.choose_ground("Look at", width=220)
city = session.selection.city
everywhere = state.get(data.selected, filters=chosen.within(""))
preview, side = st.columns([2, 1], gap="medium")
with side:
    left_out = st.container()
    with st.expander("Your title and note"):
        cover = brief_edits.cover(session.selection.ground)
    renaming = st.expander("Rename a place")
    minimum = controls.number("Smallest count that may be shown", MINIMUM, 1000, controls.choice("minimum", MINIMUM))
with top, st.spinner("Working out what is safe to share"):
    disclosure = state.get(results.disclosure, minimum=minimum)
summary = disclosure.summary
html = brief_html(summary, cover, session.streets)

with top:
    if summary.reports:
        text.lead(f"Two pages on {text.count(summary.reports)}, with no story, exact point or count under {minimum}.")
    else:
        text.lead(
            f"With {text.count(len(disclosure.rows))}, any figure could identify someone. Until there are {minimum}, "
            "the brief holds your note and general requests only."
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        outputs.print_button("Print, or save as PDF", html)
        st.download_button("Download the brief", html, "brief.html", "text/html", on_click="ignore")
        if summary.reports:
            for label, content, name in (
                ("Its figures as CSV", brief_csv(summary), "brief.csv"),
                ("Its areas as GeoJSON", brief_geojson(summary), "brief.geojson"),
            ):
                st.download_button(label, content, name, type="tertiary", on_click="ignore")
    for sentence in cautions(disclosure, view, everywhere, city):
        text.notice(sentence)
    if disclosure.unapproved:
        text.notice(unapproved(disclosure))
        links.to_your_data("Approve or change the names", "categories")

with preview:
    st.iframe(html, height=900, alt="Preview of the brief")
with left_out:
    text.heading("What was withheld")
    text.facts(
        [*without_a_city(everywhere, city), *withheld(disclosure)]
        or ["Only the stories and their exact points and times."]
    )
    text.small("Comparing several briefs can still reveal small counts, so give each reader one.")
    if disclosure.refused:
        with st.expander("The figures left out, for your eyes only"):
            text.table(refused_table(summary, disclosure.refused))
with renaming:
    brief_edits.rename(disclosure)

text.heading(f"Stories kept out of the places: {len(disclosure.waiting):,} to review")
if controls.toggle("Show these stories, and review them", controls.choice("reviewing")):
    brief_edits.review(disclosure)
