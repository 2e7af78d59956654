"""Situations in sentences."""

from safecity.analysis.shares import Base, Share
from safecity.analysis.situations.catalogue import Situation
from safecity.messages import Message, msg, msg_as, plural
from safecity.phrases import percent

READING = msg("This is the model's reading of the stories' words. It misses some, and is sometimes wrong.")
PART_NAMES = {
    "onlookers": msg("People nearby"),
    "authorities": msg("The police and people in charge"),
    "response": msg_as("what she did during the harassment", "At the time"),
    "telling": msg("Whom she told"),
    "cost": msg("What it cost her"),
}


def with_count(label: str, share: Share) -> Message:
    """Give a label with its count and percentage, for a list whose base is named above it."""
    return msg("{name}: {number} ({percent})", name=label, number=share.part, percent=percent(share.part, share.whole))


def out_of(share: Share) -> Message:
    """Name the base of a list's percentages."""
    if share.base == Base.READ:
        return plural(
            "Percentages are of the {count} story in a language that the list of situations covers.",
            "Percentages are of the {count} stories in a language that the list of situations covers.",
            share.whole,
        )
    return plural(
        "Percentages are of the {count} report with a story.",
        "Percentages are of the {count} reports with a story.",
        share.whole,
    )


def as_selection(situation: Situation) -> Message:
    """Name the stories that tell of a situation, as they stand after "Only:"."""
    return msg("“{situation}”, as the model reads the stories", situation=situation.label)


def any_told(share: Share) -> Message:
    """Say how many stories tell what happened next."""
    if not share.part:
        return msg("The model finds nothing in these stories on what happened next.")
    return msg("Stories that tell what happened next: {part} of {whole}.", part=share.part, whole=share.whole)


def balance(key: str, share: Share) -> Message:
    """Say how the stories divide between a situation and its opposite."""
    if key == "nobody_helped":
        return plural(
            "Of the {whole} stories that say whether anyone helped, {count} says that nobody did.",
            "Of the {whole} stories that say whether anyone helped, {count} say that nobody did.",
            share.part,
            whole=share.whole,
        )
    return plural(
        "Of the {whole} stories that say whether anyone went to the police, {count} says that nobody did.",
        "Of the {whole} stories that say whether anyone went to the police, {count} say that nobody did.",
        share.part,
        whole=share.whole,
    )
