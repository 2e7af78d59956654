"""Training a model, and measuring one."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from safecity.cli.console import AsJson, ModelName, Output, note, open_output, progress_bar
from safecity.cli.files import Reports, reads_file
from safecity.cli.workspace import KeptDataset, named_model, open_workspace
from safecity.errors import SafeCityError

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
        list[str] | None, typer.Option("--form", help="Learn only this category (not the encoder); may be repeated.")
    ] = None,
    name: Annotated[str, typer.Option(help="What to call the model.")] = "my-model",
    folder: Annotated[Path | None, typer.Option("--output", "-o", help="A folder to use instead of a name.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a model that is there.")] = False,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the reports.", show_default=False)] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    teaching: Annotated[bool, typer.Option(help="Also learn from the model-written teaching sentences.")] = True,
    recipe: Annotated[
        str | None, typer.Option(help="The encoder's recipe on the corpus: teacher, multilingual or refined.")
    ] = None,
    changes: Annotated[
        list[str] | None, typer.Option("--set", help="NAME=NUMBER changes the recipe; may be repeated.")
    ] = None,
    teacher: Annotated[str | None, typer.Option(help="A trained encoder whose answers this one learns too.")] = None,
    start: Annotated[str | None, typer.Option(help="A trained encoder to begin from, on the corpus.")] = None,
) -> None:
    """Train the encoder on the research corpus, or teach the shipped model the tagged reports in FILE.

    On the corpus this downloads the base model; no other --kind downloads anything.
    An interrupted run goes on when the same command is given again, unless the model is to go behind your lock.
    """
    from safecity.corpus.join import load_corpus
    from safecity.models.checkpoint import write_model
    from safecity.models.folders import MemoryFolder
    from safecity.models.trainers.any_model import TrainingPlan
    from safecity.models.training.new_model import new_model_folder
    from safecity.workspace.own_models import check_name_is_free
    from safecity.workspace.storage.lock import Lock

    reports, source = (file.read(), file.name) if file else (load_corpus().reports, "corpus")
    plan = TrainingPlan(
        kind, reports, source, categories or (), epochs, seed, teaching, recipe, changes or (), teacher, start, note
    )
    if file and not folder and Lock().exists:
        store = file.session.workspace if isinstance(file, KeptDataset) else open_workspace()
        check_name_is_free(store, name, replace=replace)
        with progress_bar("Training") as progress:
            store.save_model(locked := MemoryFolder(name, plan.run(progress)))
        note(f"The model is in {locked}. Use it with --model {name}.")
        return
    written = new_model_folder(name, folder, replace=replace)
    with progress_bar("Training") as progress:
        write_model(plan.run(progress, resume_in=written), written)
    note(f"The model is in {written}. Use it with --model {folder or name}.")


@reads_file
def evaluate(
    file: Reports | None = None,
    model: ModelName = "encoder",
    predictions: Annotated[
        Path | None,
        typer.Option(help="Score this file in place of a model: id or text, and p_LABEL, pred_LABEL or prediction."),
    ] = None,
    split: Annotated[
        Literal["train", "dev", "test", "all"] | None,
        typer.Option(help="Default: test, or all of a FILE unless the model was trained here.", show_default=False),
    ] = None,
    as_json: AsJson = False,
    output: Output = None,
) -> None:
    """Score a model, or a file of its predictions, on the tagged reports in FILE or on the research corpus.

    A model that knows any of the eleven built-in categories is also run on the behaviour suite.
    """
    from safecity.cli.evaluation_text import print_evaluation

    if predictions and model != "encoder":
        raise SafeCityError("--predictions takes the place of --model; give one of them.")
    result = _score_predictions(file, predictions, split) if predictions else _score_model(file, model, split)
    with open_output(output) as stream:
        if as_json:
            stream.write(json.dumps(result, indent=2) + "\n")
        else:
            print_evaluation(result, stream)


def _score_model(file: Reports | None, name: str, split: str | None) -> dict[str, Any]:
    from safecity.corpus.join import read_corpus
    from safecity.models.evaluation import behaviour, scorecard
    from safecity.models.evaluation.label_tags import tagged_for
    from safecity.models.training.new_model import split_reports
    from safecity.reports import columns as col
    from safecity.reports.categories import FORMS

    reports = file.read() if file else None
    model = named_model(name, file)
    from_own_reports = model.settings.trained_on not in ("corpus", "")
    fits_suite = not FORMS.keys().isdisjoint(model.labels)
    split = split or ("all" if file and not from_own_reports else "test")
    result: dict[str, Any] = {"model": model.settings.title, "split": split}
    if reports is None:
        try:
            reports = read_corpus()
        except SafeCityError as error:
            if not fits_suite:
                raise SafeCityError("Give a FILE of reports that are tagged with this model's labels.") from error
            result["missing"] = f"Only the behaviour suite was run. {error.with_hint}"
    if reports is not None:
        reports = tagged_for(reports, model.labels, single_label=model.settings.single_label)
        parts = split_reports(reports) | {"all": reports}
        # The reports' training part is what the model saw only if it learnt from this source.
        trained = parts["train"][col.TEXT] if file is None or from_own_reports else None
        with progress_bar("Scoring") as progress:
            result |= scorecard.evaluate(model, parts[split], trained, progress)
    if fits_suite:
        part = "dev" if split in ("train", "dev") else "test"
        result["behaviour"] = {"part": part} | {
            f"{by}s": behaviour.score_suite(model, part, by) for by in behaviour.SUITES
        }
    return result


def _score_predictions(file: Reports | None, path: Path, split: str | None) -> dict[str, Any]:
    from safecity.analysis.diagnostics.prediction_files import read_predictions
    from safecity.corpus.join import read_corpus
    from safecity.models.evaluation.label_tags import tagged_for
    from safecity.models.evaluation.scorecard import score_answers
    from safecity.models.training.new_model import split_reports
    from safecity.reports import columns as col
    from safecity.reports.reading.limits import read_within_limit

    content = read_within_limit(path)
    reports = file.read() if file else read_corpus()
    answers = read_predictions(content, path.name, reports)
    if answers.caveat:
        note(answers.caveat)
    reports = tagged_for(reports, answers.labels, single_label=answers.single_label)
    parts = split_reports(reports) | {"all": reports}
    split = split or ("all" if file else "test")
    rows = parts[split].index
    thresholds = None if answers.single_label else answers.thresholds
    given = answers.probabilities.loc[rows], answers.said_yes.loc[rows]
    trained = None if file else parts["train"][col.TEXT]
    return {"model": path.name, "split": split} | score_answers(parts[split], *given, thresholds, trained)
