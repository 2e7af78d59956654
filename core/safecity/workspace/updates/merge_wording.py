"""A merge of a colleague's work in words."""

from typing import Any

import pandas as pd
import shapely

from safecity.analysis.follow_up.promises import Drive, Promise
from safecity.analysis.follow_up.wording import drive_in_words, name_of, promised
from safecity.analysis.places.own_edits import Anchor
from safecity.geography.areas import Area
from safecity.messages import Message, msg, plural
from safecity.phrases import clock, in_a_row, report_count, sentences
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.dataset import field_of
from safecity.reports.edit_fields import EditField, Subject
from safecity.workspace.updates.colleagues import VERSIONS, Conflict, Merge
from safecity.workspace.updates.own_exports import EARLIER
from safecity.workspace.updates.wording import FIELD_NAMES, Preview, about_undoing, in_a_line, labelled

_VERSIONS = EditField(msg("What the source says"), Subject.REPORT, parts=Subject.COLUMN)
_FIELDS = FIELD_NAMES | {col.LATITUDE: msg("Latitude"), col.LONGITUDE: msg("Longitude")}


def preview(merge: Merge, name: str) -> Preview:
    """Word a merge into the dataset of a name."""
    erased = plural(
        "It erases for good {count} report that your colleague erased at the author's request. This cannot be undone.",
        "It erases for good {count} reports that your colleague erased at the authors' request. This cannot be undone.",
        len(merge.to_erase),
    )
    left_out = plural(
        "It leaves out {count} report, with its edits, that may be a copy of yours or was withdrawn.",
        "It leaves out {count} reports, with their edits, that may be copies of yours or were withdrawn.",
        len(merge.plan.waiting),
    )
    cautions = [said for said, applies in ((erased, merge.to_erase), (left_out, merge.plan.waiting)) if applies]
    facts = []
    if newer := len(merge.newer):
        facts.append(msg("It takes your colleague's newer version of {reports}.", reports=report_count(newer)))
    if withdrawn := len(merge.to_withdraw):
        facts.append(msg("It withdraws {reports}, as your colleague's export did.", reports=report_count(withdrawn)))
    return Preview(_headline(merge, name), cautions, [*facts, about_undoing(final=False)])


def _headline(merge: Merge, name: str) -> Message:
    edits = sum(len(own) for field, own in merge.additions.items() if field != EARLIER)
    conflicts = len(merge.conflicts)
    if not (edits or conflicts or len(merge.plan.new)):
        return msg("It has no edit or report that “{name}” lacks.", name=name)
    adds = plural(
        "Merging it into “{name}” adds {count} edit and {reports}.",
        "Merging it into “{name}” adds {count} edits and {reports}.",
        edits,
        name=name,
        reports=report_count(len(merge.plan.new)),
    )
    differs = plural(
        "There is {count} conflict. Your version stays unless you choose theirs.",
        "There are {count} conflicts. Your version stays unless you choose theirs.",
        conflicts,
    )
    return sentences(adds, differs) if conflicts else adds


def conflict(merge: Merge, found: Conflict) -> tuple[str, str, str]:
    """Give what a conflict is about, one's own side, and the colleague's."""
    declared = _VERSIONS if found.field == VERSIONS else field_of(found.field)
    about = _in_words(merge, declared.key, found.key)
    if declared.value in (Subject.PROMISE, Subject.DRIVE):
        about = found.mine["where"]["name"] or msg("Everywhere")

    def side(value: Any) -> str:
        if not declared.parts:
            return _in_words(merge, declared.value, value)
        parts = {
            name: clock(each) if name == col.TIME and isinstance(each, int) else each for name, each in value.items()
        }
        return in_a_row(
            labelled(_in_words(merge, declared.parts, name), _plainly(each)) for name, each in parts.items()
        )

    return labelled(declared.title, about), side(found.mine), side(found.theirs)


def _in_words(merge: Merge, subject: Subject, value: Any) -> str:
    match subject:
        case Subject.REPORT if merge.holdings.reports[col.ID].eq(value).any():
            return in_a_line(merge.holdings.of_ids(pd.Series([value])).iloc[0])
        case Subject.COLUMN:
            return _FIELDS.get(value, value)
        case Subject.CATEGORY | Subject.TAG:
            return Categories().label(value)
        case Subject.ANCHOR:
            anchor = Anchor.read(value)
            where = anchor.name if anchor.latitude is None else f"{anchor.latitude}, {anchor.longitude}"
            return in_a_row(filter(None, (where, anchor.city)))
        case Subject.PROMISE:
            return in_a_row([name_of((promise := Promise.read(value)).where), promised(promise)], " · ")
        case Subject.DRIVE:
            return drive_in_words(Drive.read(value))
        case Subject.BRIEF:
            return in_a_row([value["title"], value["day"]])
        case Subject.OUTLINE:
            corners = int(shapely.get_num_coordinates(Area("", value).outline)) - 1
            return plural("{count} corner", "{count} corners", corners)
    return _plainly(value)


def _plainly(value: Any) -> str:
    match value:
        case Message():
            return value
        case dict():
            return in_a_row(labelled(name.capitalize(), _plainly(each)) for name, each in value.items())
        case bool():
            return msg("Yes") if value else msg("No")
        case list():
            return in_a_row(map(_plainly, value))
    return msg("(empty)") if value is None else " ".join(str(value).split())
