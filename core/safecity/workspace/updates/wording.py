"""An update in words, for the page and the command alike."""

from datetime import date

import pandas as pd

from safecity.phrases import clock, count, listed, opening
from safecity.reports import columns as col
from safecity.reports.dataset import Entries
from safecity.reports.mending import POINT, as_typed
from safecity.workspace.updates.erasing import Loss
from safecity.workspace.updates.export import Status, is_filled
from safecity.workspace.updates.holdings import UNDO_DAYS, Fate, Holdings, Update
from safecity.workspace.updates.likeness import IDENTICAL
from safecity.workspace.updates.own_exports import has_answered
from safecity.workspace.updates.plan import ANOTHER, Plan

OLDER = (
    "This file looks older than the dataset: it would bring back wording or reports that a "
    "later file changed or withdrew."
)
MAKING_FINAL = "All that updates and merges have replaced or withdrawn is erased now, and none of them can be undone."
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
    Fate.WITHHELD: "a report that was waiting for approval",
}


def headline(plan: Plan) -> str:
    """Count the new, changed, withdrawn, held and unchanged reports."""
    unchanged = len(plan.before.index.difference(plan.changed.union(plan.held.index).union(plan.released.index)))
    if plan.changes_nothing and not plan.waiting and plan.turning_back.empty:
        return f"Nothing changed in {count(unchanged)}."
    parts = [f"{len(plan.new):,} new", f"{len(plan.changed):,} changed", f"{len(plan.withdrawn):,} withdrawn"]
    parts += [f"{len(plan.held):,} held"] * bool(len(plan.held))
    parts += [f"{len(plan.released):,} shown again"] * bool(len(plan.released))
    return f"{', '.join(parts)}, {unchanged:,} unchanged."


def details(plan: Plan) -> list[str]:
    """Say what else the update would do, with no story quoted."""
    kept, sentences = plan.holdings.shown, []
    if plan.is_own:
        sentences.append("This program exported the file, so it counts only for what is new in it. Your edits stand.")
    if len(kept) and len(plan.absent) == len(kept):
        sentences.append("No report of this file is in the dataset yet. Check that it comes from the same source.")
    elif len(plan.absent):
        sentences.append(f"The file lacks {count(len(plan.absent), 'kept report')}, which will stay.")
    differs = plan.differences.loc[plan.changed]
    for opener, cells in (("Cleared: {}.", plan.cleared), ("Changes: {}.", differs & ~plan.cleared)):
        numbers = cells.T.groupby(column_names(differs).get).any().sum(axis="columns")
        if len(plan.changed) and numbers.any():
            sentences.append(
                opener.format(", ".join(f"{name} ({number:,})" for name, number in numbers.items() if number))
            )
    rules = plan.matching.rules.reindex(plan.changed).value_counts().drop(IDENTICAL.name, errors="ignore")
    sentences += [f"Recognised by “{name}”: {count(number)}." for name, number in rules.items()]
    if len(plan.held):
        sentences.append(
            f"Held until a file approves them, with your edits, and counted nowhere: {count(len(plan.held))}."
        )
    lacking = [name for column, name in column_names(kept).items() if plan.export.lacks(column) and _has(kept, column)]
    if lacking and len(plan.before) and not plan.is_own:
        sentences.append(f"The file has no {listed(list(dict.fromkeys(lacking)), either=True)}; the kept values stay.")
    if renumbered := int(plan.differences[col.REPORTER].sum()):
        sentences.append(f"What is known of who reported changes for {count(renumbered)}.")
    if plan.new[col.REPORTER].count() and len(unknown := plan.unrecognisable):
        sentences.append(
            f"Whoever sent {count(len(unknown), 'earlier report')} cannot be recognised in this file, and may count "
            "as a new person in a brief. To mend that, set a passphrase if you have none, and then update once from "
            "an export of all reports, or from each earlier file again."
        )
    if len(plan.barred):
        sentences.append(
            f"Passed over: {count(len(plan.barred), 'row')} whose story was erased, withdrawn or replaced."
        )
    if len(plan.turning_back) and not plan.takes_older:
        sentences.append(f"Left as kept: {count(len(plan.turning_back))} whose story or place would be turned back.")
    if plan.waiting:
        sentences.append(f"Left out until you answer: {count(len(plan.waiting), 'row')} that may not be new.")
    return sentences


def _has(reports: pd.DataFrame, column: str) -> bool:
    return bool(is_filled(reports[column]).any())


def column_names(reports: pd.DataFrame) -> dict[str, str]:
    """Name the columns that a user knows."""
    return COLUMN_NAMES | {col.extra(name): name for name in col.extra.names(reports)}


