"""One case up close: its probabilities, its explanations and their worth, an edited copy, and its neighbours."""

from itertools import compress

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics.study import Study
from safecity.errors import SafeCityError
from safecity.explainers import faithfulness
from safecity.explainers.one_label import one_label
from safecity.explainers.story import EXPLAINERS
from safecity.exports import figures
from safecity.models.base import Model
from safecity.models.readable import text_read, unreadable_reason
from safecity.models.registry import load_checkpoint
from safecity.models.scoring import OK
from safecity.phrases import shortened
from safecity.reports import columns as col
from safecity.reports.table import tags_of
from safecity.workspace.results import story as story_results
from safecity.workspace.results.studies import nearest_training, trust
from ui import controls, progress, state
from ui.components import charts, explanations, text
from ui.workbench import smallest_edits, studies

_VERDICTS = {(True, 1): "found", (False, 1): "missed", (True, 0): "false\N{NO-BREAK SPACE}alarm"}
_SHOWN_CHARACTERS = 500
_TABS = {
    "why": "Why, and its nearest training stories",
    "change": "What would change it",
    "edit": "Edit the story",
    "trust": "Can the explanations be trusted?",
}


def probabilities(study: Study, position: int, category: str, other: Study | None) -> None:
    """Draw one case's probabilities; beside another model, only for the labels that both know."""
    categories = [each for each in study.answers.labels if other is None or each in other.answers.labels]
    for each in filter(None, (study, other)):
        chances, said_yes, tags = (
            table.iloc[position] for table in (each.answers.probabilities, each.answers.said_yes, each.tags)
        )
        name = state.categories().in_words(category)
        text.small(f"{each.answers.title}, which says yes to {name} {each.answers.rule(category)}:")
        verdicts = {
            name: _VERDICTS.get((said_yes[name], tags[name]), "yes" if said_yes[name] else "") for name in categories
        }
        explanations.probability_bars({name: chances[name] for name in categories if pd.notna(chances[name])}, verdicts)


def look_closer(study: Study, position: int, category: str, other: Study | None) -> None:
    """Draw one case's explanations, an edited copy, or a test of its explanations."""
    report = study.view.table.iloc[position]
    opened, tab = controls.tabs(_TABS, controls.choice("case tab"))
    with tab:
        explained = st.container()
        if opened == "why":
            _nearest(study, position, category)
    checkpoints = {each.answers.title: studies.checkpoint_of(each) for each in (study, other) if each}
    models = {title: load_checkpoint(each) for title, each in checkpoints.items() if each}
    with explained:
        if report[col.STATUS] != OK:
            text.line(f"The models here cannot read this story: {report[col.STATUS]}.")
        elif not models:
            text.line("Predictions from a file come without their model, so they cannot be explained or tried again.")
        elif opened == "edit":
            _edit(text_read(report), category, models, report[col.ID])
        else:
            for title, model in models.items():
                if other:
                    text.heading(title)
                if opened == "why":
                    explanations.side_by_side(text_read(report), category, one_label(model, category), f"case:{title}")
                elif opened == "change":
                    smallest_edits.show(text_read(report), category, model)
                else:
                    _trust(text_read(report), category, one_label(model, category), title)


def _nearest(study: Study, position: int, category: str) -> None:
    text.heading("Nearest training stories")
    if study.training.stories.empty:
        text.small(study.training.why_no_stories)
        return
    nearest, measure = state.get(nearest_training, study=study, position=position)
    if nearest.empty:
        text.small("No training story shares a word with this one.")
        return
    tags = tags_of(nearest, category)
    in_words = state.categories().in_words
    text.small(f"By {measure}, {tags.sum()} of the nearest {len(nearest)} are tagged {in_words(category)}.")
    names = col.tag.names(nearest)
    every_tag = nearest[col.tag.each(names)].to_numpy(bool, na_value=False)
    shown = {
        "Story": [shortened(story, _SHOWN_CHARACTERS) for story in nearest[col.TEXT]],
        state.categories().label(category): ["not tagged" if pd.isna(tag) else "yes" if tag else "no" for tag in tags],
        "All its tags": [", ".join(map(in_words, compress(names, row))) or "none" for row in every_tag],
        "Similarity": nearest["similarity"].map("{:.2f}".format).tolist(),
    }
    text.table(pd.DataFrame(shown))


def _edit(story: str, category: str, models: dict[str, Model], report: str) -> None:
    slot = controls.choice(("edited", report), story)
    typing, result = st.columns([6, 5], gap="large")
    with typing:
        edited = controls.words("Change a word, and ask the model again", slot, long=True, height=170)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Ask again", type="primary")
            controls.action("Restore the story", lambda: slot.set(story), report)
            st.caption("The dataset does not change.", width="content")
    with result:
        if reason := max((unreadable_reason(edited, model.settings) for model in models.values()), default=""):
            text.notice(f"Not scored: {reason}.")
            return
        for title, model in models.items():
            chances = model.probabilities([story, edited])
            before, after = (dict(zip(model.labels, row, strict=True)) for row in chances)
            answer = "yes" if model.settings.says_yes(chances)[1, model.labels.index(category)] else "no"
            change = (
                f"is at {after[category]:.0%}"
                if edited == story.strip()
                else f"goes from {before[category]:.0%} to {after[category]:.0%}"
            )
            text.line(f"{title}: {state.categories().in_words(category)} {change}, so the answer is {answer}.")
            moves = {name: round(100 * float(after[name] - before[name])) for name in after}
            explanations.probability_bars(after, {name: f"{move:+}" for name, move in moves.items() if move})


def _trust(story: str, category: str, model: Model, title: str) -> None:
    verdict = st.container()
    words, test = st.columns(2, gap="large")
    with words:
        third = "integrated_gradients" if EXPLAINERS["integrated_gradients"].fits(model) else "lime"
        explanations.side_by_side(story, category, model, f"trust:{title}", [third])

    with test:
        passage = state.get(story_results.passage, model=model, story=story, label=category)
        methods = [name for name, explainer in EXPLAINERS.items() if explainer.fits(model)]
        weights = tuple((method, explanations.attribution(method, model, passage)) for method in methods)
        try:
            with progress.bar("Deleting words, and repeating LIME") as advance:
                result = state.session().get(trust, advance, model=model, label=category, attributions=weights)
        except SafeCityError as error:
            text.line(str(error))
            return
        st.markdown("**Deleting each explainer's top words**")
        charts.show(*figures.deletion(result.probability, result.falls), key=f"deletion:{title}")
        st.caption("A faithful explanation's line parts clearly from that of random words.")
        text.line(
            f"Across {len(faithfulness.OTHER_SEEDS) + 1} seeds, LIME's weights correlate "
            f"{result.lime_correlation:.2f}, and {result.lime_overlap:.0%} of its top {faithfulness.TOP_WORDS} words "
            "are the same."
        )
        if (error_share := result.errors.get("integrated_gradients")) is not None:
            text.line(f"Integrated gradients add up to within {error_share:.1%} of the change that they explain.")
    with verdict:
        text.lead(faithfulness.verdict(result))
