"""A report that the user enters herself, from what someone told her or sent in a chat."""

import uuid
from dataclasses import dataclass, field
from datetime import date, time

import pandas as pd

from safecity.drafting.draft import check_has_come, one_report
from safecity.errors import SafeCityError
from safecity.geography.points import POINT
from safecity.intake.chat_words import without_contacts
from safecity.intake.xlsform import askable, tick_boxes
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.categories import FORMS
from safecity.reports.reading import limits
from safecity.reports.reading.lexicon.headers import is_personal
from safecity.reports.reading.reporters import find_reporters
from safecity.reports.reading.values.contacts import has_contact
from safecity.reports.reading.values.points import Point
from safecity.reports.tagging import Tagging


@dataclass
class Entry:
    """One report as it is being filled in. Its id stays, so adding it twice adds it once."""

    id: str = field(default_factory=lambda: f"hand-{uuid.uuid4().hex[:12]}")
    story: str = ""
    categories: list[str] = field(default_factory=list)
    """Names of the dataset's categories, and her words for any new one."""
    day: date | None = None
    clock: time | None = None
    place: str = ""
    point: Point | None = None
    columns: dict[str, str | None] = field(default_factory=dict)
    """Her own columns, by their headers."""
    teller: str = field(default="", repr=False)
    """A name, phone number or email address. It is never part of the report."""
    same_person_as: list[str] = field(default_factory=list)
    """The ids of earlier reports by the same person."""
    messages: tuple[str, ...] = ()
    """The marks of the chat messages that it is made from."""

    def add_column(self, header: str) -> None:
        """Make room for another column. Raises `SafeCityError` for one that would identify people."""
        if is_personal(header):
            raise SafeCityError(msg("A column of names, contacts or addresses is never kept."))
        if header.strip():
            self.columns.setdefault(header.strip(), None)

    def teller_marks(self) -> pd.DataFrame:
        """Give the marks by which the teller is known again, as a file's reporters have them."""
        return find_reporters(pd.DataFrame({"teller": [self.teller.strip()]}, dtype="str")).marks

    def to_report(self, tagging: Tagging) -> pd.DataFrame:
        """Make a reports table of one row. Raises `SafeCityError` if it says nothing, or cannot be right."""
        columns = {col.extra(header): cell.strip() for header, cell in self.columns.items() if cell and cell.strip()}
        story, place = without_contacts(self.story), without_contacts(self.place)
        if not any((story.strip(), place.strip(), self.categories, self.day, self.clock is not None, self.point)):
            raise SafeCityError(msg("Give at least a story, a category, a date, a time or a place."))
        check_has_come(self.day)
        if limits.is_too_long(story):
            raise SafeCityError(msg("A story can have at most {number} words.", number=limits.MAX_STORY_WORDS))
        if any(map(has_contact, columns.values())):
            raise SafeCityError(msg("Your own columns cannot hold a phone number or an email address."))
        more = dict(zip(POINT, self.point or (), strict=False)) | self._tags(tagging) | columns
        return one_report(self.id, story.strip(), place.strip(), self.day, self.clock, more)

    def new_categories(self, tagging: Tagging) -> dict[str, str]:
        """Give her words for each category that the dataset does not have yet, by the name that it will have."""
        known = {*tagging.categories(), *FORMS}
        return {name: words for name, words in self._chosen(tagging).items() if name not in known}

    def _chosen(self, tagging: Tagging) -> dict[str, str]:
        return {name: each.label for name, each in tick_boxes(askable(tagging.categories()), self.categories).items()}

    def _tags(self, tagging: Tagging) -> dict[str, object]:
        """Give the report's tag columns: no to each category not chosen, or none at all if she chose none."""
        chosen = self._chosen(tagging)
        spellings = tagging.written | self.new_categories(tagging)
        answers = {col.tag(name): name in chosen for name in [*askable(tagging.categories()), *chosen] if chosen}
        return {col.TAGS: "|".join(sorted(spellings.get(name, name) for name in chosen)), **answers}
