"""`safecity swaps`."""

from typing import Annotated

import typer

from safecity.cli.console import ModelName, Output, open_output, progress_bar
from safecity.cli.files import Reports, reads_file
from safecity.cli.workspace import named_model
from safecity.phrases import count, markdown_table


@reads_file
def swaps(
    file: Reports | None = None,
    swap: Annotated[list[str] | None, typer.Option(help="Your own, as he=she, in place of the ready sets.")] = None,
    stories: Annotated[int, typer.Option(min=1, help="The most stories to try.")] = 2000,
    model: ModelName = "encoder",
    output: Output = None,
) -> None:
    """Measure how often answers flip when words are swapped, in FILE or the corpus's test stories.

    The ready sets change the survivor's gender, names and places, and add typos.
    """
    import pandas as pd

    from safecity.corpus.join import read_corpus
    from safecity.explainers.flips import measure_flips
    from safecity.explainers.swaps import READY_SETS, swaps_for, typed_pairs
    from safecity.models.evaluation.metrics import ALL_LABELS, Estimate
    from safecity.models.readable import model_input, with_translations

    wanted = swaps_for(typed_pairs(",".join(swap)) if swap else None)
    reports = file.read() if file else read_corpus().query("split == 'test'")
    loaded = named_model(model, file)
    inputs = (model_input(text, loaded.settings) for text in with_translations(reports))
    with open_output(output) as out:
        texts = pd.Series([each.text for each in inputs if not each.refusal], dtype="str")
        with progress_bar("Swapping") as progress:
            flips = measure_flips(loaded, texts, wanted, stories, progress)
        by_label = [flips.rates_of(label) for label in flips.labels]
        rows = []
        for name, whole in flips.rates_of(ALL_LABELS).items():
            most = max((each[name] for each in by_label), key=lambda row: row["flipped"])
            rows.append(
                [
                    READY_SETS.get(name, name),
                    f"{whole['stories']:,}",
                    Estimate(whole["rate"], whole["low"], whole["high"]).in_words() if whole["stories"] else "",
                    f"{most['label']}: {most['to_yes']} to yes, {most['to_no']} to no" if most["flipped"] else "",
                ]
            )
        tried = count(flips.stories, "different story", "different stories")
        print(f"{loaded.settings.title}, on {tried}. Per cent, with 95% intervals.\n", file=out)
        print(markdown_table(["Swap", "Stories changed", "Any answer flips", "Flips most"], rows), file=out)
