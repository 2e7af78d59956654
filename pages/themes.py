from dataclasses import replace

import streamlit as st

from safecity.analysis import overview
from safecity.analysis.language.themes import most_themes, usual_theme_count
from safecity.workspace.results import language as results
from ui import controls, state
from ui.components import cards, charts, filters, links, lists, text
from ui.language import scatter, theme_choices
from ui.own_data import keeping

st.title("Themes")
view = state.view()
session, chosen_filters = state.session(), filters.choose(view)
finding = st.container()
scope, size = st.columns(2, gap="large")
with scope:
    titles = {"": "All stories"} | {name: each.label for name, each in view.categories.items()}
    category = controls.select("Find themes in", titles, theme_choices.category(), titles.__getitem__) or None
space, wanted = state.get(results.space, category=category), theme_choices.count(category)
with size:
    slot = replace(wanted, value=wanted.value or usual_theme_count(space))
    controls.slider("How many themes", 2, max(most_themes(space), 3), slot)
settings = {"category": category, "count": wanted.value}
themes = state.get(results.found_themes, **settings)
names = [theme.name(session.edits.theme_names) for theme in themes]
with finding:
    text.lead(
        f"The model sorts the {text.count(len(space.rows))} that it can read into {len(themes)} groups of similar "
        f"stories. The largest is “{names[0]}”, with {len(themes[0].rows):,}."
    )
    passing = filters.rows(view, chosen_filters)

picked = controls.choice(("theme", category, len(themes)), 0)
chosen = picked.value
listing, plot = st.columns(2, gap="large")
with listing:
    summaries = zip(names, state.get(results.theme_summaries, **settings), strict=True)
    items = {
        number: lists.Item(f"{number + 1}. {name}", shared, text.count(reports))
        for number, (name, (reports, shared)) in enumerate(summaries)
    }
    lists.pick_list("Themes", items, chosen, picked.set, 505)
with plot:
    if (layout := state.poll(results.story_layout, category=category)) is not None:
        scatter.themes(layout, themes, names, chosen, picked.set)
        st.caption(f"Each dot is one of {len(layout):,} different stories; similar ones lie close. Click a number.")

theme = themes[chosen]
rows = passing[passing.index.isin(theme.rows)]
text.heading(f"Theme {chosen + 1}: {names[chosen]}")
text.small(f"{text.count(len(rows))}. Its own words: {', '.join(theme.keywords) or 'none'}.")
with st.container(horizontal=True):
    for label, page in (("Show on the map", "map"), ("Read all its stories", "stories")):
        links.opener(label, f"theme {chosen + 1}. {names[chosen]}", lambda: view.table.loc[theme.rows], page=page)
    with st.popover("Rename"):
        keeping.warn_if_unsaved()
        own = session.edits.theme_names.get(theme.key, "")
        with controls.form("theme name", theme.key, own, border=False) as form:
            form.field("name", st.text_input, "Your name for this theme", own)
            form.submit(
                "Save the name", lambda typed: session.edit("theme_names", {theme.key: typed["name"].strip() or None})
            )

stories, facts = st.columns([3, 2], gap="large")
with stories:
    st.markdown("**Most typical stories.** They may describe assault, of children too.")
    cards.stories(view.table.loc[theme.typical])
if len(rows):
    with facts:
        st.markdown("**Categories**")
        charts.categories(overview.category_counts(rows, view.categories).query("reports > 0").head(6))
        cards.usual_circumstances(rows, places=True)
        charts.hours(rows)

with st.expander("Method"):
    st.write(
        "k-means groups the model's activations, the numbers with which it represents a story, as in section 6.4 of "
        "the SafeCity paper. Themes are found in the whole dataset, so filters change only their counts. "
        "A name is made of the words that most set a theme apart. The plot is a t-SNE of up to 1,500 stories."
    )
