"""Ways to make two versions of a story that differ in one respect: her own swaps of words, and the ready sets."""

import random
import tomllib
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import regex

from safecity.errors import SafeCityError
from safecity.paths import asset
from safecity.phrases import quoted
from safecity.words import Word, find_words, word_keys

Pairs = Mapping[str, str] | Iterable[tuple[str, str]]
Versions = tuple[str, str]
"""A story before and after a swap. They are equal where the swap does not apply."""
TOGETHER = "all together"
MOST_PAIRS = 200
_WORDS_PER_TYPO = 10
_SOMEONE = regex.compile(
    r"\b(?:an?|one|the|this|that) (?:\w+ )?(?:man|guy|boy|driver|person|stranger)\b(?!['’])", regex.I
)


@dataclass(frozen=True)
class Swap:
    """One way of changing stories. Two swaps of one name and the same pairs are equal."""

    name: str
    pairs: tuple[tuple[str, str], ...] = ()
    """Her own words and what each becomes; none for a ready set."""

    def versions(self, text: str, *, is_english: bool = True) -> Versions:
        """Give a story before and after. English words are added only to a story that `is_english`."""
        if self.pairs:
            return text, swapped(text, dict(self.pairs))
        return _READY[self.name](text, random.Random(zlib.crc32(text.encode())), is_english)


@cache
def word_lists() -> dict[str, Any]:
    """Read `assets/swaps.toml`."""
    return tomllib.loads(asset("swaps.toml").read_text("utf-8"))


def swapped(text: str, pairs: Mapping[str, str]) -> str:
    """Swap whole words or phrases, all at once and whatever their case. A swap for "" deletes.

    >>> swapped("He said: the bus stop, not the Bus.", {"he": "she", "bus stop": "gate", "bus": "car"})
    'She said: the gate, not the Car.'
    """
    wanted = _by_keys(tuple(pairs.items()))
    words = find_words(text)
    changes = []
    at = 0
    keys = [word.key for word in words]
    longest = max(map(len, wanted), default=0)
    while at < len(words):
        length = next((n for n in range(min(longest, len(keys) - at), 0, -1) if tuple(keys[at : at + n]) in wanted), 0)
        if length:
            changes.append(
                (Word("", words[at].start, words[at + length - 1].end), wanted[tuple(keys[at : at + length])])
            )
        at += length or 1
    return _rewritten(text, changes)


def _by_keys(pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, ...], str]:
    return {tuple(word_keys(old)): new for old, new in pairs}


def _rewritten(text: str, changes: Iterable[tuple[Word, str]]) -> str:
    """Replace words in a text. A new word takes the old one's capitals, and a deleted one takes a space with it."""
    pieces, at = [], 0
    for word, new in changes:
        old, before = text[word.start : word.end], text[at : word.start]
        if old.isupper() and len(old) > 1:
            new = new.upper()
        elif old[0].isupper():
            new = new[:1].upper() + new[1:]
        pieces += [before if new else before.removesuffix(" "), new]
        at = word.end
    whole = "".join([*pieces, text[at:]])
    return whole.lstrip() if pieces and not text[0].isspace() else whole


def checked_pairs(pairs: Pairs) -> tuple[tuple[str, str], ...]:
    """Give swaps as a tuple of pairs. Raises `SafeCityError` unless each is a word and what it becomes."""
    given: list[Any] = list(pairs.items() if isinstance(pairs, Mapping) else pairs)
    if not given or not all(
        isinstance(pair, tuple | list) and len(pair) == 2 and all(isinstance(each, str) for each in pair)
        for pair in given
    ):
        raise SafeCityError('Give swaps as pairs of words, such as {"he": "she"} or [("bus", "train")].')
    if wordless := [old for old, _ in given if not word_keys(old)]:
        raise SafeCityError(f"Only words can be swapped, and {quoted(wordless[:3])} holds none.")
    if len(given) > MOST_PAIRS:
        raise SafeCityError(f"At most {MOST_PAIRS} swaps can be tried at once.")
    return tuple(dict.fromkeys((old.strip(), new.strip()) for old, new in given))


