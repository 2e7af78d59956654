"""`safecity layers`."""

from typing import Annotated

import typer

from safecity.cli.console import ModelName, note, progress_bar
from safecity.cli.workspace import named_model
from safecity.errors import SafeCityError


def layers(
    themes: Annotated[list[int] | None, typer.Option(min=2, help="How many clusters; repeat for several.")] = None,
    model: ModelName = "encoder",
    recipes: Annotated[bool, typer.Option("--recipes", help="Compare ways to make themes, on dev.")] = False,
) -> None:
    """Show which layer of an encoder clusters the corpus's train and dev stories into the paper's themes."""
    from safecity.analysis.language.space import distinct_stories
    from safecity.corpus.join import load_corpus
    from safecity.models.scoring import score
    from safecity.models.transformer.model import Transformer
    from safecity.reports import columns as col
    from safecity.research.layer_study import compare_layers
    from safecity.research.theme_study import compare_recipes

    if not isinstance(encoder := named_model(model), Transformer):
        raise SafeCityError("Only an encoder or a Hugging Face classifier has layers to choose from.")
    if recipes:
        texts = load_corpus().reports.query("split == 'dev'")[col.TEXT]
        with progress_bar("Reading the stories") as progress:
            activations = encoder.layer_activations(texts.tolist(), progress)
        last = len(activations) - 1
        typer.echo(
            compare_recipes(texts, score(texts, encoder), activations, (2 * last // 3, last)).round(2).to_string()
        )
        return
    annotated = load_corpus().reports.query("split != 'test' and spans != ''").assign(status="ok")
    reports = annotated.loc[distinct_stories(annotated)]
    with progress_bar("Reading the stories") as progress:
        activations = encoder.layer_activations(reports[col.TEXT].tolist(), progress)
    note(f"{len(reports):,} annotated stories. Themes use layer {len(activations) - 1}.")
    for count in themes or [0]:
        table = compare_layers(reports, activations, count).round(2)
        typer.echo(f"{count or 'The usual number of'} clusters\n{table.to_string()}\n")
