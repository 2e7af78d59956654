"""`safecity faithfulness`."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from safecity.cli.console import AsJson, ModelName, Output, open_output, progress_bar
from safecity.cli.files import Reports, reads_file
from safecity.cli.workspace import named_model
from safecity.phrases import markdown_table


@reads_file
def faithfulness(
    file: Reports | None = None,
    stories: Annotated[int, typer.Option(min=2, help="How many stories to sample.")] = 100,
    seed: Annotated[int, typer.Option(min=0, help="Which sample.")] = 0,
    model: ModelName = "encoder",
    as_json: AsJson = False,
    output: Output = None,
) -> None:
    """Measure the explainers on the stories in FILE, or the corpus's test stories.

    It deletes each explainer's top words, and repeats LIME with other seeds.
    """
    from safecity.corpus.join import read_corpus
    from safecity.reports import columns as col
    from safecity.research.faithfulness_survey import survey

    reports = file.read() if file else read_corpus().query("split == 'test'")
    loaded = named_model(model, file)
    with open_output(output) as out:
        with progress_bar("Explaining") as progress:
            result = survey(loaded, reports[col.TEXT].tolist(), stories, seed, progress)
        lines = _lines(result, f"stories of {file.name}" if file else "test stories")
        print(json.dumps(result, indent=2) if as_json else "\n".join(lines), file=out)


def _lines(result: dict[str, Any], source: str) -> Iterator[str]:
    from safecity.explainers.faithfulness import DELETED, OTHER_SEEDS, TOP_WORDS
    from safecity.explainers.story import EXPLAINERS
    from safecity.models.evaluation.metrics import Estimate

    def shown(estimate: Estimate | None) -> str:
        return estimate.in_words() if estimate else ""

    yield f"{result['model']}, on {result['stories']:,} {source}. Means, with 95% intervals."
    yield f"The probability starts at {shown(result['probability'])} per cent, and falls by these points:\n"
    header = ["Words deleted", *map(str, DELETED), "Mean beyond random", "Own error, per cent"]
    rows = [
        [
            EXPLAINERS[method].label if method in EXPLAINERS else "Random words",
            *map(shown, falls.values()),
            *(shown(result[part].get(method)) for part in ("beyond_random", "error")),
        ]
        for method, falls in result["fall"].items()
    ]
    yield markdown_table(header, rows)
    yield (
        f"\nAcross {len(OTHER_SEEDS) + 1} seeds LIME's weights correlate "
        f"{result['lime_correlation'].in_words('.3f', 1)}, "
        f"and {shown(result['lime_overlap'])} per cent of its top {TOP_WORDS} words are the same."
    )
