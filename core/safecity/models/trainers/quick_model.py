"""Training a quick model from a command."""

from collections.abc import Callable, Sequence

import pandas as pd

from safecity.errors import SafeCityError
from safecity.models.folders import Folder
from safecity.models.quick import wording
from safecity.models.quick.learning import learn, write_model
from safecity.models.quick.verdicts import Outcome, verdicts_of
from safecity.models.readable import with_translations
from safecity.models.registry import load_checkpoint, shipped_encoder
from safecity.models.scoring import score
from safecity.models.training.examples import VOCABULARY
from safecity.progress import Progress
from safecity.reports import columns as col
from safecity.reports.categories import Categories

_READING_SHARE = 0.8


def train_quick(
    reports: pd.DataFrame,
    categories: Sequence[str],
    folder: Folder,
    trained_on: str,
    progress: Progress,
    note: Callable[[str], None],
) -> None:
    """Learn from every tagged report outside the source's own test split, and say how each category did.

    Raises `SafeCityError` if the model would predict nothing that the encoder does not.
    """
    tagged = reports[col.tag.each(col.tag.names(reports))].notna().any(axis="columns")
    reports = reports[tagged & (reports[col.SPLIT] != "test")]
    read = score(
        with_translations(reports), load_checkpoint(shipped_encoder()), lambda share: progress(_READING_SHARE * share)
    )
    settings, arrays = learn(
        reports, read, trained_on, categories, lambda share: progress(_READING_SHARE + (1 - _READING_SHARE) * share)
    )
    verdicts, described = verdicts_of(settings), Categories()
    note(f"Learnt from {settings.details['stories']:,} different stories, each judged while it was hidden.")
    for name in wording.in_order(verdicts):
        note(f"{described.label(name)}: {wording.grade(verdicts[name]).lower()}. {wording.evidence(verdicts[name])}")
    if all(each.outcome is not Outcome.LEARNT for each in verdicts.values()):
        raise SafeCityError("No category was learnt well enough to add to the shipped model, so no model was written.")
    write_model(folder, settings, arrays)
    (folder / VOCABULARY).unlink(missing_ok=True)  # the words of a model that this one replaces
