"""Every share of reports is made here, together with the reports that it is out of.

A report that nobody tagged and the model could not read says neither yes nor no, so it is in no base.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.reports import columns as col
from safecity.reports.reading.values.tags import is_vague
from safecity.reports.sources import MODEL, SEARCH, SOURCE, YOU

Flags = NDArray[np.bool_]
_Key = TypeVar("_Key")
_FEW_TAGGED = 0.1
"""Tags on no more than this share of the reports with an answer are strays, and no base for a category."""
_ASKED_OF_ALL = 0.95
"""A choice that this share of the tagged reports answered was on everyone's form, and a blank is no tick."""


class Base(StrEnum):
    """The reports that a share is out of."""

    ALL = "all"
    TAGGED = "tagged"
    """Those that people tagged with anything, even "Other"."""
    ASKED = "asked"
    """Those that people answered this question for, where many tagged reports were never asked it."""
    READ = "read"
    """The stories whose reading by the model counts."""
    TAGGED_OR_READ = "tagged or read"
    STORIES = "stories"
    """Those that have a story, which a search by words can look through."""
    TOLD = "told"
    """Those that give any answer to a question, such as the time of day or one of the file's own columns."""


@dataclass(frozen=True, eq=False)
class Share:
    """Some reports out of a base. Both sets of flags run over the rows that it was made from."""

    members: Flags
    among: Flags
    base: Base

    @classmethod
    def of(cls, members: Any, among: Any, base: Base) -> "Share":
        """Make a share from two sets of flags. A member outside the base does not count."""
        among = _flags(among)
        return cls(_flags(members) & among, among, base)

    @property
    def part(self) -> int:
        """How many reports it counts."""
        return int(self.members.sum())

    @property
    def whole(self) -> int:
        """How many reports it is out of."""
        return int(self.among.sum())

    @property
    def ratio(self) -> float:
        """The part over the whole, or 0 where the base is empty."""
        return self.part / max(self.whole, 1)

    def within(self, some: Any) -> "Share":
        """Give the same share among some of its rows, such as one place's."""
        return Share.of(self.members, self.among & _flags(some), self.base)


def _flags(values: Any) -> Flags:
    return values.to_numpy(bool, na_value=False) if isinstance(values, pd.Series) else np.asarray(values, bool)


def share_of_all(members: Any) -> Share:
    """Make the share of a fact that is known of every report, such as whether it has a point."""
    return Share.of(members, np.ones(len(members), bool), Base.ALL)


def category_shares(rows: pd.DataFrame, categories: Iterable[str]) -> dict[str, Share]:
    """Make each category's share of some of a view's reports.

    Where people tag a category, it is what they tagged out of the tagged reports, and no prediction is in it.
    Otherwise it is out of the stories whose reading counts.
    """
    answered = {name: rows[col.tag(name)].notna().to_numpy() for name in col.has.names(rows)}
    nowhere = np.zeros(len(rows), bool)
    specific = np.any([nowhere, *(flags for name, flags in answered.items() if not is_vague(name))], axis=0)
    from_source = [rows[col.source_tag(name)].notna().to_numpy() for name in answered]
    in_source = np.any([rows[col.TAGS].ne("").to_numpy(), *from_source], axis=0)
    # Whoever ticked only "Other" saw the same boxes as everyone else.
    only_vague = in_source & ~specific

    def share(name: str) -> Share:
        by = rows[col.by(name)].array
        given = {source: np.asarray(by == source) for source in (YOU, SOURCE, SEARCH, MODEL)}
        yes = rows[col.has(name)]
        known = rows[col.has(name)].notna().to_numpy()
        if given[SEARCH].any():
            return Share.of(yes, known, Base.STORIES)
        # Corrections alone are no base: she makes them where the model is most in doubt.
        sourced = rows[col.source_tag(name)].count()
        if (given[MODEL].any() or not known.any()) and sourced <= _FEW_TAGGED * known.sum():
            return Share.of(yes, known, Base.TAGGED_OR_READ if given[SOURCE].any() else Base.READ)
        tagged = in_source | specific | answered[name]
        asked = answered[name] | (only_vague & bool(sourced))
        if asked.sum() >= _ASKED_OF_ALL * tagged.sum():
            return Share.of(rows[col.tag(name)], tagged, Base.TAGGED)
        return Share.of(rows[col.tag(name)], asked, Base.ASKED)

    return {name: share(name) for name in categories}


def category_share(rows: pd.DataFrame, category: str) -> Share:
    """Make one category's share, as `category_shares` does."""
    return category_shares(rows, [category])[category]


def circumstance_share(rows: pd.DataFrame, members: Any, *circumstances: str) -> Share:
    """Make the share of reports that tell of something, out of those in which these circumstances were looked for."""
    sources = [rows[col.by(name)].array for name in circumstances]
    tagged, read = (np.any([np.asarray(by == source) for by in sources], axis=0) for source in (SOURCE, MODEL))
    base = Base.READ if not tagged.any() else Base.TAGGED_OR_READ if read.any() else Base.TAGGED
    return Share.of(members, tagged | read, base)


def answer_share(rows: pd.DataFrame, column: str, *values: str) -> Share:
    """Make the share of reports that have one of some values in a column, out of those where it is not blank."""
    return Share.of(rows[column].isin(values), rows[column].ne(""), Base.TOLD)


def on_one_base(shares: Mapping[_Key, Share]) -> dict[_Key, Share]:
    """Keep the shares that can stand in one sentence: the first, and those that are out of the same reports."""
    first = next(iter(shares.values()), None)
    return {
        key: each
        for key, each in shares.items()
        if first and each.base == first.base and np.array_equal(each.among, first.among)
    }
