"""How a file was understood, as the commands print it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from safecity.cli.console import printable
from safecity.phrases import count

if TYPE_CHECKING:
    from safecity.reports.reading import Question, Reader

_MOST_COLUMNS = 40


def describe(reader: "Reader") -> str:
    """Word each column's use with the reason, and then each question with the options that answer it."""
    lines = ["How your file was understood:", *_columns(reader)]
    lines += [line for question in reader.questions for line in _question(question)]
    return "\n".join(map(printable, lines))


def _columns(reader: "Reader") -> Iterator[str]:
    for column in reader.columns[:_MOST_COLUMNS]:
        # Notes often end up in a log, so a story is shown only where a question needs it.
        values = "" if column.is_prose or not column.examples else f" ({' | '.join(column.examples)})"
        yield f"  '{column.header}'{values}: {column.use}. {column.reason}".rstrip()
    if rest := reader.columns[_MOST_COLUMNS:]:
        yield f"  And {count(len(rest), 'more column')}."


def _question(question: "Question") -> Iterator[str]:
    yield f"Question: {question.prompt}"
    for header, examples in question.examples.items() if question.stops else ():
        if examples:
            yield f"  '{header}' holds: {' | '.join(examples)}"
    for choice in question.choices:
        mark = "" if choice is not question.likely else " (likely)" if question.stops else " (taken)"
        yield f"  {choice.label}{mark}: {choice.arguments}"
