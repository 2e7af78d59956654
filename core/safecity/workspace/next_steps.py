"""What a user could do next with the open dataset, most pressing first."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from safecity.analysis.places.proposals import unmapped_names
from safecity.analysis.view import View, answers_for, without_predictions
from safecity.messages import Message, msg, plural
from safecity.models.quick.verdicts import FEWEST_EXAMPLES
from safecity.phrases import report_count
from safecity.workspace.cache import result
from safecity.workspace.results import data
from safecity.workspace.session import Session

_SHOWN = 3


class Step(NamedTuple):
    """Something to do, why, and where."""

    action: Message
    reason: Message
    page: str
    tab: str = ""
    """Of Your data."""


@result(data.view, keep=1)
def _gaps(view: View) -> tuple[int, int, int, int]:
    """Count the open questions, and the reports that are not on the map, that lack an answer, and that have a tag."""
    rows, categories = view.counted, view.categories.leading
    unmapped = unmapped_names(rows)["reports"].sum()
    untagged = answers_for(rows, categories).isna().any(axis="columns").sum()
    tagged = answers_for(without_predictions(rows), categories).notna().any(axis="columns").sum()
    return len(view.questions()), int(unmapped), int(untagged), int(tagged)


def next_steps(session: Session, view: View) -> list[Step]:
    """List the three most useful things to do now."""
    return list(islice(_steps(session, view), _SHOWN))


def _steps(session: Session, view: View) -> Iterator[Step]:
    origin = session.current.origin
    if origin in ("sample", "corpus"):
        yield Step(msg("Load your own reports"), msg("From a spreadsheet or your form."), "your_data")
        if not session.shared:
            yield Step(msg("Collect reports"), msg("By hand, from WhatsApp or with a form."), "collect")
    else:
        if origin == "upload" and not session.shared:
            yield Step(msg("Keep these reports"), msg("Until then, your work is not saved."), "your_data")
        asked, unmapped, untagged, tagged = session.get(_gaps)
        if asked:
            reason = msg("Some reports look odd. Are they right?")
            yield Step(
                plural("Answer {count} question", "Answer {count} questions", asked), reason, "your_data", "checks"
            )
        if unmapped:
            reason = msg("Not on the map yet: {reports}.", reports=report_count(unmapped))
            yield Step(msg("Put places on the map"), reason, "your_data", "placing")
        if view.scores and untagged and tagged >= 2 * FEWEST_EXAMPLES and not session.learnt:
            reason = msg("The app can suggest your categories for {reports}.", reports=report_count(untagged))
            yield Step(msg("Learn from my tags"), reason, "your_data", "learning")
    if promises := len(session.edits.promises):
        yield Step(
            plural("Follow up {count} promise", "Follow up {count} promises", promises),
            msg("See what has been reported there since."),
            "follow_up",
        )
    yield Step(msg("See where and when"), msg("The places with the most reports, and their hours."), "map")
    yield Step(msg("Make a brief"), msg("Two pages that are safe to hand to the police or a council."), "brief")
    yield Step(msg("Look for patterns"), msg("Who, where and when, and what keeps happening."), "patterns")
