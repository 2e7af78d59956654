"""Words, themes and search."""

from dataclasses import replace

import pandas as pd

from safecity.analysis.language import earlier_themes as earlier
from safecity.analysis.language import search, story_space, themes, word_map
from safecity.analysis.language.details import CommonWord, suggest_details, suggest_words
from safecity.analysis.language.story_space import StorySpace
from safecity.analysis.language.themes import Theme
from safecity.analysis.language.word_map import WordMap
from safecity.analysis.shares import Share
from safecity.analysis.situations import counting
from safecity.analysis.view import View
from safecity.analysis.vocabulary import StoryVocabulary, build_vocabulary
from safecity.analysis.wording import in_brief
from safecity.messages import msg
from safecity.models.base import Arrays
from safecity.models.checkpoint import Checkpoint
from safecity.models.registry import load_checkpoint, require_neural
from safecity.models.scoring import Scores
from safecity.progress import Progress
from safecity.reports import columns as col
from safecity.workspace.cache import result
from safecity.workspace.results.data import reading, selected, situations, texts, view


@result(texts, keep=1)
def vocabulary(stories: "pd.Series[str]") -> StoryVocabulary:
    """Index every story's words."""
    return build_vocabulary(stories)


@result(vocabulary, reading, keep=1)
def words_by_language(index: StoryVocabulary, read: Scores) -> StoryVocabulary:
    """Add each story's language to the index, by which it tells the words that say nothing."""
    return replace(index, story_languages=read.arrays["language"])


@result(
    texts,
    reading,
    words_by_language,
    waiting="Laying out the words. You can use other pages meanwhile.",
    stored="words",
)
def _word_arrays(
    stories: "pd.Series[str]", read: Scores, known: StoryVocabulary, *, reader: Checkpoint, progress: Progress
) -> Arrays:
    reports = stories.to_frame(col.TEXT).assign(**{col.STATUS: read.arrays["status"]})
    return word_map.build_word_map(reports, known, require_neural(load_checkpoint(reader)), progress).arrays


@result(_word_arrays)
def words(arrays: Arrays) -> WordMap:
    """Lay out the words of the whole dataset."""
    return WordMap(arrays)


@result(view, selected, vocabulary, words)
def leanings(seen: View, rows: pd.DataFrame, known: StoryVocabulary, laid_out: WordMap) -> pd.DataFrame:
    """Give each word's point, and the category that it leans to among the selected reports."""
    specific = seen.categories.where(lambda each: not each.is_vague)
    return laid_out.table.join(word_map.leanings(rows, specific, known, laid_out.table.index))


@result(view, by_content=True)
def _stories(seen: View, *, category: str | None) -> pd.DataFrame:
    return story_space.stories_to_sort(seen, category)


@result(reading, _stories, situations)
def space(read: Scores, stories: pd.DataFrame, found: pd.DataFrame) -> StorySpace:
    """Turn all stories, or those of a `category`, into the vectors that themes are found among."""
    return story_space.story_space(stories, read, found)


@result(space, words_by_language, keep=8, waiting=msg("Finding themes."))
def found_themes(stories: StorySpace, known: StoryVocabulary, *, count: int | None) -> list[Theme]:
    """Sort the stories into `count` themes, or the usual number."""
    return themes.find_themes(stories, known, count or themes.usual_theme_count(stories))


@result(space, waiting=msg("Drawing the stories."))
def story_layout(stories: StorySpace) -> pd.DataFrame:
    """Lay out a sample of the stories."""
    return story_space.story_layout(stories)


@result(view, selected, found_themes)
def theme_summaries(seen: View, rows: pd.DataFrame, found: list[Theme]) -> list[tuple[int, str]]:
    """Give each theme's number of selected reports, and what they share."""
    members = (rows[rows.index.isin(theme.rows)] for theme in found)
    return [(len(own), in_brief(own, seen.categories)) for own in members]


@result(view, found_themes)
def named_themes(seen: View, found: list[Theme], *, theme_names: dict[str, str]) -> dict[str, str]:
    """Give each theme's name, with the category that sets it apart. No filter changes either."""
    return themes.name_themes(found, seen, theme_names)


@result(selected, found_themes, situations, vocabulary)
def earlier_themes(
    rows: pd.DataFrame, today: list[Theme], found: pd.DataFrame, known: StoryVocabulary, *, theme_names: dict[str, str]
) -> list[earlier.EarlierTheme]:
    """Give the themes that she named and that are not among these, each with its selected reports."""
    return earlier.earlier_themes(theme_names, today, rows, found, known)


@result(view, keep=2, private=True)
def ranked_by_meaning(seen: View, *, checkpoint: Checkpoint, query: str) -> pd.Index:
    """Give every scored report's position, the nearest in meaning to a query first."""
    return search.by_meaning(seen.table, seen, load_checkpoint(checkpoint), query, len(seen.table)).index


@result(view)
def similar(seen: View, *, position: int) -> pd.DataFrame:
    """Give the stories nearest to one report's."""
    return search.similar_stories(seen, position)


@result(situations, selected)
def situation_shares(found: pd.DataFrame, rows: pd.DataFrame) -> dict[str, Share]:
    """Give each situation's share of the selected stories."""
    return counting.situation_shares(found, rows)


@result(view, selected, situation_shares)
def details(seen: View, rows: pd.DataFrame, shares: dict[str, Share]) -> dict[str, Share]:
    """Suggest situations that many of the selected stories tell of."""
    return suggest_details(seen, rows, shares)


@result(view, selected, situation_shares, words_by_language)
def common_words(seen: View, rows: pd.DataFrame, shares: dict[str, Share], known: StoryVocabulary) -> list[CommonWord]:
    """Suggest further words that many of the selected stories use."""
    return suggest_words(seen, rows, shares, known)
