"""The one report that a person is writing: her story, her own answers, and how far she has come."""

import uuid
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from safecity.drafting.draft import Draft, StoryReading, check_has_come, time_of_day
from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES, UNSPECIFIED
from safecity.reports.dataset import Origin
from safecity.words import word_keys

_TELLING_WORDS = 5
"""Two people may well begin with the same few words."""


@dataclass
class _Sheet:
    """What belongs to one person's report, and must never pass to another's."""

    id: str = field(default_factory=lambda: f"draft-{uuid.uuid4().hex[:12]}")
    answers: dict[str, Any] = field(default_factory=dict)
    added: Draft | None = None
    added_to: tuple[Origin, str] | None = None


class Notebook:
    """Holds a report until the next is begun. Answers pass to a changed story only if it is surely the same one."""

    def __init__(self) -> None:
        self.start_again()

    def start_again(self) -> None:
        """Forget the story and all that was said of it."""
        self.story = ""
        self.checked: Draft | None = None
        """The report as she confirmed it. It is what gets printed, saved or added."""
        self._sheet = _Sheet()
        self._set_aside: _Sheet | None = None

    def tell(self, story: str) -> None:
        """Take the story as it now stands. Unless she only added to it, her answers are set aside."""
        earlier, self.story = self.story.strip(), story
        story = story.strip()
        if not story:
            self.start_again()
        elif story != earlier:
            self.checked = None
            if not (story.startswith(earlier) and len(word_keys(earlier)) >= _TELLING_WORDS):
                worth_keeping = self._sheet.answers or self._sheet.added
                self._set_aside, self._sheet = self._sheet if worth_keeping else self._set_aside, _Sheet()

    @property
    def answers(self) -> dict[str, Any]:
        """What she has filled in or changed herself: by `Draft`'s field, a circumstance, or a category's tag column."""
        return self._sheet.answers

    @property
    def has_set_aside(self) -> bool:
        """Whether answers to an earlier wording can be brought back."""
        return self._set_aside is not None

    def bring_back(self) -> None:
        """Take up the answers that were set aside, since she says that it is the same report."""
        if earlier := self._set_aside:
            earlier.answers |= self.answers
            self._sheet, self._set_aside = earlier, None

    def confirm(self, story: str, read: StoryReading) -> None:
        """Fix the report on `story` for printing, with her own answers and nothing else.

        Raises `SafeCityError` if it cannot be right, or if the story has changed since it was `read`.
        """
        if story != self.story.strip():
            raise SafeCityError(msg("The story has changed, so check the report once more."))
        answers = self.answers
        classes = answers | ({col.TIME_OF_DAY: time_of_day(clock)} if (clock := answers.get("clock")) else {})
        draft = Draft(
            story,
            [name for name in read.offered if answers.get(col.tag(name))],
            {name: classes[name] for name in CIRCUMSTANCES if classes.get(name) not in (None, UNSPECIFIED)},
            answers.get("place", "").strip(),
            answers.get("day"),
            clock,
            answers.get("something_else", "").strip(),
            {name: each.label for name, each in read.categories.items()},
            answers.get("who", "").strip(),
        )
        check_has_come(draft.day)
        self.checked, self._set_aside = draft, None

    def reopen(self) -> None:
        """Go back to changing the report."""
        self.checked = None

    def report(self) -> pd.DataFrame:
        """Give the confirmed report as a table of one row, whose id stays the same however it is changed."""
        if not self.checked:
            raise SafeCityError(msg("Check the report before you add it."))
        return self.checked.to_report(self._sheet.id)

    def note_added(self, dataset: tuple[Origin, str]) -> None:
        """Record that the confirmed report is now in a dataset."""
        self._sheet.added, self._sheet.added_to = self.checked, dataset

    @property
    def added_to(self) -> tuple[Origin, str] | None:
        """The dataset that holds this report, in this or an earlier version."""
        return self._sheet.added_to

    @property
    def is_added(self) -> bool:
        """Whether that dataset holds the version that is confirmed now."""
        return self.checked is not None and self.checked == self._sheet.added
