"""A FILE of reports on the command line, with the options that say how to read it."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from safecity.cli.console import note, open_output
from safecity.cli.understanding import describe
from safecity.cli.workspace import KeptDataset
from safecity.errors import SafeCityError
from safecity.paths import check_target

if TYPE_CHECKING:
    import pandas as pd

    from safecity.reports.reading import Reader, Reading, ReadOptions

_OUTPUTS = ("output", "account", "csv", "geojson", "docx", "tables", "picture")
"""The parameters by which commands name the files that they write."""
_INPUTS = ("areas", "logo", "language", "predictions")
"""The parameters, besides FILE, by which they may name a file that they read."""
_FILE_HELP = "Reports as CSV, TSV, Excel, JSON Lines, GeoJSON, KML, a ZIP of one, or text with a story a line."


def _option(text: str, metavar: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel="Reading FILE", show_default=False)


@dataclass(frozen=True)
class ReportsFile:
    """A file and how to read it. Every field after the path is an option of each command that takes a FILE."""

    path: Path
    column: Annotated[
        list[str] | None,
        _option(
            "Overrule a guess; ROLE= for none. Roles: text, translation, id, date, time, latitude, longitude, point, "
            "place, city, country, tags, reporter. Repeat a role to read it from several columns.",
            "ROLE=HEADER",
        ),
    ] = None
    no_role: Annotated[list[str] | None, _option("A column that holds none of the roles.", "HEADER")] = None
    tag_column: Annotated[list[str] | None, _option("A yes-or-no column for one tag; '' for none.", "HEADER")] = None
    tags_as_written: Annotated[
        bool, _option("Take each tag as a label of its own, such as a model's.", None, "--tags-as-written")
    ] = False
    status_column: Annotated[list[str] | None, _option("The moderators' decision; '' for none.", "HEADER")] = None
    status: Annotated[list[str] | None, _option("What a status means: count, hold or withdraw.", "STATUS=MEANING")] = (
        None
    )
    all_statuses: Annotated[bool, _option("Also read rejected and unapproved rows.", None, "--all-statuses")] = False
    leave_out: Annotated[
        list[str] | None, _option("Leave out the rows with this value; HEADER= for blank.", "HEADER=VALUE")
    ] = None
    storyless: Annotated[
        Literal["keep", "leave-out", "leave-out-other-text"] | None, _option("What to do with rows that have no story.")
    ] = None
    point_order: Annotated[Literal["lat-lon", "lon-lat"] | None, _option("How to read 72.85, 19.02.")] = None
    keep: Annotated[list[str] | None, _option("Keep another column, to count and filter by.", "HEADER")] = None
    date_order: Annotated[
        Literal["day-first", "month-first", "year-first"] | None, _option("How to read 04/03/2024.")
    ] = None
    utc: Annotated[list[str] | None, _option("A date or time column that is in UTC; '' for none.", "HEADER")] = None
    timezone: Annotated[
        str | None, _option("For times in UTC, such as Asia/Kolkata; by default that of the points.", "ZONE")
    ] = None
    sheet: Annotated[str | None, _option("The workbook's sheet.", "NAME")] = None
    header_line: Annotated[int | None, _option("The line that names the columns; 0 for none.", "LINE")] = None
    encoding: Annotated[str | None, _option("Such as utf-8 or cp1252.", "NAME")] = None
    account: Annotated[Path | None, _option("Write every row not read whole, with its reason, here.", "CSV")] = None

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def options(self) -> "ReadOptions":
        from safecity.reports.reading import ReadOptions

        columns = _grouped(self.column, "--column takes ROLE=HEADER, such as --column text=Description.")
        statuses: Any = _grouped(self.status, "--status takes STATUS=MEANING, such as --status Parked=hold.")
        return ReadOptions(
            columns={role.lower(): tuple(filter(None, headers)) for role, headers in columns.items()},
            no_role=tuple(self.no_role or ()),
            statuses={status: meanings[-1] for status, meanings in statuses.items()},
            point_order=self.point_order,
            tag_columns=tuple(filter(None, self.tag_column)) if self.tag_column else None,
            status_columns=tuple(filter(None, self.status_column)) if self.status_column else None,
            tags_as_written=self.tags_as_written,
            keep=tuple(self.keep or ()),
            all_statuses=self.all_statuses,
            leave_out=_grouped(self.leave_out, "--leave-out takes HEADER=VALUE, such as --leave-out Type=Test."),
            storyless=self.storyless,
            utc_columns=tuple(filter(None, self.utc)) if self.utc else None,
            date_order=self.date_order,
            timezone=self.timezone,
            sheet=self.sheet,
            header_line=self.header_line,
            encoding=self.encoding,
        )

    def read(self) -> "pd.DataFrame":
        """Return the reports with all their categories, and tell standard error how the file was read."""
        from safecity.reports.dataset import Edits
        from safecity.reports.editing import apply_edits, as_they_stand

        reading = self.read_whole(self.options)
        edited = apply_edits(reading.reports, Edits(corrections=reading.corrections))
        return as_they_stand(edited).reset_index(drop=True)

    def read_whole(self, options: "ReadOptions") -> "Reading":
        """Return all of the file's reading under some options."""
        reader = self.open(options)
        return reader.reading_of(self.stream(reader))

    def open(self, options: "ReadOptions | None" = None) -> "Reader":
        """Settle how the file is read, and say so. Stop if a count, a place or a person is in doubt."""
        from safecity.reports.reading import Reader

        reader = Reader(self.path, self.name, options or self.options)
        note(describe(reader))
        reader.stop_if_in_doubt()
        return reader

    def stream(self, reader: "Reader") -> "Iterator[pd.DataFrame]":
        """Yield the reports a chunk at a time, then account for every row and every tag."""
        import pandas as pd

        from safecity.exports.spreadsheet import csv_text
        from safecity.reports import columns as col
        from safecity.reports import tag_wording
        from safecity.reports.dataset import Edits
        from safecity.reports.tagging import Tagging

        tags = []
        for reports in reader.chunks():
            tags.append(reports[[col.TAGS, col.SPELLINGS, col.SPLIT, col.LINE, *col.tag.each(col.tag.names(reports))]])
            yield reports
        account, tagging = reader.account, Tagging(pd.concat(tags, ignore_index=True), Edits())
        note("\n  ".join([account.summary, *account.explanations(), *tag_wording.notes(tagging)]))
        if self.account:
            with open_output(self.account) as file:
                file.write(csv_text(account.rows))


