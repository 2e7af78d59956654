"""Groups of reports that tell of the same thing at one place, and number plates that several name."""

import pandas as pd
import streamlit as st

from safecity.analysis.patterns import wording
from safecity.analysis.patterns.contrast_wording import source_mix
from safecity.analysis.patterns.plates import PlateLead
from safecity.analysis.patterns.recurring import Pattern
from safecity.analysis.places.place import Places
from safecity.analysis.view import View
from safecity.analysis.wording import category_mix
from safecity.messages import Message, msg, plural
from safecity.phrases import in_a_row, listing, report_count, sentences
from safecity.workspace.results import patterns as results
from safecity.workspace.results.places import atlas
from ui import controls, state
from ui.components import cards, links, lists, text


def mention(rows: pd.DataFrame) -> None:
    """Say if something recurs, which could otherwise lie unseen behind its tab."""
    patterns = state.get(results.recurring)
    plates = state.get(results.recurring_plates)
    if plates or any(pattern.stands_out for pattern in patterns):
        finding, _ = wording.headline(
            patterns, rows, state.get(atlas).places(), state.get(results.descriptions), plates
        )
        text.line(sentences(finding, msg("See “What keeps happening”.")))


def leads(view: View, rows: pd.DataFrame, category: str | None) -> None:
    """Draw what recurs among `rows`: all of it, or what recurs in one category."""
    places = state.get(atlas).places()
    descriptions = state.get(results.descriptions)
    patterns = [each for each in state.get(results.recurring) if category in (None, each.category)]
    plates = state.get(results.recurring_plates)
    strong = [pattern for pattern in patterns if pattern.stands_out]
    weak = patterns[len(strong) :]
    finding, basis = wording.headline(patterns, rows, places, descriptions, plates)
    text.line(finding)
    text.small(basis)
    if patterns or plates:
        text.notice(
            msg("A group is a lead to review: it does not show that one person is behind it. No brief shows it.")
        )
    if plates:
        with st.container(border=True):
            items = {
                each.spellings[0]: lists.Item(each.spellings[0].upper(), "", report_count(len(each.rows)))
                for each in plates
            }
            picked = lists.choose(msg("Number plates"), items, 160) if len(plates) > 1 else plates[0].spellings[0]
            _plate(plates[list(items).index(picked)], rows)
    for pattern in strong:
        with st.container(border=True):
            _group(pattern, view, rows, places, descriptions)
    if weak:
        with controls.section(
            plural(
                "{count} weaker lead that could well be chance",
                "{count} weaker leads that could well be chance",
                len(weak),
            )
        ):
            offered = {
                number: lists.Item(
                    wording.title(each, view.categories),
                    wording.where(each, places),
                    plural("{count} day", "{count} days", each.days),
                )
                for number, each in enumerate(weak)
            }
            _group(weak[lists.choose(msg("Weaker leads"), offered, 220)], view, rows, places, descriptions)

    with controls.section(msg("Method")):
        text.line(
            msg(
                "A group is reports from three or more days at one place, with the same category and the same role, "
                "look, vehicle or clothing. Only descriptions in English are read, and never names. Copies count once."
            )
        )
        text.line(
            msg("A number plate is listed when two reports name it. To find part of a plate, search for it on Stories.")
        )


def _group(pattern: Pattern, view: View, rows: pd.DataFrame, places: Places, descriptions: pd.Series) -> None:
    members = rows.loc[pattern.rows]
    name = wording.title(pattern, view.categories, wording.where(pattern, places))
    shared = msg("They share: {details}.", details=listing(wording.in_common(members, descriptions, view.categories)))
    sources = sentences(category_mix(members, view.categories, pattern.category), source_mix(members))
    _lead(members, name, name, [wording.weight(pattern, members), shared], sources)


def _plate(lead: PlateLead, rows: pd.DataFrame) -> None:
    members = rows.loc[lead.rows]
    # The selection's name is shown on other pages, the brief's among them, so it does not spell out the plate.
    title = msg("Number plate {plate}", plate=lead.spellings[0].upper())
    name = plural(
        "{count} report that names one number plate", "{count} reports that name one number plate", len(members)
    )
    spellings = msg(
        "Written as: {spellings}. A plate can be misread, and a vehicle has many drivers.",
        spellings=in_a_row(lead.spellings, "; "),
    )
    _lead(members, title, name, [wording.plate_weight(members)], spellings)


def _lead(members: pd.DataFrame, title: str, name: str, lines: list[Message], note: str) -> None:
    """Draw what is known of some reports beside their stories. Other pages show them under `name`."""
    facts, stories = st.columns([2, 3], gap="large")
    with facts:
        text.heading(title)
        for line in lines:
            text.line(line)
        text.small(note)
        with st.container(horizontal=True):
            links.opener(msg("Read and correct"), name, lambda: members, title)
            links.opener(msg("Show on the map"), name, lambda: members, title, "map")
    with stories, st.container(height=380 if len(members) > 2 else "content", border=False):
        cards.stories(members, 20)
