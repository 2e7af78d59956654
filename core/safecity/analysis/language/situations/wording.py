"""Situations in English sentences."""

from safecity.analysis.language.situations.catalogue import Situation
from safecity.analysis.share_wording import base_in_words
from safecity.analysis.shares import Base, Share
from safecity.phrases import count, percent

READING = "This is the model's reading: it goes by the stories' words, misses some, and is sometimes wrong."
PART_NAMES = {
    "onlookers": "People nearby",
    "authorities": "The police and people in charge",
    "response": "At the time",
    "telling": "Whom she told",
    "cost": "What it cost her",
}
_BALANCES = {
    "nobody_helped": "Of the {whole:,} stories that say whether anyone helped, {part:,} say that nobody did.",
    "no_police": "Of the {whole:,} stories that say whether anyone went to the police, {part:,} say that nobody did.",
}


def _base(share: Share) -> str:
    """Beside the encoder's own "stories that were read", which may be far fewer, that phrase would puzzle."""
    if share.base == Base.READ:
        return f"the {count(share.whole, 'story', 'stories')} in a language that the list of situations covers"
    return base_in_words(share)


def with_count(label: str, share: Share) -> str:
    """Give a label with its count and percentage, for a list whose base is named above it."""
    return f"{label}: {share.part:,} ({percent(share.part, share.whole)})"


def out_of(share: Share) -> str:
    """Name the base of a list's percentages."""
    return f"Percentages are of {_base(share)}."


def as_selection(situation: Situation) -> str:
    """Name the stories that tell of a situation, as they stand after "Only:"."""
    return f"“{situation.label}”, as the model reads the stories"


def any_told(share: Share) -> str:
    """Say how many stories tell what happened next."""
    if not share.part:
        return "The model finds nothing in these stories on what happened next."
    return f"What happened next is told in {share.part:,} of {_base(share)}."


def balance(key: str, share: Share) -> str:
    """Say how the stories divide between a situation and its opposite."""
    return _BALANCES[key].format(part=share.part, whole=share.whole)
