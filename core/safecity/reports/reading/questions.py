"""What the user is asked when a file can be read in several ways."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from safecity.errors import SafeCityError
from safecity.messages import Message, msg, plural
from safecity.phrases import listed, quoted, report_count, sentences, shortened
from safecity.reports.reading.options import ROLES, DateOrder, ReadOptions, Standing

DATE_ORDERS: dict[DateOrder, Message] = {
    "day-first": msg("Day first (31/01/2025)"),
    "month-first": msg("Month first (01/31/2025)"),
    "year-first": msg("Year first (25-01-31)"),
}
NO_COLUMN = msg("No column")
_WHICH_COLUMN = {
    "text": msg("Which column holds the stories?"),
    "translation": msg("Which column holds the stories in English?"),
    "date": msg("Which column holds the date of the incident?"),
    "time": msg("Which column holds the time of the incident?"),
    "point": msg("Which column holds the coordinates?"),
    "place": msg("Which column holds the name of the place?"),
    "tags": msg("Which column holds the tags?"),
}
_FLAGS = {"columns": "column", "tag_columns": "tag-column", "statuses": "status"}
"""The options whose name at the command line is not their own."""
_VALUES_SHOWN = 3
_CHARACTERS_SHOWN = 60


@dataclass(frozen=True)
class Choice:
    """One answer to a question. Its label says what it will do."""

    label: str
    changes: Mapping[str, Any]
    """Fields of `ReadOptions`. A mapping or a tuple is added to what the field holds."""

    def applied_to(self, options: ReadOptions) -> ReadOptions:
        """Return the options with this answer added."""

        def added(present: Any, value: Any) -> Any:
            if isinstance(value, Mapping):
                return {**present, **value}
            return tuple(dict.fromkeys([*(present or ()), *value])) if isinstance(value, tuple) else value

        return replace(options, **{name: added(getattr(options, name), value) for name, value in self.changes.items()})

    @property
    def arguments(self) -> str:
        """This answer as a command takes it, which also tells it from the question's other answers.

        >>> Choice("", {"columns": {"date": "Day of it", "time": None}, "date_order": "day-first"}).arguments
        "--column 'date=Day of it' --column time= --date-order day-first"
        """
        flags = ((_FLAGS.get(name, name.replace("_", "-")), value) for name, value in self.changes.items())
        return " ".join(f"--{flag} {shlex.quote(word)}" for flag, value in flags for word in _words(value))


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from (f"{key}={word}" for key, inner in value.items() for word in _words(inner))
    else:
        yield from value if isinstance(value, tuple) else [value or ""]


class Question(SafeCityError):
    """The file can be read in several ways, and only the user knows which is right.

    As an error it is the `prompt`, with its options as the hint, and quotes no story. A page shows the `prompt`, the
    `examples` (header -> a few of its values) and the `choices`, with the `likely` one ready. A question `stops` a
    command if a count, a place or a person hangs on it. Otherwise the likely answer is taken, and the user is told.
    Its `key` says what it is about, and tells it from a file's other questions in any wording.
    """

    def __init__(
        self,
        key: str,
        prompt: Message,
        choices: Iterable[Choice],
        cells: Mapping[str, Iterable[str]] | None = None,
        *,
        likely: int = 0,
        stops: bool = True,
    ) -> None:
        self.key, self.prompt, self.choices, self.stops = key, prompt, tuple(choices), stops
        self.likely = self.choices[likely]
        self.examples = {header: examples_of(values) for header, values in (cells or {}).items()}
        ways = listed([f"`{each.arguments}`" for each in self.choices], either=True)
        super().__init__(prompt, hint=f"Answer with {ways}.")

    def answer_in(self, answers: Mapping[str, str]) -> Choice:
        """Return the choice whose `arguments` stand in `answers` under this `key`, or else the likely one."""
        return next((each for each in self.choices if each.arguments == answers.get(self.key)), self.likely)


class ColumnQuestion(Question):
    """Several columns could fill a role, or none convinces. The likeliest comes first."""

    def __init__(
        self,
        role: str,
        candidates: Mapping[str, Sequence[str]],
        *,
        likely_none: bool = False,
        stops: bool = True,
    ) -> None:
        headers = tuple(candidates)
        choices = [Choice(header, {"columns": {role: header}}) for header in headers]
        rows = list(zip(*candidates.values(), strict=True))
        if role == "tags" and headers[1:]:
            choices.append(Choice(msg("All of them"), {"columns": {role: headers}}))
        elif headers[1:] and any(any(row) and not row[0] for row in rows):
            choices.append(
                Choice(msg("In each row, the first of them that is filled in"), {"columns": {role: headers}})
            )
        if role != "text":
            choices.append(Choice(msg("None of them") if headers[1:] else NO_COLUMN, {"columns": {role: None}}))
        # Translators: {role} is what a column can hold, such as "Latitude" or "City".
        prompt = _WHICH_COLUMN.get(role) or msg("Which column is “{role}”?", role=ROLES[role])
        super().__init__(f"role:{role}", prompt, choices, candidates, likely=-likely_none, stops=stops)


class UnknownColumnQuestion(Question):
    """A column's header does not say what it holds, and its cells could fill a role that is empty."""

    def __init__(self, header: str, cells: Iterable[str], choices: Sequence[Choice], likely: int, stops: bool) -> None:
        choices = [*choices, Choice(msg("Something else"), {"no_role": (header,)})]
        prompt = msg("What does the column '{column}' hold?", column=header)
        super().__init__(f"column:{header}", prompt, choices, {header: cells}, likely=likely, stops=stops)