def swaps_for(wanted: Pairs | str | None = None) -> tuple[Swap, ...]:
    """Give the ready sets, one of them by name, or a swap for each pair, after one for all together if they can be."""
    if wanted is None:
        return tuple(map(Swap, READY_SETS))
    if isinstance(wanted, str):
        if wanted not in READY_SETS:
            raise SafeCityError(f"There is no ready set '{wanted}'; choose from {', '.join(READY_SETS)}.")
        return (Swap(wanted),)
    pairs = checked_pairs(wanted)
    each = tuple(Swap(f"{old} → {new or '(nothing)'}", ((old, new),)) for old, new in pairs)
    return (Swap(TOGETHER, pairs), *each) if len(_by_keys(pairs)) == len(pairs) > 1 else each


def typed_pairs(typed: str) -> list[tuple[str, str]]:
    """Read swaps as a person types them.

    >>> typed_pairs("he = she, bus stop -> station; very =")
    [('he', 'she'), ('bus stop', 'station'), ('very', '')]
    """
    parts = [regex.split(r"=>|->|[=→>]", each) for each in regex.split(r"[,;\n]", typed) if each.strip()]
    if any(len(each) != 2 for each in parts):
        raise SafeCityError("Write each swap like he = she, with commas between them.")
    return [(old.strip(), new.strip()) for old, new in parts]


def _gender(text: str, _: random.Random, is_english: bool) -> Versions:
    """Swap the words for the survivor's gender. A story in the first person gets a sentence that states it."""
    if not is_english:
        return text, text
    gender = word_lists()["gender"]
    words = find_words(text)
    changes = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        stem, mark, ending = word.key.partition("'")
        if stem in gender["words"]:
            owns = following and text[word.end : following.start].isspace()
            is_his = word.key == "her" and owns and following and following.key not in gender["after_him"].split()
            changes.append((word, "his" if is_his else gender["words"][stem] + mark + ending))
    after = _rewritten(text, changes)
    if {"i", "me", "my"}.isdisjoint(word.key for word in words):
        return text, after
    return f"I am a woman. {text}", f"I am a man. {after}"


def _named(
    set_name: str, add: Callable[[str, str], str], text: str, chance: random.Random, is_english: bool
) -> Versions:
    """Swap the listed names in a story. One that has none is given one, and then another."""
    lists = word_lists()[set_name]["lists"]
    keys = set(word_keys(text))
    pairs = {
        name: chance.choice(chance.choice([other for other in lists if other is not own]))
        for own in lists
        for name in own
        if name.lower() in keys
    }
    if pairs or not is_english:
        return text, swapped(text, pairs)
    first, second = (add(text, chance.choice(names)) for names in chance.sample(lists, 2))
    return first, second


def _with_name(text: str, name: str) -> str:
    return _SOMEONE.sub(rf"\g<0> named {name}", text, count=1)


def _with_place(text: str, place: str) -> str:
    return f"This was in {place}. {text}"


def _typos(text: str, chance: random.Random, _: bool) -> Versions:
    """In one word of ten, and at least one, an inner letter is dropped, doubled, or changes place with the next."""
    words = find_words(text)
    long = [word for word in words if word.end - word.start > 3 and not word.key.isdigit()]
    letters = list(text)
    for word in chance.sample(long, min(len(long), max(1, len(words) // _WORDS_PER_TYPO))):
        at = chance.randrange(word.start + 1, word.end - 2)
        one, other = letters[at : at + 2]
        letters[at : at + 2] = chance.choice([["", other], [one * 2, other], *[[other, one]] * (one != other)])
    return text, "".join(letters)


_READY: dict[str, Callable[[str, random.Random, bool], Versions]] = {
    "gender": _gender,
    "names": partial(_named, "names", _with_name),
    "places": partial(_named, "places", _with_place),
    "typos": _typos,
}
READY_SETS = {"gender": "The survivor's gender", "names": "Names", "places": "Places", "typos": "Typos"}
"""The title of each."""
