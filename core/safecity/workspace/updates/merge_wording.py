"""A merge of a colleague's work in words."""

from typing import Any

import pandas as pd
import shapely

from safecity.analysis.follow_up.records import Drive, Promise
from safecity.analysis.follow_up.wording import drive_in_words, name_of, promised
from safecity.analysis.places.own_edits import Anchor
from safecity.geography.areas import Area
from safecity.phrases import clock, count
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.dataset import kind_of
from safecity.reports.edit_kinds import EditKind, Subject
from safecity.workspace.updates.colleagues import VERSIONS, Conflict, Merge
from safecity.workspace.updates.holdings import UNDO_DAYS
from safecity.workspace.updates.own_exports import EARLIER
from safecity.workspace.updates.wording import in_a_line

_VERSIONS = EditKind("What the source says", Subject.REPORT, parts=Subject.FIELD)


def headline(merge: Merge, name: str) -> str:
    """Count what a merge adds, and its conflicts."""
    edits, conflicts = sum(len(own) for kind, own in merge.additions.items() if kind != EARLIER), len(merge.conflicts)
    if not (edits or conflicts or len(merge.plan.new)):
        return f"It has no edit or report that “{name}” lacks."
    adds = f"Merging it into “{name}” adds {count(edits, 'edit')} and {count(len(merge.plan.new))}"
    return f"{adds}, with {count(conflicts, 'conflict')}." + " Yours stands unless you choose theirs." * bool(conflicts)


def details(merge: Merge) -> list[str]:
    """Say what a merge replaces and withdraws, and that it can be undone."""
    numbers = {
        "It takes your colleague's newer version of {}.": len(merge.newer),
        "It withdraws {}, as your colleague's export did.": len(merge.to_withdraw),
    }
    sentences = [sentence.format(count(number)) for sentence, number in numbers.items() if number]
    return [*sentences, f"You can undo it for {UNDO_DAYS} days."]


def cautions(merge: Merge) -> list[str]:
    """Say what a merge erases, and what it leaves out."""
    numbers = {
        "It erases for good {} that your colleague erased at the author's request. No undoing brings that back.": len(
            merge.to_erase
        ),
        "It leaves out {} that may double one of yours, or that was withdrawn, with any edits.": len(
            merge.plan.waiting
        ),
    }
    return [sentence.format(count(number)) for sentence, number in numbers.items() if number]


def conflict(merge: Merge, found: Conflict) -> tuple[str, str, str]:
    """Give what a conflict is about, one's own side, and the colleague's."""
    kind = _VERSIONS if found.kind == VERSIONS else kind_of(found.kind)
    about = _in_words(merge, kind.key, found.key)
    if kind.value in (Subject.PROMISE, Subject.DRIVE):
        about = found.mine["where"]["name"] or "everywhere"

    def side(value: Any) -> str:
        if not kind.parts:
            return _in_words(merge, kind.value, value)
        parts = {
            name: clock(each) if name == col.TIME and isinstance(each, int) else each for name, each in value.items()
        }
        return "; ".join(f"{_in_words(merge, kind.parts, name)}: {_plainly(each)}" for name, each in parts.items())

    return f"{kind.title}: {about}", side(found.mine), side(found.theirs)


def _in_words(merge: Merge, subject: Subject, value: Any) -> str:
    match subject:
        case Subject.REPORT if merge.holdings.reports[col.ID].eq(value).any():
            return in_a_line(merge.holdings.of_ids(pd.Series([value])).iloc[0])
        case Subject.FIELD:
            return str(value).capitalize()
        case Subject.CATEGORY | Subject.TAG:
            return Categories().label(value)
        case Subject.ANCHOR:
            anchor = Anchor.read(value)
            where = anchor.name if anchor.latitude is None else f"{anchor.latitude}, {anchor.longitude}"
            return ", ".join(filter(None, (where, anchor.city)))
        case Subject.PROMISE:
            return f"{name_of((promise := Promise.read(value)).where)}. {promised(promise)}"
        case Subject.DRIVE:
            return drive_in_words(Drive.read(value))
        case Subject.BRIEF:
            return f"{value['title']}, {value['day']}"
        case Subject.OUTLINE:
            return f"{shapely.get_num_coordinates(Area('', value).outline) - 1:,} corners"
    return _plainly(value)


def _plainly(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name.capitalize()}: {_plainly(each)}" for name, each in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(_plainly, value))
    return "not known" if value is None else " ".join(str(value).split())
