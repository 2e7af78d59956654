"""Choosing, among a town's other names, the one in a language's own letters.

GeoNames does not say which language a name is in, and lists former names and nicknames with the rest. So a name is
taken only if it has the language's letters alone, and the consonants of the name in Latin letters.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

_ALIKE = 80
_TELLING_CONSONANTS = 4


class _Writing(NamedTuple):
    """How a language's names differ from those of the languages that share its script. Each field is a pattern."""

    letters: str
    unusual: str = "(?!)"
    usual: str = "(?!)"


_DEVANAGARI = "[\u0901-\u094d\u0958-\u095f -]*[\u0901-\u094c]"
"""A name that ends in a halant is Sanskrit."""
_WRITINGS = {
    # Persian and Urdu have letters of their own, drop the article, and end in ه where Arabic has ة.
    "ar": _Writing("(?!.*ة[^ ])[\u0621-\u063a\u0641-\u064a ]+", unusual=r"(?:[هى]|ئي)\b", usual=r"\bال|[ةأإ]"),
    "hi": _Writing(f"(?!.*ळ){_DEVANAGARI}", unusual="ङ्|ूर$|ॅ"),
    "mr": _Writing(_DEVANAGARI, unusual="[ङम]्|़", usual="ळ|ण(?!्)|पूर"),
    "ne": _Writing(f"(?!.*ळ){_DEVANAGARI}", unusual="पूर|ॅ|़", usual="[ङञणनम]्"),
    "kn": _Writing("[\u0c82-\u0ccd -]+"),
}
_ARABIC = str.maketrans("بتثجحخدذرزسشصضطظغفقكلمنه", "bttghkddrssssdtsgfkklmnh")
_INDIC_LETTER = re.compile(r"LETTER (?:VOCALIC )?([B-DF-HJ-NP-TV-Z])|SIGN (?:ANUSVARA|CANDRABINDU)")
_ARTICLE = re.compile(r"(?i)\bال|\b[ae](?:[ldnrstz]|[dst]h)[ -]")
_SOUNDS = (
    ("ph", "f"),
    ("t?ch|c(?=[eiy])|z", "s"),
    ("(?<=[^aeiou ])h|h$", ""),
    ("x", "ks"),
    ("[cq]", "k"),
    ("j", "g"),
    ("p", "b"),
    ("[^bdfghklmnrst]", ""),
    ("mb", "nb"),
    (r"(.)\1+", r"\1"),
)
"""In order, what is left of the letters that one script has and another lacks."""


@lru_cache(64)
def consonants(name: str) -> str:
    """Give a name's consonants, as alike in Latin, Arabic and Indian scripts as they can be made.

    >>> {consonants(name) for name in ("Nagpur", "नागपुर", "ناغبور", "ನಾಗಪುರ")}
    {'ngbr'}
    """
    sounds = "".join(map(_in_latin, unicodedata.normalize("NFD", name.lower())))
    for letters, sound in _SOUNDS:
        sounds = re.sub(letters, sound, sounds)
    return sounds


def _in_latin(letter: str) -> str:
    if "\u0600" <= letter <= "\u06ff":
        return letter.translate(_ARABIC) + "a"
    if "\u0900" <= letter <= "\u0cff":
        found = _INDIC_LETTER.search(unicodedata.name(letter, ""))
        return f"{(found[1] or 'n').lower().replace('c', 's')}a" if found else ""
    return "" if unicodedata.combining(letter) else letter


def spelling(name: str, others: Iterable[str], language: str) -> str:
    """Choose the one of `others` that spells a name in a language's letters; blank if none does.

    >>> spelling("Mumbai", ["Bombay", "बम्बई", "ग्रेटर मुम्बई", "मुम्बई", "मुंबई", "ممبئی"], "hi")
    'मुंबई'
    """
    if not (writing := _WRITINGS.get(language)):
        return ""

    def order(other: str) -> tuple[float, int, int, str]:
        signs = len(re.findall(writing.unusual, other)) - len(re.findall(writing.usual, other))
        return -_likeness(name, other), signs, len(other), other

    written = [each for each in others if re.fullmatch(writing.letters, each) and _likeness(name, each)]
    return min(written, key=order, default="")


def _likeness(name: str, other: str) -> float:
    """From 0 to 100, and 0 where they may be different names. Either may have an article that the other lacks."""
    found = 0.0
    # After a consonant, h may be a sound of its own.
    for ours, doubt in ((name, 0), (_ARTICLE.sub("", name), 0), (name.replace("h", "ah"), 1)):
        for theirs in {other, _ARTICLE.sub("", other)}:
            wanted, given = consonants(ours), consonants(theirs)
            # An added word makes another place: New Delhi is not Delhi.
            may_differ = len(wanted) >= _TELLING_CONSONANTS and len(theirs.split()) <= len(re.split("[ -]", ours))
            if wanted:
                found = max(found, fuzz.ratio(wanted, given, score_cutoff=_ALIKE if may_differ else 100) - doubt)
    return found
