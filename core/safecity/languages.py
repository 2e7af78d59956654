"""Which language a story is in, and what is known of each language's words."""

import tomllib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from safecity.messages import Message, msg
from safecity.paths import asset
from safecity.words import word_keys

ENGLISH, ROMANISED_HINDI, UNKNOWN = "en", "hi-Latn", "und"
"""Languages go by their BCP 47 codes."""

_LIKELY_IN_A_FILE = {ENGLISH: 1.0} | dict.fromkeys(("es", "pt", "fr", "de", "it", "id", "sw", "tr", "ar"), 0.45)
_ANY_OTHER = 0.06
"""These weigh the library's answer, which takes every language as equally likely, and so "ogling" for Danish."""
_VARIETIES = {
    "arz": "ar",
    "ary": "ar",
    "pcm": ENGLISH,
    "gom": "mr",
    "gl": "pt",
    "ms": "id",
    "yue": "zh",
    "wuu": "zh",
    "zxx": UNKNOWN,
}
"""What the library tells apart, but not in a few lines of everyday speech."""
_CLEAR_LEAD = 1.5
_SURE = 0.17
_BEYOND_DOUBT = 0.85
_HINDI_WORDS = 2
_HINDI_SHARE = 0.15
_ALSO_HINDI = {"ne", "se", "par", "li", "di"}
_ENOUGH_CHARACTERS = 2000
_RIVALS = 12
_Ranker = Callable[[str], list[tuple[str, float]]]


def identify(text: str) -> str:
    """Give the code of a text's language, or `UNKNOWN` where it cannot be told. Other texts have no say in it.

    >>> [identify(text) for text in ("ogling", "me silbaron", "उसने मुझे घूरा", "usne mujhe ghoora", "12 ...")]
    ['en', 'es', 'hi', 'hi-Latn', 'und']
    """
    words = [word for word in word_keys(text[:_ENOUGH_CHARACTERS]) if not word.isdigit()]
    if not words:
        return UNKNOWN
    if _own_words("bare_answers")[ENGLISH].issuperset(words):
        return ENGLISH
    chances: dict[str, float] = {}
    weighed: dict[str, float] = {}
    for code, chance in load_in_background().result()(f" {' '.join(words)} ")[:_RIVALS]:
        language = _VARIETIES.get(code, code)
        chances[language] = chances.get(language, 0) + chance
        weighed[language] = weighed.get(language, 0) + chance * _LIKELY_IN_A_FILE.get(code, _ANY_OTHER)
    best, second = sorted(weighed, key=weighed.__getitem__, reverse=True)[:2]
    # The library knows Hindi only in its own script.
    hindi = sum(word in _own_words("small_words")[ROMANISED_HINDI] for word in words)
    hindi += hindi and sum(word in _ALSO_HINDI for word in words)
    if hindi >= max(_HINDI_WORDS, _HINDI_SHARE * len(words)) and chances[best] < _BEYOND_DOUBT:
        return ROMANISED_HINDI
    if best == ENGLISH:
        return best if weighed[best] >= _CLEAR_LEAD * weighed[second] else UNKNOWN
    return best if chances[best] >= (_SURE if best in _LIKELY_IN_A_FILE else 2 * _SURE) else UNKNOWN


@cache
def load_in_background() -> Future[_Ranker]:
    """Start loading what `identify` needs. It takes as long as loading a model, and the two can go side by side."""
    return ThreadPoolExecutor(1).submit(_ranker)


def _ranker() -> _Ranker:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True).rank


def language_name(code: str) -> Message:
    """Name a language, as it stands after "in".

    >>> [language_name(code) for code in ("sw", "hi-Latn", "und")]
    ['Swahili', 'romanised Hindi', 'a language that could not be told']
    >>> from safecity.messages import Language
    >>> Language("fr")(language_name("ar"))
    'arabe'
    """
    if code == ROMANISED_HINDI:
        return msg("romanised Hindi")
    if code == UNKNOWN:
        return msg("a language that could not be told")
    nameless = msg("the language “{code}”", code=code)
    return Message(lambda language: language.locale.languages.get(code) or language(nameless))


@cache
def small_words(language: str) -> frozenset[str]:
    """Give the words of a language that say nothing by themselves, such as "the", as `word_keys` spells them."""
    if language == ENGLISH:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # stopwordsiso's has "looking" and "followed"

        stock = {*ENGLISH_STOP_WORDS, *_own_words("small_words")[ENGLISH]}
    else:
        from stopwordsiso import stopwords

        stock = {*stopwords(language), *_own_words("small_words").get(language, ())}
    return frozenset(word_keys(" ".join(stock))) - _own_words("telling_words").get(language, set())


def home_words() -> dict[str, frozenset[str]]:
    """Give each language's words for a dwelling or its owner, in which `*` stands for any letters."""
    return _own_words("home_words")


@cache
def _own_words(list_name: str) -> dict[str, frozenset[str]]:
    lists = tomllib.loads(asset("languages.toml").read_text("utf-8"))[list_name]
    return {language: frozenset(words.split()) for language, words in lists.items()}
