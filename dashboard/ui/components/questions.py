"""The data checks' questions: those of one check together, beside the figure that their answers affect."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.view import View
from safecity.messages import msg, plural
from safecity.phrases import sentences
from safecity.reports.quality import CheckName, Doubt, wording
from safecity.reports.quality.doubts import ABOUT_HOURS, grouped
from safecity.workspace.results import data
from ui import controls, state
from ui.components import cards, text

_MOST_OF_A_CHECK = 20
_STORIES_SHOWN = 30
_RULINGS = {"yes": True, "no": False, "unsure": None}


def ask_all(view: View) -> None:
    """Draw every open question of a dataset, each check with its likely answers and one button to confirm them."""
    for group in grouped(view.questions()):
        _group(group, "all", folded=False)


def ask(questions: Sequence[Doubt], beside: str) -> None:
    """Draw the questions of the first one's check, in little room. `beside` tells apart a page's places for them."""
    for group in grouped(questions)[:1]:
        _group(group, beside, folded=True)


def about_hours(rows: pd.DataFrame, beside: str) -> None:
    """Draw the open questions about some reports' clock times."""
    ask(state.get(data.view).questions(rows, ABOUT_HOURS), beside)


def about_incidents(rows: pd.DataFrame, beside: str) -> None:
    """Ask which of some reports are of one incident, even where that is too small a matter to be asked elsewhere."""
    ask(state.get(data.view).questions(rows, [CheckName.INCIDENT], minor_too=True), f"incidents:{beside}")


def _group(group: Sequence[Doubt], beside: str, *, folded: bool) -> None:
    if len(group) == 1:
        _one(group[0], beside)
    elif folded:
        asked = wording.asking(group[0].check).question
        title = plural("{count} question: {question}", "{count} questions: {question}", len(group), question=asked)
        is_open, section = controls.fold(title, controls.choice(("questions", beside, group[0].check)))
        if is_open:
            with section:
                _several(group, beside)
    else:
        with st.container(border=True, gap="xsmall"):
            text.question(wording.asking(group[0].check).question)
            _several(group, beside)


def _one(doubt: Doubt, beside: str) -> None:
    asking = wording.asking(doubt.check)
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.question(wording.question(doubt))
            for ruling, label in ((True, asking.yes), (False, asking.no)):
                style = "primary" if ruling == doubt.likely_ruling else "secondary"
                controls.action(label, partial(rule, {doubt.key: ruling}), beside, doubt.key, type=style)
            _stories(doubt)
        text.small(sentences(wording.evidence(doubt), wording.effect(doubt)))


def _several(group: Sequence[Doubt], beside: str) -> None:
    asking = wording.asking(group[0].check)
    shown = group[:_MOST_OF_A_CHECK]
    answers = {"yes": asking.yes, "no": asking.no, "unsure": msg("Not sure")}
    text.small(sentences(msg("The likely answers are chosen."), wording.effect(group[0])))
    with controls.form("questions", beside, *(each.key for each in shown), border=False) as form:
        for doubt in shown:
            with st.container(gap="xxsmall"):
                text.line(wording.detail(doubt))
                with st.container(horizontal=True, vertical_alignment="center"):
                    label = sentences(wording.detail(doubt), asking.question)
                    likely = int(not doubt.likely_ruling)
                    looks = {"horizontal": True, "label_visibility": "collapsed"}
                    form.field(doubt.key, st.radio, label, list(answers), likely, answers.__getitem__, **looks)
                    _stories(doubt)
        form.submit(
            plural("Confirm {count} answer", "Confirm these {count} answers", len(shown)),
            lambda chosen: rule({key: _RULINGS[answer] for key, answer in chosen.items()}),
            type="primary",
        )
    if len(group) > len(shown):
        text.small(
            plural("{count} more question will follow.", "{count} more questions will follow.", len(group) - len(shown))
        )


def _stories(doubt: Doubt) -> None:
    """Only the stories can tell her whether they are of one incident."""
    if doubt.check == CheckName.INCIDENT:
        with controls.panel(msg("Read the stories")):
            cards.stories(state.get(data.view).table.loc[doubt.rows], _STORIES_SHOWN)


def rule(rulings: Mapping[str, bool | None]) -> str | None:
    """Save the user's word on some doubts, by their keys: that the reports are right, or not. None takes it back."""
    state.session().edit("overruled", dict(rulings))
    is_said = any(each is not None for each in rulings.values())
    return msg("Noted. You can change this under Your data: Data checks.") if is_said else None
