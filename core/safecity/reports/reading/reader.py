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
from safecity.reports.reading.account import LEFT_OUT, UNREADABLE, Account, Cause, RowNote
from safecity.reports.reading.fields import WORKING_FIELDS, corrections_of, finished, points_of, written_fields
from safecity.reports.reading.first_pass import learn_facts
from safecity.reports.reading.formats.opening import open_sheets
from safecity.reports.reading.formats.sheets import choose_sheet
from safecity.reports.reading.identity import Identifier
from safecity.reports.reading.notes import notes_on
from safecity.reports.reading.options import Layout, ReadOptions
from safecity.reports.reading.preview import Understood, preview_of
from safecity.reports.reading.questions import Question, SheetQuestion
from safecity.reports.reading.reporters import Reporters
from safecity.reports.reading.roles.layout import settle_layout
from safecity.reports.reading.roles.uses import ColumnUse, column_uses
from safecity.reports.reading.row_causes import causes_of
from safecity.reports.reading.source_tags import source_tags, tag_answers
from safecity.reports.reading.values.zones import check_zone, made_local, prevailing_zone, zones_at
from safecity.reports.table import new_table


@dataclass(frozen=True, eq=False)
class Reading:
    """A file's reports, how they were read, and what became of its other rows."""

    reports: pd.DataFrame
    layout: Layout
    account: Account
    values: dict[str, list[str]]
    """The distinct cells of the first rows under each header, commonest first. Personal columns are not here."""
    corrections: dict[str, dict[str, bool]]
    """Those in an export of our own, as `Edits.corrections` has them."""
    columns: list[ColumnUse]
    questions: list[Question]
    """What is in doubt. The reports were read under the answers given, or else the likely ones."""
    options: ReadOptions
    """The user's, with those answers added. Under them the file raises no question."""
    reporters: Reporters

    @property
    def preview(self) -> list[Understood]:
        """Three reports as they were understood."""
        return preview_of(self.reports)


def read_file(source: Path | bytes, name: str, options: ReadOptions | None = None) -> Reading:
    """Read a path, or an upload's bytes without touching the disk. Raises the first `Question` that stops."""
    reader = Reader(source, name, options or ReadOptions())
    reader.stop_if_in_doubt()
    return reader.reading_of(reader.chunks())


def read_reports(source: str | Path, **options: Any) -> pd.DataFrame:
    """Read a file into the reports table, with a `tag_<name>` column for each of its categories.

    The options are the fields of `ReadOptions`. Raises a `Question` where a count, a place or a person is in doubt,
    and warns of a lesser doubt.
    """
    path = Path(source)
    reading = read_file(path, path.name, ReadOptions(**options))
    for question in reading.questions:
        warnings.warn(f"{question.prompt} Taken to be: {question.likely.label}.", stacklevel=2)
    reports = reading.reports
    answers = tag_answers(reports, source_tags(reports))
    return new_table(reports.assign(**{col.tag(name): answers[name] for name in answers.columns}))


