"""What the data checks ask, and what they set aside."""

from functools import partial

import streamlit as st

from safecity.analysis.view import View
from safecity.exports.spreadsheet import public_table
from safecity.reports import columns as col
from safecity.reports.quality import Finding, Kind, wording
from ui import controls
from ui.components import lists, questions, text
from ui.own_data import upload

_ROWS_SHOWN = 2000


def findings(view: View) -> None:
    """Draw the open questions and all that the checks found, with one finding's rows and the user's say on it."""
    if not view.findings:
        text.line("The checks found nothing to set aside in this dataset.")
        return
    if not upload.asks_of_the_open_file():
        questions.ask_all(view)
    text.line("Reports are set aside only where the file itself shows a fault. Choose a finding to see its rows.")
    kinds: dict[Kind, list[Finding]] = {}
    for each in view.findings:
        kinds.setdefault(each.kind, []).append(each)
    names = {
        kind: f"{wording.WORDS[kind].title} ({text.count(sum(len(each.rows) for each in found))})"
        for kind, found in kinds.items()
    }
    found = kinds[controls.select("Kind of finding", kinds, controls.choice("kind of finding"), names.__getitem__)]
    items = {
        each.key: lists.Item(wording.detail(each), wording.standing(each), text.count(len(each.rows))) for each in found
    }
    picked = lists.choose("Findings", items, 250)
    finding = next(each for each in found if each.key == picked)
    text.small(f"{wording.reason(finding)} {wording.effect(finding)}")
    _her_say(finding, [each for each in found if (each.proven, each.ruling) == (finding.proven, finding.ruling)])
    st.caption("The rows, as the file has them:")
    rows = view.as_read(finding.rows[:_ROWS_SHOWN])
    st.dataframe(rows[[col.LINE]].join(public_table(rows)), hide_index=True)


def _her_say(finding: Finding, alike: list[Finding]) -> None:
    """Draw the buttons that rule on a finding, or on all those of its kind that stand as it does."""
    choices: dict[str, bool | None]
    if finding.ruling is not None:
        choices = {"Apply this finding again" if finding.proven else "Take back my answer": None}
    elif finding.proven:
        choices = {"Overrule: use these rows as they are": True}
    else:
        asking = wording.asking(finding.kind)
        choices = {asking.yes: True, asking.no: False}
    with st.container(horizontal=True):
        for label, ruling in choices.items():
            controls.action(label, partial(questions.rule, {finding.key: ruling}), finding.key)
            if len(alike) > 1:
                for_all = f"{label}, for all {len(alike)} like it"
                controls.action(for_all, partial(questions.rule, {each.key: ruling for each in alike}), finding.kind)
