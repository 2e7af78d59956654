"""New examples from old: the same story with typos, with a sequel or in other words, and several told as one."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from random import Random
from string import ascii_lowercase

import numpy as np

from safecity.languages import ENGLISH
from safecity.models.base import Span
from safecity.models.encoder.training.composition import composed, in_a_log, third_person
from safecity.models.encoder.training.examples import NO_CIRCUMSTANCES, Example
from safecity.models.encoder.training.recipe import Recipe
from safecity.models.encoder.training.teaching_texts import Glossary, read_glossaries, read_phrases
from safecity.models.transformer.outputs import CLASS_COUNTS
from safecity.reports.categories import FORMS
from safecity.words import find_words

_SHORT = 160
"""Only texts up to this many characters are joined, continued, glossed or logged."""
_UNSPECIFIED = np.cumsum([0, *CLASS_COUNTS[:-1]])


def varied(examples: list[Example], recipe: Recipe, chance: Random) -> list[Example]:
    """Give one epoch's examples: the given ones, some of them changed, and new ones made from them and phrases."""
    short = [example for example in examples if len(example.text) <= _SHORT]
    written = [example for example in short if example.lesson]
    # A teaching text has no target for the labels that a user adds after the forms.
    harmless = [example for example in written if (example.labels[: len(FORMS)] == 0).all()]
    both = _some_continued(examples, harmless, recipe.continued, chance)
    if harmless:
        for _ in range(round(recipe.joined * len(examples))):
            both.append(joined(*chance.sample([chance.choice(written), chance.choice(short)], 2)))
        for example in chance.choices(short, k=round(recipe.buried * len(examples))):
            around = [other for other in harmless if other.language == example.language] or harmless
            parts = [example, *chance.choices(around, k=chance.randint(3, 8))]
            both.append(reduce(joined, chance.sample(parts, len(parts))))
        both += _from_phrases(short, round(recipe.composed * len(examples)), recipe.logged, chance)
    if english := [example for example in short if example.language == ENGLISH]:
        glossaries = list(read_glossaries().values())
        for example in chance.choices(english, k=round(recipe.glossed * len(examples))):
            both.append(glossed(example, chance.choice(glossaries), chance))
    return [misspelt(example, chance) if chance.random() < recipe.misspelt else example for example in both]


def _from_phrases(short: list[Example], count: int, logged: float, chance: Random) -> list[Example]:
    """Composed stories, more in a language with more phrases; and logs of some of them and of as many others."""
    phrases = read_phrases()
    weights = [sum(phrase.weight for slot in each.values() for phrase in slot) for each in phrases.values()]
    languages = chance.choices(list(phrases), weights, k=count)
    stories = [composed(phrases[language], language, len(short[0].labels), chance) for language in languages]
    logs = round(logged * count)
    return stories[logs:] + [
        in_a_log(glossed(story, third_person(story.language, chance), chance), phrases[story.language], chance)
        for story in stories[:logs] + chance.choices(short, k=logs)
    ]


def _some_continued(examples: list[Example], harmless: list[Example], share: float, chance: Random) -> list[Example]:
    """Add a harmless sentence to some examples, which teaches that whoever comes to help is not the harasser."""
    sequels: dict[str, list[str]] = {}
    for example in harmless:
        # Only one that is known to name no harasser, place or time.
        if example.lesson == "harmless" and np.nansum(example.circumstances[_UNSPECIFIED]) >= 3:
            sequels.setdefault(example.language, []).append(example.text)
    return [
        replace(example, text=_then(example.text, chance.choice(sequels[example.language])))
        if example.language in sequels and len(example.text) <= _SHORT and chance.random() < share
        else example
        for example in examples
    ]


def _then(first: str, second: str) -> str:
    return f"{first.rstrip('. ')}. {second}"


def joined(first: Example, second: Example) -> Example:
    """Join two examples into one with the forms of both: a denial in one does not cancel the other."""
    either = np.fmax(first.labels, second.labels)
    unknown = (np.isnan(first.labels) | np.isnan(second.labels)) & (either != 1)
    return Example(_then(first.text, second.text), np.where(unknown, np.nan, either), NO_CIRCUMSTANCES)


def misspelt(example: Example, chance: Random) -> Example:
    """Put a typo in about a quarter of the longer words in plain Latin letters."""

    def spelling(word: str) -> str:
        return word if len(word) < 4 or not word.isascii() or chance.random() > 0.25 else _typo(word, chance)

    return _reworded(example, spelling)


def glossed(example: Example, glossary: Glossary, chance: Random) -> Example:
    """Translate most of the words that the glossary knows, so that its language is learnt from real reports too."""

    def gloss(word: str) -> str:
        ways = glossary.get(word.lower())
        return chance.choice(ways) if ways and chance.random() < 0.9 else word

    return _reworded(example, gloss)


def _reworded(example: Example, change: Callable[[str], str]) -> Example:
    """Change each word of an example, and move its spans to match."""
    text, spans = example.text, example.spans
    for word in reversed(find_words(text)):
        new = change(text[word.start : word.end])
        text = text[: word.start] + new + text[word.end :]
        growth = len(new) - (word.end - word.start)
        spans = spans and [
            Span(kind, start + growth * (start >= word.end), end + growth * (end >= word.end))
            for kind, start, end in spans
        ]
    return replace(example, text=text, spans=spans)


def _typo(word: str, chance: Random) -> str:
    at = chance.randrange(1, len(word) - 1)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    vowels = [position for position in range(1, len(word)) if word[position] in "aeiou"] or [at]
    vowel = chance.choice(vowels)
    return chance.choice(
        [
            before + after,
            before + letter * 2 + after,
            before + after[0] + letter + after[1:],
            before + chance.choice(ascii_lowercase) + after,
            word[:vowel] + word[vowel + 1 :],
            word[:vowel] + chance.choice("aeiou") + word[vowel + 1 :],
        ]
    )
