"""An update in words, for the page and the command alike."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import pandas as pd

from safecity.messages import NOTHING, Message, msg, msg_as, plural
from safecity.phrases import clock, full_date, in_a_row, listed, report_count, sentences
from safecity.reports import columns as col
from safecity.reports.dataset import Entries
from safecity.reports.mending import POINT, as_typed
from safecity.workspace.updates.changes import edits_to_bring
from safecity.workspace.updates.holdings import UNDO_DAYS, Fate, Holdings, Update
from safecity.workspace.updates.incoming import Status, is_filled
from safecity.workspace.updates.loss import Loss
from safecity.workspace.updates.own_exports import has_answered
from safecity.workspace.updates.plan import ANOTHER, Plan
from safecity.workspace.updates.withdrawn_copies import CopyAnswer

OLDER = msg(
    "This file looks older than the dataset. It would bring back wording or reports that a later file changed or "
    "withdrew."
)
UNDOING = msg("The dataset goes back to how it was. Edits that you have made since stay.")
MAKING_FINAL = msg("All that updates and merges replaced or withdrew is erased now. None of them can be undone.")
FIELD_NAMES = {
    col.TEXT: msg("Story"),
    col.TRANSLATION: msg("Translation"),
    col.DATE: msg("Date"),
    col.TIME: msg("Time"),
    col.LATITUDE: msg("Point"),
    col.LONGITUDE: msg("Point"),
    col.PLACE: msg("Place"),
    col.CITY: msg("City"),
    col.COUNTRY: msg("Country"),
    col.TAGS: msg("Tags"),
}
ABOUT_COPIES = msg("This report is withdrawn, but it was sent more than once. What should become of its copies?")
COPY_ANSWERS = {
    CopyAnswer.LEAVE_OUT: msg("Leave them out of every count. I can erase them or bring them back on Stories"),
    CopyAnswer.WITHDRAW: msg("Withdraw them too, because the story was taken back"),
    CopyAnswer.COUNT: msg("Count the story once, because only a duplicate was withdrawn"),
}
_HOW_TO_REMOVE = msg("To take one out, erase it on Stories.")


class Preview(NamedTuple):
    """What an update or a merge would do."""

    headline: Message
    cautions: list[Message]
    facts: list[Message]


def labelled(name: object, value: object) -> Message:
    """Put a value after its name."""
    return msg("{name}: {value}", name=name, value=value)


def _tally(new: int, changed: int, withdrawn: int | None, held: int, shown_again: int = 0) -> list[str]:
    return [
        # Translators: counts reports, in a list such as "5 new, 1 changed, 2 withdrawn".
        plural("{count} new", "{count} new", new),
        # Translators: counts reports, in a list such as "5 new, 1 changed, 2 withdrawn".
        plural("{count} changed", "{count} changed", changed),
        # Translators: counts reports that their source has taken back.
        "" if withdrawn is None else plural("{count} withdrawn", "{count} withdrawn", withdrawn),
        # Translators: counts reports that are set aside until their source approves them.
        plural("{count} held", "{count} held", held) if held else "",
        # Translators: counts reports that were held, and are now approved.
        plural("{count} shown again", "{count} shown again", shown_again) if shown_again else "",
    ]


def preview(plan: Plan, brought: Entries) -> Preview:
    """Word an update, with the edits that were made to its file while it was open."""
    large_loss = plural(
        "This file would blank or withdraw {number} of the dataset's {count} report. Check that this is right.",
        "This file would blank or withdraw {number} of the dataset's {count} reports. Check that this is right.",
        len(plan.holdings.reports),
        number=len(plan.blanked) + len(plan.withdrawn),
    )
    facts = [*details(plan), *_about_corrections(plan, edits_to_bring(plan, plan.edits, brought))]
    return Preview(headline(plan), [large_loss] if plan.loses_much else [], facts)


def headline(plan: Plan) -> Message:
    """Count the new, changed, withdrawn, held and unchanged reports."""
    staying = plan.before.index[~plan.before[col.ID].isin(plan.all_withdrawn[col.ID])]
    unchanged = len(staying.difference(plan.changed.union(plan.held.index).union(plan.released.index)))
    if plan.changes_nothing and not plan.waiting and plan.turning_back.empty:
        return plural("Nothing changed in {count} report.", "Nothing changed in {count} reports.", unchanged)
    counts = _tally(len(plan.new), len(plan.changed), len(plan.all_withdrawn), len(plan.held), len(plan.released))
    # Translators: counts reports, in a list such as "5 new, 37 unchanged".
    counts.append(plural("{count} unchanged", "{count} unchanged", unchanged))
    # Translators: ends a list such as "5 new, 37 unchanged" with a full stop.
    return msg("{counts}.", counts=in_a_row(counts))


def details(plan: Plan) -> list[Message]:
    """Say what else the update would do, with no story quoted."""
    kept = plan.holdings.shown
    said = []
    if plan.is_own:
        said.append(msg("This app exported the file, so only what is new in it counts. Your edits stay."))
    if len(kept) and len(plan.absent) == len(kept):
        said.append(msg("No report of this file is in the dataset yet. Check that it comes from the same source."))
    elif len(plan.absent):
        lacks = plural(
            "The file lacks {count} kept report, which will stay.",
            "The file lacks {count} kept reports, which will stay.",
            len(plan.absent),
        )
        said.append(sentences(lacks, _HOW_TO_REMOVE))
    if len(plan.changed):
        if cleared := _counted_by_field(plan.cleared):
            # Translators: {fields} is a list such as "Story (3), Date (1)".
            said.append(msg("Cleared: {fields}.", fields=cleared))
        if changed := _counted_by_field(plan.differences.loc[plan.changed] & ~plan.cleared):
            # Translators: {fields} is a list such as "Story (3), Date (1)".
            said.append(msg("Changes: {fields}.", fields=changed))
    if copies := len(plan.copies_to(CopyAnswer.LEAVE_OUT)):
        stay = msg("Copies of withdrawn reports that stay, and are left out of every count: {number}.", number=copies)
        said.append(sentences(stay, _HOW_TO_REMOVE))
    if copies := sum(each.answer == CopyAnswer.COUNT for each in plan.copies.values()):
        stay = msg("Withdrawn reports whose story still counts, through a copy: {number}.", number=copies)
        said.append(sentences(stay, _HOW_TO_REMOVE))
    if copies := len(plan.copies_to(CopyAnswer.WITHDRAW)):
        go = msg("Copies that you withdraw too: {number}.", number=copies)
        said.append(sentences(go, msg("Withdraw them in the source as well, or each later file will ask about them.")))
    if len(plan.held):
        said.append(msg("Held reports are not counted until a file approves them. Your edits to them stay."))
    lacking = [
        name
        for name, columns in _fields(kept).values()
        if any(plan.incoming.lacks(each) and is_filled(kept[each]).any() for each in columns)
    ]
    if lacking and len(plan.before) and not plan.is_own:
        # Translators: {fields} is a list such as "Date and Place".
        said.append(msg("Not in the file, so the kept values stay: {fields}.", fields=listed(lacking)))
    if renumbered := int(plan.differences[col.REPORTER].sum()):
        said.append(msg("Reports whose sender changes: {number}.", number=renumbered))
    if plan.new[col.REPORTER].count() and len(unknown := plan.unrecognisable):
        unrecognised = plural(
            "The sender of {count} earlier report cannot be recognised in this file, and may count twice in a brief.",
            "The senders of {count} earlier reports cannot be recognised in this file, and may count twice in a brief.",
            len(unknown),
        )
        remedy = msg("To fix this, set a passphrase if you have none. Then update from an export of all reports.")
        said.append(sentences(unrecognised, remedy))
    if len(plan.barred):
        said.append(
            msg(
                "Rows skipped because their story was erased, withdrawn or replaced: {number}.", number=len(plan.barred)
            )
        )
    if len(plan.turning_back) and not plan.takes_older:
        said.append(
            msg("Rows skipped because they have an older story or place: {number}.", number=len(plan.turning_back))
        )
    if plan.waiting:
        said.append(msg("Rows left out until you answer: {number}.", number=len(plan.waiting)))
    return said


def _fields(reports: pd.DataFrame) -> dict[str, tuple[str, list[str]]]:
    """Give the name and the columns of each field that a user knows. A point has two columns."""
    fields: dict[str, tuple[str, list[str]]] = {}
    for column, name in (FIELD_NAMES | {col.extra(name): name for name in col.extra.names(reports)}).items():
        fields.setdefault(POINT if column in (col.LATITUDE, col.LONGITUDE) else column, (name, []))[1].append(column)
    return fields


def _counted_by_field(cells: pd.DataFrame) -> Message:
    counts = ((name, int(cells.filter(columns).any(axis="columns").sum())) for name, columns in _fields(cells).values())
    return in_a_row(msg("{name} ({number})", name=name, number=number) for name, number in counts if number)


def _about_corrections(plan: Plan, bringing: Entries) -> list[Message]:
    """Say what becomes of her own wording, of the corrections in a file, and of those made while it was open."""
    edits = plan.edits
    own = edits.get("corrections", {})
    ids = plan.incoming.rows[col.ID][plan.before.index]
    added = sum(own.get(report) != answers for report, answers in bringing.get("corrections", {}).items())
    pairs = zip(ids, plan.before[col.ID], strict=True) if plan.incoming.corrections else ()
    in_file = ((plan.incoming.corrections.get(row, {}), report) for row, report in pairs)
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
    said = []
    if cut:
        said.append(
            msg(
                "What the file takes out is also taken out of your own version of {reports}.", reports=report_count(cut)
            )
        )
    if added:
        said.append(msg("It brings corrections for {reports}.", reports=report_count(added)))
    if beaten:
        reports = report_count(beaten)
        said.append(
            msg("The file's corrections differ from your answers for {reports}. Your answers stand.", reports=reports)
        )
    return said


def about_undoing(*, final: bool) -> Message:
    """Say how long an update or a merge that is about to be made can be undone."""
    if final:
        return msg("What it replaces or withdraws is erased at once. Neither it nor an earlier update can be undone.")
    return msg("You can undo it for {days} days. After that, what it replaced or withdrew is erased.", days=UNDO_DAYS)


def why(plan: Plan, row: int) -> Message:
    """Name the rule that raised a question."""
    # Translators: {reason} is a label such as "Same facts, another story".
    return msg("Why you are asked: {reason}.", reason=plan.matching.rules[row].name)


def _line(plan: Plan, row: int) -> str:
    return str(plan.incoming.rows[col.LINE].iloc[row])


def _gone(fate: str) -> Message:
    if fate == Fate.ERASED:
        return msg("a report that was erased at its author's request")
    return (
        msg("a report that was withdrawn") if fate == Fate.WITHDRAWN else msg("a report that was waiting for approval")
    )


def question(plan: Plan, row: int) -> Message:
    """Ask about one unclear row."""
    line = _line(plan, row)
    if row not in plan.matching.unclear:
        fate = next(iter(plan.questions[row].values()))
        # Translators: {report} is a phrase such as "a report that was withdrawn".
        return msg("Line {line} is {report}. Should it come back?", line=line, report=_gone(fate))
    if plan.incoming.statuses[row] == Status.WITHDRAWN:
        return msg("Line {line} is withdrawn. Is it a report that you keep, which will then be taken out?", line=line)
    if plan.incoming.statuses[row] == Status.PENDING:
        return msg("Line {line} waits for approval. Is it a report that you keep, which will then be held?", line=line)
    return msg("Is line {line} a newer version of a report that you have had?", line=line)


def choices(plan: Plan, row: int) -> dict[str, Message]:
    """Word the answers to a question, by their values in `Plan.answers`."""
    if row not in plan.matching.unclear:
        return dict.fromkeys(plan.questions[row], msg("Yes, bring back line {line}", line=_line(plan, row)))
    reports = {
        report: in_a_line(plan.holdings.of_ids(pd.Series([report])).iloc[0]) if fate == Fate.KEPT else _gone(fate)
        for report, fate in plan.questions[row].items()
    }
    agreeing = {report: msg("Yes, it is: {report}", report=words) for report, words in reports.items()}
    return agreeing | {ANOTHER: msg("No, it is another report")}


def in_a_line(report: pd.Series) -> Message:
    """Give a report's story, then its date, time and place."""
    day = "" if pd.isna(report[col.DATE]) else full_date(report[col.DATE], short=True)
    time = "" if pd.isna(report[col.TIME]) else clock(int(report[col.TIME]))
    story = " ".join(report[col.TEXT].split()) or msg("(no story)")
    facts = in_a_row((day, time, report[col.PLACE]))
    return msg("{story} ({facts})", story=story, facts=facts) if facts else in_a_row([story])


