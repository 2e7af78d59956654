"""Reading a file in two passes: the first learns about whole columns, and the second makes the reports."""

import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading.account import Account, Cause, RowNote
from safecity.reports.reading.fields import finished, points_of, written_fields
from safecity.reports.reading.first_pass import FileFacts
from safecity.reports.reading.formats.opening import open_sheets
from safecity.reports.reading.formats.sheets import choose_sheet
from safecity.reports.reading.identity import Identifier
from safecity.reports.reading.notes import notes_on
from safecity.reports.reading.options import Layout, ReadOptions
from safecity.reports.reading.questions import Question
from safecity.reports.reading.reporters import Reporters
from safecity.reports.reading.roles.layout import settle_layout
from safecity.reports.reading.roles.uses import ColumnUse, column_uses
from safecity.reports.reading.row_causes import causes_of
from safecity.reports.reading.source_tags import source_tags, tag_answers
from safecity.reports.reading.values.cells import each, yes_or_no
from safecity.reports.reading.values.zones import check_zone, made_local, prevailing_zone, zones_at
from safecity.reports.table import new_table


@dataclass(frozen=True, eq=False)
class Reading:
    """A file's reports, how they were read, and what became of its other rows."""

    reports: pd.DataFrame
    layout: Layout
    account: Account
    corrections: dict[str, dict[str, bool]]
    """Those in an export of our own, as `Edits.corrections` has them."""
    columns: list[ColumnUse]
    questions: list[Question]
    """What is in doubt. The reports were read under the answers given, or else the likely ones."""
    options: ReadOptions
    """The user's, with those answers added. Under them the file raises no question."""
    reporters: Reporters


def read_file(source: Path | bytes, name: str, options: ReadOptions | None = None) -> Reading:
    """Read a path, or an upload's bytes without touching the disk. Raises the first `Question` that stops."""
    reader = Reader(source, name, options or ReadOptions())
    reader.stop_if_in_doubt()
    return reader.read()


def read_reports(source: str | Path, **options: Any) -> pd.DataFrame:
    """Read a file into the reports table, with a `tag_<name>` column for each of its categories.

    The options are the fields of `ReadOptions`. Raises a `Question` where a count, a place or a person is in doubt,
    and warns of a lesser doubt.
    """
    reading = read_file(Path(source), Path(source).name, ReadOptions(**options))
    for question in reading.questions:
        warnings.warn(f"{question.prompt} Taken to be: {question.likely.label}.", stacklevel=2)
    answers = tag_answers(reading.reports, source_tags(reading.reports))
    return new_table(reading.reports.assign(**{col.tag(name): answers[name] for name in answers.columns}))


