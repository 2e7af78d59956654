"""`safecity reproduce`."""

from pathlib import Path
from typing import Annotated

import typer

from safecity.cli.console import note


def reproduce(
    rows: Annotated[
        list[str] | None, typer.Option("--row", help="Only this row, such as single-cnn or multi-cnn; may be repeated.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The results file; by default one in your data folder.")
    ] = None,
    retrain: Annotated[bool, typer.Option("--retrain", help="Discard these rows' earlier training.")] = False,
) -> None:
    """Train and score every row of the paper's Tables 1 and 2. Stop it at any time: it resumes where it was."""
    from safecity.corpus.join import load_corpus
    from safecity.paths import private_folder
    from safecity.research.paper import reproduce as reproduction
    from safecity.research.paper.reproduction import TABLE_TITLES

    corpus = load_corpus()
    output = output or private_folder("reproduce") / "results.json"
    results = reproduction.reproduce(corpus, output, rows or (), retrain=retrain, note=note)
    for number, title in TABLE_TITLES.items():
        typer.echo(f"Table {number}. {title}\n\n{results.markdown(number)}\n")
    note(f"The results are in {output}.")
