"""A FILE of reports on the command line, with the options that say how to read it."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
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
    from safecity.reports.reading.account import Account

_OUTPUTS = ("output", "account", "csv", "geojson", "docx", "tables", "picture")
"""The parameters by which commands name the files that they write."""
_INPUTS = ("areas", "logo", "language", "predictions")
"""The parameters, besides FILE, by which they may name a file that they read."""
_FILE_HELP = "Reports as CSV, TSV, Excel, JSON Lines, GeoJSON, KML, a ZIP of one, or text with a story a line."


def _option(takes: Any, flag: str, metavar: str | None, text: str) -> Any:
    option = typer.Option(flag, help=text, metavar=metavar, rich_help_panel="Reading FILE", show_default=False)
    return Annotated[takes | None, option]


_OPTIONS = {
    "columns": _option(
        list[str],
        "--column",
        "ROLE=HEADER",
        "Overrule a guess; ROLE= for none. Roles: text, translation, id, date, time, latitude, longitude, point, "
        "place, city, country, tags, reporter. Repeat a role to read it from several columns.",
    ),
    "no_role": _option(list[str], "--no-role", "HEADER", "A column that holds none of the roles."),
    "tag_columns": _option(list[str], "--tag-column", "HEADER", "A yes-or-no column for one tag; '' for none."),
    "tags_as_written": _option(bool, "--tags-as-written", None, "Take each tag as a label of its own, as a model's."),
    "status_columns": _option(list[str], "--status-column", "HEADER", "The moderators' decision; '' for none."),
    "statuses": _option(list[str], "--status", "STATUS=MEANING", "What a status means: count, hold or withdraw."),
    "all_statuses": _option(bool, "--all-statuses", None, "Also read rejected and unapproved rows."),
    "leave_out": _option(
        list[str], "--leave-out", "HEADER=VALUE", "Leave out rows with this value; HEADER= for blank."
    ),
    "storyless": _option(
        Literal["keep", "leave-out", "leave-out-other-text"], "--storyless", None, "What to do with rows with no story."
    ),
    "point_order": _option(Literal["lat-lon", "lon-lat"], "--point-order", None, "How to read 72.85, 19.02."),
    "keep": _option(list[str], "--keep", "HEADER", "Keep another column, to count and filter by."),
    "date_order": _option(
        Literal["day-first", "month-first", "year-first"], "--date-order", None, "How to read 4/3/24."
    ),
    "utc_columns": _option(list[str], "--utc", "HEADER", "A date or time column that is in UTC; '' for none."),
    "timezone": _option(str, "--timezone", "ZONE", "For times in UTC, such as Asia/Kolkata; by default the points'."),
    "sheet": _option(str, "--sheet", "NAME", "The workbook's sheet."),
    "header_line": _option(int, "--header-line", "LINE", "The line that names the columns; 0 for none."),
    "encoding": _option(str, "--encoding", "NAME", "Such as utf-8 or cp1252."),
    "account": _option(Path, "--account", "CSV", "Write every row not read whole, with its reason, here."),
}
"""The options of each command that takes a FILE. All but the last are fields of `ReadOptions`."""


@dataclass(frozen=True)
class ReportsFile:
    """A file, and those of the `_OPTIONS` that were given."""

    path: Path
    account: Path | None
    given: dict[str, Any]

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def options(self) -> "ReadOptions":
        from safecity.reports.reading import ReadOptions

        given: dict[str, Any] = {
            name: tuple(filter(None, value)) if isinstance(value, list) else value for name, value in self.given.items()
        }
        columns = self._pairs("columns", "--column takes ROLE=HEADER, such as --column text=Description.")
        statuses = self._pairs("statuses", "--status takes STATUS=MEANING, such as --status Parked=hold.")
        given["columns"] = {role.lower(): tuple(filter(None, headers)) for role, headers in columns.items()}
        given["statuses"] = {status: meanings[-1] for status, meanings in statuses.items()}
        given["leave_out"] = self._pairs("leave_out", "--leave-out takes HEADER=VALUE, such as --leave-out Type=Test.")
        return ReadOptions(**given)

    def _pairs(self, option: str, usage: str) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name, equals, value in (pair.partition("=") for pair in self.given.get(option, ())):
            if not equals:
                raise SafeCityError(usage)
            groups.setdefault(name.strip(), []).append(value)
        return groups

    def read(self) -> "pd.DataFrame":
        """Return the reports with all their categories, and tell standard error how the file was read."""
        from safecity.reports.dataset import Edits
        from safecity.reports.editing import apply_edits, as_they_stand

        reading = self.read_whole(self.options)
        edited = apply_edits(reading.reports, Edits(corrections=reading.corrections))
        return as_they_stand(edited).reset_index(drop=True)

    def read_whole(self, options: "ReadOptions") -> "Reading":
        """Return all of the file's reading under some options."""
        reading = self.open(options).read()
        self._account_for(reading.account, reading.reports)
        return reading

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

        from safecity.reports import columns as col

        tags = []
        for reports in reader.chunks():
            tags.append(reports[[col.TAGS, col.SPELLINGS, col.SPLIT, col.LINE, *col.tag.each(col.tag.names(reports))]])
            yield reports
        self._account_for(reader.account, pd.concat(tags, ignore_index=True))

    def _account_for(self, account: "Account", reports: "pd.DataFrame") -> None:
        from safecity.exports.spreadsheet import csv_text
        from safecity.reports.dataset import Edits
        from safecity.reports.tag_wording import notes
        from safecity.reports.tagging import Tagging

        note("\n  ".join([account.summary, *account.explanations(), *notes(Tagging(reports, Edits()))]))
        if self.account:
            with open_output(self.account) as file:
                file.write(csv_text(account.rows()))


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
    own |= {name: inspect.Parameter(name, keyword, default=None, annotation=each) for name, each in _OPTIONS.items()}

    @wraps(command)
    def run(file: Path | None, dataset: str | None = None, **values: Any) -> None:
        _check_paths(file, values)
        reading = {name: value for name in _OPTIONS if (value := values.pop(name)) is not None}
        given: Reports | None = None
        if dataset is not None:
            if file or reading:
                raise SafeCityError("--dataset takes the place of FILE and of the options for reading one.")
            given = KeptDataset(dataset)
        elif file:
            given = ReportsFile(file, reading.pop("account", None), reading)
        elif is_needed:
            raise SafeCityError("Give a FILE of reports, or a kept dataset with --dataset NAME.")
        command(file=given, **values)

    parameters = [parameter.replace(kind=keyword) for parameter in own.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
