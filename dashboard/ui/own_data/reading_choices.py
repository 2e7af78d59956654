"""The user's changes to how her file is read: rows to leave out, times in UTC, and which column is what."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle
from typing import Any
from zoneinfo import available_timezones

import streamlit as st

from safecity.messages import msg, msg_as
from safecity.phrases import report_count
from safecity.reports.reading import Cause, Layout, Reading, ReadOptions
from safecity.reports.reading.options import DATE_ORDERS, ROLES
from safecity.reports.reading.questions import NO_COLUMN
from safecity.workspace.uploads import FIRST_GUESS, Source
from ui import controls, state
from ui.components import text

_GUESS = msg_as("let the program choose", "Guess")
_ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1256", "gb18030", "shift_jis")


def ask_for_zone(source: Source, reading: Reading) -> None:
    """Ask for the time zone, if times were lost for want of one."""
    if not source.options.timezone and (lines := reading.account.lines(Cause.NO_ZONE)):
        text.notice(msg("The time is in UTC (world time) in {reports}.", reports=report_count(len(lines))))
        _zone("ask", msg("Which time zone are the reports from?"), source)


def offer(source: Source, reading: Reading) -> None:
    """Draw the folded sections in which the reading is changed."""
    is_open, section = controls.fold(msg("Leave out rows"), controls.choice("leaving out rows"))
    if is_open:
        with section:
            _leaving_out(source, reading)
    is_open, section = controls.fold(msg("Change how it is read"), controls.choice("changing the reading"))
    if is_open:
        with section:
            _times(source, reading.layout)
            _columns(source, reading.layout)


def _change(source: Source, **changes: Any) -> None:
    state.session().read_again(source, replace(source.options, **changes))


def _leaving_out(source: Source, reading: Reading) -> None:
    rules = reading.layout.leave_out
    cells = {each.header: each.values for each in reading.columns if each.values}
    chosen = controls.select(msg("By the column"), cells, controls.choice("leave out by"), optional=True)

    def values(header: str) -> None:
        def change(unwanted: Sequence[str]) -> None:
            _change(source, leave_out={name: each for name, each in (rules | {header: unwanted}).items() if each})

        slot = controls.Slot(("leave out", header), rules.get(header, ()), change)
        offered = dict.fromkeys([*cells.get(header, ()), *slot.value])
        label = msg("Values to leave out under “{column}”", column=header)
        controls.several(label, offered, slot, lambda value: value or msg("(blank)"), accept_new_options=True)

    for header in dict.fromkeys(filter(None, [chosen, *rules])):
        values(header)
    if source.options.storyless == "leave-out" or reading.account.lines(Cause.NO_STORY):
        slot = controls.Slot(
            "storyless",
            source.options.storyless == "leave-out",
            lambda unwanted: _change(source, storyless="leave-out" if unwanted else "keep"),
        )
        controls.toggle(msg("Leave out rows with no story"), slot, box=True)


def _times(source: Source, layout: Layout) -> None:
    if headers := dict.fromkeys(layout.of("date", "time")):
        left, right = st.columns(2)
        with left:
            slot = controls.Slot("utc", layout.utc_columns, lambda chosen: _change(source, utc_columns=tuple(chosen)))
            hint = msg("Choose a column if all its times are wrong by the same number of hours.")
            controls.several(msg("Columns whose times are in UTC"), headers, slot, help=hint, placeholder=NO_COLUMN)
        with right:
            _zone("change", msg("Time zone, for times in UTC"), source)


def _zone(name: str, label: str, source: Source) -> None:
    slot = controls.Slot(("time zone", name), source.options.timezone, lambda zone: _change(source, timezone=zone))
    controls.select(label, _zones(), slot, optional=True, placeholder=msg("Such as {zone}", zone="Asia/Kolkata"))


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())


def _columns(source: Source, layout: Layout) -> None:
    options = source.options
    with controls.form("layout", repr(options), border=False) as form:
        boxes = cycle(st.columns(4))

        def choose(name: Any, label: str, choices: Iterable[Any], current: str | None, blank: str = NO_COLUMN) -> None:
            offered = [None, *choices]
            index = offered.index(current) if current in offered else 0
            with next(boxes):
                form.field(name, st.selectbox, label, offered, index, lambda each: DATE_ORDERS.get(each, each) or blank)

        for role, label in ROLES.items():
            headers = (*layout.personal, *layout.headers) if role == "reporter" else layout.headers
            choose(("role", role), label, headers, next(iter(layout.of(role)), None))
        choose("date_order", msg("Order of dates"), DATE_ORDERS, layout.date_order, _GUESS)
        if len(layout.sheets) > 1:
            choose("sheet", msg_as("of a spreadsheet", "Sheet"), layout.sheets, layout.sheet, _GUESS)
        choose("encoding", msg("Encoding, if letters look wrong"), _ENCODINGS, options.encoding, _GUESS)
        with next(boxes):
            form.field(
                "header_line", st.number_input, msg("Line of the headers (0: none)"), 0, value=layout.header_line
            )
        label = msg("Yes-or-no columns, one for each tag")
        form.field("tag_columns", st.multiselect, label, layout.headers, list(layout.tag_columns))
        keepable = list(dict.fromkeys(layout.keep + layout.keepable))
        form.field("keep", st.multiselect, msg("Other columns to count and filter by"), keepable, layout.keep)
        label = msg("Columns that say whether a report was approved or rejected")
        form.field("status_columns", st.multiselect, label, layout.headers, layout.status_columns)
        label = msg("Also read rejected, trashed, archived and unapproved rows")
        form.field("all_statuses", st.checkbox, label, options.all_statuses)
        session = state.session()
        form.submit(msg("Read it this way"), lambda given: session.read_again(source, _options(given, layout, options)))


def _options(given: dict[Any, Any], layout: Layout, earlier: ReadOptions) -> ReadOptions:
    line = given["header_line"]
    sheet = given.get("sheet")
    encoding = given["encoding"]
    if line != layout.header_line or encoding != earlier.encoding or sheet not in (None, layout.sheet):
        # These change the headers, so the columns are guessed afresh.
        return replace(
            FIRST_GUESS, sheet=sheet, header_line=None if line == layout.header_line else line, encoding=encoding
        )
    lists = ("tag_columns", "status_columns", "keep")
    reporter = given["role", "reporter"]
    chosen: dict[str, Any] = {name: tuple(each for each in given[name] if each != reporter) for name in lists}
    chosen |= {name: given[name] for name in ("all_statuses", "date_order")}
    return replace(earlier.with_roles({role: given["role", role] for role in ROLES}, layout), **chosen)
