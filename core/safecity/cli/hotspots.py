"""`safecity hotspots`."""

import json
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from safecity.cli.check_questions import Answers, question_lines
from safecity.cli.console import AsJson, ModelName, Output, note, open_output
from safecity.cli.files import Reports, reads_file
from safecity.cli.selection import open_selection
from safecity.errors import SafeCityError


def _day(text: str) -> Any:
    return typer.Option(help=text, formats=["%Y-%m-%d"], metavar="YYYY-MM-DD")


@reads_file
def hotspots(
    file: Reports,
    output: Output = None,
    as_json: AsJson = False,
    top: Annotated[int, typer.Option(min=0, help="How many places to list; 0 for all.")] = 10,
    by: Annotated[
        Literal["spots", "names"] | None, typer.Option(help="By default spots, unless most reports have only a name.")
    ] = None,
    areas: Annotated[Path | None, typer.Option(help="Rank these GeoJSON polygons instead.")] = None,
    area_name: Annotated[str | None, typer.Option(help="The property that names each area.")] = None,
    city: Annotated[str | None, typer.Option(help="Only this city.")] = None,
    category: Annotated[list[str] | None, typer.Option("--form", help="Only this category, such as groping.")] = None,
    since: Annotated[datetime | None, _day("From this day.")] = None,
    until: Annotated[datetime | None, _day("To this day.")] = None,
    split: Annotated[datetime | None, _day("Start the trend's later period on this day.")] = None,
    answers: Answers = None,
    model: ModelName = "encoder",
    tags_only: Annotated[
        bool, typer.Option("--tags-only", help="Do not wait for a model to read the stories.")
    ] = False,
) -> None:
    """Rank places by the different days on which they were reported. The list is private; `brief` is for sharing."""
    import pandas as pd

    from safecity.analysis.filters import unknown_in_words
    from safecity.analysis.places import coverage, listing, wording
    from safecity.analysis.places.areas import find_areas, to_rank
    from safecity.analysis.places.atlas import Atlas
    from safecity.analysis.places.hotspots import rank_hotspots
    from safecity.analysis.wording import label_mix
    from safecity.geography.areas import read_areas
    from safecity.reports.reading.limits import read_within_limit

    if areas and by:
        raise SafeCityError("Choose either --areas or --by.")
    outlines = read_areas(read_within_limit(areas)).named_by(area_name) if areas else None
    session, view, inputs = open_selection(file, None if tags_only else model, city, category, since, until, answers)
    filters = inputs["filters"]
    if outlines:
        rows, places = to_rank(view.counted, filters, find_areas(view.counted, outlines))
    else:
        rows = filters.apply(view.counted)
        places = Atlas(view.counted, session.edits, session.streets).places(by)
    ranked = rank_hotspots(rows, places, view.categories, pd.Timestamp(split) if split else None, filters)
    listed = ranked.table.iloc[: top or None]

    records = listing.records(ranked, listed, view.categories)
    with open_output(output) as stream:
        if as_json:
            stream.write(json.dumps(records, ensure_ascii=False, indent=2) + "\n")
        else:
            stream.writelines(f"{line}\n" for record in records for line in listing.record_lines(record))
    basis = coverage.basis(ranked, listed, pd.Timestamp.today())
    nothing = [] if records else [wording.NOTHING_TO_RANK[places.grouping]]
    left_out = unknown_in_words(filters.unknown(view.counted))
    mix = label_mix(rows, view.categories.leading)
    notes = [*view.summary(), left_out, *nothing, *basis, mix, *question_lines(view, rows)]
    note("\n".join(filter(None, notes)))
