"""Situations in sentences."""

from safecity.analysis.shares import Base, Share
from safecity.analysis.situations.catalogue import Situation
from safecity.messages import Message, msg, plural
from safecity.phrases import percent

READING = msg("This is the model's reading of the stories' words. It misses some, and is sometimes wrong.")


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
