"""A share in words, which always name its base."""

from safecity.analysis.shares import Base, Share
from safecity.messages import Message, msg, plural
from safecity.phrases import percent


def base_in_words(share: Share) -> Message:
    """Name what a share is out of, as in "the 20 stories that were read"."""
    whole = share.whole
    match share.base:
        case Base.TAGGED:
            return plural("the {count} tagged report", "the {count} tagged reports", whole)
        case Base.ASKED:
            return plural(
                "the {count} report that was asked about it", "the {count} reports that were asked about it", whole
            )
        case Base.READ:
            return plural("the {count} story that was read", "the {count} stories that were read", whole)
        case Base.TAGGED_OR_READ:
            return plural(
                "the {count} report that was tagged or read", "the {count} reports that were tagged or read", whole
            )
        case Base.STORIES:
            return plural("the {count} report with a story", "the {count} reports with a story", whole)
        case Base.TOLD:
            return plural("the {count} report with an answer", "the {count} reports with an answer", whole)
    return plural("the {count} report", "the {count} reports", whole)


def share_in_words(share: Share) -> Message:
    """Give a share whole.

    >>> share_in_words(Share.of([True, False, False], [True, True, False], Base.READ))
    '1 of the 2 stories that were read (50%)'
    """
    # Translators: {whole} is a phrase such as "the 20 tagged reports".
    return msg(
        "{part} of {whole} ({percent})",
        part=share.part,
        whole=base_in_words(share),
        percent=percent(share.part, share.whole),
    )
