"""The button that learns the user's categories from her tags, and what came of it."""

import pandas as pd
import streamlit as st

from safecity.analysis.overview import category_counts
from safecity.analysis.view import View
from safecity.models.checkpoint import Checkpoint
from safecity.models.quick import is_outdated, wording
from safecity.models.quick.verdicts import FEWEST_EXAMPLES, Outcome, verdicts_of
from safecity.reports.sources import MODEL
from safecity.workspace import learning
from ui import controls, state
from ui.components import links, text
from ui.language import trust_panel


def _learn() -> str:
    learning.learn_from_tags(state.session())
    return "Learnt. Every page now uses it for these reports."


def _review() -> None:
    controls.choice("review queue").set(True)
    controls.choice("search").set("")
    controls.choice("show").set("")
    st.switch_page("../pages/stories.py")


def offer(view: View) -> None:
    """Draw the button, or how well each category was learnt."""
    session = state.session()
    if session.current.origin == "corpus":
        text.line("The built-in model has learnt from these reports already. Load a file of your own to teach it more.")
        return
    if session.learnt and not is_outdated(session.learnt.settings):
        _show(view, session.learnt)
    else:
        _invite(session.learnt)
    with st.expander("Method"):
        st.write(
            "It learns from short runs of letters in your stories, in any language, and from how the built-in model "
            "reads them. To test it, your tagged stories are split into five parts, and each part is hidden in turn "
            "while it learns from the rest. Copies of a story are hidden together."
        )
        st.write(
            f"A category is predicted only if it has {FEWEST_EXAMPLES} different stories with the tag and as many "
            "without, at least half of them are found, at least half of those marked are right, and that is well above "
            "chance. Where the built-in model knows the category, its answer stays unless yours is clearly better. "
            "Vague tags such as “Other”, and categories made from a search, are not learnt."
        )


def _invite(learnt: Checkpoint | None) -> None:
    if learnt:
        text.notice(
            "This version has a new built-in model, so what was learnt before is not in use. Learn again.", "problem"
        )
    text.lead("Teach the app your own categories, in your own languages, from the reports that you have tagged.")
    text.line(
        "It takes seconds, and nothing leaves this computer. You will see how well each category does. Those that do "
        "well enough are then predicted for reports with no tag, and marked so. Your tags stay as they are."
    )
    with st.container(horizontal=True):
        controls.action("Learn from my tags", _learn, type="primary")
        controls.action("Tag some stories first", _review)


def _show(view: View, learnt: Checkpoint) -> None:
    session, categories = state.session(), view.declared
    verdicts = {name: each for name, each in verdicts_of(learnt.settings).items() if not categories[name].is_hidden}
    is_used, is_stale = session.checkpoint.digest == learnt.digest, learning.has_new_tags(session)
    text.lead(wording.headline(verdicts, categories))
    kept = (
        "It is kept with the dataset."
        if session.current.origin == "kept"
        else "It is in memory only, as the reports are."
    )
    text.small(
        f"It learnt from {text.count(learnt.settings.details['stories'], 'tagged report')}, copies aside. {kept}"
    )
    if is_stale:
        text.notice("Your tags or reports have changed since. Learn again to take that in.")
    if not is_used:
        text.notice("You chose another model on the Models page, so this one is not in use.")
    with st.container(horizontal=True):
        controls.action("Learn again", _learn, type="primary" if is_stale else "secondary")
        controls.action(
            "Review the stories that would teach it most", _review, type="secondary" if is_stale else "primary"
        )
        controls.action("Forget what was learnt", lambda: learning.forget(session), type="tertiary")
    predicted = category_counts(view.counted, view.categories)[MODEL]
    rows = [
        (
            categories.label(name),
            wording.grade(verdicts[name]),
            wording.evidence(verdicts[name]),
            text.count(predicted.get(name, 0)) if is_used and verdicts[name].outcome is Outcome.LEARNT else "",
        )
        for name in wording.in_order(verdicts)
    ]
    text.table(pd.DataFrame(rows, columns=["Category", "Result", "On stories hidden from it", "Now predicted in"]))
    if is_used and not all(each.all_count for each in view.trust.values()):
        trust_panel.by_language(view)


def offer_to_learn_again() -> None:
    """Draw a line for the review queue, on what her answers teach."""
    session = state.session()
    if session.current.origin == "corpus":
        return
    if not session.learnt:
        links.to_your_data("Teach the app with your answers", "learning")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.action("Learn again", _learn, disabled=not learning.has_new_tags(session))
        text.small("Learn again after every twenty answers or so, and the queue moves on to what it still gets wrong.")
