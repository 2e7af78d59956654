"""From a dataset to its view, and to the reports that the filters select."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import pandas as pd

from safecity.analysis.filters import Filters, filter_options
from safecity.analysis.situations import find_situations
from safecity.analysis.view import View, join_view
from safecity.analysis.word_search import saved_answers, without_denied
from safecity.messages import msg
from safecity.models.base import Arrays
from safecity.models.checkpoint import Checkpoint
from safecity.models.quick import KIND as QUICK
from safecity.models.readable import with_translations
from safecity.models.registry import load_checkpoint
from safecity.models.scoring import Scores, score, story_hashes
from safecity.paths import program_stamp
from safecity.progress import Progress
from safecity.reports import columns as col
from safecity.reports.dataset import CategoryEdits, CheckEdits, Dataset, ReportEdits
from safecity.reports.editing import edited_reports, facts_of
from safecity.reports.quality import Assessment, assess
from safecity.reports.quality.packing import packed, unpacked
from safecity.reports.tagging import Tagging
from safecity.workspace.cache import Disk, SoFar, fingerprint, gathered, result, through_disk

if TYPE_CHECKING:
    from safecity.models.quick.model import QuickModel

READING = msg("The model is reading the stories. You can use other pages meanwhile.")


@result(gathered(CategoryEdits), keep=2)
def tagging(edits: CategoryEdits, *, dataset: Dataset) -> Tagging:
    """Give the dataset's categories, and what each of its tags counts as."""
    return Tagging(dataset.reports, edits)


@result(tagging, gathered(ReportEdits), keep=2)
def edited(tags: Tagging, edits: ReportEdits) -> pd.DataFrame:
    """Give the reports as they stand."""
    return edited_reports(tags, edits)


@result(edited, keep=2, by_content=True)
def facts(reports: pd.DataFrame) -> pd.DataFrame:
    """Give what the data checks read, which a correction leaves as it is."""
    return facts_of(reports)


@result(facts, keep=2, by_content=True)
def texts(reports: pd.DataFrame) -> "pd.Series[str]":
    """Give every story with any translation, by position."""
    return with_translations(reports)


@result(facts, gathered(CheckEdits), keep=2)
def assessment(reports: pd.DataFrame, edits: CheckEdits, *, dataset: Dataset, disk: Disk) -> Assessment:
    """Run the data checks. The corpus's outcome is stored, since it is large and opened at every start."""
    if dataset.origin != "corpus":
        return assess(reports, edits)
    # Which dates are impossible depends on the day.
    today = pd.Timestamp.now().normalize()
    key = fingerprint(reports), edits, today.year, min(today, reports[col.DATE].max()), program_stamp(), pd.__version__
    return unpacked(through_disk(disk, "checks", key, lambda _: packed(assess(reports, edits), reports)), reports)


@result(texts, waiting=READING, stored="scores")
def _score_arrays(
    stories: "pd.Series[str]",
    *,
    reader: Checkpoint,
    earlier: Arrays | None,
    progress: Progress,
    give_way: Callable[[], object],
) -> Arrays:
    if earlier and np.array_equal(earlier["story"], story_hashes(stories)):
        return earlier

    def advance(share: float) -> None:
        progress(share)
        give_way()

    give_way()
    known = Scores(reader.settings, earlier) if earlier else None
    return score(stories, load_checkpoint(reader), advance, known).arrays


@result(_score_arrays)
def reading(arrays: Arrays, *, reader: Checkpoint) -> Scores:
    """Give the reader's scores. It reads only the stories that it has not read before, and is loaded only for them."""
    return Scores(reader.settings, arrays)


@result(reading, texts)
def scores(read: Scores, stories: "pd.Series[str]", *, checkpoint: Checkpoint) -> Scores:
    """Give a model's scores. A quick model's come from the encoder's, so that learning again reads nothing again."""
    if checkpoint.settings.kind != QUICK:
        return read
    return cast("QuickModel", load_checkpoint(checkpoint)).rescored(stories, read.arrays)


@result(texts, keep=1)
def situations(stories: "pd.Series[str]") -> pd.DataFrame:
    """Tell, by position, which of the offered situations each story tells of."""
    return find_situations(stories)


@result(texts, keep=2)
def _searched(stories: "pd.Series[str]", *, searches: dict[str, str]) -> pd.DataFrame:
    return saved_answers(searches, stories)


@result(_searched, facts, keep=2)
def found(answers: pd.DataFrame, reports: pd.DataFrame, *, corrections: dict[str, Any]) -> pd.DataFrame:
    """Give the answers of the user's saved searches."""
    return without_denied(answers, reports[col.ID], corrections)


@result(tagging, edited, assessment, found, SoFar(scores), keep=2)
def view(
    tags: Tagging,
    reports: pd.DataFrame,
    checked: Assessment,
    searched: pd.DataFrame,
    read: Scores | None,
    *,
    dataset: Dataset,
    overruled: dict[str, bool],
) -> View:
    """Give the view, which rests on tags alone until the model has read the stories."""
    return join_view(dataset, tags, reports, checked, searched, read, overruled)


@result(tagging, edited, assessment, found, keep=1)
def view_from_tags(
    tags: Tagging,
    reports: pd.DataFrame,
    checked: Assessment,
    searched: pd.DataFrame,
    *,
    dataset: Dataset,
    overruled: dict[str, bool],
) -> View:
    """Give the view without asking any model."""
    return join_view(dataset, tags, reports, checked, searched, None, overruled)


@result(texts, waiting=msg("Loading the model."), keep=2)
def _one_story(stories: "pd.Series[str]", *, position: int, reader: Checkpoint, checkpoint: Checkpoint) -> Scores:
    story = stories.iloc[[position]]
    own = scores.compute(score(story, load_checkpoint(reader)), story, checkpoint=checkpoint)
    return own.among_unread(position, len(stories))


view_with_one_story = result(tagging, edited, assessment, found, _one_story, keep=1)(view.compute)
"""The view from tags, with the scores of the story at `position`, which is read ahead of the others."""


@result(view)
def selected(seen: View, *, filters: Filters) -> pd.DataFrame:
    """Give the counted reports that pass the filters."""
    return filters.apply(seen.counted)


@result(view)
def unknown(seen: View, *, filters: Filters) -> dict[str, int]:
    """Count the reports that the filters leave out only for want of a date, a time or a point."""
    return filters.unknown(seen.counted)


@result(view, keep=2)
def options(seen: View) -> dict[str, list[str]]:
    """Give the values that each column's filter offers."""
    return filter_options(seen.counted)
