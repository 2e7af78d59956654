"""What an update would do, worked out in full before anything is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from safecity.errors import SafeCityError
from safecity.phrases import unused_name
from safecity.reports import columns as col
from safecity.workspace.updates.export import SEEN, Export, differences
from safecity.workspace.updates.holdings import FATE, Fate, Holdings
from safecity.workspace.updates.matching import Matching, match
from safecity.workspace.updates.redactions import has_new_gap, is_placeholder
from safecity.workspace.updates.reporters import Renumbering

ANOTHER = ""
"""The answer that a row is none of the reports that it resembles."""


@dataclass(frozen=True, eq=False)
class Plan:
    """A file set against a kept dataset. Its tables are indexed by the rows of `export.rows`."""

    holdings: Holdings
    export: Export
    matching: Matching
    answers: Mapping[int, str] = field(default_factory=dict)
    """For rows among the `questions`: the id of the report that it is, or `ANOTHER`."""
    only_adds: bool = False
    """Whether the kept reports will stay as they are, as in a merge."""

    @classmethod
    def of(cls, holdings: Holdings, export: Export) -> "Plan":
        """Match a file to a dataset, with no question answered yet."""
        return cls(holdings, export, match(holdings, export.rows, export.source_ids))

    @cached_property
    def questions(self) -> dict[int, dict[str, Fate]]:
        """Rows that may be one of some reports, and rows that would bring a withdrawn report back."""
        gone = [Fate.WITHDRAWN, *[Fate.WITHHELD] * (self.export.withheld is None)]
        same = self.matching.same
        back = same[same[FATE].isin(gone) & self._is_shown(same.index)]
        unclear = {
            row: reports
            for row, reports in self.matching.unclear.items()
            if row < len(self.export.reports) or Fate.KEPT in reports.values()
        }
        return unclear | {row: {report: Fate(fate)} for row, report, fate in back.itertuples()}

    @property
    def waiting(self) -> list[int]:
        """The rows that are left out until their question is answered."""
        return [row for row in self.questions if row not in self.answers]

    @cached_property
    def identities(self) -> pd.DataFrame:
        """The `id` for life of every row that is not waiting, with its `FATE`; "" for one never seen before."""
        said = {row: report for row, report in self.answers.items() if report in self.questions.get(row, ())}
        if len(set(said.values())) < len(said):
            raise SafeCityError("Two rows are said to be the same report; only one of them can be.")
        answered = {col.ID: said, FATE: {row: self.questions[row][report].value for row, report in said.items()}}
        same = self.matching.same.drop(index=list(self.questions), errors="ignore")
        unseen = self.export.rows[col.ID].drop(index=[*same.index, *said, *self.waiting])
        fresh = pd.DataFrame({col.ID: self._unused(unseen), FATE: ""})
        return pd.concat([same, pd.DataFrame(answered, pd.Index(list(said), int)), fresh]).astype("str").sort_index()

    def _unused(self, ids: "pd.Series[str]") -> "pd.Series[str]":
        used = pd.concat([self.holdings.reports[col.ID], self.holdings.traces[col.ID]])
        clashing = ids[ids.isin(used)]
        taken = {*used.tolist(), *ids.tolist()} if len(clashing) else set()
        return ids.mask(ids.isin(used), clashing.map(lambda each: unused_name(each, taken, "{}-{}")).astype("str"))

    def rows(self, *fates: str, shown: bool) -> pd.DataFrame:
        """Give the rows, under their ids for life, that matched one of these fates: the `shown` or the withheld."""
        chosen = self.identities[self.identities[FATE].isin(fates) & (self._is_shown(self.identities.index) == shown)]
        return self.export.rows.iloc[chosen.index].assign(**{col.ID: chosen[col.ID]})

    def _is_shown(self, rows: pd.Index) -> "np.typing.NDArray[np.bool_]":
        return np.asarray(rows < len(self.export.reports))

    @cached_property
    def new(self) -> pd.DataFrame:
        """The reports to add."""
        new = self.rows("", Fate.WITHHELD, Fate.WITHDRAWN, Fate.UNDONE, shown=True)
        return new.assign(**{col.REPORTER: self._renumbering.of_file(new[col.REPORTER])})

    @cached_property
    def before(self) -> pd.DataFrame:
        """The kept reports that the file has too, as they are."""
        return self.kept_as(self.rows(Fate.KEPT, Fate.SUPERSEDED, shown=True)[col.ID])

    @cached_property
    def after(self) -> pd.DataFrame:
        """The same, as they would be."""
        rows = self.export.rows.iloc[self.before.index]
        reporters = self._renumbering.of_file(rows[col.REPORTER])
        if not self.export.disowns_reporters:
            reporters = reporters.fillna(self._renumbering.of_kept(self.before[col.REPORTER]))
        return self.export.laid_over(self.before, rows).assign(**{col.REPORTER: reporters})

    @cached_property
    def _renumbering(self) -> Renumbering:
        in_file, kept = self.export.rows[col.REPORTER], self.before[col.REPORTER]
        return Renumbering(self.holdings, in_file, kept, only_adds=self.only_adds)

    @cached_property
    def joined(self) -> pd.DataFrame:
        """The kept reports that the file lacks, whose reporter it shows to be one with another, as they would be."""
        reports = self.holdings.reports[~self.holdings.reports[col.ID].isin(self.before[col.ID])]
        numbers = self._renumbering.of_kept(reports[col.REPORTER])
        return reports.assign(**{col.REPORTER: numbers})[numbers.ne(reports[col.REPORTER]).fillna(False)]

    @cached_property
    def differences(self) -> pd.DataFrame:
        """For each of those, which columns would differ."""
        return differences(self.before, self.after)

    @cached_property
    def changed(self) -> pd.Index:
        """Those that she would see a change in. A tag that goes from unknown to no is none."""
        seen = self.differences[[*SEEN, *col.extra.each(col.extra.names(self.differences))]]
        return seen.index[seen.any(axis="columns")]

    @cached_property
    def redacted(self) -> pd.Index:
        """Those whose story or its translation has been taken out, whole or in part."""
        return self._taken_out(col.TEXT).union(self._taken_out(col.TRANSLATION, self.after[col.TRANSLATION] != ""))

    def _taken_out(self, column: str, among: "pd.Series[bool] | bool" = True) -> pd.Index:
        before, after = (each.loc[self.differences[column] & among, column] for each in (self.before, self.after))
        gaps = np.array(list(map(has_new_gap, before.tolist(), after.tolist())), bool)
        return before.index[~is_placeholder(before) & (is_placeholder(after) | gaps)]

    @cached_property
    def withdrawn(self) -> pd.DataFrame:
        """The kept reports that moderators no longer let through."""
        ids = self.rows(Fate.KEPT, Fate.SUPERSEDED, Fate.REDACTED, shown=False)[col.ID].drop_duplicates()
        return self.kept_as(ids[ids.isin(self.holdings.reports[col.ID])])

    @cached_property
    def barred(self) -> pd.DataFrame:
        """The rows that would bring an erased or redacted story back, and are passed over."""
        return self.rows(Fate.ERASED, Fate.REDACTED, shown=True)

    @cached_property
    def absent(self) -> pd.DataFrame:
        """The kept reports that the file lacks. They stay."""
        asked = [report for row in self.waiting for report in self.questions[row]]
        ids = self.holdings.reports[col.ID]
        return self.holdings.reports[~ids.isin(self.identities[col.ID]) & ~ids.isin(asked)]

    def kept_as(self, ids: "pd.Series[str]") -> pd.DataFrame:
        """Give the kept reports of some ids, on their index."""
        reports = self.holdings.reports
        return reports.iloc[pd.Index(reports[col.ID]).get_indexer(pd.Index(ids))].set_axis(ids.index)
