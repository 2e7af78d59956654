"""`safecity simulate-slices`."""

from typing import Annotated

import typer

from safecity.cli.console import progress_bar
from safecity.cli.files import Reports, reads_file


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
