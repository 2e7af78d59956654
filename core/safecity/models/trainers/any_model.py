"""Training any of the models on any tagged reports, for the command line and the app alike."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import reduce

import pandas as pd

from safecity.errors import SafeCityError
from safecity.models.evaluation.metrics import f1_thresholds
from safecity.models.folders import Folder, MemoryFolder
from safecity.models.quick import KIND as QUICK
from safecity.models.registry import DEFAULT_MODEL, find_checkpoint
from safecity.models.trainers.paper_models import (
    CLASSICAL,
    PAPER_TRAINERS,
    halves,
    hamming_threshold,
    train_paper_model,
)
from safecity.models.trainers.quick_model import train_quick
from safecity.models.training.examples import VOCABULARY
from safecity.models.training.new_model import new_model_folder, split_reports, training_parts, write_card
from safecity.phrases import listed
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.reports.categories import FORMS, PAPER_FORMS, name_for

TRAINERS = {DEFAULT_MODEL: "Encoder", QUICK: "Quick", **PAPER_TRAINERS}
"""Trainer -> title."""
FEWEST_EXAMPLES = 5


def train_model(
    trainer: str,
    reports: pd.DataFrame,
    name: str,
    *,
    trained_on: str,
    categories: Sequence[str] = (),
    output: Folder | None = None,
    replace: bool = False,
    epochs: int | None = None,
    seed: int = 0,
    teaching: bool = True,
    recipe_name: str | None = None,
    changes: Sequence[str] = (),
    teacher: str | None = None,
    start: str | None = None,
    progress: Progress = silent,
    note: Callable[[str], None] = lambda message: None,
) -> Folder:
    """Train one of `TRAINERS` into the user's model `name`, or the folder `output`, and return its folder.

    `trained_on` is "corpus" or the dataset's name. The model holds
    words of the reports, so the app should offer this for an upload only once the user has chosen to keep it.
    `new_model.split_reports` tells which reports it learnt from, and which are held out.
    On the corpus, the encoder may follow another recipe, with `changes` (NAME=NUMBER), learn from a `teacher`, and
    begin from the trained encoder `start`.
    """
    categories = list(map(name_for, categories))
    _check_choices(trainer, categories, col.tag.names(reports), epochs)
    from_corpus = trained_on == "corpus"
    if from_corpus and (reports[col.SPLIT] == "").all():
        raise SafeCityError("The name 'corpus' stands for the research corpus; give these reports another name.")
    if (recipe_name or changes or teacher or start) and not (from_corpus and trainer == DEFAULT_MODEL):
        raise SafeCityError("A recipe, a teacher and a start are for training the encoder on the research corpus.")
    if trainer == QUICK:
        if from_corpus:
            raise SafeCityError("A quick model learns from your own tags; give a FILE, or --dataset NAME.")
        folder = output if isinstance(output, MemoryFolder) else new_model_folder(name, output, replace=replace)
        train_quick(reports, categories, folder, trained_on, progress, note)
        return folder
    parts = split_reports(reports) if from_corpus else training_parts(reports)
    train, dev = parts["train"], parts["dev"]
    # The encoder has the forms already, so it needs no least number of those.
    known = list(FORMS) if trainer == DEFAULT_MODEL else []
    categories = _categories_to_learn(categories or (known or PAPER_FORMS if from_corpus else ()), parts, known, note)
    folder = output if isinstance(output, MemoryFolder) else new_model_folder(name, output, replace=replace)
    note(f"Learning {listed(categories)} from {len(train):,} reports; {len(dev):,} others choose the best model.")
    if trainer == DEFAULT_MODEL:
        from safecity.models.encoder import load
        from safecity.models.encoder.training.fine_tuning import train_encoder
        from safecity.models.encoder.training.recipe import DEFAULT_RECIPE, FURTHER, adjusted, named_recipe

        recipe = named_recipe(recipe_name or DEFAULT_RECIPE) if from_corpus else FURTHER
        recipe = dataclasses.replace(
            recipe, epochs=epochs or recipe.epochs, seed=seed, teaching=teaching and recipe.teaching
        )
        first = find_checkpoint(start or DEFAULT_MODEL)
        if first.settings.kind != DEFAULT_MODEL:
            raise SafeCityError(f"'{first.name}' is not an encoder, so training cannot begin from it.")
        train_encoder(
            train,
            dev,
            folder,
            reduce(adjusted, changes, recipe),
            start=None if from_corpus and not start else load(first),
            new_labels=[category for category in categories if category not in known],
            teacher=find_checkpoint(teacher) if teacher else None,
            trained_on=trained_on,
            progress=progress,
            note=note,
        )
        (folder / VOCABULARY).unlink(missing_ok=True)  # the words of a model that this one replaces
        began_from = f"the model {first.name}" if start else recipe.base if from_corpus else "the shipped encoder"
    else:
        # The paper's rules seek accuracy, under which a category that is rare in a user's reports would never be found.
        rule = f1_thresholds if not from_corpus else halves if len(categories) == 1 else hamming_threshold
        train_paper_model(
            trainer,
            train,
            dev,
            categories,
            folder,
            rule,
            trained_on=trained_on,
            epochs=epochs,
            seed=seed,
            progress=progress,
            note=note,
        )
        began_from = "no earlier model"
    write_card(folder, len(train), began_from)
    return folder


def _check_choices(trainer: str, categories: Sequence[str], tagged: Sequence[str], epochs: int | None) -> None:
    if trainer not in TRAINERS:
        raise SafeCityError(f"There is no kind of model '{trainer}'; the kinds are: {', '.join(TRAINERS)}.")
    if unknown := [category for category in categories if category not in tagged]:
        raise SafeCityError(f"There is no category '{unknown[0]}'; the categories are: {', '.join(tagged)}.")
    if categories and trainer == DEFAULT_MODEL:
        raise SafeCityError("The encoder learns every category at once; choose some only for another kind of model.")
    if epochs and trainer in (QUICK, *CLASSICAL):
        raise SafeCityError(f"A model of the kind '{trainer}' is not trained in epochs.")


def _categories_to_learn(
    asked: Sequence[str], parts: dict[str, pd.DataFrame], known: Sequence[str], note: Callable[[str], None]
) -> list[str]:
    """The categories asked for, else every one that has enough of both answers to learn from and some to check on."""
    train, dev, every = parts["train"], parts["dev"], pd.concat(parts.values())

    def rarer_answer(reports: pd.DataFrame, category: str) -> int:
        return int(min(reports[col.tag(category)].sum(), (~reports[col.tag(category)]).sum()))

    wanted = [
        category
        for category in col.tag.names(train)
        if (category in asked if asked else every[col.tag(category)].any())
    ]
    scarce = [
        category
        for category in wanted
        if category not in known
        and (rarer_answer(train, category) < FEWEST_EXAMPLES or not rarer_answer(dev, category))
    ]
    if scarce:
        problem = f"Too few reports are tagged yes, or too few no, to learn {', '.join(scarce)}"
        if asked or scarce == wanted:
            raise SafeCityError(f"{problem}.")
        note(f"{problem}; the model leaves that out.")
    return [category for category in wanted if category not in scarce]
