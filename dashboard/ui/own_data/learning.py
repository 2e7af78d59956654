"""The button that learns the user's categories from her tags, and what came of it."""

import streamlit as st

from safecity.analysis.overview import category_counts
from safecity.analysis.view import View
from safecity.messages import Message, msg
from safecity.models.checkpoint import Checkpoint
from safecity.models.quick import is_outdated, wording
from safecity.models.quick.verdicts import FEWEST_EXAMPLES, Outcome, verdicts_of
from safecity.phrases import report_count, sentences
from safecity.reports.sources import MODEL
from safecity.workspace import learning
from ui import controls, state
from ui.components import links, text
from ui.language import trust_panel


def _learn() -> Message:
    learning.learn_from_tags(state.session())
    return msg("Learnt. Every page now uses it for these reports.")


def _review() -> None:
    links.list_on_stories(queue=True)


def offer(view: View) -> None:
    """Draw the button, or how well each category was learnt."""
    session = state.session()
    if session.current.origin == "corpus":
        text.line(learning.LEARNT_ALREADY)
        return
    if session.learnt and not is_outdated(session.learnt.settings):
        _show(view, session.learnt)
    else:
        _invite(session.learnt)
    with controls.section(msg("Method")):
        text.line(
            msg(
                "It is tested on tagged stories that were hidden while it learnt. A category is predicted only if "
                "{number} stories have the tag and {number} do not, it finds half of them, and it is right half the "
                "time. Vague tags and saved searches are not learnt.",
                number=FEWEST_EXAMPLES,
            )
        )


def _invite(learnt: Checkpoint | None) -> None:
    if learnt:
        text.notice(msg("What an earlier version of the app learnt is not in use. Learn again."), "problem")
    text.lead(msg("Teach the app your own categories from the reports that you have tagged."))
    text.line(msg("It then predicts them for reports with no tag. Your tags stay, and nothing leaves this computer."))
    with st.container(horizontal=True):
        controls.action(msg("Learn from my tags"), _learn, type="primary")
        controls.action(msg("Tag some stories first"), _review)


def _show(view: View, learnt: Checkpoint) -> None:
    session = state.session()
    categories = view.declared
    verdicts = {name: each for name, each in verdicts_of(learnt.settings).items() if not categories[name].is_hidden}
    is_used = session.checkpoint.digest == learnt.digest
    is_stale = learning.has_new_tags(session)
    text.lead(wording.headline(verdicts, categories))
    stories = report_count(learnt.settings.details["stories"])
    in_memory = "" if session.current.origin == "kept" else msg("It is in memory only, as the reports are.")
    text.small(sentences(msg("It learnt from the tags of {reports}.", reports=stories), in_memory))
    if is_stale:
        text.notice(msg("Your tags or reports have changed since. Learn again."))
    if not is_used:
        text.notice(msg("You chose another model, so this one is not in use."))
    with st.container(horizontal=True):
        controls.action(msg("Learn again"), _learn, type="primary" if is_stale else "secondary")
        controls.action(
            msg("Review the stories that would teach it most"), _review, type="secondary" if is_stale else "primary"
        )
        controls.action(msg("Forget what was learnt"), lambda: learning.forget(session), type="tertiary")
    predicted = category_counts(view.counted, view.categories)[MODEL]
    rows = [
        (
            categories.label(name),
            wording.grade(verdicts[name]),
            wording.evidence(verdicts[name]),
            report_count(predicted.get(name, 0)) if is_used and verdicts[name].outcome is Outcome.LEARNT else "",
        )
        for name in wording.in_order(verdicts)
    ]
    headers = msg("Category"), msg("Result"), msg("On stories hidden from it"), msg("Now predicted in")
    text.table_of(headers, rows)
    if is_used and not all(each.all_count for each in view.trust.values()):
        trust_panel.by_language(view)


def offer_to_learn_again() -> None:
    """Draw a line for the review queue, on what her answers teach."""
    session = state.session()
    if session.current.origin == "corpus":
        return
    if not session.learnt:
        links.to_your_data(msg("Teach the app with your answers"), "learning")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.action(msg("Learn again"), _learn, disabled=not learning.has_new_tags(session))
        text.small(msg("Learn again after about twenty answers."))
