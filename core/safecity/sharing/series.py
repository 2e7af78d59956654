"""The briefs that were issued from a dataset, against which the gate checks every new figure.

A brief remembers whom each of its counts counted. It knows a report by a token, so that erasing the report cuts the
link to it while the counts that are out can still be reckoned with.
"""

import hashlib
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from safecity.reports import columns as col
from safecity.reports.table import text_keys

Changes = dict[str, dict[str, Any]]
"""Entries to set, by field of `Edits`."""


@dataclass(frozen=True)
class Issued:
    """One brief that was handed over, as `Edits.issued` holds it."""

    day: str
    title: str
    last_report: str
    """The date of the latest report that it covered, or "". Dates are in ISO form."""
    tokens: list[str] = field(repr=False)
    counted: str = field(repr=False)
    """A bit for each count and token, packed."""
    page: str = field(repr=False)

    @property
    def html(self) -> str:
        """The brief as it was printed."""
        return _unpacked(self.page).decode()

    def sets(self) -> NDArray[np.uint8]:
        """Give a 0/1 row for each of its counts, over its tokens."""
        rows = np.frombuffer(_unpacked(self.counted), np.uint8).reshape(-1, -(-len(self.tokens) // 8))
        return np.unpackbits(rows, axis=1, count=len(self.tokens))


@dataclass(frozen=True, eq=False)
class Series:
    """All that was issued from one dataset."""

    issued: Mapping[str, Issued] = field(default_factory=dict)
    """By key, oldest first."""
    counted_as: Mapping[str, str] = field(default_factory=dict)
    """Report id -> its token, which stays the same when the report is changed."""

    @classmethod
    def of(cls, issued: Mapping[str, Mapping[str, Any]], counted_as: Mapping[str, str]) -> "Series":
        """Read the two fields of `Edits`."""
        briefs = {key: Issued(**stored) for key, stored in issued.items()}
        return cls(dict(sorted(briefs.items(), key=lambda pair: pair[1].day)), counted_as)

    def tokens(self, reports: pd.DataFrame) -> "pd.Series[str]":
        """Give each report's token. A new one is made of what the report says, so a colleague's copy gets the same."""
        tokens = reports[col.ID].map(self.counted_as).astype("str")
        new = reports[tokens.isna()]
        said = zip(text_keys(new[col.TEXT]), *(new[name] for name in _TELLS_APART), strict=True)
        made = [hashlib.blake2b("|".join(map(str, each)).encode(), digest_size=8).hexdigest() for each in said]
        return tokens.fillna(pd.Series(made, new.index, "str"))

    def overlapping(self, rows: pd.DataFrame) -> list[Issued]:
        """List the briefs that counted any of some reports."""
        tokens = set(self.tokens(rows)) if self.issued else set()
        return [brief for brief in self.issued.values() if not tokens.isdisjoint(brief.tokens)]

    def earlier_counts(
        self, reports: pd.DataFrame, people: "pd.Series[int]", rows: pd.DataFrame
    ) -> tuple[NDArray[np.intp], sparse.csr_array]:
        """Number the people of `rows` from 0, and give the counts that bear on theirs, as 0/1 rows over people.

        `people` are those of all the dataset's `reports`. Whoever has since gone is numbered after the others.
        """
        numbers, known = pd.factorize(people[rows.index])
        numbered = {person: number for number, person in enumerate(known.tolist())}
        person_of = dict(zip(self.tokens(reports), people.tolist(), strict=True)) if self.issued else {}
        waiting = [(brief, [person_of.get(token, token) for token in brief.tokens]) for brief in self.issued.values()]
        linked: list[tuple[Issued, list[int]]] = []
        # A brief that shares nobody with these reports can still be subtracted from one that does.
        while found := next((each for each in waiting if not numbered.keys().isdisjoint(each[1])), None):
            waiting.remove(found)
            linked.append((found[0], [numbered.setdefault(person, len(numbered)) for person in found[1]]))
        blocks = [sparse.csr_array((0, len(numbered)), dtype=bool)]
        for brief, own in linked:
            whose = sparse.csr_array((np.ones(len(own)), (range(len(own)), own)), (len(own), len(numbered)))
            blocks.append(sparse.csr_array(brief.sets()) @ whose > 0)
        return numbers, sparse.vstack(blocks, format="csr")

    def issuing(
        self, key: str, title: str, html: str, rows: pd.DataFrame, counted: Sequence[NDArray[np.bool_]], today: date
    ) -> Changes:
        """Give the edits that record a brief, whose counts are of these sets of its `rows`."""
        tokens, last = self.tokens(rows), rows[col.DATE].max()
        bits = _packed(np.packbits(np.array(counted, bool), axis=1).tobytes())
        brief = Issued(
            f"{today}", title, "" if pd.isna(last) else f"{last:%F}", list(tokens), bits, _packed(html.encode())
        )
        new = {
            report: token for report, token in zip(rows[col.ID], tokens, strict=True) if report not in self.counted_as
        }
        return {"counted_as": new, "issued": {key: asdict(brief)}}


_TELLS_APART = (col.DAY, col.TIME, col.LATITUDE, col.LONGITUDE, col.PLACE)


def month_after(briefs: Sequence[Issued]) -> date | None:
    """Give the first month that lies after every report that some briefs counted; None if none was dated."""
    last = max((brief.last_report for brief in briefs), default="")
    return (pd.Period(last, "M") + 1).start_time.date() if last else None


def _packed(content: bytes) -> str:
    return b64encode(zlib.compress(content)).decode()


def _unpacked(stored: str) -> bytes:
    return zlib.decompress(b64decode(stored))
