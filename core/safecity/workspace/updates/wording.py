"""An update in words, for the page and the command alike."""

from datetime import date

import pandas as pd

from safecity.phrases import clock, count, listed, opening
from safecity.reports import columns as col
from safecity.reports.mending import POINT, as_typed
from safecity.workspace.updates.export import is_filled
from safecity.workspace.updates.holdings import Fate, Update
from safecity.workspace.updates.plan import ANOTHER, Plan

OLDER = (
    "This file looks older than the dataset: it would bring back wording or reports that a "
    "later file changed or withdrew."
)
COLUMN_NAMES = {
    col.TEXT: "story",
    col.TRANSLATION: "translation",
    col.DATE: "date",
    col.TIME: "time",
    col.LATITUDE: POINT,
    col.LONGITUDE: POINT,
    col.PLACE: "place",
    col.CITY: "city",
    col.COUNTRY: "country",
    col.TAGS: "tags",
}
_GONE = {
    Fate.ERASED: "a report that was erased at its author's request",
    Fate.WITHDRAWN: "a report that was withdrawn",
    Fate.WITHHELD: "a report that moderators had not let through",
}


def headline(plan: Plan) -> str:
    """Count the new, changed, withdrawn and unchanged reports."""
    changed, unchanged = len(plan.changed), len(plan.before) - len(plan.changed)
    return f"{len(plan.new):,} new, {changed:,} changed, {len(plan.withdrawn):,} withdrawn, {unchanged:,} unchanged."


def details(plan: Plan) -> list[str]:
    """Say what else the update would do, with no story quoted."""
    kept, sentences = plan.holdings.reports, []
    if len(kept) and len(plan.absent) == len(kept):
        sentences.append("No report of this file is in the dataset yet. Check that it comes from the same source.")
    elif len(plan.absent):
        sentences.append(f"The file lacks {count(len(plan.absent), 'kept report')}, which will stay.")
    changes = plan.differences.loc[plan.changed].T.groupby(column_names(plan.differences).get).any().sum(axis="columns")
    if len(plan.changed) and changes.any():
        sentences.append(f"Changes: {', '.join(f'{name} ({number:,})' for name, number in changes.items() if number)}.")
    lacking = [name for column, name in column_names(kept).items() if plan.export.lacks(column) and _has(kept, column)]
    if lacking and len(plan.before):
        sentences.append(f"The file has no {listed(list(dict.fromkeys(lacking)), 'or')}; the kept values stay.")
    if renumbered := int(plan.differences[col.REPORTER].sum()):
        sentences.append(f"What is known of who reported changes for {count(renumbered)}.")
    if len(plan.absent) and kept[col.REPORTER].count() and plan.new[col.REPORTER].count():
        sentences.append(
            "No address is kept, so a reporter is known again only if this file has one of her earlier reports too. "
            "An export of all reports lets the brief count people exactly."
        )
    if len(plan.barred):
        sentences.append(f"Passed over: {count(len(plan.barred), 'row')} whose story was erased or redacted earlier.")
    if plan.waiting:
        sentences.append(f"Left out until you answer: {count(len(plan.waiting), 'row')} that may not be new.")
    return sentences


def _has(reports: pd.DataFrame, column: str) -> bool:
    return bool(is_filled(reports[column]).any())


def column_names(reports: pd.DataFrame) -> dict[str, str]:
    """Name the columns that a user knows."""
    return COLUMN_NAMES | {col.extra(name): name for name in col.extra.names(reports)}


def for_good(plan: Plan) -> str:
    """Name the one part of an update that cannot be undone; "" if it has none."""
    numbers = {"withdrawn report": len(plan.withdrawn), "redacted report": len(plan.redacted)}
    if not (parts := [count(number, noun) for noun, number in numbers.items() if number]):
        return ""
    return f"The kept text of {listed(parts)} will be erased for good. Undoing the update does not bring it back."


def question(plan: Plan, row: int) -> str:
    """Ask about one unclear row."""
    line, fates = plan.export.rows[col.LINE].iloc[row], list(plan.questions[row].values())
    if row not in plan.matching.unclear:
        return f"Line {line} is {_GONE[fates[0]]}. Should it come back?"
    if row >= len(plan.export.reports):
        return f"Line {line} is withdrawn. Is it a report that you keep, which will then be erased?"
    return f"Is line {line} a newer version of a report that you have had?"


def choices(plan: Plan, row: int) -> dict[str, str]:
    """Word the answers to a question, by their values in `Plan.answers`."""
    if row not in plan.matching.unclear:
        return dict.fromkeys(plan.questions[row], "Yes, bring it back")
    reports = {
        report: in_a_line(plan.kept_as(pd.Series([report])).iloc[0]) if fate == Fate.KEPT else _GONE[fate]
        for report, fate in plan.questions[row].items()
    }
    return {report: f"Yes, it is: {words}" for report, words in reports.items()} | {ANOTHER: "No, it is another report"}


def in_a_line(report: pd.Series) -> str:
    """Give a report's story, then its date, time and place."""
    day = "" if pd.isna(report[col.DATE]) else f"{report[col.DATE]:%d %b %Y}"
    time = "" if pd.isna(report[col.TIME]) else clock(int(report[col.TIME]))
    facts = ", ".join(filter(None, (day, time, report[col.PLACE])))
    return f"{report[col.TEXT] or '(no story)'}{f' ({facts})' if facts else ''}"


def outcome(update: Update) -> str:
    """Say what an update did."""
    parts = [f"{len(update.added):,} new", f"{len(update.changed):,} changed"]
    parts += [f"{update.erased:,} withdrawn or redacted"] * bool(update.erased)
    waiting = f" It left out {count(update.waiting, 'unclear row')}; load it again to answer." * bool(update.waiting)
    return f"Updated on {date.fromisoformat(update.day):%d %b %Y} from {update.file}: {', '.join(parts)}.{waiting}"


def undoing(update: Update) -> str:
    """Say what undoing an update would do."""
    gone = f" The text of the {count(update.erased)} that it withdrew or redacted stays erased." * bool(update.erased)
    return f"This takes out {count(len(update.added), 'new report')} and turns {len(update.changed):,} back.{gone}"


def listing(reports: pd.DataFrame) -> pd.DataFrame:
    """Give a table of reports, each in a line."""
    return pd.DataFrame({"Id": reports[col.ID], "Report": [in_a_line(report) for _, report in reports.iterrows()]})


def listing_of_changes(plan: Plan, rows: pd.Index) -> pd.DataFrame:
    """Give a table of what would change in some of the kept reports."""
    changes, names = [], column_names(plan.after)
    for row in rows:
        before, after = plan.before.loc[row], plan.after.loc[row]
        sides = [{**report, **as_typed(report)} for report in (before, after)]
        differing = [name for name in names if plan.differences.at[row, name]]
        for key, name in {POINT if names[each] == POINT else each: names[each] for each in differing}.items():
            changes.append((before[col.ID], opening(name), *(side.get(key) or "(none)" for side in sides)))
    return pd.DataFrame(changes, columns=["Id", "What", "Kept", "In this file"])
