"""How well each category was learnt, in sentences."""

from collections.abc import Mapping

from safecity.models.quick.verdicts import FEWEST_EXAMPLES, Outcome, Tally, Verdict
from safecity.phrases import listed
from safecity.reports.categories import Categories

_VERY_WELL, _WELL = 0.85, 0.7


def headline(verdicts: Mapping[str, Verdict], categories: Categories) -> str:
    """Say which categories are now predicted from the user's tags."""
    if learnt := [categories.in_words(name) for name, each in verdicts.items() if each.outcome is Outcome.LEARNT]:
        return f"Learnt from your tags, and now predicted where a report has no tag: {listed(learnt)}."
    return "No category was learnt well enough to add to what the built-in model predicts."


def in_order(verdicts: Mapping[str, Verdict]) -> list[str]:
    """List the categories, those that did best first."""
    outcomes = list(Outcome)
    tallies = {name: each.learnt or Tally(0, 0, 0, 0) for name, each in verdicts.items()}
    return sorted(verdicts, key=lambda name: (outcomes.index(verdicts[name].outcome), -tallies[name].f1))


def grade(verdict: Verdict) -> str:
    """Say in a few words how a category did, and what follows."""
    if verdict.outcome is Outcome.LEARNT and verdict.learnt:
        f1 = verdict.learnt.f1
        return f"Predicted, {'very well' if f1 >= _VERY_WELL else 'well' if f1 >= _WELL else 'roughly'}"
    if verdict.outcome is Outcome.NO_BETTER:
        return "Left to the built-in model"
    return "Too few examples" if verdict.outcome is Outcome.TOO_FEW else "Not learnt well enough"


def evidence(verdict: Verdict) -> str:
    """Say what happened on the stories that were hidden from the learning.

    >>> evidence(Verdict(40, 160, Tally(31, 9, 8, 152)))
    'It found 31 of the 40 stories that you tagged so, and wrongly marked 8 of the other 160.'
    >>> evidence(Verdict(4, 196))
    'It needs 10 different stories with this tag, and has 4.'
    """
    if verdict.outcome is Outcome.TOO_FEW or not verdict.learnt:
        side, has = ("with", verdict.yes) if verdict.yes < FEWEST_EXAMPLES else ("known to be without", verdict.no)
        return f"It needs {FEWEST_EXAMPLES} different stories {side} this tag, and has {has}."
    sentence = (
        f"It found {verdict.learnt.found:,} of the {verdict.yes:,} stories that you tagged so, and wrongly marked "
        f"{verdict.learnt.wrongly_marked:,} of the other {verdict.no:,}."
    )
    if own := verdict.encoder:
        sentence += f" The built-in model found {own.found:,}, and wrongly marked {own.wrongly_marked:,}."
        if verdict.outcome is Outcome.NO_BETTER and own.f1 < verdict.learnt.f1:
            sentence += " So small a lead could be luck."
    return sentence
