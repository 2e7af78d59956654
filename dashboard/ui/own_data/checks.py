"""What the data checks ask, and what they set aside."""

from functools import partial

import streamlit as st

from safecity.analysis.view import View
from safecity.exports.spreadsheet import public_table
from safecity.messages import NOTHING, msg, msg_as
from safecity.phrases import report_count, sentences
from safecity.reports import columns as col
from safecity.reports.mending import FIELDS
from safecity.reports.quality import Finding, Kind, wording
from safecity.reports.quality.findings import rows_of
from ui import controls
from ui.components import lists, questions, text
from ui.own_data import upload
from ui.translation import say

_ROWS_SHOWN = 2000
_HEADERS = {
    col.LINE: msg_as("of a file", "Line"),
    **{name: FIELDS[name] for name in (col.TEXT, col.DATE, col.TIME, col.PLACE)},
    col.LATITUDE: msg("Latitude"),
    col.LONGITUDE: msg("Longitude"),
}


def findings(view: View) -> None:
    """Draw the open questions and all that the checks found, with one finding's rows and the user's say on it."""
    if not view.findings:
        text.line(msg("The checks found nothing to set aside."))
        return
    if not upload.asks_of_the_open_file():
        questions.ask_all(view)
    text.line(msg("Choose a finding to see its rows."))
    kinds: dict[Kind, list[Finding]] = {}
    for each in view.findings:
        kinds.setdefault(each.kind, []).append(each)
    names = {
        kind: msg("{name} ({reports})", name=wording.WORDS[kind].title, reports=report_count(len(rows_of(found))))
        for kind, found in kinds.items()
    }
    found = kinds[controls.select(msg("Kind of finding"), kinds, controls.choice("kind of finding"), names.__getitem__)]
    items = {
        each.key: lists.Item(wording.detail(each), wording.standing(each), report_count(len(each.rows)))
        for each in found
    }
    picked = lists.choose(msg("Findings"), items, 250)
    finding = next(each for each in found if each.key == picked)
    text.small(
        sentences(wording.asking(finding.kind).question if finding.is_open else NOTHING, wording.effect(finding))
    )
    _her_say(finding, [each for each in found if (each.proven, each.ruling) == (finding.proven, finding.ruling)])
    text.small(msg("The rows, as the file has them:"))
    rows = view.as_read(finding.rows[:_ROWS_SHOWN])
    shown = rows[[col.LINE]].join(public_table(rows))[list(_HEADERS)]
    st.dataframe(shown, hide_index=True, column_config={name: say(header) for name, header in _HEADERS.items()})


def _her_say(finding: Finding, alike: list[Finding]) -> None:
    """Draw the buttons that rule on a finding, or on all those of its kind that stand as it does."""
    choices: dict[str, bool | None]
    if finding.ruling is not None:
        choices = {msg("Apply this finding again") if finding.proven else msg("Take back my answer"): None}
    elif finding.proven:
        choices = {msg("Overrule: use these rows as they are"): True}
    else:
        asking = wording.asking(finding.kind)
        choices = {asking.yes: True, asking.no: False}
    with st.container(horizontal=True):
        for label, ruling in choices.items():
            controls.action(label, partial(questions.rule, {finding.key: ruling}), finding.key)
            if len(alike) > 1:
                # Translators: {answer} is the label of the button beside this one, such as "Yes, one place".
                for_all = msg("{answer} (for all {number} like it)", answer=label, number=len(alike))
                controls.action(for_all, partial(questions.rule, {each.key: ruling for each in alike}), finding.kind)
