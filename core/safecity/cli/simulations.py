"""Commands that measure the analyses and the brief on reports whose truth is known."""

from functools import partial
from typing import Annotated

import typer

from safecity.cli.console import progress_bar
from safecity.cli.files import Reports, reads_file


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


@reads_file
def simulate_slices(
    file: Reports | None = None,
    runs: Annotated[int, typer.Option(min=1, help="Runs for each kind of planted slice.")] = 100,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Measure how often a planted weak slice is found, and a false one claimed, in FILE's stories or the corpus's."""
    from safecity.corpus.join import read_corpus
    from safecity.reports import columns as col
    from safecity.research.simulation.weak_slices import simulate

    reports = file.read() if file else read_corpus()
    with progress_bar("Simulating") as progress:
        figures = simulate(reports[col.TEXT], runs, seed, progress)
    typer.echo(figures)


def attack_briefs(
    pairs: Annotated[int, typer.Option(min=100, help="How many pairs of briefs to make for each kind of file.")] = 1000,
    years: Annotated[int, typer.Option(min=5, help="How many years of monthly briefs to make for each kind.")] = 30,
) -> None:
    """Measure how often a reader of several briefs guesses what one woman reported, on invented reports."""
    from safecity.research.brief_attack import InventedTown, monthly_briefs, table, two_briefs

    town = InventedTown(800)
    results = {}
    attacks = {
        "2 briefs on 40 reports": partial(two_briefs, InventedTown(160), 40, pairs),
        "2 briefs on 200 reports": partial(two_briefs, InventedTown(400), 200, pairs),
        "2 briefs on 30 rows of tick boxes": partial(two_briefs, InventedTown(120, tick_boxes=True), 30, pairs),
        "12 briefs, 30 new reports a month": partial(monthly_briefs, town, years, is_still=False),
        "12 briefs, no other new report at her place": partial(monthly_briefs, town, years, is_still=True),
    }
    for name, attack in attacks.items():
        with progress_bar(name) as progress:
            results[name] = attack(progress=progress)
    typer.echo(table(results))