def outcome(update: Update) -> Message:
    """Say what an update or a merge did."""
    counts = in_a_row(_tally(len(update.added), len(update.changed), update.withdrawn or None, update.held))
    day = date.fromisoformat(update.day)
    file = update.file
    if update.is_merge:
        # Translators: {counts} is a list such as "5 new, 1 changed".
        return msg("Merged on {date} with a colleague's “{name}”: {counts}.", date=day, name=file, counts=counts)
    waiting = msg("Unclear rows left out: {number}. Load the file again to answer.", number=update.waiting)
    # Translators: {counts} is a list such as "5 new, 1 changed".
    done = msg("Updated on {date} from {file}: {counts}.", date=day, file=file, counts=counts)
    return sentences(done, waiting) if update.waiting else done


def time_left(holdings: Holdings) -> Message:
    """Say until when the last update can be undone, or something else is kept for undoing; nothing if there is none."""
    if past := holdings.undoable:
        last = date.fromisoformat(past.until)
        return msg("It can be undone until {date}. What it replaced or withdrew is then erased.", date=last)
    if holdings.past:
        last = date.fromisoformat(holdings.past[-1].until)
        return msg(
            "An update was undone. The reports that it added are not counted, and are erased after {date}.", date=last
        )
    return msg("It cannot be undone.") if holdings.updates else NOTHING


