"""`safecity convert` and `safecity classify`, which write a file of reports out again as they read it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from safecity import languages
from safecity.cli.console import ModelName, Output, note, open_output, progress_bar, write_output
from safecity.cli.files import Reports, reads_file
from safecity.cli.workspace import KeptDataset, named_model
from safecity.errors import SafeCityError
from safecity.phrases import listed

if TYPE_CHECKING:
    import pandas as pd


@reads_file
def convert(
    file: Reports,
    output: Output = None,
    preview: Annotated[bool, typer.Option("--preview", help="Only show three reports as they are understood.")] = False,
) -> None:
    """Write a file of reports as plain CSV: id, text, date, time, latitude, longitude, place, tags."""
    from safecity.exports.spreadsheet import kept_columns, standard_columns
    from safecity.reports.reading.preview import preview_of

    if preview:
        reports = preview_of(file.read())
        with open_output(output) as out:
            for line, story, when, where, tags in reports:
                print(f"Line {line}: {story}\n  When:  {when}\n  Where: {where}\n  Tags:  {tags}", file=out)
    else:
        _write((standard_columns(each).join(kept_columns(each)) for each in _open(file, output)[0]), output)


@reads_file
def classify(file: Reports, output: Output = None, model: ModelName = "encoder") -> None:
    """Write every report of a file with the model's probability and prediction for each category."""
    from safecity.exports.spreadsheet import kept_columns, standard_columns

    languages.load_in_background()
    chunks, total = _open(file, output)
    from safecity.models import scoring
    from safecity.reports import columns as col

    loaded = named_model(model, file)

    def scored() -> "Iterator[pd.DataFrame]":
        done = 0
        with progress_bar("Classifying") as progress:
            for reports in chunks:

                def advance(share: float, start: int = done, size: int = len(reports)) -> None:
                    progress((start + share * size) / max(total, 1))

                given = standard_columns(reports).join(reports[col.TRANSLATION])
                table = scoring.classify(given, loaded, advance).drop(columns=col.TRANSLATION)
                rounded = {name: table[name].astype(float).round(4) for name in table.columns if name.startswith("p_")}
                yield table.assign(**rounded).join(kept_columns(reports))
                done += len(reports)

    _write(scored(), output)


def _open(file: Reports, output: Path | None) -> "tuple[Iterable[pd.DataFrame], int]":
    """Give the reports in chunks, and about how many there are."""
    if output and output.suffix.lower() in (".json", ".jsonl", ".geojson", ".ods", ".xls", ".tsv"):
        raise SafeCityError(f"This writes CSV or Excel, so name the output .csv or .xlsx, not {output.suffix}.")
    if isinstance(file, KeptDataset):
        return [reports := file.read()], len(reports)
    reader = file.open()
    if lost := [role for role in ("translation", "city", "country") if role in reader.layout.columns]:
        note(f"The output has no {listed(lost, either=True)} column, so give other commands the original file.")
    return file.stream(reader), reader.facts.rows


def _write(tables: "Iterable[pd.DataFrame]", output: Path | None) -> None:
    import pandas as pd

    from safecity.exports.spreadsheet import csv_text, to_excel

    if output and output.suffix.lower() == ".xlsx":
        write_output(output, to_excel(pd.concat(tables)))
        return
    with open_output(output) as file:
        for number, table in enumerate(tables):
            file.write(csv_text(table, header=number == 0))
