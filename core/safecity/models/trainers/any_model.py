"""Training any of the models on any tagged reports, for the command line and the app alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path

import pandas as pd

from safecity.corpus.files import TERMS
from safecity.errors import SafeCityError
from safecity.models.base import Settings
from safecity.models.checkpoint import CARD, model_files
from safecity.models.evaluation.metrics import f1_thresholds
from safecity.models.folders import Files
from safecity.models.quick import KIND as QUICK
from safecity.models.quick import wording
from safecity.models.quick.learning import learn, quick_files
from safecity.models.quick.verdicts import Outcome, verdicts_of
from safecity.models.readable import with_translations
from safecity.models.registry import DEFAULT_MODEL, find_checkpoint, load_checkpoint, shipped_encoder
from safecity.models.scoring import score
from safecity.models.trainers.paper_models import CLASSICAL, PAPER_TRAINERS, hamming_threshold, train_paper_model
from safecity.models.training.new_model import split_reports, training_parts
from safecity.phrases import listed
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.reports.categories import FORMS, PAPER_FORMS, Categories, name_for

TRAINERS = {DEFAULT_MODEL: "Encoder", QUICK: "Quick", **PAPER_TRAINERS}
"""Trainer -> title."""
FEWEST_EXAMPLES = 5
_READING_SHARE = 0.8
_CARD = """# {title}

Trained with `safecity train` on {reports:,} reports from {source}, beginning from {start}. \
`safecity evaluate --model FOLDER` gives its scores.

Weights can retain traces of the stories that they learnt from: share them only as you would the stories.

