"""The sections that are folded away at the foot of Home."""

import pandas as pd

from safecity.analysis import overview, wording
from safecity.analysis.view import View
from safecity.messages import msg
from safecity.models.readable import NOT_YET, status_name
from safecity.models.scoring import OK
from safecity.phrases import in_a_row, listing, report_count
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS
from safecity.workspace.results import language
from ui import controls, state
from ui.components import charts, links, other_columns, text
from ui.language import situations, trust_panel


def draw(view: View, rows: pd.DataFrame) -> None:
    """Draw each section that has something to show of the selected reports."""
    if state.get(language.details):
        with controls.section(msg("Details in the stories")):
            situations.details()
    other_columns.draw(rows, view.categories.where(lambda each: not each.is_apart))
    _together(view, rows)
    trust_panel.by_language(view)
    _set_aside(view, rows)


def _together(view: View, rows: pd.DataFrame) -> None:
    if not (pairs := overview.common_pairs(rows, view.categories.leading)):
        return
    title = msg("Which categories occur together")
    with controls.section(title):
        charts.bars({in_a_row(map(view.categories.label, pair), " + "): n for pair, n in pairs.items()}, title=title)
        if view.dataset.origin == "corpus" and set(PAPER_FORMS) <= set(view.categories):
            title, mixes = (
                msg("Exact combinations of the paper's three categories"),
                overview.category_combinations(rows, PAPER_FORMS),
            )
            text.heading(title)
            text.line(wording.ogling_in_company(mixes))
            charts.bars({in_a_row(map(view.categories.label, mix), " + "): n for mix, n in mixes.items()}, title=title)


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
