import streamlit as st

from safecity.analysis.places.wording import without_a_city
from safecity.sharing import cautions
from safecity.sharing.brief import brief_html
from safecity.sharing.contents import Contents
from safecity.sharing.cover import Cover, brief_key
from safecity.sharing.gate import MINIMUM
from safecity.workspace.results import brief as results
from safecity.workspace.results import data
from ui import controls, state
from ui.brief import composing, handing_over, languages, names, own_words, reviewing
from ui.components import filters, text

st.title("Brief")
view = state.view()
chosen = filters.choose(view)
filters.mention_focus()
top, session = st.container(), state.session()
with st.container(horizontal=True, vertical_alignment="bottom"):
    filters.choose_ground("Look at", width=220)
    language = languages.choose()
key, minimum = brief_key(session.selection.ground, chosen), controls.choice("minimum", MINIMUM)
cover = Cover.saved(session.edits.cover, key)
with top, st.spinner("Working out what is safe to share"):
    contents = cover.asking(Contents.saved(session.edits))
    disclosure = state.get(results.disclosure, minimum=minimum.value, contents=contents)
summary = disclosure.summary
html = brief_html(summary, cover, session.streets, language)
everywhere = state.get(data.selected, filters=chosen.within(""))

with top:
    if summary.reports:
        text.lead(
            f"Two pages on {text.count(summary.reports)}, with no story, exact point or count under {minimum.value}."
        )
    elif not disclosure.repeats_earlier:
        text.lead(
            f"With reports from under {minimum.value} people, any figure could identify someone. Until there are more, "
            "the brief holds only your own words and general requests."
        )
    handing_over.buttons(disclosure, cover, language, html)
    for sentence in cautions.cautions(disclosure, everywhere, session.selection.city):
        text.notice(sentence)
names.ask(disclosure)
reviewing.ask(disclosure)

preview, side = st.columns([2, 1], gap="medium")
if not disclosure.repeats_earlier:
    preview.iframe(html, height=900, alt="Preview of the brief")
with side:
    text.heading("Make it yours")
    own_words.title_and_note(cover, key)
    own_words.requests(cover, key, disclosure, language)
    composing.choose(disclosure, view, minimum)
    names.change(disclosure)
    reviewing.the_rest(disclosure)
    handing_over.earlier()
    if not disclosure.repeats_earlier:
        text.heading("What was withheld")
        facts = [*without_a_city(everywhere, session.selection.city), *cautions.withheld(disclosure)]
        text.facts(facts or ["Only the stories and their exact points and times."])
    if disclosure.refused and summary.reports:
        with st.expander("The figures left out, for your eyes only"):
            text.table(cautions.refused_table(summary, disclosure.refused))
reviewing.stories(disclosure)
