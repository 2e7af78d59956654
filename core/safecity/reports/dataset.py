"""A dataset: reports as they were read, and what the user has said about them since."""

# ruff: noqa: RUF009 - `declared` gives a `field`.
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal

import pandas as pd

from safecity.messages import msg
from safecity.reports.edit_fields import EditField, Subject, declared
from safecity.reports.table import digest

Origin = Literal["sample", "corpus", "upload", "kept"]
Entries = dict[str, dict[str, Any]]
"""Edits as they are stored: field -> key -> JSON."""


@dataclass(frozen=True, kw_only=True)
class CategoryEdits:
    """The edits that decide which categories a dataset has, and what its tags count as."""

    category_names: dict[str, str] = declared(msg("Name of a category"), Subject.CATEGORY)
    """Her label for a category. This also declares a category that no tag stands for."""
    category_joins: dict[str, str] = declared(
        msg("Which category is merged into which"), Subject.CATEGORY, Subject.CATEGORY
    )
    hidden_categories: dict[str, bool] = declared(msg("Whether a category is hidden"), Subject.CATEGORY)
    searches: dict[str, str] = declared(msg("The search behind a category"), Subject.CATEGORY)
    tag_meanings: dict[str, str] = declared(msg("What a tag counts as"), Subject.TAG, Subject.CATEGORY)


@dataclass(frozen=True, kw_only=True)
class ReportEdits:
    """The edits that are laid over single reports."""

    corrections: dict[str, dict[str, bool]] = declared(msg("Categories"), Subject.REPORT, parts=Subject.CATEGORY)
    in_public: dict[str, bool] = declared(msg("Whether it counts towards a place in the brief"), Subject.REPORT)
    mended: dict[str, dict[str, Any]] = declared(msg("Changes to the report"), Subject.REPORT, parts=Subject.COLUMN)
    """Her value for some of `editing.MENDABLE`, or None for unknown."""
    left_out: dict[str, bool] = declared(msg("Whether it is left out"), Subject.REPORT)


@dataclass(frozen=True, kw_only=True)
class CityEdits:
    """The edits that both the data checks and the places need."""

    city_names: dict[str, list[float]] = declared(msg("Where a city is"), value=Subject.MIDDLE)
    """Keyed by her name for a city that the file does not name."""


@dataclass(frozen=True, kw_only=True)
class CheckEdits(CityEdits):
    """The edits that the data checks heed."""

    placed: dict[str, list[float]] = declared(msg("Where a place is"), Subject.PLACE_NAME)
    """A latitude and a longitude."""
    overruled: dict[str, bool] = declared(msg("Your answer to a data check"), Subject.DOUBT)
    """True if a doubt's reports are right as they stand, False if the fault is real.

    This is also her answer to the doubt's question. A check's name, as a key, answers all of its questions.
    """


@dataclass(frozen=True, kw_only=True)
class PlaceEdits(CityEdits):
    """The edits that name and join places."""

    place_names: dict[str, str] = declared(msg("Name of a place"), Subject.ANCHOR)
    place_joins: dict[str, str] = declared(msg("Which place is part of which"), Subject.ANCHOR, Subject.ANCHOR)
    brief_names: dict[str, str] = declared(msg("Name of a place in the brief"), Subject.CELL)
    """A cell's name is that of the busiest place in it too."""