def listing(reports: pd.DataFrame) -> pd.DataFrame:
    """Give a table of reports, each in a line."""
    lines = [(report[col.ID], in_a_line(report)) for _, report in reports.iterrows()]
    return _table(lines, msg("Id"), msg_as("noun", "Report"))


def listing_of_changes(plan: Plan, rows: pd.Index) -> pd.DataFrame:
    """Give a table of what would change in some of the kept reports."""
    changes = []
    fields = _fields(plan.after)
    for row in rows:
        before, after = plan.before.loc[row], plan.after.loc[row]
        sides = [{**report, **as_typed(report)} for report in (before, after)]
        for key, (name, columns) in fields.items():
            if any(plan.differences.at[row, each] for each in columns):
                values = (side.get(key) or msg("(empty)") for side in sides)
                changes.append((before[col.ID], name, *values, plan.matching.rules[row].name))
    return _table(
        changes, msg("Id"), msg("What changes"), msg("In the dataset"), msg("In this file"), msg("Recognised by")
    )


def _table(rows: Sequence[tuple[object, ...]], *headers: Message) -> pd.DataFrame:
    """Make a table of objects. As pandas' `str` type, messages would become plain English."""
    return pd.DataFrame(rows, columns=pd.Index(headers, dtype=object), dtype=object)
