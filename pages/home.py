import streamlit as st

from safecity.analysis import overview, wording
from safecity.corpus.files import TERMS
from safecity.messages import msg
from safecity.phrases import sentences
from safecity.workspace.preloading import import_ahead
from ui import state
from ui.collecting import server
from ui.components import charts, filters, home_details, next_steps, text
from ui.own_data import backups, locking, updating

text.title("SafeCity Explorer")
text.small(
    msg(
        "The stories here describe sexual harassment and assault. Counts are of reports, not of all that happened: "
        "few reports do not make a place safe."
    )
)
locking.attend()
backups.remind()
server.refresh_button()
view = state.view(wait=False)
rows = filters.rows(view)

text.lead(wording.headline(view.dataset.name, rows, view.categories))
if newest := wording.newest(rows):
    text.line(newest)
updating.last_update()
text.subtitle(msg("What to do next"))
next_steps.draw(view)
backups.point_to_restoring()

left, right = st.columns(2, gap="large")
with left:
    text.subtitle(msg("What was reported"))
    charts.categories(overview.category_counts(rows, view.categories).query("reports > 0"))
    mix = wording.label_mix(rows, view.categories.where(lambda each: not each.is_apart))
    overlap = msg("One report can be in several categories.")
    text.small(sentences(mix, overlap, wording.reach_of_the_model(rows, view.categories)))
with right:
    text.subtitle(msg("Over time"))
    charts.timeline(rows, height=330)

home_details.draw(view, rows)
if view.dataset.origin == "corpus":
    credit = msg("Stories from Karlekar and Bansal (2018); circumstances annotated by Liu et al. (2019).")
    text.small(sentences(TERMS, credit))
if view.scores is not None:
    import_ahead()