@dataclass(frozen=True, kw_only=True)
class Edits(CategoryEdits, ReportEdits, CheckEdits, PlaceEdits):
    """The user's own work, apart from the source's tags and any prediction. Each field maps keys to JSON.

    A stage that needs several fields takes one of the base classes, so it cannot read a field that it was not given.
    """

    chat_messages: dict[str, str] = declared(msg("What became of a chat's message"))
    """By its mark, the report that it went into, or "" if skipped. It stays after an erasure, to bar the message."""
    theme_names: dict[str, str] = declared(msg("Name of a theme"), Subject.THEME)
    marks: dict[str, dict[str, str]] = declared(
        msg("Verdict on the model's answer"), Subject.REPORT, parts=Subject.CATEGORY
    )
    """Her verdict on a disagreement: model wrong, tag wrong or unclear."""
    areas: dict[str, str] = declared(msg("Outline of an area"), value=Subject.OUTLINE)
    """Keyed by the name of an area that she drew or loaded."""
    promises: dict[str, dict[str, Any]] = declared(msg("A promise"), value=Subject.PROMISE)
    drives: dict[str, dict[str, Any]] = declared(msg("An outreach drive"), value=Subject.DRIVE)
    cover: dict[str, str] = declared(msg("The brief's cover"))
    """Each brief's title, note, findings and requests, and who she is: see `sharing.choices`."""
    brief_choices: dict[str, Any] = declared(msg("What the brief holds"))
    """By field of `Contents`; also the audience, minimum, logo and language, and the catalogues that she has added."""
    approved_names: dict[str, bool] = declared(msg("Whether the brief may print a name"), Subject.PLACE_NAME)
    public_sources: dict[str, bool] = declared(msg("Whether a source takes only reports from public places"))
    issued: dict[str, dict[str, Any]] = declared(msg("The day on which a brief was handed over"), value=Subject.BRIEF)
    counted_as: dict[str, str] = declared(msg("Counted in a finished brief"), Subject.REPORT)
    """Only format 2 wrote these. They are declared so that erasing a report still erases its token."""

    earlier_answers: dict[str, dict[str, bool]] = declared(msg("Answers taken back"), Subject.REPORT, parts=Subject.OWN)
    """Hashes of what she once mended or corrected, so that an export from that time does not bring it back."""

    @classmethod
    def of(cls, entries: Entries) -> "Edits":
        """Take the fields that this version knows."""
        return cls(**{name: entries[name] for name in EDIT_FIELDS if name in entries})

    def changed(self, field: str, changes: dict[str, Any]) -> "Edits":
        """Give a copy with entries of one field set, or removed where the value is None."""
        merged = getattr(self, field) | changes
        return replace(self, **{field: {key: value for key, value in merged.items() if value is not None}})


EDIT_FIELDS: dict[str, EditField] = {each.name: each.metadata[EditField] for each in fields(Edits)}
"""Every declaration, by its field of `Edits`. The fields' names are stored."""


def field_of(name: str) -> EditField:
    """Give a field's declaration. One that only a later version knows is treated as the user's own words."""
    return EDIT_FIELDS.get(name) or EditField(name.replace("_", " ").capitalize())


def reports_named(entries: Entries) -> set[str]:
    """List the ids of the reports that some edits refer to."""
    keys = (key for name, own in entries.items() if field_of(name).key is Subject.REPORT for key in own)
    values = (each for name, own in entries.items() if field_of(name).value is Subject.REPORT for each in own.values())
    return {*keys, *values}


def renamed(entries: Entries, ids: Mapping[str, str]) -> Entries:
    """Move the edits of reports to their other `ids`, and drop those of reports that have none."""
    moved = {}
    for name, own in entries.items():
        if field_of(name).key is Subject.REPORT:
            own = {ids[key]: value for key, value in own.items() if key in ids}
        if field_of(name).value is Subject.REPORT:
            own = {key: ids[value] for key, value in own.items() if value in ids}
        moved[name] = own
    return moved


def laid_over(under: Entries, over: Entries) -> Entries:
    """Give the entries of `over`, each with whatever other parts `under` has for the same key."""

    def joined(name: str, key: str, value: Any) -> Any:
        return under.get(name, {}).get(key, {}) | value if field_of(name).parts and value is not None else value

    return {name: {key: joined(name, key, value) for key, value in own.items()} for name, own in over.items()}


def written_over(entries: Entries, changes: Entries) -> Entries:
    """Give entries with some set, or removed where the value is None. A field that has none is left out."""
    merged = {name: entries.get(name, {}) | changes.get(name, {}) for name in entries | changes}
    left = {name: {key: value for key, value in own.items() if value is not None} for name, own in merged.items()}
    return {name: own for name, own in left.items() if own}


def differing(entries: Entries, others: Entries) -> Entries:
    """Give the entries that `others` lacks, or has another value for."""
    found = {
        name: {key: value for key, value in own.items() if others.get(name, {}).get(key) != value}
        for name, own in entries.items()
    }
    return {name: own for name, own in found.items() if own}


@dataclass(frozen=True, eq=False)
class Dataset:
    """Named reports as their source has them. Only `editing.apply_edits` and `Tagging` should read `reports`."""

    name: str
    origin: Origin
    """An upload lives in memory only: nothing of it, or derived from it, may reach the disk."""
    reports: pd.DataFrame
    revision: str = ""
    """For a kept dataset, which state of it this is."""

    @cached_property
    def digest(self) -> str:
        """A hash of the reports and their columns."""
        return hashlib.sha256(f"{list(self.reports)}{digest(self.reports)}".encode()).hexdigest()[:32]
