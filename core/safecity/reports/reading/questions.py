"""What the user is asked when a file can be read in several ways."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from safecity.errors import SafeCityError
from safecity.phrases import count, listed, quoted, shortened
from safecity.reports.reading.options import DateOrder, ReadOptions, Standing

DATE_ORDERS: dict[DateOrder, str] = {
    "day-first": "Day first (31/01/2025)",
    "month-first": "Month first (01/31/2025)",
    "year-first": "Year first (25-01-31)",
}
_CONTENTS = {
    "text": "the stories",
    "translation": "the stories in English",
    "date": "the date of the incident",
    "time": "the time of the incident",
    "point": "the coordinates",
    "place": "the name of the place",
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
        """This answer as a command takes it.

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

    As an error it is the `prompt` with the options that answer it, and quotes no story. A page shows the `prompt`, the
    `examples` (header -> a few of its values) and the `choices`, with the `likely` one ready. A question `stops` a
    command if a count, a place or a person hangs on it. Otherwise the likely answer is taken, and the user is told.
    """

    def __init__(
        self,
        prompt: str,
        choices: Iterable[Choice],
        cells: Mapping[str, Iterable[str]] | None = None,
        *,
        likely: int = 0,
        stops: bool = True,
    ) -> None:
        self.prompt, self.choices, self.stops = prompt, tuple(choices), stops
        self.likely = self.choices[likely]
        self.examples = {header: examples_of(values) for header, values in (cells or {}).items()}
        ways = listed([f"`{each.arguments}`" for each in self.choices], either=True)
        super().__init__(f"{prompt} Answer with {ways}.")

    def answer_in(self, answers: Mapping[str, str]) -> Choice:
        """Return the choice whose label `answers` gives for this prompt, or else the likely one."""
        return next((each for each in self.choices if each.label == answers.get(self.prompt)), self.likely)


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
            choices.append(Choice("All of them", {"columns": {role: headers}}))
        elif headers[1:] and any(any(row) and not row[0] for row in rows):
            choices.append(Choice("In each row, the first of them that is filled in", {"columns": {role: headers}}))
        if role != "text":
            choices.append(Choice("None of them" if headers[1:] else "No column", {"columns": {role: None}}))
        prompt = f"Which column holds {_CONTENTS.get(role, f'the {role}')}?"
        super().__init__(prompt, choices, candidates, likely=-likely_none, stops=stops)


class UnknownColumnQuestion(Question):
    """A column's header does not say what it holds, and its cells could fill a role that is empty."""

    def __init__(self, header: str, cells: Iterable[str], choices: Sequence[Choice], likely: int, stops: bool) -> None:
        choices = [*choices, Choice("Something else", {"no_role": (header,)})]
        super().__init__(f"What does the column '{header}' hold?", choices, {header: cells}, likely=likely, stops=stops)


class ReporterQuestion(Question):
    """A column would make many reports the work of few people."""

    def __init__(self, headers: Sequence[str], rows: int, people: int, *, likely_not: bool, stops: bool) -> None:
        few = count(people, "person", "people")
        super().__init__(
            f"Going by {quoted(headers)}, {count(rows)} come from {few}. Is that who they happened to?",
            [
                Choice(f"Yes: count them as {few}", {"columns": {"reporter": tuple(headers)}}),
                Choice(
                    f"No, it is who entered them, or no person: count {count(rows, 'person', 'people')}",
                    {"columns": {"reporter": None}},
                ),
            ],
            dict.fromkeys(headers, ()),
            likely=likely_not,
            stops=stops,
        )


class StatusQuestion(Question):
    """A moderators' column holds a status that is not understood."""

    def __init__(self, header: str, status: str, rows: int, likely: Standing, stops: bool) -> None:
        labels = {
            "count": f"Count {count(rows)}",
            "hold": f"Hold {count(rows)} back, until a later file gives another status",
            "withdraw": f"Withdraw {count(rows)}",
        }
        super().__init__(
            f"What does '{shortened(status, _CHARACTERS_SHOWN)}' mean under '{header}'?",
            [Choice(label, {"statuses": {status: standing}}) for standing, label in labels.items()],
            {header: ()},
            likely=list(labels).index(likely),
            stops=stops,
        )


class StorylessQuestion(Question):
    """Rows have no story, and text in a rival column: they may be reports, or praise of a place."""

    def __init__(self, story: Sequence[str], rivals: Mapping[str, Iterable[str]], rows: int, storyless: int) -> None:
        these = "this row" if rows == 1 else f"these {rows:,} rows"
        choices = [
            Choice(f"No: leave out {these}", {"storyless": "leave-out-other-text"}),
            Choice(f"Yes: count {these}, with that text as the story", {"columns": {"text": (*story, *rivals)}}),
            Choice(f"Yes: count {these}, with no story", {"storyless": "keep"}),
        ]
        if storyless > rows:
            choices.append(Choice(f"No: leave out all {storyless:,} rows with no story", {"storyless": "leave-out"}))
        found = f"In {count(rows, 'row')} there is nothing under {quoted(story)} but text under {quoted(rivals)}"
        super().__init__(f"{found}. Are such rows reports of harassment?", choices, rivals)


class DateOrderQuestion(Question):
    """A column's dates do not settle whether the day, the month or the year comes first."""

    def __init__(self, header: str, line: int, value: str, orders: list[DateOrder], likely: DateOrder) -> None:
        self.header, self.line, self.value = header, line, value
        super().__init__(
            f"Line {line} has the date {value} under '{header}'. Which part comes first?",
            [Choice(DATE_ORDERS[order], {"date_order": order}) for order in orders],
            {header: ()},
            likely=orders.index(likely),
        )


class SheetQuestion(Question):
    """Several sheets of a workbook, or tables in a ZIP, look like reports."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self.sheets = tuple(sheets)
        super().__init__("Which sheet holds the reports?", [Choice(sheet, {"sheet": sheet}) for sheet in self.sheets])


def examples_of(cells: Iterable[str]) -> list[str]:
    """Return the first few distinct cells, each on one line and cut short."""
    distinct = list(dict.fromkeys(filter(None, cells)))[:_VALUES_SHOWN]
    return [shortened(" ".join(cell.split()), _CHARACTERS_SHOWN + 1) for cell in distinct]
