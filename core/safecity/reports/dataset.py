"""A dataset: reports as they were read, and what the user has said about them since."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal

import pandas as pd

from safecity.reports.table import digest

Origin = Literal["sample", "corpus", "upload", "kept"]
Entries = dict[str, dict[str, Any]]
"""Edits as they are stored: kind -> key -> JSON."""
ABOUT_REPORTS = ("corrections", "in_public", "marks", "mended", "left_out", "counted_as")
"""The kinds of edit whose keys are report ids. They follow their report, and are erased with it."""


@dataclass(frozen=True)
class Edits:
    """The user's own work, apart from the source's tags and any prediction. Every value is JSON."""

    corrections: dict[str, dict[str, bool]] = field(default_factory=dict)
    """Report id -> category -> yes or no."""
    placed: dict[str, list[float]] = field(default_factory=dict)
    """Place name -> [latitude, longitude]."""
    overruled: dict[str, bool] = field(default_factory=dict)
    """Key of a data check's finding -> True if its reports are right as they stand, False if the fault is real.

    This is also her answer to the finding's question. A check's name, as a key, answers all of its questions.
    """
    theme_names: dict[str, str] = field(default_factory=dict)
    """Theme key -> her name for it."""
    city_names: dict[str, list[float]] = field(default_factory=dict)
    """Her name for a city that the file does not name -> [latitude, longitude]."""
    brief_names: dict[str, str] = field(default_factory=dict)
    """A cell of the brief's grid, or a city listed there -> her name for it, and for the busiest place in that cell."""
    place_names: dict[str, str] = field(default_factory=dict)
    """A place's anchor -> her name for it."""
    place_joins: dict[str, str] = field(default_factory=dict)
    """A place's anchor -> the anchor of the place that it is part of."""
    areas: dict[str, str] = field(default_factory=dict)
    """Name of an area that she drew or loaded -> its outline, as `Area.stored`."""
    promises: dict[str, dict[str, Any]] = field(default_factory=dict)
    """A random key -> what somebody promised her, as `Promise.stored`."""
    drives: dict[str, dict[str, Any]] = field(default_factory=dict)
    """A random key -> one of her outreach drives, as `Drive.stored`."""
    cover: dict[str, str] = field(default_factory=dict)
    """Each brief's title, note and requests, and the organisation's name: see `Cover.entries`."""
    brief_choices: dict[str, Any] = field(default_factory=dict)
    """What her briefs hold, by field of `Contents`; their language; and the catalogues that she has added."""
    approved_names: dict[str, bool] = field(default_factory=dict)
    """A name that reporters typed -> whether a brief may print it."""
    public_sources: dict[str, bool] = field(default_factory=dict)
    """A source's key -> True, for one that takes only reports from public places."""
    issued: dict[str, dict[str, Any]] = field(default_factory=dict)
    """A brief's key -> what was handed over, as `Issued`."""
    counted_as: dict[str, str] = field(default_factory=dict)
    """Report id -> the token by which the issued briefs know it."""
    in_public: dict[str, bool] = field(default_factory=dict)
    """Report id -> whether, on reading it, she found that it may count towards a place in the brief."""
    marks: dict[str, dict[str, str]] = field(default_factory=dict)
    """Report id -> category -> her verdict on a disagreement: model wrong, tag wrong or unclear."""
    mended: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Report id -> one of `editing.MENDABLE` -> her value for it, or None for unknown."""
    left_out: dict[str, bool] = field(default_factory=dict)
    """Report id -> True, for one that is to count nowhere."""
    category_names: dict[str, str] = field(default_factory=dict)
    """Category -> her label for it. This also declares a category that no tag stands for."""
    category_joins: dict[str, str] = field(default_factory=dict)
    """Category -> the category that it is merged into."""
    hidden_categories: dict[str, bool] = field(default_factory=dict)
    """Category -> True, for one that is to be shown nowhere."""
    searches: dict[str, str] = field(default_factory=dict)
    """Category -> the search by words that finds its stories."""
    tag_meanings: dict[str, str] = field(default_factory=dict)
    """A tag's key -> the category that it counts as, in place of the one that it was understood as."""

    @classmethod
    def of(cls, entries: Entries) -> "Edits":
        """Take the kinds of edit that this version knows."""
        return cls(**{each.name: entries[each.name] for each in fields(cls) if each.name in entries})

    def changed(self, kind: str, changes: dict[str, Any]) -> "Edits":
        """Give a copy with entries of one field set, or removed where the value is None."""
        merged = getattr(self, kind) | changes
        return replace(self, **{kind: {key: value for key, value in merged.items() if value is not None}})


def renamed(entries: Entries, ids: Mapping[str, str]) -> Entries:
    """Move the edits of reports to their other `ids`, and drop those of reports that have none."""
    return {
        kind: {ids[key]: value for key, value in own.items() if key in ids} if kind in ABOUT_REPORTS else own
        for kind, own in entries.items()
    }


def laid_over(under: Entries, over: Entries) -> Entries:
    """Give the entries of `over`, each with whatever else `under` says of the same report."""

    def joined(kind: str, key: str, value: Any) -> Any:
        return under.get(kind, {}).get(key, {}) | value if kind in ABOUT_REPORTS and isinstance(value, dict) else value

    return {kind: {key: joined(kind, key, value) for key, value in own.items()} for kind, own in over.items()}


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
        """Identify the reports and their columns."""
        return hashlib.sha256(f"{list(self.reports)}{digest(self.reports)}".encode()).hexdigest()[:32]
