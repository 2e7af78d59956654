"""The user's own words in a brief: its title and note, her organisation, its logo and how to reach it."""

from base64 import b64decode
from functools import partial
from typing import Any

import streamlit as st

from safecity.messages import msg
from safecity.sharing.choices import Choices
from safecity.sharing.cover import LIMITS, read_logo
from ui import controls, state
from ui.brief import saving
from ui.components import text

_VERIFIED = {"none": msg("No"), "some": msg("Some of them"), "all": msg("Yes, all")}
_LABELS = {
    "title": msg("Title"),
    "organisation": msg("Organisation"),
    "contact": msg("How to reach you"),
    "note": msg("Your note"),
}


def title_and_note(choices: Choices) -> None:
    """Draw the boxes for her words. Each is saved as she leaves it, for the brief's language."""
    is_open, fold = controls.fold(msg("Your title, note and logo"), controls.choice("cover"))
    if not is_open:
        return
    cover = choices.cover
    logo = saving.choice("logo", choices.cover.logo)

    def slot(name: str) -> controls.Slot[Any]:
        about = ("cover", name, choices.brief, choices.language.code)
        return controls.Slot(about, getattr(cover, name), lambda value: saving.save_cover(**{name: value}))

    with fold:
        text.small(msg("These are printed as you write them. Quote no story, and name no one."))
        for name, label in _LABELS.items():
            other = choices.in_another_language(state.session().edits, name)
            controls.words(label, slot(name), long=name == "note", max_chars=LIMITS[name], placeholder=other)
        controls.radio(msg("Have you verified these reports?"), _VERIFIED, slot("verified"), horizontal=True)
        if cover.logo:
            st.image(b64decode(cover.logo), width=120)
            controls.action(msg("Remove the logo"), partial(logo.set, None))
        else:
            controls.file(
                msg("Your logo"),
                lambda content, _: logo.set(read_logo(content)),
                type=["png", "jpg", "jpeg", "webp", "gif"],
            )


def mention_missing(choices: Choices) -> None:
    """Warn if she wrote a title or a note for this brief in another language, and not in the chosen one."""
    edits = state.session().edits
    if any(choices.in_another_language(edits, name) and not getattr(choices.cover, name) for name in ("title", "note")):
        text.notice(msg("Your title or note is in another language, so it is not printed. Write it in this one too."))
