"""A merge of a colleague's work in words."""

from typing import Any

import pandas as pd
import shapely

from safecity.analysis.follow_up.records import DRIVES, PROMISES, Drive, Promise
from safecity.analysis.follow_up.wording import drive_in_words, name_of, promised
from safecity.analysis.places.own_edits import JOINS, NAMES, Anchor
from safecity.geography.areas import Area
from safecity.phrases import clock, count
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.dataset import ABOUT_REPORTS
from safecity.workspace.updates.colleagues import Conflict, Merge
from safecity.workspace.updates.wording import in_a_line

_TO_CATEGORIES = ("category_joins", "tag_meanings")
_KINDS = {
    "corrections": "Categories",
    "mended": "Changes to the report",
    "in_public": "Whether it counts towards a place in the brief",
    "marks": "Verdict on the model's answer",
    "placed": "Where a place is",
    "overruled": "Whether the reports of a data check's finding are right",
    "theme_names": "Name of a theme",
    "city_names": "Where a city is",
    "brief_names": "Name of a place in the brief",
    "place_names": "Name of a place",
    "place_joins": "Which place is part of which",
    "areas": "Outline of an area",
    PROMISES: "A promise",
    DRIVES: "An outreach drive",
    "cover": "The brief's cover",
    "brief_choices": "What the brief holds",
    "approved_names": "Whether the brief may print a name",
    "issued": "The day on which a brief was handed over",
    "category_names": "Name of a category",
    "category_joins": "Which category is merged into which",
    "searches": "The search behind a category",
    "tag_meanings": "What a tag counts as",
}


def headline(merge: Merge, name: str) -> str:
    """Count what a merge adds, and its conflicts."""
    edits, conflicts = sum(map(len, merge.additions.values())), len(merge.conflicts)
    adds = f"Merging it into “{name}” adds {count(edits, 'edit')} and {count(len(merge.plan.new))}"
    return f"{adds}, with {count(conflicts, 'conflict')}." + " Yours stands unless you choose theirs." * bool(conflicts)


def cautions(merge: Merge) -> list[str]:
    """Say what a merge erases, and what it leaves out."""
    numbers = {
        "It erases for good {} that your colleague erased at the author's request.": len(merge.to_erase),
        "It leaves out {} that may double one of yours, or that was withdrawn, with any edits.": len(
            merge.plan.waiting
        ),
    }
    return [sentence.format(count(number)) for sentence, number in numbers.items() if number]


def conflict(merge: Merge, found: Conflict) -> tuple[str, str, str]:
    """Give what a conflict is about, one's own side, and the colleague's."""
    subject = found.key
    if found.kind in (PROMISES, DRIVES):
        subject = found.mine["where"]["name"] or "everywhere"
    if found.kind in ABOUT_REPORTS and merge.holdings.reports[col.ID].eq(subject).any():
        subject = in_a_line(merge.plan.kept_as(pd.Series([subject])).iloc[0])
    elif found.kind in (NAMES, JOINS):
        subject = _anchored(subject)
    elif found.kind in ("category_names", "searches", *_TO_CATEGORIES):
        subject = Categories().label(subject)
    kind = _KINDS.get(found.kind, found.kind.replace("_", " ").capitalize())
    return f"{kind}: {subject}", _side(found.kind, found.mine), _side(found.kind, found.theirs)


def _anchored(key: str) -> str:
    anchor = Anchor.read(key)
    where = anchor.name if anchor.latitude is None else f"{anchor.latitude}, {anchor.longitude}"
    return ", ".join(filter(None, (where, anchor.city)))


def _side(kind: str, value: Any) -> str:
    if kind == JOINS:
        return f"part of {_anchored(value)}"
    if kind in _TO_CATEGORIES:
        return Categories().label(value)
    if kind == PROMISES:
        return f"{name_of((promise := Promise.read(value)).where)}. {promised(promise)}"
    if kind == DRIVES:
        return drive_in_words(Drive.read(value))
    if kind == "issued":
        return f"{value['title']}, {value['day']}"
    if kind == "areas":
        return f"{shapely.get_num_coordinates(Area('', value).outline) - 1:,} corners"
    if isinstance(value, dict):
        label = Categories().label if kind in ("corrections", "marks") else str.capitalize
        parts = {
            name: clock(each) if name == col.TIME and isinstance(each, int) else each for name, each in value.items()
        }
        return "; ".join(f"{label(name)}: {_side('', each)}" for name, each in parts.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(_side("", each) for each in value)
    return "not known" if value is None else " ".join(str(value).split())
