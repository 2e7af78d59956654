"""What a user could do next with the open dataset, most pressing first."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from safecity.analysis.places.suggestions import unmapped_names
from safecity.analysis.view import View, answers_for, without_predictions
from safecity.models.quick.verdicts import FEWEST_EXAMPLES
from safecity.phrases import count
from safecity.workspace.session import Session

_SHOWN = 3


class Step(NamedTuple):
    """Something to do, why, and where."""

    action: str
    reason: str
    page: str
    tab: str = ""
    """Of Your data."""


def next_steps(session: Session, view: View) -> list[Step]:
    """List the three most useful things to do now."""
    return list(islice(_steps(session, view), _SHOWN))


def _steps(session: Session, view: View) -> Iterator[Step]:
    rows, origin = view.counted, session.current.origin
    if origin in ("sample", "corpus"):
        yield Step("Load your own reports", "From a spreadsheet, or from your form's export.", "your_data")
        if not session.shared:
            yield Step("Collect reports", "With no spreadsheet: by hand, from WhatsApp or with a form.", "collect")
    else:
        if origin == "upload" and not session.shared:
            yield Step("Keep these reports", "Then your work is saved, and a newer export updates them.", "your_data")
        if asked := len(view.questions()):
            reason = "Some reports look odd, and only you can say if they are right."
            yield Step(f"Answer {count(asked, 'question')}", reason, "your_data", "checks")
        if unmapped := int(unmapped_names(rows)["reports"].sum()):
            reason = f"{count(unmapped)} with a place's name and no point cannot be drawn yet."
            yield Step("Put places on the map", reason, "your_data", "placing")
        untagged = int(answers_for(rows, view.categories.leading).isna().any(axis="columns").sum())
        tagged = int(answers_for(without_predictions(rows), view.categories.leading).notna().any(axis="columns").sum())
        if view.scores and untagged and tagged >= 2 * FEWEST_EXAMPLES and not session.learnt:
            reason = f"The app can learn your categories, and suggest them for {count(untagged)}."
            yield Step("Learn from my tags", reason, "your_data", "learning")
    if promises := len(session.edits.promises):
        yield Step(f"Follow up {count(promises, 'promise')}", "See what has been reported there since.", "follow_up")
    yield Step("See where and when", "The places with the most reports, and their hours.", "map")
    yield Step("Make a brief", "Two pages that are safe to hand to the police or a council.", "brief")
    yield Step("Look for patterns", "Who, where and when, and what keeps happening.", "patterns")
