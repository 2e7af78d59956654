"""The first pass over a file, which learns what no single row can tell."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import pandas as pd

from safecity.reports.reading.formats.grid import Chunk, Grid
from safecity.reports.reading.identity import Hashes, hashes, source_id
from safecity.reports.reading.options import DateOrder, Layout, ReadOptions
from safecity.reports.reading.questions import DateOrderQuestion, StorylessQuestion
from safecity.reports.reading.reporters import reporter_numbers
from safecity.reports.reading.values.cells import each, says_nothing, yes_or_no
from safecity.reports.reading.values.date_evidence import DateEvidence
from safecity.reports.reading.values.statuses import is_approval
from safecity.reports.reading.values.tags import read_tags
from safecity.reports.reading.verdicts import comparable, unwanted_rows


@dataclass
class FileFacts:
    """What holds for a whole file."""

    rows: int = 0
    dates: DateEvidence = field(default_factory=DateEvidence)
    date_order: DateOrder | None = None
    source_ids: list[Hashes] = field(default_factory=list)
    offered: set[str] = field(default_factory=set)
    """Every tag that the file's lists use."""
    only_ticks: bool = True
    """Whether its yes-or-no columns mark only the yeses."""
    moderated: bool = False
    """Whether any row was approved."""
    unmatched: dict[str, set[str]] = field(default_factory=dict)
    """Header -> the values to leave out that no row has."""
    reporters: "pd.Series[int]" = field(default_factory=lambda: pd.Series(dtype="Int32"))
    """Each row's reporter as a number, by line."""


def learn_facts(grid: Grid, layout: Layout, options: ReadOptions) -> FileFacts:
    """Read through a file once. Raises a `StorylessQuestion` or a `DateOrderQuestion`."""
    facts = FileFacts(unmatched={header: set(map(comparable, values)) for header, values in layout.leave_out.items()})
    rivals = () if options.storyless else layout.story_rivals
    headers = [*layout.of("date", "tags", "id"), *layout.status_columns, *layout.tag_columns, *layout.leave_out]
    rival_texts, doubtful_rows = defaultdict[str, Counter[str]](Counter), 0
    reporters, contacts = layout.of("reporter"), []
    for chunk in grid.chunks([*headers, *reporters, *rivals, *(layout.of("text") if rivals else ())]):
        facts.rows += len(chunk.lines) + len(chunk.skipped)
        facts.dates.add(chunk.column(*layout.of("date")))
        facts.source_ids.append(hashes(each(chunk.column(*layout.of("id")), source_id, "str")))
        for cell in _distinct(chunk, *layout.of("tags")):
            facts.offered |= read_tags(cell, own=grid.own, spaced=bool(grid.platform.choice_separator))
        facts.only_ticks &= False not in map(yes_or_no, _distinct(chunk, *layout.tag_columns))
        facts.moderated |= any(map(is_approval, _distinct(chunk, *layout.status_columns)))
        for header, values in facts.unmatched.items():
            values.difference_update(map(comparable, _distinct(chunk, header)))
        if reporters:
            contacts.append(pd.DataFrame({header: chunk.column(header) for header in reporters}))
        if rivals:
            wanted = unwanted_rows(chunk, layout, options, moderated=facts.moderated)["cause"].eq(0)
            storyless = wanted & each(chunk.column(*layout.of("text")), says_nothing, bool)
            texts = {header: chunk.column(header)[storyless] for header in rivals}
            texts = {header: cells[~each(cells, says_nothing, bool)] for header, cells in texts.items()}
            doubtful_rows += len({line for cells in texts.values() for line in cells.index})
            for header in (header for header, cells in texts.items() if len(cells)):
                rival_texts[header].update(texts[header].tolist())
    if doubtful_rows:
        raise StorylessQuestion(layout.of("text"), rival_texts, doubtful_rows)
    if facts.dates.doubtful:
        facts.date_order, *others = [options.date_order] if options.date_order else facts.dates.orders
        if others:
            raise DateOrderQuestion(layout.of("date")[0], *facts.dates.doubtful, facts.dates.orders)
    if contacts:
        facts.reporters = reporter_numbers(pd.concat(contacts))
    return facts


def _distinct(chunk: Chunk, *headers: str) -> set[str]:
    return {cell for header in headers for cell in chunk.cells[header]}