class ReporterQuestion(Question):
    """A column would make many reports the work of few people."""

    def __init__(self, headers: Sequence[str], rows: int, people: int, *, likely_not: bool, stops: bool) -> None:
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
        super().__init__(
            "reporters",
            sentences(found, msg("Is that who was harassed?")),
            [Choice(yes, {"columns": {"reporter": tuple(headers)}}), Choice(no, {"columns": {"reporter": None}})],
            dict.fromkeys(headers, ()),
            likely=likely_not,
            stops=stops,
        )


class StatusQuestion(Question):
    """A moderators' column holds a status that is not understood."""

    def __init__(self, header: str, status: str, rows: int, likely: Standing, stops: bool) -> None:
        labels = {
            "count": plural("Count {count} report", "Count {count} reports", rows),
            "hold": plural(
                "Hold {count} report back, until its status changes",
                "Hold {count} reports back, until their status changes",
                rows,
            ),
            "withdraw": plural("Withdraw {count} report", "Withdraw {count} reports", rows),
        }
        super().__init__(
            f"status:{header}:{status}",
            msg("What does '{status}' mean under '{column}'?", status=_cut(status), column=header),
            [Choice(label, {"statuses": {status: standing}}) for standing, label in labels.items()],
            {header: ()},
            likely=list(labels).index(likely),
            stops=stops,
        )


class StorylessQuestion(Question):
    """Rows have no story, and text in a rival column: they may be reports, or praise of a place."""

    def __init__(self, story: Sequence[str], rivals: Mapping[str, Iterable[str]], rows: int, storyless: int) -> None:
        choices = [
            Choice(msg("No: leave them out"), {"storyless": "leave-out-other-text"}),
            Choice(msg("Yes: count them, with that text as the story"), {"columns": {"text": (*story, *rivals)}}),
            Choice(msg("Yes: count them, with no story"), {"storyless": "keep"}),
        ]
        if storyless > rows:
            label = msg("No: leave out all rows with no story ({number})", number=storyless)
            choices.append(Choice(label, {"storyless": "leave-out"}))
        found = plural(
            "In {count} row there is nothing under {story} but text under {others}.",
            "In {count} rows there is nothing under {story} but text under {others}.",
            rows,
            story=quoted(story),
            others=quoted(rivals),
        )
        super().__init__("storyless", sentences(found, msg("Are such rows reports of harassment?")), choices, rivals)


class DateOrderQuestion(Question):
    """A column's dates do not settle whether the day, the month or the year comes first."""

    def __init__(self, header: str, line: int, value: str, orders: list[DateOrder], likely: DateOrder) -> None:
        self.header, self.line, self.value = header, line, value
        super().__init__(
            "date order",
            msg(
                "Line {line} has the date {date} under '{column}'. Which part comes first?",
                line=str(line),
                date=value,
                column=header,
            ),
            [Choice(DATE_ORDERS[order], {"date_order": order}) for order in orders],
            {header: ()},
            likely=orders.index(likely),
        )


class SheetQuestion(Question):
    """Several sheets of a workbook, or tables in a ZIP, look like reports."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self.sheets = tuple(sheets)
        choices = [Choice(sheet, {"sheet": sheet}) for sheet in self.sheets]
        super().__init__("sheet", msg("Which sheet holds the reports?"), choices)


def examples_of(cells: Iterable[str]) -> list[str]:
    """Return the first few distinct cells, each on one line and cut short."""
    distinct = list(dict.fromkeys(filter(None, cells)))[:_VALUES_SHOWN]
    return list(map(_cut, distinct))


def _cut(cell: str) -> str:
    """Shorten a cell to one line. It is a plain `str`, so that a message shows it as someone's own words."""
    return str.__str__(shortened(" ".join(cell.split()), _CHARACTERS_SHOWN + 1))
