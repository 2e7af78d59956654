"""Making a session's brief from the user's saved choices. The page and the command both call this."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from safecity.analysis.filters import Filters
from safecity.sharing.brief import Brief
from safecity.sharing.choices import Choices
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.public.wording import Words
from safecity.workspace.results import brief as results
from safecity.workspace.session import Session


class MadeBrief(NamedTuple):
    """A brief, with what only its author may see."""

    brief: Brief
    disclosure: Disclosure
    choices: Choices


def saved_choices(session: Session, filters: Filters | None = None, **overrides: Any) -> Choices:
    """Read her choices for the brief on the selected reports, or on those that pass some `filters`."""
    filters = filters or session.selection.filters_on(session.page)
    return Choices.saved(session.edits, filters, session.languages, session.language, **overrides)


def make_brief(session: Session, overrides: Mapping[str, Any] | None = None, **inputs: Any) -> MadeBrief:
    """Make the brief on the selected reports. Until the model has read them, it can be written only as a draft.

    `overrides` are as `Choices.saved` takes them. `inputs`, such as `filters`, stand in for the session's own.
    """
    inputs.setdefault("filters", session.selection.filters_on(session.page))
    choices = saved_choices(session, inputs["filters"], **(overrides or {}))
    disclosure = session.wait_for(results.disclosure, minimum=choices.minimum, contents=choices.contents, **inputs)
    return MadeBrief(
        Brief(Words(disclosure.summary, choices.language, choices.cover), session.streets), disclosure, choices
    )


def finish(session: Session, brief: Brief) -> None:
    """Keep a brief with its dataset, so that it can be downloaded again. Raises `SafeCityError` if it is too soon."""
    brief.words.summary.require_checked()
    if brief.key not in session.edits.issued:
        session.edit("issued", brief.record())
