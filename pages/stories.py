import streamlit as st

from safecity.analysis.language import search
from safecity.analysis.wording import label_mix, models_own_categories
from safecity.exports import spreadsheet
from safecity.exports.reports import private_export
from safecity.messages import msg, msg_as, plural
from safecity.phrases import listing, report_count, sentences
from safecity.reports import columns as col
from safecity.workspace.results import data, language
from ui import controls, state
from ui.components import cards, filters, lists, outputs, text
from ui.language import mending, searches, story_panel, trust_panel
from ui.own_data import keeping, learning

text.title(msg("Stories"))
# These lists are made from the model's scores.
view = state.view(wait=trust_panel.is_any_open())
chosen = filters.choose(view)
showing = story_panel.parts(view)
part = controls.choice("show").value
rows = chosen.apply(showing[part][1]) if part and part in showing else filters.rows(view, chosen)
keeping.warn_if_unsaved()
box, how, which, order = st.columns([3, 2, 2, 2], vertical_alignment="bottom")
with box:
    query = controls.words(
        msg("Search"), controls.choice("search"), placeholder=msg("Words, a place or an id"), help=searches.HINT
    )
with how:
    ways = {"words": msg_as("search by", "Words"), "meaning": msg_as("search by", "Meaning")}
    by = controls.buttons(msg("Search by"), ways, controls.choice("search by"), ways.__getitem__)
with which:
    titles = {"": msg("All that count")} | {name: listing({title: len(own)}) for name, (title, own) in showing.items()}
    part = controls.select(msg_as("which stories to list", "Show"), titles, controls.choice("show"), titles.__getitem__)
with order:
    hint = msg("Stories that you have not checked yet. Those that teach the model most come first.")
    queue = controls.toggle(msg("Review queue"), controls.choice("review queue"), help=hint)
if queue or (query and by == "meaning"):
    state.get(data.scores)
if query and by == "words":
    rows = search.by_words(rows, state.get(language.vocabulary), query)
    searches.offer_to_save(view, query)
elif query:
    rows = search.nearest_among(rows, state.get(language.ranked_by_meaning, query=query))
elif not queue:
    searches.suggest()
if queue:
    rows = search.review_queue(rows, view)
    learning.offer_to_learn_again()
if rows.empty:
    elsewhere = msg("Reports that you left out are under “Show”.") if "left out" in showing and not part else ""
    text.notice(sentences(msg("No story is left to show. Try other words, or search by meaning."), elsewhere))
    st.stop()

cursor = lists.Cursor(msg("Stories"), rows, (query, by, part, queue, state.session().selection))
left, reading = st.columns(2, gap="large")
with left:
    is_ranked = query and by == "meaning"
    found = (
        plural("{count} report nearest in meaning.", "{count} reports nearest in meaning.", len(rows))
        if is_ranked
        else plural("{count} report.", "{count} reports.", len(rows))
    )
    text.small(sentences(found, label_mix(rows, view.categories), models_own_categories(rows, view.categories)))
    table = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        cursor.choose_page()
        with controls.panel(msg("Export")):
            text.line(msg("The file holds whole stories and exact places. Do not share it."))
            for format_name, suffix, write in (
                ("CSV", "csv", spreadsheet.to_csv),
                ("Excel", "xlsx", spreadsheet.to_excel),
            ):
                outputs.download(
                    msg("Export {reports} as {format}", reports=report_count(len(rows)), format=format_name),
                    lambda write=write: write(private_export(view, rows), private=True),  # type: ignore[misc]
                    f"private-reports.{suffix}",
                )
    with table:
        cursor.draw(lambda each: lists.Item(each[col.TEXT] or msg("(no story)"), cards.categories_in_brief(each)), 600)
with reading:
    view = state.view_of_story(view, cursor.position)
    story_panel.read_and_correct(view, cursor.position)
    cursor.next_button(msg("Next story"))
    mending.offer(view, cursor.position)
story_panel.look_closer(view, cursor.position)
