"""A FILE of reports on the command line, and the commands that write one out again."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from safecity.cli.console import ModelName, Output, note, open_output, progress_bar
from safecity.errors import SafeCityError
from safecity.paths import atomic_write

if TYPE_CHECKING:
    import pandas as pd

    from safecity.reports.reading import Account, Layout, Reader, ReadOptions

_FILE_HELP = "Reports as CSV, TSV, Excel, JSON Lines, GeoJSON, or text with a story a line."
_LINES_SHOWN = 5


def _option(text: str, metavar: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel="Reading FILE", show_default=False)


@dataclass(frozen=True)
class ReportsFile:
    """A file and how to read it. Every field after the path is an option of each command that takes a FILE."""

    path: Path
    column: Annotated[
        list[str] | None,
        _option(
            "Overrule a guess; ROLE= for none. Roles: text, id, date, time, latitude, longitude, point, place, city, "
            "country, tags.",
            "ROLE=HEADER",
        ),
    ] = None
    tag_column: Annotated[list[str] | None, _option("A yes-or-no column for one tag; '' for none.", "HEADER")] = None
    status_column: Annotated[list[str] | None, _option("The moderators' decision; '' for none.", "HEADER")] = None
    all_statuses: Annotated[bool, _option("Also read rejected and unapproved rows.", None, "--all-statuses")] = False
    keep: Annotated[list[str] | None, _option("Keep another column as a filter.", "HEADER")] = None
    date_order: Annotated[Literal["day-first", "month-first"] | None, _option("How to read 04/03/2024.")] = None
    timezone: Annotated[str | None, _option("Make times marked as UTC local, such as Asia/Kolkata.", "ZONE")] = None
    sheet: Annotated[str | None, _option("The workbook's sheet.", "NAME")] = None
    header_line: Annotated[int | None, _option("The line that names the columns; 0 for none.", "LINE")] = None
    encoding: Annotated[str | None, _option("Such as utf-8 or cp1252.", "NAME")] = None
    account: Annotated[Path | None, _option("Write every row not read whole, with its reason, here.", "CSV")] = None

    @property
    def options(self) -> "ReadOptions":
        from safecity.reports.reading import ReadOptions

        choices = [choice.partition("=") for choice in self.column or ()]
        if not all(equals for _, equals, _ in choices):
            raise SafeCityError("--column takes ROLE=HEADER, such as --column text=Description.")
        return ReadOptions(
            columns={role.strip().lower(): header or None for role, _, header in choices},
            tag_columns=tuple(filter(None, self.tag_column)) if self.tag_column else None,
            status_columns=tuple(filter(None, self.status_column)) if self.status_column else None,
            keep=tuple(self.keep or ()),
            all_statuses=self.all_statuses,
            date_order=self.date_order,
            timezone=self.timezone,
            sheet=self.sheet,
            header_line=self.header_line,
            encoding=self.encoding,
        )

    def read(self) -> "pd.DataFrame":
        """The reports table. Standard error is told how the file was read."""
        import pandas as pd

        return pd.concat(self.stream(self.open()), ignore_index=True)

    def open(self) -> "Reader":
        from safecity.reports.reading import Reader

        self.protect(self.account)
        reader = Reader(self.path, self.path.name, self.options)
        note(_describe_layout(reader.layout))
        return reader

    def stream(self, reader: "Reader") -> "Iterator[pd.DataFrame]":
        from safecity.sharing.spreadsheet import csv_text

        yield from reader.chunks()
        account = reader.account
        note("\n".join(_describe_account(account)))
        if self.account:
            with open_output(self.account) as file:
                file.write(csv_text(account.rows))

    def protect(self, output: Path | None) -> None:
        """Refuse an output that would replace the user's own file."""
        if output and output.exists() and self.path.exists() and output.samefile(self.path):
            raise SafeCityError(f"{output} is the file being read; write to another.")


def reads_file(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's `file: ReportsFile` into the FILE argument and the reading options.

    FILE is optional for a command that declares `file: ReportsFile | None = None`.
    """
    own = dict(inspect.signature(command).parameters)
    keyword = inspect.Parameter.KEYWORD_ONLY
    argument = Annotated[Path | None, typer.Argument(metavar="FILE", help=_FILE_HELP, show_default=False)]
    own["file"] = own["file"].replace(annotation=argument)
    options = [
        inspect.Parameter(option.name, keyword, default=option.default, annotation=option.type)
        for option in fields(ReportsFile)[1:]
    ]

    @wraps(command)
    def run(file: Path | None, **values: Any) -> None:
        reading = {option.name: values.pop(option.name) for option in options}
        given = ReportsFile(file, **reading) if file else None
        if given:
            given.protect(values.get("output"))
        command(file=given, **values)

    parameters = [*(parameter.replace(kind=keyword) for parameter in own.values()), *options]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


@reads_file
def convert(file: ReportsFile, output: Output = None) -> None:
    """Write a file of reports as plain CSV: id, text, date, time, latitude, longitude, place, tags."""
    from safecity.sharing.spreadsheet import kept_columns, public_table

    chunks = file.stream(file.open())
    _write((public_table(reports).join(kept_columns(reports)) for reports in chunks), output)


@reads_file
def classify(file: ReportsFile, output: Output = None, model: ModelName = "encoder") -> None:
    """Write every report of a file with the model's probability and prediction for each form."""
    from safecity.sharing.spreadsheet import kept_columns, public_table

    reader = file.open()
    # Only now, so that a file's faults are told without waiting for torch.
    from safecity.models import scoring
    from safecity.models.registry import load_model

    loaded = load_model(model)

    def scored() -> "Iterator[pd.DataFrame]":
        done = 0
        with progress_bar("Classifying") as progress:
            for reports in file.stream(reader):

                def advance(share: float, start: int = done, size: int = len(reports)) -> None:
                    progress((start + share * size) / reader.total)

                table = scoring.classify(public_table(reports), loaded, advance)
                rounded = {name: table[name].astype(float).round(4) for name in table.columns if name.startswith("p_")}
                yield table.assign(**rounded).join(kept_columns(reports))
                done += len(reports)

    _write(scored(), output)


def _write(tables: "Iterable[pd.DataFrame]", output: Path | None) -> None:
    import pandas as pd

    from safecity.sharing.spreadsheet import csv_text, to_excel

    if output and output.suffix.lower() == ".xlsx":
        with atomic_write(output) as scratch:
            scratch.write_bytes(to_excel(pd.concat(tables)))
        return
    with open_output(output) as file:
        for number, table in enumerate(tables):
            file.write(csv_text(table, header=number == 0))


def _describe_layout(layout: "Layout") -> str:
    parts = [f"{role}='{header}'" for role, header in layout.columns.items()]
    if layout.tag_columns:
        parts.append(f"{len(layout.tag_columns)} yes-or-no tag columns")
    if layout.date_order:
        parts.append(f"dates {layout.date_order}")
    return f"Reading {', '.join(parts)}."


def _describe_account(account: "Account") -> Iterator[str]:
    yield account.summary
    for (outcome, reason), lines in account.rows.groupby(["outcome", "reason"])["line"]:
        shown = ", ".join(map(str, lines.head(_LINES_SHOWN)))
        more = f" and {len(lines) - _LINES_SHOWN:,} more (--account lists all)" if len(lines) > _LINES_SHOWN else ""
        yield f"  {'Line' if len(lines) == 1 else 'Lines'} {shown}{more}: {outcome}, because {reason}."
    yield from account.notes
