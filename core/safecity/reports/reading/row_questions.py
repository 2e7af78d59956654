"""Questions about a file's rows: which of them count, on what day, and as how many people's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress

import pandas as pd

from safecity.messages import msg, plural
from safecity.phrases import quoted, report_count, sentences
from safecity.reports.reading.file_column import FileColumn
from safecity.reports.reading.formats.kml import LAYER
from safecity.reports.reading.lexicon.matching import is_just, says, words_of
from safecity.reports.reading.options import DATE_ORDERS, Standing
from safecity.reports.reading.questions import Choice, Question, in_one_line
from safecity.reports.reading.values.cells import yes_or_no
from safecity.reports.reading.values.date_evidence import DateEvidence
from safecity.reports.reading.values.statuses import ANY_STATUS, decision

_MANY_ROWS = 10
_MOST_STATUSES = 20
_LEAVE_OUT = msg("No: leave them out")
_KEEP_STORYLESS = Choice(msg("Yes: count them, with no story"), storyless="keep")


def consent_questions(unused: list[FileColumn]) -> Iterator[Question]:
    """Ask about each column in which some reporters may have refused the use of their reports."""
    for column in unused:
        if not column.says("consent") or column.says("reach", "further_step", "status.casework"):
            continue
        header = column.header
        if noes := tuple(cell for cell in column.values if yes_or_no(cell.partition(",")[0]) is False):
            choices = [Choice(msg("No: leave out the rows that say no"), leave_out={header: noes})]
            choices.append(Choice(msg("Yes: it asks about something else"), no_role=(header,)))
            prompt = msg("Some rows say no under '{column}'. May they be counted?", column=header)
            yield Question(f"consent:{header}", prompt, choices, {header: column.cells})


def layer_questions(columns: list[FileColumn], story: FileColumn) -> Iterator[Question]:
    """Ask about a map's layers in which no pin has a story, such as one of police stations."""
    for layers in (column for column in columns if column.header == LAYER and story.filled):
        told = set(compress(layers.cells, story.cells))
        if none := tuple(layer for layer in layers.values if layer not in told):
            prompt = msg(
                "No pin under {layers} has a story. Are those pins reports of harassment?", layers=quoted(none)
            )
            choices = Choice(_LEAVE_OUT, leave_out={LAYER: none}), _KEEP_STORYLESS
            yield Question("layers", prompt, choices, {LAYER: none})


def storyless_question(
    story: Sequence[str], rivals: Mapping[str, Iterable[str]], rows: int, storyless: int
) -> Question:
    """Ask about the `rows` that have no story, and text in a rival column: they may be praise of a place."""
    choices = [
        Choice(_LEAVE_OUT, storyless="leave-out-other-text"),
        Choice(msg("Yes: count them, with that text as the story"), columns={"text": (*story, *rivals)}),
        _KEEP_STORYLESS,
    ]
    if storyless > rows:
        label = msg("No: leave out all rows with no story ({number})", number=storyless)
        choices.append(Choice(label, storyless="leave-out"))
    found = plural(
        "In {count} row there is nothing under {story} but text under {others}.",
        "In {count} rows there is nothing under {story} but text under {others}.",
        rows,
        story=quoted(story),
        others=quoted(rivals),
    )
    return Question("storyless", sentences(found, msg("Are such rows reports of harassment?")), choices, rivals)


def date_order_questions(headers: Sequence[str], dates: DateEvidence) -> Iterator[Question]:
    """Ask whether the day, the month or the year comes first, if a column's dates do not settle that."""
    if dates.doubtful and (orders := dates.orders)[1:]:
        line, date = dates.doubtful
        header = headers[0]
        prompt = msg(
            "Line {line} has the date {date} under '{column}'. Which part comes first?",
            line=str(line),
            date=date,
            column=header,
        )
        choices = [Choice(DATE_ORDERS[order], date_order=order) for order in orders]
        yield Question("date order", prompt, choices, {header: ()}, likely=orders.index(dates.likely_order))


def status_questions(
    header: str, cells: Counter[str], answers: Mapping[str, Standing], *, moderated: bool
) -> Iterator[Question]:
    """Ask what a column's unknown statuses mean.

    A column in which nothing is approved, held or withdrawn only tracks casework, so most of its statuses just count.
    """
    decided = {cell: decision(header, cell, answers, moderated=moderated) for cell in cells}
    moderates = moderated or any(each and each.standing != "count" for each in decided.values())
    unknown = Counter[str]()
    spellings = dict[str, str]()
    for cell in (cell for cell, known in decided.items() if not known):
        unknown[spellings.setdefault(words_of(cell), cell)] += cells[cell]
    if len(unknown) > _MOST_STATUSES and moderates:
        choices = [Choice(msg("Count the rows whose status is not understood"), statuses={ANY_STATUS: "count"})]
        choices.append(Choice(msg("Hold them back"), statuses={ANY_STATUS: "hold"}))
        prompt = msg("'{column}' has too many statuses to ask about. What becomes of their rows?", column=header)
        yield Question(f"statuses:{header}", prompt, choices, {header: unknown})
        return
    for status, rows in unknown.items():
        withdraws = says("status.withdrawn", status) or says("status.hidden", status)
        if (stops := moderates or withdraws) or is_just("status.pending", status):
            labels = {
                "count": plural("Count {count} report", "Count {count} reports", rows),
                "hold": plural(
                    "Hold {count} report back, until its status changes",
                    "Hold {count} reports back, until their status changes",
                    rows,
                ),
                "withdraw": plural("Withdraw {count} report", "Withdraw {count} reports", rows),
            }
            prompt = msg("What does '{status}' mean under '{column}'?", status=in_one_line(status), column=header)
            choices = [Choice(label, statuses={status: standing}) for standing, label in labels.items()]
            likely = list(labels).index("withdraw" if withdraws else "hold" if stops else "count")
            yield Question(f"status:{header}:{status}", prompt, choices, {header: ()}, likely=likely, stops=stops)


def reporter_questions(columns: list[FileColumn], numbers: "pd.Series[int]") -> Iterator[Question]:
    """Ask about a reporter column that gives few people for many reports: it is often a volunteer's, or a dummy."""
    reports = numbers.value_counts()
    headers = tuple(column.header for column in columns)
    rows = int(reports.sum())
    people = len(reports)
    is_guess = not any(column.is_named_for("reporter") for column in columns)
    halves = (rows >= _MANY_ROWS or is_guess) and 2 * (rows - people) >= len(numbers)
    if not (halves or (people and (is_guess or reports.max() >= max(_MANY_ROWS, len(numbers) / 10)))):
        return
    found = plural(
        "Going by {columns}, {reports} come from {count} person.",
        "Going by {columns}, {reports} come from {count} people.",
        people,
        columns=quoted(headers),
        reports=report_count(rows),
    )
    yes = plural("Yes: count them as {count} person", "Yes: count them as {count} people", people)
    no = plural(
        "No, it is who entered them, or no person: count {count} person",
        "No, it is who entered them, or no person: count {count} people",
        rows,
    )
    prompt = sentences(found, msg("Is that who was harassed?"))
    choices = Choice(yes, columns={"reporter": headers}), Choice(no, columns={"reporter": None})
    likely_not = halves and (rows >= _MANY_ROWS * people or (is_guess and people == 1))
    yield Question("reporters", prompt, choices, dict.fromkeys(headers, ()), likely=likely_not, stops=halves)
