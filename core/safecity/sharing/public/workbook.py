"""The brief's figures by year, area and category as an Excel workbook, for an annual report or a funder."""

import io
from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

import xlsxwriter

from safecity.messages import msg, without_controls
from safecity.sharing.public.outline import HEADING
from safecity.sharing.public.phrasing import marked
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import FOR_A_YEAR, Figure, Place

_Cell = str | int | None
_NAME_WIDTH = 44
_NUMBER_WIDTH = 14
_NOTE_WIDTH = 110


def write_workbook(words: Words) -> bytes:
    """Write a sheet for each table that has a figure, and one of notes. Counts are numbers, shown as "about 40"."""
    words.summary.require_checked()
    language = words.language
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        created = datetime.combine(words.cover.written, time())
        book.set_properties({"title": language(words.title()), "author": words.own("organisation"), "created": created})
        before, _blank, after = language(msg("about {count}")).replace('"', "").partition("{count}")
        about = book.add_format({"num_format": f'"{before}"#,##0"{after}"'})
        # The prefix keeps a cell text even after someone edits it.
        text = book.add_format({"quote_prefix": True, "text_wrap": True, "valign": "top"})
        header = book.add_format({"bold": True, "font_color": "#ffffff", "bg_color": HEADING, "quote_prefix": True})
        for name, rows in _sheets(words).items():
            # A translation may hold what a sheet's name cannot.
            sheet = book.add_worksheet("".join(each for each in language(name) if each not in "[]:*?/\\'")[:31] or None)
            sheet.set_column(0, 0, _NAME_WIDTH if len(rows[0]) > 1 else _NOTE_WIDTH)
            sheet.set_column(1, len(rows[0]), _NUMBER_WIDTH)
            sheet.freeze_panes(1, 1)
            if language.direction == "rtl":
                sheet.right_to_left()
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, int):
                        sheet.write_number(down, across, cell, about)
                    elif cell:
                        sheet.write_string(down, across, without_controls(language(cell)), text if down else header)
    return content.getvalue()


def _sheets(words: Words) -> dict[str, Sequence[Sequence[Any]]]:
    rows = words.summary.by_year
    years = dict(rows[0].years) if rows else {}

    def table(first: str, wanted: type[Place] | type[Figure]) -> list[list[_Cell]]:
        body: list[list[_Cell]] = [
            [name(about), about.reports, *map(dict(counts).get, years)]
            for about, counts in rows
            if isinstance(about, wanted)
        ]
        return [[first, msg("All years"), *map(str, years)], *body]

    def name(about: Place | Figure) -> str:
        if isinstance(about, Figure):
            return marked(words.label(about.trait), about.is_predicted)
        if about.is_cut_by_area:
            # Translators: names a row of a table, for a place that lies partly in an area which has its own row.
            return msg("{place}, outside the areas above", place=words.name_with_city(about))
        return words.name_with_city(about)

    notes = [
        *(words.own("organisation"), words.basis(), *words.terms(), words.why_about()),
        msg(
            "A year's cell is empty if it has fewer than about {count} reports. It does not mean that there were none.",
            count=FOR_A_YEAR * words.summary.minimum,
        ),
        *(words.not_all_incidents(), *words.method()),
        words.predicted_note(about for about, _counts in rows if isinstance(about, Figure)),
        *(words.contact(), words.credit()),
    ]
    sheets: dict[str, Sequence[Sequence[Any]]] = {
        msg("By year"): [[msg("Year"), msg("Reports")], *([str(year), count] for year, count in years.items())],
        msg("By area"): table(msg("Place"), Place),
        msg("By category"): table(msg("Category"), Figure),
        msg("Notes"): [[words.title()], *([each] for each in notes if each)],
    }
    return {title: own for title, own in sheets.items() if len(own) > 1}
