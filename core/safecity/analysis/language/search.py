"""Finding stories: by their words, by their meaning, and by how unsure the model is."""

import numpy as np
import pandas as pd

from safecity.analysis.language.space import Centres
from safecity.analysis.language.vocabulary import Vocabulary
from safecity.analysis.view import View
from safecity.errors import SafeCityError
from safecity.models.base import Floats, Model
from safecity.models.scoring import OK, score
from safecity.reports import columns as col
from safecity.reports.sources import MODEL, YOU
from safecity.words import word_keys

_BLOCK = 20_000


def by_words(rows: pd.DataFrame, vocabulary: Vocabulary, query: str) -> pd.DataFrame:
    """Find the report of an id, and those whose story or place holds a word starting with each word of the query.

    So "follow" finds "followed".
    """
    codes, places = pd.factorize(rows[col.PLACE] + " " + rows[col.PLACE_NAME] + " " + rows[col.CITY])
    place_words = [f" {' '.join(word_keys(place))}" for place in places]
    words = word_keys(query)
    keep = np.full(len(rows), bool(words))
    for word in words:
        in_place = np.array([f" {word}" in each for each in place_words], bool)[codes]
        keep &= vocabulary.reports_with(rows, word, as_prefix=True) | in_place
    is_id = rows[col.ID].str.lower().eq(query.strip().lstrip("#").lower()).to_numpy()
    return pd.concat([rows[is_id], rows[keep & ~is_id]])


def by_meaning(rows: pd.DataFrame, view: View, model: Model, query: str, limit: int = 100) -> pd.DataFrame:
    """Find the stories nearest in meaning to a query. Raises `SafeCityError` if the model cannot read it."""
    scores = score([query], model)
    if (status := scores.arrays["status"][0]) != OK:
        raise SafeCityError(f"The model cannot read this search ({status}); search by words instead.")
    if scores.activations is None:
        raise SafeCityError("Searching by meaning needs a neural model; choose one in the sidebar.")
    return nearest_stories(rows, view, scores.activations[0], limit, scores.languages_read[0])


def similar_stories(view: View, position: int, limit: int = 5) -> pd.DataFrame:
    """Find the nearest stories to one report's, leaving out repeats of a text."""
    report = view.table.iloc[position]
    if view.scores is None or view.scores.activations is None or report[col.STATUS] != OK:
        return view.counted.iloc[:0]
    others = view.counted[view.counted[col.TEXT] != report[col.TEXT]]
    near = nearest_stories(others, view, view.scores.activations[position], 10 * limit, report[col.READ_IN])
    return near.drop_duplicates(col.TEXT)[:limit]


def nearest_stories(rows: pd.DataFrame, view: View, activation: Floats, limit: int, language: str) -> pd.DataFrame:
    """Find the scored rows nearest to the activation of a text in some language, with their cosine `similarity`."""
    scored = col.positions(rows)[rows[col.STATUS] == OK]
    if view.scores is None or view.scores.activations is None or not len(scored):
        return rows.iloc[:0].assign(similarity=0.0)
    activations, languages = view.scores.activations, view.scores.languages_read
    sample = np.flatnonzero(languages != "")[:_BLOCK]
    centres = Centres(activations[sample], languages[sample])
    target = centres.directions(activation[None], [language])[0]
    blocks = np.array_split(scored.to_numpy(), len(scored) // _BLOCK + 1)
    cosines = [centres.directions(activations[block], languages[block]) @ target for block in blocks]
    similarity = pd.Series(np.concatenate(cosines), scored)
    nearest = similarity.nlargest(limit)
    return rows.loc[nearest.index].assign(similarity=nearest)


def review_queue(rows: pd.DataFrame, view: View) -> pd.DataFrame:
    """List the reports that the user has not yet corrected, the most uncertain first.

    First come stories whose counts rest on nothing, then those that rest on a prediction near its threshold, then
    tagged ones, by the same measure.
    """
    if view.scores is None:
        return rows
    settings = view.scores.settings
    rows = rows[(rows[col.by.each(settings.labels)] != YOU).all(axis="columns")]
    margins = pd.DataFrame(
        {
            category: (rows[col.probability(category)] - settings.thresholds[category]).abs()
            / np.where(
                rows[col.prediction(category)].fillna(0) == 1,
                1 - settings.thresholds[category],
                settings.thresholds[category],
            )
            + (rows[col.by(category)] != MODEL)
            for category in settings.labels
        }
    )
    unlabelled = rows[col.has.each(settings.labels)].isna().all(axis="columns")
    return rows.loc[margins.min(axis="columns").mask(unlabelled, -1).sort_values(kind="stable").index]
