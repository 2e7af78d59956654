"""`safecity explain`."""

import json
from typing import Annotated

import typer

from safecity.cli.console import AsJson, ModelName, Output, note, open_output, progress_bar, read_input
from safecity.cli.workspace import named_model


def explain(
    text: Annotated[str, typer.Argument(help="The story, or - to read it from standard input.")],
    as_json: AsJson = False,
    method: Annotated[
        list[str] | None, typer.Option(help="lime, saliency or integrated_gradients; repeat for several.")
    ] = None,
    model: ModelName = "encoder",
    output: Output = None,
) -> None:
    """Classify one story and show which words the model relied on (LIME and saliency)."""
    from safecity.explainers import story

    text = read_input() if text == "-" else text
    loaded = named_model(model)
    with progress_bar("Explaining") as progress:
        explanation = story.explain(text, loaded, method or ("lime", "saliency"), progress)
    if explanation.passage != text:
        note(f"The whole story was scored; the weights are for its strongest {story.PASSAGE_WORDS} words.")
    with open_output(output) as out:
        if as_json:
            print(json.dumps(explanation.to_dict(), ensure_ascii=False), file=out)
            return
        for label, probability in sorted(explanation.probabilities.items(), key=lambda item: -item[1]):
            likely = label in explanation.answers
            print(f"{label:<18} {probability:5.2f}{'  likely' if likely else ''}", file=out)
            for name, attribution in explanation.attributions.items() if likely else ():
                words = ", ".join(f"{word} {weight:+.2f}" for word, weight in attribution.ranked(label)[:5])
                print(f"    {name}: {words}", file=out)