class Reader:
    """Reads a file too large to hold at once. Whatever would refuse it is raised here, before the first chunk.

    It goes on past each of its `questions` with the likely answer, unless `answers` has another under its key.
    """

    def __init__(self, source: Path | bytes, name: str, options: ReadOptions, answers: Mapping[str, str] = {}) -> None:
        if options.timezone:
            check_zone(options.timezone)
        self._given = self.options = options
        self._answers, self.questions = answers, list[Question]()
        sheets = open_sheets(source, name, options.encoding)
        try:
            self._grid = choose_sheet(sheets, name, options)
        except SheetQuestion as question:
            self._assume([question])
            self._grid = choose_sheet(sheets, name, self.options)
        while True:
            layout, questions = settle_layout(
                self._grid, self.options, tuple(filter(None, (each.name for each in sheets)))
            )
            if not questions:
                self._facts, questions = learn_facts(self._grid, layout, self.options)
            if not questions:
                break
            self._assume(questions)
        self.layout = replace(layout, date_order=self._facts.date_order)
        self.total = self._facts.rows
        """The file's rows, whatever becomes of them."""
        self._start_account()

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
        return column_uses(self._grid, self.layout, self._given, self.questions)

    def _start_account(self) -> None:
        self._entries = [_entries([])]
        self._read = self._made_local = 0
        self._set_aside: dict[Cause, list[pd.DataFrame]] = {Cause.WITHHELD: [], Cause.HELD: []}
        self._corrections: dict[str, dict[str, bool]] = {}

    def chunks(self) -> Iterator[pd.DataFrame]:
        """Yield reports tables in the file's order; at least one, though it may be empty."""
        self._start_account()
        grid, layout, facts = self._grid, self.layout, self._facts
        identifier = Identifier(np.concatenate(facts.source_ids))
        beside = (*layout.made_columns, *layout.tag_columns, *layout.status_columns, *layout.leave_out, *layout.keep)
        beside += layout.story_rivals if self.options.storyless == "leave-out-other-text" else ()
        corrected = col.correction.names(grid.headers) if grid.own else []
        for chunk in grid.chunks([*layout.of(*layout.columns), *beside, *col.correction.each(corrected)]):
            fields = written_fields(chunk, grid, layout, facts)
            # Rows left out are named too, so that approving one does not rename its twin.
            fields[col.ID] = identifier.name(chunk.column(*layout.of("id")), fields)
            zones = self._zones(fields[fields["utc_clock"].notna()])
            fields = finished(made_local(fields, zones, facts.dates.padding_in_utc))
            why = causes_of(chunk, fields, layout, self.options, moderated=facts.moderated)
            causes = why["cause"].to_numpy()
            for cause, tables in self._set_aside.items():
                tables.append(_reports(fields[causes == cause]))
            self._entries += [_entries(chunk.skipped), why[causes != 0].reset_index()]
            kept = fields[causes & int(LEFT_OUT | UNREADABLE) == 0]
            self._read += len(kept)
            self._made_local += int((kept["utc"] & kept[col.TIME].notna()).sum())
            self._corrections |= corrections_of(chunk, corrected, kept[col.ID])
            yield _reports(kept)

    def reading_of(self, chunks: Iterator[pd.DataFrame]) -> Reading:
        """Gather all of the file's `chunks`."""
        reports = pd.concat(chunks, ignore_index=True)
        understood = self.columns, self.questions, self.options
        return Reading(
            reports, self.layout, self.account, self.values, self._corrections, *understood, self._facts.reporters
        )

    def _zones(self, in_utc: pd.DataFrame) -> "pd.Series[str]":
        return pd.Series(self._zone, in_utc.index, dtype="str") if len(in_utc) and self._zone else zones_at(in_utc)

    @cached_property
    def _zone(self) -> str:
        """The one time zone of the whole file, if it has one. Only a file with UTC clocks pays for this pass."""
        if self.options.timezone:
            return self.options.timezone
        chunks = self._grid.chunks(self.layout.of("latitude", "longitude", "point"))
        return prevailing_zone(Counter(zone for chunk in chunks for zone in zones_at(points_of(chunk, self.layout))))

    @property
    def account(self) -> Account:
        """What became of every row. It is whole once `chunks` has been read to its end."""
        entries = pd.concat(self._entries).sort_values("line", ignore_index=True)
        zone = self._zone if self._made_local else ""
        notes = notes_on(self.layout, self._facts.unmatched, self._facts.reporters.numbers, self._made_local, zone)
        withheld, held = (pd.concat(tables, ignore_index=True) for tables in self._set_aside.values())
        return Account(self.total, self._read, entries, tuple(notes), withheld, held)

    @property
    def values(self) -> dict[str, list[str]]:
        """The distinct cells of the first rows under each header that is not personal, commonest first."""
        personal = set(self.layout.personal)
        sample = ((header, cells) for header, cells in self._grid.sample.cells.items() if header not in personal)
        return {header: [cell for cell, _ in Counter(cells).most_common()] for header, cells in sample}


def _reports(fields: pd.DataFrame) -> pd.DataFrame:
    return new_table(fields.drop(columns=list(WORKING_FIELDS)).reset_index())


def _entries(entries: list[RowNote]) -> pd.DataFrame:
    table = pd.DataFrame(entries, columns=list(RowNote._fields))
    return table.astype({"line": "int64", "cause": "int64", "detail": "str"})
