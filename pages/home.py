import streamlit as st

from safecity.analysis import overview, wording
from safecity.corpus.files import TERMS, has_corpus
from safecity.messages import msg
from safecity.models.readable import NOT_YET, status_name
from safecity.models.scoring import OK
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS
from safecity.workspace.selection import CORPUS
from ui import progress, state
from ui.collecting import server
from ui.components import charts, filters, links, next_steps, other_columns, text
from ui.language import situations, trust_panel
from ui.own_data import backups, locking, updating

st.title("SafeCity Explorer")
st.caption(
    "Where, when and how sexual harassment is reported, from survivors' own stories. The stories describe harassment "
    "and assault. Counts are of reports, not of everything that happened: few reports do not make a place safe."
)
locking.attend()
backups.remind()
server.refresh_button()
view = state.view(wait=False)
rows = filters.rows(view)
counts, hers = overview.category_counts(rows, view.categories), view.categories.where(lambda each: not each.is_apart)

text.lead(wording.headline(view.dataset.name, rows, view.categories))
if newest := wording.newest(rows):
    text.line(newest)
if left_out := view.table[col.LEFT_OUT].sum():
    text.small(f"You have left out {text.count(left_out)}: see Show, on Stories.")
if copies := len(view.table) - len(view.counted) - left_out:
    text.small(f"The dataset holds {len(view.table):,} rows; {copies:,} are repeats, which count once.")
updating.last_update()
st.subheader("What to do next")
next_steps.draw(view)
backups.point_to_restoring()

left, right = st.columns(2, gap="large")
with left:
    st.subheader("What was reported")
    charts.categories(counts.query("reports > 0"))
    mix, reach = wording.label_mix(rows, hers), wording.reach_of_the_model(rows, view.categories)
    text.small(f"{mix} One report can be in several categories. {reach}")
    links.to_your_data("See how your tags were understood", "categories")
    if len(unread := rows.loc[~rows[col.STATUS].isin([OK, NOT_YET]), col.STATUS]):
        reasons = text.listing({status_name(str(status)): each for status, each in unread.value_counts().items()})
        text.small(msg("Not scored by the model: {reasons}. Their own tags still count.", reasons=reasons))
with right:
    st.subheader("Over time")
    charts.timeline(rows, height=330)

situations.details("Details in the stories")
trust_panel.by_language(view)
other_columns.draw(rows, hers)

if pairs := overview.common_pairs(rows, view.categories.leading):
    st.subheader("Which categories occur together")
    left, right = st.columns(2, gap="large")
    with left:
        st.write("The pairs reported together most often.")
        named = {" + ".join(map(hers.label, pair)): n for pair, n in pairs.items()}
        charts.bars(named, title="Pairs reported together most often")
    if set(PAPER_FORMS) <= set(hers):
        with right:
            mixes = overview.category_combinations(rows, PAPER_FORMS)
            text.line(wording.ogling_in_company(mixes, hers))
            named = {" + ".join(map(hers.label, mix)) + " only" * (len(mix) == 1): n for mix, n in mixes.items()}
            charts.bars(named, title="Reports by exact combination")
            st.caption("Exact combinations of the three types of harassment that the SafeCity paper studied.")

if set_aside := view.summary():
    st.subheader("What was set aside, and why")
    st.markdown("\n".join(f"- {line}" for line in set_aside))
    links.to_your_data("See the rows behind each finding", "checks")

st.divider()
if view.dataset.origin == "corpus":
    st.caption(f"{TERMS} Stories from Karlekar and Bansal (2018); circumstances annotated by Liu et al. (2019).")
elif not has_corpus() and not state.session().shared:
    with st.expander("Get the research corpus: the 9,892 real stories of the SafeCity paper"):
        st.write(TERMS)
        if st.button("Accept the terms and download (about 9 MB, from GitHub)"):
            from safecity.corpus.fetch import fetch_corpus

            with progress.bar("Downloading") as advance:
                fetch_corpus(advance)
            state.session().open(CORPUS)
            st.rerun()
