"""The sections that are folded away at the foot of Home."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from safecity.analysis import overview, wording
from safecity.analysis.view import View
from safecity.messages import msg
from safecity.models.readable import NOT_YET, status_name
from safecity.models.scoring import OK
from safecity.phrases import in_a_row, listing, report_count
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS
from ui import controls
from ui.components import charts, links, other_columns, text
from ui.language import situations, trust_panel

_TOGETHER = msg("Which categories occur together")


def draw(view: View, rows: pd.DataFrame) -> None:
    """Draw the sections on the selected reports."""
    controls.folded(msg("Details in the stories"), situations.details)
    if col.extra.names(rows):
        own = view.categories.where(lambda each: not each.is_apart)
        controls.folded(msg("Your other columns"), lambda: other_columns.draw(rows, own))
    if pairs := overview.common_pairs(rows, view.categories.leading):
        controls.folded(_TOGETHER, lambda: _together(view, rows, pairs))
    trust_panel.by_language(view)
    _set_aside(view, rows)


def _together(view: View, rows: pd.DataFrame, pairs: dict[tuple[str, str], int]) -> None:
    def chart(counts: Mapping[Any, int], title: str) -> None:
        charts.bars({in_a_row(map(view.categories.label, mix), " + "): n for mix, n in counts.items()}, title=title)

    chart(pairs, _TOGETHER)
    if view.dataset.origin == "corpus" and set(PAPER_FORMS) <= set(view.categories):
        mixes = overview.category_combinations(rows, PAPER_FORMS)
        text.heading(title := msg("Exact combinations of the paper's three categories"))
        text.line(wording.ogling_in_company(mixes))
        chart(mixes, title)


def _set_aside(view: View, rows: pd.DataFrame) -> None:
    said: list[str] = [*view.summary()]
    if left_out := view.table[col.LEFT_OUT].sum():
        said.append(msg("You have left out {reports}. You can find them on Stories.", reports=report_count(left_out)))
    if len(unread := rows[col.STATUS].value_counts().drop([OK, NOT_YET], errors="ignore")):
        reasons = listing({status_name(str(status)): reports for status, reports in unread.items()})
        said.append(msg("Not scored by the model: {reasons}. Their own tags still count.", reasons=reasons))
    if said:
        with controls.section(msg("What was set aside, and why")):
            text.facts(said)
            links.to_your_data(msg("See the data checks"), "checks")
