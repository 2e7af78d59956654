"""Finishing a brief, printing and saving it, what it leaves out, and the briefs that were finished before."""

from collections.abc import Iterable
from datetime import date
from functools import partial

import streamlit as st

from safecity.messages import Message, msg, msg_as
from safecity.phrases import in_a_row
from safecity.sharing import cautions
from safecity.sharing.brief import Brief
from safecity.sharing.disclosure import Disclosure
from safecity.workspace.briefs import Finished, finish, finished_briefs, make_brief
from ui import controls, state
from ui.components import outputs, text


def buttons(brief: Brief) -> None:
    """Draw what can be done with the brief. It is finished first, so that what she has just typed is in it."""
    session = state.session()
    with st.container(horizontal=True, vertical_alignment="center"):
        if brief.key not in session.edits.issued:
            controls.action(
                msg("Finish, to print or save"), lambda: finish(session, make_brief(session).brief), type="primary"
            )
            return
        outputs.print_button(msg("Print, or save as PDF"), brief.html)
        controls.download(msg("Download the brief"), brief.html, "brief.html", "text/html")
        controls.download(msg("Word file"), brief.word_file, "brief.docx")
        controls.download(msg("Picture for a phone"), brief.tall_picture, "brief.png", "image/png")
        if not brief.words.summary.reports:
            return
        controls.download(msg("Figures by year, for Excel"), brief.workbook, "figures.xlsx")
        for label, make, name in (
            (msg("Pictures for slides"), brief.zipped_pictures, "brief-pictures.zip"),
            ("CSV", brief.csv, "brief.csv"),
            ("GeoJSON", brief.geojson, "brief.geojson"),
        ):
            controls.download(label, make, name, type="tertiary")


def left_out(disclosure: Disclosure, more: Iterable[str]) -> None:
    """Draw what the brief leaves out, and the true counts behind it."""
    is_open, fold = controls.fold(msg("What is left out, and the exact counts"), controls.choice("left out"))
    if not is_open:
        return
    with fold:
        text.facts([*more, *cautions.left_out(disclosure)])
        if counts := cautions.true_counts(disclosure):
            text.small(msg("Do not share these exact counts. They could identify someone."))
            headers = [msg_as("what is counted", "Figure"), msg("In the brief"), msg("People")]
            text.table_of(headers, counts)


def earlier() -> None:
    """Draw the briefs that were finished, if any, each to save again or to delete."""
    session = state.session()
    if not (finished := finished_briefs(session.edits.issued)):
        return
    is_open, fold = controls.fold(msg("Finished briefs ({number})", number=len(finished)), controls.choice("finished"))
    if not is_open:
        return
    with fold:
        titles = {key: _named(brief, len(finished) - at) for at, (key, brief) in enumerate(finished.items())}
        key = controls.select(msg("Finished brief"), titles, controls.choice("finished brief"), titles.__getitem__)
        controls.download(msg("Download it again"), finished[key].html, "brief.html", "text/html")
        if controls.toggle(msg("I no longer need this one"), controls.choice(("unwanted", key)), box=True):
            controls.action(msg("Delete it"), partial(session.edit, "issued", {key: None}), key)


def _named(brief: Finished, number: int) -> Message:
    return in_a_row([number, in_a_row([brief.title, date.fromisoformat(brief.day)])], ". ")
