"""What the data checks ask, and what they set aside."""

from functools import partial

import streamlit as st

from safecity.analysis.view import View
from safecity.exports.spreadsheet import standard_columns
from safecity.messages import NOTHING, msg, msg_as
from safecity.phrases import report_count, sentences
from safecity.reports import columns as col
from safecity.reports.mending import FIELDS
from safecity.reports.quality import CheckName, Doubt, wording
from safecity.reports.quality.doubts import rows_of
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


def doubts(view: View) -> None:
    """Draw the open questions and all that the checks found, with one doubt's rows and the user's say on it."""
    if not view.doubts:
        text.line(msg("The checks found nothing to set aside."))
        return
    if not upload.asks_of_the_open_file():
        questions.ask_all(view)
    text.line(msg("Choose a doubt to see its rows."))
    checks: dict[CheckName, list[Doubt]] = {}
    for each in view.doubts:
        checks.setdefault(each.check, []).append(each)
    names = {
        check: msg("{name} ({reports})", name=wording.WORDS[check].title, reports=report_count(len(rows_of(found))))
        for check, found in checks.items()
    }
    found = checks[controls.select(msg("What was checked"), checks, controls.choice("check"), names.__getitem__)]
    items = {
        each.key: lists.Item(wording.detail(each), wording.standing(each), report_count(len(each.rows)))
        for each in found
    }
    picked = lists.choose(msg("Doubts"), items, 250)
    doubt = next(each for each in found if each.key == picked)
    text.small(sentences(wording.asking(doubt.check).question if doubt.is_open else NOTHING, wording.effect(doubt)))
    _her_say(doubt, [each for each in found if (each.proven, each.ruling) == (doubt.proven, doubt.ruling)])
    text.small(msg("The rows, as the file has them:"))
    rows = view.as_read(doubt.rows[:_ROWS_SHOWN])
    shown = rows[[col.LINE]].join(standard_columns(rows))[list(_HEADERS)]
    headers = {name: say(header) for name, header in _HEADERS.items()}
    st.dataframe(shown, hide_index=True, column_config=headers, placeholder="")


def _her_say(doubt: Doubt, alike: list[Doubt]) -> None:
    """Draw the buttons that rule on a doubt, or on all those of its check that stand as it does."""
    choices: dict[str, bool | None]
    if doubt.ruling is not None:
        choices = {msg("Apply this check again") if doubt.proven else msg("Take back my answer"): None}
    elif doubt.proven:
        choices = {msg("Overrule: use these rows as they are"): True}
    else:
        asking = wording.asking(doubt.check)
        choices = {asking.yes: True, asking.no: False}
    with st.container(horizontal=True):
        for label, ruling in choices.items():
            controls.action(label, partial(questions.rule, {doubt.key: ruling}), doubt.key)
            if len(alike) > 1:
                # Translators: {answer} is the label of the button beside this one, such as "Yes, one place".
                for_all = msg("{answer} (for all {number} like it)", answer=label, number=len(alike))
                controls.action(for_all, partial(questions.rule, {each.key: ruling for each in alike}), doubt.check)
