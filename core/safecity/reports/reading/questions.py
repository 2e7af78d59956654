"""What the user is asked when a file can be read in several ways."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from safecity.errors import SafeCityError
from safecity.messages import Message, msg
from safecity.phrases import listed, sentences, shortened
from safecity.reports.reading.file_column import FileColumn
from safecity.reports.reading.options import ROLES, ReadOptions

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


class Choice:
    """One answer to a question: a label that says what it will do, and its `changes` to the fields of `ReadOptions`."""

    def __init__(self, label: str, **changes: Any) -> None:
        self.label, self.changes = label, changes

    def applied_to(self, options: ReadOptions) -> ReadOptions:
        """Return the options with this answer. A mapping or a tuple is added to what its field holds."""

        def added(present: Any, value: Any) -> Any:
            if isinstance(value, Mapping):
                return {**present, **value}
            return tuple(dict.fromkeys([*(present or ()), *value])) if isinstance(value, tuple) else value

        return replace(options, **{name: added(getattr(options, name), value) for name, value in self.changes.items()})

    @property
    def arguments(self) -> str:
        """This answer as a command takes it, which also tells it from the question's other answers.

        >>> Choice("", columns={"date": "Day of it", "time": None}, date_order="day-first").arguments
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
    Its `key` tells it from a file's other questions in any wording, and has its sort before any colon.
    """

    def __init__(
        self,
        key: str,
        prompt: Message,
        choices: Iterable[Choice],
        cells: Mapping[str, Iterable[str]] = {},
        *,
        likely: int = 0,
        stops: bool = True,
    ) -> None:
        self.key = key
        self.prompt = prompt
        self.choices = tuple(choices)
        self.stops = stops
        self.likely = self.choices[likely]
        self.examples = {header: examples_of(values) for header, values in cells.items()}
        ways = listed([f"`{each.arguments}`" for each in self.choices], either=True)
        super().__init__(prompt, hint=f"Answer with {ways}.")

    def answer_in(self, answers: Mapping[str, str]) -> Choice:
        """Return the choice whose `arguments` stand in `answers` under this `key`, or else the likely one."""
        return next((each for each in self.choices if each.arguments == answers.get(self.key)), self.likely)


def which_column(
    role: str, columns: Sequence[FileColumn], *, cause: str = "", likely_none: bool = False, stops: bool = True
) -> Question:
    """Ask which of some columns fills a role. The likeliest comes first, and any `cause` says why she is asked."""
    cells = {column.header: column.cells for column in columns}
    choices = [Choice(header, columns={role: header}) for header in cells]
    if role == "tags" and columns[1:]:
        choices.append(Choice(msg("All of them"), columns={role: tuple(cells)}))
    elif any(any(row) and not row[0] for row in zip(*cells.values(), strict=True)):
        choices.append(Choice(msg("In each row, the first of them that is filled in"), columns={role: tuple(cells)}))
    if role != "text":
        choices.append(Choice(msg("None of them") if columns[1:] else NO_COLUMN, columns={role: None}))
    # Translators: {role} is what a column can hold, such as "Latitude" or "City".
    prompt = _WHICH_COLUMN.get(role) or msg("Which column is “{role}”?", role=ROLES[role])
    return Question(f"role:{role}", sentences(cause, prompt), choices, cells, likely=-likely_none, stops=stops)


def examples_of(cells: Iterable[str]) -> list[str]:
    """Return the first few distinct cells, each on one line and cut short."""
    return [in_one_line(cell) for cell in list(dict.fromkeys(filter(None, cells)))[:_VALUES_SHOWN]]


def in_one_line(cell: str, characters: int = _CHARACTERS_SHOWN) -> str:
    """Shorten a cell to one line. It is a plain `str`, so that a message shows it as someone's own words."""
    return str.__str__(shortened(" ".join(cell.split()), characters + 1))
