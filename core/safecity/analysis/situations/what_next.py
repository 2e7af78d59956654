"""What happened after the harassment, as far as the stories tell."""

import numpy as np

from safecity.analysis.shares import Share
from safecity.analysis.situations.counting import either_way
from safecity.messages import Message, msg, msg_as, plural

PARTS = {
    msg("People nearby"): ("someone_helped", "nobody_helped"),
    msg("The police and people in charge"): ("went_to_police", "no_police", "told_staff", "turned_away", "caught"),
    msg_as("what she did during the harassment", "At the time"): (
        *("spoke_up", "hit_back", "got_away", "ignored", "froze", "he_fled"),
    ),
    msg("Whom she told"): ("told_family", "told_nobody", "blamed"),
    msg("What it cost her"): ("afraid", "cried", "injured", "changed_route"),
}
_FEWEST_STORIES = 5


def by_part(shares: dict[str, Share]) -> dict[Message, dict[str, Share]]:
    """Select, under each heading, those of some reports' `situation_shares` that any story tells of."""
    parts = {
        part: {key: shares[key] for key in keys if key in shares and shares[key].part} for part, keys in PARTS.items()
    }
    return {part: told for part, told in parts.items() if told}


def in_short(shares: dict[str, Share]) -> list[Message]:
    """Say how many stories tell what happened next, and how those that speak of help or of the police divide."""
    if not (told := [share for part in by_part(shares).values() for share in part.values()]):
        return [msg("The model finds nothing in these stories on what happened next.")]
    part = np.any([share.members for share in told], axis=0).sum()
    helped = either_way(shares, "nobody_helped", "someone_helped")
    police = either_way(shares, "no_police", "went_to_police")
    of_help = plural(
        "Of the {whole} stories that say whether anyone helped, {count} says that nobody did.",
        "Of the {whole} stories that say whether anyone helped, {count} say that nobody did.",
        helped.part,
        whole=helped.whole,
    )
    of_police = plural(
        "Of the {whole} stories that say whether anyone went to the police, {count} says that nobody did.",
        "Of the {whole} stories that say whether anyone went to the police, {count} say that nobody did.",
        police.part,
        whole=police.whole,
    )
    balances = (said for said, share in ((of_help, helped), (of_police, police)) if share.whole >= _FEWEST_STORIES)
    return [msg("Stories that tell what happened next: {part} of {whole}.", part=part, whole=told[0].whole), *balances]
