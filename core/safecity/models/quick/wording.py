"""How well each category was learnt, in sentences."""

from collections.abc import Mapping

from safecity.messages import Message, msg
from safecity.models.quick.verdicts import FEWEST_EXAMPLES, Confusion, Outcome, Verdict
from safecity.phrases import listed, sentences
from safecity.reports.categories import Categories

_VERY_WELL, _WELL = 0.85, 0.7


def headline(verdicts: Mapping[str, Verdict], categories: Categories) -> Message:
    """Say which categories are now predicted from the user's tags."""
    if learnt := [categories.in_words(name) for name, each in verdicts.items() if each.outcome is Outcome.LEARNT]:
        return msg(
            "Learnt from your tags, and now predicted where a report has no tag: {categories}.",
            categories=listed(learnt),
        )
    return msg("No category was learnt well enough to add to what the built-in model predicts.")


def in_order(verdicts: Mapping[str, Verdict]) -> list[str]:
    """List the categories, those that did best first."""
    outcomes = list(Outcome)
    confusions = {name: each.learnt or Confusion(0, 0, 0, 0) for name, each in verdicts.items()}
    return sorted(verdicts, key=lambda name: (outcomes.index(verdicts[name].outcome), -confusions[name].f1))


def grade(verdict: Verdict) -> Message:
    """Say in a few words how a category did, and what follows."""
    if verdict.outcome is Outcome.LEARNT and verdict.learnt:
        if verdict.learnt.f1 >= _VERY_WELL:
            return msg("Predicted, very well")
        return msg("Predicted, well") if verdict.learnt.f1 >= _WELL else msg("Predicted, roughly")
    if verdict.outcome is Outcome.NO_BETTER:
        return msg("Left to the built-in model")
    return msg("Too few examples") if verdict.outcome is Outcome.TOO_FEW else msg("Not learnt well enough")


def evidence(verdict: Verdict) -> Message:
    """Say what happened on the stories that were hidden from the learning.

    >>> evidence(Verdict(40, 160, Confusion(31, 9, 8, 152)))
    'It found 31 of the 40 stories that you tagged so, and wrongly marked 8 of the other 160.'
    >>> evidence(Verdict(4, 196))
    'It needs 10 different stories with this tag, and has 4.'
    """
    if verdict.outcome is Outcome.TOO_FEW or not verdict.learnt:
        if verdict.yes < FEWEST_EXAMPLES:
            return msg(
                "It needs {needed} different stories with this tag, and has {number}.",
                needed=FEWEST_EXAMPLES,
                number=verdict.yes,
            )
        return msg(
            "It needs {needed} different stories known to be without this tag, and has {number}.",
            needed=FEWEST_EXAMPLES,
            number=verdict.no,
        )
    said = msg(
        "It found {found} of the {tagged} stories that you tagged so, and wrongly marked {wrong} of the other "
        "{others}.",
        found=verdict.learnt.found,
        tagged=verdict.yes,
        wrong=verdict.learnt.wrongly_marked,
        others=verdict.no,
    )
    if not (own := verdict.encoder):
        return said
    may_be_luck = verdict.outcome is Outcome.NO_BETTER and own.f1 < verdict.learnt.f1
    return sentences(
        said,
        msg("The built-in model found {found}, and wrongly marked {wrong}.", found=own.found, wrong=own.wrongly_marked),
        msg("So small a difference could be luck.") if may_be_luck else "",
    )
