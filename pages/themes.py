from dataclasses import replace

import streamlit as st

from safecity.analysis.language.story_space import MAX_PLOTTED
from safecity.analysis.language.themes import most_themes, usual_theme_count
from safecity.messages import msg
from safecity.workspace.results import language as results
from ui import controls, state
from ui.components import filters, lists, text
from ui.language import scatter, theme_choices, theme_list, theme_panel

text.title(msg("Themes"))
view = state.view()
chosen_filters = filters.choose(view)
finding = st.container(gap="xsmall")
with st.container(horizontal=True, vertical_alignment="bottom"):
    titles = {"": msg("All stories")} | {name: each.label for name, each in view.categories.items()}
    category = (
        controls.select(msg("Find themes in"), titles, theme_choices.category(), titles.__getitem__, width=260) or None
    )
    space = state.get(results.space, category=category)
    wanted = theme_choices.count(category)
    slot = replace(wanted, value=wanted.value or usual_theme_count(space))
    controls.slider(msg("How many themes at most"), 2, max(most_themes(space), 3), slot, width=260)
settings = {"category": category, "count": wanted.value}
themes = state.get(results.named_themes, **settings)
headline, items = theme_list.items(themes, settings)
with finding:
    text.lead(headline)
    passing = filters.rows(view, chosen_filters)

# None is chosen at first, so that no one is shown stories of assault without asking.
picked = controls.choice(("theme", category, len(themes)))
chosen = picked.value if picked.value in items else None
plot, listing = st.columns([5, 2], gap="medium")
with listing:
    lists.pick_list(msg("Themes"), items, chosen, picked.set, scatter.HEIGHT + 40)
with plot:
    if (layout := state.poll(results.story_layout, category=category)) is not None:
        scatter.themes(layout, themes, chosen, picked.set, headline)
        text.small(msg("Each dot is a story, and similar ones lie close. Choose a dot, or a theme in the list."))
if chosen is not None:
    theme_panel.draw(themes[chosen], view, passing)
theme_list.earlier(view, settings)
with controls.section(msg("Method")):
    text.line(
        msg(
            "Similar stories are grouped by k-means, and each group is named from a fixed list of situations. A story "
            "is in one theme only. A theme has the colour of the category that sets it apart. Filters change only the "
            "counts. The plot is a t-SNE of up to {number} stories.",
            number=MAX_PLOTTED,
        )
    )
