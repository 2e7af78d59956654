"""What an update would do, worked out in full before anything is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.phrases import unused_name
from safecity.reports import columns as col
from safecity.reports.dataset import Edits, Entries
from safecity.reports.reading.platforms.recognition import recognise
from safecity.reports.table import new_table
from safecity.reports.tag_continuity import own_words_for_forms
from safecity.workspace.updates import trace
from safecity.workspace.updates.holdings import FATE, FORMER, UPDATE, Fate, Holdings
from safecity.workspace.updates.incoming import SEEN, Incoming, Status, differences, is_filled, is_seen
from safecity.workspace.updates.matching import Matching, match
from safecity.workspace.updates.own_exports import as_the_source_has_it, is_own_export
from safecity.workspace.updates.renumbering import Renumbering
from safecity.workspace.updates.reporter_hashes import with_hashes
from safecity.workspace.updates.withdrawn_copies import CopyAnswer, StayingCopies, staying_copies

ANOTHER = ""
"""The answer that a row is none of the reports that it resembles."""
MOST_LOST = 0.1
"""The share of a dataset that an update may blank or withdraw while nobody is looking."""
_FORM_SERVERS = ("KoboToolbox", "ODK Central")
"""These number their submissions themselves, for good."""
_TELLING = {trace.STORY: col.TEXT, trace.PLACE: col.PLACE, trace.POINT: col.LATITUDE}
"""The parts of a trace for what can give a person away, each with a column that it is made from."""


@dataclass(frozen=True, eq=False)
class Plan:
    """A file set against a kept dataset. Its tables are indexed by the rows of `incoming.rows`."""

    holdings: Holdings
    incoming: Incoming
    matching: Matching
    edits: Entries
    """The dataset's own."""
    answers: Mapping[int, str] = field(default_factory=dict)
    """For rows among the `questions`: the id of the report that it is, or `ANOTHER`."""
    copy_answers: Mapping[str, CopyAnswer] = field(default_factory=dict)
    """For some of the `copies`: what she wants done with them."""
    only_adds: bool = False
    """Whether the kept reports will stay as they are, as in a merge."""
    takes_older: bool = False
    """Whether the user wants the rows that are `turning_back` too."""
    is_own: bool = False
    """Whether the file is one that this program exported."""

    @classmethod
    def of(cls, holdings: Holdings, incoming: Incoming, edits: Entries | None = None) -> "Plan":
        """Match a file to a dataset that has these `edits`, with no question answered yet."""
        edits = edits or {}
        if is_own := is_own_export(incoming, holdings, edits):
            incoming = as_the_source_has_it(incoming, holdings, edits)
        trust_ids = recognise(incoming.reading.get("headers", ())).name in _FORM_SERVERS
        matching = match(holdings, incoming.rows, incoming.source_ids, trust_ids=trust_ids)
        return cls(holdings, incoming, matching, edits, is_own=is_own)

    @cached_property
    def _returning(self) -> pd.DataFrame:
        """The rows that show a report which is withdrawn, or which is pending and not said to be approved."""
        same = self.matching.same
        pending = same[FATE].eq(Fate.PENDING) | same[col.ID].isin(self.holdings.held)
        gone = same[FATE].eq(Fate.WITHDRAWN) | (pending & (self.incoming.withdrawn is None))
        gone |= same[FATE].eq(Fate.UNDONE) & self.is_own
        return same[gone & self.incoming.statuses[same.index].eq(Status.SHOWN)]

    @cached_property
    def questions(self) -> dict[int, dict[str, Fate]]:
        """Rows that may be one of some reports, and rows that would bring a withdrawn or pending report back."""
        unclear = {
            row: reports
            for row, reports in self.matching.unclear.items()
            if row < len(self.incoming.reports) or Fate.KEPT in reports.values()
        }
        back = self._returning[:0] if self.is_own else self._returning
        return unclear | {row: {report: Fate(fate)} for row, report, fate in back.itertuples()}

    @property
    def waiting(self) -> list[int]:
        """The rows that are left out until their question is answered."""
        return [row for row in self.questions if row not in self.answers]

    @cached_property
    def identities(self) -> pd.DataFrame:
        """The dataset's `id` of every row that is taken in, with its `FATE`; that is "" for a new report."""
        said = {row: report for row, report in self.answers.items() if report in self.questions.get(row, ())}
        if len(set(said.values())) < len(said):
            raise SafeCityError(msg("Two rows are said to be the same report. Choose only one of them."))
        answered = {col.ID: said, FATE: {row: self.questions[row][report].value for row, report in said.items()}}
        same = self.matching.same.drop(index=self._returning.index)
        unseen = self.incoming.rows[col.ID].drop(index=[*same.index, *said, *self.waiting, *self._passed_over])
        fresh = pd.DataFrame({col.ID: self._unused(unseen), FATE: ""})
        return pd.concat([same, pd.DataFrame(answered, pd.Index(list(said), int)), fresh]).astype("str").sort_index()

    @property
    def _passed_over(self) -> list[int]:
        return [*self.matching.copies, *(self._returning.index if self.is_own else ())]

    def _unused(self, ids: "pd.Series[str]") -> "pd.Series[str]":
        used = pd.concat([self.holdings.reports[col.ID], self.holdings.traces[col.ID]])
        clashing = ids[ids.isin(used)]
        taken = {*used.tolist(), *ids.tolist()} if len(clashing) else set()
        return ids.mask(ids.isin(used), clashing.map(lambda each: unused_name(each, taken, "{}-{}")).astype("str"))

    def rows(self, status: Status | None, *fates: str) -> pd.DataFrame:
        """Give the rows of one status, or of any, that matched one of these fates, under the dataset's ids."""
        chosen = self.identities[self.identities[FATE].isin(fates)]
        chosen = chosen if status is None else chosen[self.incoming.statuses[chosen.index] == status]
        return self.incoming.rows.iloc[chosen.index].assign(**{col.ID: chosen[col.ID]})

    @cached_property
    def new(self) -> pd.DataFrame:
        """The reports to add."""
        new = self.rows(Status.SHOWN, "", Fate.PENDING, Fate.WITHDRAWN, Fate.UNDONE)
        return new.assign(**{col.REPORTER: self._renumbering.of_file(new[col.REPORTER])})

    @property
    def new_in_turn(self) -> pd.DataFrame:
        """The `new` reports as they are kept. Lines give the order of entry, so theirs follow all others."""
        last_line = self.holdings.reports[col.LINE].fillna(0).to_numpy(int).max(initial=0)
        return self.new.assign(**{col.LINE: self.new[col.LINE] + last_line})

    def _kept_with(self, status: Status) -> pd.DataFrame:
        return self.holdings.of_ids(self.rows(status, Fate.KEPT, *FORMER)[col.ID])

    @cached_property
    def before(self) -> pd.DataFrame:
        """The kept reports that the file has too and does not withdraw, before the update."""
        return pd.concat([self._kept_with(Status.SHOWN), self._kept_with(Status.PENDING)])

    @cached_property
    def kept_ids(self) -> dict[str, str]:
        """The dataset's id of each report that it would have, by the id in the file."""
        own = pd.concat([self.before, self.new])[col.ID]
        return dict(zip(self.incoming.rows[col.ID][own.index], own, strict=True))

    @cached_property
    def _as_in_file(self) -> pd.DataFrame:
        return self.incoming.laid_over(self.before, self.incoming.rows.iloc[self.before.index])

    @cached_property
    def after(self) -> pd.DataFrame:
        """The reports of `before`, as the update would leave them."""
        reporters = self._renumbering.of_file(self.incoming.rows[col.REPORTER][self.before.index])
        if not self.incoming.disowns_reporters:
            reporters = reporters.fillna(self._renumbering.of_kept(self.before[col.REPORTER]))
        after = self._as_in_file
        if len(self.turning_back) and not self.takes_older:
            after = pd.concat([after.drop(index=self.turning_back), self.before.loc[self.turning_back]])
            after = new_table(after.loc[self.before.index]).set_axis(self.before.index)
        return after.assign(**{col.REPORTER: reporters})

    @cached_property
    def turning_back(self) -> pd.Index:
        """The reports to which the file would give back a story, a place or a point that an update replaced.

        A cell that was only cleared may be filled again for as long as that update can be undone.
        """
        traces = self.holdings.traces_by_fate(Fate.SUPERSEDED)
        kept = self.before[self.before[col.ID].isin(traces[col.ID])]
        given = self._as_in_file.loc[kept.index]
        now, newer = (self.holdings.traces_for(each, Fate.KEPT) for each in (kept, given))
        is_final = ~traces[UPDATE].isin([each.update for each in self.holdings.past if each.update])
        found = pd.Series(False, kept.index)
        for part, name in _TELLING.items():
            ever, finally_ = (trace.are_among(newer, each, [col.ID, part]) for each in (traces, traces[is_final]))
            found |= newer[part].ne(now[part]) & is_filled(given[name]) & ever & (is_filled(kept[name]) | finally_)
        return kept.index[found]

    @cached_property
    def _renumbering(self) -> Renumbering:
        numbers = self.incoming.rows[col.REPORTER], self.before[col.REPORTER]
        return Renumbering(self.holdings, *numbers, self._hashes_given, self._hashes_staying, only_adds=self.only_adds)

    @cached_property
    def _hashes_given(self) -> pd.DataFrame:
        return self.incoming.hashes_by_row(self.holdings.reporter_hashes)

    @cached_property
    def _hashes_staying(self) -> pd.DataFrame:
        """The kept hashes, but for those of reports whose reporter the file gives anew, or disowns."""
        kept = self.holdings.reporter_hashes
        ids = self.before[col.ID]
        replaced = ids if self.incoming.disowns_reporters else ids[ids.index.isin(self._hashes_given.index)]
        return kept if self.only_adds else kept[~kept[col.ID].isin(replaced)]

    @cached_property
    def reporter_hashes(self) -> pd.DataFrame:
        """The dataset's hashes as they would be."""
        return with_hashes(self._hashes_staying, self._hashes_given, pd.concat([self.before, self.new])[col.ID])

    @property
    def unrecognisable(self) -> pd.DataFrame:
        """The reports that the file lacks, whose reporter has a number but no hash, and so could be counted anew."""
        absent = self.absent[self.absent[col.REPORTER].notna()]
        return absent[~absent[col.ID].isin(self.holdings.reporter_hashes[col.ID])]

    @cached_property
    def copies(self) -> dict[str, StayingCopies]:
        """The copies that the file does not withdraw with a report, by that report's id."""
        if self.withdrawn.empty:
            return {}
        reports = self.holdings.with_reports(self.new_in_turn).reports
        if self.incoming.source_ids.eq("").all():
            # Without ids, copies are matched in any order, and only the file's own tells which of them came first.
            lines = self.incoming.rows[col.LINE][self.identities.index].set_axis(pd.Index(self.identities[col.ID]))
            reports = reports.assign(**{col.LINE: reports[col.ID].map(lines).fillna(0).astype(lines.dtype)})
        found = staying_copies(reports, Edits.of(self.edits), self.withdrawn[col.ID].tolist())
        return {key: each._replace(answer=self.copy_answers.get(key, each.answer)) for key, each in found.items()}

    def copies_to(self, answer: CopyAnswer) -> list[str]:
        """Give the ids of the `copies` that have one answer."""
        return [report for each in self.copies.values() if each.answer == answer for report in each.ids]

    @cached_property
    def all_withdrawn(self) -> pd.DataFrame:
        """The `withdrawn` reports, and the copies that she withdraws with them."""
        candidates = pd.concat([self.holdings.reports, self.new], ignore_index=True)
        return candidates[candidates[col.ID].isin([*self.withdrawn[col.ID], *self.copies_to(CopyAnswer.WITHDRAW)])]

    @cached_property
    def joined(self) -> pd.DataFrame:
        """The reports that the file lacks, but whose reporter it merges with another, with their new numbers."""
        reports = self.holdings.reports[~self.holdings.reports[col.ID].isin(self.before[col.ID])]
        numbers = self._renumbering.of_kept(reports[col.REPORTER])
        return reports.assign(**{col.REPORTER: numbers})[numbers.ne(reports[col.REPORTER]).fillna(False)]

    @cached_property
    def differences(self) -> pd.DataFrame:
        """For each report of `before`, which columns would differ. A tag that only gets its words back does not."""
        differs = differences(self.before, self.after)
        before, after = (each[differs[col.TAGS]] for each in (self.before, self.after))
        if len(before) and (forms := own_words_for_forms(self.before, self.after)):
            differs.loc[before.index, col.TAGS] = [
                set(had.split("|")) != {forms.get(tag, tag) for tag in has.split("|")}
                for had, has in zip(before[col.TAGS], after[col.TAGS], strict=True)
            ]
        return differs

    @cached_property
    def changed(self) -> pd.Index:
        """The rows of `before` in which she would see a change."""
        return self.before.index[is_seen(self.differences)]

    @cached_property
    def cleared(self) -> pd.DataFrame:
        """For each `changed` report, which cells would be emptied."""
        before, after = self.before.loc[self.changed], self.after.loc[self.changed]
        lost = pd.DataFrame(False, self.changed, self.differences.columns)
        for name in (*SEEN, *col.extra.each(col.extra.names(before))):
            # A translation goes whenever its story is changed.
            lost[name] = is_filled(before[name]) & ~is_filled(after[name]) & (name != col.TRANSLATION)
        lost[col.TEXT] |= trace.is_placeholder(after[col.TEXT]) & ~trace.is_placeholder(before[col.TEXT])
        return lost

    @property
    def blanked(self) -> pd.Index:
        """The `changed` reports that would lose their story, or all of some other cell."""
        return self.changed[self.cleared.any(axis="columns")]

    @cached_property
    def withdrawn(self) -> pd.DataFrame:
        """The kept reports that the file withdraws."""
        return self._kept_with(Status.WITHDRAWN)

    @property
    def loses_much(self) -> bool:
        """Whether it would blank or withdraw more than `MOST_LOST` of the dataset."""
        return len(self.blanked) + len(self.withdrawn) > MOST_LOST * len(self.holdings.reports)

    @cached_property
    def held(self) -> pd.DataFrame:
        """The reports, shown so far, that wait for approval again."""
        pending = self._kept_with(Status.PENDING)
        return pending[~pending[col.ID].isin(self.holdings.held)]

    @cached_property
    def released(self) -> pd.DataFrame:
        """The held reports that would be shown again."""
        shown = self._kept_with(Status.SHOWN)
        return shown[shown[col.ID].isin(self.holdings.held)]

    @cached_property
    def barred(self) -> pd.DataFrame:
        """The rows that are passed over because their story has been erased, withdrawn or replaced."""
        rows = sorted({*self.rows(Status.SHOWN, Fate.ERASED).index, *self._passed_over})
        return self.incoming.rows.iloc[[row for row in rows if row < len(self.incoming.reports)]]

    @cached_property
    def absent(self) -> pd.DataFrame:
        """The shown reports that the file lacks. They stay."""
        asked = [report for row in self.waiting for report in self.questions[row]]
        ids = self.holdings.shown[col.ID]
        return self.holdings.shown[~ids.isin(self.identities[col.ID]) & ~ids.isin(asked)]

    @property
    def changes_nothing(self) -> bool:
        """Whether she would see no report added, changed, withdrawn, held or shown again."""
        return self.changed.empty and all(each.empty for each in (self.new, self.withdrawn, self.held, self.released))