def about_corrections(plan: Plan, edits: Entries, bringing: Entries) -> list[str]:
    """Say what becomes of her own wording, of the corrections in a file, and of those made while it was open."""
    own, ids = edits.get("corrections", {}), plan.export.rows[col.ID][plan.before.index]
    added = sum(own.get(report) != answers for report, answers in bringing.get("corrections", {}).items())
    pairs = zip(ids, plan.before[col.ID], strict=True) if plan.export.corrections else ()
    in_file = ((plan.export.corrections.get(row, {}), report) for row, report in pairs)
    beaten = sum(
        has_answered(edits, report) and any(own.get(report, {}).get(name, not yes) != yes for name, yes in said.items())
        for said, report in in_file
    )
    hers = edits.get("mended", {})
    changed = plan.before.loc[plan.changed]
    left = Loss(changed, plan.after, edits).swept(
        {"mended": {each: hers[each] for each in changed[col.ID] if each in hers}}
    )
    cut = sum(left.get("mended", {}).get(each) != hers.get(each) for each in changed[col.ID])
    numbers = {
        "What the file takes out is also taken out of your own version of {}.": cut,
        "It brings corrections for {}.": added,
        "The file's corrections differ from your answers for {}. Your answers stand.": beaten,
    }
    return [sentence.format(count(number)) for sentence, number in numbers.items() if number]


def large_loss(plan: Plan) -> str:
    """Warn of an update that would blank or withdraw over a tenth of the dataset; "" for any other."""
    if not plan.loses_much:
        return ""
    lost, size = len(plan.blanked) + len(plan.withdrawn), len(plan.holdings.reports)
    return f"This file would blank or withdraw {lost:,} of the dataset's {count(size)}. Check that this is no slip."


def about_undoing(*, final: bool) -> str:
    """Say how long an update that is about to be made can be undone."""
    if final:
        return "What it replaces or withdraws is erased at once. Neither it nor an earlier update can be undone."
    return f"You can undo it for {UNDO_DAYS} days. After that, what it replaced or withdrew is erased."


def why(plan: Plan, row: int) -> str:
    """Name the rule that raised a question."""
    return f"Why you are asked: {plan.matching.rules[row]}."


def question(plan: Plan, row: int) -> str:
    """Ask about one unclear row."""
    line, fates = plan.export.rows[col.LINE].iloc[row], list(plan.questions[row].values())
    if row not in plan.matching.unclear:
        return f"Line {line} is {_GONE.get(fates[0], _GONE[Fate.WITHHELD])}. Should it come back?"
    if plan.export.statuses[row] == Status.WITHDRAWN:
        return f"Line {line} is withdrawn. Is it a report that you keep, which will then be taken out?"
    if plan.export.statuses[row] == Status.PENDING:
        return f"Line {line} waits for approval. Is it a report that you keep, which will then be held?"
    return f"Is line {line} a newer version of a report that you have had?"


def choices(plan: Plan, row: int) -> dict[str, str]:
    """Word the answers to a question, by their values in `Plan.answers`."""
    if row not in plan.matching.unclear:
        return dict.fromkeys(plan.questions[row], "Yes, bring it back")
    reports = {
        report: in_a_line(plan.holdings.of_ids(pd.Series([report])).iloc[0]) if fate == Fate.KEPT else _GONE[fate]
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
    """Say what an update or a merge did."""
    parts = [f"{len(update.added):,} new", f"{len(update.changed):,} changed"]
    parts += [f"{update.withdrawn:,} withdrawn"] * bool(update.withdrawn) + [f"{update.held:,} held"] * bool(
        update.held
    )
    if update.is_merge:
        return f"Merged on {_day(update.day)} with a colleague's “{update.file}”: {', '.join(parts)}."
    waiting = f" It left out {count(update.waiting, 'unclear row')}; load it again to answer." * bool(update.waiting)
    return f"Updated on {_day(update.day)} from {update.file}: {', '.join(parts)}.{waiting}"


def _day(iso: str) -> str:
    return f"{date.fromisoformat(iso):%d %b %Y}"


def time_left(holdings: Holdings) -> str:
    """Say until when the last update can be undone, or something else is kept for undoing; "" if there is none."""
    if past := holdings.undoable:
        return f"It can be undone until {_day(past.until)}. What it replaced or withdrew is then erased."
    if holdings.past:
        last = _day(holdings.past[-1].until)
        return f"An update was undone. The reports that it had added count nowhere, and are erased after {last}."
    return "It is final." if holdings.updates else ""


def undoing(holdings: Holdings) -> str:
    """Say what undoing the last update would do."""
    update, past = holdings.updates[-1], holdings.undoable
    back = 0 if past is None else int((~past.reports[col.ID].isin(holdings.reports[col.ID])).sum())
    numbers = {
        "It loses {} that the file added.": len(update.added),
        "It gets back the earlier version of {}.": len(update.changed),
        "It gets back {} that had been withdrawn or held.": back + update.held,
    }
    sentences = [sentence.format(count(number)) for sentence, number in numbers.items() if number]
    return " ".join(["The dataset goes back to how it was.", *sentences, "Edits that you have made since stay."])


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
            values = (side.get(key) or "(none)" for side in sides)
            changes.append((before[col.ID], opening(name), *values, plan.matching.rules[row]))
    return pd.DataFrame(changes, columns=["Id", "What", "Kept", "In this file", "Recognised by"])
