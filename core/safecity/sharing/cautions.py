"""What the user should know of a brief before she hands it over. None of it is shared."""

from collections.abc import Iterator

import pandas as pd

from safecity.analysis import coverage, overview
from safecity.analysis.view import SOURCE, View
from safecity.phrases import count
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.private import UNREAD, to_review


def cautions(disclosure: Disclosure, view: View, everywhere: pd.DataFrame, city: str) -> Iterator[str]:
    """`everywhere` holds the filtered reports, before the choice of a `city`."""
    summary = disclosure.summary
    if any(place.city for place in summary.places):
        yield "This brief covers several cities. Choose one below for a closer map and fairer totals."
    if summary.table("forms") and overview.form_counts(disclosure.rows, view.forms)[SOURCE].sum() == 0:
        yield "These reports have no tags, so their forms are the model's predictions. The brief says so."
    days = pd.Series([place.days for place in summary.places if place.cell], dtype=int)
    if len(days) and (missing := coverage.missing_from_the_list(everywhere, city, days)):
        yield f"{missing} Put it on the map under Your data."
    if summary.reports and (disclosure.kept_out == UNREAD).mean() > 0.5:
        yield (
            "The model could not check most of these stories for homes and relatives, so they count towards no place. "
            "Review them at the foot of this page, or choose another model if they are in English."
        )
    elif summary.places and (waiting := len(to_review(disclosure.rows, disclosure.kept_out))):
        yield (
            f"To protect people, {count(waiting)} that might concern a home or a relative count towards no place, so "
            "the order of places can differ from the Map's. Review them at the foot of this page to let them count."
        )
