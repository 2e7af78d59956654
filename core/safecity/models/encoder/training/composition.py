"""Stories put together from model-written phrases, so that each word is met beside many acts, people and hours."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from safecity.languages import ENGLISH
from safecity.models.encoder.training.examples import Example, class_targets
from safecity.models.encoder.training.teaching_texts import Phrase, Phrases
from safecity.reports import columns as col
from safecity.reports.categories import FORMS
from safecity.reports.circumstances import UNSPECIFIED

_OVERLAPS = {"sexual_assault": "groping", "sexual_invites": "commenting"}
"""An act -> another that it may fairly be called too, and so is not taught against."""
_NOTHING = Phrase("", UNSPECIFIED)


def composed(phrases: Phrases, language: str, labels: int, chance: Random) -> Example:
    """Tell of one act or none, with or without its time, place, lead-up and sequel.

    Labels that a user has added after the forms get no target.
    """

    def some(slot: str, share: float = 1) -> Phrase:
        return pick(phrases[slot], chance) if slot in phrases and chance.random() < share else _NOTHING

    def several(slot: str, share: float) -> list[str]:
        count = chance.choice([1, 1, 1, 2, 4]) if chance.random() < share else 0
        return [pick([phrase], chance).text for phrase in chance.sample(phrases[slot], count)]

    who = some("who")
    act = some("act")
    where = some("where", 0.55)
    when = some("when", 0.4)
    if chance.random() < 0.3:  # as in real reports, where most harassers are strangers
        who = pick([phrase for phrase in phrases["who"] if phrase.means == UNSPECIFIED], chance)
    if (event := some("event", 0.15)).text:  # an act that is told without its doer
        who, act = _NOTHING, event
    denial = some("denial", 0.12)
    if denial.means in (act.means, _OVERLAPS.get(act.means)):
        denial = _NOTHING
    # The first frame reads well whatever is left out.
    frame = some("frame") if where.text and when.text else phrases["frame"][0]
    sentence = frame.text.format(who=who.text, act=act.text, where=where.text, when=when.text)
    before = several("before", 0.25)
    text = " ".join([*before, denial.text, sentence.strip() + chance.choice([".", ".", ","]), *several("after", 0.35)])

    forms = np.full(labels, np.nan)
    forms[: len(FORMS)] = [np.nan if form == _OVERLAPS.get(act.means) else form == act.means for form in FORMS]
    place = "" if before and not where.text else where.means
    classes = class_targets({col.HARASSER_ROLE: who.means, col.PLACE_TYPE: place, col.TIME_OF_DAY: when.means})
    return Example(" ".join(text.split()).rstrip(","), forms, classes, lesson="composed", language=language)


def pick(phrases: Sequence[Phrase], chance: Random) -> Phrase:
    """Draw a phrase, and settle each range and choice in it.

    >>> pick([Phrase("{at/at} {2-2} am", "evening or night")], Random(0)).text
    'at 2 am'
    """
    (phrase,) = chance.choices(phrases, [phrase.weight for phrase in phrases])
    text = re.sub(r"\{(\d+)-(\d+)}", lambda span: str(chance.randint(int(span[1]), int(span[2]))), phrase.text)
    return phrase._replace(text=re.sub(r"\{([^}]*/[^}]*)}", lambda ways: chance.choice(ways[1].split("/")), text))


def in_a_log(example: Example, phrases: Phrases, chance: Random) -> Example:
    """Set a story between an official's opening and closing words, which change no target."""
    opening = pick(phrases["log opening"], chance).text + " " if chance.random() < 0.85 else ""
    closing = " " + pick(phrases["log closing"], chance).text if not opening or chance.random() < 0.5 else ""
    spans = example.spans and [
        span._replace(start=span.start + len(opening), end=span.end + len(opening)) for span in example.spans
    ]
    return replace(example, text=f"{opening}{example.text.rstrip('. ')}.{closing}", spans=spans)


def third_person(language: str, chance: Random) -> dict[str, list[str]]:
    """Give the words by which a log speaks of whoever told the story; in other languages it quotes her."""
    if language != ENGLISH:
        return {}
    her = chance.choice(["the victim", "the complainant", "the student", "the caller", "a woman"])
    return {"i": ["she", her], "me": ["her", her], "my": ["her"], "myself": ["herself"], "am": ["is"]}
