import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from safecity.analysis.places.wording import without_a_city
from safecity.messages import msg, plural
from safecity.sharing import cautions
from safecity.sharing.summary import NOT_CHECKED
from safecity.workspace.briefs import make_brief
from safecity.workspace.results import data
from ui import progress, state
from ui.brief import composing, findings, handing_over, languages, names, own_words, requests, reviewing
from ui.components import filters, text
from ui.translation import say


def beside_preview(html: str) -> DeltaGenerator:
    """Draw the preview, and give the column beside it."""
    side, preview = st.columns([2, 3], gap="medium")
    preview.container(key="brief-preview").iframe(html, height=850, alt=say(msg("Preview of the brief")))
    return side


text.title(msg("Brief"))
view = state.view(wait=False)
chosen = filters.choose(view)
filters.mention_focus()
top = st.container()
session = state.session()
with st.container(horizontal=True, vertical_alignment="bottom"):
    findings.choose_audience()
    filters.choose_ground(msg("Look at"), width=220)
    languages.choose()
with top, progress.spinner(msg("Working out what is safe to share")):
    made = make_brief(session)
brief, disclosure, choices = made
if not disclosure.summary.is_checked:
    # Findings, requests, names and reviews would be chosen among what is about to change.
    with top:
        text.lead(NOT_CHECKED)
    with beside_preview(brief.draft()):
        own_words.title_and_note(choices)
        composing.choose(choices, view)
        handing_over.earlier()
    st.stop()

everywhere = state.get(data.selected, filters=chosen.within(""))
with top:
    if disclosure.summary.reports:
        text.lead(
            plural(
                "A brief on {count} report. It holds no story or exact point, and its counts are blurred a little.",
                "A brief on {count} reports. It holds no story or exact point, and its counts are blurred a little.",
                len(disclosure.tally.rows),
            )
        )
        text.small(cautions.people_counted_once(disclosure))
    else:
        text.lead(
            msg("With reports from so few people, any figure could identify someone. The brief gives none for now.")
        )
    handing_over.buttons(brief)
    for sentence in cautions.cautions(disclosure, brief.words, everywhere, session.selection.city):
        text.notice(sentence)
    own_words.mention_missing(choices)

with beside_preview(brief.html):
    names.ask(disclosure)
    reviewing.ask(disclosure, view)
    findings.choose(made)
    requests.choose(made)
    text.heading(msg("Make it yours"))
    own_words.title_and_note(choices)
    composing.choose(choices, view)
    names.change(disclosure)
    reviewing.the_rest(disclosure, view)
    handing_over.earlier()
    handing_over.left_out(disclosure, without_a_city(everywhere, session.selection.city))
reviewing.stories(disclosure)
