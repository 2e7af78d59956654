import streamlit as st

from safecity.analysis import overview
from safecity.analysis.circumstances import source_mix
from safecity.analysis.patterns import MIN_DAYS, Pattern, find_patterns, in_common
from safecity.analysis.places import usual_kind
from safecity.analysis.traits import find_traits
from ui import filters, findings, ranking, state, text

st.title("Recurring patterns")
findings.come_back("patterns")
view = state.view()
chosen = filters.choose(view)
summary = st.container(gap="xsmall")
rows = filters.rows(view, chosen)
places = ranking.places(view, usual_kind(view.counted))
with st.spinner("Reading how the stories describe the harasser"):
    traits = state.remember(view, ("traits",), lambda: find_traits(view.counted))
patterns = state.remember(view, ("patterns", chosen), lambda: find_patterns(rows, places.labels, traits, view.forms))
strong = [pattern for pattern in patterns if pattern.stands_out]
weak = patterns[len(strong) :]


def where(pattern: Pattern) -> str:
    return ", ".join(filter(None, (places.table[part][pattern.place] for part in ("place", "city"))))


def show(pattern: Pattern) -> None:
    members, name = rows.loc[pattern.rows], f"{pattern.title} at {where(pattern)}"
    facts, stories = st.columns([2, 3], gap="large")
    with facts:
        text.heading(name)
        dates = members["date"].dropna()
        span = f", dated {dates.min():%d %B %Y} to {dates.max():%d %B %Y}" if dates.nunique() > 1 else ""
        expected = f"about {pattern.expected_days:.0f}" if pattern.expected_days >= 1 else "less than one"
        text.line(
            f"{len(members)} reports on {pattern.days} separate days{span}. The city's own mix predicts {expected}."
        )
        if undated := len(members) - len(dates):
            text.small(f"For {undated}, only the day of entry is known, so they may tell of the same day.")
        text.line(f"They share: {text.listing(in_common(pattern, rows, traits, view.forms))}.")
        text.small(f"{overview.label_mix(members, [pattern.form])} {source_mix(members)}")
        with st.container(horizontal=True):
            findings.opener("Read and correct", name, lambda: members, f"{pattern.rows[0]}:{name}")
            findings.opener("Show on the map", name, lambda: members, f"map:{pattern.rows[0]}:{name}", "map")
    with stories, st.container(height=380, border=False):
        text.stories(members, 20)


usable = rows.index.isin(places.labels.index) & rows["day"].notna()
described = int((usable & rows.index.isin(traits.index)).sum())
with summary:
    if strong:
        text.lead(
            f"{text.count(len(strong), 'group')} of separate reports {'describe' if len(strong) > 1 else 'describes'} "
            f"the same kind of harasser acting the same way at one place. The clearest is at {where(strong[0])}."
        )
    elif described >= MIN_DAYS:
        text.lead("No group of reports repeats more than chance would explain. That does not show that nothing recurs.")
    else:
        text.lead(f"A pattern needs {MIN_DAYS} reports with a place, a date and a description of the harasser.")
    text.small(
        f"{usable.sum():,} of {text.count(len(rows))} have a place and a date, and {described:,} of those describe the "
        f"harasser. {overview.label_mix(rows, view.forms)}"
    )
if patterns:
    text.notice(
        "A group is a lead to review: it does not show that one person is behind it. It stays on this screen and is "
        "never part of a brief."
    )
for pattern in strong:
    with st.container(border=True):
        show(pattern)
if weak:
    with st.expander(f"{text.count(len(weak), 'weaker lead')} that could well be chance", expanded=False):
        show(st.selectbox("Lead", weak, format_func=lambda each: f"{each.title} at {where(each)} ({each.days} days)"))

with st.expander("Method"):
    st.write(
        "The SafeCity paper calls this “he said, they said”. A group is three or more separate days at one place with "
        "the same form and the same trait: a role, an occupation, a look, a vehicle or clothing. Where stories share "
        "only the harassers' number and age, it takes five. Traits come from a fixed English list that holds no names. "
        "Copies and near copies count once. A group stands out when the city's own mix would rarely give it, allowing "
        "for every other group that could have formed."
    )
