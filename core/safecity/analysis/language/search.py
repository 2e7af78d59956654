"""Finding stories: by their words, by their meaning, and by how unsure the model is."""

import numpy as np
import pandas as pd

from safecity.analysis.language.space import Centres
from safecity.analysis.view import View
from safecity.analysis.vocabulary import StoryVocabulary, build_vocabulary
from safecity.analysis.word_search import alternatives
from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.base import Floats, Model
from safecity.models.quick import MARGINS
from safecity.models.quick.review_order import turns
from safecity.models.quick.verdicts import tried_categories
from safecity.models.readable import status_name, with_translations
from safecity.models.registry import NEEDS_NEURAL
from safecity.models.scoring import OK, score
from safecity.reports import columns as col
from safecity.reports.sources import MODEL, YOU
from safecity.reports.table import text_keys

_BLOCK = 20_000


def by_words(rows: pd.DataFrame, vocabulary: StoryVocabulary, query: str) -> pd.DataFrame:
    """Find the report of an id, and those whose story or place answers a query, as `alternatives` reads it."""
    codes, places = pd.factorize(rows[col.PLACE] + " " + rows[col.PLACE_NAME] + " " + rows[col.CITY])
    stories, at_places = with_translations(rows), pd.Series(places, dtype="str").rename_axis(col.POSITION)
    place_words, keep = build_vocabulary(at_places), np.zeros(len(rows), bool)
    for terms in alternatives(query):
        found = [term.found_in(stories, vocabulary) | term.found_in(at_places, place_words)[codes] for term in terms]
        keep |= np.all(found, axis=0)
    is_id = rows[col.ID].str.lower().eq(query.strip().lstrip("#").lower()).to_numpy()
    return pd.concat([rows[is_id], rows[keep & ~is_id]])


def by_meaning(rows: pd.DataFrame, view: View, model: Model, query: str, limit: int = 100) -> pd.DataFrame:
    """Find the stories nearest in meaning to a query. Raises `SafeCityError` if the model cannot read it."""
    scores = score([query], model)
    if (status := scores.arrays["status"][0]) != OK:
        raise SafeCityError(
            msg("The model cannot read this search ({reason}); search by words instead.", reason=status_name(status))
        )
    if scores.activations is None:
        raise SafeCityError(NEEDS_NEURAL)
    return nearest_stories(rows, view, scores.activations[0], limit, scores.languages_read[0])


def nearest_among(rows: pd.DataFrame, ranking: pd.Index, limit: int = 100) -> pd.DataFrame:
    """Select the first of some reports in a ranking of all, such as `by_meaning` makes."""
    return rows.loc[ranking[ranking.isin(col.positions(rows))][:limit]]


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
    tagged ones, by the same measure. With a model learnt from her tags, those that would teach it most go before all.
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
    rows = rows.loc[margins.min(axis="columns").mask(unlabelled, -1).sort_values(kind="stable").index]
    if MARGINS not in view.scores.arrays:
        return rows
    tried = tried_categories(settings)
    # A copy of a story teaches nothing more, whether that one is tagged or only asked about.
    keys = text_keys(view.table[col.TEXT])
    is_first = ~keys[rows.index].duplicated().to_numpy()
    tagged = view.table.reindex(columns=col.tag.each(tried)).notna().groupby(keys).transform("any")
    unknown = is_first[:, None] & ~tagged.loc[rows.index].to_numpy(bool) & [name in view.categories for name in tried]
    return rows.iloc[np.argsort(turns(view.scores.arrays[MARGINS][col.positions(rows)], unknown), kind="stable")]
