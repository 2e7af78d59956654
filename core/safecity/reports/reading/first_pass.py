"""The first pass over a file, which learns what no single row can tell."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading import row_questions as ask
from safecity.reports.reading.formats.grid import Chunk, Grid
from safecity.reports.reading.identity import Hashes, hashes, source_id
from safecity.reports.reading.lexicon.matching import says
from safecity.reports.reading.options import Layout, ReadOptions
from safecity.reports.reading.questions import Question
from safecity.reports.reading.reporters import Reporters, find_reporters
from safecity.reports.reading.row_causes import comparable, lacks_story, other_texts, unwanted_rows
from safecity.reports.reading.values.cells import each, yes_or_no
from safecity.reports.reading.values.date_evidence import DateEvidence
from safecity.reports.reading.values.statuses import is_approval
from safecity.reports.reading.values.tag_lists import read_lists


class FileFacts:
    """What holds for a whole file under one layout. Making it reads through the file."""

    def __init__(self, grid: Grid, layout: Layout, options: ReadOptions) -> None:
        self.grid, self.layout, self.options = grid, layout, options
        self.rows = 0
        self.dates = DateEvidence()
        self.source_ids = list[Hashes]()
        self.blank_is_no = not grid.own
        """Whether its yes-or-no columns mark only the yeses."""
        self.moderated = any(says("status.moderation", header) for header in layout.status_columns)
        """Whether any row was approved, or a header speaks of moderation."""
        self.unmatched = {header: set(map(comparable, values)) for header, values in layout.leave_out.items()}
        """Header -> the values to leave out that no row has."""
        self._statuses = {header: Counter[str]() for header in layout.status_columns}
        self._rivals = {header: Counter[str]() for header in layout.story_rivals if not options.storyless}
        self._tag_cells = Counter[str]()
        self._contacts = list[pd.DataFrame]()
        self._storyless = self._with_other_text = 0
        roles = layout.of("date", "tags", "id", "reporter", "text" if self._rivals else "")
        for chunk in grid.chunks([*roles, *self._statuses, *self._rivals, *layout.tag_columns, *layout.leave_out]):
            self._learn(chunk)

    def _learn(self, chunk: Chunk) -> None:
        layout = self.layout
        self.rows += len(chunk.lines) + len(chunk.skipped)
        self.dates.add(chunk.column(*layout.of("date")))
        self.source_ids.append(hashes(each(chunk.column(*layout.of("id")), source_id, "str")))
        self._tag_cells.update(cell for header in layout.of("tags") for cell in chunk.cells[header])
        self.blank_is_no &= all(False not in map(yes_or_no, {*chunk.cells[header]}) for header in layout.tag_columns)
        for header, seen in self._statuses.items():
            seen.update(chunk.cells[header])
            self.moderated |= any(map(is_approval, {*chunk.cells[header]}))
        for header, values in self.unmatched.items():
            values.difference_update(map(comparable, {*chunk.cells[header]}))
        if headers := layout.of("reporter"):
            self._contacts.append(pd.DataFrame({header: chunk.column(header) for header in headers}))
        if self._rivals:
            wanted = unwanted_rows(chunk, layout, self.options, moderated=self.moderated)["cause"].eq(0)
            has_text = other_texts(chunk, layout)[wanted]
            self._with_other_text += int(has_text.any(axis="columns").sum())
            self._storyless += int(lacks_story(chunk, layout)[wanted].sum())
            for header, texts in self._rivals.items():
                texts.update(chunk.column(header)[wanted][has_text[header]].tolist())

    @cached_property
    def tag_lists(self) -> dict[str, frozenset[str]]:
        """The tags of each distinct cell that lists some."""
        return read_lists(self._tag_cells, own=self.grid.own, spaced=bool(self.grid.platform.choice_separator))

    @cached_property
    def offered(self) -> Counter[str]:
        """How many rows list each tag."""
        offered = Counter[str]()
        for cell, tags in self.tag_lists.items():
            offered.update(dict.fromkeys(tags, self._tag_cells[cell]))
        return offered

    @cached_property
    def reporters(self) -> Reporters:
        """Who sent each row. The names and contacts are forgotten once this is known."""
        contacts, self._contacts = self._contacts, []
        return find_reporters(pd.concat(contacts)) if contacts else Reporters()

    def questions(self) -> Iterator[Question]:
        """Yield the questions that only all of the rows can raise."""
        layout, options = self.layout, self.options
        if rivals := {header: texts for header, texts in self._rivals.items() if texts}:
            yield ask.storyless_question(layout.of("text"), rivals, self._with_other_text, self._storyless)
        if not options.date_order:
            yield from ask.date_order_questions(layout.of("date"), self.dates)
        for header, cells in () if options.all_statuses else self._statuses.items():
            yield from ask.status_questions(header, cells, options.statuses, moderated=self.moderated)
        told_by = [column for column in self.grid.columns if column.header in layout.of("reporter")]
        # Our own numbers, and the repeats of one submission, are beyond doubt.
        is_sure = layout.of("reporter") == (col.REPORTER,) or (self.grid.sheet.parents and len(told_by) == 1)
        if told_by and not is_sure and "reporter" not in options.columns:
            yield from ask.reporter_questions(told_by, self.reporters.numbers)
