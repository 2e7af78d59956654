"""The story that a person types, which carries between the two pages that read one."""

import streamlit as st

from safecity.analysis.trust_wording import one_story_caution
from safecity.drafting.draft import StoryReading
from safecity.messages import msg
from safecity.models.base import Model
from safecity.models.readable import status_name, unreadable_reason
from safecity.phrases import sentences
from safecity.workspace.results import story as results
from ui import controls, state
from ui.components import text
from ui.drafting.draft_fields import helpline_list

EXAMPLES = {
    "On a bus": "On the bus home at night, the conductor kept brushing against me and then squeezed my waist.",
    "At a college gate": "A group of boys stand outside our college every afternoon, stare and pass dirty remarks.",
    "A dark lane": "A man followed me from the station down the lane. None of the street lights were working.",
    "In Hindi": "कल बस में एक आदमी लगातार मुझे घूरता रहा, फिर उतरकर मेरे पीछे-पीछे आया।",
    "One act denied": "He never touched me, but he stared at my chest for the whole train ride.",
}


def ask(promise: str, *, examples: bool = False) -> str:
    """Draw the box for the story, and give the story. Until there is one, the page ends here."""
    notebook = state.session().notebook
    story = controls.words(
        msg("Tell what happened, in your own words and language"),
        controls.Slot("story", notebook.story, notebook.tell),
        long=True,
        height=120 if examples else 200,
        # Nothing can be typed beside the buttons that print or save, so a copy never lacks the last edit.
        disabled=bool(notebook.checked),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if notebook.checked:
            text.line(msg("This story is in a report that you have checked, so it is locked."))
            controls.action(msg("Change the story"), notebook.reopen)
        else:
            controls.pressed(msg("Read the story"), type="primary")
        if story:
            controls.action(msg("Start a new report"), notebook.start_again)
        helpline_list()
    if examples and not notebook.checked:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("Or try an invented example:", width="content")
            example = controls.Slot[str | None](
                "example", None, lambda title: notebook.tell(EXAMPLES[title]) if title else None
            )
            controls.buttons("Examples", EXAMPLES, example, optional=True, pills=True, label_visibility="collapsed")
    if not story:
        text.small(sentences(msg("The story is not saved, and is sent to no one."), promise))
        state.start(results.warm_up)
        st.stop()
    return story


def read(story: str, model: Model | None = None) -> StoryReading | None:
    """Give a model's reading of a story, or say why it has none. Unless one is given, it is the chosen model."""
    model = model or state.model()
    if reason := unreadable_reason(story, model.settings):
        text.notice(
            msg(
                "The model cannot read this ({reason}), which says nothing about what happened.",
                reason=status_name(reason),
            )
        )
        return None
    reading = state.get(results.story_reading, model=model, story=story)
    if caution := one_story_caution(reading.language):
        text.notice(caution)
    return reading
