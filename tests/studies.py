"""Studies of answers that are given by hand."""

from dataclasses import replace

import pandas as pd

from safecity.analysis.diagnostics.answers import Answers
from safecity.analysis.diagnostics.seen_stories import find_training
from safecity.analysis.diagnostics.study import Study
from toys import table, view_of


def study_of_labels(tags, chances):
    """A category for each column of two frames, with thresholds of a half."""
    view = view_of(table([f"Story number {number}" for number in tags.index], **tags.add_prefix("tag_")))
    chances = chances.set_axis(view.table.index)
    answers = Answers("Toy", "toy", chances, chances >= 0.5, dict.fromkeys(chances, 0.5))
    return Study(view, answers, find_training(None, view.dataset, view.table, None))


def study_of(tags, chances, texts=None, trained=(), edits=None, **columns):
    """One category, ogling, with a threshold of a half. `trained` holds positions."""
    texts = texts or [f"Story number {number}" for number in range(len(tags))]
    view = view_of(table(texts, tag_ogling=pd.array(tags, "boolean"), **columns), edits=edits)
    chances = pd.DataFrame({"ogling": chances}, view.table.index, dtype=float)
    training = replace(
        find_training(None, view.dataset, view.table, None),
        trained=pd.Series(chances.index.isin(trained), chances.index),
    )
    return Study(
        view,
        Answers("Toy", "toy", chances, chances >= 0.5, {"ogling": 0.5}),
        training,
    )
