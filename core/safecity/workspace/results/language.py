"""Words, themes and search."""

from dataclasses import replace

import pandas as pd

from safecity.analysis.language import earlier_themes as earlier
from safecity.analysis.language import search, story_space, theme_wording, themes, word_map
from safecity.analysis.language.details import unshown_situations, unshown_words
from safecity.analysis.language.story_space import StorySpace
from safecity.analysis.language.themes import Theme
from safecity.analysis.language.word_map import WordMap
from safecity.analysis.situations import counting
from safecity.analysis.view import View
from safecity.analysis.vocabulary import StoryVocabulary, build_vocabulary
from safecity.errors import SafeCityError
from safecity.messages import Message, msg
from safecity.models.base import Arrays
from safecity.models.checkpoint import Checkpoint
from safecity.models.registry import load_checkpoint, require_neural
from safecity.models.scoring import Scores
from safecity.progress import Progress
from safecity.reports import columns as col
from safecity.workspace.cache import result
from safecity.workspace.results.data import reading, selected, situations, texts, view

vocabulary = result(texts, keep=1)(build_vocabulary)
situation_shares = result(situations, selected)(counting.situation_shares)
details = result(view, selected, situation_shares)(unshown_situations)


@result(vocabulary, reading, keep=1)
def words_by_language(index: StoryVocabulary, read: Scores) -> StoryVocabulary:
    """Add each story's language to the index, by which it tells the words that say nothing."""
    return replace(index, story_languages=read.arrays["language"])


@result(reading, keep=1)
def _neural_reading(read: Scores) -> Scores:
    """Refuse a model without word vectors at once: a job that failed for that would be offered again, in vain."""
    if read.activations is None:
        raise SafeCityError(
            f"This page needs a model's word vectors, and {read.settings.title} has none. Choose the built-in model, "
            "or open a Hugging Face classifier under Models > Use your own model."
        )
    return read


@result(
    texts,
    _neural_reading,
    words_by_language,
    waiting="Laying out the words. You can use other pages meanwhile.",
    stored="words",
)
def _word_arrays(
    stories: "pd.Series[str]", read: Scores, known: StoryVocabulary, *, reader: Checkpoint, progress: Progress
) -> Arrays:
    reports = stories.to_frame(col.TEXT).assign(**{col.STATUS: read.arrays["status"]})
    return word_map.build_word_map(reports, known, require_neural(load_checkpoint(reader)), progress).arrays


words = result(_word_arrays)(WordMap)
leanings = result(view, selected, vocabulary, words)(word_map.leanings)
common_words = result(view, selected, situation_shares, words_by_language)(unshown_words)
_stories = result(view, by_content=True)(story_space.stories_to_sort)


@result(reading, _stories, situations)
def space(read: Scores, stories: pd.DataFrame, found: pd.DataFrame) -> StorySpace:
    """Turn all stories, or those of a `category`, into the vectors that themes are found among."""
    return story_space.story_space(stories, read, found)


@result(space, words_by_language, keep=8, waiting=msg("Finding themes."))
def found_themes(stories: StorySpace, known: StoryVocabulary, *, count: int | None) -> list[Theme]:
    """Sort the stories into `count` themes, or the usual number."""
    return themes.find_themes(stories, known, count or themes.usual_theme_count(stories))


story_layout = result(space, waiting=msg("Drawing the stories."))(story_space.story_layout)
named_themes = result(view, found_themes)(themes.name_themes)
earlier_themes = result(selected, found_themes, situations, vocabulary)(earlier.earlier_themes)


@result(view, selected, found_themes)
def theme_summaries(seen: View, rows: pd.DataFrame, found: list[Theme]) -> list[tuple[int, Message]]:
    """Give each theme's number of selected reports, and what they share."""
    members = [rows.index.isin(theme.rows) for theme in found]
    shared = theme_wording.what_they_share(rows, members, seen.categories)
    return [(int(own.sum()), words) for own, words in zip(members, shared, strict=True)]


@result(view, keep=2, private=True)
def ranked_by_meaning(seen: View, *, checkpoint: Checkpoint, query: str) -> pd.Index:
    """Give every scored report's position, the nearest in meaning to a query first."""
    return search.by_meaning(seen, load_checkpoint(checkpoint), query)


@result(view, keep=16)
def similar(seen: View, *, position: int) -> pd.DataFrame:
    """Give the counted stories nearest to one report's, other than its copies."""
    is_other = seen.counted[col.TEXT] != seen.table[col.TEXT].iloc[position]
    return search.similar_stories(seen, position, seen.counted.index[is_other])
