from dataclasses import replace

import streamlit as st

from safecity.analysis.language.story_space import MAX_PLOTTED
from safecity.analysis.language.themes import most_themes, usual_theme_count
from safecity.workspace.results import language as results
from ui import controls, state
from ui.components import filters, lists, text
from ui.language import scatter, theme_choices, theme_list, theme_panel

st.title("Themes")
view = state.view()
chosen_filters = filters.choose(view)
finding = st.container(gap="xsmall")
with st.container(horizontal=True, vertical_alignment="bottom"):
    titles = {"": "All stories"} | {name: each.label for name, each in view.categories.items()}
    category = (
        controls.select("Find themes in", titles, theme_choices.category(), titles.__getitem__, width=260) or None
    )
    space, wanted = state.get(results.space, category=category), theme_choices.count(category)
    slot = replace(wanted, value=wanted.value or usual_theme_count(space))
    controls.slider("How many themes", 2, max(most_themes(space), 3), slot, width=260)
settings = {"category": category, "count": wanted.value}
themes = state.get(results.found_themes, **settings)
names, leanings = zip(*state.get(results.named_themes, **settings).items(), strict=True)
headline, items = theme_list.items(themes, names, settings)
with finding:
    text.lead(headline)
    passing = filters.rows(view, chosen_filters)

# None is chosen at first, so that no one is shown stories of assault without asking.
picked = controls.choice(("theme", category, len(themes)))
chosen = picked.value if picked.value in items else None
plot, listing = st.columns([5, 2], gap="medium")
with listing:
    lists.pick_list("Themes", items, chosen, picked.set, scatter.HEIGHT + 40)
with plot:
    if (layout := state.poll(results.story_layout, category=category)) is not None:
        scatter.themes(layout, themes, names, leanings, chosen, picked.set)
        st.caption(
            f"Each dot is one of {len(layout):,} stories, and similar ones lie close. A theme has the colour of the "
            "category that sets it apart. Click a dot or the list to read a theme's stories below."
        )
if chosen is not None:
    theme_panel.draw(themes[chosen], names[chosen], view, passing)
theme_list.earlier(view, settings)
with st.expander("Method"):
    st.write(
        "k-means groups the model's activations, the numbers with which it represents a story, as in section 6.4 of "
        "the SafeCity paper. Each group is named from a fixed list of situations, and a story joins the nearest group "
        "whose name the model reads in it. A story stands in one theme only, so others may tell of the same. Themes "
        f"are found in the whole dataset; filters change only their counts. The plot is a t-SNE of up to {MAX_PLOTTED} "
        "stories."
    )