class Reader:
    """Reads a file too large to hold at once. Whatever would refuse it is raised here, before the first chunk.

    It goes on past each of its `questions` with the likely answer, unless `answers` has another under its key.
    """

    account: Account
    """What became of every row, once `chunks` has been read to its end."""

    def __init__(self, source: Path | bytes, name: str, options: ReadOptions, answers: Mapping[str, str] = {}) -> None:
        if options.timezone:
            check_zone(options.timezone)
        self._given = self.options = options
        self._answers = answers
        self.questions = list[Question]()
        self._corrections: dict[str, dict[str, bool]] = {}
        sheets = open_sheets(source, name, options.encoding)
        try:
            grid = choose_sheet(sheets, name, options)
        except Question as question:
            self._assume([question])
            grid = choose_sheet(sheets, name, self.options)
        while True:
            layout, questions = settle_layout(grid, self.options)
            if not questions:
                self.facts = FileFacts(grid, layout, self.options)
                if not (questions := list(self.facts.questions())):
                    break
            self._assume(questions)
        order = self.options.date_order or self.facts.dates.likely_order if self.facts.dates.doubtful else None
        self.layout = replace(layout, date_order=order, sheets=tuple(sheet.name for sheet in sheets if sheet.name))

    def _assume(self, questions: list[Question]) -> None:
        before = self.options
        for question in questions:
            self.options = question.answer_in(self._answers).applied_to(self.options)
        if self.options == before:
            raise questions[0]
        self.questions = sorted([*self.questions, *questions], key=lambda question: not question.stops)

    def stop_if_in_doubt(self) -> None:
        """Raise the first question on which a count, a place or a person hangs."""
        if self.questions and self.questions[0].stops:
            raise self.questions[0]

    @cached_property
    def columns(self) -> list[ColumnUse]:
        """What became of each column, and why."""
        return column_uses(self.facts.grid, self.layout, self._given, self.questions)

    def read(self) -> Reading:
        """Read the whole file into memory."""
        reports = pd.concat(self.chunks(), ignore_index=True)
        understood = self.columns, self.questions, self.options, self.facts.reporters
        return Reading(reports, self.layout, self.account, self._corrections, *understood)

    def chunks(self) -> Iterator[pd.DataFrame]:
        """Yield reports tables in the file's order; at least one, though it may be empty."""
        grid, layout, facts = self.facts.grid, self.layout, self.facts
        identifier = Identifier(np.concatenate(facts.source_ids))
        beside = (*layout.made_columns, *layout.tag_columns, *layout.status_columns, *layout.leave_out, *layout.keep)
        beside += layout.story_rivals if self.options.storyless == "leave-out-other-text" else ()
        corrected = col.correction.names(grid.added_by_us)
        entries = []
        withheld = []
        held = []
        read = 0
        moved = 0
        for chunk in grid.chunks([*layout.of(*layout.columns), *beside, *col.correction.each(corrected)]):
            fields = written_fields(chunk, layout, facts)
            # Rows left out are named too, so that approving one does not rename its twin.
            fields[col.ID] = identifier.name(chunk.column(*layout.of("id")), fields)
            fields = finished(made_local(fields, self._zones, facts.dates.padding_in_utc))
            why = causes_of(chunk, fields, layout, self.options, moderated=facts.moderated)
            entries += [
                pd.DataFrame(chunk.skipped, columns=list(RowNote._fields)),
                why[why["cause"] != 0].reset_index(),
            ]
            causes = why["cause"].to_numpy()
            reports = fields.reset_index()
            reports = new_table(reports.filter(list(col.SOURCE.dtypes_for(reports))))
            withheld.append(reports[causes == Cause.WITHHELD])
            held.append(reports[causes == Cause.HELD])
            is_read = causes & (Cause.LEFT_OUT | Cause.UNREADABLE) == 0
            read += int(is_read.sum())
            moved += int((is_read & fields["utc"] & fields[col.TIME].notna()).sum())
            for category in corrected:
                answers = each(chunk.column(col.correction(category)), yes_or_no, "boolean")[is_read].dropna()
                for report, answer in zip(fields[col.ID][answers.index], answers, strict=True):
                    self._corrections.setdefault(report, {})[category] = bool(answer)
            yield reports[is_read].reset_index(drop=True)
        notes = tuple(notes_on(layout, facts, moved, self._zone if moved else ""))
        unread = pd.concat(entries).astype({"line": "int64", "cause": "int64", "detail": "str"})
        set_aside = (pd.concat(tables, ignore_index=True) for tables in (withheld, held))
        self.account = Account(facts.rows, read, unread.sort_values("line", ignore_index=True), notes, *set_aside)

    def _zones(self, in_utc: pd.DataFrame) -> "pd.Series[str]":
        return pd.Series(self._zone, in_utc.index, dtype="str") if self._zone else zones_at(in_utc)

    @cached_property
    def _zone(self) -> str:
        """The one time zone of the whole file, if it has one. Only a file with UTC clocks pays for this pass."""
        chunks = self.facts.grid.chunks(self.layout.of("latitude", "longitude", "point"))
        zones = (zone for chunk in chunks for zone in zones_at(points_of(chunk, self.layout)) if zone)
        return self.options.timezone or prevailing_zone(Counter(zones))
