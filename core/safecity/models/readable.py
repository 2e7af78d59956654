"""What a model reads of a report, and why it leaves some unread."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from safecity.languages import ENGLISH, UNKNOWN, identify, language_name
from safecity.messages import Message, msg
from safecity.models.base import Settings
from safecity.phrases import listed
from safecity.reports import columns as col
from safecity.reports.reading.limits import MAX_STORY_WORDS, is_too_long
from safecity.reports.reading.values.cells import is_placeholder

NO_WORDS = "no words"
NO_STORY = "no story"
TOO_LONG = f"longer than the limit of {MAX_STORY_WORDS:,} words"
NOT_YET = "not read yet"
BESIDE = "\n\x1e"
"""Parts a story from its translation. The reader lets no such control code into a cell."""
_LEAST_TRANSLATED = 0.5
"""A cell much shorter than its story is a summary or a remark, which may leave out a home or a relative."""
_STORIES_IN_A_LANGUAGE = 50
_SHARE_IN_A_LANGUAGE = 0.1


class ModelInput(NamedTuple):
    """What a model is given of one report."""

    text: str
    language: str
    """Of the story, even where `text` is its translation; "" if it has no words, or is a placeholder."""
    is_translation: bool
    refusal: str
    """Why it cannot be scored, or ""."""


def with_translations(reports: pd.DataFrame) -> "pd.Series[str]":
    """Give each story with any translation beside it, as one text for `model_input` to read."""
    if col.TRANSLATION not in reports:
        return reports[col.TEXT]
    translations = reports[col.TRANSLATION].fillna("")
    return reports[col.TEXT] + (BESIDE + translations).where(translations != "", "")


def texts_read(stories: Iterable[str], translated: Iterable[bool]) -> list[str]:
    """Give the part of each story `with_translations` that a model read, by whether its scores say `translated`."""
    return [story.partition(BESIDE)[2 * bool(is_so)] for story, is_so in zip(stories, translated, strict=True)]


def model_input(text: str, settings: Settings | None = None) -> ModelInput:
    """Identify a story's language, and take its English translation if it has one. `settings` are the model's.

    >>> model_input("12 ...").refusal, model_input("Un señor me siguió").language
    ('no words', 'es')
    """
    story, _, translation = text.partition(BESIDE)
    has_words = any(map(str.isalpha, story))
    language = identify(story) if has_words and not is_placeholder(story) else ""
    is_whole = len(translation) >= _LEAST_TRANSLATED * len(story)
    is_translation = language not in (ENGLISH, "") and is_whole and identify(translation) == ENGLISH
    read = translation if is_translation else story
    known = settings and settings.languages
    refusal = ""
    if is_too_long(read):
        refusal = TOO_LONG
    elif not language:
        refusal = NO_STORY if has_words else NO_WORDS
    elif known and (ENGLISH if is_translation else language) not in (*known, UNKNOWN):
        refusal = f"not in {listed([language_name(each) for each in known], either=True)}"
    return ModelInput(read, language, is_translation, refusal)


def unreadable_reason(text: str, settings: Settings | None = None) -> str:
    """Say why a text cannot be scored by a model with these settings, or by any; "" when it can."""
    return model_input(text, settings).refusal


def status_name(status: str) -> Message:
    """Word a stored status, which says why a story was not scored.

    >>> status_name(NO_WORDS), status_name("not in English or Hindi")
    ('no words', 'in a language that the model cannot read')
    """
    # Translators: why the model did not read a story.
    other_language = msg("in a language that the model cannot read")
    return {
        NO_WORDS: msg("no words"),
        NO_STORY: msg("no story"),
        TOO_LONG: msg("longer than the limit of {number} words", number=MAX_STORY_WORDS),
        NOT_YET: msg("not read yet"),
    }.get(status, other_language)


def text_read(report: pd.Series) -> str:
    """Give the text that the model read of one of a view's reports."""
    return str(report[col.TEXT if report[col.READ_IN] in (report[col.LANGUAGE], "") else col.TRANSLATION])


def languages_learnt(texts: "pd.Series[str]") -> list[str]:
    """List the languages of which some training stories hold enough for a model that knows no other words."""
    counts = texts.map(identify).value_counts().drop(UNKNOWN, errors="ignore")
    return sorted(counts.index[counts >= min(_STORIES_IN_A_LANGUAGE, _SHARE_IN_A_LANGUAGE * len(texts))])