The research corpus's terms apply to any model that learnt from it, or began from one that did. {terms}
"""


@dataclass
class TrainingPlan:
    """What to train, and on what. Making one raises `SafeCityError` for choices that do not go together."""

    trainer: str
    reports: pd.DataFrame
    trained_on: str
    """"corpus", or the dataset's name."""
    categories: Sequence[str] = ()
    epochs: int | None = None
    seed: int = 0
    teaching: bool = True
    recipe: str | None = None
    changes: Sequence[str] = ()
    """To the recipe, as NAME=NUMBER."""
    teacher: str | None = None
    start: str | None = None
    """A trained encoder to begin from."""
    note: Callable[[str], None] = lambda message: None

    def __post_init__(self) -> None:
        self.categories = list(map(name_for, self.categories))
        tagged = col.tag.names(self.reports)
        self._from_corpus = self.trained_on == "corpus"
        is_encoder = self.trainer == DEFAULT_MODEL
        if self.trainer not in TRAINERS:
            raise SafeCityError(f"There is no kind of model '{self.trainer}'; the kinds are: {', '.join(TRAINERS)}.")
        if unknown := [category for category in self.categories if category not in tagged]:
            raise SafeCityError(f"There is no category '{unknown[0]}'; the categories are: {', '.join(tagged)}.")
        if self.categories and is_encoder:
            raise SafeCityError(
                "The encoder learns every category at once; choose some only for another kind of model."
            )
        if self.epochs and self.trainer in (QUICK, *CLASSICAL):
            raise SafeCityError(f"A model of the kind '{self.trainer}' is not trained in epochs.")
        if self._from_corpus and (self.reports[col.SPLIT] == "").all():
            raise SafeCityError("The name 'corpus' stands for the research corpus; give these reports another name.")
        if (self.recipe or self.changes or self.teacher or self.start) and not (self._from_corpus and is_encoder):
            raise SafeCityError("A recipe, a teacher and a start are for training the encoder on the research corpus.")
        if self._from_corpus and self.trainer == QUICK:
            raise SafeCityError("A quick model learns from your own tags; give a FILE, or --dataset NAME.")

    def run(self, progress: Progress = silent, resume_in: Path | None = None) -> Files:
        """Train the model, and give its files, which hold words of the reports. It writes only to `resume_in`."""
        if self.trainer == QUICK:
            return self._quick(progress)
        parts = split_reports(self.reports) if self._from_corpus else training_parts(self.reports)
        train = parts["train"]
        dev = parts["dev"]
        labels = self._labels(parts)
        start = "no earlier model"
        self.note(f"Learning {listed(labels)} from {len(train):,} reports; {len(dev):,} others choose the best model.")
        if self.trainer == DEFAULT_MODEL:
            settings, files, start = self._encoder(train, dev, labels, progress, resume_in)
        else:
            # The paper's rules seek accuracy, under which a category that is rare in her reports would never be found.
            rule = f1_thresholds if not self._from_corpus else hamming_threshold if len(labels) > 1 else None
            settings, files = train_paper_model(
                self.trainer,
                train,
                dev,
                labels,
                rule,
                epochs=self.epochs,
                seed=self.seed,
                resume_in=resume_in,
                progress=progress,
                note=self.note,
            )
        title = settings.title if self._from_corpus else f"{TRAINERS[self.trainer]} trained on {self.trained_on}"
        source = "the research corpus" if self._from_corpus else self.trained_on
        files[CARD] = _CARD.format(title=title, reports=len(train), source=source, start=start, terms=TERMS).encode()
        return model_files(replace(settings, title=title, trained_on=self.trained_on), files)

    def _labels(self, parts: dict[str, pd.DataFrame]) -> list[str]:
        """The categories asked for, else every one that has enough of both answers to learn from and check on."""
        # The encoder has the forms already, so it needs no least number of those.
        known = list(FORMS) if self.trainer == DEFAULT_MODEL else []
        asked = self.categories or (known or PAPER_FORMS if self._from_corpus else ())
        every = pd.concat(parts.values())

        def has_enough(name: str) -> bool:
            train, dev = (parts[part][col.tag(name)] for part in ("train", "dev"))
            return min(train.sum(), (~train).sum()) >= FEWEST_EXAMPLES and dev.nunique() == 2

        wanted = [name for name in col.tag.names(every) if (name in asked if asked else every[col.tag(name)].any())]
        if scarce := [name for name in wanted if name not in known and not has_enough(name)]:
            problem = f"Too few reports are tagged yes, or too few no, to learn {', '.join(scarce)}"
            if asked or scarce == wanted:
                raise SafeCityError(f"{problem}.")
            self.note(f"{problem}; the model leaves that out.")
        return [name for name in wanted if name not in scarce]

    def _encoder(
        self, train: pd.DataFrame, dev: pd.DataFrame, labels: list[str], progress: Progress, resume_in: Path | None
    ) -> tuple[Settings, Files, str]:
        """Train the encoder, and also say what it began from."""
        from safecity.models.encoder.model import load
        from safecity.models.encoder.training.fine_tuning import train_encoder
        from safecity.models.encoder.training.recipe import DEFAULT_RECIPE, FURTHER, adjusted, named_recipe

        recipe = named_recipe(self.recipe or DEFAULT_RECIPE) if self._from_corpus else FURTHER
        recipe = replace(
            recipe, epochs=self.epochs or recipe.epochs, seed=self.seed, teaching=self.teaching and recipe.teaching
        )
        start = None if self._from_corpus and not self.start else find_checkpoint(self.start or DEFAULT_MODEL)
        if start and start.settings.kind != DEFAULT_MODEL:
            raise SafeCityError(f"'{start.name}' is not an encoder, so training cannot begin from it.")
        settings, files = train_encoder(
            train,
            dev,
            reduce(adjusted, self.changes, recipe),
            start=load(start) if start else None,
            new_labels=[label for label in labels if label not in FORMS],
            teacher=find_checkpoint(self.teacher) if self.teacher else None,
            resume_in=resume_in,
            progress=progress,
            note=self.note,
        )
        return settings, files, f"the model {start.name}" if start else recipe.base

    def _quick(self, progress: Progress) -> Files:
        """Learn from every tagged report outside the source's own test split, and say how each category did."""
        tagged = self.reports[col.tag.each(col.tag.names(self.reports))].notna().any(axis="columns")
        reports = self.reports[tagged & (self.reports[col.SPLIT] != "test")]
        encoder = shipped_encoder()
        read = score(with_translations(reports), load_checkpoint(encoder), lambda done: progress(_READING_SHARE * done))
        settings, arrays = learn(
            reports,
            read,
            self.trained_on,
            self.categories,
            lambda done: progress(1 - (1 - _READING_SHARE) * (1 - done)),
        )
        verdicts = verdicts_of(settings)
        self.note(f"Learnt from {settings.details['stories']:,} different stories, each judged while it was hidden.")
        for name in wording.in_order(verdicts):
            grade = wording.grade(verdicts[name]).lower()
            evidence = wording.evidence(verdicts[name])
            self.note(f"{Categories().label(name)}: {grade}. {evidence}")
        if all(each.outcome is not Outcome.LEARNT for each in verdicts.values()):
            raise SafeCityError("No category was learnt well enough to add to the shipped model, so none was written.")
        return quick_files(settings, arrays)
