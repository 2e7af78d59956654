"""Doubts: what the data checks found, and how the user has ruled on each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from safecity.reports.quality.rules import Certainty, CheckRule


class CheckName(StrEnum):
    """The name of each check. It opens its doubts' keys, which users store, so its spelling is fixed."""

    COPIES = "copies"
    INCIDENT = "one-incident"
    SWAPPED = "swapped-coordinates"
    FALLBACK = "fallback-point"
    CENTRE = "centre"
    STRAY = "stray-point"
    BORROWED = "borrowed-place"
    CITY_NAMES = "city-names"
    IMPOSSIBLE_DATES = "impossible-dates"
    BULK_STAMP = "bulk-timestamp"
    TYPING_RUN = "typing-run"
    MIDNIGHT = "midnight"
    CAMPAIGN = "campaign-day"
    STORY_CLOCKS = "clocks"
    LOST_PM = "lost-pm"


FALSE_POINTS = (CheckName.FALLBACK, CheckName.CENTRE, CheckName.STRAY)
"""The checks that take reports off a shared point."""
ABOUT_HOURS = (
    CheckName.BULK_STAMP,
    CheckName.TYPING_RUN,
    CheckName.MIDNIGHT,
    CheckName.STORY_CLOCKS,
    CheckName.LOST_PM,
)
"""The checks whose questions bear on hours."""


class Suspicion(NamedTuple):
    """Some rows that a check suspects. `Inspection` adds the user's ruling, which makes it a `Doubt`."""

    subject: str
    """The point, day or city that it is about."""
    rows: "pd.Index[int]"
    rule: CheckRule
    facts: Mapping[str, Any] = {}
    minor: bool = False
    other_rules: tuple[CheckRule, ...] = ()


def gathered(subject: str, found: Mapping[CheckRule, "pd.Index[int]"], **facts: Any) -> Suspicion:
    """Put together the rows of several rules, which all prove or all ask. The rule that found the most leads."""
    rule, *others = sorted(found, key=lambda each: -len(found[each]))
    rows = pd.Index(np.unique(np.concatenate([each.to_numpy(int) for each in found.values()])))
    return Suspicion(subject, rows, rule, facts, other_rules=tuple(each for each in others if len(found[each])))


@dataclass(frozen=True, eq=False)
class Doubt:
    """Some reports that a check suspects of one fault. `wording` puts it into sentences."""

    key: str
    """Stays the same when more rows are added, so that the user's ruling is kept."""
    check: CheckName
    rows: "pd.Index[Any]"
    facts: Mapping[str, Any]
    """The evidence, as JSON can hold it, but for a `day`. It may hold text from the file."""
    rules: tuple[CheckRule, ...]
    """The rule that fired, and after it any others that found some of the rows."""
    ruling: bool | None = None
    """The user's word: True that the reports are right, False that the fault is real."""
    minor: bool = False
    """Whether little depends on the answer. Such a question is shown only beside the reports themselves."""

    @property
    def proven(self) -> bool:
        """Whether a second, independent sign in the file shows the fault. If not, the doubt is a question."""
        return self.rules[0].proves

    @property
    def likely_ruling(self) -> bool:
        """The likely answer, True if the reports seem right. It decides nothing until the user confirms it."""
        return self.rules[0].certainty == Certainty.LIKELY_RIGHT

    @property
    def overruled(self) -> bool:
        """Whether the user has said that the reports are right."""
        return self.ruling is True

    @property
    def upheld(self) -> bool:
        """Whether the fault is acted on, by the user's word or else by the file's proof."""
        return self.proven if self.ruling is None else not self.ruling

    @property
    def is_open(self) -> bool:
        """Whether it is a question that the user has yet to answer."""
        return not self.proven and self.ruling is None


def rows_of(doubts: Iterable[Doubt]) -> "pd.Index[Any]":
    """Gather the rows of several doubts."""
    return pd.Index(np.concatenate([np.empty(0, int), *(doubt.rows for doubt in doubts)]))


def open_questions(
    doubts: Iterable[Doubt],
    checks: Iterable[CheckName] = CheckName,
    among: "pd.Index[Any] | None" = None,
    *,
    minor_too: bool = False,
) -> list[Doubt]:
    """List the unanswered questions of some checks that concern the reports `among`, those that concern most first."""
    wanted = set(checks)
    sizes = {
        doubt: len(doubt.rows) if among is None else int(doubt.rows.isin(among).sum())
        for doubt in doubts
        if doubt.is_open and doubt.check in wanted and (minor_too or not doubt.minor)
    }
    return sorted(filter(sizes.__getitem__, sizes), key=lambda doubt: -sizes[doubt])


def grouped(questions: Iterable[Doubt]) -> list[list[Doubt]]:
    """Put the questions of one check together, in the order of their first. All shared pins count as one check."""
    groups: dict[CheckName, list[Doubt]] = {}
    for each in questions:
        groups.setdefault(CheckName.CENTRE if each.check in FALSE_POINTS else each.check, []).append(each)
    return list(groups.values())