Reports = ReportsFile | KeptDataset


def _check_paths(file: Path | None, values: dict[str, Any]) -> None:
    """Refuse outputs that cannot be written or would replace an input, before a reading that can take minutes."""
    written = [path for name in _OUTPUTS if (path := values.get(name))]
    read = [Path(each) for each in (file, *map(values.get, _INPUTS)) if isinstance(each, str | Path)]
    if len({path.resolve() for path in written}) < len(written):
        raise SafeCityError("Two outputs are given one file; each needs its own.")
    for path in written:
        check_target(path)
        if path.exists() and any(each.exists() and path.samefile(each) for each in read):
            raise SafeCityError(f"{path} is the file being read; write to another.")


def reads_file(command: Callable[..., None], *, or_dataset: bool = True) -> Callable[..., None]:
    """Turn a command's `file: Reports` into the FILE argument with its reading options, and `--dataset`.

    A command that declares `file: Reports | None = None` needs neither.
    """
    own = dict(inspect.signature(command).parameters)
    keyword = inspect.Parameter.KEYWORD_ONLY
    argument = Annotated[Path | None, typer.Argument(metavar="FILE", help=_FILE_HELP, show_default=False)]
    is_needed = own["file"].default is inspect.Parameter.empty
    own["file"] = own["file"].replace(annotation=argument)
    if or_dataset:
        own["file"] = own["file"].replace(default=None)
        named = typer.Option(metavar="NAME", help="A kept dataset, with your edits, in place of FILE.")
        own["dataset"] = inspect.Parameter("dataset", keyword, default=None, annotation=Annotated[str | None, named])
    options = [
        inspect.Parameter(option.name, keyword, default=option.default, annotation=option.type)
        for option in fields(ReportsFile)[1:]
    ]

    @wraps(command)
    def run(file: Path | None, dataset: str | None = None, **values: Any) -> None:
        _check_paths(file, values)
        reading = {option.name: values.pop(option.name) for option in options}
        given: Reports | None = None
        if dataset is not None:
            if file or any(reading[option.name] != option.default for option in options):
                raise SafeCityError("--dataset takes the place of FILE and of the options for reading one.")
            given = KeptDataset(dataset)
        elif file:
            given = ReportsFile(file, **reading)
        elif is_needed:
            raise SafeCityError("Give a FILE of reports, or a kept dataset with --dataset NAME.")
        command(file=given, **values)

    parameters = [*(parameter.replace(kind=keyword) for parameter in own.values()), *options]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _grouped(pairs: list[str] | None, usage: str) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name, equals, value in (pair.partition("=") for pair in pairs or ()):
        if not equals:
            raise SafeCityError(usage)
        groups.setdefault(name.strip(), []).append(value)
    return groups
