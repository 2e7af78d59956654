"""A share in words, which always name its base."""

from safecity.analysis.shares import Base, Share
from safecity.phrases import count, percent

_BASES = {
    Base.ALL: ("report", "reports"),
    Base.TAGGED: ("tagged report", "tagged reports"),
    Base.ASKED: ("report that was asked about it", "reports that were asked about it"),
    Base.READ: ("story that was read", "stories that were read"),
    Base.TAGGED_OR_READ: ("report that was tagged or read", "reports that were tagged or read"),
    Base.STORIES: ("report with a story", "reports with a story"),
    Base.TOLD: ("report with an answer", "reports with an answer"),
}


def base_in_words(share: Share) -> str:
    """Name what a share is out of, as in "the 20 stories that were read"."""
    return f"the {count(share.whole, *_BASES[share.base])}"


def share_in_words(share: Share) -> str:
    """Give a share whole.

    >>> share_in_words(Share.of([True, False, False], [True, True, False], Base.READ))
    '1 of the 2 stories that were read (50%)'
    """
    return f"{share.part:,} of {base_in_words(share)} ({percent(share.part, share.whole)})"
