"""The ranked list of places, and the simulations that check it."""

import json
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from safecity.cli.check_questions import Answers, question_lines
from safecity.cli.console import AsJson, ModelName, Output, note, open_output, progress_bar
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
    if output and areas and output.resolve() == areas.resolve():
        raise SafeCityError(f"{output} is the file of areas; write to another.")
    outlines = read_areas(read_within_limit(areas)).named_by(area_name) if areas else None
    session, view, inputs = open_selection(file, None if tags_only else model, city, category, since, until, answers)
    atlas, filters = Atlas(view.counted, session.edits, session.streets), inputs["filters"]
    everything = view.counted
    places = atlas.places(by) if outlines is None else find_areas(everything, outlines)
    rows, places = to_rank(everything, filters, places)
    ranked = rank_hotspots(rows, places, view.categories, pd.Timestamp(split) if split else None, filters)
    listed = ranked.table.iloc[: top or None]

    records = listing.records(ranked, listed, view.categories)
    with open_output(output) as stream:
        if as_json:
            stream.write(json.dumps(records, ensure_ascii=False, indent=2) + "\n")
        else:
            stream.writelines(f"{line}\n" for record in records for line in listing.record_lines(record))
    basis = coverage.measure_coverage(rows, places, listed).sentences(pd.Timestamp.today())
    nothing = [] if records else [wording.NOTHING_TO_RANK[places.kind]]
    left_out = unknown_in_words(filters.unknown(everything))
    mix = label_mix(rows, view.categories.leading)
    notes = [*view.summary(), left_out, *nothing, *basis, mix, *question_lines(view, rows)]
    note("\n".join(filter(None, notes)))


def simulate(
    runs: Annotated[int, typer.Option(min=1, help="Runs for each column.")] = 100,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    corpus: Annotated[bool, typer.Option("--corpus", help="Shuffle the research corpus instead.")] = False,
) -> None:
    """Measure how often planted hotspots and patterns are found, and how often shuffled days draw a false claim."""
    from safecity.analysis.view import build_view
    from safecity.corpus.join import load_corpus
    from safecity.research.simulation.rates import in_all, invented_rates, shuffled_rates

    tables = {}
    with progress_bar("Simulating") as progress:
        if corpus:
            claimed = shuffled_rates(build_view(load_corpus(), None), runs, seed, progress).to_frame("corpus")
        else:
            tables["Planted and found"], claimed = invented_rates(runs, seed, progress=progress)
    for title, table in (tables | {"Claimed with whole days shuffled": claimed}).items():
        typer.echo(f"{title}, of {runs} runs\n{table.to_string(float_format='{:.1%}'.format)}\n")
    typer.echo(in_all(claimed, runs))


def simulate_checks(
    runs: Annotated[int, typer.Option(min=1, help="Runs for each honest shape at each small size.")] = 3,
    largest: Annotated[int, typer.Option(min=50, help="Leave out datasets of more rows than this.")] = 200_000,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Measure what the data checks take from honest datasets, and how many planted faults they catch."""
    from safecity.research.simulation.data_checks import SIZES, check_outcomes, outcome_tables

    with progress_bar("Simulating") as progress:
        outcomes = check_outcomes(runs, seed, [size for size in SIZES if size <= largest], progress)
    typer.echo(outcome_tables(outcomes))
