"""Who, where and when, for all the selected reports or for one category's; and what to ask for."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis import overview
from safecity.analysis.filters import Filters
from safecity.analysis.patterns import contrast_wording, contrasts
from safecity.analysis.patterns.advice import MIN_DAYS, MIN_REPORTS, advise
from safecity.analysis.patterns.asks import ASKS
from safecity.analysis.share_wording import share_in_words
from safecity.analysis.view import View
from safecity.analysis.wording import circumstance_mix
from safecity.messages import msg, plural
from safecity.phrases import opening, report_count
from safecity.reports import columns as col
from safecity.reports.display_names import answer_name
from safecity.workspace.results import patterns as results
from ui import controls, state
from ui.components import charts, links, text

_COLUMNS = ((col.PLACE_TYPE,), (col.HARASSER_ROLE,), (col.DAYPART, col.HARASSER_NUMBER, col.HARASSER_AGE))


def counts(rows: pd.DataFrame) -> None:
    """Draw how often each answer is given."""
    for column, aspects in zip(st.columns(len(_COLUMNS), gap="large"), _COLUMNS, strict=True):
        for aspect in aspects:
            with column:
                name = contrast_wording.ASPECT_NAMES[aspect]
                answers = overview.most_common(rows, aspect)
                text.heading(name)
                charts.bars({opening(answer_name(str(each))): n for each, n in answers.items()}, aspect, name)
                text.small(circumstance_mix(rows, aspect))


def differences(view: View, compared: Filters, rows: pd.DataFrame, category: str | None) -> None:
    """Draw what sets one category apart from the others among `rows`, or with None, what sets any of hers apart."""
    comparisons = state.get(results.contrasts, filters=compared)
    found = contrasts.findings(comparisons)
    own = found[found["category"].isin([category] if category else list(view.categories.leading))]
    if category and not comparisons.empty:
        text.heading(msg("What sets it apart"))
        if own.empty:
            text.line(contrast_wording.no_difference(comparisons, category))
    elif len(own):
        text.heading(msg("What sets a category apart"))
        own = own.drop_duplicates("category").head(5)
    for finding in own.itertuples():
        claim = str(finding.category), str(finding.aspect), str(finding.value)
        links.sentence(
            contrast_wording.finding_in_words(*claim, view.declared),
            contrast_wording.figures_in_words(finding),
            partial(contrasts.reports_behind, finding, rows),
        )
    if len(own):
        with controls.section(msg("Method")):
            text.small(
                msg(
                    "Reports from one place on one day count as one, so that a workshop cannot make a difference. "
                    "On average, at most 1 in 20 of the differences listed is chance."
                )
            )


def requests(rows: pd.DataFrame) -> None:
    """Draw the requests that enough of the reports support."""
    for key, share in (all_advice := advise(rows)).items():
        links.sentence(
            msg("{name}: {value}", name=ASKS[key].to, value=ASKS[key].action),
            msg("{name}: {value}.", name=opening(ASKS[key].because), value=share_in_words(share)),
            partial(rows.__getitem__, share.members),
        )
    if not all_advice:
        text.line(
            plural(
                "A request needs {reports} from {count} day.",
                "A request needs {reports} from {count} different days.",
                MIN_DAYS,
                reports=report_count(MIN_REPORTS),
            )
        )
