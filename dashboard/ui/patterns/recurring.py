"""Groups of reports that tell of the same thing at one place, and number plates that several name."""

import pandas as pd
import streamlit as st

from safecity.analysis.patterns import wording
from safecity.analysis.patterns.contrast_wording import source_mix
from safecity.analysis.patterns.plates import PlateLead
from safecity.analysis.patterns.recurring import Pattern, in_common
from safecity.analysis.places.place import Places
from safecity.analysis.view import View
from safecity.analysis.wording import label_mix
from safecity.workspace.results import patterns as results
from safecity.workspace.results.places import atlas
from ui import state
from ui.components import cards, links, lists, text


def mention(rows: pd.DataFrame) -> None:
    """Say if something recurs, which could otherwise lie unseen behind its tab."""
    patterns, plates = state.get(results.recurring), state.get(results.recurring_plates)
    if plates or any(pattern.stands_out for pattern in patterns):
        finding, _ = wording.headline(patterns, rows, state.get(atlas).places(), state.get(results.traits), plates)
        text.line(f"{finding} See What keeps happening.")


def leads(view: View, rows: pd.DataFrame, category: str | None) -> None:
    """Draw what recurs among `rows`: all of it, or what recurs in one category."""
    places = state.get(atlas).places()
    traits = state.get(results.traits)
    patterns = [each for each in state.get(results.recurring) if category in (None, each.category)]
    plates = state.get(results.recurring_plates)
    strong = [pattern for pattern in patterns if pattern.stands_out]
    weak = patterns[len(strong) :]
    finding, basis = wording.headline(patterns, rows, places, traits, plates)
    text.line(finding)
    text.small(basis)
    if patterns or plates:
        text.notice(
            "A group is a lead to review: it does not show that one person is behind it. It stays on this screen and "
            "is never part of a brief."
        )
    if plates:
        with st.container(border=True):
            items = {
                each.spellings[0]: lists.Item(each.spellings[0].upper(), "", text.count(len(each.rows)))
                for each in plates
            }
            picked = lists.choose("Number plates", items, 160) if len(plates) > 1 else plates[0].spellings[0]
            _plate(plates[list(items).index(picked)], rows)
    for pattern in strong:
        with st.container(border=True):
            _group(pattern, view, rows, places, traits)
    if weak:
        with st.expander(f"{text.count(len(weak), 'weaker lead')} that could well be chance", expanded=False):
            offered = {
                number: lists.Item(
                    wording.title(each, view.categories), wording.where(each, places), f"{each.days} days"
                )
                for number, each in enumerate(weak)
            }
            _group(weak[lists.choose("Weaker leads", offered, 220)], view, rows, places, traits)

    with st.expander("Method"):
        st.write(
            "The SafeCity paper calls this “he said, they said”. A group is three or more different days at one place "
            "with the same category and the same trait: a role, an occupation, a look, a vehicle or clothing. Where "
            "stories share only the harassers' number and age, it takes five. Traits come from a fixed English list "
            "that holds no names. Copies and near copies count once. A group stands out when chance would rarely give "
            "it in that city, allowing for every other group that could have formed."
        )
        st.write(
            "A number plate is a lead when two reports name it, at any place, however it is spaced or cased. A few "
            "digits alone, such as “auto 4821”, are not read as a plate; search for them on Stories."
        )


def _group(pattern: Pattern, view: View, rows: pd.DataFrame, places: Places, traits: "pd.Series[str]") -> None:
    members, name = rows.loc[pattern.rows], wording.title(pattern, view.categories, wording.where(pattern, places))
    facts, stories = st.columns([2, 3], gap="large")
    with facts:
        text.heading(name)
        text.line(wording.weight(pattern, members))
        shared = wording.shared_in_words(in_common(pattern, rows, traits, view.categories), view.categories)
        text.line(f"They share: {text.listing(shared)}.")
        text.small(f"{label_mix(members, [pattern.category])} {source_mix(members)}")
        with st.container(horizontal=True):
            links.opener("Read and correct", name, lambda: members, pattern.rows[0])
            links.opener("Show on the map", name, lambda: members, pattern.rows[0], "map")
    with stories, st.container(height=380, border=False):
        cards.stories(members, 20)


def _plate(lead: PlateLead, rows: pd.DataFrame) -> None:
    # The selection's name is shown on other pages, the brief's among them, so it does not spell out the plate.
    members, name = rows.loc[lead.rows], f"{text.count(len(lead.rows))} that name one number plate"
    facts, stories = st.columns([2, 3], gap="large")
    with facts:
        text.heading(f"Number plate {lead.spellings[0].upper()}")
        text.line(wording.plate_weight(members))
        text.small(f"Written as: {'; '.join(lead.spellings)}. A plate can be misread, and a vehicle has many drivers.")
        with st.container(horizontal=True):
            links.opener("Read and correct", name, lambda: members, lead.spellings[0])
            links.opener("Show on the map", name, lambda: members, lead.spellings[0], "map")
    with stories, st.container(height=380 if len(members) > 2 else "content", border=False):
        cards.stories(members, 20)
