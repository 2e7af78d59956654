"""Turning a file's numbers for its reporters into a kept dataset's, by their hashes and the reports that both have."""

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.people import linked
from safecity.reports.reading.reporters import PARTIAL
from safecity.workspace.updates.holdings import Holdings
from safecity.workspace.updates.reporter_hashes import HASH


class Renumbering:
    """The number in the dataset of each reporter of a file, and of each kept reporter whom the file joins to another.

    `in_file` has a number for each row, and `kept` the present one for each row that matched a report. The file decides
    who is one person, unless it `only_adds` reports: then those whom the dataset holds to be one stay so.
    Reporters who share one of the hashes, `given` by row and `known` by report, are always one person.
    """

    def __init__(
        self,
        holdings: Holdings,
        in_file: "pd.Series[int]",
        kept: "pd.Series[int]",
        given: pd.DataFrame,
        known: pd.DataFrame,
        *,
        only_adds: bool,
    ) -> None:
        by_id = holdings.reports[col.REPORTER].set_axis(pd.Index(holdings.reports[col.ID]))
        these = given[[HASH, PARTIAL]].assign(file=in_file[given.index].array).dropna().drop_duplicates()
        those = known[[HASH, PARTIAL]].assign(kept=known[col.ID].map(by_id)).dropna().drop_duplicates()
        alike = these.merge(those, on=HASH)
        recognised = alike.loc[~(alike[f"{PARTIAL}_x"] & alike[f"{PARTIAL}_y"]), ["file", "kept"]].drop_duplicates()
        # The dataset may know that an address on one row and a phone number on another are one woman's.
        size = int(in_file.fillna(0).to_numpy(int).max(initial=0)) + 1
        person = linked(size, [pd.Series(recognised["kept"].to_numpy(int), recognised["file"].to_numpy(int))])
        people = in_file.dropna().map(pd.Series(person))
        shared = pd.DataFrame({"file": people.reindex(kept.index), "kept": kept}).dropna().value_counts(sort=False)
        by_reports = shared.sort_values(ascending=False, kind="stable").reset_index()[["file", "kept"]]
        by_hashes = recognised.assign(file=person[recognised["file"].to_numpy(int)]).sort_values("kept")
        pairs = pd.concat([by_hashes.astype(int), by_reports.astype(int)])
        heirs = pairs if only_adds else pairs.drop_duplicates("kept")
        becomes = dict(heirs.drop_duplicates("file").to_numpy().tolist())
        # Undoing an update brings earlier numbers back, so those are taken too.
        used = pd.concat(
            each.reindex(columns=[col.REPORTER])
            for each in (holdings.reports, *(past.reports for past in holdings.past))
        )
        first_free = int(used[col.REPORTER].fillna(0).to_numpy(int).max(initial=0)) + 1
        others = [each for each in people.unique().tolist() if each not in becomes]
        becomes |= {each: fresh for fresh, each in enumerate(others, first_free)}
        self._of_file = {number: becomes[person[number]] for number in in_file.dropna().unique().tolist()}
        self._of_kept = {old: becomes[each] for each, old in heirs.to_numpy().tolist()}

    def of_file(self, numbers: "pd.Series[int]") -> "pd.Series[int]":
        """Give the dataset's numbers for some of the file's."""
        return numbers.map(self._of_file).astype(numbers.dtype)

    def of_kept(self, numbers: "pd.Series[int]") -> "pd.Series[int]":
        """Give what some of the dataset's numbers become."""
        return numbers.map(self._of_kept).astype(numbers.dtype).fillna(numbers)
