"""Asking the gate for a brief's counts, and remembering what it let through and what it refused."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.reports import columns as col
from safecity.reports.sources import MODEL
from safecity.sharing.gate import Gate, Members
from safecity.sharing.summary import MANY, MOST, NONE, SOME, Amount, Figure, Table

Flags = NDArray[np.bool_]


class Figures:
    """Counts of some reports. Each person counts once in each, so that nobody meets the minimum alone."""

    def __init__(self, rows: pd.DataFrame, people: NDArray[np.intp], gate: Gate) -> None:
        """`people` numbers each row's person, as the gate knows them."""
        self.rows, self.minimum = rows, gate.minimum
        self.everyone = np.ones(len(rows), bool)
        self.at: dict[str, Flags] = {}
        """The reports of each place that is shown."""
        self.given: list[Figure] = []
        self.refused: list[Figure] = []
        self.counted: list[Flags] = []
        """The reports behind each count that was given."""
        self._people, self._gate = people, gate

    def _people_among(self, members: Members) -> Flags:
        return np.bincount(self._people[np.asarray(members, bool)], minlength=self._gate.size) > 0

    def _predicted(self, source_column: str) -> Flags:
        return np.asarray(self.rows[source_column].array == MODEL, bool)

    def size(self, members: Members) -> int:
        """Count the people behind some of the reports, for a decision and never for print."""
        return int(self._people_among(members).sum())

    def ask(self, table: Table, members: Members, instead: str = "", **traits: Any) -> Amount | None:
        """Record a figure, and give its amount. `instead` is a word that stands in for a refused count."""
        members, size = np.asarray(members, bool), self.size(members)
        answers = [col.by(traits[name]) for name in ("category", "aspect") if name in traits and table != "columns"]
        traits["predicted"] = any(self._predicted(name)[members].any() for name in answers if name in self.rows)
        # What is true of a whole place would be known of anyone who is known to have reported there.
        whole_place = traits.get("place") in self.at and size == self.size(self.at[traits["place"]])
        count = None if whole_place else self._gate.count(self._people_among(members))
        if count:
            self.counted.append(members)
        elif size:
            self.refused.append(Figure(table, size, **traits))
        if amount := count or instead or None:
            self.given.append(Figure(table, amount, **traits))
        return amount

    def most(self, part: Members, whole: Flags) -> str:
        """Give the word for a part that is refused because under the minimum of the whole is left."""
        people = self.size(whole)
        return MOST if people >= 2 * self.minimum and people - self.size(whole & part) < self.minimum else ""

    def most_at(self, key: str, members: Flags, listed: list[str]) -> str:
        """Give `most` within a place. With few of `members` elsewhere, their total would close the gap it leaves."""
        elsewhere = members & ~np.any([self.at[each] for each in listed], axis=0)
        return self.most(members, self.at[key]) if self.size(elsewhere) >= self.minimum else ""

    def many(self, members: Members) -> str:
        """Give the word for a group that is far from small, which says no more of it than that."""
        return MANY if self.size(members) >= 2 * self.minimum else ""

    def share(self, members: Members, value: str) -> None:
        """Record a figure that the method cannot do without."""
        size, half = self.size(members), self.size(self.everyone) / 2
        self.ask("method", members, MOST if size > half >= self.minimum else SOME if size else NONE, value=value)

    def tally(self, table: Table, trait: str, groups: dict[str, Any], limit: int | None = None, **traits: str) -> None:
        """Ask for each group's count, largest first. A large one is named even so, or a lesser would seem to lead."""
        for name in self.largest_first(groups)[:limit]:
            word = self.most(groups[name], self.everyone) or self.many(groups[name])
            self.ask(table, groups[name], word, **{trait: name}, **traits)

    def largest_first(self, groups: dict[str, Any]) -> list[str]:
        """Sort the names of some groups of the reports."""
        return sorted(groups, key=lambda name: (-self.size(groups[name]), name))
