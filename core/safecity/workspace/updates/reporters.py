"""Turning a file's numbers for its reporters into a kept dataset's. Only the reports that both have can link them."""

import pandas as pd

from safecity.reports import columns as col
from safecity.workspace.updates.holdings import Holdings


class Renumbering:
    """The number in the dataset of each reporter of a file, and of each kept reporter whom the file joins to another.

    `in_file` has a number for each row, and `kept` the present one for each row that matched a report. The file decides
    who is one person, unless it `only_adds` reports: then those whom the dataset holds to be one stay so.
    """

    def __init__(
        self, holdings: Holdings, in_file: "pd.Series[int]", kept: "pd.Series[int]", *, only_adds: bool
    ) -> None:
        pairs = pd.DataFrame({"file": in_file[kept.index], "kept": kept}).dropna()
        commonest_first = pairs.value_counts(sort=False).sort_values(ascending=False, kind="stable").reset_index()
        heirs = commonest_first if only_adds else commonest_first.drop_duplicates("kept")
        known = dict(heirs.drop_duplicates("file")[["file", "kept"]].to_numpy(int).tolist())
        # Undoing an update brings earlier numbers back, so those are taken too.
        used = pd.concat(
            each.reindex(columns=[col.REPORTER])
            for each in (holdings.reports, *(past.reports for past in holdings.past))
        )
        first_free = int(used[col.REPORTER].fillna(0).to_numpy(int).max(initial=0)) + 1
        others = [number for number in in_file.dropna().unique().tolist() if number not in known]
        self._of_file = known | {number: fresh for fresh, number in enumerate(others, first_free)}
        self._of_kept = {old: known[number] for number, old in heirs[["file", "kept"]].to_numpy(int).tolist()}

    def of_file(self, numbers: "pd.Series[int]") -> "pd.Series[int]":
        """Give the dataset's numbers for some of the file's."""
        return numbers.map(self._of_file).astype(numbers.dtype)

    def of_kept(self, numbers: "pd.Series[int]") -> "pd.Series[int]":
        """Give what some of the dataset's numbers become."""
        return numbers.map(self._of_kept).astype(numbers.dtype).fillna(numbers)
