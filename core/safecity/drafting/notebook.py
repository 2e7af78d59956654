"""The one report that a person is writing: her story, her own answers, and how far she has come."""

import uuid
from dataclasses import dataclass, field, replace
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


@dataclass(eq=False, repr=False)
class Notebook:
    """Holds a report until the next is begun. Answers pass to a changed story only if it is surely the same one."""

    story: str = ""
    id: str = field(default_factory=lambda: f"draft-{uuid.uuid4().hex[:12]}")
    answers: dict[str, Any] = field(default_factory=dict)
    """What she has filled in or changed herself: by `Draft`'s field, a circumstance, or a category's tag column."""
    checked: Draft | None = None
    """The report as she confirmed it. It is what gets printed, saved or added."""
    added: Draft | None = None
    added_to: tuple[Origin, str] | None = None
    """The dataset that holds this report, in the version that was `added`."""
    set_aside: "Notebook | None" = None
    """The report on an earlier wording, which she can bring back."""

    def start_again(self) -> None:
        """Forget the story and all that was said of it."""
        self._become(Notebook())

    def tell(self, story: str) -> None:
        """Take the story as it now stands. Unless she only added to it, her answers are set aside."""
        earlier, told = self.story.strip(), story.strip()
        if not told:
            self.start_again()
        elif told == earlier:
            self.story = story
        elif told.startswith(earlier) and len(word_keys(earlier)) >= _TELLING_WORDS:
            self.story, self.checked = story, None
        else:
            set_aside = replace(self, set_aside=None) if self.answers or self.added else self.set_aside
            self._become(Notebook(story, set_aside=set_aside))

    def bring_back(self) -> None:
        """Take up the answers that were set aside, since she says that it is the same report."""
        if earlier := self.set_aside:
            self._become(replace(earlier, story=self.story, answers=earlier.answers | self.answers, checked=None))

    def _become(self, other: "Notebook") -> None:
        """Replace every field, so that nothing of one person's report passes to another's."""
        vars(self).update(vars(other))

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
        self.checked, self.set_aside = draft, None

    def reopen(self) -> None:
        """Go back to changing the report."""
        self.checked = None

    def report(self) -> pd.DataFrame:
        """Give the confirmed report as a table of one row, whose id stays the same however it is changed."""
        if not self.checked:
            raise SafeCityError(msg("Check the report before you add it."))
        return self.checked.to_report(self.id)

    def note_added(self, dataset: tuple[Origin, str]) -> None:
        """Record that the confirmed report is now in a dataset."""
        self.added, self.added_to = self.checked, dataset

    @property
    def is_added(self) -> bool:
        """Whether a dataset holds the version that is confirmed now."""
        return self.checked is not None and self.checked == self.added
