"""The forms for the user's own words in a brief: its title, note and requests."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any

import streamlit as st

from safecity.sharing.contents import MOST_REQUESTS
from safecity.sharing.cover import LIMITS, REQUEST_LIMITS, Cover, Request
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.language import Language
from safecity.sharing.wording import Words
from ui import controls, state
from ui.components import text

_VERIFIED = {"none": "No", "some": "Some of them", "all": "Yes, all"}
_USUAL_WAIT = timedelta(days=30)


def _save(cover: Cover, key: str, **changes: Any) -> None:
    state.session().edit("cover", replace(cover, **changes).entries(key))


def title_and_note(cover: Cover, key: str) -> None:
    """Draw the form for the cover of the brief that has this key."""
    is_open, fold = controls.fold("Your title and note", controls.choice("cover"))
    if not is_open:
        return
    with fold, controls.form("cover", key, cover, border=False) as form:
        form.field("title", st.text_input, "Title", cover.title, max_chars=LIMITS["title"])
        form.field("organisation", st.text_input, "Organisation", cover.organisation, max_chars=LIMITS["organisation"])
        hint = "It is printed as you write it, so quote no story and name no one."
        form.field("note", st.text_area, "Your note", cover.note, max_chars=LIMITS["note"], placeholder=hint)
        at = list(_VERIFIED).index(cover.verified)
        form.field(
            "verified", st.radio, "Have you verified these reports?", _VERIFIED, at, _VERIFIED.get, horizontal=True
        )
        form.submit("Put these in the brief", lambda typed: _save(cover, key, **typed))


def requests(cover: Cover, key: str, disclosure: Disclosure, language: Language) -> None:
    """Draw the requests to change or remove, and the ways to add one."""
    is_open, fold = controls.fold("What you ask", controls.choice("requests"))
    if not is_open:
        return
    words = Words(disclosure.summary, language)
    suggested = tuple(Request(basis=each) for each in disclosure.suggestions[:MOST_REQUESTS])
    current = suggested if cover.requests is None else cover.requests

    def put(at: int, *new: Request) -> None:
        _save(cover, key, requests=(*current[:at], *new, *current[at + 1 :]))

    def save(at: int, basis: str, typed: dict[str, Any]) -> None:
        # Words left as they were suggested go on following the brief's language.
        usual = words.asked(Request(basis=basis))
        to, action = (" ".join(typed[name].split()) for name in REQUEST_LIMITS)
        put(at, Request(to * (to != usual.to), action * (action != usual.action), typed["by"], basis))

    with fold:
        text.small("Ask those who will be in the room, and say by when. A reworded suggestion keeps its figures.")
        for at, request in enumerate([*current, Request()][:MOST_REQUESTS]):
            is_new, asked = at == len(current), words.asked(request)
            with controls.form("request", key, at, request, len(current), language.code) as form:
                form.field("to", st.text_input, "Whom you ask", asked.to, max_chars=REQUEST_LIMITS["to"])
                form.field("action", st.text_area, "What you ask", asked.action, max_chars=REQUEST_LIMITS["action"])
                by = request.by or (date.today() + _USUAL_WAIT if is_new else None)
                form.field("by", st.date_input, "By when", by, format="DD/MM/YYYY")
                with st.container(horizontal=True):
                    form.submit("Add this request" if is_new else "Save this request", partial(save, at, request.basis))
                    if not is_new:
                        form.submit("Remove it", lambda _, at=at: put(at))  # type: ignore[misc]
        unused = [each for each in disclosure.suggestions if each not in (request.basis for request in current)]
        if unused and len(current) < MOST_REQUESTS:
            slot = controls.Slot[str | None](
                "suggestion", None, lambda basis: put(len(current), Request(basis=basis)) if basis else None
            )
            titles = {each: "{}: {}".format(*words.asked(Request(basis=each))) for each in unused}
            controls.select("Or add a suggestion", titles, slot, titles.__getitem__, optional=True)
