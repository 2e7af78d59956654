"""Reading the model-written texts that an encoder learns from beside the reports."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from safecity.languages import ENGLISH
from safecity.paths import asset

Glossary = dict[str, list[str]]
"""An English word -> ways to say it in one language."""


class Phrase(NamedTuple):
    """A part of a story."""

    text: str
    means: str
    """The form or class that it tells of, or denies; blank for an act that is no form, or a class in doubt."""

    @property
    def weight(self) -> float:
        """How often it is drawn: more often if it holds choices, as in "{hit/kicked} me"."""
        return 1 + self.text.count("/") / 4


Phrases = dict[str, list[Phrase]]
"""A slot in a story, such as "who" or "act" -> what can fill it in one language."""


def read_teaching(story_repeats: int = 1) -> pd.DataFrame:
    """Read the English sentences, and then the stories in every language, so many times over.

    The columns are language, kind, text, the forms that are `yes` and `unsure` (every other form is no), and a class
    for some circumstances, which is blank where the text leaves it in doubt.
    """
    sentences = [_read(file).assign(language=ENGLISH) for file in _files("teaching")]
    stories = [_read(file).assign(language=file.stem) for file in _files("stories")]
    return pd.concat(sentences + stories * story_repeats, ignore_index=True).fillna("")


def read_glossaries() -> dict[str, Glossary]:
    """Read the everyday words of such stories, by language."""
    table = _read(asset("behaviour/glossary.csv")).set_index(ENGLISH)
    return {
        language: {word: ways.split("|") for words, ways in table[language].items() for word in str(words).split("|")}
        for language in table.columns
    }


def read_phrases() -> dict[str, Phrases]:
    """Read the phrases that stories are composed of, by language."""
    return {
        file.stem: {
            str(slot): list(map(Phrase, rows["text"], rows["means"])) for slot, rows in _read(file).groupby("slot")
        }
        for file in _files("phrases")
    }


def _files(folder: str) -> list[Path]:
    return sorted(asset(f"behaviour/{folder}").glob("*.csv"))


def _read(file: Path) -> pd.DataFrame:
    return pd.read_csv(file, dtype="str", keep_default_na=False)
