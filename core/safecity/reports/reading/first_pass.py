"""The first pass over a file, which learns what no single row can tell."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import pandas as pd

from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.reading.formats.grid import Chunk, Grid
from safecity.reports.reading.identity import Hashes, hashes, source_id
from safecity.reports.reading.lexicon.matching import is_just, says, words_of
from safecity.reports.reading.options import DateOrder, Layout, ReadOptions
from safecity.reports.reading.questions import (
    Choice,
    DateOrderQuestion,
    Question,
    ReporterQuestion,
    StatusQuestion,
    StorylessQuestion,
)
from safecity.reports.reading.reporters import Reporters, find_reporters
from safecity.reports.reading.row_causes import comparable, lacks_story, other_texts, unwanted_rows
from safecity.reports.reading.values.cells import each, yes_or_no
from safecity.reports.reading.values.date_evidence import DateEvidence
from safecity.reports.reading.values.statuses import ANY_STATUS, decision, is_approval, likely_standing
from safecity.reports.reading.values.tag_lists import read_lists

_MANY_ROWS = 10
_MOST_STATUSES = 20


@dataclass
class FileFacts:
    """What holds for a whole file."""

    rows: int = 0
    dates: DateEvidence = field(default_factory=DateEvidence)
    date_order: DateOrder | None = None
    source_ids: list[Hashes] = field(default_factory=list)
    tag_lists: dict[str, frozenset[str]] = field(default_factory=dict)
    """The tags of each distinct cell that lists some."""
    offered: Counter[str] = field(default_factory=Counter)
    """How many rows list each tag."""
    only_ticks: bool = True
    """Whether its yes-or-no columns mark only the yeses."""
    moderated: bool = False
    """Whether any row was approved, or a header speaks of moderation."""
    unmatched: dict[str, set[str]] = field(default_factory=dict)
    """Header -> the values to leave out that no row has."""
    reporters: Reporters = field(default_factory=Reporters)


def learn_facts(grid: Grid, layout: Layout, options: ReadOptions) -> tuple[FileFacts, list[Question]]:
    """Read through a file once, and give the questions that only all its rows can raise."""
    facts = FileFacts(unmatched={header: set(map(comparable, values)) for header, values in layout.leave_out.items()})
    facts.moderated = any(says("status.moderation", header) for header in layout.status_columns)
    rivals = () if options.storyless else layout.story_rivals
    headers = [*layout.of("date", "tags", "id"), *layout.status_columns, *layout.tag_columns, *layout.leave_out]
    rival_texts, doubtful_rows, storyless_rows = defaultdict[str, Counter[str]](Counter), 0, 0
    statuses = {header: Counter[str]() for header in layout.status_columns if not options.all_statuses}
    reporters, contacts = layout.of("reporter"), []
    tag_cells = Counter[str]()
    for chunk in grid.chunks([*headers, *reporters, *rivals, *(layout.of("text") if rivals else ())]):
        facts.rows += len(chunk.lines) + len(chunk.skipped)
        facts.dates.add(chunk.column(*layout.of("date")))
        facts.source_ids.append(hashes(each(chunk.column(*layout.of("id")), source_id, "str")))
        tag_cells.update(cell for header in layout.of("tags") for cell in chunk.cells[header])
        facts.only_ticks &= False not in map(yes_or_no, _distinct(chunk, *layout.tag_columns))
        facts.moderated |= any(map(is_approval, _distinct(chunk, *layout.status_columns)))
        for header, seen in statuses.items():
            seen.update(chunk.cells[header])
        for header, values in facts.unmatched.items():
            values.difference_update(map(comparable, _distinct(chunk, header)))
        if reporters:
            contacts.append(pd.DataFrame({header: chunk.column(header) for header in reporters}))
        if rivals:
            wanted = unwanted_rows(chunk, layout, options, moderated=facts.moderated)["cause"].eq(0)
            has_text = other_texts(chunk, layout)[wanted]
            doubtful_rows += int(has_text.any(axis="columns").sum())
            storyless_rows += int(lacks_story(chunk, layout)[wanted].sum())
            for header in has_text.columns[has_text.any()]:
                rival_texts[header].update(chunk.column(header)[wanted][has_text[header]].tolist())
    questions: list[Question] = []
    if doubtful_rows:
        questions.append(StorylessQuestion(layout.of("text"), rival_texts, doubtful_rows, storyless_rows))
    if (dates := facts.dates).doubtful:
        facts.date_order = options.date_order or dates.likely_order
        if dates.orders[1:] and not options.date_order:
            questions.append(DateOrderQuestion(layout.of("date")[0], *dates.doubtful, dates.orders, dates.likely_order))
    for header, seen in statuses.items():
        questions += _status_questions(header, seen, options, moderated=facts.moderated)
    facts.tag_lists = read_lists(tag_cells, own=grid.own, spaced=bool(grid.platform.choice_separator))
    for cell, tags in facts.tag_lists.items():
        facts.offered.update(dict.fromkeys(tags, tag_cells[cell]))
    if contacts:
        facts.reporters = find_reporters(pd.concat(contacts))
        if "reporter" not in options.columns and reporters != (col.REPORTER,):
            questions += _reporter_questions(facts.reporters.numbers, layout)
    return facts, questions


def _status_questions(header: str, seen: Counter[str], options: ReadOptions, *, moderated: bool) -> Iterator[Question]:
    """Ask what a column's unknown statuses mean.

    A column in which nothing is approved, held or withdrawn only tracks casework, so most of its statuses just count.
    """
    decided = {cell: decision(header, cell, options.statuses, moderated=moderated) for cell in seen}
    moderates = moderated or any(each and each.standing != "count" for each in decided.values())
    unknown = Counter[str]()
    spellings: dict[str, str] = {}
    for cell in (cell for cell, known in decided.items() if not known):
        unknown[spellings.setdefault(words_of(cell), cell)] += seen[cell]
    if len(unknown) > _MOST_STATUSES and moderates:
        choices = [Choice(msg("Count the rows whose status is not understood"), {"statuses": {ANY_STATUS: "count"}})]
        choices.append(Choice(msg("Hold them back"), {"statuses": {ANY_STATUS: "hold"}}))
        prompt = msg("'{column}' has too many statuses to ask about. What becomes of their rows?", column=header)
        yield Question(f"statuses:{header}", prompt, choices, {header: unknown})
        return
    for status, rows in unknown.items():
        if moderates or (likely_standing(status) == "withdraw"):
            yield StatusQuestion(header, status, rows, likely_standing(status), stops=True)
        elif is_just("status.pending", status):
            yield StatusQuestion(header, status, rows, "count", stops=False)


def _reporter_questions(numbers: "pd.Series[int]", layout: Layout) -> Iterator[Question]:
    """Ask about a reporter column that gives few people for many reports: it is often a volunteer's, or a dummy."""
    reports = numbers.value_counts()
    rows, people = int(reports.sum()), len(reports)
    if layout.parent_sheets and len(layout.of("reporter")) == 1:
        return
    is_guess = set(layout.of("reporter")) <= set(layout.by_cells)
    halves = (rows >= _MANY_ROWS or is_guess) and 2 * (rows - people) >= len(numbers)
    if halves or (people and is_guess) or (people and reports.max() >= max(_MANY_ROWS, len(numbers) / 10)):
        likely_not = halves and (rows >= _MANY_ROWS * people or (is_guess and people == 1))
        yield ReporterQuestion(layout.of("reporter"), rows, people, likely_not=likely_not, stops=halves)


def _distinct(chunk: Chunk, *headers: str) -> set[str]:
    return {cell for header in headers for cell in chunk.cells[header]}
