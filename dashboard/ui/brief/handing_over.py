"""Finishing a brief, printing and saving it, and the briefs that were finished before."""

from dataclasses import replace
from datetime import date
from functools import partial

import streamlit as st

from safecity.sharing import cautions
from safecity.sharing.aggregates import brief_csv, brief_geojson
from safecity.sharing.brief import issue_key, issuing
from safecity.sharing.cover import Cover
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.images import pictures, zipped
from safecity.sharing.language import Language
from safecity.workspace.results import brief as results
from ui import controls, state
from ui.components import outputs, text


def buttons(disclosure: Disclosure, cover: Cover, language: Language, html: str) -> None:
    """Draw what can be done with the brief. One of the user's own reports is recorded before it can leave."""
    session, summary, series = state.session(), disclosure.summary, state.get(results.series)
    is_recorded = issue_key(summary, cover, language) in series.issued

    def finish() -> None:
        for kind, changes in issuing(series, disclosure, cover, language, html).items():
            session.edit(kind, changes)

    if not is_recorded:
        _warn_of_overlap(disclosure)
    if disclosure.repeats_earlier:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if summary.reports and session.current.origin in ("kept", "upload") and not is_recorded:
            controls.action("Finish, to print or save", finish, issue_key(summary, cover, language), type="primary")
            text.small("A finished brief is remembered, so that no later one can be subtracted from it.")
            return
        outputs.print_button("Print, or save as PDF", html)
        st.download_button("Download the brief", html, "brief.html", "text/html", on_click="ignore")
        if summary.reports:
            draw = partial(pictures, summary, cover, session.streets, language)
            for label, make, name in (
                ("Its map and charts as pictures", lambda: zipped(draw()), "brief-pictures.zip"),
                ("Its figures as CSV", partial(brief_csv, summary), "brief.csv"),
                ("Its areas as GeoJSON", partial(brief_geojson, summary), "brief.geojson"),
            ):
                st.download_button(label, make, name, type="tertiary", on_click="ignore")
    if is_recorded and session.current.origin == "upload":
        text.small(
            "Keep this dataset, under Your data. Otherwise next month's brief cannot be checked against this one."
        )


def _warn_of_overlap(disclosure: Disclosure) -> None:
    if not (sentence := cautions.about_earlier(disclosure)):
        return
    text.notice(sentence, "problem" if disclosure.repeats_earlier else "note")
    if month := cautions.fresh_start(disclosure):
        label = f"Cover only the reports since {month:%B %Y}, which no brief has counted"
        controls.action(label, partial(_start_from, month), type="primary")


def _start_from(month: date) -> None:
    session = state.session()
    session.select(replace(session.selection, filters=replace(session.selection.filters, since=month)))


def earlier() -> None:
    """Draw the briefs that were finished, if any, each to save again or to take back."""
    session, issued = state.session(), state.get(results.series).issued
    if not issued:
        return
    is_open, fold = controls.fold(f"Finished briefs ({len(issued)})", controls.choice("finished"))
    if not is_open:
        return
    with fold:
        titles = {key: cautions.named(brief) for key, brief in reversed(list(issued.items()))}
        key = controls.select("Brief", titles, controls.choice("finished brief"), titles.__getitem__)
        st.download_button("Download it again", issued[key].html, "brief.html", "text/html", on_click="ignore")
        if controls.toggle("Nobody has been given this one", controls.choice(("unseen", key)), box=True):
            controls.action("Forget it", partial(session.edit, "issued", {key: None}), key)
