"""Making a session's brief from the user's saved choices, and keeping it. The page and the command both call this."""

import zlib
from base64 import b64decode, b64encode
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


class Finished(NamedTuple):
    """A brief that was handed over, as `Edits.issued` holds it: its ISO day, its title, and its packed page."""

    day: str
    title: str
    page: str

    @property
    def html(self) -> str:
        """The brief as it was printed."""
        return zlib.decompress(b64decode(self.page)).decode()


def saved_choices(session: Session, filters: Filters | None = None, **overrides: Any) -> Choices:
    """Read her choices for the brief on the selected reports, or on those that pass some `filters`."""
    filters = filters or session.selection.filters_on(session.page)
    return Choices.saved(session.edits, filters, session.languages, session.language, **overrides)


def make_brief(session: Session, overrides: Mapping[str, Any] | None = None, **inputs: Any) -> MadeBrief:
    """Make the brief on the selected reports. Until the model has read them, it can be written only as a draft.

    `overrides` are as `Choices.saved` takes them. `inputs`, such as `filters`, stand in for the session's own.
    """
    choices = saved_choices(session, inputs.get("filters"), **(overrides or {}))
    disclosure = session.wait_for(results.disclosure, minimum=choices.minimum, contents=choices.contents, **inputs)
    words = Words(disclosure.summary, choices.language, choices.cover)
    return MadeBrief(Brief(words, session.streets), disclosure, choices)


def finish(session: Session, brief: Brief) -> None:
    """Keep a brief with its dataset, so that it can be downloaded again. Raises `SafeCityError` if it is too soon."""
    if brief.key not in session.edits.issued:
        words = brief.words
        page = b64encode(zlib.compress(brief.html.encode())).decode()
        finished = Finished(words.cover.written.isoformat(), words.language(words.title()), page)
        session.edit("issued", {brief.key: finished._asdict()})


def finished_briefs(issued: Mapping[str, Mapping[str, Any]]) -> dict[str, Finished]:
    """Read `Edits.issued`, newest first."""
    oldest_first = sorted(issued.items(), key=lambda pair: pair[1]["day"])
    return {key: Finished(each["day"], each["title"], each["page"]) for key, each in reversed(oldest_first)}
