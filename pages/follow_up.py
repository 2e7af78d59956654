import streamlit as st

from safecity.analysis.follow_up import wording
from safecity.analysis.follow_up.promises import DRIVES, PROMISES
from safecity.messages import msg
from safecity.workspace.results import follow_up as results
from ui import controls, state
from ui.components import text
from ui.follow_up import card, forms
from ui.own_data import keeping

text.title(msg("Follow-up"))
view = state.view(wait=False)
outcomes = state.get(results.outcomes)
drives = state.get(results.outreach)

if outcomes:
    text.lead(wording.headline(outcomes.values()))
    text.small(wording.BASIS)
else:
    text.lead(wording.NOTHING_YET[0])
    text.line(wording.NOTHING_YET[1])
keeping.warn_if_unsaved()
for key, outcome in outcomes.items():
    card.draw(view, key, outcome, with_finding=len(outcomes) > 1)
if forms.is_open(PROMISES) or not outcomes:
    forms.promise()
else:
    forms.opener(msg("Record a promise"), PROMISES)

text.heading(msg("Your outreach drives"))
text.small(msg("Record each workshop, survey or campaign: it brings more reports, which could look like a change."))
for key, (drive, _) in drives.items():
    if forms.is_open(DRIVES, key):
        forms.drive(key, drive)
        continue
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        text.line(wording.drive_in_words(drive))
        forms.opener(msg("Change or remove"), DRIVES, key)
if forms.is_open(DRIVES):
    forms.drive()
else:
    forms.opener(msg("Record a drive"), DRIVES)

with controls.section(msg("Method")):
    text.facts(wording.METHOD)
