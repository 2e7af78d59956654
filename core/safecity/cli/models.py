"""Training a model, and measuring one."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from safecity.cli.console import AsJson, ModelName, Output, note, open_output, progress_bar
from safecity.cli.files import Reports, reads_file
from safecity.cli.kept import KeptDataset, named_model, open_workspace
from safecity.errors import SafeCityError
from safecity.reports import columns as col

_KIND_HELP = (
    "encoder; quick, which learns your own tags in seconds; "
    "the paper's cnn, rnn, cnn-rnn, cnn-rnn-char, linear-svm, gaussian-nb, logistic, svm or random-forest; "
    "or the baselines tfidf and always-no."
)


@reads_file
def train(
    file: Reports | None = None,
    kind: Annotated[str, typer.Option(help=_KIND_HELP)] = "encoder",
    categories: Annotated[
        list[str] | None, typer.Option("--form", help="Learn only this form (not the encoder); may be repeated.")
    ] = None,
    name: Annotated[str, typer.Option(help="What to call the model.")] = "my-model",
    folder: Annotated[Path | None, typer.Option("--output", "-o", help="A folder to use instead of a name.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a model that is there.")] = False,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the reports.", show_default=False)] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    teaching: Annotated[bool, typer.Option(help="Also learn from the model-written teaching sentences.")] = True,
    recipe: Annotated[
        str | None, typer.Option(help="The encoder's recipe on the corpus: english, multilingual or teacher.")
    ] = None,
    changes: Annotated[
        list[str] | None, typer.Option("--set", help="NAME=NUMBER changes the recipe; may be repeated.")
    ] = None,
    teacher: Annotated[str | None, typer.Option(help="A trained encoder whose answers this one learns too.")] = None,
) -> None:
    """Train the shipped recipe on the research corpus, or teach the shipped model the tagged reports in FILE.

    On the corpus this downloads the base model; no other --kind downloads anything.
    An interrupted run goes on when the same command is given again, unless the model is to go behind your lock.
    """
    from safecity.corpus.join import load_corpus
    from safecity.models.training.any_kind import train_model
    from safecity.workspace.storage.lock import Lock
    from safecity.workspace.teaching import train_behind_lock

    reports = file.read() if file else load_corpus().reports
    store = None
    if file and not folder and Lock().exists:
        store = file.session.workspace if isinstance(file, KeptDataset) else open_workspace()
    with progress_bar("Training") as progress:
        train_into = partial(
            train_model,
            kind,
            reports,
            name,
            trained_on=file.name if file else "corpus",
            categories=categories or (),
            replace=replace,
            epochs=epochs,
            seed=seed,
            teaching=teaching,
            recipe_name=recipe,
            changes=changes or (),
            teacher=teacher,
            progress=progress,
            note=note,
        )
        written = train_behind_lock(store, name, train_into, replace=replace) if store else train_into(output=folder)
    note(f"The model is in {written}. Use it with --model {folder or name}.")


@reads_file
def evaluate(
    file: Reports | None = None,
    model: ModelName = "encoder",
    split: Annotated[
        Literal["train", "dev", "test", "all"] | None,
        typer.Option(help="Default: test, or all of a FILE for a model trained on the corpus.", show_default=False),
    ] = None,
    as_json: AsJson = False,
    output: Output = None,
) -> None:
    """Score a model on the research corpus or on the tagged reports in FILE, and on the behaviour suite."""
    from safecity.cli.evaluation_text import print_evaluation
    from safecity.corpus.join import load_corpus
    from safecity.models.evaluation import behaviour, scorecard
    from safecity.models.training.new_model import split_reports

    reports = file.read() if file else None
    loaded = named_model(model, file)
    from_corpus = loaded.settings.trained_on == "corpus"
    split = split or ("all" if file and from_corpus else "test")
    result: dict[str, Any] = {"model": loaded.settings.title, "split": split}
    if reports is None:
        try:
            reports = load_corpus().reports
        except SafeCityError as error:
            result["missing"] = f"Only the behaviour suite was run. {error}"
    if reports is not None:
        parts = split_reports(reports) | {"all": reports}
        # The reports' training part is what the model saw only if it learnt from this source.
        trained = parts["train"][col.TEXT] if file is None or not from_corpus else None
        with progress_bar("Scoring") as progress:
            result |= scorecard.evaluate(loaded, parts[split], trained, progress)
    part = "dev" if split in ("train", "dev") else "test"
    result["behaviour"] = {
        "part": part,
        "kinds": behaviour.score_suite(loaded, part),
        "languages": behaviour.score_languages(loaded, part),
    }
    with open_output(output) as stream:
        if as_json:
            stream.write(json.dumps(result, indent=2) + "\n")
        else:
            print_evaluation(result, stream)
