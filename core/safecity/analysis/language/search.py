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
    stories = with_translations(rows)
    at_places = pd.Series(places, dtype="str").rename_axis(col.POSITION)
    place_words = build_vocabulary(at_places)
    keep = np.zeros(len(rows), bool)
    for terms in alternatives(query):
        found = [term.found_in(stories, vocabulary) | term.found_in(at_places, place_words)[codes] for term in terms]
        keep |= np.all(found, axis=0)
    is_id = rows[col.ID].str.lower().eq(query.strip().lstrip("#").lower()).to_numpy()
    return pd.concat([rows[is_id], rows[keep & ~is_id]])


def by_meaning(view: View, model: Model, query: str) -> pd.Index:
    """Rank every scored report's position by its nearness to a query. Raises `SafeCityError` if that is unreadable."""
    scores = score([query], model)
    if (status := scores.arrays["status"][0]) != OK:
        raise SafeCityError(
            msg("The model cannot read this search ({reason}); search by words instead.", reason=status_name(status))
        )
    if scores.activations is None:
        raise SafeCityError(NEEDS_NEURAL)
    return _similarities(view, scores.activations[0], scores.languages_read[0]).index


def nearest_among(rows: pd.DataFrame, ranking: pd.Index, limit: int = 100) -> pd.DataFrame:
    """Select the first of some reports in a ranking of all, such as `by_meaning` makes."""
    return rows.loc[ranking[ranking.isin(col.positions(rows))][:limit]]


def similar_stories(view: View, position: int, among: pd.Index, limit: int = 5) -> pd.DataFrame:
    """Find the stories nearest to one report's, with their `similarity`. No text is given twice."""
    if view.scores is None or view.scores.activations is None or view.table[col.STATUS].iloc[position] != OK:
        return view.table.iloc[:0]
    near = _similarities(view, view.scores.activations[position], view.table[col.READ_IN].iloc[position])
    near = near[near.index.isin(among)][: 50 * limit]
    near = near[~text_keys(view.table[col.TEXT][near.index]).duplicated()][:limit]
    return view.table.loc[near.index].assign(similarity=near)


def _similarities(view: View, activation: Floats, language: str) -> "pd.Series[float]":
    """Give each scored report's cosine with the activation of a text in some language, the nearest first."""
    scored = view.table.index[view.table[col.STATUS] == OK]
    if view.scores is None or view.scores.activations is None or not len(scored):
        return pd.Series(index=scored[:0], dtype=float)
    activations, languages = view.scores.activations, view.scores.languages_read
    centres = Centres(activations[scored[:_BLOCK]], languages[scored[:_BLOCK]])
    target = centres.directions(activation[None], [language])[0]
    blocks = np.array_split(scored.to_numpy(), len(scored) // _BLOCK + 1)
    cosines = [centres.directions(activations[block], languages[block]) @ target for block in blocks]
    return pd.Series(np.concatenate(cosines), scored).sort_values(ascending=False, kind="stable")


def review_queue(rows: pd.DataFrame, view: View) -> pd.DataFrame:
    """List the reports that the user has not yet corrected, the most uncertain first.

    First come stories whose counts rest on nothing, then those that rest on a prediction near its threshold, then
    tagged ones, by the same measure. With a model learnt from her tags, those that would teach it most go before all.
    """
    if view.scores is None:
        return rows
    settings = view.scores.settings
    rows = rows[(rows[col.by.each(settings.labels)] != YOU).all(axis="columns")]
    margins = pd.DataFrame(index=rows.index)
    for label in settings.labels:
        threshold = settings.thresholds[label]
        said_yes = rows[col.prediction(label)].fillna(0) == 1
        distance = (rows[col.probability(label)] - threshold).abs() / np.where(said_yes, 1 - threshold, threshold)
        margins[label] = distance + (rows[col.by(label)] != MODEL)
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
