"""Turning a chunk's cells into the columns of a reports table."""

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading.first_pass import FileFacts
from safecity.reports.reading.formats.grid import Chunk
from safecity.reports.reading.options import Layout
from safecity.reports.reading.values.cells import each, is_placeholder
from safecity.reports.reading.values.contacts import has_contact
from safecity.reports.reading.values.moments import read_moments
from safecity.reports.reading.values.names import is_sentence, usable_name, written_name
from safecity.reports.reading.values.points import read_points
from safecity.reports.reading.values.tags import read_tag_columns

_STORIES = (col.TEXT, col.TRANSLATION)
_NAMES = (col.PLACE, col.CITY, col.COUNTRY)


def written_fields(chunk: Chunk, layout: Layout, facts: FileFacts) -> pd.DataFrame:
    """Return each row's fields as the file gives them, with some that say what is wrong with it, indexed by line.

    Ids are made from these, and people have stored those ids. So a better reading of a story, a place or a clock
    belongs in a later step.
    """
    dates, times = layout.of("date"), layout.of("time")
    moments = read_moments(
        chunk.column(*dates),
        chunk.column() if times == dates else chunk.column(*times),
        chunk.column(*layout.made_columns),
        order=layout.date_order,
        pads_with_midnight=facts.dates.pads_with_midnight,
        dates_in_utc=any(header in layout.utc_columns for header in dates),
        times_in_utc=any(header in layout.utc_columns for header in times),
    )
    texts = {role: each(chunk.column(*layout.of(role)), written_name, "str") for role in _NAMES}
    texts |= {role: chunk.column(*layout.of(role)) for role in _STORIES}
    for header in layout.keep:
        # The sample cannot vouch for every row of a kept column.
        cells = chunk.column(header)
        texts[col.extra(header.removeprefix(col.extra.prefix))] = cells.mask(each(cells, has_contact, bool), "")
    lists = [chunk.cells[header] for header in layout.of("tags")] or [[""] * len(chunk.lines)]
    rows = pd.Series(list(zip(*lists, strict=True)), chunk.lines, object)
    tags = read_tag_columns(
        each(rows, lambda cells: frozenset[str]().union(*(facts.tag_lists.get(cell, ()) for cell in cells))),
        {header: chunk.column(header) for header in layout.tag_columns},
        layout.tag_columns,
        offered=facts.offered,
        blank_is_no=facts.blank_is_no,
        own=facts.grid.own,
        as_written=facts.options.tags_as_written,
    )
    fields = pd.concat([pd.DataFrame(texts), moments, points_of(chunk, layout), tags], axis="columns")
    return fields.assign(**{col.REPORTER: facts.reporters.numbers.reindex(chunk.lines)})


def finished(fields: pd.DataFrame) -> pd.DataFrame:
    """Blank the places that are sentences, links or "unknown", and the stories that are only a placeholder."""
    return fields.assign(
        **{role: fields[role].mask(each(fields[role], is_placeholder, bool), "") for role in _STORIES},
        bad_place=each(fields[col.PLACE], is_sentence, bool),
        **{role: each(fields[role], usable_name, "str") for role in _NAMES},
    )


def points_of(chunk: Chunk, layout: Layout) -> pd.DataFrame:
    """Return the columns of `read_points` for a chunk."""
    cells = (chunk.column(*layout.of(role)) for role in ("latitude", "longitude", "point"))
    holds_names = not set(layout.of("point")).isdisjoint(layout.of("place"))
    return read_points(*cells, holds_names=holds_names, longitude_first=layout.point_order == "lon-lat")
