"""`safecity learning-curve`."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

from safecity.cli.console import note, progress_bar


def learning_curve(
    split: Annotated[Literal["dev", "test"], typer.Option(help="The corpus's stories to score on.")] = "dev",
    draws: Annotated[int, typer.Option(min=2, help="How many files of each size to draw.")] = 8,
) -> None:
    """Measure how well a quick model learns new categories. Needs the corpus, and downloads a base model.

    The shipped encoder knows every form, so the multilingual model that has learnt none of them takes its place.
    """
    from safecity.corpus.join import load_corpus
    from safecity.models.encoder.training.pretrained import untrained_encoder
    from safecity.models.encoder.training.recipe import RECIPES
    from safecity.reports import columns as col
    from safecity.research.learning_curve import EncodedReports, choose_reports, tables

    parts = choose_reports(load_corpus().reports, split)
    encoder = untrained_encoder(replace(RECIPES["multilingual"], layers=8, pieces=0))
    read = []
    for reports in parts:
        with progress_bar("Reading the stories") as progress:
            vectors = encoder.read(reports[col.TEXT].tolist(), progress)[2]
        read.append(EncodedReports(reports, vectors))
    note(f"Scored on {len(parts[1]):,} {split} stories. Intervals are 95%, over {draws} draws.")
    for table in tables(read[0], read[1], draws):
        typer.echo(f"{table}\n")
