"""Each language's word list, read into patterns. `assets/situations/list.toml` describes how they are written."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from safecity.analysis.situations.tokens import spelt
from safecity.paths import asset

LANGUAGES = ("en", "hi-Latn", "hi", "mr", "ne", "ar", "es", "pt", "fr", "sw")
USUAL_GAP, LONG_GAP = 3, 16

Slot = frozenset[str]
"""Words of which any will do. One that holds `_` is a phrase."""

_FRAMED = re.compile(r"(\w+)\((.+)\)")


class WordPattern(NamedTuple):
    """Slots that must be filled in order."""

    slots: tuple[Slot, ...]
    gaps: tuple[int, ...]
    """The most words that may stand between each slot and the next. Only `LONG_GAP` may pass a full stop."""


class SituationRule(NamedTuple):
    """How one language tells of one situation."""

    patterns: list[WordPattern]
    exceptions: list[WordPattern]
    """A find does not count where it shares a word with one of these."""


@dataclass(frozen=True)
class WordList:
    """One language's words for every situation."""

    script: str
    markers: Slot
    """Its commonest small words, by which its stories are told from others'."""
    borrows: tuple[str, ...]
    """The languages whose words its writers mix in."""
    negations: Slot
    suppositions: Slot
    """Words such as "should" and "if", after which a thing has not happened."""
    turns: Slot
    """Words such as "but", which end a negation's reach."""
    reach: tuple[int, int]
    """How many words before and after a find a negation may stand, and still deny it."""
    rules: dict[str, SituationRule]


@cache
def word_list(language: str) -> WordList:
    """Read one language's list."""
    written = tomllib.loads(asset(f"situations/{language}.toml").read_text("utf-8"))
    classes, frames = written["classes"], written["frames"]

    @cache
    def slot(text: str) -> Slot:
        words = text.replace("|", " ").split()
        return frozenset().union(*(slot(classes[word[1:]]) if word[0] == "@" else {spelt(word)} for word in words))

    def parts(text: str) -> Iterator[str]:
        for part in map(str.strip, text.split(",")):
            if framed := _FRAMED.fullmatch(part):
                yield from parts(frames[framed[1]].replace("X", framed[2]))
            elif part:
                yield part

    def pattern(text: str) -> WordPattern:
        slots = list[Slot]()
        gaps = list[int]()
        for piece in text.split():
            if piece == "..." or piece[0] == "~":
                gaps[-1] = LONG_GAP if piece == "..." else int(piece[1:] or USUAL_GAP)
            else:
                slots.append(slot(piece))
                gaps.append(0)
        return WordPattern(tuple(slots), tuple(gaps[:-1]))

    def rule(text: str) -> SituationRule:
        own = list(parts(text))
        return SituationRule(
            [pattern(each) for each in own if each[0] != "-"], [pattern(each[1:]) for each in own if each[0] == "-"]
        )

    return WordList(
        script=written["script"],
        markers=slot(written["markers"]),
        borrows=tuple(written.get("borrows", ())),
        negations=slot("@not"),
        suppositions=slot("@if"),
        turns=slot("@but"),
        reach=(written["negation"]["before"], written["negation"]["after"]),
        rules={key: rule(text) for key, text in written["situations"].items()},
    )


@cache
def other_markers() -> dict[str, list[Slot]]:
    """Give, by script, the commonest small words of each of some languages that have no list."""
    written = tomllib.loads(asset("situations/other-languages.toml").read_text("utf-8"))
    return {script: [frozenset(spelt(words).split()) for words in own.values()] for script, own in written.items()}
